"""Building every reading in a parse forest, sharing the work on the parts that they share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from keyforge_rules.text.building import Mark, MisfitError, Phrase, build
from keyforge_rules.text.parsing.earley import TooComplexError
from keyforge_rules.text.parsing.preferences import COSTS
from keyforge_rules.text.parsing.productions import Production, is_literal
from keyforge_rules.text.words.lexicon import Word

_READINGS_KEPT = 6
MOST_WORK = 40_000
"""A sentence's limit, in phrases built times the words in each. Official sentences need a tenth of it."""


class Costed(NamedTuple):
    """One reading of a phrase, what the preference rules hold against it, and its words still unused."""

    cost: int
    value: Any
    marks: tuple[Mark, ...] = ()


class Refusal(NamedTuple):
    """Why the words from `start` to `end` have no meaning, though the grammar has a place for each."""

    start: int
    end: int
    code: str
    cause: str


class Readings(NamedTuple):
    """Each start rule's readings, the most preferred first; the work they took; and why others failed."""

    found: dict[str, list[Costed]]
    work: int
    refusal: Refusal | None


def readings(root: Any, words: Sequence[Word]) -> Readings:
    """The readings of the sentence in which every word is used."""
    walk = _Walk(words)
    every = {packed.rule.production.builder: walk.phrase(packed.right) for packed in root}
    found = {start: [one for one in each if not one.marks] for start, each in every.items()}
    unused = [one.marks[0] for each in every.values() for one in each if one.marks]
    refusal = (
        _unused(unused[0]) if unused else max(walk.refusals, key=lambda r: r.end - r.start, default=None)
    )
    return Readings(found, walk.work, refusal)


def _unused(mark: Mark) -> Refusal:
    cause = f'The game would play this as if "{mark.text}" were not there'
    cause += f", and so get its {mark.feature} wrong." if mark.feature else "."
    return Refusal(mark.place, mark.place + 1, "unused-word", f"{cause} Say it another way.")


class _Walk:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.done: dict[int, list[Costed]] = {}
        self.refusals: list[Refusal] = []
        self.work = 0

    def phrase(self, node: Any) -> list[Costed]:
        """The readings of a complete rule."""
        if id(node) not in self.done:
            found = []
            for packed in node:
                production: Production = packed.rule.production
                for cost, parts, marks in self._parts(packed, len(production.symbols), node):
                    at = Phrase(self.words, node.start, node.end, marks)
                    try:
                        value = build(production, parts, at)
                    except MisfitError as misfit:
                        self.refusals += (
                            Refusal(at.start, at.end, "unsupported-phrase", why) for why in misfit.args
                        )
                    except ValidationError:  # the parts do not fit the node
                        continue
                    else:
                        found.append(Costed(cost + COSTS.get(production.builder, 0), value, at.marks))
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
        production: Production = packed.rule.production
        symbol, marked = production.symbols[length - 1], production.marked[length - 1]
        before = self._beginning(packed.left, length - 1)
        if marked and (symbol in marked or not marked.isdisjoint(self.words[node.end - 1].spellings)):
            place = packed.right.start if symbol in marked else node.end - 1
            mark = Mark.of(self.words[place].text, place)
            before = [Costed(cost, parts, (*marks, mark)) for cost, parts, marks in before]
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
        return [Costed(a.cost + b.cost, (*a.value, b.value), a.marks + b.marks) for a in before for b in last]


def _best(found: list[Costed]) -> list[Costed]:
    if len(found) < 2:
        return found
    kept: list[Costed] = []
    for one in sorted(found, key=lambda each: (each.cost, len(each.marks))):
        if len(kept) < _READINGS_KEPT and all(
            one.marks != other.marks or one.value != other.value for other in kept
        ):
            kept.append(one)
    return kept
