"""A position as one player sees it, or whole. A view is a snapshot: it never changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.decisions import CardRef
from keyforge_rules.engine.plain_data import fields_as_data
from keyforge_rules.engine.queries.totals import KEYS_TO_WIN


class ReadOnlyCounts(dict[str, int]):
    """A dict that refuses to change, since views share it. Unlike a proxy, it can be pickled and copied."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a view never changes: make a dict of this first")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return ReadOnlyCounts, (dict(self),)


@dataclass(frozen=True, slots=True)
class CardView:
    """A card as it now is. `id` is the one that options and events give it.

    For a token creature, `card` is the reference card, and `hidden` the card beneath if the viewer may see
    it (TOKEN-5, TOKEN-6). `armor` is what is unspent this turn. A keyword without a value maps to 0. `icons`
    are all its bonus icons, printed or enhanced.
    """

    id: int
    card: Card
    owner: int
    controller: int
    type: str
    houses: tuple[str, ...]
    traits: tuple[str, ...]
    power: int
    armor: int
    keywords: Mapping[str, int]
    icons: tuple[str, ...]
    token: bool
    hidden: Card | None
    exhausted: bool
    stunned: bool
    enraged: bool
    warded: bool
    activated: bool
    damage: int
    amber: int
    counters: Mapping[str, int]
    upgrades: tuple[CardView, ...]
    under: tuple[CardView | None, ...]
    grafted: tuple[CardView, ...]

    @property
    def name(self) -> str:
        """The name on the face that shows."""
        return self.card.name

    @property
    def ref(self) -> CardRef:
        """The card as decisions and events name it."""
        return CardRef(self.id, self.card, self.owner)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, ("name", *self.__dataclass_fields__))

    def __repr__(self) -> str:
        return repr(self.ref)


@dataclass(slots=True)
class SideView:
    """One player's side. Piles are top first; a card that the viewer may not see is None."""

    houses: tuple[str, ...]
    amber: int
    keys: tuple[str, ...]
    key_cost: int
    chains: int
    token: Card | None
    battleline: tuple[CardView, ...]
    artifacts: tuple[CardView, ...]
    references: tuple[CardView, ...]
    hand: tuple[CardView | None, ...]
    deck: tuple[CardView | None, ...]
    discard: tuple[CardView, ...]
    archives: tuple[CardView | None, ...]
    purged: tuple[CardView, ...]
    keys_to_win: int = KEYS_TO_WIN
    counters: Mapping[str, int] = field(default_factory=dict)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, self.__dataclass_fields__)


@dataclass(slots=True)
class View:
    """The game as `player` sees it; with None, with nothing hidden. `tide` is the player it is high for."""

    player: int | None
    sides: tuple[SideView, SideView]
    active: int
    house: str | None
    turn: int
    step: str
    tide: int | None
    winner: int | None

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, in which each `Card` is its id."""
        return fields_as_data(self, self.__dataclass_fields__)
