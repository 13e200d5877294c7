"""Fixes that cannot change what a card means: a missing article, a word typed twice, a synonym.

Spellings are mended by the reader itself. Nothing here cuts a clause, or puts in a word of another sense.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import read_as
from keyforge_rules.checks.advice.parts import parses, stuck_at, words_of
from keyforge_rules.checks.findings import Finding, offset_of
from keyforge_rules.text.misreadings import in_case_of
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.synonyms import synonyms_of

_LOOKED_BACK = 3
# Each has a synonym in one of its senses only: "a power token" is a counter, and "a token" is not.
_OF_TWO_SENSES = frozenset(
    {"token", "tokens", "counter", "counters", "between", "if", "though", "place", "position", "last", "rest"}
)


class _Edit(NamedTuple):
    """The words `first` up to `last` give way to `new`."""

    first: int
    last: int
    new: str
    why: str


def safe_fix(card: Card, words: Sequence[Word]) -> Finding | None:
    """A finding whose suggestion makes the sentence read, if all the small edits that do so mean the same."""
    fixes: list[tuple[Finding, Reading]] = []
    for edit in _edits(words):
        tried = "an" if edit.new == "a" else edit.new  # "a" could be read as æmber
        if parses((*words[: edit.first], *words_of(tried), *words[edit.last :])):
            fix = _as_finding(edit, words, card.text)
            reading = read_as(card, fix.applied_to(card.text) or "")
            if not _is_faulty(reading, words[0].span.start, words[-1].span.end + len(edit.new)):
                fixes.append((fix, reading))
    agreed = all(reading.ok and reading.abilities == fixes[0][1].abilities for _, reading in fixes[1:])
    return fixes[0][0] if fixes and agreed else None


def _edits(words: Sequence[Word]) -> Iterator[_Edit]:
    at = stuck_at(words)
    for place in range(min(at, len(words) - 1), max(at - _LOOKED_BACK, 0) - 1, -1):
        word, typed = words[place].text, words[place].token.typed
        if place and word == words[place - 1].text:
            yield _Edit(place - 1, place + 1, words[place - 1].token.typed, f'"{typed}" is typed twice.')
        for article in ("the", "an" if word[0] in "aeiou" else "a") if word.isalpha() else ():
            yield _Edit(place, place, article, f'"{article}" is missing before "{typed}".')
        for synonym in sorted(synonyms_of(word) - {word}) if word not in _OF_TWO_SENSES else ():
            if synonym.isalpha():
                why = f'Here the game says "{synonym}" for "{typed}".'
                yield _Edit(place, place + 1, in_case_of(typed, synonym), why)


def _as_finding(edit: _Edit, words: Sequence[Word], text: str) -> Finding:
    start, end = words[edit.first].span.start, words[max(edit.last - 1, edit.first)].span.end
    if edit.first < edit.last:
        return Finding("unknown-phrase", edit.why, start, end, edit.new)
    opens_sentence = edit.first == 0 and text[start].isupper() and not words[0].roles
    new = (
        f"{edit.new.capitalize()} {text[start:end].lower()}"
        if opens_sentence
        else f"{edit.new} {text[start:end]}"
    )
    return Finding("unknown-phrase", edit.why, start, end, new)


def _is_faulty(reading: Reading, start: int, end: int) -> bool:
    for one in reading.diagnostics:
        at = offset_of(reading.text, one.line, one.column)
        if (one.severity == "error" or one.code == "agreement") and at < end and at + one.length > start:
            return True
    return False
