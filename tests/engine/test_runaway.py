"""Text whose numbers or loops run away still comes to an end."""

import pytest

from keyforge_rules import Card, CardTextError, Game, Option, Position, Side
from keyforge_rules import effects as fx
from keyforge_rules.engine.invariants import faults
from tests.engine.stored.saved_games import finish_move

OX = Card(name="Bog Ox", house="Untamed", power=3)


def resolved(text):
    game = Game.from_position(Position(Side(battleline=[OX], amber=900), house="Untamed"), log=False)
    game.resolve(text)
    return game


def test_an_amount_cannot_square_itself_without_end():
    game = resolved(" ".join(["Gain A equal to the A in your pool for each A in your pool."] * 20))
    assert game.view().sides[0].amber == 900 + 20 * 9999


def test_loops_inside_loops_share_one_budget():
    game = resolved("For each A in your pool, for each A in your pool, draw a card and gain 1A.")
    assert game.decision.kind == "move" and 900 < game.view().sides[0].amber <= 900 + 5000


def test_more_stated_rounds_than_can_be_run_are_refused():
    with pytest.raises(CardTextError, match="at most 500 times"):
        resolved("Ready and reap with a friendly creature 900 times.")


def creature(name, text):
    return Card(name=name, house="Logos", power=3, text=text)


def lined_up(*cards):
    game = Game.from_position(Position(Side(battleline=cards), house="Logos"), log=False)
    assert list(faults(game._state)) == []
    return game


def amber_from_reaping(game, slot):
    game, reaper = game.copy(), game.view().sides[0].battleline[slot].ref
    game.choose(Option("reap", reaper))
    return finish_move(game).view().sides[0].amber


MIMIC = creature("Mimic", "Mimic gains the text box of each of its neighbors.")
MINER = creature("Miner", "Splash Attack (2). After Reap: Gain 2A.")


@pytest.mark.parametrize("mimics", [2, 3, 20])
def test_a_text_box_passes_along_mimics_and_counts_once(mimics):
    game = lined_up(MINER, *[MIMIC] * mimics)
    assert [card.keywords for card in game.view().sides[0].battleline] == [{"splash-attack": 2}] * (
        mimics + 1
    )
    assert amber_from_reaping(game, -1) == 3


def test_mimics_do_not_keep_up_a_text_box_between_them_once_its_card_is_gone():
    game = lined_up(MINER, MIMIC, MIMIC)
    game.resolve("Destroy the creature on your left flank.")
    assert [card.keywords for card in finish_move(game).view().sides[0].battleline] == [{}, {}]
    assert amber_from_reaping(game, -1) == 1


def test_all_creatures_can_gain_their_neighbors_text_boxes():
    chorus = creature("Chorus", "Each friendly creature gains the text box of each of its neighbors.")
    assert amber_from_reaping(lined_up(MINER, *[creature("Pebble", "")] * 3, chorus, chorus), 3) == 3


@pytest.mark.parametrize("pick", [0, -1])
def test_two_cards_that_gain_each_others_text_box_each_turn_ask_a_few_questions(pick):
    text = "At the start of your turn, Echo gains the text box of a neighboring creature this turn."
    line = [MINER, *[creature("Echo", text)] * 2, MINER]
    game, questions = Game.from_position(Position(Side(), Side(battleline=line), house="Logos"), log=False), 0
    game.choose(game.decision.options[-1])
    while game.decision.kind != "house":
        game.choose(game.decision.options[pick])
        questions += 1
    assert 2 <= questions <= 15


def test_if_they_can_only_choose_each_other_one_is_discarded():
    text = "At the start of your turn, Echo gains the text box of a neighboring creature this turn."
    game = Game.from_position(Position(Side(), Side(battleline=[creature("Echo", text)] * 2), house="Logos"))
    game.choose(game.decision.options[-1])
    while game.decision.kind != "house":
        game.choose(game.decision.options[0])
    side = game.view().sides[1]
    assert (len(side.battleline), len(side.discard)) == (1, 1)  # SIX-2


def test_constant_abilities_that_multiply_are_cut_off():
    ability = fx.Modify(cards=fx.Each(), changes=(fx.AddPower(amount=fx.ONE),))
    for _ in range(4):
        ability = fx.Modify(cards=fx.Each(), changes=(fx.Grant(abilities=(ability,)),))
    game = lined_up(*[creature("Pebble", "")] * 12)
    game.resolve(fx.Lasting(abilities=(ability,)))
    assert game.decision.kind == "move"


def test_triggers_that_multiply_between_many_cards_end_with_the_move():
    line = [creature(f"Bell {letter}", "After you gain A, gain 1A. Gain 1A.") for letter in "ABCDEFGH"]
    game = lined_up(*line)
    game.resolve("Gain 1A.")
    assert finish_move(game).decision.kind == "move"


@pytest.mark.parametrize(
    "text",
    [
        "At the start of each player's turn, end your turn.",
        'Each player skips their "choose a house" step and skips their main step.',
        "At the start of each player's main step, end your turn.",
        "At the end of each player's turn, for the remainder of the game, each player skips their main step.",
    ],
)
def test_turns_cannot_pass_for_ever_without_a_move(text):
    clock = Card(name="Stopped Clock", house="Logos", type="artifact", text=text)
    game = Game.from_position(Position(Side(artifacts=[clock]), Side(), house="Logos"), log=False)
    game.choose(game.decision.options[-1])
    while game.decision.kind != "move":
        game.choose(game.decision.options[0])
        assert game.turn < 30
    assert [one.card for one in game.view().sides[0].discard] == [clock]  # SIX-2
