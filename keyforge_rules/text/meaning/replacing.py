"""Lowering an "instead" that no earlier sentence has taken up: it replaces the event itself (TEXT-16)."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, MOMENTS
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import provided_that
from keyforge_rules.text.labels import defined_in, unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import in_order, refusal, without
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_DONE_ONCE_SEEN = MOMENTS | {"play", "use", "reap", "fight"}


def in_place_of_event(trigger: fx.Triggered) -> fx.Ability:
    """The replacement that a trigger with "instead" stands for."""
    if not trigger.before and _DONE_ONCE_SEEN.issuperset(trigger.event.acts):
        message = 'By now the event is over, so "instead" cannot replace it. Write "when … would …".'
        raise refusal(message, trigger.effect)
    return changed(_replacement(trigger.event, trigger.effect), per_turn=trigger.per_turn)


def _replacement(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    if isinstance(effect, fx.If) and effect.otherwise is None:
        event, effect = provided_that(event, effect.condition), effect.then
    optional = isinstance(effect, fx.May) and effect.label is None
    if not _always_replaces(effect.effect if isinstance(effect, fx.May) and optional else effect):
        message = 'Only part of this replaces the event. Begin with the condition: "if …, … instead".'
        raise refusal(message, effect)
    effect = without(effect, drafts.Instead)
    if (
        isinstance(effect, fx.If)
        and effect.otherwise is None
        and not used_in(effect.then) & defined_in(effect.condition)
    ):
        event, effect = provided_that(event, effect.condition), effect.then
    if isinstance(effect, fx.May) and effect.label is None:
        return fx.Replacement(event=event, effect=effect.effect, optional=True)
    if isinstance(effect, fx.Sequence) and isinstance(effect.effects[0], fx.May):
        return _offered(event, effect)
    return fx.Replacement(event=event, effect=effect)


def _offered(event: fx.Event, effect: fx.Sequence) -> fx.Ability:
    """In "you may A instead. If you do, B", declining lets the event happen."""
    offer, *later = effect.effects
    assert isinstance(offer, fx.May)
    if not all(
        isinstance(one, fx.If) and one.condition == fx.Did(of=offer.label or 0) and not one.otherwise
        for one in later
    ):
        raise refusal('After "you may … instead", later sentences must begin with "if you do".', effect)
    taken = changed(offer.effect, label=offer.effect.label or offer.label)
    did = fx.Did(of=taken.label)
    return fx.Replacement(
        event=event, effect=in_order([taken, *(changed(one, condition=did) for one in later)]), optional=True
    )


def _always_replaces(effect: fx.Effect) -> bool:
    """Whether "instead" is met whichever way the effect goes."""
    match effect:
        case fx.If():
            return _always_replaces(effect.then) and bool(
                effect.otherwise and _always_replaces(effect.otherwise)
            )
        case fx.Sequence():
            return any(map(_always_replaces, effect.effects))
    return contains(effect, drafts.Instead)


def check_whole_is_replaced(replacement: fx.Replacement) -> None:
    """In "capture 1 of it instead", nothing says what becomes of the rest, which would be lost."""
    event, whole = replacement.event, fx.ThatAmount(of=replacement.event.label or 0)
    verbs = nodes_in(replacement.effect, fx.PlayerVerb)
    if any(_is_the_event_again(verb, event) for verb in verbs):
        return
    uses = [
        one for one in verbs if isinstance(one, fx.Use) and {"use", "reap", "fight"}.issuperset(event.acts)
    ]
    own = (fx.Those(of=event.label or 0), event.cards and unlabelled(event.cards))
    if any(unlabelled(one.cards) in own for one in uses) and not contains(replacement.effect, fx.Ready):
        raise refusal('The card is exhausted by then. Write "ready and fight with it", or the like.', uses[0])
    units = {ACTS[act].unit for act in event.acts} - {None}
    captures = [one for one in verbs if isinstance(one, fx.Capture) and isinstance(one.amount, fx.Number)]
    in_proportion = whole in map(unlabelled, nodes_in(replacement.effect))
    if captures and not in_proportion and units == {"amber"} and event.cause not in ("reap", "icon"):
        message = 'All of the æmber would be replaced, however much it is. Write "that much", or "after …".'
        raise refusal(message, captures[0], "ambiguous")
    sharing = [verb for verb in verbs if whole in map(unlabelled, nodes_in(verb))]
    if len(sharing) != 1 or VERBS[type(sharing[0])].unit not in units:
        return
    share = getattr(sharing[0], "amount", None)
    if isinstance(share, fx.Fraction) or (isinstance(share, fx.Bounded) and share.most is not None):
        message = 'Only part of the amount is replaced, and the rest would be lost. Write "after …".'
        raise refusal(message, sharing[0])


def _is_the_event_again(verb: fx.PlayerVerb, event: fx.Event) -> bool:
    """Whether it is the same act, to the same card or by the same player."""
    if {*event.acts}.isdisjoint(VERBS[type(verb)].raises):
        return False
    label = event.label or 0
    if isinstance(verb, fx.CardVerb):
        return unlabelled(verb.cards) in (fx.Those(of=label), event.cards and unlabelled(event.cards))
    return unlabelled(verb.player) in (fx.ThatPlayer(of=label), event.player and unlabelled(event.player))


def in_place_of_destruction(effect: fx.Effect) -> fx.Ability:
    """What "Destroyed: … instead" stands for (DEST-4)."""
    event = fx.Event(acts=("destroy",), cards=fx.THIS)
    first, *later = effect.effects if isinstance(effect, fx.Sequence) else [effect]
    if not (isinstance(first, fx.If) and first.otherwise is None and contains(first, drafts.Instead)):
        if any(contains(one, drafts.Instead) and not isinstance(one, fx.If) for one in (first, *later)):
            return _replacement(event, effect)
        # The ability resolves as usual, and only some way through it decides to replace the destruction.
        return fx.Timed(
            timings=("destroyed",), effect=in_order([first, *(_deferred(event, one) for one in later)])
        )
    if any(not used_in(one) and not contains(one, fx.This, fx.Host) for one in later):
        message = (
            'This may happen only when the card is saved, or always. Write "if you do", or put it first.'
        )
        raise refusal(message, later[0], "ambiguous")
    replacement: fx.Ability
    if used_in(first.then) & defined_in(first.condition):  # what the condition finds is found again
        replacement = fx.Replacement(event=event, effect=without(in_order([first, *later]), drafts.Instead))
    else:
        replacement = _replacement(event, in_order([first.then, *later]))
    self_contained = used_in(first.condition)
    condition = rewritten(
        first.condition, lambda n: n if n.label in self_contained else changed(n, label=None)
    )
    return fx.While(condition=condition, abilities=(replacement,))


def _deferred(event: fx.Event, effect: fx.Effect) -> fx.Effect:
    if not contains(effect, drafts.Instead):
        return effect
    if isinstance(effect, fx.If) and effect.otherwise is None:
        return changed(effect, then=_deferred(event, effect.then))
    return fx.Lasting(abilities=(_replacement(event, effect),), once=True)
