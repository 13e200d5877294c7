"""A card's text in current official wording."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.card import Card
from keyforge_rules.effects import Ability


def canonical_text(card: Card, abilities: Sequence[Ability]) -> str | None:
    """The abilities as this card would print them."""
    try:
        from keyforge_rules.text.printing import print_abilities
    except ImportError:
        return None
    return print_abilities(abilities, name=card.name, type=card.type)
