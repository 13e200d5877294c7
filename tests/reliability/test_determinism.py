"""Results depend neither on threads, nor on the hash seed, nor on the locale."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from keyforge_rules import Game, Library, starter_decks
from keyforge_rules.catalog.reading import read_as
from keyforge_rules.text.parsing.parser import forget_parses

THREADS = 4
PLAIN = {"PYTHONHASHSEED": "0", "LC_ALL": "C.UTF-8"}
ASCII = {"PYTHONHASHSEED": "1", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
# Where that locale is not installed, the streams' encoding is still Turkish.
TURKISH = {"PYTHONHASHSEED": "4242", "LC_ALL": "tr_TR.ISO-8859-9", "PYTHONIOENCODING": "iso-8859-9"}


@pytest.fixture
def in_threads():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(THREADS) as pool:
        yield lambda work: list(pool.map(work, range(THREADS)))
    sys.setswitchinterval(before)


def test_threads_read_the_same_asts(in_threads, root):
    cards = list(Library.load(root / "tests/checks/designer_cards.yaml"))[::2]

    def read_all(seed):
        return {card.id: read_as(card, card.text) for card in Random(seed).sample(cards, len(cards))}

    forget_parses()
    together = in_threads(read_all)
    forget_parses()
    assert together == [read_all(0)] * THREADS


def test_threads_play_copies_of_a_game_alike(in_threads):
    def play(game, seed, decisions):
        chance = Random(seed)
        for _ in range(decisions):
            if game.decision:
                game.choose(chance.choice(game.decision.options))
        return game

    def finish(seed):
        game = play(original.copy(), seed % 2, 400)
        return game.view(), game.events()

    original = play(Game.start(*starter_decks(), seed=3), 0, 60)
    before = original.to_json()
    assert in_threads(finish) == [finish(0), finish(1)] * (THREADS // 2)
    assert original.to_json() == before


def outputs(start, settings, *arguments):
    processes = [start(*arguments, env=env) for env in settings]
    results = [process.communicate() for process in processes]
    assert all(process.returncode in (0, 1) for process in processes), results
    return [out for out, _ in results]


def test_check_is_the_same_anywhere(start, root):
    cold = [env | {"KEYFORGE_RULES_CACHE": env["PYTHONHASHSEED"]} for env in (PLAIN, ASCII, TURKISH)]
    first, *rest = outputs(
        start, cold, "check", root / "cards/starter.yaml", root / "tools/fuzz/samples", "--json"
    )
    assert json.loads(first)["cards"] and rest == [first, first]


def test_simulate_is_the_same_anywhere(start):
    arguments = "simulate", "starter#1", "starter#2", "--games=4", "--bot=heuristic", "--bot=random", "--json"
    first, *rest = (
        json.loads(out) | {"seconds": 0} for out in outputs(start, (PLAIN, ASCII, TURKISH), *arguments)
    )
    assert first["games"] == 4 and rest == [first, first]


def test_the_demo_is_the_same_anywhere(start):
    """It draws with what the encoding has, so that is held fixed."""
    utf8 = [env | {"PYTHONIOENCODING": "utf-8"} for env in (PLAIN, ASCII)]
    first, second, narrow = outputs(start, [*utf8, TURKISH], "demo")
    assert first == second
    assert narrow.count(b"\nTurn ") == first.count(b"\nTurn ") > 2
