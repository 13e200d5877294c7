"""Options and output that several commands share."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from keyforge_rules.catalog.card import Card

T = TypeVar("T")

CardsOption = Annotated[
    list[Path] | None,
    typer.Option("--cards", metavar="PATH", help="A card file or folder to add to the library. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
JobsOption = Annotated[int, typer.Option("--jobs", min=1, help="How many processes to use.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text with control characters disarmed, so that a card cannot drive the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def say(text: str = "") -> None:
    """Print plain text on standard output."""
    print(printable(text))


def warn(text: str) -> None:
    """Print plain text on standard error."""
    print(printable(text), file=sys.stderr)


def say_json(document: object) -> None:
    """Print a command's one JSON document."""
    print(json.dumps(document, indent=1))


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with (done, total), which draws a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _done, _total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def with_progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    """The items, with a progress bar."""
    with progress_bar(what) as progress:
        for done, item in enumerate(items, 1):
            yield item
            progress(done, total)


def read_with_progress(cards: Iterable[Card]) -> None:
    """Before a command looks at many cards, read those that are new to the cache, on all cores."""
    from keyforge_rules._processes import all_cores
    from keyforge_rules.catalog.reading import read_ahead

    with progress_bar("Reading cards") as progress:
        read_ahead(cards, all_cores(), progress)
