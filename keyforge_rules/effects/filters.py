"""Tests of one card. A card that has left play answers as it last was there."""

from typing import Literal

from keyforge_rules.effects.amounts import ONE
from keyforge_rules.effects.base import Amount, Cards, Condition, Filter, Player, Values
from keyforge_rules.effects.terms import (
    CardKind,
    CardQuantity,
    CardState,
    Comparison,
    Timing,
    Word,
)


class OfType(Filter):
    """It is a creature, artifact, upgrade or action."""

    type: CardKind


class OfHouse(Filter):
    """It belongs to the house, given by its id: lower case, without spaces."""

    house: Word


class OfTrait(Filter):
    """It has the trait, given in lower case."""

    trait: Word


class Named(Filter):
    """It has this name. With no `name`: the name of the card that bears the ability."""

    name: str | None = None


class InState(Filter):
    """It is ready, damaged, a token, on a flank, attacking, and so on."""

    state: CardState


class WithKeyword(Filter):
    """It has the keyword."""

    keyword: Word


class WithAbility(Filter):
    """It has an ability with that timing."""

    timing: Timing


class Having(Filter):
    """Its power, armor, damage, æmber, counters or icons compare so. The default is "has any"."""

    quantity: CardQuantity
    name: str | None = None
    comparison: Comparison = ">="
    amount: Amount = ONE


class Sharing(Filter):
    """It has at least one of these houses, traits, names, types or powers."""

    values: Values


class ControlledBy(Filter):
    """The player controls it: "friendly" is you, "enemy" your opponent."""

    player: Player


class OwnedBy(Filter):
    """It began in the player's deck."""

    player: Player


class Among(Filter):
    """It is one of these cards. "Other" and "another" are `Non` of this."""

    cards: Cards


class Beside(Filter):
    """It is a neighbor of one of the cards, or with `adjacent` false anywhere on that side of it."""

    of: Cards
    side: Literal["either", "left", "right"] = "either"
    adjacent: bool = True


class Between(Filter):
    """It stands between the two in their battleline."""

    first: Cards
    second: Cards


class AttachedTo(Filter):
    """It is an upgrade on one of the cards."""

    host: Cards


class Hosting(Filter):
    """One of these upgrades is attached to it, or was when that left play."""

    upgrade: Cards


class Culprit(Filter):
    """It is the card that destroyed the `victim`, or the latest to have dealt damage to it, this turn."""

    act: Literal["destroy", "damage"]
    victim: Cards


class Facedown(Filter):
    """It is a token, and the card on its hidden side passes all of these."""

    filters: tuple[Filter, ...]


class Where(Filter):
    """The condition holds. It sees the card through the label of the enclosing selector."""

    condition: Condition


class Non(Filter):
    """It does not pass all of these."""

    filters: tuple[Filter, ...]


class Either(Filter):
    """It passes at least one of these."""

    filters: tuple[Filter, ...]


class Both(Filter):
    """It passes all of these: one alternative of an `Either`."""

    filters: tuple[Filter, ...]
