"""Drawing and discarding."""

from __future__ import annotations

from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, happen, record
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import PILES, POOLS, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.interrupts import forbidden, over_limit, replaced
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import (
    DISCARD,
    Destination,
    can_see,
    lay,
    lift,
    locate,
    relocate,
    shuffle_deck,
)
from keyforge_rules.engine.queries.totals import HAND_SIZE, total

MOST_CHAINS = 24
_DRAW_WATCHERS = frozenset({"draw", "cannot draw", "instead of draw", "limit draw", "shuffle"})


@task
def draw(g: State, player: int, count: int, cause: str, label: int | None = None) -> None:
    """Draw cards singly (DRAW-2)."""
    seat = g.seats[player]
    if _DRAW_WATCHERS.isdisjoint(g.index):
        while count > 0 and (seat.deck or seat.discard) and not g.raised:
            _draw_one(g, player, cause, label)
            count -= 1
        if count > 0 and g.raised:
            g.tasks.append((draw, player, count, cause, label))
    elif count > 0 and (seat.deck or seat.discard):
        g.tasks.append((draw, player, count - 1, cause, label))
        top = seat.deck[-1].ref if seat.deck else NOBODY
        proposal = Happening("draw", player, top, amount=1, cause=cause, pile="deck", victim=player)
        if forbidden(g, proposal) or over_limit(g, proposal):
            return
        if not replaced(g, proposal, (_draw_one, player, cause, label)):
            _draw_one(g, player, cause, label)


@task
def _draw_one(g: State, player: int, cause: str, label: int | None) -> None:
    seat = g.seats[player]
    if not seat.deck and seat.discard:
        seat.deck, seat.discard = seat.discard, []
        g.places.update(dict.fromkeys([piece.card for piece in seat.deck], ("deck", player)))
        shuffle_deck(g, player, "discard")
    if seat.deck:
        piece = seat.deck.pop()
        seat.hand.append(piece)
        g.places[piece.card] = ("hand", player)
        g.dirty |= PILES
        if label is not None:
            credit(g, label, 1, piece.ref)
        happen(g, Happening("draw", player, piece.ref, NOBODY, 1, cause, "", "deck", player), player)


@task
def refill(g: State, player: int, size: int = HAND_SIZE, cause: str = "rules") -> None:
    """Draw up to a hand's size, as modifiers and chains have it (DRAW-1, CHAIN-2, CHAIN-3)."""
    seat = g.seats[player]
    wanted = size + (total(g, "hand size", player) if "hand size" in g.index else 0) - len(seat.hand)
    if wanted > 0 and seat.chains:
        wanted -= -(-seat.chains // 6)
        change_chains(g, player, -1)
    draw(g, player, wanted, cause)


def change_chains(g: State, player: int, change: int) -> int:
    """Gain or shed chains (CHAIN-1), and say by how many."""
    seat = g.seats[player]
    change = max(change, -seat.chains) if change < 0 else max(min(change, MOST_CHAINS - seat.chains), 0)
    seat.chains += change
    g.dirty |= POOLS
    if change:
        note(g, Happening("chains", player, amount=change))
    return abs(change)


@task
def discard(g: State, refs: tuple[int, ...], cause: str, label: int | None, in_order: bool = True) -> None:
    """Discard cards singly (DISC-1). Unless they are `in_order`, the active player orders those they see."""
    pieces = [
        piece for ref in refs if (piece := locate(g, g.pieces[ref])) and g.places[piece.card][0] != "discard"
    ]
    if not pieces:
        return
    differ = g.ask_forced or any(one.base is not pieces[0].base for one in pieces)
    if not in_order and differ and all(can_see(g, g.active, one) for one in pieces):
        ask(g, "card", "discard", card_options(pieces), _discard_next, refs, cause, label)
        return
    if len(pieces) > 1:
        g.tasks.append((discard, tuple([piece.ref for piece in pieces[1:]]), cause, label))
    discard_one(g, pieces[0].ref, cause, label)


@task
def _discard_next(g: State, option: Option, refs: tuple[int, ...], cause: str, label: int | None) -> None:
    first = chosen(g, option).ref
    g.tasks.append((discard, tuple(ref for ref in refs if ref != first), cause, label, False))
    discard_one(g, first, cause, label)


def discard_one(g: State, ref: int, cause: str, label: int | None = None) -> None:
    piece = g.pieces[ref]
    pile, player = g.places[piece.card]
    if pile != "hand":
        relocate(g, [piece], Destination("discard", act="discard", cause=cause), label)
        return
    happening = Happening("discard", player, ref, NOBODY, 1, cause, "", pile, player)
    if not forbidden(g, happening) and not replaced(g, happening, (_leave_hand, happening, label)):
        _leave_hand(g, happening, label)


@task
def _leave_hand(g: State, happening: Happening, label: int | None) -> None:
    piece = g.pieces[happening.card]
    lift(g, piece.card)
    lay(g, piece.card, DISCARD)
    credit(g, label, 1, piece.ref)
    if happening.player == g.active:
        g.turn.acted = True
    if happening.player == g.active and "scrap" in piece.look.timed:  # SCRAP-1
        open_window(g, Window((record(g, happening),), piece.ref, "scrap", g.active))
    else:
        happen(g, happening)
