"""Clauses, conditions and durations put together."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState, Step
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import defined_as, skips, triggered, triggered_before
from keyforge_rules.text.building.actions import all_such
from keyforge_rules.text.building.amounts import Rounding, all_but, with_rounding
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import choosing_another, with_subject
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.verbs import Manners
from keyforge_rules.text.narrowing import parts_of
from keyforge_rules.text.trees import changed, contains, filled

_ADVERBS = ("fully", "randomly")


class Predicate(NamedTuple):
    """An effect that lacks its subject. `inflected` says whether its verb ends in -s; a modal has no say."""

    effect: fx.Effect
    inflected: bool | None


def _once(ability: fx.Ability, duration: fx.Duration | None = None) -> fx.Effect:
    return fx.Lasting(abilities=(ability,), duration=duration or fx.Duration(), once=True)


# Predicates


@builds
def inflected(effect: fx.Effect, *, at: Phrase) -> Predicate:
    verb = next(word for word in at.words if word not in _ADVERBS)
    return Predicate(effect, verb.endswith("s"))


@builds
def inflected_per(effect: fx.Effect, rate: drafts.Rate, *, at: Phrase) -> Predicate:
    return inflected(drafts.Per(rate=rate, effect=effect), at=at)


@builds
def inflected_times(effect: fx.Effect, times: fx.Amount, *, at: Phrase) -> Predicate:
    require(not contains(effect, drafts.Shared, fx.Repeat))  # a verb with an object has manners of its own
    return inflected(fx.Times(count=times, effect=effect), at=at)


@builds
def have_player(player: fx.Player, effect: fx.Effect, *, at: Phrase) -> Predicate:
    return inflected(drafts.Does(player=player, effect=effect), at=at)


@builds
def predicate_in_place(said: Predicate) -> Predicate:
    return Predicate(drafts.Instead(effect=said.effect), said.inflected)


@builds
def also_does(one: Predicate, others: Predicate) -> Predicate:
    require(others.inflected in (one.inflected, None))
    return Predicate(and_then(one.effect, others.effect), one.inflected)


@builds
def next_in_a_list(one: Predicate, others: Predicate) -> Predicate:
    require(not isinstance(others.effect, fx.ChooseOne))  # a list that ends in "or" is all alternatives
    return also_does(one, others)


@builds
def or_does(one: Predicate, others: Predicate) -> Predicate:
    require(others.inflected == one.inflected)
    return Predicate(or_else(one.effect, others.effect), one.inflected)


@builds
def does_one_of_a_list(one: Predicate, others: Predicate) -> Predicate:
    return or_does(one, others)


@builds
def must_do(said: Predicate) -> Predicate:
    require(not said.inflected)
    return Predicate(said.effect, None)


@builds
def may_do(said: Predicate) -> Predicate:
    effect = must_do(said).effect
    require(not isinstance(effect, fx.May))
    if isinstance(effect, drafts.Per) and contains(effect.effect, fx.Pick):  # each of them can be declined
        return Predicate(changed(effect, effect=fx.May(effect=effect.effect)), None)
    return Predicate(fx.May(effect=effect), None)


@builds
def may_instead(said: Predicate) -> Predicate:
    return may_do(predicate_in_place(said))


@builds
def may_in_order_to(price: fx.Effect, reward: Predicate) -> Predicate:
    sentences = (fx.May(effect=price), conditional(drafts.DidIt(), must_do(reward).effect))
    return Predicate(drafts.Paragraph(sentences=sentences), None)


@builds
def may_either(one: Predicate, other: fx.Effect) -> Predicate:
    return Predicate(or_else(one.effect, other), None)


# Clauses


@builds
def command(said: Predicate, *, at: Phrase) -> fx.Effect:
    require(not said.inflected)
    return drafts.Does(player=at.mark(fx.YOU), effect=said.effect)


@builds
def player_does(player: fx.Player, said: Predicate) -> fx.Effect:
    return drafts.Does(player=player, effect=said.effect)


@builds
def in_order_to(price: fx.Effect, reward: Predicate, *, at: Phrase) -> fx.Effect:
    sentences = (price, conditional(drafts.DidIt(), must_do(reward).effect))
    return command(inflected(drafts.Paragraph(sentences=sentences), at=at), at=at)


@builds
def reduced_to(player: fx.Player, kept: int, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.Lose(amount=all_but(kept))))


@builds
def becomes_active(houses: fx.Values) -> fx.Effect:
    require(getattr(houses, "attribute", "house") == "house")
    return fx.ActivateHouse(houses=houses)


@builds
def turn_ends(player: fx.Player, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.EndTurn()))


def _in_next_step(player: fx.Player, step: Step, ability: fx.Ability) -> fx.Effect:
    lasting = fx.Lasting(
        abilities=(filled(ability, drafts.Someone, drafts.DOER),), duration=next_step(drafts.DOER, step)
    )
    return drafts.Does(player=player, effect=lasting)


@builds
def skips_next(player: fx.Player, step: Step) -> fx.Effect:
    return _in_next_step(player, step, skips(step))


@builds
def skip_next(step: Step) -> fx.Effect:
    return skips_next(fx.YOU, step)


@builds
def refills_next(player: fx.Player, ability: fx.Ability) -> fx.Effect:
    return _in_next_step(player, "draw cards", ability)


@builds
def cards_do(cards: fx.Cards, effects: tuple[fx.Effect, ...]) -> fx.Effect:
    return drafts.Shared(cards=cards, effects=effects)


@builds
def divide_that_damage(cards: fx.Cards, _evenly: str, *, at: Phrase) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=at.mark(drafts.AmountDone()), divided="evenly")


@builds
def in_place(effect: fx.Effect, rounding: Rounding | None) -> fx.Effect:
    return drafts.Instead(effect=with_rounding(effect, rounding))


@builds
def instead_of_destroying(cards: fx.Cards, effect: fx.Effect) -> fx.Effect:
    require(isinstance(cards, drafts.OwnName | drafts.ThisCard | drafts.Pronoun))
    return drafts.Instead(effect=drafts.Shared(cards=cards, effects=(effect,)))


@builds
def and_then(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return fx.Sequence(effects=(one, *(others.effects if isinstance(others, fx.Sequence) else [others])))


@builds
def then_for_each(choice: fx.Effect, rate: drafts.Rate, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    require(at.words[0] == "choose")  # after any other verb, the rate could be that verb's
    return and_then(choice, drafts.Per(rate=rate, effect=effect))


@builds
def or_else(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return fx.ChooseOne(options=(one, *(others.options if isinstance(others, fx.ChooseOne) else [others])))


@builds
def one_of_a_list(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return or_else(one, others)


@builds
def conditional(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    return fx.If(condition=condition, then=effect)


@builds
def conditional_last(effect: fx.Effect, condition: fx.Condition) -> fx.Effect:
    return conditional(condition, effect)


@builds
def once_destroyed(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    """A card is known to be destroyed only once it has left play, so there is nothing to wait for."""
    results = [node.verb for node in condition.walk() if isinstance(node, drafts.Result)]
    require(
        results
        and all(verb.startswith("destroyed") for verb in results)
        and not contains(condition, fx.Non, fx.Not)
    )
    return conditional(condition, effect)


@builds
def other_amount_if(
    usual: fx.Effect, amount: fx.Amount, _unit: fx.Amount, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    """For "steal 1 æmber, or 2 æmber if …"."""
    verb = usual.effect if isinstance(usual, drafts.Does) else None
    unit = at.words[at.words.index("if") - 1]
    other: fx.Effect
    if isinstance(verb, fx.DealDamage):
        require(unit == "damage" and not (verb.splash or verb.divided))
        other = changed(verb, cards=drafts.Elided(), amount=amount)
    else:
        require(unit != "damage" and isinstance(verb, fx.Gain | fx.Lose | fx.Steal))
        assert verb is not None
        other = changed(verb, amount=amount)
    assert isinstance(usual, drafts.Does)
    require(isinstance(usual.player, fx.You))
    return drafts.Paragraph(sentences=(usual, conditional(condition, drafts.Instead(effect=at.mark(other)))))


@builds
def two_ways(condition: fx.Condition, effect: fx.Effect, otherwise: fx.Effect) -> fx.Effect:
    return fx.If(condition=condition, then=effect, otherwise=otherwise)


@builds
def unless_first(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    return conditional(fx.Not(condition=condition), effect)


@builds
def unless_last(effect: fx.Effect, condition: fx.Condition) -> fx.Effect:
    return unless_first(condition, effect)


@builds
def unless_paid(effect: fx.Effect, player: fx.Player, price: Predicate) -> fx.Effect:
    require(price.inflected is not None)  # "unless they may" offers nothing more
    offer = drafts.Does(player=player, effect=fx.May(effect=price.effect))
    return drafts.Paragraph(sentences=(offer, unless_first(drafts.DidIt(), effect)))


@builds
def options_to_take(count: int) -> fx.Effect:
    require(count in (1, 2))
    return drafts.Options(counts=(count,))


@builds
def one_or_both() -> fx.Effect:
    return drafts.Options(counts=(1, 2))


@builds
def where_x_is(effect: fx.Effect, amount: fx.Amount) -> fx.Effect:
    return defined_as(effect, amount)


# Durations


@builds
def this_turn() -> fx.Duration:
    return fx.Duration()


@builds
def during_next_turn(player: fx.Player) -> fx.Duration:
    return fx.Duration(span="during next turn", player=player)


@builds
def in_coming_turn() -> fx.Duration:
    return drafts.NextTurn(span="during next turn")


@builds
def until_next_turn(player: fx.Player) -> fx.Duration:
    return fx.Duration(span="until next turn", player=player)


@builds
def through_next_turn(player: fx.Player) -> fx.Duration:
    return fx.Duration(span="through next turn", player=player)


@builds
def through_their_turn() -> fx.Duration:
    return through_next_turn(fx.OPPONENT)


@builds
def while_in_play(cards: fx.Cards) -> fx.Duration:
    return fx.Duration(span="while in play", cards=cards)


@builds
def next_step(player: fx.Player, step: Step) -> fx.Duration:
    return drafts.NextStep(span="during next turn", player=player, step=step)


@builds
def limit_for(ability: fx.Ability, duration: fx.Duration) -> fx.Effect:
    require(contains(ability, fx.Limit))
    return fx.Lasting(abilities=(ability,), duration=duration)


@builds
def in_step_of_next_turn(ability: fx.Ability, player: fx.Player, *, at: Phrase) -> fx.Effect:
    require("step" in at.words)
    return fx.Lasting(abilities=(ability,), duration=during_next_turn(player))


@builds
def in_this_fight(*, at: Phrase) -> fx.Duration:
    fighting = fx.Is(cards=at.mark(drafts.Fought(attacker=True)), where=(fx.InState(state="attacking"),))
    return fx.Duration(span="while", condition=fighting)


@builds
def for_good() -> fx.Duration:
    return fx.Duration(span="indefinitely")


@builds
def lasting_while(*parts: object, at: Phrase) -> fx.Effect:
    condition, ability = first(fx.Condition, parts), first(fx.Ability, parts)
    several = isinstance(condition, drafts.About) and getattr(condition.subject, "plural", False)
    if several and isinstance(ability, drafts.Has) and isinstance(ability.subject, drafts.Pronoun):
        # "While those creatures have a counter, they gain …" ends for each on its own.
        each = at.mark(fx.Each(among=first(drafts.About, parts).subject))
        one = fx.Those(of=each.label)
        return fx.ForEach(
            over=each,
            effect=lasting_while(changed(condition, subject=one), changed(ability, subject=one), at=at),
        )
    return fx.Lasting(abilities=(ability,), duration=fx.Duration(span="while", condition=condition))


@builds
def lasting_while_it_is(*parts: object, at: Phrase) -> fx.Effect:
    statement, quality = first(drafts.Has, parts), first(fx.Filter, parts)
    require(isinstance(statement.subject, drafts.Pronoun | drafts.Definite))
    holds: fx.Condition = fx.Is(cards=statement.subject, where=parts_of(quality))
    return lasting_while(fx.Not(condition=holds) if "not" in parts else holds, statement, at=at)


# Effects that wait


@builds
def at_end_of_turn(effect: fx.Effect) -> fx.Effect:
    return _once(fx.Triggered(event=fx.Event(acts=("end turn",)), effect=effect))


@builds
def at_end_of_your_turn(effect: fx.Effect) -> fx.Effect:
    return _once(fx.Triggered(event=fx.Event(acts=("end turn",), player=fx.YOU), effect=effect), for_good())


@builds
def at_next_turn(edge: str, player: fx.Player, effect: fx.Effect) -> fx.Effect:
    trigger = fx.Triggered(event=fx.Event(acts=(f"{edge} turn",), player=player), effect=effect)
    return _once(trigger, during_next_turn(player))


@builds
def next_time(event: fx.Event, duration: fx.Duration | None, effect: fx.Effect) -> fx.Effect:
    """It is this turn (LAST-2), unless the event is one that this turn's steps have already passed."""
    later = event.acts == ("choose house",) or (
        event.acts == ("forge",) and not isinstance(event.player, fx.You)
    )
    return _once(triggered(event, effect), duration or (for_good() if later else None))


