"""Conditions and tallies of what has happened this turn, or in an earlier one."""

from __future__ import annotations

import re

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import while_it_is
from keyforge_rules.text.building.conditions import both_hold, denied, nth_card, turn_of, unless, value_is
from keyforge_rules.text.building.deeds import causing_damage, causing_destruction
from keyforge_rules.text.building.descriptions import Noun, Quantity
from keyforge_rules.text.building.events import Fields, at_that_time, once_done, with_subject
from keyforge_rules.text.building.harm import being_damaged, being_destroyed
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.severally import is_past
from keyforge_rules.text.building.triggers import at_turn_edge
from keyforge_rules.text.building.words import ALL
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.trees import changed, contains, filled

Period = fx.Player | str
_OF_A_FIGHT = ("splash-attack", "splash", "assault", "hazardous")
_OF_A_WHOLE_TURN = re.compile(r"^at (the )?end of [^,]*turns? , if\b|\bturn (in which|when|where)\b")
_HOW_MANY = 'Say how many, as in "2 or more creatures".'
_ONE_OR_ALL = 'Say "there is a creature that was dealt …" for one of them, or "to creatures" for all.'
_CHAIN_ACTS = {"gained": "gain chains", "lost": "shed chains", "shed": "shed chains"}
_AMBER_ACTS = {"lost": "lose", "gained": "gain", "stolen": "steal", "captured": "capture", "paid": "pay"}


def _times(event: fx.Event, period: Period) -> fx.Occurrences:
    require(not event.least)
    if isinstance(period, str):
        in_fight = period == "this fight"
        if in_fight and event.acts == ("destroy",) and not event.cause:
            event = changed(event, cause="fight")
        return fx.Occurrences(event=once_done(event), in_fight=in_fight)
    require(not event.where)  # a condition is tested now, and cannot tell how things stood then
    return fx.Occurrences(event=event, previous_turn_of=period)


def _just_now(event: fx.Event) -> Period:
    """With no time given, what splash-attack or the like did is what it did in the fight at hand."""
    require(event.cause in _OF_A_FIGHT)
    return "this fight"


@builds
def harmed_just_now(event: fx.Event, *, at: Phrase) -> fx.Amount:
    at.take("tense")
    return _times(event, _just_now(event))


@builds
def hit_just_now(*phrases: Fields | None, at: Phrase) -> fx.Amount:
    return harmed_just_now(being_damaged(*phrases), at=at)


@builds
def was_harmed_just_now(negation: str | None, event: fx.Event, *, at: Phrase) -> fx.Condition:
    at.take("tense")
    return unless(negation, has_done(event, _just_now(event)))


@builds
def harm_was_done(event: fx.Event, period: Period | None, *, at: Phrase) -> fx.Condition:
    require(ALL.isdisjoint(at.words), _HOW_MANY)
    return did_happen(event, period or _just_now(event))


@builds
def done_by_card(source: fx.Cards, act: Act, period: Period | None) -> fx.Amount:
    if isinstance(source, drafts.Pronoun):
        source = drafts.Wielder(label=source.label)
    harm = fx.Event(acts=(act,), cards=SUBJECT, other=source)
    return _times(harm, period) if period else _lately(harm)


def _lately(harm: fx.Event) -> fx.Occurrences:
    return drafts.Lately(**_times(harm, "this fight").__dict__)


@builds
def card_did_harm(source: fx.Cards, act: Act, victims: fx.Cards, *, at: Phrase) -> fx.Condition:
    require(ALL.isdisjoint(at.words), _HOW_MANY)
    require(not isinstance(source, drafts.Pronoun))  # that may be damage that the ability has dealt
    harm = _lately(fx.Event(acts=(act,), cards=victims, other=source))
    return fx.Compare(left=harm, comparison=">=", right=fx.ONE)


@builds
def counters_did_change(event: fx.Event, period: Period) -> fx.Condition:
    """Whether "a counter" was placed is whether any were."""
    return did_happen(fx.Event(**event.__dict__), period)


