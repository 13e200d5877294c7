"""The idioms of `grammar/idioms/`, whose README explains a line, and the doubts of `grammar/doubts.txt`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.text.words.word_patterns import Choice, Pattern, choice_of

_IDIOM = re.compile(r"(?P<rival>or )?(?P<kind>\S+): (?P<pattern>.+?) =>(?P<meaning>.*)")
_GUARD = re.compile(r"\s+(?P<sort>only|not) after (?P<pattern>.+)")


class Kind(NamedTuple):
    """A phrase of one of these rules, which may have more words `before` or `after` those in question."""

    rules: frozenset[str]
    before: bool
    after: bool


@dataclass(slots=True, eq=False)
class Idiom:
    """A loose phrase, and the game's own words for it. One with no `kind` is only a spelling.

    Idioms of one `family` are the rival meanings of one phrase. A `guard` is a pattern, and whether it must
    occur in the words before the phrase or must not. One for a `second_try` is also applied to a sentence
    that parses, if the card then has no meaning.
    """

    place: str
    kind: Kind | None
    pattern: Pattern
    meaning: tuple[str, ...]
    family: str
    guards: list[tuple[Pattern, bool]] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    second_try: bool = False


@cache
def idioms() -> tuple[Idiom, ...]:
    """Every idiom of the folder."""
    found: list[Idiom] = []
    for file in sorted((bundled("grammar") / "idioms").glob("[!_]*.txt")):
        for number, line in lines_of(file):
            if guard := _GUARD.fullmatch(line):
                found[-1].guards.append((pattern_of(guard["pattern"]), guard["sort"] == "only"))
            elif line.strip() == "also if it parses":
                found[-1].second_try = True
            elif line.startswith(" "):
                found[-1].examples.append(line.strip())
            elif parts := _IDIOM.fullmatch(line):
                place = f"{file.name}:{number}"
                kind = None if parts["kind"] == "spelling" else kind_named(parts["kind"])
                meaning = tuple(word.strip('"') for word in re.findall(r"<[^>]+>|\S+", parts["meaning"]))
                family = found[-1].family if parts["rival"] else place
                found.append(Idiom(place, kind, pattern_of(parts["pattern"]), meaning, family))
            else:
                raise ValueError(f'{file}:{number}: an idiom is written "kind: pattern => meaning".')
    return tuple(found)


@cache
def doubts() -> tuple[tuple[Pattern, str], ...]:
    """Loose phrases that have no one meaning, each with the advice that its refusal gives."""
    lines = (line.partition(" !> ") for _, line in lines_of(bundled("grammar") / "doubts.txt"))
    return tuple((pattern_of(pattern), advice) for pattern, _, advice in lines)


@cache
def kind_named(name: str) -> Kind:
    """The kind that is written so: `Verb…`, `rate`, `…clause/statement`, or in capitals for a hole."""
    groups = {group.lower(): rules.split() for group, rules in definitions() if not group.startswith("<")}
    names = name.strip("…").split("/")
    rules = (
        rule for one in names for rule in (groups.get(one.lower()) if one[0].isupper() else None) or [one]
    )
    return Kind(frozenset(map(str.lower, rules)), name.startswith("…"), name.endswith("…"))


def pattern_of(source: str) -> Pattern:
    """The pattern that is written so, with the folder's classes."""
    return Pattern(source, _classes())


def lines_of(file: Path) -> Iterator[tuple[int, str]]:
    """The lines of a list, with their numbers, but for comments and blanks."""
    lines = enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("#"))


@cache
def _classes() -> dict[str, Choice]:
    classes: dict[str, Choice] = {}
    for name, members in definitions():
        if name.startswith("<"):
            classes[name] = choice_of(members, classes, name)
    return classes


@cache
def definitions(file_name: str = "_classes.txt") -> list[tuple[str, str]]:
    """The two sides of each `:=` in a file of the folder. One goes on in the indented lines below it."""
    text = "\n".join(line for _, line in lines_of(bundled("grammar") / "idioms" / file_name))
    return re.findall(r"(.+) := (.+)", text.replace("\n ", " "))
