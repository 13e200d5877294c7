"""The grammar files as plain rules over words. lark compiles them once; the result is cached."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from keyforge_rules._files import bundled
from keyforge_rules.text import cache as disk

STARTS = ("effect_sentence", "ability_sentence")
_ENDING = re.compile(r"(\w+)\((\w+)\)")


@dataclass(frozen=True, slots=True, eq=False)
class Production:
    """One alternative of a rule, with its optional parts settled.

    A symbol is a rule's name, an open class in capitals, or a quoted choice of words. `gaps` says, for
    each value that the builder gets, whether it is an optional part that is absent.
    """

    rule: str
    symbols: tuple[str, ...]
    builder: str
    gaps: tuple[bool, ...]


class Grammar:
    """The productions, and the indexes that pruning needs."""

    def __init__(self, productions: Iterable[Production]) -> None:
        self.productions = tuple(productions)
        self.terminals_of: dict[str, list[str]] = {}
        symbols = dict.fromkeys(symbol for each in self.productions for symbol in each.symbols)
        for symbol in filter(is_literal, symbols):
            for word in spellings(symbol):
                self.terminals_of.setdefault(word, []).append(symbol)
        self.words = frozenset(self.terminals_of)


def is_literal(symbol: str) -> bool:
    """Whether the symbol stands for words of the grammar's own."""
    return symbol[0] == '"'


def is_terminal(symbol: str) -> bool:
    """Whether the symbol matches one word."""
    return is_literal(symbol) or symbol.isupper()


def spellings(literal: str) -> Iterator[str]:
    """The words that `"put(s)/place(s)"` stands for, the plainest first."""
    for choice in ["/"] if literal == '"/"' else literal[1:-1].split("/"):
        if match := _ENDING.fullmatch(choice):
            yield from (match[1], match[1] + match[2])
        else:
            yield choice


@cache
def grammar() -> Grammar:
    """The grammar of card text."""
    files = sorted(bundled("grammar").glob("*.lark"))
    name = f"grammar-{disk.digest_of_files([*files, Path(__file__)])}"
    rows = disk.load(name)
    if rows is None:
        rows = list(_compile("\n".join(file.read_text(encoding="utf-8") for file in files)))
        disk.store(name, rows)
    return Grammar(
        Production(rule, tuple(symbols), builder, tuple(map(bool, gaps)))
        for rule, symbols, builder, gaps in rows
    )


def _compile(source: str) -> Iterator[tuple[str, list[str], str, list[int]]]:
    from lark.load_grammar import load_grammar

    load: Any = load_grammar
    loaded = load(source, "grammar", [], False)[0]
    terminals, rules, _ = loaded.compile(list(STARTS), set())
    phrases = {terminal.name: terminal.pattern.value for terminal in terminals}
    for rule in rules:
        symbols: list[str] = []
        gaps: list[int] = []
        parts = iter(rule.expansion)
        for absent in rule.options.empty_indices or [False] * len(rule.expansion):
            part = None if absent else next(parts)
            if part and part.is_term and part.filter_out:
                symbols += [f'"{choice}"' for choice in phrases[part.name].split()]
            else:
                symbols += [str(part.name)] if part else []
                gaps.append(int(absent))
        origin = str(rule.origin.name)
        yield origin, symbols, str(rule.alias or origin.partition("{")[0]), gaps