@builds
def did_happen(event: fx.Event, period: Period) -> fx.Condition:
    return fx.Compare(left=_times(event, period), comparison=">=", right=fx.ONE)


@builds
def did_in_period(event: fx.Event, period: Period, *, at: Phrase) -> fx.Condition:
    require(ALL.isdisjoint(at.words))
    return has_done(event, period)


@builds
def did_in_step(event: fx.Event, step: Fields, period: Period = "this turn", *, at: Phrase) -> fx.Condition:
    return did_in_period(at_that_time(event, step), period, at=at)


@builds
def did_not_in_period(event: fx.Event, period: Period, *, at: Phrase) -> fx.Condition:
    return denied(did_in_period(event, period, at=at))


def has_done(event: fx.Event, period: Period) -> fx.Condition:
    """Whether it has happened at all."""
    if not contains(event, drafts.Subject):
        event = with_subject(event, SOMEONE)
    if isinstance(event.cards, fx.Together) and contains(event.cards, fx.Pick):  # it is asked of each part
        parts = (changed(event, cards=part, label=None) for part in event.cards.parts)
        return fx.And(conditions=tuple(did_happen(part, period) for part in parts))
    return fx.Compare(left=_times(event, period), comparison=">=", right=fx.ONE)


@builds
def did_not_this_turn(event: fx.Event, *, at: Phrase) -> fx.Condition:
    require(event.acts != ("choose house",))
    return did_not_in_period(event, "this turn", at=at)


@builds
def without_history(event: fx.Event, period: Period, *, at: Phrase) -> fx.Filter:
    at.take("tense")  # the period says when
    return fx.Where(condition=denied(has_done(event, period)))


@builds
def was_played_from(zone: fx.Zone) -> fx.Condition:
    return has_done(fx.Event(acts=("play",), cards=SUBJECT, zone=zone), "this turn")


@builds
def amber_history(negation: str | None, event: fx.Event, period: Period) -> fx.Condition:
    return unless(negation, fx.Compare(left=_times(event, period), comparison=">=", right=fx.ONE))


@builds
def no_amber_history(event: fx.Event, period: Period) -> fx.Condition:
    return amber_history("not", event, period)


@builds
def moved_amber(verb: str, test: fx.Compare, period: Period) -> fx.Condition:
    return changed(test, left=moved_in_period(getattr(test.left, "unit", ""), SOMEONE, verb, period))


@builds
def moved_in_period(unit: str, player: fx.Player | None, verb: str, period: Period) -> fx.Amount:
    """For "each æmber you stole this turn"."""
    act = (_AMBER_ACTS if unit == "amber" else _CHAIN_ACTS if unit in ("chain", "chains") else {}).get(verb)
    require(act)
    return changed(_times(fx.Event(acts=(act,), player=player), period), counting="amount")


@builds
def event_in_period(
    subject: fx.Player | fx.Cards, event: fx.Event, period: Period, *, at: Phrase
) -> fx.Amount:
    if isinstance(subject, fx.Player):
        require_own(subject, at)
    return _times(with_subject(event, subject), period)


@builds
def done_in_period(player: fx.Player, event: fx.Event, period: Period) -> fx.Amount:
    caused = isinstance(event.where, fx.PlayerIs)
    return _times(with_subject(event, player) if caused else changed(event, player=player), period)


@builds
def happened_in_period(event: fx.Event, period: Period) -> fx.Amount:
    return _times(event, period)


@builds
def nth_played(ordinal: int, noun: Noun, player: fx.Player) -> fx.Condition:
    return nth_card(
        ordinal, noun, fx.Occurrences(event=fx.Event(acts=("play",), player=player, cards=SUBJECT))
    )


@builds
def this_did_harm(act: Act, victims: fx.Cards, *, at: Phrase) -> fx.Condition:
    return card_did_harm(at.mark(drafts.ThisCard(noun="creature")), act, victims, at=at)


