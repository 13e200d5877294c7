"""Binding "it", "them" and "that creature": what a draft tells the shared resolver."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import fighters, fitness, mentions, nesting, outcomes, rivals
from keyforge_rules.text.meaning.antecedents import Filters, Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, POINTING_BACK, PREDICATIONS, Site
from keyforge_rules.text.meaning.noting import as_seen, note, note_self
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import CREATURE, TOKEN, is_single, said_of, side_in
from keyforge_rules.text.trees import changed, nodes_in

_NAMING_ANOTHER = (drafts.Definite, drafts.Fought, fx.Foe)
_UPGRADE = fx.OfType(type="upgrade")
_HELPING = verbs_where(lambda verb: verb.intent == "help")
_HARMING = verbs_where(lambda verb: verb.intent == "harm")

# References


def this_card(cx: Context, site: Site) -> Found | None:
    """The card itself; but a creature's "this artifact" is an artifact that it has spoken of, if any."""
    noun, scope = site.node.noun, cx.scope
    if scope.kind == "card" and (noun == "host" or "upgraded" in cx.wording.of(site.node)):
        return None
    if scope.kind == "card" and noun != "card" and site.node.label and noun not in (scope.type or noun):
        pointer = Pointer[Noted](site.sentence, plural=False, noun=(fx.OfType(type=noun),))
        if found := _resolved(cx, site, pointer, as_seen(cx, site, plural=False)):
            return found
    note_self(cx, site)
    return Found(scope.this(noun))


def pronoun(cx: Context, site: Site) -> Found | None:
    """For "it", "its", "them" and "their"."""
    word: drafts.Pronoun = site.node
    seen = as_seen(cx, site, plural=word.plural)
    if each := nesting.card_described(site, seen):
        return Found(fx.Those(of=each.label))
    if not word.plural and site.is_under(fx.While, "condition"):
        _refuse_if_subject_names_self(site, seen)
    found = _pronoun_among(cx, site, seen, plural=word.plural)
    if found and not word.plural:
        rivals.check_number_agrees(cx, site, found.origins, seen)
        rivals.check_one_or_each_result(site, found.origins, seen)
        rivals.check_winner_or_loser(cx, site, found.origins)
    if found and not (word.plural or word.possessive or word.reflexive):
        rivals.check_subject_or_other(cx, site, found.origins)
        rivals.check_itself_or_each(cx, site, found.origins, seen)
    if found and word.plural and not word.count:
        _refuse_if_only_one_is_meant(site, found)
    if not found and word.plural and word.possessive:  # "a creature and each of their neighbors"
        found = _pronoun_among(cx, site, [one for one in seen if not one.is_self], plural=False)
        added_up = not {"combined", "total"}.isdisjoint(cx.wording.sentence_of(word))
        if found and added_up and any(one.single and one.site in found.origins for one in seen):
            raise AmbiguityError(word.label, [[found.origins[0].node.label], [None]], unsaid="several cards")
    described = site.enclosing(fx.Each) if nesting.may_mean_its_own(site) else None
    agrees = described and not (word.plural and "each" in cx.wording.determiners_of(described.node))
    if not found and described and described.node.label and agrees:
        return Found(fx.Those(of=described.node.label))  # "with power less than the æmber on it"
    if found or word.plural or (site.parent and isinstance(site.parent.node, fx.Effect)):
        return found or fighters.both_fighters(cx, site)
    # "While it is damaged, this creature …"
    later = (s for s in cx.sites if s.sentence == site.sentence and isinstance(s.node, NAMED_OUTRIGHT))
    named = next(later, None)
    if named and cx.scope.kind == "upgrade" and cx.bound(named.node) == fx.THIS:
        return None  # "when it dies, return this to your hand" is about the host
    return _again(cx, site, Noted(site=named, cards=cx.bound(named.node), is_self=True)) if named else None


def _refuse_if_only_one_is_meant(site: Site, found: Found) -> None:
    """In "after you play this card, ready a creature. They cannot reap", "they" may be that one creature."""
    done_to = [one for one in found.origins if not one.enclosing(fx.Event)]
    if len(found.origins) > len(done_to) == 1 and is_single(done_to[0].node):
        raise refusal('This may be one card, or two. Write "it", or "both".', site.node, "ambiguous")


