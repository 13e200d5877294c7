"""Choosing among a few good lines by playing each on through the opponent's reply, in several redeals.

That shows what the value of a position cannot: how lucky a line's draws were, what the opponent can do to
it, and what lasting effects keep them from doing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.planning import LONGEST_LINE, Line
from keyforge_rules.simulation.live_view import LiveView

_CLOSE = 2.5  # lines further behind than this are out, and the gap narrows as more is known
_OWN_VALUE_COUNTS = 3  # as so many replies
_WIDEST = 15.0  # of a value: a win in one redeal must not outweigh all else


def safest(lines: Sequence[Line], redeal: Callable[[], Game], instinct: Instinct, budget: int) -> Line:
    """The line that does best, as far as can be found in about `budget` choices. `lines` come best first."""
    totals = {index: _OWN_VALUE_COUNTS * line.value for index, line in enumerate(lines)}
    rounds = _OWN_VALUE_COUNTS
    while True:
        best = max(totals.values())
        close = _CLOSE * (_OWN_VALUE_COUNTS * rounds) ** 0.5
        totals = {index: total for index, total in totals.items() if total > best - close}
        if len(totals) == 1 or budget <= 0:
            return lines[max(totals, key=totals.__getitem__)]
        guess, rounds = redeal(), rounds + 1
        for index in totals:
            value, spent = _after_reply(lines[index], guess.copy(), instinct)
            totals[index] += value
            budget -= spent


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
    return min(max(value, -_WIDEST), _WIDEST), spent
