"""A card file of any format as a set to edit, and that set as a file of ours."""

from __future__ import annotations

from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card_files import own, values
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.documents import Source, parse_document
from keyforge_rules.documents.writing import in_flow_style
from keyforge_rules.web.workspace import SetData

Entry = dict[str, Any]


def set_of(file: CardFile) -> SetData:
    """The file in the terms of our card file, with a card for each of its printings.

    One of ours is given as it is written, with its notes and its faults.
    """
    if file.format == "cards" and isinstance(file.source, Source):
        data: SetData = parse_document(file.source).data
        return data | {
            "cards": [one if isinstance(one, dict) else {"name": one} for one in data.get("cards", [])]
        }
    houses = dict.fromkeys(one.house for one in file.printings if one.house and names.has_house(one.type))
    data = {"format": own.FORMAT, "version": own.VERSION, "name": file.name, "code": file.code}
    if own_houses := [names.house_name(house) for house in houses if house not in names.OFFICIAL_HOUSES]:
        data["houses"] = own_houses
    return data | {"cards": [entry_of(printing) for printing in file.printings]}


def entry_of(printing: Printing) -> Entry:
    """A card as a person would write it in our file."""
    card = printing.card
    entry = own.own_entry(card) | {
        "id": card.id != values.derived_id(card.name, printing.rarity, card.half) and card.id,
        "house": names.has_house(card.type) and card.house and names.house_name(card.house),
        "traits": [trait.title() for trait in card.traits],
        "text": card.plain_text,
        "rarity": printing.rarity,
        "number": printing.number,
        "ignore": sorted(printing.ignore),
    }
    return {fact: value for fact, value in entry.items() if value or (fact == "power" and value == 0)}


def set_text(data: SetData) -> str:
    """The set as our card file, in YAML."""
    lines = [f"format: {own.FORMAT}", f"version: {own.VERSION}"]
    for key, value in data.items():
        if key in ("format", "version"):
            continue
        if not (value and isinstance(value, list) and all(one and isinstance(one, dict) for one in value)):
            lines.append(_pair(key, value))
            continue
        lines.append(f"{in_flow_style(key)}:")
        lines += ["  - " + "\n    ".join(_pair(*fact) for fact in entry.items()) for entry in value]
    return "\n".join(lines) + "\n"


def _pair(key: str, value: object) -> str:
    return f"{in_flow_style(key)}: {in_flow_style(value)}"
