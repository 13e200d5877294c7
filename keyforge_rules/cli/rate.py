"""`keyforge-rules rate`."""

from __future__ import annotations

from dataclasses import astuple
from typing import Annotated

import typer

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.deck_files import read_decks
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.names import house_name
from keyforge_rules.cli import matches, tables
from keyforge_rules.cli.common import (
    CardsOption,
    JobsOption,
    JsonOption,
    read_with_progress,
    say,
    say_json,
    warn,
)
from keyforge_rules.display.plain import one_line
from keyforge_rules.simulation.plotting import check_plottable
from keyforge_rules.simulation.ratings.decks import FIGURES, GAMES, DeckRating, Ratings, rate
from keyforge_rules.simulation.ratings.estimates import Estimate

_PODS_SHOWN = 10


def command(
    sources: Annotated[
        list[str], typer.Argument(metavar="DECK...", help="Deck files, as for `deck`. A file may hold many.")
    ],
    cards: CardsOption = None,
    games: Annotated[int, typer.Option("--games", min=1, help="How many games each deck plays.")] = GAMES,
    seed: matches.SeedOption = 0,
    field: Annotated[
        list[str] | None,
        typer.Option(
            "--field", metavar="DECK", help="Decks to play against, in place of random ones. Repeatable."
        ),
    ] = None,
    blank_unsupported: matches.BlankOption = False,
    allow_illegal: matches.AllowIllegalOption = False,
    jobs: JobsOption = 1,
    scheduler: matches.SchedulerOption = None,
    plot: matches.PlotOption = None,
    as_json: JsonOption = False,
    as_csv: tables.CsvOption = False,
) -> None:
    """Rank decks and their pods by playing them against a common field, and name the best Alliance."""
    tables.refuse_two_formats(as_json, as_csv)
    if plot is not None:
        check_plottable(plot)
    library = Library.default(*cards or ())

    def read(given: list[str]) -> list[Deck]:
        return [deck for source in given for deck in read_decks(source, library, allow_illegal=allow_illegal)]

    decks, opponents = read(sources), read(field or [])
    if not opponents:
        read_with_progress(library)
    matches.admit(decks + opponents, blank_unsupported=blank_unsupported)
    with matches.playing(scheduler) as (executor, show):
        ratings = rate(
            decks,
            library,
            games=games,
            seed=seed,
            field=opponents or None,
            blank_unsupported=blank_unsupported,
            jobs=jobs,
            executor=executor,
            progress=show,
        )
    if as_json:
        say_json(ratings.to_data())
    elif as_csv:
        figures = [f"{name}{end}" for name in FIGURES for end in ("", "_low", "_high")]
        tables.say_csv(
            ["name", "houses", "games", "win_rate", "low", "high", *figures], map(_row, ratings.decks)
        )
    else:
        _report(ratings)
    if plot is not None:
        ratings.plot(plot)
    if ratings.failed:
        warn(f"{ratings.failed:,} games failed, and are left out.")
        raise typer.Exit(1)


def _figures(rating: DeckRating) -> list[Estimate | None]:
    return [getattr(rating, name) for name in FIGURES]


def _row(rating: DeckRating) -> list[object]:
    cells = [cell for figure in _figures(rating) for cell in (astuple(figure) if figure else ("",) * 3)]
    return [
        rating.deck.name,
        " ".join(rating.deck.houses),
        rating.games,
        rating.win_rate,
        rating.low,
        rating.high,
        *cells,
    ]


def _win_rate(rating: DeckRating) -> str:
    return f"{Estimate(rating.win_rate, rating.low, rating.high):.0%}"


def _report(ratings: Ratings) -> None:
    rows = [["Deck", "Win rate", "Æmber", "Denied", "Removed", "Drawn", "Turns a key"]]
    for rating in sorted(ratings.decks, key=lambda rating: -rating.win_rate):
        figures = [f"{one.value:.2f}±{one.high - one.value:.2f}" if one else "-" for one in _figures(rating)]
        rows.append([rating.deck.name, _win_rate(rating), *figures])
    tables.say_columns(rows)
    say("Æmber gained and denied, creatures removed and cards drawn are for each turn. Intervals are at 95%.")
    if pods := ratings.pods[:_PODS_SHOWN]:
        say()
        listed = [
            [house_name(pod.house), pod.deck.name, f"{Estimate(pod.value, pod.low, pod.high):+.1f}"]
            for pod in pods
        ]
        tables.say_columns([["Best pods", "Deck", "Points of win rate"], *listed])
    if ratings.alliance is not None:
        say(f"\nThe best legal Alliance wins {_win_rate(ratings.alliance)}:")
        for pod in ratings.alliance_pods:
            say(one_line(f"  {house_name(pod.house)} of {pod.deck.name}"))
    elif pods:
        say("\nThese decks make no legal Alliance.")
