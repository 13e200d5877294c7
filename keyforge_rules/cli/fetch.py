"""`keyforge-rules fetch`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated

import typer

from keyforge_rules.cli.common import JsonOption, progress_bar, say, say_json, warn
from keyforge_rules.errors import FileError


def command(
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            "--base-url",
            metavar="URL|FOLDER",
            help="Where the packs are, as CODE.json. By default, keyteki's repository.",
        ),
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="CODE", help="Fetch only this set. Repeatable.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Download the official cards and read them, so that every command finds them ready."""
    from keyforge_rules.catalog.fetching import FetchedPack, fetch

    def report(pack: FetchedPack) -> None:
        warn(f"{pack.code}: failed: {pack.error}" if pack.error else f"{pack.code}: {pack.cards} cards")

    packs = fetch(source, sets=sets or (), progress=report)
    fetched = sum(pack.error is None for pack in packs)
    if fetched:
        _read_packs()
    if as_json:
        say_json({"packs": [asdict(pack) | {"path": str(pack.path)} for pack in packs]})
    else:
        say(f"Fetched {fetched} of {len(packs)} packs into {packs[0].path.parent}")
    if fetched < len(packs):
        raise typer.Exit(1 if fetched else 2)


def _read_packs() -> None:
    """Checking the packs leaves each card's reading and verdict in the cache, for all later commands."""
    from keyforge_rules._processes import all_cores
    from keyforge_rules.catalog.library import packs_folder
    from keyforge_rules.checks.checker import check

    warn("Reading the cards, once for all commands.")
    try:
        with progress_bar("Reading cards") as progress:
            check(packs_folder(), jobs=all_cores(), progress=progress)
    except FileError as error:  # an earlier pack is damaged, which is no fault of this download
        warn(f"warning: {error}")
