"""Facts about a player that constant abilities bear on."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.state import State

KEY_COST, KEYS_TO_WIN, HAND_SIZE, HAUNTED_AT = 6, 3, 6, 10


def total(g: State, key: str, player: int) -> int:
    """The sum of the modifiers of one kind that apply to the player."""
    return sum([rule.amount_for(g, scope, player) for rule, scope in g.index.get(key, ())])


def applies(g: State, key: str, player: int) -> bool:
    """Whether a constant ability of that kind applies to the player."""
    return key in g.index and any(rule.scope_for(g, scope, player) for rule, scope in g.index[key])


def key_cost(g: State, player: int, color: str | None = None) -> int:
    """The current cost of a key (KEY-2): of that color, or leaving colors aside."""
    if "key cost" not in g.index:
        return KEY_COST
    rules, index = g.index["key cost"], g.index
    # A modifier that reads the key cost sees it without modifiers, so the question has an answer.
    g.index = {**index, "key cost": ()} if any(rule.reads_itself for rule, _ in rules) else index
    cost = KEY_COST
    for rule, scope in rules:
        if isinstance(rule.core, fx.KeyCost) and rule.core.color in (None, color):
            cost += rule.amount_for(g, scope, player)
    g.index = index
    return max(cost, 0)


def keys_to_win(g: State, player: int) -> int:
    return KEYS_TO_WIN + total(g, "keys to win", player)


def is_haunted(g: State, player: int) -> bool:
    """HAUNT-1."""
    return len(g.seats[player].discard) >= HAUNTED_AT or _counts_as(g, "haunted", player)


def is_overwhelmed(g: State, player: int) -> bool:
    """OVER-1."""
    return len(g.seats[player].line) < len(g.seats[1 - player].line) or _counts_as(g, "overwhelmed", player)


def _counts_as(g: State, key: str, player: int) -> bool:
    index = g.index
    if key not in index:
        return False
    g.index = {**index, key: ()}  # the ability may itself ask who is haunted
    found = any(rule.scope_for(g, scope, player) for rule, scope in index[key])
    g.index = index
    return found
