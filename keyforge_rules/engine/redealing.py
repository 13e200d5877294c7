"""Dealing anew all that one player cannot see."""

from __future__ import annotations

from collections.abc import Mapping

from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.events import events_of
from keyforge_rules.engine.invariants import between_moves, recompute
from keyforge_rules.engine.procedures.entering import Entry
from keyforge_rules.engine.procedures.moves import legal_moves
from keyforge_rules.engine.procedures.zones import can_see
from keyforge_rules.engine.saving_log import entries_of, log_of

_HIDDEN_PILES = ("hand", "deck", "archives")


def redeal(original: State, player: int, chance: Chance) -> State:
    """A copy in which each owner's hidden cards have changed places at random."""
    g = original.copy()
    g.chance = chance
    hidden = _hidden_cards(g, player)
    comes_to: dict[int, Piece] = {}  # for each hidden card: the one that takes its place
    for owner in (0, 1):
        own = [piece for piece in hidden if piece.owner == owner]
        dealt = sorted(own, key=_printed_order)  # so that the true order has no say in the new one
        g.chance.shuffle(dealt)
        comes_to.update(zip([piece.card for piece in own], dealt, strict=True))
    # Pending work names cards by number, and counts on finding them where they were.
    (_move_cards if between_moves(g) else _change_faces)(g, comes_to)
    recompute(g)
    if g.decision is not None and g.decision.kind == "move":
        g.decision = g.decision._replace(options=legal_moves(g))
    if g.log is not None:
        g.log = log_of(zip(events_of(g, player), [seen_by for _, seen_by in entries_of(g.log)], strict=True))
    return g


def _hidden_cards(g: State, player: int) -> list[Piece]:
    """In an order that depends only on where they lie."""
    cards = [piece.card for seat in g.seats for pile in _HIDDEN_PILES for piece in seat.pile(pile)]
    cards += [card for host in _hosts(g) for card in host.under]
    cards = [card for card in cards if not can_see(g, player, g.pieces[card])]
    cards += [one.card for one in g.in_play if one.token and one.controller != player and one.half == NOBODY]
    entries = [part for work in (*g.tasks, g.resume) for part in work if isinstance(part, Entry)]
    cards += [entry.card for entry in entries if entry.token and g.places[entry.card][0] == "limbo"]
    named = set()
    if g.decision is not None and not between_moves(g):
        handles = (g.decision.source, *(option.card for option in g.decision.options))
        named = {g.pieces[one.id].card for one in handles if one and not g.pieces[one.id].token}
    return [g.pieces[card] for card in dict.fromkeys(cards) if card not in named]


def _hosts(g: State) -> list[Piece]:
    return g.in_play + g.seats[0].references + g.seats[1].references


def _printed_order(piece: Piece) -> tuple[object, ...]:
    face = piece.base
    return face.card.id, face.houses, face.icons, piece.card


def _move_cards(g: State, comes_to: Mapping[int, Piece]) -> None:
    g.places.update({piece.card: g.places[card] for card, piece in comes_to.items()})
    _restock(g, comes_to)
    for host in _hosts(g):
        host.under = tuple([comes_to[card].card if card in comes_to else card for card in host.under])
        if host.token and host.card in comes_to:
            host.card = comes_to[host.card].card


def _change_faces(g: State, comes_to: Mapping[int, Piece]) -> None:
    """Leave each card's number where it is, and give it the face of the card that comes there."""
    upgrade_faces = {card: face for card, face in g.upgrade_faces.items() if card not in comes_to}
    for card, model in comes_to.items():
        g.pieces[card] = Piece(card, card, model.owner, model.owner, model.base)
        if (face := g.upgrade_faces.get(model.card)) is not None:
            upgrade_faces[card] = Piece(face.ref, card, face.owner, face.owner, face.base)
            g.pieces[face.ref] = upgrade_faces[card]
    g.upgrade_faces = upgrade_faces
    g.remote = tuple([g.pieces[card] for card in g.places if g.pieces[card].base.remote])
    _restock(g, {card: g.pieces[card] for card in comes_to})


def _restock(g: State, comes_to: Mapping[int, Piece]) -> None:
    for seat in g.seats:
        for pile in map(seat.pile, _HIDDEN_PILES):
            pile[:] = [comes_to.get(piece.card, piece) for piece in pile]
