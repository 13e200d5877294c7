"""Replacing each reference in a draft with what it stands for.

One that stands for nothing is an error, and so is one that could stand for either of two things.
"""

from __future__ import annotations

from collections.abc import Callable

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import (
    amounts_done,
    card_references,
    counterparts,
    fighters,
    implied_cards,
    mentions,
    noting,
    others,
    outcomes,
    pronouns,
    rivals,
    success,
    term_references,
)
from keyforge_rules.text.meaning.context import Context, Found, Scope
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.trees import contains, nodes_in

_RESOLVERS: dict[type, Callable[[Context, Site], Found | None]] = {
    drafts.ThisCard: card_references.this_card,
    drafts.BeingThis: card_references.being_this,
    drafts.Pronoun: pronouns.pronoun,
    drafts.Definite: card_references.definite,
    drafts.Fought: fighters.fought,
    drafts.Wielder: fighters.wielder,
    drafts.Other: others.other,
    drafts.Counterpart: counterparts.counterpart,
    drafts.Anchor: counterparts.anchor,
    drafts.Rest: implied_cards.rest,
    drafts.ImpliedHand: implied_cards.implied_hand,
    drafts.Result: outcomes.result,
    drafts.Overkilled: fighters.overkilled,
    drafts.AmountDone: amounts_done.amount,
    drafts.ThatAmber: amounts_done.amber,
    drafts.Difference: amounts_done.difference,
    drafts.DidVerb: success.did_verb,
    drafts.DidIt: success.did_it,
    drafts.PlayerPronoun: term_references.player,
    drafts.FormerController: term_references.former_controller,
    drafts.ThoseValues: term_references.values,
    drafts.ThatZone: term_references.zone,
}
_ASKING_AFTER_A_VERB = (drafts.Result, drafts.AmountDone)
_LOOKING_BACK = (*_RESOLVERS, fx.Top, fx.LookAt, fx.Reveal, fx.Count)


class Binder(Context):
    """Binds one ability. `links` pairs the labels of references and antecedents; `unbound` has the rest."""

    def __init__(self, draft: fx.Node, scope: Scope, wording: Wording) -> None:
        super().__init__(draft, scope, wording)
        self.links: list[tuple[int, int]] = []
        self.unbound: list[int | None] = []
        for site in _inner_words_first(self.sites) if _looks_back(draft, wording) else ():
            if resolver := _RESOLVERS.get(type(site.node)):
                self._settle(site, resolver(self, site))
            elif isinstance(site.node, drafts.OwnName):
                noting.note_self(self, site)
            elif mentions.speaks_of_cards(site):
                implied_cards.counted_among_those_handled(self, site)
                implied_cards.among_those_shown(self, site)
                implied_cards.check_all_such_are_meant(self, site)
                implied_cards.check_place_is_clear(self, site)
                noting.note_first(self, site)

    def _settle(self, site: Site, found: Found | None) -> None:
        label = site.node.label
        if found is None:
            self.unbound.append(label)
        elif label is not None:
            rivals.check_own_or_each_players(self, site, found.origins)
            self.meanings[type(site.node), label] = found.meaning
            self.links += [(label, one.node.label) for one in found.origins if one.node.label is not None]


def _looks_back(draft: fx.Node, wording: Wording) -> bool:
    """Whether any of its words could depend on earlier ones, as a reference or a later "the …" can."""
    if contains(draft, *_LOOKING_BACK):
        return True
    in_steps = contains(draft, drafts.Paragraph, fx.Sequence)
    return in_steps and any(map(wording.is_definite, nodes_in(draft, fx.Each)))


def _inner_words_first(sites: list[Site]) -> list[Site]:
    """In "put into their hand this way", whose hand that is must be known before the verb is looked for."""
    order: list[Site] = []
    for site in sites:
        if type(site.node) in _ASKING_AFTER_A_VERB and any(True for _ in site.node.children()):
            order += [one for one in sites if one.is_within(site)]
        order.append(site)
    return list(dict.fromkeys(order))
