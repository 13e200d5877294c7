"""Reading the sheets of an `.xlsx` workbook, and changing single cells of one."""

from __future__ import annotations

import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from keyforge_rules.documents.source import MAX_BYTES, TOO_LARGE
from keyforge_rules.documents.tables import UNCALCULATED, Line
from keyforge_rules.errors import FileError

_MAX_ROWS = 1_048_576  # a spreadsheet's own limit
_MAX_COLUMNS = 256
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_ESCAPE = re.compile("_x(?![dD][89a-fA-F])([0-9a-fA-F]{4})_")
_CONTROL = re.compile("[\0-\b\v-\x1f]")


@dataclass(frozen=True, slots=True)
class Sheet:
    """One tab of a workbook. Cells that are merged down several rows have their value in each."""

    name: str
    hidden: bool
    lines: list[Line]


def workbook_sheets(content: bytes, path: str) -> list[Sheet]:
    """The sheets, each with its filled rows."""
    with _as_file_error(path), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise FileError(path, f"{TOO_LARGE} when unpacked")
        # openpyxl knows of merged cells only if it loads every cell and style, which is many times slower.
        merges = {name: _MERGE.findall(archive.read(part)) for part, name in _sheet_names(archive).items()}
        return list(_sheets(content, path, merges))


def with_cells(content: bytes, path: str, texts: Mapping[str, str]) -> bytes:
    """The workbook with text put in cells such as `Cards!E4`.

    The sheets' XML is edited in place, since a pass through openpyxl drops pictures and formulas' results.
    """
    result = io.BytesIO()
    with (
        _as_file_error(path),
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(result, "w") as new,
    ):
        sheets = _sheet_names(old)
        for member in old.infolist():
            part = old.read(member)
            if sheet := sheets.get(member.filename):
                part = _sheet_with_cells(part.decode(), path, sheet, texts).encode()
            new.writestr(member, part)
    return result.getvalue()


@contextmanager
def _as_file_error(path: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl remarks on styles and extensions
            yield
    except FileError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no root exception
        raise FileError(
            path, f"is not a readable .xlsx workbook ({error}); save it as .xlsx or CSV"
        ) from None


def _sheets(content: bytes, path: str, merges: Mapping[str, list[bytes]]) -> Iterator[Sheet]:
    from openpyxl import load_workbook

    written = load_workbook(io.BytesIO(content), read_only=True)
    results = None
    for sheet in written.worksheets:
        rows = _filled_rows(sheet)
        values = {number: [_text(cell.value) for cell in row] for number, row in rows.items()}
        formulas = [
            (n, at) for n, row in rows.items() for at, cell in enumerate(row) if cell.data_type == "f"
        ]
        if formulas:
            results = results or load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            calculated = _filled_rows(results[sheet.title])
            for number, column in formulas:
                cell = calculated[number][column]
                missing = cell.value is None and cell.data_type == "n"
                values[number][column] = UNCALCULATED if missing else _text(cell.value)
        values = {number: cells for number, cells in values.items() if any(cells)}
        for merged in merges.get(sheet.title, ()):
            _fill_down(values, merged.decode())
        lines = [Line(path, number, cells, sheet.title) for number, cells in values.items()]
        yield Sheet(sheet.title, sheet.sheet_state != "visible", lines)


def _fill_down(rows: dict[int, list[str]], merged: str) -> None:
    """Copy the value of a range such as `B2:B5` to the filled rows that it spans."""
    from openpyxl.utils import range_boundaries

    left, top, _, bottom = (bound or 0 for bound in range_boundaries(merged))
    for value in rows.get(top, [])[left - 1 : left]:
        for number in range(top + 1, min(bottom, next(reversed(rows))) + 1):
            if cells := rows.get(number):
                cells += [""] * (left - len(cells))
                cells[left - 1] = value


def _filled_rows(sheet: Any) -> dict[int, tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    rows = enumerate(islice(sheet.iter_rows(), _MAX_ROWS), 1)
    return {number: row[:_MAX_COLUMNS] for number, row in rows if row}


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(value))


def _sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's name, by the archive member that holds it."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    members = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/") for link in links}
    return {
        members[link]: sheet.get("name", "")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id")
    }


def _sheet_with_cells(xml: str, path: str, sheet: str, texts: Mapping[str, str]) -> str:
    def replaced(cell: re.Match[str]) -> str:
        name = f"{sheet}!{cell['name']}"
        if name not in texts:
            return cell.group()
        if re.search(r"<f\b", cell.group()):
            raise FileError(path, f"cell {name}: its text comes from a formula, which would be lost")
        attributes = re.sub(r'\st="\w+"', "", cell["attributes"])
        text = _CONTROL.sub(lambda found: f"_x{ord(found.group()):04X}_", escape(texts[name], quote=False))
        return f'<c{attributes} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'

    return re.sub(
        r'(?s)<c(?P<attributes>(?=\s)[^>]*?\br="(?P<name>\w+)"[^>]*?)(?:/>|>.*?</c>)', replaced, xml
    )
