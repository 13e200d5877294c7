"""A card as printed."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator, model_validator

from keyforge_rules.catalog import names
from keyforge_rules.catalog.names import CardType as CardType
from keyforge_rules.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from keyforge_rules.effects import Ability

Half = Literal["top", "bottom"]


class Card(BaseModel):
    """One card's printed facts.

    Construction settles the spelling: `id` comes from the name unless given, `house` becomes an id
    (`staralliance`; any house will do), and traits become lower case. A creature's `power` is None where
    it is printed as X. Other types have no power or armor.

    `half` marks the two cards of a gigantic creature. Card data repeats the bottom's power, traits and
    text on the top, and so they may stand here, but they are not the top's own: only its name, house,
    type and `amber` count in play (GIANT-1).

    `vocabulary` holds the names, traits and houses of other cards that the text mentions, and the set's own
    keywords and labels that it uses, so that the card reads the same away from its library.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = ""
    name: str
    house: str = ""
    type: CardType = "creature"
    power: int | None = Field(default=None, ge=0)
    armor: int | None = Field(default=None, ge=0)
    amber: int = Field(default=0, ge=0)
    traits: tuple[str, ...] = ()
    text: str = ""
    half: Half | None = None
    vocabulary: Vocabulary = Field(default=Vocabulary(), repr=False)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        """The effect AST of the text. Raises `CardTextError` if the text cannot be read in full."""
        from keyforge_rules.catalog.reading import abilities_of

        return abilities_of(self)

    @property
    def plain_text(self) -> str:
        """The text with words for the symbols that only the game's own font shows: "Steal 1 Æmber"."""
        from keyforge_rules.text.plain_text import in_plain_letters

        return in_plain_letters(self.text)

    @property
    def is_evil_twin(self) -> bool:
        """Whether it is an Evil Twin, which has the name of its original."""
        return self.id.endswith("-evil-twin")

    def __hash__(self) -> int:
        return hash(self.text or self.id)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Card) and self.__dict__ == other.__dict__)

    def __str__(self) -> str:
        return self.name

    @model_validator(mode="before")
    @classmethod
    def _settle_spelling(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        facts = dict(given)
        if isinstance(name := facts.get("name"), str):
            facts["name"] = names.tidy(name)
            if not facts.get("id"):
                facts["id"] = names.card_id(name) + ("2" if facts.get("half") == "top" else "")
        if isinstance(house := facts.get("house"), str):
            facts["house"] = names.note_house(house)
        if isinstance(kind := facts.get("type", "creature"), str):
            facts["type"] = kind = names.card_type(kind) or kind
            if kind not in names.CREATURE_TYPES:
                facts.update({stat: None for stat in ("power", "armor") if facts.get(stat) == 0})
            elif facts.get("armor") is None:
                facts["armor"] = 0
        traits = facts.get("traits")
        if isinstance(traits, str | list | tuple) and all(isinstance(trait, str) for trait in traits):
            facts["traits"] = names.trait_list(traits)
        return facts

    @field_validator("vocabulary")
    @classmethod
    def _settle_words(cls, given: Vocabulary) -> Vocabulary:
        traits, houses = (frozenset(map(str.lower, words)) for words in (given.traits, given.houses))
        return Vocabulary(frozenset(given.names), traits, houses, given.definitions)

    @field_serializer("vocabulary")
    def _in_order(self, vocabulary: Vocabulary) -> dict[str, list[Any]]:
        words = {kind: sorted(getattr(vocabulary, kind)) for kind in ("names", "traits", "houses")}
        return words | (
            {"definitions": list(map(asdict, vocabulary.definitions))} if vocabulary.definitions else {}
        )
