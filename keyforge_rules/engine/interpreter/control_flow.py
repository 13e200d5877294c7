"""Effects made of other effects: sequences, branches, options and loops."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, card_options, chosen, number
from keyforge_rules.engine.core.progress import Resolving
from keyforge_rules.engine.core.records import EARLIER, NOBODY, RETARGET, Outcome, Scope
from keyforge_rules.engine.core.reporting import credit, expect
from keyforge_rules.engine.core.rules import Action, CompiledEffect, Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Task, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.bindings import bindings_of, outcome_of
from keyforge_rules.engine.interpreter.costs import enough_cards
from keyforge_rules.engine.interpreter.performing import action_of, effect_of
from keyforge_rules.engine.interpreter.preparing import is_choice, swapped
from keyforge_rules.engine.procedures.abilities import goes_on_for_ever
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    amount_of,
    cards_of,
    condition_of,
    label_of,
    players_of,
    references,
)
from keyforge_rules.engine.queries.selectors import follow, member_label
from keyforge_rules.engine.queries.values import holding

Gathered = dict[int, Outcome]

_MOST_ROUNDS: Final = 500
_ORDER_MATTERS: Final = (fx.Use, fx.Play, fx.PutIntoPlay, fx.ResolveAbility)


def _running(label: int | None, effects: list[CompiledEffect]) -> list[Task]:
    """The work of doing the steps, and of telling a label what they did between them."""
    work = [effect.task for effect in effects]
    return (
        work
        if label is None
        else [*work, later(_sum_up, label, tuple(label_of(effect.node) for effect in effects))]
    )


@task("sum_up")
def _sum_up(state: State, label: int, parts: tuple[int, ...]) -> None:
    outcome = state.scope[label]._replace(shortfall=0 if parts else 1)
    for part in parts:
        outcome = outcome.plus(state.scope[part])
    state.scope = state.scope.binding(label, outcome)


def _forget(state: State, effect: CompiledEffect) -> None:
    """An effect that is skipped has done nothing, whatever it did in an earlier round."""
    scope = state.scope
    if any(label in scope.bound for label in effect.labels):
        bound = {label: outcome for label, outcome in scope.bound.items() if label not in effect.labels}
        state.scope = scope.with_labels(bound)


@action_of.register(fx.Sequence)
def _sequence(node: fx.Sequence) -> Action:
    work = _running(node.label, [effect_of(effect) for effect in node.effects])[::-1]
    return lambda state, scope: state.tasks.extend(work)


@action_of.register(fx.If)
def _if(node: fx.If) -> Action:
    holds, then = condition_of(node.condition), effect_of(node.then)
    otherwise = [] if node.otherwise is None else [effect_of(node.otherwise)]
    if_so, if_not = _running(node.label, [then]), _running(node.label, otherwise)

    def branch(state: State, scope: Scope) -> None:
        if holds(state, scope):
            state.push_all(*if_so)
        else:
            _forget(state, then)
            state.push_all(*if_not)

    return branch


@action_of.register(fx.May)
def _may(node: fx.May) -> Action:
    effect = effect_of(node.effect)
    options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
    return lambda state, scope: ask(state, "confirm", effect.purpose, options, _accept, effect, node.label)


@task("accept")
def _accept(state: State, option: Option, effect: CompiledEffect, label: int | None) -> None:
    _forget(state, effect)
    state.push_all(*_running(label, [effect] if option.action == "yes" else []))


@action_of.register(fx.ChooseOne)
def _choose_one(node: fx.ChooseOne) -> Action:
    effects = tuple(effect_of(effect) for effect in node.options)
    options = [Option("option", None, index, effect) for index, effect in enumerate(node.options)]
    chooser = players_of(fx.ActivePlayer() if node.player == fx.YOU else node.player)  # TEXT-3

    def choose(state: State, scope: Scope) -> None:
        for player in chooser(state, scope)[:1]:
            ask(state, "option", "choose one", options, _take_option, effects, node.label, player=player)

    return choose


@task("take_option")
def _take_option(
    state: State, option: Option, effects: tuple[CompiledEffect, ...], label: int | None
) -> None:
    state.push_all(*_running(label, [effects[number(option)]]))


@action_of.register(fx.Choose)
def _choose(node: fx.Choose) -> Action:
    what = outcome_of(node.what)

    def choose(state: State, scope: Scope) -> None:
        if node.label is not None:
            outcome = what(state, scope)
            expect(state, node.label, 1)
            credit(state, node.label, int(bool(outcome.cards or outcome.players or outcome.values)))
            state.scope = state.scope.binding(
                node.label, outcome._replace(shortfall=state.scope[node.label].shortfall)
            )

    return choose


def _gather(state: State, body: CompiledEffect, gathered: Gathered) -> Gathered:
    """Add what the round just done has bound to what the earlier ones did."""
    bound = state.scope.bound
    now = {label: bound[label] for label in body.labels if label in bound}
    _forget(state, body)
    return {
        **gathered,
        **{
            label: gathered[label].plus(outcome) if label in gathered else outcome
            for label, outcome in now.items()
        },
    }


def _may_go_round(state: State) -> bool:
    """Loops inside loops multiply, so all those of one move share a budget."""
    state.resolved += 1
    return state.resolved <= 10 * _MOST_ROUNDS


def _close_loop(state: State, body: CompiledEffect, gathered: Gathered, label: int | None) -> None:
    if gathered:
        scope = state.scope
        state.scope = scope.with_labels({**scope.bound, **gathered})
    if label is not None and body.label is not None:
        _sum_up(state, label, (body.label,))


@action_of.register(fx.Times)
def _times(node: fx.Times) -> Action:
    count, body = amount_of(node.count), effect_of(node.effect)
    if isinstance(node.count, fx.Number) and node.count.value > _MOST_ROUNDS:
        raise UnsupportedError(f"an effect can be done at most {_MOST_ROUNDS} times")
    return lambda state, scope: _next_time(
        state, body, min(count(state, scope), _MOST_ROUNDS), {}, node.label
    )


@task("next_time")
def _next_time(state: State, body: CompiledEffect, left: int, gathered: Gathered, label: int | None) -> None:
    gathered = _gather(state, body, gathered)
    if left > 0 and _may_go_round(state):
        state.push_all(body.task, later(_next_time, body, left - 1, gathered, label))
    else:
        _close_loop(state, body, gathered, label)


@action_of.register(fx.ForEach)
def _for_each(node: fx.ForEach) -> Action:
    over, body, member = outcome_of(node.over), effect_of(node.effect), member_label(node.over)
    ordered = not isinstance(node.over, fx.Pick) and any(
        isinstance(part, _ORDER_MATTERS) for part in node.effect.walk()
    )

    discards = any(isinstance(part, fx.Discard) for part in node.effect.walk())
    assert member is not None  # `prepare` gave it one

    def loop(state: State, scope: Scope) -> None:
        whole = over(state, scope)
        if isinstance(node.over, fx.Cards):
            members = [
                Outcome((ref,), players=(state.pieces[ref].controller,), amount=1) for ref in whole.cards
            ]
        elif isinstance(node.over, fx.Player):
            members = [Outcome(players=(player,)) for player in whole.players]
            if discards and len(members) == 2 and _discards_are_watched(state):  # DISC-1
                options = [Option("player", None, player) for player in whole.players]
                ask(
                    state,
                    "player",
                    "discard first",
                    options,
                    _start_member,
                    body,
                    member,
                    tuple(members),
                    {member: whole},
                    node.label,
                    False,
                )
                return
        else:
            members = [holding(whole.attribute, [value]) for value in whole.values]

        _next_member(
            state, body, member, tuple(members), {member: scope.bound.get(member, whole)}, node.label, ordered
        )

    return loop


def _discards_are_watched(state: State) -> bool:
    return "discard" in state.index.triggers or any(
        "scrap" in piece.current.timed for piece in state.seats[state.active].hand
    )


@task("next_member")
def _next_member(
    state: State,
    body: CompiledEffect,
    member: int,
    left: tuple[Outcome, ...],
    gathered: Gathered,
    label: int | None,
    ordered: bool,
) -> None:
    gathered = _gather(state, body, gathered)
    if not left or not _may_go_round(state):
        _close_loop(state, body, gathered, label)
    elif ordered and len(left) > 1 and left[0].cards:
        options = card_options(state.pieces[outcome.cards[0]] for outcome in left)
        ask(state, "card", body.purpose, options, _start_member, body, member, left, gathered, label, ordered)
    else:
        _start_member(state, None, body, member, left, gathered, label, ordered)


@task("start_member")
def _start_member(
    state: State,
    option: Option | None,
    body: CompiledEffect,
    member: int,
    left: tuple[Outcome, ...],
    gathered: Gathered,
    label: int | None,
    ordered: bool,
) -> None:
    index = 0
    if option is not None and option.card is None:
        index = [outcome.players[0] for outcome in left].index(number(option))
    elif option is not None:
        index = [outcome.cards[0] for outcome in left].index(chosen(state, option).ref)
    state.scope = state.scope.binding(member, left[index])
    state.push_all(
        body.task,
        later(_next_member, body, member, left[:index] + left[index + 1 :], gathered, label, ordered),
    )


@action_of.register(fx.Until)
def _until(node: fx.Until) -> Action:
    _ending(node)
    return lambda state, scope: _next_round(state, effect_of(node), {}, 0)


@lru_cache(maxsize=256)
def _ending(node: fx.Until) -> tuple[Query[bool], bool, Query[Scope] | None]:
    """The loop's condition, whether it is about the round just done, and what binds its labels."""
    if node.condition is None:
        return (lambda state, scope: False), False, None
    about_round = not references(node.condition).isdisjoint(effect_of(node.effect).labels)
    return condition_of(node.condition), about_round, bindings_of(node.condition)


