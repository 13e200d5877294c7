"""What lies behind a library: every printing that was loaded, and the ways of finding one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from keyforge_rules._files import bundled
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.printing import CardFile, Fault, Printing, read_among, vocabulary_of
from keyforge_rules.documents import read_document
from keyforge_rules.errors import UnknownCardError
from keyforge_rules.text.hints import did_you_mean

_FETCH_HINT = "The official cards are not here yet: run `keyforge-rules fetch`."


@dataclass(frozen=True, eq=False)
class CardSet:
    """An official pack, or the cards of one custom file."""

    code: str
    name: str
    official: bool
    printings: tuple[Printing, ...]


class Index:
    """The printings of some files, which it takes over. Those `beneath` rank below the official packs.

    `by_id` leaves out a printing that has a fault; `files` still lists it.
    """

    def __init__(self, files: Iterable[CardFile] = (), beneath: Iterable[CardFile] = ()) -> None:
        self.files = (*beneath, *sorted(files, key=_rank))
        self.vocabulary = vocabulary_of(list(self.files))
        self.by_id: dict[str, list[Printing]] = {}
        self._faulty: dict[str, Printing] = {}
        for file in self.files:
            read_among(file, self.vocabulary)
            for printing in file.printings:
                if printing.faults:
                    self._faulty[names.search_key(printing.id)] = printing
                else:
                    self.by_id.setdefault(printing.id, []).append(printing)
        _fill_gaps([file for file in self.files if file.format == "keyteki"])

    def find(self, id_or_title: str) -> list[Printing] | None:
        """Every printing of a card, the oldest first, or None."""
        if found := self.by_id.get(id_or_title):
            return found
        key = names.search_key(id_or_title)
        return self._by_key.get(key) or self.by_id.get(_vault_misspellings().get(key, ""))

    def printings(self, id_or_title: str) -> list[Printing]:
        """As `find`, for a card that must be here."""
        printings = self.find(id_or_title)
        if printings is None:
            raise UnknownCardError(self.why_unknown(id_or_title))
        return printings

    def numbered(self, expansion: int, number: str) -> tuple[Printing, ...]:
        """The printings that bear this number in the Master Vault's expansion."""
        return tuple(self._by_number.get((expansion, number.lstrip("0")), ()))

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

    def why_unknown(self, wanted: str) -> str:
        """The message for a card that is not here, with the nearest titles."""
        wanted = wanted[:200]
        key = names.search_key(wanted)
        if faulty := self._faulty.get(key):
            return f'The card "{wanted}" cannot be used: {faulty.faults[0]}'
        hint = did_you_mean(
            wanted, self._by_key, most=3, sentence=True, shown=lambda each: self._by_key[each][-1].name
        )
        return self._with_hint(f'There is no card "{wanted}".{hint}')

    @cached_property
    def _by_key(self) -> dict[str, list[Printing]]:
        by_title, by_id = {}, {}
        for each, printings in self.by_id.items():
            by_id[names.search_key(each)] = printings
            latest = printings[-1]
            if latest.half != "top":
                twin = names.EVIL_TWIN if latest.rarity == names.EVIL_TWIN else ""
                by_title[names.search_key(f"{latest.name} {twin}")] = printings
        return {key: printings for key, printings in (by_title | by_id).items() if key}

    @cached_property
    def halves(self) -> dict[tuple[str, str], Printing]:
        """The cards of gigantic creatures, by name and half."""
        latest = (printings[-1] for printings in self.by_id.values())
        return {(printing.name, printing.half): printing for printing in latest if printing.half}

    @cached_property
    def tides(self) -> list[Card]:
        """The tide cards."""
        return [printings[-1].card for printings in self.by_id.values() if printings[-1].type == "the tide"]

    @cached_property
    def doubts(self) -> dict[str, Fault]:
        """For each card of a sheet that may have lost some of its text, why."""
        return {
            card_id: remark
            for card_id, printings in self.by_id.items()
            for remark in printings[-1].remarks
            if remark.code in ("cut-text", "unread-column")
        }

    @cached_property
    def _by_number(self) -> dict[tuple[int | None, str], list[Printing]]:
        by_number: dict[tuple[int | None, str], list[Printing]] = {}
        for printings in self.by_id.values():
            for printing in printings:
                by_number.setdefault((printing.expansion, printing.number.lstrip("0")), []).append(printing)
        return by_number

    def _with_hint(self, message: str) -> str:
        return message if any(file.official for file in self.files) else f"{message} {_FETCH_HINT}"


@cache
def _vault_misspellings() -> dict[str, str]:
    """The id of each card whose title the Master Vault misspells, by the search key of that spelling."""
    ids = read_document(bundled("cards") / "vault-titles.yaml").data
    return {names.search_key(title): card_id for title, card_id in ids.items()}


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
