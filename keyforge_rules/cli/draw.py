"""`keyforge-rules draw`."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.library import Library
from keyforge_rules.cli.common import CardsOption, say
from keyforge_rules.display.cards import Paper, card_svg, proxy_sheets
from keyforge_rules.display.plain import counted
from keyforge_rules.errors import KeyForgeError

_PAPERS: dict[str, Paper] = {"a4": "a4", "letter": "letter"}
_PAGE = """\
<!doctype html>
<meta charset="utf-8">
<title>Proxies</title>
<style>@page {{ size: {paper}; margin: 0 }} body {{ margin: 0 }} body > svg {{ display: block }}</style>
{sheets}"""


def command(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="Card files or folders, set codes, or cards' ids or titles."),
    ],
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="Where to write.")] = Path("proxies"),
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of a sheet.")] = "a4",
    copies: Annotated[
        int, typer.Option("--copies", min=1, max=36, help="How many of each on the sheets.")
    ] = 1,
    single: Annotated[bool, typer.Option("--single", help="Write a file for each card, not sheets.")] = False,
    cards: CardsOption = None,
) -> None:
    """Draw cards as SVG: sheets of nine proxies to print, or one picture each."""
    if (size := _PAPERS.get(paper.lower())) is None:
        raise KeyForgeError(f'--paper is a4 or letter, not "{paper}"')
    library = Library.default(*cards or ())
    chosen = [card for source in sources for card in _cards_of(source, library)]
    if single:
        files = _pictures(chosen)
    else:
        sheets = proxy_sheets([card for card in chosen for _ in range(copies)], paper=size)
        files = {f"sheet-{number}.svg": sheet for number, sheet in enumerate(sheets, 1)}
        files["print.html"] = _PAGE.format(paper=size, sheets="".join(sheets))
    for name, content in files.items():
        write_atomically(out / name, content)
    advice = "" if single else f" Open {out / 'print.html'}, and print it at 100%."
    say(f"Drew {counted(len(chosen), 'card')} in {out}.{advice}")


def _cards_of(source: str, library: Library) -> list[Card]:
    if not os.path.exists(source):
        if source in library.sets:
            return list(library.cards_of(source))
        if source in library or not Path(source).suffix:
            return [library[source]]
    printings = [printing for file in read_card_files([source]) for printing in file.printings]
    for fault in (fault for printing in printings for fault in printing.faults):
        raise fault.place.error(fault.message)
    return [printing.card for printing in printings]


def _pictures(cards: list[Card]) -> dict[str, str]:
    """Each card's picture by its file's name. An id is the user's text, so only its letters are kept."""
    files: dict[str, str] = {}
    for number, card in enumerate(cards, 1):
        stem = "-".join(re.findall(r"\w+", card.id.lower()))[:60] or "card"
        files[f"{stem}.{number}.svg" if f"{stem}.svg" in files else f"{stem}.svg"] = card_svg(card)
    return files
