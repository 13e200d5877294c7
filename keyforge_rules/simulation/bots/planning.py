"""Planning the rest of a turn, by playing it out in a redeal and trying changes to the best line so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.instinct import Instinct, is_idle
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import WIN
from keyforge_rules.simulation.live_view import LiveView

LONGEST_LINE = 150  # decisions: some cards can go round for ever
_BETTER = 0.05  # a change must gain this much, since instinct knows of things that the valuation does not
_TIRING = 0.04  # a line ranks this much lower for each change to it that has been tried
_DETOUR = 0.8  # and this much lower if it is no better than the line that it came from
_REORDERING = 2.0  # and lower again if it only puts the choices of another in a new order
_GREED_AT_STAKE = 0.15
_EXTRA_TURN = 6.0
_RIVAL = 5.0  # a house is tried if its forecast is within this of the best
_SAME_MOVE = 0.5  # the doubt that is added for each other moment at which a move is tried first
_MOST_TARGETS = 4  # of the other options of a decision within a move
_WAYS = frozenset({"reap", "fight", "action", "omni"})
# The doubts follow how much each kind of change was found to gain for the steps that it took.
_DOUBTS = {"card": 1.2, "place": 5.0}


class Step(NamedTuple):
    """One of the planner's choices, with the `game` as it was before, if there was another option.

    A `changed` one is not instinct's.
    """

    game: Game
    decision: Decision
    option: Option
    changed: bool

    def is_like(self, decision: Decision) -> bool:
        """Whether another game has come to this same decision. Its cards' ids may differ."""
        mine = self.decision
        asks_alike = (mine.kind, mine.purpose) == (decision.kind, decision.purpose)
        return asks_alike and list(map(_without_id, mine.options)) == list(map(_without_id, decision.options))

    def option_in(self, decision: Decision) -> Option | None:
        """The same choice in another game, if it is on offer there."""
        if self.is_like(decision):
            return decision.options[self.decision.options.index(self.option)]
        if self.option.action == "end turn" or self.decision.purpose != decision.purpose:
            return None
        return next((one for one in decision.options if _without_id(one) == _without_id(self.option)), None)


class Line(NamedTuple):
    """A way to play the rest of the turn, and the value of the position that it leads to."""

    value: float
    steps: tuple[Step, ...]


