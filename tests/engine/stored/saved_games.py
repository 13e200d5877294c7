"""Writes the sample saved games of the present format version, and the names that the format relies on.

    python tests/engine/stored/saved_games.py

Once a version is released its samples must never be written again: they stand for what users have stored.
`--names` rewrites only the names, to take in tasks and fields that were added.
"""

import json
import sys
from inspect import Parameter, signature
from pathlib import Path

from keyforge_rules import Card, Game, Placed, Position, RandomBot, Side, starter_decks
from keyforge_rules.engine.core.state import TASKS
from keyforge_rules.engine.saving import VERSION, saved_attributes
from keyforge_rules.engine.saving_values import record_classes, record_fields

HERE = Path(__file__).parent
NAMES = HERE / "game-names.json"


def format_names():
    """The parameters of each task, and the fields of each record and of the state, with their defaults."""

    def listed(defaults):
        return [name if value is Parameter.empty else f"{name}={value!r}" for name, value in defaults]

    tasks = {
        name: listed((one.name, one.default) for one in signature(function).parameters.values())[1:]
        for name, function in sorted(TASKS.items())
    }
    records = {name: listed(record_fields(kind).items()) for name, kind in sorted(record_classes().items())}
    del records["Alteration"], records["Log"]  # never saved as records
    g = Game.from_position(Position(Side(hand=[card("Pebble")]), house="logos"))._state
    parts = (g, g.seats[0], g.turn, g.pieces[0])
    attributes = {type(part).__name__: sorted(saved_attributes(part)) for part in parts}
    return {"tasks": tasks, "records": records, "attributes": attributes}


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
    NAMES.write_text(json.dumps(format_names(), indent=1) + "\n")
    if "--names" not in sys.argv:
        folder, expected = HERE / f"games-v{VERSION}", {}
        for name, game in samples().items():
            game.save(folder / f"{name}.json")
            expected[name] = {"saved": summary(game), "next move": summary(finish_move(game))}
        (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
