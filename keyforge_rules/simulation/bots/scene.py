"""A player's view as the bots weigh it: what each card in play is worth, and what fights would do.

All worths are in æmber.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.view import CardView, SideView, View
from keyforge_rules.simulation.bots.past import Past

KEYS_TO_WIN, KEY_COST = 3, 6
WIN = 100.0
_NEXT_TO_ACT = 0.15  # by which an enemy creature is worth more, and a friendly one less
# What a point of damage costs a creature that survives it, and more for each æmber that it holds:
_WOUND, _WOUND_WITH_AMBER = 0.14, 0.035
_NEAR_DEATH = 0.13  # beside that, if one more point would destroy it
_RELEASE = 0.55  # the gain in having the æmber on an enemy creature now, and not perhaps later
_STOPPING = 1.5  # a key, beside the æmber that is taken to do so
_DEADLY = frozenset({"assault", "poison", "splash-attack"})

Answers = Mapping[tuple[str, bool], float]
"""What triggers give their controller for one act, such as "reap" or "play creature". The flag says whether
the act is on that player's own side.
"""


class Habits(NamedTuple):
    """What a card typically gives when it is `used` at its best, `played`, `destroyed`, has `fought` and
    lived, or has `killed` in a fight. `strike` is any damage that it deals in place of its power.
    """

    used: float = 1
    played: float = 0
    destroyed: float = 0
    fought: float = 0
    killed: float = 0
    strike: int | None = None
    ignores: tuple[str, ...] = ()


class Prices(NamedTuple):
    """What a card is worth `in_play` in a game that has far to go, and its `habits` with its upgrades.

    Beside that, any creature has the worth of its `presence`, which does not wane. A card's `answers` are
    for its "stay" in play, or for the rest of a "turn" in which it has begun a lasting effect.
    """

    in_play: Callable[[CardView], float]
    habits: Callable[[CardView], Habits]
    answers: Callable[[Card, str], Answers]
    presence: float


class Scene:
    """One position, for the `player` who sees it, and who may know its `past`.

    A `typical` scene stands for many positions, so its cards' houses, traits and names count as unknown.
    """

    WARD = 0.55

    def __init__(
        self, view: View, player: int, prices: Prices, past: Past | None = None, *, typical: bool = False
    ) -> None:
        self.view, self.player, self.past, self.typical = view, player, past, typical
        self.sides = view.sides
        self.own: SideView = self.sides[player]
        self.enemy: SideView = self.sides[1 - player]
        self.tide = view.tide
        self.habits = prices.habits
        self._prices = prices
        self._standings: dict[int, float] = {}
        self._deaths: dict[int, float] = {}
        self._unguarded: dict[int, tuple[CardView, ...]] = {}
        self._in_play: dict[int, CardView] | None = None
        self._hand: list[CardView] | None = None
        self._answers: dict[tuple[str, bool], float] | None = None
        self.creatures = self.own.battleline + self.enemy.battleline
        # How much cards still matter beside æmber: 1 at first, and less as either player nears a win.
        left = min(amber_to_win(self.own), amber_to_win(self.enemy), KEY_COST * KEYS_TO_WIN)
        self.horizon = 1 - 0.75 * (1 - max(left, 0) / (KEY_COST * KEYS_TO_WIN)) ** 2

    @property
    def hand(self) -> list[CardView]:
        """The player's hand."""
        if self._hand is None:
            self._hand = [card for card in self.own.hand if card is not None]
        return self._hand

    @property
    def in_play(self) -> dict[int, CardView]:
        """Creatures, artifacts and upgrades, by id."""
        if self._in_play is None:
            self._in_play = found = {}
            for card in self.creatures + self.own.artifacts + self.enemy.artifacts:
                found[card.id] = card
                for upgrade in card.upgrades:
                    found[upgrade.id] = upgrade
        return self._in_play

    @property
    def answers(self) -> Answers:
        """What all the triggers in force give the player."""
        if self._answers is None:
            found: dict[tuple[str, bool], float] = {}
            self._answers = found
            answers_of = self._prices.answers
            for card in self.creatures + self.own.artifacts + self.enemy.artifacts:
                if answers := answers_of(card.card, "stay"):
                    mine = card.controller == self.player
                    for (act, same_side), worth in answers.items():
                        key = act, same_side == mine
                        found[key] = found.get(key, 0) + (worth if mine else -worth)
            for cause in self.past.cards_at_work() if self.past else ():
                for key, worth in answers_of(cause, "turn").items():
                    found[key] = found.get(key, 0) + worth
        return self._answers

    def sign(self, player: int) -> int:
        """1 for the player who sees the scene, and -1 for their opponent."""
        return 1 if player == self.player else -1

    def denial(self, taken: float, tax: float) -> float:
        """What it gives to take so much æmber from the opponent, and to `tax` their next key."""
        enemy = self.enemy
        needed = enemy.amber - enemy.key_cost + 1
        if needed <= 0 and taken + tax >= needed:
            return taken
        stopping = WIN / 4 if keys_needed(enemy) == 1 else _STOPPING
        if needed <= 0:  # they are given the æmber for a key
            return taken - stopping
        if taken + tax >= needed:
            return taken + stopping
        return taken + tax + 0.4 * stopping * max(taken + tax, 0) / needed  # other cards may do the rest

    def standing(self, card: CardView) -> float:
        """What a card in play is worth to its controller, leaving aside the æmber on it."""
        found = self._standings.get(card.id)
        if found is None:
            found = self.horizon * self._prices.in_play(card)
            if card.type == "creature":
                found += self._prices.presence - _NEXT_TO_ACT * self.sign(card.controller)
            self._standings[card.id] = found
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
        if card.amber and card.type == "creature":
            return self.standing(card) + _RELEASE * card.amber
        return self.standing(card)

    def death(self, card: CardView) -> float:
        """The same, if it is destroyed."""
        found = self._deaths.get(card.id)
        if found is None:
            found = self._deaths[card.id] = self.leaving(card) - self.habits(card).destroyed
        return found

    def loss(self, card: CardView, damage: float) -> float:
        """What so much damage to a creature costs its controller."""
        damage -= card.armor
        if damage <= 0 or "invulnerable" in card.keywords:
            return 0
        if card.warded:
            return self.WARD
        left = card.power - card.damage - damage
        if left <= 0:
            return self.death(card)
        return damage * (_WOUND * self.horizon + _WOUND_WITH_AMBER * card.amber) + _NEAR_DEATH * (left <= 1)

    def fight(self, attacker: CardView, defender: CardView, fought: float | None = None) -> float:
        """What the attacker's controller gains by this fight, with `fought` for an attacker that lives."""
        mine, theirs = attacker.keywords, defender.keywords
        habits, foe = self.habits(attacker), self.habits(defender)
        dealt = attacker.power if habits.strike is None else habits.strike
        taken = defender.power if foe.strike is None else foe.strike
        answers, gain = self.answers, 0.0
        if mine or theirs:
            assault, hazard = mine.get("assault", 0), theirs.get("hazardous", 0)
            eludes = "elusive" in theirs and "elusive" not in habits.ignores
            eludes = eludes and not (self.past and defender.id in self.past.attacked)
            if (
                eludes
                or (assault and is_lethal(defender, assault))
                or (hazard and is_lethal(attacker, hazard))
            ):
                dealt = taken = 0
            dealt, taken = dealt + assault, hazard + (0 if "skirmish" in mine else taken)
            dealt += defender.power * ("poison" in mine and dealt > defender.armor)
            taken += attacker.power * ("poison" in theirs and taken > attacker.armor)
            if splash := mine.get("splash-attack"):
                gain += sum([self.loss(card, splash) for card in self.neighbors(defender)])
        if answers:
            gain += answers.get(("fight", True), 0)
            taken *= ("damage", True) not in answers
        gain += self.loss(defender, dealt) - self.loss(attacker, taken)
        kills, dies = is_lethal(defender, dealt), is_lethal(attacker, taken)
        if answers:
            gain += kills * answers.get(("destroy", False), 0) + dies * answers.get(("destroy", True), 0)
        if dies:
            return gain - foe.killed * (not kills)
        return gain + (habits.fought if fought is None else fought) + habits.killed * kills

    def best_fight(self, attacker: CardView, fought: float | None = None) -> float:
        """The most that it gains by attacking any creature that taunt leaves open; 0 if there is none."""
        return max([self.fight(attacker, foe, fought) for foe in self._open_to(attacker)], default=0)

    def best_kill(self, attacker: CardView) -> float:
        """The same, of the fights that may beat reaping for a creature without a Fight: ability."""
        mine = attacker.keywords
        if (mine and not _DEADLY.isdisjoint(mine)) or ("fight", True) in self.answers:
            return self.best_fight(attacker)
        best, power = 0.0, attacker.power
        for foe in self._open_to(attacker):
            if foe.power - foe.damage + foe.armor <= power:
                best = max(best, self.fight(attacker, foe))
        return best

    def _open_to(self, attacker: CardView) -> tuple[CardView, ...]:
        side = 1 - attacker.controller
        line, exposed = self.sides[side].battleline, self._unguarded.get(side)
        if exposed is None:
            exposed = self._unguarded[side] = unguarded(line)
        return line if exposed is line or "taunt" in self.habits(attacker).ignores else exposed


def keys_needed(side: SideView) -> int:
    """How many more keys the player must forge to win."""
    return side.keys_to_win - len(side.keys)


def is_lethal(card: CardView, damage: float) -> bool:
    """Whether so much damage destroys the creature."""
    return damage > card.armor and card.damage + damage - card.armor >= card.power and not card.warded


def unguarded(line: tuple[CardView, ...]) -> tuple[CardView, ...]:
    """The creatures that taunt leaves open to attack."""
    taunts = [slot for slot, card in enumerate(line) if "taunt" in card.keywords]
    if not taunts:
        return line
    guarded = {slot + step for slot in taunts for step in (-1, 1)}.difference(taunts)
    return tuple([card for slot, card in enumerate(line) if slot not in guarded])


def amber_to_win(side: SideView) -> int:
    """How much more æmber the player needs for all their keys, counting no more than one key's as theirs."""
    return KEY_COST * (side.keys_to_win - len(side.keys)) - min(side.amber, KEY_COST)
