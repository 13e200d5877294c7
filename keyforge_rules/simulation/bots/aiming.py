"""Scoring the options of the decisions that arise within a move: targets, places, and yes or no."""

from __future__ import annotations

from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.effects.base import contains
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.impacts import (
    Affecting,
    Impact,
    destination_of,
    impact_of,
    staying_power,
)
from keyforge_rules.simulation.bots.phases import phase_of
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import Scene, is_lethal
from keyforge_rules.simulation.bots.sequels import Picking, sequel_of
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
_TIE_BREAK = 0.05
_IDLE_NAME = 0.05  # to name what nobody has is better only than to do harm
_USUAL_ICON = 0.85  # most are æmber
_USUAL_HOUSE = 0.62  # for each card of a hand, what `_best_house` comes to after a mulligan
_GIVING_UP = frozenset({"discard", "purged", "deck", "under"})

Wounds = dict[tuple[int, int, int, bool], float]
"""The damage that has been aimed at creatures but has yet to land, by their id, damage, armor and ward."""


class Aim:
    """Scores the options of one decision, in æmber. To decline or to be done scores 0."""

    def __init__(self, decision: Decision, scene: Scene, valuation: Valuation, wounds: Wounds) -> None:
        self.decision, self.scene, self.valuation, self._wounds = decision, scene, valuation, wounds
        source = decision.source
        self.source = None if source is None else source.card
        self.this = None if source is None else scene.in_play.get(source.id)
        self._verbs: tuple[Affecting, ...] = ()
        self._impacts: list[Impact] = []
        self._damage = 0.0
        self._spares = False
        self._picking: Picking | None = None
        if decision.kind == "card" and decision.purpose != "fight":
            self._read_text()

    def _bearers(self) -> list[Card]:
        """The cards whose text may be asking: the source and its upgrades."""
        upgrades = [upgrade.card for upgrade in self.this.upgrades] if self.this else []
        return [] if self.source is None else [self.source, *upgrades]

    def _read_text(self) -> None:
        purpose = self.decision.purpose
        for card in self._bearers():
            self._verbs, self._spares = _verbs_for(card, purpose)
            if self._picking is None and (sequel := sequel_of(card, purpose)):
                self._picking = Picking(sequel, self.scene, self.this)
            if self._verbs:
                break
        else:
            self._verbs = (_VERBS[purpose],) if purpose in _VERBS else ()
        verbs = self._verbs
        forecast = Forecast(self.scene, self.this)
        if len(verbs) > 1 and any(isinstance(verb, fx.Use) for verb in verbs):
            forecast.readied = any(isinstance(verb, fx.Ready) for verb in verbs)
            verbs = tuple([verb for verb in verbs if not isinstance(verb, fx.Ready)])
        if verbs and isinstance(verbs[0], fx.DealDamage):
            verbs = (_ONE_DAMAGE, *verbs[1:]) if verbs[0].divided else verbs
            self._damage = forecast.amount(verbs[0].amount) if isinstance(verbs[0], fx.DealDamage) else 0
        self._impacts = [impact_of(verb, forecast) for verb in verbs]

    def note(self, option: Option) -> None:
        """Remember any damage that this choice aims."""
        if self._damage and option.card and (target := self.scene.in_play.get(option.card.id)):
            self._wounds[_unhurt(target)] = self._wounds.get(_unhurt(target), 0) + self._damage

    def card(self, option: Option) -> float:
        """A card to pick."""
        if option.card is None:
            return 0 if option.action == "done" else 0.5 if "enemy" in str(option.value) else 0.01
        scene = self.scene
        target = scene.in_play.get(option.card.id)
        if self._picking is None or (self._wounds and self._damage):
            return self._out_of_play(option) if target is None else self._in_play(target)
        if target is None:
            return self._out_of_play(option) + self._picking.reward
        return self._picking.gain_by(target) + _TIE_BREAK * self._in_play(target)

    def _in_play(self, target: CardView) -> float:
        scene, purpose = self.scene, self.decision.purpose
        sign = 1 if target.controller == scene.player else -1
        if purpose == "fight" and self.this is not None:
            return self._fight(self.this, target) - 0.01 * target.power
        if purpose == "move counters":
            return 0.1 + (sign * 0.1 + 0.3) * target.amber - 0.05 * sign * scene.standing(target)
        if self._wounds and self._damage and (aimed := self._wounds.get(_unhurt(target))):
            return sign * (scene.loss(target, aimed) - scene.loss(target, aimed + self._damage) - 0.001)
        gain = 0.0
        for impact in self._impacts:
            gain += impact(target)
        if purpose == "attach" and self.source is not None and profile_of(self.source).harms_host:
            return sign * (gain - scene.standing(target))
        if purpose == "attach":
            usable = scene.view.house in target.houses and not target.exhausted
            return sign * (gain + 0.5 + 0.03 * staying_power(target) + 0.3 * (usable - target.stunned))
        gain = gain or 0.01 * _favor(self.source, self._verbs) * scene.standing(target)
        return -sign * gain if self._spares else sign * gain

    def _fight(self, attacker: CardView, defender: CardView) -> float:
        """The fight, with what the attacker's abilities would do to this defender or because of it."""
        scene, gain, fought = self.scene, 0.0, None
        effects = profile_of(attacker.card).effects
        if "before fight" in effects:
            before = self._against(defender, effects["before fight"])
            if all(card.id != defender.id for card in before.creatures):
                return before.total  # no damage is then exchanged
            gain = before.total
        if any(contains(effect, fx.Foe) for effect in effects.get("fight", ())):
            survives = "elusive" in defender.keywords or not is_lethal(defender, attacker.power)
            fought = self._against(defender, effects["fight"]).total if survives else 0
        return gain + scene.fight(attacker, defender, fought)

    def _against(self, defender: CardView, effects: tuple[fx.Effect, ...]) -> Forecast:
        forecast = Forecast(self.scene, self.this)
        forecast.foe = defender
        for effect in effects:
            forecast.resolve(effect)
        return forecast

    def _out_of_play(self, option: Option) -> float:
        assert option.card is not None
        scene, card = self.scene, option.card.card
        worth = max(self.valuation.hand_worth(card), 0.1)
        to = next(filter(None, map(destination_of, self._verbs)), "")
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
        """A place in the battleline: beside taunt, with taunt beside what is worth guarding, and where the
        creature's Play: ability gives most.
        """
        line = self.scene.own.battleline
        if self.source is None or not isinstance(option.value, int):
            return 0
        profile = profile_of(self.source)
        guards = "taunt" in profile.keywords
        score = 1.0 * (guards and option.action == "right")  # where the next creature will stand
        neighbors = line[max(option.value - 1, 0) : option.value + 1]
        if profile.minds_neighbors and self.this is None:
            forecast = Forecast(self.scene, None)
            forecast.beside = neighbors
            for effect in profile.effects.get("play", ()):
                forecast.resolve(effect)
            score += forecast.total
        for neighbor in neighbors:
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
            own = [card for card in cards if card.owner == scene.player]
            playable = sum([scene.view.house in card.houses for card in own])
            return playable - 0.25 * len(own) - 0.6 * (len(cards) - len(own)) + 0.01
        return 1 if option.effect is None else 0.01 + self._with_rewards(option.effect)

    def _with_rewards(self, effect: fx.Effect) -> float:
        """The worth of an effect that may be declined, and of what the text gives "if you do"."""
        offers = (_offer_of(card, effect.kind) for card in self._bearers())
        offer, rest = next(filter(None, offers), (None, ()))
        if offer is None:
            return Forecast(self.scene, self.this).add(effect).total
        declined, taken = (Forecast(self.scene, self.this).answer(offer, rest, yes).total for yes in (0, 1))
        spendable = any(tag.kind == "spend" for card in self._bearers() for tag in profile_of(card).tags)
        return taken - declined + (spendable and isinstance(effect, fx.Exalt))

    def effect(self, option: Option) -> float:
        """One of several effects."""
        if option.effect is None:
            return _USUAL_ICON * (self.decision.purpose == "replace resolve icon")
        if isinstance(option.effect, fx.Choose) and isinstance(option.effect.what, fx.Cards):
            return min(Forecast(self.scene, self.this).cards(option.effect.what).size, 1)  # for later text
        again = isinstance(option.effect, fx.Repeat)  # which gives nothing until another option is taken
        return Forecast(self.scene, self.this).add(option.effect).total - _TIE_BREAK * again

    def number(self, option: Option) -> float:
        """How many: as many as may be, unless they are the player's own."""
        if self.decision.purpose.startswith("choose a"):
            return self.named(option)
        number = option.value if isinstance(option.value, int) else 0
        return -number if "own pool" in self.decision.purpose else number

    def named(self, option: Option) -> float:
        """A house, a player or the like, by what the source's effects would then do."""
        scene, value = self.scene, option.value
        if self.source is None:
            return 0
        if self.decision.kind != "player" and not self._is_about(value):
            return -_IDLE_NAME
        forecast = Forecast(scene, self.this, value)
        for effect in dict.fromkeys(sum(profile_of(self.source).effects.values(), ())):
            forecast.add(effect)
        own = sum([value in card.houses for card in (*scene.hand, *scene.own.battleline)])
        return forecast.total + 0.02 * own * (value != scene.view.house)

    def _is_about(self, value: str | int | None) -> bool:
        """Whether the value is a house of either player, or something that a creature in play has."""
        scene = self.scene
        return (value in scene.own.houses or value in scene.enemy.houses) or any(
            value == card.power or value in card.traits or value == card.type for card in scene.creatures
        )


