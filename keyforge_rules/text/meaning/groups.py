"""The checks of `scopes` that are about several cards: each of them, or all together?"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.meaning.wording import EVERY, Wording, first_word
from keyforge_rules.text.narrowing import (
    CREATURE,
    description_of,
    is_out_of_play,
    is_single,
    said_of,
    side_in,
)
from keyforge_rules.text.trees import contains, nodes_in

_PLACING = (fx.Beside, fx.AttachedTo, fx.Zone)
_AS_A_GROUP = EVERY | {"share", "same", "total", "combined", "different"}
_STAYING = frozenset(("stay", "stays", "remain", "remains"))
_SHARED_ANYWAY = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.ControlledBy, drafts.Located, drafts.Picking)


# Tests of several cards


def test_of_several(branch: fx.If, wording: Wording) -> str | None:
    """For "if they are damaged, destroy them", and "if enemy creatures are damaged"."""
    tests = (node for node in nodes_in(branch.condition) if type(node) is drafts.About)
    for test in (one for one in tests if contains(one.said, fx.Is)):
        if _is_plural_reference(test.subject) and any(map(_is_plural_reference, nodes_in(branch.then))):
            if _AS_A_GROUP.isdisjoint(wording.sentence_of(test)):
                return 'This may be about each, or all together. Write "each of them that is …", or "all".'
        elif type(test.subject) is fx.Each and not contains(test.subject, fx.Beside, fx.InState):
            said = wording.determiners_of(test.subject)
            if said & {"creatures", "artifacts", "tokens"} and said.isdisjoint(
                EVERY | {"any", "the", "your", "their", "'s", "its", "no"}
            ):
                return 'This may be about any of them, or all. Write "any" or "each".'
    return None


def amount_of_several(test: drafts.About | fx.Compare, wording: Wording) -> str | None:
    """For "if they have 10 or more power", and "if their power is 3 or less"."""
    if isinstance(test, fx.Compare):
        several = any(_is_plural_reference(one.cards) for one in test.children() if isinstance(one, fx.Total))
    else:
        stated = any(one.amount != fx.ONE for one in nodes_in(test.said, fx.Having))
        subject = test.subject
        bare = type(subject) is fx.Each and wording.of(subject)[-1:] in (["creatures"], ["neighbors"])
        several = stated and (bare or _is_plural_reference(subject))
    said = wording.sentence_of(test) if several else []
    if "if" in said and _AS_A_GROUP.isdisjoint(said) and "any" not in said:
        return 'This may be so much for each, or in all. Write "each" or "combined".'
    return None


def piles_together(test: fx.Compare, wording: Wording) -> str | None:
    """For "3 or more cards in your hand or archives"."""
    piles = [one for one in nodes_in(test.left, drafts.Located) if len(one.zones) > 1]
    if piles and isinstance(test.right, fx.Number) and test.right.value > 1:
        between = wording.between(first_word(piles[0].zones[0]) or 0, end_of(piles[0].zones[-1].label or 0))
        if "or" in between and _AS_A_GROUP.isdisjoint(wording.sentence_of(test)):
            return 'This may be in either pile, or in both together. Write "and", or test each.'
    return None


def share_of_each_player(clause: drafts.Does, _: Wording) -> str | None:
    """In "their controllers gain æmber equal to their power", each may count only their own."""
    holders = (one.cards for one in nodes_in(clause.player, fx.ControllerOf, fx.OwnerOf))
    amounts = nodes_in(clause.effect, fx.Amount, drafts.Rate)
    looks_back = any(
        contains(one, drafts.Pronoun, drafts.Definite, drafts.Result, drafts.AmountDone) for one in amounts
    )
    if looks_back and any(getattr(one, "plural", False) for one in holders):
        return 'Each player may count all those cards, or only their own. Begin "for each …, its controller".'
    return None


def own_or_both_shares(paragraph: drafts.Paragraph, _: Wording) -> str | None:
    """For "each player discards their hand. Each player draws a card for each card discarded this way"."""
    for one, following in pairwise(paragraph.sentences):
        if not all(isinstance(getattr(each, "player", None), fx.EachPlayer) for each in (one, following)):
            continue
        results = nodes_in(following, drafts.Result, drafts.AmountDone)
        unsided = not contains(following, fx.ControlledBy, fx.OwnedBy)
        if unsided and any(result.verb and result.player is None for result in results):
            return 'Each may count what both did, or their own part. Write "they", or join the two.'
    return None


def rest_of_each_player(clause: drafts.Does, wording: Wording) -> str | None:
    """In "each player chooses a creature and destroys the rest", the first would destroy the second's."""
    keeps = isinstance(clause.player, fx.Opponent) and "keep" in wording.typed_from(clause)
    if not (keeps or isinstance(clause.player, fx.EachPlayer)):
        return None
    picks = list(nodes_in(clause.effect, fx.Pick))
    from_both_sides = bool(picks) and not any(contains(one, fx.Player, fx.Zone, drafts.Rest) for one in picks)
    others = (one for one in nodes_in(clause.effect, fx.Each) if contains(one, drafts.Other))
    unsided = any(
        not contains(one, fx.Player, fx.Zone, fx.Beside) and EVERY & wording.determiners_of(one)
        for one in others
    )
    if (picks and unsided) or (
        from_both_sides and any(one.remainder for one in nodes_in(clause.effect, drafts.Rest))
    ):
        return 'This may be the rest on that side, or on both. Write "they control", or split the sentence.'
    return None


