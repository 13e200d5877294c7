"""The small values that the engine passes around. Once passed on they never change, so games share them.

Players are 0 and 1. Cards are named by their `ref`: an index into `State.pieces`. The records that are made
most often spell out their `__init__`, since mypyc compiles only one that is written. Its defaults must be
literals, or a compiled class has no signature for saved games to read.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from keyforge_rules.effects.terms import Step
from keyforge_rules.engine.core.terms import AnyAct, AnyCause, Area

NOBODY: Final = -1
"""Stands where there is no player, or no card."""

UNRECORDED: Final = -1
"""The `serial` of a happening that is not in the turn's history."""

Value = str | int
"""A house, trait, name, type, keyword, color or power."""


@dataclass(slots=True, init=False)
class Happening:
    """Something that has happened, or is proposed. It is what the `Event` of an ability is matched against.

    `value` is the house, color, icon, timing or flank concerned. `victim` loses the æmber, or holds
    `pile`. Only a recorded happening has a `step`, and a `serial`: its place in the turn's history.
    `was` is a record of the card as it was just before, if any text in the game asks for that.
    `by` is "you" to the ability that was resolving when it was recorded.
    """

    act: AnyAct
    player: int
    card: int
    other: int
    amount: int
    cause: AnyCause
    value: str
    pile: Area | Literal[""]
    victim: int
    step: Step | Literal[""]
    serial: int
    was: int
    by: int

    def __init__(
        self,
        act: AnyAct,
        player: int,
        card: int = NOBODY,
        other: int = NOBODY,
        amount: int = 0,
        cause: AnyCause = "",
        value: str = "",
        pile: Area | Literal[""] = "",
        victim: int = NOBODY,
        was: int = NOBODY,
        step: Step | Literal[""] = "",
        serial: int = UNRECORDED,
        by: int = NOBODY,
    ) -> None:
        self.act = act
        self.player = player
        self.card = card
        self.other = other
        self.amount = amount
        self.cause = cause
        self.value = value
        self.pile = pile
        self.victim = victim
        self.step = step
        self.serial = serial
        self.was = was
        self.by = by

    def copy(self) -> Happening:
        """An equal happening that is not yet recorded."""
        return Happening(
            self.act,
            self.player,
            self.card,
            self.other,
            self.amount,
            self.cause,
            self.value,
            self.pile,
            self.victim,
            self.was,
        )


class Outcome(NamedTuple):
    """What a label stands for: the cards, players, values or amount that later words point back at.

    `shortfall` is how far an effect was from being done in full. "If you do" asks whether there is none.
    """

    cards: tuple[int, ...] = ()
    players: tuple[int, ...] = ()
    values: tuple[Value, ...] = ()
    amount: int = 0
    shortfall: int = 0
    others: tuple[int, ...] = ()
    destroyed: tuple[int, ...] = ()
    attribute: str = "house"  # what sort the values are
    shares: tuple[tuple[int, int, int], ...] = ()  # of several outcomes in one: see `by_player`

    def by_player(self) -> tuple[tuple[int, int, int], ...]:
        """Each player who had a part in it, with the amount and the shortfall of that part."""
        return self.shares or (((self.players[0], self.amount, self.shortfall),) if self.players else ())

    def plus(self, later: Outcome) -> Outcome:
        """What this and a later outcome come to together."""
        return Outcome(
            cards=self.cards + later.cards,
            players=tuple(dict.fromkeys(self.players + later.players)),
            values=self.values + later.values,
            amount=self.amount + later.amount,
            shortfall=max(self.shortfall, 0) + max(later.shortfall, 0),
            others=self.others + later.others,
            destroyed=self.destroyed + later.destroyed,
            attribute=later.attribute,
            shares=self.by_player() + later.by_player(),
        )


# Labels of the engine's own. The one for a `Pick` that is `fresh` is its label, negated.
AVAILABLE: Final = -10_001  # what `All` comes to
RETARGET: Final = -10_002  # the card that a repetition is on
BEGAN: Final = -10_003  # the length of the history as a lasting effect began
EARLIER: Final = -10_004  # the cards of the earlier rounds of an `Until`
BORROWED: Final = -10_005  # the card whose ability resolves as if it were yours
BEGAN_IN: Final = -10_006  # the number of the turn in which a lasting effect began
RATIONED: Final = -10_007  # the part of a "once per turn" ability that uses it up
TAKING: Final = -10_008  # the part of a trigger that takes the æmber of its happening

NOTHING: Final = Outcome(shortfall=1)
UNBOUND: Final[dict[int, Outcome]] = {}


@dataclass(slots=True, init=False)
class Scope:
    """What the words of one ability mean: its own card, "you", the card that gave it, and its labels.

    `stamp` says when it came into force: it tells two instances apart, and which is the newer.
    """

    this: int
    you: int
    giver: int
    stamp: int
    bound: dict[int, Outcome]

    def __init__(
        self,
        this: int,
        you: int,
        giver: int = NOBODY,
        stamp: int = 0,
        bound: dict[int, Outcome] | None = None,
    ) -> None:
        self.this = this
        self.you = you
        self.giver = giver
        self.stamp = stamp
        self.bound = UNBOUND if bound is None else bound

    def __getitem__(self, label: int) -> Outcome:
        return self.bound.get(label, NOTHING)

    def binding(self, label: int, outcome: Outcome) -> Scope:
        """This scope with one more label."""
        return Scope(self.this, self.you, self.giver, self.stamp, {**self.bound, label: outcome})

    def with_labels(self, bound: dict[int, Outcome]) -> Scope:
        """This scope with these labels in place of its own."""
        return Scope(self.this, self.you, self.giver, self.stamp, bound)

    def seen_by(self, player: int) -> Scope:
        """This scope with another player as "you"."""
        return Scope(self.this, player, self.giver, self.stamp, self.bound)


NO_SCOPE: Final = Scope(NOBODY, NOBODY)
