"""The root of the AST, and the families that its nodes fall into."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, count
from operator import is_not
from typing import Any, ClassVar, Self

from pydantic import ConfigDict, ValidatorFunctionWrapHandler, model_serializer, model_validator

from keyforge_rules.effects.fields import layout_of
from keyforge_rules.effects.model import Summary, _Model, made, set_summary

KINDS: dict[str, type[Node]] = {}
NODE_TYPES: set[type] = set()
"""Every class of node, drafts too. Looking a type up here is several times quicker than `isinstance`."""


class _Bits(dict[Any, int]):
    """A bit for each class that is asked about. A tuple of classes has the bits of them all."""

    places = count()

    def __missing__(self, kinds: type | tuple[type, ...]) -> int:
        bits = sum({self[kind] for kind in kinds}) if isinstance(kinds, tuple) else 1 << next(self.places)
        return self.setdefault(kinds, bits)


_BITS = _Bits()
_ALONE: dict[type, Summary] = {}
"""For each class of node, the summary of one with nothing inside it."""


class Node(_Model):
    """An immutable piece of meaning. Two wordings of one meaning give equal nodes.

    A node that later text points back at has a `label`, which `Those`, `ThatPlayer`, `ThatAmount`,
    `ThatValue` and `Did` name. Labels count from 1, in order of first appearance, within each ability
    (a granted ability shares the numbering of the one that grants it).
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str] = ""
    label: int | None = None

    def __init_subclass__(cls, *, family: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.kind = "" if family else re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        NODE_TYPES.add(cls)
        _ALONE[cls] = (), sum(_BITS[kind] for kind in cls.__mro__)
        if cls.kind and cls.__module__.startswith(__package__):
            KINDS[cls.kind] = cls

    @model_validator(mode="wrap")
    @classmethod
    def _by_kind(cls, data: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        # Dispatching here, not through unions, keeps the schemas free of mutual recursion.
        if isinstance(data, cls):
            return data
        if not isinstance(data, dict) or (cls.kind and "kind" not in data):
            return validate(data)
        fields = dict(data)
        kind = fields.pop("kind", None)
        found = KINDS.get(kind) if isinstance(kind, str) else None
        if found is None or not issubclass(found, cls):
            raise ValueError(f"{kind!r} is not a kind of {cls.__name__}")
        return found.model_validate(fields)

    @model_serializer(return_type=dict[str, Any])
    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: the node's kind, and each field that is not at its default."""
        data: dict[str, Any] = {"kind": self.kind}
        for name, value in self.__repr_args__():
            if type(value) is tuple:
                value = [part.to_data() if type(part) in NODE_TYPES else part for part in value]
            data[name] = value.to_data() if type(value) in NODE_TYPES else value
        return data

    def __repr_args__(self) -> list[tuple[str, Any]]:
        defaults = layout_of(type(self)).defaults
        fields = self.__dict__.items()
        return [
            (name, value) for name, value in fields if value is not defaults[name] and value != defaults[name]
        ]

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash((self.kind, *self.__dict__.values()))

    def children(self) -> Iterator[Node]:
        """The nodes directly inside this one, in field order."""
        return iter(_children_of(self))

    def walk(self) -> Iterator[Node]:
        """This node and all that are inside it, granted abilities included, outermost first."""
        return iter(nodes_in(self))

    def replace(self, **fields: Any) -> Self:
        """A copy with these fields changed. They are not validated."""
        return made(type(self), self.__dict__ | fields)

    def map(self, change: Callable[[Any], Any]) -> Self:
        """The node with each one directly inside it passed through `change`.

        One in a tuple may become a list of several, or of none. If nothing changes, it is the node itself.
        """
        fields, is_changed = self.__dict__, False
        for name, value in fields.items():
            if type(value) in NODE_TYPES:
                if (new := change(value)) is value:
                    continue
            elif type(value) is tuple and value and type(value[0]) in NODE_TYPES:
                parts = [*map(change, value)]
                if not any(map(is_not, parts, value)):
                    continue
                new = _spliced(parts) if list in map(type, parts) else tuple(parts)
            else:
                continue
            if not is_changed:
                fields, is_changed = fields.copy(), True
            fields[name] = new
        return made(type(self), fields) if is_changed else self


_ALONE[Node] = (), _BITS[Node]


def _children_of(node: Node) -> list[Node]:
    found = []
    for value in filter(None, node.__dict__.values()):
        if type(value) in NODE_TYPES:
            found.append(value)
        elif type(value) is tuple and type(value[0]) in NODE_TYPES:
            found += value
    return found


def _spliced(parts: list[Any]) -> tuple[Any, ...]:
    return tuple(chain.from_iterable(part if type(part) is list else [part] for part in parts))


def nodes_in(root: Node, *kinds: type) -> list[Any]:
    """The node and all that are inside it, outermost first. With `kinds`, only the nodes of those."""
    inside, bits = root._summary or _summarised(root)
    if not kinds:
        return [root, *inside]
    wanted = bits & _BITS[kinds]
    return [node for node in (root, *inside) if _ALONE[type(node)][1] & wanted] if wanted else []


def contains(node: Node, *kinds: type) -> bool:
    """Whether the node, or any inside it, is of one of the kinds. Asking again needs no walk."""
    return (node._summary or _summarised(node))[1] & _BITS[kinds] != 0


def forget_summaries(root: Node) -> None:
    """For a tree that is to be kept: its summaries take as much memory as its nodes."""
    for node in nodes_in(root):
        set_summary(node, None)


def _summarised(node: Node) -> Summary:
    """Nodes never change, so each remembers its summary."""
    summary = _ALONE[type(node)]
    if children := _children_of(node):
        inside, bits = [], summary[1]
        for child in children:
            its_inside, its_bits = child._summary or _summarised(child)
            inside.append(child)
            inside += its_inside
            bits |= its_bits
        summary = tuple(inside), bits
    set_summary(node, summary)
    return summary


class Holder(Node, family=True):
    """Where æmber can lie: on cards, or in players' pools."""


class Cards(Holder, family=True):
    """Which cards."""


class Player(Holder, family=True):
    """Which player, or players."""


class Filter(Node, family=True):
    """A test of one card."""


class Values(Node, family=True):
    """Which houses, traits, names, card types or numbers."""


class Amount(Node, family=True):
    """How many."""


class Condition(Node, family=True):
    """Whether."""


class Effect(Node, family=True):
    """Something that happens once. Its label stands for what it really did."""


class Change(Node, family=True):
    """A way in which a card differs from its printing."""


class Ability(Node, family=True):
    """One thing that a card's text gives it."""
