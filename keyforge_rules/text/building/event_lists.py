"""Events joined by "or": which words they share, and whether one happening could be two of them."""

from __future__ import annotations

from itertools import combinations

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, MOVES
from keyforge_rules.text import drafts
from keyforge_rules.text.building.registry import require
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.narrowing import CREATURE, said_of, side_in
from keyforge_rules.text.trees import changed, contains

_HARMS = (("damage",), ("destroy",))
_WAYS = frozenset(("reap", "fight"))
_DETAILS = ("icon", "timing", "counter", "step", "face", "to", "zone", "values", "cause")
_ITSELF = (drafts.OwnName, drafts.ThisCard, drafts.Pronoun)
_LAST_OR_ALL = "The last words may be about the last of these alone, or about all. Give each a sentence."


def with_cause_shared(events: tuple[fx.Event, ...]) -> tuple[fx.Event, ...]:
    """In "be dealt damage or be destroyed by card abilities", the last words are said of both."""
    last = with_own_objects(events)[-1]
    is_harm = last.acts in _HARMS and last.cards == SUBJECT
    by_ability = last.by is not None or last.cause == "ability"
    if not (by_ability or (is_harm and (last.cause or last.other))):
        return events

    def alike(event: fx.Event) -> fx.Event:
        if (
            event.by
            or event.cause
            or (event.other and event.other != SUBJECT)
            or (event.cards and MOVES.issuperset(event.acts))
        ):
            return event
        require(
            event.cards == SUBJECT and (by_ability or (event.acts in _HARMS and not last.other)),
            _LAST_OR_ALL,
        )
        return changed(event, by=last.by, cause=last.cause)

    return tuple(map(alike, events))


def merged(events: tuple[fx.Event, ...]) -> tuple[fx.Event, ...]:
    """The events, with those that differ only in their acts made one."""
    kept: list[fx.Event] = []
    for event in events:
        if kept and changed(event, acts=kept[-1].acts, label=kept[-1].label) == kept[-1]:
            kept[-1] = changed(kept[-1], acts=(*kept[-1].acts, *event.acts))
        else:
            kept.append(event)
    return tuple(kept)


def with_own_objects(events: tuple[fx.Event, ...]) -> tuple[fx.Event, ...]:
    """The events, provided that none may share the object of a later one."""
    require(
        not any(_could_take_object_of(last, event) for event, last in combinations(events, 2)), _LAST_OR_ALL
    )
    return events


def _could_take_object_of(last: fx.Event, event: fx.Event) -> bool:
    """In "attacks or destroys a Beast", the first verb may have that object too, or none."""
    if event.cards is None and event.other is None:
        return _WAYS.issuperset(event.acts + last.acts) and last.cards is not None
    alone = {event.cards, event.other} == {SUBJECT, None}
    transitive = (event.acts, event.cards) in ((("fight",), SUBJECT), (("damage",), None))
    return alone and transitive and last.other == SUBJECT and last.cards is not None


def require_apart(*events: fx.Event) -> None:
    """A trigger answers each of its events, so "is destroyed or leaves play" would be set off twice."""
    single = [changed(event, acts=(act,)) for event in events for act in event.acts]
    require(
        not any(_may_coincide(*pair) for pair in combinations(single, 2)),
        "One happening can be both of these, and would count twice. Name just the wider one.",
    )


def _may_coincide(one: fx.Event, other: fx.Event) -> bool:
    (act,), (other_act,) = one.acts, other.acts
    if act != other_act and act not in ACTS[other_act].entails and other_act not in ACTS[act].entails:
        return False
    if act != other_act and any(_is_never_in_play(event) for event in (one, other)):
        return False
    details = ((getattr(one, name), getattr(other, name)) for name in _DETAILS)
    if any(a and b and _plain(a) != _plain(b) for a, b in details):
        return False
    if {_side(one), _side(other)} == {fx.YOU, fx.OPPONENT}:
        return False
    return not any(
        _roles_differ(a, b) or _differ(_card_of(a), _card_of(b)) for a, b in ((one, other), (other, one))
    )


def _roles_differ(one: fx.Event, other: fx.Event) -> bool:
    """No card is both of an event's cards, and no two of one side fight."""
    if isinstance(one.cards, _ITSELF) and isinstance(other.other, _ITSELF):
        return True
    side = side_in(said_of(one.cards))
    return one.acts == ("fight",) and side is not None and side == side_in(said_of(other.other))


def _card_of(event: fx.Event) -> fx.Cards | None:
    """Its first card. Only a creature reaps or fights."""
    return event.cards or (fx.Each(where=(CREATURE,)) if _WAYS.issuperset(event.acts) else None)


def _plain(detail: object) -> object:
    return unlabelled(detail) if isinstance(detail, fx.Node) else detail


def _is_never_in_play(event: fx.Event) -> bool:
    in_a_pile = event.zone or (event.cards and contains(event.cards, drafts.Located))
    return bool(in_a_pile) or fx.OfType(type="action") in said_of(event.cards)


def _side(event: fx.Event) -> fx.Player | None:
    own = fx.YOU if isinstance(event.cards, drafts.OwnName) else side_in(said_of(event.cards))
    return unlabelled(event.player) if event.player else own


def _differ(one: fx.Cards | None, other: fx.Cards | None) -> bool:
    """Whether the words show that no card is of both."""
    if isinstance(one, _ITSELF):
        return other is not None and contains(other, drafts.Other, fx.Beside)
    kinds = (fx.OfType, fx.OfHouse, fx.ControlledBy)
    pairs = ((a, b) for a in said_of(one) if isinstance(a, kinds) for b in said_of(other))
    return any(type(a) is type(b) and unlabelled(a) != unlabelled(b) for a, b in pairs)
