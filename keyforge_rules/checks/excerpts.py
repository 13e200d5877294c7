"""The line that a diagnostic shows, with carets under the fault."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from keyforge_rules.display.plain import width_of

_BEFORE, _MARKED, _AFTER = 80, 100, 60  # the most characters shown of each part


class Excerpt(NamedTuple):
    """Two lines to print one above the other."""

    text: str
    carets: str


def excerpt(line: str, start: int, end: int) -> Excerpt:
    """The line around `line[start:end]`, cut to fit a terminal."""
    end = min(max(end, start + 1), start + _MARKED)
    before = ("…" if start > _BEFORE else "") + _visible(line[max(start - _BEFORE, 0) : start])
    marked = _visible(line[start:end])
    after = _visible(line[end : end + _AFTER]) + ("…" if len(line) > end + _AFTER else "")
    return Excerpt(
        (before + marked + after).rstrip(), " " * width_of(before) + "^" * max(width_of(marked), 1)
    )


def _visible(text: str) -> str:
    return text if text.isprintable() else "".join(map(_shown, text))


def _shown(character: str) -> str:
    if character.isspace():
        return " "
    return {"Cc": "\ufffd", "Cs": "\ufffd", "Cf": ""}.get(unicodedata.category(character), character)
