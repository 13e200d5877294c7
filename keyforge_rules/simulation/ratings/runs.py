"""Playing the many different games of a rating."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.sharing import shared_out

T = TypeVar("T")
R = TypeVar("R")

MAX_TURNS = 80  # decks that stall are judged as they then stand
Progress = Callable[[int, int], None]


@dataclass
class Run:
    """Where a rating's `total` games are played, and who hears how many are `done`."""

    total: int
    jobs: int
    executor: Executor | None
    progress: Progress | None
    done: int = 0
    failed: int = 0

    def __post_init__(self) -> None:
        if self.jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {self.jobs}")

    def play(
        self, play: Callable[[T], R], items: Iterable[T], count: int, games_each: int = 1
    ) -> list[R | None]:
        """What `play` makes of each item, in their order; None where it fails, unless it does for all."""
        results: list[R | None] = [None] * count
        errors = []
        batches: Generator[list[tuple[int, R | None, str]], None, None] = shared_out(
            partial(_play_each, play), enumerate(items), count, _lost, jobs=self.jobs, executor=self.executor
        )
        with closing(batches):
            for batch in batches:
                for number, result, error in batch:
                    results[number] = result
                    errors += [error] if error else []
                self.done += games_each * len(batch)
                if self.progress is not None:
                    self.progress(self.done, self.total)
        if errors and len(errors) == count:
            raise KeyForgeError(f"every game failed: {min(errors)}")
        self.failed += games_each * len(errors)
        return results


def _play_each(play: Callable[[T], R], batch: Sequence[tuple[int, T]]) -> list[tuple[int, R | None, str]]:
    results: list[tuple[int, R | None, str]] = []
    for item in batch:
        try:
            results.append((item[0], play(item[1]), ""))
        except Exception as error:
            results += _lost(item, error)
    return results


def _lost(item: tuple[int, object], error: BaseException) -> list[tuple[int, R | None, str]]:
    return [(item[0], None, f"{type(error).__name__}: {error}")]


def usual_sets(library: Library) -> list[str]:
    """The sets that random decks come from: the official ones, or where there are none, the starter cards."""
    sets = index_of(library).sets
    if not sets:
        raise KeyForgeError("the library has no cards to build decks of")
    return [card_set.code for card_set in sets if card_set.official] or [sets[0].code]
