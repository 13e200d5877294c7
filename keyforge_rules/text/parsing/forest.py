"""Building every reading in a parse forest, sharing the work on the parts that they share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from keyforge_rules.text.building import MisfitError, Phrase, build
from keyforge_rules.text.parsing.earley import TooComplexError
from keyforge_rules.text.parsing.preferences import COSTS
from keyforge_rules.text.parsing.rules import Production, is_literal
from keyforge_rules.text.words.lexicon import Word

_READINGS_KEPT = 6
MOST_WORK = 40_000
"""A sentence's limit, in phrases built times the words in each. Official sentences need a tenth of it."""


class Costed(NamedTuple):
    """One reading of a phrase, and how much the preference rules hold against it."""

    cost: int
    value: Any


def readings(root: Any, words: Sequence[Word]) -> tuple[dict[str, list[Costed]], int]:
    """The readings under each start rule, the most preferred first; and the work that they took."""
    walk = _Walk(words)
    return {packed.rule.production.builder: walk.phrase(packed.right) for packed in root}, walk.work


class _Walk:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.done: dict[int, list[Costed]] = {}
        self.work = 0

    def phrase(self, node: Any) -> list[Costed]:
        """The readings of a complete rule."""
        if id(node) not in self.done:
            found = []
            for packed in node:
                production: Production = packed.rule.production
                for cost, parts in self._parts(packed, len(production.symbols), node):
                    try:
                        value = build(production, parts, Phrase(self.words, node.start, node.end))
                    except (MisfitError, ValidationError):  # either way, the parts do not fit
                        continue
                    found.append(Costed(cost + COSTS.get(production.builder, 0), value))
            self.done[id(node)] = _best(found)
        return self.done[id(node)]

    def _beginning(self, node: Any, length: int) -> list[Costed]:
        """The readings of a rule's first `length` symbols."""
        if node is None:
            return [Costed(0, ())]
        if id(node) not in self.done:
            self.done[id(node)] = _best([one for each in node for one in self._parts(each, length, node)])
        return self.done[id(node)]

    def _parts(self, packed: Any, length: int, node: Any) -> list[Costed]:
        symbol = packed.rule.production.symbols[length - 1]
        before = self._beginning(packed.left, length - 1)
        if not before or is_literal(symbol):
            return before
        last = (
            [Costed(0, self.words[node.end - 1].role(symbol))]
            if symbol.isupper()
            else self.phrase(packed.right)
        )
        self.work += len(before) * len(last) * (node.end - node.start)
        if self.work > MOST_WORK:
            raise TooComplexError
        return [Costed(a.cost + b.cost, (*a.value, b.value)) for a in before for b in last]


def _best(found: list[Costed]) -> list[Costed]:
    if len(found) < 2:
        return found
    kept: list[Costed] = []
    for one in sorted(found, key=lambda each: each.cost):
        if len(kept) < _READINGS_KEPT and all(one.value != other.value for other in kept):
            kept.append(one)
    return kept
