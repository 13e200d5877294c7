"""Compiles conditions, such as "if you are haunted", to functions that say whether they hold."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeGuard

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Scope
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.amounts import COMPARISONS, STATS, has_power
from keyforge_rules.engine.queries.compilers import amount_of, cards_of, condition_of, players_of, values_of
from keyforge_rules.engine.queries.selectors import all_of, member_label, with_card
from keyforge_rules.engine.queries.totals import is_haunted, is_overwhelmed

_PLAYER_STATES: Final[dict[str, Callable[[State, int], bool]]] = {
    "haunted": is_haunted,
    "overwhelmed": is_overwhelmed,
    "active": lambda state, player: state.active == player,
}


@condition_of.register(fx.Compare)
def _compare(node: fx.Compare) -> Query[bool]:
    left, compare, right = amount_of(node.left), COMPARISONS[node.comparison], amount_of(node.right)
    measured = [cards_of(side.cards) for side in (node.left, node.right) if _is_of_given_creatures(side)]
    if not measured:
        return lambda state, scope: compare(left(state, scope), right(state, scope))
    return lambda state, scope: (
        all(any(map(has_power, cards(state, scope))) for cards in measured)
        and compare(left(state, scope), right(state, scope))
    )


def _is_of_given_creatures(amount: fx.Amount) -> TypeGuard[fx.Total]:
    """As "its power" is. With no such creature, that is neither high nor low."""
    return (
        isinstance(amount, fx.Total)
        and amount.quantity in STATS
        and isinstance(amount.cards, fx.Those | fx.Foe)
    )


@condition_of.register(fx.Parity)
def _parity(node: fx.Parity) -> Query[bool]:
    amount, remainder = amount_of(node.amount), int(node.parity == "odd")
    return lambda state, scope: amount(state, scope) % 2 == remainder


@condition_of.register(fx.Exists)
def _exists(node: fx.Exists) -> Query[bool]:
    cards, had = cards_of(node.cards), _upgrades_had(node.cards)
    if had is None:
        return lambda state, scope: bool(cards(state, scope))
    return lambda state, scope: bool(cards(state, scope)) or had(state, scope)


def _upgrades_had(cards: fx.Cards) -> Query[bool] | None:
    """Whether a creature that has left play had an upgrade then, if that is all that is asked (LEAVE-5)."""
    match cards:
        case fx.Each(
            where=(fx.OfType(type="upgrade"), fx.AttachedTo(host=fx.Those() as host)), zones=(), label=None
        ):
            hosts = cards_of(host)
            return lambda state, scope: any(piece.gone and piece.upgrades for piece in hosts(state, scope))
    return None


@condition_of.register(fx.Is)
def _is(node: fx.Is) -> Query[bool]:
    cards, test = cards_of(node.cards), all_of(node.where)
    label = member_label(node.cards) if node.cards.label is not None else None

    def all_are(state: State, scope: Scope) -> bool:
        pieces = cards(state, scope)
        for piece in pieces:
            if not test(state, scope if label is None else with_card(scope, label, piece), piece):
                return False
        return bool(pieces)

    return all_are


@condition_of.register(fx.Overlap)
def _overlap(node: fx.Overlap) -> Query[bool]:
    left, right = values_of(node.left), values_of(node.right)
    if node.exactly:
        return lambda state, scope: set(left(state, scope)) == set(right(state, scope))
    return lambda state, scope: not set(left(state, scope)).isdisjoint(right(state, scope))


@condition_of.register(fx.Did)
def _did(node: fx.Did) -> Query[bool]:
    label = node.of
    return lambda state, scope: scope[label].shortfall <= 0


@condition_of.register(fx.PlayerIs)
def _player_is(node: fx.PlayerIs) -> Query[bool]:
    players, test = players_of(node.player), _PLAYER_STATES[node.state]
    return lambda state, scope: any(test(state, player) for player in players(state, scope))


@condition_of.register(fx.TideIs)
def _tide(node: fx.TideIs) -> Query[bool]:
    players, high = players_of(node.player), node.level == "high"
    return lambda state, scope: any(
        state.tide == (player if high else 1 - player) for player in players(state, scope)
    )


@condition_of.register(fx.Not)
def _not(node: fx.Not) -> Query[bool]:
    holds = condition_of(node.condition)
    return lambda state, scope: not holds(state, scope)


@condition_of.register(fx.And, fx.Or)
def _junction(node: fx.And | fx.Or) -> Query[bool]:
    parts, combine = (
        [condition_of(part) for part in node.conditions],
        all if isinstance(node, fx.And) else any,
    )
    return lambda state, scope: combine(part(state, scope) for part in parts)
