"""What one trial shows of the cards in it, as rows for a regression."""

from __future__ import annotations

from array import array
from collections.abc import Mapping

from keyforge_rules.catalog.names import ICONS

# The columns of a row: cards of any kind, those that are neither on trial nor the blank, each kind of
# enhancement, and then each card on trial.
CARD, OTHER, _FIRST_ICON = 0, 1, 2
FIRST_ENTRY = _FIRST_ICON + len(ICONS) + 1


def column_of_icon(icon: str) -> int:
    """The column for an enhancement. All houses share one."""
    return _FIRST_ICON + (ICONS.index(icon) if icon in ICONS else len(ICONS))


class Evidence:
    """Rows, each of what a player had and the æmber of margin that they gained with it.

    A rating has a million rows, so they are packed: `columns` and `counts` run through one row after
    another, and `sizes` says how many of them each row has.
    """

    def __init__(self) -> None:
        self.columns, self.counts = array("I"), array("h")
        self.sizes, self.gains = array("H"), array("f")

    def add(self, counts: Mapping[int, int], gain: float) -> None:
        """Add a row, with its counts by column."""
        self.columns.extend(counts)
        self.counts.extend(counts.values())
        self.sizes.append(len(counts))
        self.gains.append(gain)
