"""`keyforge-rules test`."""

from __future__ import annotations

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json, warn, with_progress
from keyforge_rules.errors import ScenarioError
from keyforge_rules.scenarios.files import ScenarioResult, find_cases
from keyforge_rules.scenarios.junit import junit_xml


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...", help="Scenario files, or folders of them. By default, this folder."
        ),
    ] = None,
    cards: CardsOption = None,
    matching: Annotated[
        str, typer.Option("-k", metavar="TEXT", help="Only those with this in their name, or this rule id.")
    ] = "",
    junit: Annotated[
        Path | None, typer.Option("--junit-xml", metavar="FILE", help="Also write the results as JUnit XML.")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Also list those that pass.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Run scenario files (*.keyforge.yaml)."""
    library = Library.default(*cards or ())
    cases = find_cases(paths or [Path()], lambda: library, matching)
    if not cases:
        raise ScenarioError(f'no scenario matches "{matching}"')
    results = [case.run() for case in with_progress(cases, len(cases), "Scenarios")]
    faults = dict.fromkeys(result.reason for result in results if result.unusable)
    if as_json:
        say_json({"scenarios": [_entry(result) for result in results], "errors": list(faults)})
    else:
        _report(results, verbose)
    for fault in faults:
        warn(f"error: {fault}")
    if junit is not None:
        write_atomically(junit, junit_xml(results))
    raise typer.Exit(2 if faults else 0 if all(result.passed for result in results) else 1)


def _entry(result: ScenarioResult) -> dict[str, object]:
    return {
        "name": result.name,
        "passed": result.passed,
        "outcome": result.outcome,
        "reason": result.reason,
        "path": result.path,
        "line": result.line,
        "rules": result.rules,
    }


def _report(results: list[ScenarioResult], verbose: bool) -> None:
    for result in results:
        if result.passed and verbose:
            say(f"passed  {result.name}")
        elif result.reason is not None and not result.unusable:
            say(f"FAILED  {result.name}\n{indent(result.reason, '  ')}\n")
    passed, unusable = sum(result.passed for result in results), sum(result.unusable for result in results)
    say(
        f"{passed} passed, {len(results) - passed - unusable} failed"
        + f", {unusable} unusable" * bool(unusable)
    )
