"""Amounts that are counted from the game: what a card or a player has, and how often a thing happened."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOVES, REMOVALS
from keyforge_rules.effects.terms import Attribute, CardQuantity, Icon
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import added, gap_between, minus, plus, value_capped
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import number_said
from keyforge_rules.text.building.modifiers import in_that_zone, modified
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import CREATURE, can_recur, narrowed, said_of
from keyforge_rules.text.trees import changed, contains, filled

_PRESENT_CONTROL = (("you", "control"), ("they", "control"), ("opponent", "controls"))
_OWN_DOINGS = (("play",), ("enter play",), ("use",), ("reap",), ("fight",), ("make token",))
_OTHER = fx.Non(filters=(fx.Among(cards=fx.THIS),))
_WHICH_CARDS = 'Say which cards are counted, as in "cards in hand" or "cards in play".'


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
def extreme_among(
    end: Literal["most", "least"], stock: fx.Total, cards: fx.Cards, *, at: Phrase
) -> fx.Amount:
    require(isinstance(cards, fx.Each) or getattr(cards, "plural", False))
    if stock.quantity == "power" and isinstance(cards, fx.Each):
        return stat_of("power", at.mark(fx.Ranked(among=cards, end=end)))
    return fx.Extreme(end=end, total=changed(stock, cards=cards))


@builds
def gap_within_pair(stat: CardQuantity, *, at: Phrase) -> fx.Amount:
    """For "the difference in their power"."""
    at.take("owner")
    total = fx.Total(quantity=stat, cards=at.mark(drafts.Definite(where=(CREATURE,), plural=True, count=2)))
    return fx.Excess(amount=fx.Extreme(end="most", total=total), over=fx.Extreme(end="least", total=total))


@builds
def tally_on(stock: fx.Amount, cards: fx.Cards) -> fx.Amount:
    return filled(stock, drafts.Subject, cards)


@builds
def tally_in_play(stock: fx.Amount) -> fx.Amount:
    return tally_on(stock, fx.Each())


@builds
def own_values(attribute: Attribute, *, at: Phrase) -> fx.Amount:
    return values_among(attribute, SUBJECT, at=at)


@builds
def values_in_zones(attribute: Attribute, zones: tuple[fx.Zone, ...], *, at: Phrase) -> fx.Amount:
    """A battleline holds only creatures."""
    lines = [CREATURE] if "battleline" in at.words else []
    return values_among(attribute, fx.Each(where=(*lines, drafts.Located(zones=zones))), at=at)


@builds
def values_held(attribute: Attribute, player: fx.Player, *, at: Phrase) -> fx.Amount:
    return values_among(attribute, fx.Each(where=(fx.ControlledBy(player=player),)), at=at)


@builds
def size_of(pile: fx.Zone) -> fx.Amount:
    require(pile.pile != "hand" and pile.player, 'Write "the number of cards in" that hand.')
    return fx.Count(
        cards=fx.Each(where=(*([CREATURE] * (pile.pile == "play")), drafts.Located(zones=(pile,))))
    )


@builds
def cards_in_piles(noun: Noun) -> fx.Amount:
    require(noun.plural and noun.is_out_of_play)
    return count_of(noun)


@builds
def cards_in_hand(player: fx.Player) -> fx.Amount:
    return fx.Count(cards=fx.Each(where=(drafts.Located(zones=(fx.Zone(pile="hand", player=player),)),)))


@builds
def keys_not_forged(player: fx.Player) -> fx.Amount:
    return tally_of_player(own_unforged_keys(), player)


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
def counters_already_on(counter: str, cards: fx.Cards, *, at: Phrase) -> fx.Amount:
    """An amount is worked out before its own verb adds to it, but not before an earlier verb does."""
    at.take("timing")
    require(not any(word.text in ("and", "then") for word in at.sentence[: at.start]))
    return counters_on_cards(counter, cards)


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
    require(not (isinstance(cards, drafts.Pronoun) and at.words[-2:] == ["in", "it"]))  # that is a pile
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
def times_happened(noun: Noun, times: fx.Occurrences, *, at: Phrase) -> fx.Amount:
    """A card counts once, however often it has fought, and may have left play unless the words deny it."""
    there = any(pair in _PRESENT_CONTROL for pair in pairwise(at.words))
    there = there or any(
        isinstance(one, drafts.Located) and one.zones[0].pile == "play" for one in noun.where
    )
    second = times.event.other == SUBJECT
    if (there or noun.lacks_anchor) and (second or REMOVALS.isdisjoint(times.event.acts)):
        happened = fx.Where(condition=fx.Compare(left=times, comparison=">=", right=fx.ONE))
        return count_of_any(modified(noun, (happened,)), at=at)
    counted = changed(times, counting="cards") if can_recur(times.event) else times
    if second:
        return drafts.Uncounted(times=filled(times, drafts.Subject, noun.each()))
    return filled(counted, drafts.Subject, noun.each())


@builds
def with_this_card(count: fx.Amount, *, at: Phrase | None = None) -> fx.Amount:
    """For "(including this one)": the card counts, though it may not fit the description."""
    if isinstance(count, fx.Occurrences):
        if count.event.acts in _OWN_DOINGS or not isinstance(count.event.cards, fx.Each):
            return count
        return plus(changed(count, event=changed(count.event, cards=narrowed(count.event.cards, _OTHER))), 1)
    require(isinstance(count, fx.Count), "Only a count of cards can include this one.")
    assert isinstance(count, fx.Count)
    a_creature = at is None or "card" not in at.words[-3:] or CREATURE not in said_of(count.cards)
    if a_creature and set(said_of(count.cards)) <= {CREATURE, fx.ControlledBy(player=fx.YOU)}:
        return count
    return plus(fx.Count(cards=narrowed(count.cards, _OTHER)), 1)


@builds
def times_of(times: fx.Occurrences, *, at: Phrase) -> fx.Amount:
    several = number_said(times.event.cards, at.sentence) == "several"
    require(not several or MOVES.issuperset(times.event.acts), 'Each card is one time. Write "each card".')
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
    require(verb in ("stolen", "lost", "paid", "captured", "healed"))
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
def own_power() -> fx.Amount:
    return own_stat("power")


@builds
def own_armor() -> fx.Amount:
    return own_stat("armor")


@builds
def own_cards(noun: Noun) -> fx.Amount:
    if noun.lacks_anchor:
        return fx.Count(cards=noun.each())
    if neighbors := [one for one in noun.where if contains(one, drafts.Anchor)]:  # "a neighboring creature"
        return fx.Count(cards=noun.less(*neighbors).plus(fx.Beside(of=SUBJECT)).each())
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
def names_among(noun: Noun, *, at: Phrase) -> fx.Amount:
    require(noun.filters and not noun.lacks_anchor)
    return values_among("name", noun.each(), at=at)


@builds
def stock_that_was_there(stock: fx.Amount, cards: fx.Cards, *, at: Phrase) -> fx.Amount:
    at.take("tense")
    return tally_that_was_on(stock, cards)


@builds
def after_the_nth(amount: fx.Amount, ordinal: int) -> fx.Amount:
    require(ordinal > 1)
    return minus(amount, ordinal)


@builds
def stock_it_had(cards: fx.Cards, stock: fx.Amount, *, at: Phrase) -> fx.Amount:
    return stock_that_was_there(stock, cards, at=at)


@builds
def values_so_treated(attribute: Attribute, outcome: fx.Filter, *, at: Phrase) -> fx.Amount:
    """For "each different house revealed this way"."""
    require(attribute in ("house", "trait", "type") and "chosen" not in at.words)
    return values_among(attribute, at.mark(fx.Each(where=(outcome,))), at=at)


@builds
def stat_it_had(*parts: object, at: Phrase) -> fx.Amount:
    at.take("tense")
    return drafts.Bygone(amount=stat_of(*parts))


@builds
def cards_held_already(noun: Noun, player: fx.Player, *, at: Phrase) -> fx.Amount:
    """An amount is worked out before its own verb adds to it, but not before an earlier verb does."""
    at.take("timing")
    require(not any(word.text in ("and", "then") for word in at.sentence[: at.start]))
    return cards_held(noun, player, at=at)
