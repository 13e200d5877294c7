"""Binding the card that a comparison or a place leaves unsaid: "more powerful", "a neighbor", "adjacent"."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import contenders, mentions, term_references
from keyforge_rules.text.meaning.antecedents import Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, POINTING_BACK, Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import (
    CREATURE,
    is_single,
    opponent_of,
    side_in,
)
from keyforge_rules.text.trees import changed, contains, nodes_in

_NEXT_TO_WHICH = 'These may be next to one another, or to this card. For this card, write "its neighbors".'


def counterpart(cx: Context, site: Site) -> Found | None:
    """The card that is compared with: the latest subject or object, or else the card itself."""
    if each := mentions.described_card(site):
        return Found(fx.Those(of=each.label))
    seen, compared = cx.seen_from(site), site.parent
    if compared and isinstance(compared.node, fx.Beside) and _is_counted_in_twos(cx, site):
        raise refusal(_NEXT_TO_WHICH, site.node, "ambiguous")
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
        seen = [one for one in _in_a_battleline(seen) if not (one.is_self and _is_an_upgrade(cx, one))]
    elif compared and isinstance(compared.node, fx.Total):
        seen = [one for one in seen if _may_have_power(one)]
    # "Stun a weaker creature and exalt a stronger creature" are measured against one card.
    seen = [one for one in seen if not _is_compared_alike(cx.first_mention(one), site)]
    about = site.enclosing(drafts.About)
    if subject := next((one for one in seen if about and one.site.parent is about), None):
        if pair := _other_of_two(subject):
            return pair
        seen = [one for one in seen if not one.is_same(subject)]  # nothing is compared with itself
    found = _latest_card(site, seen)
    if found and compared and isinstance(compared.node, fx.Beside) and cx.scope.is_creature:
        _check_whose_neighbor(site, found.origins[-1])
    elif found and not subject:
        _check_is_the_only_one(cx, site, found.origins[-1], seen)
    if compared and isinstance(compared.node, fx.ValuesOf):
        named = term_references.chosen_values(cx, site, compared.node.attribute)
        if named and (not found or named[-1].start > found.origins[-1].start):  # "Choose a house. …"
            cx.rewrite(compared, lambda _: fx.ThatValue(of=named[-1].node.label))
            return Found(fx.THIS, named[-1:])
    test = site.enclosing(fx.Is, fx.Each)
    of_subject = test is not None and getattr(test.node, "cards", None) == drafts.SUBJECT
    if not found and subject and subject.is_self and of_subject:  # "Before Fight: If this one is stronger"
        return Found(fx.Foe(of=cx.scope.this("creature"))) if mentions.is_in_a_fight(site) else None
    if not found and compared and not isinstance(compared.node, fx.Beside):
        _check_none_came_up(site, seen)
    if found or not (cx.scope.is_creature or (compared and isinstance(compared.node, fx.ValuesOf))):
        return found
    return Found(cx.scope.this("creature"))


def _is_an_upgrade(cx: Context, own: Noted) -> bool:
    return (cx.scope.kind, own.cards) == ("upgrade", fx.THIS) or (
        own.cards == fx.Giver() and cx.scope.giver == "upgrade"
    )


def _is_compared_alike(cards: Noted, site: Site) -> bool:
    kind = type(site.parent and site.parent.node)
    measures = nodes_in(cards.site.node, kind) if kind in (fx.Total, fx.ValuesOf) else []
    return any(contains(one, drafts.Counterpart, *POINTING_BACK) for one in measures)


def _check_is_the_only_one(cx: Context, site: Site, origin: Site, seen: list[Noted]) -> None:
    """In "discard a card. This creature stuns a creature of the same house", it may be the card's house."""
    prominent = [one for one in seen if not one.rank]
    meant = next(one for one in prominent if one.site is origin)
    clause = origin.enclosing(drafts.Has, drafts.Per, drafts.Shared, fx.Event, fx.PlayerVerb)
    if not meant.single and site.enclosing(fx.Total) and not (clause and site.is_within(clause)):
        raise refusal(
            'Say with which of these cards it is compared, as in "than each of them".', site.node, "ambiguous"
        )
    others = [
        one for one in prominent if one.single and not one.is_self and one.sentence >= site.sentence - 1
    ]
    if others and meant.is_self:
        rivals = [[one.site.node.label] for one in (others[-1], meant)]
        raise AmbiguityError(site.node.label, rivals, relation="be about")
    if meant.single:
        contenders.check_none_contends(cx, site, Pointer(site.sentence, plural=False), [meant], prominent)


