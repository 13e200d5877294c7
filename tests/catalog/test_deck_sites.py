"""Decks as today's sites give them, on cards of our own."""

import io
import json

import pytest

from keyforge_rules import (
    DeckError,
    FileError,
    Game,
    Library,
    UnknownCardError,
    deck_problems,
    read_deck,
    read_decks,
    write_deck,
)

ID = "0a1b2c3d-0000-4000-8000-0123456789ab"
HOUSES = ("Dis", "Logos", "Mars")
OUTSIDE = {"Omen": "prophecy", "Portent": "prophecy", "Might": "archon power", "Flood": "the tide"}


@pytest.fixture(scope="module")
def library(pack):
    cards = [{"name": f"{house} Card", "house": house} for house in HOUSES]
    cards[0]["text"] = "Fate: Gain 1A."
    outside = [{"name": name, "type": kind, "power": None} for name, kind in OUTSIDE.items()]
    return Library.load(pack("X", *cards, *outside, {"name": "Renamed", "id": "preternatural-will"}))


def dok(expansion="CALL_OF_THE_ARCHONS", houses=HOUSES, first=None, **more):
    pods = [{"house": house, "cards": [{"cardTitle": f"{house} Card"}] * 12} for house in houses]
    pods[0]["cards"][0] = pods[0]["cards"][0] | (first or {})
    return {"deck": {"name": "A", "keyforgeId": ID, "expansion": expansion, "housesAndCards": pods, **more}}


def outside(deck):
    return [card.name for card in deck.references], [note.code for note in deck.warnings]


def test_reference_cards_are_read_or_missed(library):
    prophecies = [{"cardTitle": "Portent"}, {"cardTitle": "Omen"}]
    for reply, expected in (
        (dok("PROPHETIC_VISIONS", prophecies=prophecies), (["Portent", "Omen"], [])),
        (dok("PROPHETIC_VISIONS", prophecies=None), ([], ["no-prophecies"])),
        (dok("CRUCIBLE_CLASH", archonPower={"cardTitle": "Might"}), (["Might"], [])),
        (dok("CRUCIBLE_CLASH"), ([], ["no-archon-power"])),
        (dok("DARK_TIDINGS"), (["Flood"], [])),
        (dok("DRACONIAN_MEASURES"), ([], [])),
    ):
        assert outside(read_deck(reply, library)) == expected


@pytest.mark.parametrize(
    ("bonuses", "icons", "warnings"),
    [
        ({"bonusPower": 2, "bonusHouses": []}, ("power", "power"), []),
        ({"bonusPower": 1, "bonusHouses": ["Logos"], "bonusLogos": True}, ("power", "logos"), []),
        ({"bonusSparkle": 1, "bonusHouses": ["Mars"]}, ("mars",), ["unknown-icon"]),
    ],
)
def test_every_icon_is_read_or_named(library, bonuses, icons, warnings):
    deck = read_deck(dok(first=bonuses), library)
    assert ([copy.icons for copy in deck.cards if copy.icons], outside(deck)[1]) == ([icons], warnings)


def test_a_deck_keeps_its_id_set_and_ratings(library, tmp_path):
    cards = "|".join(f"{house} Card" for house in HOUSES for _ in range(12))
    table = (
        f"Name;Expansion;SAS;Aember Control;Other;Cards;Master Vault Link\nA;AEMBER_SKIES;71;6,5;;{cards};"
    )
    table += f"https://www.keyforgegame.com/deck-details/{ID}"
    from_json = read_deck(dok("AEMBER_SKIES", sasRating=71, amberControl=6.5, id=3, totalPower=80), library)
    write_deck(from_json, tmp_path / "a.yaml")
    for deck in (from_json, read_deck(table.encode(), library), read_deck(tmp_path / "a.yaml", library)):
        assert (deck.vault_id, deck.set_code) == (ID, "AS")
        assert deck.ratings == {"sas_rating": 71, "amber_control": 6.5}


