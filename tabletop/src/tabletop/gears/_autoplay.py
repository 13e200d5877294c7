"""A simple player for every COG, so that a mission can be watched or tried out."""

from __future__ import annotations

import random

from tabletop.gears._board import Board
from tabletop.gears._combat import shots
from tabletop.gears._game import Game
from tabletop.gears._questions import Decision


def autoplay(game: Game, *, seed: int) -> None:
    """Play to the end: shoot what is in sight, and otherwise head for a downed friend or the objective."""
    chance = random.Random(seed)
    while decision := game.decision:
        game.choose(chance.choice(_sensible(game.board, decision) or decision.options))


def _sensible(board: Board, decision: Decision) -> list[str]:
    cog = next(cog for cog in board.cogs if cog.name == decision.player)
    match decision.kind:
        case "heal" | "action" | "cover" | "special":
            return [decision.options[0]]
        case "order":
            return [f"play {card}" for card in cog.hand]
        case "use":
            return ["attack", "resolve"] if shots(board, cog, board.locusts) else ["move"]
        case "attack":
            return [
                option
                for option, (_, weapon, overkill) in shots(board, cog, board.locusts).items()
                if option in decision.options and overkill == (cog.weapons[weapon] > 1)
            ]
        case "move":
            goal = board.mission.objectives[board.objective].goal
            fallen = [other.area for other in board.cogs if other.downed and not cog.downed]
            aims = [*fallen, goal.reach, goal.activate, *(locust.area for locust in board.locusts), cog.area]
            to_aim = board.mission.distances[next(filter(None, aims))]
            nearer = [area for area in board.mission.neighbors[cog.area] if to_aim[area] < to_aim[cog.area]]
            return [f"go to {area}" for area in nearer] or ["stop"]
    return []
