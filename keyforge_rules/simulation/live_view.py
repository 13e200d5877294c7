"""What a bot is shown of a game."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import blake2b

from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.decisions import Decision, Option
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
        self._taken_at: Decision | None = None

    def snapshot(self) -> View:
        """The position now, as a `View` that can be kept."""
        decision = self._game._state.decision
        if self._snapshot is None or self._taken_at is not decision:
            self._snapshot, self._taken_at = self._game.view(self.player), decision
        return self._snapshot

    @property
    def sides(self) -> tuple[SideView, SideView]:
        """Both sides of the table, by player."""
        if self._snapshot is not None and self._taken_at is self._game._state.decision:
            return self._snapshot.sides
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
        tide = self._game._state.tide
        return None if tide == NOBODY else tide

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


class Replay:
    """A game that keeps no log, and no memory of hidden cards, until a bot needs them: both slow it down.

    It is then played again by `start(log, remembers)`, with the same `choices`.
    """

    def __init__(self, start: Callable[[bool, bool], Game], log: bool) -> None:
        self._start = start
        self.game = start(log, log)
        self.choices: list[Option] = []

    def catch_up(self, log: bool) -> None:
        """See that the game has its players' memory, and its log if that is wanted."""
        state = self.game._state
        if not state.remembers or (log and state.log is None):
            again = self._start(log, True)
            for option in self.choices:
                again.choose(option)
            self.game._state = again._state


class ReplayingView(LiveView):
    """A view of a `Replay`, in which the bot finds all that it would in any other game."""

    __slots__ = ("_replay",)

    def __init__(self, replay: Replay, player: int) -> None:
        super().__init__(replay.game, player)
        self._replay = replay

    def events(self, *, since: int = 0) -> tuple[GameEvent, ...]:
        self._replay.catch_up(log=True)
        return super().events(since=since)

    def redeal(self, *, seed: int, log: bool = True) -> Game:
        self._replay.catch_up(log)
        return super().redeal(seed=seed, log=log)


def seed_for(view: LiveView) -> int:
    """A seed for the bot that has this view, made only of what it sees: so it cannot give away the game's."""
    hand = [(piece.ref, piece.base.card.id) for piece in view._game._state.seats[view.player].hand]
    seen = repr((view.player, view.active, view.turn, hand))
    return int.from_bytes(blake2b(seen.encode(), digest_size=6).digest(), "big")
