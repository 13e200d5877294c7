"""The card that `check --text`, `try` and `explain` are asked about."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keyforge_rules.errors import KeyForgeError

if TYPE_CHECKING:
    from keyforge_rules.catalog.card import Card
    from keyforge_rules.checks.report import CheckReport

TextOption = Annotated[str | None, typer.Option("--text", help="A card's text.")]
TypeOption = Annotated[
    str | None,
    typer.Option("--type", metavar="TYPE", help="The type of the card with that text: creature by default."),
]
NameOption = Annotated[str | None, typer.Option("--name", help="The name of the card with that text.")]
SubjectArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[CARD]", help="A card's id or title, a card file, or a card's text.", show_default=False
    ),
]

_SAMPLE_POWER = 4


def card_with_text(text: str, kind: str | None, name: str | None, power: int = _SAMPLE_POWER) -> Card:
    """A card made up to bear the text."""
    from keyforge_rules.catalog import names
    from keyforge_rules.catalog.card import Card

    card_type = names.card_type(kind or "creature")
    if card_type is None:
        raise KeyForgeError(f'"{kind}" is not a card type. The types are: {", ".join(names.CARD_TYPES)}.')
    text, name = (os.fsencode(one).decode(errors="replace") for one in (text, name or ""))
    stats = power if card_type in names.CREATURE_TYPES else None
    return Card(id="" if name else "text", name=name, type=card_type, power=stats, text=text)


def checked_subject(
    subject: str | None, text: str | None, kind: str | None, name: str | None, paths: list[Path] | None
) -> CheckReport:
    """The cards that the arguments stand for, checked."""
    from keyforge_rules.catalog.library import Library
    from keyforge_rules.checks.checker import check

    if (subject is None) == (text is None):
        raise KeyForgeError("Give one card: its id or title, a card file, or its text with --text.")
    library = Library.default(*paths or ())
    if subject is None or (subject not in library and not os.path.exists(subject) and _is_text(subject)):
        return check(card_with_text(subject or text or "", kind, name), library=library)
    if kind or name:
        raise KeyForgeError("--type and --name go with a card's text.")
    is_path = subject not in library and (os.path.exists(subject) or "." in subject[-5:])
    return check(subject if is_path else library[subject], library=library)


def _is_text(subject: str) -> bool:
    return ":" in subject or subject.endswith(".") or len(subject.split()) > 5
