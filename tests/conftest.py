"""Fixtures for the whole suite."""

import io
import json
import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("KEYFORGE_RULES_CORPUS", Path(__file__).resolve().parents[2] / "shared"))


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of test names: an archive's bytes hold the time, and parallel workers must agree."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """Keep the packs that a developer has fetched out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KEYFORGE_RULES_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of official packs, decks and recordings, which is not ours to ship."""
    if not (SHARED / "packs").is_dir():
        pytest.skip(f"needs the corpus of official cards in {SHARED} (set KEYFORGE_RULES_CORPUS)")
    return SHARED


@pytest.fixture(scope="session")
def official(shared):
    """The library of all official cards."""
    from keyforge_rules.catalog.library import Library

    return Library.load(shared / "packs")


@pytest.fixture
def write(tmp_path):
    """Saves text, bytes or JSON data under a name, and gives the path."""

    def save(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the program in an empty folder, and gives its status, output and errors."""
    from keyforge_rules.cli.app import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "110")

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run
