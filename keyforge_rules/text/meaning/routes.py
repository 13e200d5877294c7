"""Which verbs "put into your hand this way" and "discarded from their deck this way" are about."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import term_references
from keyforge_rules.text.meaning.context import Context
from keyforge_rules.text.meaning.mentions import Site, clause_of
from keyforge_rules.text.meaning.rewriting import refusal

_ANYONE = (fx.OwnerOf, fx.PickPlayer, fx.EachPlayer)


def on_route(cx: Context, site: Site, verbs: list[Site]) -> tuple[list[Site], tuple[fx.Filter, ...]]:
    """Those of the verbs that used the pile which the words name, and the test of whose cards did."""
    said: drafts.Result = site.node
    pile = said.to or said.source
    if pile is None:
        return verbs, ()
    verbs = [verb for verb in verbs if (_goes_there if said.to else _comes_from_there)(cx, verb, said)]
    if pile.player is None or isinstance(pile.player, _ANYONE):
        return verbs, ()
    owner = _owner(cx, cx.child(cx.child(site, "to" if said.to else "source"), "player"))
    if pile.pile == "archives" and said.to and all(getattr(verb.node, "to", pile).player for verb in verbs):
        into_named = [verb for verb in verbs if isinstance(verb.node, fx.Put)]
        if into_named == verbs:  # archives can hold the other player's cards
            return [verb for verb in verbs if unlabelled(cx.bound(verb.node.to.player)) == owner], ()
    return verbs, (fx.OwnedBy(player=owner),)


def _owner(cx: Context, player: Site | None) -> fx.Player:
    """It may come later in the words than the verb does, and so not be bound yet."""
    assert player is not None
    found = term_references.player(cx, player) if isinstance(player.node, drafts.PlayerPronoun) else None
    owner = unlabelled(found.meaning if found else cx.bound(player.node))
    assert isinstance(owner, fx.Player)
    return owner


def _goes_there(cx: Context, verb: Site, said: drafts.Result) -> bool:
    node, pile = verb.node, said.to
    if not isinstance(node, fx.Put) or pile is None:
        return True
    same_host = unlabelled(cx.bound(node.to.host or fx.THIS)) == unlabelled(cx.bound(pile.host or fx.THIS))
    return node.to.pile == pile.pile and said.position in (None, node.position) and same_host


def _comes_from_there(cx: Context, verb: Site, said: drafts.Result) -> bool:
    cards = clause_of(verb).node.cards
    piles = {node.pile for node in cx.bound(cards).walk() if isinstance(node, fx.Zone)}
    if (
        not piles
        and isinstance(verb.node, fx.Discard | fx.Reveal)
        and not isinstance(cards, drafts.Referring)
    ):
        piles = {"hand"}
    if len(piles) != 1:
        raise refusal("Which of the cards came from this pile cannot be told.", said)
    return said.source is not None and piles == {said.source.pile}
