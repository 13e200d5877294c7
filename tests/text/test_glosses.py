"""A gloss is set aside only if it is true, and other words in brackets count as part of the rule."""

import re

import pytest

from keyforge_rules._files import bundled
from keyforge_rules.text.glosses.claims import CLAIMS
from keyforge_rules.text.reader import read
from keyforge_rules.text.words.idioms import lines_of

LINES = [line for _, line in lines_of(bundled("grammar") / "glosses.txt")]
EXAMPLES = [line.strip() for line in LINES if line.startswith(" ")] + [
    "Splash-attack 2{ (when it attacks, the defender's neighbors take 2 too)}.",
    "refused: Splash-attack 2{ (when it attacks, the defender's neighbors take 3 too)}.",
    "refused: Splash-attack 2{ (only the damaged neighbors)}.",
    "Elusive{ (no damage the first time it is attacked each turn)}, skirmish.",
    "Play: Take control of an enemy creature.{ (You control it from now on.)}",
    "refused: Play: Stun an enemy creature.{ (You control it from now on.)}",
]


def reading(text):
    return read(text, name="Mossy Oaf")


def test_every_claim_has_a_line_and_every_line_an_example():
    assert {line.partition(": ")[0] for line in LINES if not line.startswith(" ")} == set(CLAIMS)
    assert all(LINES[at + 1].startswith(" ") for at, line in enumerate(LINES) if not line.startswith(" "))


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_true_gloss_adds_nothing_and_a_false_one_is_refused(example):
    text = example.removeprefix("refused: ")
    plain, glossed = reading(re.sub(r"\{.*?\}", "", text)), reading(re.sub("[{}]", "", text))
    assert plain.ok
    assert glossed.ok == (text == example), glossed.diagnostics
    assert not glossed.ok or glossed.abilities == plain.abilities


def test_a_gloss_gets_a_warning_that_points_at_it():
    (warning,) = reading("Play: Destroy the weakest enemy creature (lowest power).").diagnostics
    assert (warning.code, warning.column, warning.length) == ("loose-wording", 43, 12)


@pytest.mark.parametrize(
    "text",
    [
        "Play: Stun a creature (with 3 or more power).",
        "Play: Deal 2D to a creature (and stun it).",
        "Play: Draw a card (if you are haunted).",
    ],
)
def test_other_words_in_brackets_are_part_of_the_rule(text):
    assert reading(text).ok
    assert reading(text).abilities == reading(re.sub("[()]", "", text)).abilities


def test_brackets_that_show_how_far_a_condition_reaches_are_not_taken_off():
    assert not reading("Play: Gain 1A and draw a card (if you are haunted).").ok
