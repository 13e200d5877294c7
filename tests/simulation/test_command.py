import itertools
import json
import os
import signal
import subprocess
import sys

import pytest

from keyforge_rules import RandomBot, simulate, starter_decks
from keyforge_rules.cli.app import main
from keyforge_rules.simulation import bots

STARTERS = ("starter#1", "starter#2")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["simulate", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_json_is_the_librarys_result(command):
    code, out, _ = command(*STARTERS, "--games=6", "--seed=3", "--bot=random", "--bot=heuristic", "--json")
    found = json.loads(out)
    expected = simulate(*starter_decks(), games=6, seed=3, bots=("random", "heuristic")).to_data()
    assert {"games", "wins", "unfinished", "moves", "decisions", "seconds"} <= found.keys()
    assert (code, found) == (0, expected | {"seconds": found["seconds"], "interrupted": False})


def test_the_report_and_its_plot(command, tmp_path):
    pytest.importorskip("matplotlib")
    code, out, _ = command(*STARTERS, "--games=4", "--max-turns=3", "--plot", tmp_path / "plot.pdf")
    assert code == 0
    assert "4 had no winner after 3 turns" in out
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")


def test_unsupported_cards(command, tmp_path):
    (tmp_path / "cards.yaml").write_text(
        "cards:\n- {name: Oddity, house: Dis, power: 1, text: Frobnicate.}\n"
    )
    (tmp_path / "deck.txt").write_text("Dis\n12x Oddity\n")
    arguments = (tmp_path / "deck.txt", STARTERS[0], "--cards", tmp_path / "cards.yaml", "--allow-illegal")
    code, _, err = command(*arguments)
    assert code == 2
    assert "Oddity" in err
    assert "--blank-unsupported" in err
    code, out, _ = command(*arguments, "--blank-unsupported", "--games=2")
    assert code == 0
    assert "Played as blank: Oddity" in out


def test_a_failed_game_is_exit_1(command, monkeypatch):
    made = itertools.count()
    monkeypatch.setattr(bots, "RandomBot", lambda seed: RandomBot(1 // next(made)))
    code, out, _ = command(*STARTERS, "--games=2", "--bot=random")
    assert code == 1
    assert "1 failed:\n  seed " in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bot=clever"], "no bot named 'clever'"),
        (["--bot=random"] * 3, "once for each deck"),
        (["--games=0"], "--games"),
        (["--plot=result.doc"], "must end in one of"),
    ],
)
def test_unusable_arguments(command, arguments, message):
    code, out, err = command(*STARTERS, *arguments)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group, as a terminal does")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_that_finished(jobs):
    arguments = ["simulate", *STARTERS, "--games=100000000", f"--jobs={jobs}", "--bot=random", "--json"]
    # The signal comes at a known point: as it waits for its third game, or its third batch of them.
    program = f"""
import itertools, signal, sys, time
from keyforge_rules.cli import app, matches
from keyforge_rules.simulation import match, sharing
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background hands down SIG_IGN
matches.monotonic = itertools.count(step=60).__next__
def held_up(real, calls=itertools.count(1)):
    def call(*arguments, **options):
        if next(calls) == 3:
            print("waiting", file=sys.stderr)
            while True:
                time.sleep(0.01)
        return real(*arguments, **options)
    return call
if {jobs} == 1:
    match.Match.play = held_up(match.Match.play)
else:
    sharing.wait = held_up(sharing.wait)
app.main()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments], start_new_session=True, **pipes
    ) as run:
        try:
            assert "of 100,000,000 games" in run.stderr.readline()
            assert "waiting\n" in run.stderr
            os.killpg(run.pid, signal.SIGINT)
            out, err = run.communicate(timeout=300)
        finally:
            run.kill()
    found = json.loads(out)
    assert (run.returncode, found["interrupted"]) == (130, True)
    assert 0 < found["games"] == sum(found["wins"]) + found["unfinished"]
    assert "Traceback" not in err


def test_a_users_own_bot_runs_and_hears_the_events(run, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path[:])
    (tmp_path / "listener.py").write_text(
        "class Listener:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, decision, view):\n"
        "        assert decision.kind != 'move' or 'choose house' in [one.kind for one in view.events()]\n"
        "        return decision.options[0]\n"
    )
    code, out, _ = run(
        "simulate", *STARTERS, "--games=2", "--max-turns=4", "--bot=listener:Listener", "--json"
    )
    assert (code, json.loads(out)["failed"]) == (0, 0)
    for name, cause in (
        ("listener:Talker", "has no attribute"),
        ("nowhere:Bot", "No module"),
        ("builtins:int", "no bot"),
    ):
        code, _, err = run("simulate", *STARTERS, "--bot", name)
        assert code == 2 and cause in err


def test_starting_chains_are_a_handicap(command):
    for chains, loser in ((["--chains=24"], 0), (["--chains=0", "--chains=24"], 1)):
        wins = json.loads(command("starter#1", "starter#1", "--games=10", "--json", *chains)[1])["wins"]
        assert wins[loser] <= 2
    assert command(*STARTERS, "--chains=25")[0] == 2
