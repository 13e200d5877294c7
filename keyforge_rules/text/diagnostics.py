"""What can be wrong with card text, and where."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]

MOST_CHARACTERS = 2000
MOST_WORDS = 80

CODES: dict[str, tuple[Severity, str]] = {
    "too-long": ("error", f"Text over {MOST_CHARACTERS} characters, or a sentence over {MOST_WORDS} words."),
    "too-complex": ("error", "A sentence that can be taken apart in too many ways to try them all."),
    "unknown-word": ("error", "A word that is not in the game's language, nor a known trait or card name."),
    "unknown-phrase": ("error", "Known words in an order that means nothing."),
    "unused-word": ("error", "A word whose meaning would be lost in the place where it stands."),
    "not-english": ("error", "Text in another language."),
    "bad-definition": ("error", "A set's own keyword or label whose definition cannot be used."),
    "ambiguous": ("error", "A sentence with two readings."),
    "unbound-reference": ("error", '"It", "that creature", X or "if you do" with nothing to refer to.'),
    "missing-label": ("error", "An instruction with nothing to say when it happens."),
    "missing-effect": ("error", 'A label, or "Choose one:", with nothing after it.'),
    "missing-duration": ("error", "A lasting effect with nothing to say how long it lasts."),
    "unsupported-phrase": ("error", "Phrases that are each understood, but have no meaning together."),
    "dropped-instruction": (
        "error",
        "A rule in brackets, where it would be taken for a reminder, or an untrue gloss.",
    ),
    "outdated-wording": ("warning", "A wording that the publisher has since replaced."),
    "loose-wording": ("warning", "Shorthand, a loose phrase or another game's word, and how it was read."),
    "unread-reminder": ("warning", "Words in brackets that do nothing, and are no usual reminder."),
    "stray-punctuation": ("warning", "A full stop, bracket or quotation mark too many or too few."),
    "agreement": ("warning", 'A singular for a plural or the reverse, as in "1 cards".'),
}
"""Each code's severity and meaning. Codes are stable."""


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes thrice as long to make
class Span:
    """A stretch of the text as it was typed: `text[start:end]`."""

    start: int
    end: int

    def place_in(self, text: str) -> tuple[int, int]:
        """The line and column where it begins, counting from 1."""
        lines = (text[: self.start] + "|").splitlines()
        return len(lines), len(lines[-1])


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault. `suggestion` is text to put in place of the `length` characters at `line` and `column`."""

    severity: Severity
    code: str
    message: str
    line: int = 1
    column: int = 1
    length: int = 0
    suggestion: str | None = None


@dataclass(frozen=True, slots=True)
class Fault:
    """A diagnostic that is not yet tied to lines and columns."""

    code: str
    message: str
    span: Span
    suggestion: str | None = None

    def in_text(self, text: str) -> Diagnostic:
        """The diagnostic for the text that the span lies in."""
        line, column = self.span.place_in(text)
        length = self.span.end - self.span.start
        return Diagnostic(CODES[self.code][0], self.code, self.message, line, column, length, self.suggestion)


class MeaningError(Exception):
    """Raised while a parsed sentence is given meaning. `label` is that of the node at fault, if known."""

    def __init__(self, code: str, message: str, label: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.label = label
