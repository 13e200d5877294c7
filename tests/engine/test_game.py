import pytest

from keyforge_rules import (
    DeckCard,
    DeckError,
    Game,
    IllegalChoiceError,
    Option,
    Position,
    PositionError,
    RandomBot,
    Side,
    starter_decks,
)
from tests.engine.stored.saved_games import card

GIBBERISH = card("Gibberish", "Play: Frobnicate the moon.")


def finished(seed, **options):
    game, bot = Game.start(*starter_decks(), seed=seed, **options), RandomBot(0)
    while game.decision:
        game.choose(bot.choose(game.decision, None))
    return game


def test_one_seed_gives_one_game_with_or_without_a_log():
    assert finished(1).events() == finished(1).events() != finished(2).events()
    quiet = finished(1, log=False)
    assert (quiet.view(), quiet.events()) == (finished(1).view(), ())


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_player_has_one_card_more(first):
    view = Game.start(*starter_decks(), first=first).view()
    assert (view.active, len(view.sides[first].hand), len(view.sides[1 - first].hand)) == (first, 7, 6)


def test_a_game_ends_with_the_third_key():
    game = finished(3)
    assert len(game.view().sides[game.winner].keys) == 3
    with pytest.raises(IllegalChoiceError, match="the game is over"):
        game.choose(Option("end turn"))


@pytest.mark.parametrize("wrong", [Option("end turn"), "maybe", None, ("yes", None, None, None)])
def test_a_choice_that_is_not_on_offer_changes_nothing(wrong):
    game = Game.start(*starter_decks())
    before = game.to_json()
    with pytest.raises(IllegalChoiceError, match="The options are: yes, no"):
        game.choose(wrong)
    assert game.to_json() == before


def test_a_card_that_cannot_be_played_is_refused_or_blank():
    deck, other = starter_decks()
    deck = deck.model_copy(update={"cards": (*deck.cards[1:], DeckCard(card=GIBBERISH))})
    with pytest.raises(DeckError, match="Gibberish cannot be played"):
        Game.start(other, deck)
    assert Game.start(other, deck, blank_unsupported=True).decision.purpose == "mulligan"
    with pytest.raises(PositionError, match="Gibberish cannot be played"):
        Game.from_position(Position(Side(hand=[GIBBERISH])))


def test_resolving_an_effect_or_a_new_card():
    game = Game.from_position(Position(Side(), Side(amber=3), house="mars"))
    game.resolve("Steal 2A.")
    game.resolve(card("Windfall", "Play: Gain 1A.", type="action"))
    assert [side.amber for side in game.view().sides] == [3, 1]
    with pytest.raises(IllegalChoiceError, match="only when a move is due"):
        Game.start(*starter_decks()).resolve("Gain 1A.")


def test_events_since():
    game = finished(1)
    assert game.events(0, since=10) == game.events(0)[10:]


@pytest.mark.parametrize("method", ["view", "events", "redeal"])
def test_there_are_only_two_players(method):
    with pytest.raises(ValueError, match="the players are 0 and 1, not 2"):
        getattr(Game.start(*starter_decks()), method)(2)
