"""Binding "it", "its", "them" and "their": which cards the grammar rules out, and which it settles on."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import demands, fighters, fitness, mentions, nesting, rivals
from keyforge_rules.text.meaning.antecedents import Pointer
from keyforge_rules.text.meaning.card_references import again, resolved
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import NAMED_OUTRIGHT, PREDICATIONS, Site
from keyforge_rules.text.meaning.noting import as_seen
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import CREATURE, TOKEN
from keyforge_rules.text.trees import changed

_NAMING_ANOTHER = (drafts.Definite, drafts.Fought, fx.Foe)
_UPGRADE = fx.OfType(type="upgrade")


def pronoun(cx: Context, site: Site) -> Found | None:
    """For "it", "its", "them" and "their"."""
    word: drafts.Pronoun = site.node
    seen = as_seen(cx, site, plural=word.plural)
    nesting.check_line_is_not_its_own(site, cx.wording)
    if each := nesting.card_described(site, seen):
        return Found(fx.Those(of=each.label))
    if not word.plural and site.is_under(fx.While, "condition"):
        _refuse_if_subject_names_self(site, seen)
    found = _pronoun_among(cx, site, seen, plural=word.plural)
    if found and not word.plural:
        nesting.check_is_not_its_own(site, found.origins, seen)
        rivals.check_number_agrees(cx, site, found.origins, seen)
        rivals.check_owner_or_neighbor(cx, site, found.origins)
        rivals.check_subject_or_object_is_tested(cx, site, found.origins)
        rivals.check_destroyed_card_or_other(site, found.origins)
        rivals.check_one_card_or_each(cx, site, found.origins, seen)
        rivals.check_one_or_each_result(site, found.origins, seen)
        rivals.check_winner_or_loser(cx, site, found.origins)
        rivals.check_fighter_or_other(cx, site, found.origins, seen)
        rivals.check_doer_or_victim(site, found.origins, seen)
        rivals.check_turn_or_card(cx, site, found.meaning)
    if found and not (word.plural or word.possessive or word.reflexive):
        rivals.check_subject_or_other(cx, site, found.origins)
        rivals.check_itself_or_one_found(cx, site, found.origins)
        rivals.check_captor_or_other(cx, site, found.origins)
        rivals.check_itself_or_each(cx, site, found.origins, seen)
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
    if named is None:
        return None
    rivals.check_turn_or_card(cx, site, cx.bound(named.node))
    return again(cx, site, Noted(site=named, cards=cx.bound(named.node), is_self=True))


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
    seen = _at_hand(cx, site, seen)
    bare = not (plural or word.reflexive)
    if bare and not (word.possessive or site.enclosing(fx.Amount, fx.Filter)):
        seen = [one for one in seen if not _is_only_ruled_out(one, seen)]
    if _is_not_about_self(site, seen) or (bare and _passes_over_self(cx, site, seen)):
        seen = [one for one in seen if not one.is_self]
    seen = _as_owners(cx, site, seen) if word.possessive else _as_objects(site, seen, plural=plural)
    seen = _without_its_own(site, seen) or (seen if word.possessive else [])
    if cx.scope.kind == "upgrade":
        seen = _without_the_upgrade(site, seen)
    own_sentence = [one for one in seen if one.sentence == site.sentence]
    weighed = [one for one in own_sentence if one.is_self and one.in_test and one.site.enclosing(fx.Total)]
    pointer = Pointer(
        site.sentence,
        plural,
        count=word.count,
        settled=_settled(site, seen, plural=plural),
        nearby=[*weighed, *(one for one in own_sentence if _is_found_for(one, site))],
        suits=demands.suits(cx, site),
        side=demands.side_favoured(cx, site),
    )
    return resolved(cx, site, pointer, seen)


def _at_hand(cx: Context, site: Site, seen: list[Noted]) -> list[Noted]:
    """The mentions of cards that are there by now, and that the text is about."""
    seen = [one for one in seen if not _was_never_found(one, site)]
    if len(seen) > 1:
        seen = [one for one in seen if not (_is_yet_to_come(one, site) or _is_too_many(cx, one, site, seen))]
    if not any(one.single and not (one.is_self or one.rank) and one.sentence < site.sentence for one in seen):
        return seen
    apart = [one for one in seen if one.is_self and one.site.parent not in [*site.ancestors()]]
    return [one for one in seen if not (one in apart and _only_says_when(one.site))]


def _is_only_ruled_out(own: Noted, seen: list[Noted]) -> bool:
    """As the card itself is in "ready a creature other than this one, and use it"."""
    parent = own.site.parent
    if not own.is_self or parent is None:
        return False
    spared = own.site.field == "but" or (type(parent.node) is fx.Among and parent.enclosing(fx.Non))
    return bool(spared) and any(one.single and own.site.is_within(one.site) for one in seen)


def _is_not_about_self(site: Site, seen: list[Noted]) -> bool:
    return _is_asked_what_it_is(site) and any(one.single and not (one.is_self or one.rank) for one in seen)


def _subjects(site: Site, seen: list[Noted]) -> list[Noted]:
    clause = site.enclosing(*PREDICATIONS)
    return [one for one in seen if clause and one.site.parent is clause]


def _as_owners(cx: Context, site: Site, seen: list[Noted]) -> list[Noted]:
    """Those that "its" could mean. This card's controller would be called "you", but a host's need not be."""
    above = site.parent and site.parent.node
    if isinstance(above, fx.ControllerOf | drafts.PastController):  # no one controls a card that was drawn
        seen = [one for one in seen if type(one.site.node) is not fx.Draw] or seen
    if isinstance(above, fx.ControllerOf) and cx.scope.kind != "upgrade":
        return [one for one in seen if not (one.is_self and one.is_party)] or seen
    return seen


def _as_objects(site: Site, seen: list[Noted], *, plural: bool) -> list[Noted]:
    """Those that "it" could mean. A card that acts on, or is compared with, itself would be "itself"."""
    verb, subjects = site.enclosing(fx.PlayerVerb), _subjects(site, seen)
    is_object = verb is not None and site.parent is verb
    if verb and is_object and not site.node.reflexive and drafts.SUBJECT in verb.node.children():
        others = [one for one in seen if not any(map(one.is_same, subjects))]
        if any(one.single != plural and (one.is_self or not one.rank) for one in others):
            seen = others
    compared = site.is_under(drafts.About, "said") and (
        site.enclosing(fx.Sharing) or nesting.is_compared(site)
    )
    if compared or (site.parent and _is_subjects_deed(site.parent.node)):
        seen = [one for one in seen if not any(map(one.is_same, subjects))]
    if site.parent and isinstance(site.parent.node, fx.Event) and not site.node.reflexive:
        parties = [one for one in seen if one.site.parent is site.parent]
        seen = [one for one in seen if not any(map(one.is_same, parties))]
    if site.field != "upgrade" and not fitness.can_take(fitness.verbs_on(site), (_UPGRADE,)):
        seen = [one for one in seen if _UPGRADE not in one.known]
    return [one for one in seen if not (is_object and one.site.parent is verb)]


def _without_its_own(site: Site, seen: list[Noted]) -> list[Noted]:
    """No card is put under or beside itself, is found next to itself, or gains its own text."""
    above = site.parent
    if above is None or site.node.reflexive:
        return seen
    clause = site.enclosing(*PREDICATIONS, fx.Each)
    own = [one for one in seen if one.site.parent is clause]
    if (
        isinstance(above.node, fx.Zone | fx.Place)
        and above.parent
        and isinstance(above.parent.node, fx.CardVerb)
    ):
        verb = above.parent
        own = own if verb.node.cards == drafts.SUBJECT else [one for one in seen if one.site.parent is verb]
    elif isinstance(above.node, fx.ValuesOf):
        own = own if site.enclosing(fx.Change) and not site.enclosing(fx.Amount, fx.Filter) else []
    elif not isinstance(above.node, fx.Beside | fx.Change) or (clause and isinstance(clause.node, fx.Each)):
        own = []
    return [one for one in seen if not any(map(one.is_same, own))]


def _without_the_upgrade(site: Site, seen: list[Noted]) -> list[Noted]:
    """In an upgrade's own text, what fits only its creature is not said of the upgrade."""
    above = site.parent and site.parent.node
    if isinstance(above, fx.Foe):
        unfit = True
    elif site.node.possessive:
        unfit = isinstance(above, fx.Beside)
    else:
        unfit = fitness.spare_an_upgrade(fitness.verbs_on(site))
    seen = [one for one in seen if not (unfit and one.cards == fx.THIS)]
    if isinstance(above, fx.Culprit):
        return [one for one in seen if one.cards != fx.THIS or one.in_test] or seen
    return seen


