"""Position and control: placing, moving, swapping and flipping cards in play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from keyforge_rules.engine.core.flow import ask, credit, happen, happen_quietly, number
from keyforge_rules.engine.core.piece import NO_COUNTERS, Piece
from keyforge_rules.engine.core.records import NOBODY, UNBOUND, Happening, Scope
from keyforge_rules.engine.core.state import EVERYTHING, LAYOUT, SOURCES, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play, unseat

_LEFT = Option("left", None, 0)


class Spot(NamedTuple):
    """A `Place`, with the card that it is relative to."""

    where: str = "flank"
    of: int = NOBODY


FLANK = Spot()


def slots(g: State, line: Sequence[Piece], spot: Spot) -> list[Option]:
    """The indexes of the line at which a creature may go."""
    end = len(line)
    if not end:
        return [_LEFT]
    match spot.where:
        case "left flank":
            return [_LEFT]
        case "right flank":
            return [Option("right", None, end)]
        case "anywhere":
            return [Option("right", None, end), _LEFT, *(_between(line, index) for index in range(1, end))]
        case "left" | "right" | "slot" if spot.of != NOBODY:
            other = g.pieces[spot.of]
            if other in line:
                return [_between(line, line.index(other) + (spot.where == "right"))]
            if spot.where == "slot" and other.ref in other.line:
                before = other.line[: other.line.index(other.ref)]
                return [_between(line, sum(piece.ref in before for piece in line))]
    return [Option("right", None, end), _LEFT]


def _between(line: Sequence[Piece], index: int) -> Option:
    return Option("between", line[index - 1].handle, index) if index else _LEFT


def set_controller(g: State, piece: Piece, player: int) -> None:
    piece.controller = player
    piece.scope = Scope(piece.ref, player, NOBODY, piece.scope.stamp, UNBOUND)
    g.dirty |= LAYOUT | SOURCES


@task
def place(g: State, ref: int, player: int, spot: Spot, label: int | None = None) -> None:
    """Move a card in play to a player's battleline, or to their artifacts, which makes it theirs (CTRL-2)."""
    piece = g.pieces[ref]
    if not piece.live:
        return
    line = [other for other in g.seats[player].line if other is not piece]
    options = slots(g, line, spot) if piece.look.type == "creature" else [_LEFT]
    ask(g, "place", "move", options, _take_place, ref, player, label, source=ref)


@task
def _take_place(g: State, option: Option, ref: int, player: int, label: int | None) -> None:
    piece = g.pieces[ref]
    if not piece.live:
        return
    if piece.host == NOBODY:
        unseat(g, piece)
        if piece.look.type == "creature":
            g.seats[player].line.insert(number(option), piece)
        else:
            g.seats[player].artifacts.append(piece)
    if piece.controller == player:
        note(g, Happening("move", player, ref))
    else:
        set_controller(g, piece, player)
        happen(g, Happening("take control", player, ref))
    credit(g, label, 1, ref)


@task
def take_control(g: State, ref: int, player: int, spot: Spot, label: int | None) -> None:
    """The newest claim to a card decides (CTRL-3)."""
    piece = g.pieces[ref]
    if piece.live:
        piece.holder, piece.taken_at = player, g.tick()
        if piece.controller != player:
            place(g, ref, player, spot, label)


def rightful_controller(piece: Piece) -> int:
    claim = piece.look.claim
    return claim[0] if claim is not None and claim[1] > piece.taken_at else piece.holder


def swap(g: State, one: Piece, other: Piece) -> None:
    """Two cards in play take each other's exact place, and controller (SWAP-1 to SWAP-4)."""
    rows = [
        (row, row.index(piece), piece.controller)
        for piece in (one, other)
        for row in (g.seats[piece.controller].line, g.seats[piece.controller].artifacts)
        if piece in row
    ]
    if len(rows) == 2:
        for piece, (row, index, _) in zip((other, one), rows, strict=True):
            row[index] = piece
    if one.controller != other.controller:
        for piece in (one, other):
            piece.holder, piece.taken_at = 1 - piece.controller, g.tick()
            set_controller(g, piece, piece.holder)
            happen_quietly(g, Happening("take control", piece.holder, piece.ref))
    g.displaced = g.displaced or one.look.type != other.look.type
    g.dirty |= LAYOUT
    note(g, Happening("swap", g.scope.you, one.ref, other.ref))


def swap_belongings(g: State, one: Piece, other: Piece) -> None:
    """Two creatures trade their æmber, damage, counters and upgrades."""
    for name in ("amber", "damage", "counters", "stunned", "enraged", "warded", "upgrades"):
        mine, theirs = getattr(one, name), getattr(other, name)
        setattr(one, name, theirs)
        setattr(other, name, mine)
    for piece in (one, other):
        for ref in piece.upgrades:
            g.pieces[ref].host = piece.ref
    g.dirty |= EVERYTHING


def reattach(g: State, player: int, upgrade: Piece, host: Piece) -> None:
    """Move an upgrade in play to another host."""
    unseat(g, upgrade)
    upgrade.host = host.ref
    upgrade.scope = Scope(upgrade.ref, upgrade.controller, NOBODY, g.tick(), UNBOUND)
    host.upgrades += (upgrade.ref,)
    g.dirty |= LAYOUT | SOURCES
    happen(g, Happening("attach", player, upgrade.ref, host.ref))


def flip(g: State, piece: Piece) -> None:
    """Turn a card in play over where it lies (FLIP-1 to FLIP-6)."""
    printed = g.pieces[piece.card].base
    face = printed if piece.token else g.seats[piece.owner].token
    old = piece.handle
    row = piece.look.type
    piece.token = not piece.token
    piece.show(face or printed)
    g.dirty |= LAYOUT | SOURCES
    note(
        g, Happening("flip", piece.controller, piece.ref, value="down" if piece.token else "up"), old_face=old
    )
    happen_quietly(g, Happening("flip", g.active, piece.ref))
    whole = piece.token or printed.card.half is None or piece.half != NOBODY
    if face is None or face.type != row or not whole:
        piece.amber, piece.counters = 0, NO_COUNTERS  # it is no creature as it leaves
        leave_play(g, [piece], DISCARD)
