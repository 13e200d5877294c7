"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures  # which loads multiprocessing only once a pool is asked for
from typing import TypeVar

from keyforge_rules.errors import KeyForgeError

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 16
_UNGUARDED = (
    "the worker processes could not start. Each one imports your script, so put the script's work under "
    '`if __name__ == "__main__":`, or else use jobs=1'
)


def worker_pool(jobs: int) -> futures.ProcessPoolExecutor:
    """A pool of that many workers, but no more than twice the processors: the rest would only use memory.

    Raises `KeyForgeError` if they die as they start, so that this is never blamed on the work.
    """
    count = min(jobs, 2 * (os.cpu_count() or 1))
    pool = futures.ProcessPoolExecutor(count, initializer=become_worker)
    try:
        for greeting in [pool.submit(os.getpid) for _ in range(count)]:
            greeting.result()
    except BaseException as error:
        pool.shutdown(cancel_futures=True)
        if isinstance(error, futures.BrokenExecutor | EOFError | ConnectionError):
            raise KeyForgeError(_UNGUARDED) from None
        if isinstance(error, RuntimeError) and "bootstrapping" in str(error):
            sys.exit(1)  # this is a worker that is running the unguarded script; its parent says so
        raise
    return pool


def map_in_processes(work: Callable[[T], R], items: Iterable[T], jobs: int, *, chunk: int) -> Iterator[R]:
    """The results, in order."""
    pool = worker_pool(jobs)
    try:
        yield from pool.map(work, items, chunksize=chunk)
    except futures.BrokenExecutor:
        raise KeyForgeError(
            "a worker process was killed, perhaps for want of memory; try fewer jobs"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_batches(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[R]:
    """The results, in order, of work that takes milliseconds an item. Few items are done in this process."""
    jobs = min(jobs, len(items) // _BATCH)
    return map(work, items) if jobs < 2 else map_in_processes(work, items, jobs, chunk=_BATCH)


def all_cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def become_worker() -> None:
    """Have this process leave Ctrl-C to its parent, and end when that does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever if their parent were killed."""
    from multiprocessing import connection, parent_process

    if parent := parent_process():
        connection.wait([parent.sentinel])
        os._exit(1)
