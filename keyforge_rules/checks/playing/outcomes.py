"""Telling what a card did, by playing the same moves with a twin that lacks its text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.view import CardView, View

MOST_DECISIONS = 300  # within one move
_MOST_REPEATS = 100  # of one event within one move


class Outcome(NamedTuple):
    """Where a move led, in terms that are the same for a card and for its twin."""

    events: tuple[object, ...]
    moves: tuple[str, ...]
    board: tuple[object, ...]


def outcome_of(game: Game, since: int = 0) -> Outcome:
    """The events from that one on, the moves now open, and the board."""
    events = tuple(_told(event) for event in game.events(since=since) if "ability" not in event.kind)
    options: Sequence[Option] = game.decision.options if game.decision else ()
    return Outcome(events, tuple(map(str, options)), _board(game.view()))


def is_loop(events: Iterable[GameEvent]) -> bool:
    """Whether the events of one move repeat more often than any board could account for."""
    return any(count >= _MOST_REPEATS for count in Counter(map(_told, events)).values())


def with_keywords_spelled_out(abilities: Iterable[fx.Ability]) -> list[fx.Ability]:
    """The abilities, with what each of a set's own keywords stands for in its place."""
    spelled_out: list[fx.Ability] = []
    for one in abilities:
        is_own = isinstance(one, fx.Keyword) and one.abilities
        spelled_out += with_keywords_spelled_out(is_own) if is_own else [one]
    return spelled_out


def inert_text(abilities: Iterable[fx.Ability]) -> str:
    """Text that offers the same moves as these abilities, and does nothing."""
    timings = [
        timing
        for one in with_keywords_spelled_out(abilities)
        if isinstance(one, fx.Timed)
        for timing in one.timings
    ]
    return "".join(f"{timing}: Gain 0A.\n" for timing in timings if timing in ("action", "omni"))


def with_text(card: Card, text: str) -> Card:
    """The card with other text."""
    return card.model_copy(update={"text": text})


def _told(event: GameEvent) -> tuple[object, ...]:
    return event.kind, event.player, str(event.card), str(event.other), event.amount, event.detail


def _board(view: View) -> tuple[object, ...]:
    facts: list[object] = [view.active, view.house, view.tide, view.winner]
    for side in view.sides:
        facts += [side.amber, side.keys, side.key_cost, side.chains]
        facts += map(_card, (*side.battleline, *side.artifacts, *side.references))
        for pile in (side.hand, side.deck, side.discard, side.archives, side.purged):
            facts.append(tuple(card and (card.name, card.houses) for card in pile))
    return tuple(facts)


def _card(card: CardView) -> tuple[object, ...]:
    looks = card.name, card.type, card.houses, card.traits, card.power, card.armor, card.keywords
    states = card.exhausted, card.stunned, card.enraged, card.warded, card.activated
    return *looks, *states, card.damage, card.amber, card.counters, len(card.upgrades), len(card.under)
