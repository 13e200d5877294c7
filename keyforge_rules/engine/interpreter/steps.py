"""An effect, compiled: first its choices are made and labelled, and then its verb acts on them."""

from __future__ import annotations

from collections.abc import Callable
from weakref import WeakValueDictionary

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Outcome, Scope
from keyforge_rules.engine.core.state import State, Task, task
from keyforge_rules.engine.interpreter.notes import labelled_parts, lasts_while, outcome_of
from keyforge_rules.engine.interpreter.preparing import is_choice
from keyforge_rules.engine.procedures.abilities import end_ability
from keyforge_rules.engine.procedures.damage import land_pending
from keyforge_rules.engine.queries.compilers import Compiler, cards_of, label_of, players_of

Action = Callable[[State, Scope], None]
Chooser = Callable[[State, "Step"], None]
action_of: Compiler[Action] = Compiler()
chooser_of: Compiler[Chooser] = Compiler()

_COMPILED: WeakValueDictionary[fx.Effect, Step] = WeakValueDictionary()
_GATHERING = (fx.Sequence, fx.Times, fx.ForEach, fx.May, fx.ChooseOne, fx.Choose, fx.DealDamage)


class Step:
    """One effect of the AST. `parts` are the labels of its own nodes, in the order they are settled."""

    def __init__(self, node: fx.Effect) -> None:
        self.node = node
        self.label = node.label
        self.purpose = node.kind.replace("_", " ")
        self.subject = players_of(getattr(node, "player", fx.YOU))
        self.task: Task = (perform, self)
        self.inner = tuple(step_of(child) for child in node.children() if isinstance(child, fx.Effect))
        self.labels = tuple(inner.label for inner in node.walk() if inner.label is not None)

        parts = [] if isinstance(node, fx.Until) else list(labelled_parts(node))
        self.parts = [label_of(part) for part in parts]
        self.choosers = {label_of(part): chooser_of(part) for part in parts if is_choice(part)}
        self.notes = {label_of(part): outcome_of(part) for part in parts if not is_choice(part)}
        self.lasts = lasts_while(node.duration) if isinstance(node, fx.Lasting) else None

        own = [
            inner for child in node.children() if not isinstance(child, fx.Effect) for inner in child.walk()
        ]
        self.needs_results = isinstance(node, fx.Repeat | fx.Until | fx.Use | fx.Play) or any(
            isinstance(inner, fx.Those) and inner.role == "destroyed" for inner in own
        )
        self.deals_damage: bool = not self.needs_results and (
            isinstance(node, fx.DealDamage) or any(step.deals_damage for step in self.inner)
        )
        self.reveals: bool = isinstance(node, fx.Reveal) or any(step.reveals for step in self.inner)
        self.shuffles: bool = _shuffles(node) or any(step.shuffles for step in self.inner)
        self.places = cards_of(node.cards) if isinstance(node, fx.Move) else None
        self.act = action_of(node)


def _shuffles(node: fx.Effect) -> bool:
    return isinstance(node, fx.Shuffle) or (isinstance(node, fx.Put) and node.position == "shuffled")


def step_of(node: fx.Effect) -> Step:
    """The step for a prepared effect. Equal effects share one."""
    step = _COMPILED.get(node)
    if step is None:
        step = _COMPILED.setdefault(node, Step(node))
    return step


@task
def perform(g: State, step: Step) -> None:
    """Carry out an effect in the present scope."""
    if g.pending and _must_land(g, step):
        g.push((land_pending,), step.task)
    elif step.parts or step.label is not None:
        _settle_parts(g, step, 0)
    else:
        step.act(g, g.scope)


def _must_land(g: State, step: Step) -> bool:
    """An ability's damage waits for the rest of its damage, unless its outcome is needed first (DMG-3)."""
    if step.needs_results:
        return True
    if step.deals_damage or isinstance(step.node, _GATHERING):
        return False
    for function, *arguments in reversed(g.tasks):
        later = arguments[0] if arguments and isinstance(arguments[0], Step) else None
        if function is end_ability or (later is not None and later.needs_results):
            break
        if later is not None and later.deals_damage:
            return False
    return True


@task
def _settle_parts(g: State, step: Step, start: int) -> None:
    """Bind the step's parts from the `start`-th on, stopping for each choice. Then act."""
    for index in range(start, len(step.parts)):
        label = step.parts[index]
        if label in step.choosers:
            g.tasks.append((_settle_parts, step, index + 1))
            step.choosers[label](g, step)
            return
        g.scope = g.scope.binding(label, step.notes[label](g, g.scope))
    if step.label is not None:
        short = sum([g.scope[label].short for label in step.choosers])
        g.scope = g.scope.binding(step.label, Outcome(players=(g.scope.you,), short=short))
    step.act(g, g.scope)
