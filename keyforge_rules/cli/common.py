"""Options and output that several commands share."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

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


def with_progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    """The items, with a progress bar on standard error when that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(items, what, total=total, console=Console(stderr=True), transient=True)
