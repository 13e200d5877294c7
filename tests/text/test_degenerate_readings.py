"""A reading that nobody would mean, or that takes "each" for "all together", is refused."""

import pytest

from keyforge_rules import CardTextError
from keyforge_rules import effects as fx
from keyforge_rules.text.reader import read

THE_SAME_IN_EVERY_GAME = [
    "Play: Choose a creature. If its power is higher than its power, gain 1A.",
    "After Fight: If it has more power than Mossy Oaf, gain 1A.",
    "After Reap: If Mossy Oaf shares a house with it, gain 1A.",
    "Play: Choose a creature. If it shares a house with that creature, gain 1A.",
    "Play: If your opponent has more A than they do, gain 1A.",
    "Play: Each player who has more A than they do loses 1A.",
    "Play: Choose a creature. Swap it with that creature.",
    "Play: Swap Mossy Oaf with it.",
    "Play: Choose a creature. It fights it.",
    "Play: Move a creature to its left.",
    "Play: Put Mossy Oaf under it.",
    "Play: Destroy each creature between Mossy Oaf and it.",
    "Play: Mossy Oaf becomes a copy of it.",
    "Play: Choose 2 creatures. Destroy each of them that was not chosen.",
    "Play: Choose a creature. Gain A equal to the difference between its power and its power.",
    "Play: Move 1A from your pool to your pool.",
    "Play: Swap your deck with your deck.",
    "Play: Destroy a friendly creature. If it was an enemy creature, gain 1A.",
    "Play: Destroy an artifact. Gain 1A for each creature destroyed this way.",
    "Play: Your opponent discards a card. Gain 1A for each card you discarded this way.",
    "Play: Discard 2 cards. If you discarded more cards than your opponent, gain 1A.",
    "Play: Draw 2 cards. If you drew more cards than your opponent, gain 1A.",
    "Play: If your opponent chose the same house as they did last turn, gain 2A.",
]
OPEN_TO_TWO_READINGS = [
    "Play: Each player who played an artifact last turn gains 1A.",
    "Play: Each player gains 1A for each card they played last turn.",
    "Play: If each friendly creature's power is odd, gain 1A.",
    "Play: If each friendly creature's power is between 2 and 4, gain 1A.",
    "Play: If your opponent has 2 keys, unforge 1.",
    "Play: If your opponent has more forged keys than you, unforge a key.",
    "After your opponent forges a key, you may unforge a key.",
    "Play: Deal 2D to each enemy creature. Deal the same damage to Mossy Oaf.",
    "Play: Deal 2D to each enemy creature. Deal the same amount of damage to Mossy Oaf.",
    "Play: Deal 3D to a creature with 1D splash. Deal the same damage to another creature.",
    "Play: Deal 2D to 2 creatures. Deal that much damage to Mossy Oaf.",
    "Play: Each player rolls a die. Gain A equal to the result.",
    "Play: Flip 3 coins. If both are heads, gain 1A.",
    "Play: Each player flips a coin. If both coins are heads, they gain 1A.",
    "If Mossy Oaf would be dealt damage, double it and deal it to an enemy creature.",
    "If Mossy Oaf would be dealt damage, reduce that damage by 1 and deal it to an enemy creature.",
    "If Mossy Oaf would be dealt damage, double it and deal that much damage to an enemy creature.",
    "If Mossy Oaf would be dealt damage, prevent 1 of it and redirect that damage to a neighbor.",
    "If Mossy Oaf would be dealt damage, double it and reduce it by 1.",
    "Play: Discard cards from the top of your deck until you discard a creature. Shuffle them into "
    "your deck.",
    "Play: Reveal cards from the top of your deck until you reveal a creature. Discard those cards.",
    "Play: Your opponent guesses a house. Reveal the top card of your deck. If you guessed wrong, gain 2A.",
    "Play: Each player guesses a house. Reveal the top card of your deck. If you guessed right, gain 2A.",
    "Play: Discard cards until your opponent has 3 cards in hand.",
    "Play: Your opponent draws cards until you have 6 cards in hand.",
    "Play: If your opponent forged a key on their previous turn, they lose 1A for each card they "
    "played that turn.",
    "Play: If you played an artifact last turn, gain 1A for each creature you played during that turn.",
    "Play: Each creature gets +1 power until it is damaged.",
    "Play: Choose 2 creatures. They cannot reap until they fight.",
    "Play: Each player's keys cost +2A until they forge a key.",
    "Play: Each creature cannot reap until its controller forges a key.",
    "Play: Take control of 2 enemy creatures until they fight.",
    "Play: Take control of 2 enemy creatures for as long as they are exhausted.",
    "Play: Take control of each stunned creature for as long as it remains stunned.",
    "Play: If you have more A than the number of cards in each player's hand, gain 1A.",
    "Play: If you have more A than the power of each enemy creature, gain 1A.",
    "Play: If your A is more than the damage on each enemy creature, gain 1A.",
    "Play: If you have A equal to or more than each enemy creature's power, gain 1A.",
    "Play: Destroy each creature whose power is less than the number of cards in each player's hand.",
    "Play: Roll a die. If the result is higher than each player's A, gain 2A.",
    "Play: Each player rolls a die. Gain that much A.",
    "Play: Heal 2 damage from each friendly creature. Deal the same amount of damage to Mossy Oaf.",
    "Play: Each player gains 2A. Draw the same number of cards.",
    "Play: Look at the top 3 cards of your opponent's deck, then shuffle.",
    "Play: Put an enemy creature on top of its owner's deck and shuffle.",
    "Play: Flip each creature until the end of its controller's next turn.",
    "Play: Gain 1A and 1 chain. Draw that many cards.",
    "Play: Remove all A and damage from a creature. Gain that much A.",
    "Play: Count the cards in each player's hand. Each player gains that much A.",
    "Play: Deal 5D to 2 creatures. Deal the excess damage to their neighbors.",
    "Play: Deal 5D to each enemy flank creature. Any excess damage is dealt to its neighbor.",
    "Play: Your opponent cannot steal more than 1A until Mossy Oaf leaves play.",
    "Play: Destroy any number of creatures and artifacts. You cannot destroy more than 2 creatures this way.",
    "Play: Discard any number of cards. You cannot discard more than 2 creatures this way.",
    "Play: Move 2 creatures one space to the left.",
    "Play: For each friendly artifact, discard a card. You cannot discard more than 2 creatures this way.",
]


