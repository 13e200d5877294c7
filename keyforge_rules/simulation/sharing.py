"""Sharing the games of a match among the workers of an executor."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from keyforge_rules._processes import worker_pool
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.match import Match
from keyforge_rules.simulation.tally import Tally

T = TypeVar("T")

_LARGEST_BATCH = 25  # games: enough to dwarf the cost of sending the decks, and few enough to stop soon
_BATCHES_A_WORKER = 16
_CONNECT_SECONDS = 10


def tallies(match: Match, games: int, executor: Executor, workers: int) -> Iterator[Tally]:
    """The tallies of batches of games, as they finish. Only a few batches a worker are ever waiting."""
    size = min(max(games // (workers * _BATCHES_A_WORKER), 1), _LARGEST_BATCH)
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    running: dict[Future[Tally], range] = {}
    lost: list[range] = []
    try:
        while True:
            for batch in () if lost else islice(batches, 2 * workers - len(running)):
                running[_submit(executor, match, batch)] = batch
            if running:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    batch = running.pop(future)
                    if _error_of(future) is None:
                        yield future.result()
                    else:
                        lost.append(batch)
            elif lost:
                # A worker died. With nothing else running, only the game that killed it fails again.
                yield from (_alone(executor, match, number) for number in lost.pop())
            else:
                return
    finally:
        for future in running:
            future.cancel()


def _submit(executor: Executor, match: Match, batch: range) -> Future[Tally]:
    try:
        return executor.submit(match.tally, batch)
    except Exception as error:  # the games that are done must outlive the executor
        failed: Future[Tally] = Future()
        failed.set_exception(error)
        return failed


def _error_of(future: Future[Tally]) -> BaseException | None:
    try:
        return future.exception()
    except CancelledError as error:
        return error


def _alone(executor: Executor, match: Match, number: int) -> Tally:
    future = _submit(executor, match, range(number, number + 1))
    error = _error_of(future)
    return future.result() if error is None else Tally.of_failure(number, match.seed_of(number), error)


class Processes(Executor):
    """A pool of processes that starts again if one of them dies."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = worker_pool(count)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = worker_pool(self._count)
            return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """An executor on the Dask cluster whose scheduler is at the address."""
    try:
        from distributed import Client
    except ImportError:
        raise KeyForgeError("a Dask cluster needs the extra: pip install 'keyforge-rules[dask]'") from None
    connect: Callable[..., Any] = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KeyForgeError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
