"""A game that remembers how it was played, so that it can be written out as a scenario."""

from __future__ import annotations

import os
from typing import Self

from keyforge_rules import effects as fx
from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.decisions import CardRef, Option, chosen_option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Position
from keyforge_rules.engine.view import CardView
from keyforge_rules.errors import KeyForgeError, ScenarioError
from keyforge_rules.scenarios.writing import Resolved, Start, scenario_text, start_of_decks, start_of_position


class RecordedGame(Game):
    """A `Game` that can be written out as a scenario, if it began with `start` or `from_position`."""

    __slots__ = ("_history", "_start")
    _history: tuple[Option | Resolved, ...]
    _start: Start

    @classmethod
    def start(
        cls,
        deck: Deck,
        other: Deck,
        *,
        seed: int = 0,
        first: int | None = None,
        chains: tuple[int, int] = (0, 0),
        log: bool = True,
        blank_unsupported: bool = False,
    ) -> Self:
        game = Game.start(
            deck, other, seed=seed, first=first, chains=chains, log=log, blank_unsupported=blank_unsupported
        )
        return cls._recording(game, start_of_decks((deck, other), seed, first, chains))

    @classmethod
    def from_position(
        cls, position: Position, *, seed: int = 0, log: bool = True, blank_unsupported: bool = False
    ) -> Self:
        game = Game.from_position(position, seed=seed, log=log, blank_unsupported=blank_unsupported)
        return cls._recording(game, start_of_position(position, seed, game.view()))

    @classmethod
    def _recording(cls, game: Game, start: Start, history: tuple[Option | Resolved, ...] = ()) -> Self:
        recorded = cls(game._state)
        recorded._start, recorded._history = start, history
        return recorded

    def choose(self, option: Option | str) -> None:
        option = chosen_option(self.decision, option)
        history = self._note(option)
        try:
            super().choose(option)
        except KeyForgeError:  # after any other, the move that caused it belongs in the report
            self._history = history
            raise

    def resolve(self, what: Card | str | fx.Effect, *, source: CardRef | CardView | None = None) -> None:
        history = self._note(Resolved(what, source.ref if isinstance(source, CardView) else source))
        try:
            super().resolve(what, source=source)
        except KeyForgeError:
            self._history = history
            raise

    def copy(self) -> Self:
        game = super().copy()
        if hasattr(self, "_start"):
            return self._recording(game, self._start, self._history)
        return type(self)(game._state, game._file)

    def write_scenario(
        self, path: str | os.PathLike[str], *, name: str = "A recorded game", library: Library | None = None
    ) -> None:
        """Write a scenario that repeats the game so far, and expects the position that it has reached.

        It spells out each card that `library` lacks. With no library that is all, and it runs anywhere.
        """
        write_atomically(path, self.to_scenario(name=name, library=library))

    def to_scenario(self, *, name: str = "A recorded game", library: Library | None = None) -> str:
        """The text that `write_scenario` writes."""
        if not hasattr(self, "_start"):
            raise ScenarioError("a game that was loaded has no record of how it was played")
        return scenario_text(name, self._start, self._history, library)

    def _note(self, entry: Option | Resolved) -> tuple[Option | Resolved, ...]:
        """Add to the history, and return what it was."""
        history = getattr(self, "_history", ())
        self._history = (*history, entry)
        return history
