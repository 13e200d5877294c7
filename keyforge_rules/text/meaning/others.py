"""Binding what "other", "another" and "additional" set aside."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning import demands, mentions
from keyforge_rules.text.meaning.antecedents import Filters
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.implied_cards import shown_group
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.neighbors import as_they_stood
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    is_out_of_play,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, nodes_in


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
        if described and "other" in cx.wording.of(word):
            _keep_their_places(cx, site, described, set_aside)
        *earlier, latest = set_aside
        spared = [one.cards for one in earlier]
        if described and _spares_this_card_too(cx, site, described, set_aside):
            spared.insert(0, cx.scope.this("creature"))
        if spared and (denial := site.enclosing(fx.Non)):
            more = tuple(fx.Non(filters=(fx.Among(cards=cards),)) for cards in spared)
            cx.rewrite(denial, lambda last: fx.Both(filters=(*more, last)))
        return Found(latest.cards, [one.site for one in set_aside])
    in_a_loop = site.is_under(drafts.Per, "effect") or site.is_under(fx.Times, "effect")
    if word.each_time and not (in_a_loop or set_aside) and described and mentions.is_whole_phrase(described):
        raise refusal(
            'Say how they differ, as in "of different houses", or write "other".', word, "ambiguous"
        )
    if word.each_time and in_a_loop and (denial := site.enclosing(fx.Non)):
        cx.rewrite(denial, lambda _: drafts.Picking(how="fresh"))
    return Found(_left_unsaid(cx, site, described.node.where if described else (), set_aside))


def _keep_their_places(cx: Context, site: Site, described: Site, set_aside: list[Noted]) -> None:
    """A creature that slides into the gap is "another" neighbor, but not "the other" one."""
    if contains(described.node, fx.Beside) and "neighbors" not in cx.wording.of(described.node):
        cx.rewrite(
            described, lambda each: changed(each, where=as_they_stood(cx, site, each.where, set_aside))
        )


def _left_unsaid(cx: Context, site: Site, where: Filters, named: list[Noted]) -> fx.Cards:
    """The card itself, or an upgrade's creature. "Another enemy creature" in a fight is not that, though."""
    of_creatures = CREATURE in where or any(isinstance(one, fx.OfTrait) for one in where)
    taken = any(isinstance(mentions.first_verb(one.site), fx.TakeControl) for one in named)
    if side_in(where) == fx.OPPONENT and of_creatures and not taken:
        if _is_in_own_attack(cx, site):
            return fx.Foe(of=cx.scope.this("creature"))
        if cx.before(site, lambda node: "fight" in (getattr(node, "to", None), *getattr(node, "acts", ()))):
            raise refusal(
                "This may leave out the creature that fought, or none. Name it.", site.node, "ambiguous"
            )
    of_giver = cx.scope.kind != "granted" or "upgrade" in _types_in(where)
    return cx.scope.this("creature" if of_creatures else "upgrade" if of_giver else "card")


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
    """The cards spoken of that could be mistaken for these. Raises if it is unclear which are meant."""
    seen, where = cx.seen_from(site), described.node.where if described else ()
    anchors = [one.cards for one in seen if described and one.site.is_within(described)]
    rivals: list[Noted] = []
    for one in seen:
        if not one.rank and one.cards not in anchors and _could_overlap(cx, one, where):
            one = one.group if one.group and one.group in seen else one
            rivals = [earlier for earlier in rivals if not earlier.is_same(one)] + [one]
    if described is None or all(one.is_self for one in rivals):
        _check_none_was_tested_for(cx, site, seen, where)
        return rivals[-1:]
    rivals = _from_the_same_lot(rivals, where) or _without_the_target(cx, site, described, rivals)
    if not rivals:
        return []
    _check_none_is_implied(site, described, rivals)
    if rivals[-1].is_self and (rivals[-1].in_test or not _may_be_this_card(cx, where)):
        rivals = [one for one in rivals if not one.is_self]
    *earlier, latest = rivals
    verb = site.enclosing(fx.PlayerVerb)
    if verb and latest.site.parent is verb and not (site.node.back or mentions.is_whole_phrase(described)):
        earlier = [one for one in earlier if one.clause == latest.clause]  # "from a creature to another"
    kept = [latest]
    for one in reversed(earlier):
        if latest.is_sample and not one.is_sample:
            break
        if _goes_with(one, latest, site, described):
            kept.insert(0, one)
    return kept


