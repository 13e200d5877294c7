"""Planning the rest of a turn, by playing it out in a redeal and trying changes to the best line so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.forecast import WIN
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.live_view import LiveView

_LONGEST_LINE = 150  # decisions: some cards can go round for ever
_BETTER = 0.05  # a change must gain this much, since instinct knows of things that the valuation does not
_MOST_TARGETS = 4  # of the other options of a decision within a move


class Step(NamedTuple):
    """One of the planner's own choices, with the `game` as it was before."""

    game: Game
    decision: Decision
    option: Option

    def is_like(self, decision: Decision) -> bool:
        """Whether the real game has come to this decision. Its cards' ids may differ from a redeal's."""
        return _without_ids(decision) == _without_ids(self.decision)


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
        self._tried: set[tuple[object, ...]] = set()
        self.budget = budget

    def best_line(self, *, enough: float = WIN) -> Line:
        """The best line found. The search stops early at one whose value is `enough`."""
        decision = self._game.decision
        assert decision is not None
        if decision.kind != "house":
            return self._improved([self._line(self._game, (), None)], enough)
        scores = self._instinct.scores(decision, LiveView(self._game, self._player))
        lines: list[Line] = []
        for score, option in sorted(zip(scores, decision.options, strict=True), key=lambda pair: -pair[0]):
            if not lines or (
                self.budget > 0 and lines[-1].value < enough and self._may_rival(lines, score, scores)
            ):
                lines.append(self._line(self._game, (), option))
        return self._improved(lines, enough)

    def _may_rival(self, lines: Sequence[Line], score: float, scores: Sequence[float]) -> bool:
        return max(line.value for line in lines) == -WIN or score > max(scores) - 5

    def _improved(self, lines: list[Line], enough: float) -> Line:
        """Climb from each line. The one that stands best gets the next try, until it has no ideas left."""
        climbs = {index: self._changes(line) for index, line in enumerate(lines)}
        failures = [0] * len(lines)
        while climbs and self.budget > 0 and max(line.value for line in lines) < enough:
            index = max(climbs, key=lambda index: lines[index].value - 0.1 * failures[index])
            line = next(climbs[index], None)
            if line is None:
                del climbs[index]
            elif line.value > lines[index].value + _BETTER:
                lines[index], climbs[index] = line, self._changes(line)
            else:
                failures[index] += 1
        return max(lines, key=lambda line: line.value)

    def _changes(self, line: Line) -> Iterator[Line]:
        """Lines that differ from this one in one choice, and go on by instinct; the likeliest first."""
        ideas = [
            (doubt, index, option)
            for index, step in enumerate(line.steps)
            for doubt, option in self._alternatives(step, line.steps[index + 1 :])
        ]
        for _, index, option in sorted(ideas, key=lambda idea: idea[:2]):
            before = line.steps[:index]
            key = (*(step.option[:3] for step in before), option[:3])
            if key not in self._tried:
                self._tried.add(key)
                yield self._line(line.steps[index].game, before, option)

    def _alternatives(self, step: Step, later: Sequence[Step]) -> Iterator[tuple[float, Option]]:
        """The step's other options, each with a number that is lower if it is more worth trying."""
        decision, chosen = step.decision, step.option
        if decision.kind == "house" or (decision.purpose == "forge" and decision.kind == "value"):
            return
        if decision.kind == "move":
            for option in decision.options:
                if option != chosen:
                    yield _doubt_of_move(option, chosen, later), option
            return
        scores = self._instinct.scores(decision, LiveView(step.game, self._player))
        ranked = sorted(zip(scores, decision.options, strict=True), key=lambda pair: -pair[0])
        others = [option for _, option in ranked if option != chosen][:_MOST_TARGETS]
        for rank, option in enumerate(others):
            yield (3.5 if decision.kind == "place" else 1.0) + 0.8 * rank, option

    def _line(self, start: Game, before: tuple[Step, ...], first: Option | None) -> Line:
        """Take the `first` option, if any, and play by instinct until the opponent is to choose a house."""
        game, steps = start.copy(), list(before)
        for _ in range(_LONGEST_LINE):
            decision = game.decision
            if decision is None or (game.turn > self._turn and decision.kind in ("house", "move")):
                break
            option = first or self._instinct.choose(decision, LiveView(game, decision.player))
            if decision.player == self._player and game.turn == self._turn:
                steps.append(Step(game.copy(), decision, option))
            game.choose(option)
            first = None
            self.budget -= 1
        valuation, view = self._instinct.valuation, game.view(self._player)
        value = valuation.value(valuation.scene(view, self._player), self._known)
        again = view.winner is None and view.turn > self._turn and view.active == self._player
        return Line(value + 6 * again, tuple(steps))


def _without_ids(decision: Decision) -> list[object]:
    options = [(option.action, option.card and option.card.card, option.value) for option in decision.options]
    return [decision.kind, decision.purpose, *options]


def _doubt_of_move(option: Option, chosen: Option, later: Sequence[Step]) -> float:
    """Another use of the same card is likelier to matter than another order."""
    if option.card is None:
        return 2.5 if option.action == "end turn" and chosen.action == "discard" else 5 if later else 1.5
    if option.card == chosen.card:
        plain = option.action == "discard" and option.card.card.type != "action"
        return 4 if plain else 0.5
    if all(step.option.card != option.card for step in later if step.decision.kind == "move"):
        return 1.5 if chosen.action in ("end turn", "discard") else 4
    if option.action == "discard" or (option.action == chosen.action == "reap"):
        return 6
    return 2 if any(step.option == option for step in later) else 3
