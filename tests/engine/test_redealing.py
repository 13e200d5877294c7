"""A redeal keeps what the player has seen, and tells them nothing else."""

from random import Random

import pytest

from keyforge_rules import Game, KeyForgeError, Placed, Position, RandomBot, Side, starter_decks
from keyforge_rules.engine import game as game_module
from keyforge_rules.engine.invariants import faults
from tests.engine.stored.saved_games import card
from tests.engine.test_views import TOKEN, secrets


def reach(game, player):
    """All that a bot can get at through a redeal."""
    redealt = game.redeal(player, seed=7)
    assert list(faults(redealt._state)) == []
    return redealt.view(), redealt.events(), redealt.decision, redealt.to_json()


@pytest.mark.parametrize("seed", range(4))
def test_a_redeal_is_the_same_wherever_the_hidden_cards_are(seed):
    game, bot, chance = Game.start(*starter_decks(), seed=seed), RandomBot(seed), Random(seed)
    kinds = set()
    while game.decision and game.turn < 16:
        if chance.random() < (0.1 if game.decision.kind == "move" else 0.4):
            player = game.decision.player
            assert reach(game.redeal(player, seed=chance.getrandbits(32)), player) == reach(game, player)
            kinds.add(game.decision.kind)
        game.choose(bot.choose(game.decision, None))
    assert len(kinds) > 2


def laid_out(order, text):
    hidden = [secrets("Secret", 10)[index] for index in order]
    enemy = Side(
        battleline=[Placed(hidden[0], token=True), card("Ox")],
        hand=hidden[1:4],
        archives=hidden[4:5],
        deck=hidden[5:],
        token=TOKEN,
    )
    own = Side(deck=secrets("Mine", 6), hand=[card("Held"), card("Kept")], battleline=[card("Cub")])
    game = Game.from_position(Position(own, enemy, house="logos"), seed=1)
    game.resolve(text)
    return game


@pytest.mark.parametrize(
    "text",
    [
        "You may gain 1A.",
        "Your opponent draws 2 cards. You may gain 1A for each card drawn this way.",
        "Your opponent makes a token creature.",
        "Return each token creature to its owner's hand. You may gain 1A.",
        "Your opponent archives the top card of their deck. Gain 1A.",
    ],
)
def test_two_positions_that_differ_in_hidden_cards_give_one_redeal(text):
    assert reach(laid_out(range(10), text), 0) == reach(laid_out(reversed(range(10)), text), 0)


def places_of(game, name):
    """Where player 0's redeals put a card."""
    found = set()
    for seed in range(25):
        for side in game.redeal(0, seed=seed).view().sides:
            found |= {"hand" for held in side.hand if held.name == name}
            found |= {"archives" for held in side.archives if held.name == name}
            found |= {depth for depth, held in enumerate(side.deck) if held.name == name}
    return found


RETURN_OX = "Return an enemy non-token creature to its owner's hand."


@pytest.mark.parametrize(
    ("text", "name", "place"),
    [
        (RETURN_OX, "Ox", "hand"),
        ("Put an enemy non-token creature on top of its owner's deck.", "Ox", 0),
        (
            "Put an enemy non-token creature on top of its owner's deck. Your opponent draws a card.",
            "Ox",
            "hand",
        ),
        ("Put a friendly creature on the bottom of its owner's deck.", "Cub", 6),
        ("Archive an enemy non-token creature.", "Ox", "archives"),
        ("Look at the top card of your deck.", "Mine A", 0),
        ("Your opponent reveals their hand.", "Secret B", "hand"),
    ],
)
def test_a_card_that_was_seen_stays_where_it_is(text, name, place):
    game = laid_out(range(10), text)
    assert game.decision.kind == "move"
    assert places_of(game, name) == places_of(Game.from_json(game.to_json()), name) == {place}


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (
            ["Put an enemy non-token creature on top of its owner's deck.", "Shuffle your opponent's deck."],
            "Ox",
        ),
        ([RETURN_OX, "Your opponent archives a random card from their hand."], "Ox"),
        (["Return each token creature to its owner's hand."], "Secret A"),
    ],
)
def test_one_that_cannot_be_followed_is_dealt_anew(texts, name):
    game = laid_out(range(10), texts[0])
    for text in texts[1:]:
        game.resolve(text)
    assert len(places_of(game, name)) > 2


def test_a_game_that_ctrl_c_has_cut_short_says_so(monkeypatch):
    def interrupted(state, option):
        state.decision = None
        raise KeyboardInterrupt

    game = Game.start(*starter_decks())
    before, option = game.copy(), game.decision.options[0]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(game_module, "run", interrupted)
        game.choose(option)
    for use in (
        lambda: game.decision,
        lambda: game.winner,
        game.view,
        game.events,
        game.to_json,
        lambda: game.choose(option),
    ):
        with pytest.raises(KeyForgeError, match="cut short by KeyboardInterrupt"):
            use()
    before.choose(option)
