import re
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from keyforge_rules import (
    Game,
    HeuristicBot,
    LiveView,
    Placed,
    Position,
    RandomBot,
    SearchBot,
    Side,
    play_game,
    random_deck,
    simulate,
    starter_decks,
)
from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.simulation.bots import impacts
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.phases import Phase
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.valuation import learnt_valuation
from keyforge_rules.simulation.match import game_seed
from tests.engine.stored.saved_games import card
from tools.puzzles import read_puzzles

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
    assert "play Flood" not in choices(Side(hand=[wipe], battleline=[WEAK] * 3), Side(battleline=[STRONG]))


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


def action(name, text, **facts):
    return card(name, text, type="action", **facts)


def moves(own, enemy=None, **more):
    return [
        one for one in choices(own, enemy, **more) if one.startswith(("play", "reap", "raise", "discard"))
    ]


def test_it_uses_its_creatures_before_a_wipe_and_plays_new_ones_after_it():
    own = Side(hand=[card("Sapling"), action("Flood", "Play: Destroy each creature.")], battleline=[WEAK])
    assert moves(own, Side(battleline=[STRONG] * 3)) == ["reap Weakling", "play Flood", "play Sapling"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Gain 1A for each friendly creature. Draw a card.", ["play Sapling", "play Omen"]),
        ("Gain 5A. Your opponent gains 1A for each friendly creature.", ["play Omen", "play Sapling"]),
    ],
)
def test_it_plays_an_action_before_or_after_its_creatures_as_the_board_asks(text, order):
    assert moves(Side(hand=[card("Sapling"), action("Omen", f"Play: {text}")])) == order


def test_damage_to_neighbors_is_no_board_wipe():
    lunge = "Play: Ready and fight with a friendly creature. Deal 2D to the attacked creature's neighbors."
    assert profile_of(action("Lunge", lunge)).phases["play"] == Phase.FOLLOW_UP


def test_it_counts_the_turns_deeds_after_it_has_readied_for_more():
    tally = action("Tally", "Play: Gain 1A for each creature you used this turn.")
    rouse = action("Rouse", "Play: Ready and reap with a friendly creature.")
    assert Phase.USE < profile_of(rouse).phases["play"] < profile_of(tally).phases["play"]
    own = Side(hand=[tally, rouse], battleline=[WEAK])
    assert moves(own) == ["reap Weakling", "play Rouse", "play Tally"]


@pytest.mark.parametrize(("line", "flank"), [((WEAK, STRONG), "right"), ((STRONG, WEAK), "left")])
def test_it_puts_a_creature_beside_the_neighbor_that_its_text_suits(line, flank):
    captain = card("Captain", "Play: Ready and fight with a neighboring creature.")
    own = Side(hand=[captain], battleline=[Placed(one, exhausted=True) for one in line])
    assert choices(own, Side(battleline=[card("Guard", power=5)]))[1].startswith(flank)


def test_it_returns_a_creature_that_it_can_play_again_at_once():
    thief = card("Thief", "Play: Steal 1A.", power=1)
    own = Side(
        hand=[action("Recall", "Play: Return a creature to its owner's hand.")],
        battleline=[Placed(thief, exhausted=True)],
    )
    made = choices(own, Side(battleline=[card("Guard", power=2)], amber=3))
    assert made[:3] == ["play Recall", "card Thief", "play Thief"]


def test_it_names_the_active_house_for_cards_that_come_to_its_hand():
    text = "Play: Choose a house. Return each creature of that house from your discard pile to your hand."
    discard = [Placed(WEAK, house="dis"), WEAK]
    own = Side(hand=[action("Wake", text)], discard=discard, houses=["dis", "logos"])
    assert "play Weakling" in choices(own)


def test_it_does_not_repeat_an_effect_until_its_reward_is_lost():
    text = (
        "Play: Reveal a random unrevealed card from your opponent's hand. "
        "You may either repeat this effect or your opponent discards the last revealed card."
    )
    made = choices(Side(hand=[action("Rummage", text)]), Side(hand=[WEAK] * 4))
    assert len(made) == 3


def test_it_returns_a_card_from_its_discard_pile_only_once_in_a_turn():
    text = "While you are haunted, you may return Rattle from your discard pile to your hand."
    made = choices(Side(discard=[card("Rattle", text, type="upgrade"), *[WEAK] * 10]))
    assert made == ["return Rattle", "discard Rattle", "end turn"]


