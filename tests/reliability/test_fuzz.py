"""A slice of the mutation harness, and proof that its checks can fail."""

import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from keyforge_rules import KeyForgeError, Library, run_scenarios
from tools.fuzz import guards, targets
from tools.fuzz.seeds import Seeds
from tools.fuzz.trials import Tally
from tools.time_cap import Stopped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps rely on Linux's limits")

HANG = 300  # seconds for one input, which no machine is slow enough to need


def fuzz(root, *options):
    done = subprocess.run(
        [sys.executable, "-m", "tools.fuzz", *options], cwd=root, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_mutated_inputs_raise_only_our_exceptions(root):
    assert "1,000 inputs, 0 failed" in fuzz(root, "--inputs=1000", f"--seconds={HANG}")


def test_every_target_accepts_a_sample_as_it_is():
    given = Seeds()
    with guards.sandbox() as folder:
        for name, (_, make) in targets.TARGETS.items():
            target, tally = make(given, folder), Tally(HANG)
            for sample in target.samples[:2]:
                tally.attempt(target.use, sample)
            assert tally.accepted and not tally.faults, name


def spin(_):
    while True:
        with suppress(Exception):
            sum(range(10**4))


def refuse(_):
    raise KeyForgeError("no")


@pytest.mark.parametrize(
    ("use", "cap", "fault"), [(spin, 0.05, "took over"), (lambda content: content[9], HANG, "IndexError")]
)
def test_a_hang_or_a_foreign_exception_is_a_fault(use, cap, fault):
    tally = Tally(HANG)
    tally.attempt(refuse, b"")
    tally.cap = cap
    tally.attempt(use, b"x")
    assert (tally.inputs, tally.failed) == (2, 1) and fault in next(iter(tally.faults))


def test_memory_is_capped(root):
    code = "from tools.fuzz import guards; guards.cap_memory(); bytearray(guards.MOST_BYTES)"
    assert (
        b"MemoryError" in subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True).stderr
    )


def test_the_sandbox_opens_no_socket():
    with socket.create_server(("127.0.0.1", 0)) as server, guards.sandbox(), pytest.raises(Stopped):
        socket.create_connection(server.getsockname())


def test_a_scenario_in_the_sandbox_reads_no_cards_outside_it():
    (outside := Path("cards.csv").resolve()).write_text("Name,Power,Text\nEel,2,\n")
    with guards.sandbox() as folder:
        head = f"format: keyforge-rules/scenarios\nversion: 1\nlibrary: [{outside}]\nscenarios: [{{name: a}}]"
        (folder / "a.keyforge.yaml").write_text(head)
        (result,) = run_scenarios(folder, library=Library())
    assert "outside the scratch folder" in result.reason
