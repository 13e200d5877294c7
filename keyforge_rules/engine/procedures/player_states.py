"""Becoming haunted or overwhelmed, which no effect does: it follows from the position (HAUNT-1, OVER-1)."""

from __future__ import annotations

from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.reporting import happen_unlogged
from keyforge_rules.engine.core.state import UNCHECKED, State
from keyforge_rules.engine.core.tasks import later, task
from keyforge_rules.engine.core.terms import BECOMINGS, AnyAct
from keyforge_rules.engine.procedures.interrupts import replaced
from keyforge_rules.engine.queries.totals import is_haunted, is_overwhelmed


def notice_player_states(state: State) -> bool:
    """Report the first player who has newly become so, if any has. How a game begins is no change."""
    for player in (state.active, 1 - state.active):
        seat = state.seats[player]
        holds = (is_haunted(state, player), is_overwhelmed(state, player))
        now: tuple[AnyAct, ...] = tuple([act for act, held in zip(BECOMINGS, holds, strict=True) if held])
        new = [] if seat.has_become is None else [act for act in now if act not in seat.has_become]
        seat.has_become = tuple([act for act in now if act not in new[1:]])
        if new:
            happening = Happening(new[0], player)
            if not replaced(state, happening, later(_become, happening)):
                _become(state, happening)
            state.dirty = UNCHECKED
            return True
    return False


@task("become")
def _become(state: State, happening: Happening) -> None:
    happen_unlogged(state, happening)
