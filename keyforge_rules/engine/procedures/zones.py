"""Moving cards to the piles out of play, from play or from one another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.log import EVERYONE, NO_ONE, log_happening
from keyforge_rules.engine.core.memory import forget_twin, learn, leave_unseen, lose_track
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import credit, happen, happen_unlogged, note, trigger
from keyforge_rules.engine.core.rules import ReplacementRule
from keyforge_rules.engine.core.state import LAYOUT, PILES, SOURCES, State
from keyforge_rules.engine.core.tasks import Task, later, task
from keyforge_rules.engine.core.terms import FALLING, PLAYERS_PILES, AnyAct, Area
from keyforge_rules.engine.procedures.amber import add_to_pool
from keyforge_rules.engine.procedures.constant_abilities import refresh
from keyforge_rules.engine.procedures.interrupts import forbidden, goes_ahead, over_limit, replaced
from keyforge_rules.engine.procedures.ordering import offer_stacking
from keyforge_rules.engine.procedures.statuses import ward_saves

_OPEN: Final = ("play", "half", "limbo", "discard", "purged", "grafted", "reference")


@dataclass(slots=True)
class Destination:
    """Where cards go, and by what `act`. `at` is a player or a host; `NOBODY` means each card's owner."""

    pile: Area
    at: int = NOBODY
    act: AnyAct = "put"
    bottom: bool = False
    faceup: bool = False
    cause: Cause = "ability"
    depth: int = 0  # how many cards stay above it


DISCARD: Final = Destination("discard")


def who_sees(state: State, card: int) -> int:
    """Who may see a card where it lies (INFO-1): a player, `EVERYONE`, or neither."""
    pile, at = state.locations[card]
    if pile in _OPEN or card in state.faceup:
        return EVERYONE
    if pile == "under":
        return state.pieces[at].controller
    return NO_ONE if pile == "deck" else at


def can_see(state: State, player: int, piece: Piece) -> bool:
    """Whether the player may know which card this is."""
    if piece.live or piece.gone or who_sees(state, piece.card) in (EVERYONE, player):
        return True
    return piece.card in shown_to(state, player)


def shown_to(state: State, player: int) -> frozenset[int]:
    """The cards in hidden piles that the player may see for now, other than by holding them."""
    shown = state.faceup | state.seen if state.seen and player == state.active else state.faceup
    for rule, scope in state.index.revealed:
        if (bound := rule.on(state, scope)) is not None:
            shown = shown.union([piece.ref for piece in rule.cards(state, bound)])
    return shown


def locate(state: State, piece: Piece) -> Piece | None:
    """The piece to move for one that an effect names. A departed card can be lost from view (LEAVE-6)."""
    if piece.live:
        return piece
    pile = state.locations[piece.card][0]
    if pile in ("reference", "half") or (piece.gone and pile not in ("discard", "purged", "grafted")):
        return None
    return state.piece_of(piece.card)


def locate_all(state: State, pieces: Iterable[Piece], both_halves: bool = True) -> list[Piece]:
    """`locate` for several. A departed gigantic creature is two cards again (GIANT-2)."""
    found = []
    for piece in pieces:
        if (there := locate(state, piece)) is not None:
            found.append(there)
            if (
                both_halves
                and piece.gone
                and piece.half != NOBODY
                and state.locations[piece.half] == state.locations[piece.card]
            ):
                found.append(state.pieces[piece.half])
    return list(dict.fromkeys(found))


def held_back(state: State, piece: Piece, otherwise: Task) -> bool:
    """Whether a card that would be played from archives, or put into play, may not or goes elsewhere."""
    pile, player = state.locations[piece.card]
    leaving = Happening("leave archives", player, piece.ref, pile=pile, victim=player)
    return pile == "archives" and (forbidden(state, leaving) or replaced(state, leaving, otherwise))


def lift(state: State, card: int) -> None:
    """Take a card that is out of play from its pile."""
    pile, at = state.locations[card]
    if pile in PLAYERS_PILES:
        pieces = state.seats[at].pile(pile)
        pieces.remove(state.pieces[card])
        if state.known and (pile == "hand" or pile == "archives"):
            forget_twin(state, state.pieces[card], pieces, 1 - at)
    elif pile in ("under", "grafted") and not (host := state.pieces[at]).gone:
        host.under = _without(host.under, card)
    if pile == "archives" and state.lasting:
        _end_stay_in_archives(state, card)
    if card in state.faceup:
        state.faceup -= {card}
    state.locations[card] = ("limbo", NOBODY)
    state.dirty |= PILES


def _without(refs: tuple[int, ...], ref: int) -> tuple[int, ...]:
    return tuple([other for other in refs if other != ref])


def _end_stay_in_archives(state: State, card: int) -> None:
    """A card has left the archives, so lasting effects that waited for that forget it (LEAVE-6)."""
    kept = []
    for lasting in state.lasting:
        if any(isinstance(rule, ReplacementRule) and "leave archives" in rule.acts for rule in lasting.rules):
            bound = {
                label: outcome._replace(cards=_without_card(state, outcome.cards, card))
                for label, outcome in lasting.scope.bound.items()
            }
            lasting = lasting._replace(scope=lasting.scope.with_labels(bound))
            state.dirty |= SOURCES
        kept.append(lasting)
    state.lasting = tuple(kept)


