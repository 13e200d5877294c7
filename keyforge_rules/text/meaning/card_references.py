"""Binding "this creature" and "that creature", and speaking of the cards again once they are found."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.meaning import (
    contenders,
    demands,
    fighters,
    mentions,
    outcomes,
    rivals,
)
from keyforge_rules.text.meaning.antecedents import Filters, Pointer, readings
from keyforge_rules.text.meaning.context import Context, Found, Noted
from keyforge_rules.text.meaning.mentions import POINTING_BACK, Site
from keyforge_rules.text.meaning.noting import as_seen, note, note_self
from keyforge_rules.text.meaning.rewriting import AmbiguityError, refusal
from keyforge_rules.text.narrowing import TOKEN, is_out_of_play, said_of, side_in
from keyforge_rules.text.trees import changed


def this_card(cx: Context, site: Site) -> Found | None:
    """The card itself; but a creature's "this artifact" is an artifact that it has spoken of, if any."""
    noun, scope = site.node.noun, cx.scope
    if scope.kind == "card" and (noun == "host" or "upgraded" in cx.wording.of(site.node)):
        return None
    if scope.kind == "card" and noun != "card" and site.node.label and noun not in (scope.type or noun):
        pointer = Pointer[Noted](site.sentence, plural=False, noun=(fx.OfType(type=noun),))
        if found := resolved(cx, site, pointer, as_seen(cx, site, plural=False)):
            return found
    note_self(cx, site)
    return Found(scope.this(noun))


def being_this(cx: Context, site: Site) -> Found:
    """For "if it is Mossy Oaf". While the card is in play, only a copy of it can be in a pile."""
    holder, granted = site.enclosing(fx.Each, drafts.About), cx.scope.kind == "granted"
    if holder and isinstance(holder.node, fx.Each):
        said = holder.node.where
        in_a_pile = is_out_of_play(said) or any(isinstance(one, drafts.OutOf) for one in said)
    else:
        subjects = (one for one in cx.mentions if one.site.parent is holder)
        in_a_pile = any(demands.never_entered_play(cx, one) for one in subjects)
    if in_a_pile or cx.scope.type == "action":
        return Found(fx.Named(name=cx.scope.name if granted else None))
    return Found(fx.Among(cards=fx.Giver() if granted else fx.THIS))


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
        acted_on = [one for one in fresh if not (one.in_test or one.rank)]
        if len(acted_on) > 1 and acted_on[: phrase.ordinal] != fresh[: phrase.ordinal]:
            raise refusal(
                "It is unclear from which card these are counted. Describe it.", phrase, "ambiguous"
            )
        if not phrase.plural and not all(one.single for one in fresh[: phrase.ordinal]):
            return None  # several that were named together have no order
        return again(cx, site, fresh[phrase.ordinal - 1]) if 0 < phrase.ordinal <= len(fresh) else None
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
    suits = demands.suits(cx, site)
    called_cards = [one for one in seen if _is_called_a_card(cx, one, phrase) and suits(one)]
    if called_cards and (clause := site.enclosing(drafts.Per, drafts.About)):
        seen = [one for one in seen if not (one.site.is_within(clause) and _is_called_by_type(cx, site, one))]
    pointer = Pointer(
        site.sentence,
        phrase.plural,
        phrase.where,
        phrase.count,
        alongside=[one for one in seen if verb and one.site.is_within(verb)],
        suits=suits,
        side=demands.side_favoured(cx, site),
    )
    if found := resolved(cx, site, pointer, seen):
        rivals.check_neighbor_or_creature(cx, site, found.origins)
        rivals.check_token_or_flipped(cx, site, found.origins)
        meant = [one for one in seen if one.site in found.origins]
        if called_cards and meant and all(_is_called_by_type(cx, site, one) for one in meant):
            both = map(cx.first_mention, (called_cards[-1], meant[-1]))
            raise AmbiguityError(phrase.label, [[one.site.node.label] for one in both])
    return found or fighters.both_fighters(cx, site) or fighters.enemy_fought(cx, site)


def _is_called_a_card(cx: Context, cards: Noted, phrase: drafts.Definite) -> bool:
    """Whether the phrase is a bare "that card" or "those cards", and these were brought up by that noun."""
    if phrase.where or cards.is_self or cards.is_group or cards.rank or cards.single == phrase.plural:
        return False
    return cx.first_mention(cards).could_be_a(())


def _is_called_by_type(cx: Context, site: Site, cards: Noted) -> bool:
    """Whether they are in play as creatures or the like, so that nobody need call them "cards"."""
    said = [one for one in cx.mentions if one.is_same(cards) and one.site is not site] or [cards]
    if said[0].could_be_a(()) or said[0].is_a((TOKEN,)):
        return False
    return not any(
        mentions.is_removed(one.site) or mentions.is_from_a_pile(one.site, one.known) for one in said
    )


def _so_treated(cx: Context, site: Site, participle: str) -> Found | None:
    phrase: drafts.Definite = site.node
    verbs = outcomes.verbs_for(
        cx, site, outcomes.of_cards(participle), every=phrase.plural or bool(phrase.player)
    )
    verbs, whose = outcomes.of_player(cx, site, verbs) if verbs else ([], ())
    objects = {verb: demands.object_of(cx, verb) for verb in verbs}
    called = [verb for verb, one in objects.items() if one and one.is_a(phrase.where)]
    possible = [verb for verb, one in objects.items() if not one or one.could_be_a(phrase.where)]
    verbs = [verb for verb in verbs if verb in called or verb in possible] or verbs
    if not verbs:
        return None
    if not (phrase.plural or phrase.ordinal):
        rivals.check_one_was_so_treated(cx, site, participle, verbs[-1], objects[verbs[-1]])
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


# Speaking of the cards again


def resolved(cx: Context, site: Site, pointer: Pointer[Noted], seen: list[Noted]) -> Found | None:
    """The cards that the reference stands for. Raises if they do not fit it, or if others fit as well."""
    found = readings(pointer, seen)
    if len(found) > 1:
        raise AmbiguityError(
            site.node.label, [[cx.first_mention(one).site.node.label for one in each] for each in found]
        )
    if not found:
        return None
    covered = sorted(found[0], key=lambda one: _first_said(cx, one))
    rivals.check_none_is_left_out(cx, site, covered)
    contenders.check_none_contends(cx, site, pointer, covered, seen)
    for one in covered:
        demands.check_are_met(cx, site, one)
    mention = covered[0] if len(covered) == 1 else _joined(covered)
    noun: Filters = pointer.noun or ()
    if not all(one.is_self or one.is_a(noun) for one in covered) and _may_hold_others(mention):
        mention = replace(mention, cards=fx.Each(among=mention.cards, where=noun), known=mention.known + noun)
    if pointer.plural and not noun:
        _check_is_not_what_ended_a_loop(site, covered[-1].site)
    if pointer.plural:
        rivals.check_one_card_of_event(site, [one.site for one in covered])
    return again(cx, site, mention)._replace(origins=[one.site for one in covered])


def _check_is_not_what_ended_a_loop(site: Site, origin: Site) -> None:
    """After "reveal cards until you reveal a creature", "them" is hardly that one creature."""
    loop = origin.enclosing(fx.Until)
    if loop and mentions.is_an_outcome(origin) and not mentions.is_repeated(loop, site):
        message = 'This may be all the cards, or the last. Write "each card … this way", "the rest" or "it".'
        raise refusal(message, site.node, "ambiguous")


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


def again(cx: Context, site: Site, mention: Noted) -> Found:
    """The mention's cards as the reference speaks of them, which makes it a mention too."""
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
