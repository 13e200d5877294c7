import json
from collections import Counter

import jsonschema
import pytest

from keyforge_rules.catalog.deck_files import deck_file_schema, read_deck, read_decks, write_deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import read_document
from keyforge_rules.errors import DeckError, FileError, UnknownCardError

TYPED = """\
Night Shift
Token: Minnow

Brobnar (12)
9x Quay Bully
- quay bully (Æmber, draw)
2 Old Hull

## Deep Choir
Ebb, then flow x11
Quay Bully (maverick)

Star Alliance:
12 × Lamp of Aember
"""
TITLES = ["Quay Bully"] * 10 + ["Old Hull"] * 2 + ["Echo"] * 12 + ["Lamp of Æmber"] * 12
HOUSES = "Brobnar,Deep Choir,StarAlliance"


def tally(deck):
    return Counter((copy.card.id, copy.house, *copy.icons) for copy in deck.cards)


def codes(deck):
    return [warning.code for warning in deck.warnings]


def table(*decks):
    return "Name,Houses,Cards\n" + "".join(
        f'{name},"{HOUSES}",{"|".join(titles)}\n' for name, titles in decks
    )


def test_version_1_opens_whole(stored, harbor):
    deck = read_deck(stored / "deck-v1.yaml", harbor)
    assert (deck.name, deck.houses) == ("Night Shift", ("brobnar", "deepchoir", "staralliance"))
    assert [card.id for card in (deck.token, *deck.references)] == ["minnow", "omen", "portent"]
    assert tally(deck) == {
        ("quay-bully", "brobnar"): 9,
        ("quay-bully", "brobnar", "amber", "draw", "deepchoir"): 1,
        ("old-hull", "brobnar"): 1,
        ("old-hull2", "brobnar"): 1,
        ("ebb", "deepchoir"): 11,
        ("quay-bully", "deepchoir"): 1,
        ("lamp-of-æmber", "staralliance"): 11,
        ("stowaway", "staralliance"): 1,
    }
    assert deck.cards[-1].card.vocabulary.traits == {"docker"}
    jsonschema.validate(read_document(stored / "deck-v1.yaml").data, deck_file_schema())


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_a_written_deck_reads_back_with_or_without_its_library(stored, harbor, tmp_path, name):
    deck = read_deck(stored / "deck-v1.yaml", harbor).model_copy(update={"name": 'no: "1"\u2028#'})
    write_deck(deck, tmp_path / name)
    assert read_deck(tmp_path / name, Library()) == deck
    jsonschema.validate(read_document(tmp_path / name).data, deck_file_schema())
    write_deck(deck, tmp_path / name, library=harbor)
    assert read_deck(tmp_path / name, harbor) == deck
    assert len(read_document(tmp_path / name).data["definitions"]) == 3


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        ("version: 1", "version: 3\nsideboard: []", FileError, "version 3.*upgrade"),
        ("count: 9", "cuont: 9", FileError, "10:24: unknown key `cuont`"),
        ("count: 9", "count: 99999", FileError, "less than or equal to 1000"),
        ("[amber,", "[ambre,", FileError, 'did you mean "amber"'),
        ("token: minnow", "token: echo", FileError, "cannot go here"),
        ("- stowaway", "- Quay Buly", UnknownCardError, r'17:5: .*Did you mean "Quay Bully"'),
        ("count: 9", "count: 8", DeckError, "35 cards, not 36; Brobnar has 11 cards, not 12"),
        ("- old-hull2", "- quay-bully", DeckError, '"Old Hull" lacks its top half'),
        ("quay-bully, house: deepchoir", "ebb, house: mars", DeckError, "1 card of Mars, which is not among"),
        ("omen, portent", "omen", DeckError, "lacks its other side"),
    ],
)
def test_faults_in_our_file(stored, harbor, write, old, new, error, message):
    path = write("a.yaml", (stored / "deck-v1.yaml").read_text("utf-8").replace(old, new))
    with pytest.raises(error, match=message):
        read_deck(path, harbor)


def test_typed_list(write, harbor):
    deck = read_deck(write("a.txt", TYPED), harbor)
    assert (deck.name, deck.token.id, deck.warnings) == ("Night Shift", "minnow", ())
    assert tally(deck) == {
        ("quay-bully", "brobnar"): 9,
        ("quay-bully", "brobnar", "amber", "draw"): 1,
        ("old-hull", "brobnar"): 1,
        ("old-hull2", "brobnar"): 1,
        ("ebb", "deepchoir"): 11,
        ("quay-bully", "deepchoir"): 1,
        ("lamp-of-æmber", "staralliance"): 12,
    }


