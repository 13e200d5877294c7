"""Clauses and conditions put together."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import defined_as
from keyforge_rules.text.building.amounts import Rounding, all_but, at_rate, with_rounding
from keyforge_rules.text.building.changes import cards_have
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.narrowing import again
from keyforge_rules.text.trees import changed, contains

_UNITS: dict[type, str] = {
    **dict.fromkeys((fx.Gain, fx.Lose, fx.Steal, fx.Capture), "amber"),
    fx.DealDamage: "damage",
    fx.Draw: "card",
    fx.GainChains: "chain",
    fx.MakeToken: "token",
}
_ENDS_OF_A_DEED = ("do", "does", "did", "not", "cannot", "1", "one", "any", "it")
_ADVERBS = ("fully", "randomly")


class Predicate(NamedTuple):
    """An effect that lacks its subject. `inflected` says whether its verb ends in -s; a modal has no say."""

    effect: fx.Effect
    inflected: bool | None


# Predicates


@builds
def inflected(effect: fx.Effect, *, at: Phrase) -> Predicate:
    verb = next(word for word in at.words if word not in _ADVERBS)
    return Predicate(effect, verb.endswith("s"))


@builds
def once_more(effect: fx.Effect, *, at: Phrase) -> Predicate:
    require(isinstance(effect, drafts.Shared | fx.RaiseTide | fx.Heal | fx.AddCounters))
    require(not contains(effect, fx.Pick))  # "stun a creature again" may be the same one, or another
    return inflected(effect, at=at)


@builds
def inflected_per(effect: fx.Effect, rate: drafts.Rate, *, at: Phrase) -> Predicate:
    require(not isinstance(effect, fx.Forge) or not (effect.extra or effect.reduction))  # it is the price's
    unit = at.words[at.words.index("maximum") + 3 :][:1] if "maximum" in at.words else []
    if type(effect) in _UNITS and unit in (["amber"], ["damage"], ["card"], ["cards"]):
        own = unit[0].removesuffix("s") == _UNITS[type(effect)]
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
def may_do(said: Predicate) -> Predicate:
    effect = must_do(said).effect
    require(not isinstance(effect, fx.May))
    if isinstance(effect, drafts.Per) and contains(effect.effect, fx.Pick):  # each of them can be declined
        return Predicate(changed(effect, effect=fx.May(effect=effect.effect)), None)
    return Predicate(fx.May(effect=effect), None)


@builds
def may_instead(said: Predicate) -> Predicate:
    return may_do(predicate_in_place(said))


@builds
def may_in_order_to(price: fx.Effect, reward: Predicate) -> Predicate:
    sentences = (fx.May(effect=price), conditional(drafts.DidIt(), must_do(reward).effect))
    return Predicate(drafts.Paragraph(sentences=sentences), None)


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
def in_order_to(price: fx.Effect, reward: Predicate, *, at: Phrase) -> fx.Effect:
    sentences = (price, conditional(drafts.DidIt(), must_do(reward).effect))
    return command(inflected(drafts.Paragraph(sentences=sentences), at=at), at=at)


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
    return drafts.Shared(cards=cards, effects=effects)


@builds
def does_and_has(
    cards: fx.Cards, effect: fx.Effect, abilities: tuple[fx.Ability, ...], duration: fx.Duration
) -> fx.Effect:
    lasting = fx.Lasting(abilities=(cards_have(cards, abilities),), duration=duration)
    return and_then(cards_do(cards, (effect,)), lasting)


@builds
def divide_that_damage(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return fx.DealDamage(cards=cards, amount=at.mark(drafts.AmountDone()), divided="evenly")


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


def conditional(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    """The effect, if the condition holds."""
    return fx.If(condition=condition, then=effect)


@builds
def conditional_first(condition: fx.Condition, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    only_did = contains(condition, drafts.DidIt) and not contains(condition, fx.And, fx.Or)
    require(not (only_did and _repeats_the_deed(at.words)))
    last = effect.effects[-1] if isinstance(effect, fx.Sequence) else None
    if (
        isinstance(last, fx.If)
        and not {("and", "if"), (",", "if")}.isdisjoint(pairwise(at.words[1:]))
        and not contains(condition, drafts.DidIt)
    ):
        cause = 'This does not say whether the second "if" depends on the first. Give each its own sentence.'
        require(
            contains(last.condition, drafts.Referring) and not contains(condition, drafts.AmountDone), cause
        )
    return conditional(condition, effect)


def _repeats_the_deed(words: list[str]) -> bool:
    """In "if you did forge a key, draw a card", the words up to the comma are all part of the test."""
    opening = list(takewhile(lambda word: word != ",", words))
    goes_on = words[len(opening) + 1 : len(opening) + 2] in ([], ["then"], ["and"])
    return not goes_on and opening[-1] not in _ENDS_OF_A_DEED


@builds
def conditional_last(effect: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    """It governs the last clause alone if a comma sets that apart, or if it asks about the earlier ones."""
    joints = set(pairwise(takewhile(lambda word: word not in ("if", "unless"), at.words)))
    if (",", "or") in joints and "either" not in at.words and contains(effect, fx.ChooseOne):
        return _with_exception(effect, condition)
    if not isinstance(effect, fx.Sequence):
        require(not _ends_in_an_afterthought(effect, at))
        return conditional(condition, effect)
    *earlier, last = effect.effects
    brings_up = any(contains(one, fx.Pick, fx.Ranked, fx.Top, fx.Draw, fx.MakeToken) for one in earlier)
    asks = contains(condition, drafts.Result, drafts.AmountDone, drafts.DidIt) or (
        brings_up and contains(condition, drafts.Pronoun, drafts.Definite)
    )
    if not (asks or (_is_last_set_apart(at) and len(earlier) == 1)):  # the commas of a list set nothing apart
        return conditional(condition, effect)
    return fx.Sequence(effects=(*earlier, conditional(condition, last)))


def _ends_in_an_afterthought(effect: fx.Effect, at: Phrase) -> bool:
    """In "stun a creature, and another if …", the condition is about the second alone."""
    pairs = [node.parts for node in effect.walk() if isinstance(node, fx.Together) and len(node.parts) == 2]
    adds = any(contains(last, drafts.SameKind) and contains(last, drafts.Other) for _, last in pairs)
    return bool(pairs) and (adds or _is_last_set_apart(at))


def _with_exception(either: fx.Effect, condition: fx.Condition) -> fx.Effect:
    """In "A, or B if …", B is no choice: it takes the place of A, or follows if A could not be done."""
    options = either.options if isinstance(either, fx.ChooseOne) else ()
    require(len(options) == 2, 'This may be a choice or an exception. Write "If …, … Otherwise, …".')
    usual, rather = options
    if not (contains(rather, drafts.Instead) or contains(condition, drafts.DidIt)):
        rather = drafts.Instead(effect=rather)
    return drafts.Paragraph(sentences=(usual, conditional(condition, rather)))


def _is_last_set_apart(at: Phrase) -> bool:
    return (",", "and") in pairwise(takewhile(lambda word: word not in ("if", "unless"), at.words))


@builds
def once_destroyed(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    """A card is known to be destroyed only once it has left play, so there is nothing to wait for."""
    results = [node.verb for node in condition.walk() if isinstance(node, drafts.Result)]
    require(
        results
        and all(verb.startswith("destroyed") for verb in results)
        and not contains(condition, fx.Non, fx.Not)
    )
    return conditional(condition, effect)


@builds
def other_amount_if(
    usual: fx.Effect, amount: fx.Amount, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    """For "steal 1 æmber, or 2 æmber if …"."""
    if rather := _with_other_number(usual, amount, unit, at):
        return drafts.Paragraph(sentences=(usual, conditional(condition, drafts.Instead(effect=rather))))
    verb = _counted_verb(usual, unit)
    other = changed(verb, amount=amount)
    if isinstance(verb, fx.DealDamage):
        require(not (verb.splash or verb.divided))
        targets = getattr(verb.cards, "count", None)
        require(
            unit or targets in (None, fx.ONE), "Say whether this is the damage or the number of creatures."
        )
        other = changed(other, cards=drafts.Elided())
    return drafts.Paragraph(sentences=(usual, conditional(condition, drafts.Instead(effect=at.mark(other)))))


def _with_other_number(usual: fx.Effect, amount: fx.Amount, unit: str | None, at: Phrase) -> fx.Effect | None:
    """The clause with so many cards or counters, or so much for the other player to do."""
    verb, doer = getattr(usual, "effect", None), getattr(usual, "player", None)
    other: fx.Effect
    match verb:
        case drafts.Shared(cards=fx.Pick() | fx.Top(), effects=(fx.CardVerb() as done,)) if unit in (
            None,
            "card",
        ):
            some = at.mark(fx.Pick(among=at.mark(drafts.Rest(bare=True)), count=amount))
            other = drafts.Shared(cards=some, effects=(at.mark(done),))
        case fx.AddCounters(divided=False) | fx.Heal() if unit is None:
            other = at.mark(changed(verb, cards=again(verb.cards), amount=amount))
            require(
                not isinstance(verb.cards, drafts.Referring)
                or contains(verb.cards, drafts.OwnName, drafts.ThisCard)
            )
            other = (
                changed(other, cards=at.mark(verb.cards))
                if isinstance(verb.cards, drafts.Referring)
                else other
            )
        case fx.AmountVerb() if isinstance(doer, fx.Opponent) and unit in (None, _UNITS.get(type(verb))):
            other = at.mark(changed(verb, amount=amount))
        case _:
            return None
    require(isinstance(doer, fx.You | fx.Opponent))
    require(isinstance(getattr(doer, "of", fx.YOU), fx.You))  # whose opponent is not known yet
    return drafts.Does(player=at.mark(fx.YOU if isinstance(doer, fx.You) else fx.OPPONENT), effect=other)


@builds
def two_ways(condition: fx.Condition, effect: fx.Effect, otherwise: fx.Effect) -> fx.Effect:
    return fx.If(condition=condition, then=effect, otherwise=otherwise)


@builds
def unless_first(condition: fx.Condition, effect: fx.Effect) -> fx.Effect:
    return conditional(fx.Not(condition=condition), effect)


@builds
def unless_last(effect: fx.Effect, condition: fx.Condition, *, at: Phrase) -> fx.Effect:
    several = [
        any(isinstance(n, drafts.Pronoun | drafts.Definite) and n.plural for n in part.walk())
        for part in (effect, condition)
    ]
    require(not all(several), 'This may be about each, or all together. Write "each of them that is not …".')
    return conditional_last(effect, fx.Not(condition=condition), at=at)


@builds
def unless_paid(effect: fx.Effect, player: fx.Player, price: Predicate, *, at: Phrase) -> fx.Effect:
    require_own(player, at)
    require(price.inflected is not None)  # "unless they may" offers nothing more
    parts = effect.effects if isinstance(effect, fx.Sequence) else ()
    if len(parts) == 2 and at.words[0] != "unless" and _is_last_set_apart(at):
        return fx.Sequence(effects=(parts[0], unless_paid(parts[1], player, price, at=at)))
    offer = drafts.Does(player=player, effect=fx.May(effect=price.effect))
    return drafts.Paragraph(sentences=(offer, unless_first(drafts.DidIt(), effect)))


@builds
def unless_paid_first(player: fx.Player, price: Predicate, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    return unless_paid(effect, player, price, at=at)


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
def after_all(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """For "if it is, …", after "if it is not …"."""
    return changed(otherwise_then(effect, at=at), after_denial=True)


@builds
def otherwise_then(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    at.take("tense")  # that of the test which it answers
    return drafts.Otherwise(effect=effect)


@builds
def more_if(
    usual: fx.Effect, more: int, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    """For "deal 2 damage to a creature, plus 1 if …"."""
    amount = _counted_verb(usual, unit).amount
    require(isinstance(amount, fx.Number) and amount.value + more >= 0)
    return other_amount_if(usual, fx.Number(value=amount.value + more), unit, condition, at=at)


@builds
def more_for_each(usual: fx.Effect, more: int, unit: str | None, rate: drafts.Rate) -> fx.Effect:
    """For "draw 2 cards, plus 1 for each …"."""
    verb = _counted_verb(usual, unit)
    require(isinstance(verb.amount, fx.Number))
    total = fx.Sum(parts=(at_rate(fx.Number(value=more), rate), verb.amount))
    return changed(usual, effect=changed(verb, amount=total))


@builds
def less_if(
    usual: fx.Effect, less: int, unit: str | None, condition: fx.Condition, *, at: Phrase
) -> fx.Effect:
    return more_if(usual, -less, unit, condition, at=at)


@builds
def less_for_each(usual: fx.Effect, less: int, unit: str | None, rate: drafts.Rate) -> fx.Effect:
    verb = _counted_verb(usual, unit)
    require(isinstance(verb.amount, fx.Number))
    rest = fx.Excess(amount=verb.amount, over=at_rate(fx.Number(value=less), rate))
    return changed(usual, effect=changed(verb, amount=rest))


def _counted_verb(command: fx.Effect, unit: str | None) -> Any:
    """The command's one verb, if that has an amount in this unit."""
    require(isinstance(command, drafts.Does) and isinstance(command.player, fx.You))
    verb = command.__dict__["effect"]
    require(type(verb) in _UNITS and unit in (None, _UNITS[type(verb)]))
    return verb


@builds
def have_used(cards: fx.Cards, way: str, *, at: Phrase) -> Predicate:
    return inflected(cards_do(cards, (fx.Use(cards=drafts.SUBJECT, to=way),)), at=at)


@builds
def cards_may(cards: fx.Cards, effects: tuple[fx.Effect, ...], *, at: Phrase) -> fx.Effect:
    require(not any(contains(one, fx.Use) for one in effects))  # "it may fight" is a permission
    require(not getattr(cards, "plural", False))
    return command(Predicate(fx.May(effect=cards_do(cards, effects)), None), at=at)
