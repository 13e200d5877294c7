"""`keyforge-rules replay`."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.common import CardsOption, JobsOption, JsonOption, say, say_json, with_progress
from keyforge_rules.display.events import describe_event
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.scenarios.replay.recordings import read_lines
from keyforge_rules.scenarios.replay.runner import Verdict, replay, replay_all

_FIELDS = ("id", "passed", "steps", "steps_agreed", "targets", "targets_agreed", "reason", "cause", "file")
_EXAMPLES = 3


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Recording files, or folders of them.")
    ],
    cards: CardsOption = None,
    show: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Replay only this one, and show its differences. Repeatable."),
    ] = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Replay recorded games, and compare every position with ours."""
    lines = list(read_lines(paths))
    if show:
        if missing := sorted(set(show) - {line.id for line in lines}):
            raise KeyForgeError(f"no recording has the id {missing[0]}")
        library = Library.default(*cards or ())
        verdicts = [replay(line, library, explain=True) for line in lines if line.id in show]
    else:
        verdicts = list(with_progress(replay_all(lines, cards or (), jobs), len(lines), "Replaying"))
    if as_json:
        say_json({"recordings": [_entry(verdict) for verdict in verdicts]})
    elif show:
        for verdict in verdicts:
            _explain(verdict)
    else:
        _summarize(verdicts)
    raise typer.Exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def _entry(verdict: Verdict) -> dict[str, object]:
    disagreements = [
        {"step": each.step, "reason": each.reason, "cause": each.cause, "doubtful": each.doubtful}
        for each in verdict.disagreements
    ]
    return {name: getattr(verdict, name) for name in _FIELDS} | {"disagreements": disagreements}


def _explain(verdict: Verdict) -> None:
    if verdict.passed:
        say(f"{verdict.id}: passes")
    for disagreement in verdict.disagreements:
        doubt = " (perhaps only because an earlier position was taken up)" if disagreement.doubtful else ""
        say(f"{verdict.id}: {disagreement.reason}{doubt}")
        for line in disagreement.details:
            say(f"  {line}")
        for event in disagreement.events:
            say(f"    {describe_event(event)}")
    for step, source, recorded, offered in verdict.other_targets:
        say(f"  step {step}: {source} offers {_listed(recorded)}, we offer {_listed(offered)}")


def _listed(labels: frozenset[str]) -> str:
    return f"[{', '.join(sorted(labels))}]"


def _summarize(verdicts: list[Verdict]) -> None:
    by_cause, by_file = defaultdict(list), defaultdict(list)
    for verdict in verdicts:
        by_file[verdict.file].append(verdict)
        if not verdict.passed:
            by_cause[str(verdict.cause)].append(verdict)
    for cause, group in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        say(f"{len(group)} × {cause}")
        for verdict in group[:_EXAMPLES]:
            say(f"    {verdict.id}: {verdict.reason}")
    for name, group in [*by_file.items(), *([("all", verdicts)] if len(by_file) > 1 else [])]:
        passed = _share(sum(verdict.passed for verdict in group), len(group))
        targets = _share(sum(one.targets_agreed for one in group), sum(one.targets for one in group))
        say(f"{name}: {passed} pass; targets agree in {targets}")
    if later := sum(len(verdict.disagreements[1:]) for verdict in verdicts):
        say(f"Taking up the recorded position after each disagreement found {later} more: see --show ID.")


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"
