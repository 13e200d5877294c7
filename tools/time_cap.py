"""A cap on processor time, by which the harnesses tell a hang. Other work on the machine does not count."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


class Stopped(BaseException):
    """A harness stopped the work. It is no `Exception`, so that the code under test cannot swallow it."""


@contextmanager
def time_cap(seconds: float) -> Iterator[None]:
    """Raise `Stopped` after so long. Where there is no such timer, as on Windows, there is no cap."""

    def stop(*_: object) -> NoReturn:
        raise Stopped(f"took over {seconds:g} s")

    if not hasattr(signal, "setitimer"):
        yield
        return
    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
