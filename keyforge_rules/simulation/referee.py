"""Running one game between two bots, and counting what happens in it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from keyforge_rules.engine.core.state import State, Turn
from keyforge_rules.engine.decisions import Decision, Option, chosen_option
from keyforge_rules.engine.procedures.loop import run
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.live_view import LiveView, Replay
from keyforge_rules.simulation.tally import Tally

MOST_DECISIONS: Final = 10_000  # in one turn

Chooser = Callable[[Decision, LiveView], Option]


def play_out(
    replay: Replay,
    choosers: Sequence[Chooser],
    views: Sequence[LiveView],
    first: int,
    max_turns: int,
    tally: Tally,
) -> None:
    """Put each decision to its player's bot, until the game is won or out of turns."""
    game, choices = replay.game, replay.choices
    state, turns_had, moves = game._state, [0, 0], 0
    while (decision := state.decision) is not None and state.turn_number <= max_turns:
        active, number = state.active, state.turn_number
        for _ in range(MOST_DECISIONS):
            player = decision.player
            moves += decision.kind in ("move", "house")
            answer: object = choosers[player](decision, views[player])
            for option in decision.options:
                if option is answer:
                    break
            else:
                option = chosen_option(decision, answer)
            choices.append(option)
            state = game._state  # a new one, if the bot has had the game replayed
            turn = state.turn
            run(state, option)
            if (decision := state.decision) is None or state.turn is not turn:
                break
        else:
            raise KeyForgeError(f"turn {number} is not over after {MOST_DECISIONS} decisions")
        turns_had[active] += 1
        _count_turn(state, turn, active, turns_had[active], tally)
    tally.totals.update(games=1, moves=moves, decisions=len(choices))
    _count_outcome(state, first, max_turns, tally)


def _count_turn(state: State, turn: Turn, player: int, number: int, tally: Tally) -> None:
    key, seat = (player, number), state.seats[player]
    tally.reached[key], tally.amber[key], tally.keys[key] = 1, seat.amber, len(seat.keys)
    for happening in turn.history:
        if happening.act == "play":
            piece = state.pieces[state.pieces[happening.card].card]
            if piece.owner == player:
                tally.plays[player, piece.base.card.name] += 1


def _count_outcome(state: State, first: int, max_turns: int, tally: Tally) -> None:
    if state.winner is None or state.turn_number > max_turns:
        tally.totals["unfinished"] = 1
        tally.plays.clear()
        return
    tally.wins[state.winner] = tally.lengths[state.turn_number] = 1
    tally.totals["won going first"] = int(state.winner == first)
    for card in tally.plays:
        tally.played_in[card], tally.won_with[card] = 1, int(card[0] == state.winner)
