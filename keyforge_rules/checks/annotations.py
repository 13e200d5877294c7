"""Diagnostics as GitHub Actions workflow commands, which show beside the line in a pull request."""

from __future__ import annotations

from keyforge_rules.checks.report import Diagnostic

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(diagnostic: Diagnostic, card_name: str) -> str:
    """One line for the job's log."""
    properties: dict[str, object] = {"file": diagnostic.path} if diagnostic.path else {}
    properties |= {"line": diagnostic.line, "col": diagnostic.column, "endLine": diagnostic.end_line}
    if diagnostic.end_line == diagnostic.line:
        properties["endColumn"] = diagnostic.end_column
    properties["title"] = diagnostic.code
    subject = ", ".join(filter(None, [card_name, diagnostic.cell and f"cell {diagnostic.cell}"]))
    message = f"{subject}: {diagnostic.message}" if subject else diagnostic.message
    if diagnostic.suggestion:
        message += f"\nWrite: {diagnostic.suggestion}"
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    command = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{command} {listed}::{message.translate(_IN_MESSAGE)}"
