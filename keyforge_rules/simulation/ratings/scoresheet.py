"""One game of a deck that is being rated, and what is noted of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.simulation.bots import HeuristicBot, LiveView
from keyforge_rules.simulation.margin import margin_of
from keyforge_rules.simulation.match import Match
from keyforge_rules.simulation.ratings.hands import value_to_move
from keyforge_rules.simulation.ratings.runs import MAX_TURNS
from keyforge_rules.simulation.tally import Tally


class Fixture(NamedTuple):
    """A game to play. The rated `deck` is player 0, and goes first if the seed is even."""

    deck: Deck
    opponent: Deck
    seed: int


class Scoresheet(NamedTuple):
    """What the deck did in its own `turns`, and the `margin` that it ended with.

    `swings` shares the margin out among its houses: each gets the change in the position's value from when
    it was chosen until the next house was.
    """

    margin: int
    turns: int
    keys: int
    amber_gained: int
    amber_denied: int
    creatures_removed: int
    cards_drawn: int
    swings: dict[str, float]


def play_fixture(fixture: Fixture) -> Scoresheet:
    """Play the game with the default bot on both sides."""
    choices: list[tuple[str, float]] = []

    class NotingBot(HeuristicBot):
        def choose(self, decision: Decision, view: LiveView) -> Option:
            option = super().choose(decision, view)
            if decision.kind == "house":
                choices.append((str(option.value), value_to_move(view)))
            return option

    match = Match((fixture.deck, fixture.opponent), (NotingBot, HeuristicBot), MAX_TURNS)
    game = match.play(fixture.seed, Tally(), log=True)
    margin, done = margin_of(game.view()), _count(game.events())
    swings: dict[str, float] = {}
    for (house, before), (_, after) in pairwise([*choices, ("", margin)]):
        swings[house] = swings.get(house, 0) + after - before
    counts = (done[name] for name in ("turns", "keys", "gained", "denied", "removed", "drawn"))
    turns, keys, gained, denied, removed, drawn = counts
    return Scoresheet(margin, turns, keys, gained, denied, removed, drawn, swings)


def _count(events: Iterable[GameEvent]) -> Counter[str]:
    done: Counter[str] = Counter()
    active = None
    for event in events:
        kind, own = event.kind, event.player == 0
        if kind == "start turn":
            active = event.player
            done["turns"] += own
        elif own and kind == "forge":
            done["keys"] += 1
        elif own and kind == "draw" and active is not None:
            done["drawn"] += event.amount
        elif not own and kind == "leave play" and active == 0:
            done["removed"] += event.card is not None and event.card.card.type.endswith("creature")
        if kind in (("gain", "steal") if own else ("pay",)):
            done["gained"] += event.amount
        if kind in (("steal", "capture") if own else ("pay",)) or (
            kind == "lose" and not own and active == 0
        ):
            done["denied"] += event.amount
    return done
