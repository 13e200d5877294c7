"""The main step: which moves the active player has, and making one."""

from __future__ import annotations

from typing import Final

from keyforge_rules.engine.core.asking import chosen, decision_of
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import RULE_OF_SIX, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import END_TURN, Option
from keyforge_rules.engine.procedures.abilities import draw_ration, start_ability
from keyforge_rules.engine.procedures.allowances import allowances, spend_allowance
from keyforge_rules.engine.procedures.hands import change_chains, discard_one
from keyforge_rules.engine.procedures.interrupts import forbidden, over_limit
from keyforge_rules.engine.procedures.playing import Manner, can_play, faces_of, play
from keyforge_rules.engine.procedures.tide_and_prophecies import (
    activate,
    can_raise_tide,
    prophecies_to_activate,
    raise_tide,
)
from keyforge_rules.engine.procedures.using import Usage, compelled, use, ways_to_use

RAISE_TIDE: Final = Option("raise tide")
TIDE_CHAINS: Final = 3
_MANNERS, _USAGES = (Manner(0), Manner(1)), (Usage(0), Usage(1))


@task("main_step")
def main_step(state: State) -> None:
    """Ask for the next move, unless the step has been ended."""
    turn = state.turn
    if turn.step_over or turn.over:
        return
    state.work = state.resolved = turn.idle = 0
    if state.seen:
        state.seen = frozenset()
    state.decision = decision_of((state.active, "move", legal_moves(state), "", None))
    state.resume = _MAKE_MOVE


def legal_moves(state: State) -> tuple[Option, ...]:
    """The moves of TURN-2, as abilities widen or narrow them."""
    seat = state.seats[state.active]
    moves = _hand_moves(state, seat.hand)
    if seat.battleline or seat.artifacts:
        _add_uses(state, seat.battleline + seat.artifacts, moves)
    if state.index.at_will or seat.references or state.has_tide:
        moves += _rarer_moves(state)
    moves.append(END_TURN)
    return tuple(moves)


def _rarer_moves(state: State) -> list[Option]:
    """The effects that can be had at will, the prophecies and the tide."""
    moves: list[Option] = []
    for rule, scope in state.index.at_will:
        if scope.you == state.active and scope.this != NOBODY and rule.on(state, scope):
            move = state.pieces[scope.this].option("activate" if rule.per_turn else "return")
            moves += [] if move in moves else [move]
    if state.seats[state.active].references:
        moves += [piece.option("activate") for piece in prophecies_to_activate(state)]
    if state.has_tide and can_raise_tide(state, state.active):
        moves.append(RAISE_TIDE)
    return moves


def _usual_moves(piece: Piece) -> tuple[Option, ...]:
    """The moves of a card of the active house when nothing hinders it, which are kept on the piece."""
    if piece.live:
        piece.moves = tuple(map(piece.option, piece.current.ways))
    else:
        piece.moves = (
            piece.option("attach" if piece.current.type == "upgrade" else "play"),
            piece.option("discard"),
        )
    return piece.moves


def _hand_moves(state: State, hand: list[Piece]) -> list[Option]:
    """The cards that can be played or discarded. Most are settled by their house alone."""
    moves: list[Option] = []
    uses, watched, permissions = state.turn.uses, state.index.watches_hands, state.index.play_allowances
    house = "" if state.turn_number == 1 and state.turn.from_hand else state.house  # SETUP-5
    for piece in hand:
        if house in piece.current.houses:
            current = piece.current
            if (
                current.unconditional
                and not watched
                and (current.name not in uses or uses[current.name] < RULE_OF_SIX)
                and (current.type != "upgrade" or state.seats[0].battleline or state.seats[1].battleline)
            ):
                moves += piece.moves or _usual_moves(piece)
            else:
                moves += _plays(state, piece)
                if _can_discard(state, piece):
                    moves.append(piece.option("discard"))
        elif permissions:
            moves += _plays(state, piece, needs_allowance=True)
    if permissions:
        for piece in _playable_elsewhere(state):
            moves += _plays(state, piece, needs_allowance=True)
    return moves


