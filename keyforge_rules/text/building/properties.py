"""What can be true of one card."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, CardQuantity, CardState, Comparison, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun, Quantity, negated
from keyforge_rules.text.building.quantities import at_least_one, measure
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.severally import require_no_sum_for_each
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import (
    CREATURE,
    all_of,
    as_filters,
    is_out_of_play,
    narrowed,
    parts_of,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, filled

Side = Literal["left", "right"]
COMPARISONS: dict[str, Comparison] = {
    "equal": "==",
    "more": ">",
    "less": "<",
    "more or equal": ">=",
    "less or equal": "<=",
}
_IN_THE_WAY: dict[Comparison, Comparison] = {">": ">=", ">=": ">", "<": "<=", "<=": "<"}
_OUTDONE: dict[Comparison, Comparison] = {">": "<", ">=": "<=", "<": ">", "<=": ">="}
_DENIALS = frozenset(("not", "no", "none", "neither", "nor", "without"))
_OPENING_A_CLAUSE = frozenset((",", ":", "if", "while", "unless"))
_BEING = frozenset(("is", "are", "was", "were", "has", "have", "had"))
_JOINING = frozenset(("and", "or", "but", "that", "which", "with", "whose"))


def _any(filters: tuple[fx.Filter, ...]) -> fx.Filter:
    return filters[0] if len(filters) == 1 else fx.Either(filters=filters)


def _foe_is(foe: fx.Cards) -> fx.Filter:
    return fx.Where(condition=fx.Is(cards=fx.Foe(of=SUBJECT), where=as_filters(foe)))


@builds
def still_having(possession: fx.Filter) -> fx.Filter:
    of_armor = isinstance(possession, fx.Having) and possession.quantity == "armor"
    require(not of_armor, "A card's armor here is its full value, whatever it has prevented this turn.")
    return possession


@builds
def any_state(states: tuple[CardState, ...]) -> fx.Filter:
    return _any(tuple(fx.InState(state=state) for state in states))


@builds
def every_state(states: tuple[CardState, ...]) -> fx.Filter:
    return all_of(fx.InState(state=state) for state in states)


@builds
def both_properties(one: fx.Filter, negation: str | None, another: fx.Filter) -> fx.Filter:
    another = another if negation else _in_the_same_relation(one, another)
    return all_of((*parts_of(one), *parts_of(negated(another) if negation else another)))


@builds
def either_property(*properties: fx.Filter) -> fx.Filter:
    require(not any(isinstance(one, drafts.Located) for one in properties))
    return _any((properties[0], *(_in_the_same_relation(properties[0], one) for one in properties[1:])))


def _in_the_same_relation(one: fx.Filter, another: fx.Filter) -> fx.Filter:
    """In "is next to a Mars creature or a Dis creature", the Dis creature is the neighbor."""
    if not (isinstance(one, fx.Beside) and not isinstance(one.of, drafts.Anchor)):
        return another
    if not any(isinstance(part, fx.OfType | fx.OfTrait) for part in parts_of(another)):
        return another
    return changed(one, of=fx.Each(where=parts_of(another)))


@builds
def neither(one: fx.Filter, another: fx.Filter) -> fx.Filter:
    return all_of((negated(one), negated(another)))


@builds
def attacking(foe: fx.Cards) -> fx.Filter:
    return all_of((fx.InState(state="attacking"), _foe_is(foe)))


@builds
def fighting(foe: fx.Cards | None) -> fx.Filter:
    in_a_fight = any_state(("attacking", "defending"))
    return all_of((in_a_fight, _foe_is(foe))) if foe else in_a_fight


@builds
def being(noun: Noun) -> fx.Filter:
    require(noun.filters and not noun.lacks_anchor)
    return all_of(as_filters(noun.each()))


@builds
def being_such(noun: Noun, *, at: Phrase) -> fx.Filter:
    require(noun.plural and at.sentence[at.start - 1].text in ("are", "were", "not"))
    return being(noun)


@builds
def named_as(name: str) -> fx.Filter:
    return fx.Named(name=name or None)


@builds
def being_named(name: str, *, at: Phrase) -> fx.Filter:
    return fx.Named(name=name) if name else at.mark(drafts.BeingThis())


@builds
def being_one_of(cards: fx.Cards) -> fx.Filter:
    return fx.Among(cards=cards)


def _is_just_in_play(one: fx.Filter) -> bool:
    return isinstance(one, drafts.Located) and [(z.pile, z.player) for z in one.zones] == [("play", None)]


@builds
def being_alone(noun: Noun) -> fx.Filter:
    noun = replace(noun, where=tuple(one for one in noun.where if not _is_just_in_play(one)))
    alone = fx.Compare(left=fx.Count(cards=noun.each()), comparison="==", right=fx.ONE)
    return all_of((being(noun), fx.Where(condition=alone)))


@builds
def being_alone_of(player: fx.Player, noun: Noun) -> fx.Filter:
    return being_alone(noun.plus(fx.ControlledBy(player=player)))


@builds
def the_named(*, at: Phrase) -> fx.Filter:
    names = at.mark(drafts.ThoseValues(attribute="name"))
    if at.words[-1] == "card":
        return fx.Sharing(values=names)
    theirs = fx.ValuesOf(attribute="name", cards=SUBJECT)
    return fx.Where(condition=fx.Overlap(left=theirs, right=names, exactly=True))


# Where it is


@builds
def in_line_with(cards: fx.Cards | None, *, at: Phrase) -> fx.Filter:
    return fx.ControlledBy(player=fx.ControllerOf(cards=cards or at.mark(drafts.Counterpart())))


@builds
def in_its_line(*, at: Phrase) -> fx.Filter:
    return in_line_with(at.mark(drafts.Pronoun(possessive=True)), at=at)


@builds
def on_flank(side: Side | None = None) -> fx.Filter:
    return fx.InState(state=f"{side} flank" if side else "flank")


@builds
def on_flank_of(player: fx.Player, side: Side | None) -> fx.Filter:
    return all_of((on_flank(side), fx.ControlledBy(player=player)))


@builds
def in_center() -> fx.Filter:
    return fx.InState(state="center")


@builds
def in_center_of(line: fx.Zone) -> fx.Filter:
    require(line.pile == "play")
    own = isinstance(line.player, fx.ControllerOf) and isinstance(line.player.cards, drafts.Pronoun)
    if own or line.player is None or isinstance(line.player, fx.PickPlayer):
        return in_center()
    return all_of((in_center(), fx.ControlledBy(player=line.player)))


@builds
def to_side_of(*parts: Side | fx.Cards) -> fx.Filter:
    side, cards = parts if isinstance(parts[0], str) else parts[::-1]
    require(not isinstance(cards, fx.Pick), 'Choose that creature first, and then say "to its left".')
    return fx.Beside(of=cards, side=side, adjacent=False)


# How it compares


@builds
def same_as(attribute: Attribute, cards: fx.Cards | None, *, at: Phrase) -> fx.Filter:
    of_all = "same" in at.words and not ALL.isdisjoint(at.words[: at.words.index("same") + 4])
    require(not of_all, 'Write "that shares a … with each".')
    _require_in_one_place(cards, at)
    return fx.Sharing(values=fx.ValuesOf(attribute=attribute, cards=cards or at.mark(drafts.Counterpart())))


def _require_in_one_place(cards: fx.Cards | None, at: Phrase) -> None:
    """In "a card named like a friendly creature from your deck", it is the card that is from there."""
    said = said_of(cards)
    require(not (side_in(said) and is_out_of_play(said) and "from" in at.words))


@builds
def different_from(attribute: Attribute, cards: fx.Cards | None, *, at: Phrase) -> fx.Filter:
    return negated(same_as(attribute, cards, at=at))


@builds
def power_against(direction: str, cards: fx.Cards | None = None, *, at: Phrase) -> fx.Filter:
    theirs = fx.Total(quantity="power", cards=cards or at.mark(drafts.Counterpart()))
    return having_against("power", direction, theirs, at=at)


@builds
def power_up_to(direction: str, *, at: Phrase) -> fx.Filter:
    return changed(power_against(direction, None, at=at), comparison=COMPARISONS[or_equal(direction)])


@builds
def shares_with(attribute: Attribute, cards: fx.Cards, *, at: Phrase) -> fx.Filter:
    _require_in_one_place(cards, at)
    like_it = fx.Sharing(values=fx.ValuesOf(attribute=attribute, cards=SUBJECT))
    how_many = at.words[at.words.index("with") + 1]
    if how_many == "both":
        cards = fx.Pick(among=cards, count=fx.Number(value=2))
    elif how_many in ALL:
        return fx.Where(condition=fx.Not(condition=fx.Exists(cards=narrowed(cards, negated(like_it)))))
    if isinstance(cards, fx.Pick) and cards.count not in (None, fx.ONE):
        cards = drafts.Counted(cards=cards.among, comparison=">=", amount=cards.count)
    if isinstance(cards, drafts.Counted) and (cards.comparison, cards.amount) != (">=", fx.ONE):
        return fx.Where(condition=fx.Exists(cards=narrowed(cards, like_it)))
    return fx.Sharing(values=fx.ValuesOf(attribute=attribute, cards=cards))


# What it has


@builds
def having_so_much(test: fx.Compare) -> fx.Filter:
    stock = test.left
    if not isinstance(stock, fx.Total):
        return fx.Where(condition=test)
    return fx.Having(quantity=stock.quantity, name=stock.name, comparison=test.comparison, amount=test.right)


@builds
def having_some(stock: fx.Amount) -> fx.Filter:
    require(not (isinstance(stock, fx.Total) and stock.quantity == "power"))
    return having_so_much(fx.Compare(left=stock, comparison=">=", right=fx.ONE))


@builds
def having_power(quantity: Quantity) -> fx.Filter:
    return fx.Having(quantity="power", comparison=quantity.comparison, amount=quantity.amount)


@builds
def having_power_of(amount: fx.Amount) -> fx.Filter:
    return fx.Having(quantity="power", comparison="==", amount=amount)


@builds
def or_equal(direction: str) -> str:
    return f"{direction} or equal"


@builds
def not_beyond(direction: str) -> str:
    return or_equal("less" if direction == "more" else "more")


@builds
def of_equal_power(*, at: Phrase) -> fx.Filter:
    return same_as("power", None, at=at)


@builds
def having_against(stat: CardQuantity, relation: str, amount: fx.Amount, *, at: Phrase) -> fx.Filter:
    """With "than each enemy creature", it is compared with them one by one: none may stand in its way."""
    comparison = COMPARISONS[relation]
    if not (rivals := one_by_one(amount, at) or _all_beyond(amount, comparison)):
        require_no_sum_for_each(amount, at)
        return fx.Having(quantity=stat, comparison=comparison, amount=amount)
    require(comparison != "==")
    own = fx.Total(quantity=stat, cards=SUBJECT)
    assert isinstance(amount, fx.Total)
    outdone = fx.Having(quantity=amount.quantity, comparison=_OUTDONE[comparison], amount=own)
    if "both" in at.words:  # there must be two
        number = fx.Count(cards=narrowed(rivals, outdone))
        return fx.Where(condition=fx.Compare(left=number, comparison=">=", right=fx.Number(value=2)))
    if one_by_one(amount, at) and _means_even_one(at):
        return fx.Where(condition=fx.Exists(cards=narrowed(rivals, outdone)))
    in_the_way = fx.Having(quantity=amount.quantity, comparison=_IN_THE_WAY[comparison], amount=own)
    return fx.Where(condition=fx.Not(condition=fx.Exists(cards=narrowed(rivals, in_the_way))))


def _means_even_one(at: Phrase) -> bool:
    """In "not stronger than any enemy creature", it is not stronger than even one of them."""
    before = [word.text for word in at.sentence[: at.start]]
    clause = list(takewhile(lambda word: word not in _OPENING_A_CLAUSE, reversed(before)))[::-1]
    denials = [place for place, word in enumerate(clause) if word in _DENIALS]
    if not denials or not ALL.isdisjoint(at.words):
        return False
    denial, *since = clause[denials[0] :]
    of_the_verb = denial == "not" and _BEING.issuperset(since)
    of_the_subject = denials == [0] and [word for word in since if word in _BEING | _JOINING] == since[-1:]
    require(
        "any" in at.words and (of_the_verb or (of_the_subject and _JOINING.isdisjoint(since))),
        'After a denial, this may be all of these cards, or even one. Write "than each", or reword it.',
    )
    return True


def _all_beyond(amount: fx.Amount, comparison: str) -> fx.Cards | None:
    """The cards that are all outdone by what is "more powerful than the most powerful" of them, or less."""
    match amount:
        case fx.Total(quantity="power", cards=fx.Ranked(count=fx.ONE, among=fx.Each() as among, end=end)):
            outward = comparison[0] == (">" if end == "most" else "<")
            return among if outward and not contains(among, fx.Named) else None
    return None


def one_by_one(amount: fx.Amount, at: Phrase) -> fx.Cards | None:
    """The cards whose power or armor this is, if it is that of each, and not their total."""
    if not (isinstance(amount, fx.Total) and amount.quantity.endswith(("power", "armor"))):
        return None
    cards = amount.cards
    if isinstance(cards, fx.Pick) and "any" in at.words and cards.count == fx.ONE:
        cards = cards.among
    several = isinstance(cards, fx.Each) or getattr(cards, "plural", False)
    return cards if several and {"total", "combined"}.isdisjoint(at.words) else None


@builds
def with_stat_of(stat: CardQuantity, quantity: Quantity) -> fx.Filter:
    return fx.Having(quantity=stat, comparison=quantity.comparison, amount=quantity.amount)


@builds
def with_stat_against(stat: CardQuantity, relation: str, amount: fx.Amount, *, at: Phrase) -> fx.Filter:
    """In "whose damage is greater than its armor", both are the described card's."""
    own = (
        isinstance(amount, fx.Total) and isinstance(amount.cards, drafts.Pronoun) and amount.quantity != stat
    )
    return having_against(stat, relation, changed(amount, cards=SUBJECT) if own else amount, at=at)


