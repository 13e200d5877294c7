"""Small operations on trees of nodes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from keyforge_rules.effects import Node
from keyforge_rules.effects.base import contains, nodes_in

__all__ = ["changed", "contains", "filled", "mapped", "nodes_in", "rewritten", "with_replaced"]

N = TypeVar("N", bound=Node)

changed = Node.replace
mapped = Node.map


def rewritten(node: Node, change: Callable[[Any], Any], *kinds: type) -> Any:
    """The tree with `change` applied to every node, or to those of these `kinds`, innermost first."""
    if not kinds:
        return _Rewriting(change, kinds).every(node)
    return _Rewriting(change, kinds).some(node) if contains(node, *kinds) else node


@dataclass(slots=True)
class _Rewriting:
    """A class, since a closure that calls itself is a cycle, which only the cycle collector can free."""

    change: Callable[[Any], Any]
    kinds: tuple[type, ...]

    def every(self, node: Node) -> Any:
        return self.change(node.map(self.every))

    def some(self, node: Node) -> Any:
        if not contains(node, *self.kinds):
            return node
        node = node.map(self.some)
        return self.change(node) if isinstance(node, self.kinds) else node


def filled(node: N, gap: type[Node], filler: Node) -> N:
    """The tree with `filler` in place of every node of the type `gap`."""
    if not contains(node, gap):
        return node
    result: Any = filler if type(node) is gap else node.map(lambda child: filled(child, gap, filler))
    return result  # type: ignore[no-any-return]


def with_replaced(tree: N, old: Node, new: Node) -> N:
    """The tree with `new` in place of that very node."""
    result: Any = new if tree is old else tree.map(lambda child: with_replaced(child, old, new))
    return result  # type: ignore[no-any-return]
