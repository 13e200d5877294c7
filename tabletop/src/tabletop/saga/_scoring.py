"""The six victory conditions. Each adds a bonus to massacre or survival points, which the players count."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PlainValidator

from tabletop._errors import TabletopError
from tabletop._files import Model, Name
from tabletop.saga._players import Player
from tabletop.saga._scenario import Scenario
from tabletop.saga._table import LONG, SHORT, Victory

FULL_UNIT = 4  # the figures that a unit needs to earn a bonus by its position
ON_MASSACRE_POINTS = (Victory.DOMINANCE, Victory.TARGET, Victory.SACRIFICE)


def _points(value: object) -> Fraction:
    """Points are exact, since three figures worth 1/3 each must tie with one point."""
    try:
        if "e" not in str(value).lower() and (points := Fraction(str(value))) >= 0:
            return points
    except (ValueError, ZeroDivisionError):
        pass
    raise ValueError("points are a number or fraction from 0 up, such as 7, 7.5 or 1/3")


Points = Annotated[Fraction, PlainValidator(_points)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Unit(Model):
    """A unit as the battle left it. Distances are in inches, and needed only where they are scored."""

    name: Name = "a unit"
    figures: Count
    """Still on the table: 0 if it was eliminated."""
    lost: Count = 0
    mounted: bool = False
    ranged: bool = False
    melees_won: Count = 0
    eliminated_by: Literal["melee", "shooting", "ability", "special rule"] | None = None
    figures_at_enemy_edge: Count = 0
    """The most that it ever had while wholly within 6" of the opponent's edge."""
    from_own_edge: NonNegativeFloat | None = None
    from_far_corner: NonNegativeFloat | None = None
    """To the nearer corner of the side opposite its own edge."""
    marked: bool = False
    """Whether it is the opponent's target."""
    massacre_per_figure: Points | None = None


class Army(Model):
    """A player's units, and the points that the player has by SAGA's own rules, before any bonus."""

    units: tuple[Unit, ...]
    massacre_points: Points | None = None
    survival_points: Points | None = None


class Score(Model):
    """One player's points."""

    base: Points
    bonus: Points

    @property
    def total(self) -> Fraction:
        """Base and bonus together."""
        return self.base + self.bonus


class Result(Model):
    """Both players' points."""

    a: Score
    b: Score

    @property
    def winner(self) -> Player | None:
        """Who has more points, if anyone does."""
        return None if self.a.total == self.b.total else "A" if self.a.total > self.b.total else "B"


def score(scenario: Scenario, a: Army, b: Army) -> Result:
    """Score a finished battle. Leaving out a fact that the victory condition needs is an error."""
    victory = Victory(scenario.victory.name)
    return Result(a=_score(victory, "A", a, b), b=_score(victory, "B", b, a))


def _score(victory: Victory, player: Player, own: Army, enemy: Army) -> Score:
    def needed(holder: Army | Unit, fact: str) -> Fraction:
        if (value := getattr(holder, fact)) is None:
            whose = holder.name if isinstance(holder, Unit) else "the army"
            raise TabletopError(f"to score {victory.value} for {player}, give `{fact}` for {whose}")
        return Fraction(value)

    base = needed(own, "massacre_points" if victory in ON_MASSACRE_POINTS else "survival_points")
    standing = [unit for unit in own.units if unit.figures]
    bonus: Fraction | int
    match victory:
        case Victory.DOMINANCE:
            bonus = 2 * max(0, len(standing) - sum(unit.figures > 0 for unit in enemy.units))
        case Victory.SHOW_OF_FORCE:
            broke_through = any(unit.figures_at_enemy_edge >= FULL_UNIT for unit in own.units)
            bonus = sum(unit.melees_won for unit in own.units) + 3 * broke_through
        case Victory.TARGET:
            targets = [unit for unit in enemy.units if unit.marked]
            if len(targets) != 1:
                raise TabletopError(f"to score {victory.value} for {player}, one enemy unit must be `marked`")
            bonus = targets[0].lost * needed(targets[0], "massacre_per_figure")
        case Victory.OVERRUN:
            bonus = 2 * sum(needed(unit, "from_far_corner") <= SHORT for unit in standing)
        case Victory.CARNAGE:
            full = [unit for unit in standing if unit.figures >= FULL_UNIT]
            bonus = 2 * sum(needed(unit, "from_own_edge") > LONG for unit in full)
        case Victory.SACRIFICE:
            fallen = [unit for unit in own.units if not unit.figures]
            if unexplained := [unit.name for unit in fallen if unit.eliminated_by is None]:
                raise TabletopError(f"to score {victory.value}, give `eliminated_by` for {unexplained[0]}")
            bonus = sum(unit.eliminated_by != "melee" for unit in fallen)
    return Score(base=base, bonus=Fraction(bonus))