def _from_the_same_lot(rivals: list[Noted], where: Filters) -> list[Noted]:
    """For "each other creature discarded this way": the cards that were picked from those discarded."""
    lots = {unlabelled(one) for one in where if type(one) is drafts.OutOf}
    return [one for one in rivals if one.is_sample and not lots.isdisjoint(map(unlabelled, one.known))]


def _without_the_target(cx: Context, site: Site, described: Site, rivals: list[Noted]) -> list[Noted]:
    """In "deal 1 damage to a creature for each other …", the target may be none of the cards counted."""
    *earlier, target = rivals
    loop, where = site.enclosing(drafts.Per), described.node.where
    if not (loop and site.is_under(drafts.Per, "rate") and target.site.is_within(loop)):
        return rivals
    if type(target.site.node) is not fx.Pick or contains(described.node, drafts.Pronoun, drafts.Definite):
        return rivals
    if _out_of_play(where) and not _out_of_play(target.known):
        return earlier
    counted = {unlabelled(one) for one in where if not contains(one, drafts.Other)}
    if not counted <= set(map(unlabelled, target.known)) and (earlier or _may_be_this_card(cx, where)):
        readings = [[target.site.node.label], [earlier[-1].site.node.label if earlier else None]]
        raise AmbiguityError(site.node.label, readings, relation="leave out")
    return rivals


def _check_none_was_tested_for(cx: Context, site: Site, seen: list[Noted], where: Filters) -> None:
    """In "if you control a Mars creature, ready another creature", it may be other than that one."""
    for one in seen:
        branch = one.site.enclosing(fx.If) if one.in_test and not (one.is_self or one.points_back) else None
        if branch is None or not site.is_within(branch) or site.node.if_any or one.site.enclosing(fx.Filter):
            continue
        found = one.single or mentions.is_found(one.site)
        if found and _could_overlap(cx, one, where) and not contains(one.site.node, drafts.Other):
            raise AmbiguityError(site.node.label, [[one.site.node.label], [None]], relation="leave out")


def _check_none_is_implied(site: Site, described: Site, named: list[Noted]) -> None:
    """After an attack on this creature, or damage with splash, "each other creature" may leave out more."""
    latest = named[-1]
    splashed = getattr(mentions.first_verb(latest.site), "splash", None) is not None
    event = latest.site.parent.node if latest.is_party and latest.site.parent else None
    attacked = (
        event is not None and contains(event, *mentions.NAMED_OUTRIGHT) and not side_in(described.node.where)
    )
    if (
        (splashed or attacked)
        and mentions.is_whole_phrase(described)
        and not contains(described.node, fx.Beside)
    ):
        raise refusal(
            "This may leave out one card, or more. Name those that are spared.", site.node, "ambiguous"
        )


def _goes_with(one: Noted, latest: Noted, site: Site, described: Site) -> bool:
    """Whether earlier cards are set aside along with the latest. Raises if they may be, or may not."""
    all_others = mentions.is_whole_phrase(described)
    beside = one.clause == latest.clause or (one.only_chosen and latest.only_chosen)
    if one.in_test or (mentions.has_left_play(one.site) and not _out_of_play(described.node.where)):
        return False
    if one.is_self:
        treated = isinstance(mentions.first_verb(one.site), fx.CardVerb) and not latest.only_chosen
        if all_others and treated and one.sentence < latest.sentence < site.sentence:
            raise AmbiguityError(
                site.node.label,
                [[latest.site.node.label], [one.site.node.label, latest.site.node.label]],
                relation="leave out",
            )
        return beside or (all_others and treated and one.sentence == latest.sentence)
    if one.one_by_one and not one.is_group:
        if set(map(unlabelled, one.known)) <= set(map(unlabelled, described.node.where)):
            return False  # none would be left
        unclear = all_others and latest.single and not latest.only_chosen
        kept = all_others and not latest.single
    else:
        unclear, kept = latest.is_self and not (all_others or beside), True
    if unclear:
        rivals = [[one.site.node.label], [latest.site.node.label]]
        raise AmbiguityError(site.node.label, rivals, relation="leave out")
    return kept


