import pytest

from keyforge_rules import Game, Library, starter_decks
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
