"""One alternative of the grammar, and the symbols that it is made of."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from sys import intern

Row = tuple[str, str, str, str, list[str]]

_NO_MARKS: frozenset[str] = frozenset()
_ENDING = re.compile(r"(\w+)\((\w+)\)")


@dataclass(frozen=True, slots=True, eq=False)
class Production:
    """One alternative of a rule, with its optional parts settled.

    A symbol is a rule's name, an open class in capitals, or a quoted choice of words. `gaps` says, for
    each value that the builder gets, whether it is an optional part that is absent. `marked` gives, for each
    symbol, the words of it that a builder must take (see `marking`).
    """

    rule: str
    symbols: tuple[str, ...]
    builder: str
    gaps: tuple[bool, ...]
    marked: tuple[frozenset[str], ...] = ()

    @property
    def name(self) -> str:
        """The rule's name, without the arguments of a template."""
        return self.rule.partition("{")[0]

    @property
    def own_words(self) -> str:
        """Its words, each in its plainest spelling."""
        return " ".join(next(spellings(symbol)) for symbol in self.symbols if is_literal(symbol))

    def to_row(self) -> Row:
        """Its fields as JSON data."""
        gaps = "".join("-" if absent else "+" for absent in self.gaps)
        marks = [" ".join(sorted(words)) for words in self.marked]
        return self.rule, " ".join(self.symbols), self.builder, gaps, marks

    @staticmethod
    def from_row(row: Row) -> Production:
        """The production that `to_row` gave. Equal parts are shared, which saves memory and comparing."""
        rule, symbols, builder, gaps, marks = row
        names = tuple(map(intern, symbols.split()))
        return Production(intern(rule), names, intern(builder), _gaps_in(gaps), _marks_in(*marks))


@cache
def _gaps_in(signs: str) -> tuple[bool, ...]:
    return tuple(sign == "-" for sign in signs)


@cache
def _marks_in(*marks: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(words.split()) if words else _NO_MARKS for words in marks)


def is_literal(symbol: str) -> bool:
    """Whether the symbol stands for words of the grammar's own."""
    return symbol[0] == '"'


def is_terminal(symbol: str) -> bool:
    """Whether the symbol matches one word."""
    return is_literal(symbol) or symbol.isupper()


def choices(literal: str) -> list[str]:
    """The parts of a slash-list: `put(s)` and `place(s)`, of `"put(s)/place(s)"`."""
    return ["/"] if literal == '"/"' else literal[1:-1].split("/")


def spellings(literal: str) -> Iterator[str]:
    """The words that `"put(s)/place(s)"` stands for, the plainest first."""
    for choice in choices(literal):
        if match := _ENDING.fullmatch(choice):
            yield from (match[1], match[1] + match[2])
        else:
            yield choice
