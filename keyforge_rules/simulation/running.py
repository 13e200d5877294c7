"""Many games between two decks."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import Executor
from time import perf_counter

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.simulation.bots import DEFAULT_BOT
from keyforge_rules.simulation.match import MAX_TURNS, Bots, Match
from keyforge_rules.simulation.results import SimulationResult, result_of
from keyforge_rules.simulation.sharing import shared_out
from keyforge_rules.simulation.tally import Tally

_MOST_TALLIES = 16  # that are held before they are added up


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
    chains: tuple[int, int] = (0, 0),
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
) -> SimulationResult:
    """Play games between two decks, which go first by turns. One seed gives one result, however it is run.

    `bots` is one bot for both decks, or a pair: each "heuristic", "search", "random", "module:Class", or
    something that makes a `Bot` from a seed. The decks start with these `chains`. A game with no winner after
    `max_turns`, both players' counted, is unfinished. A deck with a card that cannot be played raises
    `DeckError`, unless such cards are to be blank.

    The games run in `jobs` processes, or on the `executor`, which is left open; `jobs` may then say how many
    workers it has. `progress` is told how many games are done so far.
    """
    if games < 0 or jobs < 1:
        raise ValueError(f"games cannot be {games}" if games < 0 else f"jobs must be at least 1, not {jobs}")
    match = Match.of(deck, other, bots, max_turns, blank_unsupported, seed, chains)
    if jobs > 1 and executor is None and games > 1:
        _refuse_unimportable(match)
    tallies: list[Tally] = []
    done, start = 0, perf_counter()
    try:
        for tally in shared_out(match.tally, range(games), games, match.lost, jobs=jobs, executor=executor):
            tallies.append(tally)
            done += tally.totals["games"]
            if len(tallies) > _MOST_TALLIES:
                tallies = [Tally.of_all(tallies)]
            if progress is not None:
                progress(done)
    except KeyboardInterrupt:
        so_far = result_of(Tally.of_all(tallies), match.decks, perf_counter() - start)
        raise SimulationInterrupted(so_far) from None
    return result_of(Tally.of_all(tallies), match.decks, perf_counter() - start)


def _refuse_unimportable(match: Match) -> None:
    try:
        pickle.dumps(match.bots)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TypeError(f"a bot must be importable to run in other processes: {error}") from None
