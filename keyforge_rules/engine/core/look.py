"""What a card is at one moment: its printed face with every change applied."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from keyforge_rules.engine.core.records import NOBODY, Outcome, Scope

if TYPE_CHECKING:
    from keyforge_rules.catalog.card import Card
    from keyforge_rules.engine.core.state import State
    from keyforge_rules.engine.queries.rules import Rule


class Borne(NamedTuple):
    """An ability in a text box. A granted one knows its giver, and the labels of the text that gave it."""

    rule: Rule
    giver: int = NOBODY
    bound: tuple[tuple[int, Outcome], ...] = ()


@dataclass(slots=True, eq=False)
class Look:
    """A card's properties. It is filled in, then `sealed`, and from then on shared between games."""

    card: Card
    name: str
    type: str
    houses: tuple[str, ...]
    traits: tuple[str, ...]
    power: int
    armor: int
    icons: tuple[str, ...]
    keywords: dict[str, int]
    abilities: tuple[Borne, ...]
    claim: tuple[int, int] | None = None  # a player who controls it by a constant effect, and since when
    fight_damage: int | None = None
    fight_bonus: int = 0
    ignores: tuple[str, ...] = ()
    usable_as: tuple[str, ...] = ()
    counts_as_flank: bool = False
    wide_taunt: bool = False
    copied: Look | None = None  # the card that it is a copy of, for whatever copies it in turn

    # The abilities again, sorted by how the engine finds them.
    timed: dict[str, tuple[Borne, ...]] = field(init=False)
    passive: tuple[Borne, ...] = field(init=False)
    own: dict[str, tuple[Borne, ...]] = field(init=False)
    remote: tuple[Borne, ...] = field(init=False)
    variants: dict[object, Look] = field(init=False)

    def sealed(self) -> Look:
        self.timed, self.own, self.variants = {}, {}, {}
        self.passive = tuple(borne for borne in self.abilities if borne.rule.home == "play")
        self.remote = tuple(one for one in self.abilities if one.rule.home not in ("play", "timed", "own"))
        for borne in self.abilities:
            if borne.rule.home in ("timed", "own"):
                table = self.timed if borne.rule.home == "timed" else self.own
                for key in borne.rule.keys:
                    table[key] = (*table.get(key, ()), borne)
        return self

    def keyword_names(self) -> tuple[str, ...]:
        """The keywords as players say them: "elusive", "splash-attack 3"."""
        return tuple(f"{name} {value}" if value else name for name, value in sorted(self.keywords.items()))

    def gain_keyword(self, name: str, value: int) -> None:
        """Instances of a keyword add up (SPLASH-4)."""
        self.keywords = {**self.keywords, name: self.keywords.get(name, 0) + value}


@dataclass(frozen=True, slots=True, eq=False)
class Alteration:
    """A change in two halves: what it reads from the game, and what it does to a look with that.

    Changes apply in order of `rank`. Within one, the newest comes last and so wins (CONST-2).
    """

    rank: int
    read: Callable[[State, Scope], Hashable]
    apply: Callable[[Look, Any], None]


COPY, PRINTED, GAIN, SWITCH, FIX, RETIME, LOSE = range(7)
POWER_COUNTERS = Alteration(
    GAIN, lambda g, s: None, lambda look, count: setattr(look, "power", look.power + count)
)


_MOST_VARIANTS = 32


def altered(base: Look, changes: tuple[tuple[Alteration, Hashable], ...]) -> Look:
    """The look with these changes, oldest first. The same changes give the very same look."""
    look = base.variants.get(changes)
    if look is None:
        look = replace(base)
        for alteration, value in sorted(changes, key=lambda change: change[0].rank):
            alteration.apply(look, value)
        look.armor = max(look.armor, 0)
        if len(base.variants) >= _MOST_VARIANTS:
            base.variants.clear()
        base.variants[changes] = look.sealed()
    return look


def as_upgrade(face: Look, rules: tuple[Rule, ...]) -> Look:
    """The face of a card that lies as an upgrade with this text (PLAY-8, TYPE-3)."""
    abilities = tuple(map(Borne, rules))
    return replace(face, type="upgrade", power=0, armor=0, keywords={}, abilities=abilities).sealed()


def whole_giant(one: Look, other: Look) -> Look:
    """The face of a gigantic creature: the text of its bottom half, and the icons of both (GIANT-1)."""
    top, bottom = (one, other) if one.card.half == "top" else (other, one)
    houses = tuple(dict.fromkeys(bottom.houses + top.houses))
    return replace(bottom, houses=houses, icons=top.icons + bottom.icons).sealed()
