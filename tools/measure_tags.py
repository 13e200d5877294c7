"""Compare our tags with the ratings in a Decks of KeyForge card export.

    python tools/measure_tags.py PACKS RATINGS.csv [--list]

A card counts as rated if its rating is above zero. Only cards that can be played are compared.
"""

from __future__ import annotations

import argparse
import csv
from dataclasses import dataclass, field
from pathlib import Path

from keyforge_rules import Card, Library, tags_of
from keyforge_rules.engine.faces import why_unplayable

COLUMNS = ("Amber Control", "Artifact Control", "Creature Control")


@dataclass
class Agreement:
    """The cards that are rated and tagged, only rated, and only tagged."""

    found: list[Card] = field(default_factory=list)
    missed: list[Card] = field(default_factory=list)
    extra: list[Card] = field(default_factory=list)

    @property
    def recall(self) -> float:
        return len(self.found) / max(len(self.found) + len(self.missed), 1)

    @property
    def precision(self) -> float:
        return len(self.found) / max(len(self.found) + len(self.extra), 1)


def measure(library: Library, ratings: Path) -> tuple[dict[str, Agreement], int, int]:
    """The agreement for each column, how many cards were compared, and how many the file rates."""
    with ratings.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    cards = [(card, row) for row in rows if (card := library.get(row["Name"])) and not why_unplayable(card)]
    agreements = {column: Agreement() for column in COLUMNS}
    for card, row in cards:
        kinds = {tag.kind for tag in tags_of(card)}
        for column, agreement in agreements.items():
            rated, tagged = float(row[column] or 0) > 0, column.lower() in kinds
            if rated:
                (agreement.found if tagged else agreement.missed).append(card)
            elif tagged:
                agreement.extra.append(card)
    return agreements, len(cards), len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--list", action="store_true", help="name the cards on which the two disagree")
    arguments = parser.parse_args()
    agreements, compared, rated = measure(Library.load(arguments.packs), arguments.ratings)
    print(f"{compared} of {rated} cards compared")
    for column, one in agreements.items():
        counts = f"{len(one.found)} found, {len(one.missed)} missed, {len(one.extra)} extra"
        print(f"{column}: recall {one.recall:.1%}, precision {one.precision:.1%} ({counts})")
        for label, cards in (("missed", one.missed), ("extra", one.extra)) if arguments.list else ():
            for card in cards:
                print(f"  {label}: {card.name}: {' '.join(card.text.split())}")


if __name__ == "__main__":
    main()
