"""Conditions: how they combine, and facts about amounts, piles and the game."""

from __future__ import annotations

from itertools import pairwise
from typing import Literal, get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import CardKind, Color
from keyforge_rules.text import drafts
from keyforge_rules.text.building import amounts, quantities, tallies
from keyforge_rules.text.building.descriptions import Noun, Quantity
from keyforge_rules.text.building.events import in_steps_of
from keyforge_rules.text.building.players import each_player_who, require_own
from keyforge_rules.text.building.properties import COMPARISONS, one_by_one
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.severally import is_still_to_come, severally
from keyforge_rules.text.building.treatments import Route, so_treated
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import (
    CREATURE,
    description_of,
    is_out_of_play,
    narrowed,
    parts_of,
    said_of,
)
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

_FINITE = frozenset(("is", "are", "was", "were", "has", "do", "does", "did"))


def unless(negation: str | None, condition: fx.Condition) -> fx.Condition:
    """The condition, or after a "not" its denial."""
    return denied(condition) if negation else condition


def more_than(direction: str, left: fx.Amount, right: fx.Amount) -> fx.Condition:
    counts = isinstance(left, fx.Count) and isinstance(right, fx.Count)
    require(  # "more tokens than other creatures"
        not (counts and contains(right, drafts.Other) and not contains(left, drafts.Other)),
        '"Other" may leave out the cards just counted, or this card. Say which, as with "non-".',
    )
    return fx.Compare(left=left, comparison=">" if direction == "more" else "<", right=right)


@builds
def denied(condition: fx.Condition) -> fx.Condition:
    return fx.Not(condition=condition)


@builds
def both_hold(*conditions: fx.Condition) -> fx.Condition:
    return fx.And(conditions=conditions)


@builds
def either_holds(*conditions: fx.Condition) -> fx.Condition:
    return fx.Or(conditions=conditions)


@builds
def did_it(player: fx.Player, *, at: Phrase) -> fx.Condition:
    return drafts.DidIt(player=player, finding="find" in at.words or "finds" in at.words)


@builds
def did_not(player: fx.Player, *, at: Phrase) -> fx.Condition:
    return denied(at.mark(did_it(player, at=at)))


@builds
def it_did() -> fx.Condition:
    return drafts.DidIt()


@builds
def it_did_not() -> fx.Condition:
    return denied(drafts.DidIt())


@builds
def could_not(player: fx.Player) -> fx.Condition:
    return drafts.DidIt(player=player, unable=True)


@builds
def about(subject: fx.Node, said: fx.Condition, *, at: Phrase, word: int = 0) -> fx.Condition:
    """The subject begins at `word`. History and piles are searched for any such card, not for each."""
    if getattr(subject, "plural", False) and isinstance(said, fx.Is) and at.words[word] != "either":
        said = _of_them_all(said)
        if at.words[word] == "both" and isinstance(subject, drafts.Referring):  # there may be only one
            said = both_hold(said, two_or_more(fx.Count(cards=SUBJECT)))
    if (
        at.words[word] == "all"
        and isinstance(subject, drafts.Referring)
        and getattr(subject, "plural", False)
    ):
        said = _with_number_asked(said, getattr(subject, "count", None))
    require(
        not _leaves_its_denial_open(said, at.words),
        'This may be "neither", or one denied and one not. Repeat the subject.',
    )
    if isinstance(subject, fx.Pick | drafts.Counted) and getattr(subject, "count", None) != fx.ONE:
        require(
            not _is_said_of_a_group(said), 'This can be asked only of named cards: "if they share a house".'
        )
    of_a_pair = at.words[word] == "both" and isinstance(subject, drafts.Referring)
    if isinstance(subject, fx.Pick | drafts.Counted) and description_of(subject):
        said = _among_survivors(said, at)
    if at.words[word] in ALL and isinstance(subject, fx.Cards):
        require(not contains(said, fx.Occurrences))
        require(not contains(said, drafts.OutOf, drafts.Located) or (of_a_pair and contains(said, fx.Count)))
    summed = any(times.counting == "amount" for times in nodes_in(said, fx.Occurrences)) or (
        contains(said, fx.Occurrences) and not {"times", "twice", "once"}.isdisjoint(at.words)
    )
    if summed and isinstance(subject, fx.Cards):  # of any other, the amounts of several cards would be added
        one = isinstance(subject, drafts.Referring) and not getattr(subject, "plural", False)
        require(one, 'Say this in the description: "if there is a creature that …".')
    undone = isinstance(said, fx.Not) and contains(said, fx.Occurrences) and isinstance(subject, fx.Pick)
    require(not undone, 'This may be "no such card", or "there is one that did not". Say which.')
    if isinstance(said, fx.And) and "not" in at.words and at.words.count("turn") == 1:
        deeds = [one for one in said.conditions if contains(one, fx.Occurrences)]
        require(len(deeds) < 2, 'This may be "did neither", or "did not do both". Say which.')
    of_each = not contains(said, fx.Count)  # "have the same power" is said of them together
    if at.words[word] == "both" and isinstance(subject, fx.Each) and contains(subject, fx.Beside) and of_each:
        subject = drafts.Counted(cards=subject, comparison=">=", amount=amounts.just_two())  # not a lone one
    if isinstance(subject, fx.Player):
        require_own(subject, at)
        said = in_steps_of(subject, said)
    elif at.words[word] == "any" and isinstance(subject, fx.Each):
        subject = at.mark(fx.Pick(among=subject))
    return drafts.About(subject=subject, said=said)


