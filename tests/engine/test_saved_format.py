"""No change to the engine may strand a saved game.

`stored/format.json` pins what the present version stores: each task's parameters in order, and each record's
fields by stored name, with their types and defaults. Additions that have defaults pass as they are. At a
release, or with a new step in `saving/upgrades.py`, pin it anew: python tests/engine/test_saved_format.py
"""

import json
from dataclasses import fields
from inspect import signature
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import pytest

from keyforge_rules import Game, starter_decks
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.rules import Rule
from keyforge_rules.engine.core.state import Seat, State, Turn
from keyforge_rules.engine.core.tasks import TASKS, Task
from keyforge_rules.engine.faces import face_of
from keyforge_rules.engine.saving.names import PARTS, RECORDS, REQUIRED, defaults_of, stored_fields
from keyforge_rules.engine.saving.upgrades import VERSION
from keyforge_rules.engine.saving.values import Encoder
from keyforge_rules.engine.saving.vetting import declared_types
from tests.engine.stored.saved_games import card, pure_only

PINNED = Path(__file__).parent / "stored" / "format.json"
STORED_NAMES = {kind: name for name, kind in RECORDS.items()}


def shape(declared):
    """A type as saved games see it."""
    origin, parts = get_origin(declared), get_args(declared)
    if declared == Task:
        return "task"
    if origin is Literal:
        return type(parts[0]).__name__
    if origin in (Union, UnionType):
        return " | ".join(sorted(set(map(shape, parts))))
    if origin is not None:
        inner = ",".join(shape(part).replace(" ", "") for part in parts if not isinstance(part, list))
        return f"{shape(origin)}[{inner}]"
    if isinstance(declared, type) and issubclass(declared, Rule):
        return "Rule"
    return STORED_NAMES.get(declared, declared.__name__) if isinstance(declared, type) else str(declared)


def described(declared, default):
    return [shape(declared)] if default is REQUIRED else [shape(declared), Encoder()(default)]


def present_format():
    found = {}
    for name, function in sorted(TASKS.items()):
        parameters = list(signature(function).parameters.values())[1:]
        found[f"task {name}"] = {
            str(place): described(declared_types(function)[parameter.name], parameter.default)
            for place, parameter in enumerate(parameters)
        }
    defaults = {kind: defaults_of(kind) for kind in RECORDS.values()}
    piece = Piece(0, 0, 0, 0, face_of(card("Pebble"), "logos"))
    for part in (State((Seat(), Seat()), Chance()), Seat(), Turn(), piece):
        defaults[type(part)] = {name: getattr(part, name) for name in stored_fields(type(part)).values()}
    defaults[Piece]["current"] = REQUIRED  # its default is the piece's own face
    for kind, values in defaults.items():
        found[STORED_NAMES.get(kind, kind.__name__)] = {
            stored: described(declared_types(kind)[name], values[name])
            for stored, name in stored_fields(kind).items()
        }
    return found


def breaks(pinned, present):
    """Each difference after which an old saved game would not load as it was."""
    for name, old in pinned.items():
        new = present.get(name)
        if new is None:
            yield f"{name} is gone"
            continue
        for field, (types, *default) in old.items():
            if field not in new:
                yield f"{name} has lost {field}"
            elif not set(types.split(" | ")) <= set(new[field][0].split(" | ")):
                yield f"{name}.{field} was {types}, and is {new[field][0]}"
            elif default and default != new[field][1:]:
                yield f"{name}.{field} has another default"
        yield from (
            f"{name}.{field} needs a default" for field in new if field not in old and len(new[field]) == 1
        )


@pure_only
def test_what_saved_games_rely_on_is_kept():
    pinned = json.loads(PINNED.read_text())
    assert pinned.pop("version") == VERSION
    assert list(breaks(pinned, present_format())) == []


@pytest.mark.parametrize(
    ("present", "broken"),
    [
        ({"Hit": {"amount": ["int", 0], "poison": ["bool", False]}, "task new": {"0": ["int"]}}, []),
        ({"Hit": {"amount": ["int | str", 0]}}, []),
        ({}, ["Hit is gone"]),
        ({"Hit": {"damage": ["int", 0]}}, ["Hit has lost amount"]),
        ({"Hit": {"amount": ["str", 0]}}, ["Hit.amount was int, and is str"]),
        ({"Hit": {"amount": ["int", 1]}}, ["Hit.amount has another default"]),
        ({"Hit": {"amount": ["int", 0], "poison": ["bool"]}}, ["Hit.poison needs a default"]),
    ],
)
def test_additions_pass_and_other_changes_are_caught(present, broken):
    assert list(breaks({"Hit": {"amount": ["int", 0]}}, present)) == broken


def test_a_copy_has_every_field():
    state = Game.start(*starter_decks())._state
    twin = state.copy()
    parts = (twin, twin.seats[0], twin.turn, twin.pieces[0].copy())
    assert {type(part) for part in parts} == set(PARTS)
    assert [field.name for part in parts for field in fields(part) if not hasattr(part, field.name)] == []


if __name__ == "__main__":
    entries = {"version": VERSION} | present_format()
    lines = [f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items()]
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
