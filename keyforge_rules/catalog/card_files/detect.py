"""Finding card files, telling their format, and the checks that span a whole file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files import exports, own
from keyforge_rules.catalog.card_files.values import NotCardsError, add_fault, derived_id
from keyforge_rules.catalog.definitions import KEYS as DEFINING_KEYS
from keyforge_rules.catalog.printing import CardFile, Fault, Printing, vocabulary_of
from keyforge_rules.documents import Document, Input, Source, content_of, decode, parse_document, read_bytes
from keyforge_rules.documents.document import is_document
from keyforge_rules.documents.source import is_workbook
from keyforge_rules.errors import FileError
from keyforge_rules.text.language import foreign_language

_SUFFIXES = (".yaml", ".yml", ".json", ".csv", ".tsv", ".xlsx")
_NOT_CARDS = (".keyforge.yaml", ".keyforge.yml", "rewordings.yaml", "errata.yaml", "phrasebook.yaml")
_LISTS_AT = ((), ("cards",), ("data",), ("_linked", "cards"), ("deck", "_linked", "cards"))
_MAY_REPEAT_IDS = ("keyteki", "master-vault", "decks-of-keyforge")  # they list a card once for each house


def read_card_files(sources: Iterable[Input], *, allow_empty: bool = False) -> list[CardFile]:
    """The card files among these inputs, each once. In a folder, files of other kinds are passed over."""
    files: dict[object, CardFile] = {}
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            files[object()] = read_card_file(source)
            continue
        path = Path(source)
        found = list(_read_folder(path)) if os.path.isdir(path) else [read_card_file(path)]
        if not found and not allow_empty:
            raise FileError(path, "there are no card files in this folder")
        for file in found:
            real_path = os.path.realpath(file.path)
            files.pop(real_path, None)  # its last mention gives its rank
            files[real_path] = file
    return list(files.values())


def read_card_file(source: Input) -> CardFile:
    """The cards of one file. A fault in one card is kept with that card; any other raises `FileError`."""
    return parse_card_file(*content_of(source))


def parse_card_file(content: bytes, path: str | os.PathLike[str], *, from_decks: bool = True) -> CardFile:
    """The cards in a file's content. `from_decks` also takes those that a Master Vault deck carries."""
    path = Path(path)
    source = content if is_workbook(content) else decode(content, path)
    if isinstance(source, Source) and is_document(source):
        file = _read_document(parse_document(source), from_decks)
    else:
        from keyforge_rules.catalog.card_files.sheets import read_sheet

        file = read_sheet(source, path)
    if language := foreign_language([printing.text for printing in file.printings]):
        raise FileError(path, f"these cards are in {language}, and only English card text can be read")
    file.source = source
    if isinstance(source, Source) and (note := source.encoding_note()):
        for first in file.printings[:1]:
            first.remarks += (Fault("encoding", *note),)
    _pair_halves(file.printings)
    if file.format not in _MAY_REPEAT_IDS:
        _mark_repeats(file.printings)
    named = {names.house_id(house) for house in file.houses}
    others = {printing.house for printing in file.printings if printing.type not in names.REFERENCE_TYPES}
    file.houses += tuple(names.house_name(house).lower() for house in sorted(others - named - {""}))
    vocabulary = vocabulary_of([file])
    for printing in file.printings:
        printing.set_code, printing.vocabulary = file.code, vocabulary
    return file


def _read_folder(folder: Path) -> Iterator[CardFile]:
    for path in _candidates(folder):
        content = read_bytes(path)
        try:
            yield parse_card_file(content, path, from_decks=False)
        except NotCardsError:
            continue
        except FileError:
            structured = path.suffix.lower() in (".yaml", ".yml", ".json")
            if not structured or b"card" in content.replace(b"\0", b""):
                raise  # only a broken file that never speaks of cards is someone else's


def _candidates(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FileError(error.filename, f"cannot be read: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "__")) and name != "node_modules"
        )
        for name in sorted(files):
            wanted = name.lower().endswith(_SUFFIXES) and not name.lower().endswith(_NOT_CARDS)
            if wanted and not name.startswith((".", "~$")):
                yield Path(parent, name)


def _read_document(document: Document, from_decks: bool) -> CardFile:
    data, path = document.data, document.source.path
    head = data if isinstance(data, dict) else {}
    declared = head.get("format")
    if declared == own.FORMAT:
        return own.read_own(document)
    if isinstance(declared, str) and declared.startswith("keyforge-rules/"):
        hint = "" if declared.endswith("deck") else f"; a card file has `format: {own.FORMAT}`"
        raise NotCardsError(path, f'this is a "{declared[:60]}" file, not a card file{hint}')
    if "scenarios" not in head and any(_defines(head.get(key)) for key in DEFINING_KEYS):
        return own.read_own(document)
    for keys in _LISTS_AT:
        entries = _list_at(data, keys)
        if entries is None or ("_linked" in keys and not from_decks):
            continue
        used = {key for entry in entries[:20] if isinstance(entry, dict) for key in entry}
        if "card_title" in used:
            return exports.read_vault(document, keys, entries)
        if {"cardTitle", "cardText"} <= used:
            return exports.read_dok(document, keys, entries)
        if {"title", "cardType"} <= used:
            return exports.read_cardbuilder(document, keys, entries)
        if "name" not in used or "cards" in used:
            continue
        if keys == ("cards",) and not _is_pack(document, used):
            return own.read_own(document)
        if used & {"text", "house"}:
            return exports.read_keyteki(document, keys, entries)
    raise NotCardsError(path, f"no cards here: a card file has `format: {own.FORMAT}` and a list of `cards`")


def _defines(entries: object) -> bool:
    """Whether these look like our keywords or labels. Other tools' files have lists under those keys too."""
    first = entries[0] if isinstance(entries, list) and entries else None
    return isinstance(first, dict) and "name" in first and not first.keys().isdisjoint(("text", "trigger"))


def _is_pack(document: Document, card_keys: set[str]) -> bool:
    head = document.data.keys()
    if "format" in head or "version" in head:
        return False
    marks = head & {"ids", "cardCount", "releaseDate"} or card_keys & {
        "keywords",
        "locale",
        "expansion",
        "image",
    }
    return bool(marks) or (document.syntax == "json" and "code" in head)


def _list_at(data: Any, keys: tuple[str, ...]) -> list[Any] | None:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, list) else None


def _pair_halves(printings: list[Printing]) -> None:
    """The top half of a gigantic creature has the bottom's id plus `2`, and its name or number (DATA-5)."""
    creatures = {printing.id: printing for printing in printings if printing.type == "creature"}
    halves: dict[str, Any] = {}
    for bottom in creatures.values():
        top = creatures.get(bottom.id + "2")
        if top and (top.name == bottom.name or (top.number and top.number == bottom.number)):
            halves |= {bottom.id: "bottom", top.id: "top"}
    for printing in printings:
        printing.half = printing.half or halves.get(printing.id)


def _mark_repeats(printings: list[Printing]) -> None:
    first: dict[str, Printing] = {}
    for printing in printings:
        earlier = first.setdefault(printing.id, printing)
        if earlier is not printing and printing.id:
            place = earlier.place("id")
            where = f"cell {place.cell}" if place.cell else f"line {place.line}"
            message = f'the id "{printing.id}" is already used at {where}; rename one card, or give it an id'
            derived = printing.id == derived_id(printing.name, printing.rarity, printing.half)
            add_fault(printing, "repeated-id", message, printing.place("name" if derived else "id"))
