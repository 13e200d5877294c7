"""Checking the terrain on the table against the scenario. The players measure; this applies the rules."""

from __future__ import annotations

from collections.abc import Sequence

from pydantic import NonNegativeFloat

from tabletop._files import Model
from tabletop.saga._players import Player
from tabletop.saga._scenario import Scenario
from tabletop.saga._table import LONG, MEDIUM, SHORT, VERY_SHORT, Terrain


class Feature(Model):
    """A piece of terrain. Distances are in inches."""

    player: Player
    """Who picked it."""
    kind: str
    """Its kind in the rulebook's table. The rules here name `wood`, `marsh`, `ruins` and `rocky ground`."""
    large: bool = False
    gap: NonNegativeFloat
    """To the nearest other feature."""
    near: NonNegativeFloat
    """From that player's long edge to its nearest point."""
    far: NonNegativeFloat
    """From that player's long edge to its farthest point."""
    side: NonNegativeFloat
    """From the nearer short edge."""
    moved: NonNegativeFloat = 0
    """How far the second player then moved it, in Rough ground. The other distances are from before that,
    but for `gap`, which is the least at any time."""


def marsh_setup_ends(roll: int, placed: int) -> bool:
    """In Marshland, whether this roll ends the set-up, once so many features are on the table."""
    return roll < placed


def terrain_problems(scenario: Scenario, features: Sequence[Feature], *, depth: float) -> list[str]:
    """What the features, in the order picked, lack to be legal. `depth` is the length of a short edge."""
    firsts = [feature for feature in features if feature.player == scenario.first_player]
    seconds = [feature for feature in features if feature.player == scenario.second_player]
    openings = {own[0].kind for own in (firsts, seconds) if own}
    gap = min((feature.gap for feature in features), default=float("inf"))
    from_long_edges = [min(feature.near, depth - feature.far) for feature in features]
    demands: dict[str, bool] = {}
    match Terrain(scenario.terrain.name):
        case Terrain.BORDERLAND:
            at_edge = sum(
                min(feature.side, long) <= VERY_SHORT
                for feature, long in zip(features, from_long_edges, strict=True)
            )
            demands = {
                "the second player must pick 3 or 4": not firsts and len(seconds) in (3, 4),
                "two must be woods or marshes": sum(each.kind in ("wood", "marsh") for each in features) >= 2,
                "one must be wholly in their half": any(each.far <= depth / 2 for each in seconds),
                'at most one may be within 2" of an edge': at_edge <= 1,
                'none may be within 4" of another': gap > SHORT,
            }
        case Terrain.MARSHLAND:
            demands = {
                "each player's first must be a marsh": openings <= {"marsh"},
                'none may be within 4" of another': gap > SHORT,
            }
        case Terrain.ROUGH_GROUND:
            demands = {
                "the second player must pick 3": not firsts and len(seconds) == 3,
                "one must be large": any(each.large for each in features),
                'one must be more than 12" from both long edges': max(from_long_edges, default=0) > LONG,
                'they must be at least 4" apart': gap >= SHORT,
                'none may be moved more than 6"': all(each.moved <= MEDIUM for each in features),
            }
        case Terrain.UNKNOWN_LANDS:
            demands = {
                "the first player must pick 4": not seconds and len(firsts) == 4,
                "none may be large": not any(each.large for each in features),
                'none may be within 6" of another': gap > MEDIUM,
            }
        case Terrain.HEIGHTS:
            demands = {
                "each player must pick 2": len(firsts) == len(seconds) == 2,
                "each player's first must be ruins or rocky ground": openings <= {"ruins", "rocky ground"},
                "each must be within 18\" of its player's edge": all(
                    f.far <= LONG + MEDIUM for f in features
                ),
                'they must be at least 4" apart': gap >= SHORT,
            }
    return [demand for demand, met in demands.items() if not met]
