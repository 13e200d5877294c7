"""What a sentence leaves out is taken from the words before it."""

import pytest

from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

# The text, the same in full, and a sense that it does not have.
SENSES = [
    (
        "Destroy a friendly creature and an enemy one.",
        "Destroy a friendly creature and an enemy creature.",
        "Destroy a friendly creature and an enemy card.",
    ),
    (
        "Draw 2 cards, then discard 1.",
        "Draw 2 cards. Discard a card.",
        "Draw 2 cards. Discard one of them.",
    ),
    (
        "Purge the top 2 cards of your deck. If you are haunted, purge 1 instead.",
        "If you are haunted, purge the top card of your deck. Otherwise, purge the top 2 cards of your deck.",
        "If you are haunted, purge a card. Otherwise, purge the top 2 cards of your deck.",
    ),
    (
        "Discard the top card of your deck. If it is a creature, discard another.",
        "Discard the top card of your deck. If it is a creature, discard the top card of your deck.",
        "Discard the top card of your deck. If it is a creature, discard a card.",
    ),
    (
        "If you have 2 or more chains, steal 1A. If you have 5 or more, draw a card.",
        "If you have 2 or more chains, steal 1A. If you have 5 or more chains, draw a card.",
        "If you have 2 or more chains, steal 1A. If you have 5A or more, draw a card.",
    ),
    (
        "Put a doom counter on Oaf. If it has 3 or more, destroy it.",
        "Put a doom counter on Oaf. If Oaf has 3 or more doom counters on it, destroy Oaf.",
        "Put a doom counter on Oaf. If Oaf has 3 or more damage on it, destroy Oaf.",
    ),
    (
        "Destroy any number of friendly artifacts. Gain 1A for each.",
        "Destroy any number of friendly artifacts. Gain 1A for each card destroyed this way.",
        "Destroy any number of friendly artifacts. Gain 1A for each friendly artifact.",
    ),
    (
        "Sacrifice a creature. Your opponent does the same.",
        "Destroy a friendly creature. Your opponent destroys an enemy creature.",
        "Destroy a friendly creature. Your opponent destroys a friendly creature.",
    ),
    (
        "Stun a creature, then do the same to its neighbors.",
        "Stun a creature. Stun each of its neighbors.",
        "Stun a creature. Stun each of Oaf's neighbors.",
    ),
    ("Stun a creature. Do this twice.", "Twice, stun a creature.", "Stun a creature. Repeat this twice."),
    (
        "Gain 2A. If you are haunted, double that amount.",
        "Gain 2A. If you are haunted, gain 4A instead.",
        "Gain 2A. If you are haunted, gain 4A.",
    ),
    (
        "Draw a card, and gain 1A if you are haunted.",
        "Draw a card. If you are haunted, gain 1A.",
        "Draw a card and gain 1A if you are haunted.",
    ),
    (
        "Discard the top card of your deck and gain 1A if it is a creature.",
        "Discard the top card of your deck. If it is a creature, gain 1A.",
        "Discard the top card of your deck. Gain 1A.",
    ),
    (
        "Destroy the most powerful creature. If there is a tie, destroy them all.",
        "Destroy each creature with the highest power.",
        "Destroy the most powerful creature. If there is a tie, you choose.",
    ),
    (
        "Choose 2 creatures. Each deals 1D to the other.",
        "Choose 2 creatures. Each of those creatures deals 1D to the others.",
        "Choose 2 creatures. Deal 1D to each other creature.",
    ),
    (
        "Each player makes a token creature. Ready yours.",
        "Each player makes a token creature. Ready each friendly card made this way.",
        "Each player makes a token creature. Ready each friendly creature.",
    ),
    (
        "Heal each of Oaf's neighbors fully. Gain 1A for each one that was healed.",
        "Fully heal each of Oaf's neighbors. Gain 1A for each card healed this way.",
        "Fully heal each of Oaf's neighbors. Gain 1A for each of Oaf's neighbors.",
    ),
    (
        "Choose a creature. Move 1A from your pool to it.",
        "Choose a creature. Move 1A from your pool to that creature.",
        "Move 1A from your pool to Oaf.",
    ),
    (
        "Stun a creature. Oaf deals 2D to it.",
        "Stun a creature. Oaf deals 2D to that creature.",
        "Stun a creature. Oaf deals 2D to itself.",
    ),
    (
        "Destroy another creature. Oaf captures A equal to its power.",
        "Destroy another creature. Oaf captures A equal to that creature's power.",
        "Destroy another creature. Oaf captures A equal to Oaf's power.",
    ),
    (
        "Discard the top 3 cards of your deck. Gain 1A for each creature.",
        "Discard the top 3 cards of your deck. Gain 1A for each creature from among them.",
        "Discard the top 3 cards of your deck. Gain 1A for each creature in play.",
    ),
    (
        "If you are haunted, gain 1A. If your opponent is too, steal 1A.",
        "If you are haunted, gain 1A. If your opponent is haunted, steal 1A.",
        "If you are haunted, gain 1A. If your opponent is overwhelmed, steal 1A.",
    ),
    (
        "Draw a card or gain 1A. If you are haunted, do both.",
        "If you are haunted, draw a card and gain 1A. Otherwise, draw a card or gain 1A.",
        "Draw a card or gain 1A. If you are haunted, draw a card and gain 1A.",
    ),
    (
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on it.",
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on that creature.",
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on Oaf.",
    ),
    (
        "Choose a creature. If Oaf is damaged, stun it.",
        "Choose a creature. If Oaf is damaged, stun that creature.",
        "Stun a creature. If Oaf is damaged, stun Oaf.",
    ),
    (
        "Choose 2 creatures. Destroy the one with lower power. Exalt the other.",
        "Choose 2 creatures. Destroy the least powerful of them. Exalt the rest.",
        "Choose 2 creatures. Destroy the least powerful of them. Exalt each other creature.",
    ),
    (
        "Flip each token creature faceup. Gain 1A for each token creature flipped this way.",
        "Flip each token creature faceup. Gain 1A for each card flipped this way.",
        "Flip each token creature faceup. Gain 1A for each creature flipped this way.",
    ),
    (
        "Gain 1A. If you have 3 or more, draw a card. If you have 5 or more chains, steal 1A.",
        "Gain 1A. If you have 3A or more, draw a card. If you have 5 or more chains, steal 1A.",
        "Gain 1A. If you have 3 or more chains, draw a card. If you have 5 or more chains, steal 1A.",
    ),
]

