"""Counts over any number of games. They are whole numbers, so the order of adding cannot matter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

MOST_FAILURES = 1000

# A Counter takes three times as long to add to.
_no_counts: Callable[..., defaultdict[Any, int]] = partial(defaultdict, int)


@dataclass(frozen=True, order=True)
class FailedGame:
    """A game that ended in an error. `play_game` with this `seed` plays it again."""

    number: int
    seed: int
    error: str


@dataclass
class Tally:
    """Its size depends on the decks and on the limit of turns, and not on how many games it holds."""

    totals: defaultdict[str, int] = field(default_factory=_no_counts)
    wins: defaultdict[int, int] = field(default_factory=_no_counts)
    lengths: defaultdict[int, int] = field(default_factory=_no_counts)
    # By deck, and the number of that deck's turn:
    reached: defaultdict[tuple[int, int], int] = field(default_factory=_no_counts)
    amber: defaultdict[tuple[int, int], int] = field(default_factory=_no_counts)
    keys: defaultdict[tuple[int, int], int] = field(default_factory=_no_counts)
    # By deck and card name, in games that had a winner:
    plays: defaultdict[tuple[int, str], int] = field(default_factory=_no_counts)
    played_in: defaultdict[tuple[int, str], int] = field(default_factory=_no_counts)
    won_with: defaultdict[tuple[int, str], int] = field(default_factory=_no_counts)
    failures: list[FailedGame] = field(default_factory=list)

    @classmethod
    def of_failure(cls, number: int, seed: int, error: BaseException) -> Tally:
        failure = FailedGame(number, seed, f"{type(error).__name__}: {error}"[:500])
        return cls(_no_counts(games=1, failed=1), failures=[failure])

    @classmethod
    def of_all(cls, tallies: Sequence[Tally]) -> Tally:
        """Their sum. It is a new tally, so that an interruption never leaves one half added."""
        total = cls(failures=sorted(game for tally in tallies for game in tally.failures)[:MOST_FAILURES])
        for name in _COUNTERS:
            counts = getattr(total, name)
            for tally in tallies:
                for key, count in getattr(tally, name).items():
                    counts[key] += count
        return total


_COUNTERS = [one.name for one in fields(Tally) if one.name != "failures"]
