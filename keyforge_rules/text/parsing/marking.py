"""Finding the words of the grammar that a builder could not tell from other words, or from none.

A builder is given its alternative's parts, and not its words. So a word tells it something only by being in
every wording that leads to it. Any other word, be it one of a slash-list, optional, or in just one of several
alternatives, is *marked*, unless `grammar/synonyms.txt` excuses it. A sentence is refused if no builder takes
one of its marked words.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from keyforge_rules.text.parsing.productions import Production, choices, is_literal, is_terminal, spellings
from keyforge_rules.text.words.synonyms import are_synonyms, is_filler, word_list


def with_marks(productions: Sequence[Production]) -> list[Production]:
    """The productions, each with the words that are marked in each of its symbols."""
    wordless = rules_without_value(productions)
    alike: dict[tuple[str, str], list[Production]] = {}
    for one in productions:
        alike.setdefault(_outcome(one), []).append(one)

    def marked(one: Production) -> Production:
        # The words of an optional [part] tell the builder something by the part's being there.
        rivals = (other for other in alike[_outcome(one)] if sum(other.gaps) <= sum(one.gaps))
        wordings = [list(filter(None, (_words_of(s, wordless) for s in other.symbols))) for other in rivals]
        return replace(one, marked=tuple(_marked(one, symbol, wordings, wordless) for symbol in one.symbols))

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


def _words_of(symbol: str, wordless: frozenset[str]) -> list[str]:
    """The words that the symbol may be. A `_rule` of words counts as one word, by its name."""
    if is_literal(symbol):
        return [next(spellings(f'"{choice}"')) for choice in choices(symbol)]
    return [symbol] if symbol in wordless else []


def _marked(
    production: Production, symbol: str, wordings: list[list[list[str]]], wordless: frozenset[str]
) -> frozenset[str]:
    idle = word_list().idle.get(production.builder, frozenset())

    def is_always_said(word: str) -> bool:
        return all(any(all(are_synonyms(word, one) for one in each) for each in other) for other in wordings)

    words = {w for w in _words_of(symbol, wordless) if not (w in idle or is_filler(w) or is_always_said(w))}
    if not is_terminal(symbol):
        return frozenset(words)
    forms = (list(spellings(f'"{choice}"')) for choice in choices(symbol)) if words else ()
    return frozenset(form for each in forms if each[0] in words for form in each)
