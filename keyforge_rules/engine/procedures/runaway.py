"""Keeping every move finite, whatever the cards say.

All the work of a move is counted in `State.work`: each task, each round of a loop, each look through a timing
window, and each pass over the constant abilities. Past `MOST_WORK` no further effect is carried out, so the
rules' own procedures run out and the move ends. Long before that, a card whose abilities keep resolving is
usually found out and discarded, as SIX-2 has it.
"""

from __future__ import annotations

from typing import Final

from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import UNCHECKED, State

MOST_WORK: Final = 100_000  # a busy move of official cards takes a few hundred
LOOP_ROUND: Final = 20  # the work that one round of a loop counts for
LOOKS_A_TASK: Final = 16  # looking at so many abilities, or altering so many cards, counts as one task

_SUSPICIOUS: Final = 60  # abilities in one move, beyond which each card's are counted
_ENDLESS: Final = 100  # further rounds of one card's abilities that make a loop endless


def out_of_work(state: State, more: int = 0) -> bool:
    """Count some more work, and say whether the move has now had all that it may."""
    state.work += more
    return state.work > MOST_WORK


def goes_on_for_ever(state: State, source: int) -> bool:
    """Count one round of a card's abilities. After too many the loop stops, and the card is discarded."""
    state.resolved += 1
    if state.resolved <= _SUSPICIOUS:
        return False
    if state.resolved == _SUSPICIOUS + 1:
        state.rounds = {}
    card = NOBODY if source == NOBODY else state.pieces[source].card
    state.rounds = {**state.rounds, card: state.rounds.get(card, 0) + 1}
    if state.rounds[card] <= _ENDLESS:
        return False
    if card != NOBODY:
        break_loop(state, source)
    return True


def break_loop(state: State, source: int) -> None:
    """Have the card that keeps a loop going discarded, without being destroyed (SIX-2)."""
    state.looping += (state.pieces[source].card,)
    state.dirty |= UNCHECKED
