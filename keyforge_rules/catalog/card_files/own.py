"""Our own card file, in YAML or JSON."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import values
from keyforge_rules.catalog.definitions import KEYS as DEFINING_KEYS
from keyforge_rules.catalog.definitions import definitions_schema, read_definitions
from keyforge_rules.catalog.printing import CardFile, Printing, vocabulary_of
from keyforge_rules.documents import Document
from keyforge_rules.documents.document import shown
from keyforge_rules.text.hints import did_you_mean

FORMAT = "keyforge-rules/cards"
VERSION = 2

_TEXT = {"type": "string"}
_WORDS = {"type": ["array", "string"], "items": _TEXT}
_NUMBER = {"type": "integer", "minimum": 0, "maximum": values.MAX_NUMBER}
_STAT = {"anyOf": [_NUMBER, {"enum": ["X", None]}]}
_CARD_KEYS: dict[str, dict[str, Any]] = {
    "name": {**_TEXT, "minLength": 1, "maxLength": values.MAX_NAME},
    "id": {**_TEXT, "description": "Made from the name unless given."},
    "house": {**_TEXT, "description": "An official house, or one listed in `houses`."},
    "type": {"enum": list(names.CARD_TYPES)},
    "power": _STAT,
    "armor": _STAT,
    "amber": {**_NUMBER, "description": "Printed æmber bonus icons."},
    "traits": _WORDS,
    "text": _TEXT,
    "half": {"enum": ["top", "bottom"], "description": "For the two cards of a gigantic creature."},
    "rarity": _TEXT,
    "number": {"type": ["string", "integer"]},
    "ignore": {**_WORDS, "description": "Warning codes to turn off for this card."},
    "flavor": _TEXT,
    "notes": _TEXT,
}
_FILE_KEYS: dict[str, dict[str, Any]] = {
    "$schema": _TEXT,
    "format": {"const": FORMAT},
    "version": {"type": "integer", "minimum": 1, "maximum": VERSION},
    "name": {**_TEXT, "description": "The set's name."},
    "code": {**_TEXT, "description": "The set's short name; by default the file's."},
    "houses": {"type": "array", "items": _TEXT, "description": "The set's own houses."},
    **definitions_schema(),
    "ignore": {**_WORDS, "description": "Warning codes to turn off for every card."},
    "notes": _TEXT,
}
_FREE_PREFIX = "x-"


def card_file_schema() -> dict[str, Any]:
    """The JSON Schema of a card file."""
    closed = {"type": "object", "patternProperties": {f"^{_FREE_PREFIX}": {}}, "additionalProperties": False}
    card = {**closed, "properties": _CARD_KEYS, "required": ["name"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "keyforge-rules card file",
        **closed,
        "properties": {**_FILE_KEYS, "cards": {"type": "array", "items": card}},
        "required": ["format", "version"],
        "anyOf": [{"required": [key]} for key in ("cards", *DEFINING_KEYS)],
    }


def read_own(document: Document) -> CardFile:
    """The cards of one of our files. One that gives no format and version is read as the latest."""
    document.check_format(FORMAT, VERSION, required=False)
    data, path = document.data, Path(document.source.path)
    for key in data:
        if message := _unknown_key(key, [*_FILE_KEYS, "cards"]):
            raise document.key_place(key).error(message)
    declared = _words(document, "houses")
    for house in data["houses"] if isinstance(data.get("houses"), list) else declared:
        names.note_house(house)
    houses = {*names.OFFICIAL_HOUSES, *map(names.house_id, declared)}
    ignored = frozenset(" ".join(_words(document, "ignore")).split())
    only_defines = "cards" not in data and not data.keys().isdisjoint(DEFINING_KEYS)
    printings = [] if only_defines else own_printings(document, "cards")
    for printing in printings:
        printing.ignore |= ignored
        if printing.house and printing.house not in houses and names.has_house(printing.type):
            hint = did_you_mean(printing.house, houses) or "; list your own under `houses`"
            message = f"{shown(printing.house)} is not a house{hint}"
            values.add_fault(printing, "impossible-value", message, printing.place("house"))
    name, code = (_label(document, key) for key in ("name", "code"))
    file = CardFile(path, "cards", code or path.stem, name or code or path.stem, printings, declared)
    file.definitions = read_definitions(document, vocabulary_of([file]))
    return file


def own_printings(document: Document, key: str) -> list[Printing]:
    """The cards listed under a key, in this format's terms."""
    entries = document.data.get(key)
    if not isinstance(entries, list):
        raise document.error(f"`{key}` must be a list of cards", key)
    printings = []
    for index, entry in enumerate(entries):
        facts = dict(entry) if isinstance(entry, dict) else {}
        text = facts.get("text")
        if isinstance(text, str):
            facts["text"] = text = text.strip()
        typed = text if isinstance(text, str) else ""
        origin = values.DocumentOrigin(document.source, document.root, (key, index), {}, typed)
        printing = values.make_printing(facts, origin)
        for fact in facts:
            if message := _unknown_key(fact, list(_CARD_KEYS)):
                values.add_fault(printing, "unknown-key", message, document.key_place(key, index, fact))
        printings.append(printing)
    return printings


def own_entry(card: Card) -> dict[str, Any]:
    """A card as this format lists it."""
    facts = card.model_dump(mode="json", exclude={"vocabulary"})
    return {fact: value for fact, value in facts.items() if value or (fact == "power" and value == 0)}


def _unknown_key(key: str, known: list[str]) -> str | None:
    if key in known or key.startswith(_FREE_PREFIX):
        return None
    hint = did_you_mean(key, known) or f'; start a key of your own with "{_FREE_PREFIX}"'
    return f"unknown key {shown(key)}{hint}"


def _words(document: Document, key: str) -> tuple[str, ...]:
    words = document.data.get(key) or []
    if not isinstance(words, str | list) or not all(isinstance(word, str) for word in words):
        raise document.error(f"`{key}` must be a list of words", key)
    return names.trait_list(words)


def _label(document: Document, key: str) -> str:
    label = document.data.get(key)
    if isinstance(label, dict | list):
        raise document.error(f"`{key}` must be text", key)
    return "" if label is None else str(label)
