"""The log, which is a chain, as a flat list and back."""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules.engine.events import GameEvent, Log


def entries_of(log: Log | None) -> list[tuple[GameEvent, int]]:
    """Each event and who saw it, oldest first."""
    entries = []
    while log is not None and log.event is not None:
        entries.append((log.event, log.seen_by))
        log = log.earlier
    return entries[::-1]


def log_of(entries: Iterable[tuple[GameEvent, int]]) -> Log:
    """The log that holds these entries."""
    log = Log()
    for event, seen_by in entries:
        log = Log(event, seen_by, log, log.length + 1)
    return log
