"""The closed sets of words that nodes hold."""

from typing import Annotated, Literal, get_args

from pydantic import Field

Word = Annotated[str, Field(pattern=r"^\S")]
CardKind = Literal["creature", "artifact", "upgrade", "action"]
Attribute = Literal["house", "trait", "name", "type", "power", "keyword", "color", "parity"]
Comparison = Literal["<", "<=", "==", ">=", ">"]
Color = Literal["red", "blue", "yellow"]
Icon = Literal["amber", "capture", "damage", "draw", "discard", "power"]
Step = Literal["forge a key", "choose a house", "main", "ready cards", "draw cards"]
Pile = Literal["play", "hand", "deck", "discard", "archives", "purged", "under", "grafted"]
EntryState = Literal["ready", "stunned", "enraged", "warded"]
KeywordName = Literal[
    "alpha",
    "assault",
    "deploy",
    "elusive",
    "entrench",
    "hazardous",
    "invulnerable",
    "omega",
    "poison",
    "skirmish",
    "splash-attack",
    "taunt",
    "treachery",
    "versatile",
]
OFFICIAL_KEYWORDS: tuple[KeywordName, ...] = get_args(KeywordName)
Timing = Literal["play", "before fight", "fight", "reap", "action", "omni", "destroyed", "scrap", "fate"]
CardState = Literal[
    "ready",
    "exhausted",
    "stunned",
    "enraged",
    "warded",
    "damaged",
    "token",
    "gigantic",
    "flank",
    "left flank",
    "right flank",
    "center",
    "attacking",
    "defending",
]
# "counters" and "icons" are narrowed by a node's `name`; without one, every kind counts.
# "keyword" is the value of the keyword so named. "excess damage" is what a creature has beyond its power.
CardQuantity = Literal[
    "power", "armor", "printed power", "printed armor", "damage", "amber", "counters", "icons",
    "keyword", "unspent armor", "excess damage",
]  # fmt: skip
PlayerQuantity = Literal["amber", "forged keys", "unforged keys", "key cost", "chains", "counters"]
Act = Literal[
    "start turn",
    "end turn",
    "start step",
    "end step",
    "set up",
    "mulligan",
    "draw opening hand",
    "choose house",
    "take archives",
    "forge",
    "raise tide",
    "play",
    "enter play",
    "leave play",
    "enter discard",
    "leave archives",
    "finish action",
    "make token",
    "use",
    "reap",
    "fight",
    "attach",
    "ready",
    "exhaust",
    "stun",
    "enrage",
    "ward",
    "damage",
    "prevent damage",
    "heal",
    "destroy",
    "draw",
    "discard",
    "archive",
    "purge",
    "place under",
    "shuffle",
    "gain",
    "add to pool",
    "lose",
    "steal",
    "capture",
    "exalt",
    "place counters",
    "flip",
    "take control",
    "resolve icon",
    "resolve ability",
    "unstun",
    "lose ward",
    "move",
    "swap",
    "reveal",
    "enter pile",
    "remove counters",
    "pay",
    "unforge",
    "gain chains",
    "shed chains",
    "become haunted",
    "become overwhelmed",
    "search",
    "look",
    "target",
    "place amber",
    "move amber",
    "flip coin",
    "roll",
]
Cause = Literal[
    "fight", "assault", "hazardous", "splash-attack", "reap", "icon", "ability", "rules", "splash"
]


STAT_COUNTERS = {"power": (1, 0), "-1 power": (-1, 0), "+1 armor": (0, 1), "-1 armor": (0, -1)}
"""The counters that change a creature, each with the power and the armor that it adds."""
