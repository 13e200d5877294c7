"""Predicates and clauses put together."""

from __future__ import annotations

import re
from functools import partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import defined_as
from keyforge_rules.text.building.amounts import Rounding, all_but, with_rounding
from keyforge_rules.text.building.changes import cards_have
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.narrowing import is_single
from keyforge_rules.text.trees import changed, contains, rewritten

BEGIN_WITH_THE_TEST = 'Begin with the test, as in "if you control a token creature, … instead".'
_IF_ABLE = re.compile(r"\bif (\w+ )?(is |are |has |have )?(able|possible|can|any|1|one)\W*$")
UNITS: dict[type, str] = {
    **dict.fromkeys((fx.Gain, fx.Lose, fx.Steal, fx.Capture), "amber"),
    fx.DealDamage: "damage",
    fx.Draw: "card",
    fx.GainChains: "chain",
    fx.MakeToken: "token",
}
_HOW_FAR_MAY_GOES = 'The last part may depend on the first "may", or not. Write "if you do", or split it.'
_ADVERBS = ("fully", "randomly")


class Predicate(NamedTuple):
    """An effect that lacks its subject. `inflected` says whether its verb ends in -s; a modal has no say."""

    effect: fx.Effect
    inflected: bool | None


# Predicates


@builds
def inflected(effect: fx.Effect, *, at: Phrase) -> Predicate:
    verb = next(word for word in at.words if word not in _ADVERBS)
    return Predicate(effect, verb.endswith("s") and verb != "guess")


@builds
def once_more(effect: fx.Effect, *, at: Phrase) -> Predicate:
    require(isinstance(effect, drafts.Shared | fx.RaiseTide | fx.Heal | fx.AddCounters))
    require(not contains(effect, fx.Pick))  # "stun a creature again" may be the same one, or another
    return inflected(effect, at=at)


@builds
def inflected_per(effect: fx.Effect, rate: drafts.Rate, *, at: Phrase) -> Predicate:
    require(not isinstance(effect, fx.Forge) or not (effect.extra or effect.reduction))  # it is the price's
    unit = at.words[at.words.index("maximum") + 3 :][:1] if "maximum" in at.words else []
    if type(effect) in UNITS and unit in (["amber"], ["damage"], ["card"], ["cards"]):
        own = unit[0].removesuffix("s") == UNITS[type(effect)]
        require(
            own or effect.__dict__["amount"] == fx.ONE, "Give the maximum in what is gained, dealt or drawn."
        )
    return inflected(drafts.Per(rate=rate, effect=effect), at=at)


@builds
def inflected_times(effect: fx.Effect, times: fx.Amount, *, at: Phrase) -> Predicate:
    require(not contains(effect, drafts.Shared, fx.Repeat))  # a verb with an object has manners of its own
    return inflected(fx.Times(count=times, effect=effect), at=at)


@builds
def inflected_rounded(effect: fx.Effect, rounding: Rounding, *, at: Phrase) -> Predicate:
    return inflected(with_rounding(effect, rounding), at=at)


@builds
def rounded_per(effect: fx.Effect, rate: drafts.Rate, rounding: Rounding, *, at: Phrase) -> Predicate:
    return inflected_per(effect, with_rounding(rate, rounding), at=at)


@builds
def have_player(player: fx.Player, effect: fx.Effect, *, at: Phrase) -> Predicate:
    require_own(player, at)
    following = [word.text for word in at.sentence[at.end : at.end + 2]]
    if following[1:] and following[0] in ("and", "or") and not isinstance(player, fx.You):
        require(following[1] in ("you", "they", "have", "then"), 'Say who does the rest: "you", or "they".')
    return inflected(drafts.Does(player=player, effect=effect), at=at)


@builds
def have_cards(cards: fx.Cards, effect: fx.Effect, *, at: Phrase) -> Predicate:
    require(not isinstance(effect, fx.Use))  # "have it fight …" is a verb of its own
    return inflected(cards_do(cards, (effect,)), at=at)


@builds
def predicate_in_place(said: Predicate) -> Predicate:
    return Predicate(drafts.Instead(effect=said.effect), said.inflected)


@builds
def also_does(one: Predicate, others: Predicate) -> Predicate:
    require(others.inflected in (one.inflected, None))
    return Predicate(and_then(one.effect, others.effect), one.inflected)


@builds
def next_in_a_list(one: Predicate, others: Predicate) -> Predicate:
    require(not isinstance(others.effect, fx.ChooseOne))  # a list that ends in "or" is all alternatives
    return also_does(one, others)


@builds
def or_does(one: Predicate, others: Predicate) -> Predicate:
    require(others.inflected == one.inflected)
    return Predicate(or_else(one.effect, others.effect), one.inflected)


@builds
def does_one_or_both(one: Predicate, other: Predicate) -> Predicate:
    require(other.inflected == one.inflected)
    return Predicate(one_or_both_of(one.effect, other.effect), one.inflected)


@builds
def does_one_of_a_list(one: Predicate, others: Predicate) -> Predicate:
    return or_does(one, others)


