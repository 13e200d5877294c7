"""Users' text, made safe to show, and the small wordings that boards and sentences share."""

from __future__ import annotations

import re
import unicodedata

NAMES = ("A", "B")
"""What the two players are called, unless they are given names."""

# Controls, marks that reorder text, and what XML 1.0 cannot hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")


def one_line(text: str) -> str:
    """The text on one line, with nothing in it that could drive a terminal or spoil a document."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", _BREAKS.sub(" ", text))


def width_of(text: str) -> int:
    """How many terminal cells the text takes."""
    return sum(
        0 if unicodedata.category(letter) in ("Mn", "Me", "Cf") else 1 + _is_wide(letter) for letter in text
    )


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


def shortened(text: str, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than so many cells."""
    if width_of(text) <= width:
        return text
    kept = text[: 2 * width]
    while kept and width_of(kept) >= width:
        kept = kept[:-1]
    return kept.rstrip() + "…"


def wrapped(text: str, width: int, most: int) -> list[str]:
    """The text's words in at most so many lines of so many cells."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, width) for line in lines]


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def possessive(name: str) -> str:
    """`Ann's`; for a player called "You", `Your`."""
    return f"{name}r" if name.lower() == "you" else f"{name}'s"
