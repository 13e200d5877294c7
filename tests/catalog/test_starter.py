from collections import Counter

from keyforge_rules import Library, deck_problems, deck_totals, read_deck, read_decks, starter_decks
from keyforge_rules.catalog.names import search_key
from keyforge_rules.engine.faces import why_unplayable


def test_the_starter_cards_all_run_and_are_all_in_a_deck():
    cards = Library.default().cards_of("starter")
    assert len(cards) >= 50
    assert Counter(card.type for card in cards)["token creature"] == 2
    assert [(card.name, why) for card in cards if (why := why_unplayable(card))] == []
    used = {card.id for deck in starter_decks() for card in (deck.token, *(copy.card for copy in deck.cards))}
    assert used == {card.id for card in cards}


def test_the_decks_are_legal_and_show_the_four_rules():
    first, second = starter_decks()
    assert not deck_problems(first)
    assert not deck_problems(second)
    assert {"make token", "flip", "splash-attack"} <= deck_totals(first).tags.keys()
    assert {"make token", "flip", "swap control"} <= deck_totals(second).tags.keys()


def test_the_decks_have_names_in_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").mkdir()
    library = Library.default()
    assert tuple(read_decks("starter", library)) == starter_decks()
    assert read_deck("starter#2", library) == read_deck("starter#sharp", library) == starter_decks()[1]


def test_a_file_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").write_text("Mine\n3x Burr Hog\n")
    assert read_deck("starter#1", Library.default(), allow_illegal=True).name == "Mine"


def test_no_starter_card_repeats_an_official_name_or_text(official):
    def wording(card):
        text = card.text.replace(card.name, "").replace("\uf360", "A").replace("\uf361", "D")
        return search_key(text).replace("afterreap", "reap").replace("afterfight", "fight")

    texts = {wording(each) for card in official for each in official.wordings(card.id)}
    assert [card.name for card in Library.default() if card.name in official or wording(card) in texts] == []


def test_the_starter_decks_are_read_with_any_library():
    assert read_deck("starter#2", Library()) == starter_decks()[1]
