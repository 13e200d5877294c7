"""What the game asks of a player, as data."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from keyforge_rules.catalog.card import Card
from keyforge_rules.effects import Effect
from keyforge_rules.engine.plain_data import fields_as_data
from keyforge_rules.errors import IllegalChoiceError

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

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, with the card's id and `name`."""
        return fields_as_data(self, self._fields) | {"name": self.card.name}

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

    @property
    def notation(self) -> str:
        """A short text that tells it from the other options of its decision, and that `Game.choose` takes.

        It is the action, then any card's id and any value: `reap #12`, `house dis`, `end turn`.
        """
        parts = self.action, None if self.card is None else f"#{self.card.id}", self.value
        return " ".join(str(part) for part in parts if part is not None)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data, with its `notation`."""
        return fields_as_data(self, ("notation", *self._fields))

    def __str__(self) -> str:
        if self.action == "option" and self.effect is not None:
            from keyforge_rules.text.printing import print_effect

            return print_effect(self.effect, name="" if self.card is None else self.card.card.name).rstrip(
                "."
            )
        about = self.card if self.card is not None else self.value
        words = _OptionWords(self.action if about is None else f"{self.action} {about}")
        words.notation = self.notation
        return words


class _OptionWords(str):
    """What `str(option)` gives. Two cards may share a name, so it remembers which of them it means."""

    notation: str


class Decision(NamedTuple):
    """A choice that `player` must make before the game goes on.

    `source` is the card that asks, and `purpose` says what for: a verb such as "destroy".
    """

    player: int
    kind: DecisionKind
    options: tuple[Option, ...]
    purpose: str = ""
    source: CardRef | None = None

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        return fields_as_data(self, self._fields)


def chosen_option(decision: Decision | None, choice: object) -> Option:
    """The option that is meant by itself, by its notation, or by words such as `reap Troll`."""
    if decision is None:
        raise IllegalChoiceError("the game is over")
    if isinstance(choice, Option) and choice in decision.options:
        return choice
    fitting: list[Option] = []
    if isinstance(choice, str):
        notation = choice.notation if isinstance(choice, _OptionWords) else choice
        fitting = [option for option in decision.options if _same_words(option.notation, notation)]
        fitting = fitting or [option for option in decision.options if _same_words(str(option), choice)]
    if len({option.notation for option in fitting}) == 1:
        return fitting[0]
    listed = ", ".join(
        str(option) if option.card is None else f"{option} ({option.notation})"
        for option in fitting or decision.options
    )
    trouble = "fits several options" if fitting else "is not on offer. The options are"
    raise IllegalChoiceError(f"'{str(choice)[:200]}' {trouble}: {listed}")


def _same_words(text: str, other: str) -> bool:
    return text.casefold().split() == other.casefold().split()


YES, NO, DONE, END_TURN = Option("yes"), Option("no"), Option("done"), Option("end turn")
ONE_AT_A_TIME = "take next"
"""The purpose of a choice among cards of which each is dealt with before the next is chosen (TEXT-10)."""
STACKING = "stack the discard pile"
"""The purpose of the order among cards that reach a discard pile together (DEST-5)."""
