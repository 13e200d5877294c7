"""Simulations and ratings as figures."""

from __future__ import annotations

import io
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from keyforge_rules._files import write_atomically
from keyforge_rules.catalog.names import house_name
from keyforge_rules.errors import FileError, KeyForgeError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from keyforge_rules.simulation.ratings.decks import Ratings
    from keyforge_rules.simulation.results import DeckStats, SimulationResult, WinRate

_FORMATS = ("png", "svg", "pdf")
_COLORS = ("#0072b2", "#d55e00")  # told apart with any kind of color vision
_GRAY = "#777777"
_FEW = 0.05  # of the games: a turn that fewer reached is too noisy to draw
_LONGEST_LABEL = 30
_MOST_ROWS = 60


def check_plottable(path: str | PathLike[str] | None) -> None:
    """Raise now what would otherwise be raised after all the games."""
    if path is not None and _format(path) not in _FORMATS:
        raise FileError(path, f"a plot's name must end in one of: .{', .'.join(_FORMATS)}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise KeyForgeError("a plot needs the extra: pip install 'keyforge-rules[plot]'") from None


def plot(result: SimulationResult, path: str | PathLike[str] | None) -> Figure:
    check_plottable(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(13, 11), layout="constrained")
    rows = figure.add_gridspec(2, 1, height_ratios=(1, 2.3))
    above, below = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    wins, lengths, amber, keys = above.subplots(1, 4)
    names = " against ".join(_label(deck.name, 60) for deck in result.decks)
    figure.suptitle(f"{names}: {result.games:,} games", fontsize="x-large")

    rates = [deck.win_rate for deck in result.decks] + [result.going_first]
    labels = [_label(deck.name, 16) for deck in result.decks] + ["Going first"]
    _rates(wins, labels, rates, [*_COLORS, _GRAY])
    wins.set(title="Win rate, with 95% interval", xlim=(-2, 102))
    wins.axvline(50, color=_GRAY, linewidth=0.8, linestyle=":")
    lengths.bar(list(result.lengths), list(result.lengths.values()), color=_GRAY)
    lengths.set(title="Length of games", xlabel="turns of both players", ylabel="games")
    for deck, color, cards in zip(result.decks, _COLORS, below.subplots(1, 2), strict=True):
        turns = [turn for turn in deck.by_turn if turn.games >= _FEW * result.games]
        numbers = [turn.turn for turn in turns]
        amber.plot(numbers, [turn.amber for turn in turns], color=color)
        keys.plot(numbers, [turn.keys for turn in turns], color=color)
        _cards(cards, deck, color)
    amber.set(title="Mean æmber in the pool", xlabel="after the deck's own turn", ylim=(0, None))
    keys.set(title="Mean keys forged", xlabel="after the deck's own turn", ylim=(0, None))
    for axes in (lengths, amber, keys):
        axes.locator_params(axis="x", integer=True)
    lengths.locator_params(axis="y", integer=True)
    return _finished(figure, path)


def plot_ratings(ratings: Ratings, path: str | PathLike[str] | None) -> Figure:
    check_plottable(path)
    from matplotlib.figure import Figure

    decks = sorted(ratings.decks, key=lambda rating: -rating.win_rate)[:_MOST_ROWS]
    pods = ratings.pods[: max(len(decks), 12)]
    figure = Figure(figsize=(13, 1.5 + 0.24 * max(len(decks), len(pods))), layout="constrained")
    left, right = figure.subplots(1, 2)
    rates = [(100 * deck.win_rate, 100 * deck.low, 100 * deck.high) for deck in decks]
    _intervals(left, [_label(rating.deck.name) for rating in decks], rates, [_COLORS[0]] * len(decks))
    left.set(title="Best decks, with 95% interval", xlabel="% of games won against the field")
    left.axvline(50, color=_GRAY, linewidth=0.8, linestyle=":")
    labels = [_label(f"{house_name(pod.house)} of {pod.deck.name}", 40) for pod in pods]
    _intervals(right, labels, [(pod.value, pod.low, pod.high) for pod in pods], [_COLORS[1]] * len(pods))
    right.set(title="Best pods", xlabel="points of win rate")
    return _finished(figure, path)


def _finished(figure: Figure, path: str | PathLike[str] | None) -> Figure:
    for axes in figure.get_axes():
        axes.spines[["top", "right"]].set_visible(False)
    if path is not None:
        content = io.BytesIO()
        figure.savefig(content, format=_format(path))
        write_atomically(path, content.getvalue())
    return figure


def _cards(axes: Axes, deck: DeckStats, color: str) -> None:
    cards = sorted(
        (one for one in deck.cards if one.plays), key=lambda one: one.when_played.rate or 0, reverse=True
    )
    labels = [f"{_label(one.card.name)} ({one.plays:,})" for one in cards]
    _rates(axes, labels, [one.when_played for one in cards], [color] * len(cards))
    axes.axvline(100 * (deck.win_rate.rate or 0), color=_GRAY, linewidth=0.8, linestyle=":")
    axes.set_title(f"{_label(deck.name)}\nwin rate when played (plays)")
    axes.tick_params(axis="y", labelsize="small")


def _rates(axes: Axes, labels: list[str], rates: list[WinRate], colors: list[str]) -> None:
    percents = [
        () if rate.rate is None else [100 * end for end in (rate.rate, *rate.interval)] for rate in rates
    ]
    _intervals(axes, labels, percents, colors)
    axes.set(xlabel="% of games won")


def _intervals(axes: Axes, labels: list[str], rows: Sequence[Sequence[float]], colors: list[str]) -> None:
    """Each row is a value and the two ends of its interval, or empty."""
    for row, (figures, color) in enumerate(zip(rows, colors, strict=True)):
        if figures:
            axes.plot(figures[1:], [row, row], color=color)
            axes.plot(figures[0], row, "o", color=color)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.4, -0.6))


def _label(text: str, most: int = _LONGEST_LABEL) -> str:
    """A user's text, kept short, and kept from being read as mathematics."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return (text if len(text) <= most else text[: most - 1] + "…").replace("$", r"\$")


def _format(path: str | PathLike[str]) -> str:
    return Path(path).suffix.lower().removeprefix(".")
