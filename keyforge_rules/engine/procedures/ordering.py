"""The active player's order among things that would happen together (TEXT-3).

It is asked for only if some card can tell one order from another. The first option keeps the usual order.
"""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.engine.core.asking import ask, chosen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.rules import DISCARD_ORDER
from keyforge_rules.engine.core.state import PILES, State
from keyforge_rules.engine.core.tasks import Continuation, awaiting, later, task
from keyforge_rules.engine.decisions import STACKING, Option


def watched_by_cards(state: State) -> frozenset[str]:
    """All that any card of the game `watches`, wherever it is. Deck lists are public."""
    if state.watches is None:
        faces = [state.pieces[card].base for card in state.locations]
        faces += [seat.token for seat in state.seats if seat.token is not None]
        state.watches = frozenset().union(
            *[ability.rule.watches for face in faces for ability in face.abilities]
        )
    return state.watches


def is_watched(state: State, what: str) -> bool:
    """Whether any card of the game, or any ability in force, `watches` this."""
    return what in watched_by_cards(state) or any(what in rule.watches for rule, _ in state.index.entries)


def ask_order(state: State, purpose: str, pieces: Sequence[Piece], then: Continuation[Option]) -> None:
    """`ask` which of the cards goes first."""
    ask(state, "order", purpose, [piece.option("first") for piece in pieces], then)


@task("in_chosen_order")
def in_chosen_order(
    state: State, option: Option | None, purpose: str, refs: tuple[int, ...], each: Continuation[int]
) -> None:
    """Do `each` for the cards that are still in play, one at a time."""
    if option is not None:
        first = chosen(state, option).ref
        rest = tuple([ref for ref in refs if ref != first])
        state.push_all(each.given(first), later(in_chosen_order, None, purpose, rest, each))
    elif pieces := [piece for ref in refs if (piece := state.pieces[ref]).live]:
        ask_order(state, purpose, pieces, awaiting(in_chosen_order, purpose, refs, each))


def offer_stacking(state: State, heights: Sequence[int]) -> None:
    """Let the active player stack the cards that have come onto each discard pile above a height (DEST-5)."""
    for player in (1 - state.active, state.active):
        arrivals = state.seats[player].discard[heights[player] :]
        if len(arrivals) > 1 and is_watched(state, DISCARD_ORDER):
            state.push(_stack_discards, None, player, tuple([piece.ref for piece in arrivals]))


@task("stack_discards")
def _stack_discards(state: State, option: Option | None, player: int, refs: tuple[int, ...]) -> None:
    """The card that is chosen goes in first, so beneath the others."""
    pile = state.seats[player].discard
    pieces = [piece for piece in pile if piece.ref in refs]
    if option is not None:
        first = chosen(state, option)
        lowest = pile.index(pieces[0])
        pile.remove(first)
        pile.insert(lowest, first)
        pieces.remove(first)
        state.dirty |= PILES
    if any(piece.base is not pieces[0].base for piece in pieces):
        left = tuple([piece.ref for piece in pieces])
        ask_order(state, STACKING, pieces, awaiting(_stack_discards, player, left))
