"""Lasting effects (LAST-1, LAST-2)."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import BEGAN, BORROWED, NOBODY, Ongoing, Outcome, Scope
from keyforge_rules.engine.core.state import SOURCES, State
from keyforge_rules.engine.interpreter.steps import Action, action_of, step_of
from keyforge_rules.engine.queries.compilers import UnsupportedError, players_of, references
from keyforge_rules.engine.queries.rules import rules_of
from keyforge_rules.engine.queries.selectors import follow


@action_of.register(fx.Lasting)
def _lasting(node: fx.Lasting) -> Action:
    rules, duration = rules_of(node.abilities), node.duration
    if any(isinstance(rule.core, fx.Timed | fx.PlayAsUpgrade | fx.AttachesTo) for rule in rules):
        raise UnsupportedError("a lasting effect can only give such an ability to a card")
    whose = None if duration.player is None else players_of(duration.player)
    conditional = duration.span in ("while", "while in play") or duration.until is not None
    if duration.until is not None and duration.span != "this turn":
        raise UnsupportedError("only an effect for this turn can be ended by an event")
    text_boxes = [
        label for one in node.walk() if isinstance(one, fx.GainTextBox) for label in _labels(one.of)
    ]

    models = [
        label
        for one in node.walk()
        if isinstance(one, fx.SetPower | fx.SetArmor)
        for label in references(one)
    ]

    retyped = [rule.cards for rule in rules if rule.retypes]

    def begin(g: State, s: Scope) -> None:
        if BORROWED in s.bound and any(
            piece.ref == s.this and piece.controller != s.you and piece.look.type == "artifact"
            for cards in retyped
            for piece in cards(g, s)
        ):
            return  # TYPE-2: an artifact used "as if it were yours" cannot join your battleline
        if any(label in s.bound and s[label].short > 0 and not s[label].cards for label in models):
            return  # there is no card for its power to be equal to
        for label in text_boxes:
            s = s.binding(
                label, s[label]._replace(cards=tuple(_as_it_stands(g, ref) for ref in s[label].cards))
            )
        if duration.until is not None:
            s = s.binding(BEGAN, Outcome(amount=len(g.turn.history)))
        this = s.this if s.this == NOBODY else follow(g, s.this).ref
        players = [NOBODY] if whose is None else whose(g, s)
        for player in players if "next turn" in duration.span else [NOBODY]:
            scope = Scope(this, s.you, s.giver, g.tick(), s.bound)
            g.ongoing += (
                Ongoing(
                    rules, scope, duration.span, player, node.once, step_of(node) if conditional else None
                ),
            )
        g.dirty |= SOURCES

    return begin


def _labels(node: fx.Cards) -> set[int]:
    return {node.label} if isinstance(node, fx.Pick) and node.label is not None else references(node)


def _as_it_stands(g: State, ref: int) -> int:
    """A record of a card's present look, which later changes leave alone (COPY-2)."""
    piece = follow(g, ref)
    return g.add_piece(piece.card, piece.owner, piece.controller, piece.look).ref
