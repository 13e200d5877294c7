"""Which triggered abilities answer a happening, beyond those that its pattern finds in the index."""

from __future__ import annotations

from keyforge_rules.engine.core.characteristics import Characteristics
from keyforge_rules.engine.core.index import InForce
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import TriggerRule
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.procedures.abilities import scope_of


def parting_triggers(state: State, happening: Happening) -> InForce[TriggerRule]:
    """The triggers that the happening itself has taken out of force, or away from their controller.

    Those are in the text of a card that has left play, been flipped or changed sides, and of the upgrades
    that left with it.
    """
    found: InForce[TriggerRule] = []
    for bearer, face, you in _former_bearers(state, happening) if happening.card != NOBODY else ():
        for ability in face.passive:
            rule = ability.rule
            if isinstance(rule, TriggerRule) and rule.parting and happening.act in rule.acts:
                bound = rule.match(state, scope_of(bearer, ability, you), happening)
                if bound is not None:
                    found.append((rule, bound))
    return found


def _former_bearers(state: State, happening: Happening) -> list[tuple[Piece, Characteristics, int]]:
    """Each such card, with the text and the controller that it had."""
    piece = state.pieces[happening.card]
    if happening.act == "take control":
        return [(piece, piece.current, happening.victim)]
    if happening.act == "swap":
        traded = (piece, state.pieces[happening.other]) if happening.value == "control" else ()
        return [(card, card.current, 1 - card.controller) for card in traded]
    gone = [card for card in (piece, *[state.pieces[ref] for ref in piece.upgrades]) if card.gone]
    bearers = [(card, card.current, card.controller) for card in gone]
    if happening.act == "flip" and happening.was != NOBODY:
        bearers.append((piece, state.pieces[happening.was].current, piece.controller))
    return bearers


def repeaters(state: State, happening: Happening, what: str) -> InForce[TriggerRule]:
    """The triggers that have the card's icons, or its abilities of one timing, resolve an additional time."""
    found = []
    for rule, scope in state.index.triggers.get(happening.act, ()):
        if rule.repeats == what and (bound := rule.match(state, scope, happening)) is not None:
            found.append((rule, bound))
    return found


def with_more_cards(rule: TriggerRule, scope: Scope, more: Scope) -> Scope:
    """The scope of a trigger on "one or more" cards, once it has found another happening."""
    event = rule.event
    for label in (event.label, None if event.cards is None else event.cards.label):
        if label is not None:
            scope = scope.binding(label, scope[label].plus(more[label]))
    return scope
