"""The grammar as plain rules over words."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from keyforge_rules.text.parsing.compiling import compiled_rows
from keyforge_rules.text.parsing.productions import Production, is_literal, spellings


class Grammar:
    """The productions, and the symbols that each word matches."""

    def __init__(self, productions: Iterable[Production]) -> None:
        self.productions = tuple(productions)
        self.terminals_of: dict[str, list[str]] = {}
        symbols = dict.fromkeys(symbol for each in self.productions for symbol in each.symbols)
        for symbol in filter(is_literal, symbols):
            for word in spellings(symbol):
                self.terminals_of.setdefault(word, []).append(symbol)
        self.words = frozenset(self.terminals_of)


@cache
def grammar() -> Grammar:
    """The grammar of card text."""
    return Grammar(map(Production.from_row, compiled_rows()))
