"""Pending work, as data: a function, and the arguments that it will be called with.

The game is a stack of such tasks. Their arguments are values that never change, so a game can be copied or
saved at any decision. Make one with `later` or `State.push`, and mypy checks the arguments against the
function's parameters.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Generic, TypeVar, TypeVarTuple

if TYPE_CHECKING:
    from keyforge_rules.engine.core.state import State

Arguments = TypeVarTuple("Arguments")
Given = TypeVar("Given", contravariant=True)
_Function = TypeVar("_Function", bound=Callable[..., None])

Task = tuple[Callable[..., None], tuple[object, ...]]
"""A function marked `@task`, and the arguments that follow the state."""

TASKS: Final[dict[str, Callable[..., None]]] = {}
"""Every function that can be pending, by its stored name."""


def task(stored_name: str) -> Callable[[_Function], _Function]:
    """Allow a function to be pending. Saved games know it by this name, which must never change."""

    def register(function: _Function) -> _Function:
        assert stored_name not in TASKS, f"two tasks are stored as {stored_name}"
        TASKS[stored_name] = function
        return function

    return register


def later(function: Callable[[State, *Arguments], None], *arguments: *Arguments) -> Task:
    """The task of calling `function(state, *arguments)`."""
    return function, arguments


class Continuation(Generic[Given]):
    """A task that still lacks its first argument, such as the option that a player will choose."""

    function: Callable[..., None]
    arguments: tuple[object, ...]

    def __init__(self, function: Callable[..., None], arguments: tuple[object, ...] = ()) -> None:
        self.function = function
        self.arguments = arguments

    def given(self, value: Given) -> Task:
        """The task, with its first argument filled in."""
        return self.function, (value, *self.arguments)

    def run(self, state: State, value: Given) -> None:
        """Do the task now, with this first argument."""
        self.function(state, value, *self.arguments)


def awaiting(
    function: Callable[[State, Given, *Arguments], None], *arguments: *Arguments
) -> Continuation[Given]:
    """The work of calling `function(state, value, *arguments)` once the value is known."""
    return Continuation(function, arguments)
