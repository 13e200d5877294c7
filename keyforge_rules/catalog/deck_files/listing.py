"""A deck as its file lists it, before its cards are looked up."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import DeckNote
from keyforge_rules.documents import Document, Place
from keyforge_rules.documents.spans import Key

MAX_CARDS = 1000

Count = Annotated[int, Field(ge=0, le=MAX_CARDS)]


class Exported(BaseModel):
    """The part that we read of another program's JSON."""

    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


@dataclass(slots=True)
class Entry:
    """Copies of a card, given as itself or by id or title. `house` is empty if the file does not say."""

    card: Card | str
    at: Any
    """What the listing's `locate` needs to find this entry."""
    house: str = ""
    icons: tuple[str, ...] = ()
    count: int = 1


@dataclass(slots=True)
class Listing:
    """One deck of a file. Its entries are read only if the deck is wanted."""

    name: str
    locate: Callable[[Any], Place]
    """The place of an entry, or of the deck for None."""
    entries: Callable[[], list[Entry]]
    houses: tuple[str, ...] = ()
    by_title: bool = False
    """Both halves of a gigantic creature go by one name here."""
    marks_mavericks: bool = True
    keeps_order: bool = False
    lacks: frozenset[str] = frozenset()
    """What the format may leave out: `enhancements`, `references`."""
    notes: list[DeckNote] = field(default_factory=list)
    vault_id: str | None = None
    set_code: str | None = None
    ratings: dict[str, float] = field(default_factory=dict)


def locator(document: Document, route: tuple[Key, ...]) -> Callable[[Any], Place]:
    """Finds entries whose `at` is their keys within the deck at `route`."""
    return lambda at: document.place(*route, *(at or ()))
