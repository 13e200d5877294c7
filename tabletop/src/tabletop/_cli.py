"""The `tabletop` command."""

import io
import sys

import typer

from tabletop._errors import TabletopError
from tabletop.gears._cli import app as gears
from tabletop.saga._cli import app as saga

app = typer.Typer(help="Referees for two tabletop games.", no_args_is_help=True, add_completion=False)
app.add_typer(saga, name="saga")
app.add_typer(gears, name="gears")


def main() -> None:
    """Run the command. A mistake in its input is one line on standard error, and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
    try:
        app(prog_name="tabletop")
    except (TabletopError, OSError) as error:
        message = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(error))
        print(f"error: {message}", file=sys.stderr)
        sys.exit(2)