def test_a_typed_list_needs_no_headings(write, harbor):
    deck = read_deck(write("plain.txt", "\n".join(TITLES)), harbor)
    assert (deck.name, deck.houses, len(deck.cards)) == (
        "plain",
        ("brobnar", "deepchoir", "staralliance"),
        36,
    )


def test_an_illegal_deck_can_be_allowed(write, harbor):
    deck = read_deck(write("a.txt", "Brobnar\n12x Quay Bully"), harbor, allow_illegal=True)
    assert codes(deck) == ["deck-size", "house-count"]


@pytest.mark.parametrize(
    "wrap", [lambda r: r, lambda r: {"deck": r, "error": None}, lambda r: r | {"data": [r["data"]]}]
)
def test_master_vault_reply(write, harbor, vault_reply, wrap):
    path = write("a.json", wrap(vault_reply()))
    known, alone = read_deck(path, harbor), read_deck(path, Library())
    assert tally(known) == tally(alone)
    assert tally(known) == {
        ("quay-bully", "brobnar"): 10,
        ("old-hull", "brobnar"): 1,
        ("old-hull2", "brobnar"): 1,
        ("quay-bully", "dis"): 10,
        ("quay-bully", "dis", "amber", "mars"): 1,
        ("quay-bully", "dis", "draw"): 1,
        ("quay-bully-evil-twin", "staralliance"): 12,
    }
    assert (known.cards[2].card, alone.cards[2].card.text) == (harbor["quay-bully"], "Old words.")
    assert known.token.id == alone.token.id == "minnow"


def test_master_vault_oddities(write, harbor, vault_reply):
    reply = vault_reply()
    del reply["data"]["bonus_icons"]
    cards = reply["_linked"]["cards"]
    cards[1].update(card_type="Creature", rarity="Special")
    cards[2].update(card_type="Creature", rarity="Rare", card_number="2", power="12")
    for side, order in (("c", 3), ("a", 1), ("d", 4), ("b", 2)):
        cards.append({"id": side, "card_title": side, "card_type": "Prophecy", "sort_override": order})
        reply["data"]["_links"]["cards"].append(side)
    deck = read_deck(write("a.json", reply), harbor)
    assert [copy.card.half for copy in deck.cards[:2]] == ["bottom", "top"]
    assert [card.id for card in deck.references] == list("abcd")
    assert codes(deck) == ["no-enhancements"]


def test_a_foreign_reply_is_matched_by_number(shared, official, write):
    reply = json.loads((shared / "decks" / "mv-aoa-legacy.json").read_bytes())
    for card in reply["_linked"]["cards"]:
        del card["card_title_en"]
        card.update(card_title="Inconnu", card_text="Jouez : Gagnez une carte de votre choix.")
    assert read_deck(write("a.json", reply), official) == read_deck(
        shared / "decks" / "mv-aoa-legacy.json", official
    )
    with pytest.raises(FileError, match=r"keyforge-rules fetch.*French"):
        read_deck(write("a.json", reply), Library())


def test_decks_of_keyforge_reply(write, harbor):
    cards = [{"cardTitle": title} for title in TITLES]
    cards[0] |= {"enhanced": True, "bonusAember": 2, "bonusDiscard": 1, "bonusHouses": ["StarAlliance"]}
    cards[12] |= {"enhanced": True, "bonusBobnar": True, "bonusDis": False}
    cards[24] |= {"enhanced": True}
    pods = [
        {"house": house, "cards": cards[12 * n : 12 * n + 12]} for n, house in enumerate(HOUSES.split(","))
    ]
    reply = {"deck": {"name": "A", "housesAndCards": pods, "tokenInfo": {"name": "Minnow"}}}
    deck = read_deck(write("a.json", reply), harbor)
    assert [copy.icons for copy in deck.cards if copy.icons] == [
        ("amber", "amber", "discard", "staralliance"),
        ("brobnar",),
    ]
    assert (deck.token.id, codes(deck), tally(deck)["old-hull2", "brobnar"]) == (
        "minnow",
        ["no-enhancements"],
        1,
    )
    with pytest.raises(FileError, match="the reply is empty"):
        read_deck(write("a.json", {"deck": {}, "sasVersion": 1}), harbor)


def test_old_and_new_tables_agree(write, harbor):
    pods = ",".join(" | ".join(TITLES[n : n + 12]) for n in (0, 12, 24))
    new = f"Name,Houses,House 1 Cards,House 2 Cards,House 3 Cards\nA,{HOUSES.replace(',', ' | ')},{pods}"
    assert read_deck(write("new.csv", new), harbor) == read_deck(
        write("old.csv", table(("A", TITLES))), harbor
    )


