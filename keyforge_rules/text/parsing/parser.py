"""A sentence's preferred readings, as an effect and as an ability."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from operator import attrgetter
from typing import Any

from keyforge_rules.effects import Ability, Effect
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.compiling import STARTS
from keyforge_rules.text.parsing.pruning import Terminals
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.tokens import Token

_OWN_KEYWORDS = frozenset(("KEYWORD", "VALUED_KEYWORD"))
_SHORT = 8
_TEXT, _ROLES = attrgetter("text"), attrgetter("roles")
_bare_word = partial(Word, token=Token("", "", Span(0, 0)), span=Span(0, 0))
"""A word that stands nowhere: how it was typed makes no difference to a parse."""


@dataclass(frozen=True, slots=True)
class Parse:
    """The drafts that tie for best, of each sort. What stands around the sentence decides between sorts.

    With no drafts, `refusal` may say why not. With abilities alone, it may say why the sentence is no effect.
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
    remembering = _parse_short if len(words) <= _SHORT else _parse_long
    return remembering(*map(_TEXT, words), *map(_ROLES, words))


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
    whole = refusal is not None and refusal.end - refusal.start == len(words)
    return Parse(effects, abilities, work, None if effects or (abilities and not whole) else refusal)


def _parse_bare(*facts: Any) -> Parse:
    """The parse, given each word's text and then each one's roles: no more is kept of a sentence."""
    count = len(facts) // 2
    return parse_afresh(tuple(map(_bare_word, facts[:count], facts[count:])))


# Short sentences come again on other cards. Long ones, which take far more memory, only as a card is reread.
_parse_short = lru_cache(maxsize=768)(_parse_bare)
_parse_long = lru_cache(maxsize=32)(_parse_bare)


def _cheapest(readings: list[forest.Costed]) -> tuple[Any, ...]:
    return tuple(one.value for one in readings if one.cost == readings[0].cost)
