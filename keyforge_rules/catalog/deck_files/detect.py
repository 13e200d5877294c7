"""Finding the decks that a path or link stands for, whatever their format."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from keyforge_rules._collector import collector_paused
from keyforge_rules._files import bundled
from keyforge_rules.catalog import names
from keyforge_rules.catalog.deck import Deck, DeckNote
from keyforge_rules.catalog.deck_files import dok, own
from keyforge_rules.catalog.deck_files.assembly import assemble
from keyforge_rules.catalog.deck_files.keyteki import keyteki_listing
from keyforge_rules.catalog.deck_files.links import vault_id, why_no_vault_id
from keyforge_rules.catalog.deck_files.listing import Listing
from keyforge_rules.catalog.deck_files.typed import typed_listing
from keyforge_rules.catalog.deck_files.vault import vault_listings
from keyforge_rules.catalog.deck_files.vault_site import fetch_reply
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import Document, Input, Source, content_of, decode, parse_document
from keyforge_rules.documents.document import is_document, shown
from keyforge_rules.documents.source import is_workbook
from keyforge_rules.documents.spans import Key
from keyforge_rules.documents.tables import Table, csv_tables, tables_in
from keyforge_rules.errors import DeckError, FileError, KeyForgeError

STARTER = "starter"
"""Stands, in any folder, for a file that holds the two starter decks."""


def read_decks(
    source: Input,
    library: Library,
    *,
    allow_illegal: bool = False,
    on_error: Callable[[KeyForgeError], None] | None = None,
) -> list[Deck]:
    """The decks of a file, or the deck of a Master Vault link or id.

    A `str` is a path or a link. A file's content goes in as bytes, a stream, or a dict or list of JSON data,
    and never makes us open a file or a connection.

    `FILE#2` or `FILE#NAME` picks one of several; `starter#1` and `starter#2` are the starter decks.
    `allow_illegal` turns what is wrong with a deck into its warnings.
    `on_error` is told of each deck that cannot be had, and the others are still returned.
    """
    library = _library_for(source, library)
    decks = []
    with collector_paused():
        for listing in _chosen_listings(source, library):
            try:
                decks.append(assemble(listing, library, allow_illegal=allow_illegal))
            except KeyForgeError as error:
                if on_error is None:
                    raise
                on_error(error)
    return decks


def read_deck(source: Input, library: Library, *, allow_illegal: bool = False) -> Deck:
    """As `read_decks`, for a source that stands for one deck."""
    library = _library_for(source, library)
    listings = _chosen_listings(source, library)
    if len(listings) > 1:
        path = listings[0].locate(None).path
        hint = (
            f"pick one with {path}#1 or {path}#NAME" if isinstance(source, str | os.PathLike) else "give one"
        )
        raise DeckError(f"{path} holds {len(listings)} decks; {hint}")
    return assemble(listings[0], library, allow_illegal=allow_illegal)


@cache
def starter_decks() -> tuple[Deck, Deck]:
    """The two decks that come with the library, of cards of our own."""
    library = _starter_library()
    first, second = (
        assemble(listing, library, allow_illegal=False) for listing in _starter_listings(library)
    )
    return first, second


def _is_starter(source: Input) -> bool:
    if not isinstance(source, str | os.PathLike):
        return False
    path = os.fspath(source)
    return path.partition("#")[0] == STARTER and not (os.path.isfile(path) or os.path.isfile(STARTER))


def _starter_library() -> Library:
    return Library.load(bundled("cards") / "starter.yaml")


def _library_for(source: Input, library: Library) -> Library:
    """The starter decks bring their own cards to a library that was loaded without them."""
    return _starter_library() if _is_starter(source) and STARTER not in library.sets else library


def _starter_listings(library: Library) -> list[Listing]:
    paths = sorted((bundled("cards") / "decks").glob("*.yaml"))
    return [listing for path in paths for listing in _listings(str(path), library)]


def _chosen_listings(source: Input, library: Library) -> list[Listing]:
    if not isinstance(source, str | os.PathLike):
        return _listings(source, library)
    source = os.fspath(source)
    if _is_starter(source):
        starters, choice = _starter_listings(library), source.partition("#")[2]
        return [_pick(starters, STARTER, choice)] if choice else starters
    if os.path.exists(source):
        return _listings(source, library)
    for mark in re.finditer("#", source):
        path, choice = source[: mark.start()], source[mark.end() :]
        if os.path.exists(path):
            return [_pick(_listings(path, library), path, choice)]
    if deck_id := vault_id(source):
        return _document_listings(fetch_reply(deck_id), library)
    raise FileError(source.partition("#")[0], why_no_vault_id(source) or "there is no such file")


def _pick(listings: list[Listing], path: str, choice: str) -> Listing:
    if re.fullmatch("[0-9]{1,9}", choice) and 1 <= int(choice) <= len(listings):
        return listings[int(choice) - 1]
    key = names.search_key(choice)
    numbered = [(number, names.search_key(listing.name)) for number, listing in enumerate(listings, 1)]
    found = [number for number, name in numbered if name == key]
    if not found and not choice.isdigit():
        found = [number for number, name in numbered if key and key in name]
    if len(found) == 1:
        return listings[found[0] - 1]
    numbers = found or range(1, len(listings) + 1)
    options = ", ".join(f"#{number} {shown(listings[number - 1].name)}" for number in numbers[:5])
    trouble = f"{len(found)} decks match" if found else f"none of its {len(listings)} decks matches"
    raise DeckError(f"{path}: {trouble} {shown('#' + choice)}: {options}{', ...' if numbers[5:] else ''}")


def _listings(given: Input, library: Library) -> list[Listing]:
    content, path = content_of(given)
    if is_workbook(content):
        from keyforge_rules.documents.workbook import workbook_sheets

        sheets = [sheet.lines for sheet in workbook_sheets(content, path) if not sheet.hidden]
        return _table_listings(
            [t for lines in sheets for t in tables_in(lines, dok.DECK_TABLE.columns_of)], path
        )
    source = decode(content, path)
    listings = _text_listings(source, library)
    if note := source.encoding_note():
        for listing in listings:
            listing.notes.append(DeckNote("encoding", note[0]))
    return listings


def _text_listings(source: Source, library: Library) -> list[Listing]:
    if is_document(source):
        return _document_listings(parse_document(source), library)
    tables = csv_tables(source, dok.DECK_TABLE.columns_of)
    if tables or source.path.lower().endswith((".csv", ".tsv")):
        return _table_listings(tables, source.path)
    return [typed_listing(source, library)]


def _table_listings(tables: list[Table], path: str) -> list[Listing]:
    rows = [row for table in tables for row in table.rows if row.has_facts and row.line.filled()[1:]]
    if not rows:
        raise FileError(path, 'no decks here: a table of decks has rows under the headers "Name" and "Cards"')
    return list(map(dok.table_listing, rows))


def _document_listings(document: Document, library: Library) -> list[Listing]:
    data = document.data
    if isinstance(data, dict) and str(data.get("format")).startswith("keyforge-rules/"):
        return [own.own_listing(document, library)]
    listings = list(_found(document, (), data, library))
    if not listings:
        raise FileError(document.source.path, "there is no deck in this file")
    return listings


def _found(document: Document, route: tuple[Key, ...], data: Any, library: Library) -> Iterator[Listing]:
    if isinstance(data, list) and len(route) <= 1:
        for index, each in enumerate(data):
            yield from _found(document, (*route, index), each, library)
        return
    keys = data.keys() if isinstance(data, dict) else set()
    if "data" in keys:
        yield from vault_listings(document, route, data, library)
    elif "housesAndCards" in keys:
        yield dok.dok_listing(document, route)
    elif "cards" in keys and isinstance(data["cards"], list):
        first = next(iter(data["cards"]), None)
        if (
            isinstance(first, dict)
            and first.keys() & {"text", "card_text", "cardType"}
            and "count" not in first
        ):
            raise document.error("this is a list of cards, not a deck", *route)
        ours = not route and not (isinstance(first, dict) and "id" in first)
        yield own.own_listing(document, library) if ours else keyteki_listing(document, route)
    elif wrapper := next(
        (key for key in ("deck", "decks", "allianceDeck") if key in keys and data[key]), None
    ):
        yield from _found(document, (*route, wrapper), data[wrapper], library)
    elif "card_title" in keys:
        raise document.error("this is a list of cards, not a deck")
    elif reason := next((data[key] for key in ("error", "detail") if key in keys and data[key]), None):
        raise document.error(f"there is no deck here: the site answered {shown(reason)}", *route)
    else:
        cause = "the reply is empty" if "deck" in keys else "this is in no format that we know"
        raise document.error(f"there is no deck here: {cause}", *route)
