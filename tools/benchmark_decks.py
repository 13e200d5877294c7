"""Time importing and tagging many decks: python tools/benchmark_decks.py PACKS [--decks 10000]

It writes seeded random decks, all different, as one Decks of KeyForge CSV and as one keyteki list. A new
process then loads the packs, reads a file and totals every deck. A warm-up run first fills the text cache.
"""

from __future__ import annotations

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from keyforge_rules import Deck, Library, deck_totals, random_deck, read_decks


def write_csv(decks: list[Deck], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Houses", "Cards"])
        for deck in decks:
            writer.writerow(
                [deck.name, ",".join(deck.houses), "|".join(copy.card.name for copy in deck.cards)]
            )


def write_keyteki(decks: list[Deck], path: Path) -> None:
    def data(deck: Deck) -> dict[str, object]:
        cards = [{"id": one.card.id, "house": one.house, "enhancements": one.icons} for one in deck.cards]
        return {"name": deck.name, "houses": deck.houses, "cards": cards}

    path.write_text(json.dumps([data(deck) for deck in decks]), encoding="utf-8")


def import_and_tag(packs: Path, path: Path) -> None:
    totals = [deck_totals(deck) for deck in read_decks(path, Library.load(packs))]
    print(f"{len(totals)} decks, {sum(bool(one.unread) for one in totals)} with an unread card", end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--decks", type=int, default=10_000)
    parser.add_argument("--sets", nargs="+", default=["CotA", "AoA", "WC", "MM", "WoE", "GR", "AS"])
    parser.add_argument("--read", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.read:
        import_and_tag(arguments.packs, arguments.read)
        return
    library, sets = Library.load(arguments.packs), arguments.sets
    decks = [random_deck(library, sets[seed % len(sets)], seed=seed) for seed in range(arguments.decks)]
    with tempfile.TemporaryDirectory() as folder:
        table, document = Path(folder, "decks.csv"), Path(folder, "decks.json")
        write_csv(decks, table)
        write_keyteki(decks, document)
        for label, path in (("warm-up", table), ("CSV", table), ("keyteki JSON", document)):
            print(f"{label}: ", end="", flush=True)
            start = time.perf_counter()
            subprocess.run([sys.executable, __file__, str(arguments.packs), "--read", str(path)], check=True)
            print(f", {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
