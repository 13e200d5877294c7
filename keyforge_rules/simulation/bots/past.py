"""What both players have lately seen happen. A view does not show it, and a log is slow to keep."""

from __future__ import annotations

from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.queries.compilers import amount_of, references
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.live_view import LiveView

_IN_THE_OPEN = frozenset({"play", "use", "reap", "fight", "destroy", "forge", "discard", "raise tide"})


class Past:
    """The open acts of this turn and the last, in the game that a view follows."""

    def __init__(self, view: LiveView) -> None:
        self._state, self._player = view._game._state, view.player

    @property
    def attacked(self) -> tuple[int, ...]:
        """The ids of the creatures that have been attacked this turn, and so elude no more."""
        return self._state.turn.attacked

    def count(self, node: fx.Occurrences, this: CardView | None) -> int | None:
        """What the node comes to on the player's card `this`, or None if that is not open to them."""
        query = _query_for(node)
        return query(self._state, Scope(this.id if this else NOBODY, self._player)) if query else None

    def cards_at_work(self) -> list[Card]:
        """The cards by which the player has begun effects that last for this turn."""
        state = self._state
        return [
            state.pieces[effect.scope.this].handle.card
            for effect in state.lasting
            if effect.span == "this turn" and effect.scope.you == self._player and effect.scope.this != NOBODY
        ]


@lru_cache(maxsize=1024)
def _query_for(node: fx.Occurrences) -> Query[int] | None:
    is_open = _IN_THE_OPEN.issuperset(node.event.acts) and node.event.where is None
    return amount_of(node) if is_open and not references(node) else None