def _check_none_came_up(site: Site, seen: list[Noted]) -> None:
    """In "if you control a Knight, destroy a weaker creature", it may be weaker than the Knight."""
    for one in seen:
        if (
            not one.is_self
            and (one.single or mentions.is_found(one.site))
            and not one.site.enclosing(fx.Filter)
        ):
            raise AmbiguityError(site.node.label, [[one.site.node.label], [None]], relation="be about")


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
    """A creature's "neighbor" is its own, unless the words plainly go on about the other card."""
    phrase = site.enclosing(fx.Each)
    whole = phrase.parent if phrase and phrase.parent and isinstance(phrase.parent.node, fx.Pick) else phrase
    if whole is None or isinstance(card.node, NAMED_OUTRIGHT) or mentions.is_only_chosen(card):
        return
    verbs = [mentions.first_verb(one) for one in (whole, card)]
    harms = all(isinstance(one, fx.PlayerVerb) and VERBS[type(one)].intent == "harm" for one in verbs)
    alike = verbs[0] is not None and type(verbs[0]) is type(verbs[1])
    clause = card.enclosing(fx.Together, fx.Event, drafts.About, drafts.Has, drafts.Per)
    own_clause = clause is not None and site.is_within(clause)
    if isinstance(clause and clause.node, drafts.Per) and is_single(card.node):
        own_clause = False
    if not (harms or alike or own_clause):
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
    if _is_counted_in_twos(cx, site):
        raise refusal(_NEXT_TO_WHICH, site.node, "ambiguous")
    listing = site.enclosing(fx.Together)
    seen = [one for one in _in_a_battleline(cx.seen_from(site)) if not one.is_self]
    listed = [one for one in seen if listing and one.site.parent is listing]
    if found := _latest_card(site, listed if listed or cx.scope.is_creature else seen):
        return found
    if site.enclosing(fx.Amount, drafts.Rate) and (measured := _measured_each(site, seen)):
        return Found(measured.cards, (measured.site,))
    adjacent = "adjacent" in cx.wording.of(site.node)
    several = [one for one in seen if adjacent and not one.single and one.sentence >= site.sentence - 1]
    named = [one for one in seen if (one.single or one in several) and not one.rank and CREATURE in one.known]
    named = [one for one in named if not contains(one.site.node, fx.Beside)]
    if named and named[-1].only_chosen:
        return _latest_card(site, named)
    if named and (not named[-1].in_test or _is_the_topic_of_a_test(cx, named[-1], site)):
        raise AmbiguityError(site.node.label, [[None], [named[-1].site.node.label]], relation="be next to")
    in_a_line = cx.scope.is_creature or any(isinstance(one.node, fx.SetType) for one in cx.sites)
    return Found(cx.scope.this("creature")) if in_a_line else None


def _is_counted_in_twos(cx: Context, site: Site) -> bool:
    """As in "for each pair of adjacent creatures" and "if there are 2 adjacent Mars creatures"."""
    described = site.enclosing(fx.Each)
    count = described.parent if described else None
    if count is None or not {"both", "the", "its"}.isdisjoint(cx.wording.between(site.start - 2, site.start)):
        return False
    whole = count.parent.node if count.parent and isinstance(count.node, fx.Count) else count.node
    match whole:
        case fx.Compare(right=fx.Number(value=least)) | drafts.Counted(amount=fx.Number(value=least)):
            by_adjective = isinstance(site.node, drafts.Anchor)  # "2 neighbors" are one card's
            return least > 1 and by_adjective and isinstance(count.node, fx.Count | drafts.Counted)
    return isinstance(whole, fx.Fraction)


def _is_the_topic_of_a_test(cx: Context, card: Noted, site: Site) -> bool:
    """After "after a creature reaps", "each adjacent creature" may well be next to that one.

    Official cards call their own neighbors "neighboring", so that is doubted only after a destruction.
    """
    test = card.site.enclosing(fx.Event, drafts.About)
    if test is None or site.is_within(test) or contains(test.node, *NAMED_OUTRIGHT):
        return False
    return getattr(test.node, "acts", ()) == ("destroy",) or "adjacent" in cx.wording.of(site.node)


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
