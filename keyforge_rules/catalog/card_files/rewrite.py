"""Replacing the text of some cards in a file, and nothing else in it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card_files.detect import parse_card_file
from keyforge_rules.catalog.card_files.values import DocumentOrigin
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.documents import Source, decode, read_bytes
from keyforge_rules.documents.document import syntax_of
from keyforge_rules.documents.source import is_workbook
from keyforge_rules.documents.spans import Span
from keyforge_rules.documents.tables import Row, csv_cell
from keyforge_rules.documents.workbook import with_cells
from keyforge_rules.documents.writing import needs_no_escapes, quoted
from keyforge_rules.errors import FileError

_BLOCK = re.compile(r"[|>](?P<flags>[-+0-9]*)(?P<comment>[^\r\n]*)\s*[\r\n](?P<indent> +)\S")


@dataclass(frozen=True, repr=False)
class Rewrite:
    """A file's new content, not yet saved. `before` and `after` are text to show as a diff."""

    path: Path
    before: str
    after: str
    old_content: bytes
    content: bytes

    @property
    def changed(self) -> bool:
        """Whether saving would change the file."""
        return self.content != self.old_content

    def save(self) -> None:
        """Replace the file in one step, unless it was edited after it was read."""
        if not self.changed:
            return
        now = read_bytes(self.path)
        if now != self.old_content and (is_workbook(now) or decode(now, self.path).text != self.before):
            raise FileError(self.path, "has changed since it was read, so it is left alone")
        write_atomically(self.path, self.content)


def is_rewritable(printing: Printing) -> bool:
    """Whether the card's text stands whole in one place: not joined from several cells, nor cut short."""
    is_cut = any(remark.code == "cut-text" for remark in printing.remarks)
    return isinstance(printing.origin, Row | DocumentOrigin) and not is_cut


def rewrite_texts(file: CardFile, texts: Mapping[Printing, str]) -> Rewrite:
    """The file with new text for these of its cards. Comments, layout, line ends and encoding are kept."""
    texts = {printing: text for printing, text in texts.items() if text != printing.text}
    source = file.source
    if isinstance(source, Source):
        after = _edited(source, texts)
        rewrite = Rewrite(file.path, source.text, after, source.encode(source.text), source.encode(after))
    else:
        cells = {str(printing.place("text").cell): printing for printing in texts}
        new = {cell: texts[printing] for cell, printing in cells.items()}
        rewrite = Rewrite(
            file.path,
            "".join(f"{cell}: {printing.text}\n" for cell, printing in cells.items()),
            "".join(f"{cell}: {text}\n" for cell, text in new.items()),
            source,
            with_cells(source, str(file.path), new) if new else source,
        )
    if texts:
        _check(file, texts, rewrite.content)
    return rewrite


def _edited(source: Source, texts: Mapping[Printing, str]) -> str:
    edits: dict[tuple[int, int], str] = {}
    for printing, text in texts.items():
        origin = printing.origin
        if isinstance(origin, Row) and (span := origin.line.span(origin.columns["text"])):
            edits[span.start, span.end] = csv_cell(text)
        elif isinstance(origin, DocumentOrigin) and (span := origin.span("text")) and span.end > span.start:
            edits[span.start, span.end] = _scalar(source, span, text)
        else:
            raise printing.place().error(f'"{printing.name}" has no text here to replace')
    pieces, at = [], 0
    for (start, end), written in sorted(edits.items()):
        pieces += [source.text[at:start], written]
        at = end
    return "".join([*pieces, source.text[at:]])


def _scalar(source: Source, span: Span, text: str) -> str:
    """The text as a JSON or YAML string, in the old one's style where that can hold it."""
    old = source.text[span.start : span.end]
    literal = needs_no_escapes(text)
    if span.style in ("|", ">"):
        block, rest = _BLOCK.match(old), old[len(old.rstrip()) :]
        if not (block and literal):
            return quoted(text) + (block["comment"] if block else "") + rest
        style = "|" if "\n" in text else span.style
        lines = (block["indent"] + line if line else "" for line in text.split("\n"))
        return (
            source.newline.join([style + block["flags"].strip("123456789") + block["comment"], *lines]) + rest
        )
    if span.style == "'" and literal and "\n" not in text:
        return "'" + text.replace("'", "''") + "'"
    return quoted(text, ascii_only=syntax_of(source) == "json" and source.text.isascii())


def _check(file: CardFile, texts: Mapping[Printing, str], content: bytes) -> None:
    """Read the new content back, so that a wrong edit is never saved."""
    found = parse_card_file(content, file.path).printings
    if len(found) != len(file.printings):
        raise FileError(file.path, "the new text would change which cards the file has")
    for old, new in zip(file.printings, found, strict=True):
        if new.id != old.id or new.text.split() != texts.get(old, old.text).split():
            cause = (
                f'the text of "{old.name}" cannot be replaced by itself here; is it shared with another card?'
            )
            raise old.place("text").error(cause)
