"""Finding the decks that a path or link stands for, whatever their format."""

from __future__ import annotations

import gc
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from keyforge_rules._files import bundled
from keyforge_rules.catalog import names
from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.deck_files import exports, own
from keyforge_rules.catalog.deck_files.assembly import assemble
from keyforge_rules.catalog.deck_files.listing import Listing
from keyforge_rules.catalog.deck_files.typed import typed_listing
from keyforge_rules.catalog.deck_files.vault import vault_listings
from keyforge_rules.catalog.deck_files.vault_site import fetch_reply, vault_id
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import Document, decode, parse_document, read_bytes
from keyforge_rules.documents.document import is_document, shown
from keyforge_rules.documents.source import is_workbook
from keyforge_rules.documents.spans import Key
from keyforge_rules.documents.tables import csv_tables, tables_in
from keyforge_rules.errors import DeckError, FileError, KeyForgeError

STARTER = "starter"
"""Stands, in any folder, for a file that holds the two starter decks."""


def read_decks(
    source: str | os.PathLike[str],
    library: Library,
    *,
    allow_illegal: bool = False,
    on_error: Callable[[KeyForgeError], None] | None = None,
) -> list[Deck]:
    """The decks of a file, or the deck of a Master Vault link or id.

    `FILE#2` or `FILE#NAME` picks one of several; `starter#1` and `starter#2` are the starter decks.
    `allow_illegal` turns what is wrong with a deck into its warnings.
    `on_error` is told of each deck that cannot be had, and the others are still returned.
    """
    source = os.fspath(source)
    library = _library_for(source, library)
    decks = []
    with _collector_paused():
        for listing in _chosen_listings(source, library):
            try:
                decks.append(assemble(listing, library, allow_illegal=allow_illegal))
            except KeyForgeError as error:
                if on_error is None:
                    raise
                on_error(error)
    return decks


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large file makes millions of objects and no cycles. Scanning them over and over doubles its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_deck(source: str | os.PathLike[str], library: Library, *, allow_illegal: bool = False) -> Deck:
    """As `read_decks`, for a source that stands for one deck."""
    source = os.fspath(source)
    library = _library_for(source, library)
    listings = _chosen_listings(source, library)
    if len(listings) > 1:
        raise DeckError(f"{source} holds {len(listings)} decks; pick one with {source}#1 or {source}#NAME")
    return assemble(listings[0], library, allow_illegal=allow_illegal)


@cache
def starter_decks() -> tuple[Deck, Deck]:
    """The two decks that come with the library, of cards of our own."""
    library = _starter_library()
    first, second = (
        assemble(listing, library, allow_illegal=False) for listing in _starter_listings(library)
    )
    return first, second


def _is_starter(source: str) -> bool:
    return source.partition("#")[0] == STARTER and not (os.path.isfile(source) or os.path.isfile(STARTER))


def _starter_library() -> Library:
    return Library.load(bundled("cards") / "starter.yaml")


def _library_for(source: str, library: Library) -> Library:
    """The starter decks bring their own cards to a library that was loaded without them."""
    return _starter_library() if _is_starter(source) and STARTER not in library.sets else library


def _starter_listings(library: Library) -> list[Listing]:
    paths = sorted((bundled("cards") / "decks").glob("*.yaml"))
    return [listing for path in paths for listing in _listings(str(path), library)]


def _chosen_listings(source: str, library: Library) -> list[Listing]:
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
    raise FileError(source.partition("#")[0], "there is no such file")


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


def _listings(path: str, library: Library) -> list[Listing]:
    content = read_bytes(path)
    if is_workbook(content):
        from keyforge_rules.documents.workbook import workbook_sheets

        sheets = [sheet for sheet in workbook_sheets(content, path) if not sheet.hidden]
        tables = [
            table for sheet in sheets for table in tables_in(sheet.lines, exports.DECK_TABLE.columns_of)
        ]
    else:
        source = decode(content, path)
        if is_document(source):
            return _document_listings(parse_document(source), library)
        tables = csv_tables(source, exports.DECK_TABLE.columns_of)
        if not tables and not path.lower().endswith((".csv", ".tsv")):
            return [typed_listing(source, library)]
    rows = [row for table in tables for row in table.rows if row.has_facts and row.line.filled()[1:]]
    listings = list(map(exports.table_listing, rows))
    if not listings:
        raise FileError(path, 'no decks here: a table of decks has rows under the headers "Name" and "Cards"')
    return listings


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
        yield exports.dok_listing(document, route)
    elif "cards" in keys and isinstance(data["cards"], list):
        first = next(iter(data["cards"]), None)
        if (
            isinstance(first, dict)
            and first.keys() & {"text", "card_text", "cardType"}
            and "count" not in first
        ):
            raise document.error("this is a list of cards, not a deck", *route)
        ours = not route and not (isinstance(first, dict) and "id" in first)
        yield own.own_listing(document, library) if ours else exports.keyteki_listing(document, route)
    elif wrapper := next((key for key in ("deck", "decks") if key in keys and data[key]), None):
        yield from _found(document, (*route, wrapper), data[wrapper], library)
    elif "card_title" in keys:
        raise document.error("this is a list of cards, not a deck")
    elif reason := next((data[key] for key in ("error", "detail") if key in keys and data[key]), None):
        raise document.error(f"there is no deck here: the site answered {shown(reason)}", *route)
    else:
        cause = "the reply is empty" if "deck" in keys else "this is in no format that we know"
        raise document.error(f"there is no deck here: {cause}", *route)
