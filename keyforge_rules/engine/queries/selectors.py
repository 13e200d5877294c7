"""Compiles selectors, such as "each enemy creature", to functions that list the cards meant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Outcome, Scope
from keyforge_rules.engine.core.rules import CardTest, Query, Select
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    amount_of,
    cards_of,
    label_of,
    players_of,
    refers_to,
    test_of,
)

_CREATURE: Final = fx.OfType(type="creature")
_FRIENDLY: Final = fx.ControlledBy(player=fx.YOU)
_ENEMY: Final = fx.ControlledBy(player=fx.OPPONENT)


def follow(state: State, ref: int) -> Piece:
    """The piece that a ref means now: a card named while out of play is followed into play."""
    return state.piece_of(ref) if ref in state.locations else state.pieces[ref]


def with_card(scope: Scope, label: int | None, piece: Piece) -> Scope:
    """The scope in which the label, if there is one, stands for this card alone."""
    if label is None:
        return scope
    whole = scope.bound.get(label)
    if whole is None:
        return scope.binding(label, Outcome((piece.ref,), players=(piece.controller,), amount=1))
    return scope.binding(label, Outcome((piece.ref,), *whole[1:]))


def member_label(node: fx.Node) -> int | None:
    """The label by which other words name each of the selector's cards in turn."""
    if node.label is None and isinstance(node, fx.Those) and node.role == "main":
        return node.of
    return node.label


@cards_of.register(fx.This)
def _this(node: fx.This) -> Select:
    def this(state: State, scope: Scope) -> Sequence[Piece]:
        if scope.this == NOBODY:
            return ()
        piece = state.pieces[scope.this]
        return (piece if piece.live else follow(state, scope.this),)

    return this


@cards_of.register(fx.Giver)
def _giver(node: fx.Giver) -> Select:
    return lambda state, scope: () if scope.giver == NOBODY else (follow(state, scope.giver),)


@cards_of.register(fx.Host)
def _host(node: fx.Host) -> Select:
    def host(state: State, scope: Scope) -> Sequence[Piece]:
        ref = NOBODY if scope.this == NOBODY else follow(state, scope.this).host
        return () if ref == NOBODY else (state.pieces[ref],)

    return host


@cards_of.register(fx.Those)
def _those(node: fx.Those) -> Select:
    label = node.of
    match node.role:
        case "other":
            return lambda state, scope: [follow(state, ref) for ref in scope[label].others]
        case "destroyed":
            return lambda state, scope: [follow(state, ref) for ref in scope[label].destroyed]
        case "last":
            return lambda state, scope: [follow(state, ref) for ref in scope[label].cards[-1:]]
    return lambda state, scope: [follow(state, ref) for ref in dict.fromkeys(scope[label].cards)]


@cards_of.register(fx.Pick, fx.HalfOfLine)
def _picked(node: fx.Cards) -> Select:
    label = label_of(node)
    return lambda state, scope: [follow(state, ref) for ref in scope[label].cards]


@cards_of.register(fx.Foe)
def _foe(node: fx.Foe) -> Select:
    of = cards_of(node.of)
    return lambda state, scope: [
        state.pieces[state.turn.foes[piece.ref]] for piece in of(state, scope) if piece.ref in state.turn.foes
    ]


@cards_of.register(fx.Ranked)
def _ranked(node: fx.Ranked) -> Select:
    if node.count is not None and node.label is not None:
        return _picked(node)
    among, extreme = cards_of(node.among), max if node.end == "most" else min

    def tied(state: State, scope: Scope) -> list[Piece]:
        pieces = among(state, scope)
        power = extreme((piece.current.power for piece in pieces), default=0)
        return [piece for piece in pieces if piece.current.power == power]

    return tied


@cards_of.register(fx.Top)
def _top(node: fx.Top) -> Select:
    piles, count, test = piles_of(node.zone), amount_of(node.count), all_of(node.where)
    step = -1 if node.end == "top" else 1

    def top(state: State, scope: Scope) -> list[Piece]:
        found: list[Piece] = []
        wanted = max(count(state, scope), 0)
        for pile in piles(state, scope):
            ordered = pile[::step]
            found += ([piece for piece in ordered if test(state, scope, piece)] if node.where else ordered)[
                :wanted
            ]
        return found

    return top


@cards_of.register(fx.Together)
def _together(node: fx.Together) -> Select:
    parts = [cards_of(part) for part in node.parts]
    return lambda state, scope: list(dict.fromkeys([piece for part in parts for piece in part(state, scope)]))


@cards_of.register(fx.Except)
def _except(node: fx.Except) -> Select:
    cards, but = cards_of(node.cards), cards_of(node.but)

    def rest(state: State, scope: Scope) -> list[Piece]:
        spared = but(state, scope)
        return [piece for piece in cards(state, scope) if piece not in spared]

    return rest


