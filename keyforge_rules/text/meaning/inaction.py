"""Lowering "nothing happens" and "leave it there": a branch that does nothing is left out."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning.rewriting import in_order
from keyforge_rules.text.narrowing import CREATURE
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten


def without_inaction(ability: fx.Ability) -> fx.Ability:
    """The ability without its idle branches. One that cannot be left out stays, and so is refused."""
    if not contains(ability, drafts.Nothing):
        return ability
    first = next(iter(nodes_in(ability, fx.CardVerb)), None)

    def is_idle(effect: fx.Effect | None, test: fx.Condition | None = None) -> bool:
        if not isinstance(effect, drafts.Nothing):
            return False
        if effect.after == "flip":  # only a creature stays in the battleline (FLIP-5)
            return isinstance(first, fx.Flip) and isinstance(test, fx.Is) and CREATURE in test.where
        return effect.after is None or isinstance(first, fx.LookAt | fx.Reveal)

    def lowered(node: Any) -> Any:
        match node:
            case fx.If(then=fx.Sequence(effects=(opening, *rest))) if is_idle(opening, node.condition):
                return changed(node, then=in_order(rest))
            case fx.If() if is_idle(node.otherwise):
                return changed(node, otherwise=None)
            case fx.If(otherwise=fx.Effect() as usual) if is_idle(node.then, node.condition):
                return changed(node, condition=fx.Not(condition=node.condition), then=usual, otherwise=None)
            case fx.ChooseOne(options=(one, other)) if is_idle(one) != is_idle(other):
                return fx.May(effect=other if is_idle(one) else one, player=node.player, label=node.label)
            case fx.May(effect=fx.May() as inner) if inner.player == node.player:
                return changed(node, effect=inner.effect)
        return node

    result: fx.Ability = rewritten(ability, lowered)
    return result
