"""Choosing a house, by forecasting a whole turn of it.

Forecasts are rough, and miss what cards do for each other. So their parts are weighed, and each kind of AST
node corrected for, by weights fitted to what such turns came to when they were played out.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.moves import Moves, is_plain
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import Scene
from keyforge_rules.simulation.bots.valuation import Features

_FEWER_CARDS = 1.45


class Prospect(NamedTuple):
    """A turn of one house: its `features`, and the `abilities` that it sets off, as cards and timings."""

    features: Features
    abilities: list[tuple[Card, str]]


def likely_houses(houses: Sequence[str], scene: Scene) -> list[str]:
    """Those that are worth a forecast: all if the opponent is in check, else those with about most cards."""
    if scene.enemy.amber >= scene.enemy.key_cost:
        return list(houses)
    sizes = dict.fromkeys(houses, 0.0)
    own = scene.own
    for cards, weight in (
        (scene.hand, 1.0),
        (own.archives, 0.7),
        (own.battleline, 0.7),
        (own.artifacts, 0.3),
    ):
        for card in cards:
            for house in card.houses if card else ():
                sizes[house] = sizes.get(house, 0) + weight
    most = max([sizes[house] for house in houses])
    return [house for house in houses if sizes[house] > most - _FEWER_CARDS]


def house_worth(house: str, moves: Moves) -> float:
    """What the position would be worth after a turn of this house, less a sum that all houses share."""
    features, abilities = prospect_of(house, moves)
    valuation = moves.valuation
    return valuation.weigh(features) + sum([valuation.correction(card, timing) for card, timing in abilities])


def prospect_of(house: str, moves: Moves) -> Prospect:
    """The forecast of playing and using all the cards of this house."""
    scene, valuation = moves.scene, moves.valuation
    archived = [card for card in scene.own.archives if card is not None and house in card.houses]
    playable = [card for card in scene.hand if house in card.houses]
    if scene.view.turn == 1 and playable:  # SETUP-5
        playable = [max(playable, key=moves.gain_by_playing)]
    kept = [card for card in scene.hand if all(card is not other for other in playable)]
    plays = [(card, moves.playing(card), moves.staying(card)) for card in playable + archived]
    plays = [(card, forecast, stays) for card, forecast, stays in plays if forecast.total + stays > 0]

    in_play = scene.own.battleline + scene.own.artifacts
    ready = [card for card in in_play if house in card.houses and not card.exhausted]
    fights = sorted([scene.best_fight(card) - 1 for card in ready if is_plain(card)], reverse=True)
    uses = [(card, *moves.best_use(card)) for card in ready if not is_plain(card)]
    uses = [(card, way, forecast) for card, way, forecast in uses if forecast.total > 0]

    forecasts = [forecast for _, forecast, _ in plays] + [forecast for _, _, forecast in uses]
    gained = len(fights) + sum([forecast.gained for forecast in forecasts])
    taken = sum([forecast.taken for forecast in forecasts])
    creatures = sum([card.type == "creature" for card, _, _ in plays])
    features = {
        "house race": valuation.race(scene, gained, taken, sum([forecast.tax for forecast in forecasts])),
        "house keeping": valuation.keeping(scene, kept),
        "house gained": gained,
        "house taken": taken,
        "house board": sum([stays for _, _, stays in plays]),
        "house play effects": sum([forecast.worth for _, forecast, _ in plays]),
        "house use effects": sum([forecast.worth for _, _, forecast in uses]),
        "house best effect": max([forecast.worth for forecast in forecasts], default=0),
        "house best fight": max(fights[0], 0) if fights else 0,
        "house other fights": sum([fight for fight in fights[1:] if fight > 0]),
        "house plays": len(plays),
        "house creatures": creatures,
        "house uses": len(fights) + len(uses),
        "house archived": len(archived),
        "house archives": len(scene.own.archives) * bool(archived),
        "house friends for effects": creatures
        * sum([card.type in ("action", "upgrade") for card, _, _ in plays]),
        "house answered plays": len(plays) * _answering(in_play, "play"),
        "house answered reaps": len(fights) * _answering(in_play, "reap"),
    }
    abilities = [(card.card, "play") for card, _, _ in plays] + [(card.card, way) for card, way, _ in uses]
    return Prospect(features, abilities)


def _answering(cards: tuple[CardView, ...], act: str) -> float:
    return sum([profile_of(card.card).answers.get(act, 0) for card in cards])
