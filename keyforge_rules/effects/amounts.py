"""How many. Only `Number` and what is built from it can be negative."""

from typing import Annotated, Literal

from pydantic import Field

from keyforge_rules.effects.base import Amount, Cards, Player, Values
from keyforge_rules.effects.terms import CardQuantity, Color, PlayerQuantity


class Number(Amount):
    """A number that the text states."""

    value: int


class KeywordValue(Amount):
    """The X in the `abilities` of a set's own `Keyword`: the value that the card has of that keyword."""


class Count(Amount):
    """How many cards."""

    cards: Cards


class CountValues(Amount):
    """How many different houses, traits and so on."""

    values: Values


class LargestGroup(Amount):
    """The most of these cards that share one house, trait, name or type."""

    attribute: Literal["house", "trait", "name", "type"]
    cards: Cards


class Total(Amount):
    """The cards' power, armor, damage, æmber, counters or bonus icons, added up."""

    quantity: CardQuantity
    cards: Cards
    name: str | None = None


class Extreme(Amount):
    """The most or the least that any one card adds to the `total`. With no cards it is 0."""

    end: Literal["most", "least"]
    total: Total


class Held(Amount):
    """The players' æmber, keys (of one `color`, if given), key cost, chains or `name`d counters, in all."""

    quantity: PlayerQuantity
    player: Player
    color: Color | None = None
    name: str | None = None


class All(Amount):
    """All that the verb could take: the whole pool, or all the damage or counters on the card."""


class UpTo(Amount):
    """Any number from none to `most`, chosen as the effect resolves."""

    most: Amount


class ThatAmount(Amount):
    """How much the labelled effect really gained, healed, moved and so on, or the labelled event carried.

    With `shortfall`: by how much that fell short of what was asked. With a `player`: only their
    part, of what each player did.
    """

    of: int
    shortfall: bool = False
    player: Player | None = None


class Product(Amount):
    """`each` for each one of `per`."""

    each: Amount
    per: Amount


class Sum(Amount):
    """The parts added up."""

    parts: tuple[Amount, ...]


class Excess(Amount):
    """By how much `amount` exceeds `over`, or 0."""

    amount: Amount
    over: Amount


class Fraction(Amount):
    """The amount divided by a number."""

    amount: Amount
    divisor: Annotated[int, Field(ge=2)] = 2
    rounding: Literal["up", "down"] = "down"


class Bounded(Amount):
    """The amount, to a maximum or a minimum."""

    amount: Amount
    most: int | None = None
    least: int | None = None


ONE = Number(value=1)
