"""The `keyforge-rules` program. A command's module is imported only when it is needed."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from keyforge_rules.cli.common import warn
from keyforge_rules.errors import KeyForgeError

# Each command is the function `command` in the module of its name.
COMMANDS = (
    "demo",
    "check",
    "try",
    "explain",
    "format",
    "test",
    "snapshot",
    "fetch",
    "deck",
    "search",
    "simulate",
    "play",
    "replay",
)


def build(names: Sequence[str] = COMMANDS) -> typer.Typer:
    """The program, with the given commands."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_about)
    for name in names:
        module = "try_" if name == "try" else name
        app.command(name)(import_module(f"keyforge_rules.cli.{module}").command)
    return app


def _about() -> None:
    """Read KeyForge card text, check it, and play it. Unofficial."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the program. Exit 0: all well. 1: something checked failed. 2: unusable input."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # card text outgrows narrow encodings
    wanted = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        build(wanted)(arguments, prog_name="keyforge-rules")
    except KeyForgeError as error:
        warn(f"error: {error}")
        sys.exit(2)
