"""The value of a position, in æmber: a weighted sum of features, whose weights self-play has learnt.

`tools/train_bots.py` makes `weights.json`. A feature that has no weight, such as one of a new kind of
ability, counts for nothing.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import mul
from pathlib import Path

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.view import CardView, SideView, View
from keyforge_rules.simulation.bots.past import Past
from keyforge_rules.simulation.bots.profiles import Profile, habits_of, kinds_resolved, profile_of
from keyforge_rules.simulation.bots.scene import (
    KEY_COST,
    KEYS_TO_WIN,
    WIN,
    Answers,
    Prices,
    Scene,
    keys_needed,
)

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Features = dict[str, float]
WIDEST_MARGIN = 15.0  # that a value can foretell: it foretells this times the tanh of its share of this
_LEAST_WORTH = 0.2  # of a card in play that does its controller no harm


class Valuation:
    """Prices cards, hands and positions by one set of weights."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._prices = Prices(self.worth_in_play, habits_of, _answers_of, weights["presence"])
        self._printed_worth = lru_cache(maxsize=8192)(self._weigh_profile)
        self.correction = self._weighing(kinds_resolved)
        self._state_worth = self._weighing(_state_features)
        self._own_race = self._weighing(_own_race_features)
        self._enemy_race = self._weighing(_enemy_race_features)

    def _weighing(self, features: Callable[..., Features]) -> Callable[..., float]:
        """The function that weighs what this one gives, and remembers its results."""
        return lru_cache(maxsize=8192)(lambda *arguments: self.weigh(features(*arguments)))

    def weigh(self, features: Mapping[str, float]) -> float:
        """The weighted sum."""
        total: float = sum(map(mul, map(self.weights.get, features, repeat(0)), features.values()))
        return total

    def weigh_traits(self, traits: Iterable[str]) -> float:
        """The same, of features that are each 1."""
        return sum(map(self.weights.get, traits, repeat(0)))

    def scene(self, view: View, player: int, past: Past | None = None) -> Scene:
        """The view, with cards priced by these weights."""
        return Scene(view, player, self._prices, past)

    def worth_in_play(self, card: CardView) -> float:
        """What a card is worth to its controller, with its upgrades, in a game that has far to go."""
        worth = self._printed_worth(profile_of(card.card))
        if card.type == "creature":
            worth += self._state_worth(*_state_of(card))
        for upgrade in card.upgrades:
            worth += self.printed_worth(upgrade.card) * (1 if upgrade.controller == card.controller else -1)
        return worth

    def printed_worth(self, card: Card) -> float:
        """What the card's type and text are worth in play."""
        return self._printed_worth(profile_of(card))

    def _weigh_profile(self, profile: Profile) -> float:
        worth = self.weigh(profile.features)
        return worth if profile.burden else max(worth, _LEAST_WORTH)

    def hand_worth(self, card: Card, horizon: float = 1) -> float:
        """What playing the card typically gives."""
        profile, kind = profile_of(card), card.type
        if kind == "action":
            return profile.habits.played
        body = self.weights["presence"] + horizon * 0.13 * (card.power or 0) if kind == "creature" else 0
        return profile.habits.played + horizon * self._printed_worth(profile) + body

    def value(self, scene: Scene, known: Collection[int]) -> float:
        """What a position is worth to the player whose turn has just ended, once any key has been forged.

        Of their hand only the cards `known` by id count, so that a plan takes no credit for lucky draws.
        """
        own, enemy = scene.own, scene.enemy
        if scene.view.winner == scene.player:
            return WIN
        cards = sum(map(self.worth_in_play, own.battleline + own.artifacts))
        cards -= sum(map(self.worth_in_play, enemy.battleline + enemy.artifacts))
        value = scene.horizon * cards + self.weigh(_position_features(scene, known))
        # A narrow loss is nearer than a wide one to a line that saves the game.
        return value if scene.view.winner is None else value / 10 - WIN - 0.3 * enemy.amber

    def race(self, scene: Scene, gained: float = 0, taken: float = 0, tax: float = 0) -> float:
        """The part of the value that æmber and keys make up, if the turn ended with these changes."""
        own, enemy = scene.own, scene.enemy
        amber, keys = max(enemy.amber - taken, 0), _keys(enemy)
        if amber >= enemy.key_cost + tax:
            amber, keys = amber - enemy.key_cost - tax, keys + 1
        value = self._own_race(round(own.amber + gained, 1), _keys(own), own.key_cost)
        return value + self._enemy_race(round(amber, 1), keys) - WIN / 4 * (keys >= KEYS_TO_WIN)

    def last_amber(self, scene: Scene, gained: int) -> float:
        """What the last of so much more æmber adds, if the turn ends with it."""
        own = scene.own
        amber, keys = own.amber + gained, _keys(own)
        return self._own_race(amber, keys, own.key_cost) - self._own_race(amber - 1, keys, own.key_cost)

    def keeping(self, scene: Scene, hand: Sequence[CardView]) -> float:
        """The part of the value that depends on which cards are still in hand when the turn ends."""
        return self.weigh(_hand_features(scene, hand))


