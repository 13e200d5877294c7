"""A phrase fits wherever its kind does: each verb however it is asked after, each amount in each slot."""

import pytest

from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read


def meaning(text):
    """What the text means, which must be playable and print so as to read back."""
    abilities = read(text, name="Oaf").require(text)
    assert not why_unsupported(abilities)
    printed = print_abilities(abilities, name="Oaf")
    assert read(printed, name="Oaf").abilities == abilities, printed
    return abilities


# What is done; then the verb's plain form, its past, its participle, and what follows its object
ON_CARDS = [
    ("Destroy each damaged creature", "destroy", "destroyed", "destroyed", ""),
    ("Draw 3 cards", "draw", "drew", "drawn", ""),
    ("Unstun each creature", "unstun", "unstunned", "unstunned", ""),
    ("Flip each flank creature facedown", "flip", "flipped", "flipped", " facedown"),
    ("Return 2 cards from your discard pile to your hand", "put", "put", "put", " into your hand"),
    ("Put 2 cards from your hand under Oaf", "place", "placed", "placed", " under Oaf"),
    ("Put 2 creatures from your hand into play", "put", "put", "put", " into play"),
    ("Search your deck for 2 cards and archive them", "find", "found", "found", ""),
]
ON_AMOUNTS = [
    ("Steal 3A", "steal", "stole", "stolen", "æmber"),
    ("Spend up to 3A", "spend", "spent", "spent", "æmber"),
    ("Remove 3 of your chains", "remove", "removed", "removed", "chains"),
    ("Give each creature a +1 power counter", "place", "placed", "placed", "counters"),
]


@pytest.mark.parametrize(("done", "plain", "past", "participle", "route"), ON_CARDS)
def test_each_verb_can_be_asked_after_for_its_cards(done, plain, past, participle, route):
    counts = [
        f"Gain 1A for each card {participle}{route} this way.",
        f"Gain 1A for each card you {past}{route} this way.",
        f"Gain 1A for each card you {plain}{route} this way.",
        f"Gain 1A for each one that was {participle}{route}.",
    ]
    tests = [
        f"If 2 or more cards are {participle}{route} this way, gain 1A.",
        f"If you {plain} 2 or more cards{route} this way, gain 1A.",
        f"If 2 or more were {participle}{route}, gain 1A.",
    ]
    for wordings in (counts, tests):
        assert len({meaning(f"Play: {done}. {one}") for one in wordings}) == 1


@pytest.mark.parametrize(("done", "plain", "past", "participle", "unit"), ON_AMOUNTS)
def test_each_verb_can_be_asked_after_for_its_amount(done, plain, past, participle, unit):
    wordings = [
        f"If you {plain} 2 or more {unit} this way",
        f"If you {past} at least 2 {unit}",
        f"If 2 or more {unit} were {participle} this way",
        f"If 2 or more were {participle}",
    ]
    assert len({meaning(f"Play: {done}. {one}, draw a card.") for one in wordings}) == 1


@pytest.mark.parametrize("amount", ["the number of enemy artifacts", "Oaf's splash-attack value"])
@pytest.mark.parametrize(
    ("slot", "with_x"),
    [
        ("Play: Stun a number of creatures equal to {}", "Play: Stun X creatures"),
        ("Play: Discard cards equal to {}", "Play: Discard X cards"),
        ("Play: Exalt a creature a number of times equal to {}", "Play: Exalt a creature X times"),
        ("Keys cost additional A equal to {}", "Keys cost +XA"),
        ("Oaf's armor is increased by {}", "Oaf gets +X armor"),
    ],
)
def test_an_amount_fits_each_slot_for_a_number(slot, with_x, amount):
    assert meaning(slot.format(amount)) == meaning(f"{with_x}, where X is {amount}.")


