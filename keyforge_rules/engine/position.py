"""A position laid out by hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import DeckCard


@dataclass(frozen=True, eq=False)
class Placed:
    """One card of a position, with whatever sets it apart from a fresh copy.

    `owner` is by default the player whose side it is on; for a card under, on or grafted to another, that
    card's controller. An upgrade's owner controls it. With `token`, `card` is the hidden face of its owner's
    token creature. `half` is the other half of a gigantic creature. `activated` is for a prophecy.
    """

    card: Card
    _: KW_ONLY
    house: str | None = None
    icons: Sequence[str] = ()
    owner: int | None = None
    token: bool = False
    exhausted: bool = False
    stunned: bool = False
    enraged: bool = False
    warded: bool = False
    damage: int = 0
    amber: int = 0
    counters: Mapping[str, int] = field(default_factory=dict)
    upgrades: Sequence[AnyCard] = ()
    under: Sequence[AnyCard] = ()
    grafted: Sequence[AnyCard] = ()
    half: AnyCard | None = None
    activated: bool = False


AnyCard = Card | DeckCard | Placed


@dataclass(frozen=True, kw_only=True)
class Side:
    """One player's half of a position. Piles are top first, and the battleline is left to right.

    `houses` are by default those of the player's cards. `keys` are the colors forged. `token` is the token
    reference card, and `references` are prophecies, in front-and-back pairs, and archon powers.
    """

    battleline: Sequence[AnyCard] = ()
    artifacts: Sequence[AnyCard] = ()
    hand: Sequence[AnyCard] = ()
    deck: Sequence[AnyCard] = ()
    discard: Sequence[AnyCard] = ()
    archives: Sequence[AnyCard] = ()
    purged: Sequence[AnyCard] = ()
    amber: int = 0
    chains: int = 0
    keys: Sequence[str] = ()
    houses: Sequence[str] = ()
    token: Card | DeckCard | None = None
    references: Sequence[AnyCard] = ()
    counters: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Position:
    """Both sides, in the `active` player's turn, before anything has been played or used in it.

    With a `house` it is the main step; without, a house is about to be chosen. `tide` is the player for
    whom it is high, "neutral", or None in a game that has no tide.
    """

    first: Side = Side()
    second: Side = Side()
    _: KW_ONLY
    active: int = 0
    house: str | None = None
    first_turn: bool = False
    tide: int | Literal["neutral"] | None = None
