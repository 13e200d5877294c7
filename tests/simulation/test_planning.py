"""How the search bot plans a turn, and what it sees of the next."""

import pytest

from keyforge_rules import Card, Game, LiveView, Position, SearchBot, Side, starter_decks
from keyforge_rules.simulation.bots import HeuristicBot
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.outlook import learnt_outlook, outlook_features
from keyforge_rules.simulation.bots.planning import Planner
from keyforge_rules.simulation.bots.valuation import learnt_valuation
from tests.engine.stored.saved_games import card


def action(name, text="", house="logos"):
    return Card(name=name, text=text, type="action", house=house)


BLANK = action("Blank", house="mars")
THEFT = action("Theft", "Play: Steal 2A.", house="dis")
WIPE = action("Wipe", "Play: Destroy each creature.", house="dis")


def planner_for(own, budget):
    game = Game.from_position(Position(own, Side(houses=["dis"]), house="logos"), log=False)
    return Planner(game, 0, Instinct(learnt_valuation()), budget, learnt_outlook())


def outlook_after_a_turn(own, pool):
    """The opponent holds half of the pool."""
    enemy = Side(hand=pool[: len(pool) // 2], deck=pool[len(pool) // 2 :], houses=["dis", "mars"])
    view = Game.from_position(Position(own, enemy, active=1)).view()
    return outlook_features(learnt_valuation().scene(view, 0), (), learnt_valuation(), {})


def test_the_orders_of_moves_that_commute_are_not_all_played_out():
    """The 120 orders of five reaps would take 720 steps; there are only 32 sets of creatures that reap."""
    planner = planner_for(Side(battleline=[card(f"Hand {n}", power=n) for n in range(1, 6)]), 5000)
    (line,) = planner.improved(planner.first_lines(None), None)
    assert [step.option.action for step in line.steps] == ["reap"] * 5 + ["end turn"]
    assert 5000 - planner.budget < 400


def test_planning_stops_when_no_change_promises_enough():
    spent = []
    for least_gain in (0.05, 0.0001):
        planner = planner_for(Side(battleline=[card("Hand", power=2)] * 2, hand=[card("Foot", power=3)]), 500)
        planner.improved(planner.first_lines(None), None, least_gain)
        spent.append(500 - planner.budget)
    assert spent[0] < spent[1] < 500


@pytest.mark.parametrize(
    ("amber", "thefts", "odds"), [(5, 0, 0), (6, 0, 1), (6, 1, 0.5), (8, 1, 1), (8, 2, 0.75)]
)
def test_a_check_is_as_safe_as_the_opponents_unseen_cards_leave_it(amber, thefts, odds):
    pool = [BLANK] * (12 - thefts) + [THEFT] * thefts
    assert outlook_after_a_turn(Side(amber=amber), pool)["safe check"] == odds


def test_a_wide_board_is_threatened_by_a_wipe_that_the_opponent_has_yet_to_play():
    own = Side(battleline=[card("Hand", power=4)] * 5)
    assert outlook_after_a_turn(own, [BLANK] * 12)["threats"] == 0
    assert outlook_after_a_turn(own, [BLANK] * 11 + [WIPE])["threats"] > 1


def test_the_outlook_does_not_depend_on_where_unseen_cards_are():
    game, bot, valuation, compared = (
        Game.start(*starter_decks(), seed=2),
        HeuristicBot(),
        learnt_valuation(),
        0,
    )
    while decision := game.decision:
        tokens = any(one.token for side in game.view().sides for one in side.battleline)
        if decision.kind == "house" and not tokens:  # a token takes one of those cards out of the pool
            player = 1 - decision.player
            scenes = [valuation.scene(game.redeal(player, seed=seed).view(), player) for seed in (1, 2)]
            first, second = (learnt_outlook().value(scene, (), {}) for scene in scenes)
            assert first == pytest.approx(second)
            compared += 1
        game.choose(bot.choose(decision, LiveView(game, decision.player)))
    assert compared > 2


def test_it_does_not_count_on_a_lucky_draw():
    """One card in five gives 5 æmber, which is worth less than a sure 3."""
    gamble = action("Gamble", "Play: Play the top card of your deck.")
    wage = action("Wage", "Play: Gain 3A.", house="dis")
    prize = action("Prize", "Play: Gain 5A.", house="mars")
    own = Side(hand=[gamble, wage], deck=([BLANK] * 4 + [prize]) * 4, houses=["logos", "dis", "mars"])
    game = Game.from_position(Position(own, Side(houses=["dis"], deck=[BLANK] * 12), house=None))
    houses = [SearchBot(seed).choose(game.decision, LiveView(game, 0)).value for seed in range(30)]
    assert houses.count("dis") >= 28