@builds
def next_time_before(event: fx.Event, duration: fx.Duration | None, effect: fx.Effect) -> fx.Effect:
    waiting = next_time(event, duration, effect)
    return changed(waiting, abilities=(triggered_before(event, effect),))


@builds
def next_time_so(event: fx.Event, duration: fx.Duration | None, statement: drafts.Has) -> fx.Effect:
    require(isinstance(statement.subject, drafts.Pronoun) and isinstance(event.cards, fx.Pick))
    assert isinstance(event.cards, fx.Pick)
    of_any = changed(statement, subject=changed(event.cards.among, label=None))
    return fx.Lasting(abilities=(of_any,), duration=changed(duration or fx.Duration(), until=event))


@builds
def next_may_enter(event: fx.Event, duration: fx.Duration | None, manners: Manners) -> fx.Effect:
    fields = {manner.field: manner.value for manner in manners}
    anywhere = fields.pop("place", None)
    require(fields.keys() <= {"states"} and (anywhere is None or anywhere.where == "anywhere"))
    entering = fx.Entering(
        event=event, states=fields.get("states", ()), anywhere=bool(anywhere), optional=True
    )
    return _once(entering, duration)


@builds
def next_enters(
    noun: Noun, player: fx.Player, duration: fx.Duration, states: tuple[EntryState, ...], *, at: Phrase
) -> fx.Effect:
    event = at.mark(fx.Event(acts=("play",), player=player, cards=noun.each()))
    return _once(fx.Entering(event=event, states=states), duration)


