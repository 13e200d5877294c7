"""The open classes of words that the cards being read add to the language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f\ufeff]")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("i", "us"))
_PLURAL_ENDINGS = tuple(plural for plural, _ in _PLURALS)


def folded_words(text: str) -> list[str]:
    """The text's words, blind to case, accents, punctuation and the spelling of æmber."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("æ", "ae")
    return _WORD.findall(text.replace("aember", "amber"))


@dataclass(frozen=True)
class Vocabulary:
    """Card names as printed, and traits and houses in lower case."""

    names: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    houses: frozenset[str] = frozenset()

    def __or__(self, other: Vocabulary) -> Vocabulary:
        return Vocabulary(self.names | other.names, self.traits | other.traits, self.houses | other.houses)

    def __reduce__(self) -> tuple[type[Vocabulary], tuple[frozenset[str], ...]]:
        return Vocabulary, (self.names, self.traits, self.houses)  # without the indexes

    def narrowed(self, text: str) -> Vocabulary:
        """The part that could matter to this text: small, so it can travel with a card and key a cache."""
        words = set(folded_words(text))
        words.update([singular for word in words for singular in _singulars(word)])
        return Vocabulary(*(index.mentioned(words) for index in self._indexes))

    def spelled_out(self) -> str:
        """All of it as one string, the same in every run, for the key of a cache."""
        return repr([sorted(self.names), sorted(self.traits), sorted(self.houses)])

    @cached_property
    def _indexes(self) -> tuple[_Index, ...]:
        return _Index(self.names), _Index(self.traits), _Index(self.houses)


class _Index:
    """Entries, each filed under its longest word."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_word: dict[str, list[tuple[str, list[str]]]] = {}
        for entry in entries:
            if parts := folded_words(entry):
                self._by_word.setdefault(max(parts, key=len), []).append((entry, parts))

    def mentioned(self, words: set[str]) -> frozenset[str]:
        return frozenset(
            entry
            for word in words & self._by_word.keys()
            for entry, parts in self._by_word[word]
            if words.issuperset(parts)
        )


def _singulars(word: str) -> list[str]:
    if not word.endswith(_PLURAL_ENDINGS):
        return []
    return [word.removesuffix(plural) + singular for plural, singular in _PLURALS if word.endswith(plural)]
