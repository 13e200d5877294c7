"""Rewriting files to official wording."""

import dataclasses
from pathlib import Path

import pytest

from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.checks import formatting
from keyforge_rules.errors import CardTextError

BEFORE = """\
# My set
cards:
  - name: Gull  # the first
    power: 2
    text: "reap: draw three cards"
    notes: "reap: is old"
  - {name: Tern, power: 1, text: Taunt.}
"""
AFTER = BEFORE.replace("reap: draw three cards", "After Reap: Draw 3 cards.")


def test_only_the_text_changes_and_only_once(run, write):
    path = Path(write("set.yaml", BEFORE))
    assert run("format", path).code == 0
    assert path.read_text() == AFTER
    assert run("format", path, "--check").code == 0


@pytest.mark.parametrize(
    ("option", "shown"), [("--check", "would reword 1 card"), ("--diff", '+    text: "After Reap')]
)
def test_a_dry_run_writes_nothing(run, write, option, shown):
    result = run("format", write("set.yaml", BEFORE), option)
    assert (result.code, Path("set.yaml").read_text()) == (1, BEFORE)
    assert shown in result.out


@pytest.mark.parametrize(
    "invalid",
    [
        '{name: Skua, power: 1, text: "reap: stun a frendly creature"}',
        '{name: Skua, type: action, text: "reap: draw three cards "}',
        '{name: Skua, power: -1, text: "reap: draw two cards"}',
    ],
)
def test_an_invalid_card_is_left_alone(run, write, invalid):
    result = run("format", write("set.yaml", f"{BEFORE}  - {invalid}\n"))
    assert (result.code, Path("set.yaml").read_text()) == (1, f"{AFTER}  - {invalid}\n")
    assert '"Skua" is left alone' in result.err


def test_reminders_stay_with_their_ability(card):
    gull = card("taunt. (Guards its neighbors.) reap: draw three cards")
    text = formatting.format_text(gull)
    assert text == "Taunt. (Guards its neighbors.)\nAfter Reap: Draw 3 cards."
    assert formatting.format_text(card(text)) == text
    assert "Guards" not in formatting.format_text(gull, reminders=False)


def test_brackets_that_are_rules_are_not_taken_for_reminders(card):
    text = formatting.format_text(card("Splash Attack (2). Play: Lose half of your æmber (rounding up)."))
    assert (text.count("2"), text.count("rounding")) == (1, 1)


@pytest.mark.parametrize(
    ("text", "read_as_if", "word"),
    [
        ("Play: Stun each damaged creature.", "Play: Stun each creature.", "damaged"),
        (
            "Play: Stun an enemy creature.\nOmni: Stun an enemy creature.",
            "Play: Stun a creature.\nOmni: Stun an enemy creature.",
            "enemy",
        ),
        ("Play: You may draw 4 cards.", "Play: Draw 4 cards.", "may"),
        ("Play: Steal 4A.", "Play: Gain 4A.", "Steal"),
        ("Play: Steal 4A.", "Play: Steal 5A.", "4"),
    ],
)
def test_a_misreading_is_never_written(card, monkeypatch, text, read_as_if, word):
    misread = dataclasses.replace(reading_of(card(text)), abilities=card(read_as_if).abilities)
    monkeypatch.setattr(formatting, "reading_of", lambda _: misread)
    with pytest.raises(CardTextError, match=f'would stand for "{word}"'):
        formatting.format_text(card(text))


def test_loose_wording_is_put_into_the_games_own(card):
    assert (
        formatting.format_text(card("play: tap a creature, then draw 2"))
        == "Play: Exhaust a creature. Draw 2 cards."
    )


def test_an_unusual_reminder_is_not_dropped(card):
    gull = card("Play: Stun a creature. (Tokens are creatures.)")
    assert formatting.format_text(gull) == gull.text
    with pytest.raises(CardTextError, match="no usual reminder"):
        formatting.format_text(gull, reminders=False)


def test_text_that_would_mean_something_else_is_never_written(card, monkeypatch):
    monkeypatch.setattr(formatting, "official_wording", lambda *_, **__: "After Reap: Draw 4 cards.")
    with pytest.raises(CardTextError, match="same meaning"):
        formatting.format_text(card("reap: draw three cards"))
