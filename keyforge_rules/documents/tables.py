"""CSV files and workbooks, read by their headers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from keyforge_rules.documents.source import Place, Source
from keyforge_rules.documents.spans import CSV_QUOTED, Span
from keyforge_rules.errors import FileError
from keyforge_rules.text.vocabulary import folded_words

UNCALCULATED = "\0"
"""Stands for a formula with no saved result. No cell can hold it."""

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

    def filled(self) -> list[int]:
        """The columns that have something in them."""
        return [column for column, cell in enumerate(self.cells) if cell.strip()]

    def is_quoted(self, column: int) -> bool:
        """Whether the cell is in quotes in the CSV text."""
        span = self.span(column)
        return span is not None and span.style == CSV_QUOTED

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
    header: Line

    def __getitem__(self, fact: str) -> str:
        """The cell's text without the space around it; empty if there is none."""
        column = self.columns.get(fact)
        if column is None or column >= len(self.line.cells):
            return ""
        text = self.line.cells[column].strip()
        if text == UNCALCULATED:
            raise self.line.place(column).error(
                "this formula has no result yet; open the workbook and save it"
            )
        if text.startswith("'"):
            text = _FORMULA_GUARD.sub("", text)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def place(self, fact: str, offset: int | None = None) -> Place:
        """The place of a fact's cell, or of one character in it."""
        column, value = self.columns.get(fact, min(self.columns.values())), self[fact]
        if offset is not None and value and _FORMULA_GUARD.match(self.line.cells[column].lstrip()):
            value, offset = f"'{value}", offset + 1
        return self.line.place(column, value, offset)

    def title(self, column: int) -> str:
        """The header of a column; empty if it has none."""
        return self.header.cells[column].strip() if column < len(self.header.cells) else ""

    @property
    def has_facts(self) -> bool:
        """Whether any column that is read is filled."""
        return any(self[fact] for fact in self.columns)

    @property
    def spills(self) -> bool:
        """Whether a CSV row outruns its header, as when a cell with a comma was left unquoted."""
        beyond = self.line.cells[len(self.header.cells) :]
        return self.line.source is not None and any(cell.strip() for cell in beyond)


@dataclass(frozen=True, slots=True)
class Table:
    """A header and its rows, less empty ones and totals. `above` are the lines before the first."""

    header: Line
    columns: Mapping[str, int]
    above: list[Line]
    rows: list[Row] = field(default_factory=list)


ColumnsOf = Callable[[Line], dict[str, int]]
"""Gives each fact's column, or nothing if the line is not a header of the wanted kind."""


@dataclass(frozen=True)
class Headers:
    """The headers of one kind of table: each fact's spellings, the best first, and which facts suffice."""

    spellings: Mapping[str, Iterable[str]]
    suffice: Callable[[Set[str]], bool]

    def columns_of(self, line: Line) -> dict[str, int]:
        """Each fact's column, or nothing if the line is not such a header."""
        keys = [_header_key(cell[:100]) for cell in line.cells[:500]]
        columns = {}
        for fact, spellings in self.spellings.items():
            if key := next((key for key in map(_header_key, spellings) if key in keys), None):
                columns[fact] = keys.index(key)
        return columns if self.suffice(columns.keys()) else {}


def header_words(title: str) -> list[str]:
    """A header's words, blind to case, punctuation and whatever is in brackets."""
    return folded_words(_ASIDE.sub("", title[:100]))


def tables_in(lines: Iterable[Line], columns_of: ColumnsOf) -> list[Table]:
    """The tables among the lines. A later header starts another, which may have other columns."""
    lines, above = iter(lines), list[Line]()
    for line in islice(lines, _HEADER_WITHIN):
        if columns := columns_of(line):
            break
        above.append(line)
    else:
        return []
    tables = [_table(line, columns, above)]
    sign = line.cells[next(iter(columns.values()))]  # only a line that repeats this can be a header
    for line in lines:
        if sign in line.cells and (columns := columns_of(line)):
            tables.append(_table(line, columns, []))
        elif line.filled() and not _is_total(line):
            tables[-1].rows.append(Row(line, tables[-1].columns, tables[-1].header))
    return tables


def csv_tables(source: Source, columns_of: ColumnsOf) -> list[Table]:
    """The tables of a CSV file, whatever its delimiter."""

    def facts_found(delimiter: str) -> int:
        try:
            starts = map(columns_of, islice(_csv_lines(source, delimiter), _HEADER_WITHIN))
            return len(next(filter(None, starts), {}))
        except FileError:
            return 0

    found = {delimiter: facts_found(delimiter) for delimiter in _DELIMITERS if delimiter in source.text}
    if not any(found.values()):
        return []
    return tables_in(_csv_lines(source, max(found, key=found.__getitem__)), columns_of)


def csv_cell(text: str) -> str:
    """Text as a quoted cell that no spreadsheet takes for a formula."""
    guard = "'" if text.startswith(("=", "+", "-", "@")) else ""
    return '"' + guard + text.replace('"', '""') + '"'


def _is_total(line: Line) -> bool:
    filled = (text for cell in line.cells if (text := cell.strip()))
    return bool(_TOTAL.fullmatch(next(filled, ""))) and not any(map(_WORD.search, filled))


def _table(header: Line, columns: dict[str, int], above: list[Line]) -> Table:
    titles = [folded_words(cell[:100]) for cell in header.cells]
    for column in columns.values():
        if titles[column] in titles[column + 1 :]:
            again = titles.index(titles[column], column + 1)
            raise header.place(again).error(f'two columns are headed "{header.cells[again].strip()}"')
    return Table(header, columns, above)


@lru_cache(maxsize=1024)
def _header_key(title: str) -> str:
    return "".join(header_words(title))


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
