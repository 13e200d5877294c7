"""Where the armies deploy, and in what order.

A point is (x, y) in inches, from the left end of the first player's edge: x runs along that edge, y across.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tabletop._errors import TabletopError
from tabletop.saga._players import Player, Players
from tabletop.saga._scenario import Scenario
from tabletop.saga._scoring import Unit
from tabletop.saga._table import LONG, MEDIUM, Deployment

Point = tuple[float, float]
MIN_SIDE, MAX_SIDE = 2 * LONG + 1, 240


@dataclass(frozen=True)
class Zone:
    """Where a player may deploy: the polygon with these corners, or with a `radius`, round its one point."""

    player: Player
    points: tuple[Point, ...]
    radius: float = 0
    detachment: str = ""


def deployment_zones(
    scenario: Scenario,
    width: float,
    depth: float,
    *,
    points: Sequence[Point] = (),
    from_left_corner: bool = True,
) -> list[Zone]:
    """The zones on a table of that size, the first player's first.

    Encounter needs the two `points` that the players picked. In Confusion, the diagonal starts at the first
    player's left corner, or else at their right one.
    """
    if not MIN_SIDE <= depth <= width <= MAX_SIDE:
        raise TabletopError(
            f"give the table's long side first, and both from {MIN_SIDE} to {MAX_SIDE} inches"
        )
    reach = LONG + MEDIUM
    shapes: dict[str, list[Point]]
    match Deployment(scenario.deployment.name):
        case Deployment.ENCOUNTER:
            _check_points(points, width, depth)
            order = (scenario.first_player, scenario.second_player)
            return [Zone(player, (point,), LONG) for player, point in zip(order, points, strict=True)]
        case Deployment.REFUSED_FLANK:
            shapes = {"": _box(width - reach, width, depth)}
        case Deployment.MARCHING_COLUMN | Deployment.VANGUARD:
            shapes = {"": _box(0, width, LONG)}
        case Deployment.PINCER:
            shapes = {"A": _box(width - reach, width, reach), "B": _box(0, reach, reach)}
        case Deployment.CONFUSION:
            diagonal = math.hypot(width, depth)
            corners = [(MEDIUM * diagonal / depth, 0), (width, 0), (width, depth - MEDIUM * diagonal / width)]
            shapes = {"": [(x if from_left_corner else width - x, y) for x, y in corners]}
    # The second player's zones are the first's, seen from across the table.
    return [
        zone
        for name, shape in shapes.items()
        for zone in (
            Zone(scenario.first_player, tuple(shape), detachment=name),
            Zone(scenario.second_player, tuple((width - x, depth - y) for x, y in shape), detachment=name),
        )
    ]


def _box(left: float, right: float, reach: float) -> list[Point]:
    return [(left, 0), (right, 0), (right, reach), (left, reach)]


def _check_points(points: Sequence[Point], width: float, depth: float) -> None:
    if len(points) != 2:
        raise TabletopError("Encounter needs two points on the table's edges, the first player's first")
    for x, y in points:
        if not (0 <= x <= width and 0 <= y <= depth and (x in (0, width) or y in (0, depth))):
            raise TabletopError(f"the point {x:g},{y:g} is not on an edge of the table")
    if math.dist(*points) <= 2 * LONG:
        raise TabletopError(f'the two points must be more than {2 * LONG}" apart')


def deployment_order(
    scenario: Scenario, units: Mapping[Player, Sequence[Unit]], players: Players
) -> list[tuple[Player, int]]:
    """Who deploys how many units, step by step. A half is rounded up. Marching column rolls dice."""
    first, second = order = scenario.first_player, scenario.second_player
    count = {player: len(units[player]) for player in order}
    half = {player: math.ceil(count[player] / 2) for player in order}
    steps: list[tuple[Player, int]] = []
    match Deployment(scenario.deployment.name):
        case Deployment.REFUSED_FLANK:
            steps = [(first, half[first]), (second, count[second]), (first, count[first] - half[first])]
        case Deployment.ENCOUNTER | Deployment.CONFUSION:
            steps = list(count.items())
        case Deployment.PINCER:
            steps = [*half.items(), *((player, count[player] - half[player]) for player in order)]
        case Deployment.VANGUARD:
            steps = [
                (player, sum((unit.mounted, unit.ranged) == (mounted, ranged) for unit in units[player]))
                for mounted in (True, False)
                for ranged in (True, False)
                for player in order
            ]
        case Deployment.MARCHING_COLUMN:
            while all(count.values()):
                rolls = players.roll_both("to deploy")
                player = second if rolls[second] > rolls[first] else first
                count[player] -= 1
                steps.append((player, 1))
            steps += count.items()
    return [(player, number) for player, number in steps if number]
