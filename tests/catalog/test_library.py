import pytest

from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.errors import FileError, UnknownCardError


@pytest.mark.parametrize("title", ["lamp-of-æmber", "Lamp of AEmber", "“lamp of amber”", " LAMP OF ÆMBER "])
def test_look_up_forgives(harbor, title):
    assert title in harbor
    assert harbor[title].id == "lamp-of-æmber"


def test_unknown_card_gets_a_suggestion_and_the_way_to_the_official_ones(harbor):
    with pytest.raises(UnknownCardError, match=r'Did you mean "Quay Bully"\?.*keyforge-rules fetch'):
        harbor["Quay Buly"]


def test_packs_rank_in_release_order_and_other_files_above_them(write, pack):
    paths = [
        write(f"{code}.json", pack(code, {"name": "Eel", "text": code})) for code in ("DM", "MG2024", "CotA")
    ]
    library = Library.load(*paths)
    assert [card.text for card in library.wordings("eel")] == ["CotA", "MG2024", "DM"]
    assert [card in library for card in library.wordings(library["eel"])] == [False, False, True]
    assert library.sets == library.sets_of(library["eel"]) == ("CotA", "MG24", "DM")
    assert [card.text for card in library.cards_of("set cota")] == ["DM"]
    with pytest.raises(UnknownCardError) as raised:
        library["Zebra"]
    assert "fetch" not in str(raised.value)
    mine = write("mine.csv", "name,type,text\nEel,action,mine")
    assert [card.text for card in Library.load(mine, *paths)] == ["mine"]


def test_a_pack_takes_missing_armor_from_another_but_a_designers_card_does_not(write, pack):
    old = write("WoE.json", pack("WoE", {"name": "Crab", "armor": 2}))
    new = write("CC.json", pack("CC", {"name": "Crab"}))
    assert Library.load(old, new)["crab"].armor == 2
    assert Library.load(old, write("mine.csv", "name,power,text\nCrab,3,"))["crab"].armor == 0


def test_data_5_halves_are_found_from_the_data(write, pack):
    cards = [{"id": "hulk2", "name": "Hulk"}, {"name": "Hulk"}, {"name": "Unit"}, {"name": "Unit2"}]
    library = Library.load(write("x.json", pack("X", *cards)))
    assert [card.half for card in library] == ["top", "bottom", None, None]
    assert library.other_half(library["Hulk"]).id == "hulk2"


def test_a_faulty_card_is_left_out_and_says_why(write):
    library = Library.load(write("a.csv", "name,power,text\nEel,-1,\nCrab,2,"))
    assert [card.id for card in library] == ["crab"]
    with pytest.raises(UnknownCardError, match=r"a\.csv:2:5 \(cell B2\): power must be"):
        library["Eel"]


def test_a_folder_gives_its_card_files_only(write, stored, tmp_path, vault_reply):
    write("sets/harbor.yaml", (stored / "cards-v1.yaml").read_bytes())
    write("decks/night.yaml", (stored / "deck-v1.yaml").read_bytes())
    write("decks/vault.json", vault_reply())
    write("fight.keyforge.yaml", "cards: [{name: Eel, power: 1}]")
    write("rewordings.yaml", "cards: [{name: Eel, power: 1}]")
    write("site.yml", "emoji: !!python/name:x")
    assert Library.load(tmp_path).sets == ("HL",)
    with pytest.raises(FileError, match="no card files"):
        Library.load(tmp_path / "decks")
    write("broken.yaml", "cards: [")
    with pytest.raises(FileError, match=r"broken\.yaml"):
        Library.load(tmp_path)


def test_official_packs(official):
    assert len(official) == 2710
    assert not [
        printing for file in index_of(official).files for printing in file.printings if printing.faults
    ]
    assert (
        sum(card.half == "top" for card in official) == sum(card.half == "bottom" for card in official) == 20
    )
    assert [official[each].armor for each in ("strange-shell", "defender", "bellatoran-warrior")] == [4, 1, 2]
    assert {printing.card.armor for printing in index_of(official).printings("ultra-gravitron2")} == {3}
    for card in official:
        if card.half != "top":
            assert official[card.name + (" – Evil Twin" if card.id.endswith("-evil-twin") else "")] == card


def test_the_default_library_is_made_again_only_when_a_pack_changes(write, tmp_path, monkeypatch):
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path))
    gull = {"id": "gull", "name": "Gull", "house": "logos", "type": "creature", "power": 1, "text": ""}
    without = Library.default()
    assert Library.default() is without
    write("packs/CotA.json", {"code": "CotA", "name": "First", "cards": [gull]})
    assert Library.default()["gull"].power == 1
    write("packs/CotA.json", {"code": "CotA", "name": "First", "cards": [gull | {"power": 12}]})
    assert Library.default()["gull"].power == 12
    assert "gull" not in without


def test_a_card_has_a_number_and_rarity_in_each_set(pack):
    printed = (("WC", "007", "Rare"), ("AoA", "120", "Common"))
    library = Library.load(*(pack(code, {"name": "Zz", "number": n, "rarity": r}) for code, n, r in printed))
    found = [(one.set_code, one.number, one.rarity) for one in library.printings("zz")]
    assert found == [("AoA", "120", "common"), ("WC", "007", "rare")]


def test_no_official_card_shows_a_private_symbol(official):
    assert [card.id for card in official if any("\ue000" <= c <= "\uf8ff" for c in card.plain_text)] == []
