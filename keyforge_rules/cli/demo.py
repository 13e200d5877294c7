"""`keyforge-rules demo`."""

from __future__ import annotations

from typing import Annotated

import typer

from keyforge_rules.catalog.deck_files import starter_decks
from keyforge_rules.cli.lessons import Lesson, lessons
from keyforge_rules.cli.screen import Screen
from keyforge_rules.display.board import Board
from keyforge_rules.display.narration import narrate
from keyforge_rules.display.tree import tree
from keyforge_rules.display.words import describe_card
from keyforge_rules.engine.game import Game
from keyforge_rules.simulation.bots import HeuristicBot, LiveView

_NAMES = ("Ann", "Bob")


def command(
    seed: Annotated[int, typer.Option("--seed", help="Another seed plays another game.")] = 1,
) -> None:
    """See a card read, four rules at work and a whole game, with nothing downloaded."""
    screen = Screen()
    tour = lessons()
    card = tour[2].cards[0]
    screen.heading("1. The text is the implementation")
    screen.say(describe_card(card))
    screen.say("\nNo code knows this card. Its text is read into this AST, which the engine runs:\n")
    screen.verbatim(tree(card.abilities))
    for number, lesson in enumerate(tour, 2):
        screen.heading(f"{number}. {lesson.title}")
        _teach(screen, lesson)
    screen.heading(f"{len(tour) + 2}. A whole game, from seed {seed}")
    _tell_game(screen, seed)
    screen.say(
        "Next: `keyforge-rules play` to take a seat, or `keyforge-rules check --text` with a card of yours."
    )


def _teach(screen: Screen, lesson: Lesson) -> None:
    game = Game.from_position(lesson.position)
    screen.say(lesson.rule)
    for card in lesson.cards:
        screen.say(describe_card(card), "italic", indent=2, hang=2)
    screen.board(Board(game.view(0), _NAMES))
    before = len(game.events())
    lesson.play_out(game)
    for sentence in narrate(game.events(0, since=before), _NAMES):
        screen.say(sentence, indent=2, hang=2)
    screen.board(Board(game.view(0), _NAMES))


def _tell_game(screen: Screen, seed: int) -> None:
    decks = starter_decks()
    screen.say(
        f"Two bots play the starter decks: {_NAMES[0]} has {decks[0]}, and {_NAMES[1]} has {decks[1]}."
    )
    game = Game.start(*decks, seed=seed)
    bots = HeuristicBot(seed), HeuristicBot(seed + 1)
    while (decision := game.decision) is not None:
        game.choose(bots[decision.player].choose(decision, LiveView(game, decision.player)))
    events = game.events()
    starts = [index for index, event in enumerate(events) if event.kind == "start turn"]
    for turn, (start, end) in enumerate(zip(starts, [*starts[1:], len(events)], strict=True), 1):
        screen.say(f"\nTurn {turn}: {_NAMES[events[start].player]}", "bold")
        screen.say(" ".join(narrate(events[start + 1 : end], _NAMES)), indent=2)
    screen.board(Board(game.view(), _NAMES))