def _spares_this_card_too(cx: Context, site: Site, described: Site, earlier: list[Noted]) -> bool:
    """Whether "other" sets the card itself aside as well as those. Raises if it may, or may not.

    It does if those could hardly be among the cards described, so that the word would be idle without it.
    """
    where = described.node.where
    if site.node.if_any or any(one.is_self for one in earlier) or not _may_be_this_card(cx, where):
        return False
    first = cx.first_mention(earlier[-1])
    gone = all(mentions.has_left_play(cx.first_mention(one).site) for one in earlier)
    again = type(mentions.first_verb(first.site)) is type(mentions.first_verb(_phrase_of(described)))
    also_other = any(
        cx.meanings.get((drafts.Other, word.label)) in (fx.THIS, fx.Host())
        for one in earlier
        for word in nodes_in(cx.first_mention(one).site.node, drafts.Other)
    )
    if all(_is_of_another_kind(one, where) for one in earlier) or (also_other and (gone or again)):
        return True
    around_it = any(
        contains(one, fx.Pick, *mentions.NAMED_OUTRIGHT) for one in first.known if type(one) is fx.Beside
    )
    if also_other or (
        (gone or around_it)
        and mentions.is_whole_phrase(described)
        and not contains(described.node, fx.Beside)
    ):
        raise AmbiguityError(site.node.label, [[first.site.node.label], [None]], relation="leave out")
    return False


def _phrase_of(described: Site) -> Site:
    return described if mentions.is_whole_phrase(described) else described.parent or described


def _may_be_this_card(cx: Context, where: Filters) -> bool:
    """Whether the description could fit the card itself, or an upgrade's creature."""
    types = {one.type for one in where if isinstance(one, fx.OfType)}
    own = "creature" if cx.scope.is_creature else cx.scope.type
    here = own != "action" and side_in(where) != fx.OPPONENT and not _out_of_play(where)
    return here and types <= {own}


def _is_of_another_kind(cards: Noted, where: Filters) -> bool:
    """As a Mars creature is to "another Brobnar creature", and a token to "another non-token creature"."""
    denied = [
        part for one in where if isinstance(one, fx.Non) and len(one.filters) == 1 for part in one.filters
    ]
    for kind in (fx.OfHouse, fx.OfTrait):
        these, those = ({one for one in said if isinstance(one, kind)} for said in (where, cards.known))
        if these and those and these.isdisjoint(those):
            return True
    return any(one in cards.known for one in denied) and not isinstance(
        mentions.first_verb(cards.site), fx.Flip
    )


def _could_overlap(cx: Context, mention: Noted, where: Filters) -> bool:
    """Whether nothing that is said of the cards, or was done to them, keeps them out of the description."""
    if mention.is_self:
        return True
    verb = mentions.first_verb(mention.site) or (mention.site.parent and mention.site.parent.node)
    crossed = isinstance(verb, fx.TakeControl | fx.Swap | fx.PutIntoPlay)
    sides = set() if crossed else {side_in(where), side_in(mention.known)} - {None}
    piled = _out_of_play(mention.known) or demands.never_entered_play(cx, mention)
    these, those = _types_in(where), _types_in(mention.known)
    if not those and any(isinstance(one, fx.OfTrait) for one in mention.known):
        those = {"creature", "artifact"}  # one that was only called a card is not set against a type
    typed_alike = not these or not these.isdisjoint(those) or mention.is_group
    return len(sides) < 2 and typed_alike and not (piled and not _out_of_play(where))


def _types_in(where: Filters) -> set[str]:
    tests = (part for one in where for part in (one.filters if isinstance(one, fx.Either) else (one,)))
    return {one.type for one in tests if isinstance(one, fx.OfType)}


def _out_of_play(where: Filters) -> bool:
    return is_out_of_play(where) or any(isinstance(one, drafts.OutOf) for one in where)
