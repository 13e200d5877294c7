"""Putting an edited set back in its file, in the file's own format.

What was not edited stays: comments, and columns that we do not read. The result is read back, and an edit
that the format cannot hold is refused whole.
"""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString
from ruamel.yaml.util import load_yaml_guess_indent

from keyforge_rules.catalog.card_files import parse_card_file, read_card_file
from keyforge_rules.catalog.card_files.rewrite import rewrite_texts
from keyforge_rules.catalog.printing import CardFile
from keyforge_rules.documents import Source
from keyforge_rules.documents.document import syntax_of
from keyforge_rules.documents.tables import Row
from keyforge_rules.documents.workbook import with_cells
from keyforge_rules.documents.writing import needs_no_escapes
from keyforge_rules.errors import FileError
from keyforge_rules.web.sets import Entry, entry_of, set_of
from keyforge_rules.web.workspace import SetData, draft_stream


class _Edit(NamedTuple):
    """One card of the new set. `origin` is its number in the file, and `old` how it stood there."""

    origin: int | None
    old: Entry
    new: Entry

    @property
    def changed_facts(self) -> list[str]:
        return [fact for fact in self.old | self.new if self.old.get(fact) != self.new.get(fact)]


def edited_content(file: CardFile, data: SetData, origins: Sequence[int | None]) -> bytes:
    """The file's content with the set in it. `origins` has each card's number in the file, or None."""
    wanted, before, source = read_card_file(draft_stream(data)), set_of(file), file.source
    cards = data.get("cards", [])
    kept = [origin for origin in origins if origin is not None]
    is_sound = len(origins) == len(cards) and all(isinstance(card, dict) for card in cards)
    if not is_sound or len(set(kept) & set(range(len(before["cards"])))) != len(kept):
        raise FileError(
            file.path, "`origins` must have, for each card, null or a number of its own in the file"
        )
    edits = [
        _Edit(origin, {} if origin is None else before["cards"][origin], card)
        for origin, card in zip(origins, cards, strict=True)
    ]
    if file.format == "cards" and isinstance(source, Source):
        is_json = syntax_of(source) == "json"
        text = (
            json.dumps(data, indent=1, ensure_ascii=False) + "\n"
            if is_json
            else _yaml(file, before, data, edits)
        )
        content = source.encode(text.replace("\n", source.newline))
        if set_of(parse_card_file(content, file.path)) != data | {"cards": cards}:
            raise _cannot_hold(file, "these edits")
        return content
    if wanted.definitions:
        raise _cannot_hold(file, "keywords and labels")
    for fault in (fault for one in wanted.printings for fault in one.faults if fault.code != "repeated-id"):
        raise _cannot_hold(file, f"a card with a fault ({fault.message})")
    if file.format == "csv" and isinstance(source, Source):
        content = source.encode(_csv(file, source, edits))
    elif isinstance(source, bytes):
        content = with_cells(source, str(file.path), _workbook_cells(file, edits))
    else:
        retexted = (edit for edit in edits if "text" in edit.changed_facts)
        texts = {
            file.printings[one.origin]: one.new.get("text", "") for one in retexted if one.origin is not None
        }
        content = rewrite_texts(file, texts).content
    found = parse_card_file(content, file.path).printings
    if len(found) != len(cards):
        raise _cannot_hold(file, "the cards that were added or deleted")
    for one, other in zip(found, wanted.printings, strict=True):
        if facts := _Edit(None, entry_of(one), entry_of(other)).changed_facts:
            raise _cannot_hold(file, f'the {facts[0]} of "{other.name}"')
    return content


def _cannot_hold(file: CardFile, what: str) -> FileError:
    return FileError(
        file.path.name, f"not saved, since this file cannot take {what}. Download the set instead"
    )


