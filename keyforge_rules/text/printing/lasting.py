"""Effects that last for a while, or wait for something."""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Step
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.timing import comes_in_a_later_turn, happens_only_once
from keyforge_rules.text.narrowing import STABLE
from keyforge_rules.text.printing import (
    clauses,
    conditions,
    event_tests,
    events,
    players,
    selectors,
    statements,
    triggers,
)
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.shapes import has_only
from keyforge_rules.text.printing.words import listed, spaced, step_name
from keyforge_rules.text.trees import contains

_THIS_TURN = fx.Duration()


def duration(span: fx.Duration, cx: Discourse, *, briefly: bool = False) -> str:
    """As in "until the start of your next turn". With `briefly`, "this turn" is said so."""
    match span.span:
        case "this turn":
            return "this turn" if briefly else "for the remainder of the turn"
        case "indefinitely" if span.until is not None and not briefly:
            return f"until {events.clause(event_tests.as_begun(span.until), cx)}"
        case "indefinitely":
            return "for the remainder of the game"
        case "while":
            return f"while {conditions.condition(span.condition, cx)}" if span.condition else "for now"
        case "while in play":
            with cx.within(Rank.MINOR):
                return f"until {selectors.cards(span.cards or fx.THIS, cx)} leaves play"
    opening = {"during next turn": "during", "until next turn": "until the start of"}.get(
        span.span, "until the end of"
    )
    return f"{opening} {players.whose(span.player or fx.YOU, cx)} next turn"


def lasting(effect: fx.Lasting, cx: Discourse) -> str:
    """The effect as part of a sentence."""
    span, abilities = effect.duration, effect.abilities
    if len(abilities) == 1 and (words := _waiting(abilities[0], effect, cx)):
        return words
    if span.until is not None and _is_for_next_time(effect, span.until):
        return _next_time_so(effect, span.until, cx)
    once = " (once)" if effect.once else ""
    if any(triggers.is_trigger(one) for one in abilities) or (cx.ends_sentence and _leads(effect)):
        return f"{duration(span, cx)}, {statements.joined(abilities, cx, lasting=True)}{once}"
    words = statements.joined(abilities, cx, lasting=True)
    briefly = (
        span.until is None
        and all(isinstance(one, fx.Allow | fx.Cannot) for one in abilities)
        and not contains(effect, fx.Occurrences)
    )
    return f"{statements.unclosed(words)} {duration(span, cx, briefly=briefly)}{once}"


def _is_for_next_time(effect: fx.Lasting, until: fx.Event) -> bool:
    """Whether it is about the event that ends it, and does not just last till then."""
    is_next_key = until.acts == ("forge",) and any(
        isinstance(one, fx.KeyCost) and one.player == until.player for one in effect.abilities
    )
    return effect.duration.span != "indefinitely" or is_next_key or bool(defined_in(until) & used_in(effect))


def _leads(effect: fx.Lasting) -> bool:
    """Whether the duration comes first."""
    if used_in(effect.duration) & defined_in(effect) or effect.duration.until is not None:
        return False
    if len(effect.abilities) != 1 or contains(effect, fx.While):
        return True
    if effect.duration.span == "during next turn":
        return contains(effect, fx.Occurrences) or effect.duration.player in [
            n.player for n in effect.walk() if isinstance(n, fx.Held)
        ]
    return effect.duration.span != "this turn" or not isinstance(effect.abilities[0], fx.Allow)


def _waiting(ability: fx.Ability, effect: fx.Lasting, cx: Discourse) -> str | None:
    span = effect.duration
    if isinstance(ability, fx.Entering) and effect.once:
        return _next_to_enter(ability, span, cx)
    if (
        isinstance(ability, fx.SkipStep)
        and isinstance(ability.player, fx.ThatPlayer)
        and ability.step not in ("ready cards", "draw cards")
        and span == fx.Duration(span="during next turn", player=ability.player)
    ):
        return _skips_next(ability, cx)
    if not isinstance(ability, fx.Triggered | fx.Replacement):
        return None
    event = ability.event
    if (
        span.span == "indefinitely"
        and isinstance(event.cards, STABLE)
        and event.acts == (("leave play",) if effect.once else ("leave archives",))
    ):
        leaves = events.clause(event, cx)
        tests = "".join(f" and {conditions.condition(test, cx)}" for test in event_tests.provisos(event))
        return f"if {leaves}{tests}, {triggers.outcome(ability, cx)}"
    given = any(isinstance(cards, fx.Those | fx.Foe) for cards in (event.cards, event.other))
    if span.span == "indefinitely" and given and effect.once == happens_only_once(event) and cx.sentence:
        return triggers.trigger(ability, cx)
    if not effect.once:
        return None
    if (
        isinstance(ability, fx.Replacement)
        and event == fx.Event(acts=("destroy",), cards=fx.THIS)
        and cx.on_destruction
    ):
        return triggers.outcome(ability, cx)
    if event == fx.Event(acts=("end turn",)) and span == _THIS_TURN:
        return f"at the end of the turn, {triggers.outcome(ability, cx)}"
    if event == fx.Event(acts=("end turn",), player=fx.YOU) and span.span == "indefinitely":
        return f"at the end of your turn, {triggers.outcome(ability, cx)}"
    if span.span == "during next turn" and span.player and (words := _on_next_turn(ability, span.player, cx)):
        return words
    foreseen = isinstance(ability, fx.Replacement) or ability.before
    happens = (
        events.clause(event, cx, "would") if foreseen else events.clause(event_tests.as_begun(event), cx)
    )
    later = comes_in_a_later_turn(event, cx.roots[0])
    period = "" if later and span.span == "indefinitely" else duration(span, cx, briefly=True)
    opening = spaced("the next time", happens, period)
    return f"{opening}, {triggers.provisos(event, cx)}{triggers.outcome(ability, cx)}"


