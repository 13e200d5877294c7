"""Getting a deck from the Master Vault, once."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from keyforge_rules._files import cache_folder, write_atomically
from keyforge_rules.catalog.documents import Document, decode, parse_document, read_document
from keyforge_rules.catalog.download import download
from keyforge_rules.errors import FetchError, FileError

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
    kept = cache_folder() / "decks" / f"{deck_id}.json"
    with suppress(FileError):
        if _holds_deck(document := read_document(kept)):
            return document
    site = os.environ.get("KEYFORGE_RULES_VAULT_URL") or VAULT_URL
    url = f"{site.rstrip('/')}/api/decks/{deck_id}/?links=cards"
    content = download(url)
    with suppress(FileError):
        if _holds_deck(document := parse_document(decode(content, url), "json")):
            with suppress(FileError):  # a cache that cannot be written costs only time
                write_atomically(kept, content)
            return document
    raise FetchError(f"{url}: the reply is not a deck")


def _holds_deck(document: Document) -> bool:
    match document.data:
        case {"data": {"_links": {}}, "_linked": {"cards": [_, *_]}}:
            return True
        case {"deck": {"data": {"_links": {}}, "_linked": {"cards": [_, *_]}}}:
            return True
    return False
