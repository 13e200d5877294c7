"""Playing by instinct: each option is judged as it stands, by forecasts, and nothing is tried out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.aiming import Aim
from keyforge_rules.simulation.bots.forecast import CHAIN, Forecast
from keyforge_rules.simulation.bots.profiles import Phase, profile_of
from keyforge_rules.simulation.bots.scene import Scene
from keyforge_rules.simulation.bots.valuation import Valuation
from keyforge_rules.simulation.live_view import LiveView

END_TURN = Option("end turn")
_TIDE_CHAINS = 3
_ICONS = {"draw": 0.5, "damage": 0.3, "capture": 0.0, "discard": 0.1, "power": 0.15}
_USES = frozenset({"reap", "fight", "action", "omni", "unstun"})
_AIMS: dict[str, Callable[[Aim, Option], float]] = {
    "card": Aim.card,
    "place": Aim.place,
    "confirm": Aim.confirm,
    "option": Aim.effect,
    "order": Aim.order,
    "number": Aim.number,
    "player": Aim.named,
    "value": Aim.named,
}


class Instinct:
    """Chooses for whichever player it is shown the view of. It keeps nothing between decisions."""

    def __init__(self, valuation: Valuation) -> None:
        self.valuation = valuation

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """The option that looks best."""
        options = decision.options
        if len(options) == 1 or (decision.purpose in ("forge", "unforge") and decision.kind == "value"):
            return options[0]
        if decision.kind == "move":
            return _Turn(view, self.valuation).next_move(options)
        return max(zip(self.scores(decision, view), options, strict=True), key=lambda pair: pair[0])[1]

    def scores(self, decision: Decision, view: LiveView) -> list[float]:
        """How good each option looks, in æmber, for any decision but that of a move."""
        turn = _Turn(view, self.valuation)
        if decision.kind == "house":
            return [turn.house_worth(str(option.value)) for option in decision.options]
        if decision.kind == "option" and decision.purpose == "use":
            return [turn.use_worth(option) for option in decision.options]
        aim, score = Aim(decision, turn.scene, self.valuation), _AIMS.get(decision.kind)
        return [0 if score is None else score(aim, option) for option in decision.options]


class _Turn:
    """Judges houses and moves in one position, and looks at the view only if it must."""

    def __init__(self, view: LiveView, valuation: Valuation) -> None:
        self.view, self.valuation = view, valuation

    @cached_property
    def scene(self) -> Scene:
        return self.valuation.scene(self.view.snapshot(), self.view.player)

    def house_worth(self, house: str) -> float:
        """What the position would be worth after a turn of this house."""
        scene = self.scene
        archived = [card for card in scene.own.archives if card is not None and house in card.houses]
        playable = [card for card in scene.hand if house in card.houses]
        kept = [card for card in scene.hand if house not in card.houses]
        forecasts = [self._playing(card) for card in playable + archived]
        if scene.view.turn == 1 and playable:  # SETUP-5
            best = max(range(len(playable)), key=lambda index: forecasts[index].total)
            forecasts, kept = [forecasts[best]], [card for card in scene.hand if card is not playable[best]]
        for card in scene.own.battleline + scene.own.artifacts:
            if house in card.houses and not card.exhausted:
                forecasts.append(max(self._uses(card), key=self._worth))
        wanted = [forecast for forecast in forecasts if forecast.total > 0]
        gained, taken = sum([one.gained for one in wanted]), sum([one.taken for one in wanted])
        race = self.valuation.race(scene, gained, taken, sum([one.tax for one in wanted]))
        return race + sum([one.worth for one in wanted]) + self.valuation.keeping(scene, kept)

    def next_move(self, options: tuple[Option, ...]) -> Option:
        """The first move that is worth making, in the order of the phases."""
        plays: list[tuple[Phase, Option]] = []
        uses: list[Option] = []
        others: dict[str, Option] = {}
        for option in options:
            if option.card is not None and option.action in ("play", "attach"):
                plays.append((profile_of(option.card.card).phases["play"], option))
            elif option.card is not None and option.action in ("action", "omni") and _is_artifact(option):
                plays.append((profile_of(option.card.card).phases.get(option.action, Phase.EFFECT), option))
            elif option.action in _USES:
                uses.append(option)
            elif option.action != "discard" or not _is_omega(option):
                others.setdefault(option.action, option)
        plays.sort(key=lambda pair: (pair[0], _is_plain(pair[1])))
        if (
            "raise tide" in others
            and not (plays and plays[0][0] == Phase.ALPHA)
            and self._wants_tide(options)
        ):
            return others["raise tide"]
        for phase, option in plays:
            if phase > Phase.USE and (use := self._best_use(uses)):
                return use
            if phase > Phase.DISCARD and "discard" in others:
                break
            if self._is_worth_making(option):
                return (phase == Phase.WIPE and self._best_use(uses)) or option
        last = (others.get(action) for action in ("return", "discard", "activate"))
        return self._best_use(uses) or next(filter(None, last), None) or _last_discard(options)

    def _is_worth_making(self, option: Option) -> bool:
        assert option.card is not None
        card = option.card.card
        if option.action in ("action", "omni"):
            return self.use_worth(option) > 0
        if card.type in ("creature", "artifact") and "play" not in profile_of(card).effects:
            return True
        held = next((one for one in self.scene.hand if one.id == option.card.id), None)
        if held is None:
            return True
        scrapped = self._resolving(held, "scrap").total
        return self._worth(self._playing(held)) >= scrapped - 0.01

    def _best_use(self, uses: list[Option]) -> Option | None:
        """Fights that pay better than reaping come first, since they change what later ones find."""
        if len(uses) == 1 and uses[0].action == "unstun":
            return uses[0]
        best: dict[int, tuple[float, Option]] = {}
        for option in uses:
            assert option.card is not None
            worth = self.use_worth(option)
            if worth > best.get(option.card.id, (0,))[0]:
                best[option.card.id] = worth, option
        ranked = max(best.values(), key=lambda pair: pair[0] + (pair[1].action == "fight"), default=None)
        return None if ranked is None else ranked[1]

    def use_worth(self, option: Option) -> float:
        """What it gives to use a card in this way."""
        card = self.scene.in_play.get(option.card.id) if option.card else None
        if card is None:
            return 0
        if option.action == "reap" and not card.upgrades and "reap" not in profile_of(card.card).effects:
            return 1
        return self._worth(self._using(card, option.action))

    def _uses(self, card: CardView) -> Iterable[Forecast]:
        if card.stunned:
            return [self._using(card, "unstun")]
        ways = [way for way in ("action", "omni") if way in profile_of(card.card).effects]
        if card.type == "creature":
            ways += ["fight"] if card.enraged and self.scene.enemy.battleline else ["reap", "fight"]
        return [self._using(card, way) for way in ways] or [Forecast(self.scene, card)]

    def _using(self, card: CardView, way: str) -> Forecast:
        scene = self.scene
        forecast = (
            self._resolving(card, way) if way != "fight" or scene.enemy.battleline else Forecast(scene, card)
        )
        if way == "reap":
            forecast.pools[scene.player] += 1
        elif way == "fight":
            for effect in profile_of(card.card).effects.get("before fight", ()):
                forecast.add(effect)
            forecast.worth += scene.best_fight(card) + 0.4 * card.enraged
        elif way == "unstun":
            forecast.worth += 0.6
        elif way not in profile_of(card.card).effects:  # an ability that another card gives it
            forecast.worth += 0.5
        return forecast

    def _resolving(self, card: CardView, timing: str) -> Forecast:
        forecast = Forecast(self.scene, card)
        for bearer in (card, *card.upgrades):
            for effect in profile_of(bearer.card).effects.get(timing, ()):
                forecast.add(effect)
        return forecast

    def _playing(self, card: CardView) -> Forecast:
        scene, profile = self.scene, profile_of(card.card)
        forecast = Forecast(scene, card)
        for icon in card.icons:
            forecast.pools[scene.player] += icon == "amber"
            forecast.pools[1 - scene.player] -= icon == "capture" and bool(
                scene.own.battleline and scene.enemy.amber
            )
            forecast.worth += _ICONS.get(icon, 0)
        for effect in profile.effects.get("play", ()):
            forecast.add(effect)
        if card.type == "upgrade":
            hosts = scene.enemy if profile.harms_host else scene.own
            forecast.worth += max(self.valuation.printed_worth(card.card), 0.3) if hosts.battleline else -1
        elif card.type != "action":
            forecast.worth += scene.standing(card)
        return forecast

    def _worth(self, forecast: Forecast) -> float:
        """Its total, and more if it helps to take the opponent off check."""
        enemy, total = self.scene.enemy, forecast.total
        denied = forecast.taken + forecast.tax
        if denied and enemy.amber >= enemy.key_cost:
            needed = enemy.amber - enemy.key_cost + 1
            stopping = (
                self.valuation.race(self.scene, taken=needed) - self.valuation.race(self.scene) - needed
            )
            total += max(stopping, 0.5) * min(denied / needed, 1) * (1 if denied >= needed else 0.5)
        return total

    def _wants_tide(self, options: tuple[Option, ...]) -> bool:
        scene = self.scene
        minding = [card for card in scene.in_play.values() if profile_of(card.card).minds_tide]
        gain = scene.horizon * (
            self.valuation.weights.get("tide cards", 0) * len(minding) + _TIDE_CHAINS * CHAIN
        )
        moves = [
            one
            for one in options
            if one.card and one.action != "discard" and profile_of(one.card.card).minds_tide
        ]
        tide = scene.tide
        for sign, level in ((1, scene.player), (-1, tide)) if moves else ():
            scene.tide = level
            gain += sign * sum(map(self._move_worth, moves))
        return gain > 0

    def _move_worth(self, option: Option) -> float:
        held = next((one for one in self.scene.hand if option.card and one.id == option.card.id), None)
        return max(self.use_worth(option) if held is None else self._worth(self._playing(held)), 0)


def _is_artifact(option: Option) -> bool:
    return option.card is not None and option.card.card.type == "artifact"


def _is_omega(option: Option) -> bool:
    return option.card is not None and profile_of(option.card.card).phases["play"] == Phase.OMEGA


def _is_plain(option: Option) -> bool:
    """Whether the card can wait, since it answers nothing that is played after it."""
    return option.card is None or "triggered" not in profile_of(option.card.card).features


def _last_discard(options: tuple[Option, ...]) -> Option:
    return next((option for option in options if option.action == "discard"), END_TURN)