def test_version_2_opens_whole(stored, harbor):
    deck = read_deck(stored / "deck-v2.yaml", harbor)
    assert (deck.name, len(deck.cards), deck.vault_id, deck.set_code) == ("Day Shift", 36, ID, "HL")
    assert deck.ratings == {"sas_rating": 71, "efficiency": -0.25}


def test_an_alliance_deck_has_no_vault_id(library):
    deck = read_deck(dok(deckType="ALLIANCE", allianceHouses=[{"house": "Dis", "keyforgeId": ID}]), library)
    assert (len(deck.cards), deck.vault_id) == (36, None)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (f"alliance-decks/{ID}", "only Decks of KeyForge knows this alliance deck"),
        (f"theoretical-decks/{ID}", "only Decks of KeyForge knows this theoretical deck"),
        ("decks?owner=me", "no deck's id"),
    ],
)
def test_a_link_that_the_master_vault_cannot_know(site, library, path, message):
    with pytest.raises(FileError, match=message):
        read_deck(f"http://127.0.0.1:{site.server_port}/{path}", library)
    assert not site.asked


def test_only_the_vaults_own_misspellings_are_matched(library):
    deck = read_deck(dok(first={"cardTitle": "Prenatural Will"}), library)
    assert library["Renamed"] in [copy.card for copy in deck.cards]
    with pytest.raises(UnknownCardError, match='Did you mean "Renamed"'):
        read_deck(dok(first={"cardTitle": "Pretenatural Will"}), library)


def test_a_martian_civil_war_deck_is_one_house_of_12(library):
    card = {"id": "1", "card_title": "Elders Card", "house": "Elders", "card_type": "Creature", "power": "2"}
    links = {"houses": ["Elders"], "cards": ["1"] * 12}
    reply = {"data": {"name": "A", "id": ID, "expansion": 892, "_links": links}, "_linked": {"cards": [card]}}
    deck = read_deck(reply, library)
    assert (deck.set_code, deck.vault_id, deck.warnings, deck_problems(deck)) == ("MCW", ID, (), [])
    assert Game.start(deck, deck, seed=1).decision
    listed = dok("MARTIAN_CIVIL_WAR", ["Elders"])
    assert read_deck(listed, Library.load([card])).cards[0].card.name == "Elders Card"
    with pytest.raises(UnknownCardError, match=r"in no pack.*Master Vault link"):
        read_deck(listed, library)
    with pytest.raises(DeckError, match="12 cards, not 36"):
        read_deck(dok(houses=["Mars"]), library)


def test_a_deck_comes_from_data_bytes_or_a_stream(library):
    text = json.dumps(dok())
    sources = (dok(), [dok()], text.encode("utf-16"), io.StringIO(text), io.BytesIO(text.encode()))
    assert len({read_deck(source, library) for source in sources}) == 1
    with pytest.raises(DeckError, match="<data> holds 2 decks"):
        read_deck([dok(), dok()], library)


def test_content_never_names_a_file_or_a_link(site, library, write):
    path = write("a.json", dok())
    for text in (str(path), ID, f"http://127.0.0.1:{site.server_port}/{ID}", "starter#1"):
        for source in (text.encode(), io.StringIO(text)):
            with pytest.raises(FileError, match="not a deck in any format"):
                read_decks(source, library)
    assert not site.asked


def test_a_stream_is_read_only_up_to_the_limit(library):
    class Endless:
        def read(self, size):
            return bytes(size)

    with pytest.raises(FileError, match="<stream>: is over the limit"):
        read_deck(Endless(), library)


def test_a_deck_is_warned_of_its_encoding_and_of_a_doubtful_sheet():
    library = Library.load("Name,Power,Text,Notes\nCafé,2,Play: Draw a card, then gain 1A.".encode())
    deck = read_deck("Dis\n12 Café\nLogos\n12 Café\nMars\n12 Café".encode("cp1252"), library)
    assert outside(deck)[1] == ["encoding", "card-file"]
