"""The color of each house, wherever a card is drawn."""

from __future__ import annotations

import zlib

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import has_house

_HOUSES = {
    "brobnar": "#b8490f",
    "dis": "#a81e63",
    "ekwidon": "#8c3b3b",
    "geistoid": "#55408f",
    "logos": "#14749c",
    "mars": "#4a7d16",
    "sanctum": "#2b4fa8",
    "saurian": "#0d7a72",
    "shadows": "#41464d",
    "skyborn": "#96601a",
    "staralliance": "#6b5bb5",
    "unfathomable": "#1c3f78",
    "untamed": "#27703c",
    "": "#5f6b76",
}


def house_color(house: str) -> str:
    """A color on which white can be read. A house that has none of its own always borrows the same one."""
    palette = [color for known, color in _HOUSES.items() if known]
    return _HOUSES.get(house) or palette[zlib.crc32(house.encode(errors="replace")) % len(palette)]


def card_color(card: Card) -> str:
    """That of its house. A card of no house, such as a prophecy, is grey."""
    return house_color(card.house if has_house(card.type) else "")


def blend(color: str, other: str, share: float) -> str:
    """The color with that share of the other mixed in. Both are written `#rrggbb`."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()
