"""A card in a game."""

from __future__ import annotations

from collections.abc import Mapping

from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.records import NO_SCOPE, NOBODY
from keyforge_rules.engine.decisions import CardRef, Option

NO_COUNTERS: Mapping[str, int] = {}


class Options(dict[str, Option]):
    """The options that name one card, each made when it is first offered."""

    __slots__ = ("handle",)

    def __init__(self, handle: CardRef) -> None:
        self.handle = handle

    def __missing__(self, action: str) -> Option:
        self[action] = option = Option(action, self.handle)
        return option


class Piece:
    """One physical `card` during one stay. `ref` is its index in the game's list of pieces.

    Each card has one piece for all the time that it is out of play, whose `ref` is its `card`. Entering
    play makes a `live` one. On leaving, that is `gone`, and stays as it last was for effects that look
    back (LEAVE-5). Only live pieces and reference cards ever change, so copies of a game share the rest.
    """

    __slots__ = (
        "activated",
        "amber",
        "base",
        "card",
        "controller",
        "counters",
        "damage",
        "enraged",
        "exhausted",
        "gone",
        "half",
        "holder",
        "host",
        "line",
        "live",
        "look",
        "options",
        "owner",
        "ref",
        "scope",
        "stunned",
        "tagged",
        "taken_at",
        "token",
        "under",
        "upgrades",
        "warded",
    )

    def __init__(self, ref: int, card: int, owner: int, controller: int, face: Look) -> None:
        self.ref = ref
        self.card = card
        self.owner = owner
        self.controller = controller
        self.holder = controller  # who controls it when no constant effect says otherwise
        self.taken_at = 0
        self.base = self.look = face
        self.options = Options(CardRef(ref, face.card, owner))
        self.scope = NO_SCOPE
        self.live = self.gone = self.token = self.tagged = self.activated = False
        self.exhausted = self.stunned = self.warded = self.enraged = False
        self.damage = self.amber = 0
        self.counters = NO_COUNTERS
        self.host = self.half = NOBODY
        self.upgrades: tuple[int, ...] = ()
        self.under: tuple[int, ...] = ()
        self.line: tuple[int, ...] = ()  # once gone: the battleline that it left

    def copy(self) -> Piece:
        twin = object.__new__(Piece)
        twin.ref = self.ref
        twin.card = self.card
        twin.owner = self.owner
        twin.controller = self.controller
        twin.holder = self.holder
        twin.taken_at = self.taken_at
        twin.base = self.base
        twin.look = self.look
        twin.options = self.options
        twin.scope = self.scope
        twin.live = self.live
        twin.gone = self.gone
        twin.token = self.token
        twin.tagged = self.tagged
        twin.activated = self.activated
        twin.exhausted = self.exhausted
        twin.stunned = self.stunned
        twin.warded = self.warded
        twin.enraged = self.enraged
        twin.damage = self.damage
        twin.amber = self.amber
        twin.counters = self.counters
        twin.host = self.host
        twin.half = self.half
        twin.upgrades = self.upgrades
        twin.under = self.under
        twin.line = self.line
        return twin

    @property
    def handle(self) -> CardRef:
        """The card as players see it."""
        return self.options.handle

    def show(self, face: Look) -> None:
        """Take another face, and stay the same piece."""
        self.base = self.look = face
        self.options = Options(CardRef(self.ref, face.card, self.owner))

    def same(self, other: Piece) -> bool:
        """Whether it is the other's card, or one of its two (GIANT-2), and not another stay in play."""
        if self.card != other.card:
            return other.gone and other.half == self.ref
        return self.ref == other.ref or not (self.live or self.gone) or not (other.live or other.gone)

    def count(self, counter: str) -> int:
        """How many it has of a counter, or of æmber, damage or ward."""
        if counter == "amber":
            return self.amber
        if counter == "damage":
            return self.damage
        return int(self.warded) if counter == "ward" else self.counters.get(counter, 0)

    def __repr__(self) -> str:
        return repr(self.handle)
