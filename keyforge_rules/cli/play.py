"""`keyforge-rules play`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from keyforge_rules.cli.common import CardsOption
from keyforge_rules.cli.interactive import InteractiveGame
from keyforge_rules.cli.matches import BOT_HELP, AllowIllegalOption, BlankOption, bot_from_option, two_decks
from keyforge_rules.cli.screen import Screen
from keyforge_rules.display.plain import one_line
from keyforge_rules.engine.game import Game
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.bots import DEFAULT_BOT


def command(
    deck: Annotated[
        str | None, typer.Argument(metavar="[DECK]", help="Your deck, as for `deck`. By default starter#1.")
    ] = None,
    other: Annotated[
        str | None, typer.Argument(metavar="[BOT_DECK]", help="The bot's deck. By default starter#2.")
    ] = None,
    cards: CardsOption = None,
    bot: Annotated[str, typer.Option("--bot", metavar="NAME", help=BOT_HELP)] = DEFAULT_BOT,
    seed: Annotated[int | None, typer.Option("--seed", help="Play the same deal again.")] = None,
    resume: Annotated[
        Path | None, typer.Option("--resume", metavar="PATH", help="Go on with a saved game.")
    ] = None,
    allow_illegal: AllowIllegalOption = False,
    blank_unsupported: BlankOption = False,
) -> None:
    """Play a deck against a bot, with hints, undo and save."""
    make_bot, screen = bot_from_option(bot), Screen()
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    if resume is not None:
        if deck is not None:
            raise KeyForgeError("a saved game has its own decks: give decks or --resume, not both")
        game = Game.load(resume)
    else:
        sources = deck or "starter#1", other or "starter#2"
        mine, theirs = two_decks(
            *sources, cards, allow_illegal=allow_illegal, blank_unsupported=blank_unsupported
        )
        game = Game.start(mine, theirs, seed=seed, blank_unsupported=blank_unsupported)
        screen.say(one_line(f"You play {mine} against {theirs}, with seed {seed}."))
    raise typer.Exit(InteractiveGame(game, make_bot, screen, resume).run())
