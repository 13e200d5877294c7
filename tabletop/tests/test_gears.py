"""Each rule of the Gears of War summary, on a corridor of four areas. Every attack die is one wound."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from tabletop import TabletopError
from tabletop.gears import Game, Locust, Mission, demo_mission, odds

RIFLE = {"normal": 2, "overkill": 3, "range": 1}
BOMB = RIFLE | {"grenade": True, "cards": 1, "constant": ["ignores cover", "always spends ammo"]}
GRUNT = {"health": 3, "attack": 2, "defence": 0, "figures": 2, "markers": [{"health": 2, "weapon": "bow"}]}
ATTACK = {"kind": "each", "locust": "Grunt", "then": [{"attack": True}]}
MOVE = {"kind": "each", "locust": "Grunt", "then": [{"move": 2}]}


def start(grunts="b", cogs="a", reaction="follow", actions=(), ai=None, areas=None, **changes):
    """A game of Ann, and of Bob if there are two `cogs`, at Ann's first order. The strings give areas."""
    corridor = {"a": {"adjacent": ["b"], "sees": ["b", "c"]}, "b": {"sees": ["c"]}, "d": {}}
    corridor["c"] = {"adjacent": ["b", "d"]}
    mission = {
        "name": "Corridor",
        "dice": {"attack": [1], "defence": [0]},
        "areas": {name: area | (areas or {}).get(name, {}) for name, area in corridor.items()},
        "weapons": {"rifle": RIFLE, "bow": RIFLE | {"cards": 1}, "club": RIFLE, "bomb": BOMB, "mine": BOMB},
        "cogs": {
            name: {"area": area, "defence": 1, "weapons": {"rifle": 2}}
            for name, area in zip(("Ann", "Bob"), cogs, strict=False)
        },
        "locusts": {"Grunt": GRUNT, "Brute": GRUNT | {"figures": 1}},
        "orders": {"Go": {"copies": 15, "reaction": reaction, "actions": actions}},
        "ai": {"Card": ai or {"kind": "event", "then": []}},
        "objectives": [
            {"name": "Out", "goal": {"kill": 9}, "spawn": [{"locust": "Grunt", "area": at} for at in grunts]}
        ],
    }
    return Game(Mission.model_validate(mission | changes), seed=1)


def do(game, *choices):
    for choice in choices:
        game.choose(choice)
    return game.board


def idle(game, *choices):
    return do(game, "play Go", "resolve", *choices)


def test_setup_deals_hands_and_weapons_and_spawns_by_the_number_of_players():
    for cogs, hands, locusts in [(["Scout"], [6], 2), (["Scout", "Sergeant"], [6, 7], 3)]:
        game = Game(demo_mission(), seed=1, cogs=cogs)
        board = do(game, "stay in the open")
        assert [len(cog.hand) for cog in board.cogs] == hands and len(board.locusts) == locusts
        assert board.cogs[0].weapons == {"carbine": 3, "satchel charge": 1}


def test_a_turn_is_healing_then_an_order_then_the_locust():
    game = start(ai=ATTACK)
    assert game.decision.kind == "order"  # a full hand cannot heal
    board = idle(game)
    assert (len(board.cogs[0].hand), board.turn) == (3, 2)
    assert game.decision.options == ("draw 2", "draw 1", "draw 0")
    assert len(do(game, "draw 2").cogs[0].hand) == 5


def test_healing_keeps_to_the_hand_limit_and_empty_decks_are_reshuffled():
    game = start()
    for _ in range(20):
        idle(game)
        assert game.decision.options == ("draw 1", "draw 0")
        game.choose("draw 1")
    assert game.board.log.count("The Locust draw Card.") == 20 and len(game.board.orders) == 9


def test_the_three_uses_of_an_order_card():
    actions = [{"move": 1}, {"attack": 1}]
    board = do(start(actions=actions), "play Go", "move", "go to b", "go to c")
    assert (board.cogs[0].area, board.turn) == ("c", 2)
    board = do(start(actions=actions), "play Go", "attack", "attack Grunt 1 with rifle")
    assert (board.cogs[0].area, len(board.locusts), board.turn) == ("a", 1, 2)
    board = idle(start(actions=actions), "do it", "go to b", "do it", "attack Grunt 1 with rifle")
    assert (board.cogs[0].area, board.locusts) == ("b", [])


