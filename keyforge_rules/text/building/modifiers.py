"""What follows a noun and narrows it: "you control", "with æmber on it"."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import (
    Noun,
    Quantity,
    negated,
    purged,
    singled,
)
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.treatments import so_treated
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import CREATURE, TOKEN, all_of, parts_of, said_of
from keyforge_rules.text.trees import changed, contains, filled

_BOUNDS = frozenset(("more", "higher", "greater", "fewer", "less", "lower", "equal"))
_NUMBERING = frozenset(("a", "an", "any", "at", "1"))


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


@builds
def modifiers(one: Modifier) -> tuple[Modifier, ...]:
    return (one,)


@builds
def further_modifier(earlier: tuple[Modifier, ...], one: Modifier, *, at: Phrase) -> tuple[Modifier, ...]:
    is_open = _ends_open(earlier[-1]) or ("any", "house") in pairwise(at.words)
    require(
        not (isinstance(one, drafts.Located) and is_open and "from" not in at.words),
        'The house or trait may be what is in this pile. Write "that shares … with a card in", or "from".',
    )
    return (*earlier, one)


def _ends_open(one: Modifier) -> bool:
    """Whether it is "with a trait" or the like, which the next words may go on to narrow."""
    if isinstance(one, fx.Non | fx.Both | fx.Either):
        return any(map(_ends_open, one.filters))
    test = one.condition if isinstance(one, fx.Where) else None
    return isinstance(test, fx.Compare) and isinstance(test.left, fx.CountValues) and test.right == fx.ONE


@builds
def modified(noun: Noun, added: tuple[Modifier, ...]) -> Noun:
    for one in sorted(added, key=lambda one: isinstance(one, _Extreme)):
        noun = _with_modifier(noun, one)
    return replace(noun, modified=True)


def _is_of_creatures(test: fx.Filter) -> bool:
    if isinstance(test, fx.InState):
        return test.state not in ("ready", "exhausted")
    if isinstance(test, fx.Non):
        return all(map(_is_of_creatures, test.filters))
    measured = isinstance(test, fx.Having) and test.quantity in ("power", "armor", "damage")
    return measured or isinstance(test, fx.Beside | fx.WithKeyword)


def _is_other_type(kind: tuple[fx.Filter, ...]) -> bool:
    return any(isinstance(one, fx.OfType) and one != CREATURE for one in kind)


def _implied_by(kind: tuple[fx.Filter, ...]) -> set[fx.Filter]:
    """What is so of such cards. "Beasts" are taken to be creatures."""
    return {*kind, CREATURE} if all(isinstance(one, fx.OfTrait) for one in kind) else set(kind)


def _with_modifier(noun: Noun, one: Modifier) -> Noun:
    if isinstance(one, _Anchor):
        return noun.anchored(one.cards)
    if isinstance(one, _OnCard):
        require(noun.is_upgrade)
        return noun.plus(fx.AttachedTo(host=singled(one.cards)))
    if isinstance(one, _Extreme):
        return _unsurpassed(noun, one)
    if noun.plural and _is_same_as_unsaid(one) and not contains(noun.each(), drafts.Other):
        return noun.plus(drafts.Picking(how="alike", attribute=one.values.attribute))  # type: ignore[attr-defined]
    if noun.plural and _is_line_unsaid(one) and not contains(noun.each(), drafts.Other):
        return noun.plus(drafts.Located(zones=(fx.Zone(pile="play", player=fx.PickPlayer()),)))
    filters = parts_of(filled(one, drafts.Subject, fx.Those(of=noun.label)))
    *others, last = noun.alternatives or ((),)
    only_fits_last = (
        CREATURE in last and any(map(_is_of_creatures, filters)) and any(map(_is_other_type, others))
    )
    require(
        only_fits_last or not (any(map(_is_of_creatures, filters)) and _is_other_type(last) and others),
        "Only creatures can be so. Put these words next to the creatures, or leave the other cards out.",
    )
    if only_fits_last or any(set(last) <= _implied_by(kind) for kind in others):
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
def entered_there(placing: fx.Filter) -> fx.Filter:
    return all_of((drafts.AsItEntered(), *parts_of(placing)))


@builds
def relative_clause(quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    """With "already" or the past tense it is about how the card stood before, unless "this way" says when."""
    already, past = at.take("timing"), at.take("tense")
    earlier = (already or past) and not contains(quality, drafts.OutOf)
    return drafts.Formerly(filters=parts_of(quality), or_now=not past) if earlier else quality


@builds
def relative_clauses(*qualities: fx.Filter, at: Phrase) -> fx.Filter:
    return relative_clause(all_of(part for one in qualities for part in parts_of(one)), at=at)


@builds
def with_controller_who(fact: fx.Condition) -> fx.Filter:
    return fx.Where(condition=filled(fact, drafts.Someone, fx.ControllerOf(cards=SUBJECT)))


@builds
def with_both(*filters: fx.Filter, at: Phrase) -> fx.Filter:
    _require_own_number(filters, "and", at)
    return all_of(filters)


@builds
def with_either(*filters: fx.Filter, at: Phrase) -> fx.Filter:
    require(all(isinstance(one, fx.Having | fx.WithKeyword | fx.Where) for one in filters))
    _require_own_number(filters, "or", at)
    second = _after("or", at)
    if at.words[0] != "no" or second == "no":
        return fx.Either(filters=filters)
    if _is_any_of_it(filters[1]) and second not in ("a", "an", "at", "1"):
        return all_of((filters[0], fx.Non(filters=filters[1:])))  # "with no armor or æmber" has neither
    require(second.isdigit(), 'It is open how far "no" reaches. Write "without … or …", or put "no" last.')
    return fx.Either(filters=filters)


def _after(joint: str, at: Phrase) -> str:
    """The first word of a list's second part. The "or" of "2 or more" joins nothing."""
    pairs = pairwise(at.words)
    return next((word for last, word in pairs if last == joint and word not in _BOUNDS), "")


