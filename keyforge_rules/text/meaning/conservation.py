"""The guard on lowering: whatever the words said is still there afterwards, or the ability is refused.

The passes move things about, copy them and wrap them, but none has reason to lose a verb, a test or a number.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.trees import nodes_in

_KEPT = (
    fx.PlayerVerb, fx.Change, fx.Keyword, fx.Cannot, fx.Must, fx.Limit, fx.Cost, fx.Allow, fx.KeyCost,
    fx.HandSize, fx.OfType, fx.OfHouse, fx.OfTrait, fx.Named, fx.InState, fx.WithKeyword, fx.WithAbility,
    fx.Having, fx.Sharing, fx.Beside, fx.Between, fx.AttachedTo, fx.Ranked, fx.Top, fx.Total, fx.Number,
    fx.Fraction, fx.Bounded, fx.Excess, fx.Sum, fx.UpTo, fx.TideIs, fx.PlayerIs, fx.Parity, fx.Overlap,
    fx.Until, fx.Repeat, fx.Extreme,
)  # fmt: skip
_BECOME_FIELDS = ("left flank", "right flank", "attacking")
"""States that turn into a field of the event, or that go without saying."""


def check_nothing_is_lost(draft: fx.Node, lowered: Iterable[fx.Node]) -> None:
    """Raises `MeaningError` if some part of the draft is in none of the abilities made from it."""
    said = nodes_in(draft, *_KEPT)
    facts = [*map(_fact, said)]
    kept = [_fact(node) for one in lowered for node in nodes_in(one, *_KEPT)]
    kept += [(fx.TakeControl,)] * facts.count(
        (fx.SetController,)
    )  # "you control it this turn" stands for one
    for fact in facts if facts != kept else ():
        if fact and facts.count(fact) > kept.count(fact):
            message = "Part of this would be left out: these phrases cannot be used together."
            raise refusal(message, dict(zip(facts, said, strict=True))[fact])


def _fact(node: Any) -> tuple[object, ...] | None:
    """The node's kind with its own words and numbers, unless it may go without saying."""
    if isinstance(node, drafts.Draft):
        return None
    if isinstance(node, fx.PlayerVerb):
        return (type(node),)
    if node == fx.ONE or node.__dict__.get("state") in _BECOME_FIELDS:
        return None
    own = [value for name, value in node.__dict__.items() if type(value) in (str, int) and name != "label"]
    return fx.Ranked if type(node) is fx.Extreme else type(node), *own
