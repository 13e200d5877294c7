"""Pausing or slowing Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 20_000  # several times what a game holds


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes very many objects, where looking for cycles again and again wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def collector_relaxed() -> Iterator[None]:
    """For a game: it makes no cycles, but a user's bot may, so they are still looked for now and then."""
    usual, *older = gc.get_threshold()
    raised = 0 < usual < _NEW_OBJECTS  # not if it is turned off, or another thread has raised it
    if raised:
        gc.set_threshold(_NEW_OBJECTS, *older)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(usual, *older)
