"""A position as one player sees it, or whole. A view is a snapshot: it never changes.

A card that is as it was keeps its `CardView` from one view to the next, which makes views cheap.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.plain_data import fields_as_data
from keyforge_rules.engine.procedures.zones import can_see, shown_to
from keyforge_rules.engine.queries.totals import KEYS_TO_WIN, armor_left, key_cost, keys_to_win


class _ReadOnly(dict[str, int]):
    """A dict that refuses to change, since views share it. Unlike a proxy, it can be pickled and copied."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a view never changes: make a dict of this first")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return _ReadOnly, (dict(self),)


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
    return View(
        player=player,
        sides=(_side(state, player, 0), _side(state, player, 1)),
        active=state.active,
        house=state.house or None,
        turn=state.turn_number,
        step=state.turn.step,
        tide=None if state.tide == NOBODY else state.tide,
        winner=state.winner,
    )


def _side(state: State, viewer: int | None, player: int) -> SideView:
    seat = state.seats[player]
    is_open = viewer is None or viewer == player
    return SideView(
        houses=seat.houses,
        amber=seat.amber,
        keys=seat.keys,
        key_cost=key_cost(state, player),
        chains=seat.chains,
        token=None if seat.token is None else seat.token.card,
        battleline=_on_the_table(state, viewer, seat.battleline),
        artifacts=_on_the_table(state, viewer, seat.artifacts) if seat.artifacts else (),
        references=_on_the_table(state, viewer, seat.references) if seat.references else (),
        hand=_pile(state, seat.hand) if is_open else _unordered(_hidden_pile(state, viewer, seat.hand)),
        deck=_hidden_pile(state, viewer, seat.deck)[::-1],
        discard=_pile(state, seat.discard)[::-1],
        archives=_pile(state, seat.archives)
        if is_open
        else _unordered(_hidden_pile(state, viewer, seat.archives)),
        purged=_pile(state, seat.purged) if seat.purged else (),
        keys_to_win=keys_to_win(state, player),
        counters=seat.counters,
    )


def _pile(state: State, pieces: list[Piece]) -> tuple[CardView, ...]:
    """Out of play a card never changes, so its view is made once."""
    return tuple([piece.view or _card_view(state, None, piece) for piece in pieces])


def _hidden_pile(state: State, viewer: int | None, pieces: list[Piece]) -> tuple[CardView | None, ...]:
    if viewer is None:
        return _pile(state, pieces)
    shown = shown_to(state, viewer)
    if not shown:
        return (None,) * len(pieces)
    return tuple([_card_view(state, None, piece) if piece.card in shown else None for piece in pieces])


def _unordered(views: tuple[CardView | None, ...]) -> tuple[CardView | None, ...]:
    """A hand has no order, so the cards that are seen come first."""
    return tuple(sorted(views, key=lambda view: view is None)) if any(views) else views


def _on_the_table(state: State, viewer: int | None, pieces: list[Piece]) -> tuple[CardView, ...]:
    return tuple([_card_view(state, viewer, piece) for piece in pieces])


def _card_view(state: State, viewer: int | None, piece: Piece) -> CardView:
    current = piece.current
    armor = armor_left(state, piece) if current.armor else 0
    hidden = (
        state.pieces[piece.card].base.card
        if piece.token
        and (viewer in (None, piece.controller) or (viewer == state.active and piece.card in state.seen))
        else None
    )
    upgrades = (
        _on_the_table(state, viewer, [state.pieces[ref] for ref in piece.upgrades]) if piece.upgrades else ()
    )
    under, grafted = _beneath(state, viewer, piece) if piece.under else ((), ())
    changeable = (
        current,
        piece.handle,
        piece.controller,
        armor,
        hidden,
        piece.exhausted,
        piece.stunned,
        piece.enraged,
        piece.warded,
        piece.activated,
        piece.damage,
        piece.amber,
        piece.counters,
        upgrades,
        under,
        grafted,
    )
    if changeable != piece.view_shows:
        # Filling a frozen dataclass through its constructor takes four times as long.
        made = object.__new__(CardView)
        vars(made).update(
            id=piece.ref,
            card=piece.handle.card,
            owner=piece.owner,
            controller=piece.controller,
            type=current.type,
            houses=current.houses,
            traits=current.traits,
            power=current.power,
            armor=armor,
            keywords=_ReadOnly(current.keywords),
            icons=current.icons,
            token=piece.token,
            hidden=hidden,
            exhausted=piece.exhausted,
            stunned=piece.stunned,
            enraged=piece.enraged,
            warded=piece.warded,
            activated=piece.activated,
            damage=piece.damage,
            amber=piece.amber,
            counters=_ReadOnly(piece.counters),
            upgrades=upgrades,
            under=under,
            grafted=grafted,
        )
        piece.view, piece.view_shows = made, changeable
    view: CardView = piece.view
    return view


def _beneath(
    state: State, viewer: int | None, host: Piece
) -> tuple[tuple[CardView | None, ...], tuple[CardView, ...]]:
    """The cards under a card, and those grafted onto it."""
    pieces = [state.pieces[card] for card in host.under]
    under = [
        _card_view(state, None, piece) if viewer is None or can_see(state, viewer, piece) else None
        for piece in pieces
        if state.locations[piece.card][0] == "under"
    ]
    return tuple(under), _pile(
        state, [piece for piece in pieces if state.locations[piece.card][0] == "grafted"]
    )