def _refuse_if_subject_names_self(site: Site, seen: list[Noted]) -> None:
    """In "this creature's neighbors get +2 power while it is ready", either may be the ready one."""
    several = [one.site for one in seen if not one.single and one.sentence == site.sentence]
    if any(
        one.is_self and one.site.enclosing(fx.Beside) and any(map(one.site.is_within, several))
        for one in seen
    ):
        raise refusal('This may be either card. Write "they", or name the card.', site.node, "ambiguous")


def _pronoun_among(cx: Context, site: Site, seen: list[Noted], *, plural: bool) -> Found | None:
    word: drafts.Pronoun = site.node
    clause, listing = site.enclosing(*PREDICATIONS), site.enclosing(fx.Together, drafts.Alternatives)
    subjects = [one for one in seen if clause and one.site.parent is clause]
    verb = site.enclosing(fx.PlayerVerb)
    seen = [one for one in seen if not _was_never_found(one, site)]
    if len(seen) > 1:
        seen = [one for one in seen if not (_is_yet_to_come(one, site) or _is_too_many(cx, one, site, seen))]
    if any(one.single and not (one.is_self or one.rank) and one.sentence < site.sentence for one in seen):
        seen = [
            one
            for one in seen
            if not (one.is_self and _only_says_when(one.site) and one.site.parent not in [*site.ancestors()])
        ]
    if _is_asked_what_it_is(site) and any(one.single and not (one.is_self or one.rank) for one in seen):
        seen = [one for one in seen if not one.is_self]
    if not (plural or word.reflexive) and _passes_over_self(cx, site, seen):
        seen = [one for one in seen if not one.is_self]
        subjects = [one for one in subjects if not one.is_self]
    if not word.possessive:
        # A card that acts on itself, or is compared with itself, would be "itself".
        compared = site.enclosing(fx.Sharing) is not None and site.is_under(drafts.About, "said")
        compared = compared or (site.parent is not None and _is_subjects_deed(site.parent.node))
        if not word.reflexive and site.parent is verb and verb and drafts.SUBJECT in verb.node.children():
            others = [one for one in seen if not any(map(one.is_same, subjects))]
            if any(one.single != plural and (one.is_self or not one.rank) for one in others):
                seen, subjects = others, []
        verbs = fitness.verbs_on(site)
        if cx.scope.kind == "upgrade" and fitness.spare_an_upgrade(verbs):
            seen = [one for one in seen if one.cards != fx.THIS]
        seen = [
            one
            for one in seen
            if not (site.parent is verb and one.site.parent is verb)
            and not (compared and one in subjects)
            and (_UPGRADE not in one.known or site.field == "upgrade" or fitness.can_take(verbs, (_UPGRADE,)))
        ]
    elif site.parent and isinstance(site.parent.node, fx.ControllerOf):  # this card's would be "you"
        seen = [one for one in seen if not (one.is_self and one.is_party)] or seen
    elif site.parent and isinstance(site.parent.node, fx.Beside) and cx.scope.kind == "upgrade":
        seen = [one for one in seen if one.cards != fx.THIS]  # an upgrade has no neighbors
    if site.parent and isinstance(site.parent.node, fx.Foe) and cx.scope.kind == "upgrade":
        seen = [one for one in seen if one.cards != fx.THIS]  # nor does it fight
    if site.parent and isinstance(site.parent.node, fx.Culprit) and cx.scope.kind == "upgrade":
        seen = [one for one in seen if one.cards != fx.THIS or one.in_test] or seen
    # Within one clause, "its" keeps its meaning.
    echoes = [
        one
        for one in seen
        if word.possessive and one.site.node == changed(word, label=one.site.node.label)
        if verb and one.site.is_within(verb)
    ]
    if isinstance(side := site.parent and site.parent.node, fx.Beside) and side.side != "either":
        # "Its left neighbor …. Its right neighbor …" are two neighbors of one card.
        echoes += [one for one in seen if one.site.parent and _is_other_side(one.site.parent.node, side)]
    if not (plural or word.possessive):
        echoes += _same_as_its(site, seen)
    settled = [*echoes, *subjects, *(one for one in seen if listing and one.site.parent is listing)]
    settled[:0] = _same_in_both_branches(site, seen)
    own_sentence = [one for one in seen if one.sentence == site.sentence]
    weighed = [one for one in own_sentence if one.is_self and one.in_test and one.site.enclosing(fx.Total)]
    pointer = Pointer(
        site.sentence,
        plural,
        count=word.count,
        settled=settled,
        nearby=[*weighed, *(one for one in own_sentence if _is_found_for(one, site))],
        suits=_suits(cx, site),
        side=_side_favoured(cx, site),
    )
    if not (plural or settled):
        _refuse_if_measure_is_unclear(site, seen, verb)
    elif subjects and not plural and site.enclosing(fx.Amount):
        _refuse_if_spent_card_is_measured(site, seen, subjects[-1], verb)
    return _resolved(cx, site, pointer, seen)


