"""Choosing among a few good lines by playing each on through the opponent's reply, in several redeals.

That shows what the value of a position cannot: how lucky a line's draws were, what the opponent can do to
it, and what lasting effects keep them from doing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import tanh

from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.planning import LONGEST_LINE, Line
from keyforge_rules.simulation.bots.scene import WIN
from keyforge_rules.simulation.live_view import LiveView

_CLOSE = 3.0  # lines further behind than this are out
_STILL_CLOSE = 1.7  # and the gap narrows from this as more is known
_OWN_VALUE_COUNTS = 3  # as so many replies
_SURE = 12.0  # a lead of about this much wins, so that more counts for ever less


def safest(lines: Sequence[Line], redeal: Callable[[], Game], instinct: Instinct, budget: int) -> Line:
    """The line that does best, as far as can be found in about `budget` choices. `lines` come best first."""
    if abs(lines[0].value) > WIN / 2:
        return lines[0]
    rivals = [line for line in lines if line.value > lines[0].value - _CLOSE]
    totals = {index: _OWN_VALUE_COUNTS * _prospects(line.value) for index, line in enumerate(rivals)}
    rounds = _OWN_VALUE_COUNTS
    while len(totals) > 1 and budget > 0:
        guess, rounds = redeal(), rounds + 1
        for index in totals:
            value, spent = _after_reply(rivals[index], guess.copy(), instinct)
            totals[index] += _prospects(value)
            budget -= spent
        least = max(totals.values()) - _STILL_CLOSE * (_OWN_VALUE_COUNTS * rounds) ** 0.5
        totals = {index: total for index, total in totals.items() if total > least}
    return rivals[max(totals, key=totals.__getitem__)]


def _prospects(value: float) -> float:
    return _SURE * tanh(value / _SURE)


def _after_reply(line: Line, game: Game, instinct: Instinct) -> tuple[float, int]:
    """The value for the line's player once the opponent has had a turn, and how many choices that took."""
    player, turn, steps = line.steps[0].decision.player, game.turn, list(line.steps)
    views, valuation = (LiveView(game, 0), LiveView(game, 1)), instinct.valuation
    held = {card.id for card in views[player].sides[player].hand if card is not None}
    spent = 0
    while (decision := game.decision) and spent < 2 * LONGEST_LINE:
        if game.turn > turn + 1 and decision.kind in ("house", "move"):
            break
        planned = steps[0].option_in(decision) if steps and game.turn == turn else None
        if planned is not None:
            del steps[0]
        game.choose(planned or instinct.choose(decision, views[decision.player]))
        spent += 1
    scene = valuation.scene(game.view(player), player)
    kept = valuation.keeping(scene, [card for card in scene.hand if card.id in held])
    value = kept - valuation.value(valuation.scene(game.view(1 - player), 1 - player), ())
    return value, spent
