"""A description takes in the cards that every player would, or is refused."""

import pytest

from keyforge_rules import Card, CardTextError


def meaning(text):
    return Card(name="Oaf", power=4, text=text).abilities


# The text, and a plainer wording of it.
SENSES = [
    *(
        (f"If {event}, {verb} {number} instead.", f"If {event}, {verb} {cards} from {whose} hand instead.")
        for event, verb, number, cards, whose in [
            ("your opponent would draw a card", "they discard", "one", "a card", "their"),
            ("you would draw a card", "archive", "one", "a card", "your"),
            ("you would discard a card", "archive", "one", "a card", "your"),
            ("you would purge a card", "discard", "one", "a card", "your"),
            ("you would discard a card", "discard", "2", "2 cards", "your"),
        ]
    ),
    (
        "Play: Deal 1D to each creature. Destroy the creatures that are on a flank.",
        "Play: Deal 1D to each creature. Destroy each flank creature.",
    ),
    (
        "Play: Stun 2 enemy creatures. Ward the friendly creatures that are damaged.",
        "Play: Stun 2 enemy creatures. Ward each damaged friendly creature.",
    ),
    (
        "Play: Stun 2 creatures. At the end of the turn destroy damaged creatures.",
        "Play: Stun 2 creatures. At the end of the turn, destroy each damaged creature.",
    ),
    (
        "After a creature reaps, stun the creature with the most power in its battleline.",
        "After a creature reaps, stun the most powerful creature in that creature's controller's battleline.",
    ),
    (
        "Play: Ready 2 creatures. The next creature you play enters play ready.",
        "Play: Ready 2 creatures. The next creature you play this turn enters play ready.",
    ),
    ("Play: Play a creature of any house from your hand.", "Play: Play a creature from your hand."),
]

# The cause that is given, and the texts.
REFUSED = {
    "each card's own battleline": [
        "Play: Stun each creature with the highest power in its battleline.",
        "Play: Ward each creature that is the only creature in its battleline.",
        "Each creature with the highest power in its battleline gains taunt.",
        "Play: Stun each creature with the most æmber on it in its controller's battleline.",
        "Play: Stun a creature with the highest power on its side.",
        "Play: Stun an enemy creature. Destroy each creature with the lowest power in its battleline.",
    ],
    "or all such cards": [
        "Play: Draw 2 cards. Discard the cards that are not creatures.",
        "Play: Draw 2 cards. Discard the card with the most bonus icons.",
        "Play: Exhaust 3 creatures. Destroy the creatures that are damaged.",
        "Play: Stun 3 creatures. Destroy the enemy creatures that are damaged.",
        "Play: Stun 3 enemy creatures. Gain 1A for each of the creatures that is damaged.",
        "Play: Make 2 token creatures. Ready the tokens that are on a flank.",
        "Play: Heal each friendly creature. Ward the creatures that are undamaged.",
    ],
    "what is in this pile": [
        "Play: Destroy each creature of any house in your hand.",
        "Play: Destroy each creature that is not of any house in your hand.",
        "Play: Destroy each creature that does not belong to any house in your hand.",
        "Play: Destroy each creature with a trait in your discard pile.",
    ],
    "Nothing before this": [
        "If you would play a creature, play 2 instead.",
        "If you would draw a card, purge one instead.",
        "After a creature is destroyed, its owner discards one at random.",
    ],
    "only one battleline": ["Play: Stun the creatures with the highest power in their battlelines."],
}


@pytest.mark.parametrize(("text", "plainer"), SENSES)
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause in REFUSED for text in REFUSED[cause]])
def test_it_is_refused_with_its_cause(cause, text):
    with pytest.raises(CardTextError, match=cause):
        meaning(text)
