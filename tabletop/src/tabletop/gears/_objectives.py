"""The mission deck: objectives come up one at a time, and completing the last wins."""

from __future__ import annotations

from tabletop.gears._board import Board, GameOver
from tabletop.gears._movement import spawn
from tabletop.gears._questions import Procedure


def reveal_objective(board: Board) -> Procedure[None]:
    """Turn up the current objective, and place its Locust."""
    objective = board.mission.objectives[board.objective]
    board.log.append(f"Objective: {objective.name}.")
    board.kills, board.activated = 0, set()
    for order in objective.spawn:
        yield from spawn(board, order)


def check_objectives(board: Board) -> Procedure[None]:
    """Go past every objective that is met."""
    while _is_met(board):
        board.objective += 1
        if board.objective == len(board.mission.objectives):
            raise GameOver(won=True)
        yield from reveal_objective(board)


def _is_met(board: Board) -> bool:
    goal = board.mission.objectives[board.objective].goal
    if goal.reach:
        return all(cog.area == goal.reach for cog in board.cogs)
    if goal.activate:
        return goal.activate in board.activated
    return board.kills >= goal.kill if goal.kill else not board.locusts
