"""Mission files, good and bad, and whole games of random missions."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tabletop import TabletopError, gears
from tabletop._cli import app
from tabletop.gears import Game, Mission, autoplay, demo_mission, read_mission

DEMO = Path(gears.__file__).with_name("pump-house.yaml").read_text("utf-8")
DEMO_DATA = demo_mission().model_dump()


def random_mission(chance):
    """The demo's kinds of component, with a random map, figures and cards."""
    number, pick = chance.randint, chance.choice
    areas = [f"area {index}" for index in range(number(1, 7))]
    mission = DEMO_DATA | {"areas": {}}

    def some(things):
        return chance.sample(things, number(0, min(2, len(things))))

    def actions():
        return [
            {pick(["move", "attack", "draw", "ammo"]): number(1, 2), "chosen": pick([0, 1])} for _ in "ab"
        ]

    def spawn():
        return {"locust": pick(list(mission["locusts"])), "area": pick(areas), "players": number(1, 2)}

    def steps():
        target = {"target": pick(["nearest", "you"])}
        return some([{"move": number(1, 3)} | target, {"attack": True} | target, {"spawn": spawn()}])

    for index, area in enumerate(areas):
        cover = {
            space: [{"full_from": some(areas), "sees": pick([None, some(areas)])}] for space in some("xy")
        }
        adjacent = [pick(areas[:index]), *some(areas[:index])] if index else []
        mission["areas"][area] = {"adjacent": adjacent, "sees": some(areas), "cover": cover}
    mission["areas"][areas[-1]]["equipment"] = actions()
    cog = mission["cogs"]["Scout"]
    mission["cogs"] = {f"COG {index}": cog | {"area": pick(areas)} for index in range(number(1, 4))}
    mission["orders"] = {
        reaction: {"reaction": reaction, "actions": actions(), "copies": number(1, 12)}
        for reaction in ("guard", "dodge", "follow")
    }
    # Random play may never meet an objective. The quake sees to it that such a squad does not last for ever.
    mission["ai"] = {"quake": {"kind": "event", "then": [{"wound": 4}] * 4}} | {
        f"card {index}": {
            "kind": pick(["each", "group"]),
            "locust": pick(list(mission["locusts"])),
            "when": pick([{"within": 1}, {"in_sight": True}, {"figures": 1}]),
            "then": steps(),
            "otherwise": steps(),
        }
        for index in range(6)
    }
    goals = [{"clear": True}, {"reach": pick(areas)}, {"activate": areas[-1]}, {"kill": number(1, 3)}]
    mission["objectives"] = [{"name": "Go", "goal": pick(goals), "spawn": [spawn(), spawn()]} for _ in "ab"]
    return Mission.model_validate(mission)


def check_invariants(board):
    mission = board.mission
    cards = len(board.orders) + sum(len(cog.hand) for cog in board.cogs)
    assert cards == sum(card.copies for card in mission.orders.values())
    held = [(figure.area, figure.cover) for figure in (*board.cogs, *board.locusts) if figure.cover]
    assert len(held) == len(set(held)) and all(cover in mission.areas[area].cover for area, cover in held)
    for name, card in mission.locusts.items():
        assert sum(locust.type == name for locust in board.locusts) <= card.figures
    for cog in board.cogs:
        assert (
            len(cog.hand) <= mission.cogs[cog.name].hand_limit and min(cog.weapons.values(), default=0) >= 0
        )
        assert not (cog.downed and (cog.hand or cog.cover))


def test_1000_random_missions_end_without_a_fault():
    results, kinds = set(), set()
    for seed in range(1000):
        chance = random.Random(seed)
        game = Game(random_mission(chance), seed=seed)
        while game.decision:
            kinds.add(game.decision.kind)
            game.choose(chance.choice(game.decision.options))
            check_invariants(game.board)
        results.add(game.won)
    assert results == {True, False} and len(kinds) == 15


def test_the_demo_is_seeded_and_can_be_won_or_lost():
    mission = demo_mission()
    games = [Game(mission, seed=seed) for seed in (0, *range(30))]
    for game in games:
        autoplay(game, seed=1)
    assert games[0].board.log == games[1].board.log != games[2].board.log
    assert {game.won for game in games} == {True, False}


def test_play_takes_numbers_and_survives_a_slip():
    typed = "\n".join(["fly", *random.Random(1).choices("1234", k=5000)])
    result = CliRunner().invoke(app, ["gears", "play", "--seed", "7"], input=typed)
    assert result.exit_code == 0 and "'fly' is not on offer" in result.stdout
    assert "The mission is lost." in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding, tmp_path):
    (tmp_path / "m.yaml").write_bytes(DEMO.replace("\n", "\r\n").encode(encoding))
    assert read_mission(tmp_path / "m.yaml").model_dump() == DEMO_DATA


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", ":3: version: .*newer release"),
        ("adjacent: [Yard]", "adjacent: [Yrd]", ":12: areas.Levee.adjacent: 'Yrd' is not one of: Levee"),
        ("adjacent: [Yard]", "adjacent: []", "no path leads here"),
        ("  Shed:", "  Yard:", ":21: a key must be a name, given once"),
        ("hand_limit: 7", "hand limit: 7", "hand limit: Extra inputs"),
        ("health: 3", "health: 300", "Raider.health: .*less than or equal to 30"),
        ("{attack: 2}", "{attack: 2, move: 1}", "exactly one of move, attack"),
        ("{kind: event,", "{kind: event, when: {within: 1},", "an event has no condition"),
        ("activate: Pump room", "activate: Yard", "'Yard' is not one of: Shed, Pump room"),
        ("name: The Pump House", 'name: "\\e[2J"', "name: String should match"),
        ("name: The Pump House", "name: 2026-13-45", "month"),
        ("name: The Pump House", "name: &a [*a, *a]", "over the limit of 50,000 values"),
        ("name: The Pump House", "name: [", "this is not YAML"),
        pytest.param("name: The Pump House", "name: " + "[" * 600, "nested too deeply", id="deep"),
        pytest.param("name: The Pump House", "#" * 200_000, "over the limit", id="long"),
        ("Pump House", "Pump H\xf6use", "save the file as UTF-8"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(old, new, message, tmp_path):
    (tmp_path / "m.yaml").write_bytes(DEMO.replace(old, new).encode("latin-1"))
    with pytest.raises(TabletopError, match=rf"m\.yaml.*{message}"):
        read_mission(tmp_path / "m.yaml")


def test_the_command_reports_a_mistake_in_one_line():
    command = [sys.executable, "-m", "tabletop", "gears", "demo", "no\x1bne.yaml"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(gears.__file__).parents[2])
    assert (result.returncode, result.stderr) == (2, "error: no\\x1bne.yaml: No such file or directory\n")
