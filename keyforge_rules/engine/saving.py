"""A game as a versioned JSON document.

The names of tasks, of records and their fields, and of the state's attributes are all part of the format.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from keyforge_rules.catalog.documents import Source, parse_document
from keyforge_rules.engine.core.chance import Chance, FixedChance
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.state import UNCHECKED, Seat, State
from keyforge_rules.engine.invariants import misplacements, recompute
from keyforge_rules.engine.saving_log import entries_of, log_of
from keyforge_rules.engine.saving_values import Decoder, Encoder, differs
from keyforge_rules.engine.view import view_of
from keyforge_rules.errors import FileError

FORMAT = "keyforge-rules/game"
VERSION = 1

_CHANCES = {"seeded": Chance, "fixed": FixedChance}
# Attributes that are worked out again on loading, or are saved in a form of their own.
_COMPUTED = {State: {"index", "dirty", "watched", "modifiers_read", "modified"}, Piece: {"options"}}
_APART = {State: {"seats", "chance", "pieces", "turn", "log"}, Piece: {"ref", "card", "owner", "base"}}


def saved_attributes(thing: object) -> list[str]:
    """The attributes of a state, seat, turn or piece that are saved by name."""
    kind = type(thing)
    left_out = _COMPUTED.get(kind, set()) | _APART.get(kind, set())
    return [name for name in getattr(kind, "__slots__", None) or vars(thing) if name not in left_out]


def dump(g: State) -> str:
    """The document for a game that waits for a decision, or is over."""
    encode = Encoder()

    def changes(thing: object, blank: object) -> dict[str, object]:
        values = ((name, getattr(thing, name)) for name in saved_attributes(thing))
        return {name: encode(value) for name, value in values if differs(value, getattr(blank, name))}

    def piece_data(piece: Piece) -> dict[str, object]:
        blank = Piece(piece.ref, piece.card, piece.owner, piece.owner, piece.base)
        return {"card": piece.card, "owner": piece.owner, "base": encode(piece.base)} | changes(piece, blank)

    blank = _blank_state()
    chance = next(name for name, kind in _CHANCES.items() if type(g.chance) is kind)
    content = {
        "chance": [chance, hex(g.chance.state)],  # as text, since many JSON tools round large numbers
        "unchecked": bool(g.dirty & g.watched),
        "state": changes(g, blank),
        "seats": [changes(seat, blank.seats[0]) for seat in g.seats],
        "turn": changes(g.turn, blank.turn),
        "pieces": [piece_data(piece) for piece in g.pieces],
        "log": None if g.log is None else [encode(entry) for entry in entries_of(g.log)],
        **encode.tables,
    }
    document = {"format": FORMAT, "version": VERSION, "digest": _digest(content), "game": content}
    return json.dumps(document, separators=(",", ":"))


def parse(source: Source) -> State:
    """The game that `dump` wrote. Anything else raises `FileError`."""
    document = parse_document(source, "json")
    document.check_format(FORMAT, VERSION)
    content = document.data.get("game")
    try:
        # Pending work cannot be vetted as a position can, so only what we wrote is run.
        if document.data.get("digest") != _digest(content):
            raise FileError(source.path, "is damaged, or was edited: its content does not match its digest")
        g = _restore(content)
        fault = next(misplacements(g), None)
        for viewer in () if fault else (None, 0, 1):  # what would fail in these had better fail here
            view_of(g.copy(), viewer)
    except FileError:
        raise
    except Exception as error:
        fault = f"{type(error).__name__}: {str(error)[:200]}"
    if fault:
        raise FileError(source.path, f"does not describe a game ({fault})")
    return g


def _digest(content: object) -> str:
    """It is of the data, not the text, so that a file may be indented or re-encoded."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _blank_state() -> State:
    return State((Seat((), None), Seat((), None)), Chance())


def _restore(content: Any) -> State:
    decode = Decoder(content)

    def fill(thing: object, fields: Mapping[str, object]) -> None:
        for name, data in fields.items():
            getattr(thing, name)  # an unknown name is an error, not a new attribute
            setattr(thing, name, decode(data))

    g = _blank_state()
    g.pieces = decode.pieces
    for ref, data in enumerate(content["pieces"]):
        g.pieces.append(Piece(ref, data["card"], data["owner"], data["owner"], decode(data["base"])))
        fill(g.pieces[ref], data)
    for seat, data in zip(g.seats, content["seats"], strict=True):
        fill(seat, data)
    fill(g.turn, content["turn"])
    fill(g, content["state"])
    chance, state = content["chance"]
    g.chance = _CHANCES[chance](int(state, 16))
    g.log = None if content["log"] is None else log_of(map(decode, content["log"]))
    g.dirty = UNCHECKED if content["unchecked"] else 0
    recompute(g)
    return g
