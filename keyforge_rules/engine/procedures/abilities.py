"""Starting and finishing one ability."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keyforge_rules.engine.core.look import Borne
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, UNBOUND, Happening, Hit, Run, Scope
from keyforge_rules.engine.core.state import SOURCES, UNCHECKED, State, Task, task
from keyforge_rules.engine.events import note

if TYPE_CHECKING:
    from keyforge_rules.engine.interpreter.steps import Step
    from keyforge_rules.engine.queries.rules import Rule

_SUSPICIOUS = 60  # abilities in one move, beyond which each card's are counted
_ENDLESS = 100  # further rounds of one card's abilities that make a loop endless (SIX-2)


def scope_of(piece: Piece, borne: Borne, you: int) -> Scope:
    """The scope of one ability of a card."""
    scope = piece.scope
    if borne.giver == NOBODY and not borne.bound and scope.you == you:
        return scope
    return Scope(piece.ref, you, borne.giver, scope.stamp, dict(borne.bound) if borne.bound else UNBOUND)


@task
def start_ability(
    g: State, step: Step, scope: Scope, timing: str = "", run: Run | None = None, last: Task | None = None
) -> None:
    """Resolve an effect in its own scope, and then `last`, still in it. A task must do nothing after this."""
    if goes_on_for_ever(g, scope.this):
        return
    if g.log is not None:
        note(g, Happening("ability", scope.you, scope.this, value=timing))
    g.tasks.append((end_ability, g.scope, g.run, g.pending))
    if last is not None:
        g.tasks.append(last)
    g.tasks.append(step.task)
    g.scope, g.run, g.pending = scope, run or Run(step), ()


@task
def end_ability(g: State, scope: Scope, run: Run, pending: tuple[Hit, ...]) -> None:
    g.scope, g.run, g.pending = scope, run, pending


def before_ability_ends(g: State, work: Task) -> None:
    """Do something as the last thing of the running ability."""
    index = len(g.tasks)
    while index and g.tasks[index - 1][0] is not end_ability:
        index -= 1
    g.tasks.insert(index, work)


def goes_on_for_ever(g: State, source: int) -> bool:
    """Count one round of a card's abilities. After too many the loop stops, and the card is discarded."""
    g.resolved += 1
    if g.resolved <= _SUSPICIOUS:
        return False
    card = NOBODY if source == NOBODY else g.pieces[source].card
    g.rounds = {**g.rounds, card: g.rounds.get(card, 0) + 1}
    if g.rounds[card] <= _ENDLESS:
        return False
    if card != NOBODY:
        g.looping += (card,)
        g.dirty |= UNCHECKED
    return True


def use_up(g: State, rule: Rule, scope: Scope) -> None:
    """A lasting ability that holds for the next time only has now had it."""
    for index, ongoing in enumerate(g.ongoing):
        if ongoing.once and ongoing.scope.stamp == scope.stamp and rule in ongoing.rules:
            rest = tuple(other for other in ongoing.rules if other is not rule)
            kept = (ongoing._replace(rules=rest),) if rest else ()
            g.ongoing = g.ongoing[:index] + kept + g.ongoing[index + 1 :]
            g.dirty |= SOURCES
            return
