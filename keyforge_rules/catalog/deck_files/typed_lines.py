"""The lines of a typed list that name cards, and which of their numbers are counts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from keyforge_rules.catalog import sets
from keyforge_rules.catalog.legality import DECK_SIZE, HOUSE_SIZE
from keyforge_rules.catalog.library import Library, index_of

_MOST_PARTS = 5  # around one title
_SET = "|".join(sets.SET_NAMES)
_COLLECTOR = rf"(?:(?:{_SET})[ #-]{{0,2}}[A-Z]?|#[A-Z]?|no\. ?|[ASRP](?=[0-9]{{2}}\b))[0-9]{{1,3}}"
_BEFORE = [
    re.compile(f"{pattern}(?P<rest>.+)", re.IGNORECASE)
    for pattern in (
        r"[(\[]?(?P<count>[0-9]{1,3})(?: ?[x×*][)\]]? |[x×*]| cop(?:y|ies) of )",
        r"[(\[]?[x×] ?(?P<count>[0-9]{1,3})[)\]]? ",
        rf"(?:[0-9]{{1,3}}[.)](?![0-9])|[(\[]?{_COLLECTOR}[)\]]?[.:]? )",
        r"[(\[]?(?P<bare>[0-9]{1,3})[)\]]?(?: ?[,;:|]| [-–—] | )",
    )
]
_AFTER = [
    re.compile(f"(?P<rest>.+?){pattern}", re.IGNORECASE)
    for pattern in (
        r"(?:[ ,:–-]{1,3}[(\[]?|[(\[]|(?=[×*]))[x×*] ?(?P<count>[0-9]{1,3})[)\]]?",
        r"[ ,:–-]{1,3}[(\[]?(?P<count>[0-9]{1,3}) ?(?:[x×]|copy|copies)[)\]]?",
        rf"[ ,:–-]{{1,3}}[(\[]?{_COLLECTOR}[)\]]?",
        r"(?:[ ,;:|=–—-]{1,3}| ?[(\[])(?P<bare>[0-9]{1,3})[)\]]?",
        r" ?[(\[](?P<aside>[^()\[\]]*)[)\]]",
    )
]
_DIGITS = re.compile("[0-9]+")


@dataclass(frozen=True, slots=True)
class CardLine:
    """A title, and what stands around it.

    `count` is set if the line marks one, as in `2x`. `bare` holds the numbers with no such mark, by their
    position: 0 is the first before the title, and -1 the last after it. `asides` are the words in brackets.
    """

    title: str
    count: int | None = None
    bare: tuple[tuple[int, str], ...] = ()
    asides: tuple[str, ...] = ()
    is_known: bool = False


def card_line(text: str, library: Library) -> CardLine:
    """The line taken apart. A title that we know is never cut, so `1-2 Punch` and `Plan 10` stay whole."""
    readings = [CardLine(text)]
    for _ in range(_MOST_PARTS):
        for reading in readings:
            if _is_title(reading.title, library):
                return replace(reading, is_known=True)
        shorter = list(dict.fromkeys(one for reading in readings for one in _with_a_part_off(reading)))
        if not shorter:
            break
        readings = shorter
    return readings[0]


def counts_of(lines: Sequence[CardLine], houses: Sequence[str], library: Library) -> list[int]:
    """How many copies each line stands for. `houses` has the heading that each is under.

    A bare number is a count, unless the list as a whole shows that those in its position are collector
    numbers or number the lines.
    """
    counts = [line.count for line in lines]
    for position in sorted(
        {position for line in lines for position, _ in line.bare}, key=lambda n: (n < 0, n)
    ):
        numbers = {at: number for at, line in enumerate(lines) if (number := dict(line.bare).get(position))}
        if any(len(number) == 3 and number[0] == "0" for number in numbers.values()):
            numbers = {at: number for at, number in numbers.items() if len(number) < 3}
        values = {at: int(number) for at, number in numbers.items()}
        counted = [values.get(at) if count is None else count for at, count in enumerate(counts)]
        are_labels = (
            _number_the_lines(values, houses)
            or _are_collector_numbers(values, lines, library)
            or (_total(counts) == DECK_SIZE and max(values.values(), default=0) > HOUSE_SIZE)
        )
        if _total(counted) == DECK_SIZE or not are_labels:
            counts = counted
    return [1 if count is None else count for count in counts]


def _is_title(text: str, library: Library) -> bool:
    # Look-ups ignore spaces and symbols, so "12 Punch" must not pass for "1-2 Punch", nor "Hull 2" for an id.
    card = library.get(text)
    return card is not None and (text == card.id or _DIGITS.findall(text) == _DIGITS.findall(card.name))


def _with_a_part_off(line: CardLine) -> Iterator[CardLine]:
    for is_before, patterns in ((True, _BEFORE), (False, _AFTER)):
        for found in filter(None, (pattern.fullmatch(line.title) for pattern in patterns)):
            parts, shorter = found.groupdict(), replace(line, title=found["rest"].strip())
            if "bare" in parts:
                taken = sum((position >= 0) == is_before for position, _ in line.bare)
                bare = (*line.bare, (taken if is_before else -1 - taken, found["bare"]))
                yield replace(shorter, bare=tuple(sorted(bare)))
            elif "aside" in parts:
                yield replace(shorter, asides=(found["aside"], *line.asides))
            elif "count" not in parts:
                yield shorter
            elif line.count is None:
                yield replace(shorter, count=int(found["count"]))


def _total(counts: Sequence[int | None]) -> int:
    return sum(1 if count is None else count for count in counts)


def _number_the_lines(values: dict[int, int], houses: Sequence[str]) -> bool:
    """Whether each is one more than the last, or starts again under a new heading."""
    return len(values) > 2 and all(
        values[at] == values[above] + 1 or (values[at] == 1 < values[above] and houses[at] != houses[above])
        for above, at in pairwise(values)
    )


def _are_collector_numbers(values: dict[int, int], lines: Sequence[CardLine], library: Library) -> bool:
    printed = (
        any(one.number.lstrip("0") == str(value) for one in index_of(library).find(lines[at].title) or ())
        for at, value in values.items()
    )
    return sum(printed) > max(2, len(values) * 3 // 4)
