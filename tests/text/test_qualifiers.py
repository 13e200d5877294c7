"""Small words that narrow a phrase. Each is honoured, or else the text is refused with the cause."""

import pytest

from keyforge_rules import Card, Scenario
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

# The text, and a plainer wording of it.
HONOURED = [
    (
        "Omni: Make a token creature on each flank of your battleline.",
        "Omni: Make a token creature on each flank.",
    ),
    (
        "Omni: Stun a creature. Stun an additional creature.",
        "Omni: Stun a creature. Stun another creature.",
    ),
    (
        "Omni: Ward a creature. If you are haunted, ward 2 extra creatures.",
        "Omni: Ward a creature. If you are haunted, ward 2 other creatures.",
    ),
    ("Omni: Discard a card. Discard an additional card.", "Omni: Discard a card. Discard a card."),
    (
        "Omni: Make a token creature. If it entered play next to Mossy Oaf, ward it.",
        "Omni: Make a token creature. If it is next to Mossy Oaf, ward it.",
    ),
    ("Play: If Mossy Oaf entered play on a flank, gain 4A.", "Play: If Mossy Oaf is on a flank, gain 4A."),
    (
        "Omni: Deal 4D to each creature. Ward your remaining creatures.",
        "Omni: Deal 4D to each creature. Ward each friendly creature.",
    ),
    ("Omni: Ward an additional creature.", "Omni: Ward a creature."),
    (
        "Omni: Ready a friendly creature. Exhaust your remaining creatures.",
        "Omni: Ready a friendly creature. Exhaust each other friendly creature.",
    ),
    (
        "Omni: Purge a friendly creature. Ward your remaining creatures.",
        "Omni: Purge a friendly creature. Ward each friendly creature.",
    ),
]

OTHER_LINE = "another player's battleline"
REFUSED = [
    ("Omni: Your opponent makes a token creature on each flank of your battleline.", OTHER_LINE),
    ("Omni: Make a token creature on each flank of your opponent's battleline.", OTHER_LINE),
    ("Omni: Choose an enemy creature. Make a token creature next to it.", OTHER_LINE),
    ("Omni: Your opponent makes a token creature to the left of Mossy Oaf.", OTHER_LINE),
    ("Omni: Move an enemy creature next to Mossy Oaf.", OTHER_LINE),
    ("Omni: Deal 4D to a friendly creature. Ward your remaining creatures.", "those that survive"),
    ("Omni: Discard a card. Archive your remaining cards.", "where these cards are"),
    ("Omni: Your opponent loses 4A. If you do, raise the tide.", "for that player to do"),
    ("Omni: Ward each creature that entered play on a flank.", "does not remember"),
    ("Omni: Choose a creature. If it entered play in the center, ward it.", "does not remember"),
    ("After Reap: If Mossy Oaf entered play on a flank, gain 4A.", "does not remember"),
]


def meaning(text, type="creature"):
    return read(text, name="Mossy Oaf", type=type).require()


@pytest.mark.parametrize(("text", "plainer"), HONOURED)
def test_it_means_the_plainer_wording(text, plainer):
    abilities = meaning(text)
    assert abilities == meaning(plainer)
    assert meaning(print_abilities(abilities, name="Mossy Oaf")) == abilities


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_it_is_refused_with_the_cause(text, cause):
    reading = read(text, name="Mossy Oaf")
    assert not reading.ok
    assert cause in reading.diagnostics[0].message


@pytest.mark.parametrize(
    "text",
    [
        "Omni: Choose an enemy creature. Your opponent makes a token creature next to it.",
        "Omni: Take control of an enemy creature. Make a token creature next to it.",
    ],
)
def test_a_token_is_made_beside_a_creature_of_its_own_battleline(text):
    assert "left" in print_abilities(meaning(text))


@pytest.mark.parametrize(
    ("type", "bearers", "named"),
    [
        ("upgrade", "This creature", "Mossy Oaf"),
        ("artifact", "Each friendly creature", "Mossy Oaf"),
        ("artifact", "Each creature you play", "Mossy Oaf"),
        ("artifact", "Omni: Choose a creature. For the remainder of the turn, it", "Mossy Oaf"),
        ("artifact", "Each friendly artifact", "this card"),
    ],
)
def test_granted_text_names_the_card_that_grants_it_by_its_type(type, bearers, named):
    by_type, plainer = (f'{bearers} gains, "Play: Archive {one}."' for one in (f"this {type}", named))
    assert meaning(by_type, type) == meaning(plainer, type)


def test_an_upgrade_that_destroys_this_upgrade_spares_its_host():
    sash = Card(name="Sash", type="upgrade", text='This creature gains, "After Reap: Destroy this upgrade."')
    ox = Card(name="Bog Ox", house="Brobnar", power=6)
    scenario = Scenario(a={"battleline": [{"card": ox, "upgrades": [sash]}]})
    scenario.move("reap", ox)
    scenario.expect(a={"battleline": [ox], "discard": [sash]})
