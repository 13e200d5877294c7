"""When in a turn a move is best made, as told by its AST."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card

WORTH_MOVING = 0.3  # that a card must gain by being played out of its usual phase
_YOUR_AMBER, _THEIR_AMBER = (fx.Held(quantity="amber", player=player) for player in (fx.YOU, fx.OPPONENT))


class Phase(IntEnum):
    """The order in which a turn's moves are best made."""

    ALPHA = 0
    OPENING = 1  # draws, effects that last the turn, and what works best before æmber is moved
    WIPE = 2
    BOARD = 3
    EFFECT = 4
    USE = 5
    FOLLOW_UP = 6  # what readies or gives up friendly cards
    TALLY = 7  # what counts the turn's deeds
    FORGE = 8  # and what ends the turn, or gives up the hand
    DISCARD = 9
    OMEGA = 10


@lru_cache(maxsize=4096)
def phase_of(effect: fx.Effect) -> Phase:
    """When in a turn this effect does most good."""
    phases = {phase for node in effect.walk() if (phase := _phase_of_part(node)) is not None}
    ranked = Phase.FORGE, Phase.WIPE, Phase.OPENING, Phase.FOLLOW_UP, Phase.TALLY
    return next((phase for phase in ranked if phase in phases), Phase.EFFECT)


def _phase_of_part(node: fx.Node) -> Phase | None:
    if isinstance(node, fx.Forge | fx.EndTurn | fx.ActivateHouse):
        return Phase.FORGE
    if isinstance(node, fx.Discard | fx.Put | fx.Archive | fx.Purge) and _is_whole_hand(node.cards):
        return Phase.FORGE
    if isinstance(node, fx.Destroy | fx.DealDamage | fx.Put | fx.Stun | fx.Exhaust | fx.Purge):
        sweeps = isinstance(node.cards, fx.Ranked) or (
            isinstance(node.cards, fx.Each)
            and not node.cards.zones
            and not any(isinstance(test, fx.Beside) for test in node.cards.where)
        )
        sides = {part.player for part in node.cards.walk() if isinstance(part, fx.ControlledBy)}
        if (sweeps and sides != {fx.OPPONENT}) or sides == {fx.YOU, fx.OPPONENT}:
            return Phase.WIPE
        return Phase.FOLLOW_UP if fx.YOU in sides else None
    if isinstance(node, fx.Lasting):
        return Phase.OPENING if node.duration.span == "this turn" else None
    if isinstance(node, fx.Lose):
        return Phase.OPENING if node.player != fx.OPPONENT else None
    if isinstance(node, fx.Compare):
        wants_riches = node.left == _THEIR_AMBER and node.comparison in (">", ">=")
        return Phase.OPENING if wants_riches or node.right == _YOUR_AMBER else None
    if isinstance(node, fx.Excess | fx.Fraction):
        return Phase.OPENING if isinstance(node.amount, fx.All) else None
    if isinstance(node, fx.Occurrences):
        return Phase.TALLY if node.previous_turn_of is None else None
    if isinstance(node, fx.Draw | fx.Search | fx.Reveal):
        return Phase.OPENING
    return Phase.FOLLOW_UP if isinstance(node, fx.Ready | fx.Heal | fx.Archive | fx.Discard) else None


def _is_whole_hand(cards: fx.Cards) -> bool:
    hands = [zone for zone in cards.zones if zone.pile == "hand"] if isinstance(cards, fx.Each) else []
    return any(zone.player != fx.OPPONENT for zone in hands)


def phase_of_playing(card: Card, keywords: frozenset[str], of_effect: Phase) -> Phase:
    """When to play a card with these keywords, whose Play: abilities belong in the phase `of_effect`."""
    if "alpha" in keywords or "omega" in keywords:
        return Phase.ALPHA if "alpha" in keywords else Phase.OMEGA
    if card.type == "action" or of_effect != Phase.EFFECT:
        return of_effect
    if card.type == "upgrade":
        return Phase.EFFECT
    return Phase.BOARD
