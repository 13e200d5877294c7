"""Whether an effect could be carried out in full, as a cost must be."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.procedures.keys import spendable_amber
from keyforge_rules.engine.queries.compilers import UnsupportedError, amount_of, cards_of, references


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


def price_in(offer: fx.Effect) -> fx.Effect | None:
    """What you give in "you may discard a card to … instead". One who lacks it is not made the offer."""
    match offer:
        case fx.Sequence(effects=(fx.Lose() | fx.Pay() | fx.CardVerb() as price, fx.If() as bought)):
            is_plain = price.player == fx.YOU and not references(price) and not _is_open(price)
            return price if is_plain and bought.condition == fx.Did(of=price.label or 0) else None
    return None


def _is_open(price: fx.Effect) -> bool:
    """Whether its size is still to be chosen, or measured."""
    parts = price.walk()
    return any(
        isinstance(one, fx.UpTo | fx.All | fx.PickPlayer) or getattr(one, "up_to", False) for one in parts
    )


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
