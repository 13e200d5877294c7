"""A stretch of a game as a spectator would tell it: no bookkeeping, and like events in one sentence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from keyforge_rules.display.events import describe_event, describe_for_several
from keyforge_rules.display.plain import NAMES, counted
from keyforge_rules.engine.events import GameEvent

_BOOKKEEPING = frozenset(
    {"start step", "end step", "end turn", "set up", "draw opening hand", "enter play", "leave play"}
    | {"enter discard", "leave archives", "finish action", "resolve icon", "resolve ability"}
)
_TOLD_TOGETHER = frozenset(
    {"play", "draw", "discard", "damage", "heal", "destroy", "stun", "ward", "ready", "exhaust", "enrage"}
    | {"archive", "purge", "put", "reveal", "look", "exalt"}
)
_OPENERS = frozenset({"play", "use", "reap"})


def narrate(events: Iterable[GameEvent], names: Sequence[str] = NAMES) -> Iterator[str]:
    """Sentences that tell the events. `names` are the two players'."""
    for _, alike in groupby(enumerate(_notable(events)), _likeness):
        run = [event for _, event in alike]
        if len(run) == 1 and run[0].kind != "draw":
            yield describe_event(run[0], names)
        else:
            yield describe_for_several(run[0], _cards_of(run), names)


def _notable(events: Iterable[GameEvent]) -> Iterator[GameEvent]:
    last = opener = GameEvent("start turn", 0)
    for event in events:
        unfit = event.kind == "leave play" and last.kind == "flip" and event.card == last.card  # FLIP-5
        if unfit:
            event = event._replace(kind="enter discard")
        elif not _is_notable(event, opener):
            continue
        if event.kind in _OPENERS or event.kind == "ability":
            opener = event
        last = event
        yield event


def _is_notable(event: GameEvent, opener: GameEvent) -> bool:
    match event.kind:
        case "use":
            return event.detail in ("action", "omni")
        case "ability":  # what a card does as it is played or used needs no introduction
            return not (event.detail and opener.kind in _OPENERS and opener.card == event.card)
        case "ready" | "exhaust":
            return event.cause == "ability"
        case "add to pool":
            return event.cause == ""
        case "put":  # taking the archives has been told already
            return event.cause != "rules"
    return event.kind not in _BOOKKEEPING


def _likeness(numbered: tuple[int, GameEvent]) -> object:
    """Equal for events that differ only in their card."""
    number, event = numbered
    if event.kind not in _TOLD_TOGETHER:
        return number
    return describe_event(event._replace(card=None), ("0", "1"))


def _cards_of(run: Sequence[GameEvent]) -> str:
    seen = Counter(event.card.card.name for event in run if event.card is not None and event.kind != "draw")
    parts = [name if copies == 1 else f"{name} (x{copies})" for name, copies in seen.items()]
    if unseen := len(run) - seen.total():
        parts.append(counted(unseen, "card"))
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
