"""`keyforge-rules serve`."""

from __future__ import annotations

import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.cli.common import CardsOption
from keyforge_rules.errors import KeyForgeError

_NEEDED = ("fastapi", "uvicorn", "ruamel")


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Card files to edit, scenario files, or folders.", show_default=False
        ),
    ] = None,
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="With 0, any free one.")] = 8736,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page.")] = True,
    cards: CardsOption = None,
) -> None:
    """Open the workbench in your browser: type a card, see it, play it."""
    if not all(map(find_spec, _NEEDED)):
        raise KeyForgeError('the workbench needs the "web" extra: pip install ".[web]"')
    from keyforge_rules.web.server import listening_socket, serve
    from keyforge_rules.web.workspace import Workspace

    workspace = Workspace.of(paths or (), cards or ())
    with listening_socket(port) as listener:
        address = "http://{}:{}/".format(*listener.getsockname())
        print(f"The workbench is at {address} (Ctrl-C stops it).", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(workspace, listener)
