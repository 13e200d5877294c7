"""What the game asks of a player, as data."""

from __future__ import annotations

from typing import Literal, NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.effects import Effect

DecisionKind = Literal[
    "move", "house", "card", "place", "confirm", "option", "order", "number", "player", "value"
]


MoveAction = Literal[
    "play",
    "attach",
    "discard",
    "reap",
    "fight",
    "action",
    "omni",
    "unstun",
    "return",
    "activate",
    "raise tide",
    "end turn",
]
OptionAction = (
    MoveAction
    | Literal[
        "house",
        "value",
        "number",
        "player",
        "card",
        "unseen",
        "done",
        "left",
        "right",
        "between",
        "yes",
        "no",
        "option",
        "next",
        "first",
    ]
)


class CardRef(NamedTuple):
    """A card in a game, by the face that it shows: a token creature's `card` is its reference card.

    A card gets a new `id` each time that it enters play, so an id says nothing of a hidden face.
    """

    id: int
    card: Card
    owner: int

    def __str__(self) -> str:
        return self.card.name

    def __repr__(self) -> str:
        return f"<{self.card.name} #{self.id}>"


class Option(NamedTuple):
    """One answer to a decision.

    | Decision | `action` | Also given |
    |---|---|---|
    | move | play, attach, discard, reap, fight, action, omni, unstun, return, activate | `card` |
    | move | raise tide, end turn | |
    | house, value, number, player | house, value, number, player | `value` |
    | card | card; unseen (a card that the player may not see); done | `card`; `value`: its pile |
    | place | left, right, between | `value`: the index; `card`: the one to its left |
    | confirm | yes, no | `effect` |
    | option | option; a way to use a card; no | `value`: its number, and `effect` |
    | order | next | `card` and `effect`: the ability that resolves next; `value`: its number |
    | order | first (of several that are dealt with together) | `card`, or `value`: a player |
    """

    action: OptionAction
    card: CardRef | None = None
    value: str | int | None = None
    effect: Effect | None = None

    def __str__(self) -> str:
        if self.action == "option" and self.effect is not None:
            from keyforge_rules.text.printing import print_effect

            return print_effect(self.effect, name="" if self.card is None else self.card.card.name).rstrip(
                "."
            )
        about = self.card if self.card is not None else self.value
        return self.action if about is None else f"{self.action} {about}"


class Decision(NamedTuple):
    """A choice that `player` must make before the game goes on.

    `source` is the card that asks, and `purpose` says what for: a verb such as "destroy".
    """

    player: int
    kind: DecisionKind
    options: tuple[Option, ...]
    purpose: str = ""
    source: CardRef | None = None


YES, NO, DONE = Option("yes"), Option("no"), Option("done")
ONE_AT_A_TIME = "take next"
"""The purpose of a choice among cards of which each is dealt with before the next is chosen (TEXT-10)."""
STACKING = "stack the discard pile"
"""The purpose of the order among cards that reach a discard pile together (DEST-5)."""
