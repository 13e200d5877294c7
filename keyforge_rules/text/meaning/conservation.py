"""The guard on lowering: whatever the words said is still there afterwards, or the ability is refused.

The passes move things about, copy them and wrap them, but none has reason to lose a verb, a test or a number.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.base import KINDS
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.trees import nodes_in

_KEPT = (
    fx.PlayerVerb, fx.Change, fx.Keyword, fx.Cannot, fx.Must, fx.Limit, fx.Cost, fx.Allow, fx.KeyCost,
    fx.HandSize, fx.OfType, fx.OfHouse, fx.OfTrait, fx.Named, fx.InState, fx.WithKeyword, fx.WithAbility,
    fx.Having, fx.Sharing, fx.Beside, fx.Between, fx.AttachedTo, fx.Ranked, fx.Top, fx.Total, fx.Number,
    fx.Fraction, fx.Bounded, fx.Excess, fx.Sum, fx.UpTo, fx.TideIs, fx.PlayerIs, fx.Parity, fx.Overlap,
    fx.Until, fx.Repeat,
)  # fmt: skip
_KEPT_KINDS = frozenset(kind for kind in KINDS.values() if issubclass(kind, _KEPT))
_BECOME_FIELDS = ("left flank", "right flank", "attacking")
"""States that turn into a field of the event, or that go without saying."""


def check_nothing_is_lost(draft: fx.Node, lowered: Iterable[fx.Node]) -> None:
    """Raises `MeaningError` if some part of the draft is in none of the abilities made from it."""
    said = [(_fact(node), node) for node in nodes_in(draft) if type(node) in _KEPT_KINDS]
    missing: Counter[tuple[object, ...] | None] = Counter(fact for fact, _ in said if fact)
    if not missing:
        return
    missing.subtract(_fact(node) for one in lowered for node in nodes_in(one) if type(node) in _KEPT_KINDS)
    for fact in +missing:
        message = "Part of this would be left out: these phrases cannot be used together."
        raise refusal(message, dict(said)[fact])


def _fact(node: Any) -> tuple[object, ...] | None:
    """The node's kind with its own words and numbers, unless it may go without saying."""
    if node == fx.ONE or node.__dict__.get("state") in _BECOME_FIELDS:
        return None
    own = (value for name, value in node.__dict__.items() if type(value) in (str, int) and name != "label")
    return (type(node),) if isinstance(node, fx.PlayerVerb) else (type(node), *own)