def abilities(text):
    return read(text, name="Mossy Oaf", type="creature").require("Mossy Oaf")


@pytest.mark.parametrize("text", THE_SAME_IN_EVERY_GAME + OPEN_TO_TWO_READINGS)
def test_is_refused(text):
    with pytest.raises(CardTextError):
        abilities(text)


@pytest.mark.parametrize(
    "text",
    [
        "Play: If a player has more A than you, gain 1A.",
        "While a player has more keys than you, their keys cost +1A.",
        "Play: If your opponent has 2 keys, they unforge a key.",
        "Play: If you have 2 keys, unforge a key.",
        "Play: For each enemy creature, it cannot reap until it fights.",
        "After a creature enters play, it cannot reap until it fights.",
        "Play: Destroy any number of creatures. You cannot destroy more than 2 creatures this way.",
        "Play: Destroy any number of Beasts. You cannot destroy more than 2 creatures this way.",
        "Play: For each artifact, destroy a creature. You cannot destroy more than 2 creatures this way.",
        "Play: Flip a creature until the end of its controller's next turn.",
        "Play: Return a friendly creature to your hand. If it is an action, gain 1A.",
        "Play: Flip 2 coins. If both are heads, gain 1A.",
        "Play: Each player rolls a die. Each player draws that many cards.",
        "Play: If you have more A than the total power of enemy creatures, gain 1A.",
        "Play: Look at the top 3 cards of your deck, then shuffle.",
    ],
)
def test_its_clear_neighbor_is_accepted(text):
    assert abilities(text)


@pytest.mark.parametrize(
    ("text", "plainer"),
    [
        (
            "Play: If there are between 2 and 4 cards in each player's hand, gain 1A.",
            "Play: If each player has between 2 and 4 cards in hand, gain 1A.",
        ),
        (
            "Play: If each player's A is odd, gain 1A.",
            "Play: If each player has an odd amount of A, gain 1A.",
        ),
    ],
)
def test_each_player_is_asked_apart(text, plainer):
    assert abilities(text) == abilities(plainer)


def test_a_creature_on_no_flank_has_no_other_flank():
    (ability,) = abilities("Play: Move Mossy Oaf to the other flank.")
    _, second = (node for node in ability.walk() if isinstance(node, fx.If))
    assert second.condition.where == (fx.InState(state="right flank"),)
    assert second.otherwise is None
