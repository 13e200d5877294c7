"""A deck, and the copies of cards in it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card


@dataclass(frozen=True, slots=True)
class DeckNote:
    """Something that is wrong with a deck, or that its file could not say. `code` is stable."""

    code: str
    message: str

    def __str__(self) -> str:
        return self.message


class DeckCard(BaseModel):
    """One copy in a deck: its house there, and its enhancements (`amber`, `draw`, ..., or a house id).

    The house is the card's own unless given.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    card: Card
    house: str = ""
    icons: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _settle_house(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        card = given.get("card")
        usual = card.get("house", "") if isinstance(card, dict) else getattr(card, "house", "")
        house = given.get("house") or usual
        return {**given, "house": names.house_id(house) if isinstance(house, str) else house}

    @field_validator("icons")
    @classmethod
    def _settle_icons(cls, icons: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(names.icon_id, icons))


class Deck(BaseModel):
    """A deck. Construction allows any size, for custom formats and tests.

    `references` are the cards outside it, the token apart: prophecies in front-and-back pairs, archon
    powers, the tide.

    The rest is what is known about the deck, and is no part of equality. `vault_id` is its id at the Master
    Vault. `set_code` is the set that its file names, or else the only one that has all its cards. `ratings`
    are those in its file, such as `sas_rating`. `warnings` say what its file left in doubt.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    houses: tuple[str, ...]
    cards: tuple[DeckCard, ...]
    token: Card | None = None
    references: tuple[Card, ...] = ()
    vault_id: str | None = Field(default=None, repr=False)
    set_code: str | None = Field(default=None, repr=False)
    ratings: dict[str, float] = Field(default_factory=dict, repr=False)
    warnings: tuple[DeckNote, ...] = Field(default=(), exclude=True, repr=False)

    def __hash__(self) -> int:
        return hash((self.name, self.houses))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._contents() == other._contents()

    def __str__(self) -> str:
        return self.name

    def _contents(self) -> tuple[object, ...]:
        return self.name, self.houses, self.cards, self.token, self.references

    @field_validator("houses")
    @classmethod
    def _settle_houses(cls, houses: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(names.house_id, houses))


def reference_cards(deck: Deck) -> list[Card]:
    """The cards that lie outside the deck, its token first."""
    return [*([deck.token] if deck.token else []), *deck.references]


def cards_used(deck: Deck) -> list[Card]:
    """Each card that the deck brings to a game, once."""
    return list(dict.fromkeys([*(copy.card for copy in deck.cards), *reference_cards(deck)]))
