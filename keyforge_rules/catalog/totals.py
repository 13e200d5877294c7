"""A deck, added up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.tags import TAG_KINDS, TagKind, readable_tags


@dataclass(frozen=True, slots=True)
class TagTotal:
    """How many of a deck's cards have a tag, and the sum of the largest fixed amount of each."""

    cards: int
    amount: int


@dataclass(frozen=True)
class DeckTotals:
    """A deck's cards added up, copy by copy. `amber` is its bonus æmber, enhancements included.

    `tags` leaves out drawbacks, such as the opponent's gains and your own chains, and what cards reward.
    The cards of `unread` have text that cannot be read, and so no tags.
    """

    types: Mapping[str, int]
    amber: int
    power: int
    armor: int
    enhancements: Mapping[str, int]
    tags: Mapping[TagKind, TagTotal]
    unread: tuple[Card, ...]


def deck_totals(deck: Deck) -> DeckTotals:
    """The deck's counts of card types, icons, power and tags. Its reference cards are not counted."""
    cards = [copy.card for copy in deck.cards]
    whole = [card for card in cards if card.half != "top"]
    icons = Counter(icon for copy in deck.cards for icon in copy.icons)
    having: dict[TagKind, list[int]] = {}
    unread = []
    for card in cards:
        amounts = _best_amounts(card)
        if amounts is None:
            unread.append(card)
        for kind, amount in amounts or ():
            having.setdefault(kind, []).append(amount)
    return DeckTotals(
        types=dict(Counter(card.type for card in cards)),
        amber=sum(card.amber for card in cards if card.half != "bottom") + icons["amber"],  # GIANT-1
        power=sum(card.power or 0 for card in whole),
        armor=sum(card.armor or 0 for card in whole),
        enhancements=dict(icons),
        tags={kind: _total(len(having[kind]), sum(having[kind])) for kind in TAG_KINDS if kind in having},
        unread=tuple(dict.fromkeys(unread)),
    )


@lru_cache(maxsize=4096)
def _total(cards: int, amount: int) -> TagTotal:
    """Decks share these, or the garbage collector would have dozens more objects to scan for each."""
    return TagTotal(cards, amount)


@lru_cache(maxsize=8192)
def _best_amounts(card: Card) -> tuple[tuple[TagKind, int], ...] | None:
    tags = readable_tags(card)
    if tags is None:
        return None
    best: dict[TagKind, int] = {}
    for tag in tags:
        if not (tag.drawback or tag.kind.startswith("rewards")):
            best[tag.kind] = max(best.get(tag.kind, 0), abs(tag.amount or 0))
    return tuple(best.items())
