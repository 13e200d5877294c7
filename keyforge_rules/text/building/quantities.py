"""Tests of quantity: "3 or more", "exactly 2", "no"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import (
    zero,
)
from keyforge_rules.text.building.descriptions import Quantity, other
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import narrowed
from keyforge_rules.text.trees import nodes_in

JUST_ONE = 'This may be "exactly 1", or "1 or more". Say which.'


@builds
def measure(quantity: Quantity, thing: fx.Amount, *, at: Phrase) -> fx.Compare:
    if quantity.other:
        require(isinstance(thing, fx.Count))
        thing = fx.Count(cards=narrowed(thing.cards, other(at=at)))  # type: ignore[attr-defined]
    lone = quantity.plain and quantity.amount == fx.ONE and not isinstance(thing, drafts.AmountDone)
    require(not lone or getattr(thing, "quantity", "") in ("power", "armor"), JUST_ONE)
    piles = any(len(one.zones) > 1 for one in nodes_in(thing, drafts.Located)) and "and" in at.words
    require(
        not (piles and (quantity.comparison, quantity.amount) == (">=", fx.ONE)),
        'This may be one in each of these piles, or in either. Write "or", or ask of each pile.',
    )
    exact = quantity.plain and isinstance(thing, fx.Total) and thing.quantity in ("power", "armor")
    return fx.Compare(left=thing, comparison="==" if exact else quantity.comparison, right=quantity.amount)


@builds
def measure_bounded(count: fx.Amount, thing: fx.Amount, bound: str, *, at: Phrase) -> fx.Compare:
    return measure(bounded_count(count, bound), thing, at=at)


@builds
def bounded_count(count: fx.Amount, bound: str) -> Quantity:
    return Quantity(">=" if bound == "more" else "<=", count)


@builds
def at_least(count: fx.Amount, *, at: Phrase) -> Quantity:
    plain = len(at.words) == 1
    return none() if plain and count == zero() else Quantity(">=", count, plain=plain)


@builds
def at_least_one() -> Quantity:
    return Quantity(">=", fx.ONE)


@builds
def another_one() -> Quantity:
    return Quantity(">=", fx.ONE, other=True)


@builds
def at_most(count: fx.Amount) -> Quantity:
    return Quantity("<=", count)


@builds
def exactly(count: fx.Amount) -> Quantity:
    return Quantity("==", count)


@builds
def beyond(direction: str, count: fx.Amount) -> Quantity:
    return Quantity(">" if direction == "more" else "<", count)


@builds
def none() -> Quantity:
    return exactly(zero())