@builds
def in_turn_of_entry(statement: drafts.Has, *, at: Phrase) -> fx.Ability:
    at.take("owner")  # "they" are the sentence's cards
    at.take("tense")
    require(at.words[-1] == "play" or not contains(statement, fx.Allow))
    entered = has_done(fx.Event(acts=("enter play",), cards=SUBJECT), "this turn")
    return while_it_is(statement, None, fx.Where(condition=entered))


@builds
def key_history(negation: str | None, period: Period, *, at: Phrase) -> fx.Condition:
    require(at.words[-3:-1] != ["forged", "last"], 'Say whose last turn, as in "if your opponent forged …".')
    forged = has_done(fx.Event(acts=("forge",)), period)
    return unless(negation, drafts.About(subject=at.mark(fx.PickPlayer()), said=forged))


@builds
def no_key_history(period: Period, *, at: Phrase) -> fx.Condition:
    return key_history("not", period, at=at)


@builds
def card_dealt_damage(
    source: fx.Cards, kind: Fields | None, victims: fx.Cards, period: Period | None, *, at: Phrase
) -> fx.Condition:
    require(kind and isinstance(source, drafts.OwnName | drafts.ThisCard))
    return harm_was_done(fx.Event(acts=("damage",), cards=victims, other=source, **kind or {}), period, at=at)


@builds
def moved_by_anyone(unit: str, verb: str, period: Period, *, at: Phrase) -> fx.Amount:
    at.take("tense")
    return moved_in_period(unit, None, verb, period)


@builds
def so_much_was_moved(test: fx.Compare, verb: str, period: Period, *, at: Phrase) -> fx.Condition:
    require(at.words[0] != "no" or verb not in ("stolen", "lost", "captured"))  # that asks whether, at all
    return changed(test, left=moved_by_anyone(getattr(test.left, "unit", ""), verb, period, at=at))


@builds
def damage_taken(cards: fx.Cards | None, period: Period, *, at: Phrase) -> fx.Amount:
    at.take("tense")
    return changed(_times(fx.Event(acts=("damage",), cards=cards), period), counting="amount")


@builds
def so_much_was_dealt(much: Quantity, cards: fx.Cards | None, period: Period, *, at: Phrase) -> fx.Condition:
    require(at.words[0] != "no")  # that asks whether, at all
    require(not isinstance(cards, fx.Pick) and ALL.isdisjoint(at.words), _ONE_OR_ALL)
    return value_is(damage_taken(cards, period, at=at), much)


@builds
def took_so_much(much: Quantity, period: Period, *, at: Phrase) -> fx.Filter:
    require("no" not in at.words)
    return fx.Where(condition=value_is(damage_taken(SUBJECT, period, at=at), much))


@builds
def so_many_were_forged(many: Quantity, period: Period, *, at: Phrase) -> fx.Condition:
    at.take("tense")
    require(at.words[0] != "no")
    return value_is(keys_forged_in(None, period), many)


@builds
def damage_given(source: fx.Cards, period: Period) -> fx.Amount:
    require(not getattr(source, "plural", False))  # "they" is a player
    return changed(_times(fx.Event(acts=("damage",), other=source), period), counting="amount")


@builds
def keys_forged_in(player: fx.Player | None, period: Period) -> fx.Amount:
    return _times(fx.Event(acts=("forge",), player=player), period)


@builds
def having_destroyed() -> fx.Event:
    return causing_destruction(SUBJECT)


@builds
def having_damaged() -> fx.Event:
    return causing_damage(None, SUBJECT, None)


# How often


@builds
def twice_or_more() -> Quantity:
    return Quantity(">=", fx.Number(value=2))


@builds
def did_so_often(event: fx.Event, times: Quantity, period: Period, *, at: Phrase) -> fx.Condition:
    once = did_in_period(event, period, at=at)
    require(
        isinstance(once, fx.Compare)
        and "no" not in at.words
        and (event.cards in (None, SUBJECT) or "a" in at.words)
    )
    return changed(once, comparison=times.comparison, right=times.amount)


