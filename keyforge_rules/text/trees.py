"""Small operations on trees of nodes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from keyforge_rules.effects import Node

N = TypeVar("N", bound=Node)


def changed(node: N, **fields: Any) -> N:
    """`node.replace`, without pydantic's overhead: reading copies nodes by the hundred thousand."""
    copy = object.__new__(type(node))
    object.__setattr__(copy, "__dict__", node.__dict__ | fields)
    object.__setattr__(copy, "__pydantic_fields_set__", node.__pydantic_fields_set__.union(fields))
    object.__setattr__(copy, "__pydantic_extra__", None)
    object.__setattr__(copy, "__pydantic_private__", None)
    return copy


def is_node(value: object) -> bool:
    """`isinstance(value, Node)`, without the cost of an abstract base class."""
    return Node in type(value).__mro__


def mapped(node: N, change: Callable[[Any], Any]) -> N:
    """The node with each child changed. A child in a tuple may become a list of several, or none."""
    fields: dict[str, object] = {}
    for name, value in node.__dict__.items():
        if value is None:
            continue
        if type(value) is tuple:
            if value and is_node(value[0]):
                parts = [change(item) for item in value]
                if any(new is not old for new, old in zip(parts, value, strict=True)):
                    fields[name] = tuple(
                        x for part in parts for x in (part if type(part) is list else [part])
                    )
        elif is_node(value) and (new := change(value)) is not value:
            fields[name] = new
    return changed(node, **fields) if fields else node


def nodes_in(root: Node) -> list[Any]:
    """The node and all within it, in the order of `Node.walk`."""
    found: list[Any] = [root]
    for value in root.__dict__.values():
        if value is not None:
            for item in value if type(value) is tuple else (value,):
                if is_node(item):
                    found += nodes_in(item)
    return found


def rewritten(node: Node, change: Callable[[Any], Any]) -> Any:
    """The tree with `change` applied to every node, innermost first."""
    return change(mapped(node, lambda child: rewritten(child, change)))


def filled(node: N, gap: type[Node], filler: Node) -> N:
    """The tree with `filler` in place of every node of the type `gap`."""
    result: N = rewritten(node, lambda each: filler if type(each) is gap else each)
    return result


def contains(node: Node, *types: type) -> bool:
    """Whether any node of the tree is of exactly one of the types."""
    return any(type(each) in types for each in nodes_in(node))
