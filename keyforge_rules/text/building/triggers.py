"""Triggers and replacements."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Cause
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import in_turn_of, provided
from keyforge_rules.text.building.actions import all_such
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.event_lists import require_apart
from keyforge_rules.text.building.events import (
    Fields,
    event_of,
    nth_happening,
    number_said,
    once_done,
    turn_moment,
)
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.severally import is_past
from keyforge_rules.text.narrowing import said_of, side_in
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_NOT_FROM_A_SUPPLY = (("damage",), ("steal",), ("lose",), ("capture",))
_MORE = ("additional", "extra", "more")
_ONCE = frozenset(("once", "first"))
_COPIED: dict[tuple[str, ...], type[fx.Effect]] = {("make token",): fx.MakeToken, ("draw",): fx.Draw}
_SMALLEST_HAND = 4


@builds
def triggered_before(event: fx.Event, effect: fx.Effect, *, at: Phrase | None = None) -> fx.Ability:
    event = of_several(event, at) if at else event
    if at and _adds_to(event, effect, at):
        return fx.Replacement(event=event, effect=effect, also=True)
    if at and event.acts == ("make token",) and _makes_several(effect, at):
        effect = drafts.Instead(effect=effect)
    require(
        not (
            at
            and _is_more_of(event, effect, at)
            and (contains(effect, drafts.Instead) or event.acts in _NOT_FROM_A_SUPPLY)
        ),
        'Say how much there is in all, as in "that much plus 1".',
    )
    return fx.Triggered(event=event, effect=effect, before=True)


def _makes_several(effect: fx.Effect, at: Phrase) -> bool:
    """In "whenever you would make a token creature, make two", those two take its place."""
    making = getattr(effect, "effect", None)
    several = isinstance(making, fx.MakeToken) and getattr(making.amount, "value", 0) > 1
    return (
        several
        and at.words[1:3] == ["you", "would"]
        and at.words[len(_opening(at)) + 1] in ("make", "create")
    )


def _is_more_of(event: fx.Event, effect: fx.Effect, at: Phrase) -> bool:
    """Whether the effect does what the event does, and calls that "additional"."""
    again = any(
        isinstance(node, fx.PlayerVerb) and VERBS[type(node)].raises[:1] == event.acts
        for node in effect.walk()
    )
    words = at.words[len(_opening(at)) :]
    more = any(word in _MORE and last != "or" for last, word in pairwise(words))
    return again and more and "than" not in words


def _adds_to(event: fx.Event, effect: fx.Effect, at: Phrase) -> bool:
    """Whether it is "…, make an additional one", which does not set itself off again."""
    verbs = [VERBS[type(node)] for node in effect.walk() if isinstance(node, fx.PlayerVerb)]
    simple = len(verbs) == 1 and verbs[0].in_full and not contains(effect, drafts.Instead, fx.May, fx.If)
    said = at.words[len(_opening(at)) :]
    another = (
        ("another" in at.words or "second" in said)
        and event.acts == ("make token",)
        and contains(effect, fx.MakeToken)
    )
    return simple and event.acts != ("damage",) and (another or _is_more_of(event, effect, at))


def _opening(at: Phrase) -> list[str]:
    return at.words[: at.words.index(",")] if "," in at.words else at.words


@builds
def first_triggered_before(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered_before(changed(event, nth=1), effect)


@builds
def triggered_on(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """It is after the event, but "when it attacks" is as the attack is made, not once the fight is over."""
    opening = _opening(at)
    require(opening[1:3] != ["each", "amber"], 'This happens once for all of it. Write "for each æmber".')
    attack = event.acts == ("fight",) and not {"attack", "attacks", "attacked"}.isdisjoint(opening)
    if (attack and opening[0] != "after" and not contains(event, fx.Exists)) or _adds_to(event, effect, at):
        return triggered_before(event, effect, at=at)
    require(
        not _is_more_of(event, effect, at)
        or event.cause
        or not _ONCE.isdisjoint(one.text for one in at.sentence),
        'This would set itself off again. Write "if … would … that much plus 1 instead".',
    )
    return triggered(of_several(event, at), _copied(event, effect, at))


def of_several(event: fx.Event, at: Phrase) -> fx.Event:
    """A bare plural, as in "after you draw cards", is "one or more"."""
    cards, plural = event.cards, number_said(event.cards, at.sentence) == "several"
    numbered = event.nth or contains(event, fx.Occurrences)  # "after 3 creatures are destroyed in a turn"
    if numbered or not (plural and isinstance(cards, fx.Each) and event.other is None):
        return event
    several = drafts.Counted(
        cards=changed(cards, label=None), comparison=">=", amount=fx.ONE, label=cards.label
    )
    return changed(event, cards=several)


@builds
def triggered_before_if(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return triggered_before(event, fx.If(condition=condition, then=effect))


@builds
def triggered_by_any(events: tuple[fx.Event, ...], effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    require_apart(*events)
    timed = [event.step or isinstance(event.where, fx.PlayerIs) for event in events]
    require(
        all(timed) or not (timed[-1] and "during" in _opening(at)),
        '"During" may be about the last of these alone, or about all. Put it first.',
    )
    return drafts.ForEither(abilities=tuple(triggered_on(event, effect, at=at) for event in events))


@builds
def at_both_ends(player: fx.Player, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return triggered(at.mark(fx.Event(acts=("start turn", "end turn"), player=player)), effect)


# "Once per turn"


def times_a_turn(times: fx.Amount) -> int:
    """The number in "twice per turn"."""
    require(isinstance(times, fx.Number) and times.value > 0)
    return int(times.__dict__["value"])


@builds
def rationed(times: fx.Amount, ability: fx.Ability) -> fx.Ability:
    if isinstance(ability, fx.While) and len(ability.abilities) == 1:
        return changed(ability, abilities=(rationed(times, ability.abilities[0]),))
    require(isinstance(ability, fx.Triggered | fx.Replacement) and not ability.per_turn)
    return changed(ability, per_turn=times_a_turn(times))


@builds
def rationed_in_turn(times: fx.Amount, player: fx.Player, trigger: fx.Ability) -> fx.Ability:
    return rationed(times, in_turn_of(player, trigger))


@builds
def ration(times: fx.Amount, *, at: Phrase) -> fx.Effect:
    return at.mark(drafts.Ration(times=times_a_turn(times), whole=True))


@builds
def ration_of(subject: str, times: fx.Amount, *, at: Phrase) -> fx.Effect:
    at.take("owner")  # an ability is used by its controller
    return changed(ration(times, at=at), whole=subject == "ability")


@builds
def rationed_first(times: fx.Amount, effect: fx.Effect, *, at: Phrase) -> fx.Effect:
    return drafts.Paragraph(sentences=(ration(times, at=at), effect))


@builds
def rationed_last(effect: fx.Effect, times: fx.Amount, *, at: Phrase) -> fx.Effect:
    require(not contains(effect, fx.Lasting))
    return with_ration(effect, ration(times, at=at))


@builds
def with_ration(effect: fx.Effect, limit: fx.Effect) -> fx.Effect:
    return drafts.Paragraph(sentences=(effect, changed(limit, whole=False)))


@builds
def triggered(*parts: object) -> fx.Ability:
    event, effect = first(fx.Event, parts), first(fx.Effect, parts)
    require_apart(event)
    if event.acts == ("end turn",) and contains(effect, fx.Draw):
        mosts = (getattr(node.most, "value", 0) for node in effect.walk() if isinstance(node, fx.UpTo))
        require(
            max(mosts, default=0) < _SMALLEST_HAND, 'For the size of a hand, write "up to 7 instead of 6".'
        )
    return fx.Triggered(event=once_done(event), effect=effect)


@builds
def triggered_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered(event, effect))


@builds
def triggered_before_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered_before(event, effect))


def triggered_last(effect: fx.Effect, event: fx.Event) -> fx.Ability:
    """In "stun each creature after it enters play", the description is the event's, and "it" the verb's."""
    objects = [node.cards for node in effect.walk() if isinstance(node, fx.CardVerb | drafts.Shared)]
    described = next((cards for cards in objects if isinstance(cards, fx.Each | fx.Pick)), None)
    by_itself = isinstance(effect, drafts.Shared) and isinstance(
        effect.cards, drafts.OwnName | drafts.ThisCard
    )
    if by_itself and isinstance(event.cards, drafts.Pronoun) and not event.cards.plural:
        return triggered(changed(event, cards=changed(objects[0], label=event.cards.label)), effect)
    if described is None or not isinstance(event.cards, drafts.Pronoun):
        return triggered(event, effect)
    require(
        isinstance(described, fx.Each),
        '"It" may be that card, or this one. Begin with the trigger, and name the one that is meant.',
    )
    return triggered(
        changed(event, cards=described),
        rewritten(effect, lambda node: fx.Those(of=event.label) if node is described else node),
    )


@builds
def nth_triggered(ordinal: int, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(changed(event, nth=ordinal), effect)


@builds
def nth_triggered_last(effect: fx.Effect, ordinal: int, event: fx.Event) -> fx.Ability:
    require(not contains(event, drafts.Pronoun))  # it would point into the effect
    return nth_triggered(ordinal, event, effect)


@builds
def nth_happening_triggered(ordinal: int, noun: Noun, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(nth_happening(ordinal, noun, event), effect)


@builds
def at_setup(effect: fx.Effect) -> fx.Ability:
    return fx.Triggered(event=fx.Event(acts=("set up",), player=fx.YOU), effect=effect)


@builds
def instead_of_play_effect(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(event.acts == ("play",))
    return fx.Replacement(event=changed(event, acts=("resolve ability",), timing="play"), effect=effect)


@builds
def instead_of_deed(
    event: fx.Event, time: Fields | None, player: fx.Player, said: Any, *, at: Phrase
) -> fx.Ability:
    """With "players" or "a player", it is the one who would have done the deed."""
    anyone = isinstance(player, fx.EachPlayer | fx.PickPlayer)
    doer = at.mark(fx.ThatPlayer(of=event.label)) if anyone else player
    event = event_of(player if anyone else changed(player, label=None), event, time, at=at)
    return triggered_before(event, drafts.Instead(effect=drafts.Does(player=doer, effect=said.effect)))


def replacing(event: fx.Event, effect: fx.Effect, at: Phrase, *, also: bool = False) -> fx.Ability:
    """The effect's X is how much the event carried."""
    label = at.new_label()
    effect = filled(effect, drafts.Variable, fx.ThatAmount(of=label))
    effect = filled(effect, drafts.Elided, fx.Those(of=label))
    return fx.Replacement(event=changed(event, label=label), effect=effect, also=also)


