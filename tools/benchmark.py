"""Measure the library's speed and memory: python tools/benchmark.py PACKS [--only WORD ...]

Each row runs in new processes with a cache folder of its own. Run it on an idle machine.
"""

from __future__ import annotations

import argparse
import gc
import itertools
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import keyforge_rules as kf

PROGRAM = [sys.executable, "-m", "keyforge_rules"]
NEW_CARD = (
    "Play: Deal 2 damage to an enemy flank creature. If this damage destroys that creature, make a token "
    "creature. Otherwise, your opponent discards {} random cards from their hand."
)
ROUNDS = 5
Row = tuple[str, str]


def seconds(*command: object, repeat: int = 1) -> float:
    """The median wall time of a whole process."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        times.append(time.perf_counter() - start)
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:
            raise SystemExit(done.stderr)
    return statistics.median(times)


def in_new_process(job: str, packs: Path) -> str:
    command = [sys.executable, __file__, str(packs), "--job", job]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def pairs(library: kf.Library, code: str, count: int) -> list[tuple[kf.Deck, kf.Deck]]:
    decks = [kf.random_deck(library, code, seed=seed) for seed in range(2 * count)]
    return list(zip(decks[::2], decks[1::2], strict=True))


def play(pair: tuple[kf.Deck, kf.Deck], games: int, jobs: int = 1) -> kf.SimulationResult:
    return kf.simulate(*pair, games=games, bots="random", jobs=jobs, blank_unsupported=True)


def checking(packs: Path) -> Iterator[Row]:
    yield "Checking all packs, empty cache", f"{seconds(*PROGRAM, 'check', packs, '--json'):.1f} s"
    yield "Checking all packs, warm cache", f"{seconds(*PROGRAM, 'check', packs, '--json', repeat=3):.2f} s"
    times = [seconds(*PROGRAM, "check", "--text", NEW_CARD.format(number)) for number in (2, 3, 4)]
    yield "`check --text`, a new card of three sentences", f"{statistics.median(times):.2f} s"


def starting(packs: Path) -> Iterator[Row]:
    spent = seconds(sys.executable, "-c", "import keyforge_rules", repeat=5)
    yield "`import keyforge_rules`, whole process", f"{spent:.3f} s"
    command = (sys.executable, __file__, packs, "--job", "first_game")
    seconds(*command)
    yield (
        "First game of two official decks, warm cache, whole process",
        f"{seconds(*command, repeat=3):.2f} s",
    )


def first_game(packs: Path) -> str:
    return str(kf.play_game(*pairs(kf.Library.load(packs), "WoE", 1)[0], blank_unsupported=True).winner)


def moves(packs: Path) -> Iterator[Row]:
    library = kf.Library.load(packs)
    for code in library.sets:
        results = [play(pair, 30) for pair in pairs(library, code, 20)]
        rate = sum(one.moves for one in results) / sum(one.seconds for one in results)
        yield f"`random` against `random`, {code}", f"{rate:,.0f} moves a second"


def copying(packs: Path) -> Iterator[Row]:
    times = []
    for seed, pair in enumerate(pairs(kf.Library.load(packs), "WoE", 20)):
        game = kf.play_game(*pair, seed=seed, bots="random", max_turns=14, blank_unsupported=True)
        times.append(min(timeit.repeat(game.copy, number=1000, repeat=3)) * 1000)
    yield (
        "Copying a game at turn 15: mean; slowest of 20",
        f"{statistics.mean(times):.0f} µs; {max(times):.0f} µs",
    )


def memory(packs: Path) -> Iterator[Row]:
    yield "Peak memory, whole pool read and 10,000 games played", f"{in_new_process('many_games', packs)} MB"


def many_games(packs: Path) -> str:
    library = kf.Library.load(packs)
    kf.check(packs)
    matches = [pair for code in library.sets for pair in pairs(library, code, 15)]
    for pair in matches[:200]:
        play(pair, 10_000 // len(matches[:200]) + 1)
    return str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)


def processes(packs: Path) -> Iterator[Row]:
    pair = pairs(kf.Library.load(packs), "WoE", 1)[0]
    play(pair, 10)
    ratios = [play(pair, 1000).seconds / play(pair, 1000, jobs=2).seconds for _ in range(3)]
    yield "Two processes against one, 1,000 games, median of 3", f"{statistics.median(ratios):.2f} times"


def processor_seconds(work: Callable[[], object]) -> float:
    """The garbage collector runs as usual, but starts with nothing left over from earlier work."""
    gc.collect()
    return timeit.timeit(work, "gc.enable()", time.process_time, number=1)


def tenfold(work: Callable[[int], Callable[[], object]], count: int) -> float:
    """One large run against the mean of ten small ones. Half go before it and half after, to cancel drift."""
    times = [processor_seconds(work(size)) for size in (*[count] * 5, 10 * count, *[count] * 5)]
    return times.pop(5) / statistics.mean(times)


def scaling(packs: Path) -> Iterator[Row]:
    library = kf.Library.load(packs)
    pair = pairs(library, "WoE", 1)[0]
    entries = [{"id": copy.card.id, "house": copy.house} for copy in pair[0].cards]
    serials = itertools.count()  # no file or text comes twice, so no cache answers for it

    def write(name: str, document: object) -> Path:
        path = Path(os.environ["KEYFORGE_RULES_CACHE"], f"{next(serials)}-{name}")
        path.write_text(json.dumps(document), encoding="utf-8")
        return path

    def cards(count: int) -> Callable[[], object]:
        texts = [
            f"Play: Deal {n % 97 + 1} damage to a creature. Gain {n // 97 + 1} A."
            for n in itertools.islice(serials, count)
        ]
        made = [
            {"name": f"Sample {count} {n}", "house": "Dis", "power": 3, "text": t}
            for n, t in enumerate(texts)
        ]
        path = write("cards.json", {"format": "keyforge-rules/cards", "version": 1, "cards": made})
        return lambda: kf.check(path)

    def decks(count: int) -> Callable[[], object]:
        listed = [{"name": f"Deck {n}", "houses": pair[0].houses, "cards": entries} for n in range(count)]
        path = write("decks.json", listed)
        return lambda: [kf.deck_totals(deck) for deck in kf.read_decks(path, library)]

    def scenarios(count: int) -> Callable[[], object]:
        one = {
            "A": {"battleline": ["Gate Leaner"]},
            "moves": [{"reap": "Gate Leaner"}],
            "expect": {"A": {"amber": 1}},
        }
        listed = [{"name": f"Reap {n}", **one} for n in range(count)]
        path = write(
            "many.keyforge.yaml", {"format": "keyforge-rules/scenarios", "version": 1, "scenarios": listed}
        )

        def run() -> None:
            if not all(result.passed for result in kf.run_scenarios(path)):
                raise SystemExit("the sample scenario fails")

        return run

    def games(count: int) -> Callable[[], object]:
        return lambda: play(pair, count)

    for work, count in ((cards, 200), (decks, 1000), (scenarios, 200), (games, 100)):
        work(count)()  # imports, and reading the grammar
        ratios = sorted(tenfold(work, count) for _ in range(ROUNDS))
        yield (
            f"Ten times the {work.__name__} ({10 * count:,}), processor time, median of {ROUNDS}",
            f"{statistics.median(ratios):.1f} times the time ({ratios[0]:.1f} to {ratios[-1]:.1f})",
        )


def importing(packs: Path) -> Iterator[Row]:
    script = Path(__file__).with_name("benchmark_decks.py")
    done = subprocess.run([sys.executable, script, packs], check=True, capture_output=True, text=True)
    for line in done.stdout.splitlines()[1:]:
        yield f"Importing and tagging 10,000 decks, {line.split(':')[0]}", line.rsplit(", ", 1)[1]


# Memory comes while this process is small, since a child's peak starts at its parent's size.
ROWS = (checking, starting, memory, moves, copying, processes, scaling, importing)
JOBS = {job.__name__: job for job in (first_game, many_games)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path, help="the folder of official packs")
    parser.add_argument("--only", nargs="+", choices=[rows.__name__ for rows in ROWS])
    parser.add_argument("--job", choices=JOBS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job:
        print(JOBS[arguments.job](arguments.packs))
        return
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KEYFORGE_RULES_CACHE"] = cache
        print("| Work | Measured |\n|---|---|")
        for rows in ROWS:
            if not arguments.only or rows.__name__ in arguments.only:
                for work, measured in rows(arguments.packs):
                    print(f"| {work} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
