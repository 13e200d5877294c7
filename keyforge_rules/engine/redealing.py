"""Dealing anew all that one player cannot see."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.log import entries_of, events_of, log_of
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.terms import PlayerPile
from keyforge_rules.engine.invariants import between_moves, recompute
from keyforge_rules.engine.procedures.entering import Entry
from keyforge_rules.engine.procedures.moves import legal_moves
from keyforge_rules.engine.procedures.zones import can_see

_HIDDEN_PILES: Final[tuple[PlayerPile, ...]] = ("hand", "deck", "archives")


def redeal(original: State, player: int, chance: Chance) -> State:
    """A copy in which each owner's hidden cards have changed places at random."""
    state = original.copy()
    state.chance = chance
    hidden = _hidden_cards(state, player)
    comes_to: dict[int, Piece] = {}  # for each hidden card: the one that takes its place
    for owner in (0, 1):
        own = [piece for piece in hidden if piece.owner == owner]
        dealt = sorted(own, key=_printed_order)  # so that the true order has no say in the new one
        state.chance.shuffle(dealt)
        comes_to.update(zip([piece.card for piece in own], dealt, strict=True))
    # Pending work names cards by number, and counts on finding them where they were.
    (_move_cards if between_moves(state) else _change_faces)(state, comes_to)
    recompute(state)
    if state.decision is not None and state.decision.kind == "move":
        state.decision = state.decision._replace(options=legal_moves(state))
    if state.log is not None:
        state.log = log_of(
            zip(events_of(state, player), [seen_by for _, seen_by in entries_of(state.log)], strict=True)
        )
    return state


def _hidden_cards(state: State, player: int) -> list[Piece]:
    """In an order that depends only on where they lie."""
    cards = [piece.card for seat in state.seats for pile in _HIDDEN_PILES for piece in seat.pile(pile)]
    cards += [card for host in _hosts(state) for card in host.under]
    cards = [card for card in cards if not can_see(state, player, state.pieces[card])]
    cards += [
        piece.card
        for piece in state.in_play
        if piece.token and piece.controller != player and piece.half == NOBODY
    ]
    pending = [arguments for _, arguments in state.tasks] + ([state.resume.arguments] if state.resume else [])
    entries = [argument for arguments in pending for argument in arguments if isinstance(argument, Entry)]
    cards += [entry.card for entry in entries if entry.token and state.locations[entry.card][0] == "limbo"]
    named = set()
    if state.decision is not None and not between_moves(state):
        handles = (state.decision.source, *(option.card for option in state.decision.options))
        named = {
            state.pieces[handle.id].card for handle in handles if handle and not state.pieces[handle.id].token
        }
    return [state.pieces[card] for card in dict.fromkeys(cards) if card not in named]


def _hosts(state: State) -> list[Piece]:
    return state.in_play + state.seats[0].references + state.seats[1].references


def _printed_order(piece: Piece) -> tuple[object, ...]:
    face = piece.base
    return face.card.id, face.houses, face.icons, piece.card


def _move_cards(state: State, comes_to: Mapping[int, Piece]) -> None:
    state.locations.update({piece.card: state.locations[card] for card, piece in comes_to.items()})
    _restock(state, comes_to)
    for host in _hosts(state):
        host.under = tuple([comes_to[card].card if card in comes_to else card for card in host.under])
        if host.token and host.card in comes_to:
            host.card = comes_to[host.card].card


def _change_faces(state: State, comes_to: Mapping[int, Piece]) -> None:
    """Leave each card's number where it is, and give it the face of the card that comes there."""
    upgrade_faces = {card: face for card, face in state.upgrade_faces.items() if card not in comes_to}
    for card, model in comes_to.items():
        state.pieces[card] = Piece(card, card, model.owner, model.owner, model.base)
        if (face := state.upgrade_faces.get(model.card)) is not None:
            upgrade_faces[card] = Piece(face.ref, card, face.owner, face.owner, face.base)
            state.pieces[face.ref] = upgrade_faces[card]
    state.upgrade_faces = upgrade_faces
    state.remote = tuple([state.pieces[card] for card in state.locations if state.pieces[card].base.remote])
    _restock(state, {card: state.pieces[card] for card in comes_to})


def _restock(state: State, comes_to: Mapping[int, Piece]) -> None:
    for seat in state.seats:
        for pile in map(seat.pile, _HIDDEN_PILES):
            pile[:] = [comes_to.get(piece.card, piece) for piece in pile]
