"""Counts over any number of games. They are whole numbers, so the order of adding cannot matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

MOST_FAILURES = 1000


@dataclass(frozen=True, order=True)
class FailedGame:
    """A game that ended in an error. `play_game` with this `seed` plays it again."""

    number: int
    seed: int
    error: str


@dataclass
class Tally:
    """Its size depends on the decks and on the limit of turns, and not on how many games it holds."""

    totals: Counter[str] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    # By deck, and the number of that deck's turn:
    reached: Counter[tuple[int, int]] = field(default_factory=Counter)
    amber: Counter[tuple[int, int]] = field(default_factory=Counter)
    keys: Counter[tuple[int, int]] = field(default_factory=Counter)
    # By deck and card name, in games that had a winner:
    plays: Counter[tuple[int, str]] = field(default_factory=Counter)
    played_in: Counter[tuple[int, str]] = field(default_factory=Counter)
    won_with: Counter[tuple[int, str]] = field(default_factory=Counter)
    failures: list[FailedGame] = field(default_factory=list)

    @classmethod
    def of_failure(cls, number: int, seed: int, error: BaseException) -> Tally:
        failure = FailedGame(number, seed, f"{type(error).__name__}: {error}"[:500])
        return cls(Counter(games=1, failed=1), failures=[failure])

    @classmethod
    def of_all(cls, tallies: Sequence[Tally]) -> Tally:
        """Their sum. It is a new tally, so that an interruption never leaves one half added."""
        total = cls(failures=sorted(game for tally in tallies for game in tally.failures)[:MOST_FAILURES])
        for name in _COUNTERS:
            counts = getattr(total, name)
            for tally in tallies:
                for key, count in getattr(tally, name).items():
                    counts[key] = counts.get(key, 0) + count
        return total


_COUNTERS = [one.name for one in fields(Tally) if one.name != "failures"]
