"""Which rules of the grammar can begin at each word of a sentence. Of some thousands, about ten can."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import pairwise
from operator import or_

from keyforge_rules.text.parsing.productions import Production, is_terminal

Terminals = frozenset[str]
"""The symbols that match one word."""

_NO_SYMBOL, _NO_SYMBOL_BIT = "", 1
"""Stands for the second symbol of a rule that has just one. It can begin anywhere."""


@dataclass(slots=True, eq=False)
class Rule:
    """A production as lark takes it. lark's own rules and symbols are slow to compare and to hash.

    `bit` is that of its origin, and `rest` the set of its symbols after the second.
    """

    origin: str
    expansion: tuple[str, ...]
    order: int
    production: Production
    bit: int
    rest: int


_Opening = tuple[int, dict[int, tuple[Rule, ...]]]
"""The rules with one first symbol: the set of their second symbols, and the rules by its bit's length."""


class Pruner:
    """The grammar, indexed by what its rules begin with. `unpruned` has all the rules, by name.

    A set of symbols is an integer here, with a bit for each. The commonest have the lowest bits.
    """

    def __init__(self, rules: Sequence[Production], root: str) -> None:
        uses = Counter(symbol for one in rules for symbol in (one.rule, *one.symbols))
        symbols = [_NO_SYMBOL, *(symbol for symbol, _ in uses.most_common())]
        self._bits = bits = {symbol: 1 << place for place, symbol in enumerate(symbols)}
        self._everything = sum(bits.values())
        lengths = {symbol: bit.bit_length() for symbol, bit in bits.items()}
        shared = cache(lambda symbols: symbols)  # equal sets are one object: each takes some hundred bytes
        self._bit_by_length = [0, *map(shared, bits.values())]
        self.unpruned: dict[str, list[Rule]] = {}
        by_first: dict[str, dict[int, tuple[Rule, ...]]] = {}
        for order, one in enumerate(rules):
            rule = Rule(
                one.rule, one.symbols, order, one, bits[one.rule], shared(self._set_of(one.symbols[2:]))
            )
            self.unpruned.setdefault(one.rule, []).append(rule)
            first, second, *_ = *one.symbols, _NO_SYMBOL
            alike, length = by_first.setdefault(first, {}), lengths[second]
            alike[length] = *alike.get(length, ()), rule
        self._beginning_with: dict[str, _Opening] = {
            first: (shared(sum(map(self._bit_by_length.__getitem__, by_second))), by_second)
            for first, by_second in by_first.items()
        }
        # For each symbol, the rules that it can begin with, and those that can begin right after it.
        own = defaultdict(int, {one.rule: bits[one.rule] for one in rules})
        opening = _spread(own, {(one.rule, one.symbols[0]) for one in rules})
        after: defaultdict[str, int] = defaultdict(int)
        for symbol, following in {pair for one in rules for pair in pairwise(one.symbols)}:
            after[symbol] |= opening[following]
        after = _spread(after, {(one.symbols[-1], one.rule) for one in rules})
        self._after = {symbol: shared(names) for symbol, names in after.items() if is_terminal(symbol)}
        self._facts_of = lru_cache(maxsize=2048)(self._word_facts)
        self._at_start = opening[root]

    def rules_at(self, sentence: Sequence[Terminals], *, open_ended: bool) -> list[dict[str, list[Rule]]]:
        """For each word, the rules by name that can follow the word before it, can begin with it, and whose
        other symbols can begin after it. If the sentence is `open_ended`, any words may follow its last.
        """
        everything, bit_by_length = self._everything, self._bit_by_length
        words = [*map(self._facts_of, sentence)]
        later = at_next_word = everything if open_ended else _NO_SYMBOL_BIT
        tables = []
        for place in reversed(range(len(words))):
            here, openings, _ = words[place]
            allowed = words[place - 1][2] if place else self._at_start
            absent = everything ^ later
            table: dict[str, list[Rule]] = {}
            # What follows a terminal begins at the next word. What follows a phrase may begin at any later.
            waiting = [(found, rules) for seconds, rules in openings if (found := seconds & at_next_word)]
            for found, by_second in waiting:
                while second := found.bit_length():
                    found ^= bit_by_length[second]
                    for rule in by_second[second]:
                        if not rule.bit & allowed or rule.rest & absent:
                            continue
                        if (name := rule.origin) in table:
                            table[name].append(rule)
                            continue
                        table[name] = [rule]
                        here |= rule.bit
                        if opening := self._beginning_with.get(name):
                            waiting.append((opening[0] & later, opening[1]))
            tables.append(table)
            at_next_word = here
            later |= here
        return tables[::-1]

    def _word_facts(self, terminals: Terminals) -> tuple[int, list[_Opening], int]:
        """The terminals as a set, the rules that begin with them, and those that can begin after them."""
        openings = [self._beginning_with[one] for one in terminals if one in self._beginning_with]
        following = reduce(or_, (self._after.get(one, 0) for one in terminals), 0)
        return self._set_of(terminals) | _NO_SYMBOL_BIT, openings, following

    def _set_of(self, symbols: Iterable[str]) -> int:
        return reduce(or_, (self._bits.get(one, 0) for one in symbols), 0)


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
