"""What most verbs need of their node: who does it, to which cards, how much, and where."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.reporting import expect
from keyforge_rules.engine.core.rules import Action, Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.procedures.battleline import FLANK, Spot
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import amount_of, cards_of, players_of, refers_to
from keyforge_rules.engine.queries.selectors import member_label, with_card


def by_players(node: fx.PlayerVerb, do: Callable[[State, Scope, int], None]) -> Action:
    """An action that each of the verb's subjects takes."""
    if node.player == fx.YOU:
        return lambda state, scope: do(state, scope, scope.you)
    players = players_of(node.player)

    def act(state: State, scope: Scope) -> None:
        subjects = players(state, scope)
        if node.label is not None:
            outcome = state.scope[node.label]
            state.scope = state.scope.binding(
                node.label,
                outcome._replace(players=tuple(subjects), shortfall=outcome.shortfall + (not subjects)),
            )
        for player in subjects:
            do(state, scope, player)

    return act


def on_cards(node: fx.CardVerb, do: Callable[[State, Scope, int, Sequence[Piece]], None]) -> Action:
    """An action on the verb's cards, which is done in full if it is done to each."""
    cards, label = cards_of(node.cards), node.label
    wanted = amount_of(node.cards.count if isinstance(node.cards, fx.Top) and label is not None else fx.ONE)
    # TEXT-5: once it has left play, a foe is out of reach, and so is an upgrade that would go to a pile.
    in_play_only = isinstance(node.cards, fx.Foe) or (
        isinstance(node.cards, fx.Giver) and isinstance(node, fx.Put)
    )

    def act(state: State, scope: Scope, player: int) -> None:
        pieces = cards(state, scope)
        if in_play_only:
            pieces = [piece for piece in pieces if not piece.gone]
        if label is not None:
            expect(state, label, max(len(pieces), wanted(state, scope)))
        do(state, scope, player, pieces)

    return by_players(node, act)


def amounts_for(
    cards: fx.Cards, amount: fx.Amount, available: Callable[[State, Piece], int] = lambda state, piece: 0
) -> Query[list[tuple[Piece, int]]]:
    """Each of the cards in play, with the amount as it comes out for that card."""
    select, share = cards_of(cards), share_of(amount)
    label = member_label(cards)
    member = label if refers_to(amount, label) else None
    return lambda state, scope: [
        (piece, share(state, with_card(scope, member, piece), available(state, piece)))
        for piece in select(state, scope)
        if piece.live
    ]


def spot_of(place: fx.Place | None) -> Query[Spot]:
    """Where in a battleline a verb puts its cards: by default, on either flank."""
    if place is None:
        return lambda state, scope: FLANK
    of = cards_of(place.of or fx.THIS)
    return lambda state, scope: (
        Spot(place.where, next((piece.ref for piece in of(state, scope)), NOBODY))
        if place.where != "flank"
        else FLANK
    )
