"""What constant and triggered abilities give: in a round of turns, or in what is left of this turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.simulation.bots.guessing import Group, share_passing
from keyforge_rules.simulation.bots.impacts import impact_of
from keyforge_rules.simulation.bots.scene import KEY_COST

if TYPE_CHECKING:
    from keyforge_rules.simulation.bots.forecast import Forecast

UNKNOWN_EFFECT = 0.3  # designers give cards abilities that help
_NO_KEY = 99
# How often an act happens on one side in a round.
_RATES = dict.fromkeys(("start turn", "end turn", "start step", "end step", "choose house"), 1.0)
_RATES |= dict.fromkeys(("destroy", "damage", "leave play", "enter discard", "finish action"), 0.9)
_RATES |= dict.fromkeys(("gain", "add to pool", "use", "ready", "exhaust"), 1.8)
_RATES |= {"play": 2.8, "draw": 3.0, "enter play": 1.6, "resolve icon": 1.3, "reap": 1.2}
_RATES |= {"fight": 0.45, "discard": 0.5, "make token": 0.6}
_SELDOM = 0.25
_TYPES_PLAYED = {"creature": 0.45, "action": 0.38, "artifact": 0.12, "upgrade": 0.05}
_ONE_CARD = 0.3  # of the acts on its side
# What it costs a player to be kept from one act, or spared it.
_FORBIDDEN = {"play": 0.8, "use": 0.7, "reap": 0.6, "fight": 0.5, "ready": 0.6, "steal": 1.5, "forge": 8.0}
_FORBIDDEN |= {"gain": 0.9, "draw": 0.4, "damage": -0.5, "destroy": -1.0, "leave play": -1.0, "stun": -0.5}
_ENTERING = {"ready": 0.9, "stunned": -0.5, "enraged": -0.3, "warded": 0.5}
_CARD_PLAYED = 1.5
_ROUNDS_FOR_GOOD = 2.0  # how long an effect without an end is reckoned to matter


def add_lasting(forecast: Forecast, effect: fx.Lasting, odds: float) -> None:
    """Count in a lasting effect. Æmber that it moves in a later turn has no say in who is in check now."""
    span = effect.duration.span
    for ability in effect.abilities:
        if span == "this turn":
            add_constant(forecast, ability, odds, now=True, once=effect.once)
        elif not _add_at_next_forging(forecast, ability, odds):
            rounds = 1 if "next turn" in span else _ROUNDS_FOR_GOOD
            worth = odds * rounds * worth_in_a_round(forecast, ability, once=effect.once)
            forecast.worth += worth
            forecast.later += worth


def worth_in_a_round(forecast: Forecast, ability: fx.Ability, *, once: bool = False) -> float:
    """What the ability gives in a round, without counting it in."""
    tally, before = forecast.tally(), _plain_total(forecast)
    add_constant(forecast, ability, 1, now=False, once=once)
    after = _plain_total(forecast)
    forecast.go_back(tally)
    return after - before


def worth_of_answer(forecast: Forecast, ability: fx.Triggered | fx.Replacement | fx.Cost, side: int) -> float:
    """What the ability gives for one act on this side, without counting it in."""
    tally, before = forecast.tally(), _plain_total(forecast)
    _add_answer(forecast, ability, side, 1)
    after = _plain_total(forecast)
    forecast.go_back(tally)
    return after - before


def _plain_total(forecast: Forecast) -> float:
    return forecast.worth + forecast.gained + forecast.taken


def _add_at_next_forging(forecast: Forecast, ability: fx.Ability, odds: float) -> bool:
    """Count in an ability that is about the opponent's next key, if it is one."""
    enemy, side = 1 - forecast.scene.player, forecast.scene.enemy
    if isinstance(ability, fx.KeyCost) and enemy in forecast.players(ability.player):
        forecast.tax += odds * forecast.amount(ability.amount)
    elif isinstance(ability, fx.SkipStep) and ability.step == "forge a key":
        forecast.tax += odds * _NO_KEY * (enemy in forecast.players(ability.player))
    elif not (
        isinstance(ability, fx.Cannot | fx.Triggered)
        and "forge" in ability.event.acts
        and enemy in sides_of(ability.event, forecast)
    ):
        return False
    elif isinstance(ability, fx.Cannot):
        forecast.tax += odds * _NO_KEY
    elif forecast.pools[enemy] >= side.key_cost:
        forecast.pools[enemy] -= side.key_cost
        worth = worth_of_answer(forecast, ability, enemy)
        forecast.pools[enemy] += side.key_cost
        forecast.worth += odds * worth
    return True


