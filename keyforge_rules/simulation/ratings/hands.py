"""How the game went from each hand that a player held.

A game's result is mostly the luck of other turns. So a hand is judged by how the bots' forecast of the
margin then changes, turn by turn, with each later turn counting a little less (the lambda-return of
temporal-difference learning). That says more of a card than the bare results do.
"""

from __future__ import annotations

from math import sqrt, tanh
from typing import NamedTuple

from keyforge_rules.catalog.deck import Deck
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots import HeuristicBot, LiveView
from keyforge_rules.simulation.bots.valuation import WIDEST_MARGIN, learnt_valuation
from keyforge_rules.simulation.margin import margin_of
from keyforge_rules.simulation.match import Match
from keyforge_rules.simulation.ratings.runs import MAX_TURNS
from keyforge_rules.simulation.tally import Tally


def fading_for(games_a_card: float) -> float:
    """What a turn counts beside the one before. Less is steadier, but underrates cards that pay off late.

    So it nears 1 as the games grow many, at the pace that best foretold the final margins of other games.
    """
    return max(1 - 0.5 / sqrt(games_a_card), 0.8)


def copy_to_hand(fading: float) -> float:
    """What a copy adds to a game's margin for each æmber that it adds to a hand's gain, in self-play."""
    return 0.97 + 2.2 * (1 - fading)


class Hand(NamedTuple):
    """The `cards` in a player's hand and archives as a turn began, and their `gain` in margin after it."""

    cards: list[CardView]
    gain: float


def value_to_move(view: LiveView) -> float:
    """What the position is worth to the player who is about to choose a house, whatever their hand."""
    valuation = learnt_valuation()
    return -valuation.value(valuation.scene(view.snapshot(), 1 - view.player), ())


def play_noting_hands(decks: tuple[Deck, Deck], seed: int, fading: float) -> tuple[int, list[Hand]]:
    """Play a game. Gives the first deck's margin, and the hand of each turn."""
    turns: list[tuple[list[CardView], int, float]] = []  # a sign turns the player's margin into the first's

    class NotingBot(HeuristicBot):
        def choose(self, decision: Decision, view: LiveView) -> Option:
            if decision.kind == "house":
                side, sign = view.sides[view.player], 1 - 2 * view.player
                forecast = sign * WIDEST_MARGIN * tanh(value_to_move(view) / WIDEST_MARGIN)
                turns.append(([card for card in side.hand + side.archives if card], sign, forecast))
            return super().choose(decision, view)

    margin = margin_of(Match(decks, (NotingBot, NotingBot), MAX_TURNS).play(seed, Tally()).view())
    hands, gain, later = [], 0.0, float(margin)
    for cards, sign, forecast in reversed(turns):
        gain, later = later - forecast + fading * gain, forecast
        hands.append(Hand(cards, sign * gain))
    return margin, hands[::-1]
