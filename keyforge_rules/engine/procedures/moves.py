"""The main step: which moves the active player has, and making one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.state import State, task
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.procedures import playing
from keyforge_rules.engine.procedures.abilities import start_ability
from keyforge_rules.engine.procedures.hands import change_chains, discard_one
from keyforge_rules.engine.procedures.interrupts import forbidden, over_limit
from keyforge_rules.engine.procedures.playing import Manner, can_play, play
from keyforge_rules.engine.procedures.references import (
    activate,
    can_raise_tide,
    prophecies_to_activate,
    raise_tide,
)
from keyforge_rules.engine.procedures.using import Usage, compelled, use, ways_to_use

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

    Allowance = tuple[Rule, Scope]

END_TURN, RAISE_TIDE = Option("end turn"), Option("raise tide")
TIDE_CHAINS = 3
_MANNERS, _USAGES = (Manner(0), Manner(1)), (Usage(0), Usage(1))
_HAND_RULES = playing.RESTRICTIONS | {"allow play", "cannot discard", "limit discard"}


@task
def main_step(g: State) -> None:
    """Ask for the next move, unless the step has been ended."""
    if g.turn.step_over or g.turn.over:
        return
    g.resolved, g.rounds, g.turn.idle = 0, {}, 0
    if g.seen:
        g.seen = frozenset()
    g.decision = Decision(g.active, "move", legal_moves(g))
    g.resume = (_make_move,)


def legal_moves(g: State) -> tuple[Option, ...]:
    """TURN-2, and all that widens or narrows it."""
    seat = g.seats[g.active]
    moves = _hand_moves(g)
    house, usage, permits = g.house, _USAGES[g.active], "allow use" in g.index
    for piece in seat.line + seat.artifacts:
        if piece.exhausted:
            continue
        look = piece.look
        if house in look.houses and not permits:
            ways = ways_to_use(g, piece, usage)
        elif permits or "omni" in look.timed or _at_home(g, piece):
            ways = [way for way in ways_to_use(g, piece, usage) if _may_use(g, piece, way)]
        else:
            continue
        if piece.enraged or "must fight" in g.index:
            ways = compelled(g, piece, g.active, ways)
        moves += [piece.options[way] for way in ways]
    for rule, scope in g.index.get("at will", ()):
        if scope.you == g.active and scope.this != NOBODY and rule.on(g, scope):
            moves.append(g.pieces[scope.this].options["return"])
    if seat.references:
        moves += [piece.options["activate"] for piece in prophecies_to_activate(g)]
    if g.has_tide and can_raise_tide(g, g.active):
        moves.append(RAISE_TIDE)
    moves.append(END_TURN)
    return tuple(moves)


def _hand_moves(g: State) -> list[Option]:
    moves = []
    player, house = g.active, g.house
    manner, special = _MANNERS[player], not _HAND_RULES.isdisjoint(g.index)
    capped = g.turn_number == 1 and g.turn.from_hand > 0  # SETUP-5
    for piece in g.seats[player].hand + (_playable_elsewhere(g) if special else []):
        look = piece.look
        at_home = house in look.houses and not capped and (not special or g.places[piece.card][0] == "hand")
        if not at_home and not special:
            continue
        for face in (piece, g.upgrade_faces[piece.card]) if piece.card in g.upgrade_faces else (piece,):
            if (at_home or _allowances(g, face, "play", counted_only=capped)) and can_play(g, face, manner):
                moves.append(piece.options["attach" if face.look.type == "upgrade" else "play"])
        if at_home and (not (special or look.own) or _can_discard(g, piece)):
            moves.append(piece.options["discard"])
    return moves


def _playable_elsewhere(g: State) -> list[Piece]:
    found = [
        piece
        for rule, scope in g.index.get("allow play", ())
        if isinstance(rule.core, fx.Allow) and isinstance(rule.core.cards, fx.Each) and rule.core.cards.zones
        for piece in rule.cards(g, scope)
    ]
    return [piece for piece in dict.fromkeys(found) if g.places[piece.card][0] not in ("hand", "play")]


def _can_discard(g: State, piece: Piece) -> bool:
    proposal = Happening("discard", g.active, piece.ref, NOBODY, 1, "rules", "", "hand", g.active)
    return not forbidden(g, proposal) and not over_limit(g, proposal)


def _at_home(g: State, piece: Piece) -> bool:
    look = piece.look
    return g.house in look.houses or "versatile" in look.keywords or g.house in look.usable_as


def _may_use(g: State, piece: Piece, way: str) -> bool:
    for rule, _ in _permissions(g, piece, "allow use"):
        if isinstance(rule.core, fx.Allow) and rule.core.only and way not in (*rule.core.acts, "unstun"):
            return False
    return not _needs_allowance(g, piece, way) or bool(_allowances(g, piece, way))


def _needs_allowance(g: State, piece: Piece, way: str) -> bool:
    return not (_at_home(g, piece) or way == "omni" or (way == "unstun" and "omni" in piece.look.timed))


def _permissions(g: State, piece: Piece, key: str) -> list[Allowance]:
    return [
        (rule, bound)
        for rule, scope in g.index.get(key, ())
        if (bound := rule.scope_for(g, scope, g.active)) and rule.includes(g, bound, piece)
    ]


def _allowances(g: State, piece: Piece, way: str, counted_only: bool = False) -> list[Allowance]:
    """The permissions that cover this play or use, and are not used up (PLAY-7, USE-7)."""
    found = []
    for rule, scope in _permissions(g, piece, "allow play" if way == "play" else "allow use"):
        assert isinstance(rule.core, fx.Allow)
        if way not in ("play", "unstun") and "use" not in rule.core.acts and way not in rule.core.acts:
            continue
        served = [ref for one, stamp, ref in g.turn.allowed if one is rule and stamp == scope.stamp]
        if rule.core.count is None:
            if not counted_only:
                found.append((rule, scope))
        elif len(served) < rule.amount(g, scope) or (way != "play" and piece.ref in served):
            found.append((rule, scope))
    return found


@task
def _make_move(g: State, move: Option) -> None:
    if move.action == "end turn":
        return
    g.tasks.append((main_step,))
    if move.action == "raise tide":
        raise_tide(g, g.active)
        change_chains(g, g.active, TIDE_CHAINS)
        return
    piece = chosen(g, move)
    match move.action:
        case "discard":
            g.turn.from_hand += 1
            discard_one(g, piece.ref, "rules")
        case "play" | "attach":
            face = g.upgrade_faces.get(piece.card, piece) if move.action == "attach" else piece
            g.tasks.append((play, face.ref, _MANNERS[g.active]))
            if "allow play" not in g.index or not _spend_allowance(g, face, "play"):
                g.turn.from_hand += 1
        case "activate":
            activate(g, piece)
        case "return":
            rule, scope = next(entry for entry in g.index["at will"] if entry[1].this == piece.ref)
            assert rule.step is not None
            start_ability(g, rule.step, scope)
        case way if "allow use" in g.index and _needs_allowance(g, piece, way):
            g.tasks.append((use, move, _USAGES[g.active]))
            _spend_allowance(g, piece, way)
        case _:
            use(g, move, _USAGES[g.active])


def _spend_allowance(g: State, piece: Piece, way: str) -> bool:
    """Use up one counted allowance, if the move takes one."""
    found = _allowances(g, piece, way)
    free = any(isinstance(rule.core, fx.Allow) and rule.core.count is None for rule, _ in found)
    already = any((rule, scope.stamp, piece.ref) in g.turn.allowed for rule, scope in found)
    if not found or free or (way != "play" and already):
        return False
    counted = dict(found)
    entries = tuple((rule, scope.stamp, piece.ref) for rule, scope in counted.items())
    options = [
        Option("option", None if scope.this == NOBODY else g.pieces[scope.this].handle, index)
        for index, scope in enumerate(counted.values())
    ]
    ask(g, "option", "use an allowance", options, _note_allowance, entries)
    return True


@task
def _note_allowance(g: State, option: Option, entries: tuple[tuple[Rule, int, int], ...]) -> None:
    g.turn.allowed += (entries[number(option)],)
