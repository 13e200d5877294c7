"""The engine that mypyc has compiled plays the very games of its source, and writes the very same saves."""

import subprocess
import sys

import pytest

from keyforge_rules.engine.core import tasks
from keyforge_rules.engine.faces import why_unplayable
from tests.engine.stored.saved_games import card

PLAY = """
import hashlib, sys
from importlib.machinery import FileFinder, SourceFileLoader

def only_source(folder):
    if "keyforge_rules" not in folder.replace("\\\\", "/").split("/"):
        raise ImportError
    return FileFinder(folder, (SourceFileLoader, [".py"]))

if sys.argv[1] == "source":
    sys.path_hooks.insert(0, only_source)

from keyforge_rules import Game, RandomBot, starter_decks
from keyforge_rules.engine.core import tasks

assert tasks.__file__.endswith(".py") == (sys.argv[1] == "source")
for seed in range(20):
    game, bot = Game.start(*starter_decks(), seed=seed), RandomBot(seed)
    digest, decisions = hashlib.sha256(), 0
    while game.decision:
        game.choose(bot.choose(game.decision, None))
        decisions += 1
        if decisions % 40 == 0 or not game.decision:
            digest.update(game.to_json().encode())
    print(seed, decisions, digest.hexdigest())
"""


@pytest.mark.skipif(tasks.__file__.endswith(".py"), reason="the engine is not compiled")
def test_games_and_saves_are_those_of_the_source():
    compiled, source = (
        subprocess.run([sys.executable, "-c", PLAY, which], capture_output=True, text=True, check=True).stdout
        for which in ("compiled", "source")
    )
    assert compiled.count("\n") == 20 and compiled == source


def test_a_loop_over_the_players_with_several_effects_compiles():
    """mypyc cannot match a starred pattern against a tuple, and this text once met one."""
    assert why_unplayable(card("Upheaval", "Play: Each player discards a card, then draws a card.")) is None
