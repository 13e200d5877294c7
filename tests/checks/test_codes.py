"""The examples in the designers' pages."""

import json
import re
import shlex
from pathlib import Path

import pytest

from keyforge_rules import Card, Definition, Vocabulary, check
from keyforge_rules.checks.codes import SEVERITIES
from keyforge_rules.engine.game import Game

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "diagnostics.md").read_text(encoding="utf-8")
ROW = re.compile(r"^\| `([a-z-]+)` \| .* \| (.*) \|$", re.MULTILINE)
EXAMPLES = dict(ROW.findall(PAGE))
SESSIONS = re.findall(
    r"```console\n\$ keyforge-rules (.*?)\n(.*?)```", (DOCS / "designers.md").read_text("utf-8"), re.S
)


def test_every_code_is_listed_under_its_severity():
    sections = zip(("error", "warning", "note"), re.split("## Warnings|## Notes", PAGE), strict=True)
    listed = {code: severity for severity, section in sections for code, _ in ROW.findall(section)}
    assert listed == SEVERITIES


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_example_gives_its_code(code, run, write, monkeypatch):
    example = EXAMPLES[code]
    options = ["--playtest", "--select", code] if code.startswith("playtest") else []
    parts = re.findall(r"`([^`]*)`(?: × (\d+))?", example.removeprefix("`--playtest`"))
    text = "".join(part * int(times or 1) for part, times in parts)
    if code == "playtest-failure":
        text = "Play: Gain 4A."
        monkeypatch.setattr(Game, "choose", lambda *_: 1 / 0)
    if example.startswith("Python:"):
        words = Vocabulary(definitions=(Definition("keyword", "Echo", "Echo X."),))
        assert [one.code for one in check(Card(name="Gull", text=text, vocabulary=words)).diagnostics] == [
            code
        ]
        return
    if "official pack" in example:
        gull = {"id": "gull", "name": "Gull", "house": "logos", "type": "creature", "power": 1, "text": ""}
        options += [
            "--cards",
            write("CotA.json", json.dumps({"code": "CotA", "name": "First", "cards": [gull]})),
        ]
    if "file:" in example:
        options.append(write("set.yaml", f"format: keyforge-rules/cards\nversion: 1\ncards: [{text}]\n"))
        if "later file" in example:
            options.append(write("later.csv", "Name,Power,Text\nGull,3,"))
    elif "sheet:" in example:
        options.append(write("set.csv", ""))
        Path(options[-1]).write_text("\n".join(line for line, _ in parts), encoding="cp1252")
    else:
        options += ["--text", text, "--type", "action" if example.startswith("action:") else "creature"]
    result = run("check", "--json", *options)
    found = [one["code"] for card in json.loads(result.out)["cards"] for one in card["diagnostics"]]
    assert found == [code]
    assert result.code == (SEVERITIES[code] == "error")


@pytest.mark.parametrize(("command", "output"), SESSIONS, ids=[command.split()[0] for command, _ in SESSIONS])
def test_the_commands_print_what_the_page_shows(command, output, run):
    assert run(*shlex.split(command)).out == output
