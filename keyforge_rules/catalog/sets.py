"""The official sets: what other sites call them, and what their decks have besides 36 cards."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.catalog.names import CardType, house_id, search_key

_SETS = (  # our code, the Master Vault's number, and the name
    ("CotA", 341, "Call of the Archons"),
    ("AoA", 435, "Age of Ascension"),
    ("WC", 452, "Worlds Collide"),
    ("MM", 479, "Mass Mutation"),
    ("DT", 496, "Dark Tidings"),
    ("WoE", 600, "Winds of Exchange"),
    ("GR", 700, "Grim Reminders"),
    ("MG24", 722, "Menagerie 2024"),
    ("AS", 800, "Æmber Skies"),
    ("ToC", 855, "Tokens of Change"),
    ("MoMu", 874, "More Mutation"),
    ("PV", 886, "Prophetic Visions"),
    ("MCW", 892, "Martian Civil War"),
    ("CC", 918, "Crucible Clash"),
    ("DM", 928, "Draconian Measures"),
    ("VM25", 939, "Vault Masters 2025"),
)
SET_NAMES = {code: name for code, _, name in _SETS}
_CODES = {search_key(str(each)): row[0] for row in _SETS for each in row} | {"menagerie": "MG24"}

REFERENCE_TYPE_OF: dict[str | None, CardType] = {
    "DT": "the tide",
    "WoE": "token creature",
    "ToC": "token creature",
    "PV": "prophecy",
    "CC": "archon power",
}
"""The kind of reference card that every deck of a set has."""


def set_code(given: str | int | None) -> str | None:
    """Our code for a set that a file names or numbers. One that we do not know stays as it is given."""
    return _CODES.get(search_key(str(given)), str(given).strip()[:60]) if given else None


def is_official(word: str) -> bool:
    """Whether the word is the code or name of an official set."""
    return not word.isdigit() and search_key(word) in _CODES


def is_civil_war(code: str | None, houses: Sequence[str]) -> bool:
    """Whether this is a Martian Civil War deck, of 12 cards in one house. No other set has its two houses."""
    return len(houses) == 1 and (code == "MCW" or house_id(houses[0]) in ("elders", "ironyxrebels"))
