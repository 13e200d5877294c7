"""One thing that a card does."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, get_args

Whose = Literal["friendly", "enemy", "either", "both"]
"""A side, as the card's player sees it. "either" is left to a choice, or to chance."""

TagKind = Literal[
    "amber control", "artifact control", "creature control", "removal", "board wipe", "disruption",
    "gain", "lose", "steal", "capture", "pay", "exalt", "spend", "key cost", "forge", "stop forging",
    "damage", "splash-attack", "destroy", "purge", "return", "stun", "exhaust", "enrage", "blank",
    "fight", "poison", "heal", "ward", "ready", "use", "power", "armor", "chains",
    "draw", "hand size", "discard", "archive", "search", "recursion", "reveal", "house cheating",
    "make token", "flip", "take control", "swap control", "move", "restrict", "tax", "protect", "tide",
    "unstun", "redistribute", "player counters", "chance", "resolve icons", "extra turn", "fulfill",
    "rewards trait", "rewards house", "rewards tokens", "rewards archives", "rewards tide",
]  # fmt: skip
TAG_KINDS: tuple[TagKind, ...] = get_args(TagKind)
BROAD_KINDS = TAG_KINDS[: TAG_KINDS.index("gain")]
"""Those that follow from the others."""


@dataclass(frozen=True, slots=True)
class Tag:
    """One thing that a card can do, whatever conditions its text sets.

    `side` is whose cards, pool or piles it hits. `amount` is None unless the text fixes it. `triggers` are
    the timings of its ability (`play`, `reap`), `on` and an act (`on forge`), or `constant`. `granted` says
    that the ability is one that the card gives to a card. `about` is the trait or house that it rewards. A
    `drawback` works against the card's own player, as their own chains do; that is no part of equality.
    """

    kind: TagKind
    side: Whose
    amount: int | None = None
    triggers: tuple[str, ...] = ()
    granted: bool = False
    about: str | None = None
    drawback: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        if self.kind.startswith("rewards"):
            return f"{self.kind} {self.about}" if self.about else self.kind
        return f"{self.kind}{'' if self.amount is None else f' {self.amount}'} ({self.side})"
