"""A test that leans on an earlier one, or on the last verb: "if it is not", "if there are none"."""

from __future__ import annotations

from itertools import pairwise

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.drafts import SOMEONE
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.inheriting import copy_of
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.omitted_nouns import noun_phrases
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import (
    all_of,
    description_of,
    said_of,
)
from keyforge_rules.text.trees import contains, filled, nodes_in

_OF_WHAT_IS_ON_CARDS = (fx.MoveCounters, fx.RemoveCounters, fx.Capture, fx.Heal, fx.Total)
_NONE = fx.Number(value=0)


def with_quality(site: Site, earlier: list[Site]) -> fx.Node | None:
    """For "if it is not": what a card was last tested for."""
    tests = [one.node for one in earlier if type(one.node) is fx.Is]
    plain = tests and not any(contains(one, drafts.Referring, fx.Non) for one in tests[-1].where)
    return unlabelled(all_of(tests[-1].where)) if plain else None


def with_state(site: Site, earlier: list[Site]) -> fx.Node | None:
    """For "if they are too": the state that a player was last tested for, if it was the whole test."""
    tests = [one for one in earlier if isinstance(one.node, fx.PlayerIs | fx.Compare | fx.Is | fx.Exists)]
    if not tests or type(tests[-1].node) is not fx.PlayerIs:
        return None
    last = tests[-1]
    is_alone = not any(one.sentence == last.sentence for one in tests[:-1])
    agrees = bool(last.enclosing(fx.Not)) == bool(site.enclosing(fx.Not)) or not site.node.too
    return fx.PlayerIs(player=SOMEONE, state=last.node.state) if is_alone and agrees else None


def with_cards_lacking(site: Site, earlier: list[Site]) -> fx.Node | None:
    """For "if there are none": that the last sentence had nothing to act on."""
    asked: drafts.NoneSuch = site.node
    phrases = [one for one in noun_phrases(earlier) if one.sentence == site.sentence - 1]
    if asked.verb:
        phrases = [one for one in phrases if getattr(mentions.first_verb(one), "kind", None) == asked.verb]
    emptied = [one for one in earlier if one.sentence == site.sentence - 1 and _takes_all_there_is(one.node)]
    if emptied and not asked.verb:  # "Remove all damage from a creature. If there was none, …"
        verb = emptied[-1].node
        of_several = any(type(one.node) is fx.Each for one in phrases)
        if of_several or isinstance(verb, fx.Capture) or len(emptied) > 1 or verb.label is None:
            raise refusal("This may be the cards, or what is taken. Say which.", asked, "ambiguous")
        return fx.Compare(left=fx.ThatAmount(of=verb.label), comparison="==", right=_NONE)
    last = [one.node for one in earlier if one.sentence == site.sentence - 1]
    if not asked.verb and any(isinstance(node, _OF_WHAT_IS_ON_CARDS) for node in last):
        raise refusal("This may be the cards, or what is on them. Say which.", asked, "ambiguous")
    if len(phrases) != 1 or not description_of(phrases[0].node) or phrases[0].enclosing(fx.Condition):
        return None
    where, said = copy_of(phrases[0], asked.label), said_of(phrases[0].node)
    clause = phrases[0].enclosing(drafts.Does)
    doer = unlabelled(clause.node.player) if clause else None
    if asked.verb and doer in (fx.YOU, fx.OPPONENT):
        shown = any(isinstance(one.node, fx.Reveal | fx.LookAt | fx.Search) for one in earlier)
        if not shown:  # or else "a card" may be one of those
            hand = fx.Zone(pile="hand", player=drafts.DOER)
            where, said = (tuple(filled(one, drafts.ImpliedHand, hand) for one in it) for it in (where, said))
        where, said = (tuple(filled(one, drafts.Doer, doer) for one in it) for it in (where, said))
    leaning = (part for one in said for part in nodes_in(one, drafts.Referring, drafts.Doer))
    if not all(isinstance(part, drafts.OwnName | drafts.ThisCard) for part in leaning):
        return None
    theirs = doer == fx.OPPONENT or any(contains(one, fx.Opponent) for one in said)
    if {"yours": doer != fx.YOU, "theirs": not theirs}.get(asked.whose or ""):
        return None
    if not set(asked.called) <= set(map(unlabelled, said)):
        return None
    return drafts.Already(
        condition=fx.Not(condition=fx.Exists(cards=fx.Each(where=where, label=site.node.label)))
    )


def _takes_all_there_is(node: fx.Node) -> bool:
    return isinstance(node, fx.MoveCounters | fx.RemoveCounters | fx.Capture) and node.amount == fx.All()


def check_again_has_a_first(draft: fx.Ability, wording: Wording) -> None:
    """With no use before it, "it cannot reap again this turn" may leave it a first time, or not."""
    for lasting in nodes_in(draft, fx.Lasting):
        if ("again", "this") in pairwise(wording.sentence_of(lasting)):
            is_used = not {"reap", "fight", "action", "omni"}.isdisjoint(getattr(draft, "timings", ()))
            if not (is_used or contains(draft, fx.Triggered, fx.Use, fx.Play, fx.Forge, fx.Ready)):
                raise refusal('Nothing here does it a first time. Leave out "again".', lasting, "ambiguous")
