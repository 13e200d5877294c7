"""Among several cards, a reference means the one that every player would take, or is refused."""

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.text.reader import read

STUN = "Play: Stun an enemy creature. "
REAPS = "After an enemy creature reaps, "

# The text, and a plainer wording of it.
SENSES = [
    *(
        (
            f"Play: Ward a friendly creature. {said.format(it)}",
            f"Play: Ward a friendly creature. {said.format(that)}",
        )
        for said, it, that in [
            ("If Oaf is next to {}, gain 1A.", "it", "that creature"),
            ("Move Oaf to {} left.", "its", "that creature's"),
            ("Oaf gains {} text box this turn.", "its", "that creature's"),
            ("Oaf gains {} traits this turn.", "its", "that creature's"),
        ]
    ),
    (
        "Play: Choose a creature. Put a card from your hand under it.",
        "Play: Choose a creature. Put a card from your hand under the chosen creature.",
    ),
    (
        "Play: Destroy an enemy creature if Oaf has more power than it.",
        "Play: Destroy an enemy creature if Oaf has more power than that creature.",
    ),
    (
        STUN + "If you control an artifact, destroy it.",
        STUN + "If you control an artifact, destroy that creature.",
    ),
    (
        REAPS + "if Oaf is ready, exhaust it.",
        REAPS + "if Oaf is ready, exhaust Oaf.",
    ),
    (
        "After you exalt a creature, draw a card. If it is an enemy creature, gain 1A.",
        "After you exalt a creature, draw a card. If that creature is an enemy creature, gain 1A.",
    ),
    (
        "Before Fight: If Oaf has more power, gain 1A.",
        "Before Fight: If Oaf has more power than the creature it fights, gain 1A.",
    ),
    (
        STUN + "If Oaf is on a flank, stun another enemy creature.",
        STUN + "If Oaf is on a flank, stun a second enemy creature.",
    ),
    (
        "Play: Stun a creature with less power and exalt a creature with more power.",
        "Play: Stun a creature with less power than Oaf and exalt a creature with more power than Oaf.",
    ),
    (
        "Play: Discard the top card of your deck. If it is a creature, stun each other creature.",
        "Play: Discard the top card of your deck. If it is a creature, stun each creature that is not Oaf.",
    ),
    (
        "After you play a card, stun each other creature.",
        "After you play a card, stun each creature that is not Oaf.",
    ),
    ("Play: Stun each creature that is not Oaf.", "Play: Stun each other creature."),
]

