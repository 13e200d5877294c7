"""What a card is at one moment: its printed face, with every change to it applied."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.effects.terms import Timing
from keyforge_rules.engine.core.records import NOBODY, Outcome
from keyforge_rules.engine.core.rules import EventRule, KeywordRule, ModifierRule, Query, Rule, TimedRule
from keyforge_rules.engine.core.terms import Way

_WAYS: Final[dict[str, tuple[Way, ...]]] = {
    "creature": ("action", "omni", "reap", "fight"),
    "artifact": ("action", "omni"),
}


class AbilityInstance(NamedTuple):
    """An ability in a text box. A granted one knows its giver, and the labels of the text that gave it."""

    rule: Rule
    giver: int = NOBODY
    bound: tuple[tuple[int, Outcome], ...] = ()


@dataclass(slots=True, eq=False)
class Characteristics:
    """A card's name, type, power, text and so on. It is filled in, then `sealed`, and then never changes."""

    card: Card
    name: str
    type: str
    houses: tuple[str, ...]
    traits: tuple[str, ...]
    power: int
    armor: int
    icons: tuple[str, ...]
    keywords: dict[str, int]
    abilities: tuple[AbilityInstance, ...]
    claim: tuple[int, int] | None = None  # a player who controls it by a constant effect, and since when
    fight_damage: int | None = None
    fight_bonus: int = 0
    ignores: tuple[str, ...] = ()
    usable_as: tuple[str, ...] = ()
    counts_as_flank: bool = False
    wide_taunt: bool = False
    copied: Characteristics | None = None  # the card that it is a copy of, for whatever copies it in turn
    fight_limit: int | None = None  # the most power damage that it deals (TEXT-9)

    # The abilities again, sorted by their `Home`.
    timed: dict[Timing, tuple[AbilityInstance, ...]] = field(init=False)
    passive: tuple[AbilityInstance, ...] = field(init=False)  # on while the card is in play
    own: tuple[AbilityInstance, ...] = field(init=False)
    own_acts: tuple[str, ...] = field(init=False)  # those that its `own` abilities are about
    remote: tuple[AbilityInstance, ...] = field(init=False)  # on while it is in some other pile
    ways: tuple[Way, ...] = field(init=False)  # to use it, unhindered: a creature's last is to fight
    unconditional: bool = field(init=False)  # nothing about the card itself can keep it from being played
    of_any_house: bool = field(init=False)  # it may have a use when its house is not the active one
    identity: tuple[object, ...] = field(init=False)  # the properties that any modifier may select cards by
    variants: dict[object, Characteristics] = field(init=False)  # what `altered` has made of it

    def sealed(self) -> Characteristics:
        """Sort the abilities for the engine to find, once every other field has its value."""
        self.timed, self.variants = {}, {}
        abilities = self.abilities + self._abilities_of_keywords()
        self.passive = tuple([ability for ability in abilities if ability.rule.home == "play"])
        self.own = tuple([ability for ability in abilities if ability.rule.home == "own"])
        self.own_acts = tuple(
            [act for own in self.own if isinstance(own.rule, EventRule) for act in own.rule.acts]
        )
        self.remote = tuple([ability for ability in abilities if ability.rule.from_pile])
        for ability in abilities:
            if isinstance(ability.rule, TimedRule):
                for timing in ability.rule.timings:
                    self.timed[timing] = (*self.timed.get(timing, ()), ability)
        self.ways = tuple(
            [way for way in _WAYS.get(self.type, ()) if way in ("reap", "fight") or way in self.timed]
        )
        self.unconditional = (
            self.type in ("creature", "action", "artifact", "upgrade")
            and not self.own
            and self.card.half is None
            and "alpha" not in self.keywords
        )
        self.of_any_house = "omni" in self.timed or "versatile" in self.keywords or bool(self.usable_as)
        self.identity = self.name, self.type, self.houses, self.traits, self.counts_as_flank
        return self

    def _abilities_of_keywords(self) -> tuple[AbilityInstance, ...]:
        """What the set's own keywords stand for: once each, however often the card has gained them."""
        meant: dict[str, tuple[Rule, ...]] = {}
        for ability in self.abilities:
            rule = ability.rule
            if isinstance(rule, KeywordRule) and rule.name in self.keywords and rule.name not in meant:
                meant[rule.name] = rule.rules_for(self.keywords[rule.name])
        return tuple([AbilityInstance(rule) for rules in meant.values() for rule in rules])

    def keyword_names(self) -> tuple[str, ...]:
        """The keywords as players say them: "elusive", "splash-attack 3"."""
        return tuple(f"{name} {value}" if value else name for name, value in sorted(self.keywords.items()))

    def gain_keyword(self, name: str, value: int) -> None:
        """Add a keyword. The values of its instances add up (SPLASH-4)."""
        self.keywords = {**self.keywords, name: self.keywords.get(name, 0) + value}


