"""Learn the bots' weights by self-play: python tools/train_bots.py PACKS

Each round plays mirror games of seeded random decks of all sets by the weights so far, and notes the
features of the position after each turn. The weights are then fitted, by TD(lambda) and ridge regression,
to the margin by which each game ended. `first_weights.json` is the guess that it starts from, rounded from
earlier self-play, and towards which a feature that is seldom seen is held.
No card is known to it, and it reads no outside rating. The outlook's weights are fitted first, and the
valuation's then to the same returns, which the outlook makes less noisy.

At some choices of a house, a turn of every house is played out. The weights by which houses are chosen are
fitted to the differences between the values that those turns led to. At fewer, the turn is planned. The
weights of a change's traits are fitted, by Poisson regression, to what the changes gained for each step.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from keyforge_rules import Deck, Game, Library, LiveView, random_deck
from keyforge_rules.simulation.bots.houses import prospect_of
from keyforge_rules.simulation.bots.instinct import Instinct
from keyforge_rules.simulation.bots.moves import Moves
from keyforge_rules.simulation.bots.outlook import OUTLOOK_FILE, Outlook, outlook_features
from keyforge_rules.simulation.bots.past import Past
from keyforge_rules.simulation.bots.planning import Planner, Trial
from keyforge_rules.simulation.bots.profiles import kinds_resolved
from keyforge_rules.simulation.bots.scene import WIN, keys_needed
from keyforge_rules.simulation.bots.valuation import (
    WEIGHTS_FILE,
    WIDEST_MARGIN,
    Features,
    Valuation,
    features_of,
)
from keyforge_rules.simulation.margin import margin_of

_MOST_DECISIONS = 1500
_EXPLORING = 0.05  # the share of houses and targets that are picked by chance
_COMPARED = 0.07  # the share of choices of a house at which all are played out
_PLANNED = 0.012  # and at which the turn is planned
_STEPS, _LEAST_GAIN = 700, 0.001  # of such a plan
_MOST_GAIN = 3.0  # that a change is credited with
_LAMBDA = 0.6
_SWEEPS = 20
_MILDEST_DRAWBACK = -1.8  # official cards make up for theirs, so the fit makes too light of one on its own
_RIDGE, _TAG_RIDGE, _HOUSE_RIDGE, _CHANGE_RIDGE = 300.0, 2000.0, 25.0, 3.0
_TAGS = "passive ", "timed ", "ability "  # the many small features, which only correct the forecasts
_FEWEST, _HOUSE_FEWEST, _CHANGE_FEWEST = 400, 40, 60  # rows that must show a feature for it to get a weight


class Position(NamedTuple):
    """The features after a turn of this `player`: the valuation's, and those that the `outlook` adds."""

    player: int
    features: Features
    outlook: Features


class Episode(NamedTuple):
    """One game, with player 0's final margin, and the `trials` of any turn that was planned.

    Each of the `comparisons` has, for every house, a turn's features and the value that it led to.
    """

    positions: list[Position]
    comparisons: list[list[tuple[Features, float]]]
    trials: list[Trial]
    margin: float


def play(deck: Deck, seed: int, valuation: Valuation, outlook: Outlook) -> Episode | None:
    game = Game.start(deck, deck, seed=seed, log=False, blank_unsupported=True)
    instinct, chance, episode = Instinct(valuation), Random(seed), Episode([], [], [], 0)
    views = LiveView(game, 0), LiveView(game, 1)
    mover, known, turn = None, set(), 0
    for _ in range(_MOST_DECISIONS):
        decision = game.decision
        if decision is None:
            return episode._replace(margin=margin_of(game.view()))
        if decision.kind in ("house", "move") and game.turn != turn:
            if mover == 1 - decision.player:
                scene = valuation.scene(game.view(), mover)
                features = features_of(scene, known), outlook_features(scene, known, valuation, {})
                episode.positions.append(Position(mover, *features))
            mover, turn = decision.player, game.turn
            side = views[mover].sides[mover]
            known = {card.id for card in (*side.hand, *side.archives) if card is not None}
        if decision.kind == "house" and (luck := chance.random()) < _COMPARED:
            study(game, valuation, outlook, episode, _STEPS * (luck < _PLANNED))
        if decision.kind in ("house", "card", "confirm") and chance.random() < _EXPLORING:
            game.choose(chance.choice(decision.options))
        else:
            game.choose(instinct.choose(decision, views[decision.player]))
    return None


