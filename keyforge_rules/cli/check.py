"""`keyforge-rules check`."""

from __future__ import annotations

import json
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keyforge_rules.cli.common import CardsOption, JobsOption, JsonOption, printable, progress_bar, say
from keyforge_rules.cli.subjects import NameOption, TextOption, TypeOption, card_with_text
from keyforge_rules.errors import KeyForgeError

if TYPE_CHECKING:
    from keyforge_rules.checks.report import CheckReport, Diagnostic

_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}


class Output(StrEnum):
    """The ways to print a report."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Card files and folders.", show_default=False),
    ] = None,
    text: TextOption = None,
    kind: TypeOption = None,
    name: NameOption = None,
    cards: CardsOption = None,
    all_wordings: Annotated[
        bool, typer.Option("--all-wordings", help="Check every wording of a card, not only the latest.")
    ] = False,
    select: Annotated[
        list[str] | None, typer.Option("--select", metavar="CODES", help="Give only these warnings.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option("--ignore", metavar="CODES", help="Do not give these warnings.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    playtest: Annotated[
        bool, typer.Option("--playtest", help="Also play each card in random positions.")
    ] = False,
    seed: Annotated[int, typer.Option("--seed", help="Decides the playtest's positions.")] = 0,
    jobs: JobsOption = 1,
    output: Annotated[
        Output, typer.Option("--output-format", "--format", help="github gives annotations for a workflow.")
    ] = Output.TEXT,
    as_json: JsonOption = False,
) -> None:
    """Check that cards are legal, can be played, and are well worded."""
    from keyforge_rules.catalog.library import Library
    from keyforge_rules.checks.checker import check

    if bool(paths) == (text is not None):
        raise KeyForgeError("Give either card files and folders, or one card's text with --text.")
    if text is None and (kind or name):
        raise KeyForgeError("--type and --name go with --text.")
    sources = tuple(paths) if paths else (card_with_text(text or "", kind, name),)
    with progress_bar("Checking") as progress:
        report = check(
            *sources,
            library=Library.default(*cards or ()),
            all_wordings=all_wordings,
            select=select or (),
            ignore=ignore or (),
            strict=strict,
            playtest=playtest,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    if as_json or output is Output.JSON:
        _say_json(report)
    elif output is Output.GITHUB:
        _say_annotations(report)
    else:
        _say_text(report, with_wording=text is not None)
    raise typer.Exit(0 if report.passed else 1)


def say_diagnostic(diagnostic: Diagnostic, *, err: bool = False) -> None:
    """Print a diagnostic and an empty line, in color on a terminal."""
    head, _, rest = printable(str(diagnostic)).partition(":")
    if not os.environ.get("NO_COLOR"):
        head = typer.style(head, fg=_COLORS[diagnostic.severity], bold=True)
    typer.echo(f"{head}:{rest}\n", err=err)


def _say_text(report: CheckReport, *, with_wording: bool) -> None:
    for diagnostic in report.diagnostics:
        say_diagnostic(diagnostic)
    if with_wording and (wording := report.cards[0].canonical):
        say("Official wording:\n  " + wording.replace("\n", "\n  ") + "\n")
    say(report.summary)


def _say_json(report: CheckReport) -> None:
    """A card to a line: indenting thousands of ASTs would take longer than checking them."""
    cards = ",\n".join(json.dumps(card.to_data()) for card in report.cards)
    print(f'{{"passed": {json.dumps(report.passed)}, "cards": [\n{cards}\n]}}')


def _say_annotations(report: CheckReport) -> None:
    from keyforge_rules.checks.annotations import annotation

    for card in report.cards:
        for diagnostic in card.diagnostics:
            say(annotation(diagnostic, card.card.name))
    say(report.summary)
