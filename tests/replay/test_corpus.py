"""Every recording of the corpus passes, but for those in known_failures.tsv.

`python tools/coverage_page.py CORPUS` rewrites that list.
"""

from pathlib import Path

import pytest
import yaml

from keyforge_rules.scenarios.replay.recordings import read_lines
from keyforge_rules.scenarios.replay.runner import replay

SETS = ["CotA", "AoA", "WC", "MM", "DT", "WoE", "GR", "AS", "ToC", "MoMu", "VM25", "PV", "CC", "DM"]
FILES = [*(f"cases/{name}" for name in [*SETS, "rules"]), *(f"games/{name}" for name in [*SETS, "MG24"])]
ROWS = (Path(__file__).parent / "known_failures.tsv").read_text(encoding="utf-8").splitlines()[1:]
KNOWN = {row.split("\t")[0] for row in ROWS}


def test_each_known_failure_is_one_dispute_that_is_settled_or_has_both_readings():
    disputes = yaml.safe_load((Path(__file__).parent / "disputes.yaml").read_text(encoding="utf-8"))
    assert sorted(name for one in disputes for name in one.get("recordings", ())) == sorted(KNOWN)
    assert all(("rule" in one) != ("ours" in one) for one in disputes)


@pytest.mark.parametrize("name", FILES)
def test_just_the_known_recordings_fail(shared, official, name):
    lines = read_lines([shared / "recordings" / f"{name}.jsonl.gz"])
    verdicts = [replay(line, official, go_on=False) for line in lines]
    assert [f"{one.id}: {one.reason}" for one in verdicts if not one.passed and one.id not in KNOWN] == []
    assert [one.id for one in verdicts if one.passed and one.id in KNOWN] == [], "these pass: unlist them"
