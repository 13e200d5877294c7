"""What a bot is shown of a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.view import SideView, View


class LiveView:
    """One player's view of a game, which follows the game and is worked out only when it is read.

    It has the fields of `View`. Nothing that it gives depends on a card that the player may not see.
    """

    __slots__ = ("_game", "_snapshot", "_taken_at", "player")

    def __init__(self, game: Game, player: int) -> None:
        self.player = player
        self._game = game
        self._snapshot: View | None = None
        self._taken_at: object = None

    def snapshot(self) -> View:
        """The position now, as a `View` that can be kept."""
        decision = self._game._state.decision
        if self._snapshot is None or self._taken_at is not decision:
            self._snapshot, self._taken_at = self._game.view(self.player), decision
        return self._snapshot

    @property
    def sides(self) -> tuple[SideView, SideView]:
        """Both sides of the table, by player."""
        return self.snapshot().sides

    @property
    def active(self) -> int:
        """The player whose turn it is."""
        return self._game._state.active

    @property
    def house(self) -> str | None:
        """The active house, once it is chosen."""
        return self._game._state.house or None

    @property
    def turn(self) -> int:
        """The number of the turn, counting both players' from 1."""
        return self._game._state.turn_number

    @property
    def step(self) -> str:
        """The step of the turn."""
        return self._game._state.turn.step

    @property
    def tide(self) -> int | None:
        """The player for whom the tide is high, if any."""
        return self.snapshot().tide

    @property
    def winner(self) -> int | None:
        """The player who has won, if any."""
        return self._game.winner

    def events(self, *, since: int = 0) -> tuple[GameEvent, ...]:
        """What the player has seen happen, if the game keeps a log."""
        return self._game.events(self.player, since=since)

    def redeal(self, *, seed: int, log: bool = True) -> Game:
        """A game to search in: see `Game.redeal`."""
        return self._game.redeal(self.player, seed=seed, log=log)


class ReplayingView(LiveView):
    """A view of a game that keeps no log until a bot asks for one, since a log is slow and few bots read it.

    The game is then replaced by one from `restart`, which keeps a log, with the `choices` made again.
    """

    __slots__ = ("_choices", "_restart")

    def __init__(
        self, game: Game, player: int, restart: Callable[[], Game], choices: Sequence[Option]
    ) -> None:
        super().__init__(game, player)
        self._restart, self._choices = restart, choices

    def events(self, *, since: int = 0) -> tuple[GameEvent, ...]:
        self._keep_log()
        return super().events(since=since)

    def redeal(self, *, seed: int, log: bool = True) -> Game:
        if log:
            self._keep_log()
        return super().redeal(seed=seed, log=log)

    def _keep_log(self) -> None:
        if self._game._state.log is None:
            again = self._restart()
            for option in self._choices:
                again.choose(option)
            self._game._state = again._state
