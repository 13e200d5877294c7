"""Replacements that say what they replace, or that only change how much of it there is."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Act
from keyforge_rules.text import drafts
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.effects import and_then
from keyforge_rules.text.building.events import Fields
from keyforge_rules.text.building.harm import (
    answered,
    being_destroyed,
    damage_by,
    damage_moved,
    damage_prevented,
    damage_resized,
    damage_to,
    past_armor,
    prevent_all,
    resized_amount,
)
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.triggers import of_several, replacing, triggered_last
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import CREATURE
from keyforge_rules.text.trees import changed, contains, filled, nodes_in

_THEN_DISCARDED: dict[tuple[Act, ...], tuple[Act, ...]] = {
    ("play",): ("finish action",),
    ("destroy",): ("enter discard",),
}
_RESIZABLE = {verb.raises[:1]: kind for kind, verb in VERBS.items() if issubclass(kind, fx.AmountVerb)}
"""For each act that a player does so much of, its verb."""
_OF_AMBER = (("gain",), ("lose",), ("steal",), ("capture",))


# "Instead of destroying it"


@builds
def supplanted_deed(deed: fx.Event, cards: fx.Cards) -> fx.Event:
    require(isinstance(cards, drafts.Referring))
    return changed(deed, cards=cards)


@builds
def supplanted_destruction(cards: fx.Cards | None = None) -> fx.Event:
    require(cards is None or isinstance(cards, drafts.Referring))
    return changed(being_destroyed(None), cards=cards)


@builds
def supplanted_pile(pile: fx.Zone) -> fx.Event:
    return fx.Event(acts=("enter pile",), to=pile.pile, player=pile.player)


@builds
def in_place_of(event: fx.Event, *parts: object) -> fx.Ability:
    """What it says that it replaces must be its event, or the card's going to a discard pile after that."""
    supplanted, effect = first(fx.Event, parts), first(fx.Effect, parts)
    if _spares_the_upgrade(event, supplanted, effect):
        return fx.Triggered(event=event, effect=effect)
    require(
        not (isinstance(supplanted.cards, drafts.Pronoun) and contains(effect, fx.Attach)),
        '"It" may be the upgrade or the creature. Begin "if this upgrade would …".',
    )
    if supplanted.acts == ("gain",) and event.acts == ("reap",):
        require(not event.nth)
        event = changed(event, acts=("gain",), cause="reap")
    elif supplanted.to == "discard" or supplanted.acts == ("discard",):
        acts = _THEN_DISCARDED.get(event.acts, event.acts)
        is_action = fx.OfType(type="action") in event.walk()
        require(acts in (("enter discard",), ("discard",)) or event.to == "discard" or is_action)
        require(acts == event.acts or not (event.cause or event.other))
        event = changed(event, acts=acts)
    else:
        require((supplanted.acts, supplanted.to) == (event.acts, event.to))
    require(_says_no_more(supplanted, event), 'What follows "instead of" must be just what would happen.')
    return fx.Triggered(event=event, effect=drafts.Instead(effect=effect), before=True)


def _spares_the_upgrade(event: fx.Event, supplanted: fx.Event, effect: fx.Effect) -> bool:
    """For "when this creature leaves play, archive this upgrade instead of discarding it"."""
    verbs = nodes_in(effect, fx.PlayerVerb)
    moved = [one for one in nodes_in(effect, fx.Cards) if one != drafts.SUBJECT][:1]
    itself = all(isinstance(one, drafts.OwnName) or getattr(one, "noun", "") == "upgrade" for one in moved)
    return (
        isinstance(event.cards, drafts.ThisCard | drafts.Pronoun)
        and event.acts == ("leave play",)
        and (supplanted.to == "discard" or supplanted.acts == ("discard",))
        and bool(moved and itself)
        and [type(one) for one in verbs] in ([fx.Put], [fx.Archive], [fx.Purge])
    )


def _says_no_more(supplanted: fx.Event, event: fx.Event) -> bool:
    """Whether the words after "instead of" are about the event's own card, side and cause."""
    if isinstance(supplanted.other, drafts.Subject):  # "being attacked"
        return event.other is not None and supplanted.cards is None
    named = isinstance(supplanted.cards, drafts.OwnName | drafts.ThisCard)
    if named and not isinstance(event.cards, drafts.OwnName | drafts.ThisCard):
        return False
    sides = {unlabelled(one.player) for one in (supplanted, event) if one.player and one.to}
    details = [(getattr(supplanted, name), getattr(event, name)) for name in ("cause", "face", "other", "by")]
    return not {fx.YOU, fx.OPPONENT} <= sides and all(said is None or (said == own) for said, own in details)


@builds
def does_not_happen(event: fx.Event, *, at: Phrase) -> fx.Ability:
    at.take("owner")
    if event.acts in _OF_AMBER and at.words[-1] == "not":
        return fx.Cannot(event=event)
    dealer = not {"deal", "deals"}.isdisjoint(at.words[at.words.index(",") :])
    require(event.other or not dealer, 'The card would be dealt this damage: write "it takes no damage".')
    return fx.Triggered(event=event, effect=prevent_all(), before=True)


@builds
def first_does_not_happen(event: fx.Event, *, at: Phrase) -> fx.Ability:
    return does_not_happen(changed(event, nth=1), at=at)


