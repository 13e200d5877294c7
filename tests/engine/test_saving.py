import copy
import json
import os
import pickle
import subprocess
import sys
from random import Random

import pytest

from keyforge_rules import (
    FileError,
    Game,
    Position,
    RandomBot,
    Side,
    random_deck,
    run_scenarios,
    starter_decks,
)
from keyforge_rules.engine.invariants import faults
from keyforge_rules.engine.saving.upgrades import VERSION
from tests.engine.stored import saved_games
from tests.engine.stored.saved_games import card, finish_move, summary

SAMPLES = sorted(path for path in saved_games.HERE.glob("games-v*/*.json") if path.stem != "expected")
WAYS = [lambda game: Game.from_json(game.to_json()), lambda game: pickle.loads(pickle.dumps(game)), copy.copy]


def played_out(game, seed, interrupt=lambda game: game):
    bot = RandomBot(seed)
    while game.decision and game.turn < 80:
        game = interrupt(game)
        game.choose(bot.choose(game.decision, None))
    return game


def assert_interruptions_change_nothing(decks, seed):
    chance = Random(seed)

    def interrupt(game):
        if chance.random() > (0.02 if game.decision.kind in ("move", "house") else 0.15):
            return game
        twin = chance.choice(WAYS)(game)
        game.choose(game.decision.options[-1])  # the twin must share nothing that this changes
        return twin

    start = Game.start(*decks, seed=seed, blank_unsupported=True)
    plain, interrupted = played_out(start.copy(), seed), played_out(start, seed, interrupt)
    assert (interrupted.view(), interrupted.events()) == (plain.view(), plain.events())


@pytest.mark.parametrize("seed", range(6))
def test_saving_or_copying_at_random_decisions_never_changes_a_game(seed):
    assert_interruptions_change_nothing(starter_decks(), seed)


@pytest.mark.parametrize("code", ["CotA", "MM", "DT", "WoE", "GR", "AS"])
def test_nor_does_it_with_official_cards(official, code):
    assert_interruptions_change_nothing([random_deck(official, code, seed=seed) for seed in (1, 2)], 3)


def test_a_game_loads_at_every_choice_in_the_scenarios_of_the_rules(monkeypatch):

    choose, loaded = Game.choose, []

    def load_and_choose(game, option):
        if game.decision.kind not in ("move", "house"):
            loaded.append(Game.from_json(game.to_json()))
        choose(game, option)

    monkeypatch.setattr(Game, "choose", load_and_choose)
    results = run_scenarios(saved_games.HERE.parents[1] / "rules")
    assert [result.reason for result in results if not result.passed] == [] and len(loaded) > 50


@pytest.fixture(scope="module")
def text():
    return saved_games.samples()["damage"].to_json()


def test_a_loaded_game_saves_as_it_was(text):
    assert Game.from_json(text).to_json() == text


def test_a_finished_game_and_one_without_a_log_are_saved():
    game = played_out(Game.start(*starter_decks(), log=False), 0)
    loaded = Game.from_json(game.to_json())
    assert game.winner is not None
    assert (loaded.winner, loaded.decision, loaded.events()) == (game.winner, None, ())


def test_a_game_carries_on_in_another_process_without_reading_any_text(tmp_path):
    game = saved_games.samples()["lasting"]
    game.save(tmp_path / "game.json")
    script = """if True:
        import sys
        from keyforge_rules import Game
        game = Game.load(sys.argv[1])
        for turn in range(60):
            game.choose(game.decision.options[turn % len(game.decision.options)])
        assert "lark" not in sys.modules
        print(game.to_json())
    """
    there = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "game.json"],
        env=os.environ | {"PYTHONHASHSEED": "77", "KEYFORGE_RULES_CACHE": str(tmp_path)},
        stdout=subprocess.PIPE,
        check=True,
    )
    for turn in range(60):
        game.choose(game.decision.options[turn % len(game.decision.options)])
    loaded = Game.from_json(there.stdout)
    assert (loaded.view(), loaded.events(), loaded.decision) == (game.view(), game.events(), game.decision)


def test_a_long_log_is_saved():
    game = Game.from_position(Position(Side(hand=[card("Pebble")]), Side(hand=[card("Pebble")])))
    while len(game.events()) < 2 * sys.getrecursionlimit():
        for _ in range(200):
            game.choose(game.decision.options[-1])
    assert pickle.loads(pickle.dumps(game)).events() == game.events()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_be_indented_and_re_encoded(text, tmp_path, encoding):
    pretty = json.dumps(json.loads(text), indent=2, sort_keys=True, ensure_ascii=False)
    (tmp_path / "game.txt").write_text(pretty, encoding=encoding, newline="\r\n")
    assert Game.load(tmp_path / "game.txt").view() == Game.from_json(text).view()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (f'"version":{VERSION}', '"version":99', "is of version 99.*upgrade"),
        ("keyforge-rules/game", "keyforge-rules/deck", 'where a "keyforge-rules/game" file is needed'),
        ('"amber":4', '"amber":40', "damaged, or was edited"),
        ('"digest"', '"digests"', "damaged, or was edited"),
    ],
)
def test_a_wrong_file_is_refused_by_name(text, tmp_path, old, new, message):
    assert old in text
    (tmp_path / "game.json").write_text(text.replace(old, new))
    with pytest.raises(FileError, match=rf"game\.json.*{message}"):
        Game.load(tmp_path / "game.json")


def test_a_missing_file_and_an_unwritable_one(text, tmp_path):
    with pytest.raises(FileError, match="no such file"):
        Game.load(tmp_path / "absent.json")
    with pytest.raises(FileError, match="cannot be written"):
        Game.from_json(text).save(tmp_path)


def test_damage_is_refused_unless_it_changes_nothing(text):
    chance, whole = Random(0), text.encode()
    damaged = [b"", b"[]", b"null", b"[" * 9999, *(whole[: chance.randrange(len(whole))] for _ in range(50))]
    for at in chance.sample(range(len(whole)), 300):
        damaged.append(whole[:at] + chance.choice([b"", b"7", b'"', b"]", b"\xff", b"\0"]) + whole[at + 1 :])
    for content in damaged:
        try:
            loaded = Game.from_json(content)
        except FileError:
            continue
        assert loaded.to_json() == text


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_stored_games_open_and_carry_on(path):
    expected = json.loads(path.with_name("expected.json").read_text())[path.stem]
    game = Game.load(path)
    assert summary(game) == expected["saved"]
    assert summary(finish_move(game)) == expected["next move"]
    assert list(faults(played_out(game, 0)._state)) == []


def test_the_present_version_has_samples():
    assert any(path.parent.name == f"games-v{VERSION}" for path in SAMPLES)
