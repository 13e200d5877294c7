"""Patterns of events."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOVES
from keyforge_rules.effects.terms import Act, CardState, Color, Icon, Step, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.event_lists import merged, with_cause_shared, with_own_objects
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.labels import end_of, unlabelled
from keyforge_rules.text.narrowing import TOKEN, can_recur, description_of, narrowed, opponent_of, parts_of
from keyforge_rules.text.trees import changed, contains, filled, rewritten
from keyforge_rules.text.words.lexicon import Word

_OPENING_A_PHRASE = frozenset(
    (
        "a",
        "an",
        "another",
        "any",
        "1",
        "each",
        "every",
        "'s",
        "time",
        "turn",
        "player",
        "after",
        "when",
        "if",
        ",",
    )
)
_LONGEST_POSSESSED = 7  # words, as in "each of your opponent 's damaged creatures"
N = TypeVar("N", bound=fx.Node)
Fields = dict[str, Any]
"""Fields to set on an event, as a phrase of time or of cause gives them."""


@dataclass(frozen=True, slots=True)
class BonusIcon:
    """A bonus icon of one kind, or of any."""

    kind: Icon | None


def with_subject(event: fx.Event, subject: fx.Player | fx.Cards) -> fx.Event:
    """The event as done by the player, or as happening to the cards."""
    if isinstance(subject, fx.Player):
        if isinstance(subject, drafts.Someone):
            return event if _has_no_doer(event) else changed(event, player=subject)
        anyone = isinstance(subject, fx.EachPlayer | fx.PickPlayer)
        if isinstance(event, drafts.Paying):
            require(not anyone and event.victim and unlabelled(event.victim) != unlabelled(subject))
            return fx.Event(acts=event.acts, player=subject, label=event.label)
        if _has_no_doer(event):
            require(
                not (anyone and event.where), 'Say what happens to the card, as in "after a creature is …".'
            )
            return filled(event, drafts.Someone, subject)
        return changed(
            filled(event, drafts.Someone, fx.ThatPlayer(of=event.label or 0) if anyone else subject),
            player=subject,
        )
    takes_part = isinstance(subject, fx.Pick | fx.Each) and SUBJECT in (event.cards, event.other)
    if takes_part and event.where and subject.label:  # the test is of the same card
        event = changed(event, where=filled(event.where, drafts.Subject, fx.Those(of=subject.label)))
    return filled(event, drafts.Subject, subject)


def _has_no_doer(event: fx.Event) -> bool:
    """Whether the subject of its verb is not its `player`: they lose control, or merely cause it."""
    return SOMEONE in (event.victim, getattr(event.where, "player", None))


def in_steps_of(subject: fx.Player | fx.Cards, said: N) -> N:
    """What is said of the subject, once it is known whether the steps that it names are the subject's own."""

    def settled(event: fx.Event) -> fx.Event:
        if not isinstance(event.where, drafts.StepOf):
            return event
        if _is_own_step(subject, event.where.player, event):
            return changed(event, where=None)
        require(not event.outside_step, 'After "outside", name a step of the player who does this.')
        return changed(event, where=fx.PlayerIs(player=event.where.player, state="active"))

    result: N = said if isinstance(subject, drafts.Someone) else rewritten(said, settled, fx.Event)
    return result


def _is_own_step(subject: fx.Player | fx.Cards, owner: fx.Player, event: fx.Event) -> bool:
    if isinstance(subject, fx.Player):
        theirs = isinstance(owner, drafts.PlayerPronoun) and not isinstance(subject, fx.You)
        return theirs or unlabelled(owner) == unlabelled(subject)
    if (event.acts, event.step) != (("ready",), "ready cards"):  # only then is it sure to be its controller's
        return False
    if isinstance(subject, drafts.OwnName) and isinstance(owner, fx.You):
        return True
    described = description_of(subject)
    sided = described and fx.ControlledBy(player=unlabelled(owner)) in unlabelled(described).where
    return bool(sided) or isinstance(owner, drafts.PlayerPronoun) or contains(owner, drafts.Pronoun)


