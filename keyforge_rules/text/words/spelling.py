"""Which known word a mistyped one is nearest to, and which words are forms of one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

_ENDING = re.compile(r"(?<=\w\w\w)(?:ing|ed|(?<!s)s)$|(?<=^us)(?:ing|ed)$")
_FINAL_VOWEL = re.compile(r"(?<=\w\w)(?:ie|[eiy])$")
_DOUBLED = re.compile(r"([glnpt])\1$")


def distance(typed: str, known: str) -> int:
    """How many letters must be added, dropped, changed or swapped with the next."""
    before: list[int] = []
    above = list(range(len(known) + 1))
    for i, letter in enumerate(typed, 1):
        row = [i]
        for j, other in enumerate(known, 1):
            cost = min(above[j] + 1, row[-1] + 1, above[j - 1] + (letter != other))
            if i > 1 and j > 1 and letter == known[j - 2] and typed[i - 2] == other:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        before, above = above, row
    return above[-1]


def nearest(typed: str, words: Iterable[str], within: int) -> list[str]:
    """The words no further off than `within`, the likeliest first."""
    letters = set(typed)
    close = (w for w in words if abs(len(w) - len(typed)) <= within and len(letters - set(w)) <= within)
    scored = sorted(
        (
            distance(typed, word),
            sorted(word) != sorted(typed),
            word[0] != typed[0],
            word[-1] == "s" != typed[-1],
            -len(word),
            word,
        )
        for word in close
    )
    return [word for steps, *_, word in scored if steps <= within]


def is_near_miss(typed: str, words: Iterable[str]) -> bool:
    """Whether one slip of the finger would explain it."""
    return bool(nearest(typed, words, 1))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What "ready", "readies" and "readied" have in common. It need not be a word."""
    return _FINAL_VOWEL.sub("", _DOUBLED.sub(r"\1", _ENDING.sub("", word)))
