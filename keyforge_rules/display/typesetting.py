"""Breaking a card's text into lines that fit a box, with no font at hand.

Widths are Helvetica's, which Arial and Liberation Sans share. Each piece is drawn to the width that is
measured here, so the text also fits where another font stands in.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_letters
from typing import Literal, NamedTuple

from keyforge_rules.display.plain import one_line, width_of

Style = Literal["plain", "bold", "italic", "amber", "damage"]
"""The last two are icons."""

LEADING, PARAGRAPH_GAP = 1.24, 0.36  # in ems
_ICON = 1.0
_LETTERS = {  # in hundredths of an em
    False: "56 56 50 56 56 28 56 56 22 22 50 22 83 56 56 56 56 33 50 28 56 50 72 50 50 50 "
    "67 67 72 72 67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61 72 67 94 67 67 61",
    True: "56 61 56 61 56 33 61 61 28 28 56 28 89 61 61 61 61 39 56 33 61 56 78 56 56 50 "
    "72 72 72 72 67 61 78 72 28 56 72 61 83 72 78 67 78 72 67 61 72 67 94 67 67 61",
}
_MARKS = {" .,:;/!": 28, "'’‘": 22, '-()"“”': 34, "0123456789+–?": 56, "æ": 89, "Æ—": 100, "•": 35}
_WIDTHS = {
    bold: dict(zip(ascii_letters, map(int, widths.split()), strict=True))
    | {mark: width for marks, width in _MARKS.items() for mark in marks}
    for bold, widths in _LETTERS.items()
}
_LABEL = r"[A-Z][\w/]*(?: [\w/]+){0,4}:"
_BEFORE_LABEL = re.compile(rf'(?P<quotation>["“][^"“”]*["”]|\([^()]*\))|(?<=[.)]) (?={_LABEL})')
_STYLED = re.compile(
    rf'(?P<italic>\([^()]*[.!]\))|(?:^|(?<=[.)] )|(?<=["“]))(?P<bold>{_LABEL})'
    r"|(?<=[\dX])(?:(?P<amber>A| Æmber)|(?P<damage>D))\b"
)
_STYLES: tuple[Style, ...] = ("italic", "bold", "amber", "damage")


class Piece(NamedTuple):
    """Letters of one style, or an icon. `start` and `width` are in ems."""

    text: str
    style: Style
    start: float
    width: float


Line = list[Piece]


def ems(text: str, *, bold: bool = False) -> float:
    """How wide the text is, in ems."""
    widths = _WIDTHS[bold]
    letters = unicodedata.normalize("NFD", text) if text.isalpha() and width_of(text) == len(text) else text
    return sum(widths.get(letter) or (0, 62, 100)[width_of(letter)] for letter in letters) / 100


def paragraphs_of(text: str, measure: float) -> list[list[Line]]:
    """The text's paragraphs, each as lines of at most `measure` ems. A label starts a new one."""
    broken = _BEFORE_LABEL.sub(lambda found: found["quotation"] or "\n", text)
    return [_lines(one_line(paragraph), measure) for paragraph in broken.splitlines() if paragraph.strip()]


def height_of(paragraphs: list[list[Line]]) -> float:
    """How tall they stand, in ems."""
    return LEADING * sum(map(len, paragraphs)) + PARAGRAPH_GAP * max(len(paragraphs) - 1, 0)


def _lines(paragraph: str, measure: float) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0.0
    for word in _words(paragraph):
        gap = ems(" ") if used else 0.0
        if used and used + gap + sum(_width(*letter) for letter in word) > measure:
            lines.append([])
            used = gap = 0.0
        for letter, style in word:
            width = _width(letter, style)
            if used and used + gap + width > measure:  # a word longer than a line
                lines.append([])
                used = gap = 0.0
            line = lines[-1]
            if line and line[-1].style == style and style not in ("amber", "damage"):
                last = line.pop()
                line.append(
                    last._replace(text=last.text + " " * bool(gap) + letter, width=last.width + gap + width)
                )
            else:
                line.append(Piece(letter, style, used + gap, width))
            used, gap = used + gap + width, 0.0
    return lines


def _width(letter: str, style: Style) -> float:
    return _ICON if style in ("amber", "damage") else ems(letter, bold=style == "bold")


def _words(paragraph: str) -> Iterator[list[tuple[str, Style]]]:
    word: list[tuple[str, Style]] = []
    for letter, style in (*_letters(paragraph), (" ", "plain")):
        if letter != " ":
            word.append((letter, style))
        elif word:
            yield word
            word = []


def _letters(paragraph: str) -> Iterator[tuple[str, Style]]:
    """Labels are bold, reminders are in italics, and the A or D after a number is an icon."""
    done = 0
    for found in _STYLED.finditer(paragraph):
        yield from ((letter, "plain") for letter in paragraph[done : found.start()])
        style = next(style for style in _STYLES if found[style])
        yield from ((letter, style) for letter in (found[0] if style in ("bold", "italic") else "*"))
        done = found.end()
    yield from ((letter, "plain") for letter in paragraph[done:])
