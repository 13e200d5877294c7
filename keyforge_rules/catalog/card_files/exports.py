"""Card lists that other programs write: keyteki, the Master Vault, Decks of KeyForge and cardbuilder."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Half
from keyforge_rules.catalog.card_files.values import DocumentOrigin, derived_id, half_of_type, make_printing
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.documents import Document
from keyforge_rules.documents.spans import Key

Facts = dict[str, Any]

_VAULT_KEYS = {
    "name": "card_title",
    "type": "card_type",
    "text": "card_text",
    "number": "card_number",
    **{key: key for key in ("house", "traits", "amber", "power", "armor", "rarity", "expansion")},
}
_DOK_KEYS = {
    "name": "cardTitle",
    "type": "cardType",
    "text": "cardText",
    "house": "houses",
    **{key: key for key in ("traits", "amber", "power", "armor")},
}
_BUILDER_KEYS = {
    "name": "title",
    "type": "cardType",
    "amber": "aemberCount",
    **{key: key for key in ("house", "traits", "power", "armor", "rarity", "text")},
}
_CODES = {code.lower(): code for code in names.OFFICIAL_SETS} | {"mg2024": "MG24"}
_TOP_RARITIES = ("fixed", "rare", "special")  # of two halves, the top has the earlier one


def read_keyteki(document: Document, keys: Sequence[Key], entries: list[Any]) -> CardFile:
    """A keyteki pack."""
    path = Path(document.source.path)
    head = document.data if isinstance(document.data, dict) else {}
    code, name = (head[key] if isinstance(head.get(key), str) else "" for key in ("code", "name"))
    official = _CODES.get(code.lower())
    printings = _printings(document, keys, entries, {}, lambda entry: entry)
    code = official or code or path.stem
    return CardFile(path, "keyteki", code, name or code, printings, official=bool(official))


def read_vault(document: Document, keys: Sequence[Key], entries: list[Any]) -> CardFile:
    """A list of Master Vault card objects."""
    return _file(document, "master-vault", vault_printings(document, keys, entries))


def read_dok(document: Document, keys: Sequence[Key], entries: list[Any]) -> CardFile:
    """A Decks of KeyForge card list."""

    def facts_of(entry: Facts) -> Facts:
        facts = _renamed(entry, _DOK_KEYS)
        if isinstance(houses := facts["house"], list):
            facts["house"] = houses[0] if houses else None
        return facts

    return _file(document, "decks-of-keyforge", _printings(document, keys, entries, _DOK_KEYS, facts_of))


def read_cardbuilder(document: Document, keys: Sequence[Key], entries: list[Any]) -> CardFile:
    """A customkeyforge/cardbuilder save."""

    def facts_of(entry: Facts) -> Facts:
        facts = _renamed(entry, _BUILDER_KEYS)
        if names.card_type(str(facts["type"])) not in (*names.CREATURE_TYPES, None):
            facts["power"] = facts["armor"] = None  # the editor hides them, and keeps what was there
        return facts

    printings = _printings(document, keys, entries, _BUILDER_KEYS, facts_of)
    for printing, entry in zip(printings, entries, strict=True):
        overrides = entry.get("overrides") if isinstance(entry, dict) else None
        shown_type = str(overrides.get("customTypeName")) if isinstance(overrides, dict) else ""
        if printing.type == "creature" and ("token" in printing.traits or "token" in shown_type.lower()):
            printing.type = "token creature"
            printing.traits = tuple(trait for trait in printing.traits if trait != "token")
    return _file(document, "cardbuilder", printings)


def vault_printings(document: Document, keys: Sequence[Key], entries: list[Any]) -> list[Printing]:
    """A printing for each Master Vault card object."""
    printings = _printings(document, keys, entries, _VAULT_KEYS, lambda entry: _renamed(entry, _VAULT_KEYS))
    halves = vault_halves([entry if isinstance(entry, dict) else {} for entry in entries])
    for index, half in halves.items():
        printing = printings[index]
        printing.half = half
        printing.id = derived_id(printing.name, printing.rarity, half)
    for printing in printings:
        if printing.text.strip().lower() == "(vanilla)":
            printing.text = ""
    return printings


def vault_halves(entries: Sequence[Facts]) -> dict[int, Half]:
    """Which of these card objects are gigantic halves, by index.

    Some data calls both halves `Creature`. They are then one numbered card that comes in two forms.
    """
    halves: dict[int, Half] = {}
    by_card: dict[tuple[str, ...], list[int]] = {}
    for index, entry in enumerate(entries):
        kind = str(entry.get("card_type"))
        if kind == "Creature":
            key = tuple(map(str, map(entry.get, ("card_title", "expansion", "card_number"))))
            by_card.setdefault(key, []).append(index)
        elif half := half_of_type(kind):
            halves[index] = half
    for indexes in by_card.values():
        if len(indexes) > 1:
            forms = {index: _form(entries[index]) for index in indexes}
            if len(set(forms.values())) == 2 and not any(form[0] for form in forms.values()):
                top = min(forms.values())
                halves.update({index: "top" if form == top else "bottom" for index, form in forms.items()})
    return halves


def _form(entry: Facts) -> tuple[bool, bool, bool, int]:
    """What tells apart creatures of one title and number. A top half sorts before its bottom."""
    rarity = str(entry.get("rarity")).lower()
    rank = _TOP_RARITIES.index(rarity) if rarity in _TOP_RARITIES else len(_TOP_RARITIES)
    has_power = entry.get("power") not in (None, 0, "0", "")
    has_text = bool(entry.get("card_text")) and entry["card_text"] != "(Vanilla)"
    return rarity == names.EVIL_TWIN, has_power, has_text, rank


def _renamed(entry: Facts, file_keys: Mapping[str, str]) -> Facts:
    return {fact: entry.get(key) for fact, key in file_keys.items()}


def _printings(
    document: Document,
    keys: Sequence[Key],
    entries: list[Any],
    file_keys: Mapping[str, str],
    facts_of: Callable[[Facts], Facts],
) -> list[Printing]:
    printings = []
    for index, entry in enumerate(entries):
        facts = facts_of(entry) if isinstance(entry, dict) else {}
        text = facts.get("text")
        typed = text if isinstance(text, str) else ""
        origin = DocumentOrigin(document.source, document.root, (*keys, index), file_keys, typed)
        printings.append(make_printing(facts, origin))
    return printings


def _file(document: Document, format_name: str, printings: list[Printing]) -> CardFile:
    path = Path(document.source.path)
    return CardFile(path, format_name, path.stem, path.stem, printings)
