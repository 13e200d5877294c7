"""lark's Earley parser, given only the rules that can take part at each word of a sentence.

This is the one module that relies on lark's internals: the parser's table of predictions, what it asks of
a rule and a symbol, and the classes that it makes its sets and its forest of.
"""

from __future__ import annotations

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from lark.parsers import earley
from lark.parsers.earley_common import Item

from keyforge_rules.text.parsing.compiling import STARTS
from keyforge_rules.text.parsing.productions import Production
from keyforge_rules.text.parsing.pruning import Pruner, Rule, Terminals
from keyforge_rules.text.parsing.rules import grammar

_ROOT = "sentence"
_MOST_ITEMS_A_WORD = 300  # official sentences need 60 at most
_OPEN_ENDED_FACTOR = 4  # with any words allowed to follow, far fewer rules can be pruned


class TooComplexError(Exception):
    """The sentence would take too long to parse."""


class _NoParseError(Exception):
    """No rule goes on with the next word."""


@dataclass(frozen=True, slots=True)
class Stuck:
    """No sentence goes on with the word `at` this index. One of `expected` could have come next."""

    at: int
    expected: Terminals = frozenset()


Derivation = tuple[Rule, "ForestNode | None", Any]
"""One way to match a rule so far: the rule, the node of all its symbols but the latest, and the latest's."""


class ForestNode:
    """A rule, or the beginning of one, matched to the words `start` to `end`."""

    __slots__ = ("derivations", "end", "start")

    def __init__(self, _symbol: object, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.derivations: list[Derivation] = []

    def add_family(self, _symbol: object, rule: Rule, _start: int, left: Any, right: object) -> None:
        """Called by lark for each way that it finds, some of them more than once."""
        if not self.derivations:
            self.derivations.append((rule, left, right))
        elif (rule, left, right) not in self.derivations:
            insort(self.derivations, (rule, left, right), key=_rank)


def _rank(derivation: Derivation) -> tuple[int, int]:
    """lark finds derivations in no fixed order. In this one, every run reads a sentence alike."""
    rule, left, _ = derivation
    return rule.order, left.end if left else 0


_AWAITED = attrgetter("expect")
_NO_LEXER = SimpleNamespace(terminals_by_name={})


class _Tables:
    """The grammar, in the forms that lark and the pruning need."""

    def __init__(self) -> None:
        roots = (Production(_ROOT, (start,), start, (False,)) for start in STARTS)
        productions = (*roots, *grammar().productions)
        self.non_terminals = {each.rule for each in productions}
        self.terminals = {symbol for each in productions for symbol in each.symbols} - self.non_terminals
        self.pruner = Pruner(productions, _ROOT)
        self.unpruned = self.pruner.unpruned


_tables = cache(_Tables)


class _Parser(earley.Parser):
    """A parser for one sentence, so that threads share nothing that changes."""

    def __init__(self, sentence: Sequence[Terminals], *, prune: bool, open_ended: bool = False) -> None:
        self.tables = tables = _tables()  # threads that start together may each get tables of their own
        vars(self).update(
            TERMINALS=tables.terminals,
            NON_TERMINALS=tables.non_terminals,
            Set=set,
            SymbolNode=ForestNode,
            term_matcher=lambda symbol, terminals: symbol in terminals,
            lexer_conf=_NO_LEXER,
        )
        self.sentence = sentence
        self.prune = prune
        if prune:
            self.rules_at = [*tables.pruner.rules_at(sentence, open_ended=open_ended), {}]
        else:
            self.rules_at = [tables.unpruned] * (len(sentence) + 1)
        self.most_items = _MOST_ITEMS_A_WORD * (_OPEN_ENDED_FACTOR if open_ended else 1)
        self.at = 0
        self.expected: Terminals = frozenset()

    def run(self) -> ForestNode | None:
        """The root of the parse forest, or None."""
        columns = [{Item(rule, 0, 0) for rule in self.tables.unpruned[_ROOT]}]  # type: ignore[no-untyped-call]
        try:
            self._parse(self, columns, set(), _ROOT)  # type: ignore[no-untyped-call]
        except _NoParseError:
            return None
        return next((item.node for item in columns[-1] if item.s == _ROOT and item.start == 0), None)

    def lex(self, _expected: object) -> Iterator[Terminals]:
        return iter(self.sentence)

    def predict_and_complete(self, i: int, to_scan: Any, columns: Any, *rest: Any, **named: Any) -> None:
        self.at = i
        rules = self.rules_at[i]
        # lark asks once for each item that awaits a symbol. Only the first answer matters: hence iterators.
        self.predictions = defaultdict(tuple, zip(rules, map(iter, rules.values()), strict=True))  # type: ignore[arg-type]
        super().predict_and_complete(i, to_scan, columns, *rest, **named)  # type: ignore[no-untyped-call]
        if i == len(self.sentence):
            self.expected = frozenset(map(_AWAITED, to_scan))
        elif self.prune and len(columns[i]) > self.most_items:
            raise TooComplexError
        elif self.sentence[i].isdisjoint(map(_AWAITED, to_scan)):
            raise _NoParseError
        else:  # lark searches a column again for each phrase that begins there, and only these can match
            columns[i] = [item for item in columns[i] if item.expect in rules]


def forest_of(sentence: Sequence[Terminals], *, prune: bool = True) -> ForestNode | None:
    """Every parse of the sentence, as a shared packed forest; or None."""
    return _Parser(sentence, prune=prune).run()


def stuck_at(sentence: Sequence[Terminals]) -> int:
    """How many of the words, from the first on, some sentence of the grammar begins with."""
    # Pruning looks one word ahead, so it may give up a word before the sentence really goes wrong.
    at = _words_matched(sentence)
    while at < len(sentence) and _words_matched(sentence[: at + 1]) > at:
        at += 1
    return at


def where_stuck(sentence: Sequence[Terminals]) -> Stuck:
    """How far the whole grammar gets with a sentence that does not parse, and what could have come next."""
    at = stuck_at(sentence)
    attempt = _Parser(sentence[:at], prune=True, open_ended=True)
    attempt.rules_at[at] = attempt.tables.unpruned
    attempt.run()
    return Stuck(at, attempt.expected)


def _words_matched(sentence: Sequence[Terminals]) -> int:
    attempt = _Parser(sentence, prune=True, open_ended=True)
    attempt.run()
    return attempt.at
