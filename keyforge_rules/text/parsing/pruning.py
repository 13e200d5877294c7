"""Which rules of the grammar can begin at each word of a sentence. Of some thousands, about ten can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Generic, TypeVar

from keyforge_rules.text.parsing.productions import Production

Terminals = frozenset[str]
"""The symbols that match one word."""

R = TypeVar("R")
_NO_SYMBOL = ""


class Pruner(Generic[R]):
    """The grammar, indexed by what its rules begin with. `rules` gives the parser's form of each production.

    A set of rule names is an integer here, with a bit for each name.
    """

    def __init__(self, rules: dict[Production, R], root: str) -> None:
        bits = {name: 1 << place for place, name in enumerate({one.rule: None for one in rules})}
        self._symbols = frozenset(symbol for one in rules for symbol in one.symbols)
        shared = cache(frozenset[str])
        # By a rule's first symbol, and then its second: its bit, its other symbols, its name and itself.
        self._beginning_with: dict[str, dict[str, list[tuple[int, frozenset[str], str, R]]]] = {}
        for one, rule in rules.items():
            first, second, *_ = *one.symbols, _NO_SYMBOL
            alike = self._beginning_with.setdefault(first, {}).setdefault(second, [])
            alike.append((bits[one.rule], shared(one.symbols[2:]), one.rule, rule))
        self._seconds = {first: frozenset(by_second) for first, by_second in self._beginning_with.items()}
        # For each symbol, the rules that it can begin with, and those that can begin right after it.
        opening = _spread(defaultdict(int, bits), {(one.rule, one.symbols[0]) for one in rules})
        after: defaultdict[str, int] = defaultdict(int)
        for symbol, following in {pair for one in rules for pair in pairwise(one.symbols)}:
            after[symbol] |= opening[following]
        self._after = dict(_spread(after, {(one.symbols[-1], one.rule) for one in rules}))
        self._following = lru_cache(maxsize=2048)(self._rules_after)
        self._at_start = opening[root]

    def rules_at(self, sentence: Sequence[Terminals], *, open_ended: bool) -> list[dict[str, list[R]]]:
        """For each word, the rules by name that can follow the word before it, can begin with it, and whose
        other symbols can begin after it. If the sentence is `open_ended`, any words may follow its last.
        """
        later = {_NO_SYMBOL, *self._symbols} if open_ended else {_NO_SYMBOL}
        at_next_word, tables = set(later), []
        for place in reversed(range(len(sentence))):
            terminals = sentence[place]
            allowed = self._following(sentence[place - 1]) if place else self._at_start
            table: dict[str, list[R]] = {}
            beginning_here = [*terminals]
            for first in beginning_here:
                if first not in self._seconds:
                    continue
                for second in self._seconds[first] & (at_next_word if first in terminals else later):
                    for bit, rest, name, rule in self._beginning_with[first][second]:
                        if bit & allowed and rest <= later:
                            if name in table:
                                table[name].append(rule)
                            else:
                                table[name] = [rule]
                                beginning_here.append(name)
            tables.append(table)
            at_next_word = {_NO_SYMBOL, *beginning_here}
            later |= at_next_word
        return tables[::-1]

    def _rules_after(self, terminals: Terminals) -> int:
        names = 0
        for terminal in terminals:
            names |= self._after.get(terminal, 0)
        return names


def _spread(bits: defaultdict[str, int], links: Iterable[tuple[str, str]]) -> defaultdict[str, int]:
    """The bits, once the first symbol of each link has all that the second has."""
    takers = defaultdict(list)
    for taker, giver in links:
        takers[giver].append(taker)
    waiting = dict.fromkeys(bits)
    while waiting:
        givers, waiting = waiting, {}
        for giver in givers:
            for taker in takers[giver]:
                if bits[giver] & ~bits[taker]:
                    bits[taker] |= bits[giver]
                    waiting[taker] = None
    return bits
