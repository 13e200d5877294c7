"""Cards in a CSV file or a workbook, one to a row."""

from __future__ import annotations

import re
from pathlib import Path

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files.values import NotCardsError, add_fault, make_printing
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.documents import Source
from keyforge_rules.documents.tables import Headers, Row, csv_rows
from keyforge_rules.documents.workbook import workbook_rows

_HEADERS = Headers(
    {
        "name": ("name", "card name", "card title", "title", "card"),
        "id": ("id", "card id"),
        "house": ("house", "card house", "houses", "faction"),
        "type": ("type", "card type"),
        "power": ("power", "pow", "pwr"),
        "armor": ("armor", "armour", "arm"),
        "amber": (
            *("amber", "raw amber", "bonus amber", "amber bonus", "amber count", "amber pips", "amber icons"),
            *("pips", "bonus"),
        ),
        "traits": ("traits", "trait", "card traits"),
        "text": (
            *("text", "card text", "rules text", "ability text", "game text", "effect text"),
            *("ability", "abilities", "effect", "effects", "rules", "description"),
        ),
        "half": ("half",),
        "rarity": ("rarity",),
        "number": ("number", "card number", "no"),
        "ignore": ("ignore",),
    },
    suffice=lambda facts: "name" in facts and "text" in facts,
)


def read_sheet(source: Source | bytes, path: Path) -> CardFile:
    """The cards in CSV text, or in a workbook's bytes."""
    is_text = isinstance(source, Source)
    rows = (
        csv_rows(source, _HEADERS)
        if isinstance(source, Source)
        else workbook_rows(source, str(path), _HEADERS)
    )
    if not rows:
        raise NotCardsError(
            path, 'no cards here: a table of cards has rows under the headers "Name" and "Text"'
        )
    printings = [_printing(row) for row in rows if not _is_caption(row)]
    houses = names.trait_list(row["house"] for row in rows if not _is_caption(row))
    return CardFile(path, "csv" if is_text else "xlsx", path.stem, path.stem, printings, houses)


def _is_caption(row: Row) -> bool:
    """A lone cell among full rows is a heading or a footnote."""
    return row.is_lone_cell and len(row.columns) > 2 and not row["text"]


def _printing(row: Row) -> Printing:
    facts = {fact: row[fact] for fact in row.columns}
    if facts["text"].lower() in ("(vanilla)", "-", "–", "—"):
        facts["text"] = ""
    if facts.get("id", "").isdigit():
        del facts["id"]  # a row number
    if "type" not in facts:
        facts["type"] = _evident_type(row)
    printing = make_printing(facts, row)
    if row.spills:
        message = (
            f'this row has more cells than the header; put text that has "{row.line.delimiter}" in quotes'
        )
        add_fault(printing, "impossible-value", message, row.line.place(row.width))
    return printing


def _evident_type(row: Row) -> str:
    """The type of a card in a table that has no column for it."""
    text = re.sub('["“][^"“”]*["”]', "", row["text"].lower())  # less what it grants to others
    if re.search("[1-9xX]", row["power"]) or re.search(r"\b(reap|fight|destroyed):", text):
        return "creature"
    if row["traits"] or re.search(r"\b(action|omni):", text):
        return "artifact"
    return "upgrade" if "this creature" in text and not text.startswith("play:") else "action"
