"""A position as one player sees it, or whole. A view is a snapshot: it never changes.

A card keeps each `CardView` that it has had, and shows it again whenever it is as it then was.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, NoReturn

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.plain_data import fields_as_data
from keyforge_rules.engine.procedures.zones import can_see, shown_to
from keyforge_rules.engine.queries.totals import KEY_COST, KEYS_TO_WIN, armor_left, key_cost, keys_to_win


class _ReadOnly(dict[str, int]):
    """A dict that refuses to change, since views share it. Unlike a proxy, it can be pickled and copied."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a view never changes: make a dict of this first")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return _ReadOnly, (dict(self),)


_EMPTY: Final = _ReadOnly()


@dataclass(frozen=True)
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

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, ("name", *self.__dataclass_fields__))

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
    keys_to_win: int = KEYS_TO_WIN
    counters: Mapping[str, int] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, self.__dataclass_fields__)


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

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, self.__dataclass_fields__)


def view_of(state: State, player: int | None) -> View:
    """The game as a player sees it, or for None whole."""
    # Views are filled in field by field, since a constructor with keywords takes several times as long.
    shown = None if player is None else shown_to(state, player)
    view = View.__new__(View)
    view.player = player
    view.sides = _side(state, player, shown, 0), _side(state, player, shown, 1)
    view.active = state.active
    view.house = state.house or None
    view.turn = state.turn_number
    view.step = state.turn.step
    view.tide = None if state.tide == NOBODY else state.tide
    view.winner = state.winner
    return view


def _side(state: State, viewer: int | None, shown: frozenset[int] | None, player: int) -> SideView:
    """`shown` are the cards that the viewer sees in hidden piles. None is all of them."""
    seat, index = state.seats[player], state.index
    side = SideView.__new__(SideView)
    side.houses = seat.houses
    side.amber = seat.amber
    side.keys = seat.keys
    side.key_cost = key_cost(state, player) if index.key_costs else KEY_COST
    side.keys_to_win = keys_to_win(state, player) if index.for_players else KEYS_TO_WIN
    side.chains = seat.chains
    side.counters = seat.counters
    side.token = None if seat.token is None else seat.token.card
    side.battleline = _on_the_table(state, viewer, seat.battleline) if seat.battleline else ()
    side.artifacts = _on_the_table(state, viewer, seat.artifacts) if seat.artifacts else ()
    side.references = _on_the_table(state, viewer, seat.references) if seat.references else ()
    side.discard = _pile(state, seat.discard)[::-1] if seat.discard else ()
    side.purged = _pile(state, seat.purged) if seat.purged else ()
    if shown is None:
        side.deck = _pile(state, seat.deck)[::-1]
    else:
        side.deck = _in_part(state, shown, seat.deck)[::-1] if shown else (None,) * len(seat.deck)
    if shown is None or viewer == player:
        side.hand = _pile(state, seat.hand)
        side.archives = _pile(state, seat.archives) if seat.archives else ()
    elif shown:
        side.hand = _seen_first(_in_part(state, shown, seat.hand))
        side.archives = _seen_first(_in_part(state, shown, seat.archives))
    else:
        side.hand, side.archives = (None,) * len(seat.hand), (None,) * len(seat.archives)
    return side


def _pile(state: State, pieces: list[Piece]) -> tuple[CardView, ...]:
    return tuple([piece.view or _out_of_play(state, piece) for piece in pieces])


def _out_of_play(state: State, piece: Piece) -> CardView:
    """Out of play a card never changes, so its view is made once."""
    view: CardView = piece.view or _card_view(state, None, piece)
    piece.view = view
    return view


def _in_part(state: State, shown: frozenset[int], pieces: list[Piece]) -> tuple[CardView | None, ...]:
    return tuple([_out_of_play(state, piece) if piece.card in shown else None for piece in pieces])


def _seen_first(views: tuple[CardView | None, ...]) -> tuple[CardView | None, ...]:
    """A hand has no order, so the places of the cards that are seen must say nothing."""
    return tuple(sorted(views, key=lambda view: view is None)) if any(views) else views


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
        *piece.counters.items(),
        *map(id, _upgrades(state, viewer, piece) if piece.upgrades else ()),
        *([tuple(map(id, cards)) for cards in _beneath(state, viewer, piece)] if piece.under else ()),
    )


def _upgrades(state: State, viewer: int | None, host: Piece) -> tuple[CardView, ...]:
    return _on_the_table(state, viewer, [state.pieces[ref] for ref in host.upgrades])


def _card_view(state: State, viewer: int | None, piece: Piece) -> CardView:
    current = piece.current
    shows_face = piece.token and (
        viewer in (None, piece.controller) or (viewer == state.active and piece.card in state.seen)
    )
    view = object.__new__(CardView)
    fields = vars(view)  # a frozen dataclass takes four times as long to fill through its constructor
    fields["id"] = piece.ref
    fields["card"] = piece.handle.card
    fields["owner"] = piece.owner
    fields["controller"] = piece.controller
    fields["type"] = current.type
    fields["houses"] = current.houses
    fields["traits"] = current.traits
    fields["power"] = current.power
    fields["armor"] = armor_left(state, piece) if current.armor else 0
    fields["keywords"] = _ReadOnly(current.keywords) if current.keywords else _EMPTY
    fields["icons"] = current.icons
    fields["token"] = piece.token
    fields["hidden"] = state.pieces[piece.card].base.card if shows_face else None
    fields["exhausted"] = piece.exhausted
    fields["stunned"] = piece.stunned
    fields["enraged"] = piece.enraged
    fields["warded"] = piece.warded
    fields["activated"] = piece.activated
    fields["damage"] = piece.damage
    fields["amber"] = piece.amber
    fields["counters"] = _ReadOnly(piece.counters) if piece.counters else _EMPTY
    fields["upgrades"] = _upgrades(state, viewer, piece) if piece.upgrades else ()
    fields["under"], fields["grafted"] = _beneath(state, viewer, piece) if piece.under else ((), ())
    return view


def _beneath(
    state: State, viewer: int | None, host: Piece
) -> tuple[tuple[CardView | None, ...], tuple[CardView, ...]]:
    """The cards under a card, and those grafted onto it."""
    pieces = [state.pieces[card] for card in host.under]
    under = [
        _out_of_play(state, piece) if viewer is None or can_see(state, viewer, piece) else None
        for piece in pieces
        if state.locations[piece.card][0] == "under"
    ]
    return tuple(under), _pile(
        state, [piece for piece in pieces if state.locations[piece.card][0] == "grafted"]
    )
