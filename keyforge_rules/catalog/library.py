"""The card library: every printing that was loaded, and the latest wording of each id."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from keyforge_rules._files import bundled, data_folder
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.printing import CardFile, Printing, vocabulary_of
from keyforge_rules.errors import UnknownCardError

_FETCH_HINT = "The official cards are not here yet: run `keyforge-rules fetch`."


@dataclass(frozen=True, eq=False)
class CardSet:
    """An official pack, or the cards of one custom file."""

    code: str
    name: str
    official: bool
    printings: tuple[Printing, ...]


class Library:
    """Cards by id or title. Iterating gives each id once, in its latest wording.

    Official packs rank in release order, and any other file overrides them. A card whose file gives it
    an impossible value is left out; `files` still lists it, with its faults.
    """

    def __init__(self, files: Iterable[CardFile] = (), *, beneath: Iterable[CardFile] = ()) -> None:
        """A library that takes over the files. Those `beneath` rank below the official packs."""
        self.files = (*beneath, *sorted(files, key=_rank))
        self.vocabulary = vocabulary_of(list(self.files))
        self._printings: dict[str, list[Printing]] = {}
        self._houses: dict[str, tuple[str, ...]] = {}
        self._faulty: dict[str, Printing] = {}
        for file in self.files:
            for printing in file.printings:
                printing.read_with(self.vocabulary)
                if printing.faults:
                    self._faulty[names.search_key(printing.id)] = printing
                else:
                    self._printings.setdefault(printing.id, []).append(printing)
        _fill_gaps([file for file in self.files if file.format == "keyteki"])

    @classmethod
    def load(cls, *paths: str | os.PathLike[str]) -> Library:
        """The cards in these files and folders, and no others."""
        return cls(read_card_files(paths))

    @classmethod
    def default(cls, *extra_paths: str | os.PathLike[str]) -> Library:
        """Our starter cards, the official packs if fetched, and the cards in these files and folders."""
        fetched = sorted(packs_folder().glob("*.json"))
        starters = read_card_files([bundled("cards")], allow_empty=True)
        return cls(read_card_files([*fetched, *extra_paths]), beneath=starters)

    def __getitem__(self, id_or_title: str) -> Card:
        """The card in its latest wording. Case, accents, punctuation and æmber's spelling are forgiven."""
        return self.latest(id_or_title).card

    def __contains__(self, id_or_title: object) -> bool:
        return isinstance(id_or_title, str) and self._find(id_or_title) is not None

    def __iter__(self) -> Iterator[Card]:
        return (printings[-1].card for printings in self._printings.values())

    def __len__(self) -> int:
        return len(self._printings)

    def __repr__(self) -> str:
        return f"<Library of {len(self)} cards>"

    def get(self, id_or_title: str) -> Card | None:
        """The card in its latest wording, or None."""
        printings = self._find(id_or_title)
        return printings[-1].card if printings else None

    def latest(self, id_or_title: str) -> Printing:
        """The printing whose wording counts."""
        return self.printings(id_or_title)[-1]

    def printings(self, id_or_title: str) -> tuple[Printing, ...]:
        """Every printing of a card, the oldest first."""
        printings = self._find(id_or_title)
        if printings is None:
            raise UnknownCardError(self.why_unknown(id_or_title))
        return tuple(printings)

    def wordings(self, id_or_title: str) -> tuple[Card, ...]:
        """The card once for each text that it has had, the latest last."""
        by_text: dict[str, Printing] = {}
        for printing in reversed(self.printings(id_or_title)):
            by_text.setdefault(printing.text, printing)
        return tuple(printing.card for printing in reversed(by_text.values()))

    def other_half(self, card: Card) -> Card | None:
        """The card that makes a gigantic creature with this one."""
        if card.half is None:
            return None
        other = self._halves.get((card.name, "bottom" if card.half == "top" else "top"))
        return other.card if other else None

    def houses_of(self, card: Card) -> tuple[str, ...]:
        """The houses that a card was printed in, the latest first. Empty if it joins any house."""
        if card.id not in self._houses:
            printings = self._printings.get(card.id)
            if printings is None:
                return (card.house,) if card.house else ()
            houses = dict.fromkeys(printing.house for printing in reversed(printings))
            anywhere = any(printing.joins_any_house for printing in printings)
            self._houses[card.id] = () if anywhere else tuple(houses)
        return self._houses[card.id]

    def numbered(self, expansion: int, number: str) -> tuple[Printing, ...]:
        """The printings that bear this number in the Master Vault's expansion."""
        return tuple(self._by_number.get((expansion, number.lstrip("0")), ()))

    @cached_property
    def houses(self) -> frozenset[str]:
        """The ids of the official houses, and of those that the files add."""
        return frozenset((*names.OFFICIAL_HOUSES, *map(names.house_id, self.vocabulary.houses)))

    @cached_property
    def sets(self) -> tuple[CardSet, ...]:
        """The sets, in rank order. Files that share a code make one set."""
        by_code: dict[str, list[CardFile]] = {}
        for file in self.files:
            by_code.setdefault(file.code, []).append(file)
        sets = []
        for code, files in by_code.items():
            sound = {(p.id, p.house): p for file in files for p in file.printings if not p.faults}
            sets.append(CardSet(code, files[0].name, files[0].official, tuple(sound.values())))
        return tuple(sets)

    def find_set(self, code_or_name: str) -> CardSet:
        """The set with this code or name."""
        key = names.search_key(code_or_name)
        for card_set in reversed(self.sets):
            if key in (names.search_key(card_set.code), names.search_key(card_set.name)):
                return card_set
        known = ", ".join(card_set.code for card_set in self.sets) or "none"
        message = f'There is no set "{code_or_name}". The sets are: {known}.'
        raise UnknownCardError(self._with_hint(message))

    def cards_of(self, code_or_name: str) -> tuple[Card, ...]:
        """A set's cards, each once, in their latest wording."""
        ids = dict.fromkeys(printing.id for printing in self.find_set(code_or_name).printings)
        return tuple(self[each] for each in ids)

    def why_unknown(self, wanted: str) -> str:
        """The message for a card that is not here, with the nearest titles."""
        wanted = wanted[:200]
        key = names.search_key(wanted)
        if faulty := self._faulty.get(key):
            return f'The card "{wanted}" cannot be used: {faulty.faults[0]}'
        message = f'There is no card "{wanted}".'
        if near := difflib.get_close_matches(key, self._by_key, n=3, cutoff=0.75):
            titles = dict.fromkeys(f'"{self._by_key[each][-1].name}"' for each in near)
            message += f" Did you mean {' or '.join(titles)}?"
        return self._with_hint(message)

    def _find(self, id_or_title: str) -> list[Printing] | None:
        return self._printings.get(id_or_title) or self._by_key.get(names.search_key(id_or_title))

    @cached_property
    def _by_key(self) -> dict[str, list[Printing]]:
        by_title, by_id = {}, {}
        for each, printings in self._printings.items():
            by_id[names.search_key(each)] = printings
            latest = printings[-1]
            if latest.half != "top":
                twin = names.EVIL_TWIN if latest.rarity == names.EVIL_TWIN else ""
                by_title[names.search_key(f"{latest.name} {twin}")] = printings
        return {key: printings for key, printings in (by_title | by_id).items() if key}

    @cached_property
    def _halves(self) -> dict[tuple[str, str], Printing]:
        latest = (printings[-1] for printings in self._printings.values())
        return {(printing.name, printing.half): printing for printing in latest if printing.half}

    @cached_property
    def _by_number(self) -> dict[tuple[int | None, str], list[Printing]]:
        by_number: dict[tuple[int | None, str], list[Printing]] = {}
        for printings in self._printings.values():
            for printing in printings:
                by_number.setdefault((printing.expansion, printing.number.lstrip("0")), []).append(printing)
        return by_number

    def _with_hint(self, message: str) -> str:
        return message if any(file.official for file in self.files) else f"{message} {_FETCH_HINT}"


def packs_folder() -> Path:
    """Where fetched packs are kept."""
    return data_folder() / "packs"


def _rank(file: CardFile) -> int:
    return names.OFFICIAL_SETS.index(file.code) if file.official else len(names.OFFICIAL_SETS)


def _fill_gaps(packs: list[CardFile]) -> None:
    """Packs leave out some power and armor values that another printing of the card has."""
    creatures = [p for pack in packs for p in pack.printings if p.type in names.CREATURE_TYPES]
    for stat in ("power", "armor"):
        known = {p.id: value for p in creatures if (value := getattr(p, stat)) is not None}
        for printing in creatures:
            if getattr(printing, stat) is None:
                setattr(printing, stat, known.get(printing.id))
