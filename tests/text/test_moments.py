"""A test is made, and cards are told apart, at the moment at which every player would do so."""

import pytest

from keyforge_rules import Card, CardTextError, Scenario

OX, ELK, WREN = (Card(name=name, power=power) for name, power in [("Ox", 6), ("Elk", 6), ("Wren", 1)])


def oaf(text):
    return Card(name="Oaf", house="Brobnar", power=4, text=text)


# The text, and a plainer wording of it.
SENSES = [
    *(
        (f"Play: {first}. {test}, it also gains taunt.", f"Play: {first}. {test}, it gains taunt this turn.")
        for first in ["A creature gets +2 power this turn", "Stun a creature and give it +2 power this turn"]
        for test in ["If you are haunted", "If it is damaged", "Unless you are haunted"]
    ),
    (
        "Play: Each player keeps 2 of their creatures. Destroy the rest.",
        "Play: Each player chooses 2 creatures they control. Destroy each other creature.",
    ),
    (
        "Play: For each friendly artifact, choose an enemy creature. Destroy the rest.",
        "Play: For each friendly artifact, choose an enemy creature. Destroy each other enemy creature.",
    ),
]

# The cause that is given, and the texts.
REFUSED = {
    "each of them, or all": [
        "Play: Friendly creatures get +2 power this turn. If they are damaged, they also gain taunt."
    ],
    "has closed up": [
        "After a neighbor is destroyed, ward Oaf's other neighbor.",
        "After a neighbor leaves play, stun the other neighbor.",
        "Play: Move Oaf to a flank. Destroy one of Oaf's neighbors and ward the other.",
    ],
    "may be said of both": [
        "Play: Destroy each creature with odd power or armor.",
        "Play: Destroy each creature that has even power and armor.",
    ],
}


@pytest.mark.parametrize(("text", "plainer"), SENSES)
def test_it_means_the_plainer_wording(text, plainer):
    assert oaf(text).abilities == oaf(plainer).abilities


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause in REFUSED for text in REFUSED[cause]])
def test_it_is_refused_with_its_cause(cause, text):
    with pytest.raises(CardTextError, match=cause):
        _ = oaf(text).abilities


@pytest.mark.parametrize("second", ["they also gain taunt", "they gain taunt this turn"])
@pytest.mark.parametrize(
    ("discarded", "later", "keywords"),
    [(10, "Purge your discard pile.", ["taunt"]), (9, "Discard the top card of your deck.", [])],
)
def test_an_if_that_shares_a_duration_is_tested_once(second, discarded, later, keywords):
    scenario = Scenario(a={"battleline": [OX, ELK], "discard": discarded})
    scenario.resolve(f"Friendly creatures get +2 power this turn. If you are haunted, {second}.")
    scenario.resolve(later)
    scenario.expect_card("Ox", keywords=keywords)
    scenario.expect_card("Elk", keywords=keywords)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Destroy one of Oaf's neighbors and ward the other.", ["Wren"]),
        ("Deal 3D to one of Oaf's neighbors. Ward Oaf's other neighbor.", ["Wren"]),
        ("Return a neighboring creature to your hand. Ward the other neighbor.", ["Wren"]),
        ("Destroy Oaf's left neighbor. Ward the other neighbor.", []),
    ],
)
def test_the_other_neighbor_is_not_the_one_that_fills_the_gap(text, choices):
    card = oaf(f"After Reap: {text}")
    scenario = Scenario(a={"battleline": [OX, WREN, card, ELK]})
    scenario.move("reap", card, choose=choices)
    scenario.expect_card("Elk", warded=True)
    scenario.expect_card("Ox", warded=False)


def test_a_while_that_may_outlast_the_effect_before_it_is_refused():
    first = "Play: Friendly creatures get +2 power this turn."
    with pytest.raises(CardTextError, match="or outlast it"):
        _ = oaf(f"{first} While you are haunted, they also gain taunt.").abilities
    assert oaf(f"{first} This turn, while you are haunted, they also gain taunt.").abilities