def _is_any_of_it(possession: fx.Filter) -> bool:
    """Whether it is having some, with no word on how much."""
    test = possession.condition if isinstance(possession, fx.Where) else possession
    if isinstance(test, fx.Having | fx.Compare):
        return (test.comparison, getattr(test, "amount", None) or test.right) == (">=", fx.ONE)  # type: ignore[union-attr]
    return True


def _require_own_number(filters: tuple[fx.Filter, ...], joint: str, at: Phrase) -> None:
    """In "with 3 or more power or armor", the number may be said of the armor too. So may "odd"."""
    one, other = filters
    number_first = any(word.role("NUMBER") for word in at.sentence[at.start : at.start + 3]) and (
        at.words[0] not in ("power", "armor", "a")
    )
    bare = isinstance(other, fx.Having) and _is_any_of_it(other) and _after(joint, at) not in _NUMBERING
    require(
        not (number_first and bare and not _is_any_of_it(one)),
        'The number may be said of both. Give each its own, as in "… or 1 or more armor".',
    )
    require(
        not (bare and contains(one, fx.Parity)),
        '"Odd" or "even" may be said of both. Put it last, as in "with armor or odd power".',
    )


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
    require(TOKEN not in said_of(host), 'For the card that a token is made of, write "its facedown side".')
    return drafts.Located(zones=(fx.Zone(pile="under", host=host),))


@builds
def grafted_onto(host: fx.Cards) -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="grafted", host=host),))


@builds
def once_controlled_by(player: fx.Player) -> fx.Filter:
    return drafts.Formerly(filters=(fx.ControlledBy(player=player),))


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
def not_so_treated(outcome: fx.Filter) -> fx.Filter:
    require(isinstance(outcome, drafts.OutOf))
    return negated(outcome)


@builds
def purged_by(card: fx.Cards, *, at: Phrase) -> fx.Filter:
    require(isinstance(card, drafts.OwnName | drafts.ThisCard))
    return all_of((so_treated("purged", at=at), purged()))


@builds
def with_history(times: fx.Occurrences, *, at: Phrase) -> fx.Filter:
    """In "each creature that reaps this turn" it is still to come, unless the sentence waits for the end."""
    verb = at.words[1] if at.words[0] == "that" else ""
    present = verb == "are" or (verb.endswith("s") and verb not in ("has", "was"))
    require(
        not present or times.in_fight or any(word.text == "end" for word in at.sentence),
        'For what is still to come, say "For the remainder of the turn, after …".',
    )
    return fx.Where(condition=fx.Compare(left=times, comparison=">=", right=fx.ONE))


