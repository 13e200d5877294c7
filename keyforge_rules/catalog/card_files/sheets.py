"""Cards in a CSV file or a workbook, one to a row."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files.columns import TextColumn, card_columns, is_commentary, text_columns
from keyforge_rules.catalog.card_files.sheet_remarks import cut_cell, misspelt_houses, unread_cells
from keyforge_rules.catalog.card_files.sheet_text import TICKS, text_of
from keyforge_rules.catalog.card_files.values import BLANK, NotCardsError, add_fault, make_printing
from keyforge_rules.catalog.printing import CardFile, Fault, Printing
from keyforge_rules.documents import Place, Source
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.tables import Line, Row, Table, csv_tables, header_words, tables_in
from keyforge_rules.documents.workbook import workbook_sheets
from keyforge_rules.text.words.spelling import is_near_miss

_COUNT = re.compile(r"[\W_]*[0-9]+ cards?[\W_]*", re.IGNORECASE)
_AMBER_ICON = re.compile("[aæ]e?mbers?|ae|[aæ\uf360]", re.IGNORECASE)
_OTHER_HEADINGS = frozenset({"card", "common", "uncommon", "rare", "special", "new", "other", "misc", "note"})


def read_sheet(source: Source | bytes, path: Path) -> CardFile:
    """The cards in CSV text, or in a workbook's bytes."""
    reader = _Reader()
    if isinstance(source, Source):
        reader.read(csv_tables(source, card_columns))
    else:
        reader.read_workbook(source, str(path))
    if not reader.printings:
        raise NotCardsError(
            path, 'no cards here: a table of cards has rows under the headers "Name" and "Text"'
        )
    reader.finish()
    kind = "csv" if isinstance(source, Source) else "xlsx"
    return CardFile(path, kind, path.stem, path.stem, reader.printings, tuple(reader.houses.values()))


@dataclass(slots=True)
class _Section:
    """What the headings above a row, or the name of its sheet, say of its card."""

    house: str = ""
    type: str = ""
    at: Place | None = None

    def enter(self, heading: str, at: Place | None, *, any_house: bool = False) -> bool:
        """Take in a heading such as "House Mars" or "Creatures (12)", if it is understood.

        With `any_house`, words that name nothing else are a house of the author's own.
        """
        words = [word for word in header_words(heading) if not word.isdigit() and word != "cards"]
        for size in (2, 1):
            if kind := names.card_type(re.sub("ies$", "y", "".join(words[-size:])).removesuffix("s")):
                words = words[:-size]
                break
        name = " ".join(word for word in words if word != "house")
        is_house = names.house_id(name) in names.OFFICIAL_HOUSES or (name and "house" in words[:1])
        if is_house or (any_house and 0 < len(words) < 4 and name.removesuffix("s") not in _OTHER_HEADINGS):
            self.house, self.type, self.at = name, kind or "", at
        elif kind and not words:
            self.type = kind
        else:
            return False
        return True


