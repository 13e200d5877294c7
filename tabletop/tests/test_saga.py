"""Each rule of the Battle of Heroes."""

import itertools
import json
import math
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from tabletop import TabletopError
from tabletop._cli import app
from tabletop.saga import (
    Army,
    Battle,
    Feature,
    Players,
    Scenario,
    Unit,
    deployment_order,
    deployment_zones,
    draw_deployment,
    make_scenario,
    marsh_setup_ends,
    score,
    terrain_problems,
)

AREAS = ("terrain", "deployment", "length", "special_rule", "victory")
TABLE = [
    "Regione di Confine, Terreno Paludoso, Brughiera Desolata, Terreno Accidentato, "
    "Terre Sconosciute, Alture",
    "Fianco Rifiutato, Incontro, Colonna di Marcia, Avanguardia, Tenaglia, Confusione",
    "Fino al Crepuscolo, Sotto Pressione, Regicidio, Cielo Coperto, Battaglia Campale, Precauzione",
    "Marcia Forzata, Combattimento Notturno, Un Bel Giorno per Morire, Una Ventata di Nostalgia, "
    "Ambiente Ostile, Nebbia",
    "Dominio, Dimostrazione, Bersaglio, Soverchiare, Carneficina, Sacrificio",
]


def scenario(first_player="A", **rolls):
    return Scenario.from_rolls([rolls.get(area, 3) for area in AREAS], first_player=first_player)


def rolls_of(made):
    return [getattr(made, area).roll for area in AREAS]


def test_all_7776_scenarios_are_made_played_out_and_scored():
    unit = Unit(
        figures=4, lost=2, from_own_edge=20, from_far_corner=3, marked=True, massacre_per_figure="1/2"
    )
    army = Army(units=[unit], massacre_points=10, survival_points=20)
    totals = [10, 20, 11, 22, 22, 10]
    for rolls in itertools.product(range(1, 7), repeat=5):
        made = make_scenario(Players(dice=[*rolls, 2, 1]))
        names = [column.split(", ")[roll - 1] for column, roll in zip(TABLE, rolls, strict=True)]
        assert [getattr(made, area).name for area in AREAS] == names
        assert len(turns(made, dice=[4])) == (10 if rolls[2] > 4 else 12)
        result = score(made, army, army)
        assert (result.a.total, result.winner) == (totals[rolls[4] - 1], None)


def test_caos_rolls_a_tie_for_first_player_again():
    made = make_scenario(Players(dice=[1, 2, 3, 4, 5, 3, 3, 2, 5]))
    assert (rolls_of(made), made.first_player) == ([1, 2, 3, 4, 5], "B")


def test_tattica_adjusts_two_areas_and_says_that_the_rest_stand():
    players = Players(dice=[4, 4, 5, 2, 1, 2, 3], choices=["victory", "Terrain", "+1", "-1"])
    made = make_scenario(players, "tattica", younger="B")
    assert (rolls_of(made), made.first_player) == ([1, 1, 2, 3, 6], "B")
    assert "unchanged: deployment, length, special rule" in made.notes[0] and "Note:" in made.sheet()


def test_tattica_can_let_the_second_player_adjust():
    choices = ["terrain", "deployment", "0", "0", "length", "+1"]
    players = Players(dice=[6, 1, 3, 3, 3, 3, 3], choices=choices)
    assert rolls_of(make_scenario(players, "tattica", second_player_areas=1)) == [3, 3, 4, 3, 3]
    assert "B adjusts the 3: +1" in players.log


@pytest.mark.parametrize(("roll", "change"), [(6, "+1"), (1, "-1"), (3, "+2")])
def test_a_changed_roll_stays_on_the_table(roll, change):
    with pytest.raises(TabletopError, match="not possible"):
        make_scenario(Players(dice=[2, 1, roll], choices=["terrain", "length", change]), "tattica")


