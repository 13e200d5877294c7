"""Chance: seeded, replaceable, and one integer to copy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Self

if TYPE_CHECKING:
    from keyforge_rules.engine.core.piece import Piece

_MASK: Final = (1 << 64) - 1


class Chance:
    """A SplitMix64 stream, which gives the same game on every platform and Python version."""

    __slots__ = ("state",)

    def __init__(self, state: int = 0) -> None:
        self.state = state & _MASK

    def copy(self) -> Self:
        return type(self)(self.state)

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1."""
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return (mixed ^ mixed >> 31) % limit

    def pick(self, pieces: Sequence[Piece]) -> Piece:
        """One of the cards."""
        return pieces[self.below(len(pieces))]

    def shuffle(self, pile: list[Piece]) -> None:
        """Shuffle a pile, whose last card is its top."""
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]


class FixedChance(Chance):
    """No chance at all: cards fall in the order in which the game numbers them."""

    __slots__ = ()

    def pick(self, pieces: Sequence[Piece]) -> Piece:
        return min(pieces, key=lambda piece: piece.card)

    def shuffle(self, pile: list[Piece]) -> None:
        pile.sort(key=lambda piece: -piece.card)