def test_what_a_table_lacks_is_reported(write, stored, pack):
    cards = [{"name": "Maker", "text": "Enhance AA. Play: Make a token creature."}]
    library = Library.load(stored / "cards-v1.yaml", write("x.json", pack("X", *cards)))
    deck = read_deck(write("a.csv", table(("A", ["Maker", *TITLES[1:]]))), library)
    assert codes(deck) == ["unmarked-maverick", "no-token", "no-enhancements"]
    assert (deck.token, tally(deck)["maker", "brobnar"]) == (None, 1)


def test_houses_are_settled_to_make_twelve_each(write, pack):
    fixed = [{"name": house, "house": house} for house in ("dis", "logos", "mars")]
    shared = [
        {"name": name, "house": house}
        for name in ("a", "b")
        for house in ("dis", "logos" if name == "a" else "mars")
    ]
    guest = {"name": "guest", "house": "dis", "number": "A01", "expansion": 1}
    library = Library.load(write("x.json", pack("X", *fixed, *shared, guest)))
    counts = {"guest": 1, "b": 1, "a": 1, "dis": 11, "logos": 12, "mars": 10}
    cards = [{"id": each, "count": count} for each, count in counts.items()]
    deck = read_deck(
        write("a.json", {"name": "A", "houses": ["dis", "logos", "mars"], "cards": cards}), library
    )
    assert {("a", "dis"), ("b", "mars"), ("guest", "mars")} < tally(deck).keys()
    assert not deck.warnings


def test_picking_one_deck_of_several(write, harbor):
    path = write("a#b.csv", table(("First Mate", TITLES), ("Second Mate", TITLES), ("Short", TITLES[1:])))
    assert [read_deck(f"{path}#{pick}", harbor).name for pick in ("2", "first mate", "seco")] == [
        "Second Mate",
        "First Mate",
        "Second Mate",
    ]
    for pick, message in (("", "holds 3 decks"), ("#4", "none of its 3"), ("#mate", "2 decks match")):
        with pytest.raises(DeckError, match=message):
            read_deck(f"{path}{pick}", harbor)
    errors = []
    assert len(read_decks(path, harbor, on_error=errors.append)) == 2
    assert '(cell A4): "Short" is not a legal deck' in str(errors[0])


@pytest.mark.parametrize(
    ("name", "count", "enhanced", "outside", "warned"),
    [
        ("mv-aoa-legacy.json", 1, 0, [], 0),
        ("mv-dt-evil-twin.json", 1, 5, ["the-tide"], 0),
        ("mv-mm-gigantic.json", 1, 6, [], 0),
        ("mv-toc-token-proxy.json", 1, 3, ["chronicler"], 0),
        ("dok-deck-aoa-legacy.json", 1, 0, [], 0),
        ("dok-decks-2019.csv", 46, 0, [], 2),
        ("keyteki-standalone-decks.json", 14, 52, [], 0),
    ],
)
def test_real_decks(shared, official, name, count, enhanced, outside, warned):
    decks = read_decks(shared / "decks" / name, official)
    assert [len(deck.cards) for deck in decks] == [36] * count
    assert all(copy.card is official[copy.card.id] for deck in decks for copy in deck.cards)
    assert sum(bool(copy.icons) for deck in decks for copy in deck.cards) == enhanced
    assert [card.id for deck in decks for card in (deck.token, *deck.references) if card] == outside
    assert [code for deck in decks for code in codes(deck)] == ["unmarked-maverick"] * warned
    if name.startswith("mv-"):
        assert tally(read_deck(shared / "decks" / name, Library())) == tally(decks[0])


def test_one_real_deck_in_two_formats(shared, official):
    vault, dok = (
        read_deck(shared / "decks" / f"{site}-aoa-legacy.json", official) for site in ("mv", "dok-deck")
    )
    assert vault == dok


def test_an_unknown_icon_is_reported_and_not_taken_for_a_house(write, harbor, vault_reply):
    reply = vault_reply()
    reply["data"]["bonus_icons"] = [{"card_id": "4", "bonus_icons": ["sparkle", "draw"]}]
    deck = read_deck(write("a.json", reply), harbor)
    assert ([copy.icons for copy in deck.cards if copy.icons], codes(deck)) == ([("draw",)], ["unknown-icon"])


def test_a_reply_that_lacks_a_listed_card(write, harbor, vault_reply):
    reply = vault_reply()
    reply["data"]["_links"]["cards"][0] = ""
    with pytest.raises(FileError, match="not among the reply's cards"):
        read_deck(write("a.json", reply), harbor)


def test_a_new_kind_of_reference_card_does_not_lose_the_deck(write, harbor, vault_reply):
    reply = vault_reply()
    reply["_linked"]["cards"][-1].update(card_title="Fog", card_type="Weather")
    deck = read_deck(write("a.json", reply), harbor)
    assert (len(deck.cards), codes(deck)) == (36, ["unknown-reference"])
