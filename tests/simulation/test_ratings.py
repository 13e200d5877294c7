import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from keyforge_rules import (
    Card,
    DeckCard,
    DeckError,
    Library,
    PodRating,
    balance,
    random_deck,
    rate,
    starter_decks,
)
from keyforge_rules.simulation.ratings.alliances import best_alliance
from keyforge_rules.simulation.ratings.estimates import ratio
from keyforge_rules.simulation.ratings.evidence import FIRST_ENTRY, Evidence
from keyforge_rules.simulation.ratings.regression import effects

FIRST, SECOND = starter_decks()
OGRE = Card(name="Ogre", house="brobnar", power=30, text="Play: Steal 12A.")


def with_pod(deck, house, card, name):
    cards = tuple(DeckCard(card=card, house=house) if one.house == house else one for one in deck.cards)
    return deck.model_copy(update={"cards": cards, "name": name})


RICH = with_pod(FIRST, "sanctum", Card(name="Gold", type="action", amber=3), "Rich")
POOR = with_pod(SECOND, "logos", Card(name="Dust", type="action"), "Poor")


@pytest.fixture(scope="module")
def ratings():
    return rate([POOR, RICH], games=24, seed=1)


def test_a_better_deck_is_rated_higher_and_shows_why(ratings):
    poor, rich = ratings.decks
    assert (poor.deck, rich.deck, rich.games, ratings.failed) == (POOR, RICH, 24, 0)
    assert poor.low <= poor.win_rate < rich.low <= rich.win_rate <= rich.high
    assert rich.amber_gained.low > poor.amber_gained.high
    assert rich.turns_to_key.high < poor.turns_to_key.low


def test_the_pod_that_makes_the_difference_is_found(ratings):
    assert (ratings.pods[0].deck, ratings.pods[0].house) == (RICH, "sanctum")
    assert ratings.pods[0] in ratings.alliance_pods
    assert {pod.house for pod in ratings.alliance_pods} == set(ratings.alliance.deck.houses)
    assert ratings.alliance.games == 24


def test_what_a_deck_does_is_counted():
    def only(text):
        deck = FIRST
        for house in FIRST.houses:
            deck = with_pod(deck, house, Card(name=f"Trick {house}", type="action", text=text), text)
        return deck

    idle, thief, killer = rate(
        map(only, ["", "Play: Steal 1A.", "Play: Destroy an enemy creature."]), games=2
    ).decks
    assert (idle.win_rate, idle.amber_denied.value, idle.creatures_removed.value) == (0, 0, 0)
    assert idle.turns_to_key is None and idle.cards_drawn.value > 0
    assert thief.amber_denied.value > 0.5 and thief.amber_gained.value >= thief.amber_denied.value
    assert killer.creatures_removed.value > 1


def test_one_seed_gives_one_result_however_the_work_is_split():
    with ThreadPoolExecutor(2) as executor:
        for measure in (
            lambda **how: rate([FIRST], games=4, field=[SECOND], **how),
            lambda **how: balance(OGRE, games=4, **how),
        ):
            assert measure() == measure(jobs=2) == measure(executor=executor) != measure(seed=1)


def test_progress_is_told_and_can_cancel():
    heard = []
    rate([FIRST, SECOND], games=2, progress=lambda *counts: heard.append(counts))
    assert heard[0] == (1, 6) and heard[-1] == (6, 6)

    def cancel(done, total):
        raise TimeoutError

    with ThreadPoolExecutor(1) as executor, pytest.raises(TimeoutError):
        balance(OGRE, games=100, executor=executor, progress=cancel)


def test_a_deck_that_cannot_be_played_is_refused():
    odd = with_pod(FIRST, "sanctum", Card(name="Oddity", text="Frobnicate."), "Odd")
    with pytest.raises(DeckError, match="Oddity"):
        rate([odd])
    assert rate([odd], games=1, blank_unsupported=True).decks[0].games == 1


def test_the_best_alliance_has_three_houses_of_one_set(official):
    decks = [
        random_deck(official, code, seed=1, houses=["dis", "logos", "shadows"])
        for code in ("CotA", "CotA", "AoA")
    ]
    decks[1] = random_deck(official, "CotA", seed=2, houses=["dis", "logos", "mars"])
    worths = [(2, "shadows", 9), (0, "dis", 8), (1, "dis", 7), (1, "mars", 6), (0, "logos", 1), (2, "dis", 0)]
    pods = [PodRating(decks[index], house, value, value, value) for index, house, value in worths]
    chosen, deck = best_alliance(pods)
    assert chosen == (pods[1], pods[3], pods[4])
    assert deck.houses == ("dis", "logos", "mars")