def test_riflessiva_favours_whoever_has_picked_less():
    dice = [3, 3, 5, 2, 4, 3, 2, 1, 5, 3, 6, 4]  # a tie; A; B by 3 + 1 and the tie; A; A; A
    players = Players(dice=dice, choices=["Alture", "Incontro", "Regicidio", "Nebbia", "Dominio", "A"])
    made = make_scenario(players, "riflessiva")
    assert [line[0] for line in players.log if " picks " in line] == list("ABAAA")
    assert (rolls_of(made), players.log[-1]) == ([6, 2, 3, 6, 1], "B names the first player: A")


@pytest.mark.parametrize("method", ["caos", "tattica", "riflessiva"])
def test_a_seed_gives_one_scenario(method):
    made = [make_scenario(Players(seed=seed), method) for seed in (1, 1, 2)]
    assert made[0] == made[1] != made[2]


def feature(player="B", kind="wood", **measures):
    return Feature(player=player, kind=kind, **{"gap": 7, "near": 13, "far": 17, "side": 9} | measures)


LEGAL_TERRAIN = {
    1: [{}, {"kind": "marsh", "side": 2, "far": 19}, {"kind": "hill", "far": 19}],
    2: [{"kind": "marsh"}, {"player": "A", "kind": "marsh"}, {}],
    3: [{"gap": 0}],
    4: [{"large": True}, {"near": 1, "gap": 4}, {"near": 1, "moved": 6}],
    5: [{"player": "A"}] * 4,
    6: [{"kind": "ruins", "gap": 4}, {"far": 18}, {"player": "A", "kind": "rocky ground"}, {"player": "A"}],
}


@pytest.mark.parametrize(
    ("terrain", "change", "problem"),
    [
        (1, {"player": "A", "kind": "wood"}, "pick 3 or 4"),
        (1, {"kind": "hill"}, "woods or marshes"),
        (1, {"far": 19}, "their half"),
        (1, {"near": 2}, "of an edge"),
        (1, {"gap": 4}, "of another"),
        (2, {"kind": "wood"}, "a marsh"),
        (2, {"gap": 4}, "of another"),
        (4, {"player": "A"}, "pick 3"),
        (4, {"large": False}, "large"),
        (4, {"far": 24}, "both long edges"),
        (4, {"gap": 3.9}, "apart"),
        (4, {"moved": 7}, "moved"),
        (5, {"player": "B"}, "pick 4"),
        (5, {"large": True}, "large"),
        (5, {"gap": 6}, "of another"),
        (6, {"player": "A"}, "pick 2"),
        (6, {"kind": "wood"}, "ruins or rocky"),
        (6, {"far": 19}, "edge"),
        (6, {"gap": 3}, "apart"),
    ],
)
def test_each_demand_on_terrain(terrain, change, problem):
    first, *rest = LEGAL_TERRAIN[terrain]
    made, others = scenario(terrain=terrain), [feature(**each) for each in rest]
    assert terrain_problems(made, [feature(**first), *others], depth=36) == []
    assert problem in terrain_problems(made, [feature(**first | change), *others], depth=36)[0]


def test_the_moor_is_left_to_the_rulebook_and_the_marsh_ends_by_a_low_roll():
    assert terrain_problems(scenario(terrain=3), [feature(**LEGAL_TERRAIN[3][0])], depth=36) == []
    assert [marsh_setup_ends(roll, placed=3) for roll in (2, 3)] == [True, False]


def extents(deployment):
    zones = deployment_zones(scenario("B", deployment=deployment), 48, 36)
    return [(zone.player + zone.detachment, min(zone.points), max(zone.points)) for zone in zones]


def test_rectangular_zones():
    assert extents(1) == [("B", (30, 0), (48, 36)), ("A", (0, 0), (18, 36))]
    assert extents(3) == extents(4) == [("B", (0, 0), (48, 12)), ("A", (0, 24), (48, 36))]
    assert extents(5) == [
        ("BA", (30, 0), (48, 18)),
        ("AA", (0, 18), (18, 36)),
        ("BB", (0, 0), (18, 18)),
        ("AB", (30, 18), (48, 36)),
    ]


