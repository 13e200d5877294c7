"""Counters of no named kind, as in "remove a counter from a creature": the active player says which."""

from __future__ import annotations

from keyforge_rules.engine.core.asking import ask
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.reporting import credit
from keyforge_rules.engine.core.state import STATUS, State
from keyforge_rules.engine.core.tasks import awaiting, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.statuses import add_counters, place_counters, stays_put


def counters_on(piece: Piece) -> dict[str, int]:
    """How many it has of each kind that it has. Æmber and damage are not counters."""
    statuses = {"ward": int(piece.warded), "stun": int(piece.stunned), "enrage": int(piece.enraged)}
    return {kind: count for kind, count in {**piece.counters, **statuses}.items() if count}


@task("take_any_counters")
def take_any_counters(state: State, ref: int, left: int, to: int, label: int | None) -> None:
    """Take so many counters off a card, onto the card `to` or else to the supply."""
    piece = state.pieces[ref]
    held = counters_on(piece)
    if not (piece.live and held and left > 0):
        return
    if len(held) > 1 and left < sum(held.values()):
        options = [Option("value", None, kind) for kind in held]
        ask(state, "value", "take a counter", options, awaiting(_take_chosen_counter, ref, left, to, label))
        return
    for kind, count in reversed(list(held.items())):
        state.push(_take_counters, ref, kind, min(count, left), to, label)


@task("take_chosen_counter")
def _take_chosen_counter(
    state: State, option: Option, ref: int, left: int, to: int, label: int | None
) -> None:
    state.push(take_any_counters, ref, left - 1, to, label)
    state.push(_take_counters, ref, str(option.value), 1, to, label)


@task("take_counters")
def _take_counters(state: State, ref: int, kind: str, count: int, to: int, label: int | None) -> None:
    piece = state.pieces[ref]
    if not piece.live or (to != NOBODY and not state.pieces[to].live):
        return
    if stays_put(state, kind, piece, [] if to == NOBODY else [state.pieces[to]]):
        return
    if kind == "stun":
        piece.stunned = False
        if to != NOBODY and state.pieces[to].current.type == "creature":
            state.pieces[to].stunned = True
        state.dirty |= STATUS
    elif to == NOBODY:
        place_counters(state, piece, kind, -count, label)
        return
    else:
        add_counters(state, piece, kind, -count)
        add_counters(state, state.pieces[to], kind, count)
    credit(state, label, count, ref)
