"""Draw the picture that docs/deck-tools.md shows: python tools/draw_board.py > docs/board.svg"""

import sys
from dataclasses import replace

from keyforge_rules import Board, Game, Library, Placed, Position, Side


def board() -> Board:
    cards = Library.default()
    near = Side(
        battleline=[
            Placed(cards["Tithe Warden"], amber=2, exhausted=True),
            Placed(cards["Kettle Thumper"], damage=3, upgrades=[cards["Barn Door Maul"]]),
            Placed(cards["Aunt Avalanche"], token=True, warded=True),
            Placed(cards["Red Tape"], token=True, owner=1),
            Placed(cards["Hedge Midwife"], counters={"power": 1}),
        ],
        artifacts=[cards["Supper Gong"]],
        hand=[cards[name] for name in ("Last Orders", "Rolling Boulder", "Thaw Caller", "Pass the Plate")],
        deck=[cards["Burr Hog"]] * 17,
        discard=[cards["Bumper Crop"]] * 8,
        amber=4,
        keys=["red"],
        token=cards["Seedling"],
        houses=["Brobnar", "Sanctum", "Untamed"],
    )
    far = Side(
        battleline=[
            Placed(cards["Buyout"], token=True),
            Placed(cards["Gate Leaner"], owner=0, damage=2),
            Placed(cards["Quick-Change Artist"], stunned=True),
            Placed(cards["Lab Mop"], amber=1),
        ],
        hand=[cards["Inside Job"]] * 6,
        deck=[cards["Trade-In"]] * 15,
        discard=[cards["Crooked Bargain"]] * 11,
        amber=7,
        keys=["blue"],
        token=cards["Errand Runner"],
        houses=["Ekwidon", "Logos", "Shadows"],
    )
    view = Game.from_position(Position(near, far, house="brobnar")).view(0)
    return Board(replace(view, turn=9), names=("Ann", "Bob"))


if __name__ == "__main__":
    sys.stdout.buffer.write(board().svg().encode())
