"""What a sheet's author should be told: columns left unread, text cut short, houses that look misspelt."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files.columns import FACT_HEADERS, is_bookkeeping, is_commentary
from keyforge_rules.catalog.card_files.sheet_text import is_unfinished, looks_like_rules
from keyforge_rules.catalog.card_files.values import BLANK
from keyforge_rules.catalog.printing import Fault, Printing
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.tables import Row, header_words
from keyforge_rules.text.words.spelling import nearest

_GOES_ON = re.compile(
    r"(then|and|or|but|if|you|it|they|gain|draw|deal|steal)\b|[a-z0-9].*\.\Z|.*\b[0-9]+[AD]\b.*\.\Z",
    re.DOTALL,
)
_SPEAKS_OF_PLAY = re.compile(r"\b(creatures?|opponent|keys?|[aæ]e?mber|[0-9]+[AD])\b.*\.\Z", re.DOTALL)


def unread_cells(row: Row) -> Iterator[Fault]:
    """A remark for each filled cell that was not read and may bear on the card."""
    read = set(row.columns.values())
    for column, cell in enumerate(row.line.cells):
        title = row.title(column)
        if column in read or cell.strip().lower() in BLANK or is_commentary(title):
            continue
        name = f"the column {shown(title)}" if title else "a column with no header"
        if looks_like_rules(cell.strip()) or _SPEAKS_OF_PLAY.search(cell[:500].strip()):
            message = f'{name} is not read, though this looks like card text; head it "Ability" to read it'
            yield Fault("unread-column", f'{message}, or "Notes" to leave it out', row.line.place(column))
        elif is_bookkeeping(title):
            continue
        elif fact := _nearest_fact(title):
            message = f'{name} is not read; head it "{fact.title()}" if it is that, or else "Notes"'
            yield Fault("unread-column", message, row.line.place(column))
        elif title or not cell.strip().isdigit():
            yield Fault("left-out", f"{name} is not read", row.line.place(column))


def cut_cell(row: Row, printing: Printing) -> Fault | None:
    """The warning for a row in which an unquoted delimiter seems to have split a cell in two."""
    line = row.line
    for fact, column in row.columns.items():
        rest = line.cells[column + 1] if column + 1 < len(line.cells) else ""
        may_hold_commas = fact == "name" or fact.startswith(("text ", "traits "))
        if not (may_hold_commas and rest.strip() and row[fact] and is_unfinished(row[fact])):
            continue
        if _runs_on(row, fact, is_faulty=bool(printing.faults)) and not line.is_quoted(column):
            mark = "comma" if line.delimiter == "," else f'"{line.delimiter}"'
            message = (
                f"an unquoted {mark} seems to have cut this cell short, so that {shown(rest.strip())} fell "
                f"into the column {shown(row.title(column + 1))}; put the whole of it in quotes"
            )
            return Fault("cut-text", message, row.place(fact, len(row[fact])))
    return None


def _runs_on(row: Row, fact: str, *, is_faulty: bool) -> bool:
    """Whether the cell after this fact's looks like the rest of it."""
    cells, column, read = row.line.cells, row.columns[fact], set(row.columns.values())
    rest = cells[column + 1]
    # A comma in a sentence has a space after it, and one between cells has none, unless they all do.
    is_spaced = rest[0] == " " and not cells[column].endswith(" ")
    is_spaced = is_spaced and not all(cell[0] == " " for cell in cells[1:] if cell.strip())
    if fact.startswith("text "):
        starts_rules = looks_like_rules(rest.strip())
        if column + 1 not in read and (is_spaced or starts_rules):
            return True
        if _GOES_ON.match(rest.strip()[:500]) and not starts_rules and (column + 1 not in read or is_spaced):
            return True
    unread = (cell.strip() for at, cell in enumerate(cells) if at not in read)
    return is_spaced and (is_faulty or any(map(looks_like_rules, unread)))


def misspelt_houses(printings: Sequence[Printing]) -> dict[str, str]:
    """The likely house for each that is nearly an official one, or nearly one that the sheet uses more."""
    uses = Counter(printing.house for printing in printings)
    likely = {}
    for house in uses.keys() - names.OFFICIAL_HOUSES.keys() - {""}:
        usual = [
            *names.OFFICIAL_HOUSES,
            *(other for other, n in uses.most_common(50) if n > uses[house] and other),
        ]
        shortened = [other for other in usual if len(house) > 2 and other.startswith(house)]
        lengthened = [other for other in usual if house in (f"the{other}", f"house{other}", f"{other}s")]
        if near := nearest(house, usual, 2 if len(house) > 5 else 1) or shortened or lengthened:
            likely[house] = near[0]
    return likely


def _nearest_fact(title: str) -> str | None:
    """The fact that a header names among other words, or misspells."""
    for word in header_words(title):
        if near := nearest(word, FACT_HEADERS, 1 if len(word) < 7 else 2):
            return near[0]
    return None
