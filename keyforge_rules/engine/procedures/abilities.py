"""Starting and finishing one ability."""

from __future__ import annotations

from functools import lru_cache

from keyforge_rules.engine.core.characteristics import AbilityInstance
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Hit, Resolving
from keyforge_rules.engine.core.records import NOBODY, UNBOUND, Scope
from keyforge_rules.engine.core.rules import CompiledEffect, Rule
from keyforge_rules.engine.core.state import SOURCES, State
from keyforge_rules.engine.core.tasks import Task, later, task
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.procedures.runaway import MOST_WORK, goes_on_for_ever


def scope_of(piece: Piece, ability: AbilityInstance, you: int) -> Scope:
    """The scope of one ability of a card."""
    scope = piece.scope
    if ability.giver == NOBODY and not ability.bound and scope.you == you:
        return scope
    return Scope(
        piece.ref, you, ability.giver, scope.stamp, dict(ability.bound) if ability.bound else UNBOUND
    )


def handle_of(state: State, scope: Scope) -> CardRef | None:
    """The card that an ability is on, as options name it."""
    return None if scope.this == NOBODY else state.pieces[scope.this].handle


@task("start_ability")
def start_ability(
    state: State,
    effect: CompiledEffect,
    scope: Scope,
    timing: str = "",
    resolving: Resolving | None = None,
    last: Task | None = None,
) -> None:
    """Resolve an effect in its own scope, and then `last`, still in it. A task must do nothing after this."""
    if state.work > MOST_WORK or goes_on_for_ever(state, scope.this):
        return
    if state.log is not None:
        log_event(state, "ability", scope.you, scope.this, detail=timing)
    state.push(end_ability, state.scope, state.resolving, state.pending_damage)
    if last is not None:
        state.tasks.append(last)
    state.tasks.append(effect.task)
    state.scope, state.resolving, state.pending_damage = scope, resolving or _on_its_own(effect), ()


@lru_cache(maxsize=1024)
def _on_its_own(effect: CompiledEffect) -> Resolving:
    return Resolving(effect)


@task("end_ability")
def end_ability(state: State, scope: Scope, resolving: Resolving, pending: tuple[Hit, ...]) -> None:
    """Go back to the ability that this one interrupted, if any."""
    state.scope, state.resolving, state.pending_damage = scope, resolving, pending


def before_ability_ends(state: State, work: Task) -> None:
    """Do something as the last thing of the running ability."""
    index = len(state.tasks)
    while index and state.tasks[index - 1][0] is not end_ability:
        index -= 1
    state.tasks.insert(index, work)


def use_up(state: State, rule: Rule, scope: Scope) -> None:
    """A lasting ability that holds for the next time only has now had it."""
    for index, lasting in enumerate(state.lasting):
        if lasting.once and lasting.scope.stamp == scope.stamp and rule in lasting.rules:
            rest = tuple(other for other in lasting.rules if other is not rule)
            kept = (lasting._replace(rules=rest),) if rest else ()
            state.lasting = state.lasting[:index] + kept + state.lasting[index + 1 :]
            state.dirty |= SOURCES
            return


def has_ration_left(state: State, rule: Rule, scope: Scope) -> bool:
    """Whether an ability that works only so often in a turn can work again."""
    return state.turn.rationed.count((rule, scope.stamp, scope.this)) < rule.per_turn


def draw_ration(state: State, rule: Rule, scope: Scope) -> Task | None:
    """Count a time of an ability that is starting. Its `last` work takes that back, if it came to nothing."""
    if not rule.per_turn:
        return None
    state.turn.rationed += ((rule, scope.stamp, scope.this),)
    return later(_return_unused_ration, rule, scope)


@task("return_unused_ration")
def _return_unused_ration(state: State, rule: Rule, scope: Scope) -> None:
    drawn, ration = list(state.turn.rationed), (rule, scope.stamp, scope.this)
    if rule.rationed_by is not None and rule.rationed_by not in state.scope.bound and ration in drawn:
        drawn.remove(ration)
        state.turn.rationed = tuple(drawn)
