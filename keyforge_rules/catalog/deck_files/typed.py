"""A deck list typed by hand: `2x Title` lines under house headings."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.deck import DeckNote
from keyforge_rules.catalog.deck_files.links import vault_id
from keyforge_rules.catalog.deck_files.listing import MAX_CARDS, Entry, Listing
from keyforge_rules.catalog.deck_files.typed_lines import CardLine, card_line, counts_of
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import Place, Source
from keyforge_rules.documents.source import LINE_END
from keyforge_rules.errors import FileError

_MAX_LINE = 300
_LABELLED = re.compile(
    r"(name|deck|deck name|set|expansion|link|houses|house|token|token creature|prophecy|prophecies"
    r"|archon power) ?[0-9]?\s*:[\s*_]*(.+)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?:house\s+)?(.*?)(?:[\s:–-]{0,3}[(\[]?(?: x)?[0-9]+(?: cards?)?[)\]]?)?:?", re.I)
_TOTAL = re.compile(
    r"(?:(?:grand |sub|deck )?total(?: cards)?|cards|card count|deck size)[\W_]*([0-9]{1,4})(?: cards?)?\W*"
    r"|\W*([0-9]{1,4}) (?:cards?(?: total| in total| in all)?|total(?: cards)?)\W*",
    re.IGNORECASE,
)
_MARKS = frozenset({"maverick", "legacy", "anomaly", "enhanced", "common", "uncommon", "rare", "special"})
_OTHER_HEADINGS = frozenset({"prophecies", "references", "referencecards", "cards", "deck", "decklist"})


def typed_listing(source: Source, library: Library) -> Listing:
    """The one deck of a text file. An entry's `at` is its line."""
    if not source.text.strip():
        raise FileError(source.path, "the file is empty")
    reader = _Reader(source, library)
    for number, line in enumerate(LINE_END.split(source.text), 1):
        if len(line) > _MAX_LINE or len(reader.lines) > MAX_CARDS:
            raise FileError(source.path, "this is not a deck in any format that we know", number)
        reader.read(names.tidy(line), number)
    if not reader.looks_right:
        raise FileError(
            source.path, "this is not a deck in any format that we know; a typed list has `2x Title` lines"
        )
    return reader.listing()


class _Reader:
    def __init__(self, source: Source, library: Library) -> None:
        self._source, self._library = source, library
        self._name = self._house = ""
        self._set_code: str | None = None
        self._vault_id: str | None = None
        self._houses: dict[str, None] = {}
        self._references: list[Entry] = []
        self._totals: dict[int, int] = {}
        """The totals that the list states, by line."""
        self.lines: list[tuple[CardLine, Entry]] = []
        self.looks_right = False

    def read(self, line: str, number: int) -> None:
        bare = line.strip("#=*_-–—•[]| ")
        if not bare or line.startswith(("//", "```")):
            return
        if labelled := _LABELLED.fullmatch(bare):
            self._labelled(labelled[1].lower(), labelled[2], number)
        elif total := _TOTAL.fullmatch(bare):
            self._totals[number] = int(total[1] or total[2])
        elif bare.startswith(("http://", "https://")):
            self._vault_id = vault_id(bare)
        elif not self._heading(bare):
            self._card_or_title(line, bare, number)

    def listing(self) -> Listing:
        entries = [entry for _, entry in self.lines]
        counts = counts_of(
            [line for line, _ in self.lines], [entry.house for entry in entries], self._library
        )
        by_house: Counter[str] = Counter()
        for entry, count in zip(entries, counts, strict=True):
            entry.count = count
            by_house[entry.house] += count
        size = by_house.total()
        notes = [
            DeckNote("wrong-total", f"line {number} gives a total of {total}, and {size} cards are listed")
            for number, total in self._totals.items()
            if total not in (size, size + len(self._references), *by_house.values())
        ]
        return Listing(
            self._name or Path(self._source.path).stem,
            lambda line: Place(self._source.path, line or 1),
            (entries + self._references).copy,
            tuple(self._houses),
            by_title=True,
            marks_mavericks=all(entry.house for entry in entries),
            lacks=frozenset({"enhancements", "references"}),
            notes=notes,
            vault_id=self._vault_id,
            set_code=self._set_code,
        )

    def _labelled(self, label: str, value: str, number: int) -> None:
        if label == "house":
            self._enter(names.house_id(_heading_words(value)))
        elif label == "houses":
            self._houses.update(dict.fromkeys(map(names.house_id, names.trait_list(value))))
        elif label in ("name", "deck", "deck name"):
            self._name = value
        elif label in ("set", "expansion"):
            self._set_code = sets.set_code(value)
        elif label == "link":
            self._vault_id = vault_id(value)
        elif not value.isdigit():  # as in the heading "Prophecies: 4"
            self._references += (Entry(title, number) for title in self._titles(value))

    def _titles(self, listed: str) -> list[str]:
        """The titles in a list, where a comma may also be a part of one."""
        titles: list[str] = []
        for part in [listed] if listed in self._library else re.split("[,;|/]", listed):
            if titles and f"{titles[-1]},{part}" in self._library:
                titles[-1] += f",{part}"
            elif part.strip():
                titles.append(part.strip())
        return titles

    def _heading(self, bare: str) -> bool:
        words = names.house_id(_heading_words(bare))
        if words in self._library.houses and (
            bare.endswith(":") or not self._house or bare not in self._library
        ):
            self._enter(words)
            return True
        is_kind = words in _OTHER_HEADINGS or names.card_type(words.removesuffix("s"))
        return bool(is_kind) and bare not in self._library

    def _enter(self, house: str) -> None:
        self._house, self._houses[house], self.looks_right = house, None, True

    def _card_or_title(self, line: str, bare: str, number: int) -> None:
        is_first = not (self._name or self.lines or self._references or self._houses)
        parts = card_line(line.lstrip("-–*•·+| ").rstrip("| "), self._library)
        is_card = parts.is_known or parts.count is not None or 0 in dict(parts.bare)
        if line.startswith("#") and not (parts.is_known and line[1:2].isdigit()):
            self._name = bare if is_first else self._name
        elif is_first and not (is_card and all(map(self._are_marks_or_icons, parts.asides))):
            self._name = bare
        elif line.endswith(":") and not is_card:
            self._enter(names.house_id(_heading_words(bare)))  # a house of the user's own
        else:
            self.looks_right |= is_card
            entry = Entry(parts.title, number, self._house, self._icons(parts, number))
            if parts.is_known and self._library[parts.title].type in names.REFERENCE_TYPES:
                self._references.append(entry)
            else:
                self.lines.append((parts, entry))

    def _are_marks_or_icons(self, aside: str) -> bool:
        return all(word in names.ICONS or word in self._library.houses for word in _enhancements(aside))

    def _icons(self, line: CardLine, number: int) -> tuple[str, ...]:
        for aside in line.asides:
            if line.is_known and not self._are_marks_or_icons(aside):
                cause = (
                    f'"{aside}" is not a list of enhancements; they are {", ".join(names.ICONS)}, and houses'
                )
                raise Place(self._source.path, number).error(cause)
        return tuple(icon for aside in line.asides for icon in _enhancements(aside))


def _heading_words(line: str) -> str:
    """A heading without the word "House" and any count of cards."""
    heading = _HEADING.fullmatch(line)
    return heading[1] if heading else line


def _enhancements(aside: str) -> list[str]:
    """The icons in a pair of brackets, less the words that only describe the copy."""
    words = (names.icon_id(word) for word in re.split("[,+:]", aside) if word.strip())
    return [word for word in words if not (word in _MARKS or sets.is_official(word) or names.card_type(word))]
