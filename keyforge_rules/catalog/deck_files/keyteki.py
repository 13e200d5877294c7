"""Decks as keyteki writes them."""

from __future__ import annotations

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.deck_files.links import vault_id
from keyforge_rules.catalog.deck_files.listing import Count, Entry, Exported, Listing, locator
from keyforge_rules.documents import Document
from keyforge_rules.documents.spans import Key


class _Card(Exported):
    id: str
    count: Count = 1
    enhancements: list[str] | None = None
    maverick: str | None = None
    anomaly: str | None = None
    house: str | None = None


class _Deck(Exported):
    name: str = ""
    uuid: str | None = None
    expansion: str | None = None
    houses: tuple[str, ...] = ()
    cards: list[_Card]


def keyteki_listing(document: Document, route: tuple[Key, ...]) -> Listing:
    """A keyteki deck object."""
    deck = document.validate(_Deck, *route)

    def entry(index: int, card: _Card) -> Entry:
        house = names.house_id(card.maverick or card.anomaly or card.house or "")
        return Entry(
            card.id, ("cards", index), house, tuple(filter(None, card.enhancements or ())), card.count
        )

    entries = [entry(index, card) for index, card in enumerate(deck.cards)]
    return Listing(
        deck.name,
        locator(document, route),
        entries.copy,
        deck.houses,
        lacks=frozenset({"references"}),
        vault_id=vault_id(deck.uuid or ""),
        set_code=sets.set_code(deck.expansion),
    )
