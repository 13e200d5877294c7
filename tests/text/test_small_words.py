"""No sign, bracket or small word is lost before the parser, and no word that is left out is guessed."""

from pathlib import Path

import pytest

from keyforge_rules import Card, check
from keyforge_rules import effects as fx
from keyforge_rules.checks.formatting import format_text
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


@pytest.mark.parametrize(
    ("effect", "reminder", "is_true"),
    [
        ("Raise the tide.", "The tide is high for you.", True),
        ("Raise the tide.", "The tide is low for your opponent.", True),
        ("Raise the tide.", "The tide is low for you.", False),
        ("If the tide is low, raise the tide.", "The tide is low for you.", False),
        ("Your opponent raises the tide.", "The tide is low for you.", True),
        ("Your opponent raises the tide.", "The tide is high for you.", False),
        ("If the tide is high, gain 1A.", "The tide is low for you.", False),
        ("Steal 1A.", "Move it from your opponent's pool to yours.", True),
        ("Your opponent steals 1A.", "Move it from your opponent's pool to yours.", False),
        ("Your opponent makes a token creature.", "Put the top card of your deck into play facedown.", False),
    ],
)
def test_a_reminder_must_be_true_of_the_player_who_acts(effect, reminder, is_true):
    reading = read(f"Play: {effect} ({reminder})", name="Oaf")
    assert ("unread-reminder" not in [one.code for one in reading.diagnostics]) == is_true
    assert reading.ok


def test_format_keeps_a_reminder_that_was_in_square_brackets():
    card = Card(name="Oaf", power=4, text="Skirmish. [It takes no damage in return.]")
    assert format_text(card) == "Skirmish. (It takes no damage in return.)"


def test_no_token_is_offered_for_a_counter():
    (result,) = check(Card(name="Oaf", power=4, text="Play: Gain 1A for each enemy counter.")).cards
    assert [one.fixed_text for one in result.diagnostics] == [None]


def test_a_card_knows_its_own_traits():
    card = Card(name="Oaf", power=4, traits=["Miner"], text="Play: Ready each Miner.")
    assert fx.OfTrait(trait="miner") in card.abilities[0].walk()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Hapless Victim", "Play: Deal 2D to a creature. Stun the victim."),
        ("Silent Killer", "Destroyed: Stun the killer."),
        ("Old Miner", "After another Miner reaps, ward the miner."),
        ("Friendly Giant", "Each friendly Giant gets +1 power."),
    ],
)
def test_words_of_its_name_are_not_always_the_card(name, text):
    assert read(text, name=name).abilities == read(text, name="Oaf").abilities


def test_exhausting_a_card_that_was_just_used_is_no_price():
    (result,) = check(Card(name="Oaf", power=4, text="Action: Exhaust Oaf to gain 1A.")).cards
    assert [one.code for one in result.diagnostics] == ["surprising-rule"]


def test_a_card_on_a_flank_has_survived():
    usual = "After Oaf attacks, if the defender survived, stun it."
    (ability,) = read(f"{usual} If it was already on a flank, purge it instead.", name="Oaf").abilities
    branch = ability.effect.then
    assert (branch.then.kind, branch.otherwise.kind) == ("purge", "stun")