@dataclass(slots=True)
class _Reader:
    printings: list[Printing] = field(default_factory=list)
    houses: dict[str, str] = field(default_factory=dict)
    """The name of each house, by its id."""
    _house_places: dict[Printing, Place] = field(default_factory=dict)
    _remarks: list[Fault] = field(default_factory=list)
    """Those that are about no card in particular."""
    _told: set[str] = field(default_factory=set)

    def read_workbook(self, content: bytes, path: str) -> None:
        for sheet in workbook_sheets(content, path):
            tables = tables_in(sheet.lines, card_columns)
            if tables and not sheet.hidden:
                self.read(tables, sheet.name)
            elif tables or sum(len(line.filled()) > 2 for line in sheet.lines) > 1:
                why = "it is hidden" if tables else 'it lacks the headers "Name" and "Text"'
                message = f"the sheet {shown(sheet.name)} is not read: {why}"
                self._remarks.append(Fault("left-out", message, sheet.lines[0].place(0)))

    def read(self, tables: list[Table], sheet_name: str = "") -> None:
        """Add the cards of one sheet."""
        section, first = _Section(), len(self.printings)
        section.enter(sheet_name, None)
        lines = (line for table in tables for line in (*table.above, *(row.line for row in table.rows)))
        by_house = any(_names_house(_heading_in(line)) for line in lines)
        for table in tables:
            for line in table.above:
                section.enter(_heading_in(line), line.place(0))
            texts = text_columns(table.header)
            for row in _with_evident_columns(table):
                if not self._read_heading(row, texts, section, by_house=by_house):
                    self._read_card(row, texts, section)
        self._fill_houses_down(self.printings[first:])

    def finish(self) -> None:
        """Add the remarks that need the whole file."""
        likely = misspelt_houses(self.printings)
        for printing in self.printings:
            if house := likely.get(printing.house):
                typed, meant = self.houses[printing.house].title(), self.houses.get(house, house).title()
                meant = names.OFFICIAL_HOUSES.get(house, meant)
                message = f'{shown(typed)} is taken for a house of your own; did you mean "{meant}"?'
                place = self._house_places.get(printing) or printing.place("house")
                printing.remarks += (Fault("unknown-house", message, place),)
        self.printings[0].remarks += tuple(self._remarks)

    def _read_heading(self, row: Row, texts: list[TextColumn], section: _Section, *, by_house: bool) -> bool:
        """Whether the row is a heading or a footnote: a lone cell among full rows."""
        heading = _heading_in(row.line)
        if any(row[text.fact] for text in texts):
            return False
        if not heading:  # but there may be a remark beside one
            filled = [fact for fact in row.columns if row[fact]]
            return not filled or (len(filled) == 1 and section.enter(row[filled[0]], row.place(filled[0])))
        column = row.line.filled()[0]
        place = row.line.place(column)
        if section.enter(heading, place):
            return True
        if row["name"] and len(row.columns) == 2:
            return False  # a card with no text, in a table of names and texts
        is_house = column == row.columns.get("house") or (by_house and "house" not in row.columns)
        if is_house and section.enter(heading, place, any_house=True):
            message = f"{shown(heading)} is taken for the house of the cards below it"
            self._remarks.append(Fault("assumed-house", message, place))
        elif row["name"]:
            message = f"{shown(heading)} stands alone in its row, so it is taken for a heading, not a card"
            if "house" not in row.columns:
                message += '; a heading gives a house of your own if it starts with "House"'
            self._remarks.append(Fault("left-out", message, place))
        return True

    def _read_card(self, row: Row, texts: list[TextColumn], section: _Section) -> None:
        text, origin = text_of(row, texts)
        facts = _facts(row, text, section.type)
        houses = [] if row["house"].lower() in BLANK else re.split(r"\s*[|/,;&]\s*", row["house"])
        house = re.sub("(?i)^house ", "", houses[0]) if houses else ""
        printing = make_printing(facts | {"house": house}, origin)
        if not printing.house and section.house and names.has_house(printing.type):
            house, printing.house = section.house, names.note_house(section.house)
            self._house_places[printing] = section.at or printing.place()
        if printing.house and names.has_house(printing.type):
            self.houses.setdefault(printing.house, names.tidy(house).lower())
        if houses[1:] and "|" not in row["house"]:  # with bars, they are the houses of its reprints
            message = f"a card has one house, so only {shown(house)} is read"
            printing.remarks += (Fault("unknown-house", message, row.place("house")),)
        if row.spills:
            message = (
                f'this row has more cells than the header; put text that has "{row.line.delimiter}" in quotes'
            )
            add_fault(printing, "impossible-value", message, row.line.place(len(row.header.cells)))
        elif cut := cut_cell(row, printing):
            printing.remarks += (cut,)
        else:
            printing.remarks += tuple(self._untold(unread_cells(row)))
        self.printings.append(printing)

    def _untold(self, remarks: Iterable[Fault]) -> Iterator[Fault]:
        """A column is spoken of once, at the first card that fills it."""
        for remark in remarks:
            if remark.message not in self._told:
                self._told.add(remark.message)
                yield remark

    def _fill_houses_down(self, printings: list[Printing]) -> None:
        """A house that is written once, above empty cells, is how merged cells come out in CSV."""
        cards = [printing for printing in printings if names.has_house(printing.type)]
        written = [card.house for card in cards if card.house]
        if not written or not cards[0].house or any(one == other for one, other in pairwise(written)):
            return
        for above, card in pairwise(cards):
            if not card.house:
                card.house = above.house
                message = (
                    f"an empty House cell is taken to repeat {shown(self.houses[card.house].title())} above"
                )
                card.remarks += tuple(self._untold([Fault("assumed-house", message, card.place("house"))]))