@builds
def in_place_of_last(effect: fx.Effect, supplanted: fx.Event, event: fx.Event) -> fx.Ability:
    """For "your creatures go to your archives instead of your discard pile when they die"."""
    trigger = triggered_last(effect, event)
    assert isinstance(trigger, fx.Triggered)
    return in_place_of(trigger.event, supplanted, trigger.effect)


# More or less of the same


@builds
def resized_event(
    event: fx.Event, subject: str | None, verb: str, by: int | None, way: str, unit: str | None, *, at: Phrase
) -> fx.Ability:
    require(by or "an" in at.words[at.words.index(",") :])
    at.take("owner")
    if event.acts == ("damage",):
        taken = verb == "take" and event.cards
        require((taken or (verb == "deal" and event.other)) and subject == "it" and unit in (None, "damage"))
        return damage_resized(
            changed(event, cards=event.cards or fx.Each(where=(CREATURE,))), way, by or 1, at=at
        )
    amount = resized_amount(drafts.Variable(), way, by or 1)
    if event.acts == ("capture",):
        require((verb, subject) == ("capture", "it") and event.cards and unit in (None, "amber"))
        return replacing(event, fx.Capture(cards=drafts.Elided(), amount=amount), at)
    require(event.acts in _RESIZABLE and event.player)
    kind, (act,) = _RESIZABLE[event.acts], event.acts
    words = [act.split()[0], (ACTS[act].unit or act.partition(" ")[2] or "card").removesuffix("s")]
    yours = event.player and unlabelled(event.player) == fx.YOU
    require([verb, unit or words[1]] == words and (subject in (None, "you") if yours else subject == "they"))
    require("instead" in at.words or way == "less" or kind in (fx.Lose, fx.Steal))  # or it is done as well
    event = changed(of_several(event, at), label=at.new_label())
    doer = fx.YOU if yours else fx.ThatPlayer(of=event.label)
    effect = filled(kind(player=doer, amount=amount), drafts.Variable, fx.ThatAmount(of=event.label))
    return fx.Replacement(event=fx.Event(**event.__dict__), effect=effect)


@builds
def enlarged_event(
    event: fx.Event, subject: str | None, verb: str, by: int, unit: str | None, *, at: Phrase
) -> fx.Ability:
    return resized_event(event, subject, verb, by, "more", unit, at=at)


# The same, with more to do, or said of a class of cards


@builds
def in_place_of_and(event: fx.Event, effect: fx.Effect, supplanted: fx.Event, more: fx.Effect) -> fx.Ability:
    return in_place_of(event, supplanted, and_then(effect, more))


@builds
def each_instead(noun: Noun, event: fx.Event, answer: fx.Effect, *, at: Phrase) -> fx.Triggered:
    """For "enemy creatures that would be destroyed are purged instead"."""
    require(event.cards == drafts.SUBJECT)
    trigger = answered(noun, event, answer, at)
    return changed(trigger, effect=drafts.Instead(effect=trigger.effect), before=True)


@builds
def each_in_place_of(
    noun: Noun, event: fx.Event, answer: fx.Effect, supplanted: fx.Event, *, at: Phrase
) -> fx.Ability:
    require(event.cards == drafts.SUBJECT)
    trigger = answered(noun, event, answer, at)
    return in_place_of(trigger.event, supplanted, trigger.effect)


@builds
def damage_taken_over(taker: fx.Cards, damage: fx.Event, *, at: Phrase) -> fx.Ability:
    """For "it takes all damage that its neighbors would take". Without "would", it may take it as well."""
    require("would" in at.words or "instead" in at.words)
    require(isinstance(taker, drafts.OwnName | drafts.ThisCard))
    return damage_moved(filled(damage, drafts.Pronoun, changed(taker, label=None)), taker, at=at)


@builds
def damage_taken_for(taker: fx.Cards, kind: Fields | None, spared: fx.Cards, *, at: Phrase) -> fx.Ability:
    require(isinstance(taker, drafts.OwnName | drafts.ThisCard))
    spared = filled(spared, drafts.Pronoun, changed(taker, label=None))
    return damage_moved(damage_to(kind, spared, None), taker, at=at)


@builds
def spared_so(card: fx.Cards, done: tuple[fx.Effect, ...], *, at: Phrase) -> fx.Ability:
    """For "instead of being destroyed, this creature is flipped facedown"."""
    require(isinstance(card, drafts.OwnName | drafts.ThisCard))
    event = at.mark(changed(being_destroyed(None), cards=card))
    effect = drafts.Shared(cards=at.mark(card), effects=done)
    return fx.Triggered(event=event, effect=drafts.Instead(effect=effect), before=True)


@builds
def none_dealt(kind: Fields | None, cards: fx.Cards, harm: Fields | None) -> fx.Ability:
    return damage_prevented(damage_to(kind, cards, harm))


@builds
def own_past_armor(source: fx.Cards) -> fx.Ability:
    return past_armor(damage_by(None, source, None))


@builds
def supplanted_gain(*, at: Phrase) -> fx.Event:
    require(
        len(at.words) > 4 or "1" not in at.words or {"reap", "reaps"} & {word.text for word in at.sentence}
    )
    of_a_reap = not {"reap", "reaping", "1"}.isdisjoint(at.words)
    return fx.Event(acts=("gain",), cause="reap" if of_a_reap else None)