def one_test_for_all(clause: drafts.Shared, _: Wording) -> str | None:
    """For "move each creature to the other flank", where what is done depends on the card."""
    several = isinstance(clause.cards, fx.Each | fx.Together) or _is_plural_reference(clause.cards)
    several = several or (isinstance(clause.cards, fx.Pick) and clause.cards.count != fx.ONE)
    if several and any(test.cards == drafts.SUBJECT for test in nodes_in(clause, fx.Is)):
        return 'This may differ from card to card. Say it of one, or begin "for each".'
    return None


def _is_plural_reference(node: Any) -> bool:
    return isinstance(node, drafts.Pronoun | drafts.Definite) and node.plural and not node.count


# Noun phrases


def place_by_each(node: fx.Pick | fx.Is, wording: Wording) -> str | None:
    """For "a creature next to each token creature": one test of a place cannot hold "each"."""
    tests = node.where if isinstance(node, fx.Is) else said_of(node)
    for place in (part for test in tests for part in (test, *test.children()) if isinstance(part, _PLACING)):
        anchors = (one for one in place.children() if type(one) is fx.Each)
        if any(EVERY & wording.determiners_of(one) for one in anchors):
            return 'This may be one for each of those, or one for all. Begin "for each", or write "a".'
    return None


def last_noun(group: fx.Together | drafts.Alternatives, wording: Wording) -> str | None:
    """In "each creature and each artifact with æmber on it", the creatures may need æmber too."""
    *others, last = group.parts
    each, end = description_of(last), end_of(group.label or 0)
    looks_back = {type(one) for one in nodes_in(last, drafts.Referring)}
    of_chosen_house = looks_back == {drafts.ThoseValues} and "choose a house" in wording.typed.lower()
    looks_back -= (
        {drafts.OwnName, drafts.ThisCard}
        if contains(last, fx.Beside) and isinstance(last, fx.Pick)
        else set()
    )
    if each is None or not each.label or (looks_back and not of_chosen_house):
        return None
    added = [one for one in each.where if not isinstance(one, _SHARED_ANYWAY)]
    if not added or wording.between(end - 1, end) in (
        ["creature"],
        ["creatures"],
        ["artifact"],
        ["artifacts"],
    ):
        return None
    for other in (one for one in others if type(one) is type(last)):
        plain = description_of(other)
        if plain is None or set(plain.where) <= set(each.where):
            continue
        kinds = {fx.OfType, fx.ControlledBy, *({fx.OfHouse, fx.OfTrait} & set(map(type, each.where)))}
        if kinds.issuperset(map(type, plain.where)) and (
            CREATURE in plain.where
            or contains(plain, fx.OfTrait)
            or not any(map(_is_only_of_creatures, added))
        ):
            return (
                "The last words may describe the last of these cards, or them all. Repeat them, or split it."
            )
    return None


def first_adjective(group: fx.Together | drafts.Alternatives, wording: Wording) -> str | None:
    """In "friendly damaged Mars creatures and artifacts", the artifacts may have to be friendly too."""
    for one, following in pairwise(group.parts):
        kinds = {type(test) for test in said_of(following)}
        bare = type(following) is fx.Each and kinds and kinds <= {fx.OfType, fx.OfHouse, fx.OfTrait}
        if bare and side_in(said_of(one)) and wording.determiners_of(following).isdisjoint(EVERY | {"any"}):
            return (
                'The side may be that of the first of these cards, or of them all. Repeat it, or add "all".'
            )
    return None


def card_of_either_player(paragraph: drafts.Paragraph, _: Wording) -> str | None:
    """For "make a token creature. Your opponent does the same. Stun it"."""
    for one, following in pairwise(paragraph.sentences):
        copied = any(same.player for same in nodes_in(one, drafts.Likewise))
        if copied and contains(following, drafts.Pronoun) and not contains(following, fx.Pick, fx.Each):
            return "This may be about the cards of either player, or of both. Say what each player does."
    return None


