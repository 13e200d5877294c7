"""`keyforge-rules simulate`."""

from __future__ import annotations

from typing import Annotated

import typer

from keyforge_rules.cli.common import CardsOption, JobsOption, JsonOption, say, say_json, warn
from keyforge_rules.cli.matches import (
    BOT_HELP,
    AllowIllegalOption,
    BlankOption,
    PlotOption,
    SchedulerOption,
    SeedOption,
    bot_from_option,
    playing,
    two_decks,
)
from keyforge_rules.simulation.bots import DEFAULT_BOT
from keyforge_rules.simulation.match import MOST_CHAINS
from keyforge_rules.simulation.plotting import check_plottable
from keyforge_rules.simulation.results import DeckStats, SimulationResult
from keyforge_rules.simulation.running import SimulationInterrupted, simulate

_DECK_HELP = "A deck file (FILE#N or FILE#NAME picks one of several), or a Master Vault link."
_INTERRUPTED = 130
_FAILURES_SHOWN = 10


def command(
    deck: Annotated[str, typer.Argument(metavar="DECK", help=_DECK_HELP)],
    other: Annotated[str, typer.Argument(metavar="DECK", help="The deck to play against.")],
    cards: CardsOption = None,
    games: Annotated[int, typer.Option("--games", min=1, help="How many games to play.")] = 1000,
    seed: SeedOption = 0,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="NAME", help=f"{BOT_HELP} Twice: one for each deck."),
    ] = None,
    chains: Annotated[
        list[int] | None,
        typer.Option(
            "--chains", min=0, max=MOST_CHAINS, help="The first deck's starting chains. Twice: each deck's."
        ),
    ] = None,
    max_turns: Annotated[
        int, typer.Option("--max-turns", min=1, help="Turns, of both players, after which a game is left.")
    ] = 200,
    blank_unsupported: BlankOption = False,
    allow_illegal: AllowIllegalOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play two decks against each other many times."""
    makers = [bot_from_option(name) for name in bots or [DEFAULT_BOT]]
    chains = chains or [0]
    for option, given in (("--bot", makers), ("--chains", chains)):
        if len(given) > 2:
            raise typer.BadParameter("give it once, or once for each deck", param_hint=option)
    if plot is not None:
        check_plottable(plot)
    decks = two_decks(deck, other, cards, allow_illegal=allow_illegal, blank_unsupported=blank_unsupported)
    interrupted = False
    try:
        with playing(scheduler) as (executor, show):
            result = simulate(
                *decks,
                games=games,
                seed=seed,
                bots=(makers[0], makers[-1]),
                max_turns=max_turns,
                blank_unsupported=blank_unsupported,
                chains=(chains[0], sum(chains[1:])),
                jobs=jobs,
                executor=executor,
                progress=lambda done: show(done, games),
            )
    except SimulationInterrupted as interruption:
        result, interrupted = interruption.result, True
        warn(f"Interrupted after {result.games:,} of {games:,} games.")
    if as_json:
        say_json(result.to_data() | {"interrupted": interrupted})
    else:
        _report(result, max_turns)
    if plot is not None:
        result.plot(plot)
    if interrupted or result.failed:
        raise typer.Exit(_INTERRUPTED if interrupted else 1)


def _report(result: SimulationResult, max_turns: int) -> None:
    for deck in result.decks:
        _report_deck(deck, result.games)
    rows = [(deck.name, deck.win_rate) for deck in result.decks] + [("Going first", result.going_first)]
    width = max(len(name) for name, _ in rows)
    say(f"{'':{width}}  {'wins':>7}  win rate (95% interval)")
    for name, rate in rows:
        say(f"{name:{width}}  {rate.wins:7,}  {rate}")
    length = "" if result.mean_turns is None else f", won in {result.mean_turns:.1f} turns on average"
    say(f"\n{result.games:,} games{length}: {result.moves:,} moves in {result.seconds:.1f} s.")
    if result.unfinished:
        say(f"{result.unfinished:,} had no winner after {max_turns} turns, and are not in the win rates.")
    if result.failed:
        say(f"{result.failed:,} failed:")
    for failure in result.failures[:_FAILURES_SHOWN]:
        say(f"  seed {failure.seed}: {failure.error}")
    if result.failed > _FAILURES_SHOWN:
        say("  and more, which --json lists")


def _report_deck(deck: DeckStats, games: int) -> None:
    width = max(len(name) for name in (deck.name, *(f"  {one.card.name}" for one in deck.cards)))
    if deck.win_rate.games:
        say(f"{deck.name:{width}}  {'plays':>7}  {'games':>7}  win rate when played")
        for one in sorted(deck.cards, key=lambda one: -(one.when_played.rate or 0)):
            rate = one.when_played
            say(f"  {one.card.name:{width - 2}}  {one.plays:7,}  {rate.games:7,}  {rate}")
    else:
        say(deck.name)
    if turns := [turn for turn in deck.by_turn if 2 * turn.games >= games][:16]:
        say("  After turn " + "".join(f"{turn.turn:5}" for turn in turns))
        say("  Mean æmber " + "".join(f"{turn.amber:5.1f}" for turn in turns))
        say("  Mean keys  " + "".join(f"{turn.keys:5.1f}" for turn in turns))
    if deck.blanked:
        say(f"  Played as blank: {', '.join(card.name for card in deck.blanked)}")
    say()
