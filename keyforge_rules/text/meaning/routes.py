"""Which verbs "put into your hand this way" and "discarded from their deck this way" are about."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import term_references
from keyforge_rules.text.meaning.context import Context
from keyforge_rules.text.meaning.mentions import Site, clause_of
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import opponent_of, said_of

_ANYONE = (fx.OwnerOf, fx.PickPlayer, fx.EachPlayer)
_SINGLE = ("ward", "stun", "enrage")
_TAKING_OFF = (fx.RemoveCounters, fx.Heal, fx.LoseArmor)


def on_route(cx: Context, site: Site, verbs: list[Site]) -> tuple[list[Site], tuple[fx.Filter, ...]]:
    """Those of the verbs that used the pile which the words name, and the test of whose cards did."""
    said: drafts.Result = site.node
    pile = said.to or said.source
    if pile is None:
        return verbs, ()
    verbs = [verb for verb in verbs if (_goes_there if said.to else _comes_from_there)(cx, verb, said)]
    if pile.player is None or isinstance(pile.player, _ANYONE):
        return verbs, ()
    owner = unlabelled(cx.bound(pile.player))
    named = [verb.node.to.player if said.to and isinstance(verb.node, fx.Put) else None for verb in verbs]
    if pile.pile != "deck" and all(isinstance(player, fx.You | fx.Opponent) for player in (owner, *named)):
        return [verb for verb in verbs if unlabelled(verb.node.to.player) == owner], ()
    return verbs, (fx.OwnedBy(player=owner),)


def at_holder(cx: Context, site: Site, verbs: list[Site]) -> list[Site]:
    """For "æmber placed on it this way": those of the verbs that were done to just that card or pool."""
    said: drafts.AmountDone = site.node
    if said.holder is None:
        return verbs
    holder = unlabelled(cx.bound(said.holder))
    if isinstance(holder, fx.Each):  # where it was done to no others, the description adds nothing
        return [verb for verb in verbs if set(holder.where) <= _said_of_holders(cx, verb, said.link)]
    return [verb for verb in verbs if holder in _holders(cx, verb, said.link)]


def one_for_each_card(cx: Context, site: Site, verbs: list[Site]) -> fx.Amount | None:
    """A card has one ward at most, so the wards removed from some of the cards are as many as those."""
    said: drafts.AmountDone = site.node
    if not (isinstance(said.holder, fx.Each) and said.unit in _SINGLE and len(verbs) == 1):
        return None
    verb = verbs[0]
    if not (isinstance(verb.node, fx.RemoveCounters) and verb.node.counter and said.link == "from"):
        return None
    return fx.Count(cards=fx.Each(among=fx.Those(of=verb.node.label), where=said.holder.where))


def _said_of_holders(cx: Context, verb: Site, link: str) -> set[fx.Filter]:
    holders = _holders(cx, verb, link)[:1]
    if getattr(verb.node, "splash", None) or not (holders and isinstance(holders[0], fx.Cards)):
        return set()
    return set(said_of(holders[0]))


def _holders(cx: Context, verb: Site, link: str) -> list[fx.Node]:
    """Where the verb put something, or with the link "from" where it took it."""
    node = verb.node
    if isinstance(node, fx.MoveCounters):
        holder = node.source if link == "from" else node.to
    elif isinstance(node, fx.Steal):
        doer = term_references.doer_of(cx, verb)
        return [opponent_of(doer) if link == "from" else doer] if doer else []
    elif isinstance(node, fx.CardVerb) and (link == "from") == isinstance(node, _TAKING_OFF):
        holder = clause_of(verb).node.cards
    else:
        return []
    return [unlabelled(cx.bound(holder)), fx.Those(of=holder.label or 0)]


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
