"""What a deck's cards or set call for, and it does not have."""

from __future__ import annotations

import re
from collections.abc import Set
from functools import lru_cache

from keyforge_rules.catalog import sets
from keyforge_rules.catalog.deck import Deck, DeckNote

_SIGNS = {
    "token": re.compile(r"\b(make|create)s? [^.]{0,30}\btoken creature", re.IGNORECASE),
    "enhancements": re.compile(r"\benhance\b", re.IGNORECASE),
    "prophecies": re.compile(r"\bfate:", re.IGNORECASE),
}


def gaps(deck: Deck, unsaid: Set[str] = frozenset()) -> list[DeckNote]:
    """The warnings. `unsaid` is what the deck's source may have left out: `enhancements`, `references`."""
    needs = {need for copy in deck.cards for need in _needs(copy.card.text)}
    held = {card.type for card in deck.references}
    expected = sets.REFERENCE_TYPE_OF.get(deck.set_code)
    if deck.set_code not in sets.SET_NAMES and "prophecies" in needs and "references" in unsaid:
        expected = "prophecy"
    notes = []
    if "token" in needs and deck.token is None:
        notes.append(DeckNote("no-token", "its cards make token creatures, but it names no token"))
    if "enhancements" in needs & unsaid and not any(copy.icons for copy in deck.cards):
        message = "it has cards with Enhance, but the file does not say which cards are enhanced"
        notes.append(DeckNote("no-enhancements", message))
    if expected == "prophecy" and expected not in held:
        notes.append(DeckNote("no-prophecies", "its cards call for prophecies, but it names none"))
    if expected == "archon power" and expected not in held:
        notes.append(DeckNote("no-archon-power", "a deck of its set has an archon power, but it names none"))
    return notes


@lru_cache(maxsize=8192)
def _needs(text: str) -> tuple[str, ...]:
    """What a card calls for in its deck. A glance at the words is enough for a warning."""
    return tuple(need for need, sign in _SIGNS.items() if sign.search(text))
