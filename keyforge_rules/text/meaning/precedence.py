"""The guard on order: when words point back to a card or a result, play has got that far.

The passes move tests ahead of verbs and sentences into branches. What they leave pointing at a later step, at
the branch not taken, or at an effect that is still waiting would silently find nothing.
"""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import POINTERS, defined_in, used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.trees import contains, nodes_in

_NOT_YET = "This is about something that has not happened by then. Put it straight after that, or name it."


def check_references_come_later(ability: fx.Ability) -> None:
    """Raises `MeaningError` if a step points at what only a later one, or another branch, brings up."""
    if not (contains(ability, fx.If, fx.Lasting) and contains(ability, *POINTERS)):
        return
    effect = ability.__dict__.get("effect")
    if isinstance(effect, fx.Sequence | fx.If | fx.May | fx.ForEach):
        _after(effect, defined_in(effect))


def _after(step: fx.Node, to_come: set[int]) -> set[int]:
    """The labels that are still to come after the step, whichever way it goes."""
    match step:
        case fx.Sequence(effects=steps):
            for one in steps:
                to_come = _after(one, to_come)
        case fx.If() | fx.ChooseOne() | fx.May() | fx.ForEach() | fx.Times():
            parts = list(step.children())
            for part in (one for one in parts if not isinstance(one, fx.Effect)):
                to_come = _after(part, to_come)
            to_come = set.intersection(*(_after(one, to_come) for one in parts if isinstance(one, fx.Effect)))
        case _:
            own = defined_in(step)
            if not to_come.isdisjoint(used_in(step) - own):
                raise refusal(_NOT_YET, step)
            waiting = nodes_in(step, fx.Triggered) if isinstance(step, fx.Lasting) else ()
            to_come = to_come - own.difference(*(defined_in(one.effect) for one in waiting))
    return to_come - {step.label}
