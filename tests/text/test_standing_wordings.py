"""Players, counts and standing abilities: what has one meaning gets it, and what has two is refused."""

import pytest

from keyforge_rules.text.reader import read

# The text, and a plainer wording of it.
PLAINER = [
    (
        "After you reap or use an artifact, gain 4A.",
        "After you reap, gain 4A.\nAfter you use an artifact, gain 4A.",
    ),
    (
        "After a friendly Imp fights or is attacked, gain 4A.",
        "After a friendly Imp fights, gain 4A.\nAfter a friendly Imp is attacked, gain 4A.",
    ),
    ("Omni: Stun a Mars Soldier or Dis Imp.", "Omni: Stun a Mars Soldier or a Dis Imp."),
    (
        "Omni: Purge each damaged Beast or stunned Imp.",
        "Omni: Purge each damaged Beast and each stunned Imp.",
    ),
    ("Omni: Gain 4A for each Imp in any discard pile.", "Omni: Gain 4A for each Imp in each discard pile."),
    ("Omni: Gain 4A for each key forged by any player.", "Omni: Gain 4A for each forged key."),
    ("Omni: Gain 4A for each damage on any Imp.", "Omni: Gain 4A for each damage on Imps."),
    (
        "Once per turn, after you gain a chain, draw 4 cards.",
        "Once per turn, after you gain chains, draw 4 cards.",
    ),
    (
        "Omni: If you have more Imps than enemy artifacts, gain 4A.",
        "Omni: If there are more friendly Imps than enemy artifacts, gain 4A.",
    ),
    (
        "Destroyed: Gain 1A for each Imp destroyed this turn, including this one.",
        "Destroyed: Gain æmber equal to the number of other Imps destroyed this turn plus 1.",
    ),
    ("After you reap or fight with an Imp, ward it.", "After you use an Imp to reap or fight, ward it."),
    ("Your opponent cannot fight or reap with Imps.", "Your opponent cannot reap or fight with Imps."),
    ("Whenever Imps are destroyed, gain 4A.", "After one or more Imps are destroyed, gain 4A."),
    ("Each Imp may be used to fight.", "Each player may fight with Imps."),
    (
        "Omni: Next turn, friendly Imps enter play ready.",
        "Omni: During your next turn, friendly Imps enter play ready.",
    ),
    (
        "Omni: Each enemy Imp cannot ready during its controller's next turn.",
        "Omni: Each enemy Imp cannot ready during your opponent's next turn.",
    ),
    ("Omni: Stun each armored creature and artifact.", "Omni: Stun each artifact and creature with armor."),
    (
        "The first time Mossy Oaf or a neighbor reaps each turn, gain 4A.",
        "After Mossy Oaf or a neighboring creature is used to reap for the first time each turn, gain 4A.",
    ),
]