@task("next_round")
def _next_round(state: State, loop: CompiledEffect, gathered: Gathered, rounds: int) -> None:
    node, (body,) = loop.node, loop.inner
    assert isinstance(node, fx.Until) and body.label is not None
    holds, about_round, bind = _ending(node)
    stuck = rounds > 0 and (
        state.scope[body.label].shortfall > 0 or rounds >= _MOST_ROUNDS or not _may_go_round(state)
    )
    over = stuck or ((rounds > 0 or not about_round) and holds(state, state.scope))
    if bind is not None:
        state.scope = bind(state, state.scope)
    gathered = _gather(state, body, gathered)
    state.scope = state.scope.binding(EARLIER, gathered.get(body.label, Outcome()))
    if over:
        _close_loop(state, body, gathered, loop.label)
    elif node.may_stop and rounds > 0:
        options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
        ask(state, "confirm", body.purpose, options, _go_round_again, loop, gathered, rounds)
    else:
        state.push_all(body.task, later(_next_round, loop, gathered, rounds + 1))


@task("go_round_again")
def _go_round_again(
    state: State, option: Option, loop: CompiledEffect, gathered: Gathered, rounds: int
) -> None:
    if option.action == "yes":
        state.push_all(loop.inner[0].task, later(_next_round, loop, gathered, rounds + 1))
    else:
        _close_loop(state, loop.inner[0], gathered, loop.label)


