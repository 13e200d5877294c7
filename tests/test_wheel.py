"""The built package, installed in a fresh environment and used from outside the checkout."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).resolve().parents[1]
SCENARIO = """\
format: keyforge-rules/scenarios
version: 1
cards: [{name: Moss Cub, power: 2, text: "After Reap: Gain 2A."}]
scenarios:
  - name: It reaps for three
    A: {battleline: [Moss Cub]}
    moves: [reap Moss Cub]
    expect: {A: {amber: 3}}
"""
SCRIPT = """\
from keyforge_rules import Card, Game, Position, Scenario, Side

cub = Card(name="Moss Cub", house="Untamed", power=2)
game = Game.from_position(Position(Side(battleline=[cub]), house="Untamed"))
amber: int = game.view().sides[0].amber
scenario = Scenario(a={"battleline": [{"card": cub, "damage": 1}]}).move("reap", cub)
scenario.expect(a={"amber": 1}).expect_card(cub, exhausted=True)
# Strict mypy fails on an ignore that is not needed, so these two show that the types are really seen.
wrong: str = game.turn  # type: ignore[assignment]
scenario.expect(a={"ambre": 1})  # type: ignore[typeddict-unknown-key]
"""


@pytest.fixture
def index(tmp_path):
    """Building and installing need pip's package index, as installing the project itself did."""
    options = ["--no-deps", "--retries", "1", "--timeout", "10", "--dest", tmp_path / "probe"]
    probe = subprocess.run(
        [sys.executable, "-m", "pip", "download", *options, "hatchling"], capture_output=True
    )
    if probe.returncode:
        pytest.skip("needs pip and a package index to build and install the wheel")


def test_the_wheel_works_in_an_empty_project(tmp_path, index):
    project = tmp_path / "project"
    project.mkdir()
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTEST", "PYTHON"))
    }

    def run(*command, code=0):
        done = subprocess.run(
            command, cwd=project, env=variables, capture_output=True, encoding="utf-8", errors="replace"
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    run(
        sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT
    )  # the sdist, and from it the wheel
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    assert len(list((tmp_path / "dist").glob("*.tar.gz"))) == 1
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = programs / ("python.exe" if os.name == "nt" else "python")
    install = (sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile")
    run(*install, wheel, "pytest")

    scenario = project / "first.keyforge.yaml"
    scenario.write_text(SCENARIO)
    assert "1 passed" in run(programs / "pytest")
    scenario.write_text(SCENARIO.replace("amber: 3", "amber: 4"))
    assert "A's amber: expected 4, got 3" in run(programs / "pytest", code=1)

    assert "won the game" in run(programs / "keyforge-rules", "demo")

    (project / "script.py").write_text(SCRIPT)
    assert "Success" in run(
        sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "script.py"
    )

    serve = (programs / "keyforge-rules", "serve", "--port", "0", "--no-browser")
    run(*serve, code=2)  # it asks for its extra
    run(*install, f"{wheel}[web]")
    with subprocess.Popen(serve, cwd=project, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=120) as client:
                for path in ("/", "/table/board.js", "/style/base.css", "/openapi.json", "/api/workspace"):
                    client.get(path).raise_for_status()
                cards = {"cards": [{"name": "Moss Cub", "power": 2, "text": "Elusive."}]}
                assert (
                    client.post("/api/check", json={"set": cards, "cards": [0]}).json()[0]["status"] == "ok"
                )
        finally:
            server.terminate()