def score_of_order(option: Option) -> float:
    """How good it is to resolve this ability next."""
    return 0 if option.effect is None else -phase_of(option.effect)


@lru_cache(maxsize=8192)
def _verbs_for(source: Card, purpose: str) -> tuple[tuple[Affecting, ...], bool]:
    """What the source's text does to a card picked for this purpose, and whether it is spared that."""
    profile = profile_of(source)
    if purpose == "attach":
        nodes = [node for effect in profile.effects.get("play", ()) for node in effect.walk()]
        return tuple(
            node for node in nodes if isinstance(node, fx.CardVerb) and node.cards == fx.Host()
        ), False
    for ability in () if purpose.endswith(" icon") else profile.abilities:
        verbs = [node for node in ability.walk() if isinstance(node, Affecting)]
        pointing = [(verb, verb.cards.of) for verb in verbs if isinstance(verb.cards, fx.Those)]
        for verb in verbs:
            asks = verb.kind.replace("_", " ") if isinstance(verb, fx.CardVerb) else "lasting"
            if asks == purpose and not isinstance(verb.cards, fx.This | fx.Those | fx.Host):
                later = [other for other, label in pointing if label in (verb.label, verb.cards.label)]
                return (verb, *later), _leaves_out_a_choice(verb.cards)
        if purpose in _VERBS:
            continue
        if pointing:  # a bare choice, or a loop, is for the verbs that point back
            return tuple(verb for verb, label in pointing if label == pointing[0][1]), False
        if sparing := [verb for verb in verbs if _leaves_out_a_choice(verb.cards)]:
            return tuple(sparing), True
    return (), False


