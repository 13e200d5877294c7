"""A value in a scenario, which knows where it was written and complains there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import search_key
from keyforge_rules.documents import Document
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.spans import Key
from keyforge_rules.errors import FileError, KeyForgeError, ScenarioError
from keyforge_rules.text.hints import did_you_mean

PLAYERS = ("A", "B")
MOST = 100_000
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Node:
    """One value. A scenario that is written in Python has no `document`, and may hold cards."""

    value: Any
    document: Document | None = None
    path: tuple[Key, ...] = ()

    @property
    def line(self) -> int:
        return self.document.key_place(*self.path).line if self.document else 0

    @property
    def where(self) -> str:
        """The start of a message about this value."""
        return f"{self.document.source.path}:{self.line}: " if self.document else ""

    def error(self, cause: str, *, at_key: bool = False) -> KeyForgeError:
        """An error at this value, to be raised."""
        if self.document is None:
            return ScenarioError(cause)
        place = (self.document.key_place if at_key else self.document.place)(*self.path)
        return FileError(place.path, cause, place.line, place.column)

    def expected(self, what: str) -> KeyForgeError:
        key = next((f"`{key[:60]}`: " for key in reversed(self.path) if isinstance(key, str)), "")
        return self.error(f"{key}expected {what}, not {shown(self.value)}")

    def child(self, key: Key) -> Node:
        return Node(self.value[key], self.document, (*self.path, key))

    def entries(self) -> list[tuple[str, Node]]:
        """A mapping's keys as typed, with their values."""
        if not isinstance(self.value, Mapping):
            raise self.expected("a mapping")
        return [(key.id if isinstance(key, Card) else str(key), self.child(key)) for key in self.value]

    def split(self, known: Iterable[str]) -> tuple[dict[str, Node], list[tuple[str, Node]]]:
        """The values of a mapping's known keys, however they are spelt, and its other entries."""
        by_key = {search_key(key): key for key in known}
        found: dict[str, Node] = {}
        others = []
        for typed, node in self.entries():
            key = by_key.get(search_key(typed))
            if key is None:
                others.append((typed, node))
            elif found.setdefault(key, node) is not node:
                raise node.error(f'the key "{key}" is given twice', at_key=True)
        return found, others

    def fields(self, known: Iterable[str]) -> dict[str, Node]:
        """The values of a mapping that may have only these keys, and notes under keys that start `x-`."""
        found, others = self.split(known := list(known))
        for typed, node in others:
            if not typed.startswith("x-"):
                hint = did_you_mean(typed, known) or f"; the keys here are: {', '.join(known)}"
                raise node.error(f"unknown key {shown(typed)}{hint}", at_key=True)
        return found

    def items(self) -> list[Node]:
        """A list's members. A single value stands for a list of one."""
        if self.value is None:
            raise self.expected("a list (an empty one is [])")
        if isinstance(self.value, list | tuple):
            return [self.child(index) for index in range(len(self.value))]
        return [self]

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, Mapping)

    @property
    def is_number(self) -> bool:
        value = self.value
        return type(value) in (int, float) or (isinstance(value, str) and value.isascii() and value.isdigit())

    @property
    def is_none(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and self.value.strip().lower() == "none")

    def text(self) -> str:
        value = self.value
        if isinstance(value, Card):
            return value.id
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, str | int | float) or not str(value).strip():
            raise self.expected("text")
        return str(value).strip()

    def number(self, least: int = 0, most: int = MOST) -> int:
        value = self.value
        if isinstance(value, str) and self.is_number and len(value) < 30:
            value = int(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise self.expected(f"a whole number from {least} to {most}")
        return value

    def flag(self) -> bool:
        flag = _FLAGS.get(str(self.value).strip().lower())
        if flag is None:
            raise self.expected("true or false")
        return flag

    def word(self, known: Iterable[str]) -> str:
        """Which of the words it is."""
        known = list(known)
        text = self.text()
        for word in known:
            if search_key(word) == search_key(text):
                return word
        hint = did_you_mean(text, known) or f"; it can be: {', '.join(known)}"
        raise self.error(f"{shown(text)} has no meaning here{hint}")

    def player(self) -> int:
        return PLAYERS.index(self.word(PLAYERS))