def _without_card(state: State, refs: tuple[int, ...], card: int) -> tuple[int, ...]:
    """The pieces, less one physical card. Of a gigantic creature, its other half is left (GIANT-2)."""
    left = []
    for ref in refs:
        halves = {state.pieces[ref].card, state.pieces[ref].half}
        left += sorted(halves - {card, NOBODY}) if card in halves else [ref]
    return tuple(left)


def lay(state: State, card: int, to: Destination) -> None:
    """Put a card that `lift` has taken up, or that has left play, on a pile."""
    piece = state.pieces[card]
    if to is DISCARD:
        state.seats[piece.owner].discard.append(piece)
        state.locations[card] = ("discard", piece.owner)
        state.dirty |= PILES
        return
    at = piece.owner if to.at == NOBODY else to.at
    if to.pile in PLAYERS_PILES:
        pile = state.seats[at].pile(to.pile)
        pile.insert(0 if to.bottom else max(len(pile) - to.depth, 0), piece)
    else:
        state.pieces[at].under += (card,)
    if to.faceup:
        state.faceup |= {card}
    state.locations[card] = (to.pile, at)
    state.dirty |= PILES


def may_shuffle(
    state: State, player: int, taken_in: Area | Literal[""] = "", otherwise: Task | None = None
) -> bool:
    """Whether a deck is shuffled now. If replacements are declined, it is later, or `otherwise` is done."""
    proposal = Happening("shuffle", player, pile=taken_in, victim=player)
    return goes_ahead(state, proposal, otherwise or later(shuffle_deck, player, taken_in))


@task("shuffle")
def shuffle_deck(state: State, player: int, taken_in: Area | Literal[""] = "", quietly: bool = False) -> None:
    """Shuffle a deck, into which cards may just have come from another pile."""
    deck = state.seats[player].deck
    state.chance.shuffle(deck)
    if state.known:
        lose_track(state, EVERYONE, [piece.card for piece in deck])
    if state.seen:
        state.seen = state.seen.difference([piece.card for piece in deck])
    state.dirty |= PILES
    if taken_in == "discard" and state.seats[player].discard:
        taken_in = ""  # DRAW-3: only if it is left empty has "the discard pile" gone in
    if not quietly:
        trigger(state, note(state, Happening("shuffle", player, pile=taken_in, victim=player)))


def relocate(state: State, pieces: Iterable[Piece], to: Destination, label: int | None = None) -> None:
    """Move cards, all at once, as far as wards, bans and replacements let them go."""
    going = []
    for piece in locate_all(state, pieces):
        if (piece.ref != to.at or to.pile in PLAYERS_PILES) and _may_go(state, piece, to, label):
            going.append(piece.ref)
    _carry(state, going, to, label)


def _may_go(state: State, piece: Piece, to: Destination, label: int | None) -> bool:
    watched = state.index.bans or state.index.limits or state.index.replacements or piece.current.own
    proposals = _proposals(state, piece, to) if watched else ()
    for proposal in proposals:
        if forbidden(state, proposal) or over_limit(state, proposal):
            return False
    if piece.live and ward_saves(state, piece):
        return False
    return not proposals or not any(
        replaced(state, proposal, later(_carry, (piece.ref,), to, label)) for proposal in proposals
    )


def _proposals(state: State, piece: Piece, to: Destination) -> list[Happening]:
    found = [] if to.act == "put" else [_moving(state, piece, to)]
    if piece.live:
        found.append(Happening("leave play", piece.controller, piece.ref, cause=to.cause))
    elif (place := state.locations[piece.card])[0] == "archives":
        found.append(Happening("leave archives", place[1], piece.ref, pile="archives", victim=place[1]))
    if "enter pile" in state.index.restricted or "enter pile" in state.index.replacements:
        found.append(arrival(state, piece, to))
    return found


def arrival(state: State, piece: Piece, to: Destination) -> Happening:
    """The happening of the card's entering a pile, from where it now is."""
    pile, at = state.locations[piece.card]
    holder = piece.owner if to.at == NOBODY or to.pile not in PLAYERS_PILES else to.at
    giver = at if pile in PLAYERS_PILES else piece.controller
    return Happening("enter pile", holder, piece.ref, amount=1, value=to.pile, pile=pile, victim=giver)


def carry_over(state: State, piece: Piece, to: Destination) -> None:
    """Take a card that is out of play from wherever it is to a pile. Nothing can stop it now."""
    if "enter pile" in state.index.noticed:
        happen_unlogged(state, arrival(state, piece, to))
    lift(state, piece.card)
    lay(state, piece.card, to)


def _moving(state: State, piece: Piece, to: Destination) -> Happening:
    pile, at = state.locations[piece.card]
    player = at if pile in PLAYERS_PILES else piece.controller
    host = NOBODY if to.pile in PLAYERS_PILES else to.at
    value = to.pile if to.act == "put" else ""
    return Happening(
        to.act, player, piece.ref, other=host, amount=1, cause=to.cause, value=value, pile=pile, victim=player
    )


