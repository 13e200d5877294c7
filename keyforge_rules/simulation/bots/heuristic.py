"""Our two thinking bots. Both play by instinct, and try turns out in redeals as far as their budgets go."""

from __future__ import annotations

from functools import partial
from random import Random

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.view import SideView
from keyforge_rules.simulation.bots.instinct import END_TURN, Instinct
from keyforge_rules.simulation.bots.lines import Line, Step
from keyforge_rules.simulation.bots.outlook import Outlook, learnt_outlook
from keyforge_rules.simulation.bots.planning import Planner
from keyforge_rules.simulation.bots.profiles import Profile, profile_of
from keyforge_rules.simulation.bots.replies import safest
from keyforge_rules.simulation.bots.scene import KEY_COST, WIN, keys_needed
from keyforge_rules.simulation.bots.valuation import learnt_valuation
from keyforge_rules.simulation.live_view import LiveView

_STEPS_AT_STAKE = 48
_MOST_CARDS = 10  # in play and in hand: among more, so few steps seldom find anything, and each is slow
_LONGEST_PLAN = 5  # times the usual steps
_LEAST_GAIN = 0.4  # in æmber, that a change must promise for as many steps as are usual
_MOST_MOVES = 120  # in a turn: some cards can go round for ever


class HeuristicBot:
    """Plays by forecasts of what each card's text would do, priced by weights that self-play has learnt.

    It plans only a turn that may win or must save the game, if few cards are about.
    The seed is for its redeals.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed).random
        self._instinct = Instinct(learnt_valuation())
        self._outlook: Outlook | None = None
        self._plan: list[Step] = []
        self._turn = self._moves = self._budget = 0
        self._stake: float | None = None

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best."""
        if decision.kind in ("house", "move"):
            if view.turn != self._turn:
                self._turn, self._moves, self._plan = view.turn, 0, []
                self._stake = _stake(view)
                self._budget = self._effort(view)
            self._moves += 1
            if self._moves > _MOST_MOVES and END_TURN in decision.options:
                return END_TURN
        if self._plan and not self._plan[0].is_like(decision):
            self._plan = []
        if not self._plan and self._budget > 0 and len(decision.options) > 1 and view.turn == self._turn:
            self._make_plan(view)
        if not self._plan:
            return self._instinct.choose(decision, view)
        return self._plan.pop(0).option_in(decision) or decision.options[0]

    def _make_plan(self, view: LiveView) -> None:
        """A third of the budget is kept back, for when a card that is drawn upsets the plan."""
        kept = self._budget // 3
        planner = Planner(self._redeal(view), view.player, self._instinct, self._budget - kept, self._outlook)
        self._plan = list(self._best_line(planner, view).steps)
        self._budget = kept + planner.budget

    def _redeal(self, view: LiveView) -> Game:
        return view.redeal(seed=int(self._random() * 2**53), log=False)

    def _best_line(self, planner: Planner, view: LiveView) -> Line:
        return planner.improved(planner.first_lines(self._stake), self._stake)[0]

    def _effort(self, view: LiveView) -> int:
        """The steps to spend on planning this turn."""
        if self._stake is None or not (self._stake == WIN or _may_stop_a_key(view)):
            return 0
        cards = sum([len(side.battleline) + len(side.artifacts) for side in view.sides])
        return _STEPS_AT_STAKE if cards + len(view.sides[view.player].hand) <= _MOST_CARDS else 0


class SearchBot(HeuristicBot):
    """Plans each turn in a redeal of what it cannot see, in about `steps` steps on average.

    A step is a choice, or as much other work. A turn gets more of them the more its changes promise. It may
    take as many again to try the best houses in other redeals.
    """

    def __init__(self, seed: int = 0, *, steps: int = 200) -> None:
        super().__init__(seed)
        self._steps, self._outlook = steps, learnt_outlook()

    def _effort(self, view: LiveView) -> int:
        return self._steps * _LONGEST_PLAN

    def _best_line(self, planner: Planner, view: LiveView) -> Line:
        lines = planner.first_lines(self._stake)
        if self._stake is not None:  # once the game is saved, the rest of the turn matters too
            lines = planner.improved(lines, self._stake)
        lines = planner.improved(lines, None, _LEAST_GAIN / self._steps)
        late = any(keys_needed(side) == 1 for side in view.sides)
        redeal = partial(self._redeal, view)
        return safest(lines, redeal, self._instinct, planner.judge, self._steps, replies=late)


def _stake(view: LiveView) -> float | None:
    """The value of a line that wins this turn, or else that saves the game, if either is in question."""
    own, enemy = view.sides[view.player], view.sides[1 - view.player]
    if keys_needed(own) == 1 and any(profile.forges for profile in _at_hand(own)):
        return WIN
    if keys_needed(enemy) > 1:
        return None
    return -WIN / 2 if enemy.amber + _spendable(enemy) >= enemy.key_cost else None


def _may_stop_a_key(view: LiveView) -> bool:
    """Whether the player has a card that takes æmber, or the opponent's key depends on a card in play."""
    own, enemy = view.sides[view.player], view.sides[1 - view.player]
    altered = (own.key_cost, enemy.key_cost) != (KEY_COST, KEY_COST) or enemy.amber < enemy.key_cost
    return altered or any(profile.controls_amber for profile in _at_hand(own))


def _at_hand(side: SideView) -> list[Profile]:
    """The cards that the player might play or use this turn, and those that their tokens hide."""
    held = [card for card in (*side.hand, *side.archives, *side.battleline, *side.artifacts) if card]
    cards = [
        card for one in held for card in (one.card, one.hidden, *(up.card for up in one.upgrades)) if card
    ]
    profiles = [profile_of(card) for card in cards]
    if any(tag.kind == "recursion" for profile in profiles for tag in profile.tags):
        profiles += [profile_of(one.card) for one in side.discard]
    return profiles


def _spendable(side: SideView) -> int:
    """At most how much æmber the player can spend from cards."""
    cards = side.battleline + side.artifacts
    spends = any(tag.kind == "spend" for card in cards for tag in profile_of(card.card).tags)
    return spends * sum([card.amber for card in cards])