@action_of.register(fx.Repeat)
def _repeat(node: fx.Repeat) -> Action:
    players, on = players_of(node.player), None if node.on is None else cards_of(node.on)

    def repeat(state: State, scope: Scope) -> None:
        root = state.resolving.root
        left_play = scope.this != NOBODY and follow(state, scope.this).gone and node.scope == "this"
        if root is None or left_play or goes_on_for_ever(state, scope.this):
            return
        again, possible = _repetition(root, node)
        if again is None or not all(enough(state, scope) for enough in possible):
            return
        if on is not None:
            scope = scope.binding(RETARGET, Outcome(tuple(piece.ref for piece in on(state, scope))))
        for player in players(state, scope)[:1]:
            state.push_all(again.task, later(_back_from_repeat, scope.you, state.resolving))
            state.scope = scope.seen_by(player)

    return repeat


@task("back_from_repeat")
def _back_from_repeat(state: State, you: int, resolving: Resolving) -> None:
    state.scope, state.resolving = state.scope.seen_by(you), resolving


@lru_cache(maxsize=256)
def _repetition(root: CompiledEffect, repeat: fx.Repeat) -> tuple[CompiledEffect | None, list[Query[bool]]]:
    """What a repeat clause runs (TEXT-14), and the tests that it can be done in full."""
    effect = root.node if repeat.scope == "this" else _preceding(root.node, repeat)
    if effect is None:
        return None, []
    picks = [part for part in effect.walk() if isinstance(part, fx.Cards) and is_choice(part)]
    if repeat.on is not None and picks:
        effect = swapped(effect, picks[0], fx.Those(of=RETARGET, label=picks[0].label))
    return effect_of(effect), [enough_cards(pick) for pick in picks] if repeat.only_in_full else []


def _preceding(effect: fx.Effect, repeat: fx.Repeat) -> fx.Effect | None:
    """The sentences before the one that holds the repeat clause, less an optional price paid for it."""
    holder = next(
        (part for part in effect.children() if isinstance(part, fx.Effect) and repeat in part.walk()), None
    )
    if holder is None:
        return None
    if not isinstance(effect, fx.Sequence) or holder is effect.effects[0]:
        return _preceding(holder, repeat)
    before = effect.effects[: effect.effects.index(holder)]
    if len(before) > 1 and isinstance(before[-1], fx.May) and before[-1].label in references(holder):
        before = before[:-1]
    return fx.Sequence(effects=before)
