"""Which players. Where both are meant, the active player comes first."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import Outcome, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import Query, cards_of, condition_of, label_of, players_of

Players = Query[Sequence[int]]


@players_of.register(fx.You)
def _you(node: fx.You) -> Players:
    return lambda g, s: (s.you,)


@players_of.register(fx.Opponent)
def _opponent(node: fx.Opponent) -> Players:
    if isinstance(node.of, fx.You):
        return lambda g, s: (1 - s.you,)
    of = players_of(node.of)
    return lambda g, s: [1 - player for player in of(g, s)]


@players_of.register(fx.ActivePlayer)
def _active(node: fx.ActivePlayer) -> Players:
    return lambda g, s: (g.active,)


@players_of.register(fx.EachPlayer)
def eligible_players(node: fx.EachPlayer | fx.PickPlayer) -> Players:
    """The players for whom the node's condition holds."""
    if node.where is None:
        return lambda g, s: (g.active, 1 - g.active)
    holds, label = condition_of(node.where), node.label

    def each(g: State, s: Scope) -> list[int]:
        return [player for player in (g.active, 1 - g.active) if holds(g, with_player(s, label, player))]

    return each


@players_of.register(fx.PickPlayer, fx.ThatPlayer)
def _bound(node: fx.PickPlayer | fx.ThatPlayer) -> Players:
    label = node.of if isinstance(node, fx.ThatPlayer) else label_of(node)
    return lambda g, s: s[label].players


@players_of.register(fx.ControllerOf)
def _controller(node: fx.ControllerOf) -> Players:
    cards = cards_of(node.cards)
    return lambda g, s: list(dict.fromkeys(piece.controller for piece in cards(g, s)))


@players_of.register(fx.OwnerOf)
def _owner(node: fx.OwnerOf) -> Players:
    cards = cards_of(node.cards)
    return lambda g, s: list(dict.fromkeys(piece.owner for piece in cards(g, s)))


def with_player(s: Scope, label: int | None, player: int) -> Scope:
    """The scope in which the label, if there is one, stands for this player."""
    return s if label is None else s.binding(label, Outcome(players=(player,)))
