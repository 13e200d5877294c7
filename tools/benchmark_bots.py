"""Measure the bots and the ratings: python tools/benchmark_bots.py CORPUS [ROW ...] [--games N] [--jobs N]

heuristic, search: mirror games of random decks of all sets against the first release's bot, taken from git.
balance, rate: rank correlations with the Decks of KeyForge files in CORPUS/decks, which are tests only.
`benchmark_release.py --only default` times the default bot against the release's.
"""

from __future__ import annotations

import argparse
import csv
import os
import tempfile
import time
from collections.abc import Hashable, Sequence
from pathlib import Path
from statistics import correlation, fmean
from typing import Any

from benchmark_release import released_bot, unpack_release

from keyforge_rules import (
    Decision,
    Library,
    LiveView,
    Option,
    WinRate,
    balance,
    play_game,
    random_deck,
    rate,
    read_decks,
)
from keyforge_rules.catalog.library import index_of
from keyforge_rules.simulation.bots import bot_named

GAMES = {"heuristic": 2000, "search": 300, "balance": None, "rate": 200}
_FEWEST_TOURNAMENT_GAMES = 3000


def against_release(library: Library, name: str, games: int) -> str:
    """Each deal is played twice, with the bots changing seats. A game with no winner counts as lost."""
    with tempfile.TemporaryDirectory() as folder:
        released = released_bot(unpack_release(Path(folder)))
    thought = 0.0

    class Timed:
        def __init__(self, seed: int) -> None:
            self.bot = bot_named(name)(seed)

        def choose(self, decision: Decision, view: LiveView) -> Option:
            nonlocal thought
            start = time.process_time()
            option = self.bot.choose(decision, view)
            thought += time.process_time() - start
            return option

    wins = 0
    for number in range(games):
        deal, seat = divmod(number, 2)
        deck = random_deck(library, library.sets[deal % len(library.sets)], seed=deal)
        bots = (released, Timed) if seat else (Timed, released)
        wins += play_game(deck, deck, seed=deal, bots=bots, blank_unsupported=True).winner == seat
    return f"wins {WinRate(wins, games)} of {games:,} games, with {thought / games:.3f} s of thought a game"


def against_tournaments(library: Library, corpus: Path, games: int | None, jobs: int) -> str:
    """Figures are centered by house, and then also by whether a card was reprinted in the next set."""
    result = balance("CotA", library, games=games, jobs=jobs)
    values = {value.card: value.value for value in result.cards}
    reprints = {printing.id for printing in index_of(library).find_set("AoA").printings}
    rows = [
        (row["House"], card.id in reprints, values[card], wins / played, float(row["Aerc Score"]))
        for row in _rows(corpus / "decks" / "dok-cards-2019.csv")
        if (card := library.get(row["Name"])) in values
        and (played := (wins := int(row["Wins"] or 0)) + int(row["Losses"] or 0)) >= _FEWEST_TOURNAMENT_GAMES
    ]
    houses, reprinted, *columns = zip(*rows, strict=True)
    found = []
    for groups in (houses, list(zip(houses, reprinted, strict=True))):
        ours, real, theirs = (_centered(column, groups) for column in columns)
        found.append(f"{spearman(ours, real):.3f}, where Aerc Score has {spearman(theirs, real):.3f}")
    return f"{len(rows)} cards, {result.games:,} games: {found[0]}; with reprints apart, {found[1]}"


def against_sas(library: Library, corpus: Path, games: int, jobs: int) -> str:
    """Of all the decks together, and then of each set's."""
    path = corpus / "decks" / "dok-decks-2019.csv"
    ratings = rate(read_decks(path, library), library, games=games, jobs=jobs).decks
    pairs: dict[str, list[tuple[float, float]]] = {}
    for rating, row in zip(ratings, _rows(path), strict=True):
        for group in ("all", rating.deck.set_code):
            pairs.setdefault(group, []).append((rating.win_rate, float(row["Sas Rating"])))
    found = [
        f"{group}, {len(ours)} decks: {spearman(ours, sas):.3f} (means {fmean(ours):.1%}; {fmean(sas):.1f})"
        for group, decks in pairs.items()
        for ours, sas in [zip(*decks, strict=True)]
    ]
    return f"{games} games each; " + "; ".join(found)


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    """Equal values share the mean of their ranks."""
    return correlation(
        *(
            [sum((other < value) + (other == value) / 2 for other in values) for value in values]
            for values in (first, second)
        )
    )


def _centered(values: Sequence[float], groups: Sequence[Hashable]) -> list[float]:
    pairs = list(zip(values, groups, strict=True))
    means = {group: fmean(value for value, its in pairs if its == group) for group in set(groups)}
    return [value - means[group] for value, group in pairs]


def _rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(GAMES))
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=1, help="for the ratings")
    given = parser.parse_args()
    library = Library.load(given.corpus / "packs")
    for row in given.rows or GAMES:
        games, start = given.games or GAMES[row], sum(os.times()[:4])
        if row in ("balance", "rate"):
            measure = against_tournaments if row == "balance" else against_sas
            found = measure(library, given.corpus, games, given.jobs)
        else:
            found = against_release(library, row, games)
        print(f"{row}: {found} ({sum(os.times()[:4]) - start:.0f} s of processor time)", flush=True)


if __name__ == "__main__":
    main()
