"""What a check looks at, and how it reports a difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from keyforge_rules.catalog.names import search_key
from keyforge_rules.engine.core.log import events_of
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.engine.viewing import view_of
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.naming import Roster
from keyforge_rules.scenarios.nodes import Node

T = TypeVar("T")


class Mismatch(NamedTuple):
    node: Node
    what: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.node.where}{self.what}: expected {self.expected}, got {self.actual}"


class Found(NamedTuple):
    """A card in a view, which is None where the viewer may not see it. It may lie on or under a `host`."""

    card: CardView | None
    zone: str
    side: int
    host: int | None = None


@dataclass(frozen=True)
class Sight:
    """A game as checks see it: with the events from `since` on, and through one player's eyes or whole.

    `earlier` is the game as it was then, and `moves` are those made since: each an action and its card.
    """

    state: State
    roster: Roster
    since: int
    earlier: State | None = None
    moves: Sequence[tuple[str, int | None]] = ()
    viewer: int | None = None

    @cached_property
    def view(self) -> View:
        return view_of(self.state, self.viewer)

    @cached_property
    def events(self) -> tuple[GameEvent, ...]:
        return events_of(self.state, self.viewer, self.since)

    @cached_property
    def whereabouts(self) -> dict[int, Found]:
        """Each physical card that can be seen."""

        def walk(
            holder: object, zones: Sequence[str], side: int, host: int | None
        ) -> Iterator[tuple[int, Found]]:
            for zone in zones:
                for card in filter(None, getattr(holder, zone)):
                    number = self.state.pieces[card.id].card
                    yield number, Found(card, zone, side, host)
                    yield from walk(card, schema.BENEATH, side, number)

        zones = (*schema.ROWS, *schema.PILES)
        return dict(pair for side in (0, 1) for pair in walk(self.view.sides[side], zones, side, None))

    def label(self, card: CardView | None) -> str:
        return "unseen" if card is None else self.roster.label(self.state, card.ref)


Check = Callable[[Sight], Iterator[Mismatch]]
CardCheck = Callable[[Sight, Found], Iterator[Mismatch]]


def written(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {count}" for key, count in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(written, value)) + "]"
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def differs(node: Node, what: str, expected: object, actual: object) -> Iterator[Mismatch]:
    if expected != actual:
        yield Mismatch(node, what, written(expected), written(actual))


def filled(node: Node, parts: T) -> T:
    if not parts:
        raise node.error("nothing is expected here")
    return parts


def is_unseen(node: Node) -> bool:
    return search_key(node.text()) == "unseen"