@builds
def with_stat_parity(stat: CardQuantity, parity: Literal["odd", "even"]) -> fx.Filter:
    return fx.Where(condition=fx.Parity(amount=fx.Total(quantity=stat, cards=SUBJECT), parity=parity))


@builds
def having_up_to(stat: CardQuantity, direction: str, amount: fx.Amount, *, at: Phrase) -> fx.Filter:
    return having_against(stat, or_equal(direction), amount, at=at)


@builds
def having_parity(parity: Literal["odd", "even"]) -> fx.Filter:
    return fx.Where(condition=fx.Parity(amount=fx.Total(quantity="power", cards=SUBJECT), parity=parity))


@builds
def having_keyword(keywords: tuple[str, ...]) -> fx.Filter:
    return _any(tuple(fx.WithKeyword(keyword=keyword) for keyword in keywords))


@builds
def having_values(values: fx.Values, *, at: Phrase) -> fx.Filter:
    require(isinstance(values, drafts.ThoseValues) and "same" not in at.words)
    return fx.Sharing(values=values)


@builds
def having_stock_against(stock: fx.Amount, relation: str, rival: fx.Amount | fx.Cards) -> fx.Filter:
    """In "with more æmber on it than its power", both are the described card's."""
    if isinstance(rival, fx.Cards):
        require(isinstance(rival, drafts.Referring), "Name one card to compare with.")
        rival = filled(stock, drafts.Subject, rival)
    elif isinstance(rival, fx.Total) and isinstance(rival.cards, drafts.Pronoun):
        require(changed(rival, cards=SUBJECT) != stock)
        rival = changed(rival, cards=SUBJECT)
    require(not (isinstance(rival, fx.Total) and isinstance(rival.cards, fx.Each | fx.Pick)))
    return having_so_much(fx.Compare(left=stock, comparison=COMPARISONS[relation], right=rival))


