"""Measure the scale on which `balance` places a card: python tools/scale_cards.py PACKS

It values a seeded sample of official cards of each type, and keeps only the percentiles of each
type's values. Each card's uncertainty is counted in, so that few games do not make the scale too narrow.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from random import Random
from statistics import quantiles

from keyforge_rules import Library, balance
from keyforge_rules.simulation.ratings.cards import SCALE_FILE, TYPES
from keyforge_rules.simulation.results import Z_95

_DRAWS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--cards", type=int, default=200, help="of each type, at most")
    parser.add_argument("--games", type=int, default=8000)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    library, chance = Library.load(arguments.packs), Random(0)
    pools = ([card for card in library if card.type == kind] for kind in TYPES)
    sample = [card for pool in pools for card in chance.sample(pool, min(arguments.cards, len(pool)))]
    values = balance(sample, library, games=arguments.games, jobs=arguments.jobs).cards
    scale = {}
    for kind in TYPES:
        of_kind = [value for value in values if value.card.type == kind] * _DRAWS
        draws = [chance.gauss(value.value, (value.high - value.value) / Z_95) for value in of_kind]
        scale[kind] = [round(point, 2) for point in quantiles(draws, n=100)]
        print(kind, "percentiles 1, 10, 50, 90, 99:", *(scale[kind][at - 1] for at in (1, 10, 50, 90, 99)))
    SCALE_FILE.write_text(json.dumps(scale) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