def excepted_or_each(paragraph: drafts.Paragraph, _: Wording) -> str | None:
    """For "deal 2 damage to each creature except the most powerful creature. Stun it"."""
    for one, following in pairwise(paragraph.sentences):
        spared = [node.but for node in nodes_in(one, fx.Except) if isinstance(node.cards, fx.Each)]
        singular = any(not word.plural for word in nodes_in(following, drafts.Pronoun))
        of_all = not any(isinstance(pick.among, fx.Except) for pick in nodes_in(one, fx.Pick))
        if singular and of_all and any(map(is_single, spared)) and not contains(following, fx.Pick, fx.Each):
            return '"It" may be the excepted card, or each of the others. Choose that card first.'
    return None


def flipped_or_all(paragraph: drafts.Paragraph, wording: Wording) -> str | None:
    """For "flip each token creature faceup. Draw a card for each creature that stays in play"."""
    for one, following in pairwise(paragraph.sentences):
        for each in nodes_in(following, fx.Each) if contains(one, fx.Flip) else ():
            staying = contains(each, drafts.Located) and not _STAYING.isdisjoint(wording.sentence_of(each))
            if staying and not contains(each, drafts.Referring):
                return 'This may be any card in play, or only those flipped. Write "each of them that …".'
    return None


def _is_only_of_creatures(test: fx.Filter) -> bool:
    return any(
        isinstance(part, fx.InState | fx.WithKeyword)
        or part.__dict__.get("quantity") in ("power", "armor", "damage")
        for part in nodes_in(test)
    )


def inner_alternative(options: drafts.Alternatives, wording: Wording) -> str | None:
    """In "a creature next to a token or a Mars creature", the Mars creature may be the neighbor."""
    for one, following in pairwise(options.parts):
        each, start = description_of(one), first_word(following)
        if each is None or start is None:
            continue
        within = [inner for inner in _cards_within(each) if start_of(each.label or 0) < start_of(inner)]
        sided = side_in(said_of(following)) and not side_in(each.where)
        piled = is_out_of_play(said_of(following)) and not is_out_of_play(each.where)
        if within and (CREATURE in said_of(following) or sided or piled or one is each):
            return (
                'What follows "or" may be another card to choose, or part of the description. Split the two.'
            )
    return None


def inner_addition(group: fx.Together, wording: Wording) -> str | None:
    """In "each upgrade on this creature and its neighbors", the neighbors may only bear upgrades."""
    for one, following in pairwise(group.parts):
        if not isinstance(one, fx.Each) or not one.label:
            continue
        inner = [
            node
            for node in nodes_in(one, fx.Cards)
            if node.label and start_of(node.label) > start_of(one.label)
        ]
        if not any(wording.between(end := end_of(node.label), end + 1) == ["and"] for node in inner):
            continue
        borne = any(contains(test, fx.AttachedTo) or _is_beneath(test) for test in one.where)
        kinds = {type(test) if type(test) is fx.OfTrait else test for test in said_of(following)}
        of_creatures = not kinds.isdisjoint((CREATURE, fx.OfTrait)) and (
            borne or isinstance(following, fx.Pick)
        )
        if of_creatures or contains(following, drafts.Pronoun):
            return 'What follows "and" may be affected itself, or be part of the description. Split the two.'
    return None


def _is_beneath(test: fx.Filter) -> bool:
    return any(zone.pile == "under" for zone in nodes_in(test, fx.Zone))


def upgrade_had_or_chosen(verb: drafts.Shared | fx.Put, wording: Wording) -> str | None:
    """For "destroy a creature with armor or an upgrade"."""
    said = wording.of(verb.cards) if isinstance(verb.cards, fx.Pick) else []
    removes = contains(verb, fx.Destroy, fx.Purge, fx.Archive, fx.Put)
    if removes and said[-3:] == ["or", "an", "upgrade"] and "with" in said and "either" not in said:
        return (
            'The upgrade may be another card to choose, or be on the first. Put it first, or write "either".'
        )
    return None


def related_to_both(test: fx.Beside | fx.Sharing, wording: Wording) -> str | None:
    """For "next to both of them", which is more than next to either."""
    for cards in nodes_in(test, drafts.Pronoun, drafts.Definite):
        start = first_word(cards) or 0
        if cards.plural and not {"both", "all"}.isdisjoint(
            [*wording.between(start - 2, start), *wording.of(cards)]
        ):
            return 'A card can be related to any of several, but not to all. Write "between", or name each.'
    return None


def _cards_within(each: fx.Each) -> Iterator[int]:
    """The labels of the cards by which it is described."""
    relations = (one for one in each.where if contains(one, fx.Beside, fx.Sharing, fx.Total, fx.AttachedTo))
    inner = (node for one in relations for node in nodes_in(one, fx.Cards))
    return (
        node.label for node in inner if node.label and type(node) not in (drafts.Counterpart, drafts.Anchor)
    )
