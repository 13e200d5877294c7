"""The small values that the engine passes around. They never change, so copies of a game share them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from keyforge_rules.engine.interpreter.steps import Step
    from keyforge_rules.engine.queries.rules import Rule

NOBODY = -1
"""Stands where there is no player, or no card."""

Value = str | int
"""A house, trait, name, type, keyword, color or power."""


@dataclass(slots=True)
class Happening:
    """Something that has happened, or is proposed: what an `Event` matches. Cards are refs.

    `value` is the house, color, icon, timing or flank concerned. `victim` loses the æmber, or holds
    `pile`. Only a recorded happening has a `step`, and a `serial`: its place in the turn's history.
    """

    act: str
    player: int
    card: int = NOBODY
    other: int = NOBODY
    amount: int = 0
    cause: str = ""
    value: str = ""
    pile: str = ""
    victim: int = NOBODY
    step: str = ""
    serial: int = -1


class Outcome(NamedTuple):
    """What a label stands for. `short` is how far an effect fell short of being done in full."""

    cards: tuple[int, ...] = ()
    players: tuple[int, ...] = ()
    values: tuple[Value, ...] = ()
    amount: int = 0
    short: int = 0
    others: tuple[int, ...] = ()
    destroyed: tuple[int, ...] = ()
    attribute: str = "house"  # what sort the values are

    def plus(self, later: Outcome) -> Outcome:
        """The two together."""
        return Outcome(
            self.cards + later.cards,
            tuple(dict.fromkeys(self.players + later.players)),
            self.values + later.values,
            self.amount + later.amount,
            max(self.short, 0) + max(later.short, 0),
            self.others + later.others,
            self.destroyed + later.destroyed,
            later.attribute,
        )


# Labels of the engine's own. The one for a `Pick` that is `fresh` is its label, negated.
AVAILABLE = -10_001  # what `All` comes to
RETARGET = -10_002  # the card that a repetition is on
BEGAN = -10_003  # the length of the history as a lasting effect began
EARLIER = -10_004  # the cards of the earlier rounds of an `Until`
BORROWED = -10_005  # the card whose ability resolves as if it were yours

NOTHING = Outcome(short=1)
UNBOUND: Mapping[int, Outcome] = {}


@dataclass(slots=True)
class Scope:
    """What the words of one ability mean: its bearer, "you", its giver and its labels.

    `stamp` says when it came into force: it tells two instances apart, and which is the newer.
    """

    this: int
    you: int
    giver: int
    stamp: int
    bound: Mapping[int, Outcome]

    def __getitem__(self, label: int) -> Outcome:
        return self.bound.get(label, NOTHING)

    def binding(self, label: int, outcome: Outcome) -> Scope:
        """This scope with one more label."""
        return Scope(self.this, self.you, self.giver, self.stamp, {**self.bound, label: outcome})

    def seen_by(self, player: int) -> Scope:
        """This scope with another player as "you"."""
        return Scope(self.this, player, self.giver, self.stamp, self.bound)


NO_SCOPE = Scope(NOBODY, NOBODY, NOBODY, 0, UNBOUND)


class Hit(NamedTuple):
    """Damage on its way to a creature. `label` hears the result; `tried` replacements cannot apply again."""

    target: int
    amount: int
    source: int
    cause: str
    poison: bool = False
    ignore_armor: bool = False
    label: int | None = None
    tried: tuple[tuple[Rule, int], ...] = ()


class Run(NamedTuple):
    """The ability that is resolving: its whole effect, and the happening that it replaces, if any."""

    root: Step | None = None
    replacing: Happening | None = None
    tried: tuple[tuple[Rule, int], ...] = ()


NO_RUN = Run()


class Ongoing(NamedTuple):
    """A lasting effect. `span` is a `Duration`'s, counted down as `player`'s turns begin."""

    rules: tuple[Rule, ...]
    scope: Scope
    span: str
    player: int = NOBODY
    once: bool = False
    made_by: Step | None = None  # if that step's condition ends it


class Fight(NamedTuple):
    """The fight in progress. The attacker's power damage goes to those `aimed` at, if any."""

    attacker: int
    defender: int
    aimed: tuple[int, ...] = ()
