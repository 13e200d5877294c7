"""A mission: all the components of one game, checked against each other, and the geometry of its map."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from tabletop._files import Model, Name, Place, mistake, read
from tabletop.gears._components import AiCard, Area, CogCard, Dice, EnemyCard, Objective, Order, Spawn, Weapon

VERSION = 1


class Mission(Model):
    """What a mission file holds. `locusts` are listed from the weakest up, and `objectives` in order."""

    format: Literal["tabletop/gears-mission"] = "tabletop/gears-mission"
    version: int = VERSION
    name: Name
    dice: Dice
    areas: dict[Name, Area] = Field(min_length=1, max_length=100)
    weapons: dict[Name, Weapon]
    weapon_deck: tuple[Name, ...] = ()
    cogs: dict[Name, CogCard] = Field(min_length=1)
    locusts: dict[Name, EnemyCard] = Field(min_length=1)
    orders: dict[Name, Order] = Field(min_length=1)
    ai: dict[Name, AiCard] = Field(min_length=1)
    objectives: tuple[Objective, ...] = Field(min_length=1)

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        if version != VERSION:
            raise mistake(
                (), f"this release reads version {VERSION} only; a newer file needs a newer release"
            )
        return version

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for place, names, known in self._references():
            if unknown := [name for name in names if name not in known]:
                raise mistake(place, f"{unknown[0]!r} is not one of: {', '.join(known) or 'none'}")
        for name, cog in self.cogs.items():
            if sum(self.weapons[weapon].grenade for weapon in cog.weapons) > 1:
                raise mistake(("cogs", name, "weapons"), "a COG carries only one grenade weapon")
        start = next(iter(self.areas))
        if cut_off := [area for area in self.areas if area not in self.distances[start]]:
            raise mistake(("areas", cut_off[0]), f"no path leads here from {start!r}")
        return self

    def _references(self) -> Iterator[tuple[Place, Collection[str], Collection[str]]]:
        """Each place that names other components, the names there, and the names that it may use."""
        yield ("weapon_deck",), self.weapon_deck, self.weapons
        for name, area in self.areas.items():
            yield ("areas", name, "adjacent"), area.adjacent, self.areas
            yield ("areas", name, "sees"), area.sees, self.areas
            for space, arrows in area.cover.items():
                named = [other for arrow in arrows for other in (*(arrow.sees or ()), *arrow.full_from)]
                yield ("areas", name, "cover", space), named, self.areas
        for name, cog in self.cogs.items():
            yield ("cogs", name, "area"), [cog.area], self.areas
            yield ("cogs", name, "weapons"), cog.weapons, self.weapons
        for name, enemy in self.locusts.items():
            yield ("locusts", name, "markers"), [m.weapon for m in enemy.markers if m.weapon], self.weapons
        spawns: list[tuple[Place, Spawn]] = []
        for name, card in self.ai.items():
            yield ("ai", name, "locust"), [card.locust] if card.locust else [], self.locusts
            spawns += [(("ai", name), step.spawn) for step in (*card.then, *card.otherwise) if step.spawn]
        equipped = [name for name, area in self.areas.items() if area.equipment is not None]
        for index, objective in enumerate(self.objectives):
            goal = objective.goal
            yield ("objectives", index, "goal"), [goal.reach] if goal.reach else [], self.areas
            yield ("objectives", index, "goal"), [goal.activate] if goal.activate else [], equipped
            spawns += [(("objectives", index, "spawn"), spawn) for spawn in objective.spawn]
        for place, spawn in spawns:
            yield place, [spawn.locust], self.locusts
            yield place, [spawn.area], self.areas

    @cached_property
    def neighbors(self) -> dict[str, list[str]]:
        """The areas adjacent to each."""
        return {
            name: [
                other for other in self.areas if other in area.adjacent or name in self.areas[other].adjacent
            ]
            for name, area in self.areas.items()
        }

    @cached_property
    def distances(self) -> dict[str, dict[str, int]]:
        """How many areas a figure must move, from each area to each other."""
        table = {}
        for start in self.areas:
            steps = table[start] = {start: 0}
            reached = [start]
            for area in reached:
                for neighbor in self.neighbors[area]:
                    if neighbor not in steps:
                        steps[neighbor] = steps[area] + 1
                        reached.append(neighbor)
        return table

    def sees(self, area: str, cover: str | None, other: str) -> bool:
        """Whether a line can be traced to the other area: from cover, it must start at one of its arrows."""
        in_the_open = other in self.areas[area].sees or area in self.areas[other].sees
        if cover is None or area == other:
            return in_the_open or area == other
        arrows = self.areas[area].cover[cover]
        return any(in_the_open if arrow.sees is None else other in arrow.sees for arrow in arrows)

    def cover_dice(self, area: str, cover: str | None, attacker_area: str) -> int:
        """The defence dice that a figure's cover adds: 2 if full, 1 if partial, and none within its area."""
        if cover is None or area == attacker_area:
            return 0
        return 2 if any(attacker_area in arrow.full_from for arrow in self.areas[area].cover[cover]) else 1


def read_mission(path: str | Path) -> Mission:
    """The mission in a YAML file. A mistake raises `TabletopError`, with its line and cause."""
    return read(path, Mission)


def demo_mission() -> Mission:
    """The small mission that ships with the package."""
    return read_mission(Path(__file__).with_name("pump-house.yaml"))
