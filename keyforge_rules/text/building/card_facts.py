"""What a condition says of cards: their qualities, what they share, and where they stand."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts, quantities, tallies
from keyforge_rules.text.building.conditions import (
    both_hold,
    denied,
    more_than,
    two_or_more,
    unless,
    value_is,
)
from keyforge_rules.text.building.descriptions import Noun, Quantity, purged
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.severally import is_past
from keyforge_rules.text.building.treatments import so_treated
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import (
    parts_of,
)
from keyforge_rules.text.trees import contains


@builds
def has_quality(quality: fx.Filter, *, at: Phrase) -> fx.Condition:
    """Where there is no such card, "it is not red" is false too; but it is indeed not in any zone."""
    if isinstance(quality, fx.Non) and any(
        isinstance(one, drafts.Located | fx.Where) for one in quality.filters
    ):
        condition = denied(fx.Is(cards=SUBJECT, where=quality.filters))
    elif isinstance(quality, fx.Both) and contains(quality, drafts.Result) and contains(quality, fx.InState):
        condition = both_hold(*(fx.Is(cards=SUBJECT, where=(one,)) for one in quality.filters))
    else:
        condition = fx.Is(cards=SUBJECT, where=parts_of(quality))
    if not at.take("timing"):
        return condition
    first_of_all = "unless" in (word.text for word in at.sentence[: at.start]) and at.words[0] == "is"
    return (
        drafts.Earlier(condition=condition, or_now=True)
        if first_of_all
        else drafts.Already(condition=condition)
    )


@builds
def has_quality_now(quality: fx.Filter, *, at: Phrase) -> fx.Condition:
    require(not any(is_past(word) for word in at.words[:2] if word not in ("has", "have")))
    return has_quality(quality, at=at)


@builds
def left_so(cards: fx.Cards, quality: fx.Filter, *, at: Phrase) -> fx.Condition:
    """For "if that leaves it undamaged"."""
    require(all(isinstance(node, fx.InState | fx.Non) for node in quality.walk()))
    return drafts.About(subject=cards, said=has_quality(quality, at=at))


@builds
def all_share(attribute: Literal["house", "trait", "name", "type"]) -> fx.Condition:
    require(attribute in ("house", "trait", "name", "type"))
    largest = fx.LargestGroup(attribute=attribute, cards=SUBJECT)
    return fx.Compare(
        left=largest, comparison=">=", right=fx.Bounded(amount=fx.Count(cards=SUBJECT), least=2)
    )


@builds
def all_differ(attribute: Literal["house", "trait", "name", "type"]) -> fx.Condition:
    """There are several, and no two of them share one."""
    require(attribute in ("house", "trait", "name", "type"))
    largest = fx.LargestGroup(attribute=attribute, cards=SUBJECT)
    others = amounts.value_capped(amounts.minus(fx.Count(cards=SUBJECT), 1), 1)
    return fx.Compare(left=amounts.value_floored(largest, 1), comparison="<=", right=others)


@builds
def each_differs(noun: Noun, attribute: Literal["house", "trait", "name", "type"]) -> fx.Condition:
    require(not noun.lacks_anchor)
    return drafts.About(subject=noun.each(), said=all_differ(attribute))


@builds
def each_is_alike(noun: Noun, attribute: Literal["house", "trait", "name", "type"]) -> fx.Condition:
    require(not noun.lacks_anchor)
    return drafts.About(subject=noun.each(), said=all_share(attribute))


@builds
def spread_across(quantity: Quantity, attribute: Attribute, *, at: Phrase) -> fx.Condition:
    """For "are from 3 or more different houses". One card "has 2 traits" in other words."""
    require(isinstance(quantity.amount, fx.Number) and quantity.amount.value > 1 and at.words[0] != "have")
    return value_is(tallies.values_among(attribute, SUBJECT, at=at), quantity)


@builds
def powers_alike() -> fx.Condition:
    powers = fx.CountValues(values=fx.ValuesOf(attribute="power", cards=SUBJECT))
    return both_hold(two_or_more(fx.Count(cards=SUBJECT)), value_is(powers, quantities.exactly(fx.ONE)))


@builds
def totals_compared(one: fx.Cards, direction: str, stat: str, other: fx.Cards) -> fx.Condition:
    require(isinstance(one, fx.Each) and isinstance(other, fx.Each))
    return more_than(direction, tallies.stat_of(stat, one), tallies.stat_of(stat, other))


@builds
def been_purged(negation: str | None) -> fx.Condition:
    return unless(negation, fx.Is(cards=SUBJECT, where=(purged(),)))


@builds
def has_died(*, at: Phrase) -> fx.Condition:
    return fx.Is(cards=SUBJECT, where=(so_treated("destroyed", at=at),))


@builds
def still_in_play() -> fx.Condition:
    return fx.Is(cards=SUBJECT, where=(drafts.Located(zones=(fx.Zone(pile="play"),)),))


@builds
def flanked_by(noun: Noun, cards: fx.Cards) -> fx.Condition:
    require(not noun.plural and not getattr(cards, "plural", False))
    beside = noun.anchored(cards) if noun.lacks_anchor else noun.plus(fx.Beside(of=cards))
    return two_or_more(tallies.count_of(beside))


@builds
def flanked_so(noun: Noun) -> fx.Filter:
    beside = noun if noun.lacks_anchor else noun.plus(fx.Beside(of=SUBJECT))
    require(not noun.plural)
    return fx.Where(condition=two_or_more(fx.Count(cards=beside.each())))
