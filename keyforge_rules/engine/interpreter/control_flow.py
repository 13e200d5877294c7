"""Effects made of other effects: sequences, branches, options and repeats."""

from __future__ import annotations

from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.progress import Resolving
from keyforge_rules.engine.core.records import NOBODY, RETARGET, Outcome, Scope
from keyforge_rules.engine.core.reporting import credit, expect
from keyforge_rules.engine.core.rules import Action, CompiledEffect, Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Task, awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.bindings import outcome_of
from keyforge_rules.engine.interpreter.costs import enough_cards
from keyforge_rules.engine.interpreter.performing import action_of, effect_of
from keyforge_rules.engine.interpreter.preparing import FIRST_SPARE_LABEL, is_choice, swapped
from keyforge_rules.engine.procedures.runaway import goes_on_for_ever
from keyforge_rules.engine.queries.compilers import cards_of, condition_of, label_of, players_of, references
from keyforge_rules.engine.queries.selectors import follow


def _running(label: int | None, effects: list[CompiledEffect]) -> list[Task]:
    """The work of doing the steps, and of telling a label what they did between them."""
    work = [effect.task for effect in effects]
    return (
        work
        if label is None
        else [*work, later(sum_up, label, tuple(label_of(effect.node) for effect in effects))]
    )


@task("sum_up")
def sum_up(state: State, label: int, parts: tuple[int, ...]) -> None:
    """Bind a label to what the effects with these labels did between them."""
    outcome = state.scope[label]._replace(shortfall=0 if parts else 1)
    for part in parts:
        outcome = outcome.plus(state.scope[part])
    state.scope = state.scope.binding(label, outcome)
    if state.pending_damage:  # what has yet to land reports to the whole, unless the text asks about the part
        unasked = [part for part in parts if part >= FIRST_SPARE_LABEL]
        state.pending_damage = tuple(
            [hit._replace(label=label) if hit.label in unasked else hit for hit in state.pending_damage]
        )


def forget(state: State, effect: CompiledEffect) -> None:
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
            forget(state, then)
            state.push_all(*if_not)

    return branch


@action_of.register(fx.May)
def _may(node: fx.May) -> Action:
    effect = effect_of(node.effect)
    options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
    return lambda state, scope: ask(
        state, "confirm", effect.purpose, options, awaiting(_accept, effect, node.label)
    )


@task("accept")
def _accept(state: State, option: Option, effect: CompiledEffect, label: int | None) -> None:
    forget(state, effect)
    state.push_all(*_running(label, [effect] if option.action == "yes" else []))


@action_of.register(fx.ChooseOne)
def _choose_one(node: fx.ChooseOne) -> Action:
    effects = tuple(effect_of(effect) for effect in node.options)
    options = [Option("option", None, index, effect) for index, effect in enumerate(node.options)]
    chooser = players_of(fx.ActivePlayer() if node.player == fx.YOU else node.player)  # TEXT-3

    def choose(state: State, scope: Scope) -> None:
        for player in chooser(state, scope)[:1]:
            then = awaiting(_take_option, effects, node.label)
            ask(state, "option", "choose one", options, then, player=player)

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
