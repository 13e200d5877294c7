"""Tables on standard output, for people and for spreadsheets."""

from __future__ import annotations

import csv
import io
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.tags import Tag, readable_tags
from keyforge_rules.cli.common import say
from keyforge_rules.display.plain import one_line, width_of
from keyforge_rules.errors import KeyForgeError

CsvOption = Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")]

_FORMULA_MARKS = tuple("=+-@＝＋－＠")


def refuse_two_formats(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise KeyForgeError("give --json or --csv, not both")


def say_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print CSV in UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Quoting all text keeps it in one cell even where the spreadsheet splits at semicolons.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_MARKS) else text


def say_columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    """Print rows with their cells lined up."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True))
        say((indent + "  ".join(padded)).rstrip())


def title_of(card: Card) -> str:
    """The card's name, with what tells an Evil Twin from its original."""
    is_unmarked = card.is_evil_twin and not card.name.lower().endswith("evil twin")
    return f"{card.name} (Evil Twin)" if is_unmarked else card.name


def tag_list(card: Card) -> str:
    """The card's tags in one cell."""
    tags = readable_tags(card)
    return "(text not read)" if tags is None else ", ".join(dict.fromkeys(map(str, tags)))


def tag_data(card: Card) -> list[dict[str, object]] | None:
    """The card's tags as JSON data."""
    tags = readable_tags(card)
    return None if tags is None else list(map(_tag_data, tags))


def _tag_data(tag: Tag) -> dict[str, object]:
    return {key: value for key, value in asdict(tag).items() if value or key not in ("about", "drawback")}
