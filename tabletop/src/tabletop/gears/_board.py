"""Everything on the table during a game, and what can be read off it."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tabletop.gears._components import Marker, Omen
from tabletop.gears._mission import Mission


@dataclass(eq=False, kw_only=True)
class Figure:
    """A figure on the map. `cover` is the cover space that it holds."""

    name: str
    area: str
    cover: str | None = None


@dataclass(eq=False, kw_only=True)
class Cog(Figure):
    """A player's figure. The order cards in `hand` are its health, and `weapons` gives each one's ammo."""

    weapons: dict[str, int]
    hand: list[str] = field(default_factory=list)
    downed: bool = False


@dataclass(eq=False, kw_only=True)
class Locust(Figure):
    """An enemy figure, which is wounded if it has a marker."""

    type: str
    marker: Marker | None = None


@dataclass(frozen=True)
class Roll:
    """The dice of an attack, and what its omens do."""

    attack: int
    defence: int
    omen: Omen


class Deck:
    """A shuffled deck and its discard pile. The top card is the last."""

    def __init__(self, cards: Iterable[str], chance: random.Random) -> None:
        self.cards: list[str] = []
        self.discards = list(cards)
        self._chance = chance

    def __len__(self) -> int:
        return len(self.cards) + len(self.discards)

    def draw(self) -> str:
        """The top card. An empty deck is first made anew from the discards."""
        if not self.cards:
            self.cards, self.discards = self.discards, []
            self._chance.shuffle(self.cards)
        return self.cards.pop()


class GameOver(Exception):
    """Ends every procedure at once, when the mission is won or lost."""

    def __init__(self, *, won: bool) -> None:
        self.won = won


class Board:
    """The state of a game. `dropped` holds (area, weapon) pairs, and `objective` counts those completed."""

    def __init__(self, mission: Mission, cogs: Sequence[str], seed: int) -> None:
        self.mission = mission
        self.chance = random.Random(seed)
        self.log: list[str] = []
        self.cogs = [
            Cog(name=name, area=mission.cogs[name].area, weapons=dict(mission.cogs[name].weapons))
            for name in cogs
        ]
        self.locusts: list[Locust] = []
        self.dropped: list[tuple[str, str]] = []
        self.orders = Deck((n for n, card in mission.orders.items() for _ in range(card.copies)), self.chance)
        self.ai = Deck((n for n, card in mission.ai.items() for _ in range(card.copies)), self.chance)
        self.weapon_deck = Deck(mission.weapon_deck, self.chance)
        self.weapon_cards = Counter({name: weapon.cards for name, weapon in mission.weapons.items()})
        self.active = self.cogs[0]
        self.turn = 0
        self.objective = 0
        # Since the current objective came up
        self.kills = 0
        self.activated: set[str] = set()
        # In the current turn
        self.specials_used: set[str] = set()
        self.following: dict[Cog, Cog] = {}
        self.guard_used = False

    @property
    def standing(self) -> list[Cog]:
        """The COGs that are not downed."""
        return [cog for cog in self.cogs if not cog.downed]

    def health(self, locust: Locust) -> int:
        """The wounds that one attack must deal to kill it."""
        return (locust.marker or self.mission.locusts[locust.type]).health

    def distance(self, figure: Figure, other: Figure) -> int:
        """The range between two figures."""
        return self.mission.distances[figure.area][other.area]

    def in_sight(self, figure: Figure, other: Figure) -> bool:
        """Whether a line of sight joins two figures."""
        sees = self.mission.sees
        return sees(figure.area, figure.cover, other.area) and sees(other.area, other.cover, figure.area)

    def free_cover(self, area: str) -> list[str]:
        """The area's cover spaces that no figure holds."""
        held = {figure.cover for figure in (*self.cogs, *self.locusts) if figure.area == area}
        return [space for space in self.mission.areas[area].cover if space not in held]

    def cog_roll(self, cog: Cog, locust: Locust, weapon: str, *, overkill: bool = False) -> Roll:
        """The dice when a COG attacks. Each area past the weapon's range adds a defence die."""
        card = self.mission.weapons[weapon]
        defence = self.mission.locusts[locust.type].defence + max(0, self.distance(cog, locust) - card.range)
        if "ignores cover" not in card.constant:
            defence += self.mission.cover_dice(locust.area, locust.cover, cog.area)
        return Roll(card.overkill if overkill else card.normal, defence, card.omen)

    def locust_roll(self, locust: Locust, cog: Cog) -> Roll:
        """The dice when a Locust attacks, before any dodge."""
        card = self.mission.locusts[locust.type]
        cover = self.mission.cover_dice(cog.area, cog.cover, locust.area)
        return Roll(card.attack, self.mission.cogs[cog.name].defence + cover, Omen(wounds=card.omen_wounds))

    def room_in_hand(self, cog: Cog) -> int:
        """How many order cards the COG can draw."""
        return max(0, min(self.mission.cogs[cog.name].hand_limit - len(cog.hand), len(self.orders)))

    def draw(self, cog: Cog, count: int) -> None:
        """Draw order cards, as far as the hand limit allows."""
        if count := min(count, self.room_in_hand(cog)):
            cog.hand += [self.orders.draw() for _ in range(count)]
            self.log.append(f"{cog.name} draws {count}, and holds {len(cog.hand)}.")

    def discard(self, cog: Cog, card: str) -> None:
        """Put an order card from a hand on the discard pile."""
        cog.hand.remove(card)
        self.orders.discards.append(card)
