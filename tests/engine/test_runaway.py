"""Text whose numbers or loops run away still comes to an end."""

import pytest

from keyforge_rules import Card, CardTextError, Game, Position, Side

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


def test_two_cards_that_keep_gaining_each_others_text_box_are_stopped():
    text = "At the start of your turn, Echo gains the text box of a neighboring creature this turn."
    echo = Card(name="Echo", house="Logos", power=3, text=text)
    game = Game.from_position(Position(Side(), Side(battleline=[echo, echo]), house="Logos"), log=False)
    game.choose(game.decision.options[-1])
    while game.decision.kind != "house":
        options = game.decision.options
        game.choose(options[-1] if len(game._state.lasting) % 2 else options[0])
        assert all(len(piece.current.abilities) < 1000 for piece in game._state.in_play)
    assert game.view().sides[1].discard  # SIX-2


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
