"""Getting a deck from the Master Vault, once."""

from __future__ import annotations

import os
from contextlib import suppress

from keyforge_rules.catalog.download import download
from keyforge_rules.documents import Document, Source, decode, parse_document
from keyforge_rules.errors import FetchError, FileError
from keyforge_rules.text import cache

VAULT_URL = "https://www.keyforgegame.com"


def fetch_reply(deck_id: str) -> Document:
    """The Master Vault's reply for a deck. A deck never changes, so it is kept for good."""
    site = os.environ.get("KEYFORGE_RULES_VAULT_URL") or VAULT_URL
    url = f"{site.rstrip('/')}/api/decks/{deck_id}/?links=cards"
    if isinstance(kept := cache.load(f"decks/{deck_id}"), str):
        return parse_document(Source(url, kept), "json")
    content = download(url)
    with suppress(FileError):
        if _holds_deck(document := parse_document(decode(content, url), "json")):
            cache.store(f"decks/{deck_id}", document.source.text)
            return document
    raise FetchError(f"{url}: the reply is not a deck")


def _holds_deck(document: Document) -> bool:
    match document.data:
        case {"data": {"_links": {}}, "_linked": {"cards": [_, *_]}}:
            return True
        case {"deck": {"data": {"_links": {}}, "_linked": {"cards": [_, *_]}}}:
            return True
    return False
