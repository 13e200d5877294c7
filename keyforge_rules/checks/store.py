"""Verdicts kept on disk, a file of them for each card file, so that checking again costs next to nothing."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.checks.context import Mention
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.report import Status
from keyforge_rules.text import cache as disk

_SPARE = 1000  # verdicts kept beyond those in use, for other wordings and for edits undone


class Verdict(NamedTuple):
    """What a card comes to, whatever other cards there are."""

    status: Status
    reworded: bool
    abilities: list[dict[str, Any]]
    canonical: str | None
    findings: list[Finding]
    mentions: list[Mention]


@cache
def _version() -> str:
    package = Path(__file__).parents[1]
    code = [
        path for part in ("catalog", "checks", "engine", "text") for path in (package / part).rglob("*.py")
    ]
    return disk.digest(
        disk.language_version(), disk.digest_of_files([*code, *bundled("cards").glob("reword*")])
    )


def _key(card: Card) -> str:
    words = card.vocabulary
    facts = card.id, card.name, card.type, card.power, card.half, card.text
    return disk.digest(repr((facts, sorted(words.names), sorted(words.traits), sorted(words.houses))))


class VerdictStore:
    """The verdicts on one file's cards."""

    def __init__(self, path: str) -> None:
        self._name = f"verdicts/{disk.digest(os.path.realpath(path))}"
        stored = disk.load(self._name)
        current = isinstance(stored, dict) and stored.get("version") == _version()
        self._old: dict[str, Any] = stored["verdicts"] if current else {}
        self._used: dict[str, Any] = {}

    def get(self, card: Card) -> Verdict | None:
        """The stored verdict, if the card and the code are as they were."""
        key = _key(card)
        if (row := self._old.get(key)) is None:
            return None
        self._used[key] = row
        status, reworded, abilities, canonical, findings, mentions = row
        findings, mentions = [Finding(*one) for one in findings], [Mention(*one) for one in mentions]
        return Verdict(status, reworded, abilities, canonical, findings, mentions)

    def put(self, card: Card, verdict: Verdict) -> None:
        """Have the verdict saved."""
        self._used[_key(card)] = verdict

    def save(self) -> None:
        """Write the file, if there is anything new."""
        if not self._used.keys() <= self._old.keys():
            spare = [(key, row) for key, row in self._old.items() if key not in self._used][:_SPARE]
            disk.store(self._name, {"version": _version(), "verdicts": self._used | dict(spare)})
