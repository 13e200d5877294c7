"""Whether "everything" and "anything" are creatures or any cards, by what the sentence says of them."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import fitness
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import CREATURE, is_out_of_play
from keyforge_rules.text.trees import changed, nodes_in

_ARTIFACT = fx.OfType(type="artifact")
_CREATURES_ACTS = frozenset(
    ("fight", "reap", "damage", "heal", "stun", "unstun", "enrage", "ward", "capture")
)
_ANY_CARDS_ACTS = frozenset(("play", "discard", "draw", "archive", "purge", "reveal", "use"))


def with_kind_of_thing(site: Site, _earlier: list[Site]) -> fx.Node:
    """The description with its noun. Raises `MeaningError` if it could be either."""
    each: fx.Each = site.node
    gap = next(one for one in each.where if isinstance(one, drafts.Thing))
    own = tuple(one for one in each.where if one is not gap)
    uses = fitness.verbs_on(site)
    if gap.any_one and not site.enclosing(fx.Event, fx.Condition):
        raise refusal('This may be one card or all of them. Write "a" or "each".', each, "ambiguous")
    said = [node for one in uses if isinstance(one, drafts.Has | drafts.About) for node in nodes_in(one)]
    acts = {act for one in (*uses, *said) if isinstance(one, fx.Event) for act in one.acts}
    placed = is_out_of_play(own) or any(isinstance(one, drafts.OutOf) for one in own)
    if placed or (acts and acts <= _ANY_CARDS_ACTS):
        return changed(each, where=own)
    only_creatures = (
        not fitness.can_take(uses, (_ARTIFACT,))
        or (acts and acts <= _CREATURES_ACTS)
        or any(map(fitness.is_of_creatures, (*nodes_in(each), *said, *uses)))
    )
    if not only_creatures:
        raise refusal('Say which cards these are, as in "each creature" or "a card".', each, "ambiguous")
    return changed(each, where=(CREATURE, *own))
