"""What a player may see (INFO-1), and dealing the rest anew."""

from collections import Counter
from random import Random

import pytest

from keyforge_rules import Game, Placed, Position, RandomBot, Side, starter_decks
from keyforge_rules.engine.invariants import faults
from tests.engine.stored.saved_games import card

TOKEN = card("Tin Soldier", power=2, type="token creature")
SHAPESHIFTER = card(
    "Shapeshifter",
    "Shapeshifter may be played as an upgrade instead of a creature, with the text: "
    "“This creature gets +2 power.”",
)


def secrets(label, count):
    return [card(f"{label} {'ABCDEFGHIJKL'[number]}") for number in range(count)]


def table(hidden, own_deck=(), hand=()):
    """Player 0 is to move. The opponent's `hidden` cards lie in every place that can hide one."""
    chest = Placed(card("Chest", type="artifact"), under=hidden[:1])
    enemy = Side(
        artifacts=[chest],
        battleline=[Placed(hidden[1], token=True)],
        archives=hidden[2:4],
        hand=hidden[4:7],
        deck=hidden[7:],
        token=TOKEN,
        amber=3,
    )
    own = Side(hand=hand, deck=own_deck, archives=secrets("Filed", 2), token=TOKEN)
    return Game.from_position(Position(own, enemy, house="logos"))


def hidden_names(game):
    side = game.view().sides[1]
    cards = side.artifacts[0].under + side.archives + side.hand + side.deck
    return [side.battleline[0].hidden.name, *(one.name for one in cards)]


def seen_by(game, player):
    own = game.decision is not None and game.decision.player == player
    return game.view(player), game.events(player), game.decision if own else None


def test_a_view_hides_what_the_player_may_not_see():
    game = table(secrets("Secret", 9), secrets("Mine", 2), secrets("Held", 1))
    own, enemy = game.view(0).sides
    assert (own.deck, own.hand[0].name, own.archives[0].name) == ((None, None), "Held A", "Filed A")
    assert enemy.hand + enemy.deck + enemy.archives + enemy.artifacts[0].under == (None,) * 8
    assert (enemy.battleline[0].name, enemy.battleline[0].hidden) == ("Tin Soldier", None)
    theirs = game.view(1).sides[1]
    assert (theirs.battleline[0].hidden.name, theirs.artifacts[0].under[0].name) == ("Secret B", "Secret A")


@pytest.mark.parametrize("seed", range(5))
def test_games_that_differ_only_in_hidden_cards_look_the_same_as_they_go_on(seed):
    texts = ["Play: Your opponent draws a card.", "Play: Stun an enemy creature.", "After Reap: Steal 1A."]
    hand = [card(f"Meddler {number}", text, 1) for number, text in zip("ABC", texts, strict=True)]
    games = [table(secrets(label, 12), hand=hand) for label in ("Secret", "Mystery")]
    chance = Random(seed)
    while games[0].turn < 8 and games[0].decision:
        assert seen_by(games[0], 0) == seen_by(games[1], 0)
        decision = games[0].decision
        # The opponent only passes, and the token is never fought, so nothing comes to light.
        index = chance.choice([n for n, one in enumerate(decision.options) if one.action != "fight"])
        for game in games:
            game.choose(game.decision.options[-1 if decision.player else index])
    assert any(event.kind == "draw" and event.player == 1 for event in games[0].events(0))


@pytest.mark.parametrize("seed", range(6))
def test_redealing_at_random_decisions_changes_nothing_that_the_player_sees(seed):
    game, bot, chance = Game.start(*starter_decks(), seed=seed), RandomBot(seed), Random(seed)
    changed = 0
    while game.decision and game.turn < 40:
        if chance.random() < 0.2:
            player, whole = chance.randrange(2), game.view()
            redealt = game.redeal(player, seed=chance.getrandbits(32))
            assert seen_by(redealt, player) == seen_by(game, player)
            assert redealt.events() == game.events(player)
            assert list(faults(redealt._state)) == []
            assert game.view() == whole
            changed += redealt.view() != whole
            game = redealt
        game.choose(bot.choose(game.decision, None))
    assert changed > 5


@pytest.fixture(params=["between moves", "in mid-ability"])
def game(request):
    hand = [card("Question", "Play: You may gain 1A.", type="action"), card("Pebble")]
    game = table([*secrets("Secret", 8), SHAPESHIFTER], secrets("Mine", 6), hand)
    if request.param == "in mid-ability":
        game.choose(game.decision.options[0])
        assert game.decision.kind == "confirm"
    return game


def test_any_hidden_card_can_turn_up_in_any_hidden_place(game):
    deals = [hidden_names(game.redeal(0, seed=seed)) for seed in range(200)]
    assert all(Counter(deal) == Counter(hidden_names(game)) for deal in deals)
    assert all(len(set(place)) == 9 for place in zip(*deals, strict=True))
    tops = {game.redeal(0, seed=seed).view().sides[0].deck[0].name for seed in range(60)}
    assert tops == {one.name for one in secrets("Mine", 6)}


def test_a_redeal_depends_on_its_seed_and_not_on_where_the_cards_were(game):
    other = game.redeal(0, seed=1)
    assert hidden_names(other) != hidden_names(game)
    assert other.redeal(0, seed=2).to_json() != other.redeal(0, seed=3).to_json()
    assert other.redeal(0, seed=2).view() == game.redeal(0, seed=2).view()


def test_a_redealt_card_keeps_its_ways_of_being_played(game):
    offered = set()
    for seed in range(20):
        redealt = game.redeal(0, seed=seed)
        while (redealt.decision.player, redealt.decision.kind) != (1, "move"):
            redealt.choose(redealt.decision.options[-1])
        held = {one.name for one in redealt.view().sides[1].hand}
        attachable = {one.card.card.name for one in redealt.decision.options if one.action == "attach"}
        assert attachable == held & {"Shapeshifter"}
        offered |= attachable
    assert offered


def test_the_card_that_is_becoming_a_token_is_dealt_anew():
    own = Side(battleline=[card("Pebble")], deck=secrets("Mine", 4), token=TOKEN)
    game = Game.from_position(Position(own, house="logos"))
    game.resolve("Make a token creature.")
    faces = set()
    for seed in range(30):
        redealt = game.redeal(0, seed=seed)
        redealt.choose(redealt.decision.options[0])
        faces.update(one.hidden.name for one in redealt.view(0).sides[0].battleline if one.token)
    assert len(faces) == 4


def test_cards_that_the_player_is_looking_at_stay():
    game = table(secrets("Secret", 9))
    game.resolve("Look at your opponent's hand. You may gain 1A.")
    hand = game.view(0).sides[1].hand
    assert None not in hand
    assert game.redeal(0, seed=4).view().sides[1].hand == hand


@pytest.mark.parametrize("seed", range(3))
def test_the_card_views_that_are_kept_equal_new_ones(seed):
    game, bot = Game.start(*starter_decks(), seed=seed), RandomBot(seed)
    while game.decision and game.turn < 25:
        fresh = game.copy()
        for viewer in (None, 0, 1):
            for piece in fresh._state.in_play:
                piece.views = {}
            assert game.view(viewer) == fresh.view(viewer)
        game.choose(bot.choose(game.decision, None))
