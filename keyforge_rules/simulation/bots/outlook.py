"""A closer look at a position than the valuation takes: at what each player's next turn may bring.

It needs to know which cards each player has yet to show, so it is given the whole view of a redeal. It reads
those cards as a pool, of which any is as likely as another to be in the hand. `tools/train_bots.py` makes
`outlook.json`, which weighs the valuation's features anew beside those that are found here.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from functools import cache
from math import exp, log
from typing import NamedTuple

from keyforge_rules.engine.view import CardView, SideView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.moves import Moves
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import KEY_COST, Scene, amber_to_win, keys_needed, unguarded
from keyforge_rules.simulation.bots.valuation import WEIGHTS_FILE, Features, Valuation, learnt_valuation

OUTLOOK_FILE = WEIGHTS_FILE.with_name("outlook.json")
_USUAL_CARD = 2.2  # what a card from the hand gives
_SPREAD = 1.8  # by how much luck may put one house before another
_LEAST_SWING = 0.4  # of a card whose worth on this board is forecast
_MOST_WORTH = 12.0  # of such a forecast

Forecasts = dict[Hashable, tuple[float, float]]
"""What cards were forecast to do after other lines of the same turn. Boards of one size share those."""


class _Pool(NamedTuple):
    """The cards that a player has yet to show, and the `odds` of each that it is in their hand."""

    cards: Sequence[CardView]
    odds: float


class Outlook:
    """Values positions by `weights`, with cards priced and forecast by the `valuation`."""

    def __init__(self, valuation: Valuation, weights: Valuation) -> None:
        self._valuation, self._weights = valuation, weights

    def value(self, scene: Scene, known: Collection[int], forecasts: Forecasts) -> float:
        """As `Valuation.value`, of a game that goes on, in a scene where nothing is hidden."""
        ahead = self._weights.weigh(outlook_features(scene, known, self._valuation, forecasts))
        return self._weights.value(scene, known) + ahead


@cache
def learnt_outlook() -> Outlook:
    """The outlook that the search bot plans by."""
    return Outlook(learnt_valuation(), Valuation(json.loads(OUTLOOK_FILE.read_text(encoding="utf-8"))))


def outlook_features(
    scene: Scene, known: Collection[int], valuation: Valuation, forecasts: Forecasts
) -> Features:
    """The features that the valuation lacks, once the scene's player has ended their turn."""
    own, enemy, horizon = scene.own, scene.enemy, scene.horizon
    kept = [card for card in scene.hand if card.id in known]
    unseen = [card for card in own.hand + own.deck if card and card.id not in known]
    own_pool = _Pool(unseen, (len(own.hand) - len(kept)) / max(len(unseen), 1))
    unseen = [card for card in enemy.hand + enemy.deck + enemy.archives if card]
    enemy_pool = _Pool(unseen, len(enemy.hand) / max(len(unseen), 1))

    first, second = (replace(side, hand=(None,) * len(side.hand)) for side in scene.sides)
    blind = replace(scene.view, sides=(first, second))
    own_moves = Moves(valuation.scene(blind, scene.player), valuation)
    features = _threats(Moves(valuation.scene(blind, 1 - scene.player), valuation), enemy_pool, forecasts)
    for whose, side, held, pool in (("own", own, kept, own_pool), ("enemy", enemy, [], enemy_pool)):
        found = _next_turn(scene, side, held, pool, valuation) | _board(scene, side, valuation)
        features |= {f"{whose} {name}": value for name, value in found.items()}
    return features | {
        "kept for this board": sum([_if_played(card, own_moves, forecasts)[0] for card in kept]),
        "kept worth": sum([valuation.hand_worth(card.card, horizon) for card in kept]),
        "kept with keys": len(kept) * len(own.keys),
        "lead midway": horizon * (1 - horizon) * (amber_to_win(enemy) - amber_to_win(own)),
        "own hoard": min(max(own.amber - KEY_COST - 1, 0), KEY_COST),
        "own wasted": min(max(own.amber - KEY_COST * keys_needed(own) - 2, 0), 8),
        "last check against last key": own.amber >= own.key_cost
        and keys_needed(own) == keys_needed(enemy) == 1,
        "both near the end": (keys_needed(own) == keys_needed(enemy) == 1) * min(enemy.amber, KEY_COST) / 3,
        "first turn": scene.view.turn == 2,
    }


def _next_turn(
    scene: Scene, side: SideView, held: Sequence[CardView], pool: _Pool, valuation: Valuation
) -> Features:
    """What the player's best house may give: by their board, the cards `held`, and those in the pool."""
    horizon, hand_worth = scene.horizon, valuation.hand_worth
    houses, fights = dict.fromkeys(side.houses or ("",), 0.0), dict.fromkeys(side.houses, 0.0)
    for card in side.battleline + side.artifacts:
        if (house := _house(card)) in fights and not (card.stunned or card.exhausted):
            used = scene.habits(card).used
            houses[house] += 0.8 * used
            if card.type == "creature":
                fights[house] = max(fights[house], scene.best_kill(card) - used)
    for house, gain in fights.items():
        houses[house] += 0.5 * gain
    for card in held:
        if (house := _house(card)) in houses:
            houses[house] += 0.6 + 0.6 * hand_worth(card.card, horizon)
    quality = 0.0
    for card in pool.cards:
        worth = hand_worth(card.card, horizon)
        quality += horizon * (worth - _USUAL_CARD)
        if (house := _house(card)) in houses:
            houses[house] += pool.odds * (0.7 + 0.6 * worth)
    most = max(houses.values())
    best = most + _SPREAD * log(sum([exp((worth - most) / _SPREAD) for worth in houses.values()]))
    return {
        "best house": best,
        "best house early": best * horizon,
        "mean house": sum(houses.values()) / len(houses),
        "best fight": max(fights.values(), default=0),
        "hand quality": quality * pool.odds,
        "deck quality": quality * (1 - pool.odds) / 4,
    }


