"""Which of a deck's cards work together."""

from __future__ import annotations

from dataclasses import dataclass

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard, reference_cards
from keyforge_rules.catalog.tags import TAG_KINDS, TagKind, readable_tags

_SUPPLIED_BY = {
    "rewards tokens": ("make token", "flip"),
    "rewards archives": ("archive",),
    "rewards tide": ("tide",),
}


@dataclass(frozen=True, slots=True)
class Synergy:
    """Cards that reward something, and the cards of their deck that supply it. Each is listed once.

    `kind` and `about` are those of the rewarding cards' tag, such as `rewards trait` and `knight`.
    """

    kind: TagKind
    about: str | None
    rewarding: tuple[Card, ...]
    supplying: tuple[Card, ...]


def deck_synergies(deck: Deck) -> list[Synergy]:
    """Each thing that some card of the deck rewards and another supplies. Its reference cards count too."""
    copies = [copy for copy in deck.cards if copy.card.half != "top"]
    copies += (DeckCard(card=card) for card in reference_cards(deck))
    wanted: dict[tuple[TagKind, str | None], list[int]] = {}
    for index, copy in enumerate(copies):
        for tag in readable_tags(copy.card) or ():
            if tag.kind.startswith("rewards"):
                wanted.setdefault((tag.kind, tag.about), []).append(index)
    synergies = []
    for (kind, about), rewarding in wanted.items():
        supplying = [index for index, copy in enumerate(copies) if _supplies(copy, kind, about)]
        if supplying and len({*rewarding, *supplying}) > 1:
            cards = (
                tuple(dict.fromkeys(copies[index].card for index in each)) for each in (rewarding, supplying)
            )
            synergies.append(Synergy(kind, about, *cards))
    return sorted(synergies, key=lambda synergy: (TAG_KINDS.index(synergy.kind), synergy.about or ""))


def _supplies(copy: DeckCard, kind: TagKind, about: str | None) -> bool:
    if kind == "rewards trait":
        return about in copy.card.traits
    if kind == "rewards house":
        return about == copy.house or about in copy.icons
    return any(
        tag.kind in _SUPPLIED_BY[kind] and tag.side != "enemy" for tag in readable_tags(copy.card) or ()
    )
