"""What most verbs need of their node: who does it, to which cards, how much, and where."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import expect
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.interpreter.steps import Action
from keyforge_rules.engine.procedures.battleline import FLANK, Spot
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import Query, amount_of, cards_of, players_of, refers_to
from keyforge_rules.engine.queries.selectors import member_label, with_card


def by_players(node: fx.PlayerVerb, do: Callable[[State, Scope, int], None]) -> Action:
    """An action that each of the verb's subjects takes."""
    if node.player == fx.YOU:
        return lambda g, s: do(g, s, s.you)
    players = players_of(node.player)

    def act(g: State, s: Scope) -> None:
        subjects = players(g, s)
        if node.label is not None:
            outcome = g.scope[node.label]
            g.scope = g.scope.binding(
                node.label, outcome._replace(players=tuple(subjects), short=outcome.short + (not subjects))
            )
        for player in subjects:
            do(g, s, player)

    return act


def on_cards(node: fx.CardVerb, do: Callable[[State, Scope, int, Sequence[Piece]], None]) -> Action:
    """An action on the verb's cards, which is done in full if it is done to each."""
    cards, label = cards_of(node.cards), node.label
    wanted = amount_of(node.cards.count if isinstance(node.cards, fx.Top) and label is not None else fx.ONE)

    def act(g: State, s: Scope, player: int) -> None:
        pieces = cards(g, s)
        if isinstance(node.cards, fx.Foe):  # TEXT-5: one that the fight destroyed is out of reach
            pieces = [piece for piece in pieces if piece.live]
        expect(g, label, max(len(pieces), wanted(g, s)))
        do(g, s, player, pieces)

    return by_players(node, act)


def amounts_for(
    cards: fx.Cards, amount: fx.Amount, available: Callable[[State, Piece], int] = lambda g, piece: 0
) -> Query[list[tuple[Piece, int]]]:
    """Each of the cards in play, with the amount as it comes out for that card."""
    select, share = cards_of(cards), share_of(amount)
    label = member_label(cards)
    member = label if refers_to(amount, label) else None
    return lambda g, s: [
        (piece, share(g, with_card(s, member, piece), available(g, piece)))
        for piece in select(g, s)
        if piece.live
    ]


def spot_of(place: fx.Place | None) -> Query[Spot]:
    if place is None:
        return lambda g, s: FLANK
    of = cards_of(place.of or fx.THIS)
    return lambda g, s: (
        Spot(place.where, next((piece.ref for piece in of(g, s)), NOBODY))
        if place.where != "flank"
        else FLANK
    )
