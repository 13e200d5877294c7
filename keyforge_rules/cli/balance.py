"""`keyforge-rules balance`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.names import REFERENCE_TYPES
from keyforge_rules.cli import matches, tables
from keyforge_rules.cli.common import CardsOption, JobsOption, JsonOption, say, say_json, warn
from keyforge_rules.display.plain import one_line
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.ratings.cards import Balance, balance
from keyforge_rules.simulation.ratings.estimates import Estimate

_COLUMNS = ("id", "name", "type", "value", "low", "high", "percentile", "outlier")


def command(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH...]", help="Card files or folders, or cards' titles.", show_default=False
        ),
    ] = None,
    set_code: Annotated[
        str | None,
        typer.Option(
            "--set", metavar="CODE", help="The set to value; with PATH, the set to try those cards in."
        ),
    ] = None,
    cards: CardsOption = None,
    games: Annotated[
        int | None,
        typer.Option("--games", min=1, help="How many games in all: by default 140 a card, at least 500."),
    ] = None,
    seed: matches.SeedOption = 0,
    jobs: JobsOption = 1,
    scheduler: matches.SchedulerOption = None,
    as_json: JsonOption = False,
    as_csv: tables.CsvOption = False,
) -> None:
    """Say what each card is worth, in points of win rate, and flag those that are out of line."""
    tables.refuse_two_formats(as_json, as_csv)
    if not sources and set_code is None:
        raise KeyForgeError("give card files, or a set with --set")
    library, subjects = _subjects(sources or [], cards or [])
    with matches.playing(scheduler) as (executor, show):
        result = balance(
            subjects if sources or set_code is None else set_code,
            library,
            among=set_code if sources else None,
            games=games,
            seed=seed,
            jobs=jobs,
            executor=executor,
            progress=show,
        )
    if as_json:
        say_json(result.to_data())
    elif as_csv:
        tables.say_csv(_COLUMNS, ([card.to_data()[name] for name in _COLUMNS] for card in result.cards))
    elif result.cards:
        _report(result)
    for card, why in result.skipped.items():
        warn(one_line(f"{card.name} has no value: {why}"))
    if result.failed:
        warn(f"{result.failed:,} games failed, and are left out.")
    if result.failed or any(card.type not in REFERENCE_TYPES for card in result.skipped):
        raise typer.Exit(1)


def _subjects(sources: list[str], paths: list[Path]) -> tuple[Library, list[Card]]:
    """The library with the files' cards in it, and the cards that the arguments stand for."""
    files = [source for source in sources if os.path.exists(source) or "." in source[-5:-1]]
    library = Library.default(*paths, *files)
    ids = [printing.id for file in (read_card_files(files) if files else ()) for printing in file.printings]
    return library, [library[key] for key in (*ids, *(source for source in sources if source not in files))]


def _report(result: Balance) -> None:
    rows = [["Card", "Points of win rate", "Among official cards", ""]]
    for card in sorted(result.cards, key=lambda card: -card.value):
        worth = f"{Estimate(card.value, card.low, card.high):+.1f}"
        flag = f"outlier: too {card.outlier}" if card.outlier else ""
        rows.append([card.card.name, worth, f"above {card.percentile}% of {card.card.type}s", flag])
    tables.say_columns(rows)
    say(f"For one copy in place of a blank action, from {result.games:,} games. Intervals are at 95%.")
