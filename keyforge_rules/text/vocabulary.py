"""The open classes of words that the cards being read add to the language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Literal

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f\ufeff]")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("i", "us"))
_PLURAL_ENDINGS = tuple(plural for plural, _ in _PLURALS)
_FEW = 40
"""Each card has a vocabulary of its own, with too few words for their indexes to be worth keeping."""


def folded_words(text: str) -> list[str]:
    """The text's words, blind to case, accents, punctuation and the spelling of æmber."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).replace("æ", "ae")
    return _WORD.findall(text.replace("aember", "amber"))


DefinitionKind = Literal["keyword", "label"]


@dataclass(frozen=True)
class Definition:
    """A set's own keyword or label, defined in the card language.

    A keyword's `text` is the abilities that it stands for, with X for its value: "After Reap: Draw X cards."
    A label's is its trigger: "After you play an action card".
    """

    kind: DefinitionKind
    name: str
    text: str


@dataclass(frozen=True)
class Vocabulary:
    """Card names as printed, traits and houses in lower case, and a set's own keywords and labels."""

    names: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    houses: frozenset[str] = frozenset()
    definitions: tuple[Definition, ...] = ()

    def __or__(self, other: Vocabulary) -> Vocabulary:
        """The words of both. Where both define a name, the other's definition holds."""
        by_name = {tuple(folded_words(one.name)): one for one in self.definitions + other.definitions}
        words = self.names | other.names, self.traits | other.traits, self.houses | other.houses
        return Vocabulary(*words, tuple(by_name.values()))

    def __reduce__(self) -> tuple[type[Vocabulary], tuple[object, ...]]:
        return Vocabulary, (self.names, self.traits, self.houses, self.definitions)  # without the indexes

    def narrowed(self, text: str) -> Vocabulary:
        """The part that could matter to this text: small, so it can travel with a card and key a cache."""
        if not (self.names or self.traits or self.houses or self.definitions):
            return self
        words = set(folded_words(text))
        used: set[Definition] = set()
        while more := {one for one in self.definitions if words.issuperset(folded_words(one.name))} - used:
            used |= more
            words.update(word for one in more for word in folded_words(one.text))
        plurals = [word for word in words if word.endswith(_PLURAL_ENDINGS)]
        words.update(*map(singulars_of, plurals))
        classes = self.names, self.traits, self.houses
        indexes = self._indexes if sum(map(len, classes)) > _FEW else map(_Index, classes)
        names, traits, houses = (index.mentioned(words) for index in indexes)
        return Vocabulary(names, traits, houses, tuple(sorted(used, key=astuple)))

    @cached_property
    def _indexes(self) -> tuple[_Index, ...]:
        return _Index(self.names), _Index(self.traits), _Index(self.houses)


def keyword_id(name: str) -> str:
    """A set's own keyword as the AST names it: "Blood Rage" is `blood-rage`."""
    return "-".join(folded_words(name))


def cache_key(vocabulary: Vocabulary) -> str:
    """All of it as one string, the same in every run."""
    return repr(
        [*map(sorted, (vocabulary.names, vocabulary.traits, vocabulary.houses)), vocabulary.definitions]
    )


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


def plurals_of(word: str) -> list[str]:
    """The words that could be its plural."""
    return [word.removesuffix(singular) + plural for plural, singular in _PLURALS if word.endswith(singular)]


def singulars_of(word: str) -> list[str]:
    """The words that it could be the plural of."""
    return [word.removesuffix(plural) + singular for plural, singular in _PLURALS if word.endswith(plural)]