def test_a_skipped_action_does_not_come_back():
    board = idle(start(actions=[{"move": 1}, {"attack": 0}]), "skip it", "do it", "attack Grunt 1 with rifle")
    assert (board.cogs[0].area, board.turn) == ("a", 2)


def test_a_chosen_cog_may_be_your_own():
    game = start(cogs="aa", actions=[{"ammo": 1, "chosen": True}])
    idle(game, "do it")
    assert game.decision.options == ("Ann", "Bob")
    assert [cog.weapons["rifle"] for cog in do(game, "Bob").cogs] == [2, 3]


def test_special_actions_cost_a_card_each_and_come_once_a_turn():
    game = start(cogs="aa", areas={"a": {"equipment": [{"ammo": 1}]}})
    ann, bob = game.board.cogs
    bob.downed, bob.hand = True, []
    game.board.dropped += [("a", "bow"), ("a", "rifle")]
    board = idle(game, "revive Bob", "pick up bow")
    assert game.decision.options == ("activate the equipment", "pass")
    do(game, "activate the equipment", "bow")
    assert (len(ann.hand), ann.weapons, board.turn) == (2, {"rifle": 2, "bow": 3}, 2)
    assert (bob.downed, bob.hand, game.decision.kind) == (False, [], "heal")


def test_special_actions_come_before_and_after_a_move_but_not_within_it():
    game = start(areas={area: {"equipment": []} for area in "abc"})
    do(game, "play Go", "move", "pass", "go to b")
    assert game.decision.kind == "move"
    do(game, "go to c")
    assert game.decision.kind == "special"


def test_only_overkill_spends_ammo_and_both_modes_need_some():
    game = start(grunts="bb")
    ann = do(game, "play Go", "attack", "attack Grunt 1 with rifle").cogs[0]
    assert ann.weapons == {"rifle": 2} and "2 dice" in game.board.log[-4]
    ann.weapons["rifle"] = 1
    do(game, "draw 0", "play Go", "attack", "overkill Grunt 2 with rifle")
    assert ann.weapons == {"rifle": 0}
    assert "Ann has no shot." in do(game, "draw 0", "play Go", "attack").log


def test_an_attack_needs_sight():
    game = start(grunts="cd")
    do(game, "play Go", "attack")
    assert game.decision.options == ("attack Grunt 1 with rifle", "overkill Grunt 1 with rifle")


def test_sight_from_cover_starts_at_an_arrow():
    board = start(grunts="bc", areas={"a": {"cover": {"wall": [{"sees": ["b"]}]}}}).board
    ann = board.cogs[0]
    ann.cover = "wall"
    assert [(board.in_sight(ann, it), board.in_sight(it, ann)) for it in board.locusts] == [(1, 1), (0, 0)]


@pytest.mark.parametrize(
    ("area", "cover", "weapon", "dice"),
    [
        ("b", None, "rifle", 0),
        ("c", None, "rifle", 1),
        ("d", None, "rifle", 2),
        ("b", "low", "rifle", 1),
        ("b", "corner", "rifle", 2),
        ("a", "corner", "rifle", 0),
        ("b", "corner", "bomb", 0),
    ],
)
def test_range_and_cover_add_defence_dice(area, cover, weapon, dice):
    spaces = {"cover": {"low": [{"full_from": ["c"]}], "corner": [{}, {"full_from": ["a"]}]}}
    board = start(grunts="", areas={"a": spaces, "b": spaces}).board
    grunt = Locust(name="Grunt", type="Grunt", area=area, cover=cover)
    assert board.cog_roll(board.cogs[0], grunt, weapon).defence == dice
    assert board.locust_roll(grunt, board.cogs[0]).defence == 1  # range does not hinder a Locust


def test_one_figure_holds_a_cover_space_and_takes_it_on_moving_or_appearing():
    game = start(areas={"b": {"cover": {"wall": [{}], "crate": [{}]}}})
    do(game, "take cover at wall", "play Go", "move", "go to b", "stop")
    assert game.decision.options == ("take cover at crate", "stay in the open")


