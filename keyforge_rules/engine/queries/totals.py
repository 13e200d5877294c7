"""Facts about a player, or a creature's armor, that constant abilities bear on."""

from __future__ import annotations

import sys
from typing import Final

from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.terms import AnyAct, PlayerTopic

KEY_COST: Final = 6
KEYS_TO_WIN: Final = 3
HAND_SIZE: Final = 6
HAUNTED_AT: Final = 10


def total(state: State, topic: PlayerTopic, player: int) -> int:
    """By how much the abilities in force change one of the player's numbers."""
    change = 0
    for rule, scope in state.index.for_players.get(topic, ()):
        if (bound := rule.scope_for(state, scope, player)) is not None:
            change += rule.amount(state, bound)
    return change


def applies(state: State, topic: PlayerTopic, player: int) -> bool:
    """Whether an ability in force says this of the player. One that asks the same does not count itself."""
    if topic not in state.index.for_players or topic in state.computing:
        return False
    outer, state.computing = state.computing, (*state.computing, topic)
    found = any(
        rule.scope_for(state, scope, player) is not None for rule, scope in state.index.for_players[topic]
    )
    state.computing = outer
    return found


def key_cost(state: State, player: int, color: str | None = None) -> int:
    """The current cost of a key (KEY-2): of that color, or leaving colors aside.

    A modifier that reads the key cost sees it without modifiers, so that the question has an answer.
    """
    if not state.index.key_costs or "key cost" in state.computing:
        return KEY_COST
    outer, state.computing = state.computing, (*state.computing, "key cost")
    cost, least, most = KEY_COST, 0, sys.maxsize
    for rule, scope in state.index.key_costs:
        if rule.color in (None, color) and (bound := rule.scope_for(state, scope, player)) is not None:
            amount = rule.amount(state, bound)
            if rule.end is None:
                cost += amount
            elif rule.end == "most":
                most = min(most, amount)
            else:
                least = max(least, amount)
    state.computing = outer
    return max(min(cost, most), least)


def keys_to_win(state: State, player: int) -> int:
    """How many keys the player needs."""
    return KEYS_TO_WIN + total(state, "keys to win", player)


def is_haunted(state: State, player: int) -> bool:
    """Whether the player has ten cards in their discard pile, or counts as if they had (HAUNT-1)."""
    holds = len(state.seats[player].discard) >= HAUNTED_AT or applies(state, "haunted", player)
    return holds and not _cannot_become(state, "become haunted", player)


def is_overwhelmed(state: State, player: int) -> bool:
    """Whether the player has fewer creatures than their opponent, or counts as if they had (OVER-1)."""
    fewer = len(state.seats[player].battleline) < len(state.seats[1 - player].battleline)
    holds = fewer or applies(state, "overwhelmed", player)
    return holds and not _cannot_become(state, "become overwhelmed", player)


def _cannot_become(state: State, act: AnyAct, player: int) -> bool:
    """Whether a ban keeps a player from it who is not so already. One that asks the same does not count."""
    if act not in state.index.bans or act in (state.seats[player].has_become or ()) or act in state.computing:
        return False
    outer, state.computing = state.computing, (*state.computing, act)
    barred = any(rule.match(state, scope, Happening(act, player)) for rule, scope in state.index.bans[act])
    state.computing = outer
    return barred


def armor_left(state: State, piece: Piece) -> int:
    """A creature's armor that is not yet spent this turn."""
    return max(piece.current.armor - state.turn.armor_spent.get(piece.ref, 0), 0)
