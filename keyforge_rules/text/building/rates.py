"""Rates: "for each …", with its caps and exceptions."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import Rounding, with_rounding
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.tallies import tally_of_player, tally_on, values_among
from keyforge_rules.text.labels import start_of
from keyforge_rules.text.trees import changed, rewritten


@builds
def rated(count: fx.Amount, most: int | None, *, at: Phrase | None = None) -> drafts.Rate:
    if at and not {"any", "either"}.isdisjoint(at.words):
        count = rewritten(count, lambda part: _wherever_it_is(part, at), fx.PickPlayer, fx.Total)
    return drafts.Rate(count=count, most=most)


def _wherever_it_is(part: fx.PickPlayer | fx.Total, at: Phrase) -> fx.Node:
    """In "for each card in any discard pile", no pile is chosen: they all count."""
    chosen = part.cards if isinstance(part, fx.Total) else part
    if not (isinstance(chosen, fx.PickPlayer | fx.Pick) and chosen.label):
        return part
    opening = [word.text for word in at.sentence[start_of(chosen.label) :][:2]]
    require(opening[0] != "either", 'This may be one of the two, or both. Write "a", or "each".')
    if opening[0] != "any" or opening[1:] == ["1"]:
        return part
    if isinstance(chosen, fx.Pick):
        return changed(part, cards=chosen.among)
    return fx.EachPlayer(where=chosen.where, label=chosen.label)


@builds
def rated_among(cards: fx.Cards, most: int | None, *, at: Phrase) -> drafts.Rate:
    return rated(fx.Count(cards=cards if isinstance(cards, fx.Each) else at.mark(fx.Each(among=cards))), most)


@builds
def rated_values(cards: fx.Cards, attribute: Attribute, most: int | None, *, at: Phrase) -> drafts.Rate:
    return rated(values_among(attribute, cards, at=at), most)


@builds
def rated_holding(player: fx.Player, stock: fx.Amount, most: int | None) -> drafts.Rate:
    return rated(tally_of_player(stock, player), most)


@builds
def rated_stock(cards: fx.Cards, stock: fx.Amount, most: int | None) -> drafts.Rate:
    return rated(tally_on(stock, cards), most)


@builds
def capped_first(most: int, count: fx.Amount) -> drafts.Rate:
    return rated(count, most)


@builds
def rated_except(count: fx.Amount, house: fx.Values, most: int | None) -> drafts.Rate:
    require(isinstance(count, fx.CountValues))
    return rated(fx.CountValues(values=fx.ValuesExcept(values=count.values, but=house)), most)  # type: ignore[attr-defined]


@builds
def capped_except(most: int, count: fx.Amount, house: fx.Values) -> drafts.Rate:
    return rated_except(count, house, most)


@builds
def rated_by(size: int, count: fx.Amount, most: int | None) -> drafts.Rate:
    require(size > 1)
    return rated(fx.Fraction(amount=count, divisor=size), most)


@builds
def rated_by_pairs(count: fx.Amount, most: int | None) -> drafts.Rate:
    return rated_by(2, count, most)


@builds
def rated_rounded(size: int, count: fx.Amount, rounding: Rounding) -> drafts.Rate:
    return with_rounding(rated_by(size, count, None), rounding)
