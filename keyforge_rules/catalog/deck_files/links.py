"""Links to decks. Only the id in one is used: the link itself is never followed."""

from __future__ import annotations

import re

_SITE = r"https?://|(?:www\.)?(?:keyforgegame|decksofkeyforge)\.com/"
_LINK = re.compile(
    rf"(?:(?:{_SITE})\S*?)?([0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}})(?:[/?#]\S*)?", re.IGNORECASE
)
_NOT_IN_THE_VAULT = re.compile(r"/(alliance|theoretical)-decks/", re.IGNORECASE)


def vault_id(link_or_id: str) -> str | None:
    """The deck's id at the Master Vault, if the link has it."""
    found = _LINK.fullmatch(link_or_id.strip())
    return found[1].lower() if found and not _NOT_IN_THE_VAULT.search(link_or_id) else None


def why_no_vault_id(source: str) -> str | None:
    """Why a link leads to no deck that we can get. None if it is no link at all."""
    if not re.match(_SITE, source.strip(), re.IGNORECASE):
        return None
    if kind := _NOT_IN_THE_VAULT.search(source):
        return (
            f"only Decks of KeyForge knows this {kind[1].lower()} deck, and the Master Vault does not; "
            "save it from there as JSON or CSV, or type its list, and give that file"
        )
    return "this link has no deck's id in it; give the deck's link at the Master Vault or Decks of KeyForge"