# The text, and some words of the cause.
REFUSED = [
    ("After you play an Imp from your hand or archives, gain 4A.", "one pile"),
    ("After you discard the top card of your deck, gain 4A.", "one pile"),
    ("After a friendly Imp reaps or an enemy Imp is destroyed during your turn, gain 4A.", "last of these"),
    ("Omni: Stun each creature next to a Beast and an Imp.", "part of the description"),
    ("Omni: Purge a stunned Mars or exhausted Dis creature.", "own noun"),
    ("Destroyed: If you are haunted, fully heal Mossy Oaf instead. Gain 4A.", "or always"),
    ("Enemy creatures cannot fight unless they have æmber.", "a player, or these cards"),
    ("Omni: Exalt 4 enemy creatures. If they have 3 or more æmber, steal 1A.", "a player, or these cards"),
    ("Omni: Lose up to 4A. Deal that much damage to an Imp and heal that much from another.", "one amount"),
    ("After Mossy Oaf is dealt damage, steal 1A and deal that much damage to an Imp.", "one amount"),
    ("Omni: Discard 4 cards and purge a card from your hand. Draw that many cards.", "one amount"),
    ("Omni: Destroy an Imp with 4 or more power. Gain that much æmber.", "that much"),
    ("Omni: Gain 4A for each card in either player's hand.", "or both"),
    ("Omni: Purge each Imp in any discard pile.", "one player, or each"),
    ("Omni: Any player with 6A loses 4A.", "one player, or each"),
    (
        "If Mossy Oaf would be dealt damage, prevent 2 of that damage and gain that much æmber.",
        "is prevented",
    ),
    ("If a friendly Imp would reap, it fights instead.", "exhausted by then"),
    ("After your opponent gains æmber, gain it.", "where that æmber now is"),
    ("After your opponent loses æmber, Mossy Oaf captures it.", "where that æmber now is"),
    ("If your opponent would steal æmber, capture that much instead.", "that very æmber"),
    ("After a creature with the most damage is destroyed, gain 4A.", "left play with it"),
    ("After a creature next to an Imp is destroyed, gain 4A.", "left play with it"),
    ("After 4 Imps are dealt damage in a turn, gain 4A.", "one card twice"),
    ("Omni: Gain 4A for each Imp that was attacked this turn.", "cannot be counted"),
    ("Deal 4D to an enemy Imp whenever it reaps.", "that card, or this one"),
    ("Omni: If you have more friendly Imps than your opponent, gain 4A.", "own cards are compared"),
    ("Omni: If there is an Imp in your hand and your archives, gain 4A.", "each of these piles"),
    ("Imps may enter play anywhere in your battleline.", "Only your own"),
    ("Mossy Oaf cannot attack or be attacked by Imps.", "last of these alone"),
    ("After Mossy Oaf attacks or destroys an Imp, gain 4A.", "last of these alone"),
    ("After Mossy Oaf deals damage or destroys an Imp in a fight, gain 4A.", "last of these alone"),
    ("After an Imp is played or enters play, gain 4A.", "count twice"),
    ("After an Imp is destroyed or leaves play, gain 4A.", "count twice"),
    ("After you play an Imp or play a creature, gain 4A.", "count twice"),
    ("The first time each friendly Imp reaps each turn, gain 4A.", "card by card"),
    ("The first time each of Mossy Oaf's neighbors is stunned each turn, gain 4A.", "card by card"),
    ("Once per turn, after each friendly Imp reaps, gain 4A.", "card by card"),
    ("The second time you draw cards each turn, gain 4A.", "one by one"),
    ("The first time you draw cards each turn, gain that much æmber.", "one by one"),
    ("Omni: Gain 4A for each time you drew cards this turn.", "one time"),
    ("Once per turn, after each player gains æmber, they draw a card.", "both players together"),
    (
        "The first time each player would draw a card each turn, they gain 4A instead.",
        "both players together",
    ),
    ("Omni: For each key each player has forged, they draw a card.", "not singled out"),
    ("Omni: Discard each player's hand. They draw that many cards.", "not singled out"),
    ("Omni: If there is an Imp in a player's discard pile, they lose 4A.", "not singled out"),
    ("After a player plays an Imp, their opponent draws a card and they lose 4A.", "either of these two"),
    ("After æmber is stolen, that player gains 4 chains.", "may be either"),
    ("Each player's keys cost +4A for each friendly Imp.", "each player's side"),
    ("Omni: Your opponent sacrifices a friendly Imp.", "each player's side"),
    ("Your keys cost -4A and your opponent's keys cost +4A for each Imp.", "last part alone"),
    ("Mossy Oaf cannot be stunned and cannot be dealt damage during your turn.", "last part alone"),
    ("Keys cost 4 more for each player who is haunted.", "count those players"),
    ("Your opponent's keys cost +1A for each Imp, to a maximum of 9.", "whole cost"),
    ("After one or more Imps are healed, draw that many cards.", "cards, or the amount"),
    ("If your opponent would lose æmber, you gain it instead.", "from the supply"),
    ("Omni: Stun each Imp that is not warded and exhausted.", '"not" reaches'),
    ("Omni: Stun each Imp with no damage or power 3 or less.", '"no" reaches'),
    ("Omni: Stun each Imp with 3 or more power or armor.", "said of both"),
    ("Omni: Stun each Imp with 2 or more damage and æmber on it.", "said of both"),
    ("Omni: Exhaust each creature and artifact on a flank.", "Only creatures"),
    ("Omni: Stun the leftmost and rightmost Mars creatures.", "each end"),
    ("Omni: Next turn, keys cost -4A.", "two ways"),
    ("Omni: Next turn, enemy Imps lose elusive.", "two ways"),
    ("Omni: Next turn, Mossy Oaf deals double damage.", "two ways"),
    ("Omni: If Mossy Oaf destroyed an Imp last turn, gain 4A.", "whose last turn"),
    ("Omni: The next time æmber is stolen from you, draw 4 cards.", "how long"),
    ("Omni: The next time an enemy Imp enters play, stun it.", "how long"),
    ("Destroyed: The next Imp you play enters play ready.", "how long"),
    ("Omni: Each exhausted Imp cannot ready during its controller's next turn.", "both players"),
]


def reading(text):
    return read(text, name="Mossy Oaf")


@pytest.mark.parametrize(("text", "plainer"), PLAINER)
def test_it_means_the_plainer_wording(text, plainer):
    assert reading(text).require() == reading(plainer).require()


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in " ".join(one.message for one in reading(text).diagnostics if one.severity == "error")
