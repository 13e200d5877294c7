"""A position as one player sees it, or whole. A view is a snapshot: it never changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.procedures.damage import armor_left
from keyforge_rules.engine.procedures.zones import can_see
from keyforge_rules.engine.queries.totals import key_cost


@dataclass(slots=True)
class CardView:
    """A card as it now is. `id` is the one that options and events give it.

    For a token creature, `card` is the reference card, and `hidden` the card beneath if the viewer may see
    it (TOKEN-5, TOKEN-6). `armor` is what is unspent this turn. A keyword without a value maps to 0. `icons`
    are all its bonus icons, printed or enhanced.
    """

    id: int
    card: Card
    owner: int
    controller: int
    type: str
    houses: tuple[str, ...]
    traits: tuple[str, ...]
    power: int
    armor: int
    keywords: Mapping[str, int]
    icons: tuple[str, ...]
    token: bool
    hidden: Card | None
    exhausted: bool
    stunned: bool
    enraged: bool
    warded: bool
    activated: bool
    damage: int
    amber: int
    counters: Mapping[str, int]
    upgrades: tuple[CardView, ...]
    under: tuple[CardView | None, ...]
    grafted: tuple[CardView, ...]

    @property
    def name(self) -> str:
        """The name on the face that shows."""
        return self.card.name

    @property
    def ref(self) -> CardRef:
        """The card as decisions and events name it."""
        return CardRef(self.id, self.card, self.owner)

    def __repr__(self) -> str:
        return repr(self.ref)


@dataclass(slots=True)
class SideView:
    """One player's side. Piles are top first; a card that the viewer may not see is None."""

    houses: tuple[str, ...]
    amber: int
    keys: tuple[str, ...]
    key_cost: int
    chains: int
    token: Card | None
    battleline: tuple[CardView, ...]
    artifacts: tuple[CardView, ...]
    references: tuple[CardView, ...]
    hand: tuple[CardView | None, ...]
    deck: tuple[CardView | None, ...]
    discard: tuple[CardView, ...]
    archives: tuple[CardView | None, ...]
    purged: tuple[CardView, ...]


@dataclass(slots=True)
class View:
    """The game as `player` sees it; with None, with nothing hidden. `tide` is the player it is high for."""

    player: int | None
    sides: tuple[SideView, SideView]
    active: int
    house: str | None
    turn: int
    step: str
    tide: int | None
    winner: int | None


def view_of(state: State, player: int | None) -> View:
    tide = None if state.tide == NOBODY else state.tide
    sides = _side(state, player, 0), _side(state, player, 1)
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


def _side(state: State, viewer: int | None, player: int) -> SideView:
    seat = state.seats[player]

    def shown(pieces: Sequence[Piece]) -> tuple[CardView, ...]:
        return tuple([card_view(state, viewer, piece) for piece in pieces])

    def concealed(pieces: Sequence[Piece], own: bool) -> tuple[CardView | None, ...]:
        if viewer is None or (own and viewer == player):
            return shown(pieces)
        if not (state.seen or state.faceup or state.index.revealed):
            return (None,) * len(pieces)
        views = [_if_seen(state, viewer, piece) for piece in pieces]
        return tuple(sorted(views, key=lambda view: view is None) if own else views)  # a hand has no order

    return SideView(
        seat.houses,
        seat.amber,
        seat.keys,
        key_cost(state, player),
        seat.chains,
        None if seat.token is None else seat.token.card,
        shown(seat.battleline),
        shown(seat.artifacts),
        shown(seat.references),
        concealed(seat.hand, own=True),
        concealed(seat.deck[::-1], own=False),
        shown(seat.discard[::-1]),
        concealed(seat.archives, own=True),
        shown(seat.purged),
    )


def _if_seen(state: State, viewer: int | None, piece: Piece) -> CardView | None:
    return card_view(state, viewer, piece) if viewer is None or can_see(state, viewer, piece) else None


def card_view(state: State, viewer: int | None, piece: Piece) -> CardView:
    current = piece.current
    beneath = [(state.pieces[card], state.locations[card][0]) for card in piece.under] if piece.under else ()
    return CardView(
        piece.ref,
        piece.handle.card,
        piece.owner,
        piece.controller,
        current.type,
        current.houses,
        current.traits,
        current.power,
        armor_left(state, piece) if current.armor else 0,
        dict(current.keywords),
        current.icons,
        piece.token,
        state.pieces[piece.card].base.card if piece.token and viewer in (None, piece.controller) else None,
        piece.exhausted,
        piece.stunned,
        piece.enraged,
        piece.warded,
        piece.activated,
        piece.damage,
        piece.amber,
        dict(piece.counters),
        tuple([card_view(state, viewer, state.pieces[ref]) for ref in piece.upgrades])
        if piece.upgrades
        else (),
        tuple([_if_seen(state, viewer, other) for other, pile in beneath if pile == "under"])
        if beneath
        else (),
        tuple([card_view(state, viewer, other) for other, pile in beneath if pile == "grafted"])
        if beneath
        else (),
    )
