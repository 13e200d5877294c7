"""Binding the labels of nodes that need no choice."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import BEGAN, BEGAN_IN, Outcome, Scope
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.interpreter.preparing import is_choice
from keyforge_rules.engine.queries.compilers import amount_of, cards_of, condition_of, players_of, values_of
from keyforge_rules.engine.queries.patterns import as_it_then_was, history_of
from keyforge_rules.engine.queries.values import attribute_of, holding


def labelled_parts(node: fx.Node, nested: bool = False) -> Iterator[fx.Node]:
    """The nodes whose labels are bound just before an effect or after a condition, innermost first.

    Inside a filter or a lasting ability (`nested`) only choices are: all else there stays live.
    """
    for child in node.children():
        if not isinstance(child, fx.Effect | fx.Grant | fx.Triggered | fx.Replacement | fx.Entering):
            inside = nested or isinstance(child, fx.Filter | fx.Event | fx.Change)
            yield from labelled_parts(child, inside)
            if child.label is not None and (is_choice(child) or not inside) and _is_term(child):
                yield child


def _is_term(node: fx.Node) -> bool:
    return isinstance(node, fx.Holder | fx.Values | fx.Amount)


def outcome_of(node: fx.Node) -> Query[Outcome]:
    """A query for the cards, players, values or amount that the node stands for at that moment."""
    if isinstance(node, fx.Cards):
        cards = cards_of(node)
        return lambda state, scope: Outcome(
            refs := tuple([piece.ref for piece in cards(state, scope)]), amount=len(refs)
        )
    if isinstance(node, fx.Player):
        players = players_of(node)
        return lambda state, scope: Outcome(players=tuple(players(state, scope)))
    if isinstance(node, fx.Values):
        values, attribute = values_of(node), attribute_of(node)
        return lambda state, scope: holding(attribute, values(state, scope))
    amount = amount_of(node)
    return lambda state, scope: Outcome(amount=amount(state, scope))


def bindings_of(condition: fx.Condition) -> Query[Scope] | None:
    """Binds what a condition found, if later words refer to it."""
    parts = [(part.label, outcome_of(part)) for part in labelled_parts(condition) if part.label is not None]

    def bind(state: State, scope: Scope) -> Scope:
        for label, outcome in parts:
            scope = scope.binding(label, outcome(state, scope))
        return scope

    return bind if parts else None


def finding_of(condition: fx.Condition) -> Query[Scope | None]:
    """Tests a condition. If it holds: the scope, with what it found bound."""
    holds, bind = condition_of(condition), bindings_of(condition)
    if bind is None:
        return lambda state, scope: scope if holds(state, scope) else None
    return lambda state, scope: bind(state, scope) if holds(state, scope) else None


def lasts_while(duration: fx.Duration) -> Query[bool] | None:
    """The condition that keeps a lasting effect going, if time alone does not end it."""
    if duration.span == "while in play":
        cards = cards_of(duration.cards or fx.THIS)
        return lambda state, scope: any(piece.live for piece in cards(state, scope))
    holds = None if duration.condition is None else condition_of(duration.condition)
    if duration.until is None:
        return holds
    fitting = history_of(as_it_then_was(duration.until))

    def lasts(state: State, scope: Scope) -> bool:
        is_later = BEGAN_IN in scope.bound and scope[BEGAN_IN].amount != state.turn_number
        since = fitting(state, scope, state.turn.history[0 if is_later else scope[BEGAN].amount :])
        # A fight is on record from its start, but has not happened until it is over.
        fight = state.fight if len(since) == 1 and since[0].act == "fight" else None
        awaited = not since or (fight is not None and fight.attacker == since[0].card)
        return awaited and (holds is None or holds(state, scope))

    return lasts
