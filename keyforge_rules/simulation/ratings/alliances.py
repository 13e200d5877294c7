"""Rating pods, and finding the best Alliance of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice
from typing import Any

from keyforge_rules.catalog.alliance import alliance_deck, alliance_problems
from keyforge_rules.catalog.deck import Deck, reference_cards
from keyforge_rules.simulation.ratings.estimates import ratio
from keyforge_rules.simulation.ratings.scoresheet import Scoresheet

_MOST_TRIED = 20_000  # trios of one set, from the best down


@dataclass(frozen=True)
class PodRating:
    """The points of win rate that one house adds to its deck, with their 95% interval.

    A deck's three pods add up to about its lead over 50%.
    """

    deck: Deck
    house: str
    value: float
    low: float
    high: float

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {
            "deck": self.deck.name,
            "house": self.house,
            "value": self.value,
            "low": self.low,
            "high": self.high,
        }


def pod_ratings(
    decks: Sequence[Deck], sheets: Sequence[Sequence[Scoresheet]], points_per_amber: float
) -> tuple[PodRating, ...]:
    """The pods, the best first, from each deck's games."""
    pods = []
    for deck, own in zip(decks, sheets, strict=True):
        for house in deck.houses:
            swings = [sheet.swings.get(house, 0) for sheet in own]
            if mean := ratio(swings, [1] * len(own), scale=points_per_amber):
                pods.append(PodRating(deck, house, mean.value, mean.low, mean.high))
    return tuple(sorted(pods, key=lambda pod: -pod.value))


def best_alliance(pods: Sequence[PodRating]) -> tuple[tuple[PodRating, ...], Deck | None]:
    """The three pods of most value that make a legal Alliance, and its deck. `pods` come best first."""
    found = []
    for code in dict.fromkeys(pod.deck.set_code for pod in pods):
        trios = islice(_trios([pod for pod in pods if pod.deck.set_code == code]), _MOST_TRIED)
        found += list(islice(((trio, deck) for trio in trios if (deck := _legal_deck(trio))), 1))
    return max(found, key=lambda pair: sum(pod.value for pod in pair[0]), default=((), None))


def _trios(pods: Sequence[PodRating]) -> Iterator[tuple[PodRating, ...]]:
    """Every three of the pods, in falling order of their summed value."""
    first = (0, 1, 2)
    waiting, met = [(0.0, first)] if len(pods) >= len(first) else [], {first}
    while waiting:
        _, (a, b, c) = heappop(waiting)
        yield pods[a], pods[b], pods[c]
        for after in ((a + 1, b, c), (a, b + 1, c), (a, b, c + 1)):
            if after[0] < after[1] < after[2] < len(pods) and after not in met:
                met.add(after)
                heappush(waiting, (-sum(pods[index].value for index in after), after))


def _legal_deck(trio: Sequence[PodRating]) -> Deck | None:
    """The token or prophecies come with the best pod that has any."""
    if len({pod.house for pod in trio}) < len(trio):
        return None
    pairs = [(pod.deck, pod.house) for pod in sorted(trio, key=lambda pod: pod.house)]
    giver = next((pod.deck for pod in trio if reference_cards(pod.deck)), None)
    if alliance_problems(*pairs, references_from=giver):
        return None
    return alliance_deck(*pairs, references_from=giver)
