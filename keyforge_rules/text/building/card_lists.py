"""Noun phrases that list cards or except some: "a creature and an artifact", "each creature but this one"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.determiners import (
    Determiner,
)
from keyforge_rules.text.building.registry import MisfitError, Phrase, builds, require
from keyforge_rules.text.labels import defined_in, unlabelled
from keyforge_rules.text.narrowing import (
    description_of,
    descriptions_in,
    is_out_of_play,
    is_single,
    narrowed,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, nodes_in, with_replaced


@builds
def all_groups(parts: tuple[fx.Cards, ...], *, at: Phrase) -> fx.Cards:
    return fx.Together(parts=_said_of_all(parts, at))


@builds
def any_group(parts: tuple[fx.Cards, ...], *, at: Phrase) -> fx.Cards:
    require(
        not any(_may_be_had(*pair) for pair in pairwise(parts)),
        "The last may be another card to choose, or something that the first has. Put it first.",
    )
    return drafts.Alternatives(parts=_said_of_all(parts, at))


@builds
def either_or_both(one: fx.Cards, other: fx.Cards, *, at: Phrase) -> fx.Cards:
    """For "a creature and/or an artifact": one card or two, but not two of a type."""
    parts = _said_of_all((one, other), at)
    kinds = [[test for test in said_of(part) if isinstance(test, fx.OfType)] for part in parts]
    single = all(isinstance(part, fx.Pick) and is_single(part) for part in parts)
    require(
        single and all(kinds) and kinds[0] != kinds[1],
        'Write "up to 1" before each of these, and join them by "and".',
    )
    either = fx.Together(parts=tuple(filter(None, map(description_of, parts))))
    return fx.Pick(among=either, count=fx.Number(value=2), up_to=True, least=1, distinct="type")


def _may_be_had(one: fx.Cards, other: fx.Cards) -> bool:
    """In "each creature with armor or an upgrade", the upgrade is the creature's."""
    possesses = any(contains(test, fx.Having, fx.WithKeyword, fx.Where) for test in said_of(one)[-1:])
    had = said_of(other) == (fx.OfType(type="upgrade"),) or contains(other, drafts.Counterpart)
    return possesses and had and isinstance(one, fx.Each)


def _said_of_all(parts: tuple[fx.Cards, ...], at: Phrase) -> tuple[fx.Cards, ...]:
    """The parts of a list, each with the words that are said once and are meant of them all."""
    return _all_at_random(_of_one_side(_from_one_pile(_of_each_pile(_distinct(parts))), at), at)


def _of_each_pile(parts: tuple[fx.Cards, ...]) -> tuple[fx.Cards, ...]:
    """In "the top card of your deck and your opponent's deck", that is not the whole of the second."""
    done = [parts[0]]
    for part in parts[1:]:
        before = done[-1]
        named = [one.zones for one in said_of(part) if isinstance(one, drafts.Located) and one.whole]
        zones = named[0] if named and isinstance(part, fx.Each) else ()
        if zones and isinstance(before, fx.Top) and [zone.pile for zone in zones] == [before.zone.pile]:
            require(
                not contains(before.count, fx.Player, fx.Cards) and not any(map(defined_in, before.where))
            )
            done.append(changed(before, zone=zones[0], label=part.label))
            continue
        sources = [one for one in said_of(before) if _is_a_source(one)]
        require(
            not (zones and sources and isinstance(before, fx.Pick)),
            "This may be a card from each pile, or all of the second. Name the cards for each.",
        )
        done.append(part)
    return tuple(done)


def _all_at_random(parts: tuple[fx.Cards, ...], at: Phrase) -> tuple[fx.Cards, ...]:
    """In "a creature and an artifact at random", neither is chosen."""
    random = drafts.Picking(how="random")
    *others, last = parts
    plain = all(isinstance(one, fx.Pick) and not contains(one, drafts.Picking) for one in others)
    if not (plain and at.words[-1] == "random"):
        return parts
    return (*(narrowed(one, random) for one in others), last)


def _distinct(parts: tuple[fx.Cards, ...]) -> tuple[fx.Cards, ...]:
    references = [unlabelled(part) for part in parts if isinstance(part, drafts.Referring)]
    require(len(set(references)) == len(references))  # "it and it"
    return parts


def _of_one_side(parts: tuple[fx.Cards, ...], at: Phrase) -> tuple[fx.Cards, ...]:
    """In "a creature and an artifact your opponent controls", they control both."""
    *others, last = map(description_of, parts)
    sides = [one for one in last.where if isinstance(one, fx.ControlledBy)] if last else []
    plain = all(each and not each.among and not any(map(_tells_where, each.where)) for each in others)
    trails = at.words[-1] in ("control", "controls", "battleline") or "controlled" in at.words
    if not (plain and sides and trails) or _differs_only_so(last, sides, others):
        return parts
    require(isinstance(sides[0].player, fx.You | fx.Opponent))
    return (*(narrowed(part, unlabelled(sides[0])) for part in parts[:-1]), parts[-1])


def _differs_only_so(last: fx.Each | None, said: Sequence[fx.Filter], others: list[fx.Each | None]) -> bool:
    """In "a creature and a card from your hand", the last words are what sets the second apart."""
    noun = tuple(one for one in last.where if one not in said) if last else ()
    return not noun or any(each and each.where == noun for each in others)


