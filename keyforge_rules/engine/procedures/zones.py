"""Moving cards to the piles out of play, from play or from one another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from keyforge_rules.engine.core.flow import credit, happen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import LAYOUT, PILES, SOURCES, State, Task, task
from keyforge_rules.engine.events import EVERYONE, note
from keyforge_rules.engine.procedures.amber import add_to_pool
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.interrupts import forbidden, replaced
from keyforge_rules.engine.procedures.marks import ward_saves

PLAYERS_PILES = ("hand", "deck", "discard", "archives", "purged")
_OPEN = ("play", "half", "limbo", "discard", "purged", "grafted", "reference")
_NO_ONE = 3


class Destination(NamedTuple):
    """Where cards go, and by what `act`. `at` is a player or a host; `NOBODY` means each card's owner."""

    pile: str
    at: int = NOBODY
    act: str = "put"
    bottom: bool = False
    faceup: bool = False
    cause: str = "ability"


DISCARD = Destination("discard")


def watcher(g: State, card: int) -> int:
    """Who may see a card where it lies (INFO-1): a player, `EVERYONE`, or neither."""
    pile, at = g.places[card]
    if pile in _OPEN or card in g.faceup:
        return EVERYONE
    if pile == "under":
        return g.pieces[at].controller
    return _NO_ONE if pile == "deck" else at


def can_see(g: State, player: int, piece: Piece) -> bool:
    """Whether the player may know which card this is."""
    if piece.live or piece.gone or watcher(g, piece.card) in (EVERYONE, player):
        return True
    if player == g.active and piece.card in g.seen:
        return True
    return any(
        (bound := rule.on(g, s)) and piece in rule.cards(g, bound) for rule, s in g.index.get("revealed", ())
    )


def locate(g: State, piece: Piece) -> Piece | None:
    """The piece to move for one that an effect names. A departed card can be lost from view (LEAVE-6)."""
    if piece.live:
        return piece
    pile = g.places[piece.card][0]
    if pile in ("reference", "half") or (piece.gone and pile not in ("discard", "purged", "grafted")):
        return None
    return g.current(piece.card)


def locate_all(g: State, pieces: Iterable[Piece], both_halves: bool = True) -> list[Piece]:
    """`locate` for several. A departed gigantic creature is two cards again (GIANT-2)."""
    found = []
    for piece in pieces:
        if (there := locate(g, piece)) is not None:
            found.append(there)
            if (
                both_halves
                and piece.gone
                and piece.half != NOBODY
                and g.places[piece.half] == g.places[piece.card]
            ):
                found.append(g.pieces[piece.half])
    return list(dict.fromkeys(found))


def held_back(g: State, piece: Piece, otherwise: Task) -> bool:
    """Whether a card that would be played from archives, or put into play, may not or goes elsewhere."""
    pile, player = g.places[piece.card]
    leaving = Happening("leave archives", player, piece.ref, pile=pile, victim=player)
    return pile == "archives" and (forbidden(g, leaving) or replaced(g, leaving, otherwise))


def lift(g: State, card: int) -> None:
    """Take a card that is out of play from its pile."""
    pile, at = g.places[card]
    if pile in PLAYERS_PILES:
        g.seats[at].pile(pile).remove(g.pieces[card])
    elif pile in ("under", "grafted") and not (host := g.pieces[at]).gone:
        host.under = tuple(other for other in host.under if other != card)
    if card in g.faceup:
        g.faceup -= {card}
    g.places[card] = ("limbo", NOBODY)
    g.dirty |= PILES


def lay(g: State, card: int, to: Destination) -> None:
    """Put a lifted card on a pile."""
    piece = g.pieces[card]
    at = piece.owner if to.at == NOBODY else to.at
    if to.pile in PLAYERS_PILES:
        pile = g.seats[at].pile(to.pile)
        pile.insert(0 if to.bottom else len(pile), piece)
    else:
        g.pieces[at].under += (card,)
    if to.faceup:
        g.faceup |= {card}
    g.places[card] = (to.pile, at)
    g.dirty |= PILES


def shuffle_deck(g: State, player: int, taken_in: str = "", quietly: bool = False) -> None:
    """Shuffle a deck, into which cards may just have come from another pile."""
    deck = g.seats[player].deck
    g.chance.shuffle(deck)
    if g.seen:
        g.seen = g.seen.difference([piece.card for piece in deck])
    g.dirty |= PILES
    if not quietly:
        happen(g, Happening("shuffle", player, pile=taken_in, victim=player))


