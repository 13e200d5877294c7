"""The phrasebook, `cards/phrasebook.yaml`: how the card language says things, and the cues for each."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.text.words.spelling import stem
from keyforge_rules.text.words.tokens import tokens_of

FILE = "phrasebook.yaml"
_GAP, _NUMBER, _END = "*", "#", "$"
_LONGEST_GAP = 7
_LONGEST_QUERY = 200


@dataclass(frozen=True)
class Lesson:
    """How the card language says one kind of thing. Each of the `examples` is a card's whole text."""

    title: str
    advice: str
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return "\n  ".join([f"{self.title[0].upper()}{self.title[1:]}: {self.advice}", *self.examples])


class Cue(NamedTuple):
    """The words `first` up to `last` of a sentence call for a lesson. Rarer words have more `weight`."""

    lesson: Lesson
    first: int
    last: int
    weight: float


def phrases(query: str = "") -> tuple[Lesson, ...]:
    """The lessons about a word or a phrase, the likeliest first; or with no query, all of them.

    The word may be everyday English or another game's. A lesson that is not about it, but has examples that
    use it, comes with only those.

    >>> phrases("mill")[0].title
    'discarding from a deck'
    """
    book, stems = phrasebook(), stems_of(token.word for token in tokens_of(query[:_LONGEST_QUERY]))
    if not query.strip():
        return tuple(book.lessons.values())
    found = {cue.lesson.title: cue.lesson for cue in sorted(book.cues_in(stems), key=lambda cue: -cue.weight)}
    for lesson in book.lessons.values() if stems else ():
        if _has(lesson.title, stems):
            found.setdefault(lesson.title, lesson)
    for lesson in book.lessons.values() if stems else ():
        if examples := tuple(example for example in lesson.examples if _has(example, stems)):
            found.setdefault(lesson.title, Lesson(lesson.title, lesson.advice, examples))
    return tuple(found.values())


def stems_of(words: Iterable[str]) -> list[str]:
    """The words as the phrasebook compares them: without endings, and with all numbers alike."""
    return [_NUMBER if word.isdigit() else stem(word) for word in words]


class Phrasebook:
    """The lessons by title, with their cues, and an index of their examples."""

    def __init__(self, entries: Iterable[dict[str, str]]) -> None:
        self.lessons: dict[str, Lesson] = {}
        self._cues: dict[str, list[tuple[Lesson, re.Pattern[str], list[str]]]] = {}
        for entry in entries:
            examples = tuple(entry["examples"].strip().splitlines())
            lesson = self.lessons[entry["title"]] = Lesson(entry["title"], entry["advice"], examples)
            for cue in entry["cues"].split(", "):
                stems = stems_of(cue.split())
                self._cues.setdefault(stems[0], []).append((lesson, _pattern(stems), stems))
        self._terms = {
            example: _terms_of(_stems_in(example))
            for one in self.lessons.values()
            for example in one.examples
        }
        counts = Counter(term for terms in self._terms.values() for term in terms)
        self._rarity = {term: math.log(len(self._terms) / count) for term, count in counts.items()}

    def cues_in(self, stems: Sequence[str]) -> Iterator[Cue]:
        """Each place in a sentence that calls for a lesson."""
        for first, word in enumerate(stems):
            for lesson, pattern, words in self._cues.get(word, ()):
                if found := pattern.match("".join(f"{one} " for one in stems[first:])):
                    unseen = math.log(len(self._terms)) + 1  # a word of no example is the most telling
                    weight = sum(self._rarity.get(one, unseen) for one in words if one not in (_GAP, _END))
                    yield Cue(lesson, first, first + found[0].count(" "), weight)

    def nearest_examples(
        self, sentence: Sequence[str], part: Sequence[str], lesson: Lesson | None
    ) -> list[str]:
        """The examples, of one lesson or of all, by how many rare words and pairs they share with a sentence.

        Those of its `part` count double.
        """
        wanted = Counter([*_terms_of(sentence), *_terms_of(part)])

        def likeness(example: str) -> float:
            terms = self._terms[example]
            return sum(
                self._rarity[term] * wanted[term] for term in sorted(terms & wanted.keys())
            ) / math.pow(len(terms), 0.3)

        return sorted(lesson.examples if lesson else self._terms, key=lambda example: -likeness(example))


@cache
def phrasebook() -> Phrasebook:
    """The phrasebook, read once."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return Phrasebook(yaml.load((bundled("cards") / FILE).read_text(encoding="utf-8"), loader)["lessons"])


def _pattern(stems: Sequence[str]) -> re.Pattern[str]:
    special = {_GAP: rf"(?:\S+ ){{0,{_LONGEST_GAP}}}?", _END: "(?=, |$)"}
    return re.compile("".join(special.get(one) or f"{re.escape(one)} " for one in stems))


@lru_cache(maxsize=2048)
def _stems_in(text: str) -> list[str]:
    return stems_of(token.word for token in tokens_of(text))


def _has(text: str, stems: Sequence[str]) -> bool:
    return f" {' '.join(stems)} " in f" {' '.join(_stems_in(text))} "


def _terms_of(stems: Sequence[str]) -> frozenset[str]:
    return frozenset((*stems, *map(" ".join, pairwise(stems))))
