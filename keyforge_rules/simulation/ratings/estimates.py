"""Figures with their intervals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import covariance, variance

from keyforge_rules.simulation.results import Z_95

_USUAL_POINTS = 4.2  # what `points_per_amber` comes to, between even decks
_FEWEST_GAMES = 30


@dataclass(frozen=True)
class Estimate:
    """A measured `value`, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def estimate(value: float, error: float) -> Estimate:
    """The value with the interval of its standard error, rounded so that every machine gives the same."""
    return Estimate(*(round(value + side * Z_95 * error, 4) for side in (0, -1, 1)))


def ratio(amounts: Sequence[float], per: Sequence[float], *, scale: float = 1) -> Estimate | None:
    """The one total over the other, from their values in each game. None if too few games can tell."""
    whole, games = sum(per), len(per)
    if not whole or games < 2:
        return None
    value = sum(amounts) / whole
    spread = sum((amount - value * each) ** 2 for amount, each in zip(amounts, per, strict=True))
    return estimate(scale * value, scale * sqrt(spread * games / (games - 1)) / whole)


def points_per_amber(margins: Sequence[float]) -> float:
    """How many points of win rate go with one more æmber of margin, in games that ended by these margins."""
    if len(margins) < _FEWEST_GAMES:
        return _USUAL_POINTS
    both_sides = [*margins, *(-margin for margin in margins)]
    spread = variance(both_sides)
    return 100 * covariance(both_sides, [margin > 0 for margin in both_sides]) / spread if spread else 0