REFUSED = [
    ("Destroy a creature. Ward the other.", "Nothing before"),
    ("Lose 2A and gain 3 chains. Draw that many cards.", "two ways"),
    ("Ward a creature. If Oaf is on a flank, ready it.", "two ways"),
    ("Exhaust a friendly creature. Deal 2D to an enemy creature for each upgrade on it.", "two ways"),
    ("Destroy a friendly creature. Your opponent destroys one.", "either player"),
    ("Each player destroys a friendly creature.", "each player's side"),
    ("Sacrifice any number of creatures. Gain 1A for each creature.", "all that are in play"),
    ("Your opponent discards a card of your choice.", "also chooses"),
    ("Destroy another one.", "Nothing before this"),
    ("Gain 1A. If there is a tie, draw a card.", "does not compare"),
    ("Draw a card. Gain 1A. Your opponent does the same.", "two ways"),
    ("Stun a creature. If you are haunted, double that amount.", "no one amount"),
    ("Reveal the top card of your deck. If it is a creature, reveal another.", "how many cards"),
]


def meaning(text):
    reading = read(text if text.startswith("Omni") else f"Omni: {text}", name="Oaf")
    assert reading.ok, (text, reading.diagnostics)
    return reading.abilities


@pytest.mark.parametrize(("text", "in_full", "rival"), SENSES)
def test_it_has_the_one_sense(text, in_full, rival):
    abilities = meaning(text)
    assert abilities == meaning(in_full)
    assert abilities != meaning(rival)
    assert meaning(print_abilities(abilities, name="Oaf")) == abilities
    assert why_unsupported(abilities) is None


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_it_is_refused_with_the_cause(text, cause):
    reading = read(f"Omni: {text}", name="Oaf")
    assert not reading.ok
    assert cause in reading.diagnostics[0].message
