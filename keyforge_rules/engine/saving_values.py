"""The engine's plain values as JSON data, and back.

None, booleans, numbers and strings stand for themselves, and a list for a tuple. Anything else is an object
whose one key says what it is. A record goes by its class's name and holds the fields that are not at their
default, so that a field can be added. Cards, AST nodes and looks are kept once each, in tables.
"""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.state import TASKS
from keyforge_rules.engine.interpreter.steps import Step, step_of
from keyforge_rules.engine.queries.rules import Rule, rule_of
from keyforge_rules.engine.saving_types import Vetter

_SCALARS = (type(None), bool, int, str)
_HOMES = tuple(
    f"{__package__}.{part}"
    for part in ("core", "procedures", "interpreter", "queries", "decisions", "events")
)


@cache
def record_classes() -> Mapping[str, type]:
    """The engine's named tuples and dataclasses, by name."""
    found: dict[str, type] = {}
    for name, module in list(sys.modules.items()):
        for one in vars(module).values() if name.startswith(_HOMES) else ():
            if isinstance(one, type) and one.__module__ == name and _is_record(one):
                known = found.setdefault(one.__name__, one)
                assert known is one, f"two records are named {one.__name__}"
    return found


def _is_record(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


@cache
def record_fields(kind: type) -> Mapping[str, object]:
    """The fields that a record is made from, each with its default or `Parameter.empty`."""
    return {name: parameter.default for name, parameter in signature(kind).parameters.items()}


def differs(value: object, default: object) -> bool:
    """Whether a field must be saved."""
    return default is Parameter.empty or type(value) is not type(default) or value != default


class Encoder:
    """Turns values into data, filling the tables as it goes."""

    def __init__(self) -> None:
        self.tables: dict[str, list[object]] = {"cards": [], "nodes": [], "looks": []}
        self._rows: dict[object, int] = {}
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
        if kind is Look:
            return {"look": self._row("looks", value, self._fields)}
        if record_classes().get(kind.__name__) is kind:
            return {kind.__name__: self._fields(value)}
        if isinstance(value, Card):
            return {"card": self._row("cards", value, _card_data)}
        if isinstance(value, fx.Node):
            return {"node": self._row("nodes", value, fx.Node.to_data)}
        if isinstance(value, Step | Rule):
            tag = "step" if isinstance(value, Step) else "rule"
            return {tag: self._row("nodes", value.node, fx.Node.to_data)}
        if callable(value) and value in self._task_names:
            return {"task": self._task_names[value]}
        raise TypeError(f"a game holds {value!r}, which is not a plain value")

    def _fields(self, record: object) -> dict[str, object]:
        kind: type = type(record)
        return {
            name: self(getattr(record, name))
            for name, default in record_fields(kind).items()
            if differs(getattr(record, name), default)
        }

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
        looks: list[Look] = []
        self._readers: dict[str, Callable[[Any], object]] = {
            "list": lambda items: [self(item) for item in items],
            "set": lambda items: frozenset(map(self, items)),
            "map": lambda pairs: {self(key): self(item) for key, item in pairs},
            "piece": self.pieces.__getitem__,
            "look": looks.__getitem__,
            "card": cards.__getitem__,
            "node": nodes.__getitem__,
            "step": cache(lambda row: step_of(nodes[row])),
            "rule": cache(lambda row: rule_of(nodes[row])),
            "task": TASKS.__getitem__,
        }
        for fields in tables["looks"]:
            looks.append(self._record(Look, fields))

    def __call__(self, data: Any) -> Any:
        if type(data) is list:
            return tuple([self(item) for item in data])
        if type(data) is not dict:
            return data
        ((tag, content),) = data.items()
        if tag in self._readers:
            return self._readers[tag](content)
        return self._record(record_classes()[tag], content)

    def _record(self, kind: type, content: Mapping[str, Any]) -> Any:
        fields = {name: self(data) for name, data in content.items()}
        self._vet.record(kind, fields)
        record = kind(**fields)
        return record.sealed() if kind is Look else record
