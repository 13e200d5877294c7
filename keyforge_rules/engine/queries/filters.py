"""Tests of one card."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import BORROWED, NOBODY, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.amounts import COMPARISONS, measure
from keyforge_rules.engine.queries.compilers import (
    Test,
    amount_of,
    cards_of,
    condition_of,
    players_of,
    test_of,
    values_of,
)
from keyforge_rules.engine.queries.selectors import all_of, includes
from keyforge_rules.engine.queries.values import ATTRIBUTES, attribute_of, plain_name


@test_of.register(fx.OfType)
def _type(node: fx.OfType) -> Test:
    wanted = node.type
    return lambda g, s, piece: piece.look.type == wanted


@test_of.register(fx.OfHouse)
def _house(node: fx.OfHouse) -> Test:
    house = node.house
    return lambda g, s, piece: house in piece.look.houses


@test_of.register(fx.OfTrait)
def _trait(node: fx.OfTrait) -> Test:
    trait = node.trait
    return lambda g, s, piece: trait in piece.look.traits


@test_of.register(fx.Named)
def _named(node: fx.Named) -> Test:
    if node.name is None:
        return lambda g, s, piece: piece.look.name == _own_name(g, s)
    name = plain_name(node.name)
    return lambda g, s, piece: piece.look.name == name


def _own_name(g: State, s: Scope) -> str:
    """The name of the card that the text is printed on."""
    ref = s.this if s.giver == NOBODY else s.giver
    return "" if ref == NOBODY else g.pieces[ref].look.name


def _at(g: State, piece: Piece, end: int) -> bool:
    line = g.line_of(piece)
    return bool(line) and line[end] is piece


def _on_flank(g: State, s: Scope, piece: Piece) -> bool:
    line = g.line_of(piece)
    return bool(line) and (line[0] is piece or line[-1] is piece or piece.look.counts_as_flank)


def _in_center(g: State, s: Scope, piece: Piece) -> bool:
    line = g.line_of(piece)
    return len(line) % 2 == 1 and line[len(line) // 2] is piece


STATES: dict[str, Test] = {
    "ready": lambda g, s, piece: not piece.exhausted,
    "exhausted": lambda g, s, piece: piece.exhausted,
    "stunned": lambda g, s, piece: piece.stunned,
    "enraged": lambda g, s, piece: piece.enraged,
    "warded": lambda g, s, piece: piece.warded,
    "damaged": lambda g, s, piece: piece.damage > 0,
    "token": lambda g, s, piece: piece.token,
    "gigantic": lambda g, s, piece: piece.base.card.half is not None,
    "flank": _on_flank,
    "left flank": lambda g, s, piece: _at(g, piece, 0),
    "right flank": lambda g, s, piece: _at(g, piece, -1),
    "center": _in_center,
    "attacking": lambda g, s, piece: g.fight is not None and g.fight.attacker == piece.ref,
    "defending": lambda g, s, piece: g.fight is not None and g.fight.defender == piece.ref,
}


@test_of.register(fx.InState)
def _state(node: fx.InState) -> Test:
    return STATES[node.state]


@test_of.register(fx.WithKeyword)
def _keyword(node: fx.WithKeyword) -> Test:
    keyword = node.keyword
    return lambda g, s, piece: keyword in piece.look.keywords


@test_of.register(fx.WithAbility)
def _ability(node: fx.WithAbility) -> Test:
    timing = node.timing
    return lambda g, s, piece: timing in piece.look.timed


@test_of.register(fx.Having)
def _having(node: fx.Having) -> Test:
    has, compare, amount = (
        measure(node.quantity, node.name),
        COMPARISONS[node.comparison],
        amount_of(node.amount),
    )
    return lambda g, s, piece: compare(has(piece), amount(g, s))


@test_of.register(fx.Sharing)
def _sharing(node: fx.Sharing) -> Test:
    values, known = values_of(node.values), attribute_of(node.values)

    def shares(g: State, s: Scope, piece: Piece) -> bool:
        attribute = known or _attribute_bound(node.values, s)
        return not set(values(g, s)).isdisjoint(ATTRIBUTES[attribute](piece))

    return shares


def _attribute_bound(node: fx.Values, s: Scope) -> str:
    """What sort of value a back-reference holds."""
    return next(s[inner.of].attribute for inner in node.walk() if isinstance(inner, fx.ThatValue))


@test_of.register(fx.ControlledBy)
def _controlled(node: fx.ControlledBy) -> Test:
    if node.player == fx.YOU:
        return lambda g, s, piece: piece.controller == s.you or (piece.ref == s.this and BORROWED in s.bound)
    players = players_of(node.player)
    return lambda g, s, piece: piece.controller in players(g, s)


@test_of.register(fx.OwnedBy)
def _owned(node: fx.OwnedBy) -> Test:
    players = players_of(node.player)
    return lambda g, s, piece: piece.owner in players(g, s)


@test_of.register(fx.Among)
def _among(node: fx.Among) -> Test:
    return includes(node.cards)


@test_of.register(fx.Beside)
def _beside(node: fx.Beside) -> Test:
    of = cards_of(node.of)
    reach = 1 if node.adjacent else 1000
    low, high = (0 if node.side == "right" else -reach), (0 if node.side == "left" else reach)

    def beside(g: State, s: Scope, piece: Piece) -> bool:
        for other in of(g, s):
            line = g.line_of(piece if piece.gone else other)
            if piece is not other and piece in line and other in line:  # noqa: SIM102
                if low <= line.index(piece) - line.index(other) <= high:
                    return True
        return False

    return beside


@test_of.register(fx.Between)
def _between(node: fx.Between) -> Test:
    first, second = cards_of(node.first), cards_of(node.second)

    def between(g: State, s: Scope, piece: Piece) -> bool:
        line = g.line_of(piece)
        if not line:
            return False
        here = line.index(piece)
        offsets = [[line.index(end) - here for end in ends(g, s) if end in line] for ends in (first, second)]
        return any(one * other < 0 for one in offsets[0] for other in offsets[1])

    return between


@test_of.register(fx.AttachedTo)
def _attached(node: fx.AttachedTo) -> Test:
    is_host = includes(node.host)
    return lambda g, s, piece: piece.host != NOBODY and is_host(g, s, g.pieces[piece.host])


@test_of.register(fx.Where)
def _where(node: fx.Where) -> Test:
    holds = condition_of(node.condition)
    return lambda g, s, piece: holds(g, s)


@test_of.register(fx.Non)
def _non(node: fx.Non) -> Test:
    test = all_of(node.filters)
    return lambda g, s, piece: not test(g, s, piece)


@test_of.register(fx.Both)
def _both(node: fx.Both) -> Test:
    return all_of(node.filters)


@test_of.register(fx.Either)
def _either(node: fx.Either) -> Test:
    tests: list[Callable[[State, Scope, Piece], bool]] = [test_of(one) for one in node.filters]
    return lambda g, s, piece: any(test(g, s, piece) for test in tests)