def test_it_reaps_before_it_forges():
    charge = action("Charge", "Play: Lose 1A. If you do, you may forge a key at current cost.")
    assert moves(Side(hand=[charge], battleline=[WEAK], amber=6)) == ["reap Weakling", "play Charge"]


def test_it_plays_first_what_rewards_later_plays():
    study = action("Study", "Play: For the remainder of the turn, after you play a card, draw a card.")
    assert moves(Side(hand=[WEAK, study, STRONG]))[0] == "play Study"


def test_it_raises_the_tide_only_for_a_reason():
    surf = action("Surf", "Play: If the tide is high, gain 4A.")
    assert moves(Side(hand=[surf]), tide="neutral") == ["raise tide", "play Surf"]
    assert moves(Side(hand=[WEAK]), tide="neutral") == ["play Weakling"]


def test_it_chooses_the_house_that_stops_a_key():
    thief = Placed(action("Pilfer", "Play: Steal 1A."), house="dis")
    own = Side(hand=[thief], battleline=[WEAK] * 4, houses=["dis", "logos"])
    assert choices(own, Side(amber=3), house=None)[0] == "house logos"
    assert choices(own, Side(amber=6, keys=["red", "blue"]), house=None)[0] == "house dis"


@pytest.mark.parametrize(("verb", "house"), [("must", "mars"), ("cannot", "dis")])
def test_it_names_the_house_that_hurts_most(verb, house):
    text = f"Play: Choose a house on your opponent's identity card. Your opponent {verb} choose that house"
    bind = action("Bind", f"{text} as their active house on their next turn.")
    enemy = Side(battleline=[Placed(WEAK, house="dis")] * 2 + [WEAK], houses=["dis", "logos", "mars"])
    assert choices(Side(hand=[bind]), enemy)[1] == f"value {house}"


def test_it_swaps_its_worst_creature_for_the_best():
    barter = action("Barter", "Play: Swap control of a friendly creature and an enemy creature.")
    own = Side(hand=[barter], battleline=[Placed(STRONG, exhausted=True), Placed(WEAK, exhausted=True)])
    made = choices(own, Side(battleline=[card("Mite", power=1), card("Titan", power=9)]))
    assert made[:3] == ["play Barter", "card Weakling", "card Titan"]


def artifact(name, text, **facts):
    return card(name, text, type="artifact", **facts)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Skip your “forge a key” step.", "discard"),
        ("Your keys cost +2A.", "discard"),
        ("At the end of your turn, your opponent gains 1A.", "discard"),
        ("Your opponent's keys cost +2A.", "play"),
        ("At the end of your turn, gain 1A.", "play"),
    ],
)
def test_it_does_not_play_an_artifact_that_harms_it(text, move):
    assert moves(Side(hand=[artifact("Idol", text)])) == [f"{move} Idol"]


def test_it_keeps_an_artifact_that_works_once_for_a_good_moment():
    own = Side(artifacts=[artifact("Siren", "Omni: Destroy Siren. Your opponent loses 2A.")])
    assert "omni Siren" not in choices(own, Side(amber=1))
    assert "omni Siren" in choices(own, Side(amber=7))


def test_it_holds_back_a_card_that_may_forge_the_last_key():
    charge = action("Charge", "Play: Lose 1A. If you do, you may forge a key at current cost.")
    assert moves(Side(hand=[charge], amber=2)) == ["discard Charge"]
    assert moves(Side(hand=[charge], amber=2, keys=["red", "blue"])) == []


def test_it_does_not_keep_a_card_that_is_of_no_use_now():
    flood = action("Flood", "Play: Destroy each creature.")
    assert moves(Side(hand=[flood], battleline=[Placed(STRONG, exhausted=True)])) == ["discard Flood"]


@pytest.mark.parametrize(
    ("text", "pick"),
    [
        ("Deal 2D to an enemy creature. If it is not destroyed, steal 4A.", "Hulk"),
        ("Gain 9A. Destroy an enemy creature. Your opponent gains A equal to its power.", "Weakling"),
        ("Choose an enemy creature. It captures 2A from its own side. Deal 2D to it.", "Weakling"),
    ],
)
def test_it_picks_a_card_by_all_that_the_text_goes_on_to_do(text, pick):
    own = Side(hand=[action("Jab", f"Play: {text}")])
    assert choices(own, Side(battleline=[WEAK, STRONG], amber=5))[1] == f"card {pick}"


