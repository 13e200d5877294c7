"""The cards and rules that lie outside the decks: the tide, and prophecies."""

from __future__ import annotations

from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.memory import leave_unseen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening, Scope
from keyforge_rules.engine.core.reporting import credit, happen
from keyforge_rules.engine.core.state import SOURCES, TIME, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.interrupts import forbidden, replaced
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, Destination, lay, lift


def can_raise_tide(state: State, player: int) -> bool:
    """Whether the game has a tide, it is not high for the player, and nothing forbids it (TIDE-1, TIDE-2)."""
    return state.has_tide and state.tide != player and not forbidden(state, Happening("raise tide", player))


def raise_tide(state: State, player: int, label: int | None = None) -> None:
    """Make the tide high for the player, if they can raise it."""
    happening = Happening("raise tide", player)
    if can_raise_tide(state, player) and not replaced(state, happening, later(_turn_tide, happening, label)):
        _turn_tide(state, happening, label)


@task("turn_tide")
def _turn_tide(state: State, happening: Happening, label: int | None) -> None:
    state.tide = happening.player
    state.dirty |= TIME
    credit(state, label)
    happen(state, happening)


def _prophecies(state: State, player: int) -> list[Piece]:
    return [piece for piece in state.seats[player].references if piece.current.type == "prophecy"]


def other_face(state: State, prophecy: Piece) -> Piece | None:
    """The back of a prophecy. They are listed in pairs."""
    faces = _prophecies(state, prophecy.owner)
    index = faces.index(prophecy) ^ 1
    return faces[index] if index < len(faces) else None


def prophecies_to_activate(state: State) -> list[Piece]:
    """The prophecies that the active player may activate now: one a turn, with a card in hand (FATE-2)."""
    if state.turn.prophesied or not state.seats[state.active].hand:
        return []
    faces = _prophecies(state, state.active)
    return [
        piece
        for piece in faces
        if not piece.activated and not ((back := other_face(state, piece)) and back.activated)
    ]


def activate(state: State, prophecy: Piece) -> None:
    """Ask which card of the hand goes under the prophecy, and activate it."""
    hand = card_options(state.seats[state.active].hand)
    ask(state, "card", "place under", hand, awaiting(_activate_over, prophecy.ref), source=prophecy.ref)


@task("foretell")
def _activate_over(state: State, option: Option, ref: int) -> None:
    card = chosen(state, option).card
    state.turn.prophesied = True
    _set_active(state, state.pieces[ref], True)
    log_event(state, "activate", state.active, ref)
    leave_unseen(state, [card])
    lift(state, card)
    lay(state, card, Destination("under", ref))
    open_window(
        state,
        Window((Happening("place under", state.active, card, other=ref, pile="hand", victim=state.active),)),
    )


def _set_active(state: State, prophecy: Piece, active: bool) -> None:
    prophecy.activated = active
    prophecy.scope = Scope(prophecy.ref, prophecy.owner, stamp=state.tick())
    state.dirty |= SOURCES


def flip_prophecy(state: State, prophecy: Piece) -> bool:
    """Turn an active prophecy to its other face, with the card under it (FATE-5). True if it turned."""
    back = other_face(state, prophecy)
    if back is None or not prophecy.activated:
        return False
    back.under, prophecy.under = prophecy.under, ()
    state.locations.update(dict.fromkeys(back.under, ("under", back.ref)))
    _set_active(state, prophecy, False)
    _set_active(state, back, True)
    log_event(state, "flip", back.owner, back.ref, other=prophecy.ref, detail="up")
    return True


def fulfill(state: State, prophecy: Piece, label: int | None) -> None:
    """Reveal the card under a prophecy and resolve its Fate:, with the prophecy already inactive (FATE-3)."""
    if prophecy.current.type != "prophecy" or not prophecy.activated:
        return
    cards = prophecy.under
    _set_active(state, prophecy, False)
    state.lasting = tuple(lasting for lasting in state.lasting if lasting.scope.this != prophecy.ref)
    state.faceup = state.faceup.union(cards)
    credit(state, label, 1, prophecy.ref)
    log_event(state, "fulfill", state.active, prophecy.ref)
    state.push(_clear_prophecy, prophecy.ref, cards)
    for card in reversed(cards):
        log_event(state, "reveal", prophecy.owner, card)
        open_window(state, Window((), card, "fate", state.active))


@task("clear_prophecy")
def _clear_prophecy(state: State, ref: int, cards: tuple[int, ...]) -> None:
    for card in cards:
        if state.locations[card] == ("under", ref):
            lift(state, card)
            lay(state, card, DISCARD)