@builds
def trigger_for(event: fx.Event, duration: fx.Duration, effect: fx.Effect) -> fx.Effect:
    return fx.Lasting(abilities=(triggered(event, effect),), duration=duration)


@builds
def command_for(said: Predicate, event: fx.Event, duration: fx.Duration, *, at: Phrase) -> fx.Effect:
    return trigger_for(event, duration, command(said, at=at))


@builds
def if_next_turn(
    player: fx.Player, negation: str | None, event: fx.Event, duration: fx.Duration, effect: fx.Effect
) -> fx.Effect:
    event = with_subject(event, player)
    if not negation:
        return (trigger_for if event.acts == ("forge",) else next_time)(event, duration, effect)
    if event.acts == ("choose house",) and event.values:
        return next_time(changed(event, values=choosing_another(event.values).values), duration, effect)
    never = fx.Compare(left=fx.Occurrences(event=event), comparison="==", right=fx.Number(value=0))
    return next_time(fx.Event(acts=("end turn",)), duration, conditional(never, effect))


@builds
def when_it_leaves(cards: fx.Cards, leaving: fx.Event, effect: fx.Effect) -> fx.Effect:
    require(contains(cards, drafts.Pronoun, drafts.Definite, drafts.OwnName, drafts.ThisCard))
    trigger = fx.Triggered(event=filled(leaving, drafts.Subject, cards), effect=effect)
    return fx.Lasting(abilities=(trigger,), duration=for_good(), once=leaving.acts == ("leave play",))


