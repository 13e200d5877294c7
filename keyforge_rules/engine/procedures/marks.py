"""The state of a card in play: exhaustion, stun, enrage, ward and counters."""

from __future__ import annotations

from keyforge_rules.engine.core.flow import credit, happen, happen_quietly
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.state import COUNTERS, DAMAGE, SOURCES, STATUS, State, task
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.interrupts import forbidden, replaced

# For each act: the attribute that it sets, and to what.
STATUSES = {
    "ready": ("exhausted", False),
    "exhaust": ("exhausted", True),
    "stun": ("stunned", True),
    "unstun": ("stunned", False),
    "enrage": ("enraged", True),
    "ward": ("warded", True),
}
_WATCHING = {act: (f"cannot {act}", f"instead of {act}") for act in STATUSES}


@task
def set_status(g: State, act: str, player: int, ref: int, cause: str, label: int | None = None) -> None:
    """Ready, exhaust, stun, unstun, enrage or ward a card, if that changes it (STATUS-1)."""
    piece = g.pieces[ref]
    name, value = STATUSES[act]
    if not piece.live or getattr(piece, name) == value:
        return
    if piece.look.type != "creature" and (name != "exhausted" or piece.look.type == "upgrade"):
        return
    happening = Happening(act, player, ref, cause=cause)
    ban, replacement = _WATCHING[act]
    if ban in g.index and forbidden(g, happening):
        return
    if replacement not in g.index or not replaced(g, happening, (_take_status, happening, label)):
        _take_status(g, happening, label)


@task
def _take_status(g: State, happening: Happening, label: int | None) -> None:
    piece = g.pieces[happening.card]
    if piece.live:
        setattr(piece, *STATUSES[happening.act])
        g.dirty |= STATUS
        credit(g, label, 1, piece.ref)
        happen(g, happening)


def ward_saves(g: State, piece: Piece) -> bool:
    """Whether a ward takes the blow, and is lost (WARD-1)."""
    if not piece.warded or piece.look.type != "creature":
        return False
    piece.warded = False
    g.dirty |= STATUS
    note(g, Happening("lose ward", piece.controller, piece.ref))
    return True


def adjust(g: State, piece: Piece, counter: str, change: int) -> None:
    """Put æmber, damage, a ward or counters on a card, or take them off. Nothing can prevent it."""
    if counter == "amber":
        piece.amber += change
        g.dirty |= COUNTERS
    elif counter == "damage":
        piece.damage += change
        g.dirty |= DAMAGE
    elif counter == "ward":
        piece.warded = piece.warded + change > 0
        g.dirty |= STATUS
    else:
        counters = {**piece.counters, counter: piece.count(counter) + change}
        piece.counters = {name: count for name, count in counters.items() if count}
        g.dirty |= COUNTERS | SOURCES if counter == "power" else COUNTERS


def add_counters(g: State, piece: Piece, counter: str, change: int) -> None:
    """`adjust`, as an event of its own."""
    if change:
        adjust(g, piece, counter, change)
        note(g, Happening("counters", piece.controller, piece.ref, amount=change, value=counter))
    if change > 0 and counter not in ("amber", "damage", "ward"):
        happen_quietly(g, Happening("place counters", g.active, piece.ref, amount=change, value=counter))
