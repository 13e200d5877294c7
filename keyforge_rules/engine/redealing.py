"""Dealing anew all that one player cannot see, and does not remember.

Nothing in the result may depend on where the hidden cards truly were, and a card's number would give that
away. So the hidden places are first numbered in a fixed order, and the faces are then dealt to the numbers.
"""

from __future__ import annotations

from dataclasses import fields, replace
from functools import cache
from inspect import signature
from typing import Any, Final

from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.core.log import entries_of, events_of, log_of
from keyforge_rules.engine.core.memory import knows
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Continuation
from keyforge_rules.engine.core.terms import CARD_FIELDS, PlayerPile
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.invariants import between_moves, recompute
from keyforge_rules.engine.procedures.entering import Entry
from keyforge_rules.engine.procedures.moves import legal_moves
from keyforge_rules.engine.procedures.playing import Manner
from keyforge_rules.engine.procedures.using import Usage
from keyforge_rules.engine.procedures.windows import Window
from keyforge_rules.engine.procedures.zones import Destination, shown_to, who_sees

_HIDDEN_PILES: Final[tuple[PlayerPile, ...]] = ("hand", "deck", "archives")
_FACE_DOWN_ACTS: Final = ("draw", "archive", "place under", "leave archives")
_LISTS_OF_CARDS: Final = CARD_FIELDS | {"left", "order", "tried"}  # these three can hold other things too
Numbers = dict[int, int]
"""For each hidden card: the number that its place is given."""


def redeal(original: State, player: int, chance: Chance, log: bool = True) -> State:
    """A copy in which each owner's hidden cards have changed places at random."""
    state = original.copy()
    state.chance = chance
    hidden = _hidden_cards(state, player)
    numbers: Numbers = {}
    faces: dict[int, Piece] = {}
    for owner in (0, 1):
        own = [piece for piece in hidden if piece.owner == owner]
        in_order = sorted([piece.card for piece in own])
        numbers.update(zip([piece.card for piece in own], in_order, strict=True))
        dealt = sorted(own, key=_printed_order)
        state.chance.shuffle(dealt)
        faces.update(zip(in_order, dealt, strict=True))
    _change_faces(state, faces)
    _renumber(state, numbers)
    _blur_history(state, player, numbers)
    state.known = {card: who for card, who in sorted(state.known.items()) if knows(state, player, card)}
    recompute(state)
    if state.decision is not None and state.decision.kind == "move":
        state.decision = state.decision._replace(options=legal_moves(state))
    if state.log is not None and log:
        witnesses = [seen_by for _, seen_by in entries_of(state.log)]
        state.log = log_of(zip(events_of(state, player), witnesses, strict=True))
    else:
        state.log = None
    return state


def _hidden_cards(state: State, player: int) -> list[Piece]:
    """The cards to deal anew, in an order that depends only on where they lie."""
    kept = set(shown_to(state, player)) | {card for card in state.known if knows(state, player, card)}
    if state.decision is not None and not between_moves(state):
        handles = (state.decision.source, *(option.card for option in state.decision.options))
        pieces = [state.pieces[handle.id] for handle in handles if handle]
        kept.update([piece.card for piece in pieces if not piece.token])
    opponent = state.seats[1 - player]
    for pile in (opponent.hand, opponent.archives):  # these have no order, so theirs must say nothing
        pile.sort(key=lambda piece: piece.card not in kept)
    piles = (opponent.hand, opponent.archives, state.seats[0].deck, state.seats[1].deck)
    cards = [piece.card for pile in piles for piece in pile]
    cards += [card for host in _hosts(state) for card in host.under if who_sees(state, card) == 1 - player]
    cards += [
        piece.card
        for piece in state.in_play
        if piece.token and piece.controller != player and piece.half == NOBODY
    ]
    pending = [arguments for _, arguments in state.tasks] + ([state.resume.arguments] if state.resume else [])
    entries = [argument for arguments in pending for argument in arguments if isinstance(argument, Entry)]
    cards += [entry.card for entry in entries if entry.token and state.locations[entry.card][0] == "limbo"]
    return [state.pieces[card] for card in dict.fromkeys(cards) if card not in kept]


def _hosts(state: State) -> list[Piece]:
    return state.in_play + state.seats[0].references + state.seats[1].references


def _printed_order(piece: Piece) -> tuple[object, ...]:
    face = piece.base
    return face.card.id, face.houses, face.icons


