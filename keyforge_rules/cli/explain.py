"""`keyforge-rules explain`."""

from __future__ import annotations

import typer

from keyforge_rules.cli.check import say_diagnostic
from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json
from keyforge_rules.cli.subjects import NameOption, SubjectArgument, TextOption, TypeOption, checked_subject


def command(
    subject: SubjectArgument = None,
    text: TextOption = None,
    kind: TypeOption = None,
    name: NameOption = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a card's abilities as a tree, with what each "it" refers to and who chooses."""
    from keyforge_rules.checks.explaining import explain

    report = checked_subject(subject, text, kind, name, cards)
    documents = []
    for checked in report.cards:
        card = checked.card
        explained = () if checked.status == "invalid" else explain(card)
        if as_json:
            parts = [vars(one) | {"ability": one.ability.to_data()} for one in explained]
            documents.append(checked.to_data() | {"explanations": parts})
            continue
        for diagnostic in checked.diagnostics:
            if diagnostic.severity == "error":
                say_diagnostic(diagnostic)
        if checked.status != "invalid":
            title = f"{card.name} ({card.type})" if card.name else card.type.capitalize()
            note = ", read from our restatement of its text" if checked.reworded else ""
            if checked.erratum:
                note = f" plays by an erratum, not as printed. {checked.erratum}"
            say(
                "\n\n".join([title + note, *(map(str, explained) if explained else ["It has no abilities."])])
                + "\n"
            )
    if as_json:
        say_json({"cards": documents})
    raise typer.Exit(0 if report.passed else 1)
