"""Compiles amounts, such as "the number of friendly creatures", to functions that give a number."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import AVAILABLE, Outcome, Scope
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    amount_of,
    cards_of,
    label_of,
    players_of,
    values_of,
)
from keyforge_rules.engine.queries.patterns import history_of
from keyforge_rules.engine.queries.totals import armor_left, key_cost, keys_to_win
from keyforge_rules.engine.queries.values import tally

MOST_AMOUNT: Final = 9999  # text that squares a pool again and again must still come to an end
COMPARISONS: Final[dict[str, Callable[[int, int], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
STATS: Final = ("power", "armor", "printed power", "printed armor")


def has_power(piece: Piece) -> bool:
    """Whether the card has a power and an armor at all, as only a creature does."""
    return piece.current.type == "creature"


def measure(quantity: str, name: str | None) -> Callable[[Piece], int]:
    """How much of something one card has, unless it is unspent armor, which only the game can tell."""
    match quantity:
        case "power":
            return lambda piece: max(piece.current.power, 0)
        case "armor":
            return lambda piece: piece.current.armor
        case "icons":
            return lambda piece: len(piece.current.icons) if name is None else piece.current.icons.count(name)
        case "printed power":
            return lambda piece: piece.base.power
        case "printed armor":
            return lambda piece: piece.base.armor
        case "keyword":
            return lambda piece: piece.current.keywords.get(name or "", 0)
        case "excess damage":
            return lambda piece: max(piece.damage - max(piece.current.power, 0), 0)
        case "counters":
            return lambda piece: sum(piece.counters.values()) if name is None else piece.count(name)
    return lambda piece: piece.count(quantity)


def share_of(node: fx.Amount) -> Callable[[State, Scope, int], int]:
    """An amount that a verb takes from something, given how much is there."""
    if isinstance(node, fx.Number):
        stated = max(node.value, 0)
        return lambda state, scope, available: stated
    amount = amount_of(node)
    if not any(isinstance(inner, fx.All) for inner in node.walk()):
        return lambda state, scope, available: max(amount(state, scope), 0)
    return lambda state, scope, available: max(
        amount(state, scope.binding(AVAILABLE, Outcome(amount=available))), 0
    )


@amount_of.register(fx.Number)
def _number(node: fx.Number) -> Query[int]:
    value = node.value
    return lambda state, scope: value


@amount_of.register(fx.All)
def _all(node: fx.All) -> Query[int]:
    return lambda state, scope: scope[AVAILABLE].amount


@amount_of.register(fx.UpTo, fx.ThatAmount)
def _bound(node: fx.UpTo | fx.ThatAmount) -> Query[int]:
    label = node.of if isinstance(node, fx.ThatAmount) else label_of(node)
    if isinstance(node, fx.ThatAmount) and node.player is not None:
        players, part = players_of(node.player), 2 if node.shortfall else 1
        return lambda state, scope: sum(
            [share[part] for share in scope[label].by_player() if share[0] in players(state, scope)]
        )
    if isinstance(node, fx.ThatAmount) and node.shortfall:
        return lambda state, scope: scope[label].shortfall
    return lambda state, scope: scope[label].amount


@amount_of.register(fx.Count)
def _count(node: fx.Count) -> Query[int]:
    cards = cards_of(node.cards)
    return lambda state, scope: len(cards(state, scope))


@amount_of.register(fx.CountValues)
def _count_values(node: fx.CountValues) -> Query[int]:
    values = values_of(node.values)
    return lambda state, scope: len(set(values(state, scope)))


@amount_of.register(fx.LargestGroup)
def _largest_group(node: fx.LargestGroup) -> Query[int]:
    cards = cards_of(node.cards)
    return lambda state, scope: max(tally(node.attribute, cards(state, scope)).values(), default=0)


@amount_of.register(fx.Total)
def _total(node: fx.Total) -> Query[int]:
    cards, has = cards_of(node.cards), measure(node.quantity, node.name)
    if node.quantity == "unspent armor":
        return lambda state, scope: sum([armor_left(state, piece) for piece in cards(state, scope)])
    return lambda state, scope: sum(map(has, cards(state, scope)))


@amount_of.register(fx.Extreme)
def _extreme(node: fx.Extreme) -> Query[int]:
    total, most = node.total, node.end == "most"
    if total.quantity == "unspent armor":
        raise UnsupportedError("creatures are not ranked by their unspent armor")
    cards, has = cards_of(total.cards), measure(total.quantity, total.name)

    def extreme(state: State, scope: Scope) -> int:
        amounts = [has(piece) for piece in cards(state, scope)]
        return max(amounts, default=0) if most else min(amounts, default=0)

    return extreme


@amount_of.register(fx.Held)
def _held(node: fx.Held) -> Query[int]:
    players, color = players_of(node.player), node.color

    def forged(state: State, player: int) -> int:
        return len(state.seats[player].keys) if color is None else state.seats[player].keys.count(color)

    readers: dict[str, Callable[[State, int], int]] = {
        "amber": lambda state, player: state.seats[player].amber,
        "chains": lambda state, player: state.seats[player].chains,
        "counters": lambda state, player: state.seats[player].counters.get(node.name or "", 0),
        "forged keys": forged,
        "unforged keys": lambda state, player: (
            (1 if color else keys_to_win(state, player)) - forged(state, player)
        ),
        "key cost": lambda state, player: key_cost(state, player, color),
    }
    read = readers[node.quantity]
    return lambda state, scope: sum([read(state, player) for player in players(state, scope)])


@amount_of.register(fx.Occurrences)
def _occurrences(node: fx.Occurrences) -> Query[int]:
    for act in node.event.acts:
        if "count" not in ACTS[act].uses:
            raise UnsupportedError(f"the engine keeps no count of '{act}'")
    fitting = history_of(node.event)
    whose = None if node.previous_turn_of is None else players_of(node.previous_turn_of)
    own_end = whose is None and node.event.acts == ("destroy",) and isinstance(node.event.cards, fx.This)

    def count(state: State, scope: Scope) -> int:
        past = (
            state.turn.history
            if whose is None
            else [happening for player in whose(state, scope) for happening in state.seats[player].last_turn]
        )
        if node.in_fight:
            fights = [happening.serial for happening in past if happening.act == "fight"]
            past = past[fights[-1] :] if fights else []
        found = fitting(state, scope, [*past, *state.doomed] if own_end else past)
        if node.counting == "cards":
            return len({happening.card for happening in found})
        return sum(happening.amount for happening in found) if node.counting == "amount" else len(found)

    return count


@amount_of.register(fx.Product)
def _product(node: fx.Product) -> Query[int]:
    each, per = amount_of(node.each), amount_of(node.per)
    return lambda state, scope: max(min(each(state, scope) * per(state, scope), MOST_AMOUNT), -MOST_AMOUNT)


@amount_of.register(fx.Sum)
def _sum(node: fx.Sum) -> Query[int]:
    parts = [amount_of(part) for part in node.parts]
    return lambda state, scope: sum([part(state, scope) for part in parts])


@amount_of.register(fx.Excess)
def _excess(node: fx.Excess) -> Query[int]:
    amount, over = amount_of(node.amount), amount_of(node.over)
    return lambda state, scope: max(amount(state, scope) - over(state, scope), 0)


@amount_of.register(fx.Fraction)
def _fraction(node: fx.Fraction) -> Query[int]:
    amount, divisor = amount_of(node.amount), node.divisor
    lift = divisor - 1 if node.rounding == "up" else 0
    return lambda state, scope: (amount(state, scope) + lift) // divisor


@amount_of.register(fx.Bounded)
def _bounded(node: fx.Bounded) -> Query[int]:
    amount = amount_of(node.amount)

    def bounded(state: State, scope: Scope) -> int:
        value = amount(state, scope)
        value = value if node.most is None else min(value, node.most)
        return value if node.least is None else max(value, node.least)

    return bounded
