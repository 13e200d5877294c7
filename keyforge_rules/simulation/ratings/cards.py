"""What each card of a set is worth, in points of win rate."""

from __future__ import annotations

import json
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from keyforge_rules.catalog.building import enhance_icons
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.names import REFERENCE_TYPES
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.valuation import learnt_valuation
from keyforge_rules.simulation.match import game_seed
from keyforge_rules.simulation.ratings.estimates import Estimate, estimate, points_per_amber
from keyforge_rules.simulation.ratings.evidence import FIRST_ENTRY, column_of_icon
from keyforge_rules.simulation.ratings.hands import copy_to_hand, fading_for
from keyforge_rules.simulation.ratings.runs import Progress, Run, usual_sets
from keyforge_rules.simulation.ratings.trials import Entry, TrialMaker, play_trial

SCALE_FILE = Path(__file__).with_name("official_values.json")
TYPES = ("action", "artifact", "creature", "upgrade")
_GAMES_A_CARD, _FEWEST_GAMES = 140, 500


@dataclass(frozen=True)
class CardValue:
    """The points of win rate that one copy adds to a deck, in place of an action with no text or icons.

    `low` and `high` are its 95% interval. `percentile` is the share of official cards of its type that are
    worth less. It is an `outlier` if its whole interval lies beyond 99 in 100 of them.
    """

    card: Card
    value: float
    low: float
    high: float
    percentile: int
    outlier: Literal["strong", "weak"] | None

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        facts = {"id": self.card.id, "name": self.card.name, "type": self.card.type}
        return facts | {
            name: getattr(self, name) for name in ("value", "low", "high", "percentile", "outlier")
        }


@dataclass(frozen=True)
class Balance:
    """The `cards` in the order given, as valued in so many `games`, of which some may have `failed`.

    `skipped` says of each card that has no value why that is.
    """

    cards: tuple[CardValue, ...]
    skipped: Mapping[Card, str]
    games: int
    failed: int

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: what `balance --json` prints."""
        return {
            "cards": [card.to_data() for card in self.cards],
            "skipped": [
                {"id": card.id, "name": card.name, "reason": why} for card, why in self.skipped.items()
            ],
            "games": self.games,
            "failed": self.failed,
        }


def balance(
    cards: str | Card | Iterable[Card],
    library: Library | None = None,
    *,
    among: str | None = None,
    games: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Value some cards, or those of the library's set with this code, by playing decks that differ in them.

    `games` is in all: by default 140 for each card, and at least 500. The decks are filled up from the set
    `among`: by default the one valued if it is official, or else any official set, or the starter cards.

    One seed gives one result, in `jobs` processes or on the `executor`. `progress` hears (done, total) games;
    an exception that it raises cancels the rest.
    """
    from keyforge_rules.simulation.ratings.regression import effects  # brings in numpy

    if games is not None and games < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    library = library or Library.default()
    houses, sets = _subjects(cards, library)
    entries, skipped = _entries(houses, library)
    if not entries:
        return Balance((), skipped, 0, 0)
    count = ((games or max(_GAMES_A_CARD * len(entries), _FEWEST_GAMES)) + 1) // 2
    tokens = [card for card in houses if card.type == "token creature" and not why_unplayable(card)]
    maker = TrialMaker(entries, library, sets if among is None else [among], tokens)
    trials = (maker.make(game_seed(seed, number)) for number in range(count))
    fading = fading_for(2 * count / len(entries))
    run = Run(2 * count, jobs, executor, progress)
    played = list(filter(None, run.play(partial(play_trial, fading), trials, count, games_each=2)))
    points = points_per_amber([margin for margins, _ in played for margin in margins])
    found = effects([evidence for _, evidence in played], list(map(_traits, entries)))
    values: dict[Card, CardValue] = {}
    for column, entry in enumerate(entries, FIRST_ENTRY):
        columns, scale = [column] * len(entry.cards), points / len(entry.cards)
        if maker.singly:  # hands show the icons that a card has, and not those that it gave
            columns += map(column_of_icon, enhance_icons(entry.cards[0]))
            scale *= copy_to_hand(fading)
        effect, error = found.of(columns)
        worth = estimate(scale * effect, scale * error)
        values |= {card: _card_value(card, worth) for card in entry.cards}
    return Balance(tuple(values[card] for card in houses if card in values), skipped, run.total, run.failed)


def _subjects(cards: str | Card | Iterable[Card], library: Library) -> tuple[dict[Card, str], list[str]]:
    """Each card with the house to try it in, and the sets that fill up the decks."""
    if not isinstance(cards, str):
        given = [cards] if isinstance(cards, Card) else cards
        return {card: card.house for card in given}, usual_sets(library)
    card_set = index_of(library).find_set(cards)
    printed_in = Counter(printing.id for printing in card_set.printings)
    houses = {
        library[printing.id]: ""
        if printing.joins_any_house or printed_in[printing.id] > 2
        else printing.house
        for printing in card_set.printings
    }
    return houses, [card_set.code] if card_set.official else usual_sets(library)


def _entries(houses: Mapping[Card, str], library: Library) -> tuple[list[Entry], dict[Card, str]]:
    halves = {(card.name, card.half): card for card in houses if card.half}
    entries: dict[tuple[Card, ...], Entry] = {}
    skipped = {}
    for card, house in houses.items():
        whole: tuple[Card, ...] = (card,)
        if card.half:
            other = halves.get(
                (card.name, "top" if card.half == "bottom" else "bottom")
            ) or library.other_half(card)
            whole = () if other is None else (card, other) if card.half == "bottom" else (other, card)
        if card.type in REFERENCE_TYPES:
            skipped[card] = "it lies outside the deck"
        elif not whole:
            skipped[card] = "its other half is missing"
        elif why := why_unplayable(whole[0]):
            skipped[card] = f"it cannot be played: {why}"
        else:
            entries.setdefault(whole, Entry(whole, house))
    return list(entries.values()), skipped


def _traits(entry: Entry) -> list[float]:
    """What the bots would guess of the card, which the trials may or may not bear out."""
    card = entry.cards[0]
    profile, valuation = profile_of(card), learnt_valuation()
    guesses = (
        card.amber,
        profile.typical.get("play", 0),
        0 if card.type == "action" else valuation.printed_worth(card),
        (card.power or 0) / 4,
        (card.armor or 0) / 2,
        profile.controls_amber,
        profile.swing,
        profile.burden,
    )
    return [*(float(card.type == kind) for kind in TYPES), *(guess / len(entry.cards) for guess in guesses)]


def _card_value(card: Card, worth: Estimate) -> CardValue:
    scale = _official_values()[card.type]
    outlier: Literal["strong", "weak"] | None = (
        "strong" if worth.low > scale[-1] else "weak" if worth.high < scale[0] else None
    )
    percentile = bisect(scale, worth.value)
    return CardValue(
        card, worth.value, worth.low, worth.high, percentile + (percentile == len(scale)), outlier
    )


@cache
def _official_values() -> dict[str, Sequence[float]]:
    """For each type, the 1st to 99th percentiles of official cards' values, from `tools/scale_cards.py`."""
    scale: dict[str, Sequence[float]] = json.loads(SCALE_FILE.read_text(encoding="utf-8"))
    return scale
