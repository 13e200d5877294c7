"""What a game must record because one of its cards could ask about it. Other games spare that work."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import REMOVALS
from keyforge_rules.engine.core.terms import (
    ANSWERED_LATER,
    BATCHES,
    BECOMINGS,
    FALLING,
    FORGETTABLE,
    LOOKING_BACK,
    PARTING,
)
from keyforge_rules.engine.queries.patterns import as_it_then_was

_CHANGING_TEXT: Final = REMOVALS | {"flip"}
_OUT_OF_FORCE: Final = ("flip", "reveal", "enter pile")  # a card that is not in the index may answer these
_FOUND_ANYWHERE: Final = {"leave play", "destroy", "purge", "discard", "archive"}  # see `_home_of`


def heeded_by(ability: fx.Ability) -> Iterator[str]:
    """The rarely recorded acts that the ability counts or answers, and the extra records that it reads."""
    for node in ability.walk():
        if isinstance(node, fx.Occurrences):
            yield from node.event.acts
        elif isinstance(node, fx.Limit):
            yield from node.event.acts
            yield from [LOOKING_BACK] if as_it_then_was(node.event).as_it_was else []
        elif isinstance(node, fx.Culprit):
            yield node.act
        elif isinstance(node, fx.Duration) and node.until is not None:
            yield from node.until.acts
            yield from [LOOKING_BACK] if as_it_then_was(node.until).as_it_was else []
        elif isinstance(node, fx.Triggered) and is_parting(node):
            yield from (PARTING, *node.event.acts)
            yield from [LOOKING_BACK] if "flip" in node.event.acts else []
        elif isinstance(node, fx.Event):
            yield from node.acts if node.nth else []
            yield from [act for act in node.acts if act in BECOMINGS or act in _OUT_OF_FORCE]
            yield from ["target"] if "target" in node.acts else []
            yield from [LOOKING_BACK] if (as_it_then_was(node) if node.nth else node).as_it_was else []
            yield from [FALLING] if _sees_cards_fall(node) else []
            yield from [BATCHES] if node.together else []


def recalled_by(ability: fx.Ability) -> Iterator[str]:
    """The acts that the ability looks back on, which a game must record even while it is not in force."""
    heeded = set(heeded_by(ability))
    yield from heeded.union(FORGETTABLE) if LOOKING_BACK in heeded else heeded
    for node in ability.walk():
        if isinstance(node, fx.PreviousHouse):
            yield "choose house"
        elif isinstance(node, fx.Event) and (node.nth or node.together or node.cards == fx.THIS):
            yield from node.acts
        elif isinstance(node, fx.Event):
            yield from ANSWERED_LATER.intersection(node.acts)


def _sees_cards_fall(event: fx.Event) -> bool:
    """Whether it is about the upgrades and flipped cards that the rules discard (LEAVE-3, FLIP-5)."""
    if "discard" not in event.acts or event.cards is None:
        return False
    if event.zone is not None:
        return event.zone.pile == "play"
    falling = (fx.THIS, fx.OfType(type="upgrade"))
    return event.player is None and any(part in falling for part in event.cards.walk())


def is_parting(trigger: fx.Triggered) -> bool:
    """Whether it waits for its own card, or its host, to leave or be flipped; or for a change of sides."""
    cards, acts = trigger.event.cards, trigger.event.acts
    if "take control" in acts or "swap" in acts:
        return not trigger.before
    if (
        trigger.before
        or _CHANGING_TEXT.isdisjoint(acts)
        or (cards == fx.THIS and set(acts) <= _FOUND_ANYWHERE)
    ):
        return False
    named = cards.parts if isinstance(cards, fx.Together) else (cards,)
    return any(
        isinstance(part.among if isinstance(part, fx.Each) else part, fx.This | fx.Host) for part in named
    )
