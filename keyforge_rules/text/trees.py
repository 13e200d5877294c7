"""Small operations on trees of nodes."""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import Any, TypeVar

from keyforge_rules.effects import Node
from keyforge_rules.effects.base import nodes_in

__all__ = ["changed", "contains", "filled", "mapped", "nodes_in", "rewritten", "with_replaced"]

N = TypeVar("N", bound=Node)

changed = Node.replace
mapped = Node.map


def rewritten(node: Node, change: Callable[[Any], Any]) -> Any:
    """The tree with `change` applied to every node, innermost first."""

    def visit(each: Node) -> Any:
        return change(each.map(visit))

    return visit(node)


def filled(node: N, gap: type[Node], filler: Node) -> N:
    """The tree with `filler` in place of every node of the type `gap`."""
    if gap not in map(type, nodes_in(node)):  # looking is much quicker than rewriting
        return node
    result: N = rewritten(node, lambda each: filler if type(each) is gap else each)
    return result


def with_replaced(tree: N, old: Node, new: Node) -> N:
    """The tree with `new` in place of that very node."""
    result: Any = new if tree is old else tree.map(lambda child: with_replaced(child, old, new))
    return result  # type: ignore[no-any-return]


def contains(node: Node, *kinds: type) -> bool:
    """Whether any node of the tree is of one of the kinds."""
    return any(map(isinstance, nodes_in(node), repeat(kinds)))
