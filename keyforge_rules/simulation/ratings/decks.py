"""Rating a collection of decks against a common field."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from keyforge_rules.catalog.building import random_deck
from keyforge_rules.catalog.deck import Deck
from keyforge_rules.catalog.library import Library
from keyforge_rules.simulation.match import game_seed, refuse_unplayable
from keyforge_rules.simulation.ratings.alliances import PodRating, best_alliance, pod_ratings
from keyforge_rules.simulation.ratings.estimates import Estimate, points_per_amber, ratio
from keyforge_rules.simulation.ratings.runs import Progress, Run, usual_sets
from keyforge_rules.simulation.ratings.scoresheet import Fixture, Scoresheet, play_fixture
from keyforge_rules.simulation.results import WinRate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GAMES = 200
FIGURES = ("amber_gained", "amber_denied", "creatures_removed", "cards_drawn", "turns_to_key")


@dataclass(frozen=True)
class DeckRating:
    """The share of its `games` that a deck won, with its 95% interval, and how it played.

    All but `turns_to_key` are for each of its own turns. A figure is None if too few games can tell.
    """

    deck: Deck
    games: int
    win_rate: float
    low: float
    high: float
    amber_gained: Estimate | None
    amber_denied: Estimate | None
    creatures_removed: Estimate | None
    cards_drawn: Estimate | None
    turns_to_key: Estimate | None

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        figures = {name: getattr(self, name) for name in FIGURES}
        facts = {"name": self.deck.name, "houses": list(self.deck.houses), "games": self.games}
        rate = {"win_rate": self.win_rate, "low": self.low, "high": self.high}
        return facts | rate | {name: figure and asdict(figure) for name, figure in figures.items()}


@dataclass(frozen=True)
class Ratings:
    """The `decks` in the order given, and their `pods`, the best first.

    `alliance` rates the best legal Alliance of those pods, if there is one; `alliance_pods` make it up.
    Games that `failed` with an error count for nothing.
    """

    decks: tuple[DeckRating, ...]
    pods: tuple[PodRating, ...]
    alliance: DeckRating | None
    alliance_pods: tuple[PodRating, ...]
    failed: int

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: what `rate --json` prints."""
        pods = {"pods": [pod.to_data() for pod in self.alliance_pods]}
        return {
            "decks": [deck.to_data() for deck in self.decks],
            "pods": [pod.to_data() for pod in self.pods],
            "alliance": self.alliance and self.alliance.to_data() | pods,
            "failed": self.failed,
        }

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """The ratings as a matplotlib figure, also saved if a path is given. It needs the `plot` extra."""
        from keyforge_rules.simulation.plotting import plot_ratings

        return plot_ratings(self, path)


def rate(
    decks: Iterable[Deck],
    library: Library | None = None,
    *,
    games: int = GAMES,
    seed: int = 0,
    field: Iterable[Deck] | None = None,
    blank_unsupported: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Ratings:
    """Play each deck `games` times against the same opponents, with the same seeds and the default bot.

    The `field` is by default random decks of the library's official sets, or of the starter cards if it has
    none. A deck with a card that cannot be played raises `DeckError`, unless such cards are to be blank.

    One seed gives one result, in `jobs` processes or on the `executor`. `progress` hears (done, total) games;
    an exception that it raises cancels the rest.
    """
    decks = tuple(decks)
    given = None if field is None else list(field)
    if games < 1 or given == []:
        raise ValueError(f"games must be at least 1, not {games}" if games < 1 else "the field has no decks")
    if not blank_unsupported:
        refuse_unplayable(*decks, *(given or ()))
    opponent = _random_field(library or Library.default(), seed) if given is None else _in_turn(given, games)
    run = Run((len(decks) + (len(decks) > 1)) * games, jobs, executor, progress)

    def scoresheets(rated: Sequence[Deck]) -> list[list[Scoresheet]]:
        fixtures = (
            Fixture(deck, opponent(number), game_seed(seed, number))
            for deck in rated
            for number in range(games)
        )
        sheets = run.play(play_fixture, fixtures, len(rated) * games)
        return [list(filter(None, sheets[start : start + games])) for start in range(0, len(sheets), games)]

    sheets = scoresheets(decks)
    ratings = tuple(map(_rating, decks, sheets))
    pods = pod_ratings(decks, sheets, points_per_amber([sheet.margin for own in sheets for sheet in own]))
    chosen, joined = best_alliance(pods)
    alliance = None
    if joined is not None and all(pod.deck is chosen[0].deck for pod in chosen):
        alliance = next(rating for rating in ratings if rating.deck is chosen[0].deck)
    elif joined is not None:
        alliance = _rating(joined, scoresheets([joined])[0])
    if progress is not None and run.done < run.total:
        progress(run.total, run.total)
    return Ratings(ratings, pods, alliance, chosen, run.failed)


def _random_field(library: Library, seed: int) -> Callable[[int], Deck]:
    """The opponent in each game, built when it is first met.

    The sets take turns, two decks each, so that each set goes first as often as second.
    """
    sets = usual_sets(library)
    return cache(
        lambda number: random_deck(library, sets[number // 2 % len(sets)], seed=game_seed(seed, -1 - number))
    )


def _in_turn(field: Sequence[Deck], games: int) -> Callable[[int], Deck]:
    """The opponent in each game. Each deck of a small field is met going first and going second."""
    step = 1 if len(field) >= games else 2
    return lambda number: field[number // step % len(field)]


def _rating(deck: Deck, sheets: Sequence[Scoresheet]) -> DeckRating:
    won = WinRate(sum(sheet.margin > 0 for sheet in sheets), len(sheets))
    turns = [sheet.turns for sheet in sheets]
    return DeckRating(
        deck,
        won.games,
        won.rate or 0.0,
        *won.interval,
        ratio([sheet.amber_gained for sheet in sheets], turns),
        ratio([sheet.amber_denied for sheet in sheets], turns),
        ratio([sheet.creatures_removed for sheet in sheets], turns),
        ratio([sheet.cards_drawn for sheet in sheets], turns),
        ratio(turns, [sheet.keys for sheet in sheets]),
    )