def add_constant(forecast: Forecast, ability: fx.Ability, odds: float, *, now: bool, once: bool) -> None:
    """Count in what the ability gives in a round, or if `now` in the rest of this turn."""
    match ability:
        case fx.Must() | fx.Cannot() if "choose house" in ability.event.acts:
            for side in sides_of(ability.event, forecast):
                forecast.worth -= (
                    odds * forecast.scene.sign(side) * _cost_of_house_rule(forecast, ability, side)
                )
        case fx.Triggered() | fx.Replacement() | fx.Cost() | fx.Cannot() | fx.Limit() | fx.Entering():
            for side in sides_of(ability.event, forecast):
                times = _still_to_come(ability.event, side, forecast) if now else _rate(ability.event)
                most = 1 if once else getattr(ability, "per_turn", None) or 5
                if times:
                    _add_for_acts(forecast, ability, side, odds * min(times, most))
        case fx.Allow() if now and "play" in ability.acts:
            forecast.worth += odds * _CARD_PLAYED * _plays_allowed(forecast, ability)
        case fx.Allow() if now:
            group = forecast.cards(ability.cards)
            group = group._replace(picks=forecast.amount(ability.count)) if ability.count else group
            forecast.affect(group, impact_of(ability, forecast), odds)
        case fx.Allow():
            forecast.give(ability.player, odds * 0.6)
        case fx.Modify():
            forecast.affect(forecast.cards(ability.cards), impact_of(ability, forecast), odds)
        case fx.While():
            holds = forecast.odds(ability.condition)
            for inner in ability.abilities:
                add_constant(forecast, inner, odds * holds, now=now, once=once)
        case fx.Standing():
            forecast.add(ability.effect, odds * 0.5 * forecast.odds(ability.condition))
        case fx.KeyCost():
            forecast.give(ability.player, odds * -0.25 * min(forecast.amount(ability.amount), KEY_COST))
        case fx.HandSize():
            forecast.give(ability.player, odds * 0.4 * forecast.amount(ability.amount))
        case fx.SkipStep():
            forecast.give(ability.player, odds * -2.5)
        case fx.ExtraKeys():
            forecast.give(ability.player, odds * (0.1 if ability.what == "step" else -2.5))
        case fx.Must():
            forecast.worth -= odds * 0.3 * sum(map(forecast.scene.sign, sides_of(ability.event, forecast)))
        case _:
            forecast.worth += odds * UNKNOWN_EFFECT / 2


def _add_for_acts(forecast: Forecast, ability: fx.Ability, side: int, times: float) -> None:
    """Count in an ability that is about an act, which happens so many `times` on this side."""
    sign = forecast.scene.sign(side)
    if isinstance(ability, fx.Triggered | fx.Replacement | fx.Cost):
        _add_answer(forecast, ability, side, times)
    elif isinstance(ability, fx.Cannot):
        act = ability.event.acts[0]
        wastes_cards = act == "play" and side == forecast.you  # an opponent chooses another house
        forecast.worth -= sign * times * (_CARD_PLAYED if wastes_cards else _FORBIDDEN.get(act, 0.3))
    elif isinstance(ability, fx.Limit):
        forecast.worth -= sign * max(times - ability.most + 0.2, 0.1) * 0.8
    elif isinstance(ability, fx.Entering):
        forecast.worth += sign * times * sum([_ENTERING[state] for state in ability.states])


def _add_answer(
    forecast: Forecast, ability: fx.Triggered | fx.Replacement | fx.Cost, side: int, times: float
) -> None:
    event, you = ability.event, forecast.you
    act, line = event.acts[0], forecast.scene.sides[side].battleline
    forecast.named_players[event.label] = (side,)
    forecast.amounts[event.label] = KEY_COST if act == "forge" else 1
    if not isinstance(event.cards, fx.This | fx.Host):
        forecast.groups[event.label] = Group(line[-1:])
    elif forecast.this:
        forecast.groups[event.label] = Group([forecast.this])
    if isinstance(ability, fx.Replacement) and not ability.also:
        if act not in ("gain", "add to pool"):  # most guard a card, or only say where it goes
            forecast.worth += times * UNKNOWN_EFFECT * (act != "leave archives")
            return
        forecast.pools[side] -= times * (not isinstance(ability.effect, fx.Capture))
    forecast.you = side if isinstance(ability, fx.Cost) else you
    forecast.add(ability.effect, times)
    forecast.you = you


