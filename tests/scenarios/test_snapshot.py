"""`keyforge-rules snapshot`."""

import json
from pathlib import Path

import pytest

from keyforge_rules.cli.app import main

HERE = Path(__file__).resolve().parent
CARDS = (HERE / "stored" / "cards.yaml").read_text()


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, cards=CARDS):
        Path("set.yaml").write_text(cards)
        with pytest.raises(SystemExit) as ending:
            main(["snapshot", *map(str, arguments)])
        return ending.value.code, *capsys.readouterr()

    return run


def test_the_starter_cards_mean_what_they_did(command):
    code, out, err = command(
        HERE.parents[1] / "cards" / "starter.yaml", "--against", HERE / "starter.snapshot.json"
    )
    update = "keyforge-rules snapshot cards/starter.yaml --save tests/scenarios/starter.snapshot.json"
    assert (code, err) == (0, ""), f"{out}If that is meant, run: {update}"


def test_version_1_still_opens(command):
    assert command("set.yaml", "--against", HERE / "stored" / "snapshot-v1.json")[:2] == (
        0,
        "3 cards, 0 with a difference\n",
    )


def test_rewording_is_no_change(command):
    assert command(".", "--save", "snapshot.json")[0] == 0
    reworded = CARDS.replace("After Reap: You may draw a card", "Reap: You may draw 1 card").replace(
        "7D", "7 damage"
    )
    assert command(".", "--against", "snapshot.json", cards=reworded)[0] == 0


def test_each_kind_of_difference_is_listed(command):
    command("set.yaml", "--save", "snapshot.json")
    edited = CARDS.replace("a creature", "an enemy creature").replace("moon", "sun").replace("Moss", "Bog")
    code, out, _ = command("set.yaml", "--against", "snapshot.json", "--json", cards=edited)
    assert code == 1
    assert {change["id"]: change["change"] for change in json.loads(out)["changes"]} == {
        "bog-cub": "added",
        "moss-cub": "removed",
        "riddle": "changed",
        "spark": "changed",
    }
    out = command("set.yaml", "--against", "snapshot.json", cards=edited)[1]
    assert any(line.startswith("    +") and "Opponent" in line for line in out.splitlines())


def test_no_other_file_is_overwritten(command):
    code, _, err = command("set.yaml", "--save", "set.yaml")
    assert (code, Path("set.yaml").read_text()) == (2, CARDS)
    assert "is not overwritten" in err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "upgrade keyforge-rules"),
        ('"deal_damage"', '"juggle"', "snapshot.json:4:"),
        ('"name"', '"nom"', "unknown key"),
        ("\n}}", "", "snapshot.json:"),
    ],
)
def test_a_bad_snapshot_is_refused(command, old, new, cause):
    command("set.yaml", "--save", "snapshot.json")
    Path("snapshot.json").write_text(Path("snapshot.json").read_text().replace(old, new))
    code, _, err = command("set.yaml", "--against", "snapshot.json")
    assert code == 2
    assert cause in err


def test_a_missing_snapshot_is_an_error(command):
    assert command("set.yaml", "--against", "gone.json")[0] == command("set.yaml")[0] == 2