@builds
def having_beyond(direction: str, stock: fx.Amount | CardQuantity, rival: fx.Amount | fx.Cards) -> fx.Filter:
    own = fx.Total(quantity=stock, cards=SUBJECT) if isinstance(stock, str) else stock
    return having_stock_against(own, direction, rival)


@builds
def having_as_much(stock: fx.Amount, rival: fx.Amount | fx.Cards) -> fx.Filter:
    return having_stock_against(stock, or_equal("more"), rival)


@builds
def with_stat_against_that_of(stat: CardQuantity, relation: str, cards: fx.Cards, *, at: Phrase) -> fx.Filter:
    return having_against(stat, relation, fx.Total(quantity=stat, cards=cards), at=at)


@builds
def being_one_of_theirs(player: fx.Player, noun: Noun) -> fx.Filter:
    require(noun.plural and not noun.is_out_of_play)
    return being(noun.plus(fx.ControlledBy(player=player)))


@builds
def elusive() -> fx.Filter:
    return having_keyword(("elusive",))


@builds
def power_against_former(direction: str, card: fx.Cards, *, at: Phrase) -> fx.Filter:
    """For "with less power than it had"."""
    return having_against(
        "power", direction, drafts.Bygone(amount=fx.Total(quantity="power", cards=card)), at=at
    )


