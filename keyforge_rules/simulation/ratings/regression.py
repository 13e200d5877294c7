"""From the evidence of trials to what each card adds to a margin, by Bayesian linear regression."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keyforge_rules.simulation.ratings.evidence import FIRST_ENTRY, Evidence

Array = NDArray[np.float64]

# Spreads are in æmber of margin.
_NOISE = 7.0  # of one row, as if rows were independent, and as presumed before any trial is played
_PRESUMED_TRIALS = 8
_FREE = 10.0  # of a card's effect, when nothing is presumed of it
_SHARED = 1.0  # of the effect of what is not on trial, such as an enhancement
_SPREADS = (0.1, 0.15, 0.22, 0.33, 0.5, 0.75, 1.1, 1.7)
_TREND = 1.0  # of the effect of one unit of a trait
_FEWEST_FOR_TRENDS = 30


class Effects(NamedTuple):
    """What one more in each column adds to the gain of a row: `means`, and their `covariance`."""

    means: Array
    covariance: Array

    def of(self, columns: Sequence[int]) -> tuple[float, float]:
        """The effect of these columns together, and its standard error."""
        together = list(columns)
        return float(self.means[together].sum()), float(
            self.covariance[np.ix_(together, together)].sum() ** 0.5
        )


def effects(trials: Sequence[Evidence], traits: Sequence[Sequence[float]]) -> Effects:
    """Fit the gains of the rows, where the cards on trial have these `traits`.

    Among many cards, each is drawn towards what cards with like traits are worth, by as much as the trials
    themselves bear out.
    """
    count = FIRST_ENTRY + len(traits) + 1  # the last is 1 in every row
    products, sums = np.zeros((count, count)), np.zeros(count)
    for columns, table, gains in _tables(trials, count):
        products[np.ix_(columns, columns)] += table.T @ table
        sums[columns] += gains @ table

    def fit(noise: float) -> Effects:
        fits = (_fit(products / noise, sums / noise, prior) for prior in _priors(traits))
        return max(fits, key=lambda fit: fit[0])[1]

    return fit(_noise(trials, fit(_NOISE**2), products, slice(FIRST_ENTRY, -1)))


def _tables(trials: Sequence[Evidence], count: int) -> Iterator[tuple[NDArray[np.intp], Array, Array]]:
    """For each trial: the columns that its rows use, the rows as a table of those, and their gains."""
    for trial in trials:
        columns, places = np.unique(np.array(trial.columns, dtype=np.intp), return_inverse=True)
        table = np.zeros((len(trial.sizes), len(columns) + 1))
        table[np.repeat(np.arange(len(trial.sizes)), trial.sizes), places] = trial.counts
        table[:, -1] = 1
        yield np.append(columns, count - 1), table, np.array(trial.gains, dtype=float)


def _priors(traits: Sequence[Sequence[float]]) -> Iterator[Array]:
    """The covariances that the effects may have."""
    table, alone = np.array(traits, dtype=float), np.eye(len(traits))
    for spread in _SPREADS if len(traits) >= _FEWEST_FOR_TRENDS else (None,):
        prior = _SHARED**2 * np.eye(FIRST_ENTRY + len(traits) + 1)
        prior[-1, -1] = _FREE**2
        prior[FIRST_ENTRY:-1, FIRST_ENTRY:-1] = (
            _FREE**2 * alone if spread is None else _TREND**2 * table @ table.T + spread**2 * alone
        )
        yield prior


def _fit(products: Array, sums: Array, prior: Array) -> tuple[float, Effects]:
    """The log evidence and the effects, where the noise is 1."""
    shrinking = np.eye(len(sums)) + prior @ products
    covariance = np.linalg.solve(shrinking, prior).astype(np.float64)
    means = covariance @ sums
    return float(sums @ means - np.linalg.slogdet(shrinking)[1]) / 2, Effects(means, covariance)


def _noise(trials: Sequence[Evidence], rough: Effects, products: Array, cards: slice) -> float:
    """The variance that independent rows would need, to leave the cards as uncertain as these do.

    The hands of a game share their luck. Only whole trials are independent, so the errors of each are
    summed first (the cluster-robust estimate).
    """
    errors = np.zeros_like(products)
    for columns, table, gains in _tables(trials, len(products)):
        error = (gains - table @ rough.means[columns]) @ table
        errors[np.ix_(columns, columns)] += np.outer(error, error)
    weights = rough.covariance[cards] / np.sqrt(np.diag(rough.covariance))[cards, None]
    found, if_independent = (float((weights @ matrix * weights).sum()) for matrix in (errors, products))
    measured = found / if_independent if if_independent else _NOISE**2
    return (len(trials) * measured + _PRESUMED_TRIALS * _NOISE**2) / (len(trials) + _PRESUMED_TRIALS)
