"""A scenario: one entry from each column of the table, and who the first player is."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from typing import Self

from tabletop._errors import TabletopError
from tabletop._files import Model
from tabletop.saga._players import PLAYERS, Player, opponent
from tabletop.saga._table import COLUMNS, OPENING_LIMITS, RULES, Length

SHEET_WIDTH = 100


class Entry(Model):
    """One cell of the table: its row, its Italian name, that name in English, and its rules."""

    roll: int
    name: str
    english: str
    rules: str


class Scenario(Model):
    """What is played. `notes` say where the method had to settle something that the text leaves open."""

    terrain: Entry
    deployment: Entry
    length: Entry
    special_rule: Entry
    victory: Entry
    first_player: Player
    notes: tuple[str, ...] = ()

    @classmethod
    def from_rolls(
        cls, rolls: Iterable[int], *, first_player: Player = "A", notes: Iterable[str] = ()
    ) -> Self:
        """The scenario with these five rows, in the order of the table's columns."""
        rows = list(rolls)
        if len(rows) != len(COLUMNS) or not all(row in range(1, 7) for row in rows):
            raise TabletopError(f"a scenario is five rolls from 1 to 6, for {', '.join(COLUMNS)}; got {rows}")
        if first_player not in PLAYERS:
            raise TabletopError(f"the first player is A or B; got {first_player!r}")
        entries = {}
        for (area, column), row in zip(COLUMNS.items(), rows, strict=True):
            cell = list(column)[row - 1]
            english = cell.name.replace("_", " ").capitalize()
            entries[area] = Entry(roll=row, name=cell.value, english=english, rules=RULES[cell])
        return cls(**entries, first_player=first_player, notes=tuple(notes))

    @property
    def second_player(self) -> Player:
        """The first player's opponent."""
        return opponent(self.first_player)

    @property
    def starting_player(self) -> Player:
        """Who takes the first turn, which under two of the lengths is the second player."""
        second_starts = self.length.name in (Length.UNTIL_DUSK, Length.CAUTION)
        return self.second_player if second_starts else self.first_player

    def sheet(self) -> str:
        """The scenario in words, to play from."""
        opening = f" {self.starting_player} starts. In that turn: {OPENING_LIMITS[self.length.name]}"
        lines = [
            "BATTLE OF HEROES",
            f"Each player has a long table edge. {self.first_player} is the first player.",
        ]
        for area in COLUMNS:
            entry: Entry = getattr(self, area)
            rules = entry.rules + (opening if entry is self.length else "")
            lines += [
                "",
                f"{area.replace('_', ' ').capitalize()} {entry.roll}: {entry.name} ({entry.english})",
            ]
            lines += textwrap.wrap(rules, SHEET_WIDTH, initial_indent="  ", subsequent_indent="  ")
        for note in self.notes:
            lines += ["", *textwrap.wrap(f"Note: {note}", SHEET_WIDTH)]
        return "\n".join(lines)
