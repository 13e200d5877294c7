from collections import Counter

import pytest

from keyforge_rules import (
    Game,
    HeuristicBot,
    LiveView,
    Placed,
    Position,
    RandomBot,
    Side,
    random_deck,
    simulate,
    starter_decks,
)
from tests.engine.stored.saved_games import card

WEAK, STRONG = card("Weakling", power=2), card("Hulk", power=8)


def choices(own, enemy=None, house="logos", **more):
    """What the heuristic bot does in one turn."""
    game = Game.from_position(Position(own, enemy or Side(houses=["dis"]), house=house, **more))
    bot, view, made = HeuristicBot(0), LiveView(game, 0), []
    while game.decision.player == 0:
        made.append(bot.choose(game.decision, view))
        game.choose(made[-1])
    return [str(option) for option in made]


def test_the_random_bot_picks_evenly_among_moves_with_cards():
    own = Side(hand=[card("Pebble")], battleline=[WEAK])
    game = Game.from_position(Position(own, Side(battleline=[STRONG]), house="logos", tide="neutral"))
    bot = RandomBot(0)
    assert {"raise tide", "end turn"} < {option.action for option in game.decision.options}
    counts = Counter(bot.choose(game.decision, None).action for _ in range(8000))
    assert set(counts) == {"play", "discard", "reap", "fight"}
    assert all(1850 < count < 2150 for count in counts.values())


def test_the_random_bot_ends_its_turn_only_when_no_such_move_is_left():
    game = Game.from_position(Position(house="logos", tide="neutral"))
    assert {str(RandomBot(seed).choose(game.decision, None)) for seed in range(20)} == {"end turn"}


def test_the_random_bot_picks_evenly_among_houses():
    game, bot = Game.from_position(Position(Side(houses=["dis", "mars", "logos"]))), RandomBot(0)
    counts = Counter(bot.choose(game.decision, None).value for _ in range(3000))
    assert len(counts) == 3
    assert min(counts.values()) > 920


def test_a_live_view_is_the_players_view_and_is_worked_out_only_when_read(monkeypatch):
    game, bot = Game.start(*starter_decks(), seed=2), RandomBot(2)
    view = LiveView(game, 1)
    while game.decision:
        game.choose(bot.choose(game.decision, view))
        expected = game.view(1)
        assert all(getattr(view, name) == getattr(expected, name) for name in expected.__match_args__)
    assert view.events(since=3) == game.events(1, since=3)
    assert view.redeal(seed=1).view() == game.redeal(1, seed=1).view()
    monkeypatch.delattr(Game, "view")
    assert (view.turn, view.active, view.step) == (expected.turn, expected.active, expected.step)


def test_it_chooses_the_house_that_gives_most():
    own = Side(hand=[Placed(WEAK, house="dis"), WEAK, WEAK], battleline=[WEAK], houses=["dis", "logos"])
    assert choices(own, house=None)[0] == "house logos"


def test_it_fights_only_when_that_pays():
    prize = Placed(WEAK, amber=2)
    assert choices(Side(battleline=[STRONG]), Side(battleline=[STRONG, prize])) == [
        "fight Hulk",
        "card Weakling",
        "end turn",
    ]
    assert choices(Side(battleline=[WEAK]), Side(battleline=[STRONG])) == ["reap Weakling", "end turn"]


@pytest.mark.parametrize(
    ("kind", "text", "target"),
    [
        ("action", "Play: Destroy a creature.", "Hulk"),
        ("action", "Play: Choose a creature. Stun it.", "Hulk"),
        ("action", "Play: Return a creature to its owner's hand.", "Hulk"),
        ("action", "Play: Ward a creature.", "Weakling"),
        ("action", "Play: Give a creature two +1 power counters.", "Weakling"),
        ("upgrade", "This creature gets +2 armor.", "Weakling"),
        ("upgrade", "This creature cannot reap.", "Hulk"),
    ],
)
def test_it_aims_harm_at_the_enemy_and_help_at_its_own_side(kind, text, target):
    own = Side(hand=[card("Trick", text, type=kind)], battleline=[WEAK])
    assert choices(own, Side(battleline=[STRONG]))[1] == f"card {target}"


def test_it_wipes_the_board_only_when_behind():
    wipe = card("Flood", "Play: Destroy each creature.", type="action")
    assert "play Flood" in choices(Side(hand=[wipe], battleline=[WEAK]), Side(battleline=[STRONG] * 3))
    assert "discard Flood" in choices(Side(hand=[wipe], battleline=[WEAK] * 3), Side(battleline=[STRONG]))


def test_it_plays_alpha_first_and_omega_last():
    hand = [card("Dusk", "Omega. Play: Gain 1A.", type="action"), card("Noon"), card("Dawn", "Alpha.")]
    made = [one for one in choices(Side(hand=hand, battleline=[WEAK])) if one.startswith(("play", "reap"))]
    assert made == ["play Dawn", "play Noon", "reap Weakling", "play Dusk"]


@pytest.mark.parametrize("deck", [0, 1])
def test_it_beats_the_random_bot(deck):
    deck = starter_decks()[deck]
    assert simulate(deck, deck, games=40, bots=("heuristic", "random")).wins[0] >= 36


def test_it_beats_the_random_bot_with_official_cards(official):
    decks = [random_deck(official, code, seed=1) for code in ("CotA", "DT", "WoE", "GR")]
    results = [simulate(d, d, games=15, bots=("heuristic", "random"), blank_unsupported=True) for d in decks]
    assert sum(result.wins[0] for result in results) >= 54
