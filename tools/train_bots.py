"""Learn the bots' weights by self-play: python tools/train_bots.py PACKS

Each round plays mirror games of seeded random decks of all sets by the weights so far, and notes the
features of the position after each turn. The weights are then fitted, by TD(lambda) and ridge regression,
to the margin by which each game ended. `first_weights.json` is the guess that it starts from, and towards
which a feature that is seldom seen is held. No card is known to it, and it reads no outside rating.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from keyforge_rules import Deck, Game, Library, LiveView, random_deck
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.valuation import WEIGHTS_FILE, Features, Valuation, features_of
from keyforge_rules.simulation.margin import margin_of

_MOST_DECISIONS = 1500
_EXPLORING = 0.05  # the share of houses and targets that are picked by chance
_LAMBDA = 0.7
_SWEEPS = 12
_RIDGE = 500.0
_FEWEST = 400  # positions that must show a feature for it to get a weight


class Episode(NamedTuple):
    """One game: each position's features and the player whom they are for, and player 0's final margin."""

    positions: list[tuple[int, Features]]
    margin: float


def play(deck: Deck, seed: int, valuation: Valuation) -> Episode | None:
    game = Game.start(deck, deck, seed=seed, log=False, blank_unsupported=True)
    instinct, chance, positions = Instinct(valuation), Random(seed), []
    mover, known, turn = None, set(), 0
    for _ in range(_MOST_DECISIONS):
        decision = game.decision
        if decision is None:
            return Episode(positions, margin_of(game.view()))
        if decision.kind in ("house", "move") and game.turn != turn:
            if mover == 1 - decision.player:
                positions.append((mover, features_of(valuation.scene(game.view(mover), mover), known)))
            mover, turn = decision.player, game.turn
            side = game.view(mover).sides[mover]
            known = {card.id for card in (*side.hand, *side.archives) if card is not None}
        if decision.kind in ("house", "card", "confirm") and chance.random() < _EXPLORING:
            game.choose(chance.choice(decision.options))
        else:
            game.choose(instinct.choose(decision, LiveView(game, decision.player)))
    return None


def fit(episodes: list[Episode], guess: dict[str, float]) -> dict[str, float]:
    rows = [features for episode in episodes for _, features in episode.positions]
    names = sorted({name for features in rows for name in features} | guess.keys())
    column = {name: index for index, name in enumerate(names)}
    table = np.zeros((len(rows), len(names)))
    for row, features in enumerate(rows):
        table[row, [column[name] for name in features]] = list(features.values())
    wanted = (np.count_nonzero(table, axis=0) >= _FEWEST) | np.array([name in guess for name in names])
    table, names = table[:, wanted], [name for name, keep in zip(names, wanted, strict=True) if keep]
    weights = prior = np.array([guess.get(name, 0.0) for name in names])
    inverse = np.linalg.inv(table.T @ table + _RIDGE * np.eye(len(names)))
    for _ in range(_SWEEPS):
        weights = prior + inverse @ (table.T @ (_returns(episodes, table @ weights) - table @ prior))
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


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
    parser.add_argument("--rounds", type=int, nargs="+", default=[1000, 2000, 5000], help="games in each")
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
        weights = fit(episodes, guess)
        arguments.out.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
        print(f"{len(episodes):,} games, {len(weights)} weights", flush=True)


if __name__ == "__main__":
    main()
