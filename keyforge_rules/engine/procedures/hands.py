"""Drawing cards, refilling a hand, chains, and discarding."""

from __future__ import annotations

from typing import Final

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import (
    credit,
    happen,
    happen_if_noticed,
    note,
    record,
    trigger,
)
from keyforge_rules.engine.core.state import PILES, POOLS, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import ALL_AT_ONCE
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.interrupts import (
    attempt,
    forbidden,
    goes_ahead,
    over_limit,
    replaced,
)
from keyforge_rules.engine.procedures.windows import Window, open_batch, open_window
from keyforge_rules.engine.procedures.zones import (
    DISCARD,
    Destination,
    arrival,
    can_see,
    carry_over,
    locate,
    may_shuffle,
    relocate,
    shuffle_deck,
)
from keyforge_rules.engine.queries.totals import HAND_SIZE, total

MOST_CHAINS: Final = 24
_CHAINS_A_CARD: Final = 6  # each six chains, or part of six, are one card fewer


@task("draw_all")
def draw_all(state: State, player: int, count: int, cause: Cause, label: int | None = None) -> None:
    """Draw so many cards. What replaces "one or more" draws replaces them all."""
    if count > 0 and "draw" in state.index.replacements:
        seat = state.seats[player]
        top = seat.deck[-1].ref if seat.deck else NOBODY
        lot = Happening(
            "draw", player, top, amount=count, cause=cause, value=ALL_AT_ONCE, pile="deck", victim=player
        )
        if not forbidden(state, lot) and replaced(state, lot, later(draw, player, count, cause, label)):
            return
    draw(state, player, count, cause, label)


@task("draw")
def draw(state: State, player: int, count: int, cause: Cause, label: int | None = None) -> None:
    """Draw cards one at a time, each with its own triggers and replacements (DRAW-2)."""
    seat = state.seats[player]
    index = state.index
    watched = "draw" in index.triggers or "draw" in index.restricted or "draw" in index.replacements
    if "draw" in index.quiet and label is None and count <= len(seat.deck) and not state.raised:
        _take_top_cards(state, player, count)
    elif not watched and "shuffle" not in index.triggers and "shuffle" not in index.replacements:
        while count > 0 and (seat.deck or seat.discard) and not state.raised:
            _draw_one(state, player, cause, label)
            count -= 1
        if count > 0 and state.raised:
            state.push(draw, player, count, cause, label)
    elif count > 0 and (seat.deck or seat.discard):
        state.push(draw, player, count - 1, cause, label)
        top = seat.deck[-1].ref if seat.deck else NOBODY
        proposal = Happening("draw", player, top, amount=1, cause=cause, pile="deck", victim=player)
        if forbidden(state, proposal) or over_limit(state, proposal):
            return
        if not replaced(state, proposal, later(_draw_one, player, cause, label)):
            _draw_one(state, player, cause, label)


@task("draw_named")
def draw_named(state: State, player: int, ref: int, label: int | None) -> None:
    """Draw this card of the player's deck, wherever in it the card lies."""
    deck, piece = state.seats[player].deck, state.pieces[ref]
    proposal = Happening("draw", player, ref, amount=1, cause="ability", pile="deck", victim=player)
    if piece in deck and not (forbidden(state, proposal) or over_limit(state, proposal)):
        deck.append(deck.pop(deck.index(piece)))
        state.dirty |= PILES
        draw(state, player, 1, "ability", label)


@task("draw_one")
def _draw_one(state: State, player: int, cause: Cause, label: int | None) -> None:
    seat = state.seats[player]
    if not seat.deck and seat.discard:
        if may_shuffle(state, player, "discard", later(_reshuffle_and_draw, player, cause, label)):
            _reshuffle_and_draw(state, player, cause, label)
        return
    if seat.deck:
        piece = seat.deck[-1]
        _take_top_cards(state, player, 1)
        credit(state, label, 1, piece.ref)
        if "draw" not in state.index.quiet:
            drawn = Happening("draw", player, piece.ref, amount=1, cause=cause, pile="deck", victim=player)
            trigger(state, note(state, drawn, seen_by=player))


@task("reshuffle_and_draw")
def _reshuffle_and_draw(state: State, player: int, cause: Cause, label: int | None) -> None:
    seat = state.seats[player]
    seat.deck, seat.discard = seat.deck + seat.discard, []
    state.locations.update(dict.fromkeys([piece.card for piece in seat.deck], ("deck", player)))
    shuffle_deck(state, player, "discard")
    _draw_one(state, player, cause, label)


def _take_top_cards(state: State, player: int, count: int) -> None:
    seat = state.seats[player]
    for _ in range(count):
        seat.hand.append(piece := seat.deck.pop())
        state.locations[piece.card] = ("hand", player)
        state.dirty |= PILES


