"""What single moves would give in one scene: playing a card, or using it in some way."""

from __future__ import annotations

from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import Scene
from keyforge_rules.simulation.bots.valuation import Valuation

_ICONS = {"draw": 0.6, "damage": 0.3, "capture": -0.4, "discard": 0.15, "power": 0.15}
_USE_TIMINGS = frozenset({"reap", "fight", "before fight", "action", "omni"})
_CALMING = 0.3  # a fight takes an enrage counter off


class Moves:
    """Forecasts the moves of the scene's player."""

    def __init__(self, scene: Scene, valuation: Valuation) -> None:
        self.scene, self.valuation = scene, valuation

    def playing(self, card: CardView) -> Forecast:
        """Its icons and Play: abilities, but not what it is worth once in play."""
        scene, forecast = self.scene, Forecast(self.scene, card)
        for icon in card.icons:
            if icon == "amber":
                forecast.pools[scene.player] += 1
            elif icon != "capture":
                forecast.worth += _ICONS.get(icon, 0)
            elif forecast.pools[1 - scene.player] and (scene.own.battleline or card.type == "creature"):
                forecast.pools[1 - scene.player] -= 1
                forecast.worth += _ICONS[icon]
        for effect in profile_of(card.card).effects.get("play", ()):
            forecast.add(effect)
        return forecast

    def staying(self, card: CardView) -> float:
        """What a card in hand would be worth once in play."""
        if card.type != "upgrade":
            return 0 if card.type == "action" else self.scene.standing(card)
        profile = profile_of(card.card)
        hosts = self.scene.enemy if profile.harms_host else self.scene.own
        return max(self.valuation.printed_worth(card.card), 0.3) if hosts.battleline else -0.5

    def gain_by_playing(self, card: CardView) -> float:
        """How much better it is to play the card than to discard it."""
        return self.worth(self.playing(card)) + self.staying(card) - self._resolving(card, "scrap").total

    def gain_by_using(self, card: CardView, way: str) -> float:
        """What it gives to use a card in this way."""
        if way in ("reap", "fight") and is_plain(card):
            return 1 if way == "reap" else self.scene.best_fight(card)
        return self.worth(self._using(card, way))

    def best_use(self, card: CardView) -> tuple[str, Forecast]:
        """The best way to use a ready card, and its forecast."""
        ways = [way for way in ("action", "omni") if way in profile_of(card.card).effects]
        if card.stunned:
            ways = ["unstun"]
        elif card.enraged and self.scene.enemy.battleline:
            ways = ["fight"]
        elif card.type == "creature":
            ways += ["reap", "fight"]
        uses = [(way, self._using(card, way)) for way in ways]
        return max(uses, key=lambda use: self.worth(use[1]), default=None) or ("", Forecast(self.scene, card))

    def _using(self, card: CardView, way: str) -> Forecast:
        scene = self.scene
        if way == "fight" and not scene.enemy.battleline:
            return Forecast(scene, card)
        forecast = self._resolving(card, way)
        if way == "reap":
            forecast.pools[scene.player] += 1
        elif way == "fight":
            for effect in profile_of(card.card).effects.get("before fight", ()):
                forecast.add(effect)
            forecast.worth += scene.best_fight(card) + _CALMING * card.enraged
        elif way not in profile_of(card.card).effects:  # shedding a stun, or an ability given by another card
            forecast.worth += 0.5
        return forecast

    def _resolving(self, card: CardView, timing: str) -> Forecast:
        forecast = Forecast(self.scene, card)
        for bearer in (card, *card.upgrades):
            for effect in profile_of(bearer.card).effects.get(timing, ()):
                forecast.add(effect)
        return forecast

    def worth(self, forecast: Forecast) -> float:
        """Its total, and more if it helps to take the opponent off check."""
        scene, total = self.scene, forecast.total
        needed, denied = scene.enemy.amber - scene.enemy.key_cost + 1, forecast.taken + forecast.tax
        if needed <= 0 or not denied:
            return total
        stopping = self.valuation.race(scene, taken=needed) - self.valuation.race(scene) - needed
        return total + max(stopping, 0.5) * (1 if denied >= needed else 0.5 * denied / needed)


def is_plain(card: CardView) -> bool:
    """Whether it is a creature that can only reap or fight, with nothing more to it."""
    if card.type != "creature" or card.stunned or card.enraged or card.upgrades:
        return False
    return _USE_TIMINGS.isdisjoint(profile_of(card.card).effects)
