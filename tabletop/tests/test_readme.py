"""The README's examples run, and the package stands apart from keyforge-rules."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tabletop._cli import app

ROOT = Path(__file__).resolve().parents[1]


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("example", blocks("python"), ids=["saga", "gears"])
def test_python_examples(example):
    exec(example, {})


@pytest.mark.parametrize("command", "".join(blocks("console")).splitlines())
def test_commands(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("armies.yaml").write_text(blocks("yaml")[0])
    result = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
    assert result.exit_code == 0 and result.stdout
    if " score " in command:
        assert result.stdout == "A: 9 + 4 bonus = 13\nB: 11 + 3/2 bonus = 25/2\nA wins.\n"


def test_neither_package_imports_the_other():
    for folder, other in ((ROOT / "src", "keyforge_rules"), (ROOT.parent / "keyforge_rules", "tabletop")):
        imports = re.compile(rf"^\s*(from|import) {other}\b", re.M)
        assert [path for path in folder.rglob("*.py") if imports.search(path.read_text("utf-8"))] == []
