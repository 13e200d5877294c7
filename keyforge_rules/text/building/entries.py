"""How cards enter play: in what state, where, and with what on them."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.changes import Abilities, Changes
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import (
    Fields,
    nth_done,
)
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.words import flattened
from keyforge_rules.text.drafts import SUBJECT
from keyforge_rules.text.trees import changed

_WHOSE = 'Only your own cards enter your battleline. Write "friendly", or "their controller\'s battleline".'


def _entry() -> fx.Event:
    return fx.Event(acts=("enter play",), cards=SUBJECT)


@builds
def or_upgrade(text: fx.Ability) -> Abilities:
    return (fx.PlayAsUpgrade(abilities=(text,)),)


@builds
def entry_in_states(states: tuple[EntryState, ...]) -> Fields:
    return {"states": states}


@builds
def entry_with(states: tuple[EntryState, ...] | None, *parts: object) -> Fields:
    counter = first(str, parts)
    require(counter != "any")
    amount = at_rate(first(fx.Amount, parts), parts[-1] if isinstance(parts[-1], drafts.Rate) else None)
    if (counter, amount) == ("ward", fx.ONE):
        return {"states": (*(states or ()), "warded")}
    return {"states": states or (), "counters": (fx.EntryCounters(counter=counter, amount=amount),)}


@builds
def entry_warded_with(states: tuple[EntryState, ...] | None, *parts: object) -> Fields:
    return entry_with((*(states or ()), "warded"), *parts)


def require_own_line(at: Phrase) -> None:
    """A card enters its own controller's battleline, so "your" must not be said of an enemy's."""
    first = at.sentence[0].text
    is_yours = first in ("this", "your") or any(word.text in ("you", "friendly") for word in at.sentence)
    is_yours = is_yours and at.sentence[1].text != "opponent"
    require("your" not in at.words or is_yours or any(word.role("SELF") for word in at.sentence), _WHOSE)
    at.take("owner")


@builds
def entry_anywhere(states: tuple[EntryState, ...] | None, *, at: Phrase) -> Fields:
    require_own_line(at)
    return {"states": states or (), "anywhere": True}


@builds
def enters_so(entry: Fields) -> Abilities:
    return (fx.Entering(event=_entry(), **entry),)


@builds
def enters_ready() -> Abilities:
    return enters_so(entry_in_states(("ready",)))


@builds
def enters_anywhere(*, at: Phrase) -> Abilities:
    return enters_so(entry_anywhere(None, at=at))


@builds
def enters_as_copy(cards: fx.Cards, changes: Changes | fx.Change | None) -> Abilities:
    return (fx.Entering(event=_entry(), copy_of=cards, changes=flattened((changes,)) if changes else ()),)


@builds
def enters_attached(cards: fx.Cards) -> Abilities:
    return (fx.AttachesTo(cards=cards),)


@builds
def nth_enters(ordinal: int, noun: Noun, brought_in: fx.Event, entry: Fields) -> fx.Ability:
    event = changed(nth_done(brought_in, ordinal, noun), cards=SUBJECT)
    return drafts.Has(subject=noun.each(), abilities=(fx.Entering(event=event, **entry),))


@builds
def own_nth_enters(player: fx.Player, ordinal: int, noun: Noun, entry: Fields) -> fx.Ability:
    return nth_enters(ordinal, noun, brought_in_by(player, noun), entry)


def brought_in_by(player: fx.Player, noun: Noun) -> fx.Event:
    """A player's tokens are those that they make, and their other cards those that they play."""
    act = "make token" if fx.InState(state="token") in noun.each().where else "play"
    return fx.Event(acts=(act,), player=player)


@builds
def entry_exhausted(states: tuple[EntryState, ...]) -> Fields:
    """A card enters play exhausted anyway."""
    require("ready" not in states)
    return entry_in_states(states)
