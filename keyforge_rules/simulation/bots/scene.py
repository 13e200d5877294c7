"""A player's view as the bots weigh it: what each card in play is worth, and what fights would do.

All worths are in æmber.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from keyforge_rules.engine.view import CardView, SideView, View

KEYS_TO_WIN, KEY_COST = 3, 6
_WARD = 0.25  # the share of a creature's worth that goes with its ward
_WOUND = 0.4  # and with damage that almost destroys it


class Scene:
    """One position, for the `player` who sees it.

    `worth_in_play` prices a card for a game that has far to go. Beside that, any creature has the worth of
    its `presence`, which does not wane. A `typical` scene stands for any position, so its cards' houses,
    traits and the like are taken as unknown.
    """

    def __init__(
        self,
        view: View,
        player: int,
        worth_in_play: Callable[[CardView], float],
        presence: float,
        *,
        typical: bool = False,
    ) -> None:
        self.view, self.player, self.typical = view, player, typical
        self.sides = view.sides
        self.own: SideView = self.sides[player]
        self.enemy: SideView = self.sides[1 - player]
        self.tide = view.tide
        self._worth_in_play, self._presence = worth_in_play, presence
        self._standings: dict[int, float] = {}

    @cached_property
    def horizon(self) -> float:
        """How much cards still matter beside æmber: 1 at first, and less as either player nears a win."""
        lead = max([KEY_COST * len(side.keys) + min(side.amber, KEY_COST) for side in self.sides])
        return max(1 - 0.75 * (lead / (KEY_COST * KEYS_TO_WIN)) ** 2, 0.25)

    @cached_property
    def creatures(self) -> tuple[CardView, ...]:
        """Both battlelines."""
        return self.own.battleline + self.enemy.battleline

    @cached_property
    def in_play(self) -> dict[int, CardView]:
        """Creatures, artifacts and upgrades, by id."""
        cards = self.creatures + self.own.artifacts + self.enemy.artifacts
        found = {card.id: card for card in cards}
        found.update({upgrade.id: upgrade for card in cards for upgrade in card.upgrades})
        return found

    @cached_property
    def hand(self) -> list[CardView]:
        """The player's own hand."""
        return [card for card in self.own.hand if card is not None]

    def sign(self, player: int) -> int:
        """1 for the player who sees the scene, and -1 for their opponent."""
        return 1 if player == self.player else -1

    def standing(self, card: CardView) -> float:
        """What a card in play is worth to its controller, leaving aside the æmber on it."""
        found = self._standings.get(card.id)
        if found is None:
            found = self.horizon * self._worth_in_play(card) + self._presence * (card.type == "creature")
            found = self._standings[card.id] = max(found, 0.2)
        return found

    def neighbors(self, card: CardView) -> list[CardView]:
        """The creatures directly left and right of it."""
        line = self.sides[card.controller].battleline
        for slot, other in enumerate(line):
            if other.id == card.id:
                return [*line[max(slot - 1, 0) : slot], *line[slot + 1 : slot + 2]]
        return []

    def harm(self, card: CardView, damage: float, *, poison: bool = False) -> float:
        """The share of a creature's worth that so much damage takes: 1 if it is destroyed."""
        damage -= card.armor
        if damage <= 0 or "invulnerable" in card.keywords:
            return 0
        if card.warded:
            return _WARD
        return 1 if poison or card.damage + damage >= card.power else _WOUND * damage / card.power

    def loss(self, card: CardView, harm: float) -> float:
        """What that harm costs its controller, whose opponent gets the æmber on it if it is destroyed."""
        return self.standing(card) + self.release(card) if harm == 1 else harm * self.standing(card)

    def release(self, card: CardView) -> float:
        """What its opponent gains by having the æmber on a creature now, and not perhaps later."""
        return card.amber * (1 - 0.4 * self.horizon) if card.type == "creature" else 0

    def fight(self, attacker: CardView, defender: CardView) -> float:
        """What the attacker's controller gains by this fight."""
        mine, theirs = attacker.keywords, defender.keywords
        dealt, taken = mine.get("assault", 0), theirs.get("hazardous", 0)
        gain = 0.0
        if "elusive" not in theirs:
            dealt += attacker.power
            taken += 0 if "skirmish" in mine else defender.power
        if splash := mine.get("splash-attack"):
            gain += sum([self.loss(card, self.harm(card, splash)) for card in self.neighbors(defender)])
        gain += self.loss(defender, self.harm(defender, dealt, poison="poison" in mine))
        return gain - self.loss(attacker, self.harm(attacker, taken, poison="poison" in theirs))

    def best_fight(self, attacker: CardView) -> float:
        """The most that it gains by attacking any creature that taunt leaves open; 0 if there is none."""
        return max([self.fight(attacker, foe) for foe in self._open[1 - attacker.controller]], default=0)

    @cached_property
    def _open(self) -> list[list[CardView]]:
        return [_open_to_attack(side.battleline) for side in self.sides]


def _open_to_attack(line: tuple[CardView, ...]) -> list[CardView]:
    taunts = [slot for slot, card in enumerate(line) if "taunt" in card.keywords]
    return [
        card
        for slot, card in enumerate(line)
        if slot in taunts or not (slot - 1 in taunts or slot + 1 in taunts)
    ]
