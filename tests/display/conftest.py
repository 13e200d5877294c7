import io

import pytest

from keyforge_rules import Game, Library, starter_decks
from keyforge_rules.cli.app import main
from keyforge_rules.simulation.bots import LiveView, RandomBot


@pytest.fixture(scope="session")
def starter():
    return Library.default()


@pytest.fixture(scope="session")
def random_game():
    """Yields a game at each of its decisions, and once more when it is over."""

    def play(seed, decks=None, **options):
        game, bot = Game.start(*(decks or starter_decks()), seed=seed, **options), RandomBot(seed)
        while (decision := game.decision) is not None and game.turn < 80:
            yield game
            game.choose(bot.choose(decision, LiveView(game, decision.player)))
        yield game

    return play


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the program in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KEYFORGE_RULES_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "110")

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run
