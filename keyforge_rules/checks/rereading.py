"""Reading other words as if they were a card's text."""

from __future__ import annotations

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CREATURE_TYPES
from keyforge_rules.text.reader import read
from keyforge_rules.text.reading import Reading


def reread(card: Card, text: str) -> Reading:
    """What the card would mean with this text."""
    x_power = card.power is None and card.type in CREATURE_TYPES
    return read(text, name=card.name, type=card.type, vocabulary=card.vocabulary, x_power=x_power)
