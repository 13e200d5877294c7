"""Feed mutated inputs to the text reader and to every file reader.

    python -m tools.fuzz --inputs 170000 --corpus FOLDER
    python -m tools.fuzz --inputs 30000 --corpus FOLDER --engine atheris  # needs the extra `fuzz`

An input fails if an exception other than ours comes out, if a result is wrong, or if it passes the cap on
time or memory. `--keep FOLDER` stores the shortest input of each kind of failure.
"""

from __future__ import annotations

import argparse
import os
import pickle
import pkgutil
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tools.fuzz.targets import Target
    from tools.fuzz.trials import Tally

_TRACING_COST = 3  # times as long, under atheris


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--inputs", type=int, default=5000, help="in all, shared among the targets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, help="the cap on processor time for an input")
    parser.add_argument("--engine", choices=("hypothesis", "atheris"), default="hypothesis")
    parser.add_argument("--target", action="append", default=[], help="only those whose name starts so")
    parser.add_argument("--corpus", type=Path, help="a folder with packs, decks and recordings, as seeds")
    parser.add_argument("--without", action="append", default=[], metavar="SET", help="leave a set out")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    return parser.parse_args(arguments)


def _import_traced() -> None:
    """atheris sees the branches only of what is imported under its eye."""
    import atheris

    with atheris.instrument_imports(include=["keyforge_rules"], enable_loader_override=False):
        package = import_module("keyforge_rules")
        for module in pkgutil.walk_packages(package.__path__, "keyforge_rules."):
            if ".cli" not in module.name:
                import_module(module.name)


def _in_a_child(target: Target, tally: Tally, inputs: int, seed: int, folder: Path) -> Tally:
    """atheris runs once in a process, and never returns."""
    from tools.fuzz.trials import Tally, by_atheris

    result, log = folder / ".tally", folder / ".log"

    def finish() -> None:
        result.write_bytes(pickle.dumps(tally))
        os._exit(0)

    if (child := os.fork()) == 0:
        try:
            os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT), 2)
            by_atheris(target, tally, inputs, seed, folder, finish)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)
    if os.waitpid(child, 0)[1]:
        return Tally(failed=1, faults={"the process died": (b"", log.read_text(errors="replace"))})
    finished: Tally = pickle.loads(result.read_bytes())
    return finished


def _report(name: str, tally: Tally, keep: Path | None) -> None:
    counts = f"{tally.inputs:8,} {tally.accepted:8,} {tally.failed:6,}"
    print(f"{name:14} {counts} {tally.seconds:8.1f} {tally.slowest:8.2f}", flush=True)
    for number, (kind, (content, detail)) in enumerate(tally.faults.items(), 1):
        print(f"    {name}-{number}: {kind!a}", flush=True)
        if keep is None:
            print(f"{content[:2000]!r}\n{detail.encode(errors='replace').decode()}", file=sys.stderr)
        else:
            keep.mkdir(parents=True, exist_ok=True)
            (keep / f"{name}-{number}").write_bytes(content)
            (keep / f"{name}-{number}.txt").write_text(detail, "utf-8", "replace")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _options(arguments)
    if options.engine == "atheris":
        _import_traced()
    from tools.fuzz import guards, seeds, targets, trials

    starts = tuple(options.target) or ""
    chosen = {name: entry for name, entry in targets.TARGETS.items() if name.startswith(starts)}
    if not chosen:
        sys.exit(f"The targets are: {', '.join(targets.TARGETS)}")
    given, whole = seeds.Seeds(options.corpus, options.without), sum(share for share, _ in chosen.values())
    cap = options.seconds or guards.MOST_SECONDS * (_TRACING_COST if options.engine == "atheris" else 1)
    tallies = []
    guards.cap_memory()
    print(
        f"{'target':14} {'inputs':>8} {'accepted':>8} {'failed':>6} {'seconds':>8} {'slowest':>8}", flush=True
    )
    with guards.sandbox() as scratch:
        for name, (share, make) in chosen.items():
            (folder := scratch / name).mkdir()
            target, inputs = make(given, folder), -(-options.inputs * share // whole)
            tally = trials.Tally(cap)
            if options.engine == "atheris":
                tally = _in_a_child(target, tally, inputs, options.seed, folder)
            else:
                trials.by_hypothesis(target, tally, inputs, options.seed)
            _report(name, tally, options.keep)
            tallies.append(tally)
    failed = sum(tally.failed for tally in tallies)
    print(f"{sum(tally.inputs for tally in tallies):,} inputs, {failed:,} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
