"""References that the resolver can bind, but which a player could as well take for other cards."""

from __future__ import annotations

import re
from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of
from keyforge_rules.text.meaning import fitness, mentions
from keyforge_rules.text.meaning.context import Context, Noted
from keyforge_rules.text.meaning.mentions import Site
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import TOKEN, said_of
from keyforge_rules.text.trees import contains, nodes_in

_WHOSE_TURN = re.compile(r"\bit (is|'s) (not )?(your|their|your opponent 's) turn\b")
_WINS = re.compile(r"\b(won|wins|(kills|destroys) the defender)\b")


def check_number_agrees(cx: Context, site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """After "this creature's neighbors", "it" may be this creature, unless they are being gone through."""
    owners = [one.site for one in seen if one.single and one.site.enclosing(fx.Beside, fx.Having, fx.Sharing)]
    for group in (one for one in origins if any(owner.is_within(one) for owner in owners)):
        end = end_of(group.node.label or 0)
        said = cx.wording.determiners_of(group.node) | set(cx.wording.between(end, end + 1))
        in_turn = said & {"each", "every"} and (group.sentence == site.sentence or _is_tested(cx, site))
        is_object = site.parent is not None and isinstance(site.parent.node, fx.Effect)
        if in_turn and is_object and "neighbors" in said and not _is_tested(cx, site):
            in_turn = {"then", "and"}.isdisjoint(cx.wording.between(end, site.start)) or bool(
                site.enclosing(drafts.Per, fx.ForEach)
            )
        several = "neighbors" in said or (
            group.sentence == site.sentence and said.isdisjoint(("each", "every"))
        )
        if type(group.node) is fx.Each and several and not in_turn and not site.is_within(group):
            others = "its neighbors" if "neighbors" in said else "the others"
            message = f'This may be the card or {others}. Write "them" or "their", or name the card.'
            raise refusal(message, site.node, "ambiguous")


def check_owner_or_neighbor(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """After "creatures cannot attack this creature's left neighbor", "it" may well be that neighbor."""
    owner = origins[0]
    phrase = owner.enclosing(fx.Each) if owner.field == "of" and owner.sentence < site.sentence else None
    if phrase and phrase.enclosing(fx.Event) and cx.wording.of(phrase.node)[-1:] == ["neighbor"]:
        raise AmbiguityError(site.node.label, [[owner.node.label], [phrase.node.label]])


def check_neighbor_or_creature(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """After "stun a creature's neighbor", "that creature" may well be the one that was called so."""
    for one in origins:
        anchors = (test.of for test in said_of(one.node) if isinstance(test, fx.Beside))
        chosen = next((pick for anchor in anchors for pick in nodes_in(anchor, fx.Pick)), None)
        if chosen and "neighbor" in cx.wording.of(one.node) and "neighbor" not in cx.wording.of(site.node):
            raise AmbiguityError(site.node.label, [[chosen.label], [one.node.label]])


def check_token_or_flipped(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """After "make a token creature. Flip a creature facedown", either is "the token"."""
    if TOKEN not in site.node.where or not origins:
        return
    meant = [one for one in cx.mentions if one.site in origins]
    for one in cx.seen_from(site):
        verb = mentions.first_verb(one.site)
        turned_down = isinstance(verb, fx.Flip) and verb.face != "up" and TOKEN not in one.known
        if turned_down and not any(map(one.is_same, meant)) and (one.single or site.node.plural):
            raise AmbiguityError(site.node.label, [[origins[0].node.label], [one.site.node.label]])


def check_one_was_so_treated(
    cx: Context, site: Site, participle: str, verb: Site, cards: Noted | None
) -> None:
    """For "the stunned creature": the verb must have had one card, and no earlier card be called so too."""
    phrase: drafts.Definite = site.node
    if phrase.player:
        return
    if (
        cards
        and not cards.single
        and cards.is_a(phrase.where)
        and not site.enclosing(drafts.Per)
        and not verb.enclosing(fx.Until)
    ):
        raise refusal('There may be several such cards. Write "each", or "one of them".', phrase, "ambiguous")
    acts = {
        act
        for declared in VERBS.values()
        if declared.participles[:1] == (participle,)
        for act in declared.raises[:1]
    }
    for one in cx.seen_from(site):
        if one.site.start >= verb.start or (cards and one.is_same(cards)) or one.is_self or not one.single:
            continue
        event = one.site.parent.node if one.site.parent and one.site.field == "cards" else None
        so_treated = isinstance(event, fx.Event) and not acts.isdisjoint(event.acts)
        spoken_of_since = any(
            other.points_back and other.site.start > one.site.start for other in cx.mentions
        )
        so_treated |= type(mentions.first_verb(one.site)) is type(verb.node) and not spoken_of_since
        in_that_state = any(isinstance(test, fx.InState) and test.state == participle for test in one.known)
        if (so_treated or in_that_state) and (one.is_a(phrase.where) or one.could_be_a(phrase.where)):
            raise AmbiguityError(phrase.label, [[one.site.node.label], [verb.node.label]])


def check_subject_or_object_is_tested(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """In "enemy creatures cannot attack this creature unless it is ready", either may be tested."""
    clause = origins[0].parent
    if not (clause and isinstance(clause.node, drafts.Has) and site.enclosing(fx.Condition)):
        return
    for one in cx.before(site, lambda node: isinstance(node, fx.Pick | drafts.OwnName | drafts.ThisCard)):
        if (
            one is not origins[0]
            and one.is_within(clause)
            and one.parent
            and isinstance(one.parent.node, fx.Event)
            and not site.is_within(one.parent)
        ):
            raise AmbiguityError(site.node.label, [[origins[0].node.label], [one.node.label]])


def check_destroyed_card_or_other(site: Site, origins: Sequence[Site]) -> None:
    """Under "Destroyed:", what is put away or measured may be the card itself, though it was not named."""
    label, verb = site.enclosing(fx.Timed), site.enclosing(fx.PlayerVerb)
    origin = origins[0]
    if not (label and "destroyed" in label.node.timings) or isinstance(
        origin.node, mentions.NAMED_OUTRIGHT + mentions.POINTING_BACK
    ):
        return
    measured = site.enclosing(fx.Amount) and verb and origin.parent is verb and not site.enclosing(fx.Filter)
    put_away = any(isinstance(one, fx.Put | fx.Archive) for one in fitness.verbs_on(site))
    in_passing = isinstance(origin.node, fx.Draw | fx.MakeToken) or isinstance(
        mentions.first_verb(origin), fx.DealDamage
    )
    if measured or (put_away and in_passing):
        raise AmbiguityError(site.node.label, [[origin.node.label], [None]])


def check_itself_or_one_found(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """In a creature's "if your opponent controls a Beast, it captures 1 æmber", it may well be this one."""
    clause, test = site.parent, origins[0].enclosing(drafts.About)
    acts = clause is not None and isinstance(clause.node, drafts.Shared) and not clause.enclosing(drafts.Does)
    if (
        acts
        and test
        and cx.scope.is_creature
        and isinstance(test.node.subject, fx.Player)
        and not origins[0].enclosing(fx.Filter)
        and not isinstance(origins[0].node, drafts.Referring)
        and not mentions.is_an_outcome(origins[0])
    ):
        raise AmbiguityError(site.node.label, [[origins[0].node.label], [None]])


def check_captor_or_other(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """After "stun a creature. Capture 1 æmber", "if it has 3 æmber on it" may be about the captor."""
    test = site.enclosing(drafts.About)
    if test is None or isinstance(origins[0].node, drafts.Referring):
        return
    captures = cx.before(site, lambda node: isinstance(node, fx.Capture) and node.cards != drafts.SUBJECT)
    of_amber = any(one.quantity == "amber" for one in nodes_in(test.node, fx.Having))
    if of_amber and any(one.sentence > origins[0].sentence for one in captures):
        raise AmbiguityError(site.node.label, [[origins[0].node.label], [None]])


def check_subject_or_other(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """In "if this creature has a damaged neighbor, heal it", either may be healed."""
    test = origins[0].parent if len(origins) == 1 and origins[0].field == "subject" else None
    verb = site.parent if site.parent and isinstance(site.parent.node, fx.Effect) else None
    if not (test and verb and test.sentence == site.sentence and isinstance(test.node, drafts.About)):
        return
    if isinstance(test.node.subject, drafts.Pronoun) or not verb.enclosing(drafts.Does, drafts.Shared):
        return
    if isinstance(verb.node, drafts.Shared) and not (verb.parent and verb.enclosing(drafts.Does)):
        return  # "it captures 1 æmber" goes on with the same subject
    others = [
        one
        for one in nodes_in(test.node.said, fx.Each, fx.Foe, drafts.Fought, drafts.Definite)
        if fitness.can_take(fitness.verbs_on(site), said_of(one)) and not _is_itself(one, test.node.said)
    ]
    said = set(cx.wording.between(origins[0].start, site.start))
    just_one = said.isdisjoint(("no", "not", "each", "every", "neighbors", "creatures"))
    if others and just_one and not contains(test.node.said, fx.Among, fx.Ranked, fx.Extreme, fx.Occurrences):
        raise refusal(
            "This may be either card of the condition. Name the one that is meant.", site.node, "ambiguous"
        )


def check_winner_or_loser(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """After "if this creature won the fight", which tests the defender, "it" may be either."""
    foes = any(isinstance(one.node, drafts.Fought | fx.Foe) and one.field == "subject" for one in origins)
    if foes and _WINS.search(cx.wording.typed.lower()):
        raise refusal("This may be the winner, or the destroyed creature. Name it.", site.node, "ambiguous")


def check_fighter_or_other(cx: Context, site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """Under a fight label, "the creature it fought" is hardly that of a card which was only named since."""
    if not (site.enclosing(fx.Foe) and mentions.is_in_a_fight(site)):
        return
    others = [one for one in seen if one.site in origins and not one.is_self]
    if others and not cx.before(site, lambda node: isinstance(node, fx.Use | fx.Event)):
        raise AmbiguityError(site.node.label, [[origins[0].node.label], [None]], unsaid="this card")


def check_doer_or_victim(site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """After "this creature destroys a creature", "its controller" is the victim's only if they are harmed."""
    event = origins[0].parent if origins else None
    if not (site.parent and isinstance(site.parent.node, fx.ControllerOf)):
        return
    if event is None or not isinstance(event.node, fx.Event):
        return
    doer = next((one.site for one in seen if one.is_self and one.site.parent is event), None)
    clause = site.enclosing(drafts.Does, drafts.Has)
    harmed = clause and contains(clause.node, fx.Lose, fx.Pay, fx.Discard, fx.GainChains, fx.Cannot)
    if doer and doer.start < origins[0].start and not harmed:
        raise AmbiguityError(site.node.label, [[doer.node.label], [origins[0].node.label]])


def check_turn_or_card(cx: Context, site: Site, cards: fx.Node) -> None:
    """After "if it is your opponent's turn", "if it is yours" may ask whose turn it is."""
    if cx.wording.between(site.start, site.start + 3)[-1:] != ["yours"]:
        return
    before = " ".join(cx.wording.between(0, site.start))
    if cards == fx.THIS and "'s turn" in before:  # the card itself is always yours
        raise refusal('Say what is yours, as in "it is your turn".', site.node, "unbound-reference")
    if _WHOSE_TURN.search(before):
        raise refusal("This may be the turn, or the card. Say which.", site.node, "ambiguous")


def check_itself_or_each(cx: Context, site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """In "deal 2 damage to each enemy creature, and then it flips", it may well be this card."""
    group = next((one for one in seen if [one.site] == list(origins)), None)
    verb = site.parent if site.parent and isinstance(site.parent.node, fx.Effect) else None
    if not (group and verb) or group.single or group.in_test or not isinstance(group.site.node, fx.Each):
        return
    if (
        group.site.is_within(verb)
        or verb.enclosing(fx.If, drafts.Per, fx.ForEach)
        or not cx.scope.is_creature
    ):
        return
    acts = not verb.enclosing(drafts.Does) and group.site.enclosing(drafts.Does)
    named = any(one.is_self and not one.rank for one in seen)
    apart = group.sentence < site.sentence or "then" in cx.wording.sentence_of(site.node)
    if acts or (named and apart) or "all" in cx.wording.determiners_of(group.site.node):
        raise refusal(
            'This may be this card, or each of those. Write "them", or name the card.', site.node, "ambiguous"
        )


def check_one_card_or_each(cx: Context, site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """In "after you play a creature, stun each enemy creature and ready it", it may be the one played."""
    group = next((one for one in seen if [one.site] == list(origins)), None)
    if group is None or group.single or group.in_test or not isinstance(group.site.node, fx.Each):
        return
    clause = group.site.enclosing(drafts.Shared, drafts.Has, drafts.Per) or group.site.enclosing(fx.Effect)
    if clause is None or site.is_within(clause) or site.enclosing(fx.Condition, drafts.Per, fx.ForEach):
        return
    branch = site.enclosing(fx.If)
    if branch and contains(branch.node.condition, drafts.Pronoun, drafts.Result):
        return  # they are being gone through
    of_the_event = any(one.single and one.in_test and one.site.enclosing(fx.Event) for one in seen)
    apart = group.sentence < site.sentence or "then" in cx.wording.sentence_of(site.node)
    stated = site.parent is not None and isinstance(site.parent.node, drafts.Has)
    itself = cx.scope.is_creature and apart and (stated or contains(group.site.node, drafts.Other))
    if of_the_event or (itself and not site.node.possessive):
        message = 'This may be one card, or each of those. Write "them" or "their", or name the card.'
        raise refusal(message, site.node, "ambiguous")


def check_own_or_each_players(cx: Context, site: Site, origins: Sequence[Site]) -> None:
    """In "each player discards a card. Each player gains 1 æmber if it is …", there are two such cards."""
    word = site.node
    singular = isinstance(word, drafts.Pronoun | drafts.Definite | drafts.ThoseValues) and not word.plural
    if not singular or getattr(word, "player", None):
        return
    for origin in origins:
        clause = origin.enclosing(drafts.Does)
        if not (_is_of_each_player(clause) or contains(origin.node, fx.EachPlayer)):
            continue
        later = (one for one in cx.sites if one.sentence == site.sentence and not origin.is_within(one))
        if any(one.start > origin.start and _is_of_each_player(one) for one in later):
            message = 'Each player has their own. Say it in one clause, as in "each player … and …".'
            raise refusal(message, word, "ambiguous")


def _is_of_each_player(clause: Site | None) -> bool:
    does = clause and clause.node
    return isinstance(does, drafts.Does) and isinstance(does.player, fx.EachPlayer)


def check_one_or_each_result(site: Site, origins: Sequence[Site], seen: list[Noted]) -> None:
    """In "deal 1 damage to each creature. If a creature survives, stun it", it may be each that does."""
    test = origins[0].parent if len(origins) == 1 and origins[0].field == "subject" else None
    if not (test and isinstance(origins[0].node, fx.Pick) and contains(test.node, drafts.Result)):
        return
    before = [one for one in seen if one.sentence < origins[0].sentence and not one.rank]
    clause = before[-1].site.enclosing(drafts.Does) if before else None
    several = before and (not before[-1].single or (clause and isinstance(clause.node.player, fx.EachPlayer)))
    if several and not contains(origins[0].node, drafts.Rest, drafts.Pronoun, drafts.Definite):
        raise refusal(
            'This may be one such card, or each. Write "each", or "one of them".', site.node, "ambiguous"
        )


def check_one_card_of_event(site: Site, origins: Sequence[Site]) -> None:
    """In "after you play your second creature, ready them", only the second is at hand."""
    events = (one.parent.node for one in origins if one.parent and isinstance(one.parent.node, fx.Event))
    if any(event.nth for event in events):
        raise refusal('Only the last of these cards can be spoken of here. Write "it".', site.node)


def _is_tested(cx: Context, site: Site) -> bool:
    return "if" in cx.wording.sentence_of(site.node)


def check_none_is_left_out(cx: Context, site: Site, covered: Sequence[Noted]) -> None:
    """After "make a token creature. If …, make 2 more", "them" may take in the first token too."""
    latest = covered[-1].site
    verb = _verb_of(latest)
    if len(covered) > 1 or covered[0].points_back or covered[0].is_self or latest.sentence == site.sentence:
        return
    if not isinstance(verb, fx.PlayerVerb) or latest.enclosing(
        drafts.Instead, drafts.Otherwise, fx.ChooseOne
    ):
        return
    branch = latest.enclosing(fx.If)
    conditional = branch is not None and not site.is_within(branch)
    if not (conditional or (verb is latest.node and getattr(site.node, "plural", False))):
        return
    for earlier in cx.seen_from(site):
        alike = type(_verb_of(earlier.site)) is type(verb) and _is_an_order(earlier.site) == _is_an_order(
            latest
        )
        if alike and earlier.sentence == latest.sentence - 1:
            message = "This may be the cards of the last sentence, or those before them too. Say it of each."
            raise refusal(message, site.node, "ambiguous")


def check_amount_is_whole(site: Site, verb: Site, earlier: Sequence[Site]) -> None:
    """After "steal 1 æmber. If …, steal 1 more", "that many" may take in the first too."""
    branch = verb.enclosing(fx.If)
    if branch is None or site.is_within(branch) or verb.enclosing(drafts.Instead, drafts.Otherwise):
        return
    if any(type(one.node) is type(verb.node) and one.sentence == verb.sentence - 1 for one in earlier):
        message = 'This may be what the last sentence did, or the one before too. Write "this way".'
        raise refusal(message, site.node, "ambiguous")


def check_is_attacked(cx: Context, site: Site) -> None:
    """The words "the creature that attacked it" need a fight in which that very card is the defender."""
    said = cx.wording.of(site.node)
    if not site.node.attacker or {"attacks", "attacked"}.isdisjoint(said):
        return
    event = cx.event_around(site)
    defender = event.node.other if event else None
    if defender is None or not (said[-1] == "it" or contains(defender, *mentions.NAMED_OUTRIGHT)):
        raise refusal('That card is not the one attacked here. Begin "after … is attacked,".', site.node)


def _verb_of(cards: Site) -> fx.Node | None:
    return cards.node if isinstance(cards.node, fx.MakeToken | fx.Draw) else mentions.first_verb(cards)


def _is_an_order(site: Site) -> bool:
    """Whether its clause names no player as its subject."""
    return site.enclosing(drafts.Does) is None


def _is_itself(cards: fx.Cards, said: fx.Condition) -> bool:
    """In "if it is your only creature", the creatures that are counted are just that one."""
    alone = fx.Compare(left=fx.Count(cards=cards), comparison="==", right=fx.ONE)
    return alone in nodes_in(said, fx.Compare) and not contains(cards, fx.Beside, fx.AttachedTo)