def _from_one_pile(parts: tuple[fx.Cards, ...]) -> tuple[fx.Cards, ...]:
    """In "a creature and an artifact from your discard pile", both are from there."""
    *others, last = (description_of(one) if isinstance(one, fx.Pick | fx.Each) else None for one in parts)
    piles: list[fx.Filter] = [one for one in last.where if _is_a_source(one)] if last else []
    plain = all(
        each and each.where and not each.among and all(map(_fits_a_pile, each.where)) for each in others
    )
    if not (plain and piles) or _differs_only_so(last, piles, others):
        return parts
    require(not contains(piles[0], fx.PickPlayer, fx.EachPlayer))  # it would be chosen once for each part
    return (*(narrowed(part, *piles) for part in parts[:-1]), parts[-1])


def _tells_where(test: fx.Filter) -> bool:
    return contains(test, fx.ControlledBy, fx.OwnedBy, fx.Beside, fx.AttachedTo, drafts.Located, drafts.OutOf)


def _fits_a_pile(test: fx.Filter) -> bool:
    counters = any(one.quantity in ("amber", "damage", "counters") for one in nodes_in(test, fx.Having))
    return not (counters or _tells_where(test) or contains(test, fx.InState, fx.Where, drafts.SameKind))


def _is_a_source(test: fx.Filter) -> bool:
    if isinstance(test, drafts.OutOf):
        return isinstance(test.cards, drafts.Pronoun | drafts.Definite)
    named = is_out_of_play((test,)) or contains(test, drafts.ThatZone)
    return isinstance(test, drafts.Located) and named and not test.whole


@builds
def excepting(cards: fx.Cards, but: fx.Cards) -> fx.Cards:
    """In "your hand except for creatures", those creatures are in the hand too; and the other way round."""
    if isinstance(but, fx.Together) and (more := _further_objects(cards, but.parts)):
        spared = but.parts[: -len(more)]
        first = excepting(cards, spared[0] if len(spared) == 1 else fx.Together(parts=spared))
        return fx.Together(parts=(first, *more))
    piles = [one for one in said_of(but) if is_out_of_play((one,))]
    if piles and not any(isinstance(one, drafts.Located | drafts.OutOf) for one in said_of(cards)):
        each = description_of(but)
        if each is None or any(one.among for one in descriptions_in(cards)):
            raise MisfitError
        unplaced = changed(each, where=tuple(one for one in each.where if one not in piles))
        but = with_replaced(but, each, unplaced if unplaced.where else unplaced.among or unplaced)
        cards = narrowed(cards, *piles)
    if isinstance(cards, fx.Pick):
        if isinstance(but, fx.Pick) and but.count == fx.ONE:  # "a card other than a creature" is none such
            but = but.among
            if isinstance(but, fx.Each) and not (
                but.among or contains(but, drafts.Located, drafts.Referring)
            ):
                return narrowed(cards, fx.Non(filters=but.where))
        return changed(cards, among=excepting(cards.among, but))
    if isinstance(cards, drafts.Counted) and isinstance(but, drafts.OwnName | drafts.ThisCard):
        return narrowed(cards, fx.Non(filters=(fx.Among(cards=but),)))
    if not isinstance(cards, fx.Each):
        raise MisfitError
    places = [one for one in cards.where if is_out_of_play((one,)) or isinstance(one, drafts.OutOf)]
    if not (places or cards.among) or contains(but, drafts.Located, drafts.Referring):
        return fx.Except(cards=cards, but=but)
    if isinstance(but, fx.Each):
        return narrowed(cards, fx.Non(filters=but.where))
    require(places and is_out_of_play(places))
    if isinstance(but, fx.Ranked):
        return fx.Except(cards=cards, but=but)
    return fx.Except(cards=cards, but=narrowed(but, *(changed(one, whole=False) for one in places)))


def _further_objects(cards: fx.Cards, listed: tuple[fx.Cards, ...]) -> tuple[fx.Cards, ...]:
    """In "a creature other than this one and an artifact", the artifact is a second card, not excepted."""
    for at, part in enumerate(listed[1:], 1):
        types = [{one for one in said_of(some) if isinstance(one, fx.OfType)} for some in (cards, part)]
        if (isinstance(cards, fx.Pick) and isinstance(part, fx.Pick)) or (
            all(types) and types[0] != types[1]
        ):
            return listed[at:]
        require(
            not (isinstance(cards, fx.Pick) and contains(part, drafts.Pronoun)),
            "The last cards may be excepted too, or be affected. Give them a sentence of their own.",
        )
    return ()


@builds
def all_but_ranked(ranked: fx.Ranked) -> fx.Cards:
    require(not contains(ranked, fx.Those, fx.Beside))
    return excepting(unlabelled(ranked.among), ranked)


@builds
def own_cards_excepted() -> fx.Cards:
    return fx.Each(where=(fx.ControlledBy(player=drafts.DOER),))


@builds
def two_of_a_kind(
    how_many: Determiner,
    adjective: fx.Filter,
    how_many_more: Determiner,
    other_adjective: fx.Filter,
    noun: Noun,
    *,
    at: Phrase,
) -> fx.Cards:
    """For "a friendly and an enemy creature"."""
    require(not noun.lacks_anchor and not isinstance(adjective, fx.OfTrait))  # a trait is a noun by itself
    kinds = ((how_many, adjective), (how_many_more, other_adjective))
    nouns = ((some, replace(noun, label=at.new_label()).plus(test)) for some, test in kinds)
    return fx.Together(parts=tuple(at.mark(some.of(kind.each(), at)) for some, kind in nouns))


@builds
def both_groups(*parts: fx.Cards, at: Phrase) -> fx.Cards:
    return all_groups(parts, at=at)


@builds
def either_group(*parts: fx.Cards, at: Phrase) -> fx.Cards:
    return any_group(parts, at=at)
