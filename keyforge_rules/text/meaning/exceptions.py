"""What is excepted is looked for wherever the cards are that it is excepted from."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import description_of, narrowed
from keyforge_rules.text.trees import changed, contains, rewritten, with_replaced


def with_exceptions_placed(ability: fx.Ability) -> fx.Ability:
    """In "discard each card except Mars cards", the Mars cards are those in hand, and not those in play."""
    used = used_in(ability) if contains(ability, fx.Except) else set()

    def placed(node: fx.Except) -> fx.Cards:
        kept, spared = node.cards, description_of(node.but)
        if not (isinstance(kept, fx.Each) and spared) or spared.zones or spared.among:
            return node
        if node.but is not spared and (said := _said_only_of(kept, spared, used)):
            node = with_replaced(node, spared, spared := changed(spared, where=(*spared.where, *said)))
        if kept.among is None and all(zone.pile == "play" for zone in kept.zones):
            return node
        if node.but is spared and spared.label not in used:
            rest = narrowed(kept, fx.Non(filters=spared.where)) if spared.where else node
            return changed(rest, label=node.label or kept.label)
        there = (*kept.zones, *filter(None, [kept.among]))
        if not all(_can_be_said_again(one, used) for one in there):
            raise refusal("Say where the excepted cards are.", node, "ambiguous")
        return with_replaced(
            node, spared, changed(spared, zones=tuple(map(unlabelled, kept.zones)), among=kept.among)
        )

    whole: fx.Ability = rewritten(ability, placed, fx.Except)
    return whole


def _said_only_of(kept: fx.Each, spared: fx.Each, used: set[int]) -> tuple[fx.Filter, ...]:
    """In "each enemy creature except the most powerful creature", that is the most powerful of those."""
    bare = all(isinstance(one, fx.OfType) and one in kept.where for one in spared.where)
    plain = (unlabelled(one) for one in kept.where if _can_be_said_again(one, used))
    return tuple(one for one in plain if bare and one not in spared.where and kept.label not in used_in(one))


def _can_be_said_again(node: fx.Node, used: set[int]) -> bool:
    return used.isdisjoint(defined_in(node)) and not contains(node, fx.Pick, fx.PickPlayer, fx.PickValue)
