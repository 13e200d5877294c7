"""The changes that could be made to a line, and what is known of each before it is tried.

A change is described by its traits. Their weights add up to the logarithm of what such changes have gained
in self-play, for each step that it took to try them.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.lines import Line, Step, gist_of
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.live_view import LiveView

Traits = tuple[str, ...]
_MOST_TARGETS = 6  # of the other options of a decision within a move
_WAYS = frozenset({"reap", "fight", "action", "omni"})
_FROM_HAND = frozenset({"play", "attach", "discard"})
# Amounts are traits by the number of these bounds that they reach.
_GAPS = 0.005, 0.1, 0.4, 0.9, 1.8
_RESULTS = -1.5, -0.5, -0.01, 0.01, 0.4
_LENGTHS = 3, 6, 11, 20


class Change(NamedTuple):
    """Taking another `option` `at` one of the steps of a `line`."""

    line: Line
    at: int
    option: Option
    traits: Traits

    @property
    def step(self) -> Step:
        """The step as the line has it."""
        return self.line.steps[self.at]


class Changes:
    """Lists the changes to one player's lines, and remembers what came of those that were tried."""

    def __init__(self, instinct: Instinct) -> None:
        self._instinct = instinct
        self._tried: set[tuple[Game | None, Option]] = set()
        self._targets: dict[Game, list[tuple[float, Option]]] = {}
        self._results: dict[Hashable, str] = {}

    def to(self, line: Line) -> Iterator[Change]:
        """Those that have not been tried."""
        later: dict[int, str] = {}  # how each card is next played or used
        whole = f"change in a turn of length {bisect(_LENGTHS, len(line.steps) // 2)}"
        for index, step in reversed(list(enumerate(line.steps))):
            moves = step.decision.kind == "move"
            if step.game is not None:
                self._tried.add((step.game, step.option))
                length = f"change of length {bisect(_LENGTHS, len(line.steps) - index)}"
                others = self._moves(step, step.game, later) if moves else self._answers(step, step.game)
                yield from [
                    Change(line, index, option, (*traits, length, whole, "change"))
                    for option, traits in others
                ]
            if moves and step.option.card:
                later[step.option.card.id] = step.option.action

    def is_tried(self, change: Change) -> bool:
        """Whether another line has made it at the same step."""
        return (change.step.game, change.option) in self._tried

    def note(self, change: Change, line: Line) -> None:
        """Remember that the change led to this line."""
        self._tried.add((change.step.game, change.option))
        result = bisect(_RESULTS, line.value - change.line.value)
        same, similar = _likenesses(change)
        self._results[same] = f"change tried with result {result}"
        self._results[similar] = f"change like one with result {result}"

    def experience(self, change: Change) -> Traits:
        """What came of the same change to another line, or else of the same option at another step."""
        same, similar = _likenesses(change)
        found = self._results.get(same) or self._results.get(similar)
        return (found,) if found else ()

    def _moves(self, step: Step, game: Game, later: dict[int, str]) -> Iterator[tuple[Option, Traits]]:
        chosen, seen = step.option, set()
        view = LiveView(game, step.decision.player)
        ahead = f"change ahead of {chosen.action} {_sort_of(chosen)}"
        for option in step.decision.options:
            if (game, option) in self._tried:
                continue
            action, card = option.action, option.card
            if card is None:
                yield option, (f"change to {action}", f"change to {action} from {chosen.action}")
            elif card == chosen.card:
                traits: Traits = (
                    f"change to {action} {_sort_of(option)}",
                    f"change from {chosen.action} {_sort_of(chosen)}",
                )
                if {action, chosen.action} <= _WAYS:
                    made, other = self._instinct.gains((chosen, option), view)
                    traits += (f"change of use with gap {bisect(_GAPS, made - other)}",)
                yield option, traits
            elif (gist := gist_of(option)) not in seen or action in _WAYS:  # copies in a hand are alike
                seen.add(gist)
                made_later = later.get(card.id)
                fate = "left out" if made_later is None else "sooner" if made_later == action else "otherwise"
                yield option, (f"change {fate} {action} {_sort_of(option)}", ahead)

    def _answers(self, step: Step, game: Game) -> Iterator[tuple[Option, Traits]]:
        decision = step.decision
        if game not in self._targets:
            scores = self._instinct.scores(decision, LiveView(game, decision.player))
            gaps = [max(scores) - score for score in scores]
            self._targets[game] = sorted(zip(gaps, decision.options, strict=True), key=lambda pair: pair[0])
        kind = decision.kind
        purpose = f"change of {kind} to {decision.purpose}"
        for rank, (gap, option) in enumerate(self._targets[game][: _MOST_TARGETS + 1]):
            if (game, option) not in self._tried:
                traits = f"change of {kind}", purpose, f"change of {kind} with gap {bisect(_GAPS, gap)}"
                twin = option.card is not None and gist_of(option) == gist_of(step.option)
                yield option, (*traits, "change to a twin" if twin else f"change to rank {min(rank, 4)}")


def _sort_of(move: Option) -> str:
    """What sort of ability the move sets off, or for a discard forgoes."""
    if move.card is None:
        return "plain"
    profile, timing = profile_of(move.card.card), "play" if move.action in _FROM_HAND else move.action
    if timing not in profile.effects:
        return "rewarding" if timing == "play" and profile.answers["stay"] else "plain"
    return "steady" if timing in profile.steady else "sure" if timing in profile.sure else "risky"


def _likenesses(change: Change) -> Sequence[Hashable]:
    """What the change has in common with the same one to another line, and with a similar one."""
    step = change.step
    source = step.decision.source
    similar = step.decision.purpose, source and source.card.name, gist_of(change.option)
    return (similar, gist_of(step.option)), similar
