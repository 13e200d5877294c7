import pytest

from keyforge_rules import alliance_deck, random_deck
from keyforge_rules.catalog.deck_files import read_deck
from keyforge_rules.catalog.legality import deck_problems
from keyforge_rules.catalog.library import Library
from keyforge_rules.errors import DeckError


def test_random_decks_of_a_custom_set_are_legal_and_seeded(harbor):
    decks = [random_deck(harbor, "Harbor Lights", seed=seed) for seed in range(30)]
    assert not any(map(deck_problems, decks))
    assert {deck.token.id for deck in decks} == {"minnow"}
    assert len({deck.cards for deck in decks}) > 10
    assert random_deck(harbor, "hl", seed=3) == decks[3]


def test_random_deck_keeps_only_wanted_cards(harbor):
    deck = random_deck(harbor, "HL", seed=1, keep=lambda card: card.id != "quay-bully")
    assert sum(copy.card.half == "top" for copy in deck.cards) == 6
    with pytest.raises(DeckError, match="needs 3 houses"):
        random_deck(harbor, "HL", seed=1, keep=lambda card: card.house != "brobnar")
    with pytest.raises(DeckError, match="no cards of Mars"):
        random_deck(harbor, "HL", seed=1, houses=["Mars"])


def test_cards_without_a_house_join_the_houses_asked_for(write):
    library = Library.load(write("loose.csv", "name,power,text\nEel,1,"))
    assert not deck_problems(random_deck(library, "loose", seed=1, houses=["Dis", "Mars", "Logos"]))


def test_icon_5_enhance_gives_its_icons_to_random_cards(write):
    rows = "name,house,power,text\nA,Dis,1,Enhance ADR. Frobnicate.\nB,Mars,1,\nC,Logos,1,"
    deck = random_deck(Library.load(write("x.csv", rows)), "x", seed=1)
    assert sorted(icon for copy in deck.cards for icon in copy.icons) == sorted(
        ["amber", "damage", "draw"] * 12
    )


def test_random_decks_of_every_official_set(official):
    outside = {"DT": ["the tide"], "PV": ["prophecy"] * 4, "CC": ["archon power"]}
    for code in official.sets:
        for seed in range(10):
            deck = random_deck(official, code, seed=seed)
            assert not deck_problems(deck)
            assert [card.type for card in deck.references] == outside.get(code, [])
            assert bool(deck.token) == (code in ("WoE", "MG24", "ToC"))


def test_alliance(harbor, stored):
    one, two = random_deck(harbor, "HL", seed=1), read_deck(stored / "deck-v1.yaml", harbor)
    pods = (one, "Brobnar"), (two, "Deep Choir"), (two, "staralliance")
    deck = alliance_deck(*pods, references_from=two)
    assert (deck.cards, deck.references) == (one.cards[:12] + two.cards[12:], two.references)
    with pytest.raises(DeckError, match="references_from"):
        alliance_deck(*pods)
    with pytest.raises(DeckError, match="has no house Mars"):
        alliance_deck((one, "mars"), *pods[1:])
    with pytest.raises(DeckError, match="3 different houses"):
        alliance_deck(pods[0], pods[0], (one, "deepchoir"))


def test_one_house_needs_no_list():
    assert "logos" in random_deck(Library.default(), "starter", seed=1, houses="Logos").houses
