"""Whether."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.amounts import COMPARISONS
from keyforge_rules.engine.queries.compilers import (
    Query,
    amount_of,
    cards_of,
    condition_of,
    players_of,
    values_of,
)
from keyforge_rules.engine.queries.selectors import all_of, member_label, with_card
from keyforge_rules.engine.queries.totals import is_haunted, is_overwhelmed

Condition = Query[bool]

_PLAYER_STATES: dict[str, Callable[[State, int], bool]] = {
    "haunted": is_haunted,
    "overwhelmed": is_overwhelmed,
    "active": lambda g, player: g.active == player,
}


@condition_of.register(fx.Compare)
def _compare(node: fx.Compare) -> Condition:
    left, compare, right = amount_of(node.left), COMPARISONS[node.comparison], amount_of(node.right)
    return lambda g, s: compare(left(g, s), right(g, s))


@condition_of.register(fx.Parity)
def _parity(node: fx.Parity) -> Condition:
    amount, remainder = amount_of(node.amount), int(node.parity == "odd")
    return lambda g, s: amount(g, s) % 2 == remainder


@condition_of.register(fx.Exists)
def _exists(node: fx.Exists) -> Condition:
    cards = cards_of(node.cards)
    return lambda g, s: bool(cards(g, s))


@condition_of.register(fx.Is)
def _is(node: fx.Is) -> Condition:
    cards, test = cards_of(node.cards), all_of(node.where)
    label = member_label(node.cards) if node.cards.label is not None else None

    def all_are(g: State, s: Scope) -> bool:
        pieces = cards(g, s)
        return bool(pieces) and all(test(g, with_card(s, label, piece), piece) for piece in pieces)

    return all_are


@condition_of.register(fx.Overlap)
def _overlap(node: fx.Overlap) -> Condition:
    left, right = values_of(node.left), values_of(node.right)
    if node.exactly:
        return lambda g, s: set(left(g, s)) == set(right(g, s))
    return lambda g, s: not set(left(g, s)).isdisjoint(right(g, s))


@condition_of.register(fx.Did)
def _did(node: fx.Did) -> Condition:
    label = node.of
    return lambda g, s: s[label].short <= 0


@condition_of.register(fx.PlayerIs)
def _player_is(node: fx.PlayerIs) -> Condition:
    players, test = players_of(node.player), _PLAYER_STATES[node.state]
    return lambda g, s: any(test(g, player) for player in players(g, s))


@condition_of.register(fx.TideIs)
def _tide(node: fx.TideIs) -> Condition:
    players, high = players_of(node.player), node.level == "high"
    return lambda g, s: any(g.tide == (player if high else 1 - player) for player in players(g, s))


@condition_of.register(fx.Not)
def _not(node: fx.Not) -> Condition:
    holds = condition_of(node.condition)
    return lambda g, s: not holds(g, s)


@condition_of.register(fx.And, fx.Or)
def _junction(node: fx.And | fx.Or) -> Condition:
    parts, combine = (
        [condition_of(part) for part in node.conditions],
        all if isinstance(node, fx.And) else any,
    )
    return lambda g, s: combine(part(g, s) for part in parts)
