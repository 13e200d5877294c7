"""Position and control: placing, moving, swapping and flipping cards in play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.log import EVERYONE, log_event
from keyforge_rules.engine.core.memory import learn
from keyforge_rules.engine.core.piece import NO_COUNTERS, Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import credit, happen, happen_if_noticed, happen_unlogged, recalling
from keyforge_rules.engine.core.state import EVERYTHING, FACES, LAYOUT, SOURCES, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.interrupts import attempt, goes_ahead
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play, report_fall, unseat

_LEFT: Final = Option("left", None, 0)


class Spot(NamedTuple):
    """A `Place`, with the card that it is relative to."""

    where: str = "flank"
    of: int = NOBODY


FLANK: Final = Spot()


def slots(state: State, line: Sequence[Piece], spot: Spot) -> list[Option]:
    """The indexes of the line at which a creature may go."""
    end = len(line)
    if not end:
        return [_LEFT]
    match spot.where:
        case "left flank":
            return [_LEFT]
        case "right flank":
            return [Option("right", None, end)]
        case "center":
            return [_between(line, index) for index in dict.fromkeys([end // 2, (end + 1) // 2])]
        case "anywhere":
            return [Option("right", None, end), _LEFT, *(_between(line, index) for index in range(1, end))]
        case "left" | "right" | "slot" if spot.of != NOBODY:
            other = state.pieces[spot.of]
            if other in line:
                return [_between(line, line.index(other) + (spot.where == "right"))]
            if spot.where == "slot" and other.ref in other.last_battleline:
                before = other.last_battleline[: other.last_battleline.index(other.ref)]
                return [_between(line, sum(piece.ref in before for piece in line))]
    return [Option("right", None, end), _LEFT]


def _between(line: Sequence[Piece], index: int) -> Option:
    return Option("between", line[index - 1].handle, index) if index else _LEFT


def set_controller(state: State, piece: Piece, player: int) -> None:
    """Make a card in play a player's, without moving it."""
    if piece.token:
        learn(state, EVERYONE, [piece.card])  # TOKEN-5: each has now been its controller
    piece.controller = player
    piece.scope = Scope(piece.ref, player, stamp=piece.scope.stamp)
    state.dirty |= LAYOUT | SOURCES


@task("place")
def place(state: State, ref: int, player: int, spot: Spot, label: int | None = None) -> None:
    """Move a card in play to a player's battleline, or to their artifacts, which makes it theirs (CTRL-2)."""
    piece = state.pieces[ref]
    if not piece.live:
        return
    line = [other for other in state.seats[player].battleline if other is not piece]
    options = slots(state, line, spot) if piece.current.type == "creature" else [_LEFT]
    ask(state, "place", "move", options, awaiting(_take_place, ref, player, label), source=ref)


@task("take_place")
def _take_place(state: State, option: Option, ref: int, player: int, label: int | None) -> None:
    piece = state.pieces[ref]
    if not piece.live:
        return
    moving = _moving(state, ref) if piece.controller == player else taking(piece, player)
    moving = recalling(state, moving)
    if piece.host == NOBODY:
        unseat(state, piece)
        if piece.current.type == "creature":
            state.seats[player].battleline.insert(number(option), piece)
        else:
            state.seats[player].artifacts.append(piece)
    if piece.controller == player:
        log_event(state, "move", player, ref)
        happen_if_noticed(state, moving)
    else:
        set_controller(state, piece, player)
        happen(state, moving)
    credit(state, label, 1, ref)


@task("take_control")
def take_control(state: State, ref: int, player: int, spot: Spot, label: int | None) -> None:
    """The newest claim to a card decides (CTRL-3)."""
    piece = state.pieces[ref]
    holding = later(_hold, ref, player, spot, label)
    if piece.live and (piece.controller == player or goes_ahead(state, taking(piece, player), holding)):
        _hold(state, ref, player, spot, label)


def _moving(state: State, ref: int) -> Happening:
    return Happening("move", state.active, ref, cause="ability")


def taking(piece: Piece, player: int) -> Happening:
    """The player's taking control of the card."""
    return Happening("take control", player, piece.ref, cause="ability", victim=1 - player)


@task("hold")
def _hold(state: State, ref: int, player: int, spot: Spot, label: int | None) -> None:
    piece = state.pieces[ref]
    if piece.live:
        piece.holder, piece.taken_at = player, state.tick()
        if piece.controller != player:
            place(state, ref, player, spot, label)


def claim_goes_ahead(state: State, piece: Piece, player: int) -> bool:
    """Whether a constant or lasting effect gets the card that it claims. If not, its claim has lapsed."""
    renewed = later(_renew_claim, piece.ref, player, piece.taken_at)
    if piece.controller == player or goes_ahead(state, taking(piece, player), renewed):
        return True
    piece.taken_at = state.tick()
    return False


