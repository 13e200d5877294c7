"""Timing windows: the abilities that answer one moment, resolved in the active player's order (TEXT-4)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from keyforge_rules.effects.terms import Timing
from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.index import InForce
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import BORROWED, NOBODY, UNRECORDED, Happening, Outcome, Scope
from keyforge_rules.engine.core.reporting import record_unlogged
from keyforge_rules.engine.core.rules import TimedRule, TriggerRule
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Task, awaiting, later, task
from keyforge_rules.engine.core.terms import BATCHES, PARTING, AnyAct
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import (
    before_ability_ends,
    draw_ration,
    handle_of,
    has_ration_left,
    scope_of,
    start_ability,
    use_up,
)
from keyforge_rules.engine.procedures.interrupts import answering, forbidden, from_supply, replaced
from keyforge_rules.engine.procedures.runaway import LOOKS_A_TASK, out_of_work
from keyforge_rules.engine.procedures.triggers import parting_triggers, repeaters, with_more_cards


@dataclass(slots=True)
class Window:
    """One timing point: the triggers after (or `before`) some `happenings`, and the abilities of `card` with
    one `timing`.

    `you` is by default that card's controller. `keyword_triggers` are the work of assault and hazardous, each
    with its card. Cards that entered play after the ref `newest` do not see the window (DEST-6).
    One that `ends_batch` is only for the triggers on "one or more" cards: see `open_batch`.
    """

    happenings: tuple[Happening, ...]
    card: int = NOBODY
    timing: Timing | Literal[""] = ""
    you: int = NOBODY
    before: bool = False
    keyword_triggers: tuple[tuple[int, Task], ...] = ()
    newest: int | None = None
    ends_batch: bool = False


class WaitingAbility(NamedTuple):
    """An ability that is due in a window.

    `serial` is that of the happening which a trigger answers. With no `rule`, it is the number of one of the
    window's keyword triggers.
    """

    rule: TimedRule | TriggerRule | None
    scope: Scope
    serial: int = UNRECORDED

    def identity(self) -> tuple[object, int, int, int, int]:
        """What is the same each time that a window finds this instance of an ability, for this happening."""
        return self.rule, self.serial, self.scope.this, self.scope.giver, self.scope.stamp


def open_window(state: State, window: Window) -> None:
    """Resolve the window next. What is in it is only settled when its time comes."""
    state.push(_resolve_window, window, state.clock, ())


def open_window_at(
    state: State,
    height: int,
    happenings: tuple[Happening, ...],
    card: int = NOBODY,
    timing: Timing | Literal[""] = "",
    *,
    you: int = NOBODY,
    newest: int | None = None,
) -> None:
    """`open_window`, beneath the tasks that were pushed since there were `height` of them.

    If nothing at all comes before it, what it will hold is known now, and an empty one is left out.
    """
    if (
        (timing and timing in state.pieces[card].current.timed)
        or len(state.tasks) > height
        or state.decision is not None
        or not state.is_settled()
        or _may_have_triggers(state, happenings)
    ):
        window = Window(happenings, card, timing, you, newest=newest)
        state.tasks.insert(height, later(_resolve_window, window, state.clock, ()))


def _may_have_triggers(state: State, happenings: tuple[Happening, ...]) -> bool:
    """A quick test of whether a trigger might answer any of them."""
    for happening in happenings:
        if happening.act in state.index.triggers or (
            happening.card != NOBODY and happening.act in state.pieces[happening.card].current.own_acts
        ):
            return True
    return PARTING in state.heeded


def open_batch(state: State, acts: tuple[AnyAct, ...]) -> None:
    """The work that is pushed next goes card by card. Triggers on "one or more" cards wait for its end."""
    if BATCHES in state.heeded:
        state.push(_end_batch, acts, len(state.turn.history))


@task("end_batch")
def _end_batch(state: State, acts: tuple[AnyAct, ...], start: int) -> None:
    happenings = tuple([happening for happening in state.turn.history[start:] if happening.act in acts])
    open_window(state, Window(happenings, ends_batch=True))


def _is_in_open_batch(state: State, happening: Happening) -> bool:
    batches = [arguments[0] for work, arguments in state.tasks if work is _end_batch]
    return any(isinstance(acts, tuple) and happening.act in acts for acts in batches)


@task("window")
def _resolve_window(state: State, window: Window, opened: int, done: tuple[WaitingAbility, ...]) -> None:
    """Resolve one more ability. Looking afresh each time lets abilities join the window, or drop out."""
    if done and _is_spent(state, window, done[-1]):
        return
    answers = _answering_window(state, window, opened)
    if len(answers) == 1 and not done:
        _resolve_waiting(state, window, opened, done, answers[0])
    elif answers and tuple(answers) != done:
        _offer_unresolved(state, window, opened, done, answers)


def _is_spent(state: State, window: Window, latest: WaitingAbility) -> bool:
    """A quick test for the usual case: the card's one ability has resolved, and nothing else could answer."""
    if not window.timing or window.before:
        return False
    timed = state.pieces[window.card].current.timed.get(window.timing, ())
    return (
        len(timed) == 1
        and timed[0].rule is latest.rule
        and timed[0].giver == latest.scope.giver
        and not _may_have_triggers(state, window.happenings)
    )


