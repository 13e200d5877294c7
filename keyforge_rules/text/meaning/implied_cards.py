"""Binding the cards that words only imply: what "other" sets aside, whose "neighbors", "the rest" of what."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning import mentions, term_references
from keyforge_rules.text.meaning.antecedents import Filters, Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, PREDICATIONS, Site
from keyforge_rules.text.meaning.noting import as_seen
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    description_of,
    descriptions_in,
    is_out_of_play,
    narrowed,
    opponent_of,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, nodes_in

_TAKING = (fx.Choose, fx.Discard, fx.Purge, fx.Archive, fx.Play, fx.Put, fx.PutIntoPlay, fx.Reveal)
_OF_ANY_CARD = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.Named, fx.Sharing, fx.Either, fx.Non, drafts.Picking)

# "Other", "another"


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
    group = _shown_group(seen)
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


# "The same house", "more powerful", "adjacent"


def counterpart(cx: Context, site: Site) -> Found | None:
    """The card that is compared with: the latest subject or object, or else the card itself."""
    if each := mentions.described_card(site):
        return Found(fx.Those(of=each.label))
    seen, compared = cx.seen_from(site), site.parent
    described = site.enclosing(fx.Each)
    treated = described is not None and contains(described.node, drafts.Result)
    neighbors = any(contains(one.site.node, fx.Beside) for one in seen)
    if compared and isinstance(compared.node, fx.Beside) and treated and neighbors:
        cx.rewrite(compared, lambda _: fx.Both(filters=()))  # "each neighbor destroyed this way"
        return Found(fx.THIS)
    if compared and isinstance(compared.node, fx.Beside) and _is_hit_by_own_splash(site):
        return Found(fx.Foe(of=cx.scope.this("creature")))
    if compared and isinstance(
        compared.node, fx.Beside
    ):  # "after a neighbor reaps, ready the other neighbor"
        seen = [one for one in seen if not any(isinstance(test, fx.Beside) for test in one.known)]
        seen = _in_a_battleline(seen)
    elif compared and isinstance(compared.node, fx.Total):
        seen = [one for one in seen if _may_have_power(one)]
    about = site.enclosing(drafts.About)
    if subject := next((one for one in seen if about and one.site.parent is about), None):
        if pair := _other_of_two(subject):
            return pair
        seen = [one for one in seen if not one.is_same(subject)]  # nothing is compared with itself
    found = _latest_card(site, seen)
    if found and compared and isinstance(compared.node, fx.Beside) and cx.scope.is_creature:
        _check_whose_neighbor(site, found.origins[-1])
    if compared and isinstance(compared.node, fx.ValuesOf):
        named = term_references.chosen_values(cx, site, compared.node.attribute)
        if named and (not found or named[-1].start > found.origins[-1].start):  # "Choose a house. …"
            cx.rewrite(compared, lambda _: fx.ThatValue(of=named[-1].node.label))
            return Found(fx.THIS, named[-1:])
    if found or not (cx.scope.is_creature or (compared and isinstance(compared.node, fx.ValuesOf))):
        return found
    return Found(cx.scope.this("creature"))


def _may_have_power(card: Noted) -> bool:
    types = {one.type for one in card.known if isinstance(one, fx.OfType)}
    return types <= {"creature"} and not isinstance(card.site.node, fx.Draw)


def _may_have_neighbors(card: Noted) -> bool:
    if event := card.site.enclosing(fx.Event):
        in_play = {"discard", "draw", "archive", "purge", "reveal"}.isdisjoint(event.node.acts)
        return in_play and _may_have_power(card) and bool(card.known)
    enters = isinstance(mentions.first_verb(card.site), fx.Play | fx.PutIntoPlay)
    return _may_have_power(card) and (enters or not mentions.is_from_a_pile(card.site, card.known))


def _in_a_battleline(seen: list[Noted]) -> list[Noted]:
    """Those that may have neighbors. A card that turned up has none when it is called "it", either."""
    placed = [one for one in seen if _may_have_neighbors(one)]
    piled = [one for one in seen if isinstance(one.site.node, fx.Draw | fx.Top) and one not in placed]
    if not piled:
        return placed
    entered = [one for one in placed if isinstance(mentions.first_verb(one.site), fx.Play | fx.PutIntoPlay)]
    return [one for one in placed if not any(map(one.is_same, piled)) or any(map(one.is_same, entered))]


def _check_whose_neighbor(site: Site, card: Site) -> None:
    """In "stun an enemy creature. Ready a neighbor", it may well be this creature's own."""
    phrase = site.enclosing(fx.Each)
    whole = phrase.parent if phrase and phrase.parent and isinstance(phrase.parent.node, fx.Pick) else phrase
    verbs = [mentions.first_verb(one) for one in (whole, card) if one]
    helps, *before = (VERBS[type(one)].intent if isinstance(one, fx.PlayerVerb) else None for one in verbs)
    hostile = "harm" in before or side_in(said_of(card.node)) == fx.OPPONENT
    event = card.enclosing(fx.Event)
    unchosen = (event and not site.is_within(event)) or isinstance(card.node, fx.MakeToken)
    at_odds = helps == "help" and hostile and "help" not in before
    if (unchosen or at_odds) and not isinstance(card.node, NAMED_OUTRIGHT):
        message = 'This may be a neighbor of that creature, or of this one. Write "its", or name the card.'
        raise refusal(message, site.node, "ambiguous")


