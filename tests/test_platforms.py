"""What differs on Windows, on macOS and in older environments."""

import json
import subprocess
import sys

import pytest

from keyforge_rules.cli.app import main

UNGUARDED = """\
import multiprocessing
from keyforge_rules import simulate, starter_decks
multiprocessing.set_start_method("spawn", force=True)
print(simulate(*starter_decks(), games=4, jobs=2))
"""
BEFORE_PYTEST_7 = """\
import pytest
del pytest.StashKey
from keyforge_rules import pytest_plugin
print([name for name in dir(pytest_plugin) if name.startswith("pytest_")])
print(pytest_plugin.pytest_report_header())
"""


def run_script(path):
    return subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=120)


def test_a_script_without_a_main_guard_is_told_so_once(write):
    done = run_script(write("unguarded.py", UNGUARDED))
    assert (done.returncode, done.stdout, done.stderr.count("Traceback")) == (1, "", 1)
    assert 'put the script\'s work under `if __name__ == "__main__":`' in done.stderr


def test_the_plugin_stands_aside_under_an_older_pytest(write):
    hooks, header = run_script(write("old.py", BEFORE_PYTEST_7)).stdout.splitlines()
    assert hooks == "['pytest_addoption', 'pytest_report_header']"
    assert "needs pytest 7" in header


@pytest.mark.parametrize(
    "arguments",
    [["check", "*.csv"], ["search", "zz", "--cards", "?.csv"], ["search", "zz", "--cards=*.csv"]],
)
def test_wildcards_that_the_shell_left_are_expanded(write, tmp_path, monkeypatch, capsys, arguments):
    for name in "ab":
        write(f"{name}.csv", f"Name,Power,Text\nZz {name},1,")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main([*arguments, "--json"])
    assert [card["id"] for card in json.loads(capsys.readouterr().out)["cards"]] == ["zz-a", "zz-b"]
