"""Which triggered abilities answer a happening, beyond those that its pattern finds in the index."""

from __future__ import annotations

from keyforge_rules.engine.core.index import InForce
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import TriggerRule
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.procedures.abilities import scope_of


def parting_triggers(state: State, happening: Happening) -> InForce[TriggerRule]:
    """The triggers that name the card, but that the happening itself has taken out of force.

    Those are in the text of a card that has left play or been flipped, and of the upgrades that went with it.
    """
    if happening.card == NOBODY:
        return []
    piece = state.pieces[happening.card]
    bearers = [(piece, piece.current)] if piece.gone else []
    bearers += [(upgrade, upgrade.current) for ref in piece.upgrades if (upgrade := state.pieces[ref]).gone]
    if happening.act == "flip" and happening.was != NOBODY:
        bearers.append((piece, state.pieces[happening.was].current))
    found: InForce[TriggerRule] = []
    for bearer, face in bearers:
        for ability in face.passive:
            rule = ability.rule
            if isinstance(rule, TriggerRule) and rule.parting and happening.act in rule.acts:
                bound = rule.match(state, scope_of(bearer, ability, bearer.controller), happening)
                if bound is not None:
                    found.append((rule, bound))
    return found


def with_more_cards(rule: TriggerRule, scope: Scope, more: Scope) -> Scope:
    """The scope of a trigger on "one or more" cards, once it has found another happening."""
    event = rule.event
    for label in (event.label, None if event.cards is None else event.cards.label):
        if label is not None:
            scope = scope.binding(label, scope[label].plus(more[label]))
    return scope
