"""Checks on what has happened."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from keyforge_rules.catalog import names
from keyforge_rules.catalog.names import search_key
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.expectations.sight import (
    Check,
    Mismatch,
    Sight,
    filled,
    is_unseen,
    written,
)
from keyforge_rules.scenarios.naming import Names
from keyforge_rules.scenarios.nodes import MOST, Node

_DETAILS = (
    *(*schema.COLORS, *names.ICONS, *schema.STEPS, *schema.ZONES),
    *("up", "down", "play", "before fight", "fight", "reap", "action", "omni", "destroyed", "scrap", "fate"),
)


class _Pattern(NamedTuple):
    node: Node
    text: str
    matches: Callable[[Sight, GameEvent], bool]
    times: int | None


def _pattern(node: Node, known: Names) -> _Pattern:
    fields = node.fields(schema.EVENT_KEYS) if node.is_mapping else _short_event(node)
    if "event" not in fields:
        raise node.error("`event` is missing")
    plain: dict[str, object] = {"kind": fields["event"].word(schema.EVENTS)}
    if "player" in fields:
        plain["player"] = fields["player"].player()
    if "amount" in fields:
        plain["amount"] = fields["amount"].number(-MOST)
    if "cause" in fields:
        plain["cause"] = fields["cause"].word(schema.CAUSES)
    if detail := fields.get("detail"):
        free = plain["kind"] == "counters"
        words = [*_DETAILS, *sorted(known.layout.houses())]
        plain["detail"] = detail.text().lower() if free else detail.word(words)
    cards = {
        role: None if is_unseen(fields[role]) else known.reference(fields[role])
        for role in ("card", "other")
        if role in fields
    }

    def matches(sight: Sight, event: GameEvent) -> bool:
        return all(getattr(event, name) == value for name, value in plain.items()) and all(
            sight.roster.fits(sight.state, card, getattr(event, role))
            if card
            else getattr(event, role) is None
            for role, card in cards.items()
        )

    text = written({key: value.value for key, value in fields.items()}) if node.is_mapping else node.text()
    return _Pattern(node, text, matches, fields["times"].number() if "times" in fields else None)


def _short_event(node: Node) -> dict[str, Node]:
    """An event's kind, and perhaps its card: `destroy Wall`."""
    words = node.text().split()
    length = 2 if search_key(" ".join(words[:2])) in map(search_key, schema.EVENTS) else 1
    parts = {"event": " ".join(words[:length]), "card": " ".join(words[length:])}
    return {key: replace(node, value=part) for key, part in parts.items() if part}


def events_check(node: Node, known: Names, prefix: str, *, wanted: bool) -> Check:
    patterns = [_pattern(entry, known) for entry in filled(node, node.items())]

    def check(sight: Sight) -> Iterator[Mismatch]:
        last, after = -1, ""
        for pattern in patterns:
            hits = [at for at, event in enumerate(sight.events) if pattern.matches(sight, event)]
            times = pattern.times if wanted else 0
            later = [at for at in hits if at > last]
            if times is not None and len(hits) != times:
                yield Mismatch(
                    pattern.node, f"{prefix}{pattern.text}", f"{times} such events", str(len(hits))
                )
            elif later:
                last, after = later[0], f" after {pattern.text}"
            elif times != 0:
                actual = "it only earlier" if hits else "no such event"
                yield Mismatch(
                    pattern.node, f"{prefix}events", pattern.text + (after if hits else ""), actual
                )

    return check