def provided_that(event: fx.Event, condition: fx.Condition) -> fx.Event:
    """The event, only when the condition holds too."""
    both = fx.And(conditions=(event.where, condition)) if event.where else condition
    return changed(event, where=both)


def happening_of(act: Act, fields: Fields | None = None) -> fx.Event:
    """The act, as happening to the sentence's subject."""
    return fx.Event(acts=(act,), **{"cards": SUBJECT, **(fields or {})})


@builds
def any_event(events: tuple[fx.Event, ...]) -> fx.Event:
    last = events[-1]
    if last.by or last.cause == "ability":  # "stunned or exhausted by card abilities" is said of both
        events = (*(changed(one, by=last.by, cause=one.cause or last.cause) for one in events[:-1]), last)
    event, *others = merged(events)
    require(not others and len(set(event.acts)) == len(event.acts))
    return event


@builds
def event_of(subject: fx.Player | fx.Cards, event: fx.Event, time: Fields | None, *, at: Phrase) -> fx.Event:
    if isinstance(subject, fx.Player):
        require_own(subject, at)
    require(at.words[0] not in ("all", "both"))  # an event is about one card at a time
    whole = in_steps_of(subject, at_that_time(with_subject(event, subject), time))
    at_once = isinstance(whole.cards, fx.Together) and contains(whole.cards, fx.Pick) and not whole.together
    require(subject == SOMEONE or not at_once, 'An event is about one card at a time. Write "or".')
    return whole


@builds
def events_of(
    subject: fx.Player | fx.Cards, events: tuple[fx.Event, ...], *, at: Phrase
) -> tuple[fx.Event, ...]:
    different = merged(
        with_cause_shared(events) if isinstance(subject, fx.Cards) else with_own_objects(events)
    )
    require(len(different) > 1)
    return tuple(event_of(subject, event, None, at=at) for event in different)


@builds
def at_that_time(event: fx.Event, time: Fields | None) -> fx.Event:
    require(not (event.where and time and "where" in time))
    return changed(event, **(time or {}))


@builds
def harmed_while(cards: fx.Cards, event: fx.Event, state: CardState) -> fx.Event:
    """Only harm is sure to find the card in the state that it had before."""
    require(event.acts == ("destroy",) or (event.acts == ("damage",) and state not in ("damaged", "warded")))
    return with_subject(event, narrowed(cards, fx.InState(state=state)))


@builds
def each_counter(counter: str | None = None) -> fx.Event:
    return drafts.EachCounter(acts=("place counters",), counter=counter)


@builds
def any_counters(counter: str | None = None) -> fx.Event:
    return fx.Event(acts=("place counters",), counter=counter)


@builds
def counters_placed(*parts: object) -> fx.Event:
    player = parts[0] if isinstance(parts[0], fx.Player) else None
    return changed(first(fx.Event, parts), player=player, cards=first(fx.Cards, parts), label=None)


@builds
def stolen_from(victim: fx.Player) -> fx.Event:
    return fx.Event(acts=("steal",), victim=victim)


@builds
def nth_in_turn(cards: fx.Cards, event: fx.Event) -> fx.Event:
    """In "after 3 or more creatures are destroyed in a turn", it is every one from the third on."""
    again = can_recur(event) and not MOVES.issuperset(event.acts)
    require(not again, 'This can happen to one card twice, and times are counted. Write "the second time".')
    if isinstance(cards, fx.Pick) and isinstance(cards.count, fx.Number):
        return changed(with_subject(event, cards.among), nth=cards.count.value)
    require(isinstance(cards, drafts.Counted))
    assert isinstance(cards, drafts.Counted)
    each = with_subject(event, cards.cards)
    times = fx.Occurrences(event=changed(each, label=None))
    return changed(each, where=fx.Compare(left=times, comparison=cards.comparison, right=cards.amount))


