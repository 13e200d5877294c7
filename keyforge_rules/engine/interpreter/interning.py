"""One compiled object for all equal nodes, for as long as anything uses it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.rules import CompiledEffect, Rule

_Node = TypeVar("_Node", bound=fx.Node)
_Compiled = TypeVar("_Compiled", bound=Rule | CompiledEffect)


class Interned(Generic[_Node, _Compiled]):
    """Calls `compile` once for each node. The engine tells abilities apart by identity."""

    def __init__(self, compile: Callable[[_Node], _Compiled]) -> None:
        self._compile = compile
        # What mypyc compiles cannot be weakly referenced, so each object holds a set of itself, which can.
        self._anchors: WeakValueDictionary[_Node, set[_Compiled]] = WeakValueDictionary()

    def __call__(self, node: _Node) -> _Compiled:
        anchor = self._anchors.get(node)
        if anchor is None:
            compiled = self._compile(node)
            compiled.anchor = made = {compiled}
            anchor = self._anchors.setdefault(node, made)
        return next(iter(anchor))
