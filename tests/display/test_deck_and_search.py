import csv
import io
import json
from pathlib import Path

import pytest

from keyforge_rules import read_deck, starter_decks

CARDS = """\
cards:
  - {name: "=SUM(1)", house: Mars, power: 2, traits: ["@x"], text: "Play: Steal 7A."}
  - {name: "Mumble\\e[2J", house: Mars, power: 2, text: "Play: Wibble."}
"""
DECK = """\
name: "+cmd"
cards: [{card: "=SUM(1)", count: 2, icons: [draw]}, "Mumble\\e[2J"]
"""


@pytest.fixture
def odd(run):
    Path("cards.yaml").write_text(CARDS)
    Path("deck.yaml").write_text(DECK)
    return "deck", "deck.yaml", "--cards", "cards.yaml", "--allow-illegal"


def test_deck_json_has_the_contracts_fields(run):
    status, out, _ = run("deck", "starter", "--json")
    first, second = json.loads(out)["decks"]
    assert (status, first["name"], second["token"]) == (0, "Harvest Riot", "errand-runner")
    assert (first["houses"], first["unsupported"]) == (["brobnar", "sanctum", "untamed"], [])
    assert len(first["cards"]) == 36
    assert first["cards"][0] == {"id": "kettle-thumper", "house": "brobnar", "icons": []}


def test_a_deck_is_shown_by_house_with_what_is_unsupported(run, odd):
    status, out, _ = run(*odd)
    assert status == 0
    for words in ("Mars (3)", "2x  =SUM(1) (draw)", "Unsupported: Mumble\ufffd[2J", "Warning: "):
        assert words in out
    assert "\x1b" not in out
    (deck,) = json.loads(run(*odd, "--json")[1])["decks"]
    assert deck["unsupported"] == [deck["cards"][2]["id"]]
    assert deck["totals"]["tags"]["steal"] == {"cards": 2, "amount": 14}


def test_an_illegal_deck_is_refused(run, odd):
    status, _, errors = run(*odd[:-1])
    assert status == 2
    assert "36" in errors


def test_no_csv_cell_is_a_formula(run, odd):
    for arguments in (odd, ("search", "--house", "mars", "--cards", "cards.yaml")):
        rows = list(csv.DictReader(io.StringIO(run(*arguments, "--csv")[1])))
        assert "'=SUM(1)" in [row["name"] for row in rows]
        assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_a_deck_is_saved_in_our_format(run, starter):
    assert run("deck", "starter#sharp", "--save", "mine.yaml")[0] == 0
    assert read_deck("mine.yaml", starter) == starter_decks()[1]


def test_search_gives_cards_with_their_tags(run):
    status, out, _ = run("search", "--tag", "steal", "--trigger", "After Reap", "--json")
    (card,) = json.loads(out)["cards"]
    assert (status, card["id"], card["sets"]) == (0, "quick-change-artist", ["starter"])
    assert card["tags"][0] == {
        "kind": "steal",
        "side": "enemy",
        "amount": 1,
        "triggers": ["reap"],
        "granted": False,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tag", "stael"], 'Did you mean "steal"?'),
        (["--set", "WoE"], "fetch"),
        (["--csv", "--json"], "not both"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(run, arguments, message):
    status, out, errors = run("search", *arguments)
    assert (status, bool(out)) == (2, "--json" in arguments)
    assert message in errors


def test_a_missing_file_does_not_stop_the_other_decks(run):
    status, out, err = run("deck", "nowhere.json", "starter#1", "--json")
    assert status == 2 and "nowhere.json" in err
    assert [len(json.loads(out)[key]) for key in ("decks", "errors")] == [1, 1]


def test_a_deck_shows_whom_tags_hit_and_what_works_together(run):
    out = run("deck", "starter#1")[1]
    assert "destroy (both), drawback: chains 1 (friendly)" in out
    assert "Cards that work together\n  Tokens  Tithe Warden" in out
    assert "\n  chains" not in out


def test_a_summary_has_a_row_for_each_deck(run):
    rows = list(csv.DictReader(io.StringIO(run("deck", "starter", "--summary", "--csv")[1])))
    assert [(row["name"], row["creatures"], row["steal"]) for row in rows] == [
        ("Harvest Riot", "20", "0"),
        ("Sharp Practice", "18", "8"),
    ]
    assert len(run("deck", "starter", "--summary")[1].splitlines()) == 3
    assert run("deck", "starter", "--csv")[1].startswith('"deck","house","id","name","type","power","armor"')


def test_search_within_a_deck(run):
    out = run("search", "--deck", "starter#1", "--keyword", "splash attack", "--house", "sanctum", "--json")[
        1
    ]
    assert [card["id"] for card in json.loads(out)["cards"]] == ["thresher-knight"]


def test_evil_twins_and_the_tide_are_named(run):
    twin = "{name: Zz, power: 1, house: Dis, rarity: Evil Twin}"
    Path("cards.yaml").write_text(f"cards: [{twin}, {{name: Zz Flood, type: the tide, house: The Tide}}]")
    twin, tide = run("search", "zz", "--cards", "cards.yaml")[1].splitlines()
    assert twin.startswith("Zz (Evil Twin)") and "The Tide" in tide
