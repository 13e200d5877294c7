"""Which players. Where both are meant, the active player comes first."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Outcome, Scope
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import cards_of, condition_of, label_of, players_of


@players_of.register(fx.You)
def _you(node: fx.You) -> Query[Sequence[int]]:
    return lambda state, scope: (scope.you,)


@players_of.register(fx.Opponent)
def _opponent(node: fx.Opponent) -> Query[Sequence[int]]:
    if isinstance(node.of, fx.You):
        return lambda state, scope: (1 - scope.you,)
    of = players_of(node.of)
    return lambda state, scope: [1 - player for player in of(state, scope)]


@players_of.register(fx.ActivePlayer)
def _active(node: fx.ActivePlayer) -> Query[Sequence[int]]:
    return lambda state, scope: (state.active,)


@players_of.register(fx.EachPlayer)
def eligible_players(node: fx.EachPlayer | fx.PickPlayer) -> Query[Sequence[int]]:
    """The players for whom the node's condition holds."""
    if node.where is None:
        return lambda state, scope: (state.active, 1 - state.active)
    holds, label = condition_of(node.where), node.label

    def each(state: State, scope: Scope) -> list[int]:
        return [
            player
            for player in (state.active, 1 - state.active)
            if holds(state, with_player(scope, label, player))
        ]

    return each


@players_of.register(fx.PickPlayer, fx.ThatPlayer)
def _bound(node: fx.PickPlayer | fx.ThatPlayer) -> Query[Sequence[int]]:
    label = node.of if isinstance(node, fx.ThatPlayer) else label_of(node)
    return lambda state, scope: scope[label].players


@players_of.register(fx.ControllerOf)
def _controller(node: fx.ControllerOf) -> Query[Sequence[int]]:
    cards = cards_of(node.cards)
    return lambda state, scope: list(dict.fromkeys(piece.controller for piece in cards(state, scope)))


@players_of.register(fx.OwnerOf)
def _owner(node: fx.OwnerOf) -> Query[Sequence[int]]:
    cards = cards_of(node.cards)
    return lambda state, scope: list(dict.fromkeys(piece.owner for piece in cards(state, scope)))


def with_player(scope: Scope, label: int | None, player: int) -> Scope:
    """The scope in which the label, if there is one, stands for this player."""
    return scope if label is None else scope.binding(label, Outcome(players=(player,)))