@builds
def must_do(said: Predicate) -> Predicate:
    require(not said.inflected)
    return Predicate(said.effect, None)


@builds
def may_do(said: Predicate, *, at: Phrase) -> Predicate:
    joined = {(word, following) for word, following in pairwise(at.words) if word in ("and", "then", ";")}
    require(
        not any(word == ";" or following in ("may", "must") for word, following in joined), _HOW_FAR_MAY_GOES
    )
    effect = must_do(said).effect
    require(not isinstance(effect, fx.May))
    if isinstance(effect, drafts.Per) and contains(effect.effect, fx.Pick):  # each of them can be declined
        return Predicate(changed(effect, effect=fx.May(effect=effect.effect)), None)
    return Predicate(fx.May(effect=effect), None)


@builds
def may_instead(said: Predicate, *, at: Phrase) -> Predicate:
    return may_do(predicate_in_place(said), at=at)


@builds
def may_either(one: Predicate, other: fx.Effect) -> Predicate:
    return Predicate(or_else(one.effect, other), None)


# Clauses


@builds
def command(said: Predicate, *, at: Phrase) -> fx.Effect:
    require(not said.inflected)
    require_own(fx.YOU, at)
    return drafts.Does(player=at.mark(fx.YOU), effect=said.effect)


@builds
def player_does(player: fx.Player, said: Predicate, *, at: Phrase) -> fx.Effect:
    if isinstance(player, fx.ControllerOf | fx.OwnerOf) and contains(
        said.effect, drafts.Doer, drafts.PlayerPronoun
    ):
        player = _each_by_themselves(player, at)
    if isinstance(player, fx.PickPlayer) and at.words[0] == "any" and isinstance(said.effect, fx.May):
        player = fx.EachPlayer(where=player.where, label=player.label)  # "any player may"
    require_own(player, at)
    yours = isinstance(player, fx.You) or "of your choice" not in " ".join(at.words)
    require(yours, 'Whoever does it also chooses. Begin with "choose …", and then say what they do with it.')
    return drafts.Does(player=player, effect=said.effect)


def _each_by_themselves(holder: fx.ControllerOf | fx.OwnerOf, at: Phrase) -> fx.Player:
    """In "their owners discard a card", each of those players goes to their own hand."""
    if not getattr(holder.cards, "plural", False):
        return holder
    label, side = at.new_label(), fx.ControlledBy if isinstance(holder, fx.ControllerOf) else fx.OwnedBy
    theirs = fx.Each(among=holder.cards, where=(side(player=fx.ThatPlayer(of=label)),))
    return fx.EachPlayer(where=fx.Exists(cards=theirs), label=label)


@builds
def changed_in_place(statement: fx.Ability) -> fx.Effect:
    """For "it gets +4 power instead", which lasts as long as what it replaces."""
    return drafts.Instead(effect=fx.Lasting(abilities=(statement,), duration=drafts.Unstated()))


@builds
def reduced_to(player: fx.Player, kept: int, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.Lose(amount=all_but(kept))))


@builds
def becomes_active(houses: fx.Values) -> fx.Effect:
    require(getattr(houses, "attribute", "house") == "house")
    return fx.ActivateHouse(houses=houses)


@builds
def turn_ends(player: fx.Player, *, at: Phrase) -> fx.Effect:
    return drafts.Does(player=player, effect=at.mark(fx.EndTurn()))


@builds
def cards_do(cards: fx.Cards, effects: tuple[fx.Effect, ...]) -> fx.Effect:
    swaps = [one for one in effects if isinstance(one, fx.Swap) and one.control and one.other is None]
    named = isinstance(cards, drafts.Referring) and not getattr(cards, "plural", True)
    require(not (swaps and (named or is_single(cards))))  # one card has nothing to be swapped with
    if any(contains(one, drafts.Acting) for one in effects):
        effects = tuple(rewritten(one, partial(_done_by, cards), drafts.Acting) for one in effects)
    return drafts.Shared(cards=cards, effects=effects)


def _done_by(card: fx.Cards, deed: drafts.Acting) -> fx.Effect:
    """Another card than this one may be your opponent's, so it must not matter who does it."""
    if not isinstance(card, drafts.OwnName | drafts.ThisCard):
        require(isinstance(card, drafts.Pronoun | drafts.Definite) and not card.plural)
        require(not contains(deed, drafts.Doer, fx.AmountVerb, fx.TakeControl, fx.ControlledBy, fx.Zone))
        require(not contains(deed, drafts.Other, drafts.Anchor))
    return deed.effect


@builds
def does_and_has(cards: fx.Cards, steps: tuple[fx.Effect, ...]) -> fx.Effect:
    """A list that mixes what cards do with what they have for a while: "readies and gets +2 power"."""
    require(0 < sum(isinstance(one, fx.Lasting) for one in steps) < len(steps))
    if isinstance(cards, fx.Pick | fx.Ranked | fx.Each):
        return cards_do(cards, steps)
    require(not contains(cards, fx.Pick, drafts.Counted))

    def said_of_them(step: Any) -> fx.Effect:
        if not isinstance(step, fx.Lasting):
            return cards_do(cards, (step,))
        has: Any = step.abilities[0]
        return changed(step, abilities=(cards_have(cards, has.abilities),))

    return reduce(and_then, map(said_of_them, steps))