def _is_yet_to_come(mention: Noted, site: Site) -> bool:
    """In "draw a card if it was damaged", no card has been drawn when that is asked."""
    if not isinstance(mention.site.node, fx.Draw | fx.MakeToken) or not site.is_under(fx.If, "condition"):
        return False
    branch = site.enclosing(fx.If)
    return branch is not None and mention.site.is_within(branch)


def _was_never_found(mention: Noted, site: Site) -> bool:
    """In "discard a card. If you cannot, purge it", there is no discarded card for "it" to mean."""
    if not isinstance(mention.site.node, fx.Pick) or mention.sentence < site.sentence - 1:
        return False
    branch = site.enclosing(fx.If)
    if branch is None or mention.site.is_within(branch) or not site.is_under(fx.If, "then"):
        return False
    test = branch.node.condition
    denied = isinstance(test, fx.Not)
    asked = test.condition if denied else test
    return (
        isinstance(asked, drafts.DidIt)
        and denied != asked.unable
        and isinstance(mentions.first_verb(mention.site), fx.Discard | fx.Archive | fx.Purge | fx.Reveal)
        and mentions.is_from_a_pile(mention.site, mention.known)
    )


def _is_too_many(cx: Context, group: Noted, site: Site, seen: list[Noted]) -> bool:
    """After "enemy creatures must attack this creature", "it has poison" is not about those."""
    if group.single or site.node.plural or group.sentence == site.sentence or not site.enclosing(drafts.Has):
        return False
    named = any(one.is_self and not one.site.is_within(group.site) for one in seen)
    described = named and type(group.site.node) is fx.Each
    return described and cx.wording.determiners_of(group.site.node).isdisjoint(("each", "every"))


def _refuse_if_spent_card_is_measured(
    site: Site, seen: list[Noted], subject: Noted, verb: Site | None
) -> None:
    """After "purge a creature", "a friendly creature heals damage equal to its power" may be either's."""
    if not isinstance(subject.site.node, fx.Pick) or (verb and getattr(verb.node, "source", None)):
        return
    before = [one for one in seen if one.site.start < subject.site.start and not (one.rank or one.is_self)]
    if before and before[-1].single and mentions.is_removed(before[-1].site):
        raise AmbiguityError(site.node.label, [[one.site.node.label] for one in (before[-1], subject)])


def _same_in_both_branches(site: Site, seen: list[Noted]) -> list[Noted]:
    """After "if it is a creature, play it and stun a creature", "otherwise, discard it" is the first card."""
    if not site.enclosing(drafts.Otherwise) or any(one.sentence == site.sentence for one in seen):
        return []
    branch = [one for one in seen if one.sentence == site.sentence - 1 and not one.rank]
    tested, acted_on = ([one for one in branch if one.in_test == test] for test in (True, False))
    return acted_on[:1] if tested and acted_on and acted_on[0].is_same(tested[0]) else []