@task("carry")
def _carry(state: State, refs: Sequence[int], to: Destination, label: int | None) -> None:
    if to.pile not in PLAYERS_PILES and state.pieces[to.at].gone:
        return
    pieces = [piece for ref in refs if not (piece := state.pieces[ref]).gone]
    happenings = [_moving(state, piece, to) for piece in pieces]
    saw = [EVERYONE if piece.live else who_sees(state, piece.card) for piece in pieces]
    in_play = [piece for piece in pieces if piece.live]
    if state.remembers and to.pile not in _OPEN:
        remember_move(state, pieces)
    for piece in pieces:
        if not piece.live:
            carry_over(state, piece, to)
    if in_play:
        leave_play(state, in_play, to)
    for piece, happening, before in zip(pieces, happenings, saw, strict=True):
        credit(state, label, 1, piece.ref)
        after = who_sees(state, piece.card)
        seen_by = EVERYONE if EVERYONE in (before, after) or {before, after} == {0, 1} else min(before, after)
        if happening.pile == "archives" and "leave archives" in state.index.noticed:
            happen(state, replace(happening, act="leave archives"), seen_by)
        if to.act == "put":
            log_happening(state, happening, seen_by)
        else:
            happen(state, happening, seen_by)


def remember_move(state: State, pieces: list[Piece]) -> None:
    """Cards are about to go where they are hidden. Each player who sees one go knows it there."""
    seen = [[piece for piece in pieces if _sees_face(state, player, piece)] for player in (0, 1)]
    revealed = [
        piece.card for piece in pieces if piece.card in state.seen and state.known.get(piece.card) == EVERYONE
    ]
    leave_unseen(
        state,
        [
            piece.card
            for piece in pieces
            if piece.card not in revealed and not (piece in seen[0] and piece in seen[1])
        ],
    )
    for player in (0, 1):
        learn(
            state,
            player,
            [card for piece in seen[player] for card in (piece.card, piece.half) if card != NOBODY],
        )


def _sees_face(state: State, player: int, piece: Piece) -> bool:
    return piece.controller == player if piece.token else can_see(state, player, piece)


def leave_play(state: State, pieces: Sequence[Piece], to: Destination) -> None:
    """The cards leave play together (LEAVE-1 to LEAVE-5). Nothing can stop them now."""
    first, second = state.seats
    heights = len(first.discard), len(second.discard)
    lines: dict[int, tuple[int, ...]] = {}
    orphans: tuple[int, ...] = ()
    released = [0, 0]
    for piece in pieces:
        if piece.controller not in lines:
            lines[piece.controller] = tuple([other.ref for other in state.seats[piece.controller].battleline])
        orphans += piece.upgrades
        if piece.current.type == "creature":
            released[1 - piece.controller] += piece.amber
    for piece in pieces:
        _depart(state, piece, lines[piece.controller], to)
    for ref in orphans:
        if (piece := state.pieces[ref]).live:
            _depart(state, piece, (), DISCARD)
            report_fall(state, piece)
    if released != [0, 0]:
        refresh(state)
        for player in (0, 1):
            add_to_pool(state, player, released[player])
    if len(first.discard) + len(second.discard) > sum(heights) + 1:
        offer_stacking(state, heights)


def report_fall(state: State, piece: Piece) -> None:
    """The rules have discarded a card that could no longer stay in play (LEAVE-3, FLIP-5)."""
    if FALLING in state.heeded:
        player = piece.controller
        happen_unlogged(state, Happening("discard", player, piece.ref, amount=1, pile="play", victim=player))


def _depart(state: State, piece: Piece, line: tuple[int, ...], to: Destination) -> None:
    unseat(state, piece)
    state.in_play.remove(piece)
    piece.live, piece.gone = False, True
    piece.last_battleline = line if piece.ref in line else ()
    state.dirty |= LAYOUT | SOURCES if piece.current.passive else LAYOUT
    for card in piece.under:
        state.faceup -= {card}
        lay(state, card, DISCARD)
    if "enter pile" in state.index.noticed:
        happen_unlogged(state, arrival(state, piece, to))
    lay(state, piece.card, to)  # TOKEN-7: only in the pile is it its printed self again
    if piece.half != NOBODY:
        lay(state, piece.half, to)
    if "leave play" not in state.index.quiet:
        trigger(state, note(state, Happening("leave play", piece.controller, piece.ref, value=to.pile)))
    if to.pile == "discard" and "enter discard" in state.index.noticed:
        player = piece.controller
        happen(state, Happening("enter discard", player, piece.ref, pile="play", victim=player))


def unseat(state: State, piece: Piece) -> None:
    """Take a card in play out of its battleline, its row of artifacts, or off its host."""
    seat = state.seats[piece.controller]
    if piece in seat.battleline:
        seat.battleline.remove(piece)
    elif piece in seat.artifacts:
        seat.artifacts.remove(piece)
    elif piece.host != NOBODY and (host := state.pieces[piece.host]).live:
        host.upgrades = _without(host.upgrades, piece.ref)
    state.dirty |= LAYOUT