@builds
def has_for(abilities: tuple[fx.Ability, ...], duration: fx.Duration) -> fx.Effect:
    return fx.Lasting(abilities=(drafts.Has(subject=SUBJECT, abilities=abilities),), duration=duration)


@builds
def steps_in_turn(first: fx.Effect, rest: tuple[fx.Effect, ...]) -> tuple[fx.Effect, ...]:
    return (first, *rest)


@builds
def divide_that_damage(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=at.mark(drafts.AmountDone()), divided="evenly")


@builds
def instead(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """A closing "if able" adds nothing to a plain verb, but here it decides whether anything is replaced."""
    if "if" in at.words and not contains(effect, fx.If):
        require(not _IF_ABLE.search(" ".join(at.words)), BEGIN_WITH_THE_TEST)
    return drafts.Instead(effect=effect)


@builds
def in_place(effect: fx.Effect, rounding: Rounding | None) -> fx.Effect:
    return drafts.Instead(effect=with_rounding(effect, rounding))


@builds
def instead_of_destroying(cards: fx.Cards, effect: fx.Effect) -> fx.Effect:
    require(isinstance(cards, drafts.OwnName | drafts.ThisCard | drafts.Pronoun))
    return drafts.Instead(effect=drafts.Shared(cards=cards, effects=(effect,)))


@builds
def and_then(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return fx.Sequence(effects=(one, *(others.effects if isinstance(others, fx.Sequence) else [others])))


@builds
def then_for_each(choice: fx.Effect, rate: drafts.Rate, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    require(at.words[0] == "choose")  # after any other verb, the rate could be that verb's
    return and_then(choice, drafts.Per(rate=rate, effect=effect))


@builds
def or_else(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return fx.ChooseOne(options=(one, *(others.options if isinstance(others, fx.ChooseOne) else [others])))


@builds
def one_or_both_of(one: fx.Effect, other: fx.Effect) -> fx.Effect:
    return fx.ChooseOne(options=(one, other, and_then(one, other)))


@builds
def one_of_a_list(one: fx.Effect, others: fx.Effect) -> fx.Effect:
    return or_else(one, others)


@builds
def options_to_take(count: int) -> fx.Effect:
    require(count in (1, 2))
    return drafts.Options(counts=(count,))


@builds
def options_for(player: fx.Player) -> fx.Effect:
    require(not isinstance(player, fx.You | fx.PickPlayer))
    return drafts.Does(player=player, effect=drafts.Options())


@builds
def one_or_both() -> fx.Effect:
    return drafts.Options(counts=(1, 2))


@builds
def where_x_is(effect: fx.Effect, amount: fx.Amount) -> fx.Effect:
    return defined_as(effect, amount)


@builds
def have_used(cards: fx.Cards, way: str, *, at: Phrase) -> Predicate:
    return inflected(cards_do(cards, (at.mark(fx.Use(cards=drafts.SUBJECT, to=way)),)), at=at)


@builds
def cards_may(cards: fx.Cards, effects: tuple[fx.Effect, ...], *, at: Phrase) -> fx.Effect:
    require(not any(contains(one, fx.Use) for one in effects))  # "it may fight" is a permission
    require(not getattr(cards, "plural", False))
    return command(Predicate(fx.May(effect=cards_do(cards, effects)), None), at=at)


@builds
def does_either(one: Predicate, other: Predicate) -> Predicate:
    return must_do(or_does(one, other))


@builds
def decides_whether(player: fx.Player, either: fx.Effect) -> fx.Effect:
    """For "your opponent chooses whether you draw a card or gain 1 æmber"."""
    if isinstance(either, drafts.Does) and isinstance(either.effect, fx.ChooseOne):
        require(isinstance(either.player, fx.You | drafts.PlayerPronoun))
        said = either
        either = fx.ChooseOne(options=tuple(changed(said, effect=one) for one in either.effect.options))
    require(isinstance(either, fx.ChooseOne) and not isinstance(player, fx.You))
    return drafts.Does(player=player, effect=either)


@builds
def has_for_ever(cards: fx.Cards, abilities: tuple[fx.Ability, ...]) -> fx.Effect:
    return fx.Lasting(abilities=(cards_have(cards, abilities),), duration=fx.Duration(span="indefinitely"))


@builds
def make_swap(cards: fx.Cards, *, at: Phrase) -> Predicate:
    at.take("owner")  # a creature is in its own battleline
    return have_cards(cards, fx.Swap(cards=SUBJECT), at=at)


@builds
def for_each_player(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    require(contains(effect, drafts.PlayerPronoun))
    return fx.ForEach(over=at.mark(fx.EachPlayer()), effect=effect)
