"""An AST as an indented tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from keyforge_rules.display.plain import one_line
from keyforge_rules.effects import Effect, Node, Number

_SHORT = 64


def tree(nodes: Iterable[Node]) -> str:
    """The nodes, a branch to a line. Fields at their defaults are left out, and `#1` is a label."""
    return "\n".join(one_line(line) for node in nodes for line in _lines(node))


def _lines(node: Node) -> Iterator[str]:
    whole = _inline(node)
    if len(whole) <= _SHORT and not any(isinstance(inner, Effect) for inner in list(node.walk())[1:]):
        yield whole
        return
    fields = _fields(node)
    plain = [f"{name}={_inline(value)}" for name, value in fields if not _nodes_in(value)]
    yield _title(node) + (f"({', '.join(plain)})" if plain else "")
    holders = [(name, _nodes_in(value)) for name, value in fields if _nodes_in(value)]
    branches = [(f"{name}: " * (len(holders) > 1), inner) for name, inners in holders for inner in inners]
    for index, (caption, inner) in enumerate(branches, 1):
        twig, trunk = ("└─ ", "   ") if index == len(branches) else ("├─ ", "│  ")
        first, *rest = _lines(inner)
        yield twig + caption + first
        yield from (trunk + line for line in rest)


def _fields(node: Node) -> list[tuple[str, object]]:
    return [(name, value) for name, value in node.__repr_args__() if name != "label"]


def _title(node: Node) -> str:
    return type(node).__name__ + ("" if node.label is None else f"#{node.label}")


def _nodes_in(value: object) -> list[Node]:
    return [item for item in (value if isinstance(value, tuple) else [value]) if isinstance(item, Node)]


def _inline(value: object) -> str:
    if isinstance(value, Number):
        return str(value.value)
    if isinstance(value, Node):
        inside = ", ".join(f"{name}={_inline(field)}" for name, field in _fields(value))
        return _title(value) + (f"({inside})" if inside else "")
    if isinstance(value, tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value)
