"""Whole sentences in brackets are reminders, and do nothing. One that gives a new instruction is an error."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.text.parsing.parser import Parse

_DOING = (fx.PlayerVerb, fx.Change, fx.Cannot, fx.KeyCost, fx.HandSize, fx.Keyword, fx.Entering)
_EXPLAINED_WITH: dict[type[fx.Node], tuple[type[fx.Node], ...]] = {
    fx.Capture: (fx.MoveCounters,),
    fx.Steal: (fx.MoveCounters,),
    fx.Exalt: (fx.AddCounters,),
    fx.Archive: (fx.Put,),
    fx.Keyword: (fx.Cannot, fx.Grant, fx.Keyword),
}


def says_more(reminder: Parse, abilities: Sequence[fx.Ability]) -> bool:
    """Whether the reminder does something that the text neither does nor is usually explained with."""
    given = [node for ability in abilities for node in ability.walk()]
    explained = {kind for node in given for kind in _EXPLAINED_WITH.get(type(node), ())}
    if fx.Keyword in explained and any(isinstance(one, fx.Triggered) for one in reminder.abilities):
        explained.add(fx.DealDamage)  # assault, hazardous and splash-attack
    said = (node for draft in (*reminder.effects, *reminder.abilities)[:1] for node in draft.walk())
    doing = (node for node in said if isinstance(node, _DOING) and type(node) not in explained)
    return any(all(not _is_alike(node, other) for other in given) for node in doing)


def _is_alike(one: fx.Node, other: fx.Node) -> bool:
    return type(one) is type(other) and getattr(one, "amount", None) == getattr(other, "amount", None)
