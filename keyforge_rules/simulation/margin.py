"""By how much a game was won. It says more of the decks than who won does, so fewer games are needed."""

from __future__ import annotations

from keyforge_rules.engine.view import View

_KEY = 6
_WINNING = 4  # so that a narrow win still counts for much more than a narrow loss
_WIDEST = 10


def margin_of(view: View) -> int:
    """Player 0's lead as a game ends, in æmber: a key counts 6, and the win itself 4."""
    first, second = (_KEY * len(side.keys) + min(side.amber, _KEY - 1) for side in view.sides)
    lead = min(max(first - second, -_WIDEST), _WIDEST)
    return lead if view.winner is None else lead + _WINNING * (1 - 2 * view.winner)
