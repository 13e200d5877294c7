"""A deck list typed by hand: `2x Title` lines under house headings."""

from __future__ import annotations

import re
from pathlib import Path

from keyforge_rules.catalog import names
from keyforge_rules.catalog.deck_files.listing import MAX_CARDS, Entry, Listing
from keyforge_rules.catalog.library import Library
from keyforge_rules.documents import Place, Source
from keyforge_rules.documents.source import LINE_END
from keyforge_rules.errors import FileError

_MAX_LINE = 300
_LABELLED = re.compile(r"(name|deck|deck name|houses|house|token|prophecy|archon power)\s*:\s*(.+)", re.I)
_COUNT_FIRST = re.compile(r"(?:([0-9]{1,3})\s*[x×]?|[x×]([0-9]{1,3}))\s+(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?)\s+\(?[x×]\s*([0-9]{1,3})\)?", re.I)
_ASIDE = re.compile(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]")
_HEADING = re.compile(r"(?:house\s+)?(.*?)(?:[\s:–-]*\(?[0-9]+(?: cards)?\)?)?:?", re.I)
_MARKS = frozenset({"maverick", "legacy", "anomaly", "enhanced"})
_REFERENCE_HEADINGS = frozenset(
    {"token", "tokens", "tokencreature", "prophecies", "references", "archonpower"}
)


def typed_listing(source: Source, library: Library) -> Listing:
    """The one deck of a text file. An entry's `at` is its line."""
    if not source.text.strip():
        raise FileError(source.path, "the file is empty")
    reader = _Reader(source, library)
    for number, line in enumerate(LINE_END.split(source.text), 1):
        if len(line) > _MAX_LINE or len(reader.entries) > MAX_CARDS:
            raise FileError(source.path, "this is not a deck in any format that we know", number)
        reader.read(names.tidy(line), number)
    if not reader.looks_right:
        raise FileError(
            source.path, "this is not a deck in any format that we know; a typed list has `2x Title` lines"
        )
    return Listing(
        reader.name or Path(source.path).stem,
        lambda line: Place(source.path, line or 1),
        reader.entries.copy,
        tuple(reader.houses),
        by_title=True,
        marks_mavericks=all(entry.house for entry in reader.entries if entry.at in reader.deck_lines),
        lacks=frozenset({"enhancements", "prophecies"}),
    )


class _Reader:
    def __init__(self, source: Source, library: Library) -> None:
        self._source, self._library = source, library
        self._house = ""
        self.name = ""
        self.houses: dict[str, None] = {}
        self.entries: list[Entry] = []
        self.deck_lines: set[int] = set()
        self.looks_right = False

    def read(self, line: str, number: int) -> None:
        bare = line.strip("#=*_-•[] ")
        if not bare or line.startswith("//"):
            return
        if labelled := _LABELLED.fullmatch(bare):
            self._labelled(labelled[1].lower(), labelled[2], number)
        elif not self._heading(bare):
            self._card_or_title(line, bare, number)

    def _labelled(self, label: str, value: str, number: int) -> None:
        if label == "house":
            self._enter(names.house_id(value))
        elif label == "houses":
            self.houses.update(dict.fromkeys(map(names.house_id, names.trait_list(value))))
        elif label in ("name", "deck", "deck name"):
            self.name = value
        else:
            self.entries.append(Entry(value, number))

    def _heading(self, bare: str) -> bool:
        heading = _HEADING.fullmatch(bare)
        house = names.house_id(heading[1]) if heading else ""
        if house in self._library.houses and (
            bare.endswith(":") or not self._house or bare not in self._library
        ):
            self._enter(house)
            return True
        return house in _REFERENCE_HEADINGS and bare not in self._library

    def _enter(self, house: str) -> None:
        self._house, self.houses[house], self.looks_right = house, None, True

    def _card_or_title(self, line: str, bare: str, number: int) -> None:
        is_first = not (self.name or self.entries or self.houses)
        if line.startswith("#"):
            self.name = bare if is_first else self.name
            return
        count, title, icons = self._parts(line.lstrip("-*• "), number)
        is_card = count is not None or title in self._library
        if is_first and not is_card:
            self.name = bare
        elif line.endswith(":") and not is_card:
            self._enter(names.house_id(bare))  # a house of the user's own
        else:
            self.looks_right |= is_card
            self.deck_lines.add(number)
            self.entries.append(Entry(title, number, self._house, icons, 1 if count is None else count))

    def _parts(self, text: str, number: int) -> tuple[int | None, str, tuple[str, ...]]:
        """The count, title and icons. A title that we know is never cut, so `1-2 Step` stays whole."""
        count: int | None = None
        icons: tuple[str, ...] = ()
        while not self._is_title(text):
            if count is None and (first := _COUNT_FIRST.fullmatch(text)):
                count, text = int(first[1] or first[2]), first[3]
            elif count is None and (last := _COUNT_LAST.fullmatch(text)):
                count, text = int(last[2]), last[1]
            elif (aside := _ASIDE.fullmatch(text)) and (
                aside[1] in self._library or self._all_icons(aside[2])
            ):
                text, icons = aside[1], self._icons(aside[2], number) + icons
            else:
                break
        return count, text, icons

    def _is_title(self, text: str) -> bool:
        # Look-ups ignore spaces and symbols, so "2 Step" must not pass for a card called "2-Step".
        card = self._library.get(text)
        return card is not None and (
            not _COUNT_FIRST.fullmatch(text) or bool(_COUNT_FIRST.fullmatch(card.name))
        )

    def _words(self, aside: str) -> list[str]:
        return [names.icon_id(word) for word in re.split("[,+:]", aside) if word.strip()]

    def _all_icons(self, aside: str) -> bool:
        return all(word in (*names.ICONS, *_MARKS, *self._library.houses) for word in self._words(aside))

    def _icons(self, aside: str, number: int) -> tuple[str, ...]:
        if not self._all_icons(aside):
            cause = f'"{aside}" is not a list of enhancements; they are {", ".join(names.ICONS)}, and houses'
            raise Place(self._source.path, number).error(cause)
        return tuple(word for word in self._words(aside) if word not in _MARKS)