@task("refill")
def refill(state: State, player: int, size: int = HAND_SIZE, cause: Cause = "rules") -> None:
    """Draw up to a hand's size, as modifiers and chains have it (DRAW-1, CHAIN-2, CHAIN-3)."""
    seat = state.seats[player]
    wanted = size + total(state, "hand size", player) - len(seat.hand)
    if wanted > 0 and seat.chains:
        wanted -= -(-seat.chains // _CHAINS_A_CARD)
        if "shed chains" in state.index.noticed or "shed chains" in state.index.replacements:
            state.push(_draw_in_a_batch, player, wanted, cause)
            change_chains(state, player, -1)
            return
        change_chains(state, player, -1)
    if "draw" in state.index.quiet:
        draw(state, player, wanted, cause)
    else:
        _draw_in_a_batch(state, player, wanted, cause)


@task("draw_in_a_batch")
def _draw_in_a_batch(state: State, player: int, count: int, cause: Cause) -> None:
    open_batch(state, ("draw",))
    draw_all(state, player, count, cause)


def change_chains(state: State, player: int, change: int, label: int | None = None) -> None:
    """Gain or shed chains (CHAIN-1)."""
    seat = state.seats[player]
    amount = min(-change, seat.chains) if change < 0 else min(change, MOST_CHAINS - seat.chains)
    happening = Happening("shed chains" if change < 0 else "gain chains", player, amount=amount)
    if amount > 0:
        attempt(state, happening, _move_chains, happening, label)


@task("move_chains")
def _move_chains(state: State, happening: Happening, label: int | None) -> None:
    change = happening.amount if happening.act == "gain chains" else -happening.amount
    state.seats[happening.player].chains += change
    state.dirty |= POOLS
    credit(state, label, happening.amount)
    log_event(state, "chains", happening.player, amount=change)
    happen_if_noticed(state, happening)


@task("discard")
def discard(
    state: State, refs: tuple[int, ...], cause: Cause, label: int | None, in_order: bool = True
) -> None:
    """Discard cards singly (DISC-1). Unless they are `in_order`, the active player orders those they see."""
    pieces = [
        piece
        for ref in refs
        if (piece := locate(state, state.pieces[ref])) and state.locations[piece.card][0] != "discard"
    ]
    if not pieces:
        return
    differ = state.ask_forced or any(piece.base is not pieces[0].base for piece in pieces)
    if not in_order and differ and all(can_see(state, state.active, piece) for piece in pieces):
        ask(state, "card", "discard", card_options(pieces), awaiting(_discard_next, refs, cause, label))
        return
    if len(pieces) > 1:
        state.push(discard, tuple([piece.ref for piece in pieces[1:]]), cause, label)
    discard_one(state, pieces[0].ref, cause, label)


@task("discard_next")
def _discard_next(
    state: State, option: Option, refs: tuple[int, ...], cause: Cause, label: int | None
) -> None:
    first = chosen(state, option).ref
    state.push(discard, tuple(ref for ref in refs if ref != first), cause, label, False)
    discard_one(state, first, cause, label)


def discard_one(state: State, ref: int, cause: Cause, label: int | None = None) -> None:
    """Discard a card from wherever it is. From a hand, that can resolve its Scrap: ability."""
    piece = state.pieces[ref]
    pile, player = state.locations[piece.card]
    if pile != "hand":
        relocate(state, [piece], Destination("discard", act="discard", cause=cause), label)
        return
    if (
        "discard" in state.index.quiet
        and "enter pile" not in state.index.replacements
        and "scrap" not in piece.current.timed
    ):
        _drop_from_hand(state, piece, player, label)
        return
    happening = Happening("discard", player, ref, amount=1, cause=cause, pile=pile, victim=player)
    leaving = later(_leave_hand, happening, label)
    if not goes_ahead(state, happening, leaving):
        return
    if "enter pile" not in state.index.replacements or not replaced(
        state, arrival(state, piece, DISCARD), leaving
    ):
        _leave_hand(state, happening, label)


def _drop_from_hand(state: State, piece: Piece, player: int, label: int | None) -> None:
    carry_over(state, piece, DISCARD)
    if label is not None:
        credit(state, label, 1, piece.ref)
    if player == state.active:
        state.turn.acted = True


@task("leave_hand")
def _leave_hand(state: State, happening: Happening, label: int | None) -> None:
    piece = state.pieces[happening.card]
    _drop_from_hand(state, piece, happening.player, label)
    if happening.player == state.active and "scrap" in piece.current.timed:  # SCRAP-1
        open_window(state, Window((record(state, happening),), piece.ref, "scrap", state.active))
    else:
        happen(state, happening)