@builds
def nth_that_turn(cards: fx.Cards, event: fx.Event) -> fx.Event:
    require(isinstance(cards, drafts.Counted))
    return nth_in_turn(cards, event)


@builds
def nth_event(*parts: object, at: Phrase | None = None) -> fx.Event:
    event, nth = first(fx.Event, parts), first(int, parts)
    if at and nth > 1 and at.words[0] in ("a", "an") and isinstance(event.cards, fx.Pick | fx.Each):
        require(event.player, 'Times are not counted card by card. Write "the second time a creature …".')
    return changed(event, nth=nth)


@builds
def nth_happening(ordinal: int, noun: Noun, event: fx.Event) -> fx.Event:
    return nth_event(with_subject(event, noun.each()), ordinal)


def number_said(cards: fx.Cards | None, words: Sequence[Word]) -> Literal["one", "each", "several"]:
    """Whether an event is said of "a creature", of "each creature", or of "creatures" and "one or more"."""
    if isinstance(cards, drafts.Counted):
        return "several"
    end = end_of(cards.label or 0) if isinstance(cards, fx.Each) else 0
    if not end:
        return "one"
    before = ("1" if word.role("NUMBER") else word.text for word in reversed(words[:end]))
    opening = next((word for word in before if word in _OPENING_A_PHRASE), "")
    said = [word.text for word in words[max(end - _LONGEST_POSSESSED, 0) : end]]
    if opening in ("each", "every") or (opening == "'s" and ("each", "of") in pairwise(said)):
        return "each"
    head = words[end - 1]
    plural = head.text.endswith("s") and not (head.role("NAME") or head.role("TRAIT") or head.role("SELF"))
    return "several" if plural and opening not in ("any", "1", "'s") else "one"


def once_done(event: fx.Event) -> fx.Event:
    """The event as it is seen afterwards: after "your second key" is forged, there are two."""
    test = event.where
    if event.acts == ("forge",) and isinstance(test, fx.Compare) and isinstance(test.right, fx.Number):
        return changed(event, where=changed(test, right=fx.Number(value=test.right.value + 1)))
    return event


# When


@builds
def during_turn(player: fx.Player) -> Fields:
    return {"where": fx.PlayerIs(player=player, state="active")}


@builds
def outside_turn(player: fx.Player) -> Fields:
    require(unlabelled(player) in (fx.YOU, fx.OPPONENT))
    return during_turn(opponent_of(unlabelled(player)))


@builds
def during_step(owner: fx.Player | None, step: Step) -> Fields:
    return {"step": step} | ({"where": drafts.StepOf(player=owner)} if owner else {})


@builds
def outside_step(owner: fx.Player | None, step: Step) -> Fields:
    return during_step(owner, step) | {"outside_step": True}


@builds
def turn_moment(edge: str, player: fx.Player) -> fx.Event:
    return fx.Event(acts=(f"{edge} turn",), player=player)


@builds
def step_moment(edge: str, player: fx.Player, step: Step) -> fx.Event:
    return fx.Event(acts=(f"{edge} step",), player=player, step=step)


# Deeds


@builds
def done_to(event: fx.Event, cards: fx.Cards) -> fx.Event:
    require("make token" not in event.acts or TOKEN in cards.walk() or contains(cards, fx.Named))
    return changed(event, cards=cards)


@builds
def nth_done(event: fx.Event, ordinal: int, noun: Noun, *, at: Phrase | None = None) -> fx.Event:
    """With `at`, the words are "their first", which each player has for themselves."""
    return changed(done_to(event, noun.each()), nth=ordinal, apart=at is not None)


@builds
def either_way_with() -> fx.Event:
    return fx.Event(acts=("reap", "fight"))


@builds
def used_to(cards: fx.Cards, ways: tuple[Act, ...]) -> fx.Event:
    return fx.Event(acts=ways, cards=cards)


