"""Finding the official cards whose meaning is nearest to a card's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import hypot, log, sqrt
from weakref import WeakKeyDictionary

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.errors import CardTextError

_POINTERS = ("label", "of")  # as numbers, they depend on what else the ability says
Vector = dict[str, float]


@dataclass(frozen=True)
class SimilarCard:
    """A card, and its `similarity` to another: 1 if their ASTs are equal, and 0 if they share nothing."""

    card: Card
    similarity: float


def similar(card: Card, library: Library | None = None, *, most: int = 10) -> tuple[SimilarCard, ...]:
    """The official cards whose ASTs are nearest to the card's, the nearest first, but for the card itself.

    In a library with no official cards, any card may be found. A part of an AST counts for more the fewer
    cards have it. Raises `CardTextError` if the card's text cannot be read.
    """
    if most < 1:
        raise ValueError(f"most must be at least 1, not {most}")
    pool = _pool_of(library or Library.default())
    wanted = pool.vector(_parts_of(card))
    found = [
        SimilarCard(other, round(sum(weight * vector.get(part, 0) for part, weight in wanted.items()), 4))
        for other, vector in pool.vectors.items()
        if (other.id, other.text) != (card.id, card.text)
    ]
    found.sort(key=lambda one: (-one.similarity, _printed_distance(card, one.card), one.card.id))
    return tuple(one for one in found[:most] if one.similarity > 0)


def comparable_cards(library: Library) -> list[Card]:
    """The cards among which `similar` looks."""
    printings = [printing for one in index_of(library).sets if one.official for printing in one.printings]
    cards = {printing.id: printing.card for printing in printings}.values() or library
    return [card for card in cards if card.half != "top" and card.type != "the tide"]


class _Pool:
    """Cards as unit vectors of their parts, weighted by TF-IDF."""

    def __init__(self, cards: list[Card]) -> None:
        parts = {}
        for card in cards:
            try:
                parts[card] = _parts_of(card)
            except CardTextError:
                continue
        self._size = len(parts)
        self._holders = Counter(part for counts in parts.values() for part in counts)
        self.vectors = {card: self.vector(counts) for card, counts in parts.items()}

    def vector(self, parts: Mapping[str, int]) -> Vector:
        # A part that hardly any card has cannot find a neighbor, so it must not outweigh the rest.
        weights = {
            part: sqrt(count) * log(1 + self._size / (self._holders[part] + 10))
            for part, count in parts.items()
        }
        length = hypot(*weights.values()) or 1
        return {part: weight / length for part, weight in weights.items()}


_POOLS: WeakKeyDictionary[Library, _Pool] = WeakKeyDictionary()


def _pool_of(library: Library) -> _Pool:
    if library not in _POOLS:
        _POOLS[library] = _Pool(comparable_cards(library))
    return _POOLS[library]


def _parts_of(card: Card) -> Counter[str]:
    return Counter([part for ability in card.abilities for part in _parts(ability)] or ["no text"])


def _parts(ability: fx.Ability) -> Iterator[str]:
    """Each node alone, with each of its fields, and whole; and when each verb acts."""
    timings = ability.timings if isinstance(ability, fx.Timed) else (ability.kind,)
    for node in ability.walk():
        yield node.kind
        yield _spelled(node)
        for field, value in _fields(node):
            yield f"{node.kind}.{field}={value.kind if isinstance(value, fx.Node) else value}"
        if isinstance(node, fx.PlayerVerb):
            yield f"verb {node.kind}"
            yield from (f"{timing}: {node.kind}" for timing in timings)


@lru_cache(maxsize=4096)
def _spelled(node: fx.Node) -> str:
    fields = (
        f"{name}={_spelled(value) if isinstance(value, fx.Node) else value}" for name, value in _fields(node)
    )
    return f"{node.kind}({','.join(fields)})"


def _fields(node: fx.Node) -> Iterator[tuple[str, object]]:
    """The fields that are not at their default, a tuple's items one by one."""
    for name, value in node.__repr_args__():
        if not (name in _POINTERS and isinstance(value, int)):
            yield from ((name, item) for item in (value if isinstance(value, tuple) else (value,)))


def _printed_distance(card: Card, other: Card) -> tuple[bool, int]:
    return card.type != other.type, abs((card.power or 0) - (other.power or 0)) + abs(
        card.amber - other.amber
    )