@builds
def on_a_flank_of(player: fx.Player) -> fx.Filter:
    return on_flank_of(player, None)


@builds
def at_far_end(side: Side, player: fx.Player | None) -> fx.Filter:
    return on_flank_of(player, side) if player else on_flank(side)


@builds
def between_two_such(noun: Noun) -> fx.Filter:
    require(noun.plural and not noun.lacks_anchor)
    beside = fx.Count(cards=noun.plus(fx.Beside(of=SUBJECT)).each())
    return fx.Where(condition=fx.Compare(left=beside, comparison=">=", right=fx.Number(value=2)))


@builds
def between_the_two(pair: fx.Cards) -> fx.Filter:
    """It has one of them on either side."""
    require(isinstance(pair, drafts.Pronoun | drafts.Definite) and pair.plural)
    sides: tuple[Side, ...] = ("left", "right")
    both = drafts.Definite(where=getattr(pair, "where", (CREATURE,)), plural=True, count=2, label=pair.label)
    return all_of(fx.Beside(of=both, side=side, adjacent=False) for side in sides)


@builds
def shares_none_with(attribute: Attribute, cards: fx.Cards) -> fx.Filter:
    require(not isinstance(cards, fx.Pick))
    return negated(shares_that_of(cards, attribute))


@builds
def shares_that_of(cards: fx.Cards, attribute: Attribute) -> fx.Filter:
    return fx.Sharing(values=fx.ValuesOf(attribute=attribute, cards=cards))


