"""`keyforge-rules search`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated, Any

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import cards_used
from keyforge_rules.catalog.deck_files import read_deck
from keyforge_rules.catalog.library import Library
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
    keywords: Annotated[
        _Words,
        typer.Option("--keyword", metavar="KEYWORD", help="Such as elusive. Repeat it to ask for all."),
    ] = None,
    rewards: Annotated[
        str | None,
        typer.Option("--rewards", metavar="WHAT", help="A trait, a house, tokens, archives or tide."),
    ] = None,
    deck: Annotated[
        str | None, typer.Option("--deck", metavar="DECK", help="Search only this deck: a file or a link.")
    ] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
    as_csv: tables.CsvOption = False,
) -> None:
    """Find cards by what they do, and by house, type, trait and set."""
    tables.refuse_two_formats(as_json, as_csv)
    library = Library.default(*cards or ())
    pool = library if deck is None else read_deck(deck, library, allow_illegal=True)
    printed: dict[str, Any] = {"houses": houses or (), "types": types or (), "traits": traits or ()}
    candidates = search_cards(pool, name=name, sets=sets or () if pool is library else (), **printed)
    if sets and pool is not library:
        ids = {card.id for code in sets for card in library.cards_of(code)}
        candidates = [card for card in candidates if card.id in ids]
    meant: dict[str, Any] = {"tags": tags or (), "side": side, "at_least": at_least, "trigger": trigger}
    search_cards((), keywords=keywords or (), **meant)  # a mistyped tag is refused before the wait
    read_with_progress(candidates)
    found = search_cards(candidates, keywords=keywords or (), rewards=rewards, **meant)
    if as_json:
        say_json({"cards": [_data(card, library) for card in found]})
    elif as_csv:
        tables.say_csv(_COLUMNS, (_row(card, library) for card in found))
    else:
        tables.say_columns(
            [(tables.title_of(c), house_name(c.house), c.type, tables.tag_list(c)) for c in found]
        )
        official = deck or any(code in OFFICIAL_SETS for code in library.sets)
        hint = "" if official else " Run `keyforge-rules fetch` to search the official cards too."
        size = len(pool) if isinstance(pool, Library) else len(cards_used(pool))
        warn(f"{counted(len(found), 'card')} of {size}.{hint}")


def _data(card: Card, library: Library) -> dict[str, object]:
    printings = library.printings(card) if card.id in library else ()  # a deck may bring its own cards
    return {
        "id": card.id,
        "name": card.name,
        "houses": list(dict.fromkeys(filter(None, [one.house for one in printings] or [card.house]))),
        "type": card.type,
        "power": card.power,
        "armor": card.armor,
        "amber": card.amber,
        "traits": list(card.traits),
        "sets": list(library.sets_of(card)),
        "text": card.text,
        "plain_text": card.plain_text,
        "evil_twin": card.is_evil_twin,
        "printings": list(map(asdict, printings)),
        "tags": tables.tag_data(card),
    }


def _row(card: Card, library: Library) -> list[object]:
    data = _data(card, library) | {"text": card.plain_text, "tags": tables.tag_list(card)}
    return [", ".join(fact) if isinstance(fact := data[column], list) else fact for column in _COLUMNS]
