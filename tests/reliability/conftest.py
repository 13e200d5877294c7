"""Running the program, in this process or in one of its own, from a folder of its own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from keyforge_rules.cli.app import main

ROOT = Path(__file__).resolve().parents[2]


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("KEYFORGE_RULES_PACKS_URL", str(tmp_path / "no-packs"))
    monkeypatch.setenv("KEYFORGE_RULES_VAULT_URL", "none://")
    monkeypatch.delenv("KEYFORGE_RULES_DEBUG", raising=False)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def run(capsys):
    def in_this_process(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Ran(stop.value.code, *capsys.readouterr())

    return in_this_process


@pytest.fixture
def start():
    """Starts the program as a shell would. `first` is Python code to run before it."""
    started = []

    def in_its_own_process(*arguments, first="", env=None, **streams):
        code = (
            "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            f"{first}\nfrom keyforge_rules.cli.app import main; main()"
        )
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        } | streams
        command = [sys.executable, "-c", code, *map(str, arguments)]
        started.append(
            subprocess.Popen(command, env=os.environ | (env or {}), start_new_session=True, **streams)
        )
        return started[-1]

    yield in_its_own_process
    for process in started:
        with process, suppress(ProcessLookupError):
            process.kill()