def _cost_of_house_rule(forecast: Forecast, ability: fx.Must | fx.Cannot, side: int) -> float:
    house = forecast.value(ability.event.values)
    if house is None:
        return (1.4 if side != forecast.you else 2.0) if isinstance(ability, fx.Must) else 0.6
    ready = sum([house in card.houses for card in forecast.scene.sides[side].battleline])
    if house not in forecast.scene.sides[side].houses:
        return 0
    return max(1.9 - 0.6 * ready, 0.1 - 0.01 * ready) if isinstance(ability, fx.Must) else 0.5 + 0.4 * ready


def _plays_allowed(forecast: Forecast, ability: fx.Allow) -> float:
    cards = ability.cards
    if isinstance(cards, fx.Each) and not cards.zones:
        others = [card for card in forecast.scene.hand if forecast.house not in card.houses]
        size = forecast.narrowed(Group(others), cards.where).size
    else:
        size = forecast.cards(cards).size
    return min(size, forecast.amount(ability.count) if ability.count else 3)


def sides_of(event: fx.Event, forecast: Forecast) -> tuple[int, ...]:
    """The players on whose sides the event can happen."""
    if event.player is not None:
        return forecast.players(event.player)
    if event.victim is not None:
        return tuple([1 - player for player in forecast.players(event.victim)])
    if isinstance(event.cards, fx.This | fx.Host):
        return (forecast.you,)
    for test in event.cards.where if isinstance(event.cards, fx.Each) else ():
        if isinstance(test, fx.ControlledBy):
            return forecast.players(test.player)
        if isinstance(test, fx.Beside):
            return (forecast.you,)
    return (1 - forecast.you,) if isinstance(event.other, fx.This | fx.Host) else (0, 1)


def share_of(event: fx.Event, *, types: bool = True) -> float:
    """The share of its acts on one side that fit the event; without `types`, of those with a fitting type."""
    act, share = event.acts[0], 1.0
    for detail in (event.other, event.values, event.cause, event.where, event.nth, event.icon, event.flank):
        share *= 1 if detail is None or detail == "reap" else 0.4
    if isinstance(event.cards, fx.This) and act in ("play", "enter play", "discard"):
        return 0  # that is over once the card is in play
    if not isinstance(event.cards, fx.Each):
        return share if event.cards is None else share * _ONE_CARD
    for test in event.cards.where:
        if isinstance(test, fx.OfType):
            usual = _TYPES_PLAYED[test.type] if act == "play" else 0.9 if test.type == "creature" else 0.2
            share *= usual if types else 1
        elif not isinstance(test, fx.ControlledBy) and test != _ANOTHER:
            share *= share_passing(test)
    return share


_ANOTHER = fx.Non(filters=(fx.Among(cards=fx.THIS),))


def _rate(event: fx.Event) -> float:
    return sum([_RATES.get(act, _SELDOM) for act in event.acts[:2]]) * share_of(event)


def _still_to_come(event: fx.Event, side: int, forecast: Forecast) -> float:
    """How often the event may yet happen on this side in this turn."""
    scene, act = forecast.scene, "reap" if event.cause == "reap" else event.acts[0]
    if act in ("end turn", "end step", "start step"):
        return side == scene.player
    cards = scene.hand if act in ("play", "enter play") else scene.own.battleline
    cards = [card for card in cards if forecast.house in card.houses and forecast.is_ready(card)]
    if act in ("destroy", "damage", "fight"):
        return 0.5 * min(len(cards), len(scene.enemy.battleline)) * (act != "fight" or side == scene.player)
    if side != scene.player:
        return 0
    if act not in ("play", "enter play", "reap", "use"):
        return 0.5 * _rate(event)
    tests = event.cards.where if isinstance(event.cards, fx.Each) else ()
    return 0.9 * forecast.narrowed(Group(cards), tests).size
