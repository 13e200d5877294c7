"""`keyforge-rules snapshot`."""

from __future__ import annotations

import difflib
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.cli.common import CardsOption, JsonOption, say, say_json, warn, with_progress
from keyforge_rules.display.plain import counted
from keyforge_rules.display.tree import tree
from keyforge_rules.scenarios.snapshots import (
    Change,
    Meaning,
    abilities_data,
    changes,
    meaning_of,
    read_snapshot,
    write_snapshot,
)


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Card files, or folders of them.")],
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Store the cards' ASTs here.")] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List the cards whose meaning differs from this file's."),
    ] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Store what cards mean, and later list those whose meaning has changed. Rewording is no change."""
    if save is None and against is None:
        raise typer.BadParameter(
            "give --save FILE to store a snapshot, or --against FILE to compare with one"
        )
    before = None if against is None else read_snapshot(against)
    wanted = _cards(paths, cards or [])
    now = {card.id: meaning_of(card) for card in with_progress(wanted, len(wanted), "Reading")}
    found = [] if before is None else changes(before, now)
    if save is not None:
        write_snapshot(now, save)
    if unread := [meaning.name for meaning in now.values() if meaning.abilities is None]:
        warn(f"warning: these cannot be read, so any edit of their text is a change: {', '.join(unread)}")
    if as_json:
        say_json({"cards": len(now), "changes": [_entry(change) for change in found]})
    else:
        for change in found:
            say("\n    ".join([f"{change.kind:8} {change.name}", *_difference(change)]))
        compared = "" if before is None else f", {len(found)} with a difference"
        say(counted(len(now), "card") + compared + (f", stored in {save}" if save else ""))
    raise typer.Exit(1 if found else 0)


def _cards(paths: list[Path], others: list[Path]) -> list[Card]:
    """The cards at `paths`, read with the words of the whole library."""
    printings = [printing for file in read_card_files(paths) for printing in file.printings]
    for printing in printings:
        for fault in printing.faults:
            raise fault.place.error(fault.message)
    vocabulary = index_of(Library.default(*others, *paths)).vocabulary
    library = Library.load(*paths)
    return [
        card.model_copy(update={"vocabulary": vocabulary.narrowed(card.text) | card.vocabulary})
        for card in library
    ]


def _entry(change: Change) -> dict[str, object]:
    return {
        "id": change.id,
        "name": change.name,
        "change": change.kind,
        "before": change.before and abilities_data(change.before.abilities),
        "after": change.after and abilities_data(change.after.abilities),
    }


def _difference(change: Change) -> list[str]:
    def lines(meaning: Meaning) -> list[str]:
        if meaning.abilities is None:
            return [f"(text that cannot be read, {meaning.digest})"]
        return tree(meaning.abilities).splitlines()

    if change.before is None or change.after is None:
        return []
    diff = list(difflib.unified_diff(lines(change.before), lines(change.after), lineterm=""))
    return [line for line in diff[2:] if not line.startswith("@@")]
