"""The first scenario of docs/scenarios.md fails and then passes, in the words that the page shows."""

import re
from pathlib import Path

import pytest

from keyforge_rules.cli.app import main

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def test_from_failing_to_passing(tmp_path, monkeypatch, capsys):
    first, failing, move, passing = re.findall(r"```(?:yaml|text)\n(.*?)```", PAGE, re.DOTALL)
    second = first.replace(move.splitlines(keepends=True)[0], move)
    monkeypatch.chdir(tmp_path)
    for text, output, code in ((first, failing, 1), (second, passing, 0)):
        Path("splash.keyforge.yaml").write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            main(["test", "splash.keyforge.yaml"])
        assert capsys.readouterr().out.startswith(output)
        assert ending.value.code == code
