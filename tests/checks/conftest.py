"""Ways to check one text, to write a card file, and to run the program."""

from types import SimpleNamespace

import pytest

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library
from keyforge_rules.checks.checker import check
from keyforge_rules.cli.app import main


@pytest.fixture
def card():
    def make(text, type="creature", **facts):
        power = {"power": 3} if "creature" in type else {}
        return Card(**{"name": "Gull", "house": "Logos", "type": type, "text": text} | power | facts)

    return make


@pytest.fixture
def checked(card):
    return lambda text, type="creature", **options: check(
        card(text, type), library=Library(), **options
    ).cards[0]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(name, content):
        (tmp_path / name).write_bytes(content.encode())
        return name

    return make


@pytest.fixture
def run(capsys):
    def program(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code, out=out, err=err)

    return program
