"""Learn the bots' weights by self-play: python tools/train_bots.py PACKS

Each round plays mirror games of seeded random decks of all sets by the weights so far, and notes the
features of the position after each turn. The weights are then fitted, by TD(lambda) and ridge regression,
to the margin by which each game ended. `first_weights.json` is the guess that it starts from, rounded from
earlier self-play, and towards which a feature that is seldom seen is held.
No card is known to it, and it reads no outside rating.

At some choices of a house, a turn of every house is played out. The weights by which houses are chosen are
fitted to the differences between the values that those turns led to.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from keyforge_rules import Deck, Game, Library, LiveView, random_deck
from keyforge_rules.simulation.bots.houses import prospect_of
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.moves import Moves
from keyforge_rules.simulation.bots.past import Past
from keyforge_rules.simulation.bots.planning import Planner
from keyforge_rules.simulation.bots.profiles import kinds_resolved
from keyforge_rules.simulation.bots.scene import WIN, keys_needed
from keyforge_rules.simulation.bots.valuation import WEIGHTS_FILE, Features, Valuation, features_of
from keyforge_rules.simulation.margin import margin_of

_MOST_DECISIONS = 1500
_EXPLORING = 0.05  # the share of houses and targets that are picked by chance
_COMPARED = 0.07  # the share of choices of a house at which all are played out
_LAMBDA = 0.6
_SWEEPS = 25
_WIDEST = 15.0  # of the margins that a value can foretell
_RIDGE, _TAG_RIDGE, _HOUSE_RIDGE = 500.0, 2000.0, 25.0
_TAGS = "passive ", "timed ", "ability "  # the many small features, which only correct the forecasts
_FEWEST, _HOUSE_FEWEST = 400, 40  # rows that must show a feature for it to get a weight


class Episode(NamedTuple):
    """One game: each position's features and the player whom they are for, and player 0's final margin.

    Each of the `comparisons` has, for every house, a turn's features and the value that it led to.
    """

    positions: list[tuple[int, Features]]
    comparisons: list[list[tuple[Features, float]]]
    margin: float


def play(deck: Deck, seed: int, valuation: Valuation) -> Episode | None:
    game = Game.start(deck, deck, seed=seed, log=False, blank_unsupported=True)
    instinct, chance, positions, comparisons = Instinct(valuation), Random(seed), [], []
    views = LiveView(game, 0), LiveView(game, 1)
    mover, known, turn = None, set(), 0
    for _ in range(_MOST_DECISIONS):
        decision = game.decision
        if decision is None:
            return Episode(positions, comparisons, margin_of(game.view()))
        if decision.kind in ("house", "move") and game.turn != turn:
            if mover == 1 - decision.player:
                positions.append((mover, features_of(valuation.scene(game.view(mover), mover), known)))
            mover, turn = decision.player, game.turn
            side = views[mover].sides[mover]
            known = {card.id for card in (*side.hand, *side.archives) if card is not None}
        if decision.kind == "house" and chance.random() < _COMPARED:
            comparisons += filter(None, [compare_houses(game, valuation)])
        if decision.kind in ("house", "card", "confirm") and chance.random() < _EXPLORING:
            game.choose(chance.choice(decision.options))
        else:
            game.choose(instinct.choose(decision, views[decision.player]))
    return None


def compare_houses(game: Game, valuation: Valuation) -> list[tuple[Features, float]]:
    """Nothing is learnt where a turn may end the game: the bots plan such turns."""
    player, found = game.decision.player, []
    planner = Planner(game, player, Instinct(valuation), 0)
    moves = Moves(valuation.scene(game.view(player), player, Past(LiveView(game, player))), valuation)
    for option in game.decision.options:
        features, abilities = prospect_of(option.value, moves)
        for name in (name for ability in abilities for name in kinds_resolved(*ability)):
            features[name] = features.get(name, 0) + 1
        found.append((features, planner.line(game, (), option).value))
    decisive = any(abs(value) > WIN / 2 for _, value in found)
    threatened = keys_needed(moves.scene.enemy) == 1 and moves.scene.enemy.amber >= moves.scene.enemy.key_cost
    return [] if decisive or threatened else found


def tabulate(rows: list[Features], guess: Features, fewest: int) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The names of the features that can be fitted, their table, and their first weights."""
    names = sorted({name for features in rows for name in features})
    column = {name: index for index, name in enumerate(names)}
    table = np.zeros((len(rows), len(names)))
    for row, features in enumerate(rows):
        table[row, [column[name] for name in features]] = list(features.values())
    wanted = (np.count_nonzero(table, axis=0) >= fewest) | np.array([name in guess for name in names])
    names = [name for name, keep in zip(names, wanted, strict=True) if keep]
    return names, table[:, wanted], np.array([guess.get(name, 0.0) for name in names])


def fit_values(episodes: list[Episode], guess: Features) -> Features:
    """A margin is bounded, so it is fitted by the tanh of the value. A wide lead then shrinks no weight."""
    rows = [features for episode in episodes for _, features in episode.positions]
    names, table, prior = tabulate(rows, guess, _FEWEST)
    ridge = np.array([_TAG_RIDGE if name.startswith(_TAGS) else _RIDGE for name in names])
    weights, inverse = prior, np.linalg.inv(table.T @ table + np.diag(ridge))
    for _ in range(_SWEEPS):
        margins = _WIDEST * np.tanh(table @ weights / _WIDEST)
        errors = _returns(episodes, margins) - margins
        weights = weights + inverse @ (table.T @ errors - ridge * (weights - prior))
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_houses(episodes: list[Episode], guess: Features) -> Features:
    comparisons = [comparison for episode in episodes for comparison in episode.comparisons]
    rows = [row for comparison in comparisons for row in comparison]
    names, table, prior = tabulate([features for features, _ in rows], guess, _HOUSE_FEWEST)
    errors = np.array([value for _, value in rows]) - table @ prior
    start = 0
    for comparison in comparisons:  # only the differences between houses matter
        group = slice(start, start := start + len(comparison))
        table[group] -= table[group].mean(axis=0)
        errors[group] -= errors[group].mean()
    weights = prior + np.linalg.solve(table.T @ table + _HOUSE_RIDGE * np.eye(len(names)), table.T @ errors)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _returns(episodes: list[Episode], values: np.ndarray) -> np.ndarray:
    """For each position, the lambda-return: a blend of the later positions' values and the final margin."""
    returns, later_values = [], values.tolist()
    for episode in reversed(episodes):
        blend = episode.margin
        for player, _ in reversed(episode.positions):
            sign = 1 - 2 * player
            returns.append(sign * blend)
            blend = _LAMBDA * blend + (1 - _LAMBDA) * sign * later_values.pop()
    return np.array(returns[::-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--rounds", type=int, nargs="+", default=[600, 2600], help="games in each")
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    library = Library.load(arguments.packs)
    weights = guess = json.loads(Path(__file__).with_name("first_weights.json").read_text(encoding="utf-8"))
    episodes: list[Episode] = []
    seed = arguments.seed
    for games in arguments.rounds:
        valuation = Valuation(weights)
        for number in range(seed, seed + games):
            deck = random_deck(library, library.sets[number % len(library.sets)], seed=number)
            if episode := play(deck, number, valuation):
                episodes.append(episode)
        seed += games
        weights = guess | fit_values(episodes, guess) | fit_houses(episodes, guess)
        arguments.out.write_text(json.dumps(weights, indent=0, sort_keys=True) + "\n", encoding="utf-8")
        print(f"{len(episodes):,} games, {len(weights)} weights", flush=True)


if __name__ == "__main__":
    main()