@builds
def with_history_and(times: fx.Occurrences, quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    """For "that fought this turn and is still in play"."""
    require(at.words[0] == "that")
    return all_of((with_history(times, at=at), *parts_of(quality)))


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
def done_to_it(outcome: fx.Filter, *, at: Phrase) -> fx.Filter:
    at.take("tense")
    return outcome


def _require_all(at: Phrase) -> None:
    """One card cannot be in both places, so "a creature on each side" would be two cards."""
    before = [word.text for word in at.sentence[max(at.start - 4, 0) : at.start]]
    several = before[-1].endswith("s") and not any(
        word.role("NUMBER") for word in at.sentence[: at.start][-3:]
    )
    require(several or "each" in before or "every" in before)
    require(not {"are", "has", "have"}.intersection(before))


@builds
def on_either_side(cards: fx.Cards, *, at: Phrase) -> fx.Filter:
    _require_all(at)
    return fx.Beside(of=cards)


@builds
def on_the_flanks(player: fx.Player | None, *, at: Phrase) -> fx.Filter:
    _require_all(at)
    return all_of((fx.InState(state="flank"), *([fx.ControlledBy(player=player)] if player else [])))


@builds
def hosting(upgrade: fx.Cards) -> fx.Filter:
    require(isinstance(upgrade, drafts.Pronoun | drafts.Definite) and not upgrade.plural)
    return fx.Hosting(upgrade=upgrade)


@builds
def outside_of(values: fx.Values) -> fx.Filter:
    return negated(fx.Sharing(values=values))


@builds
def with_neither(*filters: fx.Filter) -> fx.Filter:
    return all_of(map(negated, filters))


@builds
def on_loan() -> fx.Filter:
    return negated(fx.ControlledBy(player=fx.OwnerOf(cards=SUBJECT)))


@builds
def as_it_once_was(quality: fx.Filter, *, at: Phrase) -> fx.Filter:
    """For "that was its neighbor before it moved"."""
    earlier = relative_clause(quality, at=at)
    at.take("owner")  # "before you did this"
    require(isinstance(earlier, drafts.Formerly))
    return earlier


@builds
def either_quality(*qualities: fx.Filter) -> fx.Filter:
    require(not any(contains(one, drafts.Located, drafts.OutOf, fx.Non) for one in qualities))
    qualities = tuple(TOKEN if set(parts_of(one)) == {CREATURE, TOKEN} else one for one in qualities)
    require(not any(isinstance(one, fx.Both) for one in qualities))
    return fx.Either(filters=qualities)


@builds
def under_control_of(negation: str | None, player: fx.Player) -> fx.Filter:
    test = fx.ControlledBy(player=player)
    if isinstance(player, fx.You | fx.Opponent):
        return not_controlled_by(player) if negation else test
    return negated(test) if negation else test


@builds
def upgraded(noun: Noun) -> Noun:
    upgrades = fx.Each(where=(fx.OfType(type="upgrade"), fx.AttachedTo(host=fx.Those(of=noun.label))))
    return noun.plus(fx.Where(condition=fx.Exists(cards=upgrades)))


@builds
def on_the_other_side(*, at: Phrase) -> fx.Filter:
    """It is seen from whoever does the verb, if no card has been named that it could be the far side of."""
    before = [word.text for word in at.sentence[: at.start]]
    require(before[:2] == ["each", "player"] and sum(word.startswith("creature") for word in before) == 1)
    return fx.ControlledBy(player=fx.Opponent(of=drafts.DOER))


@builds
def controlled_and_owned(controller: fx.Player, owner: fx.Player) -> fx.Filter:
    return all_of((fx.ControlledBy(player=controller), fx.OwnedBy(player=owner)))


@builds
def owned_and_controlled(owner: fx.Player, controller: fx.Player) -> fx.Filter:
    return controlled_and_owned(controller, owner)


@builds
def still_there() -> fx.Filter:
    return drafts.Located(zones=(fx.Zone(pile="play"),))


@builds
def held_in_hand(player: fx.Player, *, at: Phrase) -> fx.Filter:
    require_own(player, at)
    return drafts.Located(zones=(at.mark(fx.Zone(pile="hand", player=player)),))
