import gc
import json
import os
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from keyforge_rules import (
    DeckCard,
    DeckError,
    Game,
    KeyForgeError,
    Option,
    RandomBot,
    SimulationInterrupted,
    WinRate,
    balance,
    play_game,
    rate,
    simulate,
    starter_decks,
)
from keyforge_rules.cli.app import main
from keyforge_rules.simulation import referee, tally
from keyforge_rules.simulation.bots import LiveView, seed_for
from keyforge_rules.simulation.match import Match
from keyforge_rules.simulation.sharing import dask_executor
from tests.engine.stored.saved_games import card

DECKS = starter_decks()


def run(**options):
    return simulate(*DECKS, **{"games": 12, "seed": 5, "bots": "random"} | options)


def seeds(games=12):
    return [Match.of(*DECKS, "random", 1, False, 5).seed_of(number) for number in range(games)]


def bot_seeds(number):
    game = Game.start(*DECKS, seed=seeds()[number], first=number % 2)
    return [seed_for(LiveView(game, player)) for player in (0, 1)]


def raising_bot(seed):
    if seed in bot_seeds(4):
        raise RuntimeError("out of ideas")
    return RandomBot(seed)


def dying_bot(seed):
    if seed in bot_seeds(4):
        os._exit(1)
    return RandomBot(seed)


@pytest.fixture(scope="module")
def result():
    return run()


def test_the_figures_are_those_of_the_games_played_one_by_one(result):
    games = [play_game(*DECKS, seed=seed, bots="random") for seed in seeds()]
    assert result.wins == tuple(sum(game.winner == player for game in games) for player in (0, 1))
    assert result.lengths == Counter(game.turn for game in games)
    assert result.mean_turns == sum(game.turn for game in games) / 12
    starters = [next(e.player for e in game.events() if e.kind == "start turn") for game in games]
    assert starters == [0, 1] * 6
    assert result.going_first == WinRate(sum(g.winner == n % 2 for n, g in enumerate(games)), 12)
    for player, deck in enumerate(result.decks):
        assert sum(one.copies for one in deck.cards) == 36
        for stats in deck.cards:
            played = ("play", player, stats.card, player)
            plays = [
                sum((e.kind, e.player, *e.card[1:]) == played for e in game.events() if e.card)
                for game in games
            ]
            winners = [game.winner for game, count in zip(games, plays, strict=True) if count]
            assert stats.plays == sum(plays)
            assert stats.when_played == WinRate(winners.count(player), len(winners))


def test_moves_decisions_and_amber_by_turn():
    seed = seeds()[0]
    game, bots = Game.start(*DECKS, seed=seed, first=0), list(map(RandomBot, bot_seeds(0)))
    kinds, after = Counter(), []
    while decision := game.decision:
        turn = game.turn
        kinds[decision.kind] += 1
        game.choose(bots[decision.player].choose(decision, None))
        if game.turn > turn and turn % 2:
            after.append((game.view().sides[0].amber, len(game.view().sides[0].keys)))
    result = run(games=1)
    assert (result.moves, result.decisions) == (kinds["move"] + kinds["house"], kinds.total())
    assert [(turn.amber, turn.keys) for turn in result.decks[0].by_turn] == after


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (0, 0, 0, 1)]
)
def test_wilson_intervals(wins, games, low, high):
    assert WinRate(wins, games).interval == pytest.approx((low, high), abs=1e-4)


