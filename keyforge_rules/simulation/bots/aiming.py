"""Scoring the options of the decisions that arise within a move: targets, places, and yes or no."""

from __future__ import annotations

from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.impacts import Impact, destination_of, impact_of, staying_power
from keyforge_rules.simulation.bots.profiles import phase_of, profile_of
from keyforge_rules.simulation.bots.scene import Scene
from keyforge_rules.simulation.bots.valuation import Valuation

_PICKED = fx.Those(of=0)
_ONE_DAMAGE = fx.DealDamage(cards=_PICKED, amount=fx.ONE)
_POWER_COUNTER = fx.AddCounters(cards=_PICKED, counter="power")
# What a choice is for, where the text of the card that asks does not say: icons, and gained abilities.
_VERBS: dict[str, fx.CardVerb] = {
    "damage icon": _ONE_DAMAGE,
    "deal damage": _ONE_DAMAGE,
    "redistribute damage": _ONE_DAMAGE,
    "capture icon": fx.Capture(),
    "power icon": _POWER_COUNTER,
    "add counters": _POWER_COUNTER,
    "discard icon": fx.Discard(cards=_PICKED),
    "place under": fx.Discard(cards=_PICKED),
    "put": fx.Put(cards=_PICKED, to=fx.Zone(pile="hand")),
    "heal": fx.Heal(cards=_PICKED, amount=fx.ONE),
} | {
    verb.kind.replace("_", " "): verb(cards=_PICKED)
    for verb in (
        *(fx.Destroy, fx.Purge, fx.Archive, fx.Discard, fx.TakeControl, fx.Flip, fx.Use, fx.Capture),
        *(fx.Stun, fx.Unstun, fx.Ward, fx.Enrage, fx.Exhaust, fx.Ready, fx.Exalt),
    )
}
_USUAL_HOUSE = 0.62  # for each card of a hand, what `_best_house` comes to after a mulligan
_GIVING_UP = frozenset({"discard", "purged", "deck", "under"})