@pytest.mark.parametrize(
    ("text", "defender"),
    [
        ("", "Weakling"),
        ("After Fight: Destroy the creature Duelist fights.", "Hulk"),
        ("Before Fight: Deal 8D to the creature Duelist fights.", "Hulk"),
    ],
)
def test_it_picks_a_defender_by_what_its_abilities_do_to_it(text, defender):
    own = Side(battleline=[Placed(card("Duelist", power=3, text=f"Skirmish. {text}"), enraged=True)])
    assert defender in choices(own, Side(battleline=[WEAK, STRONG]))[1]


def test_it_does_not_choose_from_an_empty_pile():
    text = "Play: Choose a random card in your discard pile or the top card of your deck. Archive that card."
    assert "deck" in choices(Side(hand=[action("Gamble", text)], deck=[WEAK]))[1]


def test_it_has_an_enemy_capture_from_its_own_side():
    own = Side(
        hand=[action("Lure", "Play: A creature captures 2A from its own side.")], battleline=[STRONG], amber=3
    )
    assert choices(own, Side(battleline=[WEAK], amber=3))[:2] == ["play Lure", "card Weakling"]


def test_it_spreads_damage_that_lands_together():
    volley = action("Volley", "Play: Deal 2D to a creature. Deal 2D to a creature.")
    made = choices(Side(hand=[volley]), Side(battleline=[WEAK, card("Mite", power=1)]))
    assert sorted(made[1:3]) == ["card Mite", "card Weakling"]


def test_it_picks_its_own_creature_to_be_spared():
    cull = action("Cull", "Play: Choose a creature. Destroy each other creature.")
    own = Side(hand=[cull], battleline=[Placed(WEAK, exhausted=True)])
    assert choices(own, Side(battleline=[STRONG] * 3))[:2] == ["play Cull", "card Weakling"]


def test_it_fights_when_a_lasting_effect_rewards_that():
    song = action(
        "Song", "Play: For the remainder of the turn, gain 2A each time a friendly creature fights."
    )
    enemy = Side(battleline=[card("Wall", "Wall deals no damage when fighting.", power=9)])
    assert "reap Weakling" in choices(Side(battleline=[WEAK]), enemy)
    assert "fight Weakling" in choices(Side(hand=[song], battleline=[WEAK]), enemy)


def test_it_waits_until_what_must_happen_this_turn_has_happened():
    herd = action("Herd", "Play: If you used 2 or more creatures this turn, steal 2A.")
    own = Side(hand=[herd], battleline=[WEAK, WEAK])
    assert moves(own, Side(amber=3)) == ["reap Weakling", "reap Weakling", "play Herd"]


def test_it_plays_the_best_card_that_it_is_allowed():
    shift = action("Shift", "Play: You may play one non-Logos card this turn.")
    gifts = [Placed(action(name, f"Play: Gain {n}A."), house="dis") for name, n in (("Coin", 1), ("Gem", 4))]
    assert moves(Side(hand=[shift, *gifts], houses=["logos", "dis"])) == ["play Shift", "play Gem"]


def test_it_declines_a_price_that_outweighs_its_reward():
    text = "Play: You may destroy a friendly creature. If you do, {}."
    for reward, answer in (("draw a card", "no"), ("gain 5A", "yes")):
        own = Side(hand=[action("Rite", text.format(reward), amber=1)], battleline=[STRONG])
        assert answer in choices(own)


def test_it_takes_a_mulligan_with_some_hands_and_not_others():
    taken = Counter()
    for seed in range(40):
        game = Game.start(*starter_decks(), seed=seed)
        taken[HeuristicBot().choose(game.decision, LiveView(game, game.decision.player)).action] += 1
    assert 3 <= taken["yes"] < taken["no"]


def test_a_kind_of_effect_that_it_has_never_met_counts_as_a_small_gain():
    class Novelty(fx.Effect):
        pass

    class Oddity(fx.Amount):
        pass

    scene = learnt_valuation().scene(Game.from_position(Position()).view(0), 0)
    for effect in (Novelty(), fx.Gain(amount=Oddity())):
        assert 0 < Forecast(scene, None).add(effect).total < 2


