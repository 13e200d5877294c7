"""The pre-commit hooks, given files as pre-commit gives them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
HEAD = "Name,House,Power,Text\n"


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards").mkdir()
    Path("cards/cubs.csv").write_text(HEAD + "Moss Cub,Untamed,2,\n")
    Path("cards/keepers.CSV").write_text(HEAD + "Keeper,Untamed,2,reap: ready each friendly Moss Cub\n")
    Path("cards/settings.json").write_text('{"theme": "dark"}')
    shutil.copy(ROOT / "cards/decks/harvest-riot.yaml", "cards/mine.yaml")


def chosen(hook, names):
    return [one for one in names if re.search(hook["files"], one) and not re.search(hook["exclude"], one)]


def commit(command, *changed, args=()):
    hook = HOOKS[f"keyforge-rules-{command}"]
    files = chosen(hook, changed)
    done = subprocess.run(
        [sys.executable, *hook["entry"].split()[1:], *args, *files], capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_the_hooks_run_on_card_files_alone():
    cards = ["cards.csv", "sets/harbor.cards.yaml", "cards/a/b.xlsx"]
    others = ["cards/x.keyforge.yaml", "cards/decks/a.yaml", "discards.json"]
    assert [chosen(hook, cards + others) for hook in HOOKS.values()] == [cards, cards]


def test_a_changed_file_knows_the_cards_beside_it_and_other_kinds_are_passed_over():
    changed = "cards/keepers.CSV", "cards/mine.yaml", "cards/settings.json"
    assert commit("check", *changed, args=["--strict"])[0] == 1
    assert commit("format", *changed)[0] == 0
    assert "After Reap: Ready each friendly Moss Cub." in Path("cards/keepers.CSV").read_text()
    assert commit("check", *changed, args=["--strict"])[0] == 0
    assert commit("check", "cards/mine.yaml") == (0, "")


@pytest.mark.parametrize(("name", "content"), [("cards/new.yaml", "cards: [oops"), ("cards.json", "{}")])
def test_a_broken_card_file_is_not_passed_over(name, content):
    Path(name).write_text(content)
    code, said = commit("check", name)
    assert code == 2 and str(Path(name)) in said
