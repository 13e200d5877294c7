"""What each field of a node takes, read from its annotation, in a form that is quick to test values with."""

from __future__ import annotations

import types
import typing
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

_PLAIN: frozenset[type] = frozenset((bool, int, str, type(None)))


@dataclass(frozen=True, slots=True)
class Field:
    """A field takes `nodes` of some kinds, values of some `plain` types, and some `words`.

    One that takes `several` holds a tuple of those. One that `is_narrowed` has a bound or a pattern too.
    """

    name: str
    several: bool
    nodes: tuple[type, ...]
    plain: frozenset[type]
    words: tuple[object, ...]
    is_narrowed: bool

    def fits(self, part: object) -> bool:
        """Whether the value, or one item of a tuple, is of a type that the field takes."""
        kind = type(part)
        if kind in _PLAIN:
            return kind in self.plain or (kind is not bool and part in self.words)
        return issubclass(kind, self.nodes)


@dataclass(frozen=True, slots=True)
class Layout:
    """The `fields` of a kind of node in order, their `defaults`, and the names of those that have none."""

    fields: dict[str, Field]
    defaults: dict[str, object]
    required: frozenset[str]
    has_own_rules: bool

    def is_plainly_valid(self, given: dict[str, Any]) -> bool:
        """Whether pydantic would take these fields just as they are. If in doubt, no."""
        if self.has_own_rules or not self.required.issubset(given):
            return False
        for name, value in given.items():
            field = self.fields.get(name)
            if field is None or field.is_narrowed or field.several is not (type(value) is tuple):
                return False
            for part in value if field.several else (value,):
                if not (isinstance(part, field.nodes) or field.fits(part)):
                    return False
        return True


@cache
def layout_of(kind: type[BaseModel]) -> Layout:
    """The fields of a kind of node."""
    declared: dict[str, Any] = kind.model_fields
    rules = kind.__pydantic_decorators__
    return Layout(
        {name: _field(name, one.annotation, bool(one.metadata)) for name, one in declared.items()},
        {name: one.default for name, one in declared.items()},
        frozenset(name for name, one in declared.items() if one.is_required()),
        bool(rules.field_validators)
        or any(one.info.mode != "wrap" for one in rules.model_validators.values()),
    )


@cache
def _field(name: str, annotation: Any, is_narrowed: bool) -> Field:
    several = typing.get_origin(annotation) is tuple
    item = typing.get_args(annotation)[0] if several else annotation
    choices = typing.get_args(item) if typing.get_origin(item) in (types.UnionType, typing.Union) else (item,)
    words = (word for one in choices if typing.get_origin(one) is Literal for word in typing.get_args(one))
    nodes = (one for one in choices if isinstance(one, type) and issubclass(one, BaseModel))
    return Field(name, several, tuple(nodes), _PLAIN.intersection(choices), tuple(words), is_narrowed)
