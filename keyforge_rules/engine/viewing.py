"""Making views of a game. A card keeps each `CardView` that it has had, and shows it again when it can."""

from __future__ import annotations

from dataclasses import make_dataclass
from typing import Final, cast

from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.procedures.zones import can_see, shown_to
from keyforge_rules.engine.queries.totals import KEY_COST, KEYS_TO_WIN, armor_left, key_cost, keys_to_win
from keyforge_rules.engine.view import CardView, ReadOnlyCounts, SideView, View

_NO_COUNTS: Final = ReadOnlyCounts()

# A frozen dataclass is several times as slow to make. So a view is made as its twin, and then frozen.
_UnfrozenCardView: Final = cast(type[CardView], make_dataclass("CardView", CardView.__slots__, slots=True))

_Cards = tuple[CardView | None, ...]


def view_of(state: State, player: int | None) -> View:
    """The game as a player sees it, or for None whole."""
    shown = state.faceup if player is None else shown_to(state, player)
    sides = _side(state, player, shown, 0), _side(state, player, shown, 1)
    tide = None if state.tide == NOBODY else state.tide
    return View(
        player,
        sides,
        state.active,
        state.house or None,
        state.turn_number,
        state.turn.step,
        tide,
        state.winner,
    )


def _side(state: State, viewer: int | None, shown: frozenset[int], player: int) -> SideView:
    """`shown` are the cards that the viewer sees in piles that are hidden from them."""
    seat = state.seats[player]
    hand: _Cards
    archives: _Cards
    if viewer == player or viewer is None:
        hand, archives = _pile(state, seat.hand), _pile(state, seat.archives) if seat.archives else ()
    elif shown:
        hand, archives = _seen_first(state, shown, seat.hand), _seen_first(state, shown, seat.archives)
    else:
        hand, archives = (None,) * len(seat.hand), (None,) * len(seat.archives)
    return SideView(
        seat.houses,
        seat.amber,
        seat.keys,
        key_cost(state, player) if state.index.key_costs else KEY_COST,
        seat.chains,
        None if seat.token is None else seat.token.card,
        _on_the_table(state, viewer, seat.battleline) if seat.battleline else (),
        _on_the_table(state, viewer, seat.artifacts) if seat.artifacts else (),
        _on_the_table(state, viewer, seat.references) if seat.references else (),
        hand,
        _deck(state, viewer, shown, player) if shown or viewer is None else (None,) * len(seat.deck),
        _pile(state, seat.discard[::-1]) if seat.discard else (),
        archives,
        _pile(state, seat.purged) if seat.purged else (),
        keys_to_win(state, player) if state.index.for_players else KEYS_TO_WIN,
        ReadOnlyCounts(seat.counters) if seat.counters else _NO_COUNTS,
    )


def _pile(state: State, pieces: list[Piece]) -> tuple[CardView, ...]:
    """Cards out of play. There they never change, so the view of each is made once."""
    views = []
    for piece in pieces:
        if piece.view is None:
            piece.view = _card_view(state, None, piece)
        views.append(piece.view)
    return tuple(views)


def _deck(state: State, viewer: int | None, shown: frozenset[int], player: int) -> _Cards:
    pieces = state.seats[player].deck[::-1]
    if viewer is None:
        return _pile(state, pieces)
    views: list[CardView | None] = [None] * len(pieces)
    for card in shown:
        if state.locations.get(card) == ("deck", player):
            (views[pieces.index(state.pieces[card])],) = _pile(state, [state.pieces[card]])
    return tuple(views)


def _seen_first(state: State, shown: frozenset[int], pieces: list[Piece]) -> _Cards:
    """A hand has no order, so the places of the cards that are seen must say nothing."""
    seen = [piece for piece in pieces if piece.card in shown]
    return _pile(state, seen) + (None,) * (len(pieces) - len(seen))


def _on_the_table(state: State, viewer: int | None, pieces: list[Piece]) -> tuple[CardView, ...]:
    views = []
    armor_spent, peeking = state.turn.armor_spent, state.seen
    for piece in pieces:
        shows: object = (
            piece.current,
            piece.controller,
            piece.token and viewer,
            piece.activated,
            piece.exhausted,
            piece.stunned,
            piece.enraged,
            piece.warded,
            piece.damage,
            piece.amber,
        )
        if piece.counters or piece.upgrades or piece.under or peeking or piece.ref in armor_spent:
            shows = shows, _rarer_features(state, viewer, piece)
        view = piece.views.get(shows)
        if view is None:
            view = piece.views[shows] = _card_view(state, viewer, piece)
        views.append(view)
    return tuple(views)


def _rarer_features(state: State, viewer: int | None, piece: Piece) -> object:
    """The rest of what a card's view shows. Other views count by identity: the one kept keeps them alive."""
    return (
        piece.card in state.seen and viewer == state.active,
        state.turn.armor_spent.get(piece.ref),
        tuple(piece.counters.items()) if piece.counters else (),
        tuple(map(id, _upgrades(state, viewer, piece))) if piece.upgrades else (),
        tuple([tuple(map(id, cards)) for cards in _beneath(state, viewer, piece)]) if piece.under else (),
    )


def _upgrades(state: State, viewer: int | None, host: Piece) -> tuple[CardView, ...]:
    return _on_the_table(state, viewer, [state.pieces[ref] for ref in host.upgrades])


def _card_view(state: State, viewer: int | None, piece: Piece) -> CardView:
    current = piece.current
    shows_face = piece.token and (
        viewer in (None, piece.controller) or (viewer == state.active and piece.card in state.seen)
    )
    under, grafted = _beneath(state, viewer, piece) if piece.under else ((), ())
    view = _UnfrozenCardView(
        piece.ref,
        piece.base.card,
        piece.owner,
        piece.controller,
        current.type,
        current.houses,
        current.traits,
        current.power,
        armor_left(state, piece) if current.armor else 0,
        ReadOnlyCounts(current.keywords) if current.keywords else _NO_COUNTS,
        current.icons,
        piece.token,
        state.pieces[piece.card].base.card if shows_face else None,
        piece.exhausted,
        piece.stunned,
        piece.enraged,
        piece.warded,
        piece.activated,
        piece.damage,
        piece.amber,
        ReadOnlyCounts(piece.counters) if piece.counters else _NO_COUNTS,
        _upgrades(state, viewer, piece) if piece.upgrades else (),
        under,
        grafted,
    )
    view.__class__ = CardView
    return view


def _beneath(state: State, viewer: int | None, host: Piece) -> tuple[_Cards, tuple[CardView, ...]]:
    """The cards under a card, and those grafted onto it."""
    under = [state.pieces[card] for card in host.under if state.locations[card][0] == "under"]
    grafted = [state.pieces[card] for card in host.under if state.locations[card][0] == "grafted"]
    seen = [
        view if viewer is None or can_see(state, viewer, piece) else None
        for piece, view in zip(under, _pile(state, under), strict=True)
    ]
    return tuple(seen), _pile(state, grafted)
