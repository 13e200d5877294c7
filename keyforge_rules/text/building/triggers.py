"""Triggers and replacements."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Cause
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import provided
from keyforge_rules.text.building.actions import all_such
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import (
    Fields,
    event_of,
    nth_happening,
    once_done,
)
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.trees import changed, contains, filled, rewritten


@builds
def triggered_before(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return fx.Triggered(event=event, effect=effect, before=True)


@builds
def triggered(*parts: object) -> fx.Ability:
    return fx.Triggered(event=once_done(first(fx.Event, parts)), effect=first(fx.Effect, parts))


@builds
def triggered_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered(event, effect))


@builds
def triggered_before_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered_before(event, effect))


@builds
def triggered_last(effect: fx.Effect, event: fx.Event) -> fx.Ability:
    """In "stun each creature after it enters play", the description is the event's, and "it" the verb's."""
    objects = [node.cards for node in effect.walk() if isinstance(node, fx.CardVerb | drafts.Shared)]
    described = next((cards for cards in objects if isinstance(cards, fx.Each | fx.Pick)), None)
    if described is None or not isinstance(event.cards, drafts.Pronoun):
        return triggered(event, effect)
    return triggered(
        changed(event, cards=described),
        rewritten(effect, lambda node: fx.Those(of=event.label) if node is described else node),
    )


@builds
def nth_triggered(ordinal: int, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(changed(event, nth=ordinal), effect)


@builds
def nth_happening_triggered(ordinal: int, noun: Noun, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(nth_happening(ordinal, noun, event), effect)


@builds
def first_triggered(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(not contains(effect, fx.May, fx.If))  # one that can pass leaves its use for a later time
    return nth_triggered(1, event, effect)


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
    return fx.Replacement(event=event, effect=drafts.Does(player=doer, effect=said.effect))


def _replacing(event: fx.Event, effect: fx.Effect, at: Phrase, *, also: bool = False) -> fx.Ability:
    """The effect's X is how much the event carried."""
    label = at.new_label()
    effect = filled(effect, drafts.Variable, fx.ThatAmount(of=label))
    effect = filled(effect, drafts.Elided, fx.Those(of=label))
    return fx.Replacement(event=changed(event, label=label), effect=effect, also=also)


def _damage_to(cards: fx.Cards, harm: Fields | None) -> fx.Event:
    return fx.Event(acts=("damage",), cards=cards, **(harm or {}))


@builds
def amber_replaced(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    if at.words[0] == "each" and contains(effect, fx.Pick):  # a choice for each æmber
        effect = fx.Times(count=drafts.Variable(), effect=changed(effect, amount=fx.ONE))
    return _replacing(event, effect, at)


@builds
def gain_replaced(player: fx.Player, cause: Cause | None, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return _replacing(fx.Event(acts=("gain",), player=player, cause=cause), effect, at)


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
def damage_moved(cards: fx.Cards, harm: Fields | None, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=to, amount=drafts.Variable()), at)


@builds
def damage_copied(cards: fx.Cards, harm: Fields | None, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return changed(damage_moved(cards, harm, to, at=at), also=True)


@builds
def damage_resized(cards: fx.Cards, harm: Fields | None, way: str, by: int, *, at: Phrase) -> fx.Ability:
    dealt, step = drafts.Variable(), fx.Number(value=by)
    amount = fx.Sum(parts=(dealt, step)) if way == "increased" else fx.Excess(amount=dealt, over=step)
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=drafts.Elided(), amount=amount), at)


@builds
def resize_damage(way: str, cards: fx.Cards, harm: Fields | None, by: int, *, at: Phrase) -> fx.Ability:
    return damage_resized(cards, harm, way, by, at=at)


@builds
def damage_doubled(cards: fx.Cards, harm: Fields | None, *, at: Phrase) -> fx.Ability:
    amount = fx.Product(each=fx.Number(value=2), per=drafts.Variable())
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=drafts.Elided(), amount=amount), at)


@builds
def doubly_harmed(harm: Fields | None, *, at: Phrase) -> tuple[fx.Ability, ...]:
    return (damage_doubled(SUBJECT, harm, at=at),)


@builds
def damage_prevented(cards: fx.Cards, harm: Fields | None) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=_damage_to(SUBJECT, harm)),))
