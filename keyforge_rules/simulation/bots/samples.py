"""A few positions of cards without text, which between them stand for those that games come to."""

from __future__ import annotations

from functools import cache

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.position import Placed, Position, Side
from keyforge_rules.simulation.bots.scene import Habits, Prices, Scene

_HOUSES = "logos", "dis", "mars"
# For the player and then the opponent: the creatures' powers, the æmber, and the discard pile's size.
_POSITIONS = (
    (((4, 2, 5), 3, 8), ((3, 2, 5), 3, 8)),
    (((3,), 1, 12), ((1, 4, 6, 3, 2), 4, 6)),
    (((4, 3, 2, 5, 6), 7, 6), ((3,), 0, 14)),
    (((4,), 0, 1), ((), 1, 1)),
    (((4, 3), 2, 14), ((2, 5), 6, 12)),
    (((3,), 4, 4), ((4, 1, 3), 9, 9)),
    (((4, 6, 1, 3), 8, 16), ((5, 3), 2, 16)),
    (((4, 2), 3, 9), ((7, 2, 3, 4), 7, 4)),
)
_PLAIN = Habits()
_PRICES = Prices(lambda card: 1.1 + 0.12 * card.power, lambda card: _PLAIN, lambda card, span: {}, 0.2)


@cache
def sample_scenes() -> tuple[Scene, ...]:
    """The positions as player 0 sees them in their own turn. Their first creature and artifact are ready."""
    scenes = []
    for number, (own, enemy) in enumerate(_POSITIONS):
        sides = _side(*own, number), _side(*enemy, number + 1)
        view = Game.from_position(Position(*sides, house=_HOUSES[0]), log=False).view(0)
        scenes.append(Scene(view, 0, _PRICES, typical=True))
    return tuple(scenes)


def _side(powers: tuple[int, ...], amber: int, discarded: int, variant: int) -> Side:
    """Of every other creature, which is of the active house, the later ones have been used."""
    line = [
        Placed(
            Card(name="Creature", house=_HOUSES[slot % 2], power=power, armor=int(slot == 3)),
            damage=min(2, power - 1) * ((slot + variant) % 4 == 3),
            amber=2 * ((slot + variant) % 5 == 2),
            exhausted=slot == 2 and variant % 2 == 0,
        )
        for slot, power in enumerate(powers)
    ]
    cards = [
        Card(name="Card", house=_HOUSES[index % 4 % 3], **({"power": 3} if index % 3 else {"type": "action"}))
        for index in range(variant % 3, 20)
    ]
    return Side(
        battleline=line,
        artifacts=[Card(name="Artifact", house=_HOUSES[0], type="artifact")] * (variant != 4 or bool(powers)),
        hand=cards[:5],
        deck=cards[:12],
        discard=cards[:discarded],
        archives=cards[: variant % 3],
        amber=amber,
        keys=("red",) if discarded > 7 else (),
        houses=_HOUSES,
    )
