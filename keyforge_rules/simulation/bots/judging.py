"""Valuing the positions that the lines of one turn lead to, with no more work than each deserves."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import inf

from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.lines import Step, position_of
from keyforge_rules.simulation.bots.outlook import Forecasts, Outlook
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import Scene
from keyforge_rules.simulation.bots.valuation import Valuation

_EXTRA_TURN = 6.0
_HOPELESS = 1.0  # a position that the valuation puts so far behind the best of its house gets no outlook
_VALUATION_STEPS, _OUTLOOK_STEPS = 1, 4  # that could be taken in the time of each


class Judge:
    """Values the ends of the player's turn in this `game`, by the `outlook` if there is one."""

    def __init__(self, game: Game, player: int, valuation: Valuation, outlook: Outlook | None) -> None:
        self._player, self._turn, self._valuation, self._outlook = player, game.turn, valuation, outlook
        side = game.view(player).sides[player]
        self._known = {card.id for card in (*side.hand, *side.archives) if card is not None}
        self._values: dict[Hashable, float] = {}
        self._forecasts: Forecasts = {}
        self._best: dict[Option | None, tuple[float, float]] = {}  # of each house: outlook, and valuation

    def value(self, game: Game, steps: Sequence[Step]) -> tuple[float, int]:
        """The value of the position that the steps led to, and the work of finding it, in steps."""
        view, effort = game.view(None if self._outlook else self._player), 0
        position = position_of(view, self._player)
        if position not in self._values:
            house = steps[0].option if steps and steps[0].decision.kind == "house" else None
            value, effort = self._anew(self._valuation.scene(view, self._player), house)
            again = view.winner is None and view.turn > self._turn and view.active == self._player
            self._values[position] = value + _EXTRA_TURN * again
        return self._values[position] + sum(map(_worth_afterwards, steps)), effort

    def after_reply(self, before: Game, after: Game) -> float:
        """The value that is left once the opponent has had a turn. The cards kept count as `before`."""
        valuation, player = self._valuation, self._player
        scene = valuation.scene(before.view(player), player)
        kept = valuation.keeping(scene, [card for card in scene.hand if card.id in self._known])
        return kept - valuation.value(valuation.scene(after.view(1 - player), 1 - player), ())

    def _anew(self, scene: Scene, house: Option | None) -> tuple[float, int]:
        rough = self._valuation.value(scene, self._known)
        if self._outlook is None or scene.view.winner is not None:
            return rough, _VALUATION_STEPS
        best, roughly = self._best.get(house, (-inf, -inf))
        if rough < roughly - _HOPELESS:
            return best + rough - roughly, _VALUATION_STEPS
        value = self._outlook.value(scene, self._known, self._forecasts)
        self._best[house] = max((best, roughly), (value, rough))
        return value, _VALUATION_STEPS + _OUTLOOK_STEPS


def _worth_afterwards(step: Step) -> float:
    card = step.option.card
    return 0 if card is None else profile_of(card.card).afterwards.get(step.option.action, 0)
