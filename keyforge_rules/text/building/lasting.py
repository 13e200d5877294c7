"""Durations, and effects that last or wait for something."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOVES
from keyforge_rules.effects.terms import Act, Step
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import PRESENT_ONLY, scaled
from keyforge_rules.text.building.changes import cards_have, stays_exhausted
from keyforge_rules.text.building.conditionals import conditional
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.effects import Predicate, command
from keyforge_rules.text.building.entries import brought_in_by
from keyforge_rules.text.building.events import Fields, choosing_another, done_to, once_done, with_subject
from keyforge_rules.text.building.player_statements import Surcharge, draws_fewer, keys_cost, skips
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.replacements import in_place_of
from keyforge_rules.text.building.triggers import triggered, triggered_before
from keyforge_rules.text.building.verbs import Manners
from keyforge_rules.text.labels import start_of
from keyforge_rules.text.narrowing import narrowed, parts_of
from keyforge_rules.text.trees import changed, contains, filled


@builds
def this_turn(*, at: Phrase) -> fx.Duration:
    banned = any(word.text in ("cannot", "not") for word in at.sentence)
    require(banned or "again" not in at.words, 'To be used "again", a card must be readied. Write "ready".')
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
def through_turn_of(player: fx.Player) -> fx.Duration:
    return drafts.TurnOf(player=player)


@builds
def while_in_play(cards: fx.Cards) -> fx.Duration:
    return fx.Duration(span="while in play", cards=cards)


@builds
def next_step(player: fx.Player, step: Step) -> fx.Duration:
    return drafts.NextStep(span="during next turn", player=player, step=step)


def _in_next_step(player: fx.Player, step: Step, ability: fx.Ability) -> fx.Effect:
    lasting = fx.Lasting(
        abilities=(filled(ability, drafts.Someone, drafts.DOER),), duration=next_step(drafts.DOER, step)
    )
    return drafts.Does(player=player, effect=lasting)


@builds
def skips_next(player: fx.Player, step: Step, *, at: Phrase) -> fx.Effect:
    require_own(player, at)
    return _in_next_step(player, step, skips(step))


@builds
def skip_next(step: Step, *, at: Phrase) -> fx.Effect:
    return skips_next(fx.YOU, step, at=at)


@builds
def refills_next(player: fx.Player, ability: fx.Ability, *, at: Phrase) -> fx.Effect:
    require_own(player, at)
    return _in_next_step(player, "draw cards", ability)


@builds
def next_key_costs(player: fx.Player, *parts: object) -> fx.Effect:
    cost = keys_cost(player, None, (first(Surcharge, parts),))
    forging = fx.Event(acts=("forge",), player=player)
    duration = next((part for part in parts if isinstance(part, fx.Duration)), for_good())
    return fx.Lasting(abilities=(cost,), duration=changed(duration, until=forging))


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
def for_ever() -> fx.Duration:
    return for_good()


@builds
def for_keeps(said: Predicate) -> Predicate:
    """A change of control has no end anyway."""
    require(contains(said.effect, fx.TakeControl, fx.Swap) and not contains(said.effect, fx.Lasting))
    require(
        not any(
            getattr(node, "until_gone", None) or getattr(node, "duration", None)
            for node in said.effect.walk()
        )
    )
    return said


@builds
def lasting_while(*parts: object, at: Phrase) -> fx.Effect:
    condition, ability = first(fx.Condition, parts), first(fx.Ability, parts)
    require(not contains(condition, drafts.Earlier), PRESENT_ONLY)
    several = isinstance(condition, drafts.About) and getattr(condition.subject, "plural", False)
    if several and isinstance(ability, drafts.Has) and isinstance(ability.subject, drafts.Pronoun):
        # "While those creatures have a counter, they gain …" ends for each on its own.
        each = at.mark(fx.Each(among=first(drafts.About, parts).subject))
        one = fx.Those(of=each.label)
        return fx.ForEach(
            over=each,
            effect=lasting_while(changed(condition, subject=one), changed(ability, subject=one), at=at),
        )
    duration = fx.Duration(span="while", condition=_still_of_its_type(condition))
    return fx.Lasting(abilities=(ability,), duration=duration)


def _still_of_its_type(condition: fx.Condition) -> fx.Condition:
    """As in "while that artifact has a counter", which fails once the card has become a creature."""
    match condition:
        case drafts.About(
            subject=drafts.Definite(where=(fx.OfType() as kind,)),
            said=fx.Is(where=(fx.Having(quantity="counters"),)) as marked,
        ):
            return changed(condition, said=changed(marked, where=(kind, *marked.where)))
    return condition


@builds
def lasting_while_it_is(*parts: object, at: Phrase) -> fx.Effect:
    statement, quality = first(drafts.Has, parts), first(fx.Filter, parts)
    require(isinstance(statement.subject, drafts.Pronoun | drafts.Definite))
    holds: fx.Condition = fx.Is(cards=statement.subject, where=parts_of(quality))
    return lasting_while(fx.Not(condition=holds) if "not" in parts else holds, statement, at=at)


# Effects that wait


def _once(ability: fx.Ability, duration: fx.Duration | None = None) -> fx.Effect:
    return fx.Lasting(abilities=(ability,), duration=duration or fx.Duration(), once=True)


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
    return _once(triggered(event, effect), duration or drafts.NextTime())


@builds
def next_time_before(event: fx.Event, duration: fx.Duration | None, effect: fx.Effect) -> fx.Effect:
    waiting = next_time(event, duration, effect)
    return changed(waiting, abilities=(triggered_before(event, effect),))


@builds
def next_time_rather(
    event: fx.Event, duration: fx.Duration | None, effect: fx.Effect, supplanted: fx.Event
) -> fx.Effect:
    return _once(in_place_of(event, effect, supplanted), duration or drafts.NextTime())


@builds
def lasting_at_rate(ability: fx.Ability, duration: fx.Duration, rate: drafts.Rate) -> fx.Effect:
    """For "keys cost +1 during their next turn for each …"."""
    return fx.Lasting(abilities=(scaled(rate, ability),), duration=duration)


@builds
def next_time_so(event: fx.Event, duration: fx.Duration | None, statement: drafts.Has) -> fx.Effect:
    """What is said of the card holds until the event has happened, and so for that one time."""
    require(isinstance(statement.subject, drafts.Pronoun))
    of_the_move = all(_is_about_the_move(one) for one in statement.abilities)
    require(
        of_the_move or event.acts == ("fight",),
        'Say for how long, as in "it gains taunt for the remainder of the turn".',
    )
    if isinstance(event.cards, fx.Pick):
        statement = changed(statement, subject=changed(event.cards.among, label=None))
        if not of_the_move:  # it must not hold of every creature that might be the next
            attacking = fx.Is(cards=drafts.SUBJECT, where=(fx.InState(state="attacking"),))
            statement = changed(
                statement, abilities=(fx.While(condition=attacking, abilities=statement.abilities),)
            )
    else:
        require(isinstance(event.cards, drafts.Referring))
        statement = changed(statement, subject=event.cards)
    return fx.Lasting(abilities=(statement,), duration=changed(duration or drafts.NextTime(), until=event))


def _is_about_the_move(ability: fx.Ability) -> bool:
    """Whether it bears only on the card that is played or used, as that begins."""
    match ability:
        case fx.Cannot(event=event):
            return MOVES.issuperset(event.acts) or (event.acts == ("exhaust",) and event.cause is not None)
        case fx.Modify():
            return all(isinstance(change, fx.Ignore) for change in ability.changes)
    return isinstance(ability, fx.Entering)


@builds
def next_to_do(*parts: object, at: Phrase) -> fx.Effect:
    """For "the next creature that fights this turn gains skirmish"."""
    noun, event, duration = first(Noun, parts), first(fx.Event, parts), first(fx.Duration, parts)
    said = first(tuple, parts)
    require(event.acts == ("fight",) and not noun.plural)
    statement = drafts.Has(subject=drafts.Pronoun(), abilities=said)
    return next_time_so(with_subject(event, at.mark(fx.Pick(among=noun.each()))), duration, statement)


@builds
def next_may_enter(event: fx.Event, duration: fx.Duration | None, manners: Manners) -> fx.Effect:
    fields = {manner.field: manner.value for manner in manners}
    anywhere = fields.pop("place", None)
    require(fields.keys() <= {"states"} and (anywhere is None or anywhere.where == "anywhere"))
    require(isinstance(getattr(anywhere, "owner", fx.YOU), fx.You))
    entering = fx.Entering(
        event=event, states=fields.get("states", ()), anywhere=bool(anywhere), optional=True
    )
    return _once(entering, duration)


@builds
def next_enters(
    noun: Noun, brought_in: fx.Event, duration: fx.Duration | None, entry: Fields, *, at: Phrase
) -> fx.Effect:
    event = at.mark(done_to(brought_in, noun.each()))
    return _once(fx.Entering(event=event, **entry), duration or drafts.NextTime())


@builds
def trigger_for(event: fx.Event, duration: fx.Duration, effect: fx.Effect) -> fx.Effect:
    return fx.Lasting(abilities=(triggered(event, effect),), duration=duration)


@builds
def command_for(said: Predicate, event: fx.Event, duration: fx.Duration, *, at: Phrase) -> fx.Effect:
    return trigger_for(event, duration, command(said, at=at))


@builds
def if_next_turn(
    player: fx.Player,
    negation: str | None,
    event: fx.Event,
    duration: fx.Duration,
    effect: fx.Effect,
    *,
    at: Phrase,
) -> fx.Effect:
    require_own(player, at)
    event = with_subject(event, player)
    if not negation:
        return (trigger_for if event.acts == ("forge",) else next_time)(event, duration, effect)
    if event.acts == ("choose house",) and event.values:
        return next_time(changed(event, values=choosing_another(event.values).values), duration, effect)
    never = fx.Compare(left=fx.Occurrences(event=once_done(event)), comparison="==", right=fx.Number(value=0))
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


@builds
def all_brought_in(
    noun: Noun,
    player: fx.Player,
    act: Any,
    duration: fx.Duration,
    abilities: tuple[fx.Ability, ...],
    *,
    at: Phrase,
) -> fx.Effect:
    """For "creatures you play this turn enter play ready"."""
    cards = at.mark(narrowed(noun.each(), drafts.Played(player=player, act=act)))
    return fx.Lasting(abilities=(drafts.Has(subject=cards, abilities=abilities),), duration=duration)


@builds
def own_next_enters(
    player: fx.Player, noun: Noun, duration: fx.Duration | None, entry: Fields, *, at: Phrase
) -> fx.Effect:
    return next_enters(noun, brought_in_by(player, noun), duration, entry, at=at)


@builds
def draws_fewer_next(player: fx.Player, count: int, *, at: Phrase) -> fx.Effect:
    require_own(player, at)
    lasting = fx.Lasting(abilities=(draws_fewer(count),), duration=during_next_turn(drafts.DOER))
    return drafts.Does(player=player, effect=filled(lasting, drafts.Someone, drafts.DOER))


@builds
def next_is_treated(
    noun: Noun, brought_in: fx.Event, duration: fx.Duration | None, done: tuple[fx.Effect, ...], *, at: Phrase
) -> fx.Effect:
    """For "the next creature you play this turn captures 1 æmber"."""
    event = at.mark(done_to(brought_in, noun.each()))
    return next_time(event, duration, drafts.Shared(cards=fx.Those(of=event.label), effects=done))


@builds
def at_next_turn_last(effect: fx.Effect, edge: str, player: fx.Player) -> fx.Effect:
    require(not contains(effect, fx.Lasting))
    return _put_off(effect, partial(at_next_turn, edge, player))


@builds
def at_end_of_turn_last(effect: fx.Effect) -> fx.Effect:
    return _put_off(effect, at_end_of_turn)


@builds
def at_end_of_your_turn_last(effect: fx.Effect) -> fx.Effect:
    return _put_off(effect, at_end_of_your_turn)


def _put_off(clause: fx.Effect, waiting: Callable[[fx.Effect], fx.Effect]) -> fx.Effect:
    """A clause with a time at its end. Where its subject does several things, that may be the last one's.

    It is so in "it gains skirmish this turn and is destroyed at the end of the turn": the first has its own.
    """
    if not isinstance(clause, drafts.Shared | fx.Sequence) or len(clause.effects) < 2:
        return waiting(clause)
    *earlier, last = clause.effects
    if any(contains(one, fx.Lasting) for one in earlier) and not contains(last, fx.Lasting):
        return changed(clause, effects=(*earlier, waiting(last)))
    if isinstance(clause, drafts.Shared):
        has_subject = start_of(clause.cards.label or 0) < start_of(last.label or 0)
        require(
            not has_subject, "This time may be that of the last part, or of all. Put it first, or split it."
        )
    return waiting(clause)


@builds
def draws_none() -> fx.Effect:
    return fx.Lasting(abilities=(filled(skips("draw cards"), drafts.Someone, fx.YOU),))


@builds
def at_next_turn_edge(player: fx.Player, edge: str, effect: fx.Effect) -> fx.Effect:
    return at_next_turn(edge, player, effect)


@builds
def until_it_leaves(effect: fx.Effect, cards: fx.Cards, leaving: fx.Event) -> fx.Effect:
    """For "give it back when this creature leaves play"."""
    require(
        isinstance(cards, drafts.OwnName | drafts.ThisCard)
        and contains(effect, drafts.Pronoun, drafts.Definite)
    )
    require(contains(effect, drafts.FormerController))
    return when_it_leaves(cards, leaving, effect)


@builds
def until_tide(level: Literal["high", "low"]) -> fx.Duration:
    return fx.Duration(span="while", condition=fx.Not(condition=fx.TideIs(level=level)))


@builds
def becoming_a_copy(card: fx.Cards, original: fx.Cards, duration: fx.Duration | None) -> fx.Effect:
    require(isinstance(card, drafts.OwnName | drafts.ThisCard) and not isinstance(original, fx.Each))
    copy = fx.Modify(cards=card, changes=(fx.CopyOf(of=drafts.SUBJECT),))
    lasting = fx.Lasting(abilities=(copy,), duration=duration or for_good())
    return drafts.Shared(cards=original, effects=(fx.Choose(what=drafts.SUBJECT), lasting))


@builds
def unready_next_turn(cards: fx.Cards, player: fx.Player) -> fx.Effect:
    return fx.Lasting(
        abilities=(cards_have(cards, stays_exhausted(None)),), duration=during_next_turn(player)
    )


@builds
def that_very_turn(*, at: Phrase) -> fx.Duration:
    """In a trigger, it is the turn of the event."""
    said = [word.text for word in at.sentence]
    require(said[0] in ("after", "when", "whenever") and "next" not in said and "," in said[: at.start])
    return fx.Duration()


@builds
def used_by_you_to(way: Act) -> fx.Event:
    return fx.Event(acts=(way,), player=fx.YOU)


@builds
def next_used_has(
    noun: Noun,
    use: fx.Event,
    waits: fx.Duration | None,
    said: tuple[fx.Ability, ...],
    lasts: fx.Duration | None,
    *,
    at: Phrase,
) -> fx.Effect:
    """For "the next creature you fight with this turn gets +3 power", from the start of that fight."""
    require(use.acts == ("fight",) and not noun.plural)
    if lasts is None or lasts.span == "while":
        require(lasts is None or "fight" in at.words[-1:] or "attack" in at.words[-1:])
        statement = drafts.Has(subject=drafts.Pronoun(), abilities=said)
        attackers = noun.plus(fx.ControlledBy(player=fx.YOU)).each()
        return next_time_so(
            fx.Event(acts=use.acts, cards=at.mark(fx.Pick(among=attackers))), waits, statement
        )
    event = at.mark(done_to(use, noun.each()))
    has = drafts.Has(subject=fx.Those(of=event.label), abilities=said)
    return next_time_before(event, waits, fx.Lasting(abilities=(has,), duration=lasts))


@builds
def next_goes_elsewhere(
    noun: Noun,
    played: fx.Event,
    duration: fx.Duration | None,
    done: fx.Effect,
    supplanted: fx.Event,
    *,
    at: Phrase,
) -> fx.Effect:
    """For "the next action you play this turn goes to your archives instead of your discard pile"."""
    event = at.mark(done_to(played, noun.each()))
    return next_time_rather(
        event, duration, drafts.Shared(cards=fx.Those(of=event.label), effects=(done,)), supplanted
    )


@builds
def replacement_for(event: fx.Event, duration: fx.Duration, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """For "if it would be destroyed this turn, purge it instead"."""
    require(contains(effect, drafts.Instead))
    return fx.Lasting(abilities=(triggered_before(event, effect, at=at),), duration=duration)
