"""Æmber: gaining, losing, stealing, capturing and exalting (AMBER-1 to AMBER-5)."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules.engine.core.flow import credit, happen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import POOLS, State, task
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.interrupts import forbidden, matching, replaced
from keyforge_rules.engine.procedures.marks import adjust

_WATCHING = {
    act: (f"cannot {act}", f"instead of {act}") for act in ("gain", "lose", "steal", "capture", "add to pool")
}


def _propose(g: State, happening: Happening, label: int | None) -> None:
    ban, replacement = _WATCHING[happening.act]
    if happening.amount <= 0 or (ban in g.index and forbidden(g, happening)):
        return
    if replacement not in g.index or not replaced(g, happening, (_transfer, happening, label)):
        _transfer(g, happening, label)


@task
def _transfer(g: State, happening: Happening, label: int | None) -> None:
    """Take the æmber from where it lies, and send it on."""
    if happening.victim != NOBODY:
        seat = g.seats[happening.victim]
        happening = replace(happening, amount=min(happening.amount, seat.amber))
        key = "supply for " + happening.act
        if key not in g.index or not matching(g, key, happening):
            seat.amber -= happening.amount
            g.dirty |= POOLS
    if happening.act in ("gain", "steal"):
        add_to_pool(g, happening.player, happening.amount, happening, label)
        return
    if happening.act == "capture" and g.pieces[happening.card].live:
        adjust(g, g.pieces[happening.card], "amber", happening.amount)
    credit(g, label, happening.amount, happening.card)
    happen(g, happening)


def add_to_pool(
    g: State, player: int, amount: int, by: Happening | None = None, label: int | None = None
) -> None:
    """Æmber that has left wherever it was arrives in a pool. `by` is the gain or steal that brings it."""
    if amount <= 0:
        return
    if "instead of add to pool" in g.index or "cannot add to pool" in g.index:
        arrival = Happening("add to pool", player, amount=amount, cause=by.cause if by else "")
        if by is not None and by.act == "steal":  # it is stolen wherever it ends up
            credit(g, label, amount)
            happen(g, by)
            by = label = None
        if forbidden(g, arrival) or replaced(g, arrival, (_arrive_in_pool, player, amount, by, label)):
            return
    _arrive_in_pool(g, player, amount, by, label)


@task
def _arrive_in_pool(g: State, player: int, amount: int, by: Happening | None, label: int | None) -> None:
    g.seats[player].amber += amount
    g.dirty |= POOLS
    if label is not None:
        credit(g, label, amount)
    if by is not None:
        happen(g, by)
    if by is None or "add to pool" in g.index:
        happen(g, Happening("add to pool", player, amount=amount))


def gain(
    g: State, player: int, amount: int, cause: str, card: int = NOBODY, label: int | None = None
) -> None:
    _propose(g, Happening("gain", player, card, NOBODY, amount, cause), label)


def lose(g: State, player: int, amount: int, label: int | None = None) -> None:
    amount = min(amount, g.seats[player].amber)
    _propose(g, Happening("lose", player, amount=amount, cause="ability", victim=player), label)


def steal(g: State, player: int, amount: int, cause: str, label: int | None = None) -> None:
    amount = min(amount, g.seats[1 - player].amber)
    _propose(g, Happening("steal", player, amount=amount, cause=cause, victim=1 - player), label)


def pay(g: State, player: int, amount: int, label: int | None = None) -> None:
    amount = min(amount, g.seats[player].amber)
    if amount > 0:
        g.seats[player].amber -= amount
        g.dirty |= POOLS
        note(g, Happening("pay", player, amount=amount))
        credit(g, label, amount)
        add_to_pool(g, 1 - player, amount)


@task
def capture(g: State, ref: int, amount: int, victim: int, cause: str, label: int | None = None) -> None:
    """A creature captures from a pool; from `NOBODY`, æmber that is already on its way somewhere."""
    piece = g.pieces[ref]
    if piece.live:
        amount = amount if victim == NOBODY else min(amount, g.seats[victim].amber)
        _propose(
            g, Happening("capture", piece.controller, ref, amount=amount, cause=cause, victim=victim), label
        )


def exalt(g: State, player: int, piece: Piece, label: int | None) -> None:
    happening = Happening("exalt", player, piece.ref, amount=1, cause="ability")
    if piece.live and not forbidden(g, happening) and not replaced(g, happening, (_exalt, happening, label)):
        _exalt(g, happening, label)


@task
def _exalt(g: State, happening: Happening, label: int | None) -> None:
    if (piece := g.pieces[happening.card]).live:
        adjust(g, piece, "amber", 1)
        credit(g, label, 1, piece.ref)
        happen(g, happening)
