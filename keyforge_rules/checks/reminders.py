"""Reminders that say something other than their keyword does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from keyforge_rules.checks.findings import Finding

# For each keyword: a phrase that gives its reminder away, and what it means.
_KEYWORDS = {
    "alpha": (r"before (doing )?anything else", "must be the first thing done in the step"),
    "assault": (r"before .*\b(attacks|fights)", "deals damage to the defender before this creature attacks"),
    "deploy": (r"anywhere in", "lets the creature enter play anywhere in the battleline"),
    "elusive": (r"first time .*attack|first attack", "stops the damage of the first attack on it each turn"),
    "hazardous": (r"before .*is (attacked|fought)", "deals damage to the attacker before it attacks"),
    "invulnerable": (r"(cannot|can.t) be (destroyed|dealt)", "keeps it from being destroyed or dealt damage"),
    "omega": (r"\bends? .*\b(step|turn)", "ends the step once the card is played"),
    "poison": (r"damage.* destroys", "destroys any creature that its power damages in a fight"),
    "skirmish": (r"no damage (in return|back)", "spares it the damage that a defender deals back"),
    "splash-attack": (r"deals? .*neighbou?r", "also damages the defender's neighbors"),
    "taunt": (r"neighbou?rs? (cannot|can.t)", "keeps its neighbors without taunt from being attacked"),
    "treachery": (r"opponent.s control", "puts the card into play under your opponent's control"),
    "versatile": (r"active house", "lets the card be used as if it belonged to the active house"),
}
_NAMES = "|".join(name.replace("-", r"\W?") for name in _KEYWORDS)
_KEYWORD = re.compile(rf"\b({_NAMES})\b(?:[\s(]{{0,3}}(\d{{1,4}})\)?)?", re.IGNORECASE)
_REMINDED = re.compile(_KEYWORD.pattern + r"[\s.*_\ufeff]{0,8}\(([^()]{12,})\)", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,4}")


def reminder_findings(text: str) -> Iterator[Finding]:
    """Each reminder that gives another number than its keyword, or describes a keyword that is not there."""
    for found in _REMINDED.finditer(text) if "(" in text else ():
        name, value, reminder = _name(found[1]), found[2], " ".join(found[3].lower().split())
        described = [other for other, (cue, _) in _KEYWORDS.items() if re.search(cue, reminder)]
        before = {_name(other[1]) for other in _KEYWORD.finditer(text, 0, found.start(3))}
        number = _NUMBER.search(text, *found.span(3))
        if described and before.isdisjoint(described):
            message = f"This reminder describes {described[0]}, but {name} {_KEYWORDS[name][1]}."
            yield Finding("wrong-reminder", message, found.start(3) - 1, found.end())
        elif value and number and int(number[0]) != int(value) and (name in described or not described):
            message = (
                f"The reminder says {number[0]}, but the keyword is {name} {value}, and that is what counts."
            )
            yield Finding("wrong-reminder", message, *number.span())


def _name(typed: str) -> str:
    return next(name for name in _KEYWORDS if re.match(name[:5], typed, re.IGNORECASE))
