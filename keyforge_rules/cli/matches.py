"""What the commands that take decks share."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.deck_files import read_deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.common import warn
from keyforge_rules.display.plain import one_line
from keyforge_rules.errors import DeckError
from keyforge_rules.simulation.match import refuse_unplayable

AllowIllegalOption = Annotated[
    bool, typer.Option("--allow-illegal", help="Accept a deck that is not 3 houses of 12.")
]
BlankOption = Annotated[
    bool, typer.Option("--blank-unsupported", help="Play cards that cannot be run as blank.")
]


def two_decks(
    first: str, second: str, cards: list[Path] | None, *, allow_illegal: bool, blank_unsupported: bool
) -> tuple[Deck, Deck]:
    """Two decks that can be played, with their warnings told."""
    library = Library.default(*cards or ())
    deck, other = (read_deck(source, library, allow_illegal=allow_illegal) for source in (first, second))
    warn_of([deck, other])
    if not blank_unsupported:
        try:
            refuse_unplayable(deck, other)
        except DeckError as error:
            raise DeckError(f"{error}\nTo play them so, add --blank-unsupported.") from None
    return deck, other


def warn_of(decks: Iterable[Deck]) -> None:
    """Tell what the decks' files left in doubt."""
    for line in dict.fromkeys(f"warning: {deck.name}: {note}" for deck in decks for note in deck.warnings):
        warn(one_line(line))