def _board(scene: Scene, side: SideView, valuation: Valuation) -> Features:
    line, horizon = side.battleline, scene.horizon
    creatures = sum(map(valuation.worth_in_play, line))
    artifacts = sum(map(valuation.worth_in_play, side.artifacts))
    texts, exposed = (
        sum([valuation.printed_worth(card.card) for card in cards]) for cards in (line, unguarded(line))
    )
    gap, held = amber_to_win(scene.own) - amber_to_win(scene.enemy), sum([card.amber for card in line])
    frail = weak = counters = under = 0.0
    for card in line:
        health = max(card.power + card.armor - card.damage, 0)
        frail += card.amber / (1 + health / 3 + card.warded + ("elusive" in card.keywords))
        weak += health <= 1
    for card in line + side.artifacts:
        counters += len(card.counters) - ("power" in card.counters)
        under += len(card.under)
    return {
        "creatures late": (1 - horizon) * creatures,
        "artifacts late": (1 - horizon) * artifacts,
        "artifacts midway": horizon * (1 - horizon) * artifacts,
        "creatures in a close race": horizon * creatures * max(1 - abs(gap) / KEY_COST, 0),
        "guarded": horizon * (texts - exposed),
        "weaklings": horizon * weak,
        "throng": horizon * max(len(line) - 7, 0),
        "amber on the frail": frail,
        "amber held late": (1 - horizon) * held,
        "counters": min(counters, 3),
        "cards under": min(under, 4),
        "some archives": min(len(side.archives), 2),
        "chains late": (1 - horizon) * min(side.chains, 4),
        "haunted": len(side.discard) >= 10,
    }


def _threats(moves: Moves, pool: _Pool, forecasts: Forecasts) -> Features:
    """What the opponent's cards may do on this board beyond the usual, and the odds that they stop a key.

    The `moves` are the opponent's.
    """
    scene = moves.scene
    victim = scene.enemy
    last, check = keys_needed(victim) == 1, victim.amber >= victim.key_cost
    # For each house, the odds of each amount of æmber that it takes or adds to the key's cost.
    denials = {house: {0.0: 1.0} for house in scene.own.houses}
    for card in scene.own.battleline + scene.own.artifacts if check else ():
        profile, house = profile_of(card.card), _house(card)
        if profile.controls_amber and not (profile.plain or card.exhausted) and house in denials:
            moves.use_best(forecast := _forecast_for(card, scene), card)
            denials[house] = _with_denial(denials[house], forecast.taken + forecast.tax, 1)
    surplus = 0.0
    for card in pool.cards:
        more, denied = _if_played(card, moves, forecasts)
        surplus += pool.odds * more
        if check and denied > 0 and (house := _house(card)) in denials:
            denials[house] = _with_denial(denials[house], denied, pool.odds)
    safe = float(check)
    for amounts in denials.values():
        safe *= sum(
            [odds for denied, odds in amounts.items() if victim.amber - denied > victim.key_cost - 0.7]
        )
    return {
        "threats": surplus,
        "threats late": surplus * (1 - scene.horizon),
        "safe check": safe,
        "safe check with keys": safe * len(victim.keys),
        "safe last check": safe * last,
        "safe last check against last key": safe * last * (keys_needed(scene.own) == 1),
    }


def _if_played(card: CardView, moves: Moves, forecasts: Forecasts) -> tuple[float, float]:
    """How much more than is typical the card would give on this board, and the æmber that it would deny."""
    profile = profile_of(card.card)
    varies = "play" in profile.effects and (profile.swing > _LEAST_SWING or profile.controls_amber)
    if not varies:
        return 0, card.icons.count("capture")
    own, enemy = moves.scene.own, moves.scene.enemy
    pools = (own.amber, enemy.amber) if profile.controls_amber or "capture" in card.icons else ()
    key = profile, card.icons, moves.scene.player, len(own.battleline), len(enemy.battleline), pools
    if key not in forecasts:
        moves.play(forecast := _forecast_for(card, moves.scene), card, profile)
        worth = min(max(forecast.worth + forecast.gained + forecast.taken, 0), _MOST_WORTH)
        forecasts[key] = worth - profile.habits.played, forecast.taken + forecast.tax
    return forecasts[key]


def _forecast_for(card: CardView, scene: Scene) -> Forecast:
    """A forecast in a turn of the card's house."""
    forecast = Forecast(scene, card)
    forecast.house = _house(card)
    return forecast


def _with_denial(amounts: dict[float, float], denied: float, odds: float) -> dict[float, float]:
    """The odds of each amount, once there is one more card that denies so much with these odds."""
    after = {amount: before * (1 - odds) for amount, before in amounts.items()}
    for amount, before in amounts.items():
        more = round(2 * (amount + denied)) / 2
        after[more] = after.get(more, 0) + before * odds
    return after


def _house(card: CardView) -> str:
    return card.houses[0] if card.houses else ""
