"""Binding what "other", "another" and "additional" set aside."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import mentions
from keyforge_rules.text.meaning.antecedents import Filters
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.implied_cards import shown_group
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    is_out_of_play,
    side_in,
)
from keyforge_rules.text.trees import changed, contains


def other(cx: Context, site: Site) -> Found | None:
    """The cards that were spoken of and that the description would otherwise take in; or the card itself."""
    if each := mentions.described_card(site):
        return Found(fx.Those(of=each.label))
    described, word = site.enclosing(fx.Each), site.node
    if word.definite and described and (picked := _other_of_the_group(cx, site, described)):
        return picked
    set_aside = _set_aside(cx, site, described)
    if (event := site.enclosing(fx.Event)) and event.node.acts == ("play",):  # "after you play another card"
        set_aside = [one for one in set_aside if not _is_only_handled(one)]
    # A ward may have saved one: it is among the "remaining" cards, but is not an "additional" one.
    gone = all(
        one.is_self
        or mentions.is_from_a_pile(one.site, one.known)
        or (word.survivors and mentions.has_left_play(one.site))
        for one in set_aside
    )
    if (
        word.if_any
        and (gone or (word.survivors and _all_were_hit(site, set_aside)))
        and (denial := site.enclosing(fx.Non))
    ):
        cx.rewrite(denial, lambda _: fx.Both(filters=()))
        return Found(fx.THIS)
    said = [one for one in described.node.where if not contains(one, drafts.ImpliedHand)] if described else []
    if described and len(said) == 1 and (sorted_out := _sorted_out(cx, site)):
        # "For each creature discarded this way, …. For each other card, …"
        whole = next(one for one in sorted_out.known if isinstance(one, drafts.OutOf))
        kinds = tuple(cx.bound(one) for one in sorted_out.known if one is not whole)
        cx.rewrite(described, lambda each: changed(each, where=(cx.bound(whole), fx.Non(filters=kinds))))
        return Found(fx.THIS, (sorted_out.site,))
    if word.back:  # "a third creature"
        return Found(set_aside[0].cards) if len(set_aside) > word.back else None
    if set_aside and not all(one.is_self for one in set_aside):
        *earlier, latest = set_aside
        if earlier and (denial := site.enclosing(fx.Non)):
            more = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in earlier)
            cx.rewrite(denial, lambda last: fx.Both(filters=(*more, last)))
        return Found(latest.cards, [one.site for one in set_aside])
    in_a_loop = site.is_under(drafts.Per, "effect") or site.is_under(fx.Times, "effect")
    if word.each_time and in_a_loop and (denial := site.enclosing(fx.Non)):
        cx.rewrite(denial, lambda _: drafts.Picking(how="fresh"))
    if (
        described
        and side_in(described.node.where) == fx.OPPONENT
        and CREATURE in described.node.where
        and _is_in_own_attack(cx, site)
        and not any(isinstance(mentions.first_verb(one.site), fx.TakeControl) for one in set_aside)
    ):
        return Found(fx.Foe(of=cx.scope.this("creature")))
    return Found(cx.scope.this("creature" if described and CREATURE in described.node.where else "upgrade"))


def _is_only_handled(card: Noted) -> bool:
    """Whether it was drawn, stunned or the like, and neither played nor singled out."""
    verb = card.site.node if isinstance(card.site.node, fx.Draw) else mentions.first_verb(card.site)
    return isinstance(verb, fx.PlayerVerb) and not isinstance(verb, fx.Play | fx.Choose)


def _is_in_own_attack(cx: Context, site: Site) -> bool:
    """There, "another enemy creature" is other than the one attacked."""
    if event := cx.event_around(site):
        own = isinstance(event.node.cards, mentions.NAMED_OUTRIGHT)
        return own and event.node.acts == ("fight",) and not site.is_within(event)
    label = site.enclosing(fx.Timed)
    return label is not None and {"fight", "before fight"}.issuperset(label.node.timings)


def _other_of_the_group(cx: Context, site: Site, described: Site) -> Found | None:
    """In "choose 3 creatures. Destroy one. Stun the other creatures", they are among the three."""
    seen = cx.seen_from(site)
    group = shown_group(seen)
    if (
        group is None
        or contains(described.node, drafts.OutOf)
        or mentions.is_from_a_pile(group.site, group.known)
    ):
        return None
    taken = [
        one for one in seen if one.is_sample and not one.points_back and one.site.start > group.site.start
    ]
    if not taken or not group.is_a(one for one in described.node.where if not contains(one, drafts.Other)):
        return None
    tests = (
        drafts.OutOf(cards=group.cards),
        *(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in taken),
    )
    cx.rewrite(described, lambda each: changed(each, where=tests))
    return Found(taken[-1].cards, [group.site])


def _all_were_hit(site: Site, earlier: list[Noted]) -> bool:
    """Whether the "remaining" cards must be survivors of damage. Raises if they may be those not hit."""
    hit = [one for one in earlier if isinstance(mentions.first_verb(one.site), fx.DealDamage | fx.Use)]
    described = site.enclosing(fx.Each)
    said = unlabelled(described.node).where if described else ()
    every = (one.site.node for one in hit if type(one.site.node) is fx.Each)
    if any(set(unlabelled(each).where) <= set(said) for each in every):
        return True
    if hit:
        raise refusal(
            'This may be those that survive, or the others. Write "each" or "each other".', site.node
        )
    return False


def _sorted_out(cx: Context, site: Site) -> Noted | None:
    """The last cards that were picked out by their kind from those that a verb affected."""
    earlier = [one for one in cx.mentions if one.site.start < site.start and not site.is_within(one.site)]
    kinds = [one for one in earlier if isinstance(one.site.node, fx.Each) and len(one.known) > 1]
    found = [one for one in kinds if any(type(test) is drafts.OutOf for test in one.known)]
    return found[-1] if found and found[-1].sentence >= site.sentence - 1 else None


def _set_aside(cx: Context, site: Site, described: Site | None) -> list[Noted]:
    """The latest cards that could be mistaken for these, and all that belong with them."""
    seen, where = cx.seen_from(site), described.node.where if described else ()
    anchors = [one.cards for one in seen if described and one.site.is_within(described)]
    rivals: list[Noted] = []
    for one in seen:
        if not one.rank and one.cards not in anchors and _could_overlap(one, where):
            one = one.group if one.group and one.group in seen else one
            rivals = [earlier for earlier in rivals if not earlier.is_same(one)] + [one]
    if not rivals:
        return []
    *earlier, latest = rivals
    all_others = described is not None and mentions.is_whole_phrase(described)
    kept = [latest]
    for one in reversed(earlier):
        if one.in_test or mentions.has_left_play(one.site) or (one.one_by_one and not one.is_group):
            continue
        if latest.is_sample and not one.is_sample:
            break
        chained = site.node.back or _is_another(cx, kept[0])
        beside = one.clause == latest.clause or (one.only_chosen and latest.only_chosen)
        if one.is_self and all_others and one.sentence == latest.sentence and not latest.only_chosen:
            beside = beside or isinstance(mentions.first_verb(one.site), fx.CardVerb)
        if beside or (not one.is_self and (all_others or chained)):
            kept.insert(0, one)
    return kept


def _is_another(cx: Context, mention: Noted) -> bool:
    """Whether the cards were themselves brought up as "another", so that the next is a third."""
    first = next(one for one in cx.mentions if one.is_same(mention))
    return contains(first.site.node, drafts.Other)


def _could_overlap(mention: Noted, where: Filters) -> bool:
    if mention.is_self:
        return True
    sides = {side_in(where), side_in(mention.known)} - {None}
    if len(sides) > 1 and isinstance(mentions.first_verb(mention.site), fx.TakeControl):
        sides = set()  # it has changed sides since it was described
    elsewhere = _out_of_play(mention.known) and not _out_of_play(where)
    typed_alike = mention.is_a(one for one in where if isinstance(one, fx.OfType))
    return len(sides) < 2 and not elsewhere and (typed_alike or mention.is_group)


def _out_of_play(where: Filters) -> bool:
    return is_out_of_play(where) or any(isinstance(one, drafts.OutOf) for one in where)
