"""Writes the sample saved games of the present format version: python tests/engine/stored/saved_games.py

Once a version is released its samples must never be written again: they stand for what users have stored.
"""

import json
from pathlib import Path

import pytest

from keyforge_rules import Card, Game, Placed, Position, RandomBot, Side, starter_decks
from keyforge_rules.engine.core import tasks
from keyforge_rules.engine.saving.upgrades import VERSION

HERE = Path(__file__).parent

pure_only = pytest.mark.skipif(
    not tasks.__file__.endswith(".py"), reason="the compiled engine does not declare its types at run time"
)


def summary(game):
    """The decision and the position, in words."""

    def shown(one):
        marks = ["damage", "amber", "token", "exhausted", "stunned", "warded", "counters", "upgrades"]
        marks += ["power", "keywords"] if one.type == "creature" else []
        return " ".join([one.name, *(f"{mark}={getattr(one, mark)}" for mark in marks if getattr(one, mark))])

    piles = ("battleline", "artifacts", "hand", "deck", "discard", "archives", "purged")
    sides = [
        {"amber": side.amber, "keys": list(side.keys), "key cost": side.key_cost}
        | {pile: ", ".join(map(shown, getattr(side, pile))) for pile in piles}
        for side in game.view().sides
    ]
    decision = game.decision and f"{game.decision.kind}: {', '.join(map(str, game.decision.options))}"
    return {"decision": decision, "turn": game.turn, "winner": game.winner, "sides": sides}


def finish_move(game):
    """Take first options until a move is due."""
    while game.decision is not None and game.decision.kind != "move":
        game.choose(game.decision.options[0])
    return game


def card(name, text="", power=3, **facts):
    creature = facts.get("type", "creature").endswith("creature")
    return Card(name=name, house="logos", text=text, power=power if creature else None, **facts)


def _custom(text, *choices):
    """A game in the middle of an action card with this text."""
    moth = card("Lantern Moth", "Destroyed: Gain 1A.", 1)
    drummer = card(
        "Drummer", "Each other friendly creature gets +1 power and gains, “After Reap: Draw a card.”"
    )
    mourner = card("Mourner", "After a creature is destroyed, capture 1A.", 5)
    plating = card("Plating", "This creature gets +2 armor.", type="upgrade")
    sides = [
        Side(
            battleline=[moth, Placed(drummer, upgrades=[plating]), Placed(mourner, token=True), mourner],
            hand=[card("Experiment", text, type="action"), moth],
            deck=[moth, drummer, mourner, plating],
            archives=[drummer],
            token=card("Tin Soldier", "Skirmish.", 2, type="token creature"),
            amber=4,
        )
    ] * 2
    game = Game.from_position(Position(*sides, house="logos"), seed=1)
    for index in (0, *choices):
        game.choose(game.decision.options[index])
    assert game.decision.kind != "move", text
    return game


def _starter(wanted):
    game, bot = Game.start(*starter_decks(), seed=1), RandomBot(1)
    while not wanted(game):
        game.choose(bot.choose(game.decision, None))
    return game


def samples():
    return {
        "mulligan": _starter(lambda game: True),
        "move": _starter(lambda game: game.turn > 8 and game.decision.kind == "move"),
        "damage": _custom("Play: Deal 2D to a creature. Deal 1D to an enemy creature.", 0),
        "destruction": _custom("Play: Destroy each creature with power 2 or lower."),
        "token": _custom("Play: For each friendly token creature, make a token creature. Draw a card."),
        "lasting": _custom(
            "Play: For the remainder of the turn, after you play a card, gain 1A. You may archive a card."
        ),
    }


def main():
    folder, expected = HERE / f"games-v{VERSION}", {}
    folder.mkdir(exist_ok=True)
    for name, game in samples().items():
        game.save(folder / f"{name}.json")
        expected[name] = {"saved": summary(game), "next move": summary(finish_move(game))}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
