"""Replaying recordings, and saying why one fails."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from keyforge_rules._processes import map_in_processes
from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.core.log import Log, events_of
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import KeyForgeError, PositionError
from keyforge_rules.scenarios.replay.recordings import Flat, Line, Move, Recording, Step
from keyforge_rules.scenarios.replay.search import Branch, endings
from keyforge_rules.scenarios.replay.table import PLAYERS, Table, differences, is_computed, normal

_LABEL = re.compile(r"\b[ab][0-9]+\b")


class OtherTargets(NamedTuple):
    """A choice, for the card with the id `source`, at which we offered other cards than were recorded."""

    step: int
    source: str | None
    recorded: frozenset[str]
    offered: frozenset[str]


@dataclass(frozen=True)
class Disagreement:
    """A step at which our position is not the recorded one. `cause` is in terms that like failures share.

    It is `doubtful` if it may only show what was lost when an earlier position was laid out afresh.
    """

    step: int
    reason: str
    cause: str
    doubtful: bool = False
    details: tuple[str, ...] = ()
    events: tuple[GameEvent, ...] = ()


@dataclass
class Verdict:
    """How one recording went. The counts are of the steps before its first disagreement."""

    id: str
    file: str
    steps: int = 0
    steps_agreed: int = 0
    targets: int = 0
    targets_agreed: int = 0
    disagreements: list[Disagreement] = field(default_factory=list)
    other_targets: list[OtherTargets] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.disagreements

    @property
    def reason(self) -> str | None:
        return self.disagreements[0].reason if self.disagreements else None

    @property
    def cause(self) -> str | None:
        return self.disagreements[0].cause if self.disagreements else None


def replay(line: Line, library: Library, explain: bool = False, go_on: bool = True) -> Verdict:
    """Replay one recording. With `explain`, each disagreement holds the details and events of its step.

    With `go_on`, the recorded position is taken up after a disagreement, and the later steps are compared.
    """
    verdict = Verdict(line.id, line.file)
    try:
        recording = line.read()
        verdict.steps = len(recording.steps)
        _Replay(recording, library, verdict, explain).run(go_on)
    except _UnplayableError as error:
        verdict.disagreements.append(Disagreement(verdict.steps_agreed + 1, str(error), error.cause))
    except KeyForgeError as error:
        verdict.disagreements.append(
            Disagreement(verdict.steps_agreed + 1, str(error), "impossible recording")
        )
    except Exception as error:  # a fault of the engine fails this recording, and loses no other
        crash, trace = f"the engine crashed: {error!r}", tuple(traceback.format_exc().splitlines())
        verdict.disagreements.append(Disagreement(verdict.steps_agreed + 1, crash, crash, details=trace))
    return verdict


class _UnplayableError(Exception):
    def __init__(self, card_id: str, why: str) -> None:
        self.cause = f"{card_id} is not ok"
        super().__init__(f"{self.cause}: {why}")


class _Replay:
    def __init__(self, recording: Recording, library: Library, verdict: Verdict, explain: bool) -> None:
        self.recording, self.library, self.verdict, self.explain = recording, library, verdict, explain
        self.table = Table(recording, library)
        self.state = self.table.start
        self.expected = dict(recording.start)
        self.number = 0  # of the step in hand
        self.reported: set[str] = set()  # computed keys that still differ since an earlier disagreement
        self.doubtful_until = 0  # the last turn on which a lasting effect that we have lost may bear

    def run(self, go_on: bool) -> None:
        if self.recording.about in self.library:
            self._require_playable(self.recording.about)
        self._compare(self.table.observe(self.state), "at the start", "start")
        for step in self.recording.steps:
            if not self.verdict.passed and (not go_on or self.expected.get("phase") == "over"):
                return
            self.number += 1
            if step.edit is not None:
                self.table.edit(self.state, step.edit)
                self.expected |= step.edit
                self._compare(self.table.observe(self.state), f"after the edit of step {self.number}", "edit")
            if step.move is not None:
                self._move(step, step.move)
            self.verdict.steps_agreed += self.verdict.passed

    def _require_playable(self, card_id: str | None) -> None:
        if card_id is not None and (why := why_unplayable(self.library[card_id])):
            raise _UnplayableError(card_id, why)

    def _move(self, step: Step, move: Move) -> None:
        piece = None if move.card is None else self.table.piece(self.state, move.card)
        card_id = None if piece is None else piece.handle.card.id
        self._require_playable(card_id)
        what = " ".join(filter(None, [move.do, card_id]))
        options = () if self.state.decision is None else self.state.decision.options
        named = (
            ("house", None, move.house)
            if move.do == "choose_house"
            else (move.do.replace("_", " "), piece and piece.handle, None)
        )
        wanted = next(
            (option for option in options if (option.action, option.card, option.value) == named), None
        )
        self.expected |= step.after
        if wanted is None:
            self._disagree(f"step {self.number}: {what} is not legal here", f"{what}: not legal")
            return
        target = self._target()
        self.state.log = Log() if self.explain else None
        nearest: tuple[int, Branch, Flat] | None = None
        for branch, actual in endings(self.table, self.state, wanted, tuple(step.choices)):
            gap = set() if actual == target else {key for key, _, _ in differences(target, actual)}
            if gap <= self.reported:
                self.reported = gap
                self._adopt(branch, step)
                return
            nearest = (len(gap), branch, actual) if nearest is None or len(gap) < nearest[0] else nearest
        if nearest is None:
            self._disagree(f"step {self.number} ({what}): the search was exhausted", "search exhausted")
            return
        self.state = nearest[1].state
        self._compare(nearest[2], f"after step {self.number} ({what})", what, step)

    def _target(self) -> Flat:
        over = self.expected.get("phase") == "over"
        return normal({key: self.expected.get(key) for key in ("phase", "winner")} if over else self.expected)

    def _adopt(self, branch: Branch, step: Step) -> None:
        """Count the step's targets, and stack the discard piles as recorded."""
        if self.verdict.passed:
            targets, disputed = sum(hint.of is not None for hint in step.choices), branch.disputed_targets()
            self.verdict.targets += targets
            self.verdict.targets_agreed += targets - len(disputed)
            for hint, offered in disputed:
                source = self.recording.cards.get(hint.source or "")
                theirs = frozenset(hint.of or ())
                self.verdict.other_targets.append(
                    OtherTargets(self.number, source.id if source else None, theirs, offered)
                )
        self.state = branch.state
        for player, letter in enumerate(PLAYERS) if self.state.winner is None else ():
            order = [self.table.number[label] for label in self.expected.get(f"{letter}.discard") or ()]
            self.state.seats[player].discard[:] = [self.state.pieces[card] for card in reversed(order)]

    def _compare(self, actual: Flat, when: str, what: str, step: Step | None = None) -> None:
        found = [each for each in differences(self._target(), actual) if each[0] not in self.reported]
        if not found:
            return
        for key, recorded, ours in found:
            if isinstance(recorded, str) and isinstance(ours, int):
                raise PositionError(f"{key} cannot be the text {recorded!r}")
        lines = [self._named(f"{key} should be {recorded}, but is {ours}") for key, recorded, ours in found]
        subject, _, key = found[0][0].rpartition(".")
        card = self.recording.cards.get(subject)
        cause = f"{what}: {key}" if step or card is None else f"{what}: {key} of {card.id}"
        details = []
        if self.explain:
            if step:
                made = step.model_dump(exclude_defaults=True, exclude={"after"})
                details.append(self._named(f"step {self.number}: {made}"))
            position = {key: value for key, value in actual.items() if not key.endswith((".deck", ".can"))}
            details += [*lines, self._named(f"our position: {position}")]
        self._disagree(f"{when}, {lines[0]}", cause, details)

    def _disagree(self, reason: str, cause: str, details: Sequence[str] = ()) -> None:
        """Note a disagreement, and take up the recorded position."""
        doubtful = self.state.turn_number <= self.doubtful_until
        events = events_of(self.state, None) if details else ()
        self.verdict.disagreements.append(
            Disagreement(self.number, reason, cause, doubtful, tuple(details), events)
        )
        target = self._target()
        if target.get("phase") == "over":
            return
        if not self.table.mend(self.state, self.expected):
            self.table = Table(
                self.recording.model_copy(update={"start": self.expected, "first_turn": False}), self.library
            )
            self.state = self.table.start
            self.doubtful_until = self.state.turn_number + 2
        left = differences(target, self.table.observe(self.state))
        self.reported = {key for key, _, _ in left if is_computed(key)}

    def _named(self, text: str) -> str:
        """The text with each label's first mention followed by its card's id."""
        cards, seen = self.recording.cards, set()

        def name(found: re.Match[str]) -> str:
            label = found[0]
            first = label in cards and label not in seen
            seen.add(label)
            return f"{label}({cards[label].id})" if first else label

        return _LABEL.sub(name, text.replace("'", ""))


@cache
def _worker_library(card_paths: tuple[Path, ...]) -> Library:
    return Library.default(*card_paths)


def _replay_in_worker(card_paths: tuple[Path, ...], line: Line) -> Verdict:
    return replay(line, _worker_library(card_paths))


def replay_all(lines: Sequence[Line], card_paths: Sequence[Path], jobs: int = 1) -> Iterator[Verdict]:
    """A verdict for each recording, in order."""
    library = Library.default(*card_paths)
    if jobs == 1:
        return (replay(line, library) for line in lines)
    return map_in_processes(partial(_replay_in_worker, tuple(card_paths)), lines, jobs, chunk=8)