@builds
def happened_so_often(event: fx.Event, times: Quantity, period: Period, *, at: Phrase) -> fx.Filter:
    at.take("tense")
    return fx.Where(condition=did_so_often(event, times, period, at=at))


# With no word on when


@builds
def did_by_now(event: fx.Event, *, at: Phrase) -> fx.Condition:
    """In "at the end of your turn, if you played no cards", it is the turn that is ending."""
    _require_a_whole_turn(at)
    require(is_past(at.words[0]) and at.words[0] not in ("was", "were") and event.acts != ("choose house",))
    return did_in_period(event, "this turn", at=at)


@builds
def happened_by_now(event: fx.Event, *, at: Phrase) -> fx.Condition:
    return did_by_now(event, at=at)


@builds
def damage_just_taken(card: fx.Cards) -> fx.Amount:
    require(not getattr(card, "plural", False))
    return changed(_lately(fx.Event(acts=("damage",), cards=card)), counting="amount")


@builds
def damage_just_given(source: fx.Cards) -> fx.Amount:
    require(not getattr(source, "plural", False))
    if isinstance(source, drafts.Pronoun):
        source = drafts.Wielder(label=source.label)
    return changed(_lately(fx.Event(acts=("damage",), other=source)), counting="amount")


@builds
def took_none(period: Period | None) -> fx.Condition:
    return denied(has_done(being_damaged(), period) if period else took_some())


@builds
def took_some() -> fx.Condition:
    return fx.Compare(left=_lately(being_damaged()), comparison=">=", right=fx.ONE)


@builds
def was_destroyed_so(negation: str | None, harm: Fields, *, at: Phrase) -> fx.Condition:
    """One card is destroyed but once, so no time need be given."""
    require(at.start and (at.sentence[at.start - 1].text == "it" or _names_itself(at)))
    return unless(negation, has_done(being_destroyed(harm), "this turn"))


def _names_itself(at: Phrase) -> bool:
    before = at.sentence[max(at.start - 2, 0) : at.start]
    return bool(before) and (before[0].text == "this" or bool(before[-1].role("SELF")))


@builds
def died_so(harm: Fields, *, at: Phrase) -> fx.Condition:
    return was_destroyed_so(None, harm, at=at)


@builds
def died_in_turn_of(player: fx.Player, *, at: Phrase) -> fx.Condition:
    require(_names_itself(at))
    return both_hold(has_done(being_destroyed(None), "this turn"), turn_of(None, player))


@builds
def at_turn_end_without(player: fx.Player, deed: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    require_own(player, at)
    doer = changed(player, label=None) if isinstance(player, fx.You | fx.Opponent) else fx.ActivePlayer()
    require(isinstance(player, fx.You | fx.Opponent) or not getattr(player, "where", True))
    undone = filled(denied(has_done(deed, "this turn")), drafts.Someone, doer)
    return at_turn_edge(player, "end", fx.If(condition=undone, then=effect), at=at)


@builds
def befell_by_now(negation: str | None, event: fx.Event, *, at: Phrase) -> fx.Condition:
    """ "Was not stunned" and the like would be about a state."""
    require(event.acts in (("fight",), ("use",), ("reap",), ("heal",)) or "dealt" in at.words)
    _require_a_whole_turn(at)
    at.take("tense")
    return unless(negation, did_in_period(event, "this turn", at=at))


def _require_a_whole_turn(at: Phrase) -> None:
    """The test must be made as a turn ends, or be of "a turn in which …"."""
    before = " ".join(word.text for word in at.sentence[: at.start])
    require(_OF_A_WHOLE_TURN.search(before) and "next" not in before)


@builds
def played_it_from(card: fx.Cards, zone: fx.Zone) -> fx.Condition:
    require(not getattr(card, "plural", False))
    return drafts.About(subject=card, said=was_played_from(zone))
