"""What the pre-commit hooks run: `check` or `format`, for the files that a commit changes.

A file in a `cards` folder is taken as it would be if the whole folder were given. It can mention the cards
of the others, changed or not, and it is passed over if it is of another kind, such as a deck or a snapshot.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.cli import app
from keyforge_rules.errors import FileError


def main(arguments: Sequence[str]) -> None:
    """The arguments are the command, its options and then the files."""
    files = [one for before, one in pairwise(arguments) if before != "--cards" and Path(one).is_file()]
    folders = {file: folder for file in files if (folder := _cards_folder(file))}
    card_files = {folder: _card_files(folder) for folder in dict.fromkeys(folders.values())}
    others = {file for file, folder in folders.items() if Path(file) not in card_files[folder]}
    if files and others.issuperset(files):
        sys.exit(0)
    command, *rest = [one for one in arguments if one not in others]
    app.main([command, *(f"--cards={folder}" for folder, found in card_files.items() if found), *rest])


def _cards_folder(file: str) -> Path | None:
    return next((folder for folder in reversed(Path(file).parents) if folder.name.lower() == "cards"), None)


def _card_files(folder: Path) -> set[Path]:
    try:
        return {Path(file.path) for file in read_card_files([folder], allow_empty=True)}
    except FileError:  # the command meets it too, and reports it
        return set(folder.rglob("*"))


if __name__ == "__main__":
    main(sys.argv[1:])
