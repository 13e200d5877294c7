"""Set the bots the puzzles of puzzles.yaml: python tools/puzzles.py

It first plays every line of each puzzle, to be sure that exactly one solves it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from keyforge_rules import Bot, Card, Game, HeuristicBot, LiveView, Placed, Position, SearchBot, Side

FILE = Path(__file__).with_name("puzzles.yaml")
_PILES = ("hand", "battleline", "artifacts", "discard")
_FILLER = Card(name="Filler", house="dis", type="action")


class Puzzle(NamedTuple):
    """Player 0 is to "win" in this turn, or to "save" the game."""

    name: str
    goal: str
    position: Position

    def start(self) -> Game:
        return Game.from_position(self.position, log=False)

    def outcome(self, game: Game, turn: int) -> bool | None:
        """Whether the puzzle that began in that turn is solved; None while that is open."""
        if game.decision is not None and (game.turn == turn or game.decision.kind != "house"):
            return None
        return game.winner == 0 if self.goal == "win" else game.winner != 1

    def is_solved_by(self, bot: Bot) -> bool:
        game, opponent = self.start(), HeuristicBot()
        turn, views = game.turn, (LiveView(game, 0), LiveView(game, 1))
        while (solved := self.outcome(game, turn)) is None:
            player = game.decision.player
            game.choose((bot, opponent)[player].choose(game.decision, views[player]))
        return solved

    def solutions(self) -> list[Counter[str]]:
        """The sets of choices that solve it, leaving out each that holds another."""
        game = self.start()
        found = list(
            {frozenset(line.items()): line for line in self._lines(game, game.turn, Counter())}.values()
        )
        return [line for line in found if not any(other < line for other in found)]

    def _lines(self, game: Game, turn: int, made: Counter[str]) -> Iterator[Counter[str]]:
        solved = self.outcome(game, turn)
        if solved is not None:
            yield from [made] * solved
            return
        decision = game.decision
        idle = decision.player == 1 or decision.kind == "place" or decision.purpose == "forge"
        for option in decision.options[:1] if idle else decision.options:
            branch = game.copy()
            branch.choose(option)
            counted = [] if idle or option.action == "end turn" else [str(option)]
            yield from self._lines(branch, turn, made + Counter(counted))


def read_puzzles() -> list[Puzzle]:
    document = yaml.safe_load(FILE.read_text(encoding="utf-8"))
    cards = {facts["name"]: Card(**{"house": "logos"} | facts) for facts in document["cards"]}

    def placed(entry: str | dict[str, Any]) -> Placed:
        state = {"card": entry} if isinstance(entry, str) else dict(entry)
        return Placed(cards[state.pop("card")], **state)

    def side(facts: dict[str, Any], houses: list[str], *, about_to_win: bool) -> Side:
        return Side(
            **{pile: [placed(entry) for entry in facts.get(pile, ())] for pile in _PILES},
            deck=[_FILLER] * 12,
            amber=facts.get("amber", 0),
            keys=("red", "blue") if about_to_win else (),
            houses=houses,
            token=cards.get(facts.get("token")),
        )

    puzzles = []
    for entry in document["puzzles"]:
        wins, houses = entry["goal"] == "win", entry.get("houses", ["logos", "dis", "mars"])
        sides = (
            side(entry["A"], houses, about_to_win=wins),
            side(entry.get("B", {}), houses, about_to_win=not wins),
        )
        position = Position(*sides, house=None if "houses" in entry else "logos", tide=entry.get("tide"))
        puzzles.append(Puzzle(entry["name"], entry["goal"], position))
    return puzzles


def main() -> None:
    puzzles = read_puzzles()
    for puzzle in puzzles:
        if len(solutions := puzzle.solutions()) != 1:
            raise SystemExit(f'"{puzzle.name}" has {len(solutions)} solutions: {solutions}')
    for name, maker in (("search", SearchBot), ("heuristic", HeuristicBot)):
        missed = [puzzle.name for puzzle in puzzles if not puzzle.is_solved_by(maker(0))]
        print(f"{name} solves {len(puzzles) - len(missed)} of {len(puzzles)}", *missed, sep="\n  missed: ")


if __name__ == "__main__":
    main()