def _passes_over_self(cx: Context, site: Site, seen: list[Noted]) -> bool:
    """Whether "it" means the card brought up before, though the card itself has been named since.

    It does if that was chosen for no other purpose, or has left play and is being measured. If either card
    would make sense, the pronoun is refused.
    """
    cards = [one for one in seen if not one.rank or one.is_self]
    others = [one for one in cards if not one.is_self]
    if not (others and cards[-1].is_self and cards[-1].sentence == site.sentence):
        return False
    own, other = cards[-1], others[-1]
    if not other.single or other.sentence < site.sentence - 1 or isinstance(other.site.node, fx.Draw):
        return False
    rest = [one.node for one in cx.sites if one.sentence == site.sentence and one.start > other.site.start]
    listing = site.enclosing(fx.Together)
    if any(isinstance(node, _NAMING_ANOTHER) for node in rest) or (listing and own.site.is_within(listing)):
        return False
    measured = site.enclosing(fx.Amount) is not None and not site.enclosing(fx.Condition, fx.Filter)
    if measured and any(isinstance(node, fx.DealDamage) and node.source for node in rest):
        if not mentions.has_left_play(other.site):  # "it deals damage equal to its power"
            return False
    elif other.only_chosen or (measured and mentions.has_left_play(other.site)):
        return True
    suits = _suits(cx, site)
    in_own_clause = (
        own.site.parent in (site.enclosing(*PREDICATIONS), site.enclosing(fx.PlayerVerb)) and not measured
    )
    if in_own_clause or other.is_party or other.site.enclosing(fx.Condition) or (suits and not suits(other)):
        return False
    if other.in_test and own.in_test:  # a test of the card itself is nearer than the trigger's subject
        return False
    if isinstance(own.site.node, drafts.Pronoun) or (other.sentence == site.sentence and not measured):
        return False
    raise AmbiguityError(site.node.label, [[other.site.node.label], [own.site.node.label]])


def _is_asked_what_it_is(site: Site) -> bool:
    """As in "if it is an upgrade". No card asks that of itself, unless it is whether it is a token."""
    about = site.parent.node if site.parent and site.field == "subject" else None
    if not isinstance(about, drafts.About) or TOKEN in about.said.walk():
        return False
    tests = about.said.where if isinstance(about.said, fx.Is) else ()
    kinds = (
        part for one in tests for part in (one.filters if isinstance(one, fx.Non | fx.Either) else (one,))
    )
    return any(isinstance(kind, fx.OfType | fx.OfHouse | fx.OfTrait) for kind in kinds)


def _only_says_when(site: Site) -> bool:
    """Whether the card is named only for being in play or leaving it, as in "until this leaves play"."""
    above = site.parent and site.parent.node
    if isinstance(above, drafts.About):
        return isinstance(above.said, fx.Is) and all(type(one) is drafts.Located for one in above.said.where)
    return site.field == "until_gone" or (isinstance(above, fx.Event) and above.acts == ("leave play",))


def _same_as_its(site: Site, seen: list[Noted]) -> list[Noted]:
    """In "heal each of its neighbors, and it takes 2 damage", the two pronouns are one card."""
    several = [one.site for one in seen if one.sentence == site.sentence and not one.single]
    if not several or site.is_within(several[-1]) or site.enclosing(fx.Condition, fx.Amount):
        return []
    owners = (one for one in seen if one.single and one.site.is_within(several[-1]))
    return [
        one
        for one in owners
        if one.site.field == "of" and isinstance(one.site.node, drafts.Pronoun | drafts.ThisCard)
    ]


def _is_subjects_deed(node: fx.Node) -> bool:
    return isinstance(node, fx.Event) and drafts.SUBJECT in (node.cards, node.other)


def _is_other_side(node: fx.Node, side: fx.Beside) -> bool:
    return isinstance(node, fx.Beside) and node.side not in ("either", side.side)


def _refuse_if_measure_is_unclear(site: Site, seen: list[Noted], verb: Site | None) -> None:
    """After "destroy a creature", "deal damage to a creature equal to its power" may be either's power."""
    cards = [one for one in seen if not one.rank and not one.is_self and (one.single or one.one_by_one)]
    per = site.enclosing(drafts.Per)
    in_hand = len(cards) > 1 and (
        cards[-1].site.parent is verb
        or (
            per
            and cards[-1].single
            and cards[-1].site.is_within(per)
            and cards[-1].site.is_under(drafts.Per, "effect")
        )
    )
    if not in_hand or cards[-1].points_back:
        return
    if site.enclosing(fx.Amount) and cards[-2].single and not cards[-2].is_same(cards[-1]):
        raise AmbiguityError(site.node.label, [[one.site.node.label] for one in cards[-2:]])


