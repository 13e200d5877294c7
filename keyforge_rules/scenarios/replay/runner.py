"""Replaying recordings, and saying why one fails."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from keyforge_rules._processes import map_in_processes
from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import GameEvent, Log, events_of
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import KeyForgeError, PositionError
from keyforge_rules.scenarios.replay.recordings import Flat, Line, Move, Recording, Step
from keyforge_rules.scenarios.replay.search import Branch, endings
from keyforge_rules.scenarios.replay.table import PLAYERS, Table, differences, normal

_LABEL = re.compile(r"\b[ab][0-9]+\b")


@dataclass
class Verdict:
    """How one recording went. `cause` is its `reason` in terms that like failures share."""

    id: str
    file: str
    passed: bool = False
    steps: int = 0
    steps_agreed: int = 0
    targets: int = 0
    targets_agreed: int = 0
    reason: str | None = None
    cause: str | None = None
    details: list[str] = field(default_factory=list)
    events: tuple[GameEvent, ...] = ()


class _DisagreementError(Exception):
    def __init__(self, cause: str, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause


def replay(line: Line, library: Library, explain: bool = False) -> Verdict:
    """Replay one recording. With `explain`, the verdict holds the details and events of the failing step."""
    verdict = Verdict(line.id, line.file)
    try:
        recording = line.read()
        verdict.steps = len(recording.steps)
        _Replay(recording, library, verdict, explain).run()
        verdict.passed = True
    except _DisagreementError as error:
        verdict.cause, verdict.reason = error.cause, str(error)
    except KeyForgeError as error:
        verdict.cause, verdict.reason = "impossible recording", str(error)
    except Exception as error:  # a fault of the engine fails this recording, and loses no other
        if explain:
            import traceback

            verdict.details += traceback.format_exc().splitlines()
        verdict.cause = verdict.reason = f"the engine crashed: {error!r}"
    return verdict


class _Replay:
    def __init__(self, recording: Recording, library: Library, verdict: Verdict, explain: bool) -> None:
        self.recording, self.library, self.verdict, self.explain = recording, library, verdict, explain
        self.table = Table(recording, library)
        self.expected = dict(recording.start)

    def run(self) -> None:
        g = self.table.start
        g.ask_forced = True
        if self.recording.about in self.library:
            self._require_playable(self.recording.about)
        self._compare(self.table.observe(g), "at the start", "start")
        for number, step in enumerate(self.recording.steps, 1):
            if step.edit is not None:
                self.table.edit(g, step.edit)
                self.expected |= step.edit
                self._compare(self.table.observe(g), f"after the edit of step {number}", "edit")
            if step.move is not None:
                g = self._move(g, step, step.move, number)
            self.verdict.steps_agreed += 1

    def _require_playable(self, card_id: str | None) -> None:
        if card_id is not None and (why := why_unplayable(self.library[card_id])):
            raise _DisagreementError(f"{card_id} is not ok", f"{card_id} is not ok: {why}")

    def _move(self, g: State, step: Step, move: Move, number: int) -> State:
        piece = None if move.card is None else self.table.piece(g, move.card)
        card_id = None if piece is None else piece.handle.card.id
        self._require_playable(card_id)
        what = " ".join(filter(None, [move.do, card_id]))
        options = () if g.decision is None else g.decision.options
        wanted = (
            Option("house", None, move.house)
            if move.do == "choose_house"
            else Option(move.do.replace("_", " "), None if piece is None else piece.handle)
        )
        if wanted not in options:
            raise _DisagreementError(f"{what}: not legal", f"step {number}: {what} is not legal here")
        self.expected |= step.after
        target = self._target()
        g.log = Log() if self.explain else None
        nearest: tuple[int, Branch, Flat] | None = None
        for branch, actual in endings(self.table, g, wanted, tuple(step.choices)):
            if actual == target:
                return self._adopt(branch, step, number)
            gap = sum(actual.get(key) != target.get(key) for key in actual | target)
            nearest = (gap, branch, actual) if nearest is None or gap < nearest[0] else nearest
        if nearest is None:
            raise _DisagreementError("search exhausted", f"step {number} ({what}): the search was exhausted")
        if self.explain:
            self.verdict.details.append(
                self._named(f"step {number}: {step.model_dump(exclude_defaults=True, exclude={'after'})}")
            )
            self.verdict.events = events_of(nearest[1].g, None)
        self._compare(nearest[2], f"after step {number} ({what})", what)
        raise AssertionError("the nearest ending differs")

    def _target(self) -> Flat:
        over = self.expected.get("phase") == "over"
        return normal({key: self.expected.get(key) for key in ("phase", "winner")} if over else self.expected)

    def _adopt(self, branch: Branch, step: Step, number: int) -> State:
        """Count the step's targets, and stack the discard piles as recorded."""
        targets, disputed = sum(hint.of is not None for hint in step.choices), branch.disputed_targets()
        self.verdict.targets += targets
        self.verdict.targets_agreed += targets - len(disputed)
        for hint, offered in disputed if self.explain else ():
            self.verdict.details.append(
                self._named(f"step {number}: {hint.source} offers {hint.of}, we offer {sorted(offered)}")
            )
        g = branch.g
        for player, letter in enumerate(PLAYERS) if g.winner is None else ():
            order = [self.table.number[label] for label in self.expected.get(f"{letter}.discard") or ()]
            g.seats[player].discard[:] = [g.pieces[card] for card in reversed(order)]
        return g

    def _compare(self, actual: Flat, when: str, what: str) -> None:
        found = differences(self._target(), actual)
        if not found:
            return
        for key, recorded, ours in found:
            if isinstance(recorded, str) and isinstance(ours, int):
                raise PositionError(f"{key} cannot be the text {recorded!r}")
        lines = [self._named(f"{key} should be {recorded}, but is {ours}") for key, recorded, ours in found]
        if self.explain:
            position = {key: value for key, value in actual.items() if not key.endswith((".deck", ".can"))}
            self.verdict.details += [*lines, self._named(f"our position: {position}")]
        subject, _, key = found[0][0].rpartition(".")
        card = self.recording.cards.get(subject)
        cause = (
            f"{what}: {key}"
            if what not in ("start", "edit") or card is None
            else f"{what}: {key} of {card.id}"
        )
        raise _DisagreementError(cause, f"{when}, {lines[0]}")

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
