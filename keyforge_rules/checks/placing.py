"""Tying findings to what the user typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.printing import CardFile, Fault, Printing
from keyforge_rules.checks.codes import SEVERITIES
from keyforge_rules.checks.excerpts import Excerpt, excerpt
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.report import Diagnostic
from keyforge_rules.documents import Place, Source
from keyforge_rules.text.diagnostics import Span

_VALUE = re.compile(r"""\[[^\]]*\]|"[^"]*"|'[^']*'|[^,;:|\t#}\]]*[^,;:|#}\]\s]""")


@dataclass(frozen=True)
class Entry:
    """A card to check, with its place in a file if it has one."""

    card: Card
    printing: Printing | None = None
    file: CardFile | None = None

    @property
    def path(self) -> str | None:
        return None if self.file is None else str(self.file.path)

    def faults(self) -> list[Diagnostic]:
        """What the file's reader found wrong with the card's facts."""
        return self._placed(self.printing.faults if self.printing else ())

    def remarks(self) -> list[Diagnostic]:
        """What the file's reader left out or had to assume, and whether a later file overrides the card."""
        return self._placed(self.printing.remarks if self.printing else ())

    def diagnostic(self, finding: Finding) -> Diagnostic:
        """The finding, at its place."""
        if finding.fact == "text":
            return self._in_text(finding)
        if self.printing is None:
            return self._made(finding, Place(""), Place(""), None)
        return self._at_value(finding, self.printing.place(finding.fact))

    def _placed(self, faults: Iterable[Fault]) -> list[Diagnostic]:
        return [self._at_value(Finding(one.code, _as_sentence(one.message)), one.place) for one in faults]

    def _in_text(self, finding: Finding) -> Diagnostic:
        text, start, end = self.card.text, finding.start, finding.end
        if self.printing is not None and self.file is not None and isinstance(self.file.source, Source):
            first, last = (self.printing.origin.place("text", offset) for offset in (start, end))
            if text[end : end + 1].strip() and text[start:end][-1:].isspace():
                last = self.printing.origin.place("text", end - 1)
            line = self.file.source.line(first.line)
            stop = last.column - 1 if last.line == first.line else len(line)
            return self._made(finding, first, last, excerpt(line, first.column - 1, stop))
        first, last = (Place("", *Span(offset, offset).place_in(text)) for offset in (start, end))
        line = (text + " ").splitlines()[first.line - 1]
        shown = excerpt(line, first.column - 1, first.column - 1 + end - start)
        if self.printing is not None:  # a workbook has cells, but no lines
            first = last = self.printing.place("text")
        return self._made(finding, first, last, shown)

    def _at_value(self, finding: Finding, place: Place) -> Diagnostic:
        if self.file is None or not isinstance(self.file.source, Source):
            return self._made(finding, place, place, None)
        line = self.file.source.line(place.line)
        value = _VALUE.match(line, place.column - 1)
        stop = value.end() if value else place.column
        last = Place(place.path, place.line, stop + 1)
        return self._made(finding, place, last, excerpt(line, place.column - 1, stop))

    def _made(self, finding: Finding, first: Place, last: Place, shown: Excerpt | None) -> Diagnostic:
        return Diagnostic(
            severity=SEVERITIES[finding.code],
            code=finding.code,
            message=finding.message,
            path=self.path,
            line=first.line,
            column=first.column,
            end_line=last.line,
            end_column=last.column,
            cell=first.cell,
            suggestion=finding.suggestion,
            fixed_text=finding.applied_to(self.card.text),
            _card=self.card.name,
            _excerpt=shown,
        )


def _as_sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith("?") else ".")
