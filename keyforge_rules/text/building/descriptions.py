"""Nouns, with their adjectives and modifiers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import CardKind, CardState, Comparison
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import CREATURE, all_of, is_out_of_play, parts_of
from keyforge_rules.text.trees import changed, contains

Filters = tuple[fx.Filter, ...]
Side = Literal["left", "right"]
_TWO_PAIRS = 'It is open which words "or" joins. Give each kind of card its own noun.'


@dataclass(frozen=True, slots=True)
class Quantity:
    """A test of how many. A `plain` number means "at least", except of power and armor."""

    comparison: Comparison
    amount: fx.Amount
    plain: bool = False
    other: bool = False


@dataclass(frozen=True, slots=True)
class Noun:
    """A class of cards: those that pass `where` and, if there are any, one of the `alternatives`.

    With `one_of_each`, these were joined by "and", so that "a creature and artifact" is two cards. With an
    `end`, only so many of them count, from that side of each battleline.
    """

    label: int
    plural: bool
    where: Filters = ()
    alternatives: tuple[Filters, ...] = ()
    modified: bool = False
    one_of_each: bool = False
    end: tuple[Side, int] | None = None

    @property
    def filters(self) -> Filters:
        """The whole test."""
        either = [fx.Either(filters=tuple(map(all_of, self.alternatives)))] if self.alternatives else []
        return _at_end((*self.where, *either), *self.end, self.label) if self.end else (*self.where, *either)

    @property
    def lacks_anchor(self) -> bool:
        """Whether it is "neighbor", with nothing yet to say whose."""
        return any(map(_is_open_neighbor, self.where))

    def each(self) -> fx.Each:
        """Every such card."""
        return fx.Each(where=self.filters, label=self.label)

    def plus(self, *filters: fx.Filter) -> Noun:
        """The narrower class."""
        return replace(self, where=(*self.where, *filters))

    def less(self, *filters: fx.Filter) -> Noun:
        """The wider class."""
        return replace(self, where=tuple(one for one in self.where if one not in filters))

    def anchored(self, anchor: fx.Cards) -> Noun:
        """The neighbors of these cards."""
        require(self.lacks_anchor)
        return replace(
            self,
            where=tuple(changed(f, of=singled(anchor)) if _is_open_neighbor(f) else f for f in self.where),
        )

    def has(self, kind: type[fx.Filter]) -> bool:
        """Whether one of its filters is of this kind."""
        return any(isinstance(one, kind) for one in self.where)

    def in_piles_of(self, player: fx.Player) -> Noun:
        """Archived or purged cards, as those of one player."""
        return replace(self, where=tuple(_in_piles_of(player, one) for one in self.where))

    @property
    def is_out_of_play(self) -> bool:
        """Whether it names a pile."""
        return is_out_of_play(self.where)

    @property
    def is_upgrade(self) -> bool:
        """Whether it is a class of upgrades."""
        return fx.OfType(type="upgrade") in self.where


def _at_end(filters: Filters, side: Side, count: int, label: int) -> Filters:
    """The leftmost creature is the one on that flank, but the leftmost damaged one may be anywhere."""
    require(
        not is_out_of_play(filters) and not any(contains(one, fx.Those, drafts.Picking) for one in filters)
    )
    require(all(one == CREATURE for one in filters if isinstance(one, fx.OfType)))
    narrowing = [one for one in filters if not isinstance(one, fx.ControlledBy | drafts.Located | fx.OfType)]
    if count == 1 and not narrowing:
        return (fx.InState(state=f"{side} flank"), *filters)
    ahead = fx.Each(where=(CREATURE, *narrowing, fx.Beside(of=fx.Those(of=label), side=side, adjacent=False)))
    few = fx.Compare(left=fx.Count(cards=ahead), comparison="<", right=fx.Number(value=count))
    return (*filters, fx.Where(condition=few))


def _in_piles_of(player: fx.Player, one: fx.Filter) -> fx.Filter:
    if not isinstance(one, drafts.Located):
        return one
    return changed(
        one,
        zones=tuple(changed(zone, player=player) if _is_unowned(zone) else zone for zone in one.zones),
    )


def _is_unowned(zone: fx.Zone) -> bool:
    return isinstance(zone.player, drafts.Doer) or not (zone.player or zone.host)


def singled(cards: fx.Cards) -> fx.Cards:
    """The cards as what another is described by. If they are a choice, that is made first."""
    chosen = isinstance(cards, fx.Pick | fx.Ranked) and not contains(cards, fx.Named)
    return drafts.Singled(cards=cards) if chosen else cards


def _is_open_neighbor(one: fx.Filter) -> bool:
    return isinstance(one, fx.Beside) and isinstance(one.of, drafts.Subject)


def _noun(at: Phrase, *filters: fx.Filter, plural: bool | None = None) -> Noun:
    return Noun(at.new_label(), at.words[-1].endswith("s") if plural is None else plural, filters)


# Heads


@builds
def type_head(kind: CardKind, *, at: Phrase) -> Noun:
    return _noun(at, fx.OfType(type=kind))


@builds
def any_card(*, at: Phrase) -> Noun:
    return _noun(at)


@builds
def token_head(*, at: Phrase) -> Noun:
    return _noun(at, CREATURE, fx.InState(state="token"))


@builds
def neighbor_head(side: Literal["either", "left", "right"] = "either", *, at: Phrase) -> Noun:
    return _noun(at, CREATURE, fx.Beside(of=SUBJECT, side=side))


@builds
def trait_head(trait: str, *, at: Phrase) -> Noun:
    require(trait != "power")
    return _noun(at, fx.OfTrait(trait=trait), plural=False)


@builds
def traits_head(trait: str, *, at: Phrase) -> Noun:
    return _noun(at, fx.OfTrait(trait=trait), plural=True)


@builds
def name_head(name: str, *, at: Phrase) -> Noun:
    return _noun(at, fx.Named(name=name or None), plural=at.words[0] == "copies")


@builds
def names_head(name: str, *, at: Phrase) -> Noun:
    return _noun(at, fx.Named(name=name or None), plural=True)


@builds
def coordinated(head: Noun, *others: Noun, at: Phrase) -> Noun:
    if at.words[-1] == "cards" and {"card", "cards"}.isdisjoint(at.words[:-1]):
        # In "2 creature or artifact cards", the last word is said of them all.
        head, others = replace(head, plural=True), tuple(replace(noun, plural=True) for noun in others)
    require(not any(noun.lacks_anchor for noun in (head, *others)))
    require(all((noun.plural, noun.has(fx.Named)) == (head.plural, head.has(fx.Named)) for noun in others))
    return replace(head, where=(), alternatives=tuple(noun.where for noun in (head, *others)))


@builds
def conjoined(*nouns: Noun, at: Phrase) -> Noun:
    return replace(coordinated(*nouns, at=at), one_of_each=True)


@builds
def coordinated_freely(*nouns: Noun, at: Phrase) -> Noun:
    require(nouns[0].plural, 'Give each its own "a" or "an", as in "a creature and/or an artifact".')
    return coordinated(*nouns, at=at)


@builds
def copy_head(card: fx.Cards, *, at: Phrase) -> Noun:
    require(isinstance(card, drafts.Pronoun | drafts.Definite) and at.words[0] == "copies")
    return _noun(at, fx.Sharing(values=fx.ValuesOf(attribute="name", cards=card)), plural=True)


# Adjectives


@builds
def qualified(adjective: fx.Filter, noun: Noun, *, at: Phrase) -> Noun:
    if at.words[0] == "leftmost":  # "the leftmost and rightmost Beasts" need not be on the flanks
        narrowing = [one for one in noun.filters if one != CREATURE and not isinstance(one, fx.ControlledBy)]
        require(not narrowing, 'Name each end by itself, or write "flank".')
    if at.words[0] == "different" and noun.plural:
        return noun  # the cards of one choice always differ
    # In "Mars Soldier or Logos Scientist", the first trait is a noun, and no adjective of the second.
    require(not (_ends_a_noun(adjective) and noun.has(fx.OfTrait)))
    of_a_kind = isinstance(adjective, fx.OfHouse | fx.InState | fx.WithKeyword | fx.OfTrait)
    require(not (of_a_kind and noun.where and _ends_a_noun(noun.where[0])))
    require(not (noun.where and _begins_a_pair(adjective, noun.where[0])), _TWO_PAIRS)
    if noun.alternatives and not _spreads_over(adjective, *noun.alternatives):
        require(not noun.where, 'Give each kind of card its own "a" or "each", with its own adjectives.')
        nearest, *others = noun.alternatives
        return replace(noun, alternatives=((*nearest, *parts_of(adjective)), *others))
    return replace(noun, where=(*parts_of(adjective), *noun.where))


def _ends_a_noun(adjective: fx.Filter) -> bool:
    """Whether it is a trait, "or", and a word of another kind."""
    traits = (
        [isinstance(one, fx.OfTrait) for one in adjective.filters] if isinstance(adjective, fx.Either) else []
    )
    return any(traits) and not traits[-1]


def _begins_a_pair(adjective: fx.Filter, following: fx.Filter) -> bool:
    """In "stunned Mars or exhausted Dis creature", "or" joins the pairs, and not the words beside it."""
    kinds = [type(one) for one in following.filters] if isinstance(following, fx.Either) else []
    return bool(kinds) and kinds[0] is not kinds[-1] is type(adjective)


def _spreads_over(adjective: fx.Filter, nearest: Filters, *later: Filters) -> bool:
    """In "enemy creature or artifact" both are enemies; in "flank creature or artifact" one is on a flank."""
    if any(set(nearest) <= set(filters) for filters in later):
        return False  # "enemy creature or Mutant creature": the second noun would say nothing
    plain = adjective.filters[0] if isinstance(adjective, fx.Non) else adjective
    if isinstance(plain, fx.OfHouse):
        return all(len(filters) == 1 for filters in later)
    if isinstance(plain, fx.InState):
        traits = all(isinstance(one, fx.OfTrait) for filters in (nearest, *later) for one in filters)
        return traits or plain.state in ("ready", "exhausted")
    return not isinstance(plain, fx.OfTrait | fx.WithKeyword | fx.Beside | fx.Having | fx.Where)


@builds
def any_filter(filters: Filters) -> fx.Filter:
    return fx.Either(filters=filters)


@builds
def negated(one: fx.Filter, *, at: Phrase | None = None) -> fx.Filter:
    states = [part for part in parts_of(one) if isinstance(part, fx.InState)]
    require(
        not (at and len(states) > 1 and "and" in at.words),
        'It is open how far "not" reaches. Write "neither … nor …", or put "not" last.',
    )
    return fx.Non(filters=parts_of(one))


@builds
def doubly_negated(one: fx.Filter, another: fx.Filter, noun: Noun) -> Noun:
    return noun.plus(negated(one), negated(another))


@builds
def non_type(kind: CardKind) -> fx.Filter:
    return negated(fx.OfType(type=kind))


@builds
def friendly() -> fx.Filter:
    return fx.ControlledBy(player=fx.YOU)


@builds
def enemy() -> fx.Filter:
    return fx.ControlledBy(player=fx.OPPONENT)


@builds
def other(*, at: Phrase) -> fx.Filter:
    definite = at.start > 0 and at.sentence[at.start - 1].text == "the"
    return negated(fx.Among(cards=at.mark(drafts.Other(definite=definite))))


@builds
def different(*, at: Phrase) -> fx.Filter:
    return negated(fx.Among(cards=at.mark(drafts.Other(each_time=True))))


@builds
def neighboring(*, at: Phrase) -> fx.Filter:
    return fx.Beside(of=at.mark(drafts.Anchor()))


@builds
def undamaged() -> fx.Filter:
    return negated(fx.InState(state="damaged"))


@builds
def at_end(side: Side, noun: Noun) -> Noun:
    require(noun.end is None and not noun.lacks_anchor)
    return replace(noun, end=(side, 1))


@builds
def of_power(power: int) -> fx.Filter:
    return fx.Having(quantity="power", comparison="==", amount=fx.Number(value=power))


@builds
def on_each_side(*, at: Phrase) -> fx.Filter:
    return fx.ControlledBy(player=at.mark(fx.EachPlayer()))


@builds
def off_house() -> fx.Filter:
    return negated(fx.Sharing(values=fx.ActiveHouse()))


@builds
def freely_chosen() -> fx.Filter:
    return all_of(())


@builds
def at_random() -> fx.Filter:
    return drafts.Picking(how="random")


@builds
def unrevealed() -> fx.Filter:
    return drafts.Picking(how="fresh")


@builds
def archived() -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="archives"),))


@builds
def purged() -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="purged"),))


@builds
def keyword_adjective(keyword: str) -> fx.Filter:
    return fx.WithKeyword(keyword=keyword)


@builds
def creature_facing(face: str, noun: Noun, *, at: Phrase) -> Noun:
    require(CREATURE in noun.where)
    side = facing(face, at=at)
    return noun if side in noun.where else noun.plus(side)


@builds
def facing(face: str, *, at: Phrase) -> fx.Filter:
    """A token is a facedown creature. Under a card, the word says how it lies instead."""
    require(all(word.text not in ("under", "beneath") for word in at.sentence))
    token = fx.InState(state="token")
    return token if face == "facedown" else negated(token)


@builds
def armored() -> fx.Filter:
    return fx.Having(quantity="armor")


@builds
def unwarded() -> fx.Filter:
    return negated(fx.InState(state="warded"))


@builds
def in_both_states(*states: CardState) -> fx.Filter:
    return all_of(fx.InState(state=state) for state in states)
