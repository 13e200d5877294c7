"""Numbers, tallies, rates and tests of quantity."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, CardQuantity, Icon
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.modifiers import in_that_zone
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import CREATURE, can_recur, narrowed, said_of
from keyforge_rules.text.trees import changed, contains, filled, rewritten

N = TypeVar("N", bound=fx.Node)
Rounding = Literal["up", "down"]
_WHICH_CARDS = 'Say which cards are counted, as in "cards in hand" or "cards in play".'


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
def gap_between_players(stock: fx.Amount) -> fx.Amount:
    return gap_between(held_by(fx.YOU, stock), held_by(fx.OPPONENT, stock))


@builds
def gap_between_pools() -> fx.Amount:
    return gap_between_players(own_amber())


@builds
def gap_in_stat(stat: str, one: fx.Cards, other: fx.Cards) -> fx.Amount:
    require(all(isinstance(cards, drafts.Referring) for cards in (one, other)))
    return gap_between(stat_of(stat, one), stat_of(stat, other))


@builds
def all_but(kept: int, pool: fx.Amount | None = None) -> fx.Amount:
    return minus(pool or fx.All(), kept)


@builds
def all_save_for(pool: fx.Amount, kept: int) -> fx.Amount:
    return all_but(kept, pool)


# Tallies


@builds
def pool_of(player: fx.Player) -> fx.Amount:
    return drafts.Pool(player=player)


@builds
def amber_of(player: fx.Player) -> fx.Amount:
    return fx.Held(quantity="amber", player=player)


@builds
def stat_of(*parts: object) -> fx.Amount:
    return fx.Total(quantity=first(str, parts), cards=first(fx.Cards, parts))


@builds
def current_key_cost() -> fx.Amount:
    return fx.Held(quantity="key cost", player=drafts.DOER)


@builds
def key_cost_of(player: fx.Player) -> fx.Amount:
    return fx.Held(quantity="key cost", player=player)


@builds
def amber_that_was_on(cards: fx.Cards) -> fx.Amount:
    return tally_that_was_on(own_counters("amber"), cards)


@builds
def tally_that_was_on(stock: fx.Amount, cards: fx.Cards) -> fx.Amount:
    return drafts.Bygone(amount=tally_on(stock, cards))


@builds
def amber_bonus(cards: fx.Cards) -> fx.Amount:
    return tally_on(own_icons("amber"), cards)


@builds
def amount_so_treated(*parts: object) -> fx.Amount:
    """The verb comes last. Before it may stand what is counted, and the player who did it."""
    unit = parts[0] if parts[1:] and isinstance(parts[0], str) and parts[0] != "any" else None
    doer = next((part for part in parts if isinstance(part, fx.Player)), None)
    return drafts.AmountDone(verb=parts[-1], unit=unit, player=doer)


@builds
def both_so_treated(one: str, other: str, verb: str, *, at: Phrase) -> fx.Amount:
    require(one != other and "any" not in (one, other))
    return added(*(at.mark(amount_so_treated(unit, verb)) for unit in (one, other)))


@builds
def count_of(noun: Noun) -> fx.Amount:
    """How many such cards there are."""
    require(not noun.lacks_anchor)
    return fx.Count(cards=noun.each())


@builds
def count_of_any(noun: Noun, *, at: Phrase) -> fx.Amount:
    require(noun.filters, _WHICH_CARDS)
    return count_of(noun.anchored(at.mark(drafts.Counterpart())) if noun.lacks_anchor else noun)


@builds
def count_of_neighbors(cards: fx.Cards, noun: Noun) -> fx.Amount:
    return count_of(noun.anchored(cards))


@builds
def count_of_theirs(player: fx.Player, noun: Noun) -> fx.Amount:
    require(noun.plural)
    return cards_had(noun, player)


@builds
def extreme_power(end: Literal["most", "least"], noun: Noun, *, at: Phrase) -> fx.Amount:
    require(noun.plural and not noun.lacks_anchor)
    return stat_of("power", at.mark(fx.Ranked(among=noun.each(), end=end)))


@builds
def tally_on(stock: fx.Amount, cards: fx.Cards) -> fx.Amount:
    return filled(stock, drafts.Subject, cards)


@builds
def tally_in_play(stock: fx.Amount) -> fx.Amount:
    return tally_on(stock, fx.Each())


@builds
def traits_of(cards: fx.Cards, *, at: Phrase) -> fx.Amount:
    return values_among("trait", cards, at=at)


@builds
def tally_of_player(stock: fx.Amount, player: fx.Player) -> fx.Amount:
    return filled(stock, drafts.Someone, player)


@builds
def held_by(player: fx.Player, stock: fx.Amount) -> fx.Amount:
    require(contains(stock, drafts.Someone))
    return tally_of_player(stock, player)


@builds
def lead_in(stock: fx.Amount, player: fx.Player, direction: str, rival: fx.Player) -> fx.Amount:
    more, fewer = (player, rival) if direction == "more" else (rival, player)
    return excess_of(stock, more, fewer)


@builds
def excess_of(stock: fx.Amount, more: fx.Player, fewer: fx.Player) -> fx.Amount:
    return fx.Excess(amount=held_by(more, stock), over=held_by(fewer, stock))


@builds
def counters_on_cards(counter: str, cards: fx.Cards) -> fx.Amount:
    return tally_on(own_counters(counter), cards)


@builds
def counters_of_card(cards: fx.Cards, counter: str) -> fx.Amount:
    require(not getattr(cards, "plural", False))  # "their æmber" is a player's
    return counters_on_cards(counter, cards)


@builds
def cards_held(noun: Noun, player: fx.Player, *, at: Phrase) -> fx.Amount:
    return tally_of_player(stock_of(noun, at=at), player)


def cards_had(noun: Noun, player: fx.Player) -> fx.Amount:
    """How many such cards the player controls, or has in the pile that the noun names."""
    return tally_of_player(own_holdings(noun), player)


@builds
def cards_had_in(noun: Noun, player: fx.Player, zones: tuple[fx.Zone, ...]) -> fx.Amount:
    return cards_had(noun.plus(drafts.Located(zones=zones)), player)


@builds
def keys_forged(player: fx.Player) -> fx.Amount:
    return tally_of_player(own_keys(), player)


@builds
def all_keys() -> fx.Amount:
    return keys_forged(fx.EachPlayer())


@builds
def values_among(attribute: Attribute, cards: fx.Cards, *, at: Phrase) -> fx.Amount:
    return fx.CountValues(values=at.mark(fx.ValuesOf(attribute=attribute, cards=cards)))


@builds
def values_in_that_zone(attribute: Attribute, *, at: Phrase) -> fx.Amount:
    return values_among(attribute, fx.Each(where=(in_that_zone(at=at),)), at=at)


@builds
def every_house(*, at: Phrase) -> fx.Amount:
    return fx.CountValues(values=at.mark(fx.EveryValue(attribute="house")))


@builds
def key_colors(owner: fx.Player | None, *, at: Phrase) -> fx.Amount:
    return fx.CountValues(values=at.mark(fx.KeyColors(player=owner or fx.EachPlayer())))


@builds
def times_happened(noun: Noun, times: fx.Occurrences) -> fx.Amount:
    """A card counts once, however often it has fought or been stunned."""
    counted = changed(times, counting="cards") if can_recur(times.event) else times
    return filled(counted, drafts.Subject, noun.each())


@builds
def with_this_card(count: fx.Amount) -> fx.Amount:
    """For "(including this one)": the card counts, though it may not fit the description."""
    if isinstance(count, fx.Occurrences):
        return count
    require(isinstance(count, fx.Count), "Only a count of cards can include this one.")
    assert isinstance(count, fx.Count)
    if set(said_of(count.cards)) <= {CREATURE, fx.ControlledBy(player=fx.YOU)}:
        return count
    return plus(fx.Count(cards=narrowed(count.cards, fx.Non(filters=(fx.Among(cards=fx.THIS),)))), 1)


@builds
def times_of(times: fx.Occurrences) -> fx.Amount:
    return times


@builds
def ones_so_treated(outcome: fx.Filter, *, at: Phrase) -> fx.Amount:
    return fx.Count(cards=at.mark(fx.Each(where=(outcome,))))


@builds
def controlled_in_excess(noun: Noun, more: fx.Player, fewer: fx.Player, apart: fx.Cards | None) -> fx.Amount:
    counted = noun.plus(fx.Non(filters=(fx.Among(cards=apart),))) if apart else noun
    return fx.Excess(amount=cards_had(counted, more), over=cards_had(counted, fewer))


@builds
def after_the_first(amount: fx.Amount, first: int | None) -> fx.Amount:
    return minus(amount, first or 1)


@builds
def shortfall(unit: str, player: fx.Player, verb: str) -> fx.Amount:
    return changed(amount_so_treated(unit, player, verb), shortfall=True)


@builds
def pooled_capped(amount: fx.Amount, most: int) -> fx.Amount:
    require(not isinstance(amount, fx.Number | fx.Bounded | fx.UpTo))
    return value_capped(amount, most)


@builds
def stock_of(noun: Noun, *, at: Phrase) -> fx.Amount:
    require(at.words[-1] != "archived")  # cards that you "have archived" are all those in your archives
    require(noun.filters, _WHICH_CARDS)
    return own_holdings(noun)


# What a card or a player has


@builds
def own_stat(stat: CardQuantity) -> fx.Amount:
    return fx.Total(quantity=stat, cards=SUBJECT)


@builds
def own_armor() -> fx.Amount:
    return own_stat("armor")


@builds
def own_cards(noun: Noun) -> fx.Amount:
    if noun.lacks_anchor:
        return fx.Count(cards=noun.each())
    require(noun.is_upgrade and not noun.modified)
    return count_of(noun.plus(fx.AttachedTo(host=SUBJECT)))


@builds
def own_counters(counter: str) -> fx.Amount:
    if counter in ("amber", "damage"):
        return fx.Total(quantity=counter, cards=SUBJECT)
    return fx.Total(quantity="counters", cards=SUBJECT, name=None if counter == "any" else counter)


@builds
def own_icons(icon: Icon | None) -> fx.Amount:
    return fx.Total(quantity="icons", cards=SUBJECT, name=icon)


def own_holdings(noun: Noun) -> fx.Amount:
    """How many such cards a player controls, or has in the pile that it names."""
    if noun.is_out_of_play:
        return count_of(noun.in_piles_of(SOMEONE))
    return count_of(noun.plus(fx.ControlledBy(player=SOMEONE)))


@builds
def own_total(stat: CardQuantity) -> fx.Amount:
    return stat_of(stat, fx.Each(where=(fx.ControlledBy(player=SOMEONE), CREATURE)))


@builds
def own_amber() -> fx.Amount:
    return amber_of(SOMEONE)


@builds
def own_keys() -> fx.Amount:
    return fx.Held(quantity="forged keys", player=SOMEONE)


@builds
def own_unforged_keys() -> fx.Amount:
    return fx.Held(quantity="unforged keys", player=SOMEONE)


@builds
def own_chains() -> fx.Amount:
    return fx.Held(quantity="chains", player=SOMEONE)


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
