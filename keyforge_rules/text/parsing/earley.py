"""lark's Earley parser, given only the rules that can take part at each word of a sentence.

This is the one module that relies on lark's internals: the parser's table of predictions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal, Rule, Terminal
from lark.parsers import earley
from lark.parsers.earley_common import Item
from lark.parsers.earley_forest import StableSymbolNode
from lark.utils import OrderedSet

from keyforge_rules.text.parsing.rules import STARTS, Production, grammar, is_terminal

_ROOT = "sentence"
_MOST_ITEMS_A_WORD = 300  # official sentences need 60 at most

Terminals = frozenset[str]


class TooComplexError(Exception):
    """The sentence would take too long to parse."""


@dataclass(frozen=True, slots=True)
class Stuck:
    """No sentence goes on with the word `at` this index. One of `expected` could have come next."""

    at: int
    expected: Terminals = frozenset()


class _Symbol:
    """Each symbol exists once, so identity will do, and is much faster than lark's comparison by name."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__


class _Terminal(_Symbol, Terminal): ...


class _NonTerminal(_Symbol, NonTerminal): ...


class _Rule(_Symbol, Rule):
    production: Production


class _Leaf:
    """A word's terminals. It equals nothing, or lark would merge two roles of one word."""

    def __init__(self, terminals: Terminals) -> None:
        self.terminals = terminals

    def __eq__(self, other: object) -> bool:
        return False

    __hash__ = object.__hash__


class _Tables:
    """The grammar as lark's objects, indexed by what each rule needs."""

    def __init__(self) -> None:
        roots = (Production(_ROOT, (start,), start, (False,)) for start in STARTS)
        productions = (*roots, *grammar().productions)
        names = dict.fromkeys(name for each in productions for name in (each.rule, *each.symbols))
        self.symbols: dict[str, Any] = {n: (_Terminal if is_terminal(n) else _NonTerminal)(n) for n in names}
        self.terminals = {symbol for symbol in self.symbols.values() if symbol.is_term}
        self.non_terminals = set(self.symbols.values()) - self.terminals
        self.rules: list[_Rule] = []
        self.needing: dict[str, list[int]] = {}
        self.needs = [len(set(each.symbols)) for each in productions]
        for index, each in enumerate(productions):
            rule = _Rule(self.symbols[each.rule], [self.symbols[name] for name in each.symbols], index)
            rule.production = each
            self.rules.append(rule)
            for name in dict.fromkeys(each.symbols):
                self.needing.setdefault(name, []).append(index)
        self.by_first, self.unpruned = _by_first(self.rules), _by_origin(self.rules)

    def viable(self, sentence: Sequence[Terminals]) -> list[_Rule]:
        """The rules whose terminals all occur in the sentence, and whose other symbols can too."""
        present = set[str]().union(*sentence)
        waiting, missing, found = list(present), self.needs.copy(), []
        while waiting:
            for index in self.needing.get(waiting.pop(), ()):
                missing[index] -= 1
                if not missing[index]:
                    found.append(index)
                    if (name := self.rules[index].production.rule) not in present:
                        present.add(name)
                        waiting.append(name)
        return [self.rules[index] for index in sorted(found)]


class _Predictions(dict[NonTerminal, list[Rule]]):
    def __missing__(self, symbol: object) -> list[Rule]:
        return []


def _by_origin(rules: Sequence[_Rule]) -> _Predictions:
    table = _Predictions()
    for rule in rules:
        table.setdefault(rule.origin, []).append(rule)
    return table


def _by_first(rules: Sequence[_Rule]) -> dict[str, list[_Rule]]:
    table: dict[str, list[_Rule]] = {}
    for rule in rules:
        table.setdefault(rule.production.symbols[0], []).append(rule)
    return table


_tables = cache(_Tables)


class _Parser(earley.Parser):
    """A parser for one sentence, so that threads share nothing that changes."""

    def __init__(self, sentence: Sequence[Terminals], *, prune: bool, open_ended: bool = False) -> None:
        self.tables = tables = _tables()  # threads that start together may each get tables of their own
        vars(self).update(
            TERMINALS=tables.terminals,
            NON_TERMINALS=tables.non_terminals,
            Set=OrderedSet,
            SymbolNode=StableSymbolNode,
            term_matcher=lambda symbol, leaf: symbol.name in leaf.terminals,
            lexer_conf=self,
            terminals_by_name={},
        )
        self.sentence, self.prune, self.open_ended = sentence, prune, open_ended
        self.by_first = _by_first(tables.viable(sentence)) if prune and not open_ended else tables.by_first
        self.at = 0
        self.expected: Terminals = frozenset()

    def run(self) -> Any:
        """The root of the parse forest, or None."""
        root = self.tables.symbols[_ROOT]
        columns: list[Any] = [OrderedSet(Item(rule, 0, 0) for rule in self.tables.rules[: len(STARTS)])]  # type: ignore[no-untyped-call]
        try:
            self._parse(self, columns, OrderedSet(), root)  # type: ignore[no-untyped-call]
        except UnexpectedInput:
            return None
        return next((item.node for item in columns[-1] if item.s is root and item.start == 0), None)

    def lex(self, _expected: object) -> Iterator[_Leaf]:
        return map(_Leaf, self.sentence)

    def predict_and_complete(self, i: int, to_scan: Any, columns: Any, *rest: Any, **named: Any) -> None:
        self.at = i
        at_end = i == len(self.sentence)
        if not self.prune or (at_end and self.open_ended):
            self.predictions = self.tables.unpruned
        else:
            self.predictions = _by_origin(() if at_end else self._starting_with(self.sentence[i]))
        super().predict_and_complete(i, to_scan, columns, *rest, **named)  # type: ignore[no-untyped-call]
        if at_end:
            self.expected = frozenset(item.expect.name for item in to_scan)
        if self.prune and not at_end and len(columns[i]) > _MOST_ITEMS_A_WORD:
            raise TooComplexError

    def _starting_with(self, terminals: Terminals) -> list[_Rule]:
        waiting, seen, rules = sorted(terminals), set(), []
        while waiting:
            for rule in self.by_first.get(waiting.pop(), ()):
                rules.append(rule)
                if (name := rule.production.rule) not in seen:
                    seen.add(name)
                    waiting.append(name)
        return rules


def forest_of(sentence: Sequence[Terminals], *, prune: bool = True) -> Any:
    """Every parse of the sentence, as lark's shared packed forest; or None."""
    return _Parser(sentence, prune=prune).run()


def where_stuck(sentence: Sequence[Terminals]) -> Stuck:
    """How far the whole grammar gets with a sentence that does not parse."""
    attempt = _Parser(sentence, prune=True, open_ended=True)
    attempt.run()
    if attempt.at < len(sentence):
        attempt = _Parser(sentence[: attempt.at], prune=True, open_ended=True)
        attempt.run()
    return Stuck(attempt.at, attempt.expected)
