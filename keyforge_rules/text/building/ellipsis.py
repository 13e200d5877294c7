"""Phrases with a noun, an amount or a verb left out. `meaning.ellipsis` fills it in from earlier words."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building import (
    conditions,
    determiners,
    player_facts,
    quantities,
    rates,
    selectors,
    tallies,
)
from keyforge_rules.text.building.descriptions import Noun, Quantity, other
from keyforge_rules.text.building.effects import Predicate
from keyforge_rules.text.building.modifiers import Modifier, having_survived, modified, relative_clause
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.treatments import so_treated
from keyforge_rules.text.drafts import SAME_COUNTER, SAME_TOKEN, SOMEONE
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import is_single
from keyforge_rules.text.trees import changed, contains

Modifiers = tuple[Modifier, ...]
End = Literal["most", "least"]

# A noun


def _unsaid_noun(at: Phrase, *, plural: bool, definite: bool = False) -> Noun:
    return Noun(at.new_label(), plural, (at.mark(drafts.SameKind(definite=definite)),))


@builds
def same_kind(*, at: Phrase) -> Noun:
    require(at.words != ["1"])
    return _unsaid_noun(at, plural=at.words == ["ones"])


def _definite(noun: Noun) -> Noun:
    where = (changed(one, definite=True) if isinstance(one, drafts.SameKind) else one for one in noun.where)
    return replace(noun, where=tuple(where))


@builds
def the_stand_in(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(len(noun.where) > 1 and at.words[1:3] != ["other", "one"])
    return selectors.the_only(noun if noun.has(fx.Beside) else _definite(noun), at)


@builds
def bare_stand_in(noun: Noun, *, at: Phrase) -> fx.Cards:
    require(noun.plural and len(noun.where) > 1 and "others" not in at.words)
    return noun.each()


@builds
def ranked_stand_in(count: int | None, end: End, noun: Noun, *, at: Phrase) -> fx.Cards:
    return selectors.the_ranked(count, end, _definite(noun), at=at)


@builds
def those_which(added: Modifiers, *, at: Phrase) -> fx.Cards:
    return determiners.every().of(modified(_unsaid_noun(at, plural=True, definite=True), added).each(), at)


@builds
def those_that(quality: fx.Filter, *, at: Phrase) -> fx.Cards:
    return those_which((relative_clause(quality, at=at),), at=at)


@builds
def some_which(count: int, added: Modifiers, *, at: Phrase) -> fx.Cards:
    gap = at.mark(drafts.SameKind(figure=at.words[0].isdigit()))
    noun = modified(Noun(at.new_label(), count > 1, (gap,)), added)
    if at.words[0].isdigit() and noun.is_out_of_play:  # "discard 1 from your hand" is a card of any kind
        noun = replace(noun, where=noun.where[1:])
    return determiners.so_many(fx.Number(value=count)).of(noun.each(), at)


@builds
def another_such(*, at: Phrase) -> fx.Cards:
    return determiners.another().of(_unsaid_noun(at, plural=False).each(), at)


@builds
def yet_another_such(ordinal: int, *, at: Phrase) -> fx.Cards:
    return determiners.yet_another(ordinal).of(_unsaid_noun(at, plural=False).each(), at)


@builds
def some_of_those_which(
    determiner: determiners.Determiner, cards: fx.Cards, added: Modifiers, *, at: Phrase
) -> fx.Cards:
    require(getattr(cards, "plural", False) and at.words[0] not in ("a", "an", "both"))
    noun = modified(Noun(at.new_label(), True), added)
    return determiner.of(changed(noun.each(), among=cards), at)


@builds
def all_of_those_which(cards: fx.Cards, added: Modifiers, *, at: Phrase) -> fx.Cards:
    require("that" in at.words[2:] or "which" in at.words)  # "any of them with taunt" may be just one
    return some_of_those_which(determiners.every(), cards, added, at=at)


@builds
def ranked_among(count: int | None, end: End, cards: fx.Cards) -> fx.Cards:
    require(getattr(cards, "plural", False))
    return fx.Ranked(among=cards, end=end, count=fx.Number(value=count or 1))


@builds
def whichever(direction: str, *, at: Phrase) -> fx.Cards:
    pair = at.mark(drafts.Pronoun(plural=True, count=2))
    return fx.Ranked(among=pair, end="most" if direction == "more" else "least")


# What a player has


@builds
def at_least_so_many(count: int) -> Quantity:
    return quantities.none() if count == 0 else Quantity(">=", fx.Number(value=count))


@builds
def so_much_as_before(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    still = at.words[-1] in ("left", "remaining")
    plain = len(at.words) == 2 + still and quantity.comparison == ">=" and at.words[1] not in ("any", "some")
    stock = drafts.SameStock(player=SOMEONE, still=still, plain=plain)
    return quantities.measure(quantity, at.mark(stock), at=at)


@builds
def ahead_as_before(direction: str, rival: fx.Player | None, *, at: Phrase) -> fx.Condition:
    stock = at.mark(drafts.SameStock(player=SOMEONE))
    test = player_facts.ahead_in(direction, stock, rival or fx.Opponent(of=SOMEONE))
    assert isinstance(test, fx.Compare)
    return test if rival else changed(test, right=changed(test.right, unsaid=True))


# Counters


def _so_many_counters(quantity: Quantity) -> fx.Filter:
    return fx.Having(
        quantity="counters", name=SAME_COUNTER, comparison=quantity.comparison, amount=quantity.amount
    )


@builds
def having_as_before(quantity: Quantity, *, at: Phrase) -> fx.Filter:
    return at.mark(_so_many_counters(quantity))


@builds
def there_as_before(quantity: Quantity, cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    return quantities.measure(
        quantity, at.mark(fx.Total(quantity="counters", name=SAME_COUNTER, cards=cards)), at=at
    )


@builds
def just_those(*, at: Phrase) -> fx.Amount:
    return drafts.ThoseCounters(singular=at.words[0] in ("it", "that"))


@builds
def remove_as_before(amount: fx.Amount, cards: fx.Cards | None) -> fx.Effect:
    return fx.RemoveCounters(cards=cards or drafts.Elided(), counter=SAME_COUNTER, amount=amount)


@builds
def move_as_before(amount: fx.Amount, cards: fx.Cards | None, to: fx.Holder) -> fx.Effect:
    require(isinstance(to, fx.Player | drafts.OwnName | drafts.ThisCard) or is_single(to))
    return fx.MoveCounters(counter=SAME_COUNTER, source=cards or drafts.Elided(), to=to, amount=amount)


@builds
def give_as_before(*parts: object) -> fx.Effect:
    return fx.AddCounters(cards=first(fx.Cards, parts), counter=SAME_COUNTER, amount=first(fx.Amount, parts))


# What the last verb did


@builds
def per_one_done(most: int | None, *, at: Phrase) -> drafts.Rate:
    return rates.rated(at.mark(drafts.AmountDone()), most)


@builds
def per_so_many_done(size: int | None, verb: str, most: int | None, *, at: Phrase) -> drafts.Rate:
    return _per(size, at.mark(drafts.AmountDone(verb=verb)), most)


@builds
def per_so_many_treated(size: int, outcome: fx.Filter, most: int | None, *, at: Phrase) -> drafts.Rate:
    require(size > 1)
    return _per(size, tallies.ones_so_treated(outcome, at=at), most)


def _per(size: int | None, count: fx.Amount, most: int | None) -> drafts.Rate:
    return rates.rated_by(size, count, most) if size and size > 1 else rates.rated(count, most)


@builds
def per_one_which(added: Modifiers, most: int | None, *, at: Phrase) -> drafts.Rate:
    return rates.rated(fx.Count(cards=those_which(added, at=at)), most)


@builds
def per_each_that(added: Modifiers, most: int | None, *, at: Phrase) -> drafts.Rate:
    require(at.words[2] in ("that", "which"))
    return per_one_which(added, most, at=at)


# A verb


@builds
def again_until(condition: fx.Condition) -> fx.Effect:
    return drafts.InAll(effect=fx.Until(effect=drafts.Likewise(), condition=condition))


@builds
def likewise_by(player: fx.Player = fx.YOU) -> fx.Effect:
    return drafts.Likewise(player=player)


@builds
def likewise_to(cards: fx.Cards, *, at: Phrase | None = None) -> fx.Effect:
    require(not contains(cards, drafts.Subject))
    counts = at and "for" in at.words and type(cards) is fx.Each  # "repeat this for each" says how often
    require(not counts or contains(cards, fx.Beside, drafts.Referring))
    return drafts.Likewise(cards=cards)


@builds
def so_often_again(how_often: fx.Amount | drafts.Rate) -> fx.Effect:
    return so_often_first(how_often, drafts.Likewise())


@builds
def so_often_first(how_often: fx.Amount | drafts.Rate, effect: fx.Effect) -> fx.Effect:
    if isinstance(how_often, drafts.Rate):
        return drafts.Per(rate=how_often, effect=effect)
    return fx.Times(count=how_often, effect=effect)


@builds
def so_often_in_all(how_often: fx.Amount | drafts.Rate) -> fx.Effect:
    return drafts.InAll(effect=so_often_again(how_often))


@builds
def scaled_by(factor: int, *, at: Phrase) -> fx.Effect:
    of_damage = "damage" in at.words or at.words[0].startswith("deal")
    return drafts.Likewise(times=factor, of_damage=of_damage)


@builds
def make_as_before(count: fx.Amount, place: fx.Place | None) -> fx.Effect:
    return fx.MakeToken(amount=count, place=place, name=SAME_TOKEN)


# A test


@builds
def none_such(*, at: Phrase) -> fx.Condition:
    at.take("tense")
    return at.mark(drafts.NoneSuch())


@builds
def none_to(*parts: object, at: Phrase) -> fx.Condition:
    at.take("tense")
    player = next((one for one in parts if isinstance(one, fx.Player)), None)
    nouns = [one for one in parts if isinstance(one, Noun)]
    require(isinstance(player, fx.You | fx.Opponent | drafts.PlayerPronoun | None))
    require(not any(noun.alternatives for noun in nouns))
    whose = player and ("yours" if isinstance(player, fx.You) else "theirs")
    kind = tuple(unlabelled(one) for noun in nouns for one in noun.where)
    return at.mark(drafts.NoneSuch(verb=first(str, parts).replace(" ", "_"), whose=whose, called=kind))


@builds
def so_much_as_done(quantity: Quantity, unit: str, *, at: Phrase) -> fx.Condition:
    return quantities.measure(quantity, at.mark(drafts.AmountDone(unit=unit)), at=at)


@builds
def being_as_before(negation: str | None, *, at: Phrase) -> fx.Condition:
    quality = at.mark(drafts.SameQuality())
    return fx.Is(cards=drafts.SUBJECT, where=(fx.Non(filters=(quality,)) if negation else quality,))


@builds
def when_tied(effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    """In "if there is a tie, destroy them all", they are the cards that tie."""
    at.take("owner")
    verb = effect.effect if isinstance(effect, drafts.Does) else None
    if isinstance(verb, drafts.Shared) and isinstance(verb.cards, drafts.Pronoun) and verb.cards.plural:
        done, *others = verb.effects
        require(not others and isinstance(done, fx.Destroy | fx.Purge | fx.Stun | fx.Exhaust | fx.Ward))
        return drafts.Amendment(what="all those tied", verb=done.kind)
    return fx.If(condition=drafts.Tied(), then=effect)


@builds
def neither_of_them(*, at: Phrase) -> fx.Cards:
    return determiners.not_one().of(at.mark(drafts.Pronoun(plural=True)), at)


@builds
def more_such(count: int, *, at: Phrase) -> fx.Cards:
    said = [word.text for word in at.sentence[: at.start]]
    require(
        said[-1:] != ["and"] or "damage" not in said
    )  # "deal 2 damage to a creature, and 2 more" is damage
    another = replace(determiners.another(), count=fx.Number(value=count))
    return another.of(_unsaid_noun(at, plural=count > 1).each(), at)


@builds
def those_who_did(how: str, said: Predicate, *, at: Phrase) -> fx.Effect:
    """As if it were "if they do, they …"."""
    at.take("tense")
    who = at.mark(drafts.PlayerPronoun())
    asked = at.mark(drafts.DidIt(player=who, unable=how == "unable", of_test=how == "declined"))
    then = drafts.Does(player=at.mark(drafts.PlayerPronoun()), effect=said.effect)
    return fx.If(condition=fx.Not(condition=asked) if how == "declined" else asked, then=then)


@builds
def each_of_them(*, at: Phrase) -> fx.Cards:
    return at.mark(drafts.Pronoun(plural=True, each=True))


@builds
def those_of_yours(*, at: Phrase) -> fx.Cards:
    return _those_on_side(fx.YOU, at)


@builds
def those_of_theirs(*, at: Phrase) -> fx.Cards:
    return _those_on_side(fx.OPPONENT, at)


def _those_on_side(player: fx.Player, at: Phrase) -> fx.Cards:
    """Of cards on both sides that were just spoken of, the player's."""
    whole = drafts.OutOf(cards=at.mark(drafts.Rest(on_both_sides=True)))
    return at.mark(fx.Each(where=(fx.ControlledBy(player=player), whole)))


