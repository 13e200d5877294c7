"""`keyforge-rules format`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json, warn


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Card files and folders.")],
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if a file would change.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="As --check, and show the changes.")] = False,
    drop_reminders: Annotated[bool, typer.Option("--drop-reminders", help="Take reminder text out.")] = False,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rewrite card text to current official wording, and nothing else in the file."""
    from keyforge_rules.catalog.library import Library
    from keyforge_rules.checks.formatting import format_files
    from keyforge_rules.display.plain import counted

    dry_run = check or diff
    files = format_files(*paths, library=Library.default(*cards or ()), reminders=not drop_reminders)
    documents = []
    for file in files:
        if not dry_run:
            file.save()
        for card, reason in file.skipped:
            warn(f'{file.path}: "{card}" is left alone: {reason}')
        if as_json:
            skipped = [{"name": card, "reason": reason} for card, reason in file.skipped]
            documents.append(
                {"path": file.path, "changed": file.changed, "skipped": skipped, "diff": file.diff}
            )
        elif file.changed:
            verb = "would reword" if dry_run else "reworded"
            say(file.diff if diff else f"{file.path}: {verb} {counted(len(file.changed), 'card')}")
    changed = any(file.changed for file in files)
    if as_json:
        say_json({"files": documents})
    elif not changed and not diff:
        say(f"Nothing to reword in {counted(len(files), 'file')}.")
    raise typer.Exit(1 if (dry_run and changed) or any(file.skipped for file in files) else 0)
