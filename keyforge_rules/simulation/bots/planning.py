"""Planning the rest of a turn, by playing it out in a redeal and trying changes to the best lines so far."""

from __future__ import annotations

from bisect import bisect, insort
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf, log
from typing import NamedTuple

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.changes import Change, Changes, Traits
from keyforge_rules.simulation.bots.instinct import Instinct, is_idle
from keyforge_rules.simulation.bots.judging import Judge
from keyforge_rules.simulation.bots.lines import LONGEST_LINE, Line, Step, gist_of, position_of
from keyforge_rules.simulation.bots.outlook import Outlook
from keyforge_rules.simulation.bots.scene import WIN
from keyforge_rules.simulation.live_view import LiveView

_BETTER = 0.05  # a change must gain this much, since instinct knows of things that the valuation does not
_GREED, _GREED_AT_STAKE = 0.7, 0.1  # by how much a change ranks lower for each æmber that its line is behind
_LIKELIEST = -3.7  # about the highest that a change ranks
_DEFICITS = 0.01, 0.3, 0.8, 1.6, 3.0  # behind the best line of its house, as traits of a change
_GAINS = 0.01, 0.6, 2.0  # that the house's line has made so far, likewise
_RIVAL = 6.0  # a house is tried if its forecast is within this of the best


class Trial(NamedTuple):
    """A change that was tried: its `traits`, its `gain` over the best line of its house, and its `steps`."""

    traits: Traits
    gain: float
    steps: int