def test_confusion_keeps_six_inches_from_the_chosen_diagonal():
    for zone in deployment_zones(scenario(deployment=6), 48, 36):
        assert min(abs(36 * x - 48 * y) / math.hypot(48, 36) for x, y in zone.points) == pytest.approx(6)
    assert (0, 0) in deployment_zones(scenario(deployment=6), 48, 36, from_left_corner=False)[0].points


def test_encounter_needs_two_distant_points_on_the_edges():
    made = scenario(deployment=2)
    assert [zone.radius for zone in deployment_zones(made, 48, 36, points=[(0, 5), (0, 30)])] == [12, 12]
    for points, cause in [([], "two points"), ([(0, 5), (0, 29)], "apart"), ([(1, 5), (48, 9)], "an edge")]:
        with pytest.raises(TabletopError, match=cause):
            deployment_zones(made, 48, 36, points=points)


@pytest.mark.parametrize(
    ("deployment", "order"),
    [
        (1, "A2 B2 A1"),
        (2, "A3 B2"),
        (3, "A1 B1 B1 A2"),
        (4, "A1 B1 A1 B1 A1"),
        (5, "A2 B1 A1 B1"),
        (6, "A3 B2"),
    ],
)
def test_deployment_order(deployment, order):
    kinds = {"A": [(False, False), (True, True), (False, True)], "B": [(True, False), (False, True)]}
    units = {player: [Unit(figures=4, mounted=m, ranged=r) for m, r in own] for player, own in kinds.items()}
    steps = deployment_order(scenario(deployment=deployment), units, Players(dice=[3, 3, 1, 2, 5, 6]))
    assert " ".join(f"{player}{count}" for player, count in steps) == order


@pytest.mark.parametrize("deployment", range(1, 7))
def test_each_deployment_is_drawn(deployment):
    picture = ElementTree.fromstring(draw_deployment(scenario(deployment=deployment), 48, 36))
    shapes = [each for each in picture.iter() if each.tag.endswith(("polygon", "circle"))]
    assert len(shapes) == (4 if deployment == 5 else 2)


def turns(made, *, dice=(), announce=0, warlord=0, **options):
    battle, played = Battle(made, Players(dice=dice), **options), []
    while battle.turn:
        played.append(battle.turn)
        battle.end_turn(announce_end=len(played) == announce, warlord_eliminated=len(played) == warlord)
    return played


@pytest.mark.parametrize(
    ("length", "starter", "limit"),
    [
        (1, "B", "3 Saga dice"),
        (2, "A", "charge or shoot"),
        (3, "A", "3 Saga dice"),
        (4, "A", "advanced"),
        (5, "A", "4 Saga dice"),
        (6, "B", "twice"),
    ],
)
def test_who_starts_and_under_what_limit(length, starter, limit):
    first, second, third, *_ = turns(scenario(length=length), dice=[1])
    assert (first.player, third.player, second.number, third.number) == (starter, starter, 1, 2)
    assert second.player != starter and limit in first.limit and second.limit is None


@pytest.mark.parametrize(
    ("length", "events", "count"),
    [
        (1, {"warlord": 3}, 12),
        (2, {"announce": 7}, 8),
        (2, {"announce": 8}, 9),
        (2, {"announce": 12}, 12),
        (3, {"warlord": 3}, 3),
        (4, {"dice": [3]}, 10),
        (4, {"dice": [4]}, 12),
    ],
)
def test_when_the_battle_ends(length, events, count):
    assert len(turns(scenario(length=length), **events)) == count


@pytest.mark.parametrize(("length", "announce"), [(2, 6), (1, 8)])
def test_the_end_cannot_be_announced_early_or_under_another_length(length, announce):
    with pytest.raises(TabletopError, match="announced only"):
        turns(scenario(length=length), announce=announce)


@pytest.mark.parametrize(("rule", "own", "both"), [(1, 4, 2), (2, 12, 12), (3, 0, 0), (5, 12, 12), (6, 6, 3)])
def test_how_long_a_special_rule_holds(rule, own, both):
    for options, count in [({}, own), ({"count_both_players": True}, both)]:
        in_force = [bool(turn.special_rule) for turn in turns(scenario(special_rule=rule), **options)]
        assert in_force == [True] * count + [False] * (12 - count)


