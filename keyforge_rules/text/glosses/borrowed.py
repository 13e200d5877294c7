"""The terms of `grammar/borrowed.txt`, where a writer spells one out, as in "deathtouch (poison)"."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.words.idioms import lines_of, pattern_of
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.rewording import spelled
from keyforge_rules.text.words.word_patterns import Pattern


class SpelledOut(NamedTuple):
    """A sentence's words, with the explanation in place of the term that stood in this span."""

    words: list[Word]
    span: Span


def spelled_out(words: Sequence[Word]) -> SpelledOut | None:
    """The sentence without its first term that the words after it explain."""
    said = spelled(words)
    if {"(", ":", "-"}.isdisjoint(said):
        return None
    for term, sign in _terms():
        for start, mark, _ in term.matches(said):
            in_brackets = said[mark] == "(" and ")" in said[mark:]
            end = said.index(")", mark) if in_brackets else len(said)
            explanation = said[mark + 1 : end]
            has_its_number = _numbers(words[start:mark]) <= _numbers(words[mark:end])
            keeps_its_doer = "opponent" not in said[start:mark] or explanation[:1] == ["they"]
            is_set_off = in_brackets or (start == 0 and said[mark] != "(")
            if is_set_off and has_its_number and keeps_its_doer and sign.matches(explanation):
                span = Span(words[start].span.start, words[mark - 1].span.end)
                return SpelledOut([*words[:start], *words[mark + 1 : end], *words[end + 1 :]], span)
    return None


def _numbers(words: Sequence[Word]) -> set[object]:
    return {word.role("NUMBER") for word in words} - {None}


@cache
def _terms() -> tuple[tuple[Pattern, Pattern], ...]:
    lines = (line.partition(" := ") for _, line in lines_of(bundled("grammar") / "borrowed.txt"))
    return tuple((pattern_of(f'{{({term}) [#]}} ("(" | :/-)'), pattern_of(sign)) for term, _, sign in lines)
