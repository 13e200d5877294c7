"""The `keyforge-rules` program. A command's module is imported only when it is needed."""

from __future__ import annotations

import glob
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, NoReturn

from keyforge_rules.errors import KeyForgeError

if TYPE_CHECKING:
    import typer

UNUSABLE, OUR_FAULT, INTERRUPTED, PIPE_CLOSED = 2, 70, 130, 141

# Each command is the function `command` in the module of its name.
COMMANDS = (
    "demo",
    "serve",
    "check",
    "try",
    "explain",
    "format",
    "phrases",
    "draw",
    "test",
    "snapshot",
    "fetch",
    "deck",
    "search",
    "similar",
    "simulate",
    "rate",
    "balance",
    "play",
    "replay",
    "schema",
)
_TAKE_TEXT = ("--text", "--name", "-k", "search")
_ASK_FOR_JSON = frozenset({"--json", "--format=json", "--output-format=json"})


def build(names: Sequence[str] = COMMANDS) -> typer.Typer:
    """The program, with the given commands."""
    import typer  # here, so that Ctrl-C is already handled while it loads

    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    version = typer.Option(False, "--version", help="Print the version.", is_eager=True, callback=_version)

    @app.callback()
    def about(_: bool = version) -> None:
        """Read KeyForge card text, check it, and play it. Unofficial."""

    for name in names:
        module = "try_" if name == "try" else name
        app.command(name)(import_module(f"keyforge_rules.cli.{module}").command)
    return app


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"keyforge-rules {version('keyforge-rules')}")
        sys.exit(0)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the program. Exit 0: all well. 1: something checked failed. 2: unusable input."""
    try:
        try:
            _run(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()  # or its failure would come after we have returned
    except KeyboardInterrupt:
        _stop(INTERRUPTED)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer and rich would exit with 1
            _stop(PIPE_CLOSED)
        raise
    except BrokenPipeError:
        _stop(PIPE_CLOSED)
    except Exception as error:
        code, message = _explained(error)
        if code == OUR_FAULT and os.environ.get("KEYFORGE_RULES_DEBUG"):
            raise
        _stop(code, f"error: {message}")


def _explained(error: Exception) -> tuple[int, str]:
    """The exit code, and the message."""
    match error:
        case KeyForgeError():
            return UNUSABLE, str(error)
        case OSError():
            return UNUSABLE, f"{error.filename or 'input or output failed'}: {error.strerror or error}"
        case MemoryError():
            return UNUSABLE, "there is not enough memory"
    advice = "Please report this. With KEYFORGE_RULES_DEBUG=1 it shows where."
    return OUR_FAULT, f"keyforge-rules itself failed: {error!r}\n{advice}"


def _run(arguments: list[str]) -> None:
    if sys.stdout is None:
        raise KeyForgeError("standard output is closed")
    if sys.stderr is None:  # `print` would fall back on standard output
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # card text outgrows narrow encodings
    with _one_document() if _asks_for_json(arguments) else nullcontext():
        for before, argument in pairwise(arguments):
            if not argument and before not in _TAKE_TEXT:  # as a path it would mean this whole folder
                raise KeyForgeError(f'the argument after "{before}" is empty; is a shell variable unset?')
        wanted = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
        build(wanted)(list(_with_wildcards_expanded(arguments)), prog_name="keyforge-rules")


def _with_wildcards_expanded(arguments: list[str]) -> Iterator[str]:
    """The shells of Windows pass `*.csv` on as it is. A pattern that matches no file is left alone."""
    for before, argument in pairwise(["", *arguments]):
        pattern = argument.removeprefix("--cards=")
        is_pattern = ("*" in pattern or "?" in pattern) and not os.path.exists(pattern)
        if not is_pattern or before in _TAKE_TEXT:
            yield argument
            continue
        first, *others = sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]
        yield argument.removesuffix(pattern) + first
        is_option = before == "--cards" or pattern != argument
        yield from (f"--cards={path}" if is_option else path for path in others)


def _asks_for_json(arguments: list[str]) -> bool:
    """It goes by the words, since they may be too wrong for typer to parse."""
    return not _ASK_FOR_JSON.isdisjoint([*arguments, *map("=".join, pairwise(arguments))])


@contextmanager
def _one_document() -> Iterator[None]:
    """If a command fails before it has printed its JSON document, print one that says why."""
    from keyforge_rules.cli.common import say_json

    printed, errors = io.StringIO(), []
    try:
        with redirect_stdout(printed):
            yield
    except SystemExit as stop:
        if usage := getattr(stop.__context__, "format_message", None):  # typer refused the arguments
            errors.append(usage())
        raise
    except Exception as error:
        errors.append(_explained(error)[1])
        raise
    finally:
        if errors and not printed.tell():
            say_json({"errors": errors})
        sys.stdout.write(printed.getvalue())


def _stop(code: int, message: str = "") -> NoReturn:
    from keyforge_rules.cli.common import warn

    with suppress(OSError):
        if message:
            warn(message)
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
