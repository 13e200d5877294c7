"""Numbers of a card beside its power and armor, and multiplying any of them."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.changes import (
    Changes,
    bonuses,
    cards_have,
    fighting_for,
    keyword_bonus,
    modifying,
)
from keyforge_rules.text.building.descriptions import Quantity
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.tallies import tally_on
from keyforge_rules.text.drafts import SUBJECT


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