class Planner:
    """Looks for the best line in one redeal, until it has made `budget` choices or has no more ideas."""

    def __init__(self, game: Game, player: int, instinct: Instinct, budget: int) -> None:
        self._game, self._player, self._instinct = game, player, instinct
        self._turn = game.turn
        side = game.view(player).sides[player]
        self._known = {card.id for card in (*side.hand, *side.archives) if card is not None}
        self._tried: set[tuple[int, ...]] = set()
        self.budget = budget

    def best_lines(self, stake: float | None) -> list[Line]:
        """The best line found for each house that was tried, or the only one, the best first.

        If the game is at `stake`, the search is for a line of that value, and strays further to find it.
        """
        decision = self._game.decision
        assert decision is not None
        if decision.kind != "house":
            return self.improved([self.line(self._game, (), None)], stake)
        scores = self._instinct.scores(decision, LiveView(self._game, self._player))
        lines: list[Line] = []
        for score, option in sorted(zip(scores, decision.options, strict=True), key=lambda pair: -pair[0]):
            if score > max(scores) - _RIVAL if stake is None else all(line.value < stake for line in lines):
                lines.append(self.line(self._game, (), option))
        return self.improved(lines, stake)

    def improved(self, best: list[Line], stake: float | None) -> list[Line]:
        """Best-first search: the line that ranks highest has its next change tried."""
        enough, greed = (WIN, 1.0) if stake is None else (stake, _GREED_AT_STAKE)
        order, seen = count(), set(map(_outcome, best))
        waiting = sorted(
            (-greed * line.value, next(order), house, line, self._changes(line))
            for house, line in enumerate(best)
        )
        while waiting and self.budget > 0 and max(line.value for line in best) < enough:
            rank, _, house, parent, changes = heappop(waiting)
            line = next(changes, None)
            if line is None:
                continue
            heappush(waiting, (rank + _TIRING, next(order), house, parent, changes))
            if line.value > best[house].value + _BETTER:
                best[house] = line
            detour = _DETOUR * (line is not best[house]) + _REORDERING * (_outcome(line) in seen)
            seen.add(_outcome(line))
            heappush(waiting, (greed * (detour - line.value), next(order), house, line, self._changes(line)))
        return sorted(best, key=lambda line: -line.value)

    def _changes(self, line: Line) -> Iterator[Line]:
        """Lines that differ from this one in one choice, and go on by instinct; the likeliest first."""
        ideas = [
            (doubt, index, option)
            for index, step in enumerate(line.steps)
            for doubt, option in self._alternatives(step, line.steps[index + 1 :])
        ]
        seen, ranked = Counter[Option](), []
        for doubt, index, option in sorted(ideas, key=lambda idea: idea[:2]):
            ranked.append((doubt + _SAME_MOVE * seen[option], index, option))
            seen[option] += line.steps[index].decision.kind == "move"
        for _, index, option in sorted(ranked, key=lambda idea: idea[:2]):
            before = line.steps[:index]
            if (*_path(before), line.steps[index].decision.options.index(option)) not in self._tried:
                kept = [step for step in line.steps[index + 1 :] if step.changed]
                yield self.line(line.steps[index].game, before, option, kept)

    def _alternatives(self, step: Step, later: Sequence[Step]) -> Iterator[tuple[float, Option]]:
        """The step's other options, each with a number that is lower if it is more worth trying."""
        decision, chosen = step.decision, step.option
        if decision.kind == "house" or len(decision.options) == 1 or is_idle(decision):
            return
        view = LiveView(step.game, self._player)
        if decision.kind == "move":
            for option in decision.options:
                if (
                    option.card == chosen.card
                    and option != chosen
                    and {option.action, chosen.action} <= _WAYS
                ):
                    made, other = self._instinct.gains((chosen, option), view)
                    yield min(0.5 + 1.5 * max(made - other, 0), 4), option
                elif option != chosen:
                    yield _doubt_of_move(option, chosen, later), option
            return
        scores = self._instinct.scores(decision, view)
        ranked = sorted(zip(scores, decision.options, strict=True), key=lambda pair: -pair[0])
        others = [option for _, option in ranked if option != chosen][:_MOST_TARGETS]
        for rank, option in enumerate(others):
            yield _DOUBTS.get(decision.kind, 2.0) + 0.6 * rank, option

    def line(
        self, start: Game, before: tuple[Step, ...], first: Option | None, kept: Sequence[Step] = ()
    ) -> Line:
        """Take the `first` option, if any, and play by instinct until the opponent is to choose a house.

        Where one of the changes to be `kept` applies, it overrules instinct.
        """
        game, steps = start.copy(), list(before)
        views, path = (LiveView(game, 0), LiveView(game, 1)), _path(before)
        for _ in range(LONGEST_LINE):
            decision = game.decision
            if decision is None or (game.turn > self._turn and decision.kind in ("house", "move")):
                break
            option = first or self._instinct.choose(decision, views[decision.player])
            change = (
                None if first else next((step for step in kept if _overrules(step, decision, option)), None)
            )
            if change is not None:
                kept = [step for step in kept if step is not change]
                option = change.option
            if decision.player == self._player and game.turn == self._turn:
                path = (*path, decision.options.index(option))
                self._tried.add(path)
                before_it = game.copy() if len(decision.options) > 1 else start
                steps.append(Step(before_it, decision, option, bool(first or change)))
            game.choose(option)
            first = None
            self.budget -= 1
        valuation, view = self._instinct.valuation, game.view(self._player)
        value = valuation.value(valuation.scene(view, self._player), self._known)
        again = view.winner is None and view.turn > self._turn and view.active == self._player
        return Line(value + _EXTRA_TURN * again + sum(map(_worth_afterwards, steps)), tuple(steps))


def _worth_afterwards(step: Step) -> float:
    card = step.option.card
    return 0 if card is None else profile_of(card.card).afterwards.get(step.option.action, 0)


def _path(steps: Sequence[Step]) -> tuple[int, ...]:
    """The numbers of the options taken, which tell one line from all others."""
    return tuple([step.decision.options.index(step.option) for step in steps])


def _outcome(line: Line) -> tuple[float, frozenset[object]]:
    return line.value, frozenset([step.option[:3] for step in line.steps if step.decision.kind != "place"])


def _overrules(change: Step, decision: Decision, instinctive: Option) -> bool:
    """Whether it is another answer to the same question, or another move with the same card."""
    if change.option not in decision.options:
        return False
    if decision.kind == "move":
        return change.option.card == instinctive.card
    return change.decision.purpose == decision.purpose and change.decision.source == decision.source


def _without_id(option: Option) -> tuple[object, ...]:
    return option.action, option.card and option.card.card, option.value


def _doubt_of_move(option: Option, chosen: Option, later: Sequence[Step]) -> float:
    """A card that was left out is likelier to matter than another order."""
    if option.card is None:
        return 2.5 if option.action == "raise tide" or chosen.action == "discard" else 6
    profile = profile_of(option.card.card)
    if option.card == chosen.card:
        if option.action != "discard":
            return 0.3
        return 5.5 if "play" in profile.sure else 2.5
    moves = (step.option for step in later if step.decision.kind == "move")
    made = next((move for move in moves if move.card == option.card), None)
    if made is None:
        return 0.5 if option.action == "play" else 1.2 if chosen.action in ("end turn", "discard") else 3
    if option.action == "discard" or (option.action == chosen.action == "reap"):
        return 6
    if option != made:
        return 2 if option.action in ("fight", "play") else 4
    if option.action != "play":
        return 3.5
    both = "play" in profile.effects and chosen.card and chosen.action in profile_of(chosen.card.card).effects
    return 1.4 if both else 3
