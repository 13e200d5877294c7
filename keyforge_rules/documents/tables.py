"""CSV files and workbooks, read by their headers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice

from keyforge_rules.documents.source import Place, Source
from keyforge_rules.documents.spans import CSV_QUOTED, Span
from keyforge_rules.errors import FileError
from keyforge_rules.text.vocabulary import folded_words

_HEADER_WITHIN = 50  # rows
_DELIMITERS = ",;\t|"
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_TOTAL = re.compile("(grand |sub)?totals?:?|sum|average", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{2}")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


@dataclass(frozen=True, slots=True)
class Line:
    """A row as it stands in the file. In CSV, `start` is its offset in `source`."""

    path: str
    number: int
    cells: list[str]
    sheet: str = ""
    source: Source | None = None
    start: int = 0
    delimiter: str = ","

    def cell_name(self, column: int) -> str:
        """As a spreadsheet shows it, for a column counted from 0."""
        letters = ""
        column += 1
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{self.sheet}!{letters}{self.number}" if self.sheet else f"{letters}{self.number}"

    def span(self, column: int) -> Span | None:
        """The cell's extent in the CSV text."""
        if self.source is None or column >= len(self.cells):
            return None
        found = next(
            islice(_cell_pattern(self.delimiter).finditer(self.source.text, self.start), column, None)
        )
        if found["quoted"] is None:
            return Span(*found.span("bare"))
        return Span(found.start("quoted") - 1, found.end("quoted") + 1, CSV_QUOTED)

    def place(self, column: int, value: str = "", offset: int | None = None) -> Place:
        """The place of a cell, or of one character of its value."""
        if self.source is None:
            return Place(self.path, self.number, column + 1, self.cell_name(column))
        span = self.span(column)
        if span is None:
            at = self.start
        else:
            at = span.start if offset is None else span.offset_of(self.source.text, value, offset)
        return self.source.place(at, self.cell_name(column))


@dataclass(frozen=True, slots=True)
class Row:
    """A row under a header. `columns` gives the column of each fact that the header names."""

    line: Line
    columns: Mapping[str, int]
    width: int

    def __getitem__(self, fact: str) -> str:
        """The cell's text without the space around it; empty if there is none."""
        column = self.columns.get(fact)
        if column is None or column >= len(self.line.cells):
            return ""
        text = self.line.cells[column].strip()
        if text.startswith("'"):
            text = _FORMULA_GUARD.sub("", text)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def place(self, fact: str, offset: int | None = None) -> Place:
        """The place of a fact's cell, or of one character in it."""
        column, value = self.columns.get(fact, min(self.columns.values())), self[fact]
        if offset is not None and value and _FORMULA_GUARD.match(self.line.cells[column].lstrip()):
            value, offset = f"'{value}", offset + 1
        return self.line.place(column, value, offset)

    @property
    def is_lone_cell(self) -> bool:
        """Whether just one cell is filled, as in a heading or a footnote."""
        filled = (cell for cell in self.line.cells if cell.strip())
        return len(list(islice(filled, 2))) == 1

    @property
    def spills(self) -> bool:
        """Whether a CSV row outruns its header, as when a cell with a comma was left unquoted."""
        return self.line.source is not None and any(cell.strip() for cell in self.line.cells[self.width :])


@dataclass(frozen=True)
class Headers:
    """The headers of one kind of table: each fact's spellings, the best first, and which facts suffice."""

    spellings: Mapping[str, Iterable[str]]
    suffice: Callable[[Set[str]], bool]

    def columns_of(self, line: Line) -> dict[str, int]:
        """Each fact's column, or nothing if the line is not such a header."""
        keys = [_header_key(cell) for cell in line.cells[:500]]
        columns = {}
        for fact, spellings in self.spellings.items():
            if key := next((key for key in map(_header_key, spellings) if key in keys), None):
                columns[fact] = keys.index(key)
        return columns if self.suffice(columns.keys()) else {}

    def rows_of(self, lines: Iterable[Line]) -> list[Row] | None:
        """The rows under the header, less empty ones, totals and repeats of it. None if there is none."""
        lines = iter(lines)
        for header in islice(lines, _HEADER_WITHIN):
            if columns := self.columns_of(header):
                break
        else:
            return None
        titles = [folded_words(cell[:100]) for cell in header.cells]
        for column in columns.values():
            if titles[column] in titles[column + 1 :]:
                again = titles.index(titles[column], column + 1)
                raise header.place(again).error(f'two columns are headed "{header.cells[again].strip()}"')
        rows = (Row(line, columns, len(header.cells)) for line in lines if line.cells != header.cells)
        return [row for row in rows if any(row[fact] for fact in columns) and not _is_total(row.line)]


def csv_rows(source: Source, headers: Headers) -> list[Row] | None:
    """The rows of a CSV file, whatever its delimiter. None if it has no such header."""

    def facts_found(delimiter: str) -> int:
        try:
            starts = map(headers.columns_of, islice(_csv_lines(source, delimiter), _HEADER_WITHIN))
            return len(next(filter(None, starts), {}))
        except FileError:
            return 0

    found = {delimiter: facts_found(delimiter) for delimiter in _DELIMITERS if delimiter in source.text}
    if not any(found.values()):
        return None
    return headers.rows_of(_csv_lines(source, max(found, key=found.__getitem__)))


def csv_cell(text: str) -> str:
    """Text as a quoted cell that no spreadsheet takes for a formula."""
    guard = "'" if text.startswith(("=", "+", "-", "@")) else ""
    return '"' + guard + text.replace('"', '""') + '"'


def _is_total(line: Line) -> bool:
    filled = (text for cell in line.cells if (text := cell.strip()))
    return bool(_TOTAL.fullmatch(next(filled, ""))) and not any(map(_WORD.search, filled))


def _header_key(cell: str) -> str:
    return "".join(folded_words(_ASIDE.sub("", cell[:100])))


def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    # The csv module tells neither where a cell starts nor that a quote was never closed.
    end = re.escape(delimiter)
    quoted = ' *+"(?P<quoted>(?:[^"]++|"")*+)" *+'
    return re.compile(rf"(?:{quoted}|(?P<bare>[^{end}\r\n]*+))(?P<end>{end}|\r\n|\r|\n|\Z)")


def _csv_lines(source: Source, delimiter: str) -> Iterator[Line]:
    cells: list[str] = []
    number, start = 1, 0
    for found in _cell_pattern(delimiter).finditer(source.text):
        quoted, bare, end = found.groups()
        if quoted is not None:
            cells.append(quoted.replace('""', '"'))
        elif '"' in bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            cause = 'this quoted cell does not end properly; a quote inside one is written ""'
            raise source.place(found.start()).error(cause)
        else:
            cells.append(bare)
        if end != delimiter:
            if any(cells):
                yield Line(source.path, number, cells, "", source, start, delimiter)
            cells, number, start = [], number + 1, found.end()
