"""A sentence's preferred readings, as an effect and as an ability."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from keyforge_rules.effects import Ability, Effect
from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.compiling import STARTS
from keyforge_rules.text.parsing.pruning import Terminals
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.words.lexicon import Word

_OWN_KEYWORDS = frozenset(("KEYWORD", "VALUED_KEYWORD"))
_SHORT = 8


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


def terminals_of(word: Word) -> Terminals:
    """The symbols of the grammar that match the word."""
    return _terminals(word.spellings, *dict(word.roles)) if word.roles else _terminals(word.spellings)


@lru_cache(maxsize=4096)
def _terminals(spellings: tuple[str, ...], *classes: str) -> Terminals:
    literals = grammar().terminals_of
    return frozenset(chain(classes, *(literals.get(spelling, ()) for spelling in spellings)))


def parse(words: tuple[Word, ...]) -> Parse:
    """The sentence's readings. Their labels count words from the start of the sentence."""
    return _parse_short(words) if len(words) <= _SHORT else _parse_long(words)


def forget_parses() -> None:
    """Have every sentence parsed afresh."""
    _parse_short.cache_clear()
    _parse_long.cache_clear()


def parse_afresh(words: tuple[Word, ...], *, prune: bool = True) -> Parse:
    """What `parse` gives, worked out anew. Without `prune`, it is slower but must be the same.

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


# Short sentences come again on other cards. Long ones, which take far more memory, only as a card is reread.
_parse_short = lru_cache(maxsize=768)(parse_afresh)
_parse_long = lru_cache(maxsize=32)(parse_afresh)


def _cheapest(readings: list[forest.Costed]) -> tuple[Any, ...]:
    return tuple(one.value for one in readings if one.cost == readings[0].cost)