def definite(cx: Context, site: Site) -> Found | None:
    """For "that creature", "both creatures", "the second creature" and "the discarded card"."""
    phrase: drafts.Definite = site.node
    seen = as_seen(cx, site, plural=phrase.plural)
    if phrase.verb == "chosen" and not (phrase.plural or phrase.player):
        choices = [mentions.clause_of(verb) for verb in outcomes.verbs_for(cx, site, "chosen", every=True)]
        seen = [one for one in seen if any(map(one.site.is_within, choices))]
    elif phrase.verb:
        return _so_treated(cx, site, phrase.verb)
    if phrase.ordinal:
        called = [one for one in seen if one.is_a(phrase.where) and not (one.is_self or one.is_group)]
        fresh = [one for one in called if not one.points_back]
        if not phrase.plural and not all(one.single for one in fresh[: phrase.ordinal]):
            return None  # several that were named together have no order
        return _again(cx, site, fresh[phrase.ordinal - 1]) if 0 < phrase.ordinal <= len(fresh) else None
    swaps = cx.before(site, lambda node: isinstance(node, fx.Swap))
    crossed = any(
        {side_in(one.known) for one in seen if one.site.is_within(swap)} >= {fx.YOU, fx.OPPONENT}
        for swap in swaps
    )
    if crossed and side_in(phrase.where) and not site.enclosing(fx.Together):
        message = 'They have changed sides. Write "the creature you received", or "the creature you gave".'
        raise refusal(message, phrase, "ambiguous")
    copies = site.enclosing(fx.CopyOf, fx.GainTextBox)  # a card is not a copy of itself
    verb = site.enclosing(drafts.Has if copies else fx.PlayerVerb)
    pointer = Pointer(
        site.sentence,
        phrase.plural,
        phrase.where,
        phrase.count,
        alongside=[one for one in seen if verb and one.site.is_within(verb)],
        suits=_suits(cx, site),
        side=_side_favoured(cx, site),
    )
    return (
        _resolved(cx, site, pointer, seen)
        or fighters.both_fighters(cx, site)
        or fighters.enemy_fought(cx, site)
    )


def _so_treated(cx: Context, site: Site, participle: str) -> Found | None:
    phrase: drafts.Definite = site.node
    verbs = outcomes.verbs_for(
        cx, site, outcomes.of_cards(participle), every=phrase.plural or bool(phrase.player)
    )
    verbs, whose = outcomes.of_player(cx, site, verbs) if verbs else ([], ())
    objects = {verb: _object_of(cx, verb) for verb in verbs}
    called = [verb for verb, one in objects.items() if one and one.is_a(phrase.where)]
    possible = [verb for verb, one in objects.items() if not one or one.could_be_a(phrase.where)]
    verbs = [verb for verb in verbs if verb in called or verb in possible] or verbs
    if not verbs:
        return None
    cards = outcomes.affected(cx, verbs, participle)
    if phrase.ordinal and isinstance(cards, fx.Those):
        cards = changed(cards, role="last")
    elif not phrase.plural and not mentions.are_exclusive(verbs):
        raise AmbiguityError(phrase.label, [[verb.node.label] for verb in verbs])
    known = all(verb in called or isinstance(verb.node, fx.MakeToken) for verb in verbs)
    if tests := whose + (() if known else phrase.where):
        cards = fx.Each(among=cards, where=tests)
    note(cx, Noted(site=site, cards=cards, known=phrase.where, single=not phrase.plural, points_back=True))
    return Found(cards, verbs)


def _object_of(cx: Context, verb: Site) -> Noted | None:
    return next((one for one in cx.mentions if one.site.parent is mentions.clause_of(verb)), None)


# What the reference's own clause says of it


