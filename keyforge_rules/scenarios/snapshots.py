"""The stored meaning of a set of cards, and what has changed since."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card import Card
from keyforge_rules.documents import Document, read_document
from keyforge_rules.effects import Ability
from keyforge_rules.errors import CardTextError, FileError

FORMAT = "keyforge-rules/snapshot"
VERSION = 2


class Meaning(NamedTuple):
    """Text that cannot be read has no `abilities`. It is known by its `digest`, so that an edit shows."""

    name: str
    abilities: tuple[Ability, ...] | None
    digest: str = ""


class Change(NamedTuple):
    id: str
    kind: Literal["changed", "added", "removed"]
    before: Meaning | None
    after: Meaning | None

    @property
    def name(self) -> str:
        meaning = self.after or self.before
        return meaning.name if meaning else self.id


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: str
    abilities: list[Any] | None
    digest: str = ""


class _SnapshotFile(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: str
    version: int
    cards: dict[str, _Entry]


def meaning_of(card: Card) -> Meaning:
    try:
        return Meaning(card.name, card.abilities)
    except CardTextError:
        text = " ".join(card.text.split()).encode("utf-8", "replace")
        return Meaning(card.name, None, hashlib.sha256(text).hexdigest()[:16])


def changes(before: Mapping[str, Meaning], after: Mapping[str, Meaning]) -> list[Change]:
    """The cards, by id, whose abilities differ or that only one of the two has."""
    found = []
    for card in sorted(before.keys() | after.keys()):
        old, new = before.get(card), after.get(card)
        if old is None or new is None:
            found.append(Change(card, "added" if old is None else "removed", old, new))
        elif (old.abilities, old.digest) != (new.abilities, new.digest):
            found.append(Change(card, "changed", old, new))
    return found


def abilities_data(abilities: Iterable[Ability] | None) -> list[dict[str, Any]] | None:
    return None if abilities is None else [ability.to_data() for ability in abilities]


def write_snapshot(meanings: Mapping[str, Meaning], path: str | os.PathLike[str]) -> None:
    """A card to a line, in the order of their ids. No file but an older snapshot is overwritten."""
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            read_document(path, "json").check_format(FORMAT, VERSION)
        except FileError as error:
            raise FileError(
                path, f"is not overwritten, as it is no snapshot that we read: {error.cause}"
            ) from None
    lines = []
    for card, meaning in sorted(meanings.items()):
        entry = _Entry(name=meaning.name, abilities=abilities_data(meaning.abilities), digest=meaning.digest)
        lines.append(f" {json.dumps(card)}: {json.dumps(entry.model_dump(exclude_defaults=True))}")
    cards = ",\n".join(lines)
    write_atomically(path, f'{{"format": "{FORMAT}", "version": {VERSION}, "cards": {{\n{cards}\n}}}}\n')


def read_snapshot(path: str | os.PathLike[str]) -> dict[str, Meaning]:
    document = read_document(path, "json")
    document.check_format(FORMAT, VERSION)
    return {
        card: Meaning(entry.name, _abilities(document, card, entry.abilities), entry.digest)
        for card, entry in document.validate(_SnapshotFile).cards.items()
    }


def _abilities(document: Document, card: str, data: list[Any] | None) -> tuple[Ability, ...] | None:
    try:
        return None if data is None else tuple(map(Ability.model_validate, data))
    except (ValidationError, RecursionError) as error:
        why = error.errors()[0]["msg"] if isinstance(error, ValidationError) else "they are nested too deeply"
        raise document.error(f"these are not abilities: {why}", "cards", card, "abilities") from None
