"""Everyday wordings mean what the game's own do, and those with no one meaning are refused."""

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.text.reader import read

SAME = [
    ("If an enemy creature reaps, draw a card.", "After an enemy creature reaps, draw a card."),
    (
        "Draw a card the first time you play an artifact each turn.",
        "The first time you play an artifact each turn, draw a card.",
    ),
    ("When your turn ends, gain 1A.", "At the end of your turn, gain 1A."),
    ("Play and Reap: Draw a card.", "Play/After Reap: Draw a card."),
    (
        "Play: Everything that isn't a token takes 2 damage.",
        "Play: Deal 2D to each creature that is not a token creature.",
    ),
    ("Play: Deal 2D to each creature, yours too.", "Play: Deal 2D to each creature."),
    ("Play: Deal 2D to each creature (both sides).", "Play: Deal 2D to each creature."),
    ("Play: Enemy creatures each take 2 damage.", "Play: Deal 2D to each enemy creature."),
    ("Your Imps all have taunt.", "Each friendly Imp gains taunt."),
    ("Play: Draw a card, provided you are haunted.", "Play: If you are haunted, draw a card."),
    ("Play: Draw a card, so long as you are haunted.", "Play: If you are haunted, draw a card."),
    ("Play: Draw a card, and after that gain 1A.", "Play: Draw a card. Gain 1A."),
    (
        "Play: Choose an enemy creature, which takes 2 damage.",
        "Play: Choose an enemy creature. Deal 2D to it.",
    ),
    (
        "Play: Gain a chain, or two chains if you are haunted.",
        "Play: Gain 1 chain. If you are haunted, gain 2 chains instead.",
    ),
    (
        "Play: Flip one of your face-up creatures face down.",
        "Play: Flip a friendly non-token creature facedown.",
    ),
    (
        "Play: Take 1A off a creature and put it back in the supply.",
        "Play: Move 1A from a creature to the common supply.",
    ),
    ("Play: Make two tokens, one on each of your flanks.", "Play: Make a token creature on each flank."),
    ("Play: Stun the enemy creature on the far left.", "Play: Stun the enemy creature on the left flank."),
    (
        "Play: The other player loses 1A. The other player draws a card.",
        "Play: Your opponent loses 1A. Your opponent draws a card.",
    ),
    (
        "Mossy Oaf gains taunt, but not while it is exhausted.",
        "Mossy Oaf gains taunt unless it is exhausted.",
    ),
    ("Mossy Oaf has two more power and one less armor.", "Mossy Oaf gets +2 power and -1 armor."),
    ("Mossy Oaf can only be used to fight.", "Mossy Oaf can only fight."),
    (
        "Mossy Oaf deals no damage in fights, attacking or defending.",
        "Mossy Oaf deals no damage when fighting.",
    ),
    ("Mossy Oaf's assault is equal to its armor.", "Mossy Oaf gains assault equal to its armor."),
    ("After the oaf reaps, draw a card.", "After Mossy Oaf reaps, draw a card."),
]

DIFFERENT = [
    (
        "Play: Next creature you play this turn enters play ready.",
        "Play: This turn, creatures you play enter play ready.",
    ),
    (
        "Play: Stun a creature, and another if you are haunted.",
        "Play: If you are haunted, stun a creature and another creature.",
    ),
    ("Play: Flip a faceup creature.", "Play: Flip a facedown creature."),
    (
        "Mossy Oaf has taunt, and gets +2 power while it is ready.",
        "While Mossy Oaf is ready, it gains taunt and gets +2 power.",
    ),
]

REFUSED = [
    "Play: Your opponent discards a card and you destroy a creature (their choice).",
    "Play: Your opponent discards a random card (their choice).",
    "Play: If you control more token creatures than other creatures, gain 1A.",
    "Oaf cannot be played on a flank.",
    "Your opponent cannot play creatures next to a token creature.",
    "Play: Deal 1D to each enemy creature, or 3D to each token creature.",
    "Play: Deal 1D to each creature. Artifacts take 3 instead.",
    "Play: Discard a card. If you have no creatures to discard, gain 1A.",
    "Play: Your opponent discards a card. If you have nothing to discard, gain 1A.",
    "Play: Stun a creature. If there is nothing to purge, gain 1A.",
    "Play: Destroy a creature (both sides).",
    "Play: Draw a card, yours too.",
    "Play: Stun each enemy creature, yours too.",
    "Play: Deal 2D to a creature, which is stunned.",
    "Play: Your opponent discards a card. The other player loses 1A.",
    "Both neighbors of Mossy Oaf get +2 power as long as it is ready.",
    "You draw up to 7 cards at the end of your turn.",
    "After you choose an active house, if it is Mars, draw a card.",
    "Play: Count your artifacts. Draw a card, then gain that much aember.",
    "Play: Each player keeps one creature and destroys the rest.",
    "Your hand size is 7 instead of 5.",
    "Your tokens give you 2 aember when they reap.",
    "Mossy Oaf takes all damage dealt to its neighbors.",
    "Play: Steal 1A. +1A if you are haunted.",
    "Play: Take control of an enemy creature. If you do, you control it this turn.",
    "Play: Swap control of 2 creatures. You control them until the end of the turn.",
    "Mossy Oaf takes 1 additional damage whenever it takes damage.",
]


def meaning(text, type="creature"):
    reading = read(text, name="Mossy Oaf", type=type)
    assert reading.abilities, reading.diagnostics
    return reading.abilities


@pytest.mark.parametrize(("everyday", "official"), SAME)
def test_an_everyday_wording_means_what_the_official_one_does(everyday, official):
    assert meaning(everyday) == meaning(official)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_a_near_wording_keeps_its_own_meaning(one, other):
    assert meaning(one) != meaning(other)


@pytest.mark.parametrize("text", REFUSED)
def test_a_wording_with_no_one_meaning_is_refused(text):
    assert not read(text, name="Mossy Oaf", type="creature").ok


def test_an_action_with_no_label_is_played():
    assert meaning("Draw 2 cards.", "action") == meaning("Play: Draw 2 cards.", "action")


def test_a_standing_test_may_start_a_lasting_effect():
    text = (
        "After an enemy creature reaps, put a doom counter on Mossy Oaf.\n"
        "If there are 4 or more doom counters on Mossy Oaf, move it to a flank of your battleline "
        "as a creature with 9 power."
    )
    assert isinstance(meaning(text, "artifact")[-1], fx.Standing)
