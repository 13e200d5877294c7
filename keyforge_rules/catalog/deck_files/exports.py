"""Decks as Decks of KeyForge and keyteki write them."""

from __future__ import annotations

import re

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from keyforge_rules.catalog import names
from keyforge_rules.catalog.deck import DeckNote
from keyforge_rules.catalog.deck_files.listing import Count, Entry, Exported, Listing, locator
from keyforge_rules.documents import Document
from keyforge_rules.documents.spans import Key
from keyforge_rules.documents.tables import Headers, Row

_PODS = ("house 1 cards", "house 2 cards", "house 3 cards")
DECK_TABLE = Headers(
    {
        "name": ("name", "deck name", "deck"),
        "houses": ("houses",),
        "cards": ("cards", "card list"),
        "token": ("token", "token creature"),
        **{pod: (pod,) for pod in _PODS},
    },
    suffice=lambda facts: "name" in facts and ("cards" in facts or _PODS[0] in facts),
)
_TITLE = re.compile(r"[^|\s][^|\n]*")
_MISSPELT_HOUSES = {"bobnar": "brobnar"}


class _Dok(Exported):
    model_config = ConfigDict(alias_generator=to_camel)


class _DokCard(_Dok):
    model_config = ConfigDict(extra="allow")

    card_title: str
    rarity: str | None = None
    enhanced: bool | None = None
    bonus_aember: Count | None = None
    bonus_capture: Count | None = None
    bonus_damage: Count | None = None
    bonus_draw: Count | None = None
    bonus_discard: Count | None = None
    bonus_houses: list[str] | None = None

    @property
    def title(self) -> str:
        twin = names.search_key(names.EVIL_TWIN)
        unmarked = names.search_key(self.rarity or "") == twin and twin not in names.search_key(
            self.card_title
        )
        return f"{self.card_title} {names.EVIL_TWIN}" if unmarked else self.card_title

    @property
    def icons(self) -> tuple[str, ...]:
        counts = self.bonus_aember, self.bonus_capture, self.bonus_damage, self.bonus_draw, self.bonus_discard
        icons = [
            icon for icon, count in zip(names.ICONS, counts, strict=False) if count for _ in range(count)
        ]
        flags = [key[5:].lower() for key, on in (self.model_extra or {}).items() if on and key[:5] == "bonus"]
        return (*icons, *(self.bonus_houses or (_MISSPELT_HOUSES.get(flag, flag) for flag in flags)))


class _DokHouse(_Dok):
    house: str
    cards: list[_DokCard]


class _DokToken(_Dok):
    name: str


class _DokDeck(_Dok):
    name: str
    houses_and_cards: list[_DokHouse]
    token_info: _DokToken | None = None


class _KeytekiCard(Exported):
    id: str
    count: Count = 1
    enhancements: list[str] | None = None
    maverick: str | None = None
    anomaly: str | None = None
    house: str | None = None


class _KeytekiDeck(Exported):
    name: str = ""
    houses: tuple[str, ...] = ()
    cards: list[_KeytekiCard]


def dok_listing(document: Document, route: tuple[Key, ...]) -> Listing:
    """A Decks of KeyForge deck object."""
    deck = document.validate(_DokDeck, *route)
    entries, notes = [], []
    for pod_index, pod in enumerate(deck.houses_and_cards):
        for index, card in enumerate(pod.cards):
            at = ("housesAndCards", pod_index, "cards", index)
            entries.append(entry := Entry(card.title, at, names.house_id(pod.house), card.icons))
            if card.enhanced and not entry.icons:
                message = f'"{card.card_title}" is enhanced, but the file does not give its icons'
                notes.append(DeckNote("no-enhancements", message))
    if deck.token_info:
        entries.append(Entry(deck.token_info.name, ("tokenInfo",)))
    houses = tuple(pod.house for pod in deck.houses_and_cards)
    lacks = frozenset({"prophecies"})
    return Listing(
        deck.name, locator(document, route), entries.copy, houses, by_title=True, lacks=lacks, notes=notes
    )


def keyteki_listing(document: Document, route: tuple[Key, ...]) -> Listing:
    """A keyteki deck object."""
    deck = document.validate(_KeytekiDeck, *route)

    def entry(index: int, card: _KeytekiCard) -> Entry:
        house = names.house_id(card.maverick or card.anomaly or card.house or "")
        return Entry(
            card.id, ("cards", index), house, tuple(filter(None, card.enhancements or ())), card.count
        )

    entries = [entry(index, card) for index, card in enumerate(deck.cards)]
    return Listing(deck.name, locator(document, route), entries.copy, deck.houses)


def table_listing(row: Row) -> Listing:
    """A row of a Decks of KeyForge export. Its `at` is a column's fact and an offset in that cell."""
    houses = tuple(house for part in re.split("[,;|]", row["houses"]) if (house := names.house_id(part)))
    by_house = bool(row[_PODS[0]])
    columns = dict(zip(_PODS, (*houses, "", "", ""), strict=False)) if by_house else {"cards": ""}

    def entries() -> list[Entry]:
        if row.spills:
            raise row.line.place(len(row.header.cells)).error("this row has more cells than the header")
        return [
            Entry(title.group(), (fact, title.start()), house)
            for fact, house in (columns | {"token": ""}).items()
            for title in _TITLE.finditer(row[fact])
        ]

    return Listing(
        row["name"],
        lambda at: row.place(*at) if at else row.place("name"),
        entries,
        houses,
        by_title=True,
        marks_mavericks=by_house,
        lacks=frozenset({"enhancements", "prophecies"}),
    )
