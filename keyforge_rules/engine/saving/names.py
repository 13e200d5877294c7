"""What saved games call the engine's records and their fields. Tasks give their own names, to `@task`.

A name that has been released never changes. So when a class or a field is renamed in the code, its stored
name stays here. A new record needs a line in `RECORDS`; a new field needs only a default.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Final

from keyforge_rules.engine.core.characteristics import AbilityInstance, Characteristics
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Fight, Hit, LastingEffect, Resolving
from keyforge_rules.engine.core.records import Happening, Outcome, Scope
from keyforge_rules.engine.core.state import Seat, State, Turn
from keyforge_rules.engine.core.tasks import Continuation
from keyforge_rules.engine.decisions import CardRef, Decision, Option
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.interpreter.choices import Allotment, Picking
from keyforge_rules.engine.interpreter.loops import Members
from keyforge_rules.engine.interpreter.verbs_board import Bringing
from keyforge_rules.engine.procedures.battleline import Spot
from keyforge_rules.engine.procedures.entering import Entry
from keyforge_rules.engine.procedures.fighting import Clash
from keyforge_rules.engine.procedures.interrupts import Offer
from keyforge_rules.engine.procedures.keys import Price
from keyforge_rules.engine.procedures.playing import Manner
from keyforge_rules.engine.procedures.using import Usage
from keyforge_rules.engine.procedures.windows import WaitingAbility, Window
from keyforge_rules.engine.procedures.zones import Destination

RECORDS: Final[Mapping[str, type]] = {
    "Allotment": Allotment,
    "Borne": AbilityInstance,
    "Bringing": Bringing,
    "CardRef": CardRef,
    "Clash": Clash,
    "Continuation": Continuation,
    "Decision": Decision,
    "Destination": Destination,
    "Due": WaitingAbility,
    "Entry": Entry,
    "Fight": Fight,
    "GameEvent": GameEvent,
    "Happening": Happening,
    "Hit": Hit,
    "Look": Characteristics,
    "Manner": Manner,
    "Members": Members,
    "Offer": Offer,
    "Ongoing": LastingEffect,
    "Option": Option,
    "Outcome": Outcome,
    "Picking": Picking,
    "Price": Price,
    "Run": Resolving,
    "Scope": Scope,
    "Spot": Spot,
    "Usage": Usage,
    "Window": Window,
}

# The fields whose stored name is not their name in the code.
_STORED_AS: Final[Mapping[type, Mapping[str, str]]] = {
    Outcome: {"shortfall": "short"},
    Piece: {"current": "look", "last_battleline": "line"},
    Seat: {"battleline": "line"},
    State: {
        "destroyed_abilities": "last_words",
        "lasting": "ongoing",
        "locations": "places",
        "pending_damage": "pending",
        "redirected_damage": "redirected",
        "resolving": "run",
    },
}

# The parts of a game, each with the fields that are worked out on loading, or saved in their own form.
PARTS: Final[Mapping[type, set[str]]] = {
    State: {
        "index",
        "dirty",
        "watched",
        "modifiers_read",
        "modified",
        "watches",
        "computing",
        "seats",
        "chance",
        "pieces",
        "turn",
        "log",
    },
    Seat: set(),
    Turn: set(),
    Piece: {"handle", "options", "moves", "view", "views", "ref", "card", "owner", "base"},
}

REQUIRED: Final = Parameter.empty


@cache
def stored_fields(kind: type) -> Mapping[str, str]:
    """For each saved field of a record or a part of the game: its stored name, and its name in the code."""
    if kind in PARTS and is_dataclass(kind):
        names = [field.name for field in fields(kind) if field.name not in PARTS[kind]]
    else:
        names = list(defaults_of(kind))
    return {_STORED_AS.get(kind, {}).get(name, name): name for name in names}


@cache
def defaults_of(record: type) -> Mapping[str, object]:
    """The fields that a record is made from, each with its default or `REQUIRED`."""
    return {name: parameter.default for name, parameter in signature(record).parameters.items()}
