"""`tabletop saga`."""

from __future__ import annotations

import json
import random
import re
from pathlib import Path
from typing import Annotated

import typer

from tabletop._errors import TabletopError
from tabletop._files import Model, read
from tabletop.saga import Army, Battle, Players, Question, Scenario, draw_deployment, make_scenario, score
from tabletop.saga._players import Player

app = typer.Typer(help="SAGA's Battle of Heroes.", no_args_is_help=True)

Rolls = Annotated[str, typer.Argument(help="The scenario's five rolls, such as 1,4,2,6,3.")]
Seed = Annotated[int | None, typer.Option(help="Decides the dice and choices that are not given.")]
Dice = Annotated[
    str, typer.Option(help="Your own dice in the order rolled, such as 3,5,1. A rolls before B.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class _Armies(Model):
    A: Army
    B: Army


@app.command()
def roll(
    method: Annotated[str, typer.Option(help="caos, tattica or riflessiva.")] = "caos",
    seed: Seed = None,
    dice: Dice = "",
    choose: Annotated[list[str] | None, typer.Option(help="Your next choice. Repeat it for each.")] = None,
    ask: Annotated[
        bool, typer.Option("--ask", help="Ask for each die and choice that is not given.")
    ] = False,
    second_player_areas: Annotated[
        int, typer.Option(help="Tattica: areas that the second player adjusts.")
    ] = 0,
    svg: Annotated[Path | None, typer.Option(help="Draw the deployment zones in this file.")] = None,
    table: Annotated[str, typer.Option(help="For --svg: the table's size in inches, such as 48x36.")] = "",
    point: Annotated[
        list[str] | None, typer.Option(help="For --svg: a player's point, such as 0,10.")
    ] = None,
    right_corner: Annotated[
        bool, typer.Option("--right-corner", help="For --svg: the other diagonal.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make a scenario, and print a sheet to play from."""
    if seed is None and not dice:
        seed = random.getrandbits(32)
    players = Players(seed=seed, dice=_split(dice), choices=choose or (), ask=_prompt if ask else None)
    scenario = make_scenario(players, method, second_player_areas=second_player_areas)
    players.check_all_used()
    if svg:
        width, depth = _pair(table, "--svg needs the table's size in inches, such as --table 48x36")
        points = [_pair(each, "--point takes two distances in inches, such as 0,10") for each in point or ()]
        picture = draw_deployment(scenario, width, depth, points=points, from_left_corner=not right_corner)
        svg.write_text(picture, encoding="utf-8")
    if as_json:
        print(json.dumps(scenario.model_dump() | {"log": players.log}, indent=2))
    else:
        print(scenario.sheet(), "", "How it was made", *(f"  {line}" for line in players.log), sep="\n")


@app.command()
def battle(
    rolls: Rolls,
    first_player: Annotated[str, typer.Option(help="A or B.")] = "A",
    announce: Annotated[int, typer.Option(help="The line on whose turn the end is announced.")] = 0,
    warlord: Annotated[int, typer.Option(help="The line on whose turn a Warlord is eliminated.")] = 0,
    seed: Seed = None,
    dice: Dice = "",
    count_both_players: Annotated[
        bool, typer.Option(help="Count both players' turns for special rules.")
    ] = False,
) -> None:
    """List a battle's turns, with what is in force in each. Without a seed or dice, a die is asked for."""
    players = Players(seed=seed, dice=_split(dice), ask=_prompt if seed is None else None)
    tracker = Battle(_scenario(rolls, first_player), players, count_both_players=count_both_players)
    line = 0
    while turn := tracker.turn:
        line += 1
        print(
            f"{line:2}. {turn.player}, turn {turn.number}",
            *filter(None, [turn.special_rule, turn.limit]),
            sep=". ",
        )
        tracker.end_turn(announce_end=line == announce, warlord_eliminated=line == warlord)
    print(*players.log, "The battle is over.", sep="\n")


@app.command("score")
def score_armies(
    rolls: Rolls,
    file: Annotated[Path, typer.Argument(help="YAML with armies A and B.")],
    as_json: AsJson = False,
) -> None:
    """Score a finished battle."""
    armies = read(file, _Armies)
    scenario = _scenario(rolls)
    try:
        result = score(scenario, armies.A, armies.B)
    except TabletopError as error:
        raise TabletopError(f"{file}: {error}") from None
    scores = {"A": result.a, "B": result.b}
    if as_json:
        points = {
            player: {"base": float(own.base), "bonus": float(own.bonus), "total": float(own.total)}
            for player, own in scores.items()
        }
        print(json.dumps({**points, "winner": result.winner}, indent=2))
        return
    for player, own in scores.items():
        print(f"{player}: {own.base} + {own.bonus} bonus = {own.total}")
    print(f"{result.winner} wins." if result.winner else "A draw.")


def _split(numbers: str) -> list[str]:
    return re.findall(r"[^\s,;]+", numbers)


def _scenario(rolls: str, first_player: str = "A") -> Scenario:
    digits = "".join(_split(rolls))
    if not digits.isdecimal():
        raise TabletopError(f"a scenario is five rolls, such as 1,4,2,6,3; got {rolls!r}")
    first: Player = first_player.upper()  # type: ignore[assignment]  # from_rolls checks it
    return Scenario.from_rolls(map(int, digits), first_player=first)


def _pair(text: str, complaint: str) -> tuple[float, float]:
    if match := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*[xX×,]\s*(\d+(?:\.\d+)?)\s*", text):
        return float(match[1]), float(match[2])
    raise TabletopError(complaint)


def _prompt(question: Question) -> str:
    """Ask until the answer is an option, so that a slip does not lose the earlier answers."""
    options = [option.casefold() for option in question.options]
    while (answer := str(typer.prompt(str(question), err=True))).strip().casefold() not in options:
        typer.echo("That is not one of the options.", err=True)
    return answer
