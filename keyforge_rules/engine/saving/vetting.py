"""What each value of a saved game may be: its declared type, and for a player or a card, one that exists.

What a number stands for goes by the name of its field. Code that mypyc has compiled no longer declares its
types, but checks them itself as it runs.
"""

from __future__ import annotations

import collections.abc
import reprlib
import sys
from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import TASKS, Continuation, Task
from keyforge_rules.engine.core.terms import CARD_FIELDS
from keyforge_rules.errors import PositionError

_A_PLAYER: Final = frozenset({"active", "winner", "extra_turns", "owner", "holder"})
_A_PLAYER_OR_NOBODY: Final = frozenset({"player", "players", "you", "controller", "tide"})
_MADE_AS: Final[Mapping[object, tuple[type, ...]]] = {
    collections.abc.Sequence: (tuple, list),
    collections.abc.Mapping: (dict,),
}


@cache
def declared_types(maker: Callable[..., object]) -> Mapping[str, object]:
    """The types of a record's fields, or of a task's parameters."""
    module = sys.modules.get(maker.__module__ or "")
    if module is None or not str(module.__file__).endswith((".py", ".pyc")):
        return {}
    return get_type_hints(maker, {"State": State} | vars(module), {})


@cache
def _parameters(function: Callable[..., None]) -> list[Parameter]:
    return list(signature(function).parameters.values())[1:]  # after the state


class Vetter:
    """Raises `PositionError` for a value that cannot stand where it does, in a game of so many pieces.

    It does not look inside a record, since each is vetted as it is made.
    """

    def __init__(self, pieces: int) -> None:
        self._task_names = {function: name for name, function in TASKS.items()}
        self._ranges = (
            dict.fromkeys(_A_PLAYER, range(2))
            | dict.fromkeys(_A_PLAYER_OR_NOBODY, range(NOBODY, 2))
            | dict.fromkeys(CARD_FIELDS, range(NOBODY, pieces))
        )

    def value(self, holder: str, name: str, value: object, declared: object) -> None:
        """Vet the value of one name."""
        if not self._fits(value, declared, self._ranges.get(name)):
            raise PositionError(f"{holder}.{name} cannot be {reprlib.repr(value)}")

    def field(self, kind: type, name: str, value: object) -> None:
        """Vet the value for a field of a record, or of a part of the game."""
        self.value(kind.__name__, name, value, declared_types(kind).get(name, object))

    def _task(self, function: Any, arguments: tuple[object, ...], to_come: int) -> None:
        """Vet a task's arguments, of which the first `to_come` are only given when it is run."""
        if function not in self._task_names:
            raise PositionError(f"{reprlib.repr(function)} is not a task")
        if not declared_types(function):
            return
        name, parameters = self._task_names[function], _parameters(function)
        needed = sum(parameter.default is Parameter.empty for parameter in parameters)
        if not needed <= to_come + len(arguments) <= len(parameters):
            raise PositionError(f"the task {name} cannot have {len(arguments)} arguments")
        for parameter, value in zip(parameters[to_come:], arguments, strict=False):
            self.value(name, parameter.name, value, declared_types(function)[parameter.name])

    def _fits(self, value: Any, declared: Any, numbers: range | None) -> bool:
        origin, parts = get_origin(declared), get_args(declared)
        if isinstance(value, Continuation):
            self._task(value.function, value.arguments, to_come=1)
        if declared is int or (declared is object and isinstance(value, int)):
            return isinstance(value, int) and (numbers is None or value in numbers)
        if origin in (None, Continuation, collections.abc.Callable):
            return isinstance(value, origin or declared)
        if origin is Literal:
            return isinstance(value, int | str) and value in parts
        if origin in (Union, UnionType):
            return any(self._fits(value, part, numbers) for part in parts)
        if type(value) not in _MADE_AS.get(origin, (origin,)):
            return False
        if declared == Task:
            function, arguments = value
            self._task(function, arguments, to_come=0)
            return True
        if isinstance(value, dict):
            sides = zip((list(value), list(value.values())), parts, strict=True)
            return all(self._fits(item, part, numbers) for items, part in sides for item in items)
        if origin is tuple and parts[-1] is not ...:
            pairs = zip(value, parts, strict=False)
            return len(value) == len(parts) and all(self._fits(*pair, numbers) for pair in pairs)
        return all(self._fits(item, parts[0], numbers) for item in value)
