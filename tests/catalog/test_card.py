import pickle

import pytest

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import DeckCard
from keyforge_rules.text.vocabulary import Vocabulary


def test_construction_settles_the_spelling():
    card = Card(name=" The Miner’s  Æmber, Lost! ", house="Star Alliance", type="Token", traits="Elf • Spy")
    assert (card.id, card.name) == ("the-miner-s-æmber-lost", "The Miner’s Æmber, Lost!")
    assert (card.house, card.type, card.traits, card.armor) == (
        "staralliance",
        "token creature",
        ("elf", "spy"),
        0,
    )


def test_the_padding_of_a_fixed_width_export_is_no_part_of_a_name():
    assert Card(name="Reef Eel\0\0").id == "reef-eel"


def test_a_copy_takes_its_cards_house_unless_given_one():
    card = Card(name="Eel", house="Deep Choir", power=1)
    assert DeckCard(card=card).house == "deepchoir"
    copy = DeckCard(card=card, house="Mars", icons=["Æmber", "Star Alliance"])
    assert (copy.house, copy.icons) == ("mars", ("amber", "staralliance"))


def test_a_card_travels_with_its_vocabulary(harbor):
    card = harbor["old-hull"]
    assert card.vocabulary == Vocabulary(names=frozenset({"Quay Bully"}))
    for copy in (pickle.loads(pickle.dumps(card)), Card.model_validate_json(card.model_dump_json())):
        assert copy == card
        assert hash(copy) == hash(card)


@pytest.mark.parametrize(
    ("text", "names", "traits"),
    [
        ("Ready all quay bullies and Thieves.", {"Quay Bully"}, {"thief"}),
        ("Use LAMP OF AEMBER’s ability.", {"Lamp of Æmber"}, set()),
        ("A bully takes the lamp.", set(), set()),
    ],
)
def test_narrowing_keeps_what_the_text_mentions(text, names, traits):
    vocabulary = Vocabulary(frozenset({"Quay Bully", "Lamp of Æmber"}), frozenset({"thief", "elf"}))
    assert vocabulary.narrowed(text) == Vocabulary(frozenset(names), frozenset(traits))


def test_plain_text_has_words_for_symbols_and_reads_alike():
    text = (
        "\ufeffEnhance \uf360\uf36f\uf560 \uf38a.\r\v\uf566 Play: Deal\xa07\uf361 to a creature. Steal 7<A>."
    )
    card = Card(name="Hob", power=1, text=text)
    assert card.plain_text == (
        "Enhance Æmber capture Star Alliance.\nPlay: Deal 7 damage to a creature. Steal 7 Æmber."
    )
    assert Card(name="Hob", power=1, text=card.plain_text).abilities == card.abilities
