"""Patterns over the words of a sentence, as `grammar/idioms/README.md` describes them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from keyforge_rules.text.parsing.productions import choices, spellings

_PART = re.compile(r'"[^"]"|!?<[^>]+>|!?(?:[^\s()\[\]{}|]+(?:\(e?s\))?)+|\S')
_HOLE = re.compile(r"[A-Z_]+…?")
_ENDS_A_GAP = frozenset(",;:.")
_LONGEST_GAP = 16
_FIGURE = "#"


@dataclass(frozen=True, slots=True)
class OneOf:
    """One word. Of those of its spellings that can end in -s, `endings` has the ending: "s", or ""."""

    words: frozenset[str]
    endings: dict[str, str]


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several runs of parts. It has a `name` if it is a class."""

    runs: tuple[tuple[Part, ...], ...]
    name: str = ""


@dataclass(frozen=True, slots=True)
class Gap:
    """One or more words: "…", "……", or a hole such as CARDS."""

    name: str


@dataclass(frozen=True, slots=True)
class Not:
    """No words, where the `part` does not follow; or, `behind`, where it is not the word before."""

    part: Part
    behind: bool


Part = OneOf | Choice | Gap | Not | str
"""A string is one of the marks ^ $ { }."""


class Found(NamedTuple):
    """The words `start` to `end`, which a class, a gap or a brace matched.

    A word that can end in -s is found as "(s)" if it does, and as "()" if not.
    """

    name: str
    start: int
    end: int


class Match(NamedTuple):
    """The stretch between a pattern's braces, and what was found in it."""

    start: int
    end: int
    found: tuple[Found, ...]


class Pattern:
    """A run of parts, with braces around the stretch that it is about."""

    def __init__(self, source: str, classes: Mapping[str, Choice]) -> None:
        self.parts = (choice_of(source, classes),) if "{" not in source else _run_of(source, classes)
        self.parts = self.parts if "{" in self.parts else ("{", *self.parts, "}")
        self._needs = [words for part in self.parts if (words := _telling_words(part))]

    def matches(self, said: Sequence[str]) -> list[Match]:
        """Every way in which it occurs among these words."""
        if any(words.isdisjoint(said) for words in self._needs):
            return []
        ways = (found for at in range(len(said) + 1) for _, found in _ends(self.parts, said, at, ()))
        return list(dict.fromkeys(map(_between_braces, ways)))


def choice_of(source: str, classes: Mapping[str, Choice], name: str = "") -> Choice:
    """The alternatives that `|` sets apart."""
    return Choice(_runs(iter(_PART.findall(source)), classes, at_start=True), name)


def is_hole(name: str) -> bool:
    """Whether it names a phrase of the grammar, as CARDS does."""
    return bool(_HOLE.fullmatch(name))


def _run_of(source: str, classes: Mapping[str, Choice]) -> tuple[Part, ...]:
    """Braces hold a choice, as brackets do."""
    (run,) = choice_of(source.replace("{", "{(").replace("}", ")}"), classes).runs
    return run


def _runs(
    pieces: Iterator[str], classes: Mapping[str, Choice], *, at_start: bool = False
) -> tuple[tuple[Part, ...], ...]:
    runs: list[list[Part]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            runs.append([])
        elif piece in "([":
            runs[-1].append(Choice(_runs(pieces, classes) + (((),) if piece == "[" else ())))
        elif piece.startswith("!"):
            behind = at_start and all(isinstance(part, Not) for part in runs[-1])
            runs[-1].append(Not(_part(piece[1:], classes), behind))
        else:
            runs[-1].append(_part(piece, classes))
    return tuple(map(tuple, runs))


def _part(piece: str, classes: Mapping[str, Choice]) -> Part:
    if piece in ("^", "$", "{", "}"):
        return piece
    if piece in ("…", "……") or is_hole(piece):
        return Gap(piece)
    if piece.startswith("<"):
        return classes[piece]
    forms = [list(spellings(f'"{one}"')) for one in choices('"' + piece.strip('"') + '"')]
    endings = {form: ending for one in forms if one[1:] for form, ending in zip(one, ("", "s"), strict=True)}
    return OneOf(frozenset(chain(*forms)), endings)


def _telling_words(part: Part) -> frozenset[str]:
    """Words, one of which is in every sentence that the part occurs in. None if that is not known."""
    if isinstance(part, OneOf) and _FIGURE not in part.words:
        return part.words
    if isinstance(part, Choice):
        each = [next(filter(None, map(_telling_words, run)), None) for run in part.runs]
        if all(each):
            return frozenset().union(*filter(None, each))
    return frozenset()


def _ends(
    parts: Sequence[Part], said: Sequence[str], at: int, found: tuple[Found, ...]
) -> Iterator[tuple[int, tuple[Found, ...]]]:
    """Each place where the parts can end if they begin `at` this word, and what they found on the way."""
    if not parts:
        yield at, found
        return
    part, rest = parts[0], parts[1:]
    if isinstance(part, OneOf):
        if at < len(said) and (said[at] in part.words or (_FIGURE in part.words and said[at].isdigit())):
            ending = (Found(f"({part.endings[said[at]]})", at, at + 1),) if said[at] in part.endings else ()
            yield from _ends(rest, said, at + 1, found + ending)
    elif isinstance(part, Choice):
        for run in part.runs:
            for end, within in _ends(run, said, at, found):
                whole = (*found, Found(part.name, at, end)) if part.name else within
                yield from _ends(rest, said, end, whole)
    elif isinstance(part, Gap):
        for end in range(at + 1, len(said) + 1):
            if part.name != "……" and (said[end - 1] in _ENDS_A_GAP or end - at > _LONGEST_GAP):
                break
            yield from _ends(rest, said, end, (*found, Found(part.name, at, end)))
    elif isinstance(part, Not):
        if at < part.behind or not any(_ends((part.part,), said, at - part.behind, ())):
            yield from _ends(rest, said, at, found)
    elif part in "{}":
        yield from _ends(rest, said, at, (*found, Found(part, at, at)))
    elif at == (0 if part == "^" else len(said)):
        yield from _ends(rest, said, at, found)


def _between_braces(found: tuple[Found, ...]) -> Match:
    names = [one.name for one in found]
    opening, closing = names.index("{"), names.index("}")
    return Match(found[opening].start, found[closing].start, found[opening + 1 : closing])
