"""What happened in a game, as typed data. It is kept only for games that ask for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.decisions import CardRef

if TYPE_CHECKING:
    from keyforge_rules.engine.core.state import State

EVERYONE = 2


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
    | win | |

    `detail` is otherwise the house, color, icon, step or pile concerned. For "make token", `other` is the
    hidden card. A card that the viewer may not see is None.
    """

    kind: str
    player: int
    card: CardRef | None = None
    other: CardRef | None = None
    amount: int = 0
    detail: str = ""
    cause: str = ""


class Log(NamedTuple):
    """The latest event, and the log before it: copies of a game share their past."""

    event: GameEvent | None = None
    seen_by: int = EVERYONE
    earlier: Log | None = None
    length: int = 0


def note(g: State, happening: Happening, seen_by: int = EVERYONE, old_face: CardRef | None = None) -> None:
    """Add to the log, if there is one. Only `seen_by` learns which out-of-play card it was."""
    if g.log is None:
        return
    card, other = (
        None if ref == NOBODY else g.pieces[ref].handle for ref in (happening.card, happening.other)
    )
    detail = happening.value or happening.pile
    event = GameEvent(
        happening.act, happening.player, card, old_face or other, happening.amount, detail, happening.cause
    )
    g.log = Log(event, seen_by, g.log, g.log.length + 1)


def events_of(g: State, viewer: int | None, since: int = 0) -> tuple[GameEvent, ...]:
    """The log from its `since`-th event on, as one player saw it, or whole."""
    found = []
    log = g.log
    while log is not None and log.event is not None and log.length > since:
        event = log.event
        if viewer is not None and log.seen_by not in (EVERYONE, viewer):
            event = event._replace(other=None) if event.kind == "make token" else event._replace(card=None)
        found.append(event)
        log = log.earlier
    return tuple(reversed(found))
