"""The log of a game's events. It is kept only for games that ask for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.events import EventKind, GameEvent

if TYPE_CHECKING:
    from keyforge_rules.engine.core.state import State

EVERYONE: Final = 2
NO_ONE: Final = 3
"""Who saw something, where it was not one player."""


@dataclass(slots=True, eq=False, repr=False)
class Log:
    """The latest event, and the log before it, so that copies of a game share their past."""

    event: GameEvent | None = None
    seen_by: int = EVERYONE
    earlier: Log | None = None
    length: int = 0


def log_event(
    state: State,
    kind: EventKind,
    player: int,
    card: int = NOBODY,
    *,
    other: int = NOBODY,
    amount: int = 0,
    detail: str = "",
    cause: str = "",
    seen_by: int = EVERYONE,
    old_face: CardRef | None = None,
) -> None:
    """Add to the log, if there is one. Only `seen_by` learns which out-of-play card it was."""
    if state.log is not None:
        first = None if card == NOBODY else state.pieces[card].handle
        second = old_face if other == NOBODY else state.pieces[other].handle
        event = GameEvent(kind, player, first, second, amount, detail, cause)
        state.log = Log(event, seen_by, state.log, state.log.length + 1)


def log_happening(state: State, happening: Happening, seen_by: int = EVERYONE) -> None:
    """Add a happening to the log, as the event of the same kind."""
    log_event(
        state,
        happening.act,
        happening.player,
        happening.card,
        other=happening.other,
        amount=happening.amount,
        detail=happening.value or happening.pile,
        cause=happening.cause,
        seen_by=seen_by,
    )


def entries_of(log: Log | None, since: int = 0) -> list[tuple[GameEvent, int]]:
    """Each event from the `since`-th on, with who saw it, oldest first."""
    entries = []
    while log is not None and log.event is not None and log.length > since:
        entries.append((log.event, log.seen_by))
        log = log.earlier
    return entries[::-1]


def log_of(entries: Iterable[tuple[GameEvent, int]]) -> Log:
    """The log that holds these entries."""
    log = Log()
    for event, seen_by in entries:
        log = Log(event, seen_by, log, log.length + 1)
    return log


def events_of(state: State, viewer: int | None, since: int = 0) -> tuple[GameEvent, ...]:
    """The log from its `since`-th event on, as one player saw it, or whole."""
    return tuple(
        [
            event if viewer is None or seen_by in (EVERYONE, viewer) else _without_its_secret(event)
            for event, seen_by in entries_of(state.log, since)
        ]
    )


def _without_its_secret(event: GameEvent) -> GameEvent:
    return event._replace(other=None) if event.kind == "make token" else event._replace(card=None)
