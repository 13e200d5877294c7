"""What keeps a mutated input from harming the machine: caps, no network, and a folder of its own."""

from __future__ import annotations

import os
import resource
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NoReturn
from unittest import mock

from keyforge_rules import FileError, Library
from tools.time_cap import Stopped

MOST_SECONDS = 5.0  # of processor time, for an input
MOST_BYTES = 1 << 30  # of data, for the process


def cap_memory() -> None:
    """From now on, the process gets a `MemoryError` beyond the cap."""
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, resource.getrlimit(resource.RLIMIT_DATA)[1]))


@contextmanager
def sandbox() -> Iterator[Path]:
    """A scratch folder that holds the cache too. No socket opens, and no scenario reads cards outside it."""

    def no_network(*_: object, **__: object) -> NoReturn:
        raise Stopped("used the network")

    def load_inside(*paths: str | os.PathLike[str]) -> Library:
        for path in paths:
            if not Path(path).resolve().is_relative_to(folder):
                raise FileError(path, "is outside the scratch folder")
        return Library.load(*paths)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        places = {f"KEYFORGE_RULES_{name}": str(folder / f".{name.lower()}") for name in ("CACHE", "DATA")}
        stack.enter_context(mock.patch.dict(os.environ, places))
        for name in ("socket.connect", "socket.connect_ex", "getaddrinfo"):
            stack.enter_context(mock.patch(f"socket.{name}", no_network))
        stack.enter_context(mock.patch("keyforge_rules.scenarios.files.Library", mock.Mock(load=load_inside)))
        yield folder
