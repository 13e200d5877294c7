"""Every diagnostic's code, and which of them a run wants to hear."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from keyforge_rules.errors import KeyForgeError
from keyforge_rules.text import diagnostics
from keyforge_rules.text.hints import did_you_mean

Severity = Literal["error", "warning", "note"]

SEVERITIES: dict[str, Severity] = {
    **{code: severity for code, (severity, _) in diagnostics.CODES.items()},
    "wrong-type": "error",
    "impossible-value": "error",
    "unknown-key": "error",
    "repeated-id": "error",
    "unsupported": "error",
    "playtest-failure": "error",
    "no-power": "warning",
    "never-triggers": "warning",
    "impossible-target": "warning",
    "endless-loop": "warning",
    "active-player-decides": "warning",
    "expires-unused": "warning",
    "written-order": "warning",
    "surprising-rule": "warning",
    "no-official-wording": "warning",
    "wrong-reminder": "warning",
    "unused-trait": "warning",
    "unused-counter": "warning",
    "unused-name": "warning",
    "hides-official": "warning",
    "unknown-code": "warning",
    "playtest-loop": "warning",
    "playtest-no-effect": "warning",
    "unread-column": "warning",
    "cut-text": "warning",
    "unknown-house": "warning",
    "encoding": "note",
    "left-out": "note",
    "assumed-house": "note",
    "overridden": "note",
}
WARNINGS = frozenset(code for code, severity in SEVERITIES.items() if severity != "error")
"""The codes that can be turned off: warnings, and notes."""


def wanted_warnings(select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    """The warnings to give. Errors are always given, since they say why a card cannot be played."""
    selected, ignored = _listed(select), _listed(ignore)
    for code in sorted((selected - SEVERITIES.keys()) | (ignored - WARNINGS)):
        raise KeyForgeError(why_not_a_warning(code))
    return (WARNINGS & selected if selected else WARNINGS) - ignored


def why_not_a_warning(code: str) -> str:
    """The message for a code that cannot be turned off."""
    if code in SEVERITIES:
        return f'"{code}" is an error, and only warnings can be ignored.'
    hint = (
        did_you_mean(code, SEVERITIES, sentence=True) or f" The warnings are: {', '.join(sorted(WARNINGS))}."
    )
    return f'There is no code "{code[:60]}".{hint}'


def _listed(codes: Iterable[str]) -> frozenset[str]:
    entries = [codes] if isinstance(codes, str) else codes
    return frozenset(code for entry in entries for code in entry.lower().replace(",", " ").split())
