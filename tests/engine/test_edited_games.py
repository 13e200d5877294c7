"""Saved games that were edited, and given a new digest."""

import copy
import json
import pickle

import pytest

from keyforge_rules import Board, FileError, Game, RecordedGame
from keyforge_rules.engine.core.tasks import TASKS
from keyforge_rules.engine.saving import document as saving
from keyforge_rules.engine.saving.names import PARTS, RECORDS
from keyforge_rules.engine.saving.vetting import declared_types
from tests.engine.stored import saved_games
from tests.engine.stored.saved_games import pure_only


@pytest.fixture(scope="module")
def sound():
    return saved_games.samples()["damage"]


@pytest.fixture
def edited(sound, tmp_path):
    def load(change, kind=Game):
        document = json.loads(sound.to_json())
        change(document["game"])
        document["digest"] = saving._digest(document["game"])
        (tmp_path / "edited.json").write_text(json.dumps(document))
        return kind.load(tmp_path / "edited.json")

    return load


def state(**values):
    return lambda game: game["state"].update(values)


def decision(**values):
    return lambda game: game["state"]["decision"]["Decision"].update(values)


def a_card(**values):
    return lambda game: [piece for piece in game["pieces"] if piece.get("live")][-1].update(values)


HARVEST = {"Continuation": {"function": {"task": "harvest"}, "arguments": ["x"]}}


def next_task(name, *arguments):
    return lambda game: game["state"]["tasks"]["list"].append([{"task": name}, list(arguments)])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.pop("pieces"), "pieces"),
        (state(unheard_of=1), "State has no 'unheard_of'"),
        (state(copy=1), "State has no 'copy'"),
        (state(active=2), "State.active cannot be 2"),
        (state(turn_number="x"), "State.turn_number cannot be 'x'"),
        (state(ongoing=[None]), "State.lasting cannot be"),
        (state(in_play={"list": []}), "the list of cards in play"),
        (state(decision=None), "nobody has a choice"),
        (state(resume=None), "nothing takes the answer"),
        (decision(options=[]), "nobody has a choice"),
        (decision(options=["yes"]), "Decision.options cannot be"),
        (decision(kind="riddle"), "Decision.kind cannot be 'riddle'"),
        (a_card(damage=2.5), "Piece.damage cannot be 2.5"),
        (a_card(damage=-1), "a card has a negative count"),
        (a_card(upgrades=[999]), "Piece.upgrades cannot be"),
        (a_card(counters={"map": [["doom", None]]}), "Piece.counters cannot be"),
        (lambda game: game["looks"][0].update(houses=[1]), "Characteristics.houses cannot be"),
        (lambda game: game["log"].append([None, 2]), "State.log cannot be"),
        (lambda game: game["seats"][0].update(hand=game["seats"][0]["deck"]), "a card is in two places"),
        (next_task("unheard_of"), "unheard_of"),
        (next_task("draw", 0), "the task draw cannot have 1 arguments"),
        (next_task("draw", 0, "two", "rules"), "draw.count cannot be 'two'"),
        (next_task("draw", 7, 2, "rules"), "draw.player cannot be 7"),
        (next_task("in_any_order", None, "", [], HARVEST), "harvest.ref cannot be 'x'"),
    ],
)
@pure_only
def test_nonsense_is_refused_with_its_cause(edited, change, cause):
    with pytest.raises(FileError, match=rf"edited\.json: does not describe a game \(.*{cause}"):
        edited(change)


def test_an_edit_that_makes_sense_plays(edited):
    game = edited(next_task("draw", 0, 2, "rules"))
    assert len(saved_games.finish_move(game).view().sides[0].hand) == 3


@pytest.mark.parametrize("kind", [Game, RecordedGame])
@pytest.mark.parametrize(
    "derive",
    [
        lambda game: game,
        copy.copy,
        lambda game: game.redeal(0),
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
    ids=["itself", "copy", "redealt", "pickled"],
)
def test_what_shows_only_in_play_is_a_file_error_and_changes_nothing(edited, kind, derive):
    game = derive(edited(state(tasks={"list": []}), kind))
    before = game.to_json()
    with pytest.raises(FileError, match=r"edited\.json: holds a game that cannot go on") as caught:
        game.choose(game.decision.options[0])
    assert isinstance(caught.value.__cause__, IndexError) and game.to_json() == before


def test_a_fault_in_a_game_that_was_never_loaded_is_not_blamed_on_a_file(sound, monkeypatch):
    games = sound.copy(), sound.redeal(0), pickle.loads(pickle.dumps(sound))
    monkeypatch.setattr("keyforge_rules.engine.game.run", lambda *_: 1 / 0)
    for game in games:
        with pytest.raises(ZeroDivisionError):
            game.choose(game.decision.options[0])


def test_its_words_stay_text_on_the_board(edited):
    def change(game):
        game["seats"][0]["keys"] = ["\x1b[2J"]
        for look in game["looks"]:
            look.update(type="\x1b[2J", keywords={"map": [["\x1b[2J", 0]]})

    board = Board(edited(change).view())
    assert "[2J" in board.text() and "\x1b" not in board.text() + board.svg()


@pure_only
def test_every_task_and_record_declares_types_that_can_be_looked_up():
    for maker in (*TASKS.values(), *RECORDS.values(), *PARTS):
        assert declared_types(maker)
