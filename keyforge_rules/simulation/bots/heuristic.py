"""Our two thinking bots. Both play by instinct, and try turns out in redeals as far as their budgets go."""

from __future__ import annotations

from random import Random

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.simulation.bots.forecast import WIN
from keyforge_rules.simulation.bots.instinct import END_TURN, Instinct
from keyforge_rules.simulation.bots.planning import Planner, Step
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import KEYS_TO_WIN
from keyforge_rules.simulation.bots.valuation import learnt_valuation
from keyforge_rules.simulation.live_view import LiveView

_MOST_MOVES = 120  # in a turn: some cards can go round for ever


class HeuristicBot:
    """Plays by forecasts of what each card's text would do, priced by weights that self-play has learnt.

    It plans only a turn in which the game may be won, or must be saved. The seed is for its redeals.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed).random
        self._instinct = Instinct(learnt_valuation())
        self._plan: list[Step] = []
        self._turn = self._moves = self._budget = 0
        self._enough = WIN

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best."""
        if decision.kind in ("house", "move"):
            if view.turn != self._turn:
                self._turn, self._moves, self._plan = view.turn, 0, []
                self._budget, self._enough = self._effort(view)
            self._moves += 1
            if self._moves > _MOST_MOVES and END_TURN in decision.options:
                return END_TURN
        if self._plan and not self._plan[0].is_like(decision):
            self._plan = []
        if not self._plan and self._budget > 0 and len(decision.options) > 1 and view.turn == self._turn:
            self._make_plan(view)
        if not self._plan:
            return self._instinct.choose(decision, view)
        step = self._plan.pop(0)
        return decision.options[step.decision.options.index(step.option)]

    def _make_plan(self, view: LiveView) -> None:
        """A third of the budget is kept back, for when a card that is drawn upsets the plan."""
        guess = view.redeal(seed=int(self._random() * 2**53), log=False)
        kept = self._budget // 3
        planner = Planner(guess, view.player, self._instinct, self._budget - kept)
        self._plan = list(planner.best_line(enough=self._enough).steps)
        self._budget = kept + planner.budget

    def _effort(self, view: LiveView) -> tuple[int, float]:
        """The steps to spend on planning this turn, and the value of a line that is good enough."""
        own, enemy = view.sides[view.player], view.sides[1 - view.player]
        last = KEYS_TO_WIN - 1
        threatened = len(enemy.keys) >= last and enemy.amber >= enemy.key_cost
        if not threatened and len(own.keys) < last:
            return 0, WIN
        cards = [card for card in (*own.hand, *own.archives, *own.battleline, *own.artifacts) if card]
        profiles = [profile_of(card.card) for card in cards]
        if len(own.keys) >= last and any(profile.forges for profile in profiles):
            return 150, WIN
        if threatened and any(profile.controls_amber for profile in profiles):
            return 120, -WIN / 2
        return 0, WIN


class SearchBot(HeuristicBot):
    """Plans each turn in a redeal of what it cannot see, making up to `steps` choices there.

    It spends three times as many when either player is one key from winning and in reach of it.
    """

    def __init__(self, seed: int = 0, *, steps: int = 300) -> None:
        super().__init__(seed)
        self._steps = steps

    def _effort(self, view: LiveView) -> tuple[int, float]:
        decisive = any(
            len(side.keys) >= KEYS_TO_WIN - 1 and side.amber >= side.key_cost - 3 * (player == view.player)
            for player, side in enumerate(view.sides)
        )
        return self._steps * (3 if decisive else 1), WIN
