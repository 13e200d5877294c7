"""The card library: cards by id or title, each in its latest wording."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from keyforge_rules._files import bundled, data_folder
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.index import Index
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.documents import Input, Source
from keyforge_rules.errors import FileError
from keyforge_rules.text.vocabulary import Definition


@dataclass(frozen=True, slots=True)
class CardPrinting:
    """A card's place in one set. `number` and `rarity` (in lower case) are empty if its file has none."""

    set_code: str
    house: str
    number: str
    rarity: str


class Library:
    """Cards by id or title. Iterating gives each id once, in its latest wording.

    Official packs rank in release order, and any other file overrides them. A card whose file gives it
    an impossible value is left out, and asking for it says why.
    """

    def __init__(self) -> None:
        """An empty library. `default` and `load` give one with cards."""
        self._index = Index()
        self._houses: dict[str, tuple[str, ...]] = {}

    @staticmethod
    def load(*paths: Input) -> Library:
        """The cards in these files and folders, and no others.

        In place of a path, a file's content may be given: as bytes, a stream, or a dict or list of JSON data.
        """
        return library_of(read_card_files(paths))

    @staticmethod
    def default(*extra_paths: Input) -> Library:
        """Our starter cards, the official packs if fetched, and the cards in these files and folders.

        Without paths it is made once, and again only when a pack has changed.
        """
        fetched = tuple(sorted(packs_folder().glob("*.json")))
        if extra_paths:
            return _with_starters(fetched, extra_paths)
        return _default_library(fetched, tuple(map(_stamp, fetched)))

    def __getitem__(self, id_or_title: str) -> Card:
        """The card in its latest wording. Case, accents, punctuation and æmber's spelling are forgiven."""
        return self._index.printings(id_or_title)[-1].card

    def __contains__(self, card: object) -> bool:
        """Whether it has this id or title, or this very card."""
        if isinstance(card, Card):
            return self.get(card.id) == card
        return isinstance(card, str) and self._index.find(card) is not None

    def __iter__(self) -> Iterator[Card]:
        return (printings[-1].card for printings in self._index.by_id.values())

    def __len__(self) -> int:
        return len(self._index.by_id)

    def __repr__(self) -> str:
        return f"<Library of {len(self)} cards>"

    def get(self, id_or_title: str) -> Card | None:
        """The card in its latest wording, or None."""
        printings = self._index.find(id_or_title)
        return printings[-1].card if printings else None

    def wordings(self, card: Card | str) -> tuple[Card, ...]:
        """The card once for each text that it has had, the latest last."""
        by_text: dict[str, Printing] = {}
        for printing in reversed(self._index.printings(card if isinstance(card, str) else card.id)):
            by_text.setdefault(printing.text, printing)
        return tuple(printing.card for printing in reversed(by_text.values()))

    def printings(self, card: Card | str) -> tuple[CardPrinting, ...]:
        """The card's house, number and rarity each time that it was printed, the latest last."""
        found = self._index.printings(card if isinstance(card, str) else card.id)
        return tuple(
            dict.fromkeys(CardPrinting(one.set_code, one.house, one.number, one.rarity) for one in found)
        )

    def other_half(self, card: Card) -> Card | None:
        """The card that makes a gigantic creature with this one."""
        if card.half is None:
            return None
        other = self._index.halves.get((card.name, "bottom" if card.half == "top" else "top"))
        return other.card if other else None

    @cached_property
    def houses(self) -> frozenset[str]:
        """The ids of the official houses, and of those that the files add."""
        return frozenset((*names.OFFICIAL_HOUSES, *map(names.house_id, self._index.vocabulary.houses)))

    @property
    def definitions(self) -> tuple[Definition, ...]:
        """The keywords and labels that the files define. Where two define a name, the later."""
        return self._index.vocabulary.definitions

    def houses_of(self, card: Card) -> tuple[str, ...]:
        """The houses that a card was printed in, the latest first. Empty if it joins any house."""
        if card.id not in self._houses:
            printings = self._index.by_id.get(card.id)
            if printings is None:
                return (card.house,) if card.house else ()
            houses = dict.fromkeys(printing.house for printing in reversed(printings))
            anywhere = any(printing.joins_any_house for printing in printings)
            self._houses[card.id] = () if anywhere else tuple(houses)
        return self._houses[card.id]

    @property
    def sets(self) -> tuple[str, ...]:
        """The codes of the sets, each of which overrides those before it."""
        return tuple(card_set.code for card_set in self._index.sets)

    def sets_of(self, card: Card) -> tuple[str, ...]:
        """The codes of the sets that a card was printed in, the oldest first."""
        return tuple(dict.fromkeys(printing.set_code for printing in self._index.by_id.get(card.id, ())))

    def cards_of(self, code_or_name: str) -> tuple[Card, ...]:
        """A set's cards, each once, in their latest wording."""
        ids = dict.fromkeys(printing.id for printing in self._index.find_set(code_or_name).printings)
        return tuple(self[each] for each in ids)


def _with_starters(packs: tuple[Path, ...], extra_paths: Iterable[Input] = ()) -> Library:
    starters = read_card_files([bundled("cards")], allow_empty=True)
    try:
        return library_of(read_card_files([*packs, *extra_paths]), beneath=starters)
    except FileError as error:
        if Path(error.path) not in packs:
            raise
        cause = f"{error.cause}; to get this pack again, run `keyforge-rules fetch`"
        raise FileError(error.path, cause, error.line, error.column) from None


@lru_cache(maxsize=1)
def _default_library(packs: tuple[Path, ...], _stamps: object) -> Library:
    return _with_starters(packs)


def _stamp(path: Path) -> tuple[int, ...]:
    """What changes when the file does. One that cannot be examined is reported when it is read."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size


def library_of(files: Iterable[CardFile], *, beneath: Iterable[CardFile] = ()) -> Library:
    """A library of files that have been read already."""
    library = Library()
    library._index = Index(files, beneath)
    for file in library._index.files:
        if isinstance(file.source, Source):
            file.source.log_encoding()
    return library


def index_of(library: Library) -> Index:
    """The library's files and printings, which are the package's business and not its users'."""
    return library._index


def packs_folder() -> Path:
    """Where fetched packs are kept."""
    return data_folder() / "packs"
