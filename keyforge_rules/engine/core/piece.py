"""A card in a game."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from keyforge_rules.engine.core.characteristics import Characteristics
from keyforge_rules.engine.core.records import NO_SCOPE, NOBODY, Scope
from keyforge_rules.engine.decisions import CardRef, Option, OptionAction

NO_COUNTERS: Final[dict[str, int]] = {}


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    """A physical card, from the time it enters play until it leaves, or for all the time it is out of play.

    Each card has one piece for when it is out of play, whose `ref` is its `card`. Entering play makes a new,
    `live` one. On leaving, that is `gone`, and stays as it last was for effects that look back (LEAVE-5).
    Only live pieces and reference cards ever change, so copies of a game share the rest.
    """

    ref: int  # its index in `State.pieces`
    card: int  # the ref of the physical card's piece out of play
    owner: int
    controller: int
    base: Characteristics  # the face that it shows: printed, a token's or a copy's
    current: Characteristics = field(init=False)  # that face, as effects have altered it
    handle: CardRef = field(init=False)  # the card as players see it
    options: dict[OptionAction, Option] = field(init=False)  # those that `option` has made
    moves: tuple[Option, ...] = ()  # its usual ones as it now is, once they have been asked for
    holder: int = field(init=False)  # who controls it when no constant effect says otherwise
    taken_at: int = 0  # when the holder took it
    scope: Scope = field(init=False)  # of its own abilities
    live: bool = False
    gone: bool = False
    token: bool = False
    tagged: bool = False  # for destruction (DEST-1)
    activated: bool = False  # of a prophecy or an archon power
    exhausted: bool = False
    stunned: bool = False
    warded: bool = False
    enraged: bool = False
    damage: int = 0
    amber: int = 0
    counters: dict[str, int] = field(init=False)  # replaced whole, never changed in place
    host: int = NOBODY  # of an upgrade
    half: int = NOBODY  # of a gigantic creature: its other card
    upgrades: tuple[int, ...] = ()
    under: tuple[int, ...] = ()
    last_battleline: tuple[int, ...] = ()  # once gone: the battleline that it left
    view: Any = None  # out of play: its one `CardView`
    views: dict[object, Any] = field(init=False)  # on the table: those that it has had, by what they show

    def __post_init__(self) -> None:
        self.holder, self.scope, self.counters = self.controller, NO_SCOPE, NO_COUNTERS
        self.show(self.base)

    def copy(self) -> Piece:
        twin = Piece.__new__(Piece)
        twin.ref = self.ref
        twin.card = self.card
        twin.owner = self.owner
        twin.controller = self.controller
        twin.base = self.base
        twin.current = self.current
        twin.handle = self.handle
        twin.options = self.options
        twin.moves = self.moves
        twin.holder = self.holder
        twin.taken_at = self.taken_at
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
        twin.last_battleline = self.last_battleline
        twin.view = self.view
        twin.views = self.views
        return twin

    def anew(self, ref: int, controller: int, face: Characteristics) -> Piece:
        """A new piece for this card, which must be out of play."""
        piece = self.copy()
        piece.ref, piece.controller, piece.holder = ref, controller, controller
        piece.show(face)
        return piece

    def show(self, face: Characteristics) -> None:
        """Take another face, and stay the same piece."""
        self.base = self.current = face
        self.handle = CardRef(self.ref, face.card, self.owner)
        self.options, self.moves = {}, ()
        self.view, self.views = None, {}

    def option(self, action: OptionAction) -> Option:
        """The option of doing that with this card."""
        option = self.options.get(action)
        if option is None:
            option = self.options[action] = Option(action, self.handle)
        return option

    def same(self, other: Piece) -> bool:
        """Whether text that names the other piece means this one too.

        A card out of play stands for all its stays in play, but two stays are different. A gigantic creature
        that has left play stands for both its cards (GIANT-2).
        """
        if self.card != other.card:
            return other.gone and other.half == self.ref
        return self.ref == other.ref or not (self.live or self.gone) or not (other.live or other.gone)

    def count(self, counter: str) -> int:
        """How many it has of a counter, or of æmber, damage, enrage or ward."""
        if counter == "amber":
            return self.amber
        if counter == "damage":
            return self.damage
        if counter == "enrage":
            return int(self.enraged)
        return int(self.warded) if counter == "ward" else self.counters.get(counter, 0)

    def __repr__(self) -> str:
        return repr(self.handle)
