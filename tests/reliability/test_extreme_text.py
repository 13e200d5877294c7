"""Text whose numbers multiply out of all proportion still plays to an end."""

import pytest

from keyforge_rules import Card, Game, Position, Side

RICH = "Play: Gain 9999A. " + "Gain 9999A for each A in your pool. " * 2


@pytest.mark.parametrize(
    "text",
    [
        RICH + "Gain A equal to the A in your pool for each A in your pool. " * 25,
        RICH + "Lose any amount of A.",
        RICH + "For each A in your pool, gain 1A 500 times.",
        "Play: Gain 1A 500 times. Repeat this effect.",
    ],
    ids=["squaring", "any amount", "nested loops", "repeated loop"],
)
def test_runaway_numbers_come_to_an_end(text):
    game = Game.from_position(Position(Side(houses=["dis"]), Side(houses=["dis"]), house="dis"))
    game.resolve(Card(name="Probe", house="dis", type="action", text=text))
    assert len(game.decision.options) <= 10_000 and len(game.events()) < 20_000
    assert 0 < game.view().sides[0].amber < 10**8