def _leaves_its_denial_open(said: fx.Condition, words: list[str]) -> bool:
    """In "if you do not control an artifact or have a key", the "not" may reach over the second verb."""
    if not (isinstance(said, fx.Or) and "not" in words):
        return False
    denial = words.index("not")
    following = [after for word, after in pairwise(words[denial:]) if word == "or"]
    by_auxiliary = words[denial - 1] in ("do", "does", "did", "have", "has")
    return (
        by_auxiliary
        and bool(following)
        and _FINITE.isdisjoint(following)
        and not isinstance(said.conditions[-1], fx.Not)
    )


def _is_said_of_a_group(said: fx.Condition) -> bool:
    measures = nodes_in(said, fx.LargestGroup, fx.ValuesOf)
    return any(
        isinstance(one, fx.LargestGroup) or contains(said, fx.Count)
        for one in measures
        if one.cards == SUBJECT
    )


@builds
def in_its_tense(fact: fx.Condition, *, at: Phrase) -> fx.Condition:
    """A fact in the past tense is about how things stood, unless it is about what happened."""
    timed = (fx.Occurrences, drafts.OutOf, drafts.Already, drafts.AmountDone, drafts.DidIt)
    fact = severally(fact, at)
    if is_still_to_come(fact, at):
        return drafts.Awaited(condition=fact)
    past = at.take("tense")
    if past and contains(fact, drafts.OutOf) and fx.InState(state="damaged") in nodes_in(fact, fx.InState):
        require(not contains(fact, fx.And, fx.Or), "This asks about before and after at once. Split it.")
    return drafts.Earlier(condition=fact) if past and not contains(fact, *timed) else fact


@builds
def there_were(test: fx.Condition, *, at: Phrase) -> fx.Condition:
    lasts = at.start and at.sentence[at.start - 1].text in ("while", "as")
    require(
        not lasts, 'What holds "while" something is so can only ask how things are now. Write "there are".'
    )
    return drafts.Already(condition=test)


@builds
def about_nobody(said: fx.Condition, *, at: Phrase) -> fx.Condition:
    return denied(about(at.mark(fx.PickPlayer()), said, at=at))


@builds
def value_is(amount: fx.Amount, quantity: Quantity) -> fx.Condition:
    return fx.Compare(left=amount, comparison=quantity.comparison, right=quantity.amount)


@builds
def total_is(cards: fx.Cards, stat: str, quantity: Quantity) -> fx.Condition:
    require(isinstance(cards, fx.Each | drafts.Referring))
    return value_is(tallies.stat_of(cards, stat), quantity)


@builds
def value_against(left: fx.Amount, relation: str, right: fx.Amount, *, at: Phrase) -> fx.Condition:
    require(not one_by_one(left, at) and not one_by_one(right, at))
    return fx.Compare(left=left, comparison=COMPARISONS[relation], right=right)


@builds
def value_parity(amount: fx.Amount, parity: Literal["odd", "even"]) -> fx.Condition:
    return tally_parity(parity, amount)


@builds
def keys_in_all(quantity: Quantity) -> fx.Condition:
    return value_is(tallies.all_keys(), quantity)


