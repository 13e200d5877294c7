"""From the values that a file gives for a card to a printing, with its faults."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Half
from keyforge_rules.catalog.names import CardType
from keyforge_rules.catalog.printing import Fault, Origin, Printing
from keyforge_rules.documents import Place, Source
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.spans import Key, Span
from keyforge_rules.errors import FileError
from keyforge_rules.text.hints import did_you_mean

MAX_NUMBER = 999
MAX_NAME = 200

BLANK = frozenset({"", "-", "–", "—", "~", "n/a", "na", "none", "null"})
_WHOLE = re.compile(r"\+?([0-9]{1,9})(?:[.,]0{1,2})?")
_HALF_TYPES: dict[str, Half] = {
    "creature1": "bottom",
    "creature2": "top",
    "giganticcreaturebase": "bottom",
    "giganticcreatureart": "top",
}


class NotCardsError(FileError):
    """A file that holds something other than cards, and that a folder's reader passes over."""


@dataclass(slots=True)
class DocumentOrigin:
    """A card in JSON or YAML. It keeps the file's text but not its data, which is far larger."""

    source: Source
    root: Span
    route: tuple[Key, ...]
    """The keys and indexes that lead to the card."""
    keys: Mapping[str, str]
    """The file's key for each fact that it calls something else."""
    text: str

    def span(self, fact: str) -> Span | None:
        """Where the fact's value is written, if it is."""
        return self._card_span().children().get(self.keys.get(fact, fact))

    def place(self, fact: str, offset: int | None = None) -> Place:
        """The place of a fact, or of one character of the text."""
        span = self.span(fact)
        if span is None:
            return self.source.place(self._card_span().start)
        if offset is None:
            return self.source.place(span.start)
        return self.source.place(span.offset_of(self.source.text, self.text, offset))

    def _card_span(self) -> Span:
        span = self.root
        for key in self.route:
            span = span.children()[key]
        return span


def make_printing(values: Mapping[str, Any], origin: Origin) -> Printing:
    """The printing that has these facts. Numbers may be text, and lists may be one string."""
    read = _Values(values, origin)
    name = _tidy(read.word("name"))
    if not name:
        read.fault("name", "the card has no name")
    kind, half = read.type_and_half()
    rarity = read.word("rarity").lower()
    power, armor = read.number("power"), read.number("armor")
    if kind not in names.CREATURE_TYPES:
        for fact, value in (("power", power), ("armor", armor), ("half", half)):
            if value:
                read.fault(
                    fact, f"only a creature has {'halves' if fact == 'half' else fact}; this is no creature"
                )
        power = armor = half = None
    expansion = values.get("expansion")
    return Printing(
        id=read.word("id") or derived_id(name, rarity, half),
        name=name,
        house=names.note_house(read.word("house")),
        type=kind,
        power=power,
        armor=armor,
        amber=read.number("amber") or 0,
        traits=read.words("traits"),
        text=read.text(),
        origin=origin,
        half=half,
        rarity=rarity,
        number=read.word("number"),
        expansion=expansion if type(expansion) is int else None,
        ignore=frozenset(" ".join(read.words("ignore")).split()),
        faults=read.faults,
    )


def derived_id(name: str, rarity: str, half: Half | None) -> str:
    """The id that keyteki would give."""
    twin = "-evil-twin" if rarity == names.EVIL_TWIN and not name.lower().endswith(names.EVIL_TWIN) else ""
    return names.card_id(name).replace("-–-evil-twin", "-evil-twin") + twin + ("2" if half == "top" else "")


def half_of_type(word: str) -> Half | None:
    """The half that a Master Vault card type stands for."""
    return _HALF_TYPES.get(names.search_key(word))


def add_fault(printing: Printing, code: str, message: str, place: Place) -> None:
    """Record one more fault of a card."""
    printing.faults += (Fault(code, message, place),)


_tidy = lru_cache(maxsize=8192)(names.tidy)
_word_list = lru_cache(maxsize=2048)(names.trait_list)


class _Values:
    __slots__ = ("_origin", "_values", "faults")

    def __init__(self, values: Mapping[str, Any], origin: Origin) -> None:
        self._values = values
        self._origin = origin
        self.faults: tuple[Fault, ...] = ()

    def fault(self, fact: str, message: str) -> None:
        self.faults += (Fault("impossible-value", message, self._origin.place(fact)),)

    def word(self, fact: str) -> str:
        value = self._values.get(fact)
        if type(value) is str and len(value) <= MAX_NAME:
            return value.strip()
        if isinstance(value, str):
            self.fault(fact, f"the {fact} is over the limit of {MAX_NAME} characters")
            return value[:MAX_NAME]
        if isinstance(value, dict | list | bool):
            self.fault(fact, f"the {fact} must be text, not {shown(value)}")
            return "?"
        return "" if value is None else str(value)[:MAX_NAME]

    def words(self, fact: str) -> tuple[str, ...]:
        value = self._values.get(fact)
        if not value:
            return ()
        if isinstance(value, str):
            return () if value.strip().lower() in BLANK else _word_list(value)
        if isinstance(value, list) and all(type(each) is str for each in value):
            return _word_list(tuple(value))
        self.fault(fact, f"`{fact}` must be a list of words")
        return ()

    def number(self, fact: str) -> int | None:
        value = self._values.get(fact)
        if value is None or (type(value) is int and 0 <= value <= MAX_NUMBER):
            return value
        written = str(value).strip().lower() if isinstance(value, str | float) else "?"
        if written in BLANK or (written == "x" and fact != "amber"):
            return None
        if (whole := _WHOLE.fullmatch(written)) and int(whole[1]) <= MAX_NUMBER:
            return int(whole[1])
        self.fault(fact, f"{fact} must be a whole number from 0 to {MAX_NUMBER}, not {shown(value)}")
        return None

    def text(self) -> str:
        value = self._values.get("text")
        if isinstance(value, str):
            return value
        if value is not None:
            self.fault(
                "text", f"the text must be one piece of text, not {shown(value)}; put it inside quotes"
            )
        return ""

    def type_and_half(self) -> tuple[CardType, Half | None]:
        word = self.word("type")
        kind, half = names.card_type(word), self._half()
        if kind:
            return kind, half
        if by_type := half_of_type(word):
            return "creature", by_type
        if word:
            hint = did_you_mean(word, names.CARD_TYPES) or f"; the types are {', '.join(names.CARD_TYPES)}"
            self.fault("type", f"{shown(word)} is not a card type{hint}")
        elif self._values.get("power") in (None, "") and not half:
            self.fault("type", "the card has no type")
        return "creature", half

    def _half(self) -> Half | None:
        word = self.word("half").lower()
        if word == "top":
            return "top"
        if word == "bottom":
            return "bottom"
        if word not in BLANK:
            self.fault("half", f'the half must be "top" or "bottom", not {shown(word)}')
        return None
