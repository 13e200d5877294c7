"""Sharing games among the workers of an executor."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from keyforge_rules._processes import worker_pool
from keyforge_rules.errors import KeyForgeError

T = TypeVar("T")
R = TypeVar("R")

_LARGEST_BATCH = 25  # games: enough to dwarf the cost of sending the decks, and few enough to stop soon
_BATCHES_A_WORKER = 16
_PRESUMED_WORKERS = 32  # of an executor, which cannot be asked
_CONNECT_SECONDS = 10


def shared_out(
    play: Callable[[Sequence[T]], R],
    games: Iterable[T],
    count: int,
    lost: Callable[[T, BaseException], R],
    *,
    jobs: int,
    executor: Executor | None,
) -> Generator[R, None, None]:
    """What `play` makes of batches of the `count` games, as they finish, in `jobs` processes or on the
    executor. `lost` stands in for a game that kills its worker. Closing this cancels what has not begun.
    """
    if executor is not None:
        yield from _on_executor(play, games, count, lost, executor, jobs if jobs > 1 else _PRESUMED_WORKERS)
    elif jobs == 1 or count < 2:
        yield from (play([game]) for game in games)
    else:
        pool = Processes(min(jobs, count))
        try:
            yield from _on_executor(play, games, count, lost, pool, jobs)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            raise
        pool.shutdown()


def _on_executor(
    play: Callable[[Sequence[T]], R],
    games: Iterable[T],
    count: int,
    lost: Callable[[T, BaseException], R],
    executor: Executor,
    workers: int,
) -> Iterator[R]:
    """Only a few batches a worker are ever waiting."""
    size, waiting = min(max(count // (workers * _BATCHES_A_WORKER), 1), _LARGEST_BATCH), iter(games)
    batches = iter(lambda: list(islice(waiting, size)), [])
    running: dict[Future[R], list[T]] = {}
    failed: list[T] = []
    try:
        while True:
            for batch in () if failed else islice(batches, 2 * workers - len(running)):
                running[_submit(executor, play, batch)] = batch
            if running:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    batch = running.pop(future)
                    if _error_of(future) is None:
                        yield future.result()
                    else:
                        failed += batch
            elif failed:
                # A worker died. With nothing else running, only the game that killed it fails again.
                game = failed.pop()
                error = _error_of(future := _submit(executor, play, [game]))
                yield future.result() if error is None else lost(game, error)
            else:
                return
    finally:
        for future in running:
            future.cancel()


def _submit(executor: Executor, play: Callable[[Sequence[T]], R], batch: list[T]) -> Future[R]:
    try:
        return executor.submit(play, batch)
    except Exception as error:  # the games that are done must outlive the executor
        failed: Future[R] = Future()
        failed.set_exception(error)
        return failed


def _error_of(future: Future[R]) -> BaseException | None:
    try:
        return future.exception()
    except CancelledError as error:
        return error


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
