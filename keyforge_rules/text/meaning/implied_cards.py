"""Binding cards that are understood to be among those just spoken of: "the rest", "discard a creature"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning import contenders, mentions, term_references
from keyforge_rules.text.meaning.antecedents import Filters, Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import PREDICATIONS, Site
from keyforge_rules.text.meaning.neighbors import as_they_stood
from keyforge_rules.text.meaning.noting import as_seen
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    description_of,
    descriptions_in,
    is_out_of_play,
    narrowed,
    side_in,
)
from keyforge_rules.text.trees import contains

_TAKING = (fx.Choose, fx.Discard, fx.Purge, fx.Archive, fx.Play, fx.Put, fx.PutIntoPlay, fx.Reveal)
_OF_ANY_CARD = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.Named, fx.Sharing, fx.Either, fx.Non, drafts.Picking)


def rest(cx: Context, site: Site) -> Found | None:
    """The latest several cards, without those that have been taken from among them since."""
    seen = as_seen(cx, site, plural=True)
    clause = site.enclosing(*PREDICATIONS, fx.PlayerVerb, fx.Event)
    if site.node.remainder and (mutual := _each_other(cx, site, seen)):
        return mutual
    earlier = [one for one in seen if not (clause and one.site.is_within(clause))]
    if site.node.remainder and (passed_over := _passed_over(cx, site, earlier)):
        return passed_over
    if group := shown_group(earlier):
        covered, whole = [group], group.cards
        if not (site.node.remainder or site.node.bare):
            _check_is_the_only_group(cx, site, group, earlier)
    else:  # "Choose a creature. Choose an artifact. Destroy 1 of them."
        found = readings(Pointer[Noted](site.sentence, plural=True), [m for m in earlier if not m.is_sample])
        covered = list(found[0]) if len(found) == 1 else []
        whole = (
            covered[0].cards if len(covered) == 1 else fx.Together(parts=tuple(one.cards for one in covered))
        )
    if site.node.on_both_sides and (
        any(is_out_of_play(one.known) or isinstance(one.site.node, fx.Top | fx.Draw) for one in covered)
        or (len(covered) == 1 and side_in(covered[0].known))
    ):
        return None
    later = [one for one in seen if covered and one.site.start > covered[-1].site.start]
    later = [one for one in later if not one.site.is_within(covered[-1].site)]
    taken = [one for one in later if one.is_sample and not one.points_back and not one.in_test]
    taken = taken or [
        one
        for one in later
        if one.points_back and not one.is_same(covered[-1]) and _is_among(cx, one, covered)
    ]
    taken = [] if site.node.on_both_sides else taken
    if site.node.remainder and not taken:
        if cx.wording.of(site.node) == ["each", "other"]:
            return None
        others = _all_but_those_chosen(cx, site, earlier)
        if others and group and not any(group.site in (one, one.parent) for one in others.origins):
            rivals = [[group.site.node.label], [None]]
            raise AmbiguityError(site.node.label, rivals, relation="be from", unsaid="all such cards")
        of_a_pair = others is not None and contains(others.meaning, fx.Beside)
        return others if of_a_pair or not site.node.just_one else None  # "the other" is never all others
    left_out = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in taken)
    return Found(fx.Each(among=whole, where=left_out), [one.site for one in covered]) if covered else None


def _check_is_the_only_group(cx: Context, site: Site, group: Noted, seen: list[Noted]) -> None:
    """After "stun 2 creatures. Exalt a creature", "one of them" may be any of the three."""
    if site.enclosing(fx.Filter):
        return
    contenders.check_none_contends(cx, site, Pointer(site.sentence, plural=True), [group], seen)
    for one in seen:
        fresh = not (one.rank or one.in_test or one.is_self or one.is_sample or one.points_back or one.group)
        if fresh and one.site.start > group.site.start and CREATURE in one.known and CREATURE in group.known:
            labels = [group.site.node.label, one.site.node.label]
            raise AmbiguityError(site.node.label, [labels[:1], labels], relation="be from")


def _passed_over(cx: Context, site: Site, seen: list[Noted]) -> Found | None:
    """After "reveal cards until you reveal a creature", "the rest" are those that came before it."""
    loops = cx.before(site, lambda node: isinstance(node, fx.Until))
    verbs = cx.before(site, lambda node: isinstance(node, fx.Reveal | fx.Discard))
    verbs = [verb for verb in verbs if loops and verb.is_within(loops[-1])]
    if len(verbs) != 1 or not (seen and seen[-1].points_back and seen[-1].single):
        return None
    found = fx.Non(filters=(fx.Among(cards=seen[-1].cards),))
    return Found(fx.Each(among=fx.Those(of=verbs[0].node.label), where=(found,)), verbs)


def _is_among(cx: Context, mention: Noted, covered: list[Noted]) -> bool:
    """Whether a reference singles out one of them, as "it" does after "until you reveal a creature"."""
    first = next((one for one in cx.mentions if one.is_same(mention)), mention)
    return (
        mention.is_sample
        or first in covered
        or (first.group is not None and first.group.is_same(covered[-1]))
    )


def _each_other(cx: Context, site: Site, seen: list[Noted]) -> Found | None:
    """In "they each deal damage to the other", each of the subjects in turn is set aside."""
    clause = site.enclosing(drafts.Shared)
    subject = next((one for one in seen if one.site.parent is clause and not one.single), None)
    if subject is None or site.parent is clause:
        return None
    parts = tuple(one.cards for one in seen if one.site.parent is subject.site)
    whole = fx.Together(parts=parts) if subject.is_group else subject.cards
    if not (subject.is_group or subject.points_back):
        raise refusal('Choose the cards first, and then write "each of them".', subject.site.node)
    in_hand = fx.Non(filters=(fx.Among(cards=cx.one_at_a_time(subject)),))
    return Found(fx.Each(among=whole, where=(in_hand,)), (subject.site,))


def _all_but_those_chosen(cx: Context, site: Site, seen: list[Noted]) -> Found | None:
    """After "choose 2 creatures", "the rest" are all other creatures: those that they were chosen from."""
    picks = [
        one
        for one in seen
        if isinstance(one.site.node, fx.Pick | fx.Ranked) and not (one.rank or one.in_test)
    ]
    picks = [one for one in picks if one.sentence == picks[-1].sentence or one.only_chosen]
    if not picks:
        return None
    first, *others = ([cx.bound(test) for test in one.known] for one in picks)
    once_for_each = any(one.one_by_one or mentions.is_repeated(one.site, site) for one in picks)
    common = tuple(
        unlabelled(test)
        for test in first
        if all(unlabelled(test) in map(unlabelled, other) for other in others)
        and not isinstance(test, drafts.Picking)
        and not (once_for_each and _is_each_ones_side(test))
    )
    if not any(isinstance(test, fx.OfType | drafts.Located) for test in common) or used_in(
        fx.Both(filters=common)
    ) - _players_in(common):
        return None
    common = as_they_stood(cx, site, common, picks)
    spared = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in picks)
    return Found(fx.Each(where=common + spared), [one.site for one in picks])


def _is_each_ones_side(test: fx.Filter) -> bool:
    """Whether it is a side that differs from one choice to the next, as "they control" does."""
    return isinstance(test, fx.ControlledBy) and test.player not in (fx.YOU, fx.OPPONENT)


def _players_in(tests: Filters) -> set[int]:
    return {node.of for test in tests for node in test.walk() if isinstance(node, fx.ThatPlayer)}


def shown_group(seen: list[Noted]) -> Noted | None:
    """The latest several cards, not counting those taken from among earlier ones."""
    groups = [one for one in seen if not one.single and not one.rank and one.group is None]
    whole = [one for one in groups if not one.is_sample]
    whole = whole or [one for one in groups if not contains(one.site.node, drafts.Rest, drafts.OutOf)]
    return whole[-1] if whole else None


def implied_hand(_cx: Context, _site: Site) -> Found:
    """A card that is discarded, played or archived comes from the hand of the player who does it."""
    return Found(fx.Zone(pile="hand", player=drafts.DOER))


def among_those_shown(cx: Context, site: Site) -> None:
    """In "look at your opponent's hand and discard a creature", the creature is one of those cards.

    That holds of a description that names no place, as the object of a verb that takes cards from piles.
    """
    described = [] if isinstance(site.node, fx.Together) else descriptions_in(site.node)
    whole = site.parent if site.parent and isinstance(site.parent.node, fx.Together) else site
    plain = described and not any(each.among for each in described) and whole.field == "cards"
    group = shown_group(cx.seen_from(site)) if plain else None
    if group is None or not is_out_of_play(group.known) + isinstance(group.site.node, fx.Top):
        return
    said = [one for each in described for one in each.where]
    hands = [one for one in said if contains(one, drafts.ImpliedHand)]
    hand = hands[0] if hands else None
    verb, shown_by = mentions.first_verb(site), mentions.first_verb(group.site)
    if not (all(one in hands or isinstance(one, _OF_ANY_CARD) for one in said) and isinstance(verb, _TAKING)):
        return
    all_such = hand and isinstance(site.node, fx.Each | fx.Except) and isinstance(group.site.node, fx.Top)
    if not all_such:
        shown = isinstance(shown_by, fx.LookAt | fx.Reveal)
        if not shown or not _by_same_player(cx, site, group.site) or (hand and _is_own_hand(cx, group)):
            return
        untyped = not any(contains(one, fx.OfType) for one in said) and hand is None
        if group.sentence < site.sentence and not untyped and not _is_shared_out(cx, site):
            rivals = [[group.site.node.label], [None]]
            usual = "a card in hand" if hand else "a card in play"
            raise AmbiguityError(site.node.label, rivals, relation="be from", unsaid=usual)
    among = drafts.OutOf(cards=group.cards)
    for place in (one for one in cx.sites if any(one.node is own for own in hands)):
        cx.rewrite(place, lambda _: among)
    if not hands:
        cx.rewrite(site, lambda cards: narrowed(cards, among))
    site.is_sample = True


def counted_among_those_handled(cx: Context, site: Site) -> None:
    """In "discard 3 cards. Gain 1 æmber for each creature", the creatures are those that were discarded.

    That holds of a count that names no side and no place, just after a verb on several cards.
    """
    each, loop = site.node, site.enclosing(drafts.Per)
    if not (loop and site.parent and type(site.parent.node) is fx.Count and type(each) is fx.Each):
        return
    if each.among or contains(each, drafts.Other) or not all(isinstance(f, _OF_ANY_CARD) for f in each.where):
        return
    seen = [one for one in cx.seen_from(site) if not (one.rank or one.in_test or one.site.is_within(loop))]
    group = seen[-1] if seen and seen[-1].sentence >= site.sentence - 1 else None
    if group is None or group.single or not _may_include(group, each.where):
        return
    if mentions.is_from_a_pile(group.site, group.known) and not isinstance(group.site.node, fx.Draw):
        cx.rewrite(site, lambda cards: narrowed(cards, drafts.OutOf(cards=group.cards)))
    elif isinstance(group.site.node, fx.Pick) or mentions.has_left_play(group.site):
        rivals = [[group.site.node.label], [None]]
        raise AmbiguityError(each.label, rivals, relation="be from", unsaid="all that are in play")


def check_all_such_are_meant(cx: Context, site: Site) -> None:
    """After "exhaust 3 creatures", "the creatures that are damaged" may be only some of those three."""
    each = description_of(site.node)
    if each is None or each.among or site.is_sample or id(site.node) in cx.rewrites:
        return
    if (
        isinstance(site.node, fx.Ranked)
        or site.enclosing(fx.Filter, fx.Event)
        or not cx.wording.is_definite(each)
    ):
        return
    said = [one for one in each.where if not contains(one, drafts.ImpliedHand)]
    if any(contains(one, drafts.Located, drafts.OutOf, drafts.Other, fx.Beside) for one in said):
        return
    in_hand = len(said) < len(each.where)
    for group in cx.seen_from(site):
        if group.single or group.rank or group.in_test or not _may_include(group, each.where):
            continue
        sides = {side_in(group.known), side_in(each.where)}
        takes_in_all = type(group.site.node) is fx.Each and set(map(unlabelled, group.known)) <= set(
            map(unlabelled, each.where)
        )
        may_be_here = in_hand or (type(site.node) is fx.Each and not isinstance(group.site.node, fx.Draw))
        if may_be_here and not (takes_in_all or sides == {fx.YOU, fx.OPPONENT}):
            rivals = [[group.site.node.label], [None]]
            raise AmbiguityError(each.label, rivals, relation="be from", unsaid="all such cards")


def check_place_is_clear(cx: Context, site: Site) -> None:
    """After "discard the top 3 cards of your deck", "if there is a creature" may be one of those."""
    each = description_of(site.node)
    if each is None or each.among or id(site.node) in cx.rewrites:
        return
    if not all(isinstance(one, _OF_ANY_CARD) or contains(one, drafts.Other) for one in each.where):
        return
    from_a_pile = isinstance(mentions.first_verb(site), fx.Put | fx.Archive | fx.Purge)
    is_counted = site.parent is not None and isinstance(site.parent.node, fx.Count | fx.Exists)
    if not (from_a_pile or is_counted) or contains(each, fx.Sharing, drafts.Rest):
        return
    for group in cx.seen_from(site):
        verb = mentions.first_verb(group.site)
        several = not group.single or group.site.enclosing(fx.Until)
        turned_up = isinstance(verb, fx.Reveal | fx.Discard) and mentions.is_from_a_pile(
            group.site, group.known
        )
        if several and turned_up and group.sentence >= site.sentence - 1 and _may_include(group, each.where):
            rivals = [[group.site.node.label], [None]]
            raise AmbiguityError(each.label, rivals, relation="be from", unsaid="the cards in play")


def _may_include(mention: Noted, where: Filters) -> bool:
    types = {one for one in (*mention.known, *where) if isinstance(one, fx.OfType)}
    return len(types) < 2


def _by_same_player(cx: Context, site: Site, shown: Site) -> bool:
    """Whether the cards are taken by you, or by the player who looked at them."""
    taker, looker = (term_references.doer_of(cx, one) for one in (site, shown))
    return taker in (fx.YOU, None) or (taker == looker and isinstance(mentions.first_verb(shown), fx.LookAt))


def _is_own_hand(cx: Context, group: Noted) -> bool:
    hands = [zone for one in group.known if isinstance(one, drafts.Located) for zone in one.zones]
    whole = isinstance(group.site.node, fx.Each)
    own = (fx.You, drafts.Doer)
    return bool(hands) and (not whole or all(z.pile == "hand" and isinstance(z.player, own) for z in hands))


def _is_shared_out(cx: Context, site: Site) -> bool:
    """Whether later words speak of "the rest", so that this must be some of the cards."""
    return any(isinstance(one.node, drafts.Rest) and one.start > site.start for one in cx.sites)
