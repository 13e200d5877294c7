"""Readings of whole cards: the cache, rewordings, and the official pool."""

import os
import subprocess
import sys

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.reading import abilities_of, reading_of
from keyforge_rules.catalog.rewordings import all_rewordings, rewording_of
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import CardTextError

OAF = {"name": "Mossy Oaf", "power": 3, "text": "Taunt. Reap: Stun a creature. Ward it.\nOmni: Gian 5A."}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(tmp_path))
    reading_of.cache_clear()
    yield tmp_path
    reading_of.cache_clear()


def test_a_stored_reading_comes_back_whole(cache):
    fresh = reading_of(Card(**OAF))
    reading_of.cache_clear()
    assert len(list(cache.glob("readings-*/*.json"))) == 1
    assert reading_of(Card(**OAF)) == fresh
    assert fresh.abilities and fresh.diagnostics and fresh.references


def test_a_warm_cache_does_without_lark(cache):
    reading_of(Card(**OAF))
    script = (
        "import sys; from keyforge_rules.catalog.card import Card;"
        "from keyforge_rules.catalog.reading import reading_of;"
        f"assert reading_of(Card(**{OAF!r})).abilities; assert 'lark' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], env=os.environ, check=True)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:40], lambda data: data.replace(b"taunt", b"omega"), lambda _: b"[]"]
)
def test_a_damaged_cache_costs_only_time(cache, damage):
    fresh = reading_of(Card(**OAF))
    for file in cache.glob("readings-*/*.json"):
        file.write_bytes(damage(file.read_bytes()))
    reading_of.cache_clear()
    assert reading_of(Card(**OAF)) == fresh


def test_a_cache_that_cannot_be_written_costs_only_time(cache, monkeypatch):
    (cache / "file").write_text("")
    monkeypatch.setenv("KEYFORGE_RULES_CACHE", str(cache / "file"))
    assert reading_of(Card(**OAF)).abilities[0] == fx.Keyword(name="taunt")


def test_abilities_of_a_faulty_card_names_it_and_the_place():
    with pytest.raises(CardTextError, match=r"Mossy Oaf.*Gian") as caught:
        abilities_of(Card(**OAF))
    assert (caught.value.line, caught.value.column) == (2, 7)


def test_a_top_half_has_no_text_of_its_own():
    assert abilities_of(Card(name="Big Oaf", power=9, text="Taunt.", half="top")) == ()


@pytest.fixture(scope="module")
def every_card(shared):
    """The cards of the packs, and the official ones that are in no pack."""
    return Library.load(shared / "packs", shared / "decks" / "mv-cards-martian-civil-war.json")


def test_every_official_card_plays(every_card):
    assert len(every_card) == 2710 + 15
    assert [card.id for card in every_card if why_unplayable(card)] == []


def test_nearly_all_older_wordings_read(official):
    older = [reading_of(old).ok for card in official for old in official.wordings(card.id)[:-1]]
    assert sum(older) >= 0.96 * len(older)


def test_rewordings_are_few_and_each_restates_its_card(every_card):
    assert len(all_rewordings()) <= 0.03 * len(every_card)
    for rewording in all_rewordings():
        card = next(one for one in every_card.wordings(rewording.id) if rewording_of(one) is rewording)
        reading = reading_of(card)
        assert reading.reworded and not reading.diagnostics, rewording.id


def test_a_rewording_keeps_the_keywords_that_open_the_printed_text(every_card):
    from keyforge_rules.text.reader import read

    for rewording in all_rewordings():
        card = every_card[rewording.id]
        opening = read(card.text.partition(".")[0]).abilities
        kept = reading_of(card).abilities
        assert all(one in kept for one in opening if isinstance(one, fx.Keyword | fx.Enhance)), card.id


def test_a_rewording_follows_a_new_name_but_not_an_edit(official):
    card = official["groggins"]
    renamed = card.model_copy(
        update={"id": "oaf", "name": "Mossy Oaf", "text": card.text.replace(card.name, "Mossy Oaf")}
    )
    edited = card.model_copy(update={"text": f"Taunt. {card.text}"})
    assert abilities_of(renamed) == abilities_of(card)
    assert rewording_of(edited) is None


def test_official_cards_read_alike_under_other_names(official):
    for card in list(official)[::7]:
        named_in_text = any(
            isinstance(node, fx.Named | fx.MakeToken)
            for one in reading_of(card).abilities
            for node in one.walk()
        )
        if card.name in card.text and reading_of(card).ok and not named_in_text:
            renamed = card.model_copy(
                update={"name": "Quill Oaf", "text": card.text.replace(card.name, "Quill Oaf")}
            )
            assert abilities_of(renamed) == abilities_of(card), card.id


@pytest.mark.parametrize(
    "card_id", ["autocannon", "mack-the-knife", "grommid", "dysania", "titan-mechanic", "emp-blast"]
)
def test_older_wordings_with_no_erratum_mean_the_same(official, card_id):
    wordings = official.wordings(card_id)
    assert len(wordings) > 1
    assert len({frozenset(abilities_of(card)) for card in wordings}) == 1
