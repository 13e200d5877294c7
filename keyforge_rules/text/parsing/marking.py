"""Finding the words of the grammar that a builder could not tell from other words, or from none.

A builder is given its alternative's parts, and not its words. So a word tells it something only by being in
every wording that leads to it. Any other word, be it one of a slash-list, optional, or in just one of several
alternatives, is *marked*, unless `grammar/synonyms.txt` excuses it. A sentence is refused if no builder takes
one of its marked words.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from keyforge_rules.text.parsing.productions import Production, choices, is_literal, is_terminal, spellings
from keyforge_rules.text.words.synonyms import are_synonyms, is_filler, word_list

_Wording = tuple[tuple[str, ...], ...]
"""The words of one alternative in order, each with those that may stand in its place."""


def with_marks(productions: Sequence[Production]) -> list[Production]:
    """The productions, each with the words that are marked in each of its symbols."""
    wordless = rules_without_value(productions)
    words_of = cache(partial(_words_of, wordless=wordless))
    alike: dict[tuple[str, str], list[Production]] = {}
    for one in productions:
        alike.setdefault(_outcome(one), []).append(one)

    @cache
    def wordings(outcome: tuple[str, str], gaps: int) -> set[_Wording]:
        # The words of an optional [part] tell the builder something by the part's being there.
        rivals = (other for other in alike[outcome] if sum(other.gaps) <= gaps)
        return {tuple(filter(None, map(words_of, other.symbols))) for other in rivals}

    @cache
    def marks(outcome: tuple[str, str], gaps: int, builder: str, symbol: str) -> frozenset[str]:
        return _marked(builder, symbol, wordings(outcome, gaps), words_of(symbol))

    def marked(one: Production) -> Production:
        marks_in = partial(marks, _outcome(one), sum(one.gaps), one.builder)
        return replace(one, marked=tuple(map(marks_in, one.symbols)))

    return list(map(marked, productions))


def rules_without_value(productions: Iterable[Production]) -> frozenset[str]:
    """The `_rules` that are only words, and so give the builder around them nothing."""
    inlined = [one for one in productions if one.rule.startswith("_")]
    names = {one.rule for one in inlined}
    while giving := {
        one.rule
        for one in inlined
        if one.rule in names and not all(is_literal(symbol) or symbol in names for symbol in one.symbols)
    }:
        names -= giving
    return frozenset(names)


def _outcome(production: Production) -> tuple[str, str]:
    """What the production is told apart by: its builder, or the words that are its own value."""
    is_own_value = production.name == production.builder and all(map(is_literal, production.symbols))
    if is_own_value and not production.rule.startswith("_"):
        return production.rule, production.own_words
    return production.rule, production.builder


def _words_of(symbol: str, wordless: frozenset[str]) -> tuple[str, ...]:
    """The words that the symbol may be. A `_rule` of words counts as one word, by its name."""
    if is_literal(symbol):
        return tuple(next(spellings(f'"{choice}"')) for choice in choices(symbol))
    return (symbol,) if symbol in wordless else ()


def _marked(builder: str, symbol: str, wordings: set[_Wording], its_words: Sequence[str]) -> frozenset[str]:
    idle = word_list().idle.get(builder, frozenset())

    def is_always_said(word: str) -> bool:
        return all(any(all(are_synonyms(word, one) for one in each) for each in other) for other in wordings)

    words = {w for w in its_words if not (w in idle or is_filler(w) or is_always_said(w))}
    if not is_terminal(symbol):
        return frozenset(words)
    forms = (list(spellings(f'"{choice}"')) for choice in choices(symbol)) if words else ()
    return frozenset(form for each in forms if each[0] in words for form in each)
