"""Our own deck file, in YAML or JSON."""

from __future__ import annotations

import json
import os
from itertools import groupby
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.own import card_file_schema, own_entry, own_printings
from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.catalog.deck_files.carried import CarriedCards
from keyforge_rules.catalog.deck_files.listing import Count, Entry, Listing, locator
from keyforge_rules.catalog.definitions import (
    definitions_schema,
    definitions_to_data,
    definitions_used_by,
    read_definitions,
)
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import Document
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.writing import in_flow_style
from keyforge_rules.errors import DeckError
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.vocabulary import Vocabulary

FORMAT = "keyforge-rules/deck"
VERSION = 2
"""Version 2 adds `vault_id`, `set`, `ratings`, `keywords` and `labels`."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, coerce_numbers_to_str=True)


class _Copies(_Strict):
    card: str = Field(description="An id or a title.")
    house: str = ""
    count: Count = 1
    icons: tuple[str, ...] = ()


class _DeckFile(_Strict):
    schema_link: str = Field("", alias="$schema")
    format: str = FORMAT
    version: int = VERSION
    name: str
    vault_id: str | None = Field(None, description="The deck's id at the Master Vault.")
    set: str | None = None
    ratings: dict[str, float] = Field({}, description="Numbers by name, such as sas_rating.")
    houses: tuple[str, ...] = ()
    token: str | None = None
    references: tuple[str, ...] = ()
    cards: list[_Copies]
    definitions: tuple[Any, ...] = Field((), description="Cards to use where the library lacks their id.")
    keywords: tuple[Any, ...] = ()
    labels: tuple[Any, ...] = ()
    notes: str = ""

    @field_validator("cards", mode="before")
    @classmethod
    def _spell_out(cls, cards: Any) -> Any:
        if not isinstance(cards, list):
            return cards
        return [{"card": each} if isinstance(each, str) else each for each in cards]


def deck_file_schema() -> dict[str, Any]:
    """The JSON Schema of a deck file."""
    schema, cards = _DeckFile.model_json_schema(), card_file_schema()
    properties = schema["properties"]
    properties.update(format={"const": FORMAT}, version={"enum": list(range(1, VERSION + 1))})
    properties["cards"]["items"] = {"anyOf": [{"type": "string"}, properties["cards"]["items"]]}
    properties["definitions"]["items"] = cards["properties"]["cards"]["items"]
    properties.update(definitions_schema())
    required = ["format", "version", *schema["required"]]
    return {"$schema": cards["$schema"], **schema, "title": "keyforge-rules deck file", "required": required}


def own_listing(document: Document, library: Library) -> Listing:
    """The deck of one of our files."""
    document.check_format(FORMAT, VERSION, required=False)
    deck = document.validate(_DeckFile)
    carried = CarriedCards(own_printings(document, "definitions") if deck.definitions else [], library)
    carried.vocabulary |= Vocabulary(definitions=read_definitions(document, carried.vocabulary))
    defined = {key: printing for printing in carried.printings for key in (printing.name, printing.id)}

    def card(wanted: str) -> Card | str:
        printing = defined.get(wanted)
        if printing is None:
            return wanted
        known = library.get(printing.id)
        return known if known and known.id == printing.id else carried.card(printing)

    houses = {*library.houses, *map(names.house_id, deck.houses)}
    entries = []
    for index, copies in enumerate(deck.cards):
        for icon in map(names.icon_id, copies.icons):
            if icon not in names.ICONS and icon not in houses:
                cause = f"{shown(icon)} is not an enhancement{did_you_mean(icon, {*names.ICONS, *houses})}"
                raise document.error(cause, "cards", index, "icons")
        house = names.house_id(copies.house)
        entries.append(Entry(card(copies.card), ("cards", index), house, copies.icons, copies.count))
    outside = [(("references", index), each) for index, each in enumerate(deck.references)]
    for at, wanted in [*outside, *([(("token",), deck.token)] if deck.token else [])]:
        found = card(wanted)
        known = library.get(found) if isinstance(found, str) else found
        if known and known.type not in (["token creature"] if at == ("token",) else names.REFERENCE_TYPES):
            raise document.error(f'"{known.name}" is of the type {known.type}, so it cannot go here', *at)
        entries.append(Entry(found, at))
    return Listing(
        deck.name,
        locator(document, ()),
        entries.copy,
        deck.houses,
        by_title=True,
        keeps_order=True,
        vault_id=deck.vault_id,
        set_code=sets.set_code(deck.set),
        ratings=deck.ratings,
    )


def write_deck(deck: Deck, path: str | os.PathLike[str], *, library: Library | None = None) -> None:
    """Save a deck, as JSON if the name ends in `.json` and otherwise as YAML.

    The file spells out each card that `library` lacks. With no library it spells out all, and opens anywhere.
    """
    write_atomically(path, deck_text(deck, library, as_json=os.fspath(path).lower().endswith(".json")))


def deck_text(deck: Deck, library: Library | None, *, as_json: bool = False) -> str:
    """What `write_deck` writes."""
    entries: dict[str, dict[str, Any]] = {}
    for card in cards_used(deck):
        if entries.setdefault(card.id, entry := own_entry(card)) != entry:
            raise DeckError(f'"{deck.name}" cannot be saved: two different cards have the id "{card.id}"')
    cards = []
    for copy, run in groupby(deck.cards):
        count = len(list(run))
        copies = _Copies(card=copy.card.id, house=copy.house, count=count, icons=copy.icons)
        cards.append(copies.model_dump(mode="json", exclude_defaults=True))
    optional = {
        "vault_id": deck.vault_id,
        "set": deck.set_code,
        "ratings": deck.ratings,
        "token": deck.token and deck.token.id,
        "references": [card.id for card in deck.references],
        "definitions": [entry for each, entry in entries.items() if library is None or each not in library],
        **definitions_to_data(
            definitions_used_by(
                card for card in cards_used(deck) if library is None or card.id not in library
            )
        ),
    }
    data = {
        "format": FORMAT,
        "version": VERSION,
        "name": deck.name,
        "houses": list(deck.houses),
        "cards": cards,
    }
    data |= {key: value for key, value in optional.items() if value}
    return _as_json(data) if as_json else _as_yaml(data)


def _as_json(data: object) -> str:
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def _as_yaml(data: dict[str, Any]) -> str:
    """An entry to a line."""
    lines = []
    for key, value in data.items():
        if key in ("cards", "definitions") and value:
            lines += [f"{key}:", *(f"  - {in_flow_style(entry)}" for entry in value)]
        else:
            lines.append(f"{key}: {in_flow_style(value)}")
    return "\n".join(lines) + "\n"
