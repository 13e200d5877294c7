"""Nouns, with their adjectives and modifiers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, CardKind, Comparison
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import CREATURE, all_of, is_out_of_play, parts_of
from keyforge_rules.text.trees import changed, contains, filled

Filters = tuple[fx.Filter, ...]
Side = Literal["left", "right"]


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

    def anchored(self, anchor: fx.Cards) -> Noun:
        """The neighbors of these cards."""
        require(self.lacks_anchor)
        return replace(
            self,
            where=tuple(changed(f, of=_singled(anchor)) if _is_open_neighbor(f) else f for f in self.where),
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


@dataclass(frozen=True, slots=True)
class _Anchor:
    """The modifier "of …", which only "neighbor" takes."""

    cards: fx.Cards


@dataclass(frozen=True, slots=True)
class _OnCard:
    """The modifier "on …", which only "upgrade" takes."""

    cards: fx.Cards


@dataclass(frozen=True, slots=True)
class _Extreme:
    """The modifier "with the most …": no card of the same class has more."""

    end: Literal["most", "least"]
    stock: fx.Total


Modifier = fx.Filter | _Anchor | _OnCard | _Extreme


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
        zones=tuple(zone if zone.player or zone.host else changed(zone, player=player) for zone in one.zones),
    )


def _singled(cards: fx.Cards) -> fx.Cards:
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
def coordinated(head: Noun, *others: Noun) -> Noun:
    require(not any(noun.lacks_anchor for noun in (head, *others)))
    require(all((noun.plural, noun.has(fx.Named)) == (head.plural, head.has(fx.Named)) for noun in others))
    return replace(head, where=(), alternatives=tuple(noun.where for noun in (head, *others)))


@builds
def conjoined(*nouns: Noun) -> Noun:
    return replace(coordinated(*nouns), one_of_each=True)


@builds
def coordinated_freely(*nouns: Noun) -> Noun:
    require(nouns[0].plural, 'Give each its own "a" or "an", as in "a creature and/or an artifact".')
    return coordinated(*nouns)


# Adjectives


@builds
def qualified(adjective: fx.Filter, noun: Noun, *, at: Phrase) -> Noun:
    if at.words[0] == "different" and noun.plural:
        return noun  # the cards of one choice always differ
    if noun.alternatives and not _spreads_over(adjective, *noun.alternatives):
        nearest, *others = noun.alternatives
        return replace(noun, alternatives=((*nearest, *parts_of(adjective)), *others))
    return replace(noun, where=(*parts_of(adjective), *noun.where))


def _spreads_over(adjective: fx.Filter, nearest: Filters, *later: Filters) -> bool:
    """In "enemy creature or artifact" both are enemies; in "flank creature or artifact" one is on a flank."""
    if any(set(nearest) <= set(filters) for filters in later):
        return False  # "enemy creature or Mutant creature": the second noun would say nothing
    plain = adjective.filters[0] if isinstance(adjective, fx.Non) else adjective
    if isinstance(plain, fx.OfHouse):
        return all(len(filters) == 1 for filters in later)
    if isinstance(plain, fx.InState):
        return plain.state in ("ready", "exhausted")
    return not isinstance(plain, fx.OfTrait | fx.WithKeyword | fx.Beside)


@builds
def any_filter(filters: Filters) -> fx.Filter:
    return fx.Either(filters=filters)


@builds
def negated(one: fx.Filter) -> fx.Filter:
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
    return negated(fx.Among(cards=at.mark(drafts.Other())))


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


# Modifiers


@builds
def modifiers(one: Modifier) -> tuple[Modifier, ...]:
    return (one,)


@builds
def further_modifier(earlier: tuple[Modifier, ...], one: Modifier) -> tuple[Modifier, ...]:
    return (*earlier, one)


@builds
def modified(noun: Noun, added: tuple[Modifier, ...]) -> Noun:
    for one in sorted(added, key=lambda one: isinstance(one, _Extreme)):
        noun = _with_modifier(noun, one)
    return replace(noun, modified=True)


def _with_modifier(noun: Noun, one: Modifier) -> Noun:
    if isinstance(one, _Anchor):
        return noun.anchored(one.cards)
    if isinstance(one, _OnCard):
        require(noun.is_upgrade)
        return noun.plus(fx.AttachedTo(host=_singled(one.cards)))
    if isinstance(one, _Extreme):
        return _unsurpassed(noun, one)
    if noun.plural and _is_same_as_unsaid(one):
        return noun.plus(drafts.Picking(how="alike", attribute=one.values.attribute))  # type: ignore[attr-defined]
    if noun.plural and _is_line_unsaid(one) and not contains(noun.each(), drafts.Other):
        return noun.plus(drafts.Located(zones=(fx.Zone(pile="play", player=fx.PickPlayer()),)))
    filters = parts_of(filled(one, drafts.Subject, fx.Those(of=noun.label)))
    if noun.alternatives and set(noun.alternatives[-1]) <= set(noun.alternatives[0]):
        # "Mutant creatures or creatures with power 5": the last noun would otherwise say nothing.
        return replace(noun, alternatives=(*noun.alternatives[:-1], (*noun.alternatives[-1], *filters)))
    return noun.plus(*filters)


def _unsurpassed(noun: Noun, extreme: _Extreme) -> Noun:
    require(not noun.lacks_anchor and not contains(noun.each(), fx.Those, drafts.Picking))
    stock = extreme.stock
    beyond = fx.Having(
        quantity=stock.quantity,
        name=stock.name,
        comparison=">" if extreme.end == "most" else "<",
        amount=changed(stock, cards=fx.Those(of=noun.label)),
    )
    rivals = fx.Each(where=(*noun.filters, beyond))
    return noun.plus(fx.Where(condition=fx.Not(condition=fx.Exists(cards=rivals))))


def _is_same_as_unsaid(one: fx.Filter) -> bool:
    values = one.values if isinstance(one, fx.Sharing) else None
    return isinstance(values, fx.ValuesOf) and isinstance(values.cards, drafts.Counterpart)


def _is_line_unsaid(one: fx.Filter) -> bool:
    """Whether it is "in the same battleline", with no word on whose."""
    return isinstance(one, fx.ControlledBy) and contains(one, drafts.Counterpart)


@builds
def relative_clause(quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    """In the past tense it is about how the card stood before, unless "this way" says when."""
    at.take("timing")  # "already" adds nothing to the tense
    past = at.take("tense") and not contains(quality, drafts.OutOf)
    return drafts.Formerly(filters=parts_of(quality)) if past else quality


@builds
def relative_clauses(*qualities: fx.Filter, at: Phrase) -> fx.Filter:
    return relative_clause(all_of(part for one in qualities for part in parts_of(one)), at=at)


@builds
def with_controller_who(fact: fx.Condition) -> fx.Filter:
    return fx.Where(condition=filled(fact, drafts.Someone, fx.ControllerOf(cards=SUBJECT)))


@builds
def with_both(*filters: fx.Filter) -> fx.Filter:
    return all_of(filters)


@builds
def with_either(*filters: fx.Filter) -> fx.Filter:
    require(all(isinstance(one, fx.Having | fx.WithKeyword) for one in filters))
    return fx.Either(filters=filters)


@builds
def neighbor_of(cards: fx.Cards) -> Modifier:
    return _Anchor(cards)


@builds
def upgrade_on(cards: fx.Cards) -> Modifier:
    return _OnCard(cards)


@builds
def in_that_zone(*, at: Phrase) -> fx.Filter:
    return drafts.Located(zones=(at.mark(drafts.ThatZone(pile="play")),))


@builds
def among_the_rest(*, at: Phrase) -> fx.Filter:
    return drafts.OutOf(cards=at.mark(drafts.Rest()))


@builds
def in_own_hand() -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="hand", player=SOMEONE),))


@builds
def under(host: fx.Cards) -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="under", host=host),))


@builds
def grafted_onto(host: fx.Cards) -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="grafted", host=host),))


@builds
def not_controlled_by(player: fx.Player) -> fx.Filter:
    return fx.ControlledBy(player=fx.Opponent(of=player))


@builds
def borrowed_by(player: fx.Player) -> fx.Filter:
    return all_of((fx.ControlledBy(player=player), not_owned_by(player)))


@builds
def lent_by(player: fx.Player) -> fx.Filter:
    return all_of((fx.OwnedBy(player=player), not_controlled_by(player)))


@builds
def kept_by(player: fx.Player) -> fx.Filter:
    return all_of((fx.OwnedBy(player=player), fx.ControlledBy(player=player)))


@builds
def not_owned_by(player: fx.Player) -> fx.Filter:
    return fx.OwnedBy(player=fx.Opponent(of=player))


@builds
def so_treated(verb: str, *, at: Phrase) -> fx.Filter:
    return drafts.OutOf(cards=at.mark(drafts.Result(verb=verb)))


@builds
def not_so_treated(outcome: fx.Filter) -> fx.Filter:
    require(isinstance(outcome, drafts.OutOf))
    return negated(outcome)


@builds
def shuffled_into(owner: fx.Player, *, at: Phrase) -> fx.Filter:
    return all_of((so_treated("shuffled", at=at), fx.OwnedBy(player=owner)))


@builds
def put_into(pile: fx.Zone, *, at: Phrase) -> fx.Filter:
    require(pile.pile in ("hand", "archives"))
    outcome = so_treated("returned" if pile.pile == "hand" else "archived", at=at)
    anyones = pile.player is None or isinstance(pile.player, fx.OwnerOf | fx.PickPlayer)
    return outcome if anyones else all_of((outcome, fx.OwnedBy(player=pile.player)))


@builds
def purged_by(card: fx.Cards, *, at: Phrase) -> fx.Filter:
    require(isinstance(card, drafts.OwnName | drafts.ThisCard))
    return all_of((so_treated("purged", at=at), purged()))


@builds
def with_history(times: fx.Occurrences) -> fx.Filter:
    return fx.Where(condition=fx.Compare(left=times, comparison=">=", right=fx.ONE))


@builds
def played_by(player: fx.Player) -> fx.Filter:
    return drafts.Played(player=player)


@builds
def made_by(player: fx.Player) -> fx.Filter:
    return drafts.Played(player=player, act="make token")


@builds
def spread_over(quantity: Quantity, attribute: Attribute) -> fx.Filter:
    return drafts.Picking(
        how="spread", attribute=attribute, comparison=quantity.comparison, amount=quantity.amount
    )


@builds
def all_alike(attribute: Attribute) -> fx.Filter:
    return drafts.Picking(how="alike", attribute=attribute)


@builds
def all_different(attribute: Attribute) -> fx.Filter:
    return drafts.Picking(how="distinct", attribute=attribute)


@builds
def totalling(quantity: Quantity) -> fx.Filter:
    return drafts.Picking(how="total", comparison=quantity.comparison, amount=quantity.amount)


@builds
def ranked_by(end: Literal["most", "least"], stock: fx.Total) -> Modifier:
    return _Extreme(end, stock)


@builds
def ranked_by_power(end: Literal["most", "least"]) -> fx.Filter:
    return drafts.Picking(how=end)


@builds
def having_survived(*, at: Phrase) -> fx.Filter:
    return drafts.OutOf(cards=at.mark(drafts.Result(verb="survived")))


@builds
def dying(*, at: Phrase) -> fx.Filter:
    return so_treated("destroyed", at=at)


@builds
def done_to_it(verb: str, *, at: Phrase) -> fx.Filter:
    at.take("tense")
    return so_treated(verb, at=at)


@builds
def fully_healed(*, at: Phrase) -> fx.Filter:
    return all_of((so_treated("healed", at=at), undamaged()))


@builds
def copy_head(card: fx.Cards, *, at: Phrase) -> Noun:
    require(isinstance(card, drafts.Pronoun | drafts.Definite) and at.words[0] == "copies")
    return _noun(at, fx.Sharing(values=fx.ValuesOf(attribute="name", cards=card)), plural=True)
