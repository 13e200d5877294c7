"""Choices of a card that later text depends on, as in "Deal 2D to a creature. If it lives, steal 1A."

Such a card is picked by what all the rest of the ability would then give, and not by the first verb alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.effects.base import contains
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.forecast import Forecast
from keyforge_rules.simulation.bots.guessing import NOTHING, Group
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.bots.scene import Scene


class Sequel(NamedTuple):
    """The `text` of an ability from the sentence on that makes these `picks`."""

    picks: tuple[fx.Pick, ...]
    text: fx.Effect


class Picking:
    """Weighs the picks for a sequel on the card `this`, in one scene."""

    def __init__(self, sequel: Sequel, scene: Scene, this: CardView | None) -> None:
        self._sequel, self._scene, self._this = sequel, scene, this
        self._with_none = self._total((), NOTHING)

    def gain_by(self, target: CardView) -> float:
        """How much more the text gives with this card in play picked than with none."""
        picks: Sequence[fx.Pick] = self._sequel.picks
        if len(picks) > 1:
            guess = Forecast(self._scene, self._this)
            picks = [pick for pick in picks if target in guess.cards(pick.among).cards] or picks
        return self._total(picks, Group([target])) - self._with_none

    @cached_property
    def reward(self) -> float:
        """How much more it gives with one card of a pile picked than with none."""
        one = Group(stored=[("", self._scene.player, 1)])
        return self._total(self._sequel.picks, one) - self._with_none

    def _total(self, picks: Sequence[fx.Pick], picked: Group) -> float:
        forecast = Forecast(self._scene, self._this)
        unpicked = dict.fromkeys(map(id, self._sequel.picks), NOTHING)
        forecast.picked = unpicked | dict.fromkeys(map(id, picks), picked)
        return forecast.add(self._sequel.text).total


@lru_cache(maxsize=8192)
def sequel_of(source: Card, purpose: str) -> Sequel | None:
    """The text that hangs on the source's choice of a card for this purpose, if it has one such choice."""
    found = [
        Sequel(picks, fx.Sequence(effects=parts[index:]) if parts[index + 1 :] else part)
        for ability in profile_of(source).abilities
        for parts in _sentences_of(ability)
        for index, part in enumerate(parts)
        if (picks := _picks_for(part, purpose))
    ]
    if len(found) != 1 or contains(found[0].text, fx.Use):  # a use is aimed by what the creature can do
        return None
    return found[0] if contains(found[0].text, fx.Those, fx.Did) else None


def _sentences_of(ability: fx.Ability) -> list[tuple[fx.Effect, ...]]:
    """The sentences of each effect that the ability has, or gives to another card."""
    effects = [node.effect for node in ability.walk() if isinstance(node, fx.Timed | fx.Triggered)]
    return [effect.effects if isinstance(effect, fx.Sequence) else (effect,) for effect in effects]


def _picks_for(sentence: fx.Effect, purpose: str) -> tuple[fx.Pick, ...]:
    asking = [node for node in sentence.walk() if node.kind.replace("_", " ") == purpose]
    return tuple(pick for node in asking for pick in node.walk() if isinstance(pick, fx.Pick))
