"""`keyforge-rules similar`."""

from __future__ import annotations

from typing import Annotated

import typer

from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.similarity import comparable_cards, similar
from keyforge_rules.checks.checker import check
from keyforge_rules.cli import tables
from keyforge_rules.cli.common import CardsOption, JsonOption, read_with_progress, say, say_json
from keyforge_rules.cli.subjects import NameOption, TextOption, TypeOption, card_with_text
from keyforge_rules.display.words import plain_text
from keyforge_rules.errors import KeyForgeError


def command(
    title: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A card's id or title.", show_default=False)
    ] = None,
    text: TextOption = None,
    kind: TypeOption = None,
    name: NameOption = None,
    most: Annotated[int, typer.Option("--most", min=1, help="How many cards to list.")] = 10,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the official cards that do most nearly what a card or a text does."""
    if (title is None) == (text is None):
        raise KeyForgeError("Give one card: its id or title, or its text with --text.")
    library = Library.default(*cards or ())
    if title is not None:
        card = library[title]
    else:
        card = (
            check(card_with_text(text or "", kind, name), library=library).cards[0].card
        )  # it knows the names
    read_with_progress(comparable_cards(library))
    found = similar(card, library, most=most)
    if as_json:
        say_json(
            {
                "cards": [
                    {"id": one.card.id, "name": one.card.name, "similarity": one.similarity} for one in found
                ]
            }
        )
    elif found:
        tables.say_columns([[f"{one.similarity:.2f}", one.card.name, plain_text(one.card)] for one in found])
    else:
        say("No card is like it.")
