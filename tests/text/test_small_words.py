"""No sign, bracket or small word is lost before the parser, and no word that is left out is guessed."""

from pathlib import Path

import pytest

from keyforge_rules.text.reader import read

LINES = Path(__file__).with_name("small_words_refused.txt").read_text(encoding="utf-8").splitlines()
REFUSED = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize(("text", "code"), REFUSED)
def test_it_is_refused_for_this_cause(text, code):
    kind, _, rest = text[1:].partition(") ") if text.startswith("(") else ("creature", "", text)
    reading = read(rest.replace("\\n", "\n"), name="Oaf", type=kind)
    assert not reading.ok
    assert reading.diagnostics[0].code == code


@pytest.mark.parametrize("aside", ["(Piercing.)", "(Take the æmber from your pool.)"])
def test_brackets_that_may_hold_a_rule_are_not_passed_in_silence(aside):
    reading = read(f"Play: Capture 2A. {aside}", name="Oaf")
    assert [one.code for one in reading.diagnostics] == ["unread-reminder"]