def test_one_seed_gives_one_result_however_the_work_is_split(result):
    assert run(jobs=2) == result != run(seed=6)
    with ThreadPoolExecutor(3) as executor:
        assert run(executor=executor) == result
    assert run(bots="heuristic", games=8, jobs=2) == run(bots="heuristic", games=8)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_dask_cluster_gives_that_result_too(result, capsys, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("keyforge_rules.simulation.sharing._CONNECT_SECONDS", 300)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        dask_executor(cluster.scheduler_address) as executor,
    ):
        assert run(executor=executor) == result
        decks = starter_decks()
        assert rate(decks[:1], games=2, executor=executor) == rate(decks[:1], games=2)
        assert balance("starter", games=4, executor=executor) == balance("starter", games=4)
        options = [
            "--games=12",
            "--seed=5",
            "--bot=random",
            "--json",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with pytest.raises(SystemExit, match="0"):
            main(["simulate", "starter#1", "starter#2", *options])
    assert json.loads(capsys.readouterr().out)["decks"] == result.to_data()["decks"]


def test_an_executor_that_stops_loses_no_finished_game():
    with ThreadPoolExecutor(1) as executor:
        stopped = run(executor=executor, jobs=2, progress=lambda done: executor.shutdown())
    assert stopped.games == sum(stopped.wins) + stopped.failed == 12
    assert 0 < stopped.failed <= 8


def test_games_that_reach_the_limit_are_counted_apart(result):
    limit = sorted(result.lengths)[2]
    short = run(max_turns=limit)
    assert short.lengths == {turns: games for turns, games in result.lengths.items() if turns <= limit}
    assert 0 < short.unfinished == 12 - sum(short.wins)
    none = run(max_turns=2)
    assert (none.unfinished, none.mean_turns, none.decks[0].win_rate.rate) == (12, None, None)


@pytest.mark.parametrize(("bot", "jobs"), [(raising_bot, 1), (raising_bot, 2), (dying_bot, 2)])
def test_a_game_that_fails_is_reported_and_loses_no_other(result, bot, jobs):
    partial = run(bots=bot, jobs=jobs)
    assert (partial.games, partial.failed, sum(partial.wins)) == (12, 1, 11)
    assert [(failure.number, failure.seed) for failure in partial.failures] == [(4, seeds()[4])]
    assert (Counter(result.lengths) - Counter(partial.lengths)).keys() == {
        play_game(*DECKS, seed=seeds()[4], bots="random").turn
    }


def test_a_failed_game_can_be_played_again():
    (failure,) = run(bots=raising_bot).failures
    assert failure.error == "RuntimeError: out of ideas"
    with pytest.raises(RuntimeError, match="out of ideas"):
        play_game(*DECKS, seed=failure.seed, bots=raising_bot)


def test_a_bot_that_cheats_or_never_ends_its_turn_fails_its_game(monkeypatch):
    class Cheat(RandomBot):
        def choose(self, decision, view):
            return Option("win")

    monkeypatch.setattr(tally, "MOST_FAILURES", 3)
    cheated = run(bots=Cheat)
    assert (cheated.failed, [failure.number for failure in cheated.failures]) == (12, [0, 1, 2])
    assert "'win' is not on offer" in cheated.failures[0].error
    monkeypatch.setattr(referee, "MOST_DECISIONS", 2)
    assert "turn 1 is not over after 2 decisions" in run().failures[0].error


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interruption_carries_the_games_that_finished(jobs):
    def press_ctrl_c(done):
        if done >= 3:
            raise KeyboardInterrupt

    with pytest.raises(SimulationInterrupted) as caught:
        run(games=10**12, jobs=jobs, progress=press_ctrl_c)
    assert 3 <= caught.value.result.games == sum(caught.value.result.wins) <= 25


def test_unsupported_cards_are_refused_or_listed():
    odd = card("Gibberish", "Play: Frobnicate the moon.")
    deck = DECKS[0].model_copy(update={"cards": (*DECKS[0].cards[1:], DeckCard(card=odd))})
    with pytest.raises(DeckError, match="Gibberish: "):
        simulate(DECKS[1], deck)
    blank = simulate(DECKS[1], deck, games=4, blank_unsupported=True)
    assert ([one.blanked for one in blank.decks], blank.failed) == ([(), (odd,)], 0)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bots": "clever"}, KeyForgeError, "The bots are: heuristic, search, random"),
        ({"bots": RandomBot(1)}, TypeError, "each game needs a new bot"),
        ({"bots": ("random",)}, ValueError, "a pair"),
        ({"bots": lambda seed: RandomBot(seed), "jobs": 2}, TypeError, "must be importable"),
        ({"games": -1}, ValueError, "games"),
        ({"jobs": 0}, ValueError, "jobs"),
        ({"max_turns": 0}, ValueError, "max_turns"),
    ],
)
def test_wrong_arguments(options, error, message):
    with pytest.raises(error, match=message):
        run(**options)


def test_a_plot_keeps_names_as_text(tmp_path):
    pytest.importorskip("matplotlib")
    deck = DECKS[0].model_copy(update={"name": r"$\unknown$ <b>"})
    figure = simulate(deck, DECKS[1], games=4).plot(tmp_path / "result.svg")
    assert len(figure.get_axes()) == 6
    assert "<b>" not in (tmp_path / "result.svg").read_text()
    run(max_turns=1, games=1).plot(tmp_path / "empty.png")
    assert (tmp_path / "empty.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text",
    [
        "Action: Gain 1A for each card you have discarded this turn.",
        "Play: For the remainder of the turn, after you use a creature, gain 1A.",
        "After a creature enters play, gain 1A.",
        "You cannot draw more than 2 cards each turn.",
    ],
)
def test_a_simulated_game_remembers_what_its_cards_ask_about(text):
    asker = card("Asker", text)
    cards = [DeckCard(card=asker, house=one.house) for one in DECKS[0].cards[::3]] + [*DECKS[0].cards[12:]]
    games = Match.of(DECKS[0].model_copy(update={"cards": tuple(cards)}), DECKS[1], "random", 30, False)
    for seed in range(3):
        forgetful, logged = (games.play(seed, tally.Tally(), log=log) for log in (False, True))
        assert forgetful._state.forgets and forgetful.view() == logged.view()


@pytest.mark.parametrize("log", [False, True])
def test_a_bot_that_first_redeals_late_finds_what_its_player_remembers(log):
    bouncer = card("Bouncer", "Play: Return a creature to its owner's hand.")
    cards = [DeckCard(card=bouncer, house=one.house) for one in DECKS[0].cards[::3]] + [*DECKS[0].cards[12:]]
    redeals = []

    class LateRedealer(RandomBot):
        def choose(self, decision, view):
            if view.turn > 10 and decision.kind == "house":
                redealt = view.redeal(seed=1, log=log)
                redeals.append((redealt.view(), redealt._state.known, redealt.events()))
            return super().choose(decision, view)

    games = Match.of(DECKS[0].model_copy(update={"cards": tuple(cards)}), DECKS[1], LateRedealer, 20, False)
    for keeps_everything in (False, True):
        games.play(0, tally.Tally(), log=keeps_everything)
    simulated, logged = redeals[: len(redeals) // 2], redeals[len(redeals) // 2 :]
    assert simulated == logged and any(known for _, known, _ in simulated)


def test_the_cycle_collector_is_left_as_it_was():
    before = gc.get_threshold()
    run(games=5, bots=raising_bot)
    assert gc.get_threshold() == before
