"""What a sheet's author should be told: columns left unread, text cut short, houses that look misspelt."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files.columns import FACT_HEADERS, plays_no_part
from keyforge_rules.catalog.card_files.sheet_text import is_unfinished, looks_like_rules
from keyforge_rules.catalog.card_files.values import BLANK
from keyforge_rules.catalog.printing import Fault, Printing
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.tables import Row, header_words
from keyforge_rules.text.words.spelling import nearest

_GOES_ON = re.compile(r"(then|and|or|but|if|you|it|they|gain|draw|deal|steal)\b|[a-z0-9].*\.\Z", re.DOTALL)
_SPEAKS_OF_PLAY = re.compile(r"\b(creatures?|opponent|keys?|[aæ]e?mber|[0-9]+[AD])\b.*\.\Z", re.DOTALL)


def unread_cells(row: Row) -> Iterator[Fault]:
    """A remark for each filled cell that was not read and may bear on the card."""
    read = set(row.columns.values())
    for column, cell in enumerate(row.line.cells):
        title = row.title(column)
        if column in read or cell.strip().lower() in BLANK or plays_no_part(title):
            continue
        name = f"the column {shown(title)}" if title else "a column with no header"
        place = row.line.place(column)
        if looks_like_rules(cell.strip()) or _SPEAKS_OF_PLAY.search(cell[:500].strip()):
            message = f'{name} is not read, though this looks like card text; head it "Ability" to read it'
            yield Fault("unread-column", f'{message}, or "Notes" to leave it out', place)
        elif fact := _nearest_fact(title):
            message = f'{name} is not read; head it "{fact.title()}" if it is that, or else "Notes"'
            yield Fault("unread-column", message, place)
        elif title or not cell.strip().isdigit():
            yield Fault("left-out", f"{name} is not read", place)


def cut_cell(row: Row, printing: Printing) -> Fault | None:
    """The warning for a row in which an unquoted delimiter seems to have split a cell in two."""
    line, read = row.line, set(row.columns.values())
    misplaced = printing.faults or any(
        looks_like_rules(cell.strip()) for column, cell in enumerate(line.cells) if column not in read
    )
    spaced = [cell[0] == " " for cell in line.cells[1:] if cell.strip()]
    for fact, column in row.columns.items():
        is_text = fact.startswith("text ")
        rest = line.cells[column + 1] if column + 1 < len(line.cells) else ""
        if not (is_text or fact == "name" or fact.startswith("traits ")) or not (row[fact] and rest.strip()):
            continue
        follows_space = rest[0] == " " and not all(spaced) and not line.cells[column].endswith(" ")
        runs_on = is_text and column + 1 not in read and (follows_space or _GOES_ON.match(rest.strip()))
        if (
            (runs_on or (follows_space and misplaced))
            and is_unfinished(row[fact])
            and not line.is_quoted(column)
        ):
            mark = "comma" if line.delimiter == "," else f'"{line.delimiter}"'
            message = (
                f"an unquoted {mark} seems to have cut this cell short, so that {shown(rest.strip())} fell "
                f"into the column {shown(row.title(column + 1))}; put the whole of it in quotes"
            )
            return Fault("cut-text", message, row.place(fact, len(row[fact])))
    return None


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
