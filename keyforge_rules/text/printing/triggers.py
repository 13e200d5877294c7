"""Abilities that wait for an event: triggers and replacements."""

from __future__ import annotations

import re

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOVES
from keyforge_rules.text.narrowing import can_recur
from keyforge_rules.text.printing import amounts, clauses, conditions, event_tests, events, players, selectors
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.shapes import has_only, parts_of
from keyforge_rules.text.printing.words import AMBER, icon_name, indefinite, ordinal, spaced

_ONE_BY_ONE = (("place counters",), ("remove counters",), ("gain chains",), ("shed chains",))
Waiting = fx.Triggered | fx.Replacement


def is_trigger(ability: fx.Ability) -> bool:
    """Whether its words end in an effect, which would take in whatever came after."""
    return isinstance(ability, fx.Triggered | fx.Replacement | fx.Standing | fx.AtWill)


def as_said(ability: fx.Triggered, cx: Discourse) -> fx.Triggered:
    """The trigger, without the loop that "after a counter is placed" implies."""
    event, effect = ability.event, ability.effect
    if event.acts in _ONE_BY_ONE and isinstance(effect, fx.Times) and effect.label is None:
        cx.each_counter = effect.count == fx.ThatAmount(of=event.label or 0)
        return ability.replace(effect=effect.effect) if cx.each_counter else ability
    return ability


def opening(ability: Waiting, cx: Discourse) -> str:
    """The words before the effect, with their comma."""
    event, turn = ability.event, ""
    tests = event.where.conditions if isinstance(event.where, fx.And) else (event.where,)
    last = tests[-1]
    whose = last.player if isinstance(last, fx.PlayerIs) and last.state == "active" else None
    leads = event.player or event.step or events.is_moment(event) or len(tests) > 1
    if whose and (whose == fx.OPPONENT or (whose == fx.YOU and leads)):
        turn = f"during {players.whose(whose, cx)} turn, "
        cx.players.clear()
        rest = tests[:-1]
        event = event.replace(where=fx.And(conditions=rest) if len(rest) > 1 else rest[0] if rest else None)
    return f"{ration(ability)}{turn}{_when(ability, event, cx)}, {provisos(event, cx)}"


def ration(ability: Waiting | fx.Timed | fx.AtWill) -> str:
    """As in "once per turn", with its comma, if the ability is so limited."""
    times = {1: "once", 2: "twice"}.get(ability.per_turn or 0, f"{ability.per_turn} times")
    return f"{times} per turn, " if ability.per_turn else ""


def provisos(event: fx.Event, cx: Discourse) -> str:
    """The event's further conditions, each with its comma."""
    tests = [conditions.condition(test, cx) for test in event_tests.provisos(event)]
    return f"if {' and '.join(tests)}, " if tests else ""


def _when(ability: Waiting, event: fx.Event, cx: Discourse) -> str:
    if events.is_moment(event):
        return f"at {events.moment(event, cx)}"
    if event.acts == ("set up",):
        return "before drawing starting hands"
    if isinstance(ability, fx.Triggered):
        if not ability.before and _is_counted_in_times(event):
            once = events.clause(event.replace(nth=None), cx)
            return f"the {ordinal(event.nth or 1)} time {once} each turn"
        if not ability.before:
            return f"after {events.clause(event_tests.as_begun(event), cx)}"
        if event.acts == ("fight",) and not event.player and not event.nth:
            return f"when {_attack(events.clause(event, cx))}"
        return (
            f"before {events.clause(event, cx)}"
            if event.acts == ("play",)
            else f"when {events.clause(event, cx, 'would')}"
        )
    if (
        event.acts == ("resolve icon",)
        and event.player == fx.YOU
        and has_only(event, "acts", "player", "icon")
    ):
        return f"when resolving {indefinite(icon_name(event.icon))}"
    if _replaces_play_effect(ability):
        played = event.replace(acts=("play",), timing=None)
        return f"when {events.clause(played, cx)}, instead of resolving its play effect"
    return f"when {events.clause(event, cx, 'would')}"


def _is_counted_in_times(event: fx.Event) -> bool:
    """Whether "after 2 creatures are dealt damage" would be wrong, as one creature may be so twice."""
    of_cards = isinstance(event.cards, fx.Each) and event.player is None and (event.nth or 0) > 1
    return of_cards and can_recur(event) and not MOVES.issuperset(event.acts)


def _attack(fight: str) -> str:
    """The words for a fight, as it begins."""
    return re.sub(r"\b(is used to fight|fights)\b", "attacks", fight, count=1)


def _replaces_play_effect(ability: Waiting) -> bool:
    event = ability.event
    return (
        isinstance(ability, fx.Replacement)
        and (event.acts, event.timing) == (("resolve ability",), "play")
        and not ability.optional
        and bool(event.cards)
    )


def outcome(ability: Waiting, cx: Discourse) -> str:
    """The effect, within the sentence."""
    effect, cx.event = ability.effect, ability.event
    if isinstance(ability, fx.Triggered) or _replaces_play_effect(ability):
        return clauses.inline(effect, cx)
    if ability.optional:
        first = parts_of(effect)[0]
        effect = fx.May(effect=effect, player=first.player if isinstance(first, fx.PlayerVerb) else fx.YOU)
    if ability.event.acts == ("damage",) and isinstance(parts_of(ability.effect)[0], fx.Cancel):
        return clauses.inline(effect, cx)
    if ability.also and isinstance(effect, fx.MakeToken | fx.Draw | fx.Gain | fx.GainChains):
        return re.sub(r" (an? |(?=\d))", " an additional ", clauses.inline(effect, cx), count=1)
    words = clauses.inline(effect, cx, last=False)
    if ability.event.player == fx.OPPONENT and isinstance(effect, fx.Lose | fx.GainChains):
        words = re.sub(r"^(?=(lose|gain) )", "you ", words)  # or else the loss might be theirs
    return f"{words} {'as well' if ability.also else 'instead'}"