@dataclass(slots=True, eq=False)
class Alteration:
    """A change to a card, in two halves: what it reads from the game, and what it does to the card with that.

    Changes apply in order of `rank`. Within one, the newest comes last and so wins (CONST-2).
    """

    rank: int
    read: Query[Hashable]
    apply: Callable[[Characteristics, Any], None]


Changes = tuple[tuple[Alteration, Hashable], ...]
"""Alterations, oldest first, each with what it read."""

COPY, PRINTED, GAIN, SWITCH, FIX, RETIME, LOSE = range(7)  # the ranks
_MOST_VARIANTS: Final = 32
_MOST_INSTANCES: Final = 3  # of one ability, from one text box: cards that trade boxes keep doubling them


def add_power(altering: Characteristics, amount: int) -> None:
    altering.power += amount


def _add_stats(altering: Characteristics, added: tuple[int, int]) -> None:
    altering.power += added[0]
    altering.armor += added[1]


COUNTED_STATS: Final = Alteration(GAIN, lambda state, scope: None, _add_stats)


def merged(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """The houses or traits of both, each once."""
    return tuple(dict.fromkeys(old + new))


def gain_text_boxes(altering: Characteristics, sources: tuple[Characteristics, ...]) -> None:
    """Add the traits, keywords and abilities of other cards (COPY-2), other than what defines their X."""
    for source in sources:
        altering.traits = merged(altering.traits, source.traits)
        for name, value in source.keywords.items():
            altering.gain_keyword(name, value)
        for ability, count in Counter(source.abilities).items():
            rule = ability.rule
            if not isinstance(rule, ModifierRule) or not (rule.defining or rule.gains_text):
                altering.abilities += (ability,) * min(count, _MOST_INSTANCES)
            elif rule.gains_text and ability not in altering.abilities:  # a second would add nothing
                altering.abilities += (ability,)


TEXT_BOXES: Final = Alteration(GAIN, lambda state, scope: None, gain_text_boxes)


def altered(base: Characteristics, changes: Changes) -> Characteristics:
    """The card with these changes. The same changes give the very same object, so comparing is cheap."""
    result = base.variants.get(changes)
    if result is None:
        result = replace(base)
        for alteration, value in sorted(changes, key=lambda change: change[0].rank):
            alteration.apply(result, value)
        result.armor = max(result.armor, 0)
        if len(base.variants) >= _MOST_VARIANTS:
            base.variants.clear()
        base.variants[changes] = result.sealed()
    return result


def as_upgrade(face: Characteristics, rules: tuple[Rule, ...]) -> Characteristics:
    """The face of a card that lies as an upgrade with this text (PLAY-8, TYPE-3)."""
    abilities = tuple(map(AbilityInstance, rules))
    return replace(face, type="upgrade", power=0, armor=0, keywords={}, abilities=abilities).sealed()


def whole_giant(half: Characteristics, other: Characteristics) -> Characteristics:
    """The face of a gigantic creature: the text of its bottom half, and the icons of both (GIANT-1)."""
    top, bottom = (half, other) if half.card.half == "top" else (other, half)
    houses = merged(bottom.houses, top.houses)
    return replace(bottom, houses=houses, icons=top.icons + bottom.icons).sealed()