class Aim:
    """Scores the options of one decision, in æmber. To decline or to be done scores 0."""

    def __init__(self, decision: Decision, scene: Scene, valuation: Valuation) -> None:
        self.decision, self.scene, self.valuation = decision, scene, valuation
        source = decision.source
        self.source = None if source is None else source.card
        self.this = None if source is None else scene.in_play.get(source.id)
        self._known_impacts: list[Impact] = []

    def card(self, option: Option) -> float:
        """A card to pick."""
        if option.card is None:
            return 0 if option.action == "done" else 0.5 if "enemy" in str(option.value) else 0.01
        scene, purpose = self.scene, self.decision.purpose
        target = scene.in_play.get(option.card.id)
        verbs = _verbs_for(self.source, purpose)
        if target is None:
            return self._out_of_play(option, verbs)
        sign = scene.sign(target.controller)
        if purpose == "fight" and self.this is not None:
            return scene.fight(self.this, target) - 0.01 * target.power
        if purpose == "attach" and self.source is not None:
            if profile_of(self.source).harms_host:
                return -sign * scene.standing(target)
            return sign * (
                2
                + 0.1 * staying_power(target)
                - target.stunned
                + (scene.view.house in target.houses and not target.exhausted)
            )
        if purpose == "move counters":
            return 0.1 + (sign * 0.1 + 0.3) * target.amber - 0.05 * sign * scene.standing(target)
        gain = sign * sum([impact(target) for impact in self._impacts(verbs)])
        return gain or 0.01 * sign * _favor(self.source) * scene.standing(target)

    def _impacts(self, verbs: tuple[fx.CardVerb, ...]) -> list[Impact]:
        if not self._known_impacts:
            forecast = Forecast(self.scene, self.this)
            forecast.readied = any(isinstance(verb, fx.Ready) for verb in verbs)
            self._known_impacts = [impact_of(verb, forecast) for verb in verbs]
        return self._known_impacts

    def _out_of_play(self, option: Option, verbs: tuple[fx.CardVerb, ...]) -> float:
        assert option.card is not None
        scene, card = self.scene, option.card.card
        worth = max(self.valuation.hand_worth(card), 0.1)
        to = next(filter(None, map(destination_of, verbs)), "")
        held = next((one for one in scene.hand if one.id == option.card.id), None)
        if held is not None and to != "play" and to:
            # It is best to part with a card that cannot be played soon, and so clogs the hand.
            allies = sum([one.houses == held.houses for one in scene.hand])
            playable = scene.view.house in held.houses and scene.view.step == "main"
            fate = 0.5 * ("fate" in profile_of(card).effects and self.decision.purpose == "place under")
            return 1 + fate - 0.15 * allies - worth * (playable + 0.2 * (to in _GIVING_UP))
        if option.card.owner != scene.player:
            return 1 / worth if to in ("hand", "archives") else worth
        return 1 / worth if to in ("discard", "purged") else worth * (1 + (card.house == scene.view.house))

    def place(self, option: Option) -> float:
        """A place in the battleline: beside taunt, and with taunt beside what is worth guarding."""
        line = self.scene.own.battleline
        if self.source is None or not isinstance(option.value, int):
            return 0
        profile = profile_of(self.source)
        guards = "taunt" in profile.keywords
        score = 1.0 * (guards and option.action == "right")  # where the next creature will stand
        for neighbor in line[max(option.value - 1, 0) : option.value + 1]:
            if "taunt" in neighbor.keywords:
                score += 0 if guards else self.valuation.printed_worth(self.source) + 1
            elif guards:
                score += self.scene.standing(neighbor) - 0.1 * neighbor.power + 1
            if profile.minds_neighbors or profile_of(neighbor.card).minds_neighbors:
                score += 0.3 + 0.3 * (self.source.house in neighbor.houses)
        return score

    def confirm(self, option: Option) -> float:
        """Yes or no."""
        if option.action != "yes":
            return 0
        scene, purpose = self.scene, self.decision.purpose
        if purpose == "mulligan":
            return _USUAL_HOUSE * len(scene.hand) - 0.5 - _best_house(scene.hand)
        if purpose == "take archives":
            cards = [card for card in scene.own.archives if card is not None]
            playable = sum([scene.view.house in card.houses for card in cards])
            return playable - 0.25 * len(cards) + 0.01
        return 1 if option.effect is None else 0.01 + self._with_rewards(option.effect)

    def _with_rewards(self, effect: fx.Effect) -> float:
        """The worth of an effect that may be declined, and of what the text gives "if you do"."""
        forecast = Forecast(self.scene, self.this).add(effect)
        for ability in profile_of(self.source).abilities if self.source else ():
            nodes = list(ability.walk())
            offers = [node for node in nodes if isinstance(node, fx.May) and _alike(node.effect, effect)]
            labels = {label for offer in offers for label in (offer.label, offer.effect.label)}
            for node in nodes:
                if (
                    isinstance(node, fx.If)
                    and isinstance(node.condition, fx.Did)
                    and node.condition.of in labels
                ):
                    forecast.add(node.then)
            if isinstance(ability, fx.Spendable) and isinstance(effect, fx.Exalt):
                forecast.worth += 1
        return forecast.total

    def effect(self, option: Option) -> float:
        """One of several effects."""
        return 0 if option.effect is None else Forecast(self.scene, self.this).add(option.effect).total

    def order(self, option: Option) -> float:
        """The ability to resolve next."""
        return 0 if option.effect is None else -phase_of(option.effect)

    def number(self, option: Option) -> float:
        """How many: as many as may be, unless they are the player's own."""
        number = option.value if isinstance(option.value, int) else 0
        return -number if "own pool" in self.decision.purpose else number

    def named(self, option: Option) -> float:
        """A house, a player or the like, by what the source's effects would then do."""
        scene, value = self.scene, option.value
        if self.source is None:
            return 0
        if self.decision.kind == "value" and not any(value in side.houses for side in scene.sides):
            return -sum([scene.sign(card.controller) for card in scene.creatures if value in card.traits]) - 9
        forecast = Forecast(scene, self.this, value)
        for effect in dict.fromkeys(sum(profile_of(self.source).effects.values(), ())):
            forecast.add(effect)
        own = sum([value in card.houses for card in (*scene.hand, *scene.own.battleline)])
        return forecast.total + 0.02 * own * (value != scene.view.house)


@lru_cache(maxsize=8192)
def _verbs_for(source: Card | None, purpose: str) -> tuple[fx.CardVerb, ...]:
    """What the source's text does to a card that is picked for this purpose."""
    for ability in profile_of(source).abilities if source and not purpose.endswith(" icon") else ():
        verbs = [node for node in ability.walk() if isinstance(node, fx.CardVerb)]
        pointing = [(verb, verb.cards.of) for verb in verbs if isinstance(verb.cards, fx.Those)]
        for verb in verbs:
            if verb.kind.replace("_", " ") == purpose and not isinstance(verb.cards, fx.This | fx.Those):
                return verb, *(later for later, label in pointing if label in (verb.label, verb.cards.label))
        if pointing and purpose not in _VERBS:  # a bare choice, or a loop, is for the verbs that point back
            return tuple(verb for verb, label in pointing if label == pointing[0][1])
    return (_VERBS[purpose],) if purpose in _VERBS else ()


def _best_house(hand: list[CardView]) -> float:
    """How many cards the hand has of one house, with a little more for those that build a board."""
    sizes: dict[tuple[str, ...], float] = {}
    for card in hand:
        sizes[card.houses[:1]] = (
            sizes.get(card.houses[:1], 0) + 1 + 0.3 * (card.type in ("creature", "artifact"))
        )
    return max(sizes.values(), default=0)


def _favor(source: Card | None) -> int:
    """Whether to be picked by this card is on the whole good for a creature, if nothing else tells."""
    hostile = source is not None and any(tag.kind == "creature control" for tag in profile_of(source).tags)
    return -1 if hostile else 1


def _alike(effect: fx.Effect, other: fx.Effect) -> bool:
    """Whether they are of one kind: the engine offers effects with their choices taken out."""
    return effect.kind == other.kind or other.kind == "sequence"