def _change_faces(state: State, faces: dict[int, Piece]) -> None:
    """Give each of these numbers the face of another card."""
    upgrades = {
        card: state.upgrade_faces[model.card]
        for card, model in faces.items()
        if model.card in state.upgrade_faces
    }
    state.upgrade_faces = {card: face for card, face in state.upgrade_faces.items() if card not in faces}
    for card, model in faces.items():
        state.pieces[card] = Piece(card, card, model.owner, model.owner, model.base)
    for ref, (card, face) in zip(
        sorted([face.ref for face in upgrades.values()]), upgrades.items(), strict=True
    ):
        state.pieces[ref] = state.upgrade_faces[card] = Piece(ref, card, face.owner, face.owner, face.base)
    state.remote = tuple([state.pieces[card] for card in state.locations if state.pieces[card].base.remote])


def _renumber(state: State, numbers: Numbers) -> None:
    """Put the new numbers wherever the game names a hidden card by its place."""
    state.locations.update({new: state.locations[old] for old, new in numbers.items()})
    for seat in state.seats:
        for pile in map(seat.pile, _HIDDEN_PILES):
            pile[:] = [state.pieces[numbers.get(piece.card, piece.card)] for piece in pile]
    for host in _hosts(state):
        host.under = tuple([numbers.get(card, card) for card in host.under])
    for piece in state.pieces:
        if piece.token and piece.card in numbers:
            token = state.pieces[piece.ref] = piece if piece.live else piece.copy()
            token.card, token.views = numbers[piece.card], {}
    state.seen = frozenset([numbers.get(card, card) for card in state.seen])
    state.lasting = _renumbered(state.lasting, numbers)
    if not between_moves(state):
        state.tasks = [_renumbered(work, numbers) for work in state.tasks]
        state.resume, state.scope = _renumbered(state.resume, numbers), _renumbered(state.scope, numbers)
        state.resolving, state.raised = (
            _renumbered(state.resolving, numbers),
            _renumbered(state.raised, numbers),
        )


def _renumbered(value: Any, numbers: Numbers, name: str = "") -> Any:
    """A piece of pending work with the new numbers. What a number stands for goes by its field's `name`."""
    if type(value) is int:
        return numbers.get(value, value) if name in CARD_FIELDS else value
    if isinstance(value, dict):
        return {label: _renumbered(outcome, numbers) for label, outcome in value.items()}
    if isinstance(value, Continuation):
        return Continuation(value.function, _arguments(value.function, value.arguments, numbers, given=1))
    if isinstance(value, Happening | Scope | Window | Entry | Manner | Usage | Destination):
        return replace(
            value,
            **{
                field.name: _renumbered(getattr(value, field.name), numbers, field.name)
                for field in fields(value)
            },
        )
    if not isinstance(value, tuple) or isinstance(value, Option):
        return value
    if hasattr(value, "_fields"):
        return type(value)(
            *[_renumbered(part, numbers, key) for key, part in zip(value._fields, value, strict=True)]
        )
    if len(value) == 2 and callable(value[0]):
        return value[0], _arguments(value[0], value[1], numbers, given=0)
    holds_cards = name in _LISTS_OF_CARDS and all(type(part) is int for part in value)
    return tuple([_renumbered(part, numbers, "card" if holds_cards else "") for part in value])


def _arguments(
    function: Any, arguments: tuple[object, ...], numbers: Numbers, given: int
) -> tuple[object, ...]:
    names = _parameters(function)[1 + given :]
    return tuple([_renumbered(value, numbers, name) for name, value in zip(names, arguments, strict=False)])


@cache
def _parameters(function: Any) -> tuple[str, ...]:
    return tuple(signature(function).parameters)


def _blur_history(state: State, player: int, numbers: Numbers) -> None:
    """In what the opponent drew or put away face down, let one of their hidden cards stand for all."""
    theirs = [card for card in numbers if state.pieces[card].owner != player]
    if not theirs:
        return
    stand_in = min(theirs)

    def blurred(past: Happening) -> Happening:
        if past.act == "make token" and past.player != player:
            return replace(past, other=stand_in)
        is_secret = past.act in _FACE_DOWN_ACTS and past.player != player and past.card in state.locations
        return replace(past, card=stand_in) if is_secret else past

    state.turn.history = [blurred(past) for past in state.turn.history]
    for seat in state.seats:
        seat.last_turn = [blurred(past) for past in seat.last_turn]