class Planner:
    """Looks for the best line in one redeal, until it has made `budget` choices or has no more ideas.

    Its `judge` values positions by the `outlook`, if there is one. Its `trials` are there to learn from.
    """

    def __init__(
        self, game: Game, player: int, instinct: Instinct, budget: int, outlook: Outlook | None = None
    ) -> None:
        self._game, self._player, self._instinct = game, player, instinct
        self._turn = game.turn
        self.judge = Judge(game, player, instinct.valuation, outlook)
        self._changes = Changes(instinct)
        self._junctures: dict[Hashable, float] = {}  # with the value of the best line through each
        self._values: set[float] = set()
        self.budget = budget
        self.trials: list[Trial] = []

    def first_lines(self, stake: float | None) -> list[Line]:
        """Instinct's line for each house that is worth trying, or its only one."""
        decision = self._game.decision
        assert decision is not None
        if decision.kind != "house":
            return [self._played_out(self._game.copy(), [], [])]
        scores = self._instinct.scores(decision, LiveView(self._game, self._player))
        lines: list[Line] = []
        for score, option in sorted(zip(scores, decision.options, strict=True), key=lambda pair: -pair[0]):
            if score > max(scores) - _RIVAL if stake is None else all(line.value < stake for line in lines):
                lines.append(self.line_of_house(option))
        return lines

    def line_of_house(self, house: Option) -> Line:
        """Instinct's line once this house is chosen."""
        game = self._game.copy()
        assert game.decision is not None
        step = Step(None, game.decision, house)
        game.choose(house)
        return self._played_out(game, [step], [])

    def improved(self, lines: Sequence[Line], stake: float | None, least_gain: float = 0) -> list[Line]:
        """The best line that comes of each of these, the best first. The likeliest changes are tried first.

        The search ends when none promises the `least_gain` for each step. If the game is at `stake`, it is
        for a line of that value, and strays further to find it.
        """
        best, order, weigh = list(lines), count(), self._instinct.valuation.weigh_traits
        enough, greed = (WIN, _GREED) if stake is None else (stake, _GREED_AT_STAKE)
        least = log(least_gain) if least_gain else -inf
        waiting: list[tuple[float, int, int, Line | Change]] = []

        def wait(house: int, idea: Line | Change, traits: Traits) -> None:
            """Queue a change to be tried, or a line to have its changes listed."""
            odds = weigh(traits) + (_LIKELIEST if isinstance(idea, Line) else 0)
            heappush(waiting, (-odds - greed * best[house].value, next(order), house, idea))

        def standing(house: int, line: Line) -> Traits:
            """The traits that all changes to this line share."""
            behind = 0 if stake is not None else bisect(_DEFICITS, best[house].value - line.value)
            gained = bisect(_GAINS, best[house].value - lines[house].value)
            repeat = ["change to a repeat"] * line.repeat
            return f"change behind by {behind}", f"change after gain {gained}", *repeat

        for house, line in enumerate(best):
            wait(house, line, ())
        while waiting and self.budget > 0 and (top := max(line.value for line in best)) < enough:
            rank, _, house, idea = heappop(waiting)
            if -rank - greed * top < least:
                break
            if isinstance(idea, Line):
                traits = standing(house, idea)
                for change in self._changes.to(idea):
                    wait(house, change, change.traits + traits + self._changes.experience(change))
            elif not self._changes.is_tried(idea):
                traits = idea.traits + standing(house, idea.line) + self._changes.experience(idea)
                if -weigh(traits) - greed * best[house].value > rank + _BETTER:  # more is known by now
                    wait(house, idea, traits)
                    continue
                budget, line = self.budget, self._with(idea)
                self.trials.append(Trial(traits, line.value - best[house].value, budget - self.budget))
                if line.value > best[house].value + _BETTER and not line.repeat:
                    best[house] = line
                wait(house, line, standing(house, line))
        return sorted(best, key=lambda line: -line.value)

    def _with(self, change: Change) -> Line:
        """The line with this change, which keeps the later changes that still apply."""
        step, steps = change.step, change.line.steps
        assert step.game is not None
        game = step.game.copy()
        game.choose(change.option)
        self.budget -= 1
        changed = step._replace(option=change.option, instead_of=step.instead_of or step.option)
        kept = [later for later in steps[change.at + 1 :] if later.instead_of]
        line = self._played_out(game, [*steps[: change.at], changed], kept)
        self._changes.note(change, line)
        return line

    def _played_out(self, game: Game, steps: list[Step], kept: list[Step]) -> Line:
        """Play on until the opponent is to choose a house, or to a juncture of an earlier line.

        Instinct chooses, unless one of the changes to be `kept` overrules it.
        """
        player, views = self._player, (LiveView(game, 0), LiveView(game, 1))
        made = sorted([gist_of(step.option) for step in steps if _is_telling(step.decision)])
        for _ in range(LONGEST_LINE):
            decision = game.decision
            if decision is None or (game.turn > self._turn and decision.kind in ("house", "move")):
                break
            if decision.player != player or game.turn > self._turn:
                option = self._instinct.choose(decision, views[decision.player])
            else:
                juncture = None
                if decision.kind == "move" and len(decision.options) > 1:
                    juncture = position_of(views[player].snapshot(), player), *made
                    if juncture in self._junctures:
                        return self._noted(Line(self._junctures[juncture], tuple(steps), repeat=True))
                option, instead_of = self._instinct.choose(decision, views[player]), None
                if change := next((step for step in kept if step.overrules(decision, option)), None):
                    kept = [step for step in kept if step is not change]
                    option, instead_of = change.option, option
                is_open = len(decision.options) > 1 and not is_idle(decision)
                steps.append(Step(game.copy() if is_open else None, decision, option, instead_of, juncture))
                if _is_telling(decision):
                    insort(made, gist_of(option))
            game.choose(option)
            self.budget -= 1
        value, effort = self.judge.value(game, steps)
        self.budget -= effort
        return self._noted(Line(value, tuple(steps), repeat=round(value, 6) in self._values))

    def _noted(self, line: Line) -> Line:
        self._values.add(round(line.value, 6))
        for step in line.steps:
            if step.juncture is not None:
                self._junctures[step.juncture] = max(self._junctures.get(step.juncture, -inf), line.value)
        return line


def _is_telling(decision: Decision) -> bool:
    """Whether its answer may matter in a way that no position shows."""
    return decision.kind not in ("place", "order")