@cache
def learnt_valuation() -> Valuation:
    """The valuation that our bots play by."""
    return Valuation(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def features_of(scene: Scene, known: Collection[int]) -> Features:
    """The features whose weighted sum is `Valuation.value`."""
    total = _position_features(scene, known)
    for sign, features in _card_features(scene):
        for name, value in features.items():
            total[name] = total.get(name, 0) + sign * scene.horizon * value
    return total


def _answers_of(card: Card, span: str) -> Answers:
    return profile_of(card).answers[span]


def _card_features(scene: Scene) -> Iterator[tuple[int, Mapping[str, float]]]:
    for card in scene.in_play.values():
        yield scene.sign(card.controller), profile_of(card.card).features
        if card.type == "creature":
            yield scene.sign(card.controller), _state_features(*_state_of(card))


def _state_of(card: CardView) -> tuple[int, int, int, bool, bool, bool, tuple[str, ...]]:
    return card.power, card.damage, card.armor, card.stunned, card.warded, card.enraged, tuple(card.keywords)


def _state_features(
    power: int, damage: int, armor: int, stunned: bool, warded: bool, enraged: bool, keywords: tuple[str, ...]
) -> Features:
    return {
        "power": min(power, 12),
        "health": min(power - damage, 12),
        "armor": min(armor, 4),
        "stunned": stunned,
        "warded": warded,
        "enraged": enraged,
    } | dict.fromkeys(keywords, 1)


def _position_features(scene: Scene, known: Collection[int]) -> Features:
    own, enemy = scene.own, scene.enemy
    features = _own_race_features(own.amber, _keys(own), own.key_cost)
    features |= _enemy_race_features(enemy.amber, _keys(enemy))
    features |= _hand_features(scene, [card for card in scene.hand if card.id in known])
    features |= _side_features("own", own, scene) | _side_features("enemy", enemy, scene)
    features["presence"] = len(own.battleline) - len(enemy.battleline)
    features["creatures in play"] = len(scene.creatures)  # the opponent's are the next to act
    if own.amber >= own.key_cost:
        stoppers = min(sum(map(_takes_amber, enemy.battleline + enemy.artifacts)), 2)
        features["check against takers"] = stoppers
        features["last check against takers"] = stoppers * (keys_needed(own) == 1)
    if scene.tide is not None:
        minding = [card for card in scene.in_play.values() if profile_of(card.card).minds_tide]
        features["tide"] = scene.sign(scene.tide)
        features["tide cards"] = scene.sign(scene.tide) * len(minding)
    return features


def _takes_amber(card: CardView) -> bool:
    """Whether using the card can keep the opponent from a key."""
    profile = profile_of(card.card)
    return profile.controls_amber and not (profile.plain or card.stunned)


def _keys(side: SideView) -> int:
    """The keys forged, less any more than the usual three that the player needs."""
    return KEYS_TO_WIN - keys_needed(side)


def _own_race_features(amber: float, keys: int, cost: int) -> Features:
    check, last = amber >= cost, KEYS_TO_WIN - 1
    return {
        "turn": 1,
        "own keys": keys,
        "own amber": min(amber, KEY_COST),
        "own surplus": max(amber - KEY_COST, 0),
        "own check": check,
        "own margin": check * min(amber - cost, 2),
        "own wide margin": min(max(amber - cost - 2, 0), 3),
        "own first key": keys >= 1,
        "own last key": keys >= last,
        "own last amber": (keys >= last) * min(amber, KEY_COST),
        "own last check": keys >= last and check,
        "own last margin": (keys >= last and check) * min(amber - cost, 3),
        "own last surplus": (keys >= last) * max(amber - KEY_COST, 0),
    }


def _enemy_race_features(amber: float, keys: int) -> Features:
    last = keys >= KEYS_TO_WIN - 1
    return {
        "enemy keys": keys,
        "enemy amber": min(amber, KEY_COST),
        "enemy surplus": max(amber - KEY_COST, 0),
        "enemy poor": amber < 2,
        "enemy first key": keys >= 1,
        "enemy check": amber >= KEY_COST,
        "enemy last key": last,
        "enemy last amber": last * min(amber, KEY_COST),
    }


def _hand_features(scene: Scene, hand: Sequence[CardView]) -> Features:
    held: dict[str, float] = {}
    played = controls = creatures = 0.0
    for card in hand:
        profile = profile_of(card.card)
        played += profile.habits.played
        controls += profile.controls_amber
        creatures += card.type == "creature"
        for house in card.houses:
            held[house] = held.get(house, 0) + 1
    board: dict[str, float] = {}
    for card in scene.own.battleline:
        for house in card.houses:
            board[house] = board.get(house, 0) + 0.7
    together = [held.get(house, 0) + board.get(house, 0) for house in (*held, *board)]
    return {
        "kept cards": len(hand) * scene.horizon,
        "kept creatures": creatures * scene.horizon,
        "kept play worth": played,
        "kept of one house": max(held.values(), default=0),
        "kept for next turn": max(together, default=0) - max(board.values(), default=0),
        "kept amber control": min(controls, 2),
        "kept amber control late": min(controls, 1) * (keys_needed(scene.enemy) == 1),
    }


def _side_features(whose: str, side: SideView, scene: Scene) -> Features:
    horizon, ready, held = scene.horizon, dict.fromkeys(side.houses, 0), 0
    for card in side.battleline:
        held += card.amber
        if card.houses and not (card.stunned or card.exhausted):
            ready[card.houses[0]] = ready.get(card.houses[0], 0) + 1
    reach = side.amber + max(ready.values(), default=0)  # by reaping alone
    return {
        f"{whose} ready of one house": max(ready.values(), default=0) - len(side.battleline) / 2,
        f"{whose} last reach": (keys_needed(side) == 1) * min(max(reach - side.key_cost + 3, 0), 3),
        f"{whose} reach": min(max(reach - side.key_cost + 3, 0), 3),
        f"{whose} crowd": horizon * max(len(side.battleline) - 3, 0),
        f"{whose} empty": not side.battleline,
        f"{whose} last key cost": (keys_needed(side) == 1) * min(side.key_cost - KEY_COST, KEY_COST),
        f"{whose} hand late": (1 - horizon) * min(len(side.hand), 10),
        f"{whose} exhausted": sum([card.exhausted for card in side.battleline]),
        f"{whose} amber on creatures": horizon * held,
        f"{whose} amber on artifacts": min(sum([card.amber for card in side.artifacts]), KEY_COST),
        f"{whose} key cost": min(side.key_cost - KEY_COST, KEY_COST),
        f"{whose} hand": min(len(side.hand), 10),
        f"{whose} archives": horizon * min(len(side.archives), 8),
        f"{whose} chains": horizon * min(side.chains, 12),
        f"{whose} prophecies": sum([card.activated for card in side.references]),
    }
