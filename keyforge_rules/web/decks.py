"""The route for decks."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.catalog.deck_files import read_deck, read_decks
from keyforge_rules.catalog.deck_files.own import deck_text
from keyforge_rules.catalog.library import Library
from keyforge_rules.display.decks import deck_data
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.web.cards import Face, face_of
from keyforge_rules.web.files import Upload
from keyforge_rules.web.workspace import Draft, Served, named_stream

router = APIRouter(tags=["decks"])

MOST_DECKS = 24
DeckText = Annotated[str, Field(max_length=500_000, description="The text of a file of one deck.")]


class DeckUpload(Upload, Draft):
    """A deck file of any format."""


class ReadDeck(BaseModel):
    """One deck of a file."""

    deck: dict[str, Any] = Field(description="An entry of `keyforge-rules deck --json`.")
    text: str = Field(description="The deck alone in our format, to give to a game or a job.")
    cards: dict[str, Face]


class ReadDecks(BaseModel):
    """The decks of a file, and why any were left out."""

    decks: list[ReadDeck]
    errors: list[str]


@router.post("/decks")
def read_deck_file(upload: DeckUpload, workspace: Served) -> ReadDecks:
    """The first 24 decks of a file, with their totals. What makes one illegal is among its warnings."""
    library = workspace.library(upload)
    faults: list[KeyForgeError] = []
    decks = read_decks(
        named_stream(upload.content, upload.name), library, allow_illegal=True, on_error=faults.append
    )
    if faults and not decks:
        raise faults[0]
    errors = list(map(str, faults[:MOST_DECKS]))
    if len(decks) > MOST_DECKS:
        errors.append(f"Only the first {MOST_DECKS} of its {len(decks)} decks are shown.")
    read = [
        ReadDeck(
            deck=deck_data(deck),
            text=deck_text(deck, library),
            cards={card.id: face_of(card) for card in cards_used(deck)},
        )
        for deck in decks[:MOST_DECKS]
    ]
    return ReadDecks(decks=read, errors=errors)


@lru_cache(maxsize=8)
def deck_in(text: str, library: Library) -> Deck:
    """The deck that a request gives as text."""
    return read_deck(named_stream(text.encode(errors="replace"), "the deck"), library, allow_illegal=True)
