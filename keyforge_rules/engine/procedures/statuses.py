"""The state of a card in play: exhaustion, stun, enrage, ward and counters."""

from __future__ import annotations

from typing import Final

from keyforge_rules.effects.terms import STAT_COUNTERS, Cause
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.reporting import (
    credit,
    happen,
    happen_if_noticed,
    happen_unlogged,
    recalling,
)
from keyforge_rules.engine.core.state import COUNTERS, DAMAGE, FACES, STATUS, State
from keyforge_rules.engine.core.tasks import task
from keyforge_rules.engine.core.terms import AnyAct
from keyforge_rules.engine.procedures.interrupts import attempt, forbidden, is_barred

_NOT_COUNTERS: Final = ("amber", "damage", "ward", "enrage")  # for what watches counters
# The acts of taking a counter off a card, and of putting it on one.
_MOVING: Final[dict[str, tuple[AnyAct | None, AnyAct | None]]] = {
    "amber": ("move amber", "place amber"),
    "damage": (None, None),
    "ward": ("lose ward", "ward"),
    "stun": ("unstun", "stun"),
    "enrage": (None, "enrage"),
}


def has_status(piece: Piece, act: AnyAct) -> bool:
    """Whether a card already is as readying, exhausting, stunning and so on would leave it."""
    if act in ("ready", "exhaust"):
        return piece.exhausted == (act == "exhaust")
    if act in ("stun", "unstun"):
        return piece.stunned == (act == "stun")
    return piece.enraged if act == "enrage" else piece.warded


def apply_status(state: State, piece: Piece, act: AnyAct) -> None:
    """Ready, exhaust, stun, unstun, enrage or ward a card. Nothing can prevent it, and nothing triggers."""
    if act in ("ready", "exhaust"):
        piece.exhausted = act == "exhaust"
    elif act in ("stun", "unstun"):
        piece.stunned = act == "stun"
    elif act == "enrage":
        piece.enraged = True
    else:
        piece.warded = True
    state.dirty |= STATUS


def set_status(
    state: State, act: AnyAct, player: int, ref: int, cause: Cause, label: int | None = None
) -> None:
    """Ready, exhaust, stun, unstun, enrage or ward a card, if that changes it (STATUS-1)."""
    piece = state.pieces[ref]
    if not piece.live or has_status(piece, act):
        return
    if piece.current.type != "creature" and (
        act not in ("ready", "exhaust") or piece.current.type == "upgrade"
    ):
        return
    happening = Happening(act, player, ref, cause=cause)
    attempt(state, happening, _take_status, happening, label)


@task("take_status")
def _take_status(state: State, happening: Happening, label: int | None) -> None:
    piece = state.pieces[happening.card]
    if piece.live:
        happening = recalling(state, happening)
        apply_status(state, piece, happening.act)
        credit(state, label, 1, piece.ref)
        happen(state, happening)


def ward_saves(state: State, piece: Piece) -> bool:
    """Whether a ward takes the blow, and is lost (WARD-1)."""
    if not piece.warded or piece.current.type != "creature":
        return False
    losing = Happening("lose ward", piece.controller, piece.ref)
    attempt(state, losing, _lose_ward, losing)
    return True


@task("lose_ward")
def _lose_ward(state: State, losing: Happening) -> None:
    if (piece := state.pieces[losing.card]).live:
        losing = recalling(state, losing)
        piece.warded = False
        state.dirty |= STATUS
        log_event(state, "lose ward", piece.controller, piece.ref)
        happen_if_noticed(state, losing)


def adjust(state: State, piece: Piece, counter: str, change: int) -> None:
    """Put æmber, damage, a ward or counters on a card, or take them off. Nothing can prevent it."""
    if counter == "amber":
        piece.amber += change
        state.dirty |= COUNTERS
        if change > 0 and "place amber" in state.index.noticed:
            happen_unlogged(state, Happening("place amber", state.active, piece.ref, amount=change))
    elif counter == "damage":
        piece.damage += change
        state.dirty |= DAMAGE
    elif counter == "ward":
        piece.warded = piece.warded + change > 0
        state.dirty |= STATUS
    elif counter == "enrage":
        piece.enraged = piece.enraged + change > 0
        state.dirty |= STATUS
    else:
        counters = {**piece.counters, counter: piece.count(counter) + change}
        piece.counters = {name: count for name, count in counters.items() if count}
        state.dirty |= COUNTERS | FACES if counter in STAT_COUNTERS else COUNTERS


def add_counters(state: State, piece: Piece, counter: str, change: int) -> None:
    """`adjust` the counters on a card, and record that for the log and for triggers."""
    if not change:
        return
    happening = recalling(state, _counting(state, piece, counter, change))
    adjust(state, piece, counter, change)
    log_event(state, "counters", piece.controller, piece.ref, amount=change, detail=counter)
    if counter == "ward" and change < 0:
        happen_if_noticed(state, Happening("lose ward", piece.controller, piece.ref, was=happening.was))
    elif counter not in _NOT_COUNTERS:
        (happen_unlogged if change > 0 else happen_if_noticed)(state, happening)


def _counting(state: State, piece: Piece, counter: str, change: int) -> Happening:
    act: AnyAct = "place counters" if change > 0 else "remove counters"
    return Happening(act, state.active, piece.ref, amount=abs(change), value=counter)


def stays_put(state: State, counter: str, source: Piece | None, targets: list[Piece]) -> bool:
    """Whether a ban keeps a counter from leaving its card, or from going onto the first of the others."""
    taking, giving = _MOVING.get(counter, ("remove counters", "place counters"))
    return any(
        act in state.index.bans
        and forbidden(state, Happening(act, state.active, piece.ref, cause="ability", value=counter))
        for act, piece in ((taking, source), (giving, targets[0] if targets else None))
        if act and piece
    )


def place_counters(state: State, piece: Piece, counter: str, change: int, label: int | None) -> None:
    """An effect puts counters on a card, or takes them off, unless that is forbidden or replaced."""
    if counter == "amber" and is_barred(
        state, "place amber" if change > 0 else "move amber", state.active, piece.ref
    ):
        return
    if counter in ("ward", "enrage") and change > 0:
        set_status(
            state, "ward" if counter == "ward" else "enrage", state.active, piece.ref, "ability", label
        )
        return
    if counter == "ward" and change < 0:
        proposal = Happening("lose ward", piece.controller, piece.ref)
    elif counter in _NOT_COUNTERS or not change:
        _change_counters(state, piece.ref, counter, change, label)
        return
    else:
        proposal = _counting(state, piece, counter, change)
    attempt(state, proposal, _change_counters, piece.ref, counter, change, label)


@task("change_counters")
def _change_counters(state: State, ref: int, counter: str, change: int, label: int | None) -> None:
    if (piece := state.pieces[ref]).live:
        add_counters(state, piece, counter, change)
        credit(state, label, abs(change), ref)
        if counter == "amber" and change < 0:
            happen_if_noticed(state, Happening("move amber", state.active, ref, amount=-change))