def relocate(g: State, pieces: Iterable[Piece], to: Destination, label: int | None = None) -> None:
    """Move cards, all at once, as far as wards, bans and replacements let them go."""
    going = []
    for piece in locate_all(g, pieces):
        if piece.ref == to.at and to.pile not in PLAYERS_PILES:
            continue
        proposals = _proposals(g, piece, to)
        if any(forbidden(g, one) for one in proposals) or (piece.live and ward_saves(g, piece)):
            continue
        if not any(replaced(g, one, (_carry, (piece.ref,), to, label)) for one in proposals):
            going.append(piece.ref)
    _carry(g, going, to, label)


def _proposals(g: State, piece: Piece, to: Destination) -> list[Happening]:
    found = [] if to.act == "put" else [_moving(g, piece, to)]
    if piece.live:
        found.append(Happening("leave play", piece.controller, piece.ref, cause=to.cause))
    elif (place := g.places[piece.card])[0] == "archives":
        found.append(Happening("leave archives", place[1], piece.ref, pile="archives", victim=place[1]))
    return found


def _moving(g: State, piece: Piece, to: Destination) -> Happening:
    pile, at = g.places[piece.card]
    player = at if pile in PLAYERS_PILES else piece.controller
    host = NOBODY if to.pile in PLAYERS_PILES else to.at
    value = to.pile if to.act == "put" else ""
    return Happening(to.act, player, piece.ref, host, 1, to.cause, value, pile, player)


@task
def _carry(g: State, refs: Sequence[int], to: Destination, label: int | None) -> None:
    if to.pile not in PLAYERS_PILES and g.pieces[to.at].gone:
        return
    pieces = [piece for ref in refs if not (piece := g.pieces[ref]).gone]
    happenings = [_moving(g, piece, to) for piece in pieces]
    saw = [EVERYONE if piece.live else watcher(g, piece.card) for piece in pieces]
    in_play = [piece for piece in pieces if piece.live]
    for piece in pieces:
        if not piece.live:
            lift(g, piece.card)
            lay(g, piece.card, to)
    if in_play:
        leave_play(g, in_play, to)
    for piece, happening, before in zip(pieces, happenings, saw, strict=True):
        credit(g, label, 1, piece.ref)
        after = watcher(g, piece.card)
        seen_by = EVERYONE if EVERYONE in (before, after) or {before, after} == {0, 1} else min(before, after)
        if happening.pile == "archives" and "leave archives" in g.index:
            happen(g, replace(happening, act="leave archives"), seen_by)
        if to.act == "put":
            note(g, happening, seen_by)
        else:
            happen(g, happening, seen_by)


def leave_play(g: State, pieces: Sequence[Piece], to: Destination) -> None:
    """The cards leave play together (LEAVE-1 to LEAVE-5). Nothing can stop them now."""
    lines = [tuple([piece.ref for piece in seat.line]) for seat in g.seats]
    released = [0, 0]
    for piece in pieces:
        if piece.look.type == "creature":
            released[1 - piece.controller] += piece.amber
    orphans = [g.pieces[ref] for piece in pieces for ref in piece.upgrades]
    for piece in pieces:
        _depart(g, piece, lines[piece.controller], to)
    for piece in orphans:
        if piece.live:
            _depart(g, piece, (), DISCARD)
    if released != [0, 0]:
        refresh(g)
        for player in (0, 1):
            add_to_pool(g, player, released[player])


def _depart(g: State, piece: Piece, line: tuple[int, ...], to: Destination) -> None:
    unseat(g, piece)
    g.in_play.remove(piece)
    piece.live, piece.gone = False, True
    piece.line = line if piece.ref in line else ()
    g.dirty |= LAYOUT | SOURCES if piece.look.passive else LAYOUT
    for card in piece.under:
        g.faceup -= {card}
        lay(g, card, DISCARD)
    lay(g, piece.card, to)  # TOKEN-7: only in the pile is it its printed self again
    if piece.half != NOBODY:
        lay(g, piece.half, to)
    happen(g, Happening("leave play", piece.controller, piece.ref, value=to.pile))
    if to.pile == "discard" and "enter discard" in g.index:
        happen(
            g, Happening("enter discard", piece.controller, piece.ref, pile="play", victim=piece.controller)
        )


def unseat(g: State, piece: Piece) -> None:
    """Take a card in play out of its battleline, its row of artifacts, or off its host."""
    seat = g.seats[piece.controller]
    if piece in seat.line:
        seat.line.remove(piece)
    elif piece in seat.artifacts:
        seat.artifacts.remove(piece)
    elif piece.host != NOBODY and (host := g.pieces[piece.host]).live:
        host.upgrades = tuple(ref for ref in host.upgrades if ref != piece.ref)
    g.dirty |= LAYOUT
