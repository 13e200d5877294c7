"""Where dice and choices come from: the players themselves, or a seed."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from tabletop._errors import TabletopError

Player = Literal["A", "B"]
PLAYERS: tuple[Player, Player] = ("A", "B")
FACES = ("1", "2", "3", "4", "5", "6")


def opponent(player: Player) -> Player:
    """The other player."""
    return "B" if player == "A" else "A"


@dataclass(frozen=True)
class Question:
    """A die to roll or a choice to make, such as "A chooses the terrain"."""

    text: str
    options: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.text} ({', '.join(self.options)})"


class Players:
    """The two players' dice and choices.

    Those given in `dice` and `choices` are used first, in order. After them, `ask` is called if it is given,
    or else `seed` decides. With neither, running out is an error that says what is needed next. `log` tells
    every roll and choice so far.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        dice: Iterable[int | str] = (),
        choices: Iterable[str] = (),
        ask: Callable[[Question], str] | None = None,
    ) -> None:
        self._chance = None if seed is None else random.Random(seed)
        self._dice = deque(map(str, dice))
        self._choices = deque(choices)
        self._ask = ask
        self.log: list[str] = []

    def roll(self, what: str) -> int:
        """One die."""
        return int(self._answer(Question(what, FACES), self._dice))

    def roll_both(self, purpose: str) -> dict[Player, int]:
        """A die for A, and then one for B."""
        return {player: self.roll(f"{player} rolls {purpose}") for player in PLAYERS}

    def choose(self, what: str, options: Iterable[str]) -> str:
        """One of the options."""
        return self._answer(Question(what, tuple(options)), self._choices)

    def check_all_used(self) -> None:
        """Refuse dice or choices that were given and never needed, since one of them is out of place."""
        if left := [*self._dice, *self._choices]:
            raise TabletopError(f"too many dice or choices: nothing needed {', '.join(left)}")

    def _answer(self, question: Question, given: deque[str]) -> str:
        if given:
            answer = given[0]
        elif self._ask:
            answer = self._ask(question)
        elif self._chance:
            answer = self._chance.choice(question.options)
        else:
            raise TabletopError(f"one more die or choice is needed: {question}")
        matches = [option for option in question.options if option.casefold() == answer.strip().casefold()]
        if not matches:
            raise TabletopError(f"{answer!r} is not possible here: {question}")
        if given:
            given.popleft()
        self.log.append(f"{question.text}: {matches[0]}")
        return matches[0]
