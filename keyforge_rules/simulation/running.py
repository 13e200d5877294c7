"""Many games between two decks."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from time import perf_counter

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.simulation.bots import DEFAULT_BOT
from keyforge_rules.simulation.match import MAX_TURNS, Bots, Match
from keyforge_rules.simulation.results import SimulationResult, result_of
from keyforge_rules.simulation.sharing import Processes, tallies
from keyforge_rules.simulation.tally import Tally

_PRESUMED_WORKERS = 32  # of an executor, which cannot be asked


class SimulationInterrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `result` holds the games that had finished."""

    def __init__(self, result: SimulationResult) -> None:
        super().__init__(result)
        self.result = result


def simulate(
    deck: Deck,
    other: Deck,
    *,
    games: int = 1000,
    seed: int = 0,
    bots: Bots = DEFAULT_BOT,
    max_turns: int = MAX_TURNS,
    blank_unsupported: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
) -> SimulationResult:
    """Play games between two decks, which go first by turns. One seed gives one result, however it is run.

    `bots` is one bot for both decks, or a pair: each "heuristic", "random", or something that makes a `Bot`
    from a seed. A game with no winner after `max_turns`, both players' counted, is unfinished. A deck with a
    card that cannot be played raises `DeckError`, unless such cards are to be blank.

    The games run in `jobs` processes, or on the `executor`, which is left open; `jobs` may then say how many
    workers it has. `progress` is told how many games are done so far.
    """
    if games < 0 or jobs < 1:
        raise ValueError(f"games cannot be {games}" if games < 0 else f"jobs must be at least 1, not {jobs}")
    match = Match.of(deck, other, bots, max_turns, blank_unsupported, seed)
    total, start = Tally(), perf_counter()
    try:
        for tally in _tallies(match, games, jobs, executor):
            total += tally
            if progress is not None:
                progress(total.totals["games"])
    except KeyboardInterrupt:
        raise SimulationInterrupted(result_of(total, match.decks, perf_counter() - start)) from None
    return result_of(total, match.decks, perf_counter() - start)


def _tallies(match: Match, games: int, jobs: int, executor: Executor | None) -> Iterator[Tally]:
    if executor is not None:
        yield from tallies(match, games, executor, jobs if jobs > 1 else _PRESUMED_WORKERS)
    elif jobs == 1 or games < 2:
        yield from (match.tally(range(number, number + 1)) for number in range(games))
    else:
        try:
            pickle.dumps(match.bots)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise TypeError(f"a bot must be importable to run in other processes: {error}") from None
        pool = Processes(min(jobs, games))
        try:
            yield from tallies(match, games, pool, jobs)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            raise
        pool.shutdown()