@builds
def having_ability(timings: tuple[Timing, ...]) -> fx.Filter:
    return _any(tuple(fx.WithAbility(timing=timing) for timing in timings))


@builds
def having_under(quantity: Quantity | None, *, at: Phrase) -> fx.Filter:
    beneath = fx.Each(where=(drafts.Located(zones=(fx.Zone(pile="under", host=SUBJECT),)),))
    return fx.Where(condition=measure(quantity or at_least_one(), fx.Count(cards=beneath), at=at))


@builds
def having_extreme_power(end: Literal["most", "least"], *, at: Phrase) -> fx.Filter:
    """Others may have as much."""
    return being_one_of(at.mark(fx.Ranked(among=fx.Each(where=(CREATURE,)), end=end, count=None)))


@builds
def having_amber_bonus() -> fx.Filter:
    return fx.Having(quantity="icons", name="amber")


@builds
def having_that_power(*, at: Phrase) -> fx.Filter:
    return fx.Sharing(values=at.mark(drafts.ThoseValues(attribute="power")))


@builds
def having_that_parity(*, at: Phrase) -> fx.Filter:
    at.take("owner")
    return fx.Sharing(values=at.mark(drafts.ThoseValues(attribute="parity", chosen=True)))


@builds
def revealed_as(quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    at.take("tense")  # what a card is does not change by being shown
    require(all(isinstance(one, fx.OfType | fx.OfHouse | fx.OfTrait) for one in parts_of(quality)))
    return quality


@builds
def being_itself(negation: str | None, noun: Noun) -> fx.Filter:
    return negated(being(noun)) if negation else being(noun)


@builds
def same_as_that(attribute: Attribute, *, at: Phrase) -> fx.Filter:
    require(at.start and at.sentence[at.start - 1].text in ("that", "which"))
    return same_as(attribute, None, at=at)


@builds
def more_powerful(direction: str, *, at: Phrase) -> fx.Filter:
    require(at.start and at.sentence[at.start - 1].text in ("is", "was"))
    return power_against(direction, None, at=at)
