"""How many."""

from __future__ import annotations

import operator
from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import AVAILABLE, Outcome, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import (
    Query,
    amount_of,
    cards_of,
    label_of,
    players_of,
    values_of,
)
from keyforge_rules.engine.queries.patterns import history_of
from keyforge_rules.engine.queries.totals import key_cost, keys_to_win
from keyforge_rules.engine.queries.values import tally

Amount = Query[int]

MOST_AMOUNT = 9999  # text that squares a pool again and again must still come to an end
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def measure(quantity: str, name: str | None) -> Callable[[Piece], int]:
    """How much of something one card has."""
    match quantity:
        case "power":
            return lambda piece: max(piece.look.power, 0)
        case "armor":
            return lambda piece: piece.look.armor
        case "icons":
            return lambda piece: len(piece.look.icons) if name is None else piece.look.icons.count(name)
        case "printed power":
            return lambda piece: piece.base.power
        case "printed armor":
            return lambda piece: piece.base.armor
        case "counters":
            return lambda piece: sum(piece.counters.values()) if name is None else piece.count(name)
    return lambda piece: piece.count(quantity)


def share_of(node: fx.Amount) -> Callable[[State, Scope, int], int]:
    """An amount that a verb takes from something, given how much is there."""
    amount = amount_of(node)
    if not any(isinstance(inner, fx.All) for inner in node.walk()):
        return lambda g, s, available: max(amount(g, s), 0)
    return lambda g, s, available: max(amount(g, s.binding(AVAILABLE, Outcome(amount=available))), 0)


@amount_of.register(fx.Number)
def _number(node: fx.Number) -> Amount:
    value = node.value
    return lambda g, s: value


@amount_of.register(fx.All)
def _all(node: fx.All) -> Amount:
    return lambda g, s: s[AVAILABLE].amount


@amount_of.register(fx.UpTo, fx.ThatAmount)
def _bound(node: fx.UpTo | fx.ThatAmount) -> Amount:
    label = node.of if isinstance(node, fx.ThatAmount) else label_of(node)
    return lambda g, s: s[label].amount


@amount_of.register(fx.Count)
def _count(node: fx.Count) -> Amount:
    cards = cards_of(node.cards)
    return lambda g, s: len(cards(g, s))


@amount_of.register(fx.CountValues)
def _count_values(node: fx.CountValues) -> Amount:
    values = values_of(node.values)
    return lambda g, s: len(set(values(g, s)))


@amount_of.register(fx.LargestGroup)
def _largest_group(node: fx.LargestGroup) -> Amount:
    cards = cards_of(node.cards)
    return lambda g, s: max(tally(node.attribute, cards(g, s)).values(), default=0)


@amount_of.register(fx.Total)
def _total(node: fx.Total) -> Amount:
    cards, has = cards_of(node.cards), measure(node.quantity, node.name)
    return lambda g, s: sum(map(has, cards(g, s)))


@amount_of.register(fx.Held)
def _held(node: fx.Held) -> Amount:
    players, color = players_of(node.player), node.color

    def forged(g: State, player: int) -> int:
        return len(g.seats[player].keys) if color is None else g.seats[player].keys.count(color)

    readers: dict[str, Callable[[State, int], int]] = {
        "amber": lambda g, player: g.seats[player].amber,
        "chains": lambda g, player: g.seats[player].chains,
        "forged keys": forged,
        "unforged keys": lambda g, player: (1 if color else keys_to_win(g, player)) - forged(g, player),
        "key cost": lambda g, player: key_cost(g, player, color),
    }
    read = readers[node.quantity]
    return lambda g, s: sum([read(g, player) for player in players(g, s)])


@amount_of.register(fx.Occurrences)
def _occurrences(node: fx.Occurrences) -> Amount:
    fitting = history_of(node.event)
    whose = None if node.previous_turn_of is None else players_of(node.previous_turn_of)

    def count(g: State, s: Scope) -> int:
        past = g.turn.history if whose is None else [h for one in whose(g, s) for h in g.seats[one].last_turn]
        found = fitting(g, s, past)
        if node.counting == "cards":
            return len({happening.card for happening in found})
        return sum(happening.amount for happening in found) if node.counting == "amount" else len(found)

    return count


@amount_of.register(fx.Product)
def _product(node: fx.Product) -> Amount:
    each, per = amount_of(node.each), amount_of(node.per)
    return lambda g, s: max(min(each(g, s) * per(g, s), MOST_AMOUNT), -MOST_AMOUNT)


@amount_of.register(fx.Sum)
def _sum(node: fx.Sum) -> Amount:
    parts = [amount_of(part) for part in node.parts]
    return lambda g, s: sum([part(g, s) for part in parts])


@amount_of.register(fx.Excess)
def _excess(node: fx.Excess) -> Amount:
    amount, over = amount_of(node.amount), amount_of(node.over)
    return lambda g, s: max(amount(g, s) - over(g, s), 0)


@amount_of.register(fx.Fraction)
def _fraction(node: fx.Fraction) -> Amount:
    amount, divisor = amount_of(node.amount), node.divisor
    lift = divisor - 1 if node.rounding == "up" else 0
    return lambda g, s: (amount(g, s) + lift) // divisor


@amount_of.register(fx.Bounded)
def _bounded(node: fx.Bounded) -> Amount:
    amount = amount_of(node.amount)

    def bounded(g: State, s: Scope) -> int:
        value = amount(g, s)
        value = value if node.most is None else min(value, node.most)
        return value if node.least is None else max(value, node.least)

    return bounded
