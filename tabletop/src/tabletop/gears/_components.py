"""The game's components, as a mission file describes them: map, figures, weapons, dice and cards."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tabletop._files import Model, Name, mistake

Count = Annotated[int, Field(ge=0, le=30, strict=True)]
Positive = Annotated[int, Field(ge=1, le=30, strict=True)]
Names = tuple[Name, ...]
Reaction = Literal["guard", "dodge", "follow"]


class OneKey(Model):
    """A mapping that gives just one of its keys, as `{move: 2}` does."""

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        keys = [key for key, field in type(self).model_fields.items() if field.default is None]
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise mistake((), f"give exactly one of {', '.join(keys)}")
        return self


class Dice(Model):
    """The faces of an attack die, each so many wounds or an omen, and of a defence die, so many shields."""

    attack: tuple[Count | Literal["omen"], ...] = Field(min_length=1, max_length=20)
    defence: tuple[Count, ...] = Field(min_length=1, max_length=20)


class Omen(Model):
    """An ability that each omen triggers, up to `limit` times an attack."""

    wounds: Count = 0
    draw: Count = 0
    ammo: Count = 0
    limit: Positive | None = None

    def triggers(self, omens: int) -> int:
        """How often that many omens trigger it."""
        return min(omens, self.limit or omens)


class Weapon(Model):
    """A weapon card. `normal` and `overkill` are attack dice, and `cards` how many wait to be picked up."""

    normal: Count
    overkill: Count
    range: Count
    cards: Count = 0
    grenade: bool = False
    omen: Omen = Omen()
    constant: tuple[Literal["ignores cover", "always spends ammo"], ...] = ()


class Action(OneKey):
    """One line of an order or equipment card. `attack` gives the extra dice, and `chosen` lets it be for any
    COG in the area."""

    move: Positive | None = None
    attack: Count | None = None
    draw: Positive | None = None
    ammo: Positive | None = None
    chosen: bool = False

    def __str__(self) -> str:
        if self.attack is not None:
            return f"attack with {self.attack} more dice" if self.attack else "attack"
        return f"move {self.move}" if self.move else f"draw {self.draw}" if self.draw else f"ammo {self.ammo}"


class Order(Model):
    """An order card."""

    actions: tuple[Action, ...] = ()
    reaction: Reaction
    copies: Positive = 1


class Arrow(Model):
    """An arrow of a cover space: the areas seen from it, by default those seen from its area, and the areas
    whose line of sight crosses its line."""

    sees: Names | None = None
    full_from: Names = ()


class Area(Model):
    """An area of the map. `adjacent` and `sees` work both ways, so each pair needs stating only once."""

    adjacent: Names = ()
    sees: Names = ()
    cover: dict[Name, Annotated[tuple[Arrow, ...], Field(min_length=1)]] = Field(default_factory=dict)
    equipment: tuple[Action, ...] | None = None


class CogCard(Model):
    """A COG's card: defence dice, hand sizes, and weapons with their ammo. By default the hand is full."""

    area: Name
    defence: Count
    hand_limit: Positive = 6
    starting_hand: Count | None = None
    weapons: dict[Name, Count] = Field(max_length=4)


class Marker(Model):
    """A wound marker: a wounded Locust's health on its front, and the weapon on its back."""

    health: Positive
    weapon: Name | None = None


class EnemyCard(Model):
    """A type of Locust. `attack` and `defence` are dice, and `omen_wounds` is added for each omen."""

    health: Positive
    attack: Count
    defence: Count
    figures: Positive
    markers: tuple[Marker, ...] = Field(min_length=1)
    omen_wounds: Count = 0


class Spawn(Model):
    """A Locust that appears, if at least so many are playing."""

    locust: Name
    area: Name
    players: Positive = 1


class Step(OneKey):
    """What an AI card does. `move` and `attack` are done by a Locust, at its `target`; `wound` hits "you"."""

    move: Positive | None = None
    attack: Literal[True] | None = None
    wound: Positive | None = None
    spawn: Spawn | None = None
    target: Literal["nearest", "you"] = "nearest"

    @property
    def needs_figure(self) -> bool:
        """Whether a Locust does it."""
        return bool(self.move or self.attack)


class Condition(Model):
    """All that is given must hold: so many of the type in play, and a standing COG so near, or in sight."""

    figures: Count = 0
    within: Count | None = None
    in_sight: bool = False


class AiCard(Model):
    """A card of the Locust's deck."""

    kind: Literal["event", "each", "group"]
    locust: Name | None = None
    when: Condition | None = None
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...] = ()
    copies: Positive = 1

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "event" and (self.when or self.otherwise):
            raise mistake((), "an event has no condition")
        if self.otherwise and not self.when:
            raise mistake(("otherwise",), "this needs `when`")
        if not self.locust and (self.kind != "event" or any(step.needs_figure for step in self.then)):
            raise mistake((), "say which `locust` this card activates")
        return self


class Goal(OneKey):
    """No Locust is left; all COGs are in an area; its equipment is activated; or so many are killed."""

    clear: Literal[True] | None = None
    reach: Name | None = None
    activate: Name | None = None
    kill: Positive | None = None


class Objective(Model):
    """A mission card: the Locust that appear when it comes up, and what completes it."""

    name: Name
    goal: Goal
    spawn: tuple[Spawn, ...] = ()