@pytest.mark.parametrize(("omen", "health"), [({}, 3), ({"wounds": 1}, 2), ({"wounds": 2}, None)])
def test_omens_are_no_wounds_but_each_triggers_the_ability(omen, health):
    weapons = {"rifle": RIFLE | {"omen": omen | {"ammo": 1}}, "bow": RIFLE}
    game = start(dice={"attack": ["omen"], "defence": [0]}, weapons=weapons)
    board = do(game, "play Go", "attack", "attack Grunt 1 with rifle")
    assert [board.health(locust) for locust in board.locusts] == ([health] if health else [])
    assert board.cogs[0].weapons == {"rifle": 4}


def test_wounds_on_a_locust_do_not_add_up_and_its_marker_is_dropped():
    game = start(grunts="c", dice={"attack": [1], "defence": [1]})  # the range die cancels one wound
    for _ in range(3):
        board = do(game, "play Go", "attack", "attack Grunt 1 with rifle", "draw 1")
        assert board.health(board.locusts[0]) == 2
    do(game, "play Go", "attack", "overkill Grunt 1 with rifle")
    assert (board.locusts, board.dropped) == ([], [("c", "bow")])


@pytest.mark.parametrize(
    ("held", "dropped", "choices", "after"),
    [
        ("rifle", "bow", [], {"rifle": 1, "bow": 2}),
        ("rifle", "rifle", [], {"rifle": 3}),
        ("bow", "rifle", [], {"bow": 1, "club": 2}),
        ("bomb", "mine", ["throw away bomb"], {"mine": 2}),
        ("rifle club bomb x", "bow", ["throw away x"], {"rifle": 1, "club": 1, "bomb": 1, "bow": 2}),
    ],
)
def test_picking_up_a_weapon(held, dropped, choices, after):
    game = start(weapon_deck=["club"])
    game.board.mission.weapons["x"] = game.board.mission.weapons["club"]
    game.board.cogs[0].weapons = dict.fromkeys(held.split(), 1)
    game.board.dropped.append(("a", dropped))
    board = idle(game, f"pick up {dropped}", *choices)
    assert (board.cogs[0].weapons, board.dropped) == (after, [])


def test_a_weapon_can_be_thrown_out_of_the_game():
    board = do(start(), "throw away rifle")
    assert (board.cogs[0].weapons, board.dropped, board.weapon_cards["rifle"]) == ({}, [], 0)


@pytest.mark.parametrize(("wounds", "won"), [(5, None), (6, False)])
def test_an_empty_hand_is_safe_until_one_more_wound(wounds, won):
    game = start(ai={"kind": "event", "then": [{"wound": wounds}]})
    ann = idle(game).cogs[0]
    assert (ann.hand, ann.downed, game.won) == ([], won is False, won)


def test_a_downed_cog_leaves_cover_crawls_and_is_spared_but_still_activates_the_locust():
    ai = {"kind": "each", "locust": "Grunt", "then": [{"attack": True, "target": "you"}]}
    game = start(cogs="ac", ai=ai, areas={"a": {"cover": {"wall": [{}]}}})
    ann, bob = game.board.cogs
    ann.hand, ann.cover = ["Go"], "wall"
    idle(game)
    assert (ann.downed, ann.cover) == (True, None)
    idle(game)
    assert (game.decision.player, game.decision.options) == ("Ann", ("go to b", "stop"))
    do(game, "go to b")
    assert (ann.area, ann.hand, len(bob.hand), game.board.turn) == ("b", [], 1, 4)


def test_an_each_card_tests_every_figure_in_the_order_that_the_active_player_picks():
    game = start(grunts="ad", ai=ATTACK | {"when": {"within": 0}, "otherwise": [{"move": 2}]})
    idle(game)
    assert game.decision.options == ("Grunt 1", "Grunt 2")
    board = do(game, "Grunt 2")
    assert [locust.area for locust in board.locusts] == ["a", "b"] and len(board.cogs[0].hand) == 3


