"""`tabletop gears`."""

from __future__ import annotations

import random
from pathlib import Path
from typing import Annotated

import typer

from tabletop._errors import TabletopError
from tabletop.gears import Board, Game, Mission, autoplay, demo_mission, odds, read_mission

app = typer.Typer(help="Gears of War: the board game.", no_args_is_help=True)

File = Annotated[Path | None, typer.Argument(help="A mission file. By default, the one that is included.")]
Seed = Annotated[int | None, typer.Option(help="Fixes the shuffles and the dice.")]
Cogs = Annotated[
    list[str] | None, typer.Option(help="A COG that plays. Repeat it for each. By default, all.")
]


@app.command()
def demo(file: File = None, seed: Seed = None, cog: Cogs = None) -> None:
    """Play a mission to its end, told in words."""
    game, seed = _start(file, seed, cog)
    autoplay(game, seed=seed)
    _tell(game.board.log)


@app.command()
def play(file: File = None, seed: Seed = None, cog: Cogs = None) -> None:
    """Referee a mission: you make every decision."""
    game, _ = _start(file, seed, cog)
    told = 0
    while decision := game.decision:
        _tell(game.board.log[told:])
        told = len(game.board.log)
        if decision.kind == "order":
            _show(game.board)
        print(f"{decision.player}: {decision.question}")
        numbered = {str(number): option for number, option in enumerate(decision.options, 1)}
        print(*(f"  {number}. {option}" for number, option in numbered.items()), sep="\n")
        answer = str(typer.prompt("Choice")).strip()
        try:
            game.choose(numbered.get(answer, answer))
        except TabletopError as error:
            print(error)
    _tell(game.board.log[told:])


@app.command("odds")
def attack_odds(
    attack: Annotated[int, typer.Option(help="How many attack dice.")],
    defence: Annotated[int, typer.Option(help="How many defence dice.")],
    file: File = None,
    weapon: Annotated[str | None, typer.Option(help="The weapon whose omen ability applies.")] = None,
) -> None:
    """The exact chance of each number of wounds, with a mission's dice."""
    mission = _mission(file)
    if weapon is not None and weapon not in mission.weapons:
        raise TabletopError(f"{weapon!r} is not one of: {', '.join(mission.weapons)}")
    chances = odds(mission.dice, attack, defence, mission.weapons[weapon].omen if weapon else None)
    for wounds, chance in chances.items():
        print(f"{wounds:2} dealt: {float(chance):6.1%}  {chance}")


def _mission(file: Path | None) -> Mission:
    return read_mission(file) if file else demo_mission()


def _start(file: Path | None, seed: int | None, cogs: list[str] | None) -> tuple[Game, int]:
    seed = random.getrandbits(32) if seed is None else seed
    game = Game(_mission(file), seed=seed, cogs=cogs or None)
    print(f"{game.board.mission.name} (seed {seed})")
    return game, seed


def _tell(lines: list[str]) -> None:
    for line in lines:
        print(f"\n{line}" if line.startswith("Turn ") else f"  {line}")


def _show(board: Board) -> None:
    for area in board.mission.areas:
        things = [
            f"{c.name} ({'downed' if c.downed else f'{len(c.hand)} cards'})"
            for c in board.cogs
            if c.area == area
        ]
        things += [
            f"{each.name} (health {board.health(each)})" for each in board.locusts if each.area == area
        ]
        things += [f"a dropped {weapon}" for place, weapon in board.dropped if place == area]
        if things:
            print(f"  | {area}: {', '.join(things)}")
    print("  | ammo:", ", ".join(f"{weapon} {ammo}" for weapon, ammo in board.active.weapons.items()))
