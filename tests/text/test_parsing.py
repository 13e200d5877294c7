"""The grammar, its builders, and the pruned parser."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.text.building import registry
from keyforge_rules.text.parsing import compiling, earley
from keyforge_rules.text.parsing.parser import forget_parses, parse, parse_afresh, terminals_of
from keyforge_rules.text.parsing.preferences import COSTS
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.reader import read
from keyforge_rules.text.trees import contains
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.sentences import passage_of
from keyforge_rules.text.words.tokens import tokens_of

TEXTS = [
    "Play: Deal 9D to each enemy creature that shares a house with one of its neighbors, with 2D splash.",
    "While you are overwhelmed, each exhausted friendly creature gets +3 armor and gains entrench.",
    "Omni: You may discard up to 4 cards from your hand or archives, then gain 2A for each card discarded.",
    "After a player plays their 4th card in a turn, if they have more A than you, they lose half their A.",
    "Scrap: Until the end of your next turn, players cannot reap with Imp creatures or raise the tide.",
    "Play: Stun stun a creature.",
]


def sentences(text, name="", vocabulary=None):
    words = Lexicon(name, vocabulary or Vocabulary()).words(tokens_of(text))
    return [tuple(sentence.words) for sentence in passage_of(words, []).sentences]


def same_parse(words):
    pruned, whole = parse(words), parse_afresh(words, prune=False)
    return (set(pruned.effects), set(pruned.abilities)) == (set(whole.effects), set(whole.abilities))


@pytest.mark.parametrize("text", TEXTS)
def test_pruning_changes_no_reading(text):
    assert all(map(same_parse, sentences(text)))


def test_pruning_changes_no_reading_of_official_text(official):
    for card in list(official)[::40]:
        assert all(map(same_parse, sentences(card.text, card.name, card.vocabulary))), card.id


@pytest.mark.parametrize(
    "text",
    ["Stun stun a creature", "Deal 2D to a friendly", "Draw a card for each of of", "Than draw a card"],
)
def test_pruning_changes_neither_where_a_sentence_is_stuck_nor_what_could_follow(text):
    (words,) = sentences(text)
    terminals = list(map(terminals_of, words))
    whole = earley._Parser(terminals, prune=False)
    assert whole.run() is None
    beginning = earley._Parser(terminals[: whole.at], prune=False)
    beginning.run()
    assert earley.where_stuck(terminals) == earley.Stuck(whole.at, beginning.expected)


def test_a_changed_tree_does_not_remember_the_kinds_that_it_held():
    stun = fx.Stun(cards=fx.Pick(among=fx.Each()))
    assert contains(stun, fx.Each) and contains(stun, fx.Ward, fx.Cards) and not contains(stun, fx.This)
    changed = stun.replace(cards=fx.THIS)
    assert contains(changed, fx.This) and not contains(changed, fx.Each)


def test_the_compiled_grammar_that_ships_is_up_to_date():
    is_current = compiling.SHIPPED.read_text(encoding="utf-8") == compiling.text_to_ship()
    assert is_current, "run python tools/compile_grammar.py"


def test_every_alternative_has_a_builder_and_every_builder_an_alternative():
    names = {production.builder for production in grammar().productions}
    assert all(registry.recipe_for(production) for production in grammar().productions)
    assert registry.BUILDERS.keys() <= names
    assert COSTS.keys() <= names


def test_threads_read_alike():
    texts = [
        text.replace("4", str(number)).replace("9", str(number)) for number in range(5, 15) for text in TEXTS
    ]
    forget_parses()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(read, texts))
    forget_parses()
    assert together == [read(text) for text in texts]


def test_readings_do_not_depend_on_the_hash_seed():
    script = f"from keyforge_rules.text.reader import read; print([read(text) for text in {TEXTS!r}])"
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
