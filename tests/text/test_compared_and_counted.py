"""Players who are picked by a test, comparisons under a denial, and what "for each" counts."""

import pytest

from keyforge_rules import Card, check
from keyforge_rules.text.reader import read


def reading(text):
    return read(text, name="Mossy Oaf", type="creature")


def findings(text):
    card = Card(name="Mossy Oaf", house="Brobnar", type="creature", power=4, text=text)
    return [one.code for one in check(card).cards[0].diagnostics]


REFUSED = {
    "fail the test": [
        "Each player who has a forged key may discard a card. Each player who doesn't loses 1A.",
        "Each player who controls an artifact destroys a creature. Each player who doesn't loses 1A.",
        "Each player who controls no artifact gains 1A. Each player who does loses 2A.",
        "Each player who has 6A or more loses 3A. If they don't, they gain 1A.",
        "Each player who has 3A steals 1A. Each player who doesn't gains 1A.",
        "Each player who has 3A draws a card. Each player who does not loses 1A, then draw a card.",
        "Each player who has 3A gains 1A. Each player who does not loses 1A. They draw a card.",
        "A player who controls an artifact gains 1A. Each player who doesn't loses 1A.",
        "Your opponent may discard a card. Each player who doesn't loses 1A.",
    ],
    "repeat the last test": ["If your opponent has 4A or more, they discard a card. If they don't, gain 1A."],
    "Both players may fit": ["Each player with a forged key loses 2A. The other player gains 2A."],
    "either player's cards": ["If a player controls 3 or more creatures, destroy one of them."],
    "only tell which player": ["This turn, each player with 3 or more artifacts cannot use them."],
    "own cards are compared": [
        "The player with the most enemy creatures loses 1A.",
        "The player with the most cards in your hand loses 1A.",
    ],
    "one creature, or how many": ["The player with the most damaged creature gains 1A."],
    "may stay or change": ["If you have more creatures you own than your opponent, gain 1A."],
    "once for each player": ["Each player discards a card. They draw a card and you gain 1A."],
    "After a denial": [
        "If Mossy Oaf is not more powerful than its neighbors, gain 2A.",
        "If you control no creature that is stronger than any enemy creature, gain 1A.",
    ],
    "again and again": [
        "Stun an enemy creature for each æmber on it.",
        "Exhaust a creature for each neighbor it has.",
        "Return a creature from your discard pile to your hand for each æmber on it.",
        "Discard the top card of your deck for each æmber on it.",
        "Destroy an enemy creature X times, where X is the æmber on it.",
    ],
    "next to one another": [
        "Gain 1A for each pair of adjacent friendly creatures.",
        "Gain 1A for every 2 neighboring creatures.",
        "Gain 1A for each pair of neighbors.",
        "If there are 2 adjacent Mars creatures, gain 1A.",
    ],
    "two ways": [
        "For each æmber on Mossy Oaf, deal 1D to an enemy creature and heal 1 damage from it.",
        "Stun an enemy creature. Exhaust it. Do the same to each of its neighbors.",
    ],
}


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause in REFUSED for text in REFUSED[cause]])
def test_is_refused_with_its_cause(cause, text):
    assert any(cause in one.message for one in reading(f"After Reap: {text}").diagnostics)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "The player with the most cards in their archives gains 1A.",
            "Whoever has the most cards in their archives gains 1A.",
        ),
        (
            "The player with fewer cards in their hand draws a card.",
            "The player with fewer cards in hand draws a card.",
        ),
        (
            "Each player who controls an artifact gains 1A, and each player who doesn't loses 1A.",
            "Each player gains 1A if they control an artifact. Otherwise, they lose 1A.",
        ),
        (
            "If Mossy Oaf is not more powerful than any enemy creature, gain 2A.",
            "If there is no enemy creature with less power than Mossy Oaf, gain 2A.",
        ),
        (
            "If Mossy Oaf does not have less power than any enemy creature, gain 2A.",
            "If there is no enemy creature with more power than Mossy Oaf, gain 2A.",
        ),
        (
            "If you have more creatures in your battleline than your opponent, gain 1A.",
            "If you control more creatures than your opponent, gain 1A.",
        ),
        (
            "If both adjacent creatures are Mars creatures, gain 1A.",
            "If Mossy Oaf has 2 Mars neighbors, gain 1A.",
        ),
        (
            "Deal 1D to a creature X times, where X is its power.",
            "Choose a creature. Deal 1D to it X times, where X is its power.",
        ),
    ],
)
def test_means_the_same_as_the_plain_wording(text, plain):
    assert reading(f"Play: {text}").abilities == reading(f"Play: {plain}").abilities != ()


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("Heal each damaged creature and deal 2D to each undamaged creature.", True),
        ("The player with more æmber loses 2A and the player with less æmber gains 2A.", True),
        (
            "The player with more creatures destroys a creature. The player with fewer creatures gains 1A.",
            True,
        ),
        ("The player with more creatures loses 2A. The player with fewer creatures gains 2A.", False),
    ],
)
def test_a_second_part_that_sees_the_first_gets_a_warning(text, warned):
    assert ("written-order" in findings(f"Play: {text}")) == warned
