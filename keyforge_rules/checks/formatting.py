"""Rewriting the card text of files to current official wording."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.rewrite import Rewrite, is_rewritable, rewrite_texts
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.catalog.reading import read_as, reading_of
from keyforge_rules.checks.accounting import unaccounted_for
from keyforge_rules.checks.card_types import type_findings
from keyforge_rules.checks.selection import Selection
from keyforge_rules.checks.wording import official_wording
from keyforge_rules.errors import CardTextError
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.words.tokens import with_round_brackets

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_BETWEEN_SENTENCES = re.compile(r"(?:\A|[.!:][\"”'’)]*)[\s*_\ufeff]*\Z")
_WHOLE_SENTENCES = re.compile(r"[.!][\s*_\"”]*\)\Z")


@dataclass(frozen=True)
class FormattedFile:
    """A file's new wording, not yet saved. `skipped` has each card that was left alone, with the reason."""

    path: str
    changed: tuple[str, ...]
    skipped: tuple[tuple[str, str], ...]
    _rewrite: Rewrite = field(repr=False)

    @property
    def diff(self) -> str:
        """The change as a unified diff; for a workbook, of the cells."""
        before, after = self._rewrite.before.splitlines(), self._rewrite.after.splitlines()
        return "\n".join(difflib.unified_diff(before, after, self.path, self.path, lineterm=""))

    def save(self) -> None:
        """Replace the file in one step. Raises `FileError` if that fails, or it was edited meanwhile."""
        if self.changed:
            self._rewrite.save()


def format_files(
    *paths: str | os.PathLike[str], library: Library | None = None, reminders: bool = True
) -> tuple[FormattedFile, ...]:
    """The card files at these paths, reworded as by `format_text`. Nothing is written until `save`."""
    return tuple(_formatted(file, reminders) for file in Selection(paths, library).files)


def format_text(card: Card, *, reminders: bool = True) -> str:
    """The card's text in current official wording, with its reminders unless those are to go.

    Raises `CardTextError` if the card is invalid, if the new text would not mean exactly the same, or if it
    would not account for each word of the old.
    """
    if card.half == "top":  # its text is only a copy of the other half's, and is not read
        return card.text.strip()
    reading = reading_of(card)
    abilities = reading.require()
    for finding in type_findings(card, reading):
        if finding.code == "wrong-type":
            raise CardTextError(finding.message)
    text = "\n".join(_paragraphs(card, reading, reminders))
    again = read_as(card, text)
    if not again.ok or again.abilities != abilities:
        raise CardTextError("The official wording would not read back with the same meaning.")
    if lost := next(unaccounted_for(card, reading, again), None):
        typed = reading.text[lost.span.start : lost.span.end]
        raise CardTextError(
            f'Nothing in the official wording would stand for "{typed}": {" ".join(text.split())}'
        )
    if not reminders and any(one.code == "unread-reminder" for one in reading.diagnostics):
        raise CardTextError("What it has in brackets is no usual reminder, so that is not dropped.")
    return text


def _formatted(file: CardFile, reminders: bool) -> FormattedFile:
    texts: dict[Printing, str] = {}
    skipped = []
    for printing in file.printings:
        try:
            if printing.faults:
                raise CardTextError(printing.faults[0].message)
            text = format_text(printing.card, reminders=reminders)
        except CardTextError as error:
            skipped.append((printing.name, str(error)))
            continue
        if text != printing.text.strip() and not is_rewritable(printing):
            skipped.append((printing.name, "Its text is not all in one cell."))
        elif text != printing.text.strip():
            texts[printing] = text
    changed = tuple(printing.name for printing in texts)
    return FormattedFile(str(file.path), changed, tuple(skipped), rewrite_texts(file, texts))


def _paragraphs(card: Card, reading: Reading, keep_reminders: bool) -> Iterator[str]:
    """The printed abilities, each reminder following the one that it stood in or after."""
    notes: dict[int, list[str]] = {}
    for found in _BRACKETS.finditer(with_round_brackets(card.text)) if keep_reminders else ():
        if _WHOLE_SENTENCES.search(found[0]) or _BETWEEN_SENTENCES.search(card.text, 0, found.start()):
            before = sum(reading.reworded or span.start < found.start() for span in reading.spans)
            notes.setdefault(before, []).append(" ".join(found[0].split()))
    start = 0
    for end in sorted({*notes, len(reading.abilities)}):
        last = reading.abilities[end - 1] if end > start else None
        printed = official_wording(card, reading.abilities[start:end], reminders=keep_reminders)
        if (
            end in notes and isinstance(last, fx.Keyword) and last.abilities
        ):  # the designer's own reminder stays
            printed = printed.removesuffix(official_wording(card, [last])) + official_wording(
                card, [last], reminders=False
            )
        yield " ".join(filter(None, [printed, *notes.get(end, ())]))
        start = end
