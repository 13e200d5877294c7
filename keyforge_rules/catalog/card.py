"""A card as printed, and a deck of them."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from keyforge_rules.text.vocabulary import Vocabulary

CardType = Literal[
    "creature", "action", "artifact", "upgrade", "token creature", "prophecy", "archon power", "the tide"
]


class Card(BaseModel):
    """One card's printed facts. Houses are ids (`staralliance`), traits are lower case."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = ""
    name: str
    house: str = ""
    type: CardType = "creature"
    power: int | None = None
    armor: int | None = None
    amber: int = 0
    traits: tuple[str, ...] = ()
    text: str = ""
    half: Literal["top", "bottom"] | None = None
    vocabulary: Vocabulary = Field(default=Vocabulary(), exclude=True, repr=False)


class DeckCard(BaseModel):
    """One copy in a deck: its house there, and its enhancements (`amber`, `draw`, ..., or a house id)."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    card: Card
    house: str
    icons: tuple[str, ...] = ()


class Deck(BaseModel):
    """A deck. `references` are the cards outside it: prophecies in front-and-back pairs, archon powers, the tide."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    houses: tuple[str, ...]
    cards: tuple[DeckCard, ...]
    token: Card | None = None
    references: tuple[Card, ...] = ()