def _leaves_out_a_choice(cards: fx.Cards) -> bool:
    """Whether these are all the cards but some that are chosen."""
    tests = cards.where if isinstance(cards, fx.Each) else ()
    buts = (
        [cards.but] if isinstance(cards, fx.Except) else [test for test in tests if isinstance(test, fx.Non)]
    )
    return any(isinstance(node, fx.Pick | fx.Ranked | fx.Those) for but in buts for node in but.walk())


@lru_cache(maxsize=8192)
def _offer_of(source: Card, kind: str) -> tuple[fx.May, tuple[fx.Effect, ...]] | None:
    """The "you may" in the source's text that offers this kind of effect, and the text that follows it.

    To repeat an effect is an offer of the text before it.
    """
    for node in (node for ability in profile_of(source).abilities for node in ability.walk()):
        parts = node.effects if isinstance(node, fx.Sequence) else ()
        for index, part in enumerate(parts):
            if isinstance(part, fx.May) and part.effect.kind == kind:
                if isinstance(part.effect, fx.Repeat):
                    return fx.May(effect=fx.Sequence(effects=parts[:index])), ()
                return part, parts[index + 1 :]
    return None


def _unhurt(card: CardView) -> tuple[int, int, int, bool]:
    return card.id, card.damage, card.armor, card.warded


def _best_house(hand: list[CardView]) -> float:
    """How many cards the hand has of one house, with a little more for those that build a board."""
    sizes: dict[tuple[str, ...], float] = {}
    for card in hand:
        sizes[card.houses[:1]] = (
            sizes.get(card.houses[:1], 0) + 1 + 0.3 * (card.type in ("creature", "artifact"))
        )
    return max(sizes.values(), default=0)


def _favor(source: Card | None, verbs: tuple[Affecting, ...]) -> int:
    """Whether to be picked is on the whole good for a creature, if nothing else tells."""
    for verb in verbs:
        if isinstance(verb, fx.CardVerb) and (declared := VERBS.get(type(verb))) and declared.intent:
            return 1 if declared.intent == "help" else -1
    hostile = source is not None and any(tag.kind == "creature control" for tag in profile_of(source).tags)
    return -1 if hostile else 1