def _heading_in(line: Line) -> str:
    """The line's one filled cell, a count of cards apart; or else nothing."""
    cells = [line.cells[column].strip() for column in line.filled()]
    return cells[0] if cells and all(map(_COUNT.fullmatch, cells[1:])) else ""


def _names_house(heading: str) -> bool:
    """Whether the heading is evidently a house, or one letter from an official one."""
    if not heading:
        return False
    section = _Section()
    section.enter(heading, None)
    return bool(section.house) or is_near_miss(names.house_id(heading[:30]), names.OFFICIAL_HOUSES)


def _with_evident_columns(table: Table) -> list[Row]:
    """The rows, with a column that holds nothing but houses or types read as that, whatever its header."""
    columns = dict(table.columns)
    tests: dict[str, Callable[[str], object]] = {
        "house": lambda cell: names.house_id(cell) in names.OFFICIAL_HOUSES,
        "type": names.card_type,
    }
    full = [row.line for row in table.rows if not _heading_in(row.line)]
    for column, title in enumerate(table.header.cells):
        if column not in columns.values() and not is_commentary(title) and not tests.keys() <= columns.keys():
            cells = {line.cells[column] for line in full if column in line.filled()}
            columns = {
                fact: column for fact, test in tests.items() if cells and all(map(test, cells))
            } | columns
    return [replace(row, columns=columns) for row in table.rows]


def _facts(row: Row, text: str, section_type: str) -> dict[str, str]:
    """The row's facts, as a card file of ours would give them."""
    facts = {fact: row[fact] for fact in row.columns} | {"text": text}
    if row["id"].isdigit():
        del facts["id"]  # a row number
    kind, *traits = re.split(r"\s+[-–—]\s+|\s*[–—:]\s*", row["type"], maxsplit=1)
    traits += (
        cell for fact, cell in facts.items() if fact.startswith("traits ") and cell.lower() not in BLANK
    )
    facts["traits"] = "\n".join(traits)
    if row["power/armor"] and not row["power"]:
        facts["power"], _, armor = row["power/armor"].partition("/")
        facts["armor"] = row["armor"] or armor
    count, icons = _AMBER_ICON.subn("", row["amber"])
    if icons and (not count.strip() or (icons == 1 and count.strip().isdigit())):
        facts["amber"] = count.strip() or str(icons)
    facts["type"] = kind or section_type or ("" if "type" in row.columns else _evident_type(facts))
    if row["token"].lower() in TICKS and names.card_type(facts["type"] or "creature") == "creature":
        facts["type"] = "token creature"
    return facts


def _evident_type(facts: dict[str, str]) -> str:
    """The type of a card in a table that has no column for it."""
    text = re.sub('["“][^"“”]*["”]', "", facts["text"].lower())  # less what it grants to others
    if re.search("[1-9xX]", facts.get("power", "")) or re.search(r"\b(reap|fight|destroyed):", text):
        return "creature"
    if facts["traits"] or re.search(r"\b(action|omni):", text):
        return "artifact"
    return "upgrade" if "this creature" in text and not text.startswith("play:") else "action"
