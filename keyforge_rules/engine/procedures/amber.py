"""Æmber: gaining, losing, stealing, capturing and exalting (AMBER-1 to AMBER-5)."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import credit, happen, happen_if_noticed, recalling
from keyforge_rules.engine.core.rules import SupplyRule
from keyforge_rules.engine.core.state import POOLS, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import DONE, Option
from keyforge_rules.engine.procedures.interrupts import (
    answering,
    attempt,
    forbidden,
    from_supply,
    is_barred,
    replaced,
    within_limits,
)
from keyforge_rules.engine.procedures.statuses import adjust


def _propose(state: State, happening: Happening, label: int | None) -> None:
    act = happening.act
    if state.index.limits:
        happening = replace(happening, amount=within_limits(state, happening))
    if happening.amount <= 0 or (act in state.index.bans and forbidden(state, happening)):
        return
    if act not in state.index.replacements or not replaced(
        state, happening, later(_transfer, happening, label)
    ):
        _transfer(state, happening, label)


@task("transfer")
def _transfer(state: State, happening: Happening, label: int | None) -> None:
    """Carry out a gain, loss, steal or capture: take the æmber from any victim's pool, and deliver it."""
    if happening.victim != NOBODY:
        seat = state.seats[happening.victim]
        if seat.amber < happening.amount:
            happening = replace(happening, amount=seat.amber)
        if not from_supply(state, happening):
            seat.amber -= happening.amount
            state.dirty |= POOLS
    if happening.act == "gain" and "gain" in state.index.supplies:
        _offer_sources(state, None, happening, label, happening.amount)
        return
    if happening.act in ("gain", "steal"):
        add_to_pool(state, happening.player, happening.amount, happening, label)
        return
    if happening.act == "capture" and state.pieces[happening.card].live:
        happening = recalling(state, happening)
        adjust(state, state.pieces[happening.card], "amber", happening.amount)
    credit(state, label, happening.amount, happening.card)
    happen(state, happening)


@task("offer_sources")
def _offer_sources(
    state: State, option: Option | None, gain: Happening, label: int | None, left: int
) -> None:
    """Ask where each æmber of a gain comes from: a card, or the supply for all that is `left`."""
    if option is not None and option != DONE:
        adjust(state, chosen(state, option), "amber", -1)
        left -= 1
    offers = answering(state, SupplyRule, state.index.supplies, gain) if left and option != DONE else []
    holders = [piece for rule, scope in offers if rule.cards for piece in rule.cards(state, scope)]
    if options := card_options([piece for piece in dict.fromkeys(holders) if piece.live and piece.amber]):
        asking = offers[0][1].this
        then = awaiting(_offer_sources, gain, label, left)
        ask(state, "card", "take amber from", [*options, DONE], then, source=asking)
    else:
        add_to_pool(state, gain.player, gain.amount, gain, label)


def add_to_pool(
    state: State, player: int, amount: int, by: Happening | None = None, label: int | None = None
) -> None:
    """Æmber that has left wherever it was arrives in a pool. `by` is the gain or steal that brings it."""
    if amount <= 0:
        return
    if "add to pool" in state.index.replacements or "add to pool" in state.index.bans:
        arrival = Happening("add to pool", player, amount=amount, cause=by.cause if by else "")
        if by is not None and by.act == "steal":  # it is stolen wherever it ends up
            credit(state, label, amount)
            happen(state, by)
            by = label = None
        if forbidden(state, arrival) or replaced(
            state, arrival, later(_arrive_in_pool, player, amount, by, label)
        ):
            return
    _arrive_in_pool(state, player, amount, by, label)


@task("arrive_in_pool")
def _arrive_in_pool(state: State, player: int, amount: int, by: Happening | None, label: int | None) -> None:
    _fill_pool(state, player, amount, label)
    if by is not None:
        happen(state, by)
    if by is None or "add to pool" in state.index.noticed:
        happen(state, Happening("add to pool", player, amount=amount))


def _fill_pool(state: State, player: int, amount: int, label: int | None) -> None:
    state.seats[player].amber += amount
    state.dirty |= POOLS
    if label is not None:
        credit(state, label, amount)


def gain(
    state: State, player: int, amount: int, cause: Cause, card: int = NOBODY, label: int | None = None
) -> None:
    """Æmber goes from the supply to a player's pool. `card` is the creature that reaped, if one did."""
    if "gain" not in state.index.quiet or "add to pool" not in state.index.quiet:
        _propose(state, Happening("gain", player, card, amount=amount, cause=cause), label)
    elif amount > 0:
        _fill_pool(state, player, amount, label)


def lose(state: State, player: int, amount: int, label: int | None = None) -> None:
    """Æmber goes from a player's pool to the supply."""
    amount = min(amount, state.seats[player].amber)
    _propose(state, Happening("lose", player, amount=amount, cause="ability", victim=player), label)


@task("steal")
def steal(state: State, player: int, amount: int, cause: Cause, label: int | None = None) -> None:
    """A player takes æmber from their opponent's pool."""
    amount = min(amount, state.seats[1 - player].amber)
    _propose(state, Happening("steal", player, amount=amount, cause=cause, victim=1 - player), label)


def pay(state: State, player: int, amount: int, label: int | None = None) -> None:
    """A player gives æmber to their opponent."""
    happening = Happening("pay", player, amount=min(amount, state.seats[player].amber))
    if happening.amount > 0:
        attempt(state, happening, _hand_over, happening, label)


@task("hand_over")
def _hand_over(state: State, happening: Happening, label: int | None) -> None:
    player, amount = happening.player, happening.amount
    state.seats[player].amber -= amount
    state.dirty |= POOLS
    log_event(state, "pay", player, amount=amount)
    credit(state, label, amount)
    happen_if_noticed(state, happening)
    add_to_pool(state, 1 - player, amount)


def capture(state: State, ref: int, amount: int, victim: int, cause: Cause, label: int | None = None) -> None:
    """A creature captures from a pool; from `NOBODY`, æmber that is already on its way somewhere."""
    piece = state.pieces[ref]
    if piece.live and not is_barred(state, "place amber", state.active, ref):
        amount = amount if victim == NOBODY else min(amount, state.seats[victim].amber)
        _propose(
            state,
            Happening("capture", piece.controller, ref, amount=amount, cause=cause, victim=victim),
            label,
        )


def exalt(state: State, player: int, piece: Piece, label: int | None) -> None:
    """One æmber goes from the supply onto a creature."""
    happening = Happening("exalt", player, piece.ref, amount=1, cause="ability")
    if (
        piece.live
        and not forbidden(state, happening)
        and not is_barred(state, "place amber", state.active, piece.ref)
        and not replaced(state, happening, later(_exalt, happening, label))
    ):
        _exalt(state, happening, label)


@task("exalt")
def _exalt(state: State, happening: Happening, label: int | None) -> None:
    if (piece := state.pieces[happening.card]).live:
        happening = recalling(state, happening)
        adjust(state, piece, "amber", 1)
        credit(state, label, 1, piece.ref)
        happen(state, happening)
