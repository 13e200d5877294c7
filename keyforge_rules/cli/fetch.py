"""`keyforge-rules fetch`."""

from __future__ import annotations

from dataclasses import asdict
from typing import Annotated

import typer

from keyforge_rules.cli.common import JsonOption, say, say_json, warn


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
    """Download the official cards, so that every command finds them."""
    from keyforge_rules.catalog.fetching import FetchedPack, fetch

    def report(pack: FetchedPack) -> None:
        warn(f"{pack.code}: failed: {pack.error}" if pack.error else f"{pack.code}: {pack.cards} cards")

    packs = fetch(source, sets=sets or (), progress=report)
    fetched = sum(pack.error is None for pack in packs)
    if as_json:
        say_json({"packs": [asdict(pack) | {"path": str(pack.path)} for pack in packs]})
    else:
        say(f"Fetched {fetched} of {len(packs)} packs into {packs[0].path.parent}")
    if fetched < len(packs):
        raise typer.Exit(1 if fetched else 2)
