"""Whether. A condition never asks for a choice."""

from typing import Literal

from keyforge_rules.effects.base import Amount, Cards, Condition, Filter, Player, Values
from keyforge_rules.effects.players import YOU
from keyforge_rules.effects.terms import Comparison


class Compare(Condition):
    """Two amounts compare so."""

    left: Amount
    comparison: Comparison
    right: Amount


class Parity(Condition):
    """The amount is odd, or even."""

    amount: Amount
    parity: Literal["odd", "even"]


class Exists(Condition):
    """There is at least one such card."""

    cards: Cards


class Is(Condition):
    """There are such cards, and all of them pass the filters."""

    cards: Cards
    where: tuple[Filter, ...]


class Overlap(Condition):
    """The two have a value in common, or with `exactly` are the same values."""

    left: Values
    right: Values
    exactly: bool = False


class Did(Condition):
    """The labelled effect was carried out in full: "if you do"."""

    of: int


class PlayerIs(Condition):
    """The player is haunted, overwhelmed, or "active": it is their turn."""

    player: Player
    state: Literal["haunted", "overwhelmed", "active"]


class TideIs(Condition):
    """The tide is high, or low, for the player."""

    level: Literal["high", "low"]
    player: Player = YOU


class Not(Condition):
    """The condition does not hold."""

    condition: Condition


class And(Condition):
    """All hold."""

    conditions: tuple[Condition, ...]


class Or(Condition):
    """At least one holds."""

    conditions: tuple[Condition, ...]
