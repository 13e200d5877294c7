"""Quantities with two ends, or two choices."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Comparison
from keyforge_rules.text.building import amounts, tallies
from keyforge_rules.text.building.conditions import both_hold, either_holds
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.properties import having_so_much
from keyforge_rules.text.building.registry import builds, first, require
from keyforge_rules.text.narrowing import all_of
from keyforge_rules.text.trees import contains


class NumberRange(NamedTuple):
    """The numbers from `least` to `most`, or with `ends_only` just those two."""

    least: int
    most: int
    ends_only: bool = False

    def tests_of(self, amount: fx.Amount) -> list[fx.Compare]:
        """Both must hold; or with `ends_only`, either."""
        require(not contains(amount, fx.Pick, fx.PickPlayer))  # it would be chosen twice
        comparisons: tuple[Comparison, ...] = ("==", "==") if self.ends_only else (">=", "<=")
        return [
            fx.Compare(left=amount, comparison=comparison, right=amounts.stated(end))
            for comparison, end in zip(comparisons, (self.least, self.most), strict=True)
        ]


@builds
def numbers_between(least: int, most: int) -> NumberRange:
    require(least < most, "Put the lower number first.")
    return NumberRange(least, most)


@builds
def either_number(one: int, other: int) -> NumberRange:
    return NumberRange(one, other, ends_only=True)


@builds
def within(*parts: object) -> fx.Condition:
    numbers = first(NumberRange, parts)
    return (either_holds if numbers.ends_only else both_hold)(*numbers.tests_of(first(fx.Amount, parts)))


@builds
def controlling_within(numbers: NumberRange, noun: Noun) -> fx.Condition:
    return within(numbers, tallies.own_holdings(noun))


@builds
def having_within(*parts: object) -> fx.Filter:
    numbers = first(NumberRange, parts)
    stock = tallies.own_stat(parts[0]) if parts[0] in ("power", "armor") else first(fx.Amount, parts)
    filters = tuple(map(having_so_much, numbers.tests_of(stock)))
    return fx.Either(filters=filters) if numbers.ends_only else all_of(filters)
