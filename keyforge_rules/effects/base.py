"""The root of the AST, and the families that its nodes fall into."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, count
from operator import is_not
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidatorFunctionWrapHandler, model_serializer, model_validator

KINDS: dict[str, type[Node]] = {}
NODE_TYPES: set[type] = set()
"""Every class of node, drafts too. Looking a type up here is several times quicker than `isinstance`."""
_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


if TYPE_CHECKING:
    _Model = BaseModel
else:

    class _PlainChecks(type(BaseModel)):
        """`isinstance` at its usual speed: an abstract base class's is several times slower."""

        __instancecheck__ = type.__instancecheck__
        __subclasscheck__ = type.__subclasscheck__

    class _Model(BaseModel, metaclass=_PlainChecks):
        model_config = ConfigDict(defer_build=True)


class Node(_Model):
    """An immutable piece of meaning. Two wordings of one meaning give equal nodes.

    A node that later text points back at has a `label`, which `Those`, `ThatPlayer`, `ThatAmount`,
    `ThatValue` and `Did` name. Labels count from 1, in order of first appearance, within each ability
    (a granted ability shares the numbering of the one that grants it).
    """

    __slots__ = ("_summary",)
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str] = ""
    label: int | None = None

    def __init_subclass__(cls, *, family: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.kind = "" if family else re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        NODE_TYPES.add(cls)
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
            data[name] = _plain(value)
        return data

    def __repr_args__(self) -> list[tuple[str, Any]]:
        defaults = _defaults_of(type(self))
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
        # This is `model_copy` without its overhead: reading copies nodes by the hundred thousand.
        copy = object.__new__(type(self))
        given = self.__pydantic_fields_set__
        _set_fields(copy, self.__dict__ | fields)
        _set_given(copy, given if given.issuperset(fields) else given.union(fields))
        _set_extra(copy, None)
        _set_private(copy, None)
        _set_summary(copy, None)
        return copy

    def map(self, change: Callable[[Any], Any]) -> Self:
        """The node with each one directly inside it passed through `change`.

        One in a tuple may become a list of several, or of none. If nothing changes, it is the node itself.
        """
        fields: dict[str, object] = {}
        for name, value in self.__dict__.items():
            if not value:
                continue
            if type(value) is tuple:
                if type(value[0]) in NODE_TYPES:
                    parts = [*map(change, value)]
                    if any(map(is_not, parts, value)):
                        fields[name] = _spliced(parts) if list in map(type, parts) else tuple(parts)
            elif type(value) in NODE_TYPES and (new := change(value)) is not value:
                fields[name] = new
        return self.replace(**fields) if fields else self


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


_Summary = tuple[tuple[Any, ...], int]
"""The nodes inside a node, outermost first, and the bits of every class that it or they belong to."""

_get_summary, _set_summary = vars(Node)["_summary"].__get__, vars(Node)["_summary"].__set__


class _Bits(dict[Any, int]):
    """A bit for each class that is asked about. A tuple of classes has the bits of them all."""

    places = count()

    def __missing__(self, kinds: type | tuple[type, ...]) -> int:
        bits = sum({self[kind] for kind in kinds}) if isinstance(kinds, tuple) else 1 << next(self.places)
        return self.setdefault(kinds, bits)


_BITS = _Bits()


@cache
def _bits_of_ancestry(kind: type) -> int:
    return _BITS[kind.__mro__]


def nodes_in(root: Node) -> list[Any]:
    """The node and all that are inside it, outermost first."""
    return [root, *_summary_of(root)[0]]


def contains(node: Node, *kinds: type) -> bool:
    """Whether the node, or any inside it, is of one of the kinds. Asking again needs no walk."""
    return _summary_of(node)[1] & _BITS[kinds] != 0


def _summary_of(node: Node) -> _Summary:
    """Nodes never change, so each remembers its summary."""
    try:
        summary: _Summary | None = _get_summary(node)
    except AttributeError:
        summary = None
    if summary is None:
        inside: tuple[Any, ...] = ()
        bits = _bits_of_ancestry(type(node))
        for child in _children_of(node):
            its_inside, its_bits = _summary_of(child)
            inside += (child, *its_inside)
            bits |= its_bits
        _set_summary(node, summary := (inside, bits))
    return summary


@cache
def _defaults_of(kind: type[Node]) -> dict[str, object]:
    return {name: field.default for name, field in kind.model_fields.items()}


def _plain(value: Any) -> object:
    if type(value) in NODE_TYPES:
        return value.to_data()
    return [*map(_plain, value)] if type(value) is tuple else value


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
