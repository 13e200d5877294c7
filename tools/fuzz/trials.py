"""Trying inputs on a target, as hypothesis or atheris proposes them, and keeping count."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from time import process_time

from keyforge_rules import KeyForgeError
from tools.fuzz.guards import MOST_SECONDS
from tools.fuzz.targets import Target, WrongError
from tools.time_cap import Stopped, time_cap

_MOST_ATHERIS_SEEDS = 150
_MOST_ATHERIS_BYTES = 100_000  # a saved game must fit


@dataclass
class Tally:
    """How a target did. `faults` has the shortest input, and its traceback, for each place that failed."""

    cap: float = MOST_SECONDS
    inputs: int = 0
    accepted: int = 0
    failed: int = 0
    seconds: float = 0
    slowest: float = 0
    faults: dict[str, tuple[bytes, str]] = field(default_factory=dict)

    def attempt(self, use: Callable[[bytes], bool], content: bytes) -> None:
        started = process_time()
        try:
            with time_cap(self.cap):
                self.accepted += use(content)
        except KeyForgeError as error:
            str(error)
        except (Exception, Stopped) as error:
            self.failed += 1
            known = self.faults.get(kind := _kind(error))
            if known is None or len(content) < len(known[0]):
                self.faults[kind] = content, "".join(traceback.format_exception(error, limit=-8))
        taken = process_time() - started
        self.inputs, self.seconds, self.slowest = (
            self.inputs + 1,
            self.seconds + taken,
            max(self.slowest, taken),
        )


def _kind(error: BaseException) -> str:
    if isinstance(error, WrongError | Stopped):
        return str(error).strip().rpartition("\n")[2][:60]
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "keyforge_rules" in frame.filename] or frames
    return f"{type(error).__name__} in {Path(last[-1].filename).name}:{last[-1].lineno}"


def by_hypothesis(target: Target, tally: Tally, inputs: int, seed: int) -> None:
    """hypothesis picks a sample, and the chance with which it is mutated."""
    import hypothesis
    from hypothesis import strategies as st

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=inputs,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.randoms(use_true_random=True))
    def run(chance: Random) -> None:
        tally.attempt(target.use, target.mutate(chance.choice(target.samples), chance))

    run()


def by_atheris(
    target: Target, tally: Tally, inputs: int, seed: int, folder: Path, finish: Callable[[], None]
) -> None:
    """atheris keeps the inputs that reach new code, and mutates those further. `finish` must not return."""
    import atheris

    corpus = folder / ".corpus"
    corpus.mkdir()
    distinct = list(dict.fromkeys(target.samples))
    chosen = Random(seed).sample(distinct, min(len(distinct), _MOST_ATHERIS_SEEDS))
    for number, sample in enumerate(chosen):
        (corpus / str(number)).write_bytes(sample)
    calls = count()

    def mutate(content: bytes, most: int, own_seed: int) -> bytes:
        chance = Random(own_seed)
        if chance.randrange(4) == 0:
            return bytes(atheris.Mutate(content, most))
        try:
            return target.mutate(content, chance)[:most]
        except Exception:  # an earlier mutation broke the syntax that this one relies on
            return target.mutate(chance.choice(target.samples), chance)[:most]

    def run(content: bytes) -> None:
        seeding = next(calls) <= len(chosen)  # the samples themselves come first, and do not count
        (Tally(tally.cap) if seeding else tally).attempt(target.use, content)
        if tally.inputs >= inputs:
            finish()

    flags = [f"-seed={seed + 1}", f"-max_len={_MOST_ATHERIS_BYTES}", "-len_control=0", "-verbosity=0"]
    atheris.Setup(["fuzz", str(corpus), *flags, f"-artifact_prefix={folder}/"], run, custom_mutator=mutate)
    atheris.Fuzz()
