"""Choosing a house, by forecasting a whole turn of it.

Forecasts are rough, and miss what cards do for each other. So their parts are weighed, and each kind of AST
node corrected for, by weights fitted to what such turns came to when they were played out.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.moves import Moves, is_plain
from keyforge_rules.simulation.bots.phases import Phase
from keyforge_rules.simulation.bots.profiles import Profile, profile_of
from keyforge_rules.simulation.bots.scene import keys_needed
from keyforge_rules.simulation.bots.valuation import Features

_GREAT = 3.0  # a forecast of more than this seldom comes true in full
# A house at a glance, in the proportions that best foretell its forecast:
_NEAR = 0.8
_PLAYED = 0.32  # of what a card typically gives
_ICON = 0.25
_CYCLING = 0.6  # a card from the hand makes room for another
_ABILITY = 0.45  # of what a use typically gives, beside the æmber of a reap
_HOPE = 0.4  # in a card that may stop a key, and in each point of a card's swing


class Prospect(NamedTuple):
    """A turn of one house: its `features`, and the `abilities` that it sets off, as cards and timings."""

    features: Features
    abilities: list[tuple[Profile, str]]


def likely_houses(houses: Sequence[str], moves: Moves) -> list[str]:
    """Those worth a forecast: each that may come near to what the cards of the best typically give."""
    scene, hand_worth = moves.scene, moves.valuation.hand_worth
    own, check = scene.own, scene.enemy.amber >= scene.enemy.key_cost
    if (check and keys_needed(scene.enemy) == 1) or scene.view.turn == 1:
        return list(houses)
    typical, luck = dict.fromkeys(houses, 0.0), dict.fromkeys(houses, 0.0)
    archives = len(own.hand)
    table = archives + len(own.archives)
    for index, card in enumerate((*own.hand, *own.archives, *own.battleline, *own.artifacts)):
        if card is None or card.exhausted or not card.houses or (house := card.houses[0]) not in typical:
            continue
        profile, reaps = profile_of(card.card), card.type == "creature"
        stops = _HOPE * (check and profile.controls_amber)
        if index < table:
            worth = _PLAYED * hand_worth(card.card, scene.horizon) + _ICON * len(card.icons)
            worth += _CYCLING * (index < archives)
        else:
            worth = _ABILITY if card.stunned else reaps + _ABILITY * (profile.habits.used - reaps)
        typical[house] += worth + stops
        luck[house] += _HOPE * profile.swing + stops
    least = max(typical.values()) - _NEAR
    return [house for house in houses if typical[house] + luck[house] > least]


def house_worth(house: str, moves: Moves) -> float:
    """What the position would be worth after a turn of this house, less a sum that all houses share."""
    features, abilities = prospect_of(house, moves)
    valuation = moves.valuation
    return valuation.weigh(features) + sum(starmap(valuation.correction, abilities))


def prospect_of(house: str, moves: Moves) -> Prospect:
    """The forecast of playing and using all the cards of this house."""
    scene, valuation = moves.scene, moves.valuation
    archived = [card for card in scene.own.archives if card is not None and house in card.houses]
    playable = [card for card in scene.hand if house in card.houses]
    if scene.view.turn == 1 and playable:  # SETUP-5
        playable = [max(playable, key=moves.gain_by_playing)]
    turn = _HouseTurn(house, moves)
    plays = [(profile_of(card.card), card) for card in playable + archived]
    plays.sort(key=lambda play: play[0].phases["play"])
    last = [play for play in plays if play[0].phases["play"] > Phase.USE]
    for profile, card in plays[: len(plays) - len(last)]:
        turn.play(card, profile)
    by_plays = turn.forecast.worth
    for card in scene.own.battleline + scene.own.artifacts:
        if house in card.houses and not card.exhausted:
            turn.use(card)
    by_uses = turn.forecast.worth - by_plays
    for profile, card in last:
        turn.play(card, profile)

    forecast, fights, gone = turn.forecast, sorted(turn.fights), [card.id for card in playable]
    gained, taken, late = forecast.gained, forecast.taken, 1 - scene.horizon
    features = {
        "house race": valuation.race(scene, gained, taken, forecast.tax),
        "house keeping": valuation.keeping(scene, [card for card in scene.hand if card.id not in gone]),
        "house gained": gained,
        "house taken": taken,
        "house board": turn.board,
        "house play effects": forecast.worth - by_uses,
        "house use effects": by_uses,
        "house best fight": fights.pop() if fights else 0,
        "house other fights": sum(fights),
        "house cards": len(playable),
        "house plays": turn.plays,
        "house creatures": turn.creatures,
        "house uses": turn.uses,
        "house archived": len(archived),
        "house archives": len(scene.own.archives) * bool(archived),
        "house answers": turn.answered,
        "house cards early": len(playable) * scene.horizon,
        "house typical": sum([valuation.hand_worth(card.card, scene.horizon) for card in playable]),
        "house great effects": max(forecast.worth - by_uses - _GREAT, 0),
        "house effects late": late * (forecast.worth - by_uses),
        "house gained late": late * gained,
        "house taken late": late * taken,
    }
    return Prospect(features, turn.abilities)


class _HouseTurn:
    """One turn as it is forecast, move by move.

    `board` is the worth of the cards that it leaves in play, `answered` what triggers give for its moves,
    and `fights` are the gains of the plain creatures that would do better to fight than to reap.
    """

    def __init__(self, house: str, moves: Moves) -> None:
        self.moves, self.forecast = moves, Forecast(moves.scene, None)
        self.forecast.house = house
        self.answers = moves.scene.answers
        self.abilities: list[tuple[Profile, str]] = []
        self.fights: list[float] = []
        self.board = self.answered = 0.0
        self.plays = self.creatures = self.uses = 0

    def play(self, card: CardView, profile: Profile) -> None:
        """Count in the card, unless it is better discarded."""
        moves, forecast = self.moves, self.forecast
        stays = moves.staying(forecast, card, profile)
        if "play" in profile.sure:
            moves.play(forecast, card, profile)
        else:
            tally, before = forecast.tally(), forecast.total
            moves.play(forecast, card, profile)
            if forecast.total + stays < before:
                forecast.go_back(tally)
                return
        self.plays += 1
        self.creatures += card.type == "creature"
        self.board += stays
        if self.answers:
            self.answered += self.answers.get((f"play {card.type}", True), 0)
        if more := profile.answers["stay"]:
            self.answers = {**self.answers, **{act: self.answers.get(act, 0) + more[act] for act in more}}
        if "play" in profile.effects:
            self.abilities.append((profile, "play"))

    def use(self, card: CardView) -> None:
        """Count in the card's best use."""
        scene, forecast = self.moves.scene, self.forecast
        if is_plain(card):
            self.uses += 1
            self.answered += self.answers.get(("reap", True), 0)
            forecast.pools[scene.player] += 1
            forecast.spent += (card.id,)
            if (gain := scene.best_kill(card) - 1) > 0:
                self.fights.append(gain)
        elif way := self.moves.use_best(forecast, card):
            self.uses += 1
            self.abilities.append((profile_of(card.card), way))
