"""The cards and rules that lie outside the decks: the tide, and prophecies."""

from __future__ import annotations

from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, happen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, UNBOUND, Happening, Scope
from keyforge_rules.engine.core.state import SOURCES, TIME, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.interrupts import forbidden
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, Destination, lay, lift


def can_raise_tide(g: State, player: int) -> bool:
    """TIDE-1, TIDE-2."""
    return g.has_tide and g.tide != player and not forbidden(g, Happening("raise tide", player))


def raise_tide(g: State, player: int, label: int | None = None) -> None:
    if can_raise_tide(g, player):
        g.tide = player
        g.dirty |= TIME
        credit(g, label)
        happen(g, Happening("raise tide", player))


def _prophecies(g: State, player: int) -> list[Piece]:
    return [piece for piece in g.seats[player].references if piece.look.type == "prophecy"]


def other_face(g: State, prophecy: Piece) -> Piece | None:
    """The back of a prophecy. They are listed in pairs."""
    faces = _prophecies(g, prophecy.owner)
    index = faces.index(prophecy) ^ 1
    return faces[index] if index < len(faces) else None


def prophecies_to_activate(g: State) -> list[Piece]:
    """FATE-2."""
    if g.turn.prophesied or not g.seats[g.active].hand:
        return []
    faces = _prophecies(g, g.active)
    return [
        one for one in faces if not one.activated and not ((back := other_face(g, one)) and back.activated)
    ]


def activate(g: State, prophecy: Piece) -> None:
    hand = card_options(g.seats[g.active].hand)
    ask(g, "card", "place under", hand, _foretell, prophecy.ref, source=prophecy.ref)


@task
def _foretell(g: State, option: Option, ref: int) -> None:
    card = chosen(g, option).card
    g.turn.prophesied = True
    _set_active(g, g.pieces[ref], True)
    note(g, Happening("activate", g.active, ref))
    lift(g, card)
    lay(g, card, Destination("under", ref))
    open_window(g, Window((Happening("place under", g.active, card, ref, pile="hand", victim=g.active),)))


def _set_active(g: State, prophecy: Piece, active: bool) -> None:
    prophecy.activated = active
    prophecy.scope = Scope(prophecy.ref, prophecy.owner, NOBODY, g.tick(), UNBOUND)
    g.dirty |= SOURCES


def flip_prophecy(g: State, prophecy: Piece) -> bool:
    """FATE-5."""
    back = other_face(g, prophecy)
    if back is None or not prophecy.activated:
        return False
    back.under, prophecy.under = prophecy.under, ()
    g.places.update(dict.fromkeys(back.under, ("under", back.ref)))
    _set_active(g, prophecy, False)
    _set_active(g, back, True)
    note(g, Happening("flip", back.owner, back.ref, prophecy.ref, value="up"))
    return True


def fulfill(g: State, prophecy: Piece, label: int | None) -> None:
    """FATE-3. It counts as inactive at once, so that its own Fate: cannot set it off again."""
    if prophecy.look.type != "prophecy" or not prophecy.activated:
        return
    cards = prophecy.under
    _set_active(g, prophecy, False)
    g.ongoing = tuple(one for one in g.ongoing if one.scope.this != prophecy.ref)
    g.faceup = g.faceup.union(cards)
    credit(g, label, 1, prophecy.ref)
    note(g, Happening("fulfill", g.active, prophecy.ref))
    g.tasks.append((_clear_prophecy, prophecy.ref, cards))
    for card in reversed(cards):
        note(g, Happening("reveal", prophecy.owner, card))
        open_window(g, Window((), card, "fate", g.active))


@task
def _clear_prophecy(g: State, ref: int, cards: tuple[int, ...]) -> None:
    for card in cards:
        if g.places[card] == ("under", ref):
            lift(g, card)
            lay(g, card, DISCARD)