@pytest.mark.parametrize(("grunts", "choices", "after"), [("cd", ["Grunt 1"], "ab"), ("d", [], "dc")])
def test_a_group_card_is_tested_once(grunts, choices, after):
    spawn = {"spawn": {"locust": "Grunt", "area": "c"}}
    game = start(grunts, ai=MOVE | {"kind": "group", "when": {"in_sight": True}, "otherwise": [spawn]})
    assert "".join(locust.area for locust in idle(game, *choices).locusts) == after


def test_the_active_player_settles_a_tie_between_targets():
    game = start(cogs="ac", ai=ATTACK)
    assert [len(cog.hand) for cog in idle(game, "Bob").cogs] == [5, 4]


def test_when_figures_run_out_a_stronger_type_appears():
    assert [locust.name for locust in start("bbbb").board.locusts] == ["Grunt 1", "Grunt 2", "Brute 1"]


def test_guard_interrupts_a_move():
    game = start("c", reaction="guard", ai=MOVE)
    board = idle(game, "pass", "guard with Go", "overkill Grunt 1 with rifle")
    assert (board.locusts, board.dropped, len(board.cogs[0].hand)) == ([], [("b", "bow")], 4)


def test_guard_comes_before_an_attack_and_once_a_phase_for_all():
    game = start("bb", cogs="ac", reaction="guard", ai=ATTACK)
    board = idle(game, "Grunt 1", "Ann", "pass", "guard with Go", "overkill Grunt 1 with rifle", "Ann")
    assert ([len(cog.hand) for cog in board.cogs], board.turn) == ([3, 5], 2)


def test_guard_cannot_hit_a_locust_that_stays_put():
    assert idle(start("a", reaction="guard", ai=MOVE)).turn == 2


def test_one_dodge_adds_two_defence_dice():
    board = idle(start(reaction="dodge", ai=ATTACK), "dodge with Go")
    assert any("2 dice against 3" in line for line in board.log) and board.turn == 2


def test_a_follower_joins_on_the_way_stays_for_later_moves_and_takes_cover():
    game = start("", cogs="ab", actions=[{"move": 2}, {"move": 1}], areas={"d": {"cover": {"wall": [{}]}}})
    idle(game, "do it", "go to b", "go to c", "follow with Go", "do it", "go to d", "stay in the open")
    bob = do(game, "take cover at wall").cogs[1]
    assert (bob.area, bob.cover, len(bob.hand)) == ("d", "wall", 5)
    do(game, "draw 0", "play Go", "move", "go to c")
    assert (game.decision.player, game.decision.kind) == ("Ann", "follow")


def test_the_mission_is_won_by_all_its_objectives_in_order():
    goals = [{"reach": "b"}, {"activate": "b"}, {"clear": True}]
    objectives = [{"name": "Next", "goal": goal} for goal in goals]
    objectives[2]["spawn"] = [{"locust": "Grunt", "area": "c"}]
    game = start(objectives=objectives, areas={"b": {"equipment": []}})
    assert do(game, "play Go", "move", "go to b", "stop").objective == 1
    do(game, "activate the equipment", "draw 2", "play Go", "attack", "pass")
    assert game.won is None
    do(game, "overkill Grunt 1 with rifle")
    assert (game.won, game.decision) == (True, None)
    with pytest.raises(TabletopError, match="over"):
        game.choose("pass")


def test_a_mission_that_nothing_can_end_stops_undecided():
    game = start()
    while game.decision:
        game.choose(game.decision.options[0])
    assert (game.won, game.board.turn) == (None, 1000)


def test_an_illegal_choice_changes_nothing():
    game = start()
    decision, log = game.decision, list(game.board.log)
    with pytest.raises(TabletopError, match="options: play Go; throw away rifle"):
        game.choose("fly")
    assert (game.decision, game.board.log) == (decision, log) and idle(game).turn == 2


def test_odds_equal_a_count_of_every_roll():
    mission = demo_mission()
    dice, counts = mission.dice, Counter()
    for *faces, first, second in itertools.product(*[dice.attack] * 3, *[dice.defence] * 2):
        hits = sum(face for face in faces if face != "omen") + 2 * ("omen" in faces)  # one omen at most
        counts[max(0, hits - first - second)] += 1
    expected = {wounds: Fraction(count, 6**5) for wounds, count in counts.items()}
    assert odds(dice, 3, 2, mission.weapons["scattergun"].omen) == expected
