"""The wounds that a roll deals, and the exact odds of each result."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tabletop._errors import TabletopError
from tabletop.gears._components import Dice, Omen

MAX_DICE = 60


def wounds_dealt(hits: int, omens: int, shields: int, omen: Omen) -> int:
    """Wounds rolled less shields rolled. An omen is no wound, unless its ability makes it one."""
    return max(0, hits + omen.wounds * omen.triggers(omens) - shields)


def odds(dice: Dice, attack: int, defence: int, omen: Omen | None = None) -> dict[int, Fraction]:
    """The chance of each number of wounds, when so many attack and defence dice are rolled."""
    if not (0 <= attack <= MAX_DICE and 0 <= defence <= MAX_DICE):
        raise TabletopError(f"odds are worked out for 0 to {MAX_DICE} dice of each kind")
    omen = omen or Omen()
    attacks = Counter[int]()
    for (hits, omens), ways in _totals(dice.attack, attack).items():
        attacks[wounds_dealt(hits, omens, 0, omen)] += ways
    results = Counter[int]()
    for (shields, _), ways in _totals(dice.defence, defence).items():
        for hits, attack_ways in attacks.items():
            results[wounds_dealt(hits, 0, shields, omen)] += ways * attack_ways
    return {wounds: Fraction(results[wounds], results.total()) for wounds in sorted(results)}


def _totals(faces: Sequence[int | str], count: int) -> Counter[tuple[int, int]]:
    """In how many ways so many dice give each sum of numbers, with each count of omens."""
    totals = Counter({(0, 0): 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for (total, omens), ways in before.items():
            for face in faces:
                totals[(total, omens + 1) if isinstance(face, str) else (total + face, omens)] += ways
    return totals
