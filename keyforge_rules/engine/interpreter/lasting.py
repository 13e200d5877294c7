"""Lasting effects (LAST-1, LAST-2)."""

from __future__ import annotations

from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.characteristics import altered
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import LastingEffect
from keyforge_rules.engine.core.records import BEGAN, BEGAN_IN, BORROWED, NOBODY, Outcome, Scope
from keyforge_rules.engine.core.rules import Action, HostRule, ModifierRule, TimedRule, UpgradeFormRule
from keyforge_rules.engine.core.state import SOURCES, State
from keyforge_rules.engine.interpreter.abilities import rules_of
from keyforge_rules.engine.interpreter.performing import action_of, effect_of
from keyforge_rules.engine.procedures.entering import retyping
from keyforge_rules.engine.procedures.runaway import break_loop
from keyforge_rules.engine.queries.compilers import UnsupportedError, players_of, references
from keyforge_rules.engine.queries.selectors import follow

_MOST_GAINING_TEXT: Final = 4  # abilities that gain text boxes, on one card


@action_of.register(fx.Lasting)
def _lasting(node: fx.Lasting) -> Action:
    rules, duration = rules_of(node.abilities), node.duration
    if any(isinstance(rule, TimedRule | UpgradeFormRule | HostRule) for rule in rules):
        raise UnsupportedError("a lasting effect can only give such an ability to a card")
    whose = None if duration.player is None else players_of(duration.player)
    conditional = duration.span in ("while", "while in play") or duration.until is not None
    text_boxes = [
        label for part in node.walk() if isinstance(part, fx.GainTextBox) for label in _labels(part.of)
    ]

    models = [
        label
        for part in node.walk()
        if isinstance(part, fx.SetPower | fx.SetArmor)
        for label in references(part)
    ]

    donors = _donors(node)
    retyped = [rule.cards for rule in rules if isinstance(rule, ModifierRule) and rule.retypes]

    def begin(state: State, scope: Scope) -> None:
        if BORROWED in scope.bound and any(
            piece.ref == scope.this and piece.controller != scope.you and piece.current.type == "artifact"
            for cards in retyped
            for piece in cards(state, scope)
        ):
            return  # TYPE-2: an artifact used "as if it were yours" cannot join your battleline
        if any(
            label in scope.bound and scope[label].shortfall > 0 and not scope[label].cards for label in models
        ):
            return  # there is no card for its power to be equal to
        lenders = [follow(state, ref) for label in text_boxes for ref in scope[label].cards]
        if lenders and scope.this != NOBODY and _feeds_itself(follow(state, scope.this), lenders):
            break_loop(state, scope.this)
            return
        for label in text_boxes:
            scope = scope.binding(
                label,
                scope[label]._replace(cards=tuple(_as_it_stands(state, ref) for ref in scope[label].cards)),
            )
        for label in donors:
            bases = tuple([_as_printed(state, ref) for ref in scope[label].cards])
            scope = scope.binding(label, scope[label]._replace(cards=bases))
        if duration.until is not None:
            scope = scope.binding(BEGAN, Outcome(amount=len(state.turn.history)))
            scope = scope.binding(BEGAN_IN, Outcome(amount=state.turn_number))
        this = scope.this if scope.this == NOBODY else follow(state, scope.this).ref
        players = [NOBODY] if whose is None else whose(state, scope)
        for player in players if "next turn" in duration.span else [NOBODY]:
            own = Scope(this, scope.you, scope.giver, state.tick(), scope.bound)
            state.lasting += (
                LastingEffect(
                    rules, own, duration.span, player, node.once, effect_of(node) if conditional else None
                ),
            )
        state.dirty |= SOURCES

    return begin


def _feeds_itself(piece: Piece, lenders: list[Piece]) -> bool:
    """Whether a card is in a loop of gaining abilities that make it gain text boxes again (SIX-2)."""
    held, gained = (
        sum(ability.rule.gains_text for card in cards for ability in card.current.abilities)
        for cards in ([piece], lenders)
    )
    return held > 0 and gained > 0 and held + gained > _MOST_GAINING_TEXT


def _labels(node: fx.Cards) -> set[int]:
    return {node.label} if isinstance(node, fx.Pick) and node.label is not None else references(node)


def _as_it_stands(state: State, ref: int) -> int:
    """A frozen piece with the card's present characteristics, which later changes leave alone (COPY-2)."""
    piece = follow(state, ref)
    return state.add_piece(piece.card, piece.controller, piece.current).ref


def _donors(node: fx.Lasting) -> list[int]:
    """The labels of the other cards whose power, armor, keywords or traits a card takes on."""
    labels: set[int] = set()
    for ability in node.abilities:
        if isinstance(ability, fx.Modify):
            labels |= (
                {label for change in ability.changes for label in _taken_from(change)}
                - _labels(ability.cards)
                - {ability.cards.label}
            )
    return sorted(labels)


def _taken_from(change: fx.Change) -> set[int]:
    match change:
        case fx.SetPower(amount=fx.Total(quantity="power", cards=cards)):
            return _labels(cards)
        case (
            fx.SetArmor(amount=fx.Total(quantity="armor", cards=cards))
            | fx.AddArmor(amount=fx.Total(quantity="armor", cards=cards))
        ):
            return _labels(cards)
        case fx.GrantValues(values=fx.ValuesOf(attribute="keyword" | "trait", cards=cards)):
            return _labels(cards)
    return set()


def _as_printed(state: State, ref: int) -> int:
    """A record of a card's base values: a copy's own, and those that an artifact was given (COPY-3)."""
    piece = follow(state, ref)
    face = piece.base if piece.token or piece.half != NOBODY else state.pieces[piece.card].base
    if changes := retyping(state, piece):
        face = altered(face, changes)
    return state.add_piece(piece.card, piece.controller, face).ref
