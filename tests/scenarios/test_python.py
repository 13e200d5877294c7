"""Scenarios written in Python, and games written out as scenarios."""

import random

import pytest

from keyforge_rules import (
    Card,
    Game,
    IllegalChoiceError,
    Library,
    Option,
    Placed,
    Position,
    RecordedGame,
    Scenario,
    ScenarioError,
    Side,
    random_deck,
    read_deck,
    run_scenarios,
)
from keyforge_rules.engine.faces import why_unplayable

CUB = Card(name="Cub", house="Moon", power=2, text="After Reap: You may deal 1D to a creature.")
HULK = Card(name="Hulk: No. #1", house="Dis", power=6, text="Taunt.")
PAWN = Card(name="Pawn", house="Dis", type="token creature", power=1)


def test_the_helper_checks_at_each_call():
    scenario = Scenario(a={"battleline": [CUB]}, b={"battleline": [{"card": CUB, "as_": "far"}, HULK]})
    scenario.move("fight", CUB, choose="far", illegal=True).move("reap", CUB, choose=[True, HULK])
    scenario.expect(a={"amber": 1, "key_cost": 6}, no_events=["destroy"]).expect_card(HULK, damage=1)
    with pytest.raises(ScenarioError, match="A's amber: expected 3, got 1"):
        scenario.expect(a={"amber": 3})
    with pytest.raises(ScenarioError, match="is illegal here"):
        scenario.move("reap", CUB)
    with pytest.raises(ScenarioError, match='did you mean "damage"'):
        scenario.expect_card("far", damages=1)
    with pytest.raises(ScenarioError, match="nothing is expected"):
        scenario.expect()
    scenario.end_turn().choose_house("Dis").resolve("Gain 2A.").raise_tide(illegal=True).expect(
        b={"amber": 2}
    )


def test_the_helper_shows_an_open_decision():
    with pytest.raises(ScenarioError, match="left open"):
        Scenario(a={"battleline": [CUB]}).move("reap", CUB).expect_card(CUB, damage=1)


def test_the_helper_finds_starter_cards_by_title():
    card = next(card for card in Library.default() if card.type == "action")
    Scenario(a={"hand": [card.name.upper()]}).expect(a={"hand": [card]})


def play(game, seed, decisions):
    chance = random.Random(seed)
    while game.decision and (decisions := decisions - 1):
        options = game.decision.options
        game.choose(chance.choice(options[:-1] or options if game.decision.kind == "move" else options))
    return game


def reason_of(game, folder, library=None):
    game.write_scenario(folder / "game.keyforge.yaml", library=library)
    (result,) = run_scenarios(folder, library=library or Library())
    return result.reason


@pytest.mark.parametrize(("seed", "decisions"), [(1, 1), (2, 2), (3, 41), (4, 90), (5, 3000), (6, 3000)])
def test_a_recorded_game_passes_with_no_library(tmp_path, seed, decisions):
    decks = [read_deck(f"starter#{number}", Library.default()) for number in (1, 2)]
    game = RecordedGame.start(*decks, seed=seed, first=[None, 0, 1][seed % 3], chains=(seed, 0))
    assert reason_of(play(game, seed, decisions), tmp_path) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_recorded_game_of_official_cards(tmp_path, official, seed):
    decks = [random_deck(official, "WoE", seed=2 * seed + side) for side in (0, 1)]
    playable = [
        deck.model_copy(update={"cards": tuple(one for one in deck.cards if not why_unplayable(one.card))})
        for deck in decks
    ]
    game = play(RecordedGame.start(*playable, seed=seed), seed, 3000)
    assert reason_of(game, tmp_path, official if seed % 2 else None) is None


@pytest.fixture
def game():
    mine = Side(battleline=[Placed(CUB, damage=1), Placed(HULK, token=True, owner=1), CUB], hand=[HULK])
    theirs = Side(battleline=[CUB], token=PAWN, amber=2)
    return RecordedGame.from_position(Position(mine, theirs, house="Moon", tide=1))


def test_a_recorded_position_stopped_inside_an_ability(tmp_path, game):
    game.resolve("Steal 1A.")
    game.choose([option for option in game.decision.options if option.action == "reap"][1])
    with pytest.raises(IllegalChoiceError):
        game.choose(Option("end turn"))
    twin = game.copy()
    twin.choose(twin.decision.options[0])
    assert (reason_of(game, tmp_path), reason_of(twin, tmp_path)) == (None, None)
    path = tmp_path / "game.keyforge.yaml"
    path.write_text(path.read_text().replace("Steal 1A", "Steal 2A"))
    assert "A's amber: expected 2, got 3" in run_scenarios(path)[0].reason


def test_a_crash_is_written_out_and_reproduced(tmp_path, game, monkeypatch):
    monkeypatch.setattr(Game, "choose", lambda self, option: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.choose(game.decision.options[0])
    assert "ZeroDivisionError" in reason_of(game, tmp_path)


def test_what_cannot_be_written_is_refused(tmp_path, game):
    with pytest.raises(ScenarioError, match="no record"):
        reason_of(RecordedGame.from_json(game.to_json()), tmp_path)
    game.resolve(HULK)
    with pytest.raises(ScenarioError, match="resolves text"):
        reason_of(game, tmp_path)
    assert not list(tmp_path.iterdir())
