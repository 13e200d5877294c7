"""An effect, compiled: first its choices are made and labelled, and then its verb acts on them."""

from __future__ import annotations

from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.core.records import Outcome, Scope
from keyforge_rules.engine.core.rules import Action, Chooser, CompiledEffect
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import later, task
from keyforge_rules.engine.interpreter.bindings import labelled_parts, lasts_while, outcome_of
from keyforge_rules.engine.interpreter.interning import Interned
from keyforge_rules.engine.interpreter.preparing import is_choice, picks_in_turn
from keyforge_rules.engine.procedures.abilities import end_ability
from keyforge_rules.engine.procedures.damage import land_pending
from keyforge_rules.engine.procedures.runaway import MOST_WORK
from keyforge_rules.engine.procedures.windows import open_batch
from keyforge_rules.engine.queries.compilers import Compiler, cards_of, label_of, players_of

action_of: Final[Compiler[Action]] = Compiler()
chooser_of: Final[Compiler[Chooser]] = Compiler()

_ONE_BY_ONE: Final = {kind: verb.raises for kind, verb in VERBS.items() if verb.singly}
_HOLDERS: Final = (fx.Sequence, fx.May, fx.ChooseOne)
"""Effects that look at nothing themselves, so that pending damage can wait for what they hold."""


def _compile(node: fx.Effect) -> CompiledEffect:
    inner = tuple([effect_of(child) for child in node.children() if isinstance(child, fx.Effect)])
    parts = [] if isinstance(node, fx.Until) else list(labelled_parts(node))
    if isinstance(node, fx.ForEach) and picks_in_turn(node.over):
        parts = [part for part in parts if part is not node.over]
    operands = [
        part for child in node.children() if not isinstance(child, fx.Effect) for part in child.walk()
    ]
    needs_results = isinstance(node, fx.Repeat | fx.Until | fx.Use | fx.Play) or any(
        isinstance(part, fx.Those) and part.role == "destroyed" for part in operands
    )
    deals_damage = isinstance(node, fx.DealDamage) or any(effect.deals_damage for effect in inner)
    shuffles = isinstance(node, fx.Shuffle)
    compiled = CompiledEffect(
        node=node,
        label=node.label,
        purpose=node.kind.replace("_", " "),
        decider=players_of(node.player) if isinstance(node, fx.Choose) and node.player != fx.YOU else None,
        searcher=players_of(node.player) if isinstance(node, fx.Search) else None,
        inner=inner,
        labels=tuple([part.label for part in node.walk() if part.label is not None]),
        parts=tuple([label_of(part) for part in parts]),
        choosers={label_of(part): chooser_of(part) for part in parts if is_choice(part)},
        lookups={label_of(part): outcome_of(part) for part in parts if not is_choice(part)},
        act=_in_a_batch(action_of(node), _ONE_BY_ONE.get(type(node), ())),
        lasts=lasts_while(node.duration) if isinstance(node, fx.Lasting) else None,
        moves=cards_of(node.cards) if isinstance(node, fx.Move) else None,
        needs_results=needs_results,
        deals_damage=deals_damage and not needs_results,
        reads=frozenset([part.of for part in operands if isinstance(part, fx.Those | fx.ThatAmount)]),
        tests_damage=_tests_damage(node, operands),
        reveals=isinstance(node, fx.Reveal) or any(effect.reveals for effect in inner),
        shuffles=shuffles or any(effect.shuffles for effect in inner),
    )
    compiled.task = later(perform, compiled)
    return compiled


def _in_a_batch(action: Action, acts: tuple[Act, ...]) -> Action:
    if not acts:
        return action

    def act(state: State, scope: Scope) -> None:
        open_batch(state, acts)
        action(state, scope)

    return act


def _tests_damage(node: fx.Effect, operands: list[fx.Node]) -> bool:
    """Whether the effect is about what earlier damage did. More damage may pick its targets before that."""
    if isinstance(node, fx.DealDamage):
        return any(map(_shows_damage, node.amount.walk()))
    if isinstance(node, fx.RemoveCounters | fx.MoveCounters | fx.Redistribute) and node.counter == "damage":
        return True
    return isinstance(node, fx.Heal | fx.Ward) or any(map(_shows_damage, operands))


def _shows_damage(part: fx.Node) -> bool:
    """Whether damage that has yet to land could change what it says: "damaged", "still in play"."""
    if isinstance(part, fx.Having | fx.Total):
        return part.quantity == "damage"
    if isinstance(part, fx.Occurrences):
        return not {"damage", "destroy"}.isdisjoint(part.event.acts)
    return part in (fx.InState(state="damaged"), fx.Zone(pile="play"))


effect_of: Final[Interned[fx.Effect, CompiledEffect]] = Interned(_compile)
"""The compiled form of a prepared effect."""


@task("perform")
def perform(state: State, effect: CompiledEffect) -> None:
    """Carry out an effect in the present scope."""
    if state.work > MOST_WORK:
        return
    if state.pending_damage and _must_land(state, effect):
        state.push_all(later(land_pending), effect.task)
    elif effect.parts or effect.label is not None:
        _settle_parts(state, effect, 0)
    else:
        effect.act(state, state.scope)


def _must_land(state: State, effect: CompiledEffect) -> bool:
    """An ability's damage waits for the rest of its damage, unless its outcome is needed first (DMG-3)."""
    if _awaits_damage(state, effect):
        return True
    if effect.deals_damage or isinstance(effect.node, _HOLDERS):
        return False
    for function, arguments in reversed(state.tasks):
        if function is end_ability:
            break
        if arguments and isinstance(following := arguments[0], CompiledEffect):
            if _awaits_damage(state, following):
                break
            if following.deals_damage:
                return False
    return True


def _awaits_damage(state: State, effect: CompiledEffect) -> bool:
    if effect.needs_results or effect.tests_damage:
        return True
    return not effect.reads.isdisjoint([hit.label for hit in state.pending_damage])


@task("settle_parts")
def _settle_parts(state: State, effect: CompiledEffect, start: int) -> None:
    """Bind the effect's parts from the `start`-th on, stopping for each choice. Then act."""
    for index in range(start, len(effect.parts)):
        label = effect.parts[index]
        if label in effect.choosers:
            state.push(_settle_parts, effect, index + 1)
            effect.choosers[label](state, effect)
            return
        state.scope = state.scope.binding(label, effect.lookups[label](state, state.scope))
    if effect.label is not None:
        short = 0
        for label in effect.choosers:
            short += state.scope[label].shortfall
        state.scope = state.scope.binding(effect.label, Outcome(players=(state.scope.you,), shortfall=short))
    effect.act(state, state.scope)
