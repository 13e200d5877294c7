"""Facts about what the last verb has brought about: "if that leaves it with no damage"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import card_facts, conditions, player_facts, quantities, tallies
from keyforge_rules.text.building.descriptions import Noun, Quantity, negated
from keyforge_rules.text.building.determiners import Determiner
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.selectors import determined
from keyforge_rules.text.building.treatments import (
    Route,
    having_become_token,
    having_changed_control,
    having_left_play,
    so_treated,
)
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import TOKEN, parts_of
from keyforge_rules.text.trees import changed, contains, rewritten

_OF_WHAT = 'Say what is counted, as in "2 or more creatures" or "2 or more damage".'


@builds
def left_with(cards: fx.Cards, possession: fx.Filter) -> fx.Condition:
    return drafts.About(subject=cards, said=fx.Is(cards=SUBJECT, where=parts_of(possession)))


@builds
def left_holding(player: fx.Player, test: fx.Condition) -> fx.Condition:
    return drafts.About(subject=player, said=test)


@builds
def left_in_state(player: fx.Player, state: str) -> fx.Condition:
    return left_holding(player, fx.PlayerIs(player=SOMEONE, state=state))


@builds
def got_so_treated(cards: fx.Cards, verb: str, *, at: Phrase) -> fx.Condition:
    return left_with(cards, so_treated(verb, at=at))


@builds
def so_many_were_treated(quantity: Quantity, outcome: fx.Filter, *, at: Phrase) -> fx.Condition:
    require(
        "healed" not in at.words or quantity == quantities.at_least_one() or "fully" in at.words, _OF_WHAT
    )
    return quantities.measure(quantity, tallies.ones_so_treated(outcome, at=at), at=at)


@builds
def so_many_just_were(quantity: Quantity, outcome: fx.Filter, *, at: Phrase) -> fx.Condition:
    return so_many_were_treated(quantity, outcome, at=at)


@builds
def so_many_got(quantity: Quantity, verb: str, *, at: Phrase) -> fx.Condition:
    return so_many_were_treated(quantity, so_treated(verb, at=at), at=at)


@builds
def so_much_just_was(quantity: Quantity, verb: str, *, at: Phrase) -> fx.Condition:
    require(verb != "healed")
    return quantities.measure(quantity, at.mark(drafts.AmountDone(verb=verb)), at=at)


@builds
def did_just_now(verb: str, cards: fx.Cards, route: Route, *, at: Phrase) -> fx.Condition:
    return conditions.did_to(verb, cards, route, at=at)


@builds
def just_was(negation: str | None, outcome: fx.Filter, *, at: Phrase) -> fx.Condition:
    return card_facts.has_quality(negated(outcome) if negation else outcome, at=at)


@builds
def just_got(verb: str, *, at: Phrase) -> fx.Condition:
    return just_was(None, so_treated(verb, at=at), at=at)


@builds
def amount_of_unit(unit: str) -> fx.Amount:
    return drafts.AmountDone(unit=None if unit == "any" else unit)


@builds
def amount_that_was(unit: str, verb: str, *, at: Phrase) -> fx.Amount:
    at.take("tense")
    return tallies.amount_so_treated(unit, verb)


@builds
def had_none_to(player: fx.Player, verb: str, *, at: Phrase) -> fx.Condition:
    return left_holding(player, player_facts.did_so_many(verb, quantities.none(), at=at))


@builds
def holding_archived(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    archives = drafts.Located(zones=(fx.Zone(pile="archives", player=SOMEONE),))
    return quantities.measure(quantity, fx.Count(cards=fx.Each(where=(archives,))), at=at)


@builds
def amount_at_holder(unit: str, verb: str, link: str, holder: fx.Holder) -> fx.Amount:
    return changed(tallies.amount_so_treated(unit, verb), holder=holder, link=link)


@builds
def card_lost_so_much(card: fx.Cards, test: fx.Compare) -> fx.Condition:
    require(not getattr(card, "plural", False))  # "they" is a player
    verb = "lost" if getattr(test.left, "unit", None) == "armor" else "removed"
    return changed(test, left=changed(test.left, verb=verb, holder=card, link="from"))


@builds
def just_left_play(*, at: Phrase) -> fx.Condition:
    return just_was(None, having_left_play(at=at), at=at)


@builds
def just_became_token(*, at: Phrase) -> fx.Condition:
    return just_was(None, having_become_token(at=at), at=at)


@builds
def just_changed_control(*, at: Phrase) -> fx.Condition:
    return just_was(None, having_changed_control(at=at), at=at)


@builds
def did_some(verb: str, unit: str, *, at: Phrase) -> fx.Condition:
    """For "lost æmber this way"."""
    some = at.mark(drafts.AmountDone(unit=unit, verb=verb, player=drafts.SOMEONE))
    return fx.Compare(left=some, comparison=">=", right=fx.ONE)


@builds
def not_done_now(done: fx.Condition, *, at: Phrase) -> fx.Condition:
    at.take("tense")
    return conditions.denied(done)


@builds
def more_were_treated(
    direction: str, one: Noun, other: Noun, outcome: fx.Filter, *, at: Phrase
) -> fx.Condition:
    require(one.plural and other.plural)
    again = rewritten(outcome, lambda node: at.mark(node), drafts.Result)
    counts = (tallies.count_of(noun.plus(test)) for noun, test in ((one, outcome), (other, again)))
    return conditions.one_outnumbers(direction, *counts)


@builds
def amount_at_any(unit: str, verb: str, link: str, noun: Noun) -> fx.Amount:
    """For "each ward removed from an enemy creature this way"."""
    lasting = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.ControlledBy)
    require(all(isinstance(one, lasting) or one == TOKEN for one in noun.filters))
    require(not contains(noun.each(), drafts.PlayerPronoun))
    return amount_at_holder(unit, verb, link, fx.Each(where=noun.filters))


@builds
def spent_so_much(test: fx.Compare) -> fx.Condition:
    return player_facts.did_so_much("spent", test)


@builds
def found_such(determiner: Determiner, noun: Noun, *, at: Phrase) -> fx.Condition:
    """With a noun, it asks what was found. "If you find one" asks only whether the search succeeded."""
    return conditions.did_to("found", determined(determiner, noun, at=at), at=at)


@builds
def taken_off_by_you(verb: str, *, at: Phrase) -> fx.Filter:
    return so_treated(verb, None, at.mark(fx.YOU), at=at)
