"""A card's reading: worked out on first use, and then kept in memory and on disk."""

from __future__ import annotations

from dataclasses import astuple, replace
from functools import cache, lru_cache
from typing import Any

from keyforge_rules._files import bundled
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.rewordings import FILE, rewording_of
from keyforge_rules.effects import Ability, Node
from keyforge_rules.effects.base import KINDS
from keyforge_rules.text import cache as disk
from keyforge_rules.text.diagnostics import Diagnostic, Span
from keyforge_rules.text.reading import Reading, Reference
from keyforge_rules.text.trees import changed


def abilities_of(card: Card) -> tuple[Ability, ...]:
    """The card's effect AST. Raises `CardTextError` if its text cannot be read in full."""
    return reading_of(card).require(card.name)


@lru_cache(maxsize=16384)
def reading_of(card: Card) -> Reading:
    """What the card's text means. The top half of a gigantic creature has no text of its own (GIANT-1)."""
    if card.half == "top" or not card.text.strip():
        return Reading("")
    x_power = card.power is None and card.type in names.CREATURE_TYPES
    words = (" ".join(sorted(kind)) for kind in astuple(card.vocabulary))
    entry = f"readings-{_version()}/{disk.digest(card.text, card.name, card.type, str(x_power), *words)}"
    if stored := disk.load(entry):
        return _from_data(stored)
    reading = _read(card, x_power)
    disk.store(entry, _to_data(reading))
    return reading


def _read(card: Card, x_power: bool) -> Reading:
    from keyforge_rules.text.reader import read  # brings in lark, which a warm cache does without

    rewording = rewording_of(card)
    text = rewording.text_for(card) if rewording else card.text
    reading = read(text, name=card.name, type=card.type, vocabulary=card.vocabulary, x_power=x_power)
    return replace(reading, reworded=rewording is not None)


@cache
def _version() -> str:
    return disk.digest(disk.language_version(), disk.digest_of_files([bundled("cards") / FILE]))


def _to_data(reading: Reading) -> dict[str, Any]:
    return {
        "text": reading.text,
        "abilities": [ability.to_data() for ability in reading.abilities],
        "diagnostics": [astuple(diagnostic) for diagnostic in reading.diagnostics],
        "spans": [astuple(span) for span in reading.spans],
        "references": [astuple(reference) for reference in reading.references],
        "reworded": reading.reworded,
    }


def _from_data(data: dict[str, Any]) -> Reading:
    return Reading(
        data["text"],
        _value(data["abilities"]),
        tuple(Diagnostic(*fields) for fields in data["diagnostics"]),
        tuple(Span(*span) for span in data["spans"]),
        tuple(Reference(Span(*span), Span(*antecedent)) for span, antecedent in data["references"]),
        data["reworded"],
    )


def _value(data: Any) -> Any:
    """Nodes from data that this same code wrote and the cache's checksum vouches for: no validation."""
    if type(data) is list:
        return tuple(map(_value, data))
    if type(data) is dict:
        return changed(_blank(data.pop("kind")), **{name: _value(value) for name, value in data.items()})
    return data


@cache
def _blank(kind: str) -> Node:
    node = KINDS[kind]
    return node.model_construct(
        **{name: None for name, field in node.model_fields.items() if field.is_required()}
    )