@builds
def forging_nth(ordinal: int) -> fx.Event:
    keys = fx.Held(quantity="forged keys", player=SOMEONE)
    return fx.Event(
        acts=("forge",), where=fx.Compare(left=keys, comparison="==", right=fx.Number(value=ordinal - 1))
    )


@builds
def forging_color(color: Color) -> fx.Event:
    return fx.Event(acts=("forge",), values=fx.Stated(attribute="color", values=(color,)))


@builds
def choosing_that_house(*, at: Phrase) -> fx.Event:
    return fx.Event(
        acts=("choose house",), values=at.mark(drafts.ThoseValues(attribute="house", chosen=True))
    )


@builds
def choosing_match(cards: fx.Cards) -> fx.Event:
    if not isinstance(cards, drafts.Counted):
        return fx.Event(acts=("choose house",), values=fx.ValuesOf(attribute="house", cards=cards))
    require((cards.comparison, cards.amount) == ("==", fx.Number(value=0)))
    return choosing_another(fx.ValuesOf(attribute="house", cards=cards.cards))


@builds
def choosing_another(houses: fx.Values) -> fx.Event:
    return fx.Event(
        acts=("choose house",), values=fx.ValuesExcept(values=fx.EveryValue(attribute="house"), but=houses)
    )


@builds
def stealing(victim: fx.Player | None) -> fx.Event:
    return fx.Event(acts=("steal",), victim=victim)


@builds
def capturing() -> fx.Event:
    return fx.Event(acts=("capture",))


@builds
def icon_named(kind: Icon | None) -> BonusIcon:
    return BonusIcon(kind)


@builds
def any_icon() -> BonusIcon:
    return BonusIcon(None)


@builds
def resolving_icon(icon: BonusIcon, *cards: fx.Cards | None) -> fx.Event:
    """With no subject, as in "when resolving a bonus icon", the player is you."""
    event = fx.Event(acts=("resolve icon",), icon=icon.kind)
    return changed(event, cards=cards[0]) if cards else changed(event, player=fx.YOU)


@builds
def icon_resolved(icon: BonusIcon) -> fx.Event:
    return resolving_icon(icon, None)


@builds
def resolving_ability(timing: Timing, cards: fx.Cards | None) -> fx.Event:
    return fx.Event(acts=("resolve ability",), timing=timing, cards=cards)


@builds
def finishing(cards: fx.Cards) -> fx.Event:
    require(fx.OfType(type="action") in cards.walk())
    return fx.Event(acts=("finish action",), cards=cards)


@builds
def taken_from(events: tuple[fx.Event, ...], victim: fx.Player | None) -> fx.Event:
    return changed(any_event(events), victim=victim)


# Happenings


def _arriving(act: Act, placing: fx.Filter | None) -> fx.Event:
    return happening_of(act, {"cards": narrowed(SUBJECT, *parts_of(placing))} if placing else None)


@builds
def entering_play(placing: fx.Filter | None) -> fx.Event:
    return _arriving("enter play", placing)


@builds
def being_played(placing: fx.Filter | None) -> fx.Event:
    return _arriving("play", placing)


@builds
def played_from_discard() -> fx.Event:
    return happening_of("play", {"zone": fx.Zone(pile="discard")})


@builds
def leaving_pile(zone: fx.Zone) -> fx.Event:
    require(zone.pile == "archives")
    return happening_of("leave archives", {"zone": zone})


@builds
def by_ability(event: fx.Event) -> fx.Event:
    return changed(event, cause="ability")


@builds
def being_used_to(ways: tuple[Act, ...]) -> fx.Event:
    return fx.Event(acts=ways, cards=SUBJECT)


@builds
def being_attacked(attacker: fx.Cards | None) -> fx.Event:
    return fx.Event(acts=("fight",), cards=attacker, other=SUBJECT)


@builds
def bare_counters(counter: str, *, at: Phrase) -> fx.Event:
    require(at.words[-1] in ("counters", "tokens"))
    return any_counters(counter)
