"""Getting a deck from the Master Vault, once."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from keyforge_rules.catalog.download import download
from keyforge_rules.documents import Document, Source, decode, parse_document
from keyforge_rules.errors import FetchError, FileError
from keyforge_rules.text import cache

VAULT_URL = "https://www.keyforgegame.com"

_LINK = re.compile(
    r"(?:(?:https?://|(?:www\.)?(?:keyforgegame|decksofkeyforge)\.com/)\S*?)?"
    r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[/?#]\S*)?",
    re.IGNORECASE,
)


def vault_id(link_or_id: str) -> str | None:
    """The deck's id in a link to it. Only the id is used: the link itself is never followed."""
    found = _LINK.fullmatch(link_or_id.strip())
    return found[1].lower() if found else None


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