@builds
def either_of_them(*, at: Phrase) -> fx.Cards:
    require(_is_subject_of_a_test(at))  # not "cannot fight either"
    return determiners.one().of(at.mark(drafts.Rest()), at)


@builds
def next_such(count: int | None, *, at: Phrase) -> fx.Cards:
    following = replace(determiners.another(), count=fx.Number(value=count or 1))
    noun = Noun(at.new_label(), bool(count), (at.mark(drafts.SameKind(of_a_pile=True)),))
    return following.of(noun.each(), at)


@builds
def as_many_such(*, at: Phrase) -> fx.Cards:
    noun = Noun(at.new_label(), True, (at.mark(drafts.SameKind(anew=True)),))
    return determiners.that_many(at=at).of(noun.each(), at)


@builds
def other_such(*, at: Phrase) -> Noun:
    require(at.start > 0 and at.sentence[at.start - 1].text != "the")  # "the others" are the rest
    return Noun(at.new_label(), True, (other(at=at), at.mark(drafts.SameKind())))


@builds
def state_as_before(negation: str | None, *, at: Phrase) -> fx.Condition:
    return conditions.unless(negation, at.mark(drafts.SameState(too=at.words[-1] in ("too", "also"))))


@builds
def there_are_as_before(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    require(at.words[-1] != "none")  # that is about what the last sentence acted on
    return quantities.measure(quantity, at.mark(drafts.SameStock()), at=at)


@builds
def both_options() -> fx.Effect:
    return drafts.Likewise(both=True)


@builds
def as_many_as_treated(player: fx.Player, verb: str, *, at: Phrase) -> fx.Amount:
    return at.mark(drafts.AmountDone(verb=verb, player=player))


@builds
def level_as_before(rival: fx.Player | None, *, at: Phrase) -> fx.Condition:
    stock = at.mark(drafts.SameStock(player=SOMEONE))
    return player_facts.level_with(stock, rival or fx.Opponent(of=SOMEONE))


@builds
def once_again() -> fx.Effect:
    return drafts.Likewise()


@builds
def draw_as_many(player: fx.Player, verb: str, *, at: Phrase) -> fx.Effect:
    return fx.Draw(amount=as_many_as_treated(player, verb, at=at))


@builds
def so_many_of_those(quantity: Quantity, *, at: Phrase) -> fx.Condition:
    return quantities.measure(quantity, at.mark(drafts.SameStock(player=SOMEONE, of_cards=True)), at=at)


@builds
def did_to_so_many(verb: str, quantity: Quantity, *, at: Phrase) -> fx.Condition:
    """For "if you purged 3 or more"."""
    require(verb not in ("lost", "healed"))  # those are amounts, and not cards
    outcome = so_treated(verb, None, SOMEONE, at=at)
    return quantities.measure(quantity, tallies.ones_so_treated(outcome, at=at), at=at)


@builds
def those_surviving(*, at: Phrase) -> fx.Cards:
    return those_which((having_survived(at=at),), at=at)


@builds
def ranked_possession_as_before(
    player: fx.Player, count: int | None, end: End, noun: Noun, *, at: Phrase
) -> fx.Cards:
    return selectors.ranked_possessions(player, count, end, noun, at=at)


@builds
def per_one_done_by(
    size: int | None, player: fx.Player, verb: str, most: int | None, *, at: Phrase
) -> drafts.Rate:
    require(size != 1 or "one" not in at.words)
    return _per(size, at.mark(drafts.AmountDone(verb=verb, player=player)), most)


@builds
def make_that(amount: fx.Amount, unit: str | None) -> fx.Effect:
    require(unit in (None, "damage"))
    return drafts.Likewise(amount=amount, of_damage=bool(unit))


@builds
def own_such(determiner: determiners.Determiner, *, at: Phrase) -> fx.Cards:
    """For "each of your own"."""
    noun = _unsaid_noun(at, plural=False).plus(fx.ControlledBy(player=fx.YOU))
    return determiner.of(noun.each(), at)


@builds
def rated_among_which(cards: fx.Cards, added: Modifiers, most: int | None, *, at: Phrase) -> drafts.Rate:
    require(isinstance(cards, drafts.Pronoun | drafts.Definite))
    return rates.rated(fx.Count(cards=some_of_those_which(determiners.every(), cards, added, at=at)), most)


def _is_subject_of_a_test(at: Phrase) -> bool:
    return at.start > 0 and at.sentence[at.start - 1].text in ("if", "unless")


@builds
def exactly_so_many_of_them(count: fx.Amount, *, at: Phrase) -> fx.Cards:
    require(_is_subject_of_a_test(at))
    return determiners.so_many_or_so(quantities.exactly(count)).of(at.mark(drafts.Pronoun(plural=True)), at)


@builds
def any_of_them(*, at: Phrase) -> fx.Cards:
    return either_of_them(at=at)


@builds
def level_in_the_same(*, at: Phrase) -> fx.Condition:
    at.take("owner")
    yours, theirs = (at.mark(drafts.SameStock(player=one)) for one in (fx.YOU, fx.OPPONENT))
    return fx.Compare(left=yours, comparison="==", right=theirs)


@builds
def make_one_more(place: fx.Place | None) -> fx.Effect:
    return make_as_before(fx.ONE, place)


@builds
def per_so_many_that_were(size: int, outcome: fx.Filter, most: int | None, *, at: Phrase) -> drafts.Rate:
    at.take("tense")
    return per_so_many_treated(size, outcome, most, at=at)


@builds
def per_one_treated(outcome: fx.Filter, most: int | None, *, at: Phrase) -> drafts.Rate:
    """For "each one returned", which may as well be about æmber."""
    require(at.words[3] in ("returned", "moved"))
    return rates.rated(tallies.ones_so_treated(outcome, at=at), most)


@builds
def did_to_all(verb: str, count: int, *, at: Phrase) -> fx.Condition:
    return did_to_so_many(verb, at_least_so_many(count), at=at)


@builds
def so_many_are_made(count: fx.Amount, *, at: Phrase) -> fx.Effect:
    """For "twice that many are made instead", in a sentence about your own tokens."""
    require(contains(count, drafts.AmountDone) and "your" in (word.text for word in at.sentence[: at.start]))
    require("opponent" not in (word.text for word in at.sentence))
    return drafts.Does(player=at.mark(fx.YOU), effect=at.mark(make_as_before(count, None)))
