"""Building every reading in a parse forest, sharing the work on the parts that they share."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic import ValidationError

from keyforge_rules.text.building import Mark, MisfitError, Phrase, recipe_for
from keyforge_rules.text.parsing.earley import ForestNode, TooComplexError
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


_Reading = tuple[int, Any, tuple[Mark, ...]]
"""The fields of a `Costed`. A plain tuple is several times quicker to make."""
_MARKS = itemgetter(2)
_NOTHING_YET: list[_Reading] = [(0, (), ())]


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
    every = {
        rule.production.builder: [*map(Costed._make, walk.phrase(node))] for rule, _, node in root.derivations
    }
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
        self.done: dict[ForestNode, list[_Reading]] = {}
        self.refusals: list[Refusal] = []
        self.work = 0

    def phrase(self, node: ForestNode) -> list[_Reading]:
        """The readings of a complete rule."""
        if node in self.done:
            return self.done[node]
        found: list[_Reading] = []
        start, end = node.start, node.end
        for rule, left, right in node.derivations:
            production = rule.production
            recipe, own_cost = recipe_for(production), COSTS.get(production.builder, 0)
            if recipe.passes_on and not own_cost and not any(map(_MARKS, inner := self.phrase(right))):
                self._spend(len(inner) * (end - start))
                found += inner
                continue
            for cost, parts, marks in self._parts(production, len(production.symbols), node, left, right):
                at = Phrase(self.words, start, end, marks, recipe.first_layer)
                try:
                    value = recipe.build(parts, at)
                except MisfitError as misfit:
                    self.refusals += (
                        Refusal(at.start, at.end, "unsupported-phrase", why) for why in misfit.args
                    )
                except ValidationError:  # the parts do not fit the node
                    continue
                else:
                    found.append((cost + own_cost, value, at.marks))
        found = self.done[node] = found if len(found) < 2 else _best(found)
        return found

    def _beginning(self, node: ForestNode, length: int) -> list[_Reading]:
        """The readings of a rule's first `length` symbols."""
        if node in self.done:
            return self.done[node]
        found = []
        for rule, left, right in node.derivations:
            found += self._parts(rule.production, length, node, left, right)
        found = self.done[node] = found if len(found) < 2 else _best(found)
        return found

    def _parts(
        self, production: Production, length: int, node: ForestNode, left: ForestNode | None, right: Any
    ) -> list[_Reading]:
        symbol, marked = production.symbols[length - 1], production.marked[length - 1]
        before = _NOTHING_YET if left is None else self._beginning(left, length - 1)
        if marked and (symbol in marked or not marked.isdisjoint(self.words[node.end - 1].spellings)):
            place = right.start if symbol in marked else node.end - 1
            mark = Mark.of(self.words[place].text, place)
            before = [(cost, parts, (*marks, mark)) for cost, parts, marks in before]
        if type(right) is ForestNode and before:
            last = self.phrase(right)
        elif not before or is_literal(symbol):
            return before
        else:
            last = [(0, self.words[node.end - 1].role(symbol), ())]
        self._spend(len(before) * len(last) * (node.end - node.start))
        joined = []
        for cost, parts, marks in before:
            for its_cost, part, its_marks in last:
                joined.append((cost + its_cost, (*parts, part), marks + its_marks))
        return joined

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise TooComplexError


def _best(found: list[_Reading]) -> list[_Reading]:
    kept: list[_Reading] = []
    for cost, value, marks in sorted(found, key=lambda each: (each[0], len(each[2]))):
        if len(kept) < _READINGS_KEPT and all((marks, value) != (other[2], other[1]) for other in kept):
            kept.append((cost, value, marks))
    return kept