def test_balance_flags_a_card_that_is_far_too_strong_and_says_what_it_skips():
    dust, oddity = Card(name="Dust", house="zorb", type="action"), Card(name="Oddity", text="Frobnicate.")
    result = balance([dust, OGRE, oddity, FIRST.token], games=80)
    plain, ogre = result.cards
    assert (ogre.outlier, ogre.percentile, plain.outlier) == ("strong", 100, None)
    assert plain.low < 0 < plain.high < ogre.low
    assert list(result.skipped) == [oddity, FIRST.token]


def test_every_card_of_a_set_gets_a_value_from_however_few_games():
    library = Library.default()
    result = balance("starter", library, games=2)
    assert [one.card for one in result.cards] == [one for one in library if one.type != "token creature"]
    assert all(one.low < one.value < one.high for one in result.cards)


def test_among_many_cards_each_is_credited_with_its_own_icons_and_those_that_it_gives():
    def action(name, **facts):
        return Card(name=name, house="dis", type="action", **facts)

    cards = (
        action("Gold", amber=4),
        action("Giver", text="Enhance AAAA."),
        *map(action, "abcdefghijklmnopqrstuv"),
    )
    gold, giver, *dust = balance(cards, games=500).cards
    assert min(gold.low, giver.low) > 2 and min(gold.value, giver.value) > max(one.value for one in dust)
    assert sum(one.low < 0 < one.high for one in dust) >= 19


@pytest.mark.parametrize("luck_of_a_game", [0, 4])
def test_the_regression_finds_effects_and_its_intervals_hold(luck_of_a_game):
    chance = Random(0)
    true = [chance.gauss(0, 0.6) for _ in range(60)]
    trials = []
    for _ in range(800):
        evidence, deck, luck = Evidence(), chance.sample(range(60), 10), chance.gauss(0, luck_of_a_game)
        for _ in range(10):
            hand = chance.sample(deck, chance.randint(2, 6))
            gain = sum(true[card] for card in hand) + luck + chance.gauss(0, 3)
            evidence.add({FIRST_ENTRY + card: 1 for card in hand}, gain)
        trials.append(evidence)
    found = effects(trials, [[1.0]] * 60)
    misses = [
        abs(mean - real) / error
        for card, real in enumerate(true, FIRST_ENTRY)
        for mean, error in [found.of([card])]
    ]
    assert found.of([FIRST_ENTRY])[1] < 0.4
    assert sum(miss < 1.96 for miss in misses) >= 54 and sum(miss > 0.67 for miss in misses) >= 20


def test_a_ratio_has_its_interval():
    found = ratio([1, 2, 3, 6], [1, 1, 1, 1])
    assert (found.value, found.high) == (3, pytest.approx(3 + 1.96 * (14 / 3 / 4) ** 0.5, abs=1e-3))
    assert ratio([1, 2], [0, 0]) is None


def test_the_rate_command(run, tmp_path):
    arguments = "rate", "starter#2", "starter#1", "--games=2", "--seed=3"
    code, out, _ = run(*arguments, "--json")
    assert (code, json.loads(out)) == (0, rate([SECOND, FIRST], games=2, seed=3).to_data())
    assert {"name", "win_rate", "low", "high"} <= json.loads(out)["decks"][0].keys()
    rows = list(csv.DictReader(io.StringIO(run(*arguments, "--csv")[1])))
    assert [row["name"] for row in rows] == [SECOND.name, FIRST.name]
    pytest.importorskip("matplotlib")
    assert "The best legal Alliance" in run(*arguments, "--plot=ranking.svg")[1]
    assert SECOND.name in (tmp_path / "ranking.svg").read_text(encoding="utf-8")


def test_the_balance_command(run, write):
    path = write("set.csv", "name,house,type,power,text\nOgre,Brobnar,creature,30,Play: Steal 12A.\n")
    code, out, _ = run("balance", path, "--games=120")
    assert code == 0 and "outlier: too strong" in out
    (card,) = json.loads(run("balance", path, "--set=starter", "--games=2", "--json")[1])["cards"]
    assert {"id", "name", "value", "low", "high"} <= card.keys()
    path = write("odd.csv", "name,house,type,power,text\nOddity,Dis,creature,3,Frobnicate.\n")
    code, _, err = run("balance", path)
    assert code == 1 and "Oddity has no value" in err
    assert [run("balance", *more)[0] for more in ([], ["--set=nowhere"], ["missing.csv"])] == [2, 2, 2]
