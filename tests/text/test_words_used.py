"""No word can be dropped: each is used by a builder, or stands in the reviewed list of synonyms."""

import ast
import inspect
from dataclasses import replace
from textwrap import dedent
from unittest import mock

import pytest

from keyforge_rules.text.building import registry
from keyforge_rules.text.parsing import marking
from keyforge_rules.text.parsing.productions import Production
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.reader import read
from keyforge_rules.text.words.synonyms import are_synonyms, features, is_filler, word_list


def marked_words(productions):
    return {(one.builder, word) for one in productions for words in one.marked for word in words}


def test_every_marked_word_tells_a_feature():
    """Give a word that fails here a builder of its own, or review it for grammar/synonyms.txt."""
    assert {pair for pair in marked_words(grammar().productions) if pair[1] not in features()} == set()


def test_the_list_excuses_no_word_that_the_grammar_has_lost():
    with mock.patch.object(marking, "word_list", lambda: replace(word_list(), idle={})):
        needed = marked_words(marking.with_marks(grammar().productions))
    assert {(name, word) for name, words in word_list().idle.items() for word in words} - needed == set()


@pytest.mark.parametrize(
    ("wordings", "marked"),
    [
        ([['"your/their"', "pile"]], {"your", "their"}),
        ([['"stun"', "cards"], ['"only"', '"stun"', "cards"]], {"only"}),
        ([['"lose(s)"', "amount"], ['"spend(s)"', "amount"]], {"lose", "loses", "spend", "spends"}),
        ([['"stun"', "cards"], ['"stun"', "cards", "_later"]], {"_later"}),
        ([['"each/every"', "cards"], ['"the"', '"each"', "cards"]], set()),
    ],
)
def test_a_word_that_a_builder_cannot_tell_is_marked(wordings, marked):
    productions = [Production("rule", tuple(symbols), "novel", ()) for symbols in wordings]
    productions.append(Production("_later", ('"later"',), "_later", ()))
    assert {word for _, word in marked_words(marking.with_marks(productions))} == marked


def test_no_builder_ignores_an_argument():
    for name, builder in registry.BUILDERS.items():
        (function,) = ast.parse(dedent(inspect.getsource(builder))).body
        used = {node.id for part in function.body for node in ast.walk(part) if isinstance(node, ast.Name)}
        assert inspect.signature(builder).parameters.keys() <= used, name


def test_synonyms_and_filler():
    assert are_synonyms("destroys", "kill")
    assert not are_synonyms("destroy", "kills off")
    assert not are_synonyms("your", "their")
    assert is_filler("the")
    assert not is_filler("only")


@pytest.mark.parametrize(
    ("text", "code", "blamed"),
    [
        ("Oaf was considered a flank creature.", "unused-word", "was"),
        ("Play: Shed all their chains.", "unsupported-phrase", "Shed all their chains"),
        ("Your opponent skips your draw cards step.", "unsupported-phrase", None),
        ("Play: Move an enemy creature to your left flank.", "unsupported-phrase", None),
        ("Play: Make a token creature on your opponent's left flank.", "unsupported-phrase", None),
        ("Play: Give Oaf a doom counter. Omni: Spend a doom counter.", "unsupported-phrase", None),
        ("Play: Draw a card for each card you have.", "unsupported-phrase", "card you have"),
        ("During game setup, your keys cost +1A.", "unsupported-phrase", None),
        ("Play: Destroy a creature and/or artifact.", "unsupported-phrase", "creature and/or artifact"),
    ],
)
def test_a_word_that_would_be_lost_is_refused_with_the_cause(text, code, blamed):
    (fault,) = read(text, name="Oaf").diagnostics
    assert fault.code == code
    assert blamed in (None, text[fault.column - 1 :][: fault.length])


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        (
            "Oaf can reap only if you control an artifact.",
            "Oaf cannot reap unless you control an artifact.",
            "Oaf can reap if you control an artifact.",
        ),
        (
            "Your opponent can play artifacts only while you are haunted.",
            "Your opponent cannot play artifacts unless you are haunted.",
            "Your opponent cannot play artifacts while you are haunted.",
        ),
        (
            "Play: Destroy any damaged creatures.",
            "Play: Destroy each damaged creature.",
            "Play: Destroy any damaged creature.",
        ),
        (
            "Play: If any creatures are stunned, gain 1A.",
            "Play: If a creature is stunned, gain 1A.",
            "Play: If all creatures are stunned, gain 1A.",
        ),
        (
            "Play: Purge an enemy creature and artifact.",
            "Play: Purge an enemy creature and an enemy artifact.",
            "Play: Purge an enemy creature or artifact.",
        ),
        (
            "Play: Draw a card and gain 1A, or steal 2A.",
            "Play: Choose one:\n• Draw a card and gain 1A.\n• Steal 2A.",
            "Play: Draw a card, and gain 1A or steal 2A.",
        ),
        (
            "Play: If you are haunted and you have 2A, or the tide is high, gain 1A.",
            "Play: If you are haunted and have 2A or the tide is high, gain 1A.",
            "Play: If you are haunted, and you have 2A or the tide is high, gain 1A.",
        ),
        (
            "Friendly creatures cannot ready during your ready cards step.",
            "Friendly creatures do not ready.",
            "Friendly creatures cannot ready during your opponent's ready cards step.",
        ),
        (
            "Creatures cannot ready during the ready cards step.",
            "Creatures do not ready during their controller's ready cards step.",
            "Creatures cannot ready during your ready cards step.",
        ),
        (
            "After a creature enters your discard pile from play, gain 1A.",
            "After a creature you own enters a discard pile from play, gain 1A.",
            "After a creature enters a discard pile from play, gain 1A.",
        ),
        (
            "Play: Put a creature from a discard pile into play on your left flank.",
            "Play: Put a creature from a discard pile into play under your control on the left flank.",
            "Play: Put a creature from a discard pile into play on the left flank.",
        ),
    ],
)
def test_small_words_tell_cards_apart(text, same, other):
    one, alike, different = (read(each, name="Oaf").require() for each in (text, same, other))
    assert one == alike != different
