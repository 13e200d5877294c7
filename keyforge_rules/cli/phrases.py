"""`keyforge-rules phrases`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated

import typer

from keyforge_rules.cli.common import JsonOption, say, say_json, warn


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]...", help="A word or phrase: the game's, or your own.", show_default=False
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show how the card language says something. With no word, show the whole phrasebook."""
    from keyforge_rules.checks.advice.phrasebook import phrases

    query = " ".join(words or ())
    lessons = phrases(query)
    if as_json:
        say_json({"phrases": [asdict(lesson) for lesson in lessons]})
    elif lessons:
        say("\n\n".join(map(str, lessons)))
    else:
        warn(f'The phrasebook has nothing on "{query[:60]}". `keyforge-rules phrases` shows all of it.')
    raise typer.Exit(0 if lessons else 1)
