"""Texts with a tempting wrong reading: each has the meaning that players give it, or is refused."""

import pytest

from keyforge_rules.text.reader import read

TOP = "Before Fight: Purge the top card of your deck. "
UPGRADED = "After you play an upgrade on Oaf, "

# The text with a gap, words for the gap, and plainer ones.
SENSES = [
    *(
        (TOP + said, "that card", "the first card")
        for said in [
            "Deal 3D to the defender for each bonus icon on {}.",
            "Deal 3D to each flank creature for each bonus icon on {}.",
            "If the defender shares a house with {}, steal 1A.",
        ]
    ),
    *(
        (UPGRADED + said, "it", "Oaf")
        for said in [
            "if {} has 2 or more upgrades, draw a card.",
            "gain 1A for each upgrade on {}.",
            "if {} is exhausted, draw a card.",
        ]
    ),
    (
        "After an enemy creature is returned to its owner's hand, {} gains 1 chain.",
        "that player",
        "its owner",
    ),
    ("Play: Enrage Oaf.\nWhile {} is enraged, your keys cost -1A.", "it", "Oaf"),
    ("Action: If Oaf is on a flank, ward each of its neighbors. Otherwise, stun {}.", "it", "Oaf"),
    ("After Fight: If the creature Oaf fought survived and has armor, stun {}.", "it", "the defender"),
    (
        "Play: Choose a creature. If it is not warded, ward it. {} it has a ward, draw a card.",
        "If",
        "Otherwise, if",
    ),
]

# The text with a gap, words that leave two readings, and words that leave one.
AMBIGUOUS = [
    (TOP + "Stun a creature. Gain 1A for each bonus icon on {}.", "that card", "that creature"),
    ("Play: Reveal a card from your hand. Stun a creature and archive {}.", "that card", "that creature"),
    (
        "Before Fight: Exalt a friendly creature. Deal 1D to the defender for each æmber on {}.",
        "that creature",
        "the exalted creature",
    ),
    ("Oaf enters play stunned. After a friendly creature fights, unstun {}.", "it", "Oaf"),
    ("Oaf cannot reap. After you play a Mars card, ward {}.", "it", "Oaf"),
    (
        "Splash-attack 1.\n{} no neighbors, draw a card.",
        "After Fight: If the defender had",
        "Before Fight: If the defender has",
    ),
    ("Play: This turn, after a creature reaps, gain 1A{} you are haunted, draw a card.", ". If", ", and if"),
    ("Play: If the tide is high, ward a creature{} another creature.", ". Ward", " and ward"),
    ("Play: If the tide is high, draw a card. Draw {} card.", "another", "a"),
    ("Play: Stun a Beast or {} Soldier.", "Alien", "an Alien"),
    ("Play: Stun each Alien Soldier {} creature.", "or Beast", "creature and each Beast"),
    ("If a player would gain æmber, {} a card instead.", "draw", "you draw"),
    ("Destroyed: Choose a creature. Move {} upgrades to that creature.", "its", "Oaf's"),
    ("Play: Make a token creature. Flip a creature facedown. Ward {}.", "the token", "each token"),
    ("Play: Discard a card. Stun two creatures {}.", "of the same house", "of the same house as that card"),
    ("Play: Discard a card. Stun two creatures {}.", "of the same house", "that share a house"),
]


@pytest.mark.parametrize(("text", "words", "plainer"), SENSES)
def test_it_means_the_plainer_wording(text, words, plainer):
    said, meant = (read(text.format(one), name="Oaf") for one in (words, plainer))
    assert said.ok
    assert said.abilities == meant.abilities


@pytest.mark.parametrize(("text", "unclear", "clear"), AMBIGUOUS)
def test_only_the_clear_wording_is_accepted(text, unclear, clear):
    assert "ambiguous" in [one.code for one in read(text.format(unclear), name="Oaf").diagnostics]
    assert read(text.format(clear), name="Oaf").ok
