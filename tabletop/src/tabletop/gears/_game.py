"""A game of one mission: a decision out, a choice in."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice

from tabletop._errors import TabletopError
from tabletop.gears._activation import activation_phase
from tabletop.gears._board import Board, GameOver
from tabletop.gears._mission import Mission
from tabletop.gears._movement import move_cog
from tabletop.gears._objectives import check_objectives, reveal_objective
from tabletop.gears._orders import healing_phase, orders_phase
from tabletop.gears._questions import Decision, Procedure

MAX_TURNS = 1000


class Game:
    """Plays a mission with the named `cogs`, by default all. One seed and the same choices give one game.

    `decision` is what must be decided next, or None at the end. Then `won` says how it went: None if the
    mission was still undecided after `MAX_TURNS` turns. `board` is the table, and its `log` the story so far.
    """

    def __init__(self, mission: Mission, *, seed: int, cogs: Sequence[str] | None = None) -> None:
        cogs = list(mission.cogs) if cogs is None else cogs
        if not cogs or len(set(cogs)) < len(cogs) or not set(cogs) <= set(mission.cogs):
            raise TabletopError(f"choose one or more different COGs of: {', '.join(mission.cogs)}")
        self.board = Board(mission, cogs, seed)
        self.won: bool | None = None
        self._procedure = self._play()
        self.decision: Decision | None = next(self._procedure, None)

    def choose(self, option: str) -> None:
        """Answer the decision with one of its options. Any other answer is an error, and changes nothing."""
        if self.decision is None:
            raise TabletopError("the mission is over")
        if option not in self.decision.options:
            raise TabletopError(
                f"{option!r} is not on offer. The options: {'; '.join(self.decision.options)}"
            )
        try:
            self.decision = self._procedure.send(option)
        except StopIteration:
            self.decision = None

    def _play(self) -> Procedure[None]:
        board = self.board
        try:
            yield from _set_up(board)
            for cog in islice(cycle(board.cogs), MAX_TURNS):
                board.turn, board.active = board.turn + 1, cog
                yield from _take_turn(board)
            board.log.append(f"The mission is undecided after {MAX_TURNS} turns.")
        except GameOver as end:
            self.won = end.won
            board.log.append(
                "The mission is won." if end.won else "Every COG is downed. The mission is lost."
            )


def _set_up(board: Board) -> Procedure[None]:
    yield from reveal_objective(board)
    for cog in board.cogs:
        card = board.mission.cogs[cog.name]
        board.draw(cog, card.hand_limit if card.starting_hand is None else card.starting_hand)
    yield from check_objectives(board)


def _take_turn(board: Board) -> Procedure[None]:
    """Healing, orders and Locust activation. A downed COG crawls in place of the first two."""
    cog = board.active
    board.log.append(f"Turn {board.turn}: {cog.name}.")
    board.specials_used, board.following, board.guard_used = set(), {}, False
    if cog.downed:
        yield from move_cog(board, cog, 1)
        yield from check_objectives(board)
    else:
        yield from healing_phase(board, cog)
        yield from orders_phase(board, cog)
    yield from activation_phase(board)
