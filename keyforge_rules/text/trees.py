"""Small operations on trees of nodes."""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import Any, TypeVar

from keyforge_rules.effects import Node
from keyforge_rules.effects.base import nodes_in, nodes_inside

__all__ = ["changed", "contains", "filled", "mapped", "nodes_in", "rewritten", "with_replaced"]

N = TypeVar("N", bound=Node)

changed = Node.replace
mapped = Node.map


def rewritten(node: Node, change: Callable[[Any], Any], *kinds: type) -> Any:
    """The tree with `change` applied to every node, or to those of these `kinds`, innermost first."""

    def visit(each: Node) -> Any:
        return change(each.map(visit))

    def visit_some(each: Node) -> Any:
        if any(map(isinstance, nodes_inside(each), repeat(kinds))):
            each = each.map(visit_some)
        return change(each) if isinstance(each, kinds) else each

    return visit_some(node) if kinds else visit(node)


def filled(node: N, gap: type[Node], filler: Node) -> N:
    """The tree with `filler` in place of every node of the type `gap`."""
    if type(node) is not gap and gap not in map(type, nodes_inside(node)):
        return node
    result: Any = filler if type(node) is gap else node.map(lambda child: filled(child, gap, filler))
    return result  # type: ignore[no-any-return]


def with_replaced(tree: N, old: Node, new: Node) -> N:
    """The tree with `new` in place of that very node."""
    result: Any = new if tree is old else tree.map(lambda child: with_replaced(child, old, new))
    return result  # type: ignore[no-any-return]


def contains(node: Node, *kinds: type) -> bool:
    """Whether any node of the tree is of one of the kinds."""
    return isinstance(node, kinds) or any(map(isinstance, nodes_inside(node), repeat(kinds)))
