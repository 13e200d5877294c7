"""A card as it stands in a file: its facts, where they are written, and what is wrong with them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from keyforge_rules.catalog.card import Card, Half
from keyforge_rules.catalog.names import CardType
from keyforge_rules.catalog.rewordings import corrected_traits
from keyforge_rules.documents import Place, Source
from keyforge_rules.text.vocabulary import Definition, Vocabulary


class Origin(Protocol):
    """Where in its file a card is written."""

    def place(self, fact: str, offset: int | None = None) -> Place:
        """The place of a fact such as `power`, or of the character at `offset` in its value."""


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong or in doubt about one card of a file. `code` is that of a diagnostic of `check`."""

    code: str
    message: str
    place: Place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(slots=True, eq=False)
class Printing:
    """One entry of a card file. Where a value is at fault, a harmless one stands in for it."""

    id: str
    name: str
    house: str
    type: CardType
    power: int | None
    armor: int | None
    amber: int
    traits: tuple[str, ...]
    text: str
    origin: Origin
    half: Half | None = None
    rarity: str = ""
    """In lower case."""
    number: str = ""
    expansion: int | None = None
    set_code: str = ""
    ignore: frozenset[str] = frozenset()
    """The warning codes that the file turns off for this card."""
    faults: tuple[Fault, ...] = ()
    """What keeps the card out of the library."""
    remarks: tuple[Fault, ...] = ()
    """What does not, but should be told. Those about the whole file stand with its first card."""
    vocabulary: Vocabulary = field(default=Vocabulary(), repr=False)
    """That of the whole library, or of the file alone."""
    _card: Card | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.traits = corrected_traits(self.name, self.text, self.traits)

    @property
    def card(self) -> Card:
        """The card, made when first asked for."""
        if self._card is None:
            self._card = Card(
                id=self.id,
                name=self.name,
                house=self.house,
                type=self.type,
                power=self.power,
                armor=self.armor,
                amber=self.amber,
                traits=self.traits,
                text=self.text,
                half=self.half,
                vocabulary=self.vocabulary.narrowed(self.text),
            )
        return self._card

    @property
    def joins_any_house(self) -> bool:
        """Whether its house is only a stand-in: anomalies and their like are numbered with a letter."""
        return not self.house or (self.expansion is not None and self.number[:1].isalpha())

    def read_with(self, vocabulary: Vocabulary) -> None:
        """From now on, make the card with these words."""
        self.vocabulary, self._card = vocabulary, None

    def place(self, fact: str = "name") -> Place:
        """Where the file gives one of the card's facts, or else where the card starts."""
        return self.origin.place(fact)

    def place_in_text(self, line: int, column: int) -> Place:
        """Where in the file a line and column of the card's text were typed."""
        before = self.text.splitlines(keepends=True)[: max(line, 1) - 1]
        offset = sum(map(len, before)) + max(column, 1) - 1
        return self.origin.place("text", min(offset, len(self.text)))


@dataclass(slots=True, eq=False)
class CardFile:
    """The cards of one file, which make up a set."""

    path: Path
    format: str
    """`cards` (ours), `csv`, `xlsx`, `cardbuilder`, `keyteki`, `master-vault` or `decks-of-keyforge`."""
    code: str
    name: str
    printings: list[Printing]
    houses: tuple[str, ...] = ()
    """The houses that the file declares or uses, by name in lower case."""
    definitions: tuple[Definition, ...] = ()
    """The file's own keywords and labels."""
    official: bool = False
    source: Source | bytes = b""
    """The file as it was read: its text, or a workbook's bytes."""


def read_among(file: CardFile, vocabulary: Vocabulary) -> None:
    """Have the file's cards made with these words. Its own definitions come first, and a pack has none."""
    if vocabulary.definitions and file.official:
        vocabulary = replace(vocabulary, definitions=())
    elif file.definitions:
        vocabulary |= Vocabulary(definitions=file.definitions)
    for printing in file.printings:
        printing.read_with(vocabulary)


def vocabulary_of(files: list[CardFile]) -> Vocabulary:
    """The names, traits, houses and definitions in the files. A later definition of a name holds."""
    printings = [printing for file in files for printing in file.printings]
    return Vocabulary(
        names=frozenset(printing.name for printing in printings),
        traits=frozenset(trait for printing in printings for trait in printing.traits),
        houses=frozenset(house for file in files for house in file.houses),
    ) | Vocabulary(definitions=tuple(one for file in files for one in file.definitions))
