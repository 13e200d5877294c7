"""A fault of a card, before it is tied to a place in a file."""

from __future__ import annotations

import re
from typing import NamedTuple

from keyforge_rules.text.diagnostics import Span


class Finding(NamedTuple):
    """It is about `text[start:end]`, or else about another `fact` of the card, such as its power."""

    code: str
    message: str
    start: int = 0
    end: int = 0
    suggestion: str | None = None
    fact: str = "text"

    def applied_to(self, text: str) -> str | None:
        """The text with the suggestion taken."""
        if self.suggestion is None or self.fact != "text":
            return None
        return text[: self.start] + self.suggestion + text[self.end :]


def narrowed(text: str, span: Span, pattern: str) -> tuple[int, int]:
    """The first match within the span, or else the whole span."""
    found = re.compile(pattern, re.IGNORECASE).search(text, span.start, span.end)
    return found.span() if found else (span.start, span.end)


def offset_of(text: str, line: int, column: int) -> int:
    """The index of the character at a line and column."""
    return min(sum(map(len, text.splitlines(keepends=True)[: line - 1])) + column - 1, len(text))