def _yaml(file: CardFile, before: SetData, data: SetData, edits: list[_Edit]) -> str:
    assert isinstance(file.source, Source)
    text = "\n".join(file.source.text.split(file.source.newline))
    yaml, written = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 10_000
    try:
        _, indent, offset = load_yaml_guess_indent(text)
        yaml.indent(mapping=2, sequence=indent or 4, offset=offset or 0)
        root = yaml.load(text)
    except YAMLError:
        raise _cannot_hold(file, "edits without losing its layout") from None
    _update(root, _Edit(None, before | {"cards": None}, data | {"cards": None}))
    listed = root.setdefault("cards", CommentedSeq())
    nodes = [None if edit.origin is None else listed[edit.origin] for edit in edits]
    for number in sorted(set(range(len(listed))) - {edit.origin for edit in edits}, reverse=True):
        del listed[number]
    for number, (node, edit) in enumerate(zip(nodes, edits, strict=True)):
        if not isinstance(node, CommentedMap):
            node, edit = CommentedMap(), edit._replace(old={})
        _update(node, edit)
        if edit.origin is None:
            listed.insert(number, node)
        else:
            listed[number] = node
    yaml.dump(root, written)
    return written.getvalue()


def _update(node: CommentedMap, edit: _Edit) -> None:
    for fact in edit.changed_facts:
        if fact not in edit.new:
            del node[fact]
        elif fact not in node and "cards" in node:  # the set's own facts stand above its cards
            node.insert(list(node).index("cards"), fact, _styled(edit.new[fact]))
        else:
            node[fact] = _styled(edit.new[fact])


def _styled(value: Any) -> Any:
    """The value as a person would write it: words in brackets, and card text in quotes or a block."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        words = CommentedSeq(value)
        words.fa.set_flow_style()
        return words
    if isinstance(value, str) and "\n" in value and needs_no_escapes(value):
        return LiteralScalarString(value)
    return DoubleQuotedScalarString(value) if isinstance(value, str) and ":" in value else value


def _row(file: CardFile, number: int) -> Row:
    origin = file.printings[number].origin
    if not isinstance(origin, Row):
        raise _cannot_hold(
            file, f'a change to "{file.printings[number].name}", whose text is in several cells'
        )
    return origin


def _cells(row: Row, edit: _Edit) -> dict[int, str]:
    """The new text of each column that has changed."""
    values = {row.columns[fact]: edit.new.get(fact, "") for fact in edit.changed_facts if fact in row.columns}
    return {column: ", ".join(one) if isinstance(one, list) else str(one) for column, one in values.items()}


def _workbook_cells(file: CardFile, edits: list[_Edit]) -> dict[str, str]:
    rows = [(_row(file, one.origin), one) for one in edits if one.origin is not None and one.changed_facts]
    return {
        row.line.cell_name(column): text for row, edit in rows for column, text in _cells(row, edit).items()
    }


def _csv(file: CardFile, source: Source, edits: list[_Edit]) -> str:
    """Changed rows are written anew, and new ones go at the end."""
    text, by_origin = source.text, {edit.origin: edit for edit in edits}
    if added := [edit for edit in edits if edit.origin is None]:
        if not file.printings:
            raise _cannot_hold(file, "its first card")
        lines = [_csv_line(_row(file, -1), [], edit) for edit in added]
        text = source.newline.join([text.rstrip("\r\n"), *lines, ""])
    for number in reversed(range(len(file.printings))):
        edit = by_origin.get(number)
        if edit is None or edit.changed_facts:
            row = _row(file, number)
            last = row.line.span(len(row.line.cells) - 1)
            assert last is not None
            head, rest = text[: row.line.start], text[last.end :]
            text = head + (
                _csv_line(row, row.line.cells, edit) + rest if edit else rest.removeprefix(source.newline)
            )
    return text


def _csv_line(row: Row, old: list[str], edit: _Edit) -> str:
    cells = old + [""] * (len(row.header.cells) - len(old))
    for column, text in _cells(row, edit).items():
        cells[column] = "'" * text.startswith(("=", "+", "-", "@")) + text  # or a spreadsheet would run it
    line = io.StringIO()
    csv.writer(line, delimiter=row.line.delimiter).writerow(cells)
    return line.getvalue().removesuffix("\r\n")
