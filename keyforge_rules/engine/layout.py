"""Building the state of a game from a position, or from two decks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.catalog.names import house_id, icon_id
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.characteristics import Characteristics, as_upgrade, whole_giant
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import note
from keyforge_rules.engine.core.rules import UpgradeFormRule
from keyforge_rules.engine.core.state import Seat, State
from keyforge_rules.engine.core.terms import FORGETTABLE, AnyAct, Area, PlayerPile
from keyforge_rules.engine.faces import face_of
from keyforge_rules.engine.position import AnyCard, Placed, Position, Side
from keyforge_rules.engine.procedures.keys import COLORLESS
from keyforge_rules.engine.procedures.ordering import watched_by_cards
from keyforge_rules.engine.procedures.turns import resume_turn, set_up
from keyforge_rules.engine.procedures.zones import Destination, lay
from keyforge_rules.engine.queries.values import COLORS
from keyforge_rules.errors import PositionError

MOST = 100_000  # of any count in a position


def add_card(state: State, face: Characteristics, owner: int) -> Piece:
    """A new physical card, as yet in no pile."""
    piece = state.add_card(owner, face)
    for ability in face.own:
        if isinstance(ability.rule, UpgradeFormRule) and piece.card not in state.upgrade_faces:
            upgrade = state.add_piece(piece.card, owner, as_upgrade(face, ability.rule.text))
            state.upgrade_faces = {**state.upgrade_faces, piece.card: upgrade}
    _heed(state, face)
    if face.remote:
        state.remote += (piece,)
    return piece


def _heed(state: State, face: Characteristics | None) -> None:
    for ability in () if face is None else face.abilities:
        if ability.rule.heeds:
            state.heeded |= ability.rule.heeds
        if ability.rule.recalls:
            state.forgets -= ability.rule.recalls


def _add_reference(state: State, piece: Piece, activated: bool) -> None:
    state.has_tide = state.has_tide or piece.current.type == "the tide"
    piece.activated = activated or piece.current.type == "archon power"
    piece.scope = Scope(piece.ref, piece.owner, stamp=state.tick())
    state.locations[piece.card] = ("reference", piece.owner)
    state.seats[piece.owner].references.append(piece)


def _token_face(token: Card | DeckCard | None) -> Characteristics | None:
    if isinstance(token, DeckCard):
        return face_of(token.card, token.house)
    return None if token is None else face_of(token, token.house)


def _empty_table(seats: tuple[Seat, Seat], chance: Chance, forgets: frozenset[AnyAct] = frozenset()) -> State:
    state = State(seats, chance, forgets=forgets)
    for seat in seats:
        _heed(state, seat.token)
    return state


def deal(
    decks: tuple[Deck, Deck],
    chance: Chance,
    first: int | None,
    chains: tuple[int, int],
    forgetful: bool = False,
) -> State:
    """A new game, about to be set up. One that is `forgetful` can have no log, and no cards but these."""
    state = _unshuffled(*decks).copy()
    if not forgetful:
        state.forgets = frozenset()
    state.chance = chance
    state.active = chance.below(2) if first is None else _player(first, "first")
    for player, seat in enumerate(state.seats):
        seat.chains = _count(chains[player], "chains")
        chance.shuffle(seat.deck)
    set_up(state)
    return state


@lru_cache(maxsize=4)
def _unshuffled(deck: Deck, other: Deck) -> State:
    """The cards of two decks, laid out. All the games between them share the pieces that never change."""
    seats = Seat(deck.houses, _token_face(deck.token)), Seat(other.houses, _token_face(other.token))
    state = _empty_table(seats, Chance(), FORGETTABLE)
    for player, own in enumerate((deck, other)):
        for copy in own.cards:
            lay(
                state,
                add_card(state, face_of(copy.card, copy.house, copy.icons), player).card,
                Destination("deck"),
            )
        for card in own.references:
            _add_reference(state, add_card(state, face_of(card, card.house), player), activated=False)
    watched_by_cards(state)
    return state


def lay_out(
    position: Position, chance: Chance, order: Sequence[Placed] = ()
) -> tuple[State, dict[Placed, int]]:
    """The state for a position, and the physical card that each `Placed` became.

    Cards listed in `order` are numbered first, in that order, even those that the position leaves out.
    """
    sides = (position.first, position.second)
    state = _empty_table((_seat(sides[0]), _seat(sides[1])), chance)
    builder = _Builder(state)
    for placed in order:
        builder.card(placed, _player(placed.owner or 0, "owner"))
    builder.reserved.update(order)
    for player, side in enumerate(sides):
        builder.side(side, player)
    for player, seat in enumerate(state.seats):
        cards = [state.pieces[card] for card in state.locations if state.locations[card][0] != "reference"]
        own = [piece.base.houses[0] for piece in cards if piece.owner == player and piece.base.houses]
        seat.houses = seat.houses or tuple(dict.fromkeys(own))
    state.active = _player(position.active, "active")
    state.turn_number = 1 if position.first_turn else 2
    state.has_tide = state.has_tide or position.tide is not None
    state.tide = NOBODY if position.tide in (None, "neutral") else _player(position.tide, "tide")
    state.house = house_id(position.house or "")
    if state.house:
        state.turn.step = "choose a house"
        note(state, Happening("choose house", state.active, value=state.house))
    resume_turn(state, "choose a house" if position.house is None else "main")
    return state, builder.numbers


def cards_in(position: Position) -> Iterator[Card]:
    """Every card that a position holds."""

    def inside(item: AnyCard | None) -> Iterator[Card]:
        if item is not None:
            yield item if isinstance(item, Card) else item.card
        if isinstance(item, Placed):
            for other in (*item.upgrades, *item.under, *item.grafted, item.half):
                yield from inside(other)

    for side in (position.first, position.second):
        yield from inside(side.token)
        for items in (side.battleline, side.artifacts, side.references, *_piles_of(side).values()):
            for item in items:
                yield from inside(item)


def _piles_of(side: Side) -> dict[PlayerPile, Sequence[AnyCard]]:
    return {
        "hand": side.hand,
        "deck": side.deck,
        "discard": side.discard,
        "archives": side.archives,
        "purged": side.purged,
    }


def _player(value: object, what: str) -> int:
    if value not in (0, 1):
        raise PositionError(f"{what} must be player 0 or 1, not {value!r}")
    return 1 if value else 0


def _count(value: object, what: str) -> int:
    if type(value) is not int or not 0 <= value <= MOST:
        raise PositionError(f"{what} must be a whole number from 0 to {MOST}, not {value!r}")
    return value


def _counters(given: Mapping[str, int]) -> dict[str, int]:
    return {name: count for name, count in given.items() if _count(count, f"{name} counters")}


def _seat(side: Side) -> Seat:
    seat = Seat(tuple(map(house_id, side.houses)), _token_face(side.token))
    seat.amber, seat.chains, seat.keys = (
        _count(side.amber, "amber"),
        _count(side.chains, "chains"),
        tuple(side.keys),
    )
    seat.counters = _counters(side.counters)
    if any(key != COLORLESS and (key not in COLORS or seat.keys.count(key) > 1) for key in seat.keys):
        raise PositionError(f"keys must be different ones of {', '.join(COLORS)}, not {list(seat.keys)}")
    return seat


def _placed(item: AnyCard) -> Placed:
    if isinstance(item, DeckCard):
        return Placed(item.card, house=item.house, icons=item.icons)
    if not isinstance(item, Card | Placed):
        raise PositionError(f"a position holds cards, not {item!r}")
    return Placed(item) if isinstance(item, Card) else item


class _Builder:
    def __init__(self, state: State) -> None:
        self.state = state
        self.numbers: dict[Placed, int] = {}
        self.reserved: set[Placed] = set()

    def card(self, placed: Placed, owner: int) -> Piece:
        """The physical card for an item. An item that is used twice stands for two copies."""
        state = self.state
        if placed in self.reserved:
            self.reserved.remove(placed)
            return state.pieces[self.numbers[placed]]
        face = face_of(
            placed.card, house_id(placed.house or placed.card.house), tuple(map(icon_id, placed.icons))
        )
        piece = add_card(state, face, owner if placed.owner is None else _player(placed.owner, "owner"))
        self.numbers[placed] = piece.card
        return piece

    def side(self, side: Side, player: int) -> None:
        state, seat = self.state, self.state.seats[player]
        for name, items in _piles_of(side).items():
            pieces = [self._out_of_play(item, player, name) for item in items]
            for piece in reversed(pieces) if name in ("deck", "discard") else pieces:
                lay(state, piece.card, Destination(name, player))
        for row, items, kind in (
            (seat.battleline, side.battleline, "creature"),
            (seat.artifacts, side.artifacts, "artifact"),
        ):
            for item in items:
                row.append(self._in_play(_placed(item), player, kind))
        for placed in map(_placed, side.references):
            piece = self.card(placed, player)
            _add_reference(state, piece, bool(placed.activated or placed.under))
            self._beneath(piece, placed)

    def _out_of_play(self, item: AnyCard, player: int, pile: str) -> Piece:
        placed = _placed(item)
        marks = (placed.token, placed.exhausted, placed.stunned, placed.enraged, placed.warded, placed.damage)
        if any((*marks, placed.amber, placed.counters, placed.upgrades, placed.under, placed.grafted)):
            raise PositionError(f"{placed.card.name} is in the {pile} pile, so nothing can be on it")
        return self.card(placed, player)

    def _in_play(self, placed: Placed, player: int, kind: str) -> Piece:
        state = self.state
        card = self.card(placed, player)
        half = None if placed.half is None else self.card(_placed(placed.half), card.owner)
        face = self._face(placed, card, half, kind)
        piece = state.add_piece(card.card, card.owner if kind == "upgrade" else player, face)
        piece.live, piece.token = True, bool(placed.token)
        piece.exhausted, piece.stunned = bool(placed.exhausted), bool(placed.stunned)
        piece.enraged, piece.warded = bool(placed.enraged), bool(placed.warded)
        piece.damage, piece.amber = _count(placed.damage, "damage"), _count(placed.amber, "amber")
        piece.counters = _counters(placed.counters)
        piece.scope = Scope(piece.ref, piece.controller, stamp=state.tick())
        state.locations[card.card] = ("play", piece.ref)
        state.in_play.append(piece)
        if half is not None:
            piece.half, state.locations[half.card] = half.card, ("half", piece.ref)
        for item in placed.upgrades:
            upgrade = self._in_play(_placed(item), player, "upgrade")
            upgrade.host = piece.ref
            piece.upgrades += (upgrade.ref,)
        self._beneath(piece, placed)
        return piece

    def _face(self, placed: Placed, card: Piece, half: Piece | None, kind: str) -> Characteristics:
        name = placed.card.name
        face = self.state.seats[card.owner].token if placed.token else card.base
        if face is None:
            raise PositionError(f"{name} lies as a token, but its owner has no token reference card")
        if half is not None:
            face = whole_giant(face, half.base)
        elif kind == "upgrade" and card.card in self.state.upgrade_faces:
            face = self.state.upgrade_faces[card.card].base
        if face.type != kind and {face.type, kind} != {"creature", "artifact"}:
            raise PositionError(f"{name} is of type {face.type}, so it cannot be in play as: {kind}")
        self.state.displaced = self.state.displaced or face.type != kind
        return face

    def _beneath(self, host: Piece, placed: Placed) -> None:
        piles: dict[Area, Sequence[AnyCard]] = {"under": placed.under, "grafted": placed.grafted}
        for pile, items in piles.items():
            for item in items:
                lay(
                    self.state,
                    self._out_of_play(item, host.controller, pile).card,
                    Destination(pile, host.ref),
                )
