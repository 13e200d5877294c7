"""Numbers of a card beside its power and armor, and multiplying any of them."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import and_also, one_way_or_another, provided
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.changes import (
    Changes,
    bonuses,
    cards_have,
    fighting_for,
    keyword_bonus,
    modifying,
    stat_moved,
)
from keyforge_rules.text.building.descriptions import Quantity
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.tallies import tally_on
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import CREATURE


@builds
def own_unspent_armor() -> fx.Amount:
    return fx.Total(quantity="unspent armor", cards=SUBJECT)


@builds
def own_keyword_value(keyword: str) -> fx.Amount:
    return fx.Total(quantity="keyword", name=keyword, cards=SUBJECT)


@builds
def gauge_of(cards: fx.Cards, gauge: fx.Amount) -> fx.Amount:
    return tally_on(gauge, cards)


@builds
def having_keyword_value(keyword: str, quantity: Quantity) -> fx.Filter:
    """A card "with splash-attack 2 or less" has splash-attack."""
    test = fx.Having(quantity="keyword", name=keyword, comparison=quantity.comparison, amount=quantity.amount)
    return fx.Both(filters=(fx.WithKeyword(keyword=keyword), test)) if "<" in quantity.comparison else test


@builds
def overkill(*, at: Phrase) -> fx.Amount:
    return fx.Total(quantity="excess damage", cards=at.mark(drafts.Overkilled()))


@builds
def excess_hit(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=overkill(at=at))


@builds
def excess_carried(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return at.mark(excess_hit(cards, at=at))


@builds
def both_stats() -> tuple[str, ...]:
    return ("power", "armor")


@builds
def scale_of(*parts: object, at: Phrase) -> Changes:
    """The factor comes before or after what is scaled, and any rounding last."""
    at.take("owner")
    factor, rounding = first(str, parts), parts[-1]
    require(factor == "half" or rounding is None)
    factor = f"half {rounding or 'down'}" if factor == "half" else factor
    return tuple(fx.Scale(what=what, factor=factor) for what in first(tuple, parts))


@builds
def scale_own(*parts: object, at: Phrase) -> fx.Ability:
    return cards_have(first(fx.Cards, parts), modifying(scale_of(*parts, at=at)))


@builds
def fighting_with_armor(*, at: Phrase) -> fx.Change:
    at.take("owner")
    return fighting_for(fx.Total(quantity="armor", cards=at.mark(drafts.Pronoun(possessive=True))))


@builds
def keyword_raised(
    keyword: str, way: str, amount: fx.Amount, rate: drafts.Rate | None
) -> tuple[fx.Ability, ...]:
    require(way == "more")
    return modifying(bonuses((keyword_bonus(amount, keyword),), rate))


@builds
def scale_all(keyword: str, factor: str, rounding: str | None, *, at: Phrase) -> fx.Ability:
    return scale_own(at.mark(fx.Each(where=(CREATURE,))), (keyword,), factor, rounding, at=at)


@builds
def adjust(*parts: Any) -> fx.Ability:
    """For "increase its splash-attack by 1". Of a class of cards, it may or may not cover those with none."""
    words = [part for part in parts if isinstance(part, str)]
    way = "more" if "increased" in words else "less"
    (what,) = (word for word in words if word not in ("increased", "reduced"))
    cards, amount, rate = first(fx.Cards, parts), first(fx.Amount, parts), parts[-1]
    if what in ("power", "armor"):
        return cards_have(cards, stat_moved(what, way, amount, rate))
    require(
        not isinstance(cards, fx.Each) or fx.WithKeyword(keyword=what) in cards.where,
        'This may cover cards that lack the keyword, or not. Write "each … gains", or "each … with".',
    )
    return cards_have(cards, keyword_raised(what, way, amount, rate))


def _with_value(
    usual: fx.Keyword, other: fx.Keyword | fx.Amount, rate: drafts.Rate | None = None
) -> fx.Ability:
    """That the card gains the keyword of `usual`, with the other value."""
    require(usual.value and getattr(other, "name", usual.name) == usual.name)
    amount = other.value if isinstance(other, fx.Keyword) else other
    assert amount is not None
    return cards_have(drafts.OwnName(), modifying(keyword_bonus(at_rate(amount, rate), usual.name)))


@builds
def other_value_while(
    usual: fx.Keyword, other: fx.Keyword | fx.Amount, condition: fx.Condition
) -> fx.Ability:
    """For "splash-attack 1, or 3 while …"."""
    return one_way_or_another(condition, _with_value(usual, other), _with_value(usual, usual))


@builds
def more_value_while(usual: fx.Keyword, more: fx.Keyword | fx.Amount, condition: fx.Condition) -> fx.Ability:
    return and_also(usual, provided(condition, _with_value(usual, more)))


@builds
def more_value_at_rate(usual: fx.Keyword, more: fx.Keyword | fx.Amount, rate: drafts.Rate) -> fx.Ability:
    return and_also(usual, _with_value(usual, more, rate))
