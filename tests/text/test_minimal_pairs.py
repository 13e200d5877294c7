"""A seeded slice of `tools/minimal_pairs.py`: a card with one word changed differs, or is refused."""

from unittest import mock

from keyforge_rules.text.parsing.rules import grammar
from tools import minimal_pairs


def test_no_word_is_lost_in_a_slice_of_the_grammar():
    """Give a word that fails here its meaning, or review it for [alike] in grammar/synonyms.txt."""
    counts, lost = minimal_pairs.search(minimal_pairs.slice_of(grammar().productions, 30), seed=0)
    assert counts["pairs"] > 150
    assert lost == []


def test_a_lost_word_is_found():
    archived = [one for one in grammar().productions if one.symbols == ('"archived"',)]
    with mock.patch.object(minimal_pairs, "meaning_of", lambda _: ("the same",)):
        _, lost = minimal_pairs.search(archived, seed=0)
    assert "archived" in {pair.change for pair in lost}
