"""Permissions to play or use cards whatever their house, and using up those that are counted."""

from __future__ import annotations

from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.index import InForce
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.rules import AllowanceRule, Rule
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import awaiting, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import handle_of


def allowances(state: State, piece: Piece, way: str) -> InForce[AllowanceRule]:
    """The permissions that cover this play or use, and are not used up (PLAY-7, USE-7)."""
    found = []
    filed = state.index.play_allowances if way == "play" else state.index.use_allowances
    for rule, scope in _covering(state, piece, filed):
        if rule.only or (way not in ("play", "unstun") and "use" not in rule.acts and way not in rule.acts):
            continue
        served = [ref for other, stamp, ref in state.turn.allowed if other is rule and stamp == scope.stamp]
        if (
            rule.count is None
            or len(served) < rule.count(state, scope)
            or (way != "play" and piece.ref in served)
        ):
            found.append((rule, scope))
    return found


def is_confined(state: State, piece: Piece, way: str) -> bool:
    """Whether a card may be used "only" in some other way than this one (USE-9)."""
    return way != "unstun" and any(
        rule.only and way not in rule.acts and rule.includes(state, scope, piece)
        for rule, scope in state.index.use_allowances
    )


def spend_allowance(state: State, piece: Piece, way: str) -> bool:
    """Use up one counted allowance, and say whether there was one. Any play that fits spends one (PLAY-7)."""
    found = allowances(state, piece, way)
    if way != "play" and any(
        rule.count is None or (rule, scope.stamp, piece.ref) in state.turn.allowed for rule, scope in found
    ):
        return False  # USE-8: the use does not need a new one
    counted = {rule: scope for rule, scope in found if rule.count is not None}
    if not counted:
        return False
    entries: tuple[tuple[Rule, int, int], ...] = tuple(
        [(rule, scope.stamp, piece.ref) for rule, scope in counted.items()]
    )
    options = [
        Option("option", handle_of(state, scope), index) for index, scope in enumerate(counted.values())
    ]
    ask(state, "option", "use an allowance", options, awaiting(_note_allowance, entries))
    return True


@task("note_allowance")
def _note_allowance(state: State, option: Option, entries: tuple[tuple[Rule, int, int], ...]) -> None:
    state.turn.allowed += (entries[number(option)],)


def _covering(state: State, piece: Piece, filed: InForce[AllowanceRule]) -> InForce[AllowanceRule]:
    return [
        (rule, bound)
        for rule, scope in filed
        if (bound := rule.scope_for(state, scope, state.active)) and rule.includes(state, bound, piece)
    ]
