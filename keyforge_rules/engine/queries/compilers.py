"""One compiler for each family of nodes. The modules beside this one register their kinds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects import Node
from keyforge_rules.engine.core.characteristics import Alteration
from keyforge_rules.engine.core.records import Value
from keyforge_rules.engine.core.rules import CardTest, Query, Select

T = TypeVar("T")
_Compile = TypeVar("_Compile", bound=Callable[[Any], Any])


_BACK_REFERENCES: Final = (fx.Those, fx.ThatPlayer, fx.ThatAmount, fx.ThatValue, fx.Did)


class UnsupportedError(Exception):
    """The AST is well formed, but the engine cannot run it. The message says what."""


class Compiler(Generic[T]):
    """Turns the nodes of one family into functions, by their class."""

    def __init__(self) -> None:
        self._by_class: dict[type[Node], Callable[[Any], T]] = {}

    def register(self, *classes: type[Node]) -> Callable[[_Compile], _Compile]:
        def add(function: _Compile) -> _Compile:
            self._by_class.update(dict.fromkeys(classes, function))
            return function

        return add

    def __call__(self, node: Node) -> T:
        if type(node) not in self._by_class:
            raise UnsupportedError(f"the engine cannot run '{node.kind.replace('_', ' ')}' here")
        return self._by_class[type(node)](node)


cards_of: Final[Compiler[Select]] = Compiler()
test_of: Final[Compiler[CardTest]] = Compiler()
players_of: Final[Compiler[Query[Sequence[int]]]] = Compiler()
values_of: Final[Compiler[Query[Sequence[Value]]]] = Compiler()
amount_of: Final[Compiler[Query[int]]] = Compiler()
condition_of: Final[Compiler[Query[bool]]] = Compiler()
alteration_of: Final[Compiler[Alteration]] = Compiler()


def label_of(node: Node) -> int:
    """The label under which the interpreter keeps a choice that it has made."""
    if node.label is None:
        raise UnsupportedError("a choice can only be made while an effect resolves")
    return node.label


def refers_to(node: Node | None, label: int | None) -> bool:
    """Whether anything in the node points back at the label."""
    return node is not None and label is not None and label in references(node)


def references(node: Node) -> set[int]:
    """The labels that the node points back at."""
    return {part.of for part in node.walk() if isinstance(part, _BACK_REFERENCES)}
