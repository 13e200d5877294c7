"""Whether an effect could be carried out in full, as a cost must be."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.procedures.keys import spendable_amber
from keyforge_rules.engine.queries.compilers import UnsupportedError, amount_of, cards_of


def affordable(effect: fx.Effect) -> Query[bool]:
    """Whether "you" have the æmber or the cards that the effect takes."""
    match effect:
        case fx.Sequence():
            parts = [affordable(part) for part in effect.effects]
            return lambda state, scope: all(part(state, scope) for part in parts)
        case fx.Lose(spending=True):
            price = amount_of(effect.amount)
            return lambda state, scope: (
                price(state, scope)
                <= state.seats[scope.you].amber
                + sum([piece.amber for piece in spendable_amber(state, scope.you)])
            )
        case fx.Lose() | fx.Pay():
            amount = amount_of(effect.amount)
            return lambda state, scope: state.seats[scope.you].amber >= amount(state, scope)
        case fx.GainChains() | fx.Gain():
            return lambda state, scope: True
        case fx.CardVerb():
            return enough_cards(effect.cards)
    raise UnsupportedError(f"'{effect.kind.replace('_', ' ')}' cannot be a cost")


def enough_cards(node: fx.Cards) -> Query[bool]:
    """Whether there are as many cards as the selector asks for."""
    if isinstance(node, fx.Together):
        parts = [enough_cards(part) for part in node.parts]
        return lambda state, scope: all(part(state, scope) for part in parts)
    if isinstance(node, fx.Pick | fx.Ranked):
        among, count = cards_of(node.among), amount_of(node.count or fx.ONE)
        return lambda state, scope: len(among(state, scope)) >= count(state, scope)
    cards = cards_of(node)
    return lambda state, scope: bool(cards(state, scope))
