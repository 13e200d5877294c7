"""`keyforge-rules try`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from keyforge_rules.cli.check import say_diagnostic
from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json
from keyforge_rules.cli.subjects import NameOption, SubjectArgument, TextOption, TypeOption, checked_subject

if TYPE_CHECKING:
    from keyforge_rules.checks.playing.trying import Trial


def command(
    subject: SubjectArgument = None,
    text: TextOption = None,
    kind: TypeOption = None,
    name: NameOption = None,
    scenario: Annotated[
        str | None,
        typer.Option(
            "--scenario", metavar="FILE[#NAME]", help="Use the board on which this scenario starts."
        ),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", help="Another number gives other boards.")] = 0,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set off each of a card's abilities, and show the board before, what happened, and the board after."""
    from keyforge_rules.checks.playing.boards import scenario_board
    from keyforge_rules.checks.playing.trying import try_card

    position = None if scenario is None else scenario_board(scenario, cards or ())
    report = checked_subject(subject, text, kind, name, cards)
    documents = []
    for checked in report.cards:
        trials = try_card(checked.card, position=position, seed=seed) if checked.status == "ok" else ()
        if as_json:
            documents.append(checked.to_data() | {"trials": [_data(trial) for trial in trials]})
            continue
        for diagnostic in checked.diagnostics:
            if diagnostic.severity == "error":
                say_diagnostic(diagnostic)
        for trial in trials:
            say(f"{trial}\n")
        if checked.status == "ok" and not trials:
            say(f"{checked.card.name or 'The card'} has no ability to set off.\n")
    if as_json:
        say_json({"cards": documents})
    raise typer.Exit(0 if report.passed else 1)


def _data(trial: Trial) -> dict[str, object]:
    from keyforge_rules.display.board import Board

    return vars(trial) | {"before": str(Board(trial.before)), "after": str(Board(trial.after))}
