"""What the commands that play games share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.deck_files import read_deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.common import warn
from keyforge_rules.display.plain import one_line
from keyforge_rules.errors import DeckError
from keyforge_rules.simulation.bots import BotMaker, bot_named
from keyforge_rules.simulation.match import refuse_unplayable
from keyforge_rules.simulation.sharing import dask_executor

BOT_HELP = "heuristic (the default), search, random, or your own as module:Class."
Progress = Callable[[int, int], None]

AllowIllegalOption = Annotated[
    bool, typer.Option("--allow-illegal", help="Accept a deck that is not 3 houses of 12.")
]
BlankOption = Annotated[
    bool, typer.Option("--blank-unsupported", help="Play cards that cannot be run as blank.")
]
SeedOption = Annotated[int, typer.Option("--seed", help="One seed gives one result.")]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
PlotOption = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Draw the result: .png, .svg or .pdf.")
]


def bot_from_option(name: str) -> BotMaker:
    """The bot that `--bot` names. A user's own module may lie in the current folder."""
    if ":" in name and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return bot_named(name)


def two_decks(
    first: str, second: str, cards: list[Path] | None, *, allow_illegal: bool, blank_unsupported: bool
) -> tuple[Deck, Deck]:
    """Two decks that can be played, with their warnings told."""
    library = Library.default(*cards or ())
    deck, other = (read_deck(source, library, allow_illegal=allow_illegal) for source in (first, second))
    admit([deck, other], blank_unsupported=blank_unsupported)
    return deck, other


def admit(decks: list[Deck], *, blank_unsupported: bool) -> None:
    """Tell the decks' warnings, and refuse any that cannot be played."""
    warn_of(decks)
    if not blank_unsupported:
        try:
            refuse_unplayable(*decks)
        except DeckError as error:
            raise DeckError(f"{error}\nTo play them so, add --blank-unsupported.") from None


def warn_of(decks: Iterable[Deck]) -> None:
    """Tell what the decks' files left in doubt."""
    for line in dict.fromkeys(f"warning: {deck.name}: {note}" for deck in decks for note in deck.warnings):
        warn(one_line(line))


@contextmanager
def playing(scheduler: str | None) -> Iterator[tuple[Executor | None, Progress]]:
    """The executor of the Dask cluster, if one is named, and a way to show how many games are done."""
    with dask_executor(scheduler) if scheduler else nullcontext() as executor, _game_progress() as show:
        yield executor, show


@contextmanager
def _game_progress() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere a line every few seconds."""
    if not sys.stderr.isatty():
        yield _at_most_every(2, lambda done, total: warn(f"{done:,} of {total:,} games"))
        return
    from rich import progress
    from rich.console import Console

    # It has no thread of its own, since the worker processes may be forked.
    with progress.Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=None)
        yield _at_most_every(
            0.2, lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
        )


def _at_most_every(seconds: float, show: Progress) -> Progress:
    last = monotonic()

    def throttled(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last >= seconds:
            last = monotonic()
            show(done, total)

    return throttled
