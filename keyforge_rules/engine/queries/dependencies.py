"""Which parts of the game an ability looks at, so that it is worked out again only when they change."""

from __future__ import annotations

from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.state import (
    COUNTERS,
    DAMAGE,
    EVERYTHING,
    HISTORY,
    LAYOUT,
    PILES,
    POOLS,
    STATUS,
    TIME,
)
from keyforge_rules.engine.queries.compilers import references

_BY_WORD: Final = {
    **dict.fromkeys(["ready", "exhausted", "stunned", "enraged", "warded"], STATUS),
    **dict.fromkeys(["damaged", "damage"], DAMAGE),
    **dict.fromkeys(["attacking", "defending", "active"], TIME),
    "amber": COUNTERS,
    "excess damage": DAMAGE,
    "unspent armor": HISTORY | TIME,
    "counters": COUNTERS | STATUS | DAMAGE,
    "haunted": EVERYTHING,  # a constant ability can make a player so
    "overwhelmed": EVERYTHING,
}
_ALTERED: Final = ("power", "armor", "keyword", "unspent armor", "excess damage")
_BY_CLASS: Final[dict[type[fx.Node], int]] = {
    fx.Zone: PILES,
    fx.Occurrences: HISTORY | TIME,
    fx.Culprit: HISTORY | TIME,
    fx.KeyColors: POOLS,
    **dict.fromkeys([fx.ActiveHouse, fx.ActivePlayer, fx.PreviousHouse, fx.TideIs, fx.Foe], TIME),
}


def reads(node: fx.Node) -> int:
    """The kinds of change after which the node may have another value."""
    found = LAYOUT | _BY_CLASS.get(type(node), 0)
    if isinstance(node, fx.InState | fx.PlayerIs):
        found |= _BY_WORD.get(node.state, 0)
    elif isinstance(node, fx.Having | fx.Total):
        found |= _BY_WORD.get(node.quantity, 0)
    elif isinstance(node, fx.Held):
        found |= EVERYTHING if node.quantity in ("key cost", "unforged keys") else POOLS
    for child in node.children():
        if _bears_on(node, child):
            found |= reads(child)
    return found


def is_constant(change: fx.Change) -> bool:
    """Whether a change is the same whatever the game, its scope and the card that it is made to."""
    if isinstance(change, fx.Grant):
        quoted = [part for ability in change.abilities for part in ability.walk()]
        values = [ability.value for ability in change.abilities if isinstance(ability, fx.Keyword)]
        looks_out = references(change) or any(
            isinstance(part, fx.Giver) or part == fx.Named() for part in quoted
        )
        return not looks_out and all(value is None or isinstance(value, fx.Number) for value in values)
    return all(isinstance(part, fx.Number | fx.Stated) for part in change.children())


def reads_power_or_text(node: fx.Node) -> bool:
    """Whether the node looks at power, armor, keywords or abilities, which most modifiers alter."""
    if isinstance(node, fx.Having | fx.Total) and node.quantity in _ALTERED:
        return True
    if isinstance(
        node, fx.Ranked | fx.WithKeyword | fx.WithAbility | fx.GainTextBox | fx.Held | fx.ThatValue
    ):
        return True
    if isinstance(node, fx.Stated | fx.ValuesOf | fx.EveryValue | fx.Commonest) and node.attribute in (
        "power",
        "keyword",
        "parity",
    ):
        return True
    return any(reads_power_or_text(child) for child in node.children() if _bears_on(node, child))


def _bears_on(node: fx.Node, child: fx.Node) -> bool:
    """Effects and quoted abilities look at the game in their own time."""
    return isinstance(child, fx.Keyword) or not (isinstance(node, fx.Grant) or isinstance(child, fx.Effect))
