"""`keyforge-rules search`."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.names import OFFICIAL_SETS, house_name
from keyforge_rules.catalog.searching import search_cards
from keyforge_rules.catalog.tags import TAG_KINDS
from keyforge_rules.cli import tables
from keyforge_rules.cli.common import CardsOption, JsonOption, read_with_progress, say_json, warn
from keyforge_rules.display.plain import counted

_Words = list[str] | None
_COLUMNS = ("id", "name", "houses", "type", "power", "armor", "amber", "traits", "sets", "text", "tags")


def command(
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="A part of the card's name.")] = "",
    tags: Annotated[
        _Words,
        typer.Option("--tag", metavar="TAG", help=f"Repeat it to ask for all: {', '.join(TAG_KINDS)}."),
    ] = None,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Whom the tags can hit: friendly or enemy.")
    ] = None,
    at_least: Annotated[
        int | None, typer.Option("--at-least", metavar="N", help="The least fixed amount of the tags.")
    ] = None,
    trigger: Annotated[
        str | None,
        typer.Option(
            "--trigger", metavar="WHEN", help='Such as play, reap, destroyed, constant or "on forge".'
        ),
    ] = None,
    houses: Annotated[
        _Words, typer.Option("--house", metavar="HOUSE", help="Repeat it to allow any.")
    ] = None,
    types: Annotated[_Words, typer.Option("--type", metavar="TYPE", help="Repeat it to allow any.")] = None,
    traits: Annotated[
        _Words, typer.Option("--trait", metavar="TRAIT", help="Repeat it to ask for all.")
    ] = None,
    sets: Annotated[_Words, typer.Option("--set", metavar="CODE", help="Repeat it to allow any.")] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
    as_csv: tables.CsvOption = False,
) -> None:
    """Find cards by what they do, and by house, type, trait and set."""
    tables.refuse_two_formats(as_json, as_csv)
    library = Library.default(*cards or ())
    by_printed_facts = partial(
        search_cards,
        library,
        houses=houses or (),
        types=types or (),
        traits=traits or (),
        sets=sets or (),
        name=name,
    )
    by_meaning: dict[str, Any] = {"tags": tags or (), "side": side, "at_least": at_least, "trigger": trigger}
    search_cards(Library(), **by_meaning)  # a mistyped tag is refused before the wait
    read_with_progress(by_printed_facts())
    found = by_printed_facts(**by_meaning)
    if as_json:
        say_json({"cards": [_facts(card, library) | {"tags": tables.tag_data(card)} for card in found]})
    elif as_csv:
        tables.say_csv(_COLUMNS, (_row(card, library) for card in found))
    else:
        tables.say_columns([(c.name, house_name(c.house), c.type, tables.tag_list(c)) for c in found])
        official = any(code in OFFICIAL_SETS for code in library.sets)
        hint = "" if official else " Run `keyforge-rules fetch` to search the official cards too."
        warn(f"{counted(len(found), 'card')} of {len(library)}.{hint}")


def _facts(card: Card, library: Library) -> dict[str, object]:
    printings = index_of(library).printings(card.id)
    return {
        "id": card.id,
        "name": card.name,
        "houses": list(dict.fromkeys(printing.house for printing in printings if printing.house)),
        "type": card.type,
        "power": card.power,
        "armor": card.armor,
        "amber": card.amber,
        "traits": list(card.traits),
        "sets": list(library.sets_of(card)),
        "text": card.text,
    }


def _row(card: Card, library: Library) -> list[object]:
    facts = _facts(card, library).values()
    return [*(", ".join(fact) if isinstance(fact, list) else fact for fact in facts), tables.tag_list(card)]