def _on_next_turn(ability: fx.Triggered | fx.Replacement, who: fx.Player, cx: Discourse) -> str | None:
    event, effect = ability.event, ability.effect
    if event.acts in (("start turn",), ("end turn",)) and event.player == who:
        return f"at {events.moment(event, cx).removesuffix('turn')}next turn, {triggers.outcome(ability, cx)}"
    match event, effect:
        case fx.Event(values=fx.ValuesExcept(values=fx.EveryValue(where=None), but=house)), _ if (
            not isinstance(house, fx.ValuesOf)
        ):
            missed = event.replace(values=house)
        case fx.Event(acts=("end turn",), player=None), fx.If(
            condition=fx.Compare(left=fx.Occurrences(event=missed), comparison="==")
        ):
            effect = effect.then
        case _:
            return None
    subject = players.subject(missed.player or who, cx)
    deed = events.deed(missed, cx, subject, "plain")
    period = f"during {players.whose(who, cx)} next turn"
    return f"if {subject.does('do not')} {deed} {period}, {clauses.inline(effect, cx)}"


def _next_to_enter(entering: fx.Entering, span: fx.Duration, cx: Discourse) -> str:
    event, states = entering.event, listed(entering.states)
    if event.acts != ("enter play",) and has_only(entering, "event", "states", "counters", "place"):
        cx.in_test = True
        noun = selectors.cards(
            events.described(event), cx, "member", known_as=fx.Those(of=event.label or 0)
        ).text
        cx.in_test = False
        plays = statements.brought_in(event, cx)
        period = duration(span, cx, briefly=True)
        how = statements.how_entering(entering, cx)
        return f"the next {noun.removeprefix('each ')} {plays} {period} enters play {how}"
    words = f"the next time {events.clause(event, cx)} {duration(span, cx, briefly=True)}"
    how = ", ".join(filter(None, ("anywhere in your battleline" * entering.anywhere, states)))
    return f"{words}, {'you may have it enter' if entering.optional else 'it enters play'} {how or 'play'}"


def _next_time_so(effect: fx.Lasting, until: fx.Event, cx: Discourse) -> str:
    """As in "the next time a creature is used this turn, it cannot reap"."""
    match effect.abilities:
        case (fx.KeyCost(color=None) as cost,) if until == fx.Event(acts=("forge",), player=cost.player):
            period = effect.duration.span != "indefinitely" and duration(effect.duration, cx, briefly=True)
            return statements.joined((cost,), cx).replace("keys cost", spaced("next key", period, "costs"))
    opening = f"the next time {events.clause(until, cx)} {duration(effect.duration, cx, briefly=True)}"
    others = isinstance(until.cards, fx.Those) and any(
        isinstance(one, fx.Modify) and one.cards != until.cards for one in effect.abilities
    )
    said = statements.joined(effect.abilities, cx, lasting=True, subject="" if others else "it")
    return f"{opening}, {said}"


def in_one_phrase(branch: fx.If, cx: Discourse) -> Callable[[], str] | None:
    """How to say a branch that only tells apart two times, such as now and later this turn, if it is one."""
    match branch.condition, branch.then, branch.otherwise:
        case fx.PlayerIs(state="active", player=who), fx.Lasting() as now, fx.Lasting() as later:
            if _is_next_step(branch):
                return lambda: _during_next_step(now, who, cx)
            through = fx.Duration(span="through next turn", player=who)
            if now.duration == _THIS_TURN and later == now.replace(duration=through):
                return lambda: lasting(later, cx).replace(" next turn", " turn", 1)
        case fx.Compare(left=fx.Occurrences(event=event)), effect, fx.Lasting(once=True) as waiting:
            if waiting == fx.Lasting(abilities=(fx.Triggered(event=event, effect=effect),), once=True):
                return lambda: f"if {events.clause(event, cx)} this turn, {clauses.inline(effect, cx)}"
    return None


def _is_next_step(branch: fx.If) -> bool:
    """Whether it is "during its controller's next step": this turn's if that is still to come."""
    match branch:
        case fx.If(
            condition=fx.PlayerIs(state="active", player=who),
            then=fx.Lasting() as now,
            otherwise=fx.Lasting() as later,
        ):
            steps = _steps_in(now)
            same = (
                now.abilities == later.abilities
                and now.duration == _THIS_TURN
                and later.duration.player == who
            )
            return same and len(steps) == 1 and None not in steps
    return False


def _steps_in(effect: fx.Effect) -> set[Step | None]:
    steps = {node.step for node in effect.walk() if isinstance(node, fx.Event | fx.SkipStep)}
    return steps | ({"draw cards"} if contains(effect, fx.HandSize) else set())


def _during_next_step(effect: fx.Lasting, who: fx.Player, cx: Discourse) -> str:
    (step,) = _steps_in(effect)
    match effect.abilities:
        case (fx.SkipStep() as skip,) if skip.player == who:
            return _skips_next(skip, cx)
    words = statements.joined(effect.abilities, cx, lasting=True).rpartition(" during ")[0]
    return f"{words} during {players.whose(who, cx)} next {step_name(step or 'main')}"


def _skips_next(skip: fx.SkipStep, cx: Discourse) -> str:
    who = players.subject(skip.player, cx)
    return who.does(f"skip {players.own(skip.player)} next {step_name(skip.step)}")
