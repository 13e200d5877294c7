"""How a rule stops to ask a player. Each procedure is a generator that yields decisions and gets answers."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

T = TypeVar("T")
Kind = Literal[
    "heal", "order", "use", "action", "special", "card", "move", "cover", "attack", "weapon", "cog", "locust",
    "guard", "dodge", "follow",
]  # fmt: skip


@dataclass(frozen=True)
class Decision:
    """What a player, named by their COG, must decide. `Game.choose` takes one of the options."""

    player: str
    kind: Kind
    question: str
    options: tuple[str, ...]


Procedure: TypeAlias = Generator[Decision, str, T]


def ask(player: str, kind: Kind, question: str, options: Mapping[str, T]) -> Procedure[T]:
    """The value of the option that the player picks. An only option is taken without asking."""
    if len(options) == 1:
        return next(iter(options.values()))
    return options[(yield Decision(player, kind, question, tuple(options)))]