def _suits(cx: Context, site: Site) -> Callable[[Noted], bool] | None:
    """A card that has left play cannot be stunned, and only one that was hit can be "destroyed this way"."""
    above = site.parent
    if above and isinstance(above.node, drafts.About):
        asked = [node.verb for node in above.node.said.walk() if isinstance(node, drafts.Result)]
        verbs = outcomes.verbs_for(cx, site, asked[0]) if asked else []
        objects = [one for verb in verbs if (one := _object_of(cx, verb))]
        if objects:
            return lambda one: any(map(one.is_same, objects))
        if any(test.of == drafts.SUBJECT for test in nodes_in(above.node.said, fx.Beside)):
            return lambda one: _has_been_in_play(one) and _UPGRADE not in one.known
        return _has_been_in_play if any(map(_is_true_only_in_play, nodes_in(above.node.said))) else None
    if above and _is_true_only_in_play(above.node):
        return _has_been_in_play
    if above and isinstance(above.node, fx.Total) and above.node.quantity in ("power", "armor"):
        return lambda one: not isinstance(one.site.node, fx.Draw)  # nobody else has seen that card
    if getattr(site.node, "possessive", False):
        return None
    if above and isinstance(above.node, drafts.Has):
        return lambda one: not mentions.has_left_play(one.site)
    verbs_here = fitness.verbs_on(site)
    in_play_only = fitness.needs_play(verbs_here)

    def is_gone(one: Noted) -> bool:
        return mentions.has_left_play(one.site) or (one.is_self and mentions.is_removed(one.site))

    return lambda one: fitness.can_take(verbs_here, one.known) and not (in_play_only and is_gone(one))


def _has_been_in_play(mention: Noted) -> bool:
    return not mentions.is_from_a_pile(mention.site, mention.known)


def _is_true_only_in_play(node: fx.Node) -> bool:
    """A card in a pile has no state, no neighbors, no controller and nothing on it."""
    if isinstance(node, fx.Having | fx.Total):
        return node.quantity in ("amber", "damage", "counters")
    return isinstance(
        node, fx.InState | fx.Beside | fx.AttachedTo | fx.ControllerOf | fx.MoveCounters | fx.Place
    )


def _side_favoured(cx: Context, site: Site) -> fx.Player | None:
    verbs = fitness.verbs_on(site)
    if any(cx.wording.of(verb)[:1] == ["sacrifice"] for verb in verbs):
        return fx.YOU
    helps = [isinstance(verb, _HELPING) or getattr(verb, "counter", "") == "power" for verb in verbs]
    if verbs and all(helps):
        return fx.YOU
    return fx.OPPONENT if verbs and all(isinstance(verb, _HARMING) for verb in verbs) else None


def _is_found_for(mention: Noted, site: Site) -> bool:
    """In "if there is a card under this creature, play it", the card; but it could not be stunned."""
    if not mentions.is_found(mention.site) or site.enclosing(drafts.Has):
        return False
    if site.node.possessive:
        return CREATURE in mention.known
    return fitness.can_take(fitness.verbs_on(site), mention.known)


# Speaking of the cards again


def _resolved(cx: Context, site: Site, pointer: Pointer[Noted], seen: list[Noted]) -> Found | None:
    found = readings(pointer, seen)
    if len(found) > 1:
        raise AmbiguityError(site.node.label, [[one.site.node.label for one in each] for each in found])
    if not found:
        return None
    covered = sorted(found[0], key=lambda one: _first_said(cx, one))
    rivals.check_none_is_left_out(cx, site, covered)
    mention = covered[0] if len(covered) == 1 else _joined(covered)
    noun: Filters = pointer.noun or ()
    if not all(one.is_self or one.is_a(noun) for one in covered) and _may_hold_others(mention):
        mention = replace(mention, cards=fx.Each(among=mention.cards, where=noun), known=mention.known + noun)
    if pointer.plural:
        rivals.check_one_card_of_event(site, [one.site for one in covered])
    return _again(cx, site, mention)._replace(origins=[one.site for one in covered])


