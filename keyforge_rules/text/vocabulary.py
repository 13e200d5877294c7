"""The open classes of words that the cards being read add to the language."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Vocabulary:
    """Card names as printed, and traits and houses in lower case."""

    names: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    houses: frozenset[str] = frozenset()

    def narrowed(self, text: str) -> Vocabulary:
        """The part that could matter to this text: small, so it can travel with a card and key a cache."""
        words = set(_WORD.findall(text.casefold()))
        words |= {word[:-cut] + end for word in words for cut, end in _singular_endings(word)}
        names = frozenset(
            name
            for word in words
            for name, parts in self._names_by_word.get(word, ())
            if words.issuperset(parts)
        )

        def mentioned(entries: frozenset[str]) -> frozenset[str]:
            return frozenset(entry for entry in entries if words.issuperset(_WORD.findall(entry)))

        return Vocabulary(names, mentioned(self.traits), mentioned(self.houses))

    @cached_property
    def _names_by_word(self) -> dict[str, list[tuple[str, list[str]]]]:
        index: dict[str, list[tuple[str, list[str]]]] = {}
        for name in self.names:
            if parts := _WORD.findall(name.casefold()):
                index.setdefault(max(parts, key=len), []).append((name, parts))
        return index


def _singular_endings(word: str) -> list[tuple[int, str]]:
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    return [(len(plural), singular) for plural, singular in endings if word.endswith(plural)]
