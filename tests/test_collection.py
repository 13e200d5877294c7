"""Parallel workers each collect the suite, and give up if their lists differ."""

import os
import subprocess
import sys
from pathlib import Path


def collected(hash_seed):
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--collect-only", "--quiet", "-p", "no:cacheprovider"],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return [line for line in run.stdout.splitlines() if "::" in line]


def test_the_tests_are_the_same_at_another_time_and_with_another_hash_seed():
    first = collected("1")
    assert first and collected("2") == first