AMBIGUOUS = [
    # A card that is only a price, or is only tested for
    REAPS + "you may exalt Oaf to destroy it.",
    REAPS + "you may discard a card to purge it.",
    REAPS + "exhaust a friendly creature to exalt it.",
    REAPS + "if Oaf is on a flank, deal 2D to it.",
    STUN + "You may discard a card. If you do, archive it.",
    STUN + "If there is a creature in your discard pile, purge it.",
    STUN + "If its neighbor is damaged, destroy it.",
    "After you play a creature, if you control an artifact, ready it.",
    "Play: Stun 2 enemy creatures. You may exhaust 2 friendly creatures to destroy them.",
    "Play: Deal 1D to each enemy creature. If there are 3 or more friendly creatures, stun them.",
    # The subject or the object
    "Play: Oaf deals 2D to an enemy creature, then it captures 1A.",
    "Play: Swap Oaf with another friendly creature. Ward both of its new neighbors.",
    # Whose number it is
    "Play: Destroy a friendly creature. Each enemy creature takes damage equal to its power.",
    "Play: Choose a creature. Each of its neighbors takes damage equal to its power.",
    "Play: Exalt Oaf. Deal 1D to an enemy creature for each A on it.",
    "Play: Exalt a friendly creature. Deal 1D to each enemy creature for each A on it.",
    "Play: Exalt a creature. Destroy another creature with power less than its damage.",
    # The cards, or the one that describes them
    "Play: Ward a creature. Stun a creature weaker than it and exalt a creature stronger than it.",
    "Play: Choose a creature. Destroy each upgrade on it and purge it.",
    "Play: Deal 2D to a creature and 1D to each of its neighbors. Stun them all.",
    "Play: Stun 2 creatures. Exhaust 2 artifacts. Archive all of them.",
    "Enemy creatures cannot attack Oaf's left neighbor. It gets +2 armor.",
    # A card that may be missing, or comes up only in passing
    STUN + "If you are haunted, make a token creature. Exalt it.",
    STUN + "For each friendly damaged creature, deal 1D to it.",
    "Play: Destroy a card in play. Its controller draws a card. If it was an artifact, gain 1A.",
    "Play: Exalt a creature. Gain 1A for each A on the most powerful creature. Stun it.",
    "If Oaf would be destroyed, stun an enemy creature instead and fully heal it.",
    "Destroyed: Deal 2D to a creature, then return it to your hand.",
    "Destroyed: Deal damage to each enemy creature equal to its power.",
    "Play: Reveal a card from your hand. Stun a creature that shares a house with it. Then discard it.",
    "Play: Stun a flank creature. Deal 2D to its neighbor. Deal 1D to its other neighbor.",
    "Play: Deal 2D to a creature. Oaf captures 1A. If it is damaged, stun it.",
    "Play: Stun an enemy creature and ready a friendly creature, then take control of it.",
    "Play: If you control a damaged creature, destroy a creature with less power.",
    "Play: Stun 2 creatures. Ward a creature with less power.",
    "After Reap: If your opponent controls a damaged creature, it captures 2A.",
    STUN + "Capture 1A. If it has 3A on it, destroy it.",
    # Two cards of one clause
    "Play: Attach an upgrade from your hand to Oaf. At the end of the turn, destroy it.",
    "Play: Have Oaf fight an enemy creature. If it survives, gain 1A.",
    "Enemy creatures cannot attack Oaf unless it is on a flank.",
    "While Oaf's left neighbor is damaged, it gets +2 power.",
    "Oaf gets +1 armor for each creature that shares a house with one of its neighbors.",
    "After an enemy creature attacks Oaf, stun them.",
    "Play: Stun a creature's neighbor. Exalt that creature.",
    # Two cards that are so called
    "Play: Discard 2 cards. If the discarded card is a creature, gain 1A.",
    "Play: Choose a stunned creature. Stun another creature. Unstun the stunned creature.",
    "After a friendly creature is destroyed, destroy an enemy creature. Purge the destroyed creature.",
    STUN + "Take control of another enemy creature. Exalt the enemy creature.",
    "Play: Stun 2 creatures. Exalt a creature. Destroy one of them.",
    # What "other" leaves out
    "Play: Each player chooses a creature they control and destroys each other creature.",
    "Play: Fight with a friendly creature. Deal 1D to each other enemy creature.",
    "After an enemy creature attacks Oaf, deal 1D to each other creature.",
    "Play: Gain 1A for each different creature.",
    "Play: Ready another friendly creature. Ward each other friendly creature.",
    "Play: Destroy a friendly creature. Ready each other friendly creature.",
    "Play: Stun a creature. Oaf deals 2D to another creature.",
    "Play: Stun Oaf's neighbors. Deal 1D to each other creature.",
    "Play: If you control a damaged creature, ready another friendly creature.",
    "Oaf's neighbors get +2 power. Other friendly creatures get +1 power.",
    "Play: Draw 3 cards. Archive one. Discard the rest.",
    # Whose neighbor, and whose house
    STUN + "Gain 1A for each damaged neighbor.",
    "Play: Ready a friendly creature. Ward each neighbor.",
    "Before Fight: If the defender is damaged, ward each neighbor.",
    REAPS + "deal 1D to each adjacent creature.",
    "Play: Discard a card. Oaf deals 2D to each creature of the same house.",
    "After a creature reaps, stun a creature and exhaust a creature. Exalt the second creature.",
    "Play: If a friendly creature is damaged and an enemy creature is stunned, destroy them.",
]