SAME = [
    (
        "Play: Stun each of Oaf's token creature neighbors.",
        "Play: Stun each facedown creature neighboring Oaf.",
    ),
    ("Play: Stun each creature that is both ready and damaged.", "Play: Stun each ready, damaged creature."),
    ("Play: Stun each creature that has taunt and armor.", "Play: Stun each armored creature with taunt."),
    ("Play: Stun each creature under your control.", "Play: Stun all the friendly creatures."),
    (
        "Play: Stun a creature sharing a trait with Oaf.",
        "Play: Stun a creature that shares a trait with Oaf.",
    ),
    (
        "Play: Stun a creature with a Destroyed: ability.",
        'Play: Stun a creature with a "Destroyed:" ability.',
    ),
    (
        "Play: Stun a creature whose controller is not its owner.",
        "Play: Stun a creature not under its owner's control.",
    ),
    ("Play: Stun both Oaf and an enemy creature.", "Play: Stun Oaf and an enemy creature."),
    ("Upgraded creatures get +1 power.", "Each creature with an upgrade attached gets +1 power."),
    (
        "Play: Gain 1A for each card your opponent has in hand.",
        "Play: Gain 1A for each card left in your opponent's hand.",
    ),
    ("Play: Gain 1A for each A that is on Oaf.", "Play: Gain 1A for each A Oaf has on it."),
    (
        "Play: Gain A equal to Oaf's power or 3, whichever is lower.",
        "Play: Gain A equal to Oaf's power (to a maximum of 3).",
    ),
    (
        "Creatures cannot fight during the turn they enter play.",
        "Each creature that entered play this turn cannot fight.",
    ),
    (
        "Play: Make a token creature from a card in your hand.",
        "Play: Make a card in your hand a token creature.",
    ),
    (
        "Play: Swap control of each player's most powerful creature.",
        "Play: Swap control of the most powerful friendly creature and the most powerful enemy creature.",
    ),
    (
        "Play: Flip a token creature faceup. If it left play, gain 1A.",
        "Play: Flip a token creature faceup. If it is discarded this way, gain 1A.",
    ),
    (
        "Oaf gets +X armor, where X is the power of the most powerful enemy creature.",
        "Oaf gets +X armor, where X is the highest power among enemy creatures.",
    ),
    (
        "Play: Take control of the creature on your opponent's left flank.",
        "Play: Take control of the leftmost enemy creature.",
    ),
    (
        "While each player controls the same number of creatures, keys cost -2A.",
        "While you and your opponent have the same number of creatures in play, keys cost -2A.",
    ),
    (
        "Play: Draw a card. If it is a creature, ward Oaf. If it is an upgrade, gain 1A.",
        "Play: Draw a card. If it is a creature, ward Oaf. If that card is an upgrade, gain 1A.",
    ),
    (
        "Play: Stun each creature with a neighbor that shares a house with it.",
        "Play: Stun each creature with a neighbor of its house.",
    ),
    (
        "Play: Stun each creature with higher power than it.",
        "Play: Stun each creature with higher power than Oaf.",
    ),
    (
        "Oaf can only attack creatures with power higher than its own.",
        "Oaf can only attack creatures with higher power than Oaf.",
    ),
    (
        "Play: Gain 1A for each creature your opponent controls in excess of the number you control.",
        "Play: Gain 1A for each creature your opponent controls in excess of you.",
    ),
    (
        "Play: Heal each enemy creature. Gain 1A for each damage healed from an enemy creature this way.",
        "Play: Heal each enemy creature. Gain 1A for each damage healed this way.",
    ),
    (
        "Play: Reveal the top and bottom cards of your deck.",
        "Play: Reveal the top card of your deck and the bottom card of your deck.",
    ),
    (
        "Oaf cannot be dealt damage except during your turn.",
        "Oaf cannot be dealt damage during your opponent's turn.",
    ),
    (
        "After you forge a key, if you spent 8A or more to forge it, draw a card.",
        "After you forge a key, if you spent 8A or more, draw a card.",
    ),
    (
        "Play: If your battleline has an odd number of creatures, gain 1A.",
        "Play: If there is an odd number of friendly creatures, gain 1A.",
    ),
    ("After 1 or more damage is healed from a creature, exalt it.", "After a creature is healed, exalt it."),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_two_wordings_of_a_description_or_an_amount_mean_the_same(one, other):
    assert meaning(one) == meaning(other)


@pytest.mark.parametrize(
    "text",
    [
        "Play: Choose 2 friendly creatures and 2 enemy creatures. Destroy the rest.",
        "Play: Purge each creature that is a token or is damaged.",
        "Oaf deals double damage when fighting.",
        "Oaf cannot capture A or be exalted.",
        "After you play an upgrade, heal 2 damage from the creature it went on.",
        "Play: Deal 1D to each creature. Stun each of those creatures that is still in play.",
        "Play: If Oaf is the only card you have played this turn, steal 3A.",
        "When Oaf would be put into your discard pile from play, archive it instead.",
        "After Reap: If Oaf is on a flank, move it to the other flank and draw a card.",
        "Play: Choose a number from 1 to 5. Deal that much damage to each creature.",
        "Oaf cannot leave play except by being destroyed.",
        "Keys cannot be forged.",
        "Each creature attacking Oaf gains skirmish.",
        "Play: Stun each friendly creature that fought this turn and is damaged.",
        "Play: Remove each stun counter from each creature. Gain 1A for each stun counter removed this way.",
        "After Oaf is used for the first time each turn, ready it.",
        "Play: Destroy each upgraded creature. If none were destroyed, gain 1A.",
        "Play: Heal 2 damage from each creature. If at least 3 of them were healed, gain 1A.",
        "You may play the top card of your deck.",
        "Play: If 2 or more cards were drawn this turn, gain 1A.",
        "Play: If Oaf was readied this turn, gain 1A.",
        "Play: If you returned a creature to its owner's hand this turn, gain 1A.",
        "Play: If 2 or more keys were forged this turn, gain 1A.",
        "Play: Destroy each creature that was dealt 3 or more damage this turn.",
        "Before Fight: Swap 2 enemy creatures that Oaf is not fighting.",
        "When Oaf would gain A from reaping, it captures 2A instead.",
        "Play: Gain chains equal to the A you stole this turn.",
        "Play: Gain 1A for each creature you have destroyed this turn.",
        "Play: Choose odd or even. Stun each creature with power of the chosen parity.",
    ],
)
def test_unusual_text_prints_so_as_to_read_back(text):
    assert meaning(text)


@pytest.mark.parametrize(
    "text",
    [
        "Play: Heal 1 damage from each creature. If 2 or more were healed, gain 1A.",
        "Play: Stun each flank creature. If 2 or more were stunned, gain 1A.",
        "Play: Gain 2 chains. Gain 1A for each chain lost this way.",
        "Play: Steal 2A. If you stole 2 or more chains this way, draw a card.",
        "Play: Exalt a creature twice. Gain 1A for each A placed on Oaf this way.",
        "Play: Put a creature on top of your deck. Gain 1A for each card put into your hand this way.",
        "Play: Discard 2 cards. Gain 1A for each card discarded from your deck this way.",
        "Play: Destroy 2 creatures. Gain 1A for each creature put this way.",
        "Play: Choose 3 creatures. Stun all the creatures.",
        "Play: Stun the creature your opponent controls.",
        "Play: Stun a creature. Destroy each creature that shares a house with a creature next to it.",
        "Play: Stun each creature with a neighbor with power higher than its armor.",
        "Play: If a creature was dealt 3 or more damage this turn, draw a card.",
        "Play: If 3 or more damage was dealt to each creature this turn, draw a card.",
        "Play: Move an upgrade to another creature. Ward the creature it was attached to.",
        "Play: Heal each creature. Gain 1A for each damage healed from a friendly creature this way.",
    ],
)
def test_what_has_two_readings_or_none_is_refused(text):
    assert not read(text, name="Oaf").ok