def _offer_unresolved(
    state: State, window: Window, opened: int, done: tuple[WaitingAbility, ...], answers: list[WaitingAbility]
) -> None:
    if out_of_work(state, len(answers) // LOOKS_A_TASK):
        return
    unmatched: dict[object, int] = {}
    for ability in done:
        unmatched[ability.identity()] = unmatched.get(ability.identity(), 0) + 1
    distinct: dict[object, WaitingAbility] = {}
    for ability in answers:
        if unmatched.get(identity := ability.identity()):
            unmatched[identity] -= 1
        elif not _amber_is_gone(state, ability):
            distinct.setdefault(identity, ability)
    due = list(distinct.values())
    if not due:
        return
    # A timed ability that its card has lost is a new one if it is gained again.
    done = tuple(
        [past for past in done if not (isinstance(past.rule, TimedRule) and unmatched[past.identity()])]
    )
    if len(due) == 1:
        _resolve_waiting(state, window, opened, done, due[0])
    else:
        then = awaiting(_resolve_next, window, opened, done, tuple(due))
        ask(state, "order", "resolve", order_options(state, due), then)


def _amber_is_gone(state: State, ability: WaitingAbility) -> bool:
    """Whether the ability would take the æmber of a happening, and another has done so."""
    takes = isinstance(ability.rule, TriggerRule) and ability.rule.takes is not None
    return takes and ability.serial in state.turn.emptied


@task("note_taking")
def _note_taking(state: State, label: int, serial: int) -> None:
    """A capture that came from the common supply leaves the æmber in the pool."""
    moved = state.turn.history[serial]
    capture = Happening("capture", 1 - moved.player, amount=moved.amount, victim=moved.player)
    if state.scope[label].amount and not (moved.act == "gain" and from_supply(state, capture)):
        state.turn.emptied += (serial,)


def order_options(state: State, abilities: Sequence[WaitingAbility]) -> list[Option]:
    """The options of a decision on which ability resolves next."""
    return [
        Option(
            "next",
            handle_of(state, ability.scope),
            index,
            None if ability.rule is None else ability.rule.effect.node,
        )
        for index, ability in enumerate(abilities)
    ]


def timed_abilities(piece: Piece, timing: Timing, you: int) -> InForce[TimedRule]:
    """The abilities that a card now has under one timing."""
    found = []
    for ability in piece.current.timed.get(timing, ()):
        rule = ability.rule
        assert isinstance(rule, TimedRule)
        found.append((rule, scope_of(piece, ability, you)))
    return found


def _answering_window(state: State, window: Window, opened: int) -> list[WaitingAbility]:
    """All that answers the window now, resolved or not. It was `opened` at that stamp."""
    found = _keyword_triggers_left(state, window) if window.keyword_triggers else []
    timing = window.timing
    if timing and timing in (piece := state.pieces[window.card]).current.timed and not piece.gone:
        you = piece.controller if window.you == NOBODY else window.you
        for timed, scope in timed_abilities(piece, timing, you):
            found.append(WaitingAbility(timed, scope))
    filed = state.index.before if window.before else state.index.triggers
    parting = PARTING in state.heeded
    for happening in window.happenings:
        if not (parting or happening.act in filed) and (
            happening.card == NOBODY or happening.act not in state.pieces[happening.card].current.own_acts
        ):
            continue
        answers = answering(state, TriggerRule, filed, happening)
        for rule, scope in answers + parting_triggers(state, happening) if parting else answers:
            if rule.before != window.before or (window.newest is not None and scope.this > window.newest):
                continue
            if scope.stamp > opened and _is_for_next_time(state, scope):
                continue
            if rule.repeats and _repeats_in_a_row(state, rule, scope):
                continue
            scope = _of_this_stay(state, scope) if rule.from_pile else scope
            if not rule.event.together:
                found += [] if window.ends_batch else [WaitingAbility(rule, scope, happening.serial)]
            elif window.ends_batch or not _is_in_open_batch(state, happening):
                _gather(found, rule, scope, happening.serial)
    return found


def _keyword_triggers_left(state: State, window: Window) -> list[WaitingAbility]:
    """An attacker that leaves play loses its own, like its Before Fight: abilities (FIGHT-3)."""
    return [
        WaitingAbility(None, state.pieces[ref].scope, index)
        for index, (ref, _) in enumerate(window.keyword_triggers)
        if ref != window.card or not state.pieces[ref].gone
    ]


def _gather(found: list[WaitingAbility], rule: TriggerRule, scope: Scope, serial: int) -> None:
    """Add a trigger on "one or more" cards to those found, or else add the card to it."""
    instance = (scope.this, scope.giver, scope.stamp)
    for index, first in enumerate(found):
        if first.rule is rule and (first.scope.this, first.scope.giver, first.scope.stamp) == instance:
            found[index] = first._replace(scope=with_more_cards(rule, first.scope, scope))
            return
    found.append(WaitingAbility(rule, scope, serial))


def _repeats_in_a_row(state: State, rule: TriggerRule, scope: Scope) -> bool:
    """Whether a trigger that `repeats` is not in the window, but has others resolve twice (TEXT-26)."""
    return rule.repeats == "icons" or not _is_for_next_time(state, scope)


def _is_for_next_time(state: State, scope: Scope) -> bool:
    return any(lasting.once and lasting.scope.stamp == scope.stamp for lasting in state.lasting)


def _of_this_stay(state: State, scope: Scope) -> Scope:
    """An ability that works from a pile is a new one each time that its card comes back there (TEXT-4)."""
    if scope.stamp:
        return scope
    exits = sum(
        past.act == "leave play" and state.pieces[past.card].card == scope.this for past in state.turn.history
    )
    return Scope(scope.this, scope.you, scope.giver, -exits, scope.bound)


@task("resolve_next")
def _resolve_next(
    state: State,
    option: Option,
    window: Window,
    opened: int,
    done: tuple[WaitingAbility, ...],
    due: tuple[WaitingAbility, ...],
) -> None:
    _resolve_waiting(state, window, opened, done, due[number(option)])


def _resolve_waiting(
    state: State, window: Window, opened: int, done: tuple[WaitingAbility, ...], ability: WaitingAbility
) -> None:
    state.push(_resolve_window, window, opened, (*done, ability))
    rule = ability.rule
    if rule is None:
        _, work = window.keyword_triggers[ability.serial]
        state.tasks.append(work)
    elif isinstance(rule, TimedRule):
        if window.timing in state.index.triggers:
            state.push(_resolve_again, window, rule, ability.scope)
        resolve_timed(state, rule, ability.scope, window.timing)
    else:
        use_up(state, rule, ability.scope)
        start_ability(state, rule.effect, ability.scope, last=draw_ration(state, rule, ability.scope))
        if (
            rule.takes is not None and ability.serial != UNRECORDED and state.scope is ability.scope
        ):  # it began
            before_ability_ends(state, later(_note_taking, rule.takes, ability.serial))


@task("resolve_again")
def _resolve_again(state: State, window: Window, rule: TimedRule, own: Scope) -> None:
    """Resolve the ability once more for each card that says so by now (TEXT-4, TEXT-26)."""
    for happening in window.happenings:
        for trigger, scope in repeaters(state, happening, window.timing):
            if _repeats_in_a_row(state, trigger, scope):
                state.push(resolve_timed, rule, own, window.timing)


@task("resolve_timed")
def resolve_timed(state: State, rule: TimedRule, scope: Scope, timing: str) -> None:
    """Resolve an ability such as "Play:", unless that is forbidden or replaced."""
    index = state.index
    if rule.per_turn and not has_ration_left(state, rule, scope):
        return
    if "resolve ability" in index.bans or "resolve ability" in index.replacements:
        proposal = Happening("resolve ability", scope.you, scope.this, value=timing)
        if forbidden(state, proposal) or replaced(
            state, proposal, later(start_ability, rule.effect, scope, timing)
        ):
            return
    if "resolve ability" in state.heeded:
        record_unlogged(state, Happening("resolve ability", scope.you, scope.this, value=timing))
    if "resolve ability" in index.triggers:
        open_window(state, Window((Happening("resolve ability", scope.you, scope.this, value=timing),)))
    start_ability(state, rule.effect, scope, timing, last=draw_ration(state, rule, scope))


@task("resolve_one_of")
def resolve_one_of(state: State, ref: int, timing: Timing, you: int) -> None:
    """Resolve one of a card's abilities with that timing: whichever the active player picks."""
    piece = state.pieces[ref]
    found: InForce[TimedRule] = []
    for rule, scope in timed_abilities(piece, timing, you):
        if piece.live and piece.controller != you:  # USE-6
            scope = scope.binding(BORROWED, Outcome((ref,)))
        if (rule, scope) not in found:
            found.append((rule, scope))
    if len(found) == 1:
        state.push(resolve_timed, *found[0], timing)
    elif found:
        due = tuple([WaitingAbility(rule, scope) for rule, scope in found])
        then = awaiting(_resolve_picked, due, timing)
        ask(state, "order", timing, order_options(state, due), then, source=ref)


@task("resolve_picked")
def _resolve_picked(state: State, option: Option, due: tuple[WaitingAbility, ...], timing: Timing) -> None:
    ability = due[number(option)]
    assert isinstance(ability.rule, TimedRule)
    resolve_timed(state, ability.rule, ability.scope, timing)