def _is_hit_by_own_splash(site: Site) -> bool:
    """In "After Fight: Stun each neighbor damaged by splash-attack", they are the defender's neighbors."""
    phrase = site.enclosing(fx.Event) or site.enclosing(fx.Each)
    hits = nodes_in(phrase.node, fx.Event) if phrase else []
    return any(
        hit.cause == "splash-attack"
        and (mentions.is_in_a_fight(site) or isinstance(hit.other, drafts.Referring))
        for hit in hits
    )


def _other_of_two(subject: Noted) -> Found | None:
    """In "if the creature you received has higher power", it is higher than that of the one you gave."""
    cards = subject.cards
    if not (isinstance(cards, fx.Each) and cards.among and (side := side_in(cards.where))):
        return None
    return Found(changed(cards, where=(fx.ControlledBy(player=opponent_of(side)),)), (subject.site,))


def anchor(cx: Context, site: Site) -> Found | None:
    """This creature; but not in "a creature and each adjacent one", nor just after another was named."""
    listing = site.enclosing(fx.Together)
    seen = [one for one in _in_a_battleline(cx.seen_from(site)) if not one.is_self]
    listed = [one for one in seen if listing and one.site.parent is listing]
    if found := _latest_card(site, listed if listed or cx.scope.is_creature else seen):
        return found
    if site.enclosing(fx.Amount, drafts.Rate) and (measured := _measured_each(site, seen)):
        return Found(measured.cards, (measured.site,))
    named = [one for one in seen if one.single and not one.rank and CREATURE in one.known]
    named = [one for one in named if not contains(one.site.node, fx.Beside)]
    if named and named[-1].only_chosen:
        return _latest_card(site, named)
    if named and (not named[-1].in_test or _is_destroyed_in_trigger(named[-1], site)):
        raise AmbiguityError(site.node.label, [[None], [named[-1].site.node.label]], relation="be next to")
    in_a_line = cx.scope.is_creature or any(isinstance(one.node, fx.SetType) for one in cx.sites)
    return Found(cx.scope.this("creature")) if in_a_line else None


def _is_destroyed_in_trigger(card: Noted, site: Site) -> bool:
    """After "after a creature is destroyed", "each adjacent creature" may well be next to that one."""
    event = card.site.parent
    if event is None or not isinstance(event.node, fx.Event) or site.is_within(event):
        return False
    return event.node.acts == ("destroy",) and not contains(event.node, *NAMED_OUTRIGHT)


def _measured_each(site: Site, seen: list[Noted]) -> Noted | None:
    """In "each creature gets +1 power for each adjacent Mars creature", each counts its own neighbors."""
    clause = site.enclosing(drafts.Has, drafts.Per, drafts.Shared, fx.CardVerb)
    several = (one for one in seen if one.one_by_one and not one.rank and CREATURE in one.known)
    own = (one for one in several if clause and one.site.is_within(clause))
    return next((one for one in own if not contains(one.site.node, fx.Beside)), None)


def _latest_card(site: Site, seen: list[Noted]) -> Found | None:
    prominent = [one for one in seen if not one.rank]
    if prominent and not prominent[-1].single:
        return Found(prominent[-1].cards, (prominent[-1].site,))
    found = readings(Pointer[Noted](site.sentence, plural=False), prominent)
    if len(found) > 1:
        rivals = [[one.site.node.label] for (one,) in found]
        raise AmbiguityError(site.node.label, rivals, relation="be about")
    return Found(found[0][0].cards, (found[0][0].site,)) if found else None


# "The rest", and cards that have just been shown


def rest(cx: Context, site: Site) -> Found | None:
    """The latest several cards, without those that have been taken from among them since."""
    seen = as_seen(cx, site, plural=True)
    clause = site.enclosing(*PREDICATIONS, fx.PlayerVerb, fx.Event)
    if site.node.remainder and (mutual := _each_other(cx, site, seen)):
        return mutual
    earlier = [one for one in seen if not (clause and one.site.is_within(clause))]
    if site.node.remainder and (passed_over := _passed_over(cx, site, earlier)):
        return passed_over
    if group := _shown_group(earlier):
        covered, whole = [group], group.cards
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
        others = _all_but_those_chosen(cx, site, earlier)
        of_a_pair = others is not None and contains(others.meaning, fx.Beside)
        return others if of_a_pair or not site.node.just_one else None  # "the other" is never all others
    left_out = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in taken)
    return Found(fx.Each(among=whole, where=left_out), [one.site for one in covered]) if covered else None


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
    once_for_each = any(one.one_by_one for one in picks)
    common = tuple(
        unlabelled(test)
        for test in first
        if all(unlabelled(test) in map(unlabelled, other) for other in others)
        and not isinstance(test, drafts.Picking)
        and not (once_for_each and isinstance(test, fx.ControlledBy))
    )
    if not any(isinstance(test, fx.OfType | drafts.Located) for test in common) or used_in(
        fx.Both(filters=common)
    ) - _players_in(common):
        return None
    spared = tuple(fx.Non(filters=(fx.Among(cards=one.cards),)) for one in picks)
    return Found(fx.Each(where=common + spared), [one.site for one in picks])


def _players_in(tests: Filters) -> set[int]:
    return {node.of for test in tests for node in test.walk() if isinstance(node, fx.ThatPlayer)}


def _shown_group(seen: list[Noted]) -> Noted | None:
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
    group = _shown_group(cx.seen_from(site)) if plain else None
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
