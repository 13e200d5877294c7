"""Views, decisions and events as data that `json.dumps` takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from keyforge_rules.catalog.card import Card


def fields_as_data(thing: object, fields: Iterable[str]) -> dict[str, Any]:
    """These attributes of a thing. A `Card` becomes its id, and what has a `to_data` becomes that."""
    return {name: _plain(getattr(thing, name)) for name in fields}


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return value.id
    if hasattr(value, "to_data"):
        return value.to_data()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value
