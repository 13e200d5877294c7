"""What each value of a saved game may be: its declared type, and for a player or a card, one that exists.

Records and tasks declare their own types. What a number stands for goes by the name of its field.
"""

from __future__ import annotations

import collections.abc
import reprlib
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Fight, Happening, Hit, Ongoing, Scope
from keyforge_rules.engine.core.state import TASKS, Seat, State, Task, Turn
from keyforge_rules.engine.decisions import Decision
from keyforge_rules.engine.interpreter.steps import Step
from keyforge_rules.engine.queries.rules import Rule
from keyforge_rules.errors import PositionError

_Player = Literal[0, 1]
_Refs = tuple[int, ...]
_Tried = tuple[tuple[Rule, int], ...]

# The names that the engine's modules define only for the type checker.
_DEFERRED = {kind.__name__: kind for kind in (Card, fx.Effect, Rule, State, Step)} | {
    "Found": Sequence[tuple[Rule, Scope]],
    "Identity": tuple[Rule | None, int, int, int, int],
    "Tried": _Tried,
}

ATTRIBUTES: Mapping[type, Mapping[str, object]] = {
    State: {
        "places": dict[int, tuple[str, int]],
        "in_play": list[Piece],
        "upgrade_faces": Mapping[int, Piece],
        "remote": tuple[Piece, ...],
        "active": _Player,
        "winner": _Player | None,
        "extra_turns": tuple[_Player, ...],
        "ongoing": tuple[Ongoing, ...],
        "tasks": list[tuple[object, ...]],  # these two are vetted as tasks once the decision is known
        "resume": tuple[object, ...],
        "decision": Decision | None,
        "last_words": tuple[tuple[Rule, Scope], ...],
        "standing": _Tried,
        "fight": Fight | None,
        "rounds": Mapping[int, int],
        "looping": _Refs,
        **dict.fromkeys(("faceup", "seen"), frozenset[int]),
        **dict.fromkeys(("pending", "redirected"), tuple[Hit, ...]),
        **dict.fromkeys(("raised", "doomed"), tuple[Happening, ...]),
    },
    Seat: {
        "token": Look | None,
        "last_turn": Sequence[Happening],
        **dict.fromkeys(("houses", "keys"), tuple[str, ...]),
        **dict.fromkeys(("hand", "deck", "discard", "archives", "purged"), list[Piece]),
        **dict.fromkeys(("line", "artifacts", "references"), list[Piece]),
    },
    Turn: {
        "history": list[Happening],
        "uses": dict[str, int],
        "attacked": _Refs,
        "allowed": tuple[tuple[Rule, int, int], ...],
        **dict.fromkeys(("armor_spent", "foes"), dict[int, int]),
    },
    Piece: {
        "counters": Mapping[str, int],
        **dict.fromkeys(("owner", "controller", "holder"), _Player),
        **dict.fromkeys(("upgrades", "under", "line"), _Refs),
    },
}
"""The attributes whose type is not simply that of the value which they start with."""

_PLAYERS = frozenset({"player", "players", "you", "owner", "controller", "tide"})
_CARDS = frozenset(
    {"id", "ref", "refs", "card", "cards", "other", "others", "this", "giver", "source", "target", "of"}
    | {"host", "hosts", "half", "upgrades", "under", "line", "faceup", "seen", "looping", "destroyed"}
    | {"attacker", "defender", "aimed", "against", "attacked", "together", "taken", "tied"}
)
_MOST_TO_COME = 2  # a task that is handed to another gets its first arguments from that one
_MADE_AS: Mapping[object, tuple[type, ...]] = {
    collections.abc.Sequence: (tuple, list),
    collections.abc.Mapping: (dict,),
}


@cache
def declared_types(maker: Callable[..., object]) -> Mapping[str, object]:
    """The types of a record's fields, or of a task's parameters."""
    return get_type_hints(maker, _DEFERRED | vars(sys.modules[maker.__module__]), {})


@cache
def _parameters(function: Callable[..., None]) -> list[Parameter]:
    return list(signature(function).parameters.values())[1:]  # after the state


class Vetter:
    """Raises `PositionError` for a value that cannot stand where it does, in a game of so many pieces.

    It does not look inside a record, since each is vetted as it is made.
    """

    def __init__(self, pieces: int) -> None:
        self._ranges = dict.fromkeys(_PLAYERS, range(NOBODY, 2)) | dict.fromkeys(
            _CARDS, range(NOBODY, pieces)
        )

    def value(self, holder: str, name: str, value: object, declared: object) -> None:
        """Vet the value of one name."""
        if not self._fits(value, declared, self._ranges.get(name)):
            raise PositionError(f"{holder}.{name} cannot be {reprlib.repr(value)}")

    def record(self, kind: type, fields: Mapping[str, object]) -> None:
        """Vet what a record is about to be made from."""
        for name, value in fields.items():
            self.value(kind.__name__, name, value, declared_types(kind).get(name, object))

    def attribute(self, thing: object, name: str, value: object) -> None:
        """Vet a value that is about to replace an attribute's first one."""
        kind = type(thing)
        self.value(kind.__name__, name, value, ATTRIBUTES[kind].get(name, type(getattr(thing, name))))

    def task(self, work: Task, to_come: int) -> None:
        """Vet a task's arguments, of which the first `to_come` are only given when it is run."""
        if not work or work[0] not in TASKS.values():
            raise PositionError(f"{reprlib.repr(work)} is not a task")
        function, *arguments = work
        name, parameters = function.__name__.lstrip("_"), _parameters(function)
        needed = sum(one.default is Parameter.empty for one in parameters)
        if not needed <= to_come + len(arguments) <= len(parameters):
            raise PositionError(f"the task {name} cannot have {len(arguments)} arguments")
        for parameter, value in zip(parameters[to_come:], arguments, strict=False):
            self.value(name, parameter.name, value, declared_types(function)[parameter.name])

    def _fits(self, value: Any, declared: Any, numbers: range | None) -> bool:
        origin, parts = get_origin(declared), get_args(declared)
        if declared is int:
            return isinstance(value, int) and (numbers is None or value in numbers)
        if origin is None:
            return isinstance(value, declared)
        if origin is Literal:
            return isinstance(value, int | str) and value in parts
        if origin in (Union, UnionType):
            return any(self._fits(value, part, numbers) for part in parts)
        if type(value) not in _MADE_AS.get(origin, (origin,)):
            return False
        if declared == Task:
            return not value or any(self._is_task(value, to_come) for to_come in range(_MOST_TO_COME + 1))
        if isinstance(value, dict):
            sides = zip((list(value), list(value.values())), parts, strict=True)
            return all(self._fits(item, part, numbers) for items, part in sides for item in items)
        if origin is tuple and parts[-1] is not ...:
            pairs = zip(value, parts, strict=False)
            return len(value) == len(parts) and all(self._fits(*pair, numbers) for pair in pairs)
        return all(self._fits(item, parts[0], numbers) for item in value)

    def _is_task(self, work: Task, to_come: int) -> bool:
        try:
            self.task(work, to_come)
        except PositionError:
            return False
        return True
