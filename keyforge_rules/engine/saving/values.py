"""The engine's plain values as JSON data, and back.

None, booleans, numbers and strings stand for themselves, and a list for a tuple. Anything else is an object
whose one key says what it is. A record goes by its stored name and holds the fields that are not at their
default, so that a field can be added. Cards, AST nodes and characteristics are kept once each, in tables.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.characteristics import Characteristics
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.rules import CompiledEffect, Rule
from keyforge_rules.engine.core.tasks import TASKS
from keyforge_rules.engine.interpreter.abilities import rule_of
from keyforge_rules.engine.interpreter.performing import effect_of
from keyforge_rules.engine.saving.names import RECORDS, REQUIRED, defaults_of, stored_fields
from keyforge_rules.engine.saving.vetting import Vetter
from keyforge_rules.errors import PositionError

_SCALARS = (type(None), bool, int, str)


def _differs(value: object, default: object) -> bool:
    """Whether a field must be saved."""
    return default is REQUIRED or type(value) is not type(default) or value != default


class Encoder:
    """Turns values into data, filling the tables as it goes."""

    def __init__(self) -> None:
        self.tables: dict[str, list[object]] = {"cards": [], "nodes": [], "looks": []}
        self._rows: dict[object, int] = {}
        self._record_names = {kind: name for name, kind in RECORDS.items()}
        self._task_names = {function: name for name, function in TASKS.items()}

    def __call__(self, value: Any) -> object:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if kind is tuple:
            return [self(item) for item in value]
        if kind is list:
            return {"list": [self(item) for item in value]}
        if kind is frozenset:
            return {"set": [self(item) for item in sorted(value)]}
        if kind is dict:
            return {"map": [[self(key), self(item)] for key, item in value.items()]}
        if kind is Piece:
            return {"piece": value.ref}
        if kind is Characteristics:
            return {"look": self._row("looks", value, self._fields)}
        if kind in self._record_names:
            return {self._record_names[kind]: self._fields(value)}
        if isinstance(value, Card):
            return {"card": self._row("cards", value, _card_data)}
        if isinstance(value, fx.Node):
            return {"node": self._row("nodes", value, fx.Node.to_data)}
        if isinstance(value, CompiledEffect | Rule):
            tag = "step" if isinstance(value, CompiledEffect) else "rule"
            return {tag: self._row("nodes", value.node, fx.Node.to_data)}
        if callable(value) and value in self._task_names:
            return {"task": self._task_names[value]}
        raise TypeError(f"a game holds {value!r}, which is not a plain value")

    def fields(self, thing: object, defaults: Mapping[str, object]) -> dict[str, object]:
        """The fields of a record or a part of the game that are not at their default, by stored name."""
        kind: type = type(thing)
        values = (
            (stored, getattr(thing, name), defaults[name]) for stored, name in stored_fields(kind).items()
        )
        return {stored: self(value) for stored, value, default in values if _differs(value, default)}

    def _fields(self, record: object) -> dict[str, object]:
        kind: type = type(record)
        return self.fields(record, defaults_of(kind))

    def _row(self, table: str, value: Any, data_of: Callable[[Any], object]) -> int:
        row = self._rows.get(value)
        if row is None:
            data = data_of(value)
            row = self._rows[value] = len(self.tables[table])
            self.tables[table].append(data)
        return row


def _card_data(card: Card) -> object:
    return card.model_dump(mode="json", exclude_defaults=True)


class Decoder:
    """Turns data back into values. `pieces` must be filled before a value that holds one is decoded."""

    def __init__(self, tables: Mapping[str, Sequence[Any]], vet: Vetter) -> None:
        self.pieces: list[Piece] = []
        self._vet = vet
        cards = [Card.model_validate(data) for data in tables["cards"]]
        nodes: list[Any] = [fx.Node.model_validate(data) for data in tables["nodes"]]
        looks: list[Characteristics] = []
        self._readers: dict[str, Callable[[Any], object]] = {
            "list": lambda items: [self(item) for item in items],
            "set": lambda items: frozenset(map(self, items)),
            "map": lambda pairs: {self(key): self(item) for key, item in pairs},
            "piece": self.pieces.__getitem__,
            "look": looks.__getitem__,
            "card": cards.__getitem__,
            "node": nodes.__getitem__,
            "step": cache(lambda row: effect_of(nodes[row])),
            "rule": cache(lambda row: rule_of(nodes[row])),
            "task": TASKS.__getitem__,
        }
        for fields in tables["looks"]:
            looks.append(self._record(Characteristics, fields))

    def __call__(self, data: Any) -> Any:
        if type(data) is list:
            return tuple([self(item) for item in data])
        if type(data) is not dict:
            return data
        ((tag, content),) = data.items()
        if tag in self._readers:
            return self._readers[tag](content)
        return self._record(RECORDS[tag], content)

    def fields(self, kind: type, content: Mapping[str, Any]) -> dict[str, Any]:
        """The vetted fields of a record or a part of the game, by their names in the code."""
        names, found = stored_fields(kind), {}
        for stored, data in content.items():
            if stored not in names:
                raise PositionError(f"{kind.__name__} has no {stored!r}")
            found[names[stored]] = value = self(data)
            self._vet.field(kind, names[stored], value)
        return found

    def _record(self, kind: type, content: Mapping[str, Any]) -> Any:
        record = kind(**self.fields(kind, content))
        return record.sealed() if kind is Characteristics else record
