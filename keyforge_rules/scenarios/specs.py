"""The scenario format's mappings as types, so that a checker catches a wrong key or value.

A key with a space has an underscore here, and `as` and `from` are `as_` and `from_`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from keyforge_rules.catalog.card import Card

Player: TypeAlias = Literal["A", "B"]
Name: TypeAlias = Card | str
Laid: TypeAlias = "int | Sequence[Name | CardSpec]"
Listed: TypeAlias = "int | Sequence[Name | CardFacts]"
Answer: TypeAlias = Name | int


class _State(TypedDict, total=False):
    card: Name
    owner: Player
    damage: int
    amber: int
    counters: Mapping[str, int]
    icons: Sequence[str]
    exhausted: bool
    stunned: bool
    enraged: bool
    warded: bool
    activated: bool


class CardSpec(_State, total=False):
    as_: str
    copies: int
    house: str
    hidden: Name | CardSpec
    half: Name | CardSpec
    upgrades: Laid
    under: Laid
    grafted: Laid


class _Pools(TypedDict, total=False):
    amber: int
    chains: int
    keys: int | Sequence[str]
    houses: Sequence[str]
    token: Name


class SideSpec(_Pools, total=False):
    battleline: Laid
    artifacts: Laid
    references: Laid
    hand: Laid
    deck: Laid
    discard: Laid
    archives: Laid
    purged: Laid


class CardFacts(_State, total=False):
    zone: str
    side: Player
    controller: Player
    type: str
    power: int
    armor: int
    houses: Sequence[str]
    traits: Sequence[str]
    keywords: Sequence[str]
    token: bool
    hidden: Name
    upgrades: Listed
    under: Listed
    grafted: Listed


class SideFacts(_Pools, total=False):
    key_cost: int
    battleline: Listed
    artifacts: Listed
    references: Listed
    hand: Listed
    deck: Listed
    discard: Listed
    archives: Listed
    purged: Listed
    top_of_deck: Listed
    top_of_discard: Listed


class EventSpec(TypedDict, total=False):
    event: str
    player: Player
    card: Name
    other: Name
    amount: int
    detail: str
    cause: str
    times: int


class Facts(TypedDict, total=False):
    a: SideFacts
    b: SideFacts
    active: Player
    house: str | None
    turn: int
    step: str | None
    tide: Player | Literal["neutral"]
    winner: Player | None
    events: Sequence[str | EventSpec]
    no_events: Sequence[str | EventSpec]
    options: Sequence[Answer]
    can: Sequence[Answer]
    cannot: Sequence[Answer]
    decider: Player
    seen_by_a: Facts
    seen_by_b: Facts


class ChoiceSpec(TypedDict, total=False):
    pick: Answer
    from_: Sequence[Answer]
    expect: Facts


Choices: TypeAlias = Answer | ChoiceSpec | Sequence[Answer | ChoiceSpec]
