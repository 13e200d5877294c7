"""`keyforge-rules deck`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard, cards_used, reference_cards
from keyforge_rules.catalog.deck_files import read_deck, read_decks, write_deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.catalog.names import house_name
from keyforge_rules.catalog.rewordings import erratum_of
from keyforge_rules.catalog.totals import deck_totals
from keyforge_rules.cli import tables
from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json, warn
from keyforge_rules.cli.matches import AllowIllegalOption, warn_of
from keyforge_rules.display.plain import counted, one_line
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import KeyForgeError

_COLUMNS = ("deck", "house", "id", "name", "type", "power", "armor", "amber", "icons", "supported", "tags")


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
    if as_json:
        say_json({"decks": [_data(deck) for deck in decks], "errors": [str(error) for error in errors]})
    elif as_csv:
        tables.say_csv(_COLUMNS, (row for deck in decks for row in _rows(deck)))
        warn_of(decks)
    else:
        for deck in decks:
            _show(deck)
    for error in errors:
        warn(f"error: {error}")
    if errors:
        raise typer.Exit(2)


def _unsupported(deck: Deck) -> dict[Card, str]:
    return {card: why for card in cards_used(deck) if (why := why_unplayable(card))}


def _errata(deck: Deck) -> dict[Card, str]:
    return {card: str(erratum) for card in cards_used(deck) if (erratum := erratum_of(card))}


def _data(deck: Deck) -> dict[str, object]:
    totals = deck_totals(deck)
    return {
        "name": deck.name,
        "houses": deck.houses,
        "token": deck.token and deck.token.id,
        "cards": [{"id": copy.card.id, "house": copy.house, "icons": copy.icons} for copy in deck.cards],
        "unsupported": [card.id for card in _unsupported(deck)],
        "errata": {card.id: change for card, change in _errata(deck).items()},
        "references": [card.id for card in deck.references],
        "warnings": [{"code": note.code, "message": note.message} for note in deck.warnings],
        "totals": {
            "types": totals.types,
            "amber": totals.amber,
            "power": totals.power,
            "armor": totals.armor,
            "enhancements": totals.enhancements,
            "tags": {kind: asdict(total) for kind, total in totals.tags.items()},
        },
    }


def _rows(deck: Deck) -> Iterator[tuple[object, ...]]:
    for copy in (*deck.cards, *(DeckCard(card=card) for card in reference_cards(deck))):
        card = copy.card
        facts = card.id, card.name, card.type, card.power, card.armor, card.amber
        supported = "no" if why_unplayable(card) else "yes"
        yield deck.name, copy.house, *facts, ", ".join(copy.icons), supported, tables.tag_list(card)


def _show(deck: Deck) -> None:
    say(one_line(deck.name))
    for house in dict.fromkeys([*deck.houses, *(copy.house for copy in deck.cards)]):
        copies = Counter(copy for copy in deck.cards if copy.house == house)
        say(f"\n{house_name(house)} ({copies.total()})")
        tables.say_columns([_line(copy, count) for copy, count in copies.items()], "  ")
    say()
    for card in reference_cards(deck):
        say(one_line(f"{card.type.capitalize()}: {card.name}"))
    totals = deck_totals(deck)
    say(", ".join(counted(count, kind) for kind, count in totals.types.items()))
    say(f"{totals.amber} bonus æmber, {totals.power} power, {totals.armor} armor")
    if totals.tags:
        rows = [(kind, str(total.cards), str(total.amount or "")) for kind, total in totals.tags.items()]
        say()
        tables.say_columns([("Tag", "Cards", "Amount"), *rows], "  ")
    say()
    for card, why in _unsupported(deck).items():
        say(one_line(f"Unsupported: {card.name}: {why}"))
    for name, change in {card.name: change for card, change in _errata(deck).items()}.items():
        say(one_line(f"Erratum: {name} does not play as printed. {change}"))
    for note in deck.warnings:
        say(one_line(f"Warning: {note}"))


def _line(copy: DeckCard, count: int) -> tuple[str, ...]:
    icons = f" ({', '.join(copy.icons)})" if copy.icons else ""
    tags = tables.readable_tags(copy.card)
    kinds = "(text not read)" if tags is None else ", ".join(dict.fromkeys(tag.kind for tag in tags))
    kind = f"{copy.card.half} half" if copy.card.half else copy.card.type
    return f"{count}x", copy.card.name + icons, kind, kinds
