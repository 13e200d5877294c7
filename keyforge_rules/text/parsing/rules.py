"""The grammar files as plain rules over words. lark compiles them once; the result is cached."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from sys import intern
from typing import Any

from keyforge_rules._files import bundled
from keyforge_rules.text import cache as disk
from keyforge_rules.text.parsing.marking import with_marks
from keyforge_rules.text.parsing.productions import Production, is_literal, spellings

STARTS = ("effect_sentence", "ability_sentence")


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


@cache
def grammar() -> Grammar:
    """The grammar of card text."""
    folder = bundled("grammar")
    name = f"grammar-{disk.digest_of_files([*folder.glob('*.*'), *Path(__file__).parent.glob('*.py')])}"
    rows = disk.load(name)
    if rows is None:
        texts = [file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.lark"))]
        source = "\n".join(sorted(texts, key=lambda text: "%extend" in text))  # after what they extend
        rows = [
            (one.rule, one.symbols, one.builder, one.gaps, list(map(sorted, one.marked)))
            for one in with_marks(list(_compile(source)))
        ]
        disk.store(name, rows)
    # Equal names and sets are shared: that saves memory, and the parser compares names by the million.
    shared = cache(frozenset[str])
    return Grammar(
        Production(
            intern(rule),
            tuple(map(intern, symbols)),
            intern(builder),
            tuple(gaps),
            tuple(shared(tuple(one)) for one in marked),
        )
        for rule, symbols, builder, gaps, marked in rows
    )


def _compile(source: str) -> Iterator[Production]:
    from lark.load_grammar import load_grammar

    load: Any = load_grammar
    loaded = load(source, "grammar", [], False)[0]
    terminals, rules, _ = loaded.compile(list(STARTS), set())
    phrases = {terminal.name: terminal.pattern.value for terminal in terminals}
    for rule in rules:
        symbols: list[str] = []
        gaps: list[bool] = []
        parts = iter(rule.expansion)
        for absent in rule.options.empty_indices or [False] * len(rule.expansion):
            part = None if absent else next(parts)
            if part and part.is_term and part.filter_out:
                symbols += [f'"{choice}"' for choice in phrases[part.name].split()]
            else:
                symbols += [str(part.name)] if part else []
                gaps.append(absent)
        origin = str(rule.origin.name)
        yield Production(origin, tuple(symbols), str(rule.alias or origin.partition("{")[0]), tuple(gaps))