def _add_uses(state: State, cards: list[Piece], moves: list[Option]) -> None:
    """The ways in which the cards in play can be used. Most are settled by their house and readiness."""
    house = state.house
    if state.index.use_allowances:
        for piece in cards:
            moves += _uses(state, piece)
        return
    for piece in cards:
        if piece.exhausted or not (house in piece.current.houses or piece.current.of_any_house):
            continue
        current, uses = piece.current, state.turn.uses
        if (
            piece.stunned
            or piece.enraged
            or (current.name in uses and uses[current.name] >= RULE_OF_SIX)
            or (state.index.hindering and _is_hindered(state, piece))
        ):
            moves += _uses(state, piece)
        elif house in current.houses or _is_of_active_house(state, piece):
            moves += piece.moves or _usual_moves(piece)
            if current.type == "creature" and not state.seats[1 - state.active].battleline:
                moves.pop()  # it has nothing to fight
        elif "omni" in current.ways:
            moves.append(piece.option("omni"))


def _is_hindered(state: State, piece: Piece) -> bool:
    """Whether a ban, an obligation, a limit or a cost may bear on the card's use."""
    for rule, scope in state.index.hindering:
        if not rule.about_itself or scope.this in (NOBODY, piece.ref) or not state.pieces[scope.this].live:
            return True
    return False


def _uses(state: State, piece: Piece) -> list[Option]:
    """The moves that use a card, found without any short cut."""
    ways = []
    for way in ways_to_use(state, piece, _USAGES[state.active]):
        if not _needs_allowance(state, piece, way) or allowances(state, piece, way):
            ways.append(way)
    return [piece.option(way) for way in compelled(state, piece, state.active, ways)]


def _plays(state: State, piece: Piece, needs_allowance: bool = False) -> list[Option]:
    """The moves that play a card, found without any short cut."""
    found = []
    for face in faces_of(state, piece):
        allowed = not needs_allowance or allowances(state, face, "play")
        if allowed and can_play(state, face, _MANNERS[state.active]):
            found.append(piece.option("attach" if face.current.type == "upgrade" else "play"))
    return found


def _playable_elsewhere(state: State) -> list[Piece]:
    found = [
        piece
        for rule, scope in state.index.play_allowances
        if rule.from_piles is not None
        for piece in rule.from_piles(state, scope)
    ]
    return [piece for piece in dict.fromkeys(found) if state.locations[piece.card][0] not in ("hand", "play")]


def _can_discard(state: State, piece: Piece) -> bool:
    if "discard" not in piece.current.own_acts and "discard" not in state.index.restricted:
        return True
    proposal = Happening(
        "discard", state.active, piece.ref, amount=1, cause="rules", pile="hand", victim=state.active
    )
    return not forbidden(state, proposal) and not over_limit(state, proposal)


def _is_of_active_house(state: State, piece: Piece) -> bool:
    current = piece.current
    return (
        state.house in current.houses or "versatile" in current.keywords or state.house in current.usable_as
    )


def _needs_allowance(state: State, piece: Piece, way: str) -> bool:
    return not (
        _is_of_active_house(state, piece)
        or way == "omni"
        or (way == "unstun" and "omni" in piece.current.timed)
    )


@task("make_move")
def _make_move(state: State, move: Option) -> None:
    action = move.action
    if action == "end turn":
        return
    state.tasks.append(_MAIN_STEP)
    if action == "raise tide":
        raise_tide(state, state.active)
        change_chains(state, state.active, TIDE_CHAINS)
        return
    piece = chosen(state, move)
    if action == "discard":
        state.turn.from_hand += 1
        discard_one(state, piece.ref, "rules")
    elif action in ("play", "attach"):
        face = state.upgrade_faces.get(piece.card, piece) if action == "attach" else piece
        if state.index.play_allowances:
            state.push(play, face.ref, _MANNERS[state.active])
            if not spend_allowance(state, face, "play") and state.locations[piece.card][0] == "hand":
                state.turn.from_hand += 1  # SETUP-5
        else:
            state.turn.from_hand += 1
            play(state, face.ref, _MANNERS[state.active])
    elif action in ("activate", "return"):
        _activate_or_return(state, piece, action == "activate")
    elif state.index.use_allowances and _needs_allowance(state, piece, action):
        state.push(use, move, _USAGES[state.active])
        spend_allowance(state, piece, action)
    else:
        use(state, move, _USAGES[state.active])


def _activate_or_return(state: State, piece: Piece, rationed: bool) -> None:
    """Have an effect that the card offers at will, or else activate it as a prophecy."""
    for rule, scope in state.index.at_will:
        if scope.this == piece.ref and bool(rule.per_turn) == rationed and rule.on(state, scope):
            start_ability(state, rule.effect, scope, last=draw_ration(state, rule, scope))
            return
    activate(state, piece)


_MAIN_STEP: Final = later(main_step)
_MAKE_MOVE: Final = awaiting(_make_move)
