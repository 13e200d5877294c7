"""Phrases that are composed from other nodes: each means what a longer wording does, prints, and runs."""

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

PAIRS = [
    ("Play: Gain 5A more.", "Play: Gain 5A."),
    (
        "Play: Steal 4A, or 5A if you are overwhelmed.",
        "Play: Steal 4A. If you are overwhelmed, steal 5A instead.",
    ),
    (
        "Play: Deal 7D to a creature, or 9D if it is ready.",
        "Play: Deal 7D to a creature. If it is ready, deal 9D to it instead.",
    ),
    (
        "Play: Choose two:\n• Draw 4 cards.\n• Stun a creature. Exalt it.\n• Lose 5A.",
        "Play: Choose one:\n• Draw 4 cards. Stun and exalt a creature.\n• Draw 4 cards. Lose 5A.\n"
        "• Stun and exalt a creature. Lose 5A.",
    ),
    (
        "Play: Choose one or both:\n• Draw 4 cards.\n• Lose 5A.",
        "Play: Choose one:\n• Draw 4 cards.\n• Lose 5A.\n• Draw 4 cards. Lose 5A.",
    ),
    (
        "Fate: Move Mossy Oaf's +1 power counters to a creature.",
        "Fate: Move each +1 power counter from Mossy Oaf to a creature.",
    ),
    (
        "Mossy Oaf gets +4 armor for each of its +1 power counters.",
        "Mossy Oaf gets +4 armor for each +1 power counter on it.",
    ),
    (
        "Omni: Give a creature a +1 power counter and an artifact a moss counter.",
        "Omni: Give a creature a +1 power counter. Put a moss counter on an artifact.",
    ),
    (
        "Mossy Oaf enters play with five +1 power counters.",
        "Mossy Oaf enters play with 5 +1 power counters on it.",
    ),
    (
        "Omni: Ward all but 4 creatures.",
        "Omni: Ward X creatures, where X is the number of creatures minus 4.",
    ),
    (
        "Omni: If both of Mossy Oaf's neighbors are ready, lose 5A.",
        "Omni: If there are 2 or more ready neighbors of Mossy Oaf, lose 5A.",
    ),
    (
        "Omni: If you have at least 4 more cards in hand than your opponent, lose 5A.",
        "Omni: If your opponent has at least 4 fewer cards in hand than you, lose 5A.",
    ),
    (
        "After a creature is destroyed while stunned, lose 5A.",
        "After a stunned creature is destroyed, lose 5A.",
    ),
    (
        "Omni: Choose 2 creatures. Stun one of those creatures and ward the other.",
        "Omni: Choose 2 creatures. Stun one of them and ward the rest.",
    ),
    (
        "You may play upgrades from your discard pile.",
        "You may play upgrades of the active house from your discard pile.",
    ),
    (
        "While you are overwhelmed, you may fight with Mossy Oaf as if it belonged to the active house.",
        "Mossy Oaf may be used to fight while you are overwhelmed.",
    ),
    (
        "Omni: Choose an artifact. Destroy it and each creature that shares a house with it.",
        "Omni: Destroy an artifact and each creature that shares a house with it.",
    ),
    ("Omni: Ward the enemy creature with the most A on it.", "Omni: Ward an enemy creature with the most A."),
    ("Omni: If neither player is haunted, lose 5A.", "Omni: If no player is haunted, lose 5A."),
]


def meaning(text):
    return read(text, name="Mossy Oaf").require()


@pytest.mark.parametrize(("text", "longer"), PAIRS)
def test_it_means_the_same_prints_and_runs(text, longer):
    abilities = meaning(text)
    assert abilities == meaning(longer)
    assert meaning(print_abilities(abilities, name="Mossy Oaf")) == abilities
    assert why_unsupported(abilities) is None


def test_the_most_is_measured_within_the_class():
    (ability,) = meaning("Omni: Ward the enemy creature with the most A on it.")
    enemy = (fx.OfType(type="creature"), fx.ControlledBy(player=fx.OPPONENT))
    more = fx.Having(
        quantity="amber", comparison=">", amount=fx.Total(quantity="amber", cards=fx.Those(of=1))
    )
    unsurpassed = fx.Where(condition=fx.Not(condition=fx.Exists(cards=fx.Each(where=(*enemy, more)))))
    assert ability.effect.cards == fx.Pick(among=fx.Each(where=(*enemy, unsurpassed), label=1))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Play: Choose two:\n• Draw 4 cards.\n• Lose 5A.", "3 to 5"),
        ("Play: Choose two:\n• Lose 5A.\n• Stun a creature.\n• Ward another creature.", "stand alone"),
    ],
)
def test_what_is_left_open_is_refused_with_advice(text, advice):
    assert advice in read(text, name="Mossy Oaf").diagnostics[0].message
