"""Noun phrases: which cards."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, Pile
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun, Side, at_random, other
from keyforge_rules.text.building.determiners import (
    Determiner,
    every,
    not_yet_spoken_of,
    one,
    one_further,
    so_many,
)
from keyforge_rules.text.building.modifiers import Modifier, modified, ranked_by
from keyforge_rules.text.building.players import piles_of
from keyforge_rules.text.building.references import ONLY_ONE, comes_in_pairs, definite
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.treatments import so_treated
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import (
    CREATURE,
    narrowed,
)
from keyforge_rules.text.trees import changed, contains

_ONE_PLACE = ("center", "left flank", "right flank")
End = Literal["most", "least"]


def _class_of(noun: Noun, at: Phrase) -> fx.Each:
    """A bare "neighbor" is that of the card last spoken of, or else of the card itself."""
    return (noun.anchored(at.mark(drafts.Counterpart())) if noun.lacks_anchor else noun).each()


def _by_number(noun: Noun, at: Phrase) -> fx.Cards:
    return (every() if noun.plural else one()).of(_class_of(noun, at), at)


@builds
def determined(determiner: Determiner, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(at.words[0] != "none" and not (determiner.part and not noun.plural))
    require(not (determiner.others > 1 and noun.plural))
    require(
        not (noun.plural and at.words[0] in ("target", "either")), "Say how many of these cards are meant."
    )
    several = determiner.how == "pick" and determiner.count not in (None, fx.ONE)
    require(not (several and contains(noun.each(), drafts.Anchor)))  # it may mean next to one another
    piles = max((len(one.zones) for one in noun.where if isinstance(one, drafts.Located)), default=0)
    if piles > 1 and (determiner in (one(), one_further()) or drafts.Picking(how="random") in noun.where):
        require("or" in at.words, 'Write "or" between these piles, or name a card for each.')
    types = {one for kind in noun.alternatives for one in kind if isinstance(one, fx.OfType)}
    require(
        not (at.words[0] == "all" and "or" in at.words and len(types) > 1),
        'This may be a choice of one type, or both. Write "and", or repeat "all".',
    )
    if noun.one_of_each and not noun.plural and determiner.how in ("pick", "up to"):
        kinds = (replace(noun, label=at.new_label(), alternatives=()).plus(*one) for one in noun.alternatives)
        require(not contains(noun.each(), fx.Those, drafts.Other, fx.PickPlayer))
        return fx.Together(parts=tuple(at.mark(determiner.of(kind.each(), at)) for kind in kinds))
    require(at.words[0] != "both" or comes_in_pairs(noun.each()))  # or else it is a reference
    return determiner.of(_class_of(noun, at), at)


@builds
def none_can(noun: Noun, events: tuple[fx.Event, ...]) -> fx.Ability:
    require(not noun.lacks_anchor)
    return drafts.Has(subject=noun.each(), abilities=tuple(fx.Cannot(event=event) for event in events))


@builds
def any_such(noun: Noun, *, at: Phrase) -> fx.Cards:
    """ "Any creature" is one, and "any damaged creatures" all that there are."""
    return determined(every() if noun.plural else one(), noun, at=at)


@builds
def any_one_among(cards: fx.Cards, *, at: Phrase) -> fx.Cards:
    cause = '"Any of … that" may be one such card, or each. Write "one of", or "each of".'
    require(not isinstance(cards, fx.Each) or {"that", "which"}.isdisjoint(at.words[3:]), cause)
    return determined_among(one(), cards, at=at)


@builds
def determined_among(determiner: Determiner, cards: fx.Cards, *, at: Phrase) -> fx.Cards:
    require(isinstance(cards, fx.Each) or getattr(cards, "plural", False))
    require(at.words[0] not in ("a", "an") or determiner.part)
    require(at.words[0] != "both" or comes_in_pairs(cards))
    if (
        isinstance(cards, drafts.Pronoun | drafts.Definite)
        and at.words[0] == "each"
        and determiner.how == "every"
    ):
        return changed(cards, each=True)
    if isinstance(cards, drafts.Pronoun) and determiner.how in ("pick", "up to"):
        cards = at.mark(drafts.Rest())
    return determiner.of(cards, at)


@builds
def some_at_random(determiner: Determiner, cards: fx.Cards, *, at: Phrase) -> fx.Cards:
    return narrowed(determined_among(determiner, cards, at=at), at_random())


@builds
def the_class(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural and not (at.words[0] == "the" and not noun.modified))
    return _class_of(noun, at)


@builds
def the_named_class(*, at: Phrase) -> fx.Cards:
    return fx.Each(where=(fx.Sharing(values=at.mark(drafts.ThoseValues(attribute="name"))),))


@builds
def possession_so_treated(owner: fx.Player, verb: str, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(not noun.plural)
    return noun.plus(so_treated(verb, at=at), fx.OwnedBy(player=owner)).each()


@builds
def bare_plural(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural)
    return _by_number(noun, at)


@builds
def the_described(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.modified or at.words[1] in ("other", *ONLY_ONE))
    if not noun.plural and all(isinstance(one, fx.OfType | fx.ControlledBy) for one in noun.filters):
        return definite(noun)  # "the creature your opponent controls" is not just any of theirs
    noun = replace(noun, plural=True) if at.words[1:4] == ["leftmost", "and", "rightmost"] else noun
    return the_only(noun, at)


def _next_to(one: fx.Filter) -> fx.Filter:
    if isinstance(one, drafts.Formerly):
        return changed(one, filters=tuple(map(_next_to, one.filters)))
    return changed(one, adjacent=True) if isinstance(one, fx.Beside) else one


def the_only(noun: Noun, at: Phrase) -> fx.Cards:
    """The cards that "the" singles out: "the creature to the left of it" is the next one."""
    where = map(_next_to, noun.where)
    return _by_number(noun if noun.plural else replace(noun, where=tuple(where)), at)


@builds
def possessed(player: fx.Player, noun: Noun, *, at: Phrase) -> fx.Cards:
    only_one = noun.end or any(isinstance(one, fx.InState) and one.state in _ONE_PLACE for one in noun.where)
    require(
        not noun.lacks_anchor and (noun.plural or only_one or at.words[0] == "an" or "remaining" in at.words)
    )
    if noun.is_out_of_play:
        theirs = noun.in_piles_of(player)
        return _by_number(noun.plus(fx.OwnedBy(player=player)) if theirs == noun else theirs, at)
    return _by_number(noun.plus(fx.ControlledBy(player=player)), at)


@builds
def remaining_possessed(player: fx.Player, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.filters, 'Say where these cards are, as in "each card in your hand".')
    return possessed(player, noun.plus(not_yet_spoken_of(at, survivors=True)), at=at)


@builds
def all_possessed(player: fx.Player, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural)
    return possessed(player, noun, at=at)


@builds
def all_neighbors_of(cards: fx.Cards, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural)
    return neighbors_of(cards, noun, at=at)


@builds
def so_many_at_end(one: int | Side, other: int | Side, noun: Noun, *, at: Phrase) -> fx.Cards:
    count, side = (one, other) if isinstance(one, int) else (other, one)
    require(noun.plural and noun.has(fx.ControlledBy), "Say whose creatures these are.")
    return _by_number(replace(noun, end=(side, count)), at)  # type: ignore[arg-type]


@builds
def rest_possessed(player: fx.Player, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural)
    return possessed(player, noun.plus(other(at=at)), at=at)


@builds
def neighbors_of(cards: fx.Cards, noun: Noun, *, at: Phrase) -> fx.Cards:
    if noun.is_upgrade and noun.plural and not noun.modified and not getattr(cards, "plural", False):
        require(isinstance(cards, drafts.Referring))  # "its upgrades"
        return noun.plus(fx.AttachedTo(host=cards)).each()
    return _by_number(noun.anchored(cards), at)


@builds
def named_card(name: str, zones: tuple[fx.Zone, ...] = (), *, at: Phrase) -> fx.Cards:
    where = (fx.Named(name=name or None), *([drafts.Located(zones=zones)] if zones else []))
    return fx.Pick(among=at.mark(fx.Each(where=where)))


@builds
def one_of_each(
    determiner: Determiner, noun: Noun, attribute: Attribute, zones: tuple[fx.Zone, ...] | None
) -> fx.Cards:
    require(determiner == one())
    noun = noun.plus(drafts.Located(zones=zones)) if zones else noun
    return fx.Pick(among=noun.each(), count=None, distinct=attribute, one_of_each=True)


@builds
def the_ranked(count: int | None, end: End, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural or not noun.one_of_each, 'Give each its own "the most powerful".')
    stated = fx.Number(value=count) if count else None if noun.plural else fx.ONE
    return fx.Ranked(among=_class_of(noun, at), end=end, count=stated)


@builds
def ranked_or_tied(end: End, noun: Noun, tied_for: End, *, at: Phrase) -> fx.Cards:
    require(end == tied_for)
    return the_ranked(None, end, noun, at=at)


@builds
def ranked_neighbor(cards: fx.Cards, end: End, noun: Noun, *, at: Phrase) -> fx.Cards:
    return the_ranked(None, end, noun.anchored(cards), at=at)


@builds
def ranked_possession(player: fx.Player, end: End, noun: Noun, *, at: Phrase) -> fx.Cards:
    return ranked_possessions(player, None, end, noun, at=at)


@builds
def ranked_possessions(player: fx.Player, count: int | None, end: End, noun: Noun, *, at: Phrase) -> fx.Cards:
    require(not noun.lacks_anchor)
    return the_ranked(count, end, noun.plus(fx.ControlledBy(player=player)), at=at)


@builds
def top_of(end: Literal["top", "bottom"], count: fx.Amount | None, noun: Noun, zone: fx.Zone) -> fx.Cards:
    require(zone.pile in ("deck", "discard") and (count or not noun.plural))
    return fx.Top(zone=zone, count=count or fx.ONE, end=end, where=noun.filters)


@builds
def so_many_from(*parts: object) -> fx.Cards:
    zone = first(fx.Zone, parts)
    require(zone.pile in ("deck", "discard") and (zone.player or isinstance(zone, drafts.ThatZone)))
    return fx.Top(zone=zone, count=first(fx.Amount, parts), end=first(str, parts))


@builds
def one_from(end: str, zone: fx.Zone) -> fx.Cards:
    return so_many_from(fx.ONE, end, zone)


@builds
def found_in(cards: fx.Cards, zones: tuple[fx.Zone, ...]) -> fx.Cards:
    return narrowed(cards, drafts.Located(zones=zones))


@builds
def whole_piles(player: fx.Player, piles: tuple[Pile, ...], *, at: Phrase) -> fx.Cards:
    require("play" not in piles)
    return fx.Each(where=(drafts.Located(zones=piles_of(player, piles, at=at), whole=True),))


@builds
def some_of_rest(count: int, *, at: Phrase) -> fx.Cards:
    rest = drafts.Rest(bare=True, just_one=at.words == ["one"])
    return fx.Pick(among=at.mark(rest), count=fx.Number(value=count))


@builds
def either_half() -> fx.Pick:
    return fx.Pick(among=fx.Each(where=(fx.InState(state="gigantic"),)))


@builds
def two_halves() -> fx.Cards:
    """GIANT-1: they need not be of one creature."""
    return changed(either_half(), count=fx.Number(value=2))


@builds
def both_halves() -> fx.Cards:
    return changed(either_half(), count=fx.Number(value=2), alike="name")


@builds
def former_neighbors(cards: fx.Cards, noun: Noun, *, at: Phrase) -> fx.Cards:
    anchored = noun.anchored(cards)
    return _by_number(replace(anchored, where=(drafts.Formerly(filters=anchored.where),)), at)


@builds
def one_or_both_among(cards: fx.Cards) -> fx.Cards:
    require(getattr(cards, "plural", False))
    return fx.Pick(among=changed(cards, count=2), count=fx.Number(value=2), up_to=True, least=1)


@builds
def each_remaining(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.has(fx.OfType) and not noun.lacks_anchor)
    return noun.plus(not_yet_spoken_of(at, survivors=True)).each()


@builds
def rest_of_pile(zone: fx.Zone, *, at: Phrase) -> fx.Cards:
    require(zone.pile in ("hand", "archives") and zone.player)
    return fx.Each(where=(drafts.Located(zones=(zone,)), other(at=at)))


@builds
def own_top(player: fx.Player, end: str, count: fx.Amount | None, *, at: Phrase) -> fx.Cards:
    require(count or at.words[-1] == "card")
    return so_many_from(count or fx.ONE, end, at.mark(fx.Zone(pile="deck", player=player)))


@builds
def all_the(noun: Noun, *, at: Phrase) -> fx.Cards:
    """With nothing to narrow them, "all the creatures" may be only some that were just spoken of."""
    require(
        noun.plural and (noun.modified or noun.has(fx.ControlledBy) or contains(noun.each(), drafts.Other))
    )
    return _class_of(noun, at)


@builds
def so_many_as(noun: Noun, count: fx.Amount, *, at: Phrase) -> fx.Cards:
    """After "to" or "from", what is "equal to" the value is damage or æmber, and not a number of cards."""
    follows = at.sentence[at.start - 1].text if at.start else ""
    plain = follows not in ("to", "from", "on", "onto", "among") and not noun.has(fx.Having)
    require(noun.plural and (plain or at.words[0] in ("a", "as")))
    return so_many(count).of(_class_of(noun, at), at)


@builds
def most_damaged(noun: Noun, *, at: Phrase) -> fx.Cards:
    most = ranked_by("most", fx.Total(quantity="damage", cards=drafts.SUBJECT))
    return the_only(modified(noun.plus(fx.InState(state="damaged")), (most,)), at)


@builds
def most_damaged_of(player: fx.Player, noun: Noun, *, at: Phrase) -> fx.Cards:
    return most_damaged(noun.plus(fx.ControlledBy(player=player)), at=at)


@builds
def nth_from_end(
    ordinal: int, noun: Noun, side: Side, added: tuple[Modifier, ...] | None, *, at: Phrase
) -> fx.Cards:
    """For "the second enemy creature from the left"."""
    noun = modified(noun, added) if added else noun
    lines = (fx.ControlledBy, drafts.Located)
    require(not noun.plural and not noun.is_out_of_play and CREATURE in noun.where)
    require(all(one == CREATURE or isinstance(one, lines) for one in noun.filters))
    before = fx.Each(where=(CREATURE, fx.Beside(of=fx.Those(of=noun.label), side=side, adjacent=False)))
    there = fx.Compare(left=fx.Count(cards=before), comparison="==", right=fx.Number(value=ordinal - 1))
    return _by_number(noun.plus(fx.Where(condition=there)), at)


@builds
def both_flank_creatures(player: fx.Player, *, at: Phrase) -> fx.Cards:
    require(
        all(
            word.text not in ("if", "while", "unless")
            for word in at.sentence[max(at.start - 3, 0) : at.start]
        )
    )
    return fx.Each(where=(CREATURE, fx.InState(state="flank"), fx.ControlledBy(player=player)))


@builds
def two_neighbors(noun: Noun, *, at: Phrase) -> fx.Cards:
    """Both must fit the description, and the first have such a neighbor."""
    plain = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.InState, fx.ControlledBy)
    require(noun.plural and CREATURE in noun.where and all(isinstance(one, plain) for one in noun.filters))
    require(not contains(noun.each(), drafts.Draft))
    kind = tuple(unlabelled(one) for one in noun.filters if not isinstance(one, fx.ControlledBy))
    paired = fx.Exists(cards=fx.Each(where=(*kind, fx.Beside(of=fx.Those(of=noun.label)))))
    one = at.mark(fx.Pick(among=noun.plus(fx.Where(condition=paired)).each()))
    other = at.mark(fx.Pick(among=at.mark(fx.Each(where=(*kind, fx.Beside(of=fx.Those(of=one.label)))))))
    return fx.Together(parts=(one, other))


@builds
def that_many_from(end: str, zone: fx.Zone, *, at: Phrase) -> fx.Cards:
    return so_many_from(at.mark(drafts.AmountDone()), end, zone)
