"""Forecasting single moves: playing a card, or using it in some way."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import ICONS, Forecast
from keyforge_rules.simulation.bots.impacts import HELD_AMBER
from keyforge_rules.simulation.bots.phases import WORTH_MOVING, Phase
from keyforge_rules.simulation.bots.profiles import Profile, profile_of
from keyforge_rules.simulation.bots.scene import Scene, keys_needed
from keyforge_rules.simulation.bots.valuation import Valuation

_CALMING = 0.3  # a fight takes an enrage counter off
_LAST_KEY = 1.7  # what a card may yet do for the last key, or against it
_PATIENCE = 0.75  # the share of its promise that an artifact must give to be spent
_MOST_KEPT = 4  # cards of other houses, beside which one more may be held back


class Moves:
    """Forecasts the moves of the scene's player."""

    def __init__(self, scene: Scene, valuation: Valuation) -> None:
        self.scene, self.valuation = scene, valuation

    def play(self, forecast: Forecast, card: CardView, profile: Profile) -> None:
        """Count in its icons and Play: abilities, but not what it is worth once in play."""
        scene, pools = self.scene, forecast.pools
        forecast.spent += (card.id,)
        if card.type == "creature":
            forecast.creatures += (card,)
        for icon in card.icons:
            if icon == "amber":
                pools[scene.player] += 1
            elif icon != "capture":
                forecast.worth += ICONS.get(icon, 0)
            elif pools[1 - scene.player] and (scene.own.battleline or card.type == "creature"):
                pools[1 - scene.player] -= 1
                forecast.worth -= HELD_AMBER * scene.horizon
        if "play" in profile.effects:
            _resolve(forecast, card, profile, "play")

    def staying(self, forecast: Forecast, card: CardView, profile: Profile) -> float:
        """What a card in hand would be worth once in play."""
        if card.type == "action":
            return 0
        if card.type != "upgrade":
            return -self.scene.standing(card) if "treachery" in card.keywords else self.scene.standing(card)
        side = self.scene.player ^ profile.harms_host
        worth = self.scene.horizon * max(self.valuation.printed_worth(card.card), 0.4)
        return worth if any(host.controller == side for host in forecast.creatures) else -worth

    def holding(self, profile: Profile) -> float:
        """How much better it is to keep a card for a later turn than to discard it, if at all.

        A card that is kept costs a draw in each turn, which pays only to forge or stop the last key.
        """
        scene = self.scene
        if keys_needed(scene.own if profile.forges else scene.enemy) > 1:
            return 0
        kept = sum([scene.view.house not in other.houses for other in scene.hand])
        return _LAST_KEY if kept <= _MOST_KEPT else 0

    def gain_by_playing(self, card: CardView) -> float:
        """How much better it is to play the card than to discard it."""
        profile, forecast = profile_of(card.card), Forecast(self.scene, card)
        gain = 0.0
        if "scrap" in profile.effects:
            gain -= sum(map(forecast.trial, profile.effects["scrap"]))
        self.play(forecast, card, profile)
        return gain + forecast.total + self.staying(forecast, card, profile)

    def phase_beside(self, card: CardView, creatures: Sequence[CardView]) -> Phase:
        """When to play the card, if these creatures are to be played too: before them, or after."""
        profile = profile_of(card.card)
        usual = profile.phases["play"]
        before, after = (self._played_after(others, card, profile) for others in ((), creatures))
        if usual <= Phase.BOARD:
            return Phase.EFFECT if after > max(before + WORTH_MOVING, 0) else usual
        return Phase.WIPE if before > max(after + WORTH_MOVING, 0) else usual

    def _played_after(self, creatures: Sequence[CardView], card: CardView, profile: Profile) -> float:
        forecast = Forecast(self.scene, card)
        forecast.suppose_played(creatures)
        self.play(forecast, card, profile)
        return forecast.total

    def gain_by_using(self, card: CardView, way: str) -> float:
        """What it gives to use a card in this way."""
        scene, profile = self.scene, profile_of(card.card)
        if way in ("reap", "fight") and _is_foreseeable(card, profile, way):
            if way == "reap":
                return 1 + scene.answers.get(("reap", True), 0) + profile.typical.get(way, 0)
            return scene.best_fight(card) if way in profile.effects else scene.best_kill(card)
        forecast = Forecast(self.scene, card)
        self.use(forecast, card, way)
        return forecast.total

    def use_best(self, forecast: Forecast, card: CardView) -> str | None:
        """Count in the best way to use a ready card, if any is good, and say which that is."""
        effects = profile_of(card.card).effects
        ways = [way for way in ("action", "omni") if way in effects]
        if card.stunned:
            ways = ["unstun"]
        elif card.enraged and self.scene.enemy.battleline:
            ways = ["fight"]
        elif card.type == "creature":
            ways += ["reap", "fight"] if self.scene.enemy.battleline else ["reap"]
        start = best = forecast.tally()
        most, chosen = forecast.total, None
        for way in ways:
            self.use(forecast, card, way)
            if (total := forecast.total) > most:
                most, chosen, best = total, way, forecast.tally()
            forecast.go_back(start)
        forecast.go_back(best)
        return chosen

    def use(self, forecast: Forecast, card: CardView, way: str) -> None:
        """Count in one use of a card."""
        scene, profile = self.scene, profile_of(card.card)
        forecast.spent += (card.id,)
        if way == "fight":
            self._fight(forecast, card, profile)
            return
        if way == "reap":
            forecast.pools[scene.player] += 1
            forecast.worth += scene.answers.get(("reap", True), 0)
        if not self._set_off(forecast, card, profile, way) and way != "reap":
            forecast.worth += 0.5  # shedding a stun, or an ability given by another card
        if way in profile.promise:
            forecast.worth -= _PATIENCE * profile.promise[way] * (1 + scene.horizon) / 2

    def _fight(self, forecast: Forecast, card: CardView, profile: Profile) -> None:
        scene = self.scene
        forecast.worth += _CALMING * card.enraged
        if _is_foreseeable(card, profile, "fight"):
            forecast.worth += scene.best_fight(card) if "fight" in profile.effects else scene.best_kill(card)
            return
        self._set_off(forecast, card, profile, "before fight")
        before = forecast.total
        self._set_off(forecast, card, profile, "fight")
        fought = forecast.total - before
        forecast.worth += scene.best_fight(card, fought) - fought

    def _set_off(self, forecast: Forecast, card: CardView, profile: Profile, timing: str) -> bool:
        """Count in the abilities of this timing, its upgrades' too, and say whether there are any."""
        texts = [profile, *[profile_of(upgrade.card) for upgrade in card.upgrades]]
        found = False
        for text in texts:
            if timing in text.effects:
                _resolve(forecast, card, text, timing)
                found = True
        return found


def _resolve(forecast: Forecast, card: CardView, text: Profile, timing: str) -> None:
    """Count in the effects of one timing that the card has from this `text`."""
    if steady := text.steady.get(timing):
        forecast.pools[forecast.you] += steady[0]
        forecast.worth += steady[1]
        return
    for effect in text.effects[timing]:
        forecast.turn_to(card)
        forecast.resolve(effect)


def _is_foreseeable(card: CardView, profile: Profile, way: str) -> bool:
    """Whether what this use typically gives is forecast enough: it does no harm, and stops no key."""
    if card.upgrades or (way == "fight" and (card.enraged or "before fight" in profile.effects)):
        return False
    return way not in profile.effects or (way in profile.sure and not profile.controls_amber)


def is_plain(card: CardView) -> bool:
    """Whether it is a creature that can only reap or fight, with nothing more to it."""
    if card.type != "creature" or card.stunned or card.enraged or card.upgrades:
        return False
    return profile_of(card.card).plain
