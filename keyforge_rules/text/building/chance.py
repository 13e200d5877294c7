"""Coins and dice."""

from __future__ import annotations

from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import quantities
from keyforge_rules.text.building.conditions import value_is
from keyforge_rules.text.building.descriptions import Quantity
from keyforge_rules.text.building.player_facts import has_some
from keyforge_rules.text.building.ranges import NumberRange, within
from keyforge_rules.text.building.registry import Phrase, builds, require

CoinSide = Literal["heads", "tails"]


@builds
def flip_until(condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    return fx.Until(effect=at.mark(fx.FlipCoins()), condition=condition)


@builds
def roll(count: fx.Amount, sides: int | None) -> fx.Effect:
    require(sides is None or sides > 1, "A die has at least 2 sides.")
    return fx.RollDice(amount=count) if sides is None else fx.RollDice(amount=count, sides=sides)


@builds
def coins_showing(side: CoinSide, *, at: Phrase) -> fx.Amount:
    return _outcome(side, at, of_one=at.words[0] in ("it", "the"))


def _outcome(verb: str, at: Phrase, *, of_one: bool) -> fx.Amount:
    return at.mark(drafts.AmountDone(verb=verb, of_one=of_one, in_all="total" in at.words))


@builds
def coin_shows(side: CoinSide, *, at: Phrase) -> fx.Condition:
    return has_some(coins_showing(side, at=at))


@builds
def every_coin_shows(side: CoinSide, *, at: Phrase) -> fx.Condition:
    return value_is(coins_showing("tails" if side == "heads" else "heads", at=at), quantities.none())


@builds
def rolled(*, at: Phrase) -> fx.Amount:
    return _outcome("rolled", at, of_one=at.words[-1] == "die")


@builds
def roll_of(player: fx.Player, *, at: Phrase) -> fx.Amount:
    return at.mark(drafts.AmountDone(verb="rolled", player=player))


def _own_die(at: Phrase) -> fx.Amount:
    return at.mark(drafts.AmountDone(verb="rolled", player=drafts.SOMEONE, of_one=True))


@builds
def die_shows(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    return value_is(_own_die(at), quantity)


@builds
def die_shows_within(numbers: NumberRange, *, at: Phrase) -> fx.Condition:
    return within(numbers, _own_die(at))


@builds
def die_shows_parity(parity: Literal["odd", "even"], *, at: Phrase) -> fx.Condition:
    return fx.Parity(amount=_own_die(at), parity=parity)
