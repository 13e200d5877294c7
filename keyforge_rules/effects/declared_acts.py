"""The one declaration of each act: what text can do with it, how it is worded, and what it changes.

The reader, the printer, the checks and the engine all look here. To add an act, name it in `terms.Act`,
declare it below, give it words in `grammar/events.lark`, and have a procedure of the engine report it.
`tests/text/test_acts.py` then tries it in every use that it declares.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal

from keyforge_rules.effects.terms import Act

Use = Literal["watch", "count", "forbid", "replace", "precede", "limit", "charge", "require", "enter"]
"""What an ability can do with an act: trigger after it, count it, forbid or replace it, trigger before it,
limit it, put a cost on it, require it, or say how a card enters play by it."""

Aspect = Literal["face", "controller", "place", "readiness", "stun", "enrage", "ward", "damage", "counters"]
"""Something about a card in play that an act can change. Æmber is among its "counters"."""


@dataclass(frozen=True, slots=True)
class ActDeclaration:
    """All that is known of one act."""

    uses: frozenset[Use]
    verb: str = ""
    """What a player does to the card, as in "take control of"."""
    by_card: str = ""
    """What the card itself does, as in "change control"."""
    to_card: str = ""
    """What is done to the card, where that is not the participle of `verb`."""
    by_player: str = ""
    """What a player does, where no card is the object."""
    carries: tuple[str, ...] = ()
    """The participles that ask for its amount, as "stolen" does in "for each æmber stolen"."""
    unit: Literal["amber", "damage", "chains"] | None = None
    """What that amount counts, where that is not cards or the counter that it names."""
    alters: tuple[Aspect, ...] = ()
    """What it changes of its card, so that a description may fit only before it."""
    kind: Literal["deed", "moment", "move", "suffered"] = "deed"
    """A "move" is made only in its player's own turn. What is "suffered" is not its player's doing."""
    removes: bool = False
    """It takes its card from where it was, and so cannot happen to it there again."""
    ends: str = ""
    """How its card may be gone by the time that a trigger on it resolves: "destroyed" or "discarded"."""
    entails: tuple[Act, ...] = ()
    """The wider acts that happen too whenever it does, or whenever it does to a card that is in play."""
    logged: bool = True
    """A game's log has an event of this name."""


def _uses(*uses: Use) -> frozenset[Use]:
    return frozenset(uses)


_WATCHED: Final = _uses("watch")
_SEEN: Final = _uses("watch", "count")
_FORBIDDEN: Final = _SEEN | _uses("forbid")
_ANY: Final = _FORBIDDEN | _uses("replace")
_LIMITED: Final = _ANY | _uses("limit")
_USING: Final = _LIMITED | _uses("precede", "charge")
_Act: Final = ActDeclaration

