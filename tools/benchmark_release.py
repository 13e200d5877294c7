"""Measure this checkout against the first release: python tools/benchmark_release.py PACKS [--only ROW ...]

Each side runs in a process of its own, with a cache of its own. The two take turns at short rounds of one
work, so that a busy machine slows both alike, and a figure is the median of the rounds' ratios of processor
time. To measure the compiled engine, install it somewhere and name that folder with `--installed`.
"""

from __future__ import annotations

import argparse
import compileall
import importlib
import io
import json
import os
import resource
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

RELEASE = "0d3ba27"
ROOT = Path(__file__).resolve().parents[1]
PAIRS = 10

Round = Callable[[int], int]
"""Does one round of some work, given its number, and says how many units that was."""


# What each side's process does


def _pairs(packs: Path) -> list[Any]:
    import keyforge_rules as kf

    library = kf.Library.load(packs / "WoE.json")
    decks = [kf.random_deck(library, "WoE", seed=seed) for seed in range(2 * PAIRS)]
    return list(zip(decks[::2], decks[1::2], strict=True))


def _playing(packs: Path, bot: Any, games: int) -> Round:
    import keyforge_rules as kf

    pairs = _pairs(packs)

    def play(number: int) -> int:
        pair = pairs[number % PAIRS]
        return kf.simulate(*pair, games=games, seed=number, bots=bot, jobs=1, blank_unsupported=True).moves

    for number in range(PAIRS):
        play(number)  # reads the cards
    return play


def random_play(packs: Path, release: Path) -> Round:
    return _playing(packs, "random", games=10)


def released_bot(release: Path) -> Any:
    """The class of the release's heuristic bot, running on whichever engine this process has."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("appraisal", "heuristic"):
            source = (release / "keyforge_rules" / "simulation" / f"{name}.py").read_text(encoding="utf-8")
            source = source.replace("keyforge_rules.simulation.appraisal", "released_appraisal")
            Path(folder, f"released_{name}.py").write_text(source, encoding="utf-8")
        sys.path.append(folder)
        return importlib.import_module("released_heuristic").HeuristicBot


def heuristic_play(packs: Path, release: Path) -> Round:
    """Both sides run the release's bot, so that only the engine and its views differ."""
    return _playing(packs, released_bot(release), games=3)


def default_play(packs: Path, release: Path) -> Round:
    """Each side runs its own default bot, in mirror games of all the sets that the release plays."""
    import keyforge_rules as kf

    library = kf.Library.load(*(path for path in packs.glob("*.json") if path.stem != "DM"))
    decks = [kf.random_deck(library, code, seed=seed) for seed in (0, 1) for code in library.sets]

    def play(number: int) -> int:
        deck = decks[number % len(decks)]
        return kf.simulate(deck, deck, games=2, seed=number, blank_unsupported=True).games

    for number in range(len(decks)):
        play(number)  # reads the cards
    return play


def copying(packs: Path, release: Path) -> Round:
    import keyforge_rules as kf

    games = [
        kf.play_game(*pair, bots="random", max_turns=14, blank_unsupported=True) for pair in _pairs(packs)
    ]

    def copy(number: int) -> int:
        for _ in range(1000):
            games[number % PAIRS].copy()
        return 1000

    return copy


def reading(packs: Path, release: Path) -> Round:
    import keyforge_rules as kf

    cards = list(kf.Library.load(packs))

    def read(number: int) -> int:
        share = cards[number::ROUNDS]
        for card in share:
            try:
                card.abilities  # noqa: B018
            except kf.CardTextError:
                continue
        return len(share)

    return read


ROUNDS = 100
ROWS: dict[str, tuple[str, Callable[[Path, Path], Round], str]] = {
    "random": ("Random play, Winds of Exchange decks", random_play, "moves"),
    "heuristic": ("The release's heuristic bots, the same decks", heuristic_play, "moves"),
    "default": ("Each one's default bots, decks of all sets", default_play, "games"),
    "copying": ("Copying a game at turn 15", copying, "copies"),
    "reading": ("Reading all packs, empty cache", reading, "cards"),
}


def serve(row: str, packs: Path, release: Path) -> None:
    """Do each round that standard input asks for, and answer with its units, seconds and peak memory."""
    work = ROWS[row][1](packs, release)
    for line in sys.stdin:
        start = time.process_time()
        units = work(int(line))
        spent = time.process_time() - start
        print(json.dumps([units, spent, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]), flush=True)


# Comparing the two


def compare(row: str, packs: Path, release: Path, ours: Path, caches: Path) -> str:
    """One line of the table."""
    sides = [
        subprocess.Popen(
            [sys.executable, __file__, str(packs), "--serve", row, "--release", str(release)],
            env=os.environ | {"PYTHONPATH": str(tree), "KEYFORGE_RULES_CACHE": str(caches / str(side))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for side, tree in enumerate((release, ours))
    ]
    rounds = [[_round(side, number) for side in sides] for number in range(ROUNDS)]
    for side in sides:
        side.communicate()
    old, new = (
        sum(pair[side][0] for pair in rounds) / sum(pair[side][1] for pair in rounds) for side in (0, 1)
    )
    ratios = [(mine[0] / mine[1]) / (theirs[0] / theirs[1]) for theirs, mine in rounds]
    # Every card is read once and some take far longer than others, so reading is judged by its total.
    ratio = new / old if row == "reading" else statistics.median(ratios)
    title, _, units = ROWS[row]
    memory = " and ".join(f"{peak / 1024:.0f}" for _, _, peak in rounds[-1])
    return f"| {title} | {ratio:.2f} | {old:,.0f} and {new:,.0f} {units} | {memory} MB |"


def _round(side: subprocess.Popen[str], number: int) -> list[float]:
    assert side.stdin is not None and side.stdout is not None
    print(number, file=side.stdin, flush=True)
    answer: list[float] = json.loads(side.stdout.readline())
    return answer


def unpack_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path, help="the folder of official packs")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--installed", type=Path, default=ROOT, help="measure the package in this folder")
    parser.add_argument("--release", type=Path, help="a checkout of the release (default: from git)")
    parser.add_argument("--caches", type=Path, help="keep the caches here, to start sooner next time")
    parser.add_argument("--serve", choices=ROWS, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.serve:
        serve(given.serve, given.packs, given.release)
        return
    with tempfile.TemporaryDirectory() as folder:
        release = given.release or unpack_release(Path(folder, "release"))
        for tree in (release, given.installed):  # as pip does, so that no row times Python's compiler
            compileall.compile_dir(tree / "keyforge_rules", quiet=1)
        print("| Work | Times as fast | A second: release and now | Peak memory |\n|---|---|---|---|")
        for row in given.only:
            caches = given.caches if given.caches and row != "reading" else Path(folder, row)
            print(
                compare(row, given.packs.resolve(), release.resolve(), given.installed.resolve(), caches),
                flush=True,
            )


if __name__ == "__main__":
    main()
