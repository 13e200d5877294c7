"""`keyforge-rules deck`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.catalog.deck_files import read_deck, read_decks, write_deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli import deck_report, tables
from keyforge_rules.cli.common import CardsOption, JsonOption, read_with_progress, say_json, warn
from keyforge_rules.cli.matches import AllowIllegalOption, warn_of
from keyforge_rules.display.decks import deck_data
from keyforge_rules.errors import KeyForgeError


def command(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="DECK...",
            help="A deck file, FILE#N or FILE#NAME, a Master Vault link or id, or starter#1 or starter#2.",
        ),
    ],
    cards: CardsOption = None,
    allow_illegal: AllowIllegalOption = False,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="PATH", help="Also write the one deck in our own format.")
    ] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Give one row for each deck.")] = False,
    as_json: JsonOption = False,
    as_csv: tables.CsvOption = False,
) -> None:
    """Show decks by house, with their totals and any cards that cannot be played."""
    tables.refuse_two_formats(as_json, as_csv)
    library = Library.default(*cards or ())
    errors: list[KeyForgeError] = []
    decks: list[Deck] = []
    if save is not None:
        if len(sources) > 1:
            raise KeyForgeError("--save takes one deck")
        decks.append(read_deck(sources[0], library, allow_illegal=allow_illegal))
        write_deck(decks[0], save)
    else:
        for source in sources:
            try:
                decks += read_decks(source, library, allow_illegal=allow_illegal, on_error=errors.append)
            except KeyForgeError as fault:
                errors.append(fault)
    read_with_progress(list({card for deck in decks for card in cards_used(deck)}))
    if as_json:
        listed = deck_report.summaries(decks) if summary else list(map(deck_data, decks))
        say_json({"decks": listed, "errors": [str(error) for error in errors]})
    elif summary:
        rows = deck_report.summaries(decks)
        if as_csv and rows:
            tables.say_csv(list(rows[0]), (list(row.values()) for row in rows))
        else:
            deck_report.show_summaries(rows)
        warn_of(decks)
    elif as_csv:
        tables.say_csv(
            deck_report.CARD_COLUMNS, (row for deck in decks for row in deck_report.card_rows(deck))
        )
        warn_of(decks)
    else:
        for deck in decks:
            deck_report.show_deck(deck)
    for error in errors:
        warn(f"error: {error}")
    if errors:
        raise typer.Exit(2)
