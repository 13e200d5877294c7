"""Each wording in a `*_wordings.txt` of this folder means what the official one below it does."""

import re
from pathlib import Path

import pytest

from keyforge_rules.text.reader import read

PAIR = re.compile(r"^(?:\((\w+)\) )?([^#\s].*)\n    (.*)$", re.MULTILINE)
LISTED = [
    pair
    for file in sorted(Path(__file__).parent.glob("*_wordings.txt"))
    for pair in PAIR.findall(file.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize(("kind", "wording", "official"), LISTED, ids=[one[1][:60] for one in LISTED])
def test_a_listed_wording_means_what_the_official_one_does(kind, wording, official):
    one, other = (
        read(text.replace("\\n", "\n"), name="Oaf", type=kind or "creature") for text in (wording, official)
    )
    assert one.ok, one.diagnostics
    assert one.abilities == other.abilities