def _settled(site: Site, seen: list[Noted], *, plural: bool) -> list[Noted]:
    """What the grammar of the pronoun's own clause makes it mean, the strongest claim last."""
    word, verb = site.node, site.enclosing(fx.PlayerVerb)
    listing = site.enclosing(fx.Together, drafts.Alternatives)
    echoes = [  # within one clause, "its" keeps its meaning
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
    listed = [one for one in seen if listing and one.site.parent is listing]
    subjects = [*_subjects(site, seen), *_doers(site, seen)]
    return [*_same_in_both_branches(site, seen), *echoes, *subjects, *listed]


def _doers(site: Site, seen: list[Noted]) -> list[Noted]:
    """In "if this creature destroyed the creature it attacked", the card that did so."""
    event = site.enclosing(fx.Foe) and site.enclosing(fx.Event)
    return [one for one in seen if event and one.site.parent is event]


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


def _same_in_both_branches(site: Site, seen: list[Noted]) -> list[Noted]:
    """After "if it is a creature, play it and stun a creature", "otherwise, discard it" is the first card."""
    if not site.enclosing(drafts.Otherwise) or any(one.sentence == site.sentence for one in seen):
        return []
    branch = [one for one in seen if one.sentence == site.sentence - 1 and not one.rank]
    tested, acted_on = ([one for one in branch if one.in_test == test] for test in (True, False))
    owners = [one for one in seen if one.single]
    if tested and acted_on and not any(one.single for one in acted_on):  # "…, ready each of its neighbors"
        return tested[:1] if not site.node.plural and all(map(tested[0].is_same, owners)) else []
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
    suits = demands.suits(cx, site)
    in_own_clause = (
        own.site.parent in (site.enclosing(*PREDICATIONS), site.enclosing(fx.PlayerVerb)) and not measured
    )
    if in_own_clause or other.is_party or other.site.enclosing(fx.Condition) or not suits(other):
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


def _is_found_for(mention: Noted, site: Site) -> bool:
    """In "if there is a card under this creature, play it", the card; but it could not be stunned."""
    if not mentions.is_found(mention.site) or site.enclosing(drafts.Has):
        return False
    if site.node.possessive:
        return CREATURE in mention.known
    return fitness.can_take(fitness.verbs_on(site), mention.known)
