import os
import subprocess
import sys

import pytest

from keyforge_rules import Card, Game, Position, Side


def test_the_demo_shows_each_rule_and_ends_a_game(run):
    status, out, _ = run("demo")
    told = " ".join(out.split())
    assert status == 0
    for words in (
        "Keyword(name=splash-attack, value=1)",
        "Ann made a token creature, Seedling, from Aunt Avalanche.",
        "Seedling was flipped face up, becoming Aunt Avalanche.",
        "Patent Clerk and Hiring Clerk were destroyed in the fight with Prize Brawler.",
        "Errand Runner and Gate Leaner swapped places.",
        "won the game.",
    ):
        assert words in told
    assert out == run("demo")[1] != run("demo", "--seed", 2)[1]


def test_the_demo_suits_a_terminal_without_unicode():
    done = subprocess.run(
        [sys.executable, "-m", "keyforge_rules", "demo"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "|Gate Leaner" in done.stdout
    assert "\\" not in done.stdout


def test_a_game_is_played_to_its_end(run, tmp_path):
    status, out, _ = run("play", "--seed", 1, typed="1\n" * 2000)
    assert status == 0
    assert "won the game." in out
    assert not (tmp_path / "data").exists()


def test_undo_takes_back_the_bots_answer_too(run, tmp_path):
    run(
        "play",
        "--seed",
        3,
        typed="undo\n" + "1\n" * 3 + "save a.json\n" + "1\n" * 7 + "u\n" * 7 + "s b.json\n",
    )
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()


def test_a_resumed_game_goes_on_as_it_would_have(run, tmp_path):
    run("play", "--seed", 3, typed="1\n" * 5 + "save half.json\n" + "1\n" * 5 + "save whole.json\n")
    half = (tmp_path / "half.json").read_text()
    run("play", "--seed", 3, "--resume", "half.json", typed="1\n" * 5)
    (left,) = (tmp_path / "data" / "games").iterdir()
    assert Game.load(left).view() == Game.load("whole.json").view()
    assert (tmp_path / "half.json").read_text() == half


def test_ctrl_c_keeps_the_game(run, tmp_path, monkeypatch):
    answers = ["1", "1"]

    def answer(prompt):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("builtins.input", answer)
    status, out, _ = run("play", "--seed", 3)
    (left,) = (tmp_path / "data" / "games").iterdir()
    assert status == 130
    assert f"--resume {left}" in out
    assert Game.load(left).decision.player == 0


def test_slips_at_the_prompt_cost_nothing(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    typed = "0\n99\n²\nwhat\nsave notes.txt\nsave notes.txt/game\nsave a\0b\ncard zzz\nquit\n"
    status, out, _ = run("play", "--seed", 3, typed=typed)
    assert (status, out.count("Type a number from 1 to 2"), out.count("Not saved")) == (0, 4, 3)
    assert "You can see no such card." in out
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_bots_hand_cannot_be_read(run):
    _, out, _ = run("play", "--seed", 3, typed="card e\ncard\npiles\nhelp\n")
    assert "Kettle Thumper (Brobnar creature, 5 power" in out
    assert "(Logos" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["none.yaml"], "none.yaml: there is no such file"),
        (["--resume", "none.json"], "none.json"),
        (["starter#1", "--resume", "none.json"], "not both"),
        (["--bot", "clever"], "no bot named"),
    ],
)
def test_unusable_arguments_are_named(run, arguments, message):
    status, _, errors = run("play", *arguments)
    assert status == 2
    assert message in errors


def resumed(run, tmp_path, typed):
    """The output of a game in which the bot is about to win, and one card can stop it."""
    hand = [
        Card(name="Save the Day", house="dis", type="action", text="Play: Steal 1A."),
        Card(name="Imp Lord", house="dis", power=3),
        Card(name="Imp Servant", house="dis", power=1),
    ]
    position = Position(Side(hand=hand), Side(amber=6, keys=["red", "blue"], houses=["dis"]), house="dis")
    Game.from_position(position).save(tmp_path / "check.json")
    return " ".join(run("play", "--resume", "check.json", typed=typed)[1].split())


def test_play_warns_of_check_and_gives_a_hint(run, tmp_path):
    out = resumed(run, tmp_path, "imp lord\nimp servant\nleft\nhint\n")
    assert "Check! The bot wins next turn, unless you take 1 æmber" in out
    assert "Hint: 1. Play Save the Day" in out


def test_play_takes_names_and_shows_the_log(run, tmp_path):
    out = resumed(run, tmp_path, "imp\nsave the day\nlord\nlog\nlog x\n")
    assert "Which one? 2. Play Imp Lord 3. Play Imp Servant" in out
    assert out.count("You played Save the Day") == out.count("You played Imp Lord") == 2
    assert "Give a number of turns" in out


def test_a_discard_must_be_spelled_out(run, tmp_path):
    out = resumed(run, tmp_path, "5\ndiscard\ndiscard servant\n")
    assert '4. End the turn Or type "discard"' in out and "Type a number from 1 to 4" in out
    assert out.count("You discarded") == 1 and "You discarded Imp Servant" in out
