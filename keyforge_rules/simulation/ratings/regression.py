"""From the margins of trials to what each card adds to them, by Bayesian linear regression."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Spreads are in æmber of margin.
_NOISE = 6.0  # of one trial, as presumed before any is played
_PRESUMED_TRIALS = 4
_FREE = 10.0  # of a card's effect, when nothing is presumed of it
_SPREADS = (0.1, 0.15, 0.22, 0.33, 0.5, 0.75, 1.1, 1.7)
_TREND = 1.0  # of the effect of one unit of a trait
_FEWEST_FOR_TRENDS = 30


def effects(
    surpluses: Sequence[Mapping[int, int]], margins: Sequence[float], traits: Sequence[Sequence[float]]
) -> list[tuple[float, float]]:
    """Each card's effect on the margin, and its standard error.

    A trial's surplus says how many more of each card, by index, its first deck had. Among many cards, each
    is drawn towards what cards with like `traits` are worth, by as much as the trials themselves bear out.
    """
    count = len(traits)
    products, sums = np.zeros((count, count)), np.zeros(count)
    for surplus, margin in zip(surpluses, margins, strict=True):
        cards, copies = list(surplus), np.array(list(surplus.values()), dtype=float)
        products[np.ix_(cards, cards)] += np.outer(copies, copies)
        sums[cards] += copies * margin
    table, alone = np.array(traits, dtype=float), np.eye(count)
    priors = (
        (_TREND**2 * table @ table.T + spread**2 * alone for spread in _SPREADS)
        if count >= _FEWEST_FOR_TRENDS
        else (_FREE**2 * alone,)
    )
    fits = (_fit(products, sums, np.array(margins, dtype=float), prior / _NOISE**2) for prior in priors)
    _, means, errors = max(fits, key=lambda fit: fit[0])
    return list(zip(means.tolist(), errors.tolist(), strict=True))


def _fit(products: Array, sums: Array, margins: Array, prior: Array) -> tuple[float, Array, Array]:
    """The log evidence, means and errors, given the effects' covariance as a multiple of the noise's."""
    shrinking = np.eye(len(sums)) + prior @ products
    covariance = np.linalg.solve(shrinking, prior)
    means = covariance @ sums
    trials = len(margins) + _PRESUMED_TRIALS
    noise = (margins @ margins - sums @ means + _PRESUMED_TRIALS * _NOISE**2) / trials
    evidence = -(trials * np.log(noise) + np.linalg.slogdet(shrinking)[1]) / 2
    return float(evidence), means, np.sqrt(noise * np.diag(covariance))
