"""What effects would do for the player who resolves them, guessed from their ASTs and the scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.constants import UNKNOWN_EFFECT, add_lasting
from keyforge_rules.simulation.bots.guessing import NOTHING, Group, Guess
from keyforge_rules.simulation.bots.impacts import HELD_AMBER, TOKEN, Impact, destination_of, impact_of
from keyforge_rules.simulation.bots.scene import WIN, Scene, is_lethal, keys_needed

CHAIN = -0.5
ICONS = {"amber": 1.0, "draw": 0.6, "damage": 0.3, "capture": 0.5, "discard": 0.15, "power": 0.15}
_KEY = 7.8  # a key is worth its cost, and the turn that it saves
_DRAW = 0.65
_FLAT: dict[type[fx.Effect], float] = {
    fx.ExtraTurn: 6.0,
    fx.EndTurn: -2.0,
    fx.RaiseTide: 0.5,
    fx.ResetTide: 0.1,
    fx.Unforge: -_KEY,
    fx.Refill: 1.0,
    fx.Shuffle: 0.0,
    fx.SwapPiles: 0.1,
    fx.GainCounters: UNKNOWN_EFFECT,
    fx.ActivateHouse: 2.5,
}
# What it is worth to a card's owner that it leaves one pile, and that it comes to another.
_LEAVING = {"hand": -0.1, "archives": -0.5, "discard": -0.05, "deck": -0.05}
_ARRIVING = {"hand": 0.8, "archives": 0.9, "deck": 0.1, "play": 1.8, "under": 0.3, "grafted": 0.3}
_AT_ONCE = 1.0  # beside that, for a card that comes to the hand in a turn of its house
_HAND_LOST = -0.5  # for the player who is not about to refill it
_MOST_ROUNDS = 5  # of a loop

Tally = tuple[float, float, float, float, float, tuple[CardView, ...], tuple[int, ...]]


class Forecast(Guess):
    """Adds up effects. Beside the æmber in `pools`, it keeps the `tax` on the opponent's next key, and the
    `worth` of everything else, of which the part `later` comes after the opponent has begun their turn.
    """

    def __init__(self, scene: Scene, this: CardView | None, chosen: str | int | None = None) -> None:
        super().__init__(scene, this, chosen)
        self.worth = self.tax = self.later = 0.0
        self._whole: fx.Effect | None = None
        self._rounds = 0

    @property
    def gained(self) -> float:
        """The æmber that the player has more."""
        return self.pools[self.scene.player] - self.scene.own.amber

    @property
    def taken(self) -> float:
        """The æmber that the opponent has less."""
        return self.scene.enemy.amber - self.pools[1 - self.scene.player]

    @property
    def total(self) -> float:
        """All of it as one number."""
        scene, pools = self.scene, self.pools
        total = self.worth + pools[scene.player] - scene.own.amber
        taken = scene.enemy.amber - pools[1 - scene.player]
        return total + scene.denial(taken, self.tax) if taken or self.tax else total

    def tally(self) -> Tally:
        """All that has been added so far, to `go_back` to."""
        return self.worth, self.tax, self.later, self.pools[0], self.pools[1], self.creatures, self.spent

    def go_back(self, tally: Tally) -> None:
        """Forget what was added since the tally was taken."""
        self.worth, self.tax, self.later, self.pools[0], self.pools[1], self.creatures, self.spent = tally
        self.destroyed = []

    def resolve(self, effect: fx.Effect) -> Forecast:
        """Count in the whole effect of an ability."""
        self._whole, self._rounds = effect, 0
        return self.add(effect)

    def add(self, effect: fx.Effect, odds: float = 1) -> Forecast:
        """Count the effect in, so many times over."""
        if odds:
            _FORECASTS.get(type(effect), Forecast._any_other)(self, effect, odds)
        else:
            for node in effect.walk():
                if node.label is not None:
                    self.amounts[node.label], self.groups[node.label] = 0, NOTHING
        return self

    def trial(self, effect: fx.Effect) -> float:
        """What the effect would add to the total, without adding it."""
        tally, before = self.tally(), self.total
        after = self.add(effect).total
        self.go_back(tally)
        return after - before

    def give(self, player: fx.Player, worth: float) -> None:
        """Count in something that has this worth to each of the players."""
        for one in self.players(player, harmful=worth < 0):
            self.worth += worth if one == self.scene.player else -worth

    def affect(self, group: Group, impact: Impact, odds: float) -> Group:
        """Count in an impact on the group's cards, or on the best picks among them. Those are returned."""
        cards, _, share, picks, optional = group
        player = self.scene.player
        gains = [(impact(card) if card.controller == player else -impact(card), card) for card in cards]
        if picks is not None:
            gains.sort(key=itemgetter(0), reverse=True)
            if 0 < share < 1:  # the best may not be among those that are meant
                del gains[: min(int(0.5 / share), len(gains) - 1)]
                share = 1 - (1 - share) ** len(cards)
            gains = [pair for pair in gains[: round(picks)] if pair[0] > 0 or not optional]
        self.worth += odds * share * sum([gain for gain, _ in gains])
        return Group([card for _, card in gains], (), share)

    def _any_other(self, effect: fx.Effect, odds: float) -> None:
        if isinstance(effect, fx.CardVerb):
            self._card_verb(effect, odds)
        elif type(effect) in _FLAT and isinstance(effect, fx.PlayerVerb):
            self.give(effect.player, odds * _FLAT[type(effect)])
        elif inner := [child for child in effect.children() if isinstance(child, fx.Effect)]:
            for child in inner:
                self.add(child, odds)
        else:
            self.worth += odds * UNKNOWN_EFFECT

    # Effects made of others

    def _sequence(self, effect: fx.Sequence, odds: float) -> None:
        self._in_order(effect.effects, odds)

    def _in_order(self, effects: Sequence[fx.Effect], odds: float) -> None:
        """A choice that later text depends on is made by what that text then gives."""
        for index, part in enumerate(effects):
            if isinstance(part, fx.May) and (part.label or part.effect.label):
                return self._best_of(partial(self.answer, part, effects[index + 1 :], odds=odds), (0, 1))
            if isinstance(part, fx.Choose) and (values := self._values_to_try(part.what)):
                return self._best_of(partial(self._supposing, effects[index + 1 :], odds), values)
            if isinstance(part, fx.RemoveCounters) and part.counter == "ward" and effects[index + 1 :]:
                self.cards(part.cards)  # it only clears the way for what follows
                continue
            # "Ready and use a creature" is aimed and priced by its second verb.
            leads_on = isinstance(part, fx.Ready) and any(isinstance(later, fx.Use) for later in effects)
            self.add(part, 0.1 * odds if leads_on else odds)
        return None

    def answer(self, offer: fx.May, rest: Sequence[fx.Effect], taken: int, odds: float = 1) -> Forecast:
        """Count in that an offer is taken or not, and then the `rest` of the text."""
        self.add(offer.effect, odds * taken)
        self.amounts[offer.label] = taken and self.amounts.get(offer.effect.label, 1)
        self._in_order(rest, odds)
        return self

    def _values_to_try(self, what: fx.Node) -> list[str | int]:
        if not isinstance(what, fx.PickValue) or self.chosen is not None or self.scene.typical:
            return []
        among = what.among
        if isinstance(among, fx.IdentityHouses):
            return list(self.scene.sides[self.player(among.player)].houses)
        if isinstance(among, fx.EveryValue) and among.attribute == "house":
            return list(dict.fromkeys(self.scene.own.houses + self.scene.enemy.houses))
        if isinstance(among, fx.EveryValue) and among.attribute == "power":
            return list({card.power for card in self.scene.enemy.battleline} | {0})
        return []

    def _supposing(self, effects: Sequence[fx.Effect], odds: float, value: str | int) -> None:
        self.chosen = value
        self._in_order(effects, odds)

    def _best_of(self, add: Callable[[Any], object], ways: Sequence[object]) -> None:
        """Count in whichever of the ways comes to most."""
        start, ends = self.tally(), []
        for way in ways:
            self.go_back(start)
            add(way)
            ends.append((self.total, self.tally()))
        self.go_back(max(ends, key=itemgetter(0))[1])

    def _if(self, effect: fx.If, odds: float) -> None:
        holds = self.odds(effect.condition)
        self.add(effect.then, odds * holds)
        if effect.otherwise is not None:
            self.add(effect.otherwise, odds * (1 - holds))

    def _may(self, effect: fx.May, odds: float) -> None:
        tally, before = self.tally(), self.total
        if self.add(effect.effect, odds).total < before:
            self.go_back(tally)

    def _choose_one(self, effect: fx.ChooseOne, odds: float) -> None:
        self._best_of(partial(self.add, odds=odds), effect.options)

    def _choose(self, effect: fx.Choose, odds: float) -> None:
        if isinstance(effect.what, fx.Cards):
            self.cards(effect.what)
        elif isinstance(effect.what, fx.Player):
            self.players(effect.what)

    def _times(self, effect: fx.Times, odds: float) -> None:
        count = self.amount(effect.count)
        rounds = min(max(round(count), 1), 3)  # each finds less than the one before
        for _ in range(rounds):
            self.add(effect.effect, odds * count / rounds)

    def _repeat(self, effect: fx.Repeat, odds: float) -> None:
        if (
            self._whole is None
            or odds < 0.2
            or self._rounds >= (_MOST_ROUNDS if effect.scope == "this" else 1)
        ):
            return
        if effect.only_in_full and len({card.controller for card in self.creatures}) < 2:
            return
        self._rounds += 1
        you, self.you = self.you, self.player(effect.player)
        self.add(self._whole, 0.9 * odds)
        self.you = you

    def _until(self, effect: fx.Until, odds: float) -> None:
        """Most such loops dig through a pile, and find what they are after."""
        self.add(effect.effect, odds)
        if found := self.groups.get(effect.effect.label):
            stored = [(pile, player, 4 * count) for pile, player, count in found.stored]
            self.groups[effect.effect.label] = found._replace(stored=stored)

    def _for_each(self, effect: fx.ForEach, odds: float) -> None:
        over = effect.over
        if isinstance(over, fx.Player):
            for player in self.players(over):
                self.named_players[over.label] = (player,)
                self.add(effect.effect, odds)
        elif not isinstance(over, fx.Cards):
            self.add(effect.effect, 2 * odds)
        elif (group := self.cards(over)).stored:
            self.groups[over.label] = group._replace(picks=1)
            self.add(effect.effect, odds * min(group.size, 3))
        elif group.picks is None:
            for card in group.cards:
                self.groups[over.label] = Group([card])
                self.add(effect.effect, odds * group.share)
        else:

            def impact(card: CardView) -> float:
                self.groups[over.label] = Group([card])
                return self.scene.sign(card.controller) * self.trial(effect.effect)

            # The picks get in each other's way.
            self.groups[over.label] = self.affect(group, impact, odds * (1 if group.picks == 1 else 0.75))

    def _chance(self, effect: fx.FlipCoins | fx.RollDice, odds: float) -> None:
        each = (effect.sides + 1) / 2 if isinstance(effect, fx.RollDice) else 0.5
        self.amounts[effect.label] = each * self.amount(effect.amount)

    # Æmber and keys

    def _gain(self, effect: fx.Gain, odds: float) -> None:
        for player in self.players(effect.player, harmful=False):
            self.named_players[effect.player.label] = (player,)
            self.pools[player] += odds * self.amount(effect.amount)

    def _take(self, player: int, effect: fx.Lose | fx.Steal | fx.Pay | fx.Capture, odds: float) -> float:
        pool = max(self.pools[player], 0)
        self.amounts[effect.label] = each = min(self.amount(effect.amount, pool), pool)
        taken = min(each * odds, pool)
        self.pools[player] -= taken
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
        group, scene = self.cards(effect.cards), self.scene
        holders = [card.controller for card in group.cards]
        self.amounts[effect.label] = 0
        from_own_side = isinstance(effect.source, fx.ControllerOf) and effect.cards != fx.THIS
        for holder in (scene.player ^ from_own_side, (1 - scene.player) ^ from_own_side):
            times = holders.count(holder) * group.share
            if not times:
                continue
            times = min(times, 1 if effect.divided else group.picks or times)
            sources = (1 - holder,) if effect.source is None else self.players(effect.source)
            for source in (holder,) if from_own_side else (1 - holder,) if effect.any_mix else sources:
                taken = self._take(source, effect, odds * times)
                self.worth -= scene.sign(holder) * taken * HELD_AMBER * scene.horizon
            if group.picks is not None:
                break

    def _move_counters(self, effect: fx.MoveCounters, odds: float) -> None:
        if effect.counter != "amber" or not isinstance(effect.source, fx.Cards):
            self.worth += odds * UNKNOWN_EFFECT
            return
        scene = self.scene
        to = self.player(effect.to, harmful=False) if isinstance(effect.to, fx.Player) else None

        def moved(card: CardView) -> float:
            return min(self.amount(effect.amount, card.amber), card.amber)

        def impact(card: CardView) -> float:
            relief = HELD_AMBER if card.type == "creature" else -0.5
            return moved(card) * (relief if to is not None else 0.2 * scene.sign(card.controller))

        group = self.cards(effect.source)
        group = self.affect(group._replace(cards=[card for card in group.cards if card.amber]), impact, odds)
        self.amounts[effect.label] = amount = group.share * sum(map(moved, group.cards))
        if to is not None:
            self.pools[to] += odds * amount

    def _win(self, effect: fx.Win, odds: float) -> None:
        self.worth += (
            odds * (_KEY if self.scene.typical else WIN / 2) * (1 if effect.player == fx.YOU else -1)
        )

    def _forge(self, effect: fx.Forge, odds: float) -> None:
        scene = self.scene
        cost = scene.own.key_cost + self.amount(effect.extra) - self.amount(effect.reduction)
        cost = 0 if effect.free else max(cost, effect.least)
        forges = scene.player in self.players(effect.player) and self.pools[scene.player] >= cost
        self.amounts[effect.label] = forges
        if forges:
            self.pools[scene.player] -= odds * cost
            self.worth += odds * (WIN / 2 if keys_needed(scene.own) == 1 else _KEY)

    def _draw(self, effect: fx.Draw, odds: float) -> None:
        self.give(effect.player, odds * _DRAW * min(self.amount(effect.amount), 6))

    def _gain_chains(self, effect: fx.GainChains, odds: float) -> None:
        self.give(effect.player, odds * CHAIN * self.scene.horizon * self.amount(effect.amount))

    def _make_token(self, effect: fx.MakeToken, odds: float) -> None:
        self.give(effect.player, odds * TOKEN * self.scene.horizon * self.amount(effect.amount))

    def _resolve_as_icon(self, effect: fx.ResolveAsIcon, odds: float) -> None:
        self.give(effect.player, odds * ICONS[effect.icon])

    # Cards

    def _card_verb(self, verb: fx.CardVerb, odds: float) -> None:
        done = 0.0
        parts = verb.cards.parts if isinstance(verb.cards, fx.Together) else (verb.cards,)
        self.groups[verb.label] = NOTHING
        for part in (*parts, verb.other) if isinstance(verb, fx.Swap) and verb.other else parts:
            group = self.cards(part)
            if group.stored:
                self._move_stored(verb, group, odds)
            if group.cards:
                group = self._do_in_play(verb, part, group, odds)
            done += group.size
        self.amounts[verb.label] = done

    def _do_in_play(self, verb: fx.CardVerb, selector: fx.Cards, group: Group, odds: float) -> Group:
        """Count in the verb on cards in play, and return those that it is done to."""
        if isinstance(verb, fx.Ready):
            self.readied = True
        elif isinstance(verb, fx.Exhaust):
            group = group._replace(cards=[card for card in group.cards if self.is_ready(card)])
        elif vars(verb).get("divided"):
            group = group._replace(picks=1)
        elif self.destroyed and destination_of(verb):  # they cannot be lost twice
            lost = [card.id for card in self.destroyed]
            group = group._replace(cards=[card for card in group.cards if card.id not in lost])
        done = self.affect(group, impact_of(verb, self), odds)
        self.groups[selector.label] = group if isinstance(verb, fx.Ready) else done
        gone: Sequence[CardView] = ()
        if isinstance(verb, fx.DealDamage):
            damage = self.amount(verb.amount)
            gone = self.destroyed = [card for card in done.cards if is_lethal(card, damage)]
            self.wounded += [card.id for card in done.cards]
        elif isinstance(verb, fx.Heal):
            done = done._replace(cards=[card for card in done.cards if card.damage])
        elif to := destination_of(verb):
            gone = self.destroyed = [card for card in done.cards if not card.warded]
            self.returned += sum([card.owner == self.you for card in gone]) if to == "hand" else 0
        if gone and odds * done.share > 0.5:
            ids = [card.id for card in gone]
            self.creatures = tuple([card for card in self.creatures if card.id not in ids])
        self.groups[verb.label] = group if isinstance(verb, fx.Ready) else done
        return done

    def _move_stored(self, verb: fx.CardVerb, group: Group, odds: float) -> None:
        to = destination_of(verb)
        if to is None:
            self.groups[verb.label] = group
            self.worth += odds * 0.05 * isinstance(verb, fx.LookAt)
            return
        gains = []
        self.groups[verb.label] = Group(stored=[(to, group.stored[0][1], min(group.size, 4))])
        for pile, player, count in group.stored:
            worth = _ARRIVING.get(to, 0) + _LEAVING.get(pile, 0)
            if player != self.scene.player:
                worth = _ARRIVING["play"] if to == "play" else -worth - _HAND_LOST * (pile == "hand")
            elif to == "hand" and self.chosen is not None and self.chosen == self.house:
                worth += _AT_ONCE
            gains.append(worth * min(count, 5 if group.picks is None else min(group.picks, 5)))
        self.worth += odds * (sum(gains) if group.picks is None else max(gains))


_FORECASTS: dict[type[fx.Effect], Callable[[Forecast, Any, float], None]] = {
    **dict.fromkeys(fx.CardVerb.__subclasses__(), Forecast._card_verb),
    fx.Sequence: Forecast._sequence,
    fx.If: Forecast._if,
    fx.May: Forecast._may,
    fx.ChooseOne: Forecast._choose_one,
    fx.Choose: Forecast._choose,
    fx.Times: Forecast._times,
    fx.Repeat: Forecast._repeat,
    fx.Until: Forecast._until,
    fx.ForEach: Forecast._for_each,
    fx.FlipCoins: Forecast._chance,
    fx.RollDice: Forecast._chance,
    fx.Lasting: add_lasting,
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
    fx.ResolveAsIcon: Forecast._resolve_as_icon,
}
