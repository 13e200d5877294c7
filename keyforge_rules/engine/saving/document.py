"""A game as a versioned JSON document, and back."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from keyforge_rules.documents import Source, parse_document
from keyforge_rules.engine.core.chance import Chance, FixedChance
from keyforge_rules.engine.core.log import entries_of, log_of
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.state import UNCHECKED, Seat, State
from keyforge_rules.engine.events import GameEvent
from keyforge_rules.engine.invariants import recompute, unsoundness
from keyforge_rules.engine.saving.names import stored_fields
from keyforge_rules.engine.saving.upgrades import VERSION, upgraded
from keyforge_rules.engine.saving.values import Decoder, Encoder
from keyforge_rules.engine.saving.vetting import Vetter
from keyforge_rules.engine.viewing import view_of
from keyforge_rules.errors import FileError, KeyForgeError, PositionError

FORMAT = "keyforge-rules/game"

_CHANCES = {"seeded": Chance, "fixed": FixedChance}


def dump(state: State) -> str:
    """The document for a game that waits for a decision, or is over."""
    encode = Encoder()

    def changes(thing: object, blank: object) -> dict[str, object]:
        kind: type = type(thing)
        return encode.fields(thing, {name: getattr(blank, name) for name in stored_fields(kind).values()})

    def piece_data(piece: Piece) -> dict[str, object]:
        blank = Piece(piece.ref, piece.card, piece.owner, piece.owner, piece.base)
        return {"card": piece.card, "owner": piece.owner, "base": encode(piece.base)} | changes(piece, blank)

    blank = _blank_state()
    chance = next(name for name, kind in _CHANCES.items() if type(state.chance) is kind)
    content = {
        "chance": [chance, hex(state.chance.state)],  # as text, since many JSON tools round large numbers
        "unchecked": bool(state.dirty & state.watched),
        "state": changes(state, blank),
        "seats": [changes(seat, blank.seats[0]) for seat in state.seats],
        "turn": changes(state.turn, blank.turn),
        "pieces": [piece_data(piece) for piece in state.pieces],
        "log": None if state.log is None else [encode(entry) for entry in entries_of(state.log)],
        **encode.tables,
    }
    document = {"format": FORMAT, "version": VERSION, "digest": _digest(content), "game": content}
    return json.dumps(document, separators=(",", ":"))


def parse(source: Source) -> State:
    """The game that `dump` wrote. Anything else raises `FileError`."""
    document = parse_document(source, "json")
    version = document.check_format(FORMAT, VERSION)
    content = document.data.get("game")
    try:
        # Vetting cannot tell an edit that makes sense from the truth, so the digest comes first.
        if document.data.get("digest") != _digest(content):
            raise FileError(source.path, "is damaged, or was edited: its content does not match its digest")
        state = _restore(upgraded(content, version))
        for viewer in (None, 0, 1):  # what would fail in these had better fail here
            view_of(state.copy(), viewer)
    except FileError:
        raise
    except Exception as error:
        raise FileError(source.path, f"does not describe a game ({_brief(error)})") from error
    return state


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
    return State((Seat(), Seat()), Chance())


def _restore(content: Any) -> State:
    vet = Vetter(len(content["pieces"]))
    decode = Decoder(content, vet)

    def fill(thing: object, fields: Mapping[str, object]) -> None:
        for name, value in decode.fields(type(thing), fields).items():
            setattr(thing, name, value)

    state = _blank_state()
    state.pieces = decode.pieces
    for ref, data in enumerate(content["pieces"]):
        card, owner, base = data.pop("card"), data.pop("owner"), decode(data.pop("base"))
        for name, value in (("card", card), ("owner", owner), ("base", base)):
            vet.field(Piece, name, value)
        state.pieces.append(Piece(ref, card, owner, owner, base))
        fill(state.pieces[ref], data)
    for seat, data in zip(state.seats, content["seats"], strict=True):
        fill(seat, data)
    fill(state.turn, content["turn"])
    fill(state, content["state"])
    if state.decision is not None and state.resume is None:
        raise PositionError("nothing takes the answer to the decision")
    chance, seed = content["chance"]
    state.chance = _CHANCES[chance](int(seed, 16))
    if content["log"] is not None:
        vet.value("State", "log", entries := decode(content["log"]), tuple[tuple[GameEvent, int], ...])
        state.log = log_of(entries)
    if fault := next(unsoundness(state), None):
        raise PositionError(fault)
    state.dirty = UNCHECKED if content["unchecked"] else 0
    recompute(state)
    return state
