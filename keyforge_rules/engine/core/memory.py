"""What the players remember of hidden cards, so that a redeal can leave those where they are.

A player knows a card while they could point at it: they saw it arrive, and nothing has happened since that
they could not follow. No rule of play depends on this, and a view never shows it.
"""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules.engine.core.log import EVERYONE, NO_ONE
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.state import State


def knows(state: State, player: int, card: int) -> bool:
    """Whether the player remembers that this card is where it is."""
    return state.known.get(card, NO_ONE) in (player, EVERYONE)


def learn(state: State, who: int, cards: Iterable[int]) -> None:
    """A player, or `EVERYONE`, has seen the cards where they now are."""
    if state.remembers:
        known = dict(state.known)
        for card in cards:
            known[card] = who if known.get(card, who) == who else EVERYONE
        state.known = known


def lose_track(state: State, who: int, cards: Iterable[int]) -> None:
    """A player, or `EVERYONE`, can no longer tell which of the cards is which."""
    if state.known:
        known = dict(state.known)
        for card in cards:
            if known.pop(card, who) != who and who != EVERYONE:
                known[card] = 1 - who
        state.known = known


def leave_unseen(state: State, cards: list[int]) -> None:
    """Cards are about to move face down. If they are part of a hand or archives, the opponent loses track."""
    for area, holder in {state.locations[card] for card in cards} if state.known else ():
        if area == "hand" or area == "archives":
            pile = [piece.card for piece in state.seats[holder].pile(area)]
            if not set(pile) <= set(cards):
                lose_track(state, 1 - holder, pile)


def forget_twin(state: State, piece: Piece, pile: list[Piece], watcher: int) -> None:
    """A card is leaving a hand or archives. If the watcher knew of a copy there, that may be what left."""
    for other in pile:
        if other.base is piece.base and knows(state, watcher, other.card):
            if not knows(state, watcher, piece.card):
                lose_track(state, watcher, [other.card])
            return
