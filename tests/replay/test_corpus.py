"""Every recording of the corpus passes, but for those in known_failures.tsv.

`python tools/coverage_page.py CORPUS` rewrites that list.
"""

from pathlib import Path

import pytest

from keyforge_rules.scenarios.replay.recordings import read_lines
from keyforge_rules.scenarios.replay.runner import replay

SETS = ["CotA", "AoA", "WC", "MM", "DT", "WoE", "GR", "AS", "ToC", "MoMu", "VM25", "PV", "CC", "DM"]
FILES = [*(f"cases/{name}" for name in [*SETS, "rules"]), *(f"games/{name}" for name in [*SETS, "MG24"])]
ROWS = (Path(__file__).parent / "known_failures.tsv").read_text(encoding="utf-8").splitlines()[1:]
KNOWN = {row.split("\t")[0] for row in ROWS}


@pytest.mark.parametrize("name", FILES)
def test_just_the_known_recordings_fail(shared, official, name):
    verdicts = [replay(line, official) for line in read_lines([shared / "recordings" / f"{name}.jsonl.gz"])]
    assert [f"{one.id}: {one.reason}" for one in verdicts if not one.passed and one.id not in KNOWN] == []
    assert [one.id for one in verdicts if one.passed and one.id in KNOWN] == [], "these pass: unlist them"
