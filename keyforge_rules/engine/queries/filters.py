"""Compiles filters, such as "damaged" or "on a flank", to tests of one card."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import BORROWED, NOBODY, Scope
from keyforge_rules.engine.core.rules import CardTest
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.amounts import COMPARISONS, STATS, has_power, measure
from keyforge_rules.engine.queries.compilers import (
    amount_of,
    cards_of,
    condition_of,
    players_of,
    test_of,
    values_of,
)
from keyforge_rules.engine.queries.selectors import all_of, includes
from keyforge_rules.engine.queries.totals import armor_left
from keyforge_rules.engine.queries.values import ATTRIBUTES, attribute_of, plain_name


@test_of.register(fx.OfType)
def _type(node: fx.OfType) -> CardTest:
    wanted = node.type
    return lambda state, scope, piece: piece.current.type == wanted


@test_of.register(fx.OfHouse)
def _house(node: fx.OfHouse) -> CardTest:
    house = node.house
    return lambda state, scope, piece: house in piece.current.houses


@test_of.register(fx.OfTrait)
def _trait(node: fx.OfTrait) -> CardTest:
    trait = node.trait
    return lambda state, scope, piece: trait in piece.current.traits


@test_of.register(fx.Named)
def _named(node: fx.Named) -> CardTest:
    if node.name is None:
        return lambda state, scope, piece: piece.current.name == _own_name(state, scope)
    name = plain_name(node.name)
    return lambda state, scope, piece: piece.current.name == name


def _own_name(state: State, scope: Scope) -> str:
    """The name of the card that the text is printed on."""
    ref = scope.this if scope.giver == NOBODY else scope.giver
    return "" if ref == NOBODY else state.pieces[ref].current.name


def _at(state: State, piece: Piece, end: int) -> bool:
    line = state.battleline_of(piece)
    return bool(line) and line[end] is piece


def _on_flank(state: State, scope: Scope, piece: Piece) -> bool:
    line = state.battleline_of(piece)
    return bool(line) and (line[0] is piece or line[-1] is piece or piece.current.counts_as_flank)


def _in_center(state: State, scope: Scope, piece: Piece) -> bool:
    line = state.battleline_of(piece)
    return len(line) % 2 == 1 and line[len(line) // 2] is piece


STATES: Final[dict[str, CardTest]] = {
    "ready": lambda state, scope, piece: not piece.exhausted,
    "exhausted": lambda state, scope, piece: piece.exhausted,
    "stunned": lambda state, scope, piece: piece.stunned,
    "enraged": lambda state, scope, piece: piece.enraged,
    "warded": lambda state, scope, piece: piece.warded,
    "damaged": lambda state, scope, piece: piece.damage > 0,
    "token": lambda state, scope, piece: piece.token,
    "gigantic": lambda state, scope, piece: piece.base.card.half is not None,
    "flank": _on_flank,
    "left flank": lambda state, scope, piece: _at(state, piece, 0),
    "right flank": lambda state, scope, piece: _at(state, piece, -1),
    "center": _in_center,
    "attacking": lambda state, scope, piece: state.fight is not None and state.fight.attacker == piece.ref,
    "defending": lambda state, scope, piece: state.fight is not None and state.fight.defender == piece.ref,
}


@test_of.register(fx.InState)
def _state(node: fx.InState) -> CardTest:
    return STATES[node.state]


@test_of.register(fx.WithKeyword)
def _keyword(node: fx.WithKeyword) -> CardTest:
    keyword = node.keyword
    return lambda state, scope, piece: keyword in piece.current.keywords


@test_of.register(fx.WithAbility)
def _ability(node: fx.WithAbility) -> CardTest:
    timing = node.timing
    return lambda state, scope, piece: timing in piece.current.timed


@test_of.register(fx.Having)
def _having(node: fx.Having) -> CardTest:
    has, compare, amount = (
        measure(node.quantity, node.name),
        COMPARISONS[node.comparison],
        amount_of(node.amount),
    )
    if node.quantity == "unspent armor":
        return lambda state, scope, piece: compare(armor_left(state, piece), amount(state, scope))
    if node.quantity in STATS:
        return lambda state, scope, piece: has_power(piece) and compare(has(piece), amount(state, scope))
    return lambda state, scope, piece: compare(has(piece), amount(state, scope))


@test_of.register(fx.Sharing)
def _sharing(node: fx.Sharing) -> CardTest:
    values, known = values_of(node.values), attribute_of(node.values)

    def shares(state: State, scope: Scope, piece: Piece) -> bool:
        attribute = known or _attribute_bound(node.values, scope)
        return not set(values(state, scope)).isdisjoint(ATTRIBUTES[attribute](piece))

    return shares


def _attribute_bound(node: fx.Values, scope: Scope) -> str:
    """What sort of value a back-reference holds."""
    return next(scope[inner.of].attribute for inner in node.walk() if isinstance(inner, fx.ThatValue))


@test_of.register(fx.ControlledBy)
def _controlled(node: fx.ControlledBy) -> CardTest:
    if node.player == fx.YOU:
        return lambda state, scope, piece: (
            piece.controller == scope.you or (piece.ref == scope.this and BORROWED in scope.bound)
        )
    players = players_of(node.player)
    return lambda state, scope, piece: piece.controller in players(state, scope)


@test_of.register(fx.OwnedBy)
def _owned(node: fx.OwnedBy) -> CardTest:
    players = players_of(node.player)
    return lambda state, scope, piece: piece.owner in players(state, scope)


@test_of.register(fx.Among)
def _among(node: fx.Among) -> CardTest:
    if node.cards == fx.Each():  # "is in play", where a description would fit a card wherever it is
        return lambda state, scope, piece: piece.live
    return includes(node.cards)


@test_of.register(fx.Beside)
def _beside(node: fx.Beside) -> CardTest:
    of = cards_of(node.of)
    reach = 1 if node.adjacent else sys.maxsize
    low, high = (0 if node.side == "right" else -reach), (0 if node.side == "left" else reach)

    def beside(state: State, scope: Scope, piece: Piece) -> bool:
        for other in of(state, scope):
            line = state.battleline_of(piece if piece.gone else other)
            if piece is not other and piece in line and other in line:  # noqa: SIM102
                if low <= line.index(piece) - line.index(other) <= high:
                    return True
        return False

    return beside


@test_of.register(fx.Between)
def _between(node: fx.Between) -> CardTest:
    first, second = cards_of(node.first), cards_of(node.second)

    def between(state: State, scope: Scope, piece: Piece) -> bool:
        line = state.battleline_of(piece)
        if not line:
            return False
        here = line.index(piece)
        offsets = [
            [line.index(end) - here for end in ends(state, scope) if end in line] for ends in (first, second)
        ]
        return any(near * far < 0 for near in offsets[0] for far in offsets[1])

    return between


@test_of.register(fx.AttachedTo)
def _attached(node: fx.AttachedTo) -> CardTest:
    is_host = includes(node.host)
    return lambda state, scope, piece: (
        piece.host != NOBODY and is_host(state, scope, state.pieces[piece.host])
    )


@test_of.register(fx.Hosting)
def _hosting(node: fx.Hosting) -> CardTest:
    upgrades = cards_of(node.upgrade)
    return lambda state, scope, piece: any(upgrade.host == piece.ref for upgrade in upgrades(state, scope))


@test_of.register(fx.Culprit)
def _culprit(node: fx.Culprit) -> CardTest:
    victims, act = cards_of(node.victim), node.act

    def test(state: State, scope: Scope, piece: Piece) -> bool:
        harms = [past for past in (*state.turn.history, *state.doomed) if past.act == act]
        latest = {harm.card: harm.other for harm in harms}
        return any(latest.get(victim.ref) == piece.ref for victim in victims(state, scope))

    return test


@test_of.register(fx.Facedown)
def _facedown(node: fx.Facedown) -> CardTest:
    test = all_of(node.filters)
    return lambda state, scope, piece: piece.token and test(state, scope, state.pieces[piece.card])


@test_of.register(fx.Where)
def _where(node: fx.Where) -> CardTest:
    holds = condition_of(node.condition)
    return lambda state, scope, piece: holds(state, scope)


@test_of.register(fx.Non)
def _non(node: fx.Non) -> CardTest:
    test = all_of(node.filters)
    return lambda state, scope, piece: not test(state, scope, piece)


@test_of.register(fx.Both)
def _both(node: fx.Both) -> CardTest:
    return all_of(node.filters)


@test_of.register(fx.Either)
def _either(node: fx.Either) -> CardTest:
    tests: list[Callable[[State, Scope, Piece], bool]] = [test_of(part) for part in node.filters]
    return lambda state, scope, piece: any(test(state, scope, piece) for test in tests)
