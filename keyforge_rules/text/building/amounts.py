"""Numbers, fractions and arithmetic."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.trees import changed, contains, rewritten

N = TypeVar("N", bound=fx.Node)
Rounding = Literal["up", "down"]
_MEASURE_IN_EXCESS = re.compile(r"\b(with|that has|that have) (power|armor|damage|amber) in excess of")


@dataclass(frozen=True, slots=True)
class Part:
    """A half, a third or a quarter."""

    divisor: Literal[2, 3, 4]

    def of(self, amount: fx.Amount, rounding: Rounding | None = None) -> fx.Amount:
        """That much of the amount."""
        return fx.Fraction(amount=amount, divisor=self.divisor, rounding=rounding or "down")


def with_rounding(node: N, rounding: Rounding | None) -> N:
    """The node with its fractions rounded so, for a note on rounding that comes further on."""
    if rounding is None:
        return node
    require(contains(node, fx.Fraction))
    result: N = rewritten(node, lambda n: changed(n, rounding=rounding) if type(n) is fx.Fraction else n)
    return result


def at_rate(amount: fx.Amount, rate: drafts.Rate | None) -> fx.Amount:
    """So much for each."""
    if rate is None:
        return amount
    if rate.most is None:
        return fx.Product(each=amount, per=rate.count)
    if isinstance(amount, fx.Number) and amount.value < 0:
        return negative(at_rate(negative(amount), rate))
    return fx.Bounded(amount=fx.Product(each=amount, per=rate.count), most=rate.most)


# Numbers


@builds
def stated(value: int) -> fx.Amount:
    return fx.Number(value=value)


@builds
def zero() -> fx.Amount:
    return stated(0)


@builds
def just_one() -> fx.Amount:
    return fx.ONE


@builds
def just_two() -> fx.Amount:
    return stated(2)


@builds
def negative(amount: fx.Amount) -> fx.Amount:
    return stated(-amount.value) if isinstance(amount, fx.Number) else fx.Product(each=stated(-1), per=amount)


@builds
def a_half() -> Part:
    return Part(2)


@builds
def a_third() -> Part:
    return Part(3)


@builds
def a_quarter() -> Part:
    return Part(4)


@builds
def fraction_of(part: Part, amount: fx.Amount, rounding: Rounding | None) -> fx.Amount:
    return part.of(amount, rounding)


@builds
def fraction_of_everything(part: Part) -> fx.Amount:
    return part.of(fx.All())


@builds
def any_amount() -> fx.Amount:
    return fx.UpTo(most=fx.All())


@builds
def twofold() -> int:
    return 2


@builds
def threefold() -> int:
    return 3


@builds
def multiplied(factor: int, amount: fx.Amount) -> fx.Amount:
    return fx.Product(each=stated(factor), per=amount)


@builds
def multiple_of_that(factor: int, *, at: Phrase) -> fx.Amount:
    return multiplied(factor, at.mark(drafts.AmountDone()))


@builds
def half_of_that(rounding: Rounding | None, *, at: Phrase) -> fx.Amount:
    return a_half().of(at.mark(drafts.AmountDone()), rounding)


@builds
def that_plus(more: int, *, at: Phrase) -> fx.Amount:
    return plus(at.mark(drafts.AmountDone()), more)


@builds
def that_minus(less: int, *, at: Phrase) -> fx.Amount:
    return minus(at.mark(drafts.AmountDone()), less)


@builds
def value_floored(amount: fx.Amount, least: int) -> fx.Amount:
    return fx.Bounded(amount=amount, least=least)


@builds
def value_capped(amount: fx.Amount, most: int) -> fx.Amount:
    return fx.Bounded(amount=amount, most=most)


@builds
def plus(amount: fx.Amount, more: int) -> fx.Amount:
    return fx.Sum(parts=(amount, stated(more)))


@builds
def added(*parts: fx.Amount) -> fx.Amount:
    return fx.Sum(parts=parts)


@builds
def minus(amount: fx.Amount, less: int) -> fx.Amount:
    return fx.Excess(amount=amount, over=stated(less))


@builds
def tally_beyond(amount: fx.Amount, over: int | fx.Amount, *, at: Phrase) -> fx.Amount:
    """In "each creature with armor in excess of 1", it is the armor that is compared, and not the count."""
    measured = _MEASURE_IN_EXCESS.search(" ".join(at.words))
    require(not measured, 'Compare it with "more than", as in "with more than 1 armor".')
    return minus(amount, over) if isinstance(over, int) else fx.Excess(amount=amount, over=over)


@builds
def plus_first(more: int, amount: fx.Amount) -> fx.Amount:
    return plus(amount, more)


@builds
def taken_from_number(whole: int, amount: fx.Amount) -> fx.Amount:
    return fx.Excess(amount=stated(whole), over=amount)


@builds
def offset(step: int, direction: str, amount: fx.Amount) -> fx.Amount:
    return (plus if direction == "more" else minus)(amount, step)


@builds
def gap_between(one: fx.Amount, other: fx.Amount) -> fx.Amount:
    """Whichever is the greater."""
    return added(fx.Excess(amount=one, over=other), fx.Excess(amount=other, over=one))


@builds
def all_but(kept: int, pool: fx.Amount | None = None) -> fx.Amount:
    return minus(pool or fx.All(), kept)


@builds
def all_save_for(pool: fx.Amount, kept: int) -> fx.Amount:
    return all_but(kept, pool)


@builds
def divided_by(amount: fx.Amount, divisor: int, rounding: Rounding | None) -> fx.Amount:
    require(divisor > 1 and not isinstance(amount, fx.Sum | fx.Excess))
    return fx.Fraction(amount=amount, divisor=divisor, rounding=rounding or "down")


@builds
def times_number(amount: fx.Amount, factor: int) -> fx.Amount:
    require(not isinstance(amount, fx.Sum | fx.Excess))
    return multiplied(factor, amount)


@builds
def some_of_that_amber(most: int, *, at: Phrase) -> fx.Amount:
    return value_capped(at.mark(drafts.ThatAmber()), most)


@builds
def extreme_of_two(*parts: str | fx.Amount) -> fx.Amount:
    """The greater of two amounts, or the lesser."""
    greater = first(str, parts) == "more"
    amounts = sorted(
        (one for one in parts if not isinstance(one, str)), key=lambda one: type(one) is fx.Number
    )
    one, other = amounts
    require(not contains(one, fx.Pick, fx.Ranked) and not contains(other, fx.Pick, fx.Ranked))
    if isinstance(other, fx.Number):
        return value_floored(one, other.value) if greater else value_capped(one, other.value)
    lead = fx.Excess(amount=one, over=other)
    return added(other, lead) if greater else fx.Excess(amount=one, over=lead)


@builds
def offset_from_that(step: int, direction: str, *, at: Phrase) -> fx.Amount:
    return offset(step, direction, at.mark(drafts.AmountDone()))
