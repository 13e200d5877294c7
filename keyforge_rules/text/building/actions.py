"""What verbs of all sorts share."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.narrowing import is_single
from keyforge_rules.text.trees import contains

_NO_MATTER = (fx.All(), fx.UpTo(most=fx.All()))
"""Amounts that come to the same, whether they are taken from each card or from them all."""


def all_such(cards: fx.Cards) -> fx.Cards:
    """Something divided "among any number of creatures" is divided among them all."""
    require(not (isinstance(cards, fx.Pick) and cards.alike))
    require(not is_single(cards) and not contains(cards, drafts.Alternatives))
    require(not isinstance(cards, drafts.OwnName | drafts.ThisCard))
    return cards.among if isinstance(cards, fx.Pick) and cards.count is None else cards


@builds
def in_order(effects: tuple[fx.Effect, ...]) -> fx.Effect:
    return effects[0] if len(effects) == 1 else fx.Sequence(effects=effects)


def require_each(cards: fx.Holder, amount: fx.Amount, at: Phrase | None) -> None:
    """In "move 3 æmber from friendly creatures", that may be so much from each, or in all."""
    counted = isinstance(cards, fx.Pick) and cards.count != fx.ONE
    several = amount != fx.ONE and (counted or getattr(cards, "plural", False))
    words = at.words if at and (several or isinstance(cards, fx.Each)) and amount not in _NO_MATTER else []
    require(
        {"creatures", "artifacts", "cards", "them"}.isdisjoint(words) or not ALL.isdisjoint(words),
        'This may be so much for each of these cards, or in all. Write "each", or "a".',
    )
