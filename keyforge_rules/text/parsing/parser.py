"""A sentence's preferred readings, as an effect and as an ability."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from keyforge_rules.effects import Ability, Effect
from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.words.lexicon import Word

# A bare "A" is the article or æmber; a digit and its name are one word.
_ALSO = {"a": "amber", "one": "1", "1": "one", "two": "2", "2": "two"}


@dataclass(frozen=True, slots=True)
class Parse:
    """The drafts that tie for best, of each sort. What stands around the sentence decides between sorts."""

    effects: tuple[Effect, ...] = ()
    abilities: tuple[Ability, ...] = ()
    work: int = 0

    def __bool__(self) -> bool:
        return bool(self.effects or self.abilities)


def terminals_of(word: Word) -> earley.Terminals:
    """The symbols of the grammar that match the word."""
    literals = grammar().terminals_of
    own = (*literals.get(word.text, ()), *literals.get(_ALSO.get(word.text, ""), ()))
    return frozenset((*own, *(role for role, _ in word.roles)))


@lru_cache(maxsize=8192)
def parse(words: tuple[Word, ...], *, prune: bool = True) -> Parse:
    """The sentence's readings. Their labels count words from the start of the sentence."""
    terminals = [terminals_of(word) for word in words]
    root = earley.forest_of(terminals, prune=prune) if all(terminals) else None
    if root is None:
        return Parse()
    try:
        found, work = forest.readings(root, words)
    except RecursionError:
        raise earley.TooComplexError from None
    return Parse(
        _cheapest(found.get("effect_sentence", [])), _cheapest(found.get("ability_sentence", [])), work
    )


def _cheapest(readings: list[forest.Costed]) -> tuple[Any, ...]:
    return tuple(value for cost, value in readings if cost == readings[0].cost)
