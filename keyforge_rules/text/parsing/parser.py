"""A sentence's preferred readings, as an effect and as an ability."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from keyforge_rules.effects import Ability, Effect
from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.pruning import Terminals
from keyforge_rules.text.parsing.rules import STARTS, grammar
from keyforge_rules.text.words.lexicon import Word

_OWN_KEYWORDS = frozenset(("KEYWORD", "VALUED_KEYWORD"))


@dataclass(frozen=True, slots=True)
class Parse:
    """The drafts that tie for best, of each sort. What stands around the sentence decides between sorts.

    With no drafts, `refusal` may say why not.
    """

    effects: tuple[Effect, ...] = ()
    abilities: tuple[Ability, ...] = ()
    work: int = 0
    refusal: forest.Refusal | None = None

    def __bool__(self) -> bool:
        return bool(self.effects or self.abilities)


@lru_cache(maxsize=4096)
def terminals_of(word: Word) -> Terminals:
    """The symbols of the grammar that match the word."""
    literals = grammar().terminals_of
    own = (terminal for spelling in word.spellings for terminal in literals.get(spelling, ()))
    return frozenset((*own, *(role for role, _ in word.roles)))


@lru_cache(maxsize=512)
def parse(words: tuple[Word, ...], *, prune: bool = True) -> Parse:
    """The sentence's readings. Their labels count words from the start of the sentence.

    A set's own keyword may be a word of the grammar or a trait too. It is the keyword if it can be.
    """
    terminals = [terminals_of(word) for word in words]
    as_defined = [one & _OWN_KEYWORDS or one for one in terminals]
    if as_defined != terminals and (found := _parsed(words, as_defined, prune)):
        return found
    return _parsed(words, terminals, prune)


def _parsed(words: tuple[Word, ...], terminals: list[Terminals], prune: bool) -> Parse:
    root = earley.forest_of(terminals, prune=prune) if all(terminals) else None
    if root is None:
        return Parse()
    try:
        found, work, refusal = forest.readings(root, words)
    except RecursionError:
        raise earley.TooComplexError from None
    effects, abilities = (_cheapest(found.get(start, [])) for start in STARTS)
    return Parse(effects, abilities, work, None if effects or abilities else refusal)


def _cheapest(readings: list[forest.Costed]) -> tuple[Any, ...]:
    return tuple(one.value for one in readings if one.cost == readings[0].cost)