@builds
def when_it_leaves_if(
    condition: fx.Condition, cards: fx.Cards, leaving: fx.Event, effect: fx.Effect
) -> fx.Effect:
    return conditional(condition, when_it_leaves(cards, leaving, effect))


@builds
def when_it_leaves_and(
    cards: fx.Cards, leaving: fx.Event, condition: fx.Condition, effect: fx.Effect
) -> fx.Effect:
    return when_it_leaves(cards, changed(leaving, where=condition), effect)


@builds
def when_this_leaves(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    leaving = at.mark(fx.Event(acts=("leave play",), cards=drafts.SUBJECT))
    return when_it_leaves(at.mark(drafts.OwnName()), leaving, effect)


# Later remarks


@builds
def ignoring_armor() -> fx.Effect:
    return drafts.Amendment(what="ignore armor")


@builds
def one_at_a_time(_words: str) -> fx.Effect:
    return drafts.Amendment(what="one at a time")


@builds
def freely_divided(cards: fx.Cards) -> fx.Effect:
    return drafts.Amendment(what="divided", among=all_such(cards))


@builds
def each_only_once(most: int) -> fx.Effect:
    require(most == 1)
    return drafts.Amendment(what="fresh")


@builds
def leaving_counters(kinds: tuple[str, ...], _cards: fx.Cards) -> fx.Effect:
    require(set(kinds) == {"amber", "damage", "any", "upgrade"})  # a swap leaves all of them, or none
    return drafts.Amendment(what="leave counters")