# The card's type, its text, and a part of the cause.
REFUSED = [
    ("creature", "After Reap: Exhaust an artifact. It gets +2 power this turn.", "only to a creature"),
    ("creature", "After you play an action card, ready it.", "only to a creature"),
    ("creature", "After Reap: Draw a card. Ward its neighbors.", "not in play"),
    ("creature", "After you discard a card, if it is ready, gain 1A.", "not in play"),
    ("creature", "Play: Draw a card and stun an enemy creature. Exhaust them.", "not in play"),
    ("creature", "Play: Name a creature. Destroy it.", "Nothing before"),
    (
        "creature",
        "Play: Take control of a creature. Destroyed: Return it to its owner's hand.",
        "Nothing before",
    ),
    ("creature", "After Reap: Shuffle your deck and archive it.", "Nothing before"),
    ("action", "Play: If Oaf is in your discard pile, gain 1A.", "a copy"),
    ("upgrade", "At the end of your turn, destroy it.", "Nothing before"),
    ("upgrade", 'This creature gains, "After Reap: Oaf captures 1A."', "only to a creature"),
    ("upgrade", 'This creature gains, "After Reap: Stun each of Oaf\'s neighbors."', "Only a creature"),
]

# The text, and how many phrases "other" leaves out.
SET_ASIDE = [
    (
        "Play: Swap control of a friendly creature and an enemy creature. Ward other friendly creatures.",
        2,
    ),
    ("Play: Stun a creature. Ready a friendly creature. Stun another creature.", 2),
    ("Play: Deal 2D to each ready creature, 3D to each stunned creature, and 1D to each other creature.", 2),
]


def meaning(text):
    reading = read(text, name="Oaf")
    assert reading.ok, reading.diagnostics
    return reading.abilities


@pytest.mark.parametrize(("text", "plainer"), SENSES)
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_two_fair_readings_are_refused(text):
    assert "ambiguous" in [one.code for one in read(text, name="Oaf").diagnostics]


@pytest.mark.parametrize(("kind", "text", "cause"), REFUSED)
def test_a_card_that_cannot_be_meant_is_refused(kind, text, cause):
    reading = read(text, name="Oaf", type=kind)
    assert not reading.ok
    assert cause in reading.diagnostics[0].message


@pytest.mark.parametrize(("text", "count"), SET_ASIDE)
def test_other_leaves_out_all_that_were_named(text, count):
    (ability,) = meaning(text)
    assert sum(node.kind == "among" for node in ability.walk()) == count


@pytest.mark.parametrize("first", ["Exhaust a creature or artifact", "Exhaust a friendly Knight"])
def test_other_leaves_out_a_card_that_was_not_called_a_creature(first):
    (ability,) = meaning(f"Play: {first}. Ready each other friendly creature.")
    assert {node.kind for node in ability.walk()} & {"this", "those"} == {"those"}


def test_other_leaves_out_the_card_itself_where_it_would_else_be_idle():
    (ability,) = meaning("Play: Destroy another friendly creature. Ready another friendly creature.")
    assert sum(node.kind == "this" for node in ability.walk()) == 2


@pytest.mark.parametrize("asked", ["both are", "either is", "the first creature is"])
def test_a_card_is_asked_after_by_the_verb_that_was_done_to_it(asked):
    hits = "Play: Deal 2D to a creature. Deal 2D to another creature. "
    (ability,) = meaning(f"{hits}If {asked} destroyed, gain 1A.")
    first = ability.effect.effects[0]
    assert fx.Those(of=first.label, role="destroyed") in ability.walk()


@pytest.mark.parametrize("deed", ["destroys an enemy token in a fight", "attacks a creature"])
def test_its_controller_may_be_that_of_a_host(deed):
    reading = read(f"After this creature {deed}, its controller gains 1A.", type="upgrade")
    assert [diagnostic.code for diagnostic in reading.diagnostics] == ["ambiguous"]