def trigger(ability: Waiting, cx: Discourse) -> str:
    """The whole ability, within a sentence."""
    ability = as_said(ability, cx) if isinstance(ability, fx.Triggered) else ability
    return special(ability, cx) or opening(ability, cx) + outcome(ability, cx)


def _sends_spoils(ability: Waiting) -> bool:
    """Whether it says where the æmber or counters of a departing creature go."""
    along = (
        isinstance(ability, fx.Replacement)
        and ability.also
        and ability.event.acts in (("destroy",), ("leave play",))
    )
    return along and isinstance(ability.effect, fx.MoveCounters | fx.RemoveCounters)


def special(ability: Waiting, cx: Discourse) -> str | None:
    """The wording of its own that an ability about æmber or damage has, if it has one."""
    event, effect = ability.event, ability.effect
    carried = fx.ThatAmount(of=event.label or 0)
    if _sends_spoils(ability):
        dying = f"when {events.clause(ability.event, cx)}, {provisos(ability.event, cx)}"
        spared = getattr(effect, "counter", None) == "amber" and "instead of to its opponent"
        return spaced(f"{ration(ability)}{dying}{clauses.inline(effect, cx, last=not spared)}", spared)
    if isinstance(ability, fx.Triggered):
        paid = (
            not ability.per_turn
            and event.acts == ("forge",)
            and event.player
            and has_only(event, "acts", "player")
        )
        if paid and event.player and effect == fx.Gain(amount=carried):
            return f"you get all {AMBER} spent by {players.player(event.player, cx)} when forging keys"
        return None
    if ability.optional or ability.per_turn or event.where or event.nth or event.least:
        return None
    if event.acts == ("gain",) and event.cards:
        return None
    if event.acts == ("damage",) and event.cards and isinstance(effect, fx.DealDamage):
        return _damage(ability, effect, cx) if has_only(effect, "cards", "amount") else None
    match effect:
        case fx.TakeFromSupply():
            fate = "taken from the common supply"
        case fx.TakeFromCards() if event.player:
            gained = spaced(players.subject(event.player, cx), "would gain", events.gaining(event, "from"))
            source = f"{AMBER} on {selectors.cards(effect.cards, cx, 'plural')}"
            return f"any {AMBER} {gained} may be taken from {source} instead of the common supply"
        case fx.Steal() if effect == fx.Steal(amount=carried):
            fate = "stolen from your opponent"
        case fx.Capture() if effect.amount == carried and has_only(effect, "cards", "amount"):
            fate = "captured by"
        case _:
            return None
    if event.acts == ("gain",) and event.player:
        gained = spaced(players.subject(event.player, cx), "would gain", events.gaining(event, "from"))
        words = f"any {AMBER} {gained}"
    elif events.is_about_amber(event):
        words = f"each {events.clause(event, cx, 'would').replace(' would ', ' that would ', 1)}"
    else:
        return None
    return spaced(
        words, "is", fate, isinstance(effect, fx.Capture) and selectors.cards(effect.cards, cx), "instead"
    )


def _damage(ability: fx.Replacement, effect: fx.DealDamage, cx: Discourse) -> str | None:
    event = ability.event
    carried = fx.ThatAmount(of=event.label or 0)

    def dealt() -> str:
        return events.some_damage(event, cx)

    if effect.amount == carried:
        words, target = dealt(), selectors.cards(effect.cards, cx)
        return (
            f"{words} is also dealt to {target}" if ability.also else f"{words} is dealt to {target} instead"
        )
    if effect.cards != fx.Those(of=event.label or 0):
        return None
    match effect.amount:
        case fx.Product(each=fx.Number(value=2), per=fx.ThatAmount()):
            return f"double all {dealt()}"
        case fx.Sum(parts=(fx.ThatAmount(), fx.Number(value=more))):
            return f"{dealt()} is increased by {more}"
        case fx.Excess(amount=fx.ThatAmount(), over=fx.Number(value=less)):
            return f"{dealt()} is reduced by {less}"
        case fx.Sum(parts=(fx.ThatAmount(), more)) if rate := _rate_in(more, cx):
            return f"{dealt()} is increased by {amounts.figure(rate.each, cx)} {amounts.for_each(rate, cx)}"
        case fx.Excess(amount=fx.ThatAmount(), over=less) if rate := _rate_in(less, cx):
            return f"{dealt()} is reduced by {amounts.figure(rate.each, cx)} {amounts.for_each(rate, cx)}"
        case fx.Fraction(amount=fx.ThatAmount(), divisor=2, rounding=way):
            return f"{dealt()} is halved (rounding {way})"
        case fx.Bounded(amount=fx.ThatAmount(), least=None, most=most):
            return f"{dealt()} is reduced to {most}"
    return None


def _rate_in(amount: fx.Amount, cx: Discourse) -> amounts.Rate | None:
    return amounts.Rate(fx.ONE, amount) if amounts.is_countable(amount, cx) else amounts.rate_in(amount, cx)
