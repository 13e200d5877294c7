"""Cards and players in English."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import house_name
from keyforge_rules.display.plain import one_line
from keyforge_rules.engine.decisions import CardRef

_GLYPHS = str.maketrans(
    {
        "\uf360": "A",
        "\uf361": "D",
        "\uf36e": "R",
        "\uf36f": "P",
        "\uf560": "T",
        "\uf565": "PT",
        "\uf566": None,
        "\ufeff": None,
    }
)


def describe_card(card: Card) -> str:
    """A card as printed, on one line."""
    numbers = ((card.power, "power"), (card.armor, "armor"), (card.amber, "bonus æmber"))
    facts = [
        f"{house_name(card.house)} {card.type}".strip(),
        *(f"{n} {noun}" for n, noun in numbers if n),
        *card.traits,
    ]
    return one_line(f"{card.name} ({', '.join(facts)}). {plain_text(card)}".rstrip())


def plain_text(card: Card) -> str:
    """A card's text on one line, with letters for the icons that only the publisher's font has."""
    return one_line(" ".join(card.text.translate(_GLYPHS).split()))


def player_name(player: int, names: Sequence[str]) -> str:
    return names[player] if player in (0, 1) else "Nobody"


def card_name(card: CardRef | None) -> str:
    return "a card" if card is None else card.card.name
