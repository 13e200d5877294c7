"""A game driven through JSON and text alone."""

import json
from random import Random

import pytest

from keyforge_rules import Card, Game, IllegalChoiceError, Position, RecordedGame, Side, starter_decks


@pytest.mark.parametrize("seed", range(3))
def test_notation_and_words_choose_the_very_option(seed):
    chance = Random(seed)
    game, by_notation, by_words = (Game.start(*starter_decks(), seed=seed) for _ in range(3))
    while (decision := game.decision) and game.turn < 25:
        offered = json.loads(json.dumps(by_notation.decision.to_data()))["options"]
        assert len({option["notation"] for option in offered}) == len(set(decision.options))
        index = chance.randrange(len(offered))
        game.choose(decision.options[index])
        by_notation.choose(offered[index]["notation"])
        by_words.choose(str(by_words.decision.options[index]))
    assert game.to_json() == by_notation.to_json() == by_words.to_json()
    for thing in (game.view(0), game.view(), *game.events(1)):
        assert json.loads(json.dumps(thing.to_data())) == thing.to_data()


@pytest.mark.parametrize("kind", [Game, RecordedGame])
def test_typed_words_must_fit_one_option(kind):
    oaf, imp = (Card(name=name, house="dis", power=2) for name in ("Oaf", "Imp"))
    game = kind.from_position(Position(Side(battleline=[oaf, oaf, imp]), Side(), house="dis"))
    with pytest.raises(IllegalChoiceError, match=r"fits several options: reap Oaf \(reap #\d+\), reap Oaf"):
        game.choose("reap Oaf")
    game.choose(" REAP  imp")
    assert repr(game).endswith("keys 0-0, amber 1-0, player 0 to choose: move>")


def test_a_views_data_hides_what_the_view_hides():
    mine, theirs = Game.start(*starter_decks(), seed=1).view(0).to_data()["sides"]
    assert set(theirs["hand"]) == set(mine["deck"]) == {None}
    assert {"id", "card", "name", "power"} < mine["hand"][0].keys()
