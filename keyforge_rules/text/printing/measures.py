"""A verb's amount with its unit: "2 cards", "1 æmber … for each …", "damage … equal to …"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.printing import amounts
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.words import AMBER, indefinite, number_word, plural_of, spaced
from keyforge_rules.text.trees import contains

_MASS_NOUNS = (AMBER, "damage")


class Measure(NamedTuple):
    """The words in the amount's own place, and those for the end of the clause."""

    head: str
    tail: Callable[[], str] = str

    def whole(self) -> str:
        """Both, for an amount that ends its clause."""
        return spaced(self.head, self.tail())


def _units(unit: str) -> str:
    return unit if unit in _MASS_NOUNS else plural_of(unit)


def _so_many(amount: fx.Amount, unit: str, cx: Discourse) -> str:
    if amount == fx.ONE and unit not in (*_MASS_NOUNS, "chain"):
        return indefinite(unit)
    if isinstance(amount, fx.Number) and unit.startswith(("+", "-")):
        return f"{number_word(amount.value)} {_units(unit)}"
    one = amount in (fx.ONE, fx.UpTo(most=fx.ONE))
    count = amounts.figure(amount, cx)
    count = count if unit in _MASS_NOUNS else count.replace("any amount", "any number")
    return f"{count} {unit if one else _units(unit)}"


def measured(
    amount: fx.Amount, unit: str, verb: fx.Effect, cx: Discourse, *, postponed: bool = False
) -> Measure:
    """The amount in these units. With `postponed`, "equal to …" can follow the verb's object."""
    if (
        isinstance(amount, fx.All)
        and unit != "damage"
        and isinstance(verb, fx.MoveCounters | fx.RemoveCounters)
    ):
        return Measure(f"each {unit}")
    if (
        isinstance(amount, fx.Total)
        and amount.quantity == "excess damage"
        and isinstance(verb, fx.DealDamage)
    ):
        return Measure("the excess damage")
    if isinstance(amount, fx.Number | fx.UpTo | fx.All):
        return Measure(_so_many(amount, unit, cx))
    if isinstance(amount, fx.Fraction) and isinstance(amount.amount, fx.All):
        usual = amount.rounding == "down" and isinstance(verb, fx.RemoveCounters)
        note = not usual and f"(rounding {amount.rounding})"
        return Measure(spaced(amounts.part_name(amount.divisor), "of the", _units(unit), note))
    if isinstance(amount, fx.ThatAmount) and not (
        amount.player or _is_told_apart(amount, cx) or amounts.thrown(amount, cx)
    ):
        return Measure(f"that {'much' if unit in _MASS_NOUNS else 'many'} {_units(unit)}")
    rate = amounts.rate_in(amount, cx)
    if rate and _scales(verb, rate):
        each = "1 card" if (rate.each, unit) == (fx.ONE, "card") else _so_many(rate.each, unit, cx)
        return Measure(each, lambda: amounts.for_each(rate, cx))
    if postponed:
        return Measure(unit, lambda: f"equal to {amounts.value(amount, cx)}")
    if isinstance(verb, fx.CardVerb | fx.MoveCounters) and not isinstance(verb, fx.Capture | fx.AddCounters):
        return Measure(_so_many(amount, unit, cx))
    return Measure(f"{_units(unit)} equal to {amounts.value(amount, cx)}")


def _is_told_apart(amount: fx.ThatAmount, cx: Discourse) -> bool:
    """Whether it is said as "for each æmber lost this way", and not as "that much"."""
    carried = isinstance(cx.labelled.get(amount.of), fx.Event)
    done = amounts.done(amount, cx)
    return done is not None and (not carried or done[1] in ("prevented", "spent"))


def _scales(verb: fx.Effect, rate: amounts.Rate) -> bool:
    """Whether "for each" would raise the amount, and not repeat the verb with fresh choices."""
    if getattr(verb, "splash", None) or (getattr(verb, "source", None) and isinstance(verb, fx.DealDamage)):
        return False
    counts_its_target = used_in(rate.per) & (defined_in(verb) - defined_in(rate.per))
    chooses = any(
        contains(child, fx.Pick, fx.Ranked, fx.PickPlayer)
        for child in verb.children()
        if not isinstance(child, fx.Amount)
    )
    return bool(counts_its_target) or not chooses


def from_pool(
    verb: fx.Lose | fx.Steal | fx.Pay | fx.Capture, owner: Callable[[], str], cx: Discourse
) -> Measure:
    """Æmber that the verb takes from a pool. `owner` gives the pool's possessive, if it is to be said."""
    match verb.amount:
        case fx.All():
            return Measure(spaced("all", (whose := owner()) and f"of {whose}", AMBER))
        case fx.Excess(amount=fx.All(), over=fx.Number(value=kept)):
            return Measure(f"all but {kept} {AMBER}")
        case fx.Fraction(amount=fx.All()) as part:
            return Measure(
                spaced(
                    amounts.part_name(part.divisor),
                    (whose := owner()) and f"of {whose}",
                    AMBER,
                    f"(rounding {part.rounding})",
                )
            )
    return measured(verb.amount, AMBER, verb, cx)
