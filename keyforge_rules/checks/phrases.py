"""Bits of English that several messages share."""

from keyforge_rules.effects.terms import Timing

LABELS: dict[Timing, str] = {
    "play": "Play",
    "before fight": "Before Fight",
    "fight": "After Fight",
    "reap": "After Reap",
    "action": "Action",
    "omni": "Omni",
    "destroyed": "Destroyed",
    "scrap": "Scrap",
    "fate": "Fate",
}


def a_or_an(noun: str) -> str:
    """The noun with its article."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
