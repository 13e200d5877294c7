"""A player's view as the bots weigh it: what each card in play is worth, and what fights would do.

All worths are in æmber.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from keyforge_rules.engine.view import CardView, SideView, View

KEYS_TO_WIN, KEY_COST = 3, 6
_WOUND = 0.4  # the share of a creature's worth that goes with damage that almost destroys it
_RELEASE = 0.55  # the gain in having the æmber on an enemy creature now, and not perhaps later


class Prices(NamedTuple):
    """What a card is worth `in_play` in a game that has far to go, and what it gives `when_destroyed`.

    Beside that, any creature has the worth of its `presence`, which does not wane.
    """

    in_play: Callable[[CardView], float]
    when_destroyed: Callable[[CardView], float]
    presence: float


class Scene:
    """One position, for the `player` who sees it.

    A `typical` scene stands for any position, so its cards' houses, traits and the like are taken as unknown.
    """

    WARD = 0.55

    def __init__(self, view: View, player: int, prices: Prices, *, typical: bool = False) -> None:
        self.view, self.player, self.typical = view, player, typical
        self.sides = view.sides
        self.own: SideView = self.sides[player]
        self.enemy: SideView = self.sides[1 - player]
        self.tide = view.tide
        self._prices = prices
        self._standings: dict[int, float] = {}
        self._deaths: dict[int, float] = {}
        self._in_play: dict[int, CardView] | None = None
        self._open: dict[int, list[CardView]] = {}
        self.creatures = self.own.battleline + self.enemy.battleline
        self.hand = [card for card in self.own.hand if card is not None]
        # How much cards still matter beside æmber: 1 at first, and less as either player nears a win.
        self.horizon = 1 - 0.75 * max(_progress(self.own), _progress(self.enemy)) ** 2

    @property
    def in_play(self) -> dict[int, CardView]:
        """Creatures, artifacts and upgrades, by id."""
        if self._in_play is None:
            cards = self.creatures + self.own.artifacts + self.enemy.artifacts
            self._in_play = {one.id: one for card in cards for one in (card, *card.upgrades)}
        return self._in_play

    def sign(self, player: int) -> int:
        """1 for the player who sees the scene, and -1 for their opponent."""
        return 1 if player == self.player else -1

    def standing(self, card: CardView) -> float:
        """What a card in play is worth to its controller, leaving aside the æmber on it."""
        found = self._standings.get(card.id)
        if found is None:
            found = self.horizon * self._prices.in_play(card) + self._prices.presence * (
                card.type == "creature"
            )
            found = self._standings[card.id] = max(found, 0.2)
        return found

    def neighbors(self, card: CardView) -> list[CardView]:
        """The creatures directly left and right of it."""
        line = self.sides[card.controller].battleline
        for slot, other in enumerate(line):
            if other.id == card.id:
                return [*line[max(slot - 1, 0) : slot], *line[slot + 1 : slot + 2]]
        return []

    def leaving(self, card: CardView) -> float:
        """What it costs its controller that the card leaves play."""
        return self.standing(card) + _RELEASE * card.amber * (card.type == "creature")

    def death(self, card: CardView) -> float:
        """The same, if it is destroyed."""
        found = self._deaths.get(card.id)
        if found is None:
            found = self._deaths[card.id] = self.leaving(card) - self._prices.when_destroyed(card)
        return found

    def loss(self, card: CardView, damage: float, poison: bool = False) -> float:
        """What so much damage to a creature costs its controller."""
        damage -= card.armor
        if damage <= 0 or "invulnerable" in card.keywords:
            return 0
        if card.warded:
            return self.WARD
        if poison or card.damage + damage >= card.power:
            return self.death(card)
        return _WOUND * damage / card.power * self.standing(card)

    def fight(self, attacker: CardView, defender: CardView) -> float:
        """What the attacker's controller gains by this fight."""
        mine, theirs = attacker.keywords, defender.keywords
        if not mine and not theirs:
            return self.loss(defender, attacker.power) - self.loss(attacker, defender.power)
        dealt, taken = mine.get("assault", 0), theirs.get("hazardous", 0)
        gain = 0.0
        if "elusive" not in theirs and not (is_lethal(defender, dealt) or is_lethal(attacker, taken)):
            dealt += attacker.power
            taken += 0 if "skirmish" in mine else defender.power
        if splash := mine.get("splash-attack"):
            gain += sum([self.loss(card, splash) for card in self.neighbors(defender)])
        return (
            gain
            + self.loss(defender, dealt, "poison" in mine)
            - self.loss(attacker, taken, "poison" in theirs)
        )

    def best_fight(self, attacker: CardView) -> float:
        """The most that it gains by attacking any creature that taunt leaves open; 0 if there is none."""
        side = 1 - attacker.controller
        if side not in self._open:
            self._open[side] = _open_to_attack(self.sides[side].battleline)
        return max([self.fight(attacker, foe) for foe in self._open[side]], default=0)


def keys_needed(side: SideView) -> int:
    """How many more keys the player must forge to win."""
    return side.keys_to_win - len(side.keys)


def is_lethal(card: CardView, damage: float) -> bool:
    """Whether so much damage destroys the creature."""
    return damage > card.armor and card.damage + damage - card.armor >= card.power and not card.warded


def _progress(side: SideView) -> float:
    """How far the player has come towards a win, from 0 to 1."""
    left = KEY_COST * keys_needed(side) - min(side.amber, KEY_COST)
    return min(max(1 - left / (KEY_COST * KEYS_TO_WIN), 0), 1)


def _open_to_attack(line: tuple[CardView, ...]) -> list[CardView]:
    taunts = [slot for slot, card in enumerate(line) if "taunt" in card.keywords]
    return [
        card
        for slot, card in enumerate(line)
        if slot in taunts or not (slot - 1 in taunts or slot + 1 in taunts)
    ]
