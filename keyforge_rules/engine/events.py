"""What happened in a game, as typed data. It is kept only for games that ask for it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.plain_data import fields_as_data

LogOnlyKind = Literal[
    "ability",
    "look",
    "activate",
    "fulfill",
    "put",
    "counters",
    "chains",
    "player counters",
    "coin",
    "roll",
    "win",
]
EventKind = Act | LogOnlyKind


class GameEvent(NamedTuple):
    """One thing that happened.

    `kind` is one of the acts of `effects.Event`, with the same meaning of `player`, `card` and `other`,
    or one of these. "Place counters" comes as "counters".

    | `kind` | Also given |
    |---|---|
    | ability (it starts to resolve) | `card`; `detail`: its timing, if any |
    | flip | `card`: the new face; `other`: the old; `detail`: up or down |
    | move, unstun, lose ward, reveal, look, activate, fulfill | `card` |
    | swap | `card` and `other` |
    | put | `card`; `detail`: the pile that it went to |
    | counters | `card`; `detail`: which kind; `amount`: how many more, or fewer |
    | chains, unforge, pay | `amount`, or `detail`: the color |
    | player counters | `detail`: which kind; `amount`: how many more, or fewer |
    | coin, roll | `detail`: heads or tails; or `amount`: the result of one die |
    | win | |

    `detail` is otherwise the house, color, icon, step or pile concerned. For "make token", `other` is the
    hidden card. A card that the viewer may not see is None.
    """

    kind: EventKind
    player: int
    card: CardRef | None = None
    other: CardRef | None = None
    amount: int = 0
    detail: str = ""
    cause: str = ""

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        return fields_as_data(self, self._fields)
