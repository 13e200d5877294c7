"""Verdicts kept on disk, one for each card, so that checking it again costs next to nothing."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.checks.context import Mention
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.report import Status
from keyforge_rules.text import cache as disk
from keyforge_rules.text.vocabulary import cache_key


class Verdict(NamedTuple):
    """What a card comes to, whatever other cards there are."""

    status: Status
    reworded: bool
    abilities: list[dict[str, Any]]
    canonical: str | None
    findings: list[Finding]
    mentions: list[Mention]


def stored_verdict(card: Card) -> Verdict | None:
    """The verdict that was stored, if the card and the code are as they were."""
    if (row := disk.load(_entry(card))) is None:
        return None
    status, reworded, abilities, canonical, findings, mentions = row
    findings, mentions = [Finding(*one) for one in findings], [Mention(*one) for one in mentions]
    return Verdict(status, reworded, abilities, canonical, findings, mentions)


def store_verdict(card: Card, verdict: Verdict) -> None:
    """Keep the verdict for later runs."""
    disk.store(_entry(card), verdict)


def _entry(card: Card) -> str:
    facts = card.name, card.type, card.power, card.half, card.text
    return f"verdicts/{_version()}-{disk.digest(repr(facts), cache_key(card.vocabulary))}"


@cache
def _version() -> str:
    package = Path(__file__).parents[1]
    code = [
        path for part in ("catalog", "checks", "engine", "text") for path in (package / part).rglob("*.py")
    ]
    return disk.digest(
        disk.language_version(), disk.digest_of_files([*code, *bundled("cards").glob("*.yaml")])
    )