def test_an_effect_on_nobody_or_on_an_odd_counter_is_forecast_as_nothing():
    nobody = fx.EachPlayer(where=fx.Compare(left=fx.ONE, comparison="<", right=fx.ONE))
    effects = fx.TakeControl(cards=fx.THIS, player=nobody), fx.Redistribute(cards=fx.THIS, counter="name")
    scene = learnt_valuation().scene(Game.from_position(Position(Side(battleline=[WEAK]))).view(0), 0)
    assert [Forecast(scene, scene.creatures[0]).add(effect).total for effect in effects] == [0, 0]


@pytest.mark.parametrize("maker", [HeuristicBot, partial(SearchBot, steps=30)], ids=["heuristic", "search"])
def test_what_is_hidden_has_no_say_in_a_choice(maker):
    game, driver, compared = Game.start(*starter_decks(), seed=4), HeuristicBot(), 0
    while decision := game.decision:
        player = decision.player
        if decision.kind == "house":
            twin = game.redeal(player, seed=game.turn)
            first, second = (maker(7).choose(one.decision, LiveView(one, player)) for one in (game, twin))
            assert first == second
            compared += 1
        game.choose(driver.choose(decision, LiveView(game, player)))
    assert compared > 8


def test_a_bots_seed_is_made_only_of_what_it_sees():
    """Whatever the game's seed, a bot that holds the same single card is given the same seed."""
    seeds = {0: set(), 1: set()}
    deck = starter_decks()[0]
    lone = deck.model_copy(update={"cards": deck.cards[:1]})

    def noting(player):
        return lambda seed: seeds[player].add(seed) or RandomBot(seed)

    simulate(lone, deck, games=8, max_turns=1, bots=(noting(0), noting(1)))
    assert (len(seeds[0]), len(seeds[1])) == (2, 8)  # going first, and going second


def test_one_seed_gives_one_game_of_search():
    first, second = (simulate(*starter_decks(), games=1, bots=partial(SearchBot, steps=20)) for _ in range(2))
    assert first == second and sum(first.wins) == 1


def test_each_puzzle_has_exactly_one_solution():
    assert {puzzle.name: len(puzzle.solutions()) for puzzle in read_puzzles()} == {
        puzzle.name: 1 for puzzle in read_puzzles()
    }


@pytest.mark.parametrize(("maker", "least"), [(SearchBot, 38), (HeuristicBot, 30)])
def test_the_bots_solve_the_puzzles(maker, least):
    puzzles = read_puzzles()
    assert len(puzzles) == 40
    assert sum(puzzle.is_solved_by(maker(0)) for puzzle in puzzles) >= least


def test_every_declared_verb_is_weighed():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(impacts.__file__).parent.glob("*.py"))
    named = (verb for verb in VERBS if re.search(rf'fx\.{verb.__name__}\b|"{verb.kind}"', source))
    assert {verb.kind for verb in set(VERBS) - set(named)} == set()


def test_it_does_not_repeat_a_play_that_comes_to_nothing():
    """A copy of an alpha action cannot be played after another move, so the card goes back to the hand."""
    echo = action(
        "Echo",
        "When you play this card, treat it as a copy of an action card in your opponent's discard pile.",
    )
    own = Side(hand=[card("Sapling"), echo], battleline=[WEAK])
    made = choices(own, Side(discard=[action("Dawn", "Alpha. Play: Gain 1A.")], houses=["dis"]))
    assert made.count("play Echo") <= 1 and "reap Weakling" in made


def test_a_bot_that_asks_late_hears_all_that_has_happened():
    heard = []

    class Listener(RandomBot):
        def choose(self, decision, view):
            if view.turn > 6 and view.player == 0:
                heard.append(view.events())
            return super().choose(decision, view)

    assert simulate(*starter_decks(), games=1, seed=2, bots=Listener).failed == 0
    whole = play_game(*starter_decks(), seed=game_seed(2, 0), bots="random").events(0)
    assert 20 < len(heard[0]) < len(heard[-1]) and heard[-1] == whole[: len(heard[-1])]