def _first_said(cx: Context, mention: Noted) -> int:
    return next((one.site.start for one in cx.mentions if one.is_same(mention)), mention.site.start)


def _may_hold_others(mention: Noted) -> bool:
    """Cards that turned up are of any type. One in a battleline is a creature without its being said."""
    return not any(isinstance(one, fx.OfTrait | fx.Named | fx.InState | fx.Beside) for one in mention.known)


def _joined(covered: list[Noted]) -> Noted:
    first, *others = [one.known for one in covered if not one.is_self] or [()]
    known = tuple(one for one in first if all(one in other for other in others))
    together = fx.Together(parts=tuple(one.cards for one in covered))
    return Noted(site=covered[-1].site, cards=together, known=known, single=False)


def _again(cx: Context, site: Site, mention: Noted) -> Found:
    cards, origin = mention.cards, mention.site
    plural = getattr(site.node, "plural", False)
    clause = site.enclosing(drafts.Per, drafts.Has) or site.enclosing(fx.PlayerVerb)
    is_its_subject = (
        origin.parent is site.enclosing(drafts.Shared)
        and origin.parent
        and site.enclosing(fx.Amount, fx.Player)
    )
    within = (clause and origin.is_within(clause)) or is_its_subject
    if isinstance(origin.node, POINTING_BACK) and not mention.single and within:
        # "Move all æmber on those creatures to their controllers' pools": each creature in turn.
        return Found(cx.one_at_a_time(mention), (origin,))
    settled = isinstance(origin.node, drafts.Referring | fx.Foe)
    if isinstance(site.node, drafts.Pronoun) and not plural and _is_counted_past_one(origin):
        if not all(type(one) is drafts.Located for one in said_of(origin.node)):
            raise refusal('This may be one of the cards, or all. Write "one of them", or "them".', site.node)
        mention = replace(mention, single=False)  # "if there are 10 cards in your discard pile, purge it"
    elif origin.enclosing(fx.Condition) and not (settled or plural or mention.is_sample):
        # "If there is a …, play it": several may fit, and one of them is meant.
        cards = fx.Pick(among=cards, label=site.node.label)
        mention = replace(mention, cards=fx.Those(of=site.node.label), single=True)
    elif not (plural or mention.single) and _is_of_an_earlier_sentence(cx, site, mention):
        if isinstance(origin.node, fx.Pick) and origin.enclosing(fx.Times):
            message = 'A card is chosen anew each time. Choose one first, or write "each of them".'
            raise refusal(message, site.node, "ambiguous")
        _for_each_in_turn(cx, site, cards)
    in_turn = mention.one_by_one or getattr(site.node, "each", False)
    note(
        cx, replace(mention, site=site, points_back=True, is_group=False, is_party=False, one_by_one=in_turn)
    )
    return Found(cards, (origin,))


def _is_counted_past_one(site: Site) -> bool:
    count = site.parent if site.parent and isinstance(site.parent.node, fx.Count) else None
    test = count.parent.node if count and count.parent else None
    return isinstance(test, fx.Compare) and test.comparison in (">", ">=", "==") and test.right != fx.ONE


def _is_of_an_earlier_sentence(cx: Context, site: Site, mention: Noted) -> bool:
    """In "flip each token. Stun it if it is …", the first "it" only passes the cards on."""
    passes_on = isinstance(mention.site.node, POINTING_BACK) and not getattr(
        mention.site.node, "plural", False
    )
    said = [one for one in cx.mentions if one.is_same(mention)] if passes_on else []
    return min(one.site.sentence for one in (*said, mention)) < site.sentence


def _for_each_in_turn(cx: Context, site: Site, cards: fx.Cards) -> None:
    """After "each creature", a sentence that tests "it" or names "its controller" is about each in turn."""
    sentence = mentions.sentence_around(site)
    is_object = site.field == "cards" and site.parent and isinstance(site.parent.node, fx.Effect | fx.Event)
    is_subject = site.parent and isinstance(site.parent.node, drafts.Has)
    if sentence and not (is_object or is_subject or mentions.is_counted_out(site)):
        cx.rewrite(sentence, lambda effect: drafts.InTurn(cards=cards, effect=effect))
