"""The rules of the Alliance format."""

import datetime

import pytest

from keyforge_rules import Card, Deck, DeckCard, RestrictedList, alliance_deck, alliance_problems

HOUSES = ("dis", "logos", "mars")
TOKEN = Card(name="Eel", type="token creature", power=1)
TIDE, OMEN = Card(name="Flood", type="the tide"), Card(name="Omen", type="prophecy")


def deck(name, code, text="", **outside):
    cards = [Card(name=f"{house} card", house=house, power=1, text=text) for house in HOUSES]
    copies = tuple(DeckCard(card=card) for card in cards for _ in range(12))
    return Deck(name=name, houses=HOUSES, cards=copies, set_code=code, **outside)


def pods(first, second):
    return (first, "dis"), (second, "logos"), (second, "mars")


def codes(*given, **options):
    return [problem.code for problem in alliance_problems(*given, **options)]


@pytest.mark.parametrize(
    ("code", "other", "outside", "problems"),
    [
        ("CotA", "CotA", {}, []),
        ("CotA", "AoA", {}, ["mixed-sets"]),
        ("CotA", None, {}, ["unknown-set"]),
        ("DT", "DT", {"references": (TIDE,)}, []),
        ("DT", "DT", {}, ["alliance-tide"]),
        ("WoE", "WoE", {"token": TOKEN}, []),
        ("ToC", "ToC", {}, ["alliance-token"]),
        ("PV", "PV", {"references": (OMEN, OMEN)}, []),
        ("PV", "PV", {}, ["alliance-prophecies"]),
        ("GR", "GR", {"token": TOKEN, "references": (TIDE,)}, ["alliance-tide", "alliance-token"]),
        ("MG24", "MG24", {"token": TOKEN}, []),
        ("mine", "mine", {"token": TOKEN}, []),
    ],
)
def test_sets_and_reference_cards(code, other, outside, problems):
    given = pods(deck("A", code, **outside), deck("B", other))
    assert codes(*given) == codes(alliance_deck(*given)) == problems


def test_pods_that_cannot_be_joined_are_reported_not_raised():
    first, second = (
        deck("A", "WoE", token=TOKEN),
        deck("B", "WoE", token=TOKEN.model_copy(update={"id": "b"})),
    )
    assert codes(*pods(first, second)) == ["references-from"]
    assert codes(*pods(first, second), references_from=second) == []
    assert codes(*pods(first, first), references_from=second) == ["references-from"]
    assert "house-count" in codes((first, "dis"), (first, "dis"), (first, "mars"))
    assert "no-such-pod" in codes((first, "dis"), (first, "sanctum"), (first, "mars"))


def test_the_restricted_list(stored):
    restricted = RestrictedList.load(stored / "restricted-v1.yaml")
    assert restricted.limits == {"Dis Card": 12, "logos-card": None, "Mars Card": 1}
    first, second = deck("A", "CotA"), deck("B", "CotA")
    names, copies = alliance_problems(*pods(first, second), restricted=restricted)
    assert (names.code, copies.code) == ("restricted-cards", "restricted-copies")
    assert copies.message == 'it has 12 of "mars card", and the restricted list of 2031-02-03 allows 1'
    assert codes(*pods(first, second), restricted=restricted, sealed=True) == []
    assert codes(*pods(first, first), restricted=restricted) == []
    assert codes(*pods(first, second), restricted=RestrictedList(restricted.date, {"Dis Card": 12})) == []


def test_the_list_that_comes_with_the_release_names_official_cards(official):
    restricted = RestrictedList.default()
    assert restricted.date == datetime.date(2026, 4, 3)
    assert [official[card].id for card in restricted.limits] == list(restricted.limits)


def test_an_alliance_that_makes_tokens_and_has_none_is_warned_of():
    made = alliance_deck(*pods(deck("A", "X", "Play: Make a token creature."), deck("B", "X")))
    assert [note.code for note in made.warnings] == ["no-token"]
