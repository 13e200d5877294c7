"""A game as a versioned JSON document.

The names of tasks, of records and their fields, and of the state's attributes are all part of the format.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from keyforge_rules.documents import Source, parse_document
from keyforge_rules.engine.core.chance import Chance, FixedChance
from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.state import UNCHECKED, Seat, State
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.invariants import recompute, unsoundness
from keyforge_rules.engine.saving_log import entries_of, log_of
from keyforge_rules.engine.saving_types import Vetter
from keyforge_rules.engine.saving_values import Decoder, Encoder, differs
from keyforge_rules.engine.view import view_of
from keyforge_rules.errors import FileError, KeyForgeError, PositionError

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
        # Vetting cannot tell an edit that makes sense from the truth, so the digest comes first.
        if document.data.get("digest") != _digest(content):
            raise FileError(source.path, "is damaged, or was edited: its content does not match its digest")
        g = _restore(content)
        for viewer in (None, 0, 1):  # what would fail in these had better fail here
            view_of(g.copy(), viewer)
    except FileError:
        raise
    except Exception as error:
        raise FileError(source.path, f"does not describe a game ({_brief(error)})") from error
    return g


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Around work on a loaded game. Values that each pass for sound can still make no sense together."""
    try:
        yield
    except KeyForgeError:
        raise
    except Exception as error:
        advice = "If the file was never edited, this is a fault of keyforge-rules: please report it"
        raise FileError(path, f"holds a game that cannot go on ({_brief(error)}). {advice}") from error


def _brief(error: Exception) -> str:
    kind = "" if isinstance(error, KeyForgeError) else f"{type(error).__name__}: "
    return kind + str(error)[:200]


def _digest(content: object) -> str:
    """It is of the data, not the text, so that a file may be indented or re-encoded."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _blank_state() -> State:
    return State((Seat((), None), Seat((), None)), Chance())


def _restore(content: Any) -> State:
    vet = Vetter(len(content["pieces"]))
    decode = Decoder(content, vet)

    def fill(thing: object, fields: Mapping[str, object], *more: str) -> None:
        known = {*saved_attributes(thing), *more}
        for name, data in fields.items():
            if name not in known:
                raise PositionError(f"{type(thing).__name__} has no {name!r}")
            vet.attribute(thing, name, value := decode(data))
            setattr(thing, name, value)

    g = _blank_state()
    g.pieces = decode.pieces
    for ref, data in enumerate(content["pieces"]):
        vet.value("Piece", "base", base := decode(data["base"]), Look)
        vet.value("Piece", "card", data["card"], int)
        g.pieces.append(Piece(ref, data["card"], data["owner"], data["owner"], base))
        fill(g.pieces[ref], data, "card", "owner", "base")
    for seat, data in zip(g.seats, content["seats"], strict=True):
        fill(seat, data)
    fill(g.turn, content["turn"])
    fill(g, content["state"])
    for work in g.tasks:
        vet.task(work, to_come=0)
    if g.decision is not None:
        vet.task(g.resume, to_come=1)  # the option that is chosen
    chance, state = content["chance"]
    g.chance = _CHANCES[chance](int(state, 16))
    if content["log"] is not None:
        vet.value("State", "log", entries := decode(content["log"]), tuple[tuple[GameEvent, int], ...])
        g.log = log_of(entries)
    if fault := next(unsoundness(g), None):
        raise PositionError(fault)
    g.dirty = UNCHECKED if content["unchecked"] else 0
    recompute(g)
    return g