@cards_of.register(fx.Each)
def _each(node: fx.Each) -> Select:
    source, filters = _source(node)
    if not filters:
        return source
    test = _labelled(node, all_of(filters))
    return lambda state, scope: [piece for piece in source(state, scope) if test(state, scope, piece)]


def _source(node: fx.Each) -> tuple[Select, Sequence[fx.Filter]]:
    """The smallest list that holds every card of the selector, and the filters left to apply to it."""
    if node.zones:
        return _in_zones(node), node.where
    if node.among is not None:
        return cards_of(node.among), node.where
    if _CREATURE not in node.where:
        return lambda state, scope: state.in_play[:], node.where
    filters = [part for part in node.where if part != _CREATURE]
    for part in filters:
        if isinstance(part, fx.Beside) and part.adjacent and part.side == "either":
            return _neighbors(cards_of(part.of)), [other for other in filters if other is not part]
    if _FRIENDLY in filters:
        return lambda state, scope: state.seats[scope.you].battleline[:], [
            part for part in filters if part != _FRIENDLY
        ]
    if _ENEMY in filters:
        return lambda state, scope: state.seats[1 - scope.you].battleline[:], [
            part for part in filters if part != _ENEMY
        ]
    return (
        lambda state, scope: state.seats[state.active].battleline + state.seats[1 - state.active].battleline,
        filters,
    )


def _neighbors(of: Select) -> Select:
    def neighbors(state: State, scope: Scope) -> list[Piece]:
        found: list[Piece] = []
        for piece in of(state, scope):
            for beside in state.neighbors(piece):
                if beside.live and beside not in found:
                    found.append(beside)
        return found

    return neighbors


def _in_zones(node: fx.Each) -> Select:
    zones = [piles_of(zone) for zone in node.zones]

    def every(state: State, scope: Scope) -> list[Piece]:
        return [piece for zone in zones for pile in zone(state, scope) for piece in reversed(pile)]

    if node.among is None:
        return every
    among = cards_of(node.among)

    def found(state: State, scope: Scope) -> list[Piece]:
        there = {piece.card: piece for piece in every(state, scope)}
        cards = [card for piece in among(state, scope) for card in (piece.card, piece.half)]  # GIANT-2
        return list(dict.fromkeys([there[card] for card in cards if card in there]))

    return found


def piles_of(zone: fx.Zone) -> Query[list[Sequence[Piece]]]:
    """The piles that a zone stands for, each with its top card last."""
    name = zone.pile
    if name in ("under", "grafted"):
        hosts = cards_of(zone.host or fx.Each())
        piles = ("under", "grafted") if name == "under" else ("grafted",)
        return lambda state, scope: [
            [
                state.pieces[card]
                for card in host.under
                if state.locations[card][0] in piles and state.locations[card][1] == host.ref
            ]
            for host in hosts(state, scope)
        ]
    players = players_of(zone.player or fx.EachPlayer())
    if name == "play":
        return lambda state, scope: [
            [piece for piece in reversed(state.in_play) if piece.controller == player]
            for player in players(state, scope)
        ]
    return lambda state, scope: [state.seats[player].pile(name) for player in players(state, scope)]


def all_of(filters: Sequence[fx.Filter]) -> CardTest:
    """One test for all the filters."""
    if not filters:
        return lambda state, scope, piece: True
    if len(filters) == 1:
        return test_of(filters[0])
    first, rest = test_of(filters[0]), all_of(filters[1:])
    return lambda state, scope, piece: first(state, scope, piece) and rest(state, scope, piece)


def _labelled(node: fx.Each, test: CardTest) -> CardTest:
    label = node.label
    if not any(refers_to(part, label) for part in node.where):
        return test
    return lambda state, scope, piece: test(state, with_card(scope, label, piece), piece)


def _is_this(state: State, scope: Scope, piece: Piece) -> bool:
    if scope.this == NOBODY:
        return False
    this = state.pieces[scope.this]
    if this.live and piece.live:
        return piece.ref == this.ref
    return piece.same(follow(state, scope.this))


def includes(node: fx.Cards) -> CardTest:
    """Whether a card is one of the selector's. A description with no zone fits a card wherever it is."""
    if isinstance(node, fx.Together):
        parts = [includes(part) for part in node.parts]
        return lambda state, scope, piece: any(part(state, scope, piece) for part in parts)
    if isinstance(node, fx.Each) and not node.zones:
        test = _labelled(node, all_of(node.where))
        if node.among is None:
            return test
        among = includes(node.among)
        return lambda state, scope, piece: among(state, scope, piece) and test(state, scope, piece)
    if isinstance(node, fx.Pick) and node.label is None:
        raise UnsupportedError("an event or a constant ability cannot choose a card")
    if isinstance(node, fx.This):
        return _is_this
    cards = cards_of(node)

    def is_among(state: State, scope: Scope, piece: Piece) -> bool:
        for other in cards(state, scope):  # noqa: SIM110 (a generator costs more than the test)
            if piece is other or piece.same(other):
                return True
        return False

    return is_among
