"""What an effect would do for the player who resolves it, guessed from its AST and the scene."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.guessing import Group, Guess
from keyforge_rules.simulation.bots.impacts import HELD_AMBER, TOKEN, destination_of, impact_of
from keyforge_rules.simulation.bots.scene import Scene, is_lethal, keys_needed

WIN = 100.0
CHAIN = -0.55
_KEY = 7.5  # a key is worth its cost, and the turn that it saves
_DRAW = 0.65
_UNKNOWN_EFFECT = 0.3  # designers give cards abilities that help
_FLAT = {
    "extra_turn": 6.0,
    "end_turn": -2.0,
    "raise_tide": 0.5,
    "unforge": -6.0,
    "refill": 1.0,
    "shuffle": 0.0,
}
# What it is worth to a card's owner that it leaves one pile, and that it comes to another.
_LEAVING = {"hand": -0.1, "archives": -0.5, "discard": -0.05, "deck": -0.05}
_ARRIVING = {"hand": 0.8, "archives": 0.9, "deck": 0.1, "play": 1.8, "under": 0.3, "grafted": 0.3}
_HAND_LOST = -0.5  # for the player who is not about to refill it
_NO_KEY = 99


class Forecast(Guess):
    """Adds up effects. Beside the æmber in `pools`, it keeps the `tax` on the opponent's next key, and the
    `worth` of everything else.
    """

    def __init__(self, scene: Scene, this: CardView | None, chosen: str | int | None = None) -> None:
        super().__init__(scene, this, chosen)
        self.worth = self.tax = 0.0

    @property
    def gained(self) -> float:
        """The æmber that the player has more."""
        return self.pools[self.you] - self.scene.own.amber

    @property
    def taken(self) -> float:
        """The æmber that the opponent has less."""
        return self.scene.enemy.amber - self.pools[1 - self.you]

    @property
    def total(self) -> float:
        """All of it as one number, with no regard to check."""
        return self.worth + self.gained + self.taken + 0.2 * min(self.tax, 4)

    def add(self, effect: fx.Effect, odds: float = 1) -> Forecast:
        """Count the effect in, so many times over."""
        if odds:
            _FORECASTS.get(type(effect), Forecast._any_other)(self, effect, odds)
        elif effect.label is not None:
            self.amounts[effect.label] = 0
        return self

    def _any_other(self, effect: fx.Effect, odds: float) -> None:
        if isinstance(effect, fx.CardVerb):
            self._card_verb(effect, odds)
        elif effect.kind in _FLAT and isinstance(effect, fx.PlayerVerb):
            self._give(effect.player, odds * _FLAT[effect.kind])
        elif inner := [child for child in effect.children() if isinstance(child, fx.Effect)]:
            for child in inner:
                self.add(child, odds)
        else:
            self.worth += odds * _UNKNOWN_EFFECT

    def _give(self, player: fx.Player, worth: float) -> None:
        self.worth += worth * sum(map(self.scene.sign, self.players(player, harmful=worth < 0)))

    # Effects made of others

    def _sequence(self, effect: fx.Sequence, odds: float) -> None:
        for part in effect.effects:
            self.add(part, odds)

    def _if(self, effect: fx.If, odds: float) -> None:
        holds = self.odds(effect.condition)
        self.add(effect.then, odds * holds)
        if effect.otherwise is not None:
            self.add(effect.otherwise, odds * (1 - holds))

    def _may(self, effect: fx.May, odds: float) -> None:
        if effect.label is not None or effect.effect.label is not None:  # later text may reward it
            self.add(effect.effect, odds)
            self.amounts[effect.label] = self.amounts.get(effect.effect.label, 1)
        elif self._trial(effect.effect) > 0:
            self.add(effect.effect, odds)

    def _choose_one(self, effect: fx.ChooseOne, odds: float) -> None:
        self.add(max(effect.options, key=self._trial), odds)

    def _trial(self, effect: fx.Effect) -> float:
        """What the effect would add to the total, without adding it."""
        kept, before = (self.worth, self.tax, self.pools[:]), self.total
        after = self.add(effect).total
        self.worth, self.tax, self.pools = kept
        return after - before

    def _choose(self, effect: fx.Choose, odds: float) -> None:
        if isinstance(effect.what, fx.Cards):
            self.cards(effect.what)
        elif isinstance(effect.what, fx.Player):
            self.players(effect.what)

    def _times(self, effect: fx.Times, odds: float) -> None:
        self.add(effect.effect, odds * self.amount(effect.count))

    def _for_each(self, effect: fx.ForEach, odds: float) -> None:
        over = effect.over
        if isinstance(over, fx.Player):
            for player in self.players(over):
                self.named_players[over.label] = (player,)
                self.add(effect.effect, odds)
        elif isinstance(over, fx.Cards) and (group := self.cards(over)).picks is None and not group.stored:
            for card in list(group.cards):
                self.groups[over.label] = Group([card])
                self.add(effect.effect, odds * group.share)
        else:
            self.add(
                effect.effect, odds * (min(self.cards(over).size, 3) if isinstance(over, fx.Cards) else 2)
            )

    # Æmber and keys

    def _gain(self, effect: fx.Gain, odds: float) -> None:
        for player in self.players(effect.player, harmful=False):
            self.named_players[effect.player.label] = (player,)
            self.pools[player] += odds * self.amount(effect.amount)

    def _take(self, player: int, effect: fx.Lose | fx.Steal | fx.Pay | fx.Capture, odds: float) -> float:
        pool = self.pools[player]
        taken = min(min(self.amount(effect.amount, pool), pool) * odds, pool)
        self.pools[player] -= taken
        self.amounts[effect.label] = taken
        return taken

    def _lose(self, effect: fx.Lose, odds: float) -> None:
        for player in self.players(effect.player):
            self.named_players[effect.player.label] = (player,)
            self._take(player, effect, odds)

    def _hand_over(self, effect: fx.Steal | fx.Pay, odds: float) -> None:
        steals = isinstance(effect, fx.Steal)
        for player in self.players(effect.player, harmful=not steals):
            taken = self._take(player ^ steals, effect, odds)
            self.pools[1 - (player ^ steals)] += taken

    def _capture(self, effect: fx.Capture, odds: float) -> None:
        group = self.cards(effect.cards)
        holders = [card.controller for card in group.cards]
        holder = self.you if self.you in holders or not holders else 1 - self.you
        times = min(group.size, 1) if effect.divided else group.size
        for source in (1 - holder,) if effect.source is None else self.players(effect.source):
            taken = self._take(source, effect, odds * times)
            self.worth -= self.scene.sign(holder) * taken * HELD_AMBER * self.scene.horizon

    def _move_counters(self, effect: fx.MoveCounters, odds: float) -> None:
        if effect.counter != "amber" or not isinstance(effect.source, fx.Cards):
            self.worth += odds * _UNKNOWN_EFFECT
            return
        group = self.cards(effect.source)
        held = sorted([min(self.amount(effect.amount, card.amber), card.amber) for card in group.cards])
        moved = odds * sum(held if group.picks is None else held[-1:])
        if isinstance(effect.to, fx.Player):
            self.pools[self.players(effect.to, harmful=False)[0]] += moved
        self.worth += HELD_AMBER * moved

    def _win(self, effect: fx.Win, odds: float) -> None:
        self.worth += (
            odds * (_KEY if self.scene.typical else WIN / 2) * (1 if effect.player == fx.YOU else -1)
        )

    def _forge(self, effect: fx.Forge, odds: float) -> None:
        scene = self.scene
        cost = scene.own.key_cost + self.amount(effect.extra) - self.amount(effect.reduction)
        cost = 0 if effect.free else max(cost, effect.least)
        if scene.typical:
            self.worth += odds * min(max(_KEY + 1 - cost, 0.5), 3)
        elif self.you in self.players(effect.player) and self.pools[self.you] >= cost:
            self.pools[self.you] -= odds * cost
            self.worth += odds * (WIN / 2 if keys_needed(scene.own) == 1 else _KEY)

    def _draw(self, effect: fx.Draw, odds: float) -> None:
        self._give(effect.player, odds * _DRAW * min(self.amount(effect.amount), 6))

    def _gain_chains(self, effect: fx.GainChains, odds: float) -> None:
        self._give(effect.player, odds * CHAIN * self.scene.horizon * self.amount(effect.amount))

    def _make_token(self, effect: fx.MakeToken, odds: float) -> None:
        self._give(effect.player, odds * TOKEN * self.scene.horizon * self.amount(effect.amount))

    # Cards

    def _card_verb(self, verb: fx.CardVerb, odds: float) -> None:
        done = 0.0
        parts = verb.cards.parts if isinstance(verb.cards, fx.Together) else (verb.cards,)
        for part in (*parts, verb.other) if isinstance(verb, fx.Swap) and verb.other else parts:
            group = self.cards(part)
            done += group.size
            if group.stored:
                self._move_stored(verb, group, odds)
            if group.cards:
                self._affect(verb, part, group, odds)
        self.amounts[verb.label] = done
        self.readied = self.readied or isinstance(verb, fx.Ready)

    def _affect(self, verb: fx.CardVerb, selector: fx.Cards, group: Group, odds: float) -> None:
        impact, you = impact_of(verb, self), self.you
        gains = [(impact(card) if card.controller == you else -impact(card), card) for card in group.cards]
        share = group.share
        if group.picks is not None:
            gains.sort(key=lambda pair: -pair[0])
            gains = [pair for pair in gains[: round(group.picks)] if pair[0] > 0 or not group.optional]
            share = min(share * len(group.cards), 1)
        elif getattr(verb, "divided", None):
            gains = [max(gains, key=lambda pair: pair[0])]
        self.worth += odds * share * sum([gain for gain, _ in gains])
        cards = [card for _, card in gains]
        # "Ready and use a creature" is aimed by its second verb.
        picked = group if isinstance(verb, fx.Ready) else Group(cards, (), share)
        self.groups[verb.label] = self.groups[selector.label] = picked
        if isinstance(verb, fx.DealDamage):
            damage = self.amount(verb.amount)
            self.destroyed = [card for card in cards if is_lethal(card, damage)]
        elif isinstance(verb, fx.Destroy):
            self.destroyed = cards

    def _move_stored(self, verb: fx.CardVerb, group: Group, odds: float) -> None:
        to = destination_of(verb)
        if to is None:
            self.groups[verb.label] = group
            return
        gains = []
        self.groups[verb.label] = Group(
            stored=[(to, player, min(group.size, 2)) for _, player, _ in group.stored[:1]]
        )
        for pile, player, count in group.stored:
            worth = _ARRIVING.get(to, 0) + _LEAVING.get(pile, 0)
            if player != self.you:
                worth = _ARRIVING["play"] if to == "play" else -worth - _HAND_LOST * (pile == "hand")
            gains.append(worth * min(count, 5 if group.picks is None else min(group.picks, 5)))
        self.worth += odds * (sum(gains) if group.picks is None else max(gains))

    # Lasting effects

    def _lasting(self, effect: fx.Lasting, odds: float) -> None:
        for ability in effect.abilities:
            if isinstance(ability, fx.KeyCost) and effect.duration.span != "this turn":
                amount = self.amount(ability.amount)
                if 1 - self.you in self.players(ability.player) and amount > 0:
                    self.tax += odds * amount
                else:
                    self.worth += odds * _UNKNOWN_EFFECT
            elif _stops_forging(ability):
                self.tax += odds * _NO_KEY
            elif isinstance(ability, fx.Triggered) and effect.duration.span == "this turn":
                self.add(
                    ability.effect, odds * min(self._still_to_come(ability.event), 1 if effect.once else 4)
                )
            elif isinstance(ability, fx.Must | fx.Cannot) and "choose house" in ability.event.acts:
                house = self.house(ability.event.values)
                ready = sum([house in card.houses for card in self.scene.enemy.battleline])
                self.worth += odds * (
                    (1.2 if house is None else 1.8) - 0.6 * ready
                    if isinstance(ability, fx.Must)
                    else 0.5 + 0.4 * ready
                )
            elif isinstance(ability, fx.Modify) and (group := self.cards(ability.cards)).picks is not None:
                self.worth += odds * _UNKNOWN_EFFECT * group.size
            else:
                self.worth += odds * (0.7 if isinstance(ability, fx.Allow | fx.Cannot) else _UNKNOWN_EFFECT)

    def _still_to_come(self, event: fx.Event) -> float:
        """How often the event may yet happen this turn."""
        scene = self.scene
        if not scene.typical and event.acts[0] in ("play", "enter play"):
            house = scene.view.house or (self.this.houses[0] if self.this and self.this.houses else "")
            return 0.8 * sum([house in card.houses and card is not self.this for card in scene.hand])
        if not scene.typical and event.acts[0] in ("reap", "fight", "use"):
            return 0.5 * sum([not card.exhausted for card in scene.own.battleline])
        return 1.3


def _stops_forging(ability: fx.Ability) -> bool:
    if isinstance(ability, fx.SkipStep):
        return ability.step == "forge a key" and ability.player != fx.YOU
    return isinstance(ability, fx.Cannot) and "forge" in ability.event.acts and ability.event.player != fx.YOU


_FORECASTS: dict[type[fx.Effect], Callable[[Forecast, Any, float], None]] = {
    fx.Sequence: Forecast._sequence,
    fx.If: Forecast._if,
    fx.May: Forecast._may,
    fx.ChooseOne: Forecast._choose_one,
    fx.Choose: Forecast._choose,
    fx.Times: Forecast._times,
    fx.ForEach: Forecast._for_each,
    fx.Lasting: Forecast._lasting,
    fx.Gain: Forecast._gain,
    fx.Lose: Forecast._lose,
    fx.Steal: Forecast._hand_over,
    fx.Pay: Forecast._hand_over,
    fx.Capture: Forecast._capture,
    fx.MoveCounters: Forecast._move_counters,
    fx.Forge: Forecast._forge,
    fx.Win: Forecast._win,
    fx.Draw: Forecast._draw,
    fx.GainChains: Forecast._gain_chains,
    fx.MakeToken: Forecast._make_token,
}