ACTS: Final[dict[Act, ActDeclaration]] = {
    # The turn
    "start turn": _Act(_WATCHED, kind="moment"),
    "end turn": _Act(_WATCHED, kind="moment"),
    "start step": _Act(_WATCHED, kind="moment", logged=False),
    "end step": _Act(_WATCHED, kind="moment", logged=False),
    "set up": _Act(_WATCHED, by_player="set up the game", logged=False),
    "mulligan": _Act(_FORBIDDEN, by_player="take a mulligan"),
    "draw opening hand": _Act(_WATCHED, logged=False),
    "choose house": _Act(_FORBIDDEN | _uses("require"), kind="move"),
    "take archives": _Act(_FORBIDDEN),
    "forge": _Act(_LIMITED | _uses("precede"), carries=("spent",), unit="amber", kind="move"),
    "raise tide": _Act(_ANY, by_player="raise the tide"),
    # Coming and going
    "play": _Act(_USING | _uses("enter"), verb="play", kind="move", entails=("enter play",)),
    "enter play": _Act(_ANY | _uses("enter"), by_card="enter play"),
    "leave play": _Act(_ANY, by_card="leave play", kind="suffered", removes=True),
    "enter discard": _Act(
        _SEEN | _uses("replace"),
        by_card="enter a discard pile from play",
        kind="suffered",
        removes=True,
        entails=("leave play", "enter pile"),
        logged=False,
    ),
    "leave archives": _Act(_ANY, by_card="leave archives"),
    "finish action": _Act(_SEEN | _uses("replace"), logged=False),
    "make token": _Act(_LIMITED | _uses("enter"), verb="make", carries=("made",), entails=("enter play",)),
    # Using
    "use": _Act(_LIMITED | _uses("charge"), verb="use", alters=("readiness", "stun"), kind="move"),
    "reap": _Act(
        _USING, verb="reap with", by_card="reap", alters=("readiness",), kind="move", entails=("use",)
    ),
    "fight": _Act(
        _USING | _uses("require"),
        verb="fight with",
        by_card="fight",
        alters=("readiness", "enrage"),
        ends="destroyed",
        kind="move",
        entails=("use",),
    ),
    "attach": _Act(_ANY, to_card="attached to"),
    # The state of a card
    "ready": _Act(_ANY, verb="ready", by_card="ready", alters=("readiness",)),
    "exhaust": _Act(_ANY, verb="exhaust", alters=("readiness",)),
    "stun": _Act(_ANY, verb="stun", alters=("stun",)),
    "enrage": _Act(_ANY, verb="enrage", alters=("enrage",)),
    "ward": _Act(_ANY, verb="ward", alters=("ward",)),
    "damage": _Act(
        _ANY,
        to_card="dealt damage",
        carries=("dealt", "prevented"),
        unit="damage",
        ends="destroyed",
        alters=("damage",),
        kind="suffered",
    ),
    "prevent damage": _Act(
        _FORBIDDEN, by_card="prevent damage with its armor", carries=("prevented",), unit="damage"
    ),
    "heal": _Act(_ANY, verb="heal", carries=("healed",), unit="damage", alters=("damage",)),
    "destroy": _Act(_ANY, to_card="destroyed", kind="suffered", removes=True, entails=("leave play",)),
    # Piles
    "draw": _Act(_LIMITED, verb="draw"),
    "discard": _Act(_LIMITED, verb="discard", removes=True),
    "archive": _Act(_ANY, verb="archive", removes=True, entails=("leave play",)),
    "purge": _Act(_ANY, verb="purge", removes=True, entails=("leave play",)),
    "place under": _Act(_ANY, to_card="placed under"),
    "shuffle": _Act(_ANY),
    # Æmber and counters
    "gain": _Act(_LIMITED, carries=("gained",), unit="amber", entails=("add to pool",)),
    "add to pool": _Act(_ANY, carries=("gained",), unit="amber", logged=False),
    "lose": _Act(_ANY, by_player="lose æmber", carries=("lost",), unit="amber", kind="suffered"),
    "steal": _Act(_LIMITED, carries=("stolen",), unit="amber"),
    "capture": _Act(
        _LIMITED, by_card="capture æmber", carries=("captured",), unit="amber", alters=("counters",)
    ),
    "exalt": _Act(_ANY, verb="exalt", alters=("counters",)),
    "place counters": _Act(_ANY, carries=("placed",), alters=("counters",)),
    # Faces and control
    "flip": _Act(_LIMITED, verb="flip", alters=("face",), ends="discarded"),
    "take control": _Act(
        _LIMITED, verb="take control of", by_card="change control", alters=("controller", "place")
    ),
    "resolve icon": _Act(_ANY),
    "resolve ability": _Act(_ANY, logged=False),
    "unstun": _Act(_ANY, verb="unstun", alters=("stun",)),
    "lose ward": _Act(_ANY, by_card="lose its ward", alters=("ward",)),
    "move": _Act(_LIMITED, verb="move", alters=("place",)),
    "swap": _Act(_ANY, verb="swap", alters=("controller", "place")),
    "reveal": _Act(_ANY, verb="reveal"),
    "enter pile": _Act(_ANY, to_card="put", kind="suffered", removes=True, logged=False),
    "remove counters": _Act(_ANY, carries=("removed",), alters=("counters",), logged=False),
    "pay": _Act(_ANY, by_player="pay æmber", carries=("paid",), unit="amber"),
    "unforge": _Act(_ANY, kind="suffered"),
    "gain chains": _Act(_ANY, by_player="gain chains", carries=("gained",), unit="chains", logged=False),
    "shed chains": _Act(_ANY, by_player="shed chains", carries=("lost",), unit="chains", logged=False),
    "become haunted": _Act(_ANY, by_player="become haunted", kind="suffered", logged=False),
    "become overwhelmed": _Act(_ANY, by_player="become overwhelmed", kind="suffered", logged=False),
    "search": _Act(_FORBIDDEN, logged=False),
    "look": _Act(_FORBIDDEN, verb="look at"),
    "target": _Act(_FORBIDDEN, to_card="chosen", logged=False),
    "place amber": _Act(_FORBIDDEN, carries=("placed",), unit="amber", logged=False),
    "move amber": _Act(_FORBIDDEN, carries=("moved",), unit="amber", logged=False),
    "flip coin": _Act(_SEEN, by_player="flip a coin", carries=("heads",), logged=False),
    "roll": _Act(_SEEN, by_player="roll a die", carries=("rolled",)),
}


def acts_where(test: Callable[[ActDeclaration], object]) -> frozenset[Act]:
    """The acts whose declarations pass the test."""
    return frozenset(act for act, declared in ACTS.items() if test(declared))


MOMENTS: Final = acts_where(lambda act: act.kind == "moment")
MOVES: Final = acts_where(lambda act: act.kind == "move")
SUFFERED: Final = acts_where(lambda act: act.kind == "suffered")
REMOVALS: Final = acts_where(lambda act: act.removes)
