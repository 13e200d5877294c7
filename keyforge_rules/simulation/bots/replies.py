"""Choosing among a few good lines by playing each again in other redeals.

That shows how lucky a line's draws were. Near the end of a game the opponent's reply is played too, which
shows whether they can win or stop a key.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import isclose, tanh
from statistics import fmean

from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.judging import Judge
from keyforge_rules.simulation.bots.lines import LONGEST_LINE, Line, Step
from keyforge_rules.simulation.bots.scene import WIN
from keyforge_rules.simulation.live_view import LiveView

_CLOSE = 2.5  # lines further behind than this are out
_STILL_CLOSE = 2.5  # and the gap narrows from this as more is known
_MOST_REDEALS = 8
_SURE = 12.0  # a lead of about this much wins, so that more counts for ever less


def safest(
    lines: Sequence[Line],
    redeal: Callable[[], Game],
    instinct: Instinct,
    judge: Judge,
    budget: int,
    *,
    replies: bool,
) -> Line:
    """The line that does best, as far as can be found in about `budget` steps. `lines` come best first."""
    if abs(lines[0].value) > WIN / 2:
        return lines[0]
    rivals = [line for line in lines if line.value > lines[0].value - _CLOSE]
    found = {index: [_prospects(line.value)] for index, line in enumerate(rivals)}
    settled: set[int] = set()  # the lines that luck has no say in
    for rounds in range(1, _MOST_REDEALS + 1):
        if len(found) == 1 or settled.issuperset(found) or budget <= 0:
            break
        guess = redeal()
        for index in found.keys() - settled:
            game, steps = guess.copy(), rivals[index].steps
            budget -= _play_turn(game, steps, instinct)
            value, effort = judge.value(game, steps)
            value, budget = _prospects(value), budget - effort
            if replies:
                budget -= _play_turn(later := game.copy(), (), instinct)
                value = (value + _prospects(judge.after_reply(game, later))) / 2
            elif isclose(value, found[index][0]):
                settled.add(index)
            found[index].append(value)
        least = max(map(fmean, found.values())) - _STILL_CLOSE / rounds**0.5
        found = {index: values for index, values in found.items() if fmean(values) > least}
    return rivals[max(found, key=lambda index: fmean(found[index]))]


def _prospects(value: float) -> float:
    return _SURE * tanh(value / _SURE)


def _play_turn(game: Game, steps: Sequence[Step], instinct: Instinct) -> int:
    """Play the turn by these steps, and by instinct where they do not fit. Say how many choices that took."""
    turn, views, left = game.turn, (LiveView(game, 0), LiveView(game, 1)), list(steps)
    for spent in range(LONGEST_LINE):
        decision = game.decision
        if decision is None or (game.turn > turn and decision.kind in ("house", "move")):
            return spent
        planned = left[0].option_in(decision) if left and game.turn == turn else None
        if planned is not None:
            del left[0]
        game.choose(planned or instinct.choose(decision, views[decision.player]))
    return LONGEST_LINE
