"""The closed sets of words that the engine uses beside those of card text (`effects/terms.py`)."""

from __future__ import annotations

from typing import Final, Literal

from keyforge_rules.effects.terms import Act, Cause, Pile

AnyAct = Act | Literal["put"]
"""What a happening can be: an act that text can name, or one that it cannot."""

BECOMINGS: Final[tuple[AnyAct, ...]] = ("become haunted", "become overwhelmed")

MIXED: Final = "mixed"
"""The `value` of all the damage that several cards dealt to one creature at once."""
SHARE: Final = "share"
"""The `value` of one card's part of `MIXED` damage. Only an event that names its source sees these."""

ALL_AT_ONCE: Final = "all at once"
"""The `value` of a proposal to make or draw several cards, before each is proposed by itself."""

# Beside acts, what `State.heeded` can hold.
BATCHES: Final = "a trigger on one or more cards"
FALLING: Final = "an event of cards that the rules discard from play"
LOOKING_BACK: Final = "a description of a card as it was before an act"
PARTING: Final = "a trigger that its own event takes out of force"

ANSWERED_LATER: Final[frozenset[AnyAct]] = frozenset(("enter play", "make token", "use"))
"""Acts whose window waits, so that an ability can answer them which was not yet in force as they happened."""

FORGETTABLE: Final[frozenset[AnyAct]] = ANSWERED_LATER.union(
    ("start turn", "end turn", "choose house", "draw", "shuffle", "discard", "ready", "leave play"),
    ("resolve icon", "gain", "add to pool", "steal", "capture", "lose"),
)
"""The frequent acts that no rule of the game looks back on. See `State.forgets`."""

AnyCause = Cause | Literal[""]
"""Why something happens, or "" where no text could ask."""

PlayerPile = Literal["hand", "deck", "discard", "archives", "purged"]
PLAYERS_PILES: Final[tuple[PlayerPile, ...]] = ("hand", "deck", "discard", "archives", "purged")

Area = Pile | Literal["half", "limbo", "reference"]
"""Where a card can be: in a pile, in play as the second "half" of a gigantic creature, in "limbo" on its
way somewhere, or beside the deck as a "reference" card."""

Location = tuple[Area, int]
"""An area, and whose it is: a player, the card that it lies under, or for a card in play its own ref."""

PlayerTopic = Literal[
    "hand size", "keys a step", "keys to win", "haunted", "overwhelmed", "take some archives"
]
"""What a constant ability can change about a player, other than their key cost."""

Way = Literal["reap", "fight", "action", "omni", "unstun"]
"""What a card in play can be used for."""

CARD_FIELDS: Final = frozenset(
    {"id", "ref", "refs", "card", "cards", "other", "others", "this", "giver", "source", "target", "of"}
    | {"host", "hosts", "half", "upgrades", "under", "last_battleline", "faceup", "seen", "looping"}
    | {
        "destroyed",
        "attacker",
        "defender",
        "aimed",
        "against",
        "attacked",
        "together",
        "taken",
        "was",
    }
)
"""The names of fields, and of tasks' parameters, whose numbers are the refs of cards (or `NOBODY`)."""
