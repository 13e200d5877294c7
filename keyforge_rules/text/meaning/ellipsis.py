"""Filling in what a sentence leaves out because it has just been said. This comes before binding.

"Another one" gets the latest noun, "if they have 7 or more" the latest thing that a player was said to have,
and "remove them" the latest kind of counter.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SAME_COUNTER
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.omitted_amounts import lacking_before, with_stock
from keyforge_rules.text.meaning.omitted_counters import with_counter
from keyforge_rules.text.meaning.omitted_nouns import (
    check_damage_is_added,
    is_random_again,
    more_from_the_top,
    with_noun,
    with_noun_for_number,
    with_size_checked,
    with_token,
)
from keyforge_rules.text.meaning.omitted_tests import with_cards_lacking, with_quality, with_state
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.things import with_kind_of_thing
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.trees import changed, nodes_in, with_replaced

_OF_COUNTERS = (fx.AddCounters, fx.RemoveCounters, fx.MoveCounters)
_FILLERS: dict[type, Callable[[Site, list[Site]], fx.Node | None]] = {
    drafts.SameStock: with_stock,
    drafts.SameState: with_state,
    drafts.SameQuality: with_quality,
    drafts.NoneSuch: with_cards_lacking,
}
_MAY_LACK_WORDS = {
    fx.MakeToken,
    fx.Each,
    fx.Pick,
    fx.Having,
    fx.Total,
    drafts.Rest,
    drafts.SameStock,
    drafts.SameQuality,
    drafts.SameState,
    drafts.NoneSuch,
    *_OF_COUNTERS,
}


def filled_in(draft: fx.Ability, wording: Wording) -> fx.Ability:
    """The draft with nothing left out. Raises `MeaningError` if no earlier words supply it."""
    while lacks_words(draft):
        sites = mentions.sites_in(draft, wording.sentence_starts)
        site, filler = next((one, filler) for one in sites if (filler := _filler_for(one.node)))
        earlier = [one for one in sites if one.start < site.start and not site.is_within(one)]
        if filler is with_counter:  # "put a counter on each creature that does not have one"
            earlier += [one for one in sites if site.is_within(one) and type(one.node) is fx.AddCounters]
        earlier = [one for one in earlier if not mentions.is_other_option(one, site)]
        whole: fx.Node | None
        if filler is with_noun and site.parent and (top := more_from_the_top(site.parent, earlier)):
            site, whole = site.parent, top
        else:
            whole = filler(site, earlier)
        if whole and filler is with_noun:
            check_damage_is_added(site, whole, earlier, wording)
        pick = site.parent
        if whole and filler is with_noun and pick and is_random_again(pick, earlier):
            site, whole = pick, changed(pick.node, among=whole, random=True)
        if whole and filler is with_stock and (test := lacking_before(site, earlier)):
            site, whole = test, drafts.Already(condition=with_replaced(test.node, site.node, whole))
        if whole is None:
            raise refusal("Nothing before this says what it is about.", site.node, "unbound-reference")
        draft = with_replaced(draft, site.node, whole)
    return draft


def lacks_words(draft: fx.Ability) -> bool:
    """Whether anything in it is left out."""
    return any(_filler_for(node) for node in nodes_in(draft) if type(node) in _MAY_LACK_WORDS)


def _filler_for(node: Any) -> Callable[[Site, list[Site]], fx.Node | None] | None:
    kind = type(node)
    if kind is fx.Each:
        if any(type(one) is drafts.Thing for one in node.where):
            return with_kind_of_thing
        return with_noun if any(type(one) is drafts.SameKind for one in node.where) else None
    if kind is fx.Pick:
        return with_noun_for_number if type(node.among) is drafts.Rest and node.among.bare else None
    if kind is drafts.Rest:
        return with_size_checked if node.size else None
    if kind is fx.MakeToken:
        return with_token if node.name == drafts.SAME_TOKEN else None
    if kind in _FILLERS:
        return _FILLERS[kind]
    if kind is fx.Having or kind is fx.Total:
        return with_counter if node.name == SAME_COUNTER else None
    return with_counter if kind in _OF_COUNTERS and node.counter == SAME_COUNTER else None
