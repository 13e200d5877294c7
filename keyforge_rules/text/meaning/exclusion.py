"""Whether two conditions can hold at once.

A condition is taken apart into the ways in which it can hold. A way gives, for each thing that is measured,
the values that pass, as the bits of a number: bit n is set if n passes. A plain fact measures 0 or more.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import CardKind
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import CREATURE, is_stable
from keyforge_rules.text.trees import nodes_in

_Way = dict[Hashable, int]

_SOME, _NONE = ~1, 1
_MOST_WAYS = 32
_LARGEST = 10_000
_MIRRORED = str.maketrans("<>", "><")
_LEVEL = 1
"""Two amounts are measured by which is ahead, from 0 to 2. So is the tide."""
_OPPOSITES: dict[fx.Filter, fx.Filter] = {
    fx.InState(state="exhausted"): fx.InState(state="ready"),
    fx.ControlledBy(player=fx.OPPONENT): fx.ControlledBy(player=fx.YOU),
    fx.OwnedBy(player=fx.OPPONENT): fx.OwnedBy(player=fx.YOU),
}
_MARKED_BY = {
    "damaged": fx.Having(quantity="damage"),
    "warded": fx.Having(quantity="counters", name="ward"),
    "stunned": fx.Having(quantity="counters", name="stun"),
    "enraged": fx.Having(quantity="counters", name="enrage"),
}
_IN_PLAY = drafts.Located(zones=(fx.Zone(pile="play"),))
_PLACES = ("left flank", "center", "right flank")


def exclude_each_other(one: fx.Condition, other: fx.Condition, *, alone: bool = True) -> bool:
    """Whether they cannot both hold. Without `alone`, no creature is taken to be the only one in its line."""
    return not _both(_ways(unlabelled(one), True, alone), _ways(unlabelled(other), True, alone))


def implies(narrow: fx.Condition, wide: fx.Condition) -> bool:
    """Whether the first cannot hold without the second, as with "a Mars creature" and "a creature"."""
    if exclude_each_other(narrow, fx.Not(condition=wide)):
        return True
    match unlabelled(narrow.condition if isinstance(narrow, drafts.Already) else narrow):
        case fx.Is(cards=cards, where=(fx.InState(),)) if unlabelled(wide) == fx.Is(
            cards=cards, where=(_IN_PLAY,)
        ):
            return True
    more, fewer = (nodes_in(unlabelled(test), fx.Each) for test in (narrow, wide))
    if len(more) != 1 or len(fewer) != 1 or more[0].among != fewer[0].among:
        return False
    some = exclude_each_other(narrow, fx.Not(condition=fx.Exists(cards=more[0])))
    any_will_do = exclude_each_other(fx.Exists(cards=fewer[0]), fx.Not(condition=wide))
    added = set(more[0].where) - set(fewer[0].where)
    same_place = not any(isinstance(one, drafts.Located) for one in added)
    return some and any_will_do and same_place and set(fewer[0].where) <= set(more[0].where)


def measure_the_same(one: fx.Condition, other: fx.Condition) -> bool:
    """Whether both ask about some one amount or fact."""
    first, second = (
        {measure for way in _ways(unlabelled(test), True, False) for measure in way} for test in (one, other)
    )
    return not first.isdisjoint(second)


def _ways(test: fx.Condition, holds: bool, alone: bool) -> list[_Way]:
    """The ways in which the test holds, or else fails."""
    match test:
        case fx.Not(condition=inner):
            return _ways(inner, not holds, alone)
        case fx.And(conditions=parts) | fx.Or(conditions=parts):
            each = [_ways(part, holds, alone) for part in parts]
            return _all(each) if isinstance(test, fx.And) == holds else [way for one in each for way in one]
        case fx.Exists(cards=drafts.Counted(cards=cards, comparison=comparison, amount=amount)):
            return _ways(
                fx.Compare(left=fx.Count(cards=cards), comparison=comparison, right=amount), holds, alone
            )
        case fx.Exists(cards=fx.Each(among=fx.Cards() as card, where=(fx.ControlledBy() as side,))) if (
            is_stable(card)
        ):
            return _ways(fx.Is(cards=card, where=(side,)), holds, alone)  # "if you control it"
        case fx.Compare(left=fx.Occurrences() as times, comparison=">=", right=fx.ONE) if (
            counted := _times_counted(times)
        ):
            return _ways(counted, holds, alone)
        case fx.Is(cards=cards, where=where) if is_stable(cards) and (parts := _taken_apart(cards, where)):
            return _ways(fx.And(conditions=parts) if len(parts) > 1 else parts[0], holds, alone)
    measure, passing = _measured(test, alone)
    return [{measure: passing if holds else ~passing}]


def _times_counted(times: fx.Occurrences) -> fx.Compare | None:
    """For "if you played 3 or more cards this turn", the test of how many."""
    match times.event.cards:
        case drafts.Counted(cards=cards, comparison=comparison, amount=amount):
            pass
        case fx.Pick(among=cards, count=fx.Number() as amount):
            comparison = ">="
        case _:
            return None
    return fx.Compare(
        left=times.replace(event=times.event.replace(cards=cards)), comparison=comparison, right=amount
    )


def _taken_apart(cards: fx.Cards, where: tuple[fx.Filter, ...]) -> tuple[fx.Condition, ...]:
    """What is said of a card as simpler tests, if it is not one already."""

    def said(*filters: fx.Filter) -> fx.Condition:
        return fx.Is(cards=cards, where=filters)

    match where:
        case (fx.Non(filters=filters),):  # a "non-token creature" is denied its adjective alone
            return (fx.Not(condition=said(*(_without_noun(filters)))),)
        case (fx.Where(condition=condition),):
            return (condition,)
        case (drafts.Located(zones=(fx.Zone(pile="play", player=fx.Player() as player),)),):
            return (said(fx.ControlledBy(player=player)),)
        case (fx.InState(state=state),) if state in _MARKED_BY:
            return (said(_MARKED_BY[state]),)
        case (fx.Both(filters=filters),):
            return (said(*filters),)
        case (fx.Either(filters=(_, _, *_) as filters),):
            return (fx.Or(conditions=tuple(map(said, filters))),)
        case (fx.Having(quantity=quantity, name=name, comparison=comparison, amount=amount),):
            total = fx.Total(quantity=quantity, name=name, cards=cards)
            return (fx.Compare(left=total, comparison=comparison, right=amount),)
        case (one,):
            return (fx.Not(condition=said(_OPPOSITES[one])),) if one in _OPPOSITES else ()
    return tuple(map(said, where))


def _without_noun(filters: tuple[fx.Filter, ...]) -> tuple[fx.Filter, ...]:
    return tuple(one for one in filters if one != CREATURE) or filters


def _measured(test: fx.Condition, alone: bool) -> tuple[Hashable, int]:
    """What a simple test measures, and the values that pass."""
    match test:
        case fx.Exists(cards=fx.Pick(among=among, count=fx.Number(value=least), up_to=False)):
            return _counted(fx.Count(cards=among)), _passing(">=", min(least, _LARGEST))
        case fx.Exists(cards=cards):
            return _counted(fx.Count(cards=cards)), _SOME
        case fx.TideIs(level=level, player=player):
            ahead = (level == "high") != (player == fx.OPPONENT)
            whose = fx.YOU if player == fx.OPPONENT else player
            return ("tide", whose), _passing(">" if ahead else "<", _LEVEL)
        case fx.Parity(amount=amount, parity=parity):
            return ("parity", _counted(amount)), _SOME if parity == "odd" else _NONE
        case fx.Compare(left=left, comparison=way, right=fx.Number(value=value)) if 0 <= value <= _LARGEST:
            return _counted(left), _passing(way, value)
        case fx.Compare(left=left, comparison=way, right=right):
            first, second = sorted((_counted(left), _counted(right)), key=repr)
            return (first, second), _passing(
                way if first == _counted(left) else way.translate(_MIRRORED), _LEVEL
            )
        case fx.Is(cards=cards, where=(fx.OfType(type=kind),)) if is_stable(cards):
            return ("type", cards), 1 << get_args(CardKind).index(kind)
        case fx.Is(cards=cards, where=(fx.InState(state=state),)) if not alone and is_stable(cards):
            if state in _PLACES:
                return ("place", cards), 1 << _PLACES.index(state)
            if state == "flank":
                return ("place", cards), 0b101
    return test, _SOME


def _passing(comparison: str, value: int) -> int:
    less, level = (1 << value) - 1, 1 << value
    return {"<": less, "<=": less | level, "==": level, ">=": ~less, ">": ~(less | level)}[comparison]


def _counted(amount: fx.Amount) -> fx.Amount:
    """The amount, in whatever order the words for its cards came."""
    if isinstance(amount, fx.Count) and isinstance(cards := amount.cards, fx.Each):
        return fx.Count(cards=cards.replace(where=tuple(sorted(set(cards.where) - {_IN_PLAY}, key=repr))))
    return amount


def _all(each: Iterable[list[_Way]]) -> list[_Way]:
    ways: list[_Way] = [{}]
    for others in each:
        ways = _both(ways, others)
    return ways


def _both(some: list[_Way], others: list[_Way]) -> list[_Way]:
    if len(some) * len(others) > _MOST_WAYS * _MOST_WAYS:
        return [{}]
    met = (
        {**one, **{key: one.get(key, -1) & bits for key, bits in other.items()}}
        for one in some
        for other in others
    )
    return [way for way in met if all(way.values())]
