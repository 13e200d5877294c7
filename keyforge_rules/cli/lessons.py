"""The demo's four positions, one for each of the rules that it shows, laid out with the starter cards."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Placed, Position, Side


class Lesson(NamedTuple):
    """A rule, the cards to read first, and a position with the `choices` that show the rule."""

    title: str
    rule: str
    cards: tuple[Card, ...]
    position: Position
    choices: tuple[str, ...]

    def play_out(self, game: Game) -> None:
        """Make the choices, each named by how its option starts."""
        for choice in self.choices:
            assert game.decision is not None
            game.choose(next(option for option in game.decision.options if str(option).startswith(choice)))


def lessons() -> list[Lesson]:
    """The lessons in order. In each it is player 0's turn."""
    cards = Library.load(bundled("cards") / "starter.yaml")
    return [lesson(cards) for lesson in (_tokens, _flipping, _splash_attack, _control_exchange)]


def _tokens(cards: Library) -> Lesson:
    midwife = cards["Hedge Midwife"]
    near = Side(hand=[midwife], deck=[cards["Aunt Avalanche"]], token=cards["Seedling"])
    far = Side(battleline=[Placed(cards["Lab Mop"], token=True)], token=cards["Errand Runner"])
    rule = (
        "A token creature is the top card of the deck, put into play face down and exhausted as a copy of "
        "the deck's reference card. This is the near player's view: it shows what lies under that "
        "player's own tokens, and never under the opponent's."
    )
    return Lesson(
        "Token creatures", rule, (midwife,), Position(near, far, house="untamed"), ("play", "right")
    )


def _flipping(cards: Library) -> Lesson:
    caller = cards["Thaw Caller"]
    sleeper = Placed(
        cards["Aunt Avalanche"], token=True, damage=1, amber=2, upgrades=[cards["Barn Door Maul"]]
    )
    near = Side(battleline=[sleeper, caller], token=cards["Seedling"])
    rule = (
        "A flipped card keeps its place, its damage, its æmber and its upgrades. Nothing enters or leaves "
        "play, and a face that cannot lie there, such as an action's, is discarded."
    )
    position = Position(near, Side(), house="untamed")
    return Lesson("Flipping", rule, (caller,), position, ("reap Thaw Caller", "yes"))


def _splash_attack(cards: Library) -> Lesson:
    brawler, maul = cards["Prize Brawler"], cards["Barn Door Maul"]
    near = Side(battleline=[Placed(brawler, upgrades=[maul])])
    far = Side(battleline=[cards["Hiring Clerk"], cards["Patent Clerk"], cards["Tariff Officer"]])
    rule = (
        "Instances add up: 1 printed and 2 from the upgrade make 3. It hits the defender's neighbors "
        "together with the fight's damage, and what it destroys is destroyed in that fight, so both kills "
        "pay."
    )
    position = Position(near, far, house="brobnar")
    return Lesson(
        "Splash Attack (X)", rule, (brawler, maul), position, ("fight", "card Patent Clerk", "next")
    )


def _control_exchange(cards: Library) -> Lesson:
    bargain = cards["Crooked Bargain"]
    runner = Placed(cards["Red Tape"], token=True)
    prize = Placed(cards["Gate Leaner"], damage=2, amber=1, upgrades=[cards["Borrowed Halo"]])
    near = Side(battleline=[runner, cards["Hiring Clerk"]], hand=[bargain], token=cards["Errand Runner"])
    far = Side(battleline=[cards["Burr Hog"], prize, cards["Sister Almoner"]], token=cards["Seedling"])
    rule = (
        "Two creatures trade their exact slots, and keep all that is on them. Each keeps its owner, and a "
        "token stays the token that it was made as."
    )
    choices = ("play", "card Errand Runner", "card Gate Leaner")
    return Lesson("Control exchange", rule, (bargain,), Position(near, far, house="ekwidon"), choices)
