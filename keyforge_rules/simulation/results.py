"""What a simulation found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from math import sqrt
from os import PathLike
from typing import TYPE_CHECKING, Any

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck
from keyforge_rules.simulation.match import unplayable_cards
from keyforge_rules.simulation.tally import FailedGame, Tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Z_95 = 1.959964  # standard errors to either side


@dataclass(frozen=True)
class WinRate:
    """So many `wins` in so many `games` that had a winner."""

    wins: int
    games: int

    @property
    def rate(self) -> float | None:
        """The share won, or None of no games."""
        return self.wins / self.games if self.games else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson confidence interval of the rate."""
        if not self.games:
            return 0.0, 1.0
        spread = Z_95 * sqrt(self.wins * (self.games - self.wins) / self.games + Z_95**2 / 4)
        middle, scale = self.wins + Z_95**2 / 2, self.games + Z_95**2
        low, high = (middle - spread) / scale, (middle + spread) / scale
        return low if self.wins else 0.0, high if self.wins < self.games else 1.0

    def __str__(self) -> str:
        low, high = self.interval
        return "-" if self.rate is None else f"{self.rate:.1%} ({low:.1%} to {high:.1%})"


@dataclass(frozen=True)
class TurnStats:
    """The mean æmber in a deck's pool, and keys forged, after its own `turn`-th turn, in so many `games`."""

    turn: int
    games: int
    amber: float
    keys: float


@dataclass(frozen=True)
class CardStats:
    """How often a deck played a card, and how it did in the games in which it played it.

    Cards of one name count together, and only games that had a winner count.
    """

    card: Card
    copies: int
    plays: int
    when_played: WinRate


@dataclass(frozen=True)
class DeckStats:
    """One deck's side of a simulation. `blanked` are the cards that were played as blank."""

    name: str
    win_rate: WinRate
    by_turn: tuple[TurnStats, ...]
    cards: tuple[CardStats, ...]
    blanked: tuple[Card, ...]


@dataclass(frozen=True)
class SimulationResult:
    """`games` is the `wins`, the `unfinished` and the `failed` together.

    `lengths` maps a number of turns, both players' counted, to the games that were won in that turn.
    `failures` describes the first 1,000 failed games. `seconds` is play alone, and no part of equality.
    """

    games: int
    unfinished: int
    failed: int
    moves: int
    decisions: int
    decks: tuple[DeckStats, DeckStats] = field(repr=False)
    going_first: WinRate
    lengths: Mapping[int, int] = field(repr=False)
    failures: tuple[FailedGame, ...] = field(repr=False)
    seconds: float = field(compare=False)

    @property
    def wins(self) -> tuple[int, int]:
        """The games that each deck won."""
        return self.decks[0].win_rate.wins, self.decks[1].win_rate.wins

    @property
    def mean_turns(self) -> float | None:
        """The mean length of the games that had a winner."""
        won = sum(self.wins)
        return sum(turns * games for turns, games in self.lengths.items()) / won if won else None

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: what `simulate --json` prints."""
        return {
            "games": self.games,
            "wins": list(self.wins),
            "unfinished": self.unfinished,
            "failed": self.failed,
            "moves": self.moves,
            "decisions": self.decisions,
            "seconds": self.seconds,
            "going_first": _rate_data(self.going_first),
            "mean_turns": self.mean_turns,
            "lengths": [{"turns": turns, "games": games} for turns, games in self.lengths.items()],
            "decks": [_deck_data(deck) for deck in self.decks],
            "failures": [asdict(failure) for failure in self.failures],
        }

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """The result as a matplotlib figure, also saved if a path is given. It needs the `plot` extra."""
        from keyforge_rules.simulation.plotting import plot

        return plot(self, path)


def result_of(tally: Tally, decks: tuple[Deck, Deck], seconds: float) -> SimulationResult:
    totals = tally.totals
    return SimulationResult(
        totals["games"],
        totals["unfinished"],
        totals["failed"],
        totals["moves"],
        totals["decisions"],
        (_deck_stats(tally, decks[0], 0), _deck_stats(tally, decks[1], 1)),
        WinRate(totals["won going first"], sum(tally.wins.values())),
        dict(sorted(tally.lengths.items())),
        tuple(tally.failures),
        seconds,
    )


def _deck_stats(tally: Tally, deck: Deck, player: int) -> DeckStats:
    by_turn = tuple(
        TurnStats(key[1], games, tally.amber[key] / games, tally.keys[key] / games)
        for key, games in sorted(tally.reached.items())
        if key[0] == player
    )
    copies: dict[tuple[int, str], list[Card]] = {}
    for copy in deck.cards:
        copies.setdefault((player, copy.card.name), []).append(copy.card)
    cards = tuple(
        CardStats(same[0], len(same), tally.plays[key], WinRate(tally.won_with[key], tally.played_in[key]))
        for key, same in copies.items()
    )
    win_rate = WinRate(tally.wins[player], sum(tally.wins.values()))
    return DeckStats(deck.name, win_rate, by_turn, cards, tuple(unplayable_cards(deck)))


def _rate_data(rate: WinRate) -> dict[str, object]:
    return {"wins": rate.wins, "games": rate.games, "rate": rate.rate, "interval": list(rate.interval)}


def _deck_data(deck: DeckStats) -> dict[str, object]:
    return {
        "name": deck.name,
        "win_rate": _rate_data(deck.win_rate),
        "blanked": [card.id for card in deck.blanked],
        "by_turn": [asdict(turn) for turn in deck.by_turn],
        "cards": [
            {
                "id": one.card.id,
                "name": one.card.name,
                "copies": one.copies,
                "plays": one.plays,
                "when_played": _rate_data(one.when_played),
            }
            for one in deck.cards
        ],
    }