@builds
def damage_spares(cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    return drafts.About(subject=cards, said=survives(at=at))


@builds
def tide(
    negation: str | None, level: Literal["high", "low"], player: fx.Player | None, *, at: Phrase
) -> fx.Condition:
    if isinstance(player, fx.EachPlayer | fx.PickPlayer):
        return drafts.About(subject=player, said=unless(negation, has_tide(level)))
    test = unless(negation, fx.TideIs(level=level, player=player or fx.YOU))
    if not at.take("timing"):
        return test
    return drafts.Already(condition=test) if at.take("tense") else drafts.Earlier(condition=test, or_now=True)


@builds
def turn_of(negation: str | None, player: fx.Player) -> fx.Condition:
    return unless(negation, fx.PlayerIs(player=player, state="active"))


@builds
def key_of(player: fx.Player, color: Color) -> fx.Amount:
    return fx.Held(quantity="forged keys", player=player, color=color)


@builds
def anyones_key(color: Color) -> fx.Amount:
    return key_of(fx.EachPlayer(), color)


@builds
def key_forged(keys: fx.Amount, negation: str | None) -> fx.Condition:
    return unless(negation, fx.Compare(left=keys, comparison=">=", right=fx.ONE))


@builds
def keys_match() -> fx.Condition:
    return fx.Overlap(left=fx.KeyColors(player=fx.YOU), right=fx.KeyColors(player=fx.OPPONENT))


@builds
def keys_differ() -> fx.Condition:
    return denied(keys_match())


@builds
def level_in(stock: fx.Amount) -> fx.Condition:
    yours, theirs = (tallies.tally_of_player(stock, player) for player in (fx.YOU, fx.OPPONENT))
    return fx.Compare(left=yours, comparison="==", right=theirs)


@builds
def nth_time(ordinal: int, times: fx.Occurrences) -> fx.Condition:
    return fx.Compare(left=times, comparison="==", right=fx.Number(value=ordinal))


@builds
def nth_card(ordinal: int, noun: Noun, times: fx.Occurrences) -> fx.Condition:
    return nth_time(ordinal, filled(times, drafts.Subject, noun.each()))


@builds
def zone_empty(zone: fx.Zone, negation: str | None) -> fx.Condition:
    occupied = fx.Exists(
        cards=fx.Each(where=(drafts.Located(zones=(zone,)), *([CREATURE] if zone.pile == "play" else [])))
    )
    return occupied if negation else denied(occupied)


@builds
def zone_holds(zone: fx.Zone, test: fx.Compare) -> fx.Condition:
    assert isinstance(test.left, fx.Count)
    return changed(test, left=fx.Count(cards=narrowed(test.left.cards, drafts.Located(zones=(zone,)))))


@builds
def zone_outnumbers(zone: fx.Zone, direction: str, noun: Noun, other: fx.Zone) -> fx.Condition:
    counts = (tallies.count_of(noun.plus(drafts.Located(zones=(one,)))) for one in (zone, other))
    return more_than(direction, *counts)


@builds
def zone_parity(zone: fx.Zone, parity: Literal["odd", "even"], noun: Noun) -> fx.Condition:
    return tally_parity(parity, tallies.count_of(noun.plus(drafts.Located(zones=(zone,)))))


@builds
def damage_destroys(cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    return did_to("destroyed by damage", cards, at=at)


@builds
def house_is_active(house: fx.Values, negation: str | None) -> fx.Condition:
    return unless(negation, fx.Overlap(left=house, right=fx.ActiveHouse()))


@builds
def zone_contains(test: fx.Compare, *, at: Phrase) -> fx.Condition:
    return zone_holds(at.mark(drafts.ThatZone(pile="play")), test)


# "There are …"


@builds
def amber_between(count: int, bound: str, player: fx.Player, *, at: Phrase) -> fx.Condition:
    return quantities.measure_bounded(fx.Number(value=count), tallies.amber_of(player), bound, at=at)


@builds
def counters_on(count: int, counter: str, bound: str, cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    total = tallies.tally_on(tallies.own_counters(counter), cards)
    return quantities.measure_bounded(fx.Number(value=count), total, bound, at=at)


@builds
def any_counters_on(counter: str, cards: fx.Cards, *, at: Phrase) -> fx.Condition:
    return counters_on(1, counter, "more", cards, at=at)


@builds
def one_outnumbers(direction: str, left: fx.Amount, right: fx.Amount) -> fx.Condition:
    return more_than(direction, left, right)


@builds
def tally_parity(parity: Literal["odd", "even"], amount: fx.Amount) -> fx.Condition:
    return fx.Parity(amount=amount, parity=parity)


@builds
def did_to(verb: str, cards: fx.Cards, route: Route | None = None, *, at: Phrase) -> fx.Condition:
    require(ALL.isdisjoint(at.words[:4]))
    require(not is_out_of_play(said_of(cards)))  # "from your hand" is where it was, and so the route
    if isinstance(cards, drafts.OwnName) and verb in ("discarded", "revealed"):
        cards = fx.Each(where=(fx.Named(),))
    outcome = parts_of(so_treated(verb, route, SOMEONE, at=at))
    if getattr(cards, "plural", False):
        return _of_them_all(fx.Is(cards=cards, where=outcome))
    return fx.Exists(cards=narrowed(cards, *outcome))


def _with_number_asked(said: fx.Condition, count: int | None) -> fx.Condition:
    """For "if all 3 …", where there may be fewer. In the past tense, "all" is never asked card by card."""
    if isinstance(said, drafts.Earlier | drafts.Already):
        return changed(said, condition=_with_number_asked(said.condition, count or 1))
    if count is None:
        return said
    enough = fx.Compare(left=fx.Count(cards=SUBJECT), comparison=">=", right=fx.Number(value=count))
    return both_hold(said, enough)


def _of_them_all(said: fx.Is) -> fx.Is:
    """In "if both are destroyed" and "if they are in your discard pile", none may be missing."""

    def as_test(one: fx.Filter) -> fx.Filter:
        if isinstance(one, drafts.Located):
            return fx.Among(cards=fx.Each(where=(one,)))
        return fx.Among(cards=one.cards) if isinstance(one, drafts.OutOf) else one

    return changed(said, where=tuple(map(as_test, said.where)))


@builds
def every_type_in(pile: fx.Zone, *, at: Phrase) -> fx.Condition:
    types = tallies.values_in_zones("type", (pile,), at=at)
    return fx.Compare(left=types, comparison=">=", right=fx.Number(value=len(get_args(CardKind))))


@builds
def pool_empty(player: fx.Player, negation: str | None) -> fx.Condition:
    return value_is(tallies.amber_of(player), quantities.at_least_one() if negation else quantities.none())


@builds
def pool_holds(player: fx.Player, test: fx.Condition) -> fx.Condition:
    return drafts.About(subject=player, said=test)


def _among_survivors(said: fx.Condition, at: Phrase) -> fx.Condition:
    """In "if no creature survives", those that were never in danger do not count."""
    match said:
        case fx.Is(where=(fx.Non(filters=(drafts.OutOf(cards=drafts.Result(verb="destroyed") as result),)),)):
            if not {"survive", "survives", "survived", "no", "or", "least", "exactly"}.isdisjoint(at.words):
                return changed(said, where=(drafts.OutOf(cards=changed(result, verb="survived")),))
    return said


@builds
def survives(*, at: Phrase) -> fx.Condition:
    return fx.Is(cards=SUBJECT, where=(fx.Non(filters=(so_treated("destroyed", at=at),)),))


@builds
def has_tide(level: Literal["high", "low"]) -> fx.Condition:
    return fx.TideIs(level=level, player=SOMEONE)


@builds
def tide_is_neutral(negation: str | None) -> fx.Condition:
    leaning = either_holds(fx.TideIs(level="high"), fx.TideIs(level="low"))
    return leaning if negation else denied(leaning)


@builds
def player_with_tide(level: Literal["high", "low"], *, at: Phrase) -> fx.Player:
    return each_player_who(has_tide(level), at=at)


@builds
def about_either(said: fx.Condition, *, at: Phrase) -> fx.Condition:
    return about(at.mark(fx.PickPlayer()), said, at=at)


def two_or_more(count: fx.Amount) -> fx.Condition:
    """The test that there are several."""
    return fx.Compare(left=count, comparison=">=", right=amounts.just_two())


@builds
def more_here_than_there(direction: str, noun: Noun, zone: fx.Zone, other: fx.Zone) -> fx.Condition:
    return zone_outnumbers(zone, direction, noun, other)


@builds
def none_left(count: fx.Amount) -> fx.Condition:
    return value_is(count, quantities.none())


@builds
def swap_happened(*, at: Phrase) -> fx.Condition:
    at.take("tense")
    return fx.Exists(cards=at.mark(fx.Each(where=(so_treated("swapped", at=at),))))


@builds
def run_out(zone: fx.Zone) -> fx.Condition:
    require(zone.pile == "deck" and zone.player)
    return zone_empty(zone, None)


@builds
def own_house_before() -> fx.Values:
    return fx.PreviousHouse(player=fx.ActivePlayer())


@builds
def chosen_house_is(house: fx.Values, *, at: Phrase) -> fx.Condition:
    """For "after a player chooses a house, if it is the same as last turn"."""
    return fx.Overlap(left=at.mark(drafts.ThoseValues(attribute="house")), right=house)
