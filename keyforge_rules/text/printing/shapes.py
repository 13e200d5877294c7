"""Questions about the shape of a tree, on which the choice of words depends."""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules import effects as fx

ZERO = fx.Number(value=0)


def has_only(node: fx.Node, *fields: str) -> bool:
    """Whether all its other fields, but for its label, are at their defaults."""
    return all(name in fields or name == "label" for name, _ in node.__repr_args__())


def without(each: fx.Each, *filters: fx.Filter | None) -> fx.Each:
    """The description less these filters."""
    return each.replace(where=tuple(one for one in each.where if one not in filters))


def controller_in(filters: Iterable[fx.Filter]) -> fx.ControlledBy | None:
    """The filter that says who controls the cards."""
    return next((one for one in filters if isinstance(one, fx.ControlledBy)), None)


def parts_of(effect: fx.Effect) -> tuple[fx.Effect, ...]:
    """The effects of a sequence, or the effect alone."""
    return effect.effects if isinstance(effect, fx.Sequence) else (effect,)


def opposite(condition: fx.Condition) -> fx.Condition | None:
    """The plain condition of which this one is the denial, if it is one."""
    match condition:
        case fx.Not():
            return condition.condition
        case fx.Compare(comparison="==" | "<=", right=fx.Number(value=most)):
            if condition.comparison == "<=" or most == 0:
                return condition.replace(comparison=">=", right=fx.Number(value=most + 1))
        case fx.Is(cards=fx.This() | fx.Host(), where=(fx.Non() as denied,)):
            return condition.replace(where=denied.filters)
    return None
