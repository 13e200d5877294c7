"""Decks as Decks of KeyForge writes them: in JSON, and as rows of a table."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from contextlib import suppress

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.deck import DeckNote
from keyforge_rules.catalog.deck_files.links import vault_id
from keyforge_rules.catalog.deck_files.listing import Count, Entry, Exported, Listing, locator
from keyforge_rules.documents import Document
from keyforge_rules.documents.spans import Key
from keyforge_rules.documents.tables import Headers, Row

_RATINGS = (
    "sas_rating", "sas_percentile", "aerc_score", "cards_rating", "synergy_rating", "antisynergy_rating",
    "meta_score", "amber_control", "expected_amber", "amber_protection", "artifact_control",
    "creature_control", "creature_protection", "effective_power", "efficiency", "efficiency_bonus",
    "recursion", "disruption", "house_cheating", "other",
)  # fmt: skip
_RATINGS_BY_KEY = {names.search_key(rating): rating for rating in _RATINGS}
_PODS = ("house 1 cards", "house 2 cards", "house 3 cards")
_REFERENCES = ("token", "prophecies", "archon power")
DECK_TABLE = Headers(
    {
        "name": ("name", "deck name", "deck"),
        "houses": ("houses",),
        "cards": ("cards", "card list"),
        "token": ("token", "token creature"),
        "set": ("expansion", "set"),
        "link": ("master vault link", "keyforge id", "dok link", "link"),
        **{fact: (fact,) for fact in (*_PODS, "prophecies", "archon power", *_RATINGS)},
        "sas_rating": ("sas rating", "sas"),
    },
    suffice=lambda facts: "name" in facts and ("cards" in facts or _PODS[0] in facts),
)
_TITLE = re.compile(r"[^|\s][^|\n]*")
_MISSPELT_HOUSES = {"bobnar": "brobnar"}


class _Dok(Exported):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow")


class _Card(_Dok):
    card_title: str
    rarity: str | None = None
    enhanced: bool | None = None
    bonus_aember: Count | None = None
    bonus_capture: Count | None = None
    bonus_damage: Count | None = None
    bonus_draw: Count | None = None
    bonus_discard: Count | None = None
    bonus_power: Count | None = None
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
        """Any other `bonus` key is taken too: an old flag for a house, or a new kind of icon to warn of."""
        counts = {
            "amber": self.bonus_aember,
            "capture": self.bonus_capture,
            "damage": self.bonus_damage,
            "draw": self.bonus_draw,
            "discard": self.bonus_discard,
            "power": self.bonus_power,
        }
        icons = [icon for icon, count in counts.items() if count for _ in range(count)]
        houses = list(map(names.house_id, self.bonus_houses or ()))
        flags = [key[5:].lower() for key, on in (self.model_extra or {}).items() if on and key[:5] == "bonus"]
        others = (_MISSPELT_HOUSES.get(flag, flag) for flag in flags)
        return (*icons, *houses, *(other for other in others if other not in houses))


class _House(_Dok):
    house: str
    cards: list[_Card]


class _Token(_Dok):
    name: str


class _Deck(_Dok):
    name: str = ""
    deck_type: str | None = None
    keyforge_id: str | None = None
    expansion: str | None = None
    houses_and_cards: list[_House]
    token_info: _Token | None = None
    prophecies: list[_Card] | None = None
    archon_power: _Card | None = None


def dok_listing(document: Document, route: tuple[Key, ...]) -> Listing:
    """A deck object. An Alliance or theoretical deck has the same shape, and an id of that site's own."""
    deck = document.validate(_Deck, *route)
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
    entries += (Entry(card.title, ("prophecies", index)) for index, card in enumerate(deck.prophecies or ()))
    if deck.archon_power:
        entries.append(Entry(deck.archon_power.title, ("archonPower",)))
    is_printed = (deck.deck_type or "standard").lower() == "standard"
    return Listing(
        deck.name,
        locator(document, route),
        entries.copy,
        tuple(pod.house for pod in deck.houses_and_cards),
        by_title=True,
        lacks=frozenset({"references"}),
        notes=notes,
        vault_id=vault_id(deck.keyforge_id or "") if is_printed else None,
        set_code=sets.set_code(deck.expansion),
        ratings=_ratings((deck.model_extra or {}).items()),
    )


def table_listing(row: Row) -> Listing:
    """A row of an export. Its `at` is a column's fact and an offset in that cell."""
    houses = tuple(house for part in re.split("[,;|]", row["houses"]) if (house := names.house_id(part)))
    by_house = bool(row[_PODS[0]])
    columns = dict(zip(_PODS, (*houses, "", "", ""), strict=False)) if by_house else {"cards": ""}

    def entries() -> list[Entry]:
        if row.spills:
            raise row.line.place(len(row.header.cells)).error("this row has more cells than the header")
        return [
            Entry(title.group(), (fact, title.start()), house)
            for fact, house in (columns | dict.fromkeys(_REFERENCES, "")).items()
            for title in _TITLE.finditer(row[fact])
        ]

    return Listing(
        row["name"],
        lambda at: row.place(*at) if at else row.place("name"),
        entries,
        houses,
        by_title=True,
        marks_mavericks=by_house,
        lacks=frozenset({"enhancements", "references"}),
        vault_id=vault_id(row["link"]),
        set_code=sets.set_code(row["set"]),
        ratings=_ratings((fact, row[fact]) for fact in _RATINGS if fact in row.columns),
    )


def _ratings(values: Iterable[tuple[str, object]]) -> dict[str, float]:
    """The values that are ratings and numbers. A spreadsheet may have given them a decimal comma."""
    ratings = {}
    for key, value in values:
        if (rating := _RATINGS_BY_KEY.get(names.search_key(key))) and isinstance(value, str | int | float):
            with suppress(ValueError):
                if math.isfinite(number := float(str(value).replace(",", "."))):
                    ratings[rating] = number
    return ratings