def test_what_the_special_rules_do():
    march, night, none, nostalgia, hostile, fog = (turns(scenario(special_rule=n))[0] for n in range(1, 7))
    assert (march.movement(12), none.movement(12)) == (4, 12)
    assert [night.fatigues(gap) for gap in (4, 5, None)] == [False, True, True] and not none.fatigues(5)
    for turn, dice in [(nostalgia, (2, 0, 1)), (none, (1, 1, 1))]:
        assert (turn.saga_dice(1, warlord=True), turn.saga_dice(1, mercenary=True), turn.saga_dice(1)) == dice
    assert [turn.is_dangerous(uneven=True, dangerous=False) for turn in (hostile, none)] == [True, False]
    assert (fog.hides(6), fog.hides(7), none.hides(7)) == (False, True, False)


@pytest.mark.parametrize(
    ("victory", "own", "totals"),
    [
        (1, [{}, {}, {}, {"figures": 0}], (14, 10)),
        (2, [{"melees_won": 2, "figures_at_enemy_edge": 4}, {"figures_at_enemy_edge": 8}], (25, 20)),
        (2, [{"figures_at_enemy_edge": 3}, {"figures": 0, "melees_won": 1}], (21, 20)),
        (3, [{"marked": True, "lost": 4, "massacre_per_figure": "1/3"}, {"lost": 5}], (11, Fraction(34, 3))),
        (4, [{"from_far_corner": 4, "figures": 1}, {"from_far_corner": 4.5}, {"figures": 0}], (22, 20)),
        (5, [{"from_own_edge": 13}, {"from_own_edge": 12}, {"from_own_edge": 30, "figures": 3}], (22, 20)),
        (6, [{"figures": 0, "eliminated_by": cause} for cause in ("melee", "shooting", "ability")], (12, 10)),
    ],
)
def test_victory_conditions(victory, own, totals):
    enemy = Unit(figures=4, lost=1, marked=True, massacre_per_figure=1, from_far_corner=30, from_own_edge=0)
    a = Army(units=[{"figures": 4} | unit for unit in own], massacre_points=10, survival_points=20)
    result = score(scenario(victory=victory), a, Army(units=[enemy], massacre_points=10, survival_points=20))
    assert (result.a.total, result.b.total) == totals
    assert result.winner == ("A" if totals[0] > totals[1] else "B")


@pytest.mark.parametrize(("victory", "fact"), [(2, "survival_points"), (3, "marked"), (6, "eliminated_by")])
def test_a_missing_fact_is_never_guessed(victory, fact):
    army = Army(units=[Unit(figures=0)], massacre_points=1)
    with pytest.raises(TabletopError, match=fact):
        score(scenario(victory=victory), army, army)


def run(command, **options):
    return CliRunner().invoke(app, ["saga", *command.split()], catch_exceptions=False, **options).stdout


def test_roll_gives_json_or_a_sheet():
    made = json.loads(run("roll --seed 5 --json"))
    for area, column in zip(AREAS, TABLE, strict=True):
        assert made[area]["name"] == column.split(", ")[made[area]["roll"] - 1]
        assert made[area]["name"] in run("roll --seed 5")


def test_roll_asks_again_after_a_slip():
    assert "Victory 6: Sacrificio" in run("roll --ask --dice 1,1,1,1", input="9\n6\n2\n1\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("roll --dice 1,2,3", "needed: Roll for special rule"),
        ("roll --dice 1,2,7", "'7' is not possible"),
        ("roll --dice 1,1,1,1,1,2,1,5", "nothing needed 5"),
        ("roll --method luck", "no method"),
        ("roll --svg zones.svg", "--table"),
        ("roll --svg zones.svg --table 12x12", "from 25 to 240"),
        ("battle 1,2,3", "five rolls"),
        ("battle 1,2,3,4,5 --first-player C", "A or B"),
    ],
)
def test_bad_arguments(command, cause):
    with pytest.raises(TabletopError, match=cause):
        run(command)
