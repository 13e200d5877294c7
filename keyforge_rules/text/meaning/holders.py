"""Counters of one name belong on cards or on players. A text that has them on both has lost a word."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.trees import nodes_in


def faults_of_holders(placed: Sequence[tuple[fx.Ability, Span]]) -> list[Fault]:
    """As in "Put a charge counter on this card. Spend 2 charge counters": the second would be a player's."""
    on_players = [(name, span) for ability, span in placed for name in _on_players(ability)]
    on_cards = {name for ability, _ in placed for name in _on_cards(ability)} if on_players else set()
    cause = "This is about {} counters on a player, but the text has them on a card too. Name that card here."
    return [
        Fault("unsupported-phrase", cause.format(name), span) for name, span in on_players if name in on_cards
    ]


def _on_players(ability: fx.Ability) -> list[str]:
    gained = [node.counter for node in nodes_in(ability, fx.GainCounters)]
    return gained + [node.name for node in nodes_in(ability, fx.Held) if node.name]


def _on_cards(ability: fx.Ability) -> list[str | None]:
    return [
        getattr(node, "counter", None) or getattr(node, "name", None)
        for node in nodes_in(
            ability, fx.AddCounters, fx.RemoveCounters, fx.EntryCounters, fx.Total, fx.Having
        )
    ]