@builds
def amber_replaced(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    if at.words[0] == "each" and contains(effect, fx.Pick):  # a choice for each æmber
        effect = fx.Times(count=drafts.Variable(), effect=changed(effect, amount=fx.ONE))
    return replacing(event, effect, at)


@builds
def gain_replaced(player: fx.Player, cause: Cause | None, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return replacing(fx.Event(acts=("gain",), player=player, cause=cause), effect, at)


@builds
def gain_from_cards(player: fx.Player, cause: Cause | None, cards: fx.Cards) -> fx.Ability:
    event = fx.Event(acts=("gain",), player=player, cause=cause)
    return fx.Replacement(event=event, effect=fx.TakeFromCards(cards=all_such(cards)))


@builds
def captured_instead(cards: fx.Cards) -> fx.Effect:
    return fx.Capture(cards=cards, amount=drafts.Variable())


@builds
def stolen_instead() -> fx.Effect:
    return fx.Steal(amount=drafts.Variable())


@builds
def triggered_after_fight(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(event.acts == ("fight",))
    return triggered(event, effect)


@builds
def triggered_before_fight(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(event.acts == ("fight",) and not contains(effect, fx.Sequence))
    return triggered_before(event, effect)


@builds
def not_but_rather(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """For "if they would …, they do not, and you draw a card"."""
    at.take("owner")
    return triggered_before(
        event, effect if contains(effect, drafts.Instead) else drafts.Instead(effect=effect)
    )


@builds
def supposing(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    said = takewhile(lambda word: word not in ("is", "are", "get", "gets"), _opening(at))
    require(not any(map(is_past, said)))
    return drafts.Supposed(ability=triggered_on(event, effect, at=at))


@builds
def at_turn_edge(player: fx.Player, edge: str, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return triggered(at.mark(turn_moment(edge, player)), effect)


@builds
def at_turn_edge_with(
    player: fx.Player, edge: str, test: fx.Condition, effect: fx.Effect, *, at: Phrase
) -> fx.Ability:
    require_own(player, at)
    require(isinstance(player, fx.You | fx.Opponent))
    held = filled(test, drafts.Someone, changed(player, label=None))
    return at_turn_edge(player, edge, fx.If(condition=held, then=effect), at=at)


@builds
def nth_in_turn_of(ordinal: int, *parts: object) -> fx.Ability:
    event, player = first(fx.Event, parts), first(fx.Player, parts)
    return in_turn_of(player, nth_triggered(ordinal, event, first(fx.Effect, parts)))


@builds
def reaping_more(cards: fx.Cards, amount: fx.Amount, *, at: Phrase) -> fx.Ability:
    """For "your tokens give you 1 extra æmber when they reap". With no "extra", it may be all they give."""
    require(not set(_MORE).isdisjoint(at.words))
    at.take("owner")
    require(isinstance(cards, drafts.OwnName) or side_in(said_of(cards)) == fx.YOU)
    return triggered(at.mark(fx.Event(acts=("reap",), cards=cards)), at.mark(fx.Gain(amount=amount)))


def _copied(event: fx.Event, effect: fx.Effect, at: Phrase) -> fx.Effect:
    """In "whenever your opponent makes a token creature, so do you", you do what the event did."""
    if not (isinstance(effect, drafts.Likewise) and isinstance(effect.player, fx.You)):
        return effect
    verb = _COPIED.get(event.acts)
    if verb is None or not isinstance(event.player, fx.Opponent) or "a" not in _opening(at):
        return effect
    return drafts.Does(player=effect.player, effect=at.mark(verb()))


@builds
def first_of_its_kind(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    """With no "each turn", the sentence must be about one turn to come, or the card must not outlast it."""
    opening = [word.text for word in at.sentence[: at.start]]
    if opening[:1] in (["during"], ["on"]) and "next" in opening:
        return first_triggered_before(event, effect)
    gone = [
        one
        for one in nodes_in(effect, drafts.Shared)
        if isinstance(one.effects[0], fx.Destroy | fx.Purge | fx.Discard)
    ]
    require(not opening and not contains(effect, fx.May, fx.If) and isinstance(event.cards, drafts.ThisCard))
    require(any(isinstance(one.cards, drafts.OwnName) for one in gone))
    return triggered_before(event, effect, at=at)