def study(game: Game, valuation: Valuation, outlook: Outlook, episode: Episode, steps: int) -> None:
    """Compare the houses, and plan so many steps. Nothing is learnt where a turn may end the game."""
    player, comparison, lines = game.decision.player, [], []
    planner = Planner(game, player, Instinct(valuation), steps, outlook)
    moves = Moves(valuation.scene(game.view(player), player, Past(LiveView(game, player))), valuation)
    if keys_needed(moves.scene.enemy) == 1 and moves.scene.enemy.amber >= moves.scene.enemy.key_cost:
        return
    for option in game.decision.options:
        features, abilities = prospect_of(option.value, moves)
        for name in (name for ability in abilities for name in kinds_resolved(*ability)):
            features[name] = features.get(name, 0) + 1
        lines.append(planner.line_of_house(option))
        comparison.append((features, lines[-1].value))
    if all(abs(line.value) < WIN / 2 for line in lines):
        planner.improved(lines, None, _LEAST_GAIN)
        episode.comparisons.append(comparison)
        episode.trials.extend(planner.trials)


def fit(episodes: list[Episode], guess: Features, outlook_guess: Features) -> tuple[Features, Features]:
    """The weights of the valuation, with those of houses and changes, and the weights of the outlook."""
    positions = [position for episode in episodes for position in episode.positions]
    rows = [position.features | position.outlook for position in positions]
    foresight, returns = fit_values(rows, outlook_guess, partial(_returns, episodes))
    values, _ = fit_values([position.features for position in positions], guess, lambda _: returns)
    values["drawback"] = min(values["drawback"], _MILDEST_DRAWBACK)
    return guess | values | fit_houses(episodes, guess) | fit_changes(episodes, guess), foresight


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


def fit_values(
    rows: list[Features], guess: Features, returns: Callable[[np.ndarray], np.ndarray]
) -> tuple[Features, np.ndarray]:
    """The weights, and the `returns` that come of the margins that they foretell, to which they are fitted.

    A margin is bounded, so it is fitted by the tanh of the value. A wide lead then shrinks no weight.
    """
    names, table, prior = tabulate(rows, guess, _FEWEST)
    ridge = np.array([_TAG_RIDGE if name.startswith(_TAGS) else _RIDGE for name in names])
    weights, inverse = prior, np.linalg.inv(table.T @ table + np.diag(ridge))
    for _ in range(_SWEEPS):
        margins = WIDEST_MARGIN * np.tanh(table @ weights / WIDEST_MARGIN)
        targets = returns(margins)
        weights = weights + inverse @ (table.T @ (targets - margins) - ridge * (weights - prior))
    return _named(names, weights), targets


def fit_changes(episodes: list[Episode], guess: Features) -> Features:
    trials = [trial for episode in episodes for trial in episode.trials]
    names, table, prior = tabulate(
        [dict.fromkeys(trial.traits, 1) for trial in trials], guess, _CHANGE_FEWEST
    )
    gains, steps = np.array([trial[1:] for trial in trials]).T
    weights, ridge = prior, _CHANGE_RIDGE * np.eye(len(names))
    for _ in range(_SWEEPS):  # Newton's method, in short strides
        expected = steps * np.exp(table @ weights)
        slope = table.T @ (gains.clip(0, _MOST_GAIN) - expected) - ridge @ (weights - prior)
        weights = weights + np.linalg.solve(table.T * expected @ table + ridge, slope).clip(-0.5, 0.5)
    return _named(names, weights)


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
    return _named(names, weights)


def _named(names: list[str], weights: np.ndarray) -> Features:
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def _returns(episodes: list[Episode], values: np.ndarray) -> np.ndarray:
    """For each position, the lambda-return: a blend of the later positions' values and the final margin."""
    returns, later_values = [], values.tolist()
    for episode in reversed(episodes):
        blend = episode.margin
        for position in reversed(episode.positions):
            sign = 1 - 2 * position.player
            returns.append(sign * blend)
            blend = _LAMBDA * blend + (1 - _LAMBDA) * sign * later_values.pop()
    return np.array(returns[::-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", type=Path)
    parser.add_argument("--rounds", type=int, nargs="+", default=[800, 5200], help="games in each")
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE.parent, help="a folder")
    arguments = parser.parse_args()
    library = Library.load(arguments.packs)
    first = json.loads(Path(__file__).with_name("first_weights.json").read_text(encoding="utf-8"))
    weights, foresight = first["valuation"], first["outlook"]
    episodes: list[Episode] = []
    seed = arguments.seed
    for games in arguments.rounds:
        valuation = Valuation(weights)
        outlook = Outlook(valuation, Valuation(foresight))
        for number in range(seed, seed + games):
            deck = random_deck(library, library.sets[number % len(library.sets)], seed=number)
            if episode := play(deck, number, valuation, outlook):
                episodes.append(episode)
        seed += games
        weights, foresight = fit(episodes, first["valuation"], first["outlook"])
        for file, found in ((WEIGHTS_FILE, weights), (OUTLOOK_FILE, foresight)):
            text = json.dumps(found, indent=0, sort_keys=True)
            (arguments.out / file.name).write_text(text + "\n", encoding="utf-8")
        print(f"{len(episodes):,} games, {len(weights)} and {len(foresight)} weights", flush=True)


if __name__ == "__main__":
    main()