@task("renew_claim")
def _renew_claim(state: State, ref: int, player: int, taken_at: int) -> None:
    state.pieces[ref].taken_at = taken_at
    place(state, ref, player, FLANK)


@task("move")
def move(state: State, ref: int, spot: Spot, label: int | None) -> None:
    """An effect moves a creature within its battleline (POS-4)."""
    player = state.pieces[ref].controller
    attempt(state, _moving(state, ref), place, ref, player, spot, label)


def rightful_controller(piece: Piece) -> int:
    """Who should control a card: whoever claimed it last, by a constant effect or by taking it (CTRL-3)."""
    claim = piece.current.claim
    return claim[0] if claim is not None and claim[1] > piece.taken_at else piece.holder


def swapping(state: State, first: Piece, other: Piece) -> list[Happening]:
    """All that a swap of two cards in play would be: a swap of each, and perhaps a change of its control."""
    across = first.controller != other.controller
    found = [
        Happening(
            "swap",
            state.active,
            piece.ref,
            other=partner.ref,
            cause="ability",
            value="control" if across else "",
        )
        for piece, partner in ((first, other), (other, first))
    ]
    return found + [taking(piece, 1 - piece.controller) for piece in (first, other) if across]


def swap(state: State, first: Piece, other: Piece) -> None:
    """Two cards in play take each other's exact place, and controller (SWAP-1 to SWAP-4)."""
    happenings = [recalling(state, happening) for happening in swapping(state, first, other)]
    rows = [
        (row, row.index(piece), piece.controller)
        for piece in (first, other)
        for row in (state.seats[piece.controller].battleline, state.seats[piece.controller].artifacts)
        if piece in row
    ]
    if len(rows) == 2:
        for piece, (row, index, _) in zip((other, first), rows, strict=True):
            row[index] = piece
    if first.controller != other.controller:
        for piece in (first, other):
            piece.holder, piece.taken_at = 1 - piece.controller, state.tick()
            set_controller(state, piece, piece.holder)
    for happening in happenings:
        (happen_if_noticed if happening.act == "swap" else happen_unlogged)(state, happening)
    state.displaced = state.displaced or first.current.type != other.current.type
    state.dirty |= LAYOUT
    log_event(state, "swap", state.scope.you, first.ref, other=other.ref)


def swap_belongings(state: State, first: Piece, other: Piece) -> None:
    """Two creatures trade their æmber, damage, counters and upgrades."""
    first.amber, other.amber = other.amber, first.amber
    first.damage, other.damage = other.damage, first.damage
    first.counters, other.counters = other.counters, first.counters
    first.stunned, other.stunned = other.stunned, first.stunned
    first.enraged, other.enraged = other.enraged, first.enraged
    first.warded, other.warded = other.warded, first.warded
    first.upgrades, other.upgrades = other.upgrades, first.upgrades
    for piece in (first, other):
        for ref in piece.upgrades:
            state.pieces[ref].host = piece.ref
    state.dirty |= EVERYTHING


def reattach(state: State, player: int, upgrade: Piece, host: Piece) -> None:
    """Move an upgrade in play to another host. To its present one, nothing happens (PLAY-3)."""
    if upgrade.host == host.ref:
        return
    unseat(state, upgrade)
    upgrade.host = host.ref
    upgrade.scope = Scope(upgrade.ref, upgrade.controller, stamp=state.tick())
    host.upgrades += (upgrade.ref,)
    state.dirty |= LAYOUT | SOURCES
    happen(state, Happening("attach", player, upgrade.ref, other=host.ref))


def flip(state: State, piece: Piece, label: int | None) -> None:
    """Turn a card in play over where it lies (FLIP-1 to FLIP-6), unless that is forbidden or replaced."""
    happening = Happening(
        "flip", state.active, piece.ref, cause="ability", value="up" if piece.token else "down"
    )
    attempt(state, happening, _turn_over, happening, label)


@task("turn_over")
def _turn_over(state: State, happening: Happening, label: int | None) -> None:
    piece = state.pieces[happening.card]
    if not piece.live:
        return
    happening = recalling(state, happening)
    credit(state, label, 1, piece.ref)
    printed = state.pieces[piece.card].base
    face = printed if piece.token else state.seats[piece.owner].token
    old = piece.handle
    row = piece.current.type
    piece.token = not piece.token
    learn(state, EVERYONE, [piece.card])
    piece.show(face or printed)
    state.dirty |= FACES | LAYOUT | SOURCES
    log_event(
        state, "flip", piece.controller, piece.ref, detail="down" if piece.token else "up", old_face=old
    )
    happen_unlogged(state, happening)
    whole = piece.token or printed.card.half is None or piece.half != NOBODY
    if face is None or face.type != row or not whole:
        piece.amber, piece.counters = 0, NO_COUNTERS  # it is no creature as it leaves
        leave_play(state, [piece], DISCARD)
        report_fall(state, piece)
