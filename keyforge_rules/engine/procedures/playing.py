"""Playing a card (PLAY-1 to PLAY-8)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from keyforge_rules.engine.core.flow import ask, card_options, chosen, record
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import scope_of, use_up
from keyforge_rules.engine.procedures.battleline import FLANK, Spot
from keyforge_rules.engine.procedures.entering import (
    Entry,
    approach,
    arrival_of,
    entry_of,
    flank_name,
    gains_on_entry,
    other_half,
    send_back,
)
from keyforge_rules.engine.procedures.icons import resolve_icons
from keyforge_rules.engine.procedures.interrupts import (
    allowed,
    costs_of,
    forbidden,
    matching,
    offer_replacements,
    replaced,
    replacements,
)
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, PLAYERS_PILES, lay

RULE_OF_SIX = 6
RESTRICTIONS = frozenset({"cannot play", "limit play", "cost of play"})
PLAYABLE = ("creature", "action", "artifact", "upgrade")


class Manner(NamedTuple):
    """How a card is played: by whom, why, and with what an effect adds."""

    player: int
    cause: str = "rules"
    spot: Spot = FLANK
    states: tuple[str, ...] = ()
    hosts: tuple[int, ...] | None = None
    label: int | None = None


def _proposal(g: State, piece: Piece, manner: Manner) -> Happening:
    pile, at = g.places[piece.card]
    return Happening("play", manner.player, piece.ref, NOBODY, 1, manner.cause, "", pile, at)


def hosts_for(g: State, upgrade: Piece, manner: Manner) -> Sequence[Piece]:
    """What an upgrade can be attached to (PLAY-3)."""
    hosts: Sequence[Piece] = g.seats[manner.player].line + g.seats[1 - manner.player].line
    for borne in upgrade.look.own.get("attaches to", ()):
        hosts = [
            piece for piece in borne.rule.cards(g, scope_of(upgrade, borne, manner.player)) if piece.live
        ]
    return hosts if manner.hosts is None else [piece for piece in hosts if piece.ref in manner.hosts]


def _partners(g: State, piece: Piece) -> list[Piece]:
    """The cards beside it that could be its other half, less those that are just like an earlier one."""
    pile, at = g.places[piece.card]
    beside = g.seats[at].pile(pile) if pile in PLAYERS_PILES else []
    halves = [one for one in beside if other_half(g, piece, [one])]
    return [one for one in halves if g.ask_forced or one is next(o for o in halves if o.base is one.base)]


def can_play(g: State, piece: Piece, manner: Manner) -> bool:
    """Whether every restriction but the active house lets this face of a card be played."""
    look = piece.look
    if look.card.half is not None:
        partners = _partners(g, piece)
        if not partners:
            return False
        piece = partners[0] if look.card.half == "top" else piece
        look = piece.look
    if g.turn.uses.get(look.name, 0) >= RULE_OF_SIX or look.type not in PLAYABLE:
        return False
    may_be_late = g.turn.acted and ("alpha" in look.keywords or "give alpha" in g.index)
    if may_be_late and gains_on_entry(g, piece.card, look, manner.player, "alpha"):
        return False
    if look.type == "upgrade" and not hosts_for(g, piece, manner):
        return False
    if not look.own and RESTRICTIONS.isdisjoint(g.index):
        return True
    proposal = _proposal(g, piece, manner)
    if not allowed(g, proposal):
        return False
    if look.type != "creature" or ("deploy" in look.keywords and len(g.seats[manner.player].line) > 1):
        return True
    flanks = ("left", "right") if g.seats[manner.player].line else ("both",)
    return not all(forbidden(g, replace(proposal, value=flank)) for flank in flanks)


def faces_to_play(g: State, piece: Piece, manner: Manner) -> list[Piece]:
    """The ways in which a card can be played: as itself, and perhaps as an upgrade."""
    faces = [piece, g.upgrade_faces[piece.card]] if piece.card in g.upgrade_faces else [piece]
    if manner.hosts is not None:
        faces = [face for face in faces if face.look.type == "upgrade"]
    return [face for face in faces if can_play(g, face, manner)]


@task
def play(g: State, ref: int, manner: Manner) -> None:
    """Play one face of a card that `can_play` allows."""
    piece = g.pieces[ref]
    if piece.look.type == "upgrade":
        hosts = card_options(hosts_for(g, piece, manner))
        ask(g, "card", "attach", hosts, _pay_and_play, ref, manner, source=piece.card)
    elif piece.base.card.half and (partners := _partners(g, piece)):  # GIANT-2
        ask(g, "card", "play", card_options(partners), _pay_and_play, ref, manner, source=ref)
    else:
        _pay_and_play(g, None, ref, manner)


@task
def _pay_and_play(g: State, option: Option | None, ref: int, manner: Manner) -> None:
    """`option` is an upgrade's host, or a gigantic creature's other half."""
    piece = g.pieces[ref]
    other = None if option is None else chosen(g, option)
    host, half = (other, None) if piece.look.type == "upgrade" else (None, other)
    proposal = _proposal(g, piece, manner)
    costs = costs_of(g, proposal) if "cost of play" in g.index or piece.look.own else ()
    entry = entry_of(g, piece, half, manner.player, manner.player, "play")._replace(
        spot=manner.spot,
        states=manner.states,
        host=NOBODY if host is None else host.ref,
        label=manner.label,
        origin=proposal,
        then=(_count_as_played,),
    )
    if costs:
        g.push(*costs, (_play_if_paid, entry))
    else:
        approach(g, entry)


@task
def _play_if_paid(g: State, entry: Entry) -> None:
    unpaid, g.cancelled = g.cancelled, False
    (send_back if unpaid else approach)(g, entry)


@task
def _count_as_played(g: State, ref: int, entry: Entry) -> None:
    piece, origin, turn = g.pieces[ref], entry.origin, g.turn
    assert origin is not None
    turn.acted = True
    turn.uses[piece.look.name] = turn.uses.get(piece.look.name, 0) + 1
    if "omega" in piece.look.keywords or "omega" in piece.base.keywords:
        turn.step_over = True
    line = g.seats[piece.controller].line
    flank = flank_name(line.index(piece), len(line) - 1) if piece in line else ""
    played = record(
        g, Happening("play", entry.player, ref, NOBODY, 1, origin.cause, flank, origin.pile, origin.victim)
    )
    if piece.live:
        happenings = (played, *arrival_of(g, piece, entry))
    else:
        happenings = (played,)
        g.tasks.append((_finish_action, ref, entry.player, g.clock))
    open_window(g, Window(happenings, ref, "play"))
    if "instead of resolve ability" in g.index and not piece.live and "play" not in piece.look.timed:
        g.tasks.append((_resolve_no_effect, ref, entry.player))
    if "before play" in g.index:
        open_window(g, Window((played,), prefix="before "))
    again = matching(g, "icons again", played) if "icons again" in g.index else ()
    for rule, scope in again:
        use_up(g, rule, scope)
    if piece.look.icons:
        resolve_icons(g, entry.player, ref, 1 + len(again))


@task
def _resolve_no_effect(g: State, ref: int, player: int) -> None:
    """What takes the place of an action's Play: effect does so even if the action has none."""
    replaced(g, Happening("resolve ability", player, ref, value="play"), (_nothing,))


@task
def _nothing(g: State) -> None:
    pass


@task
def _finish_action(g: State, ref: int, player: int, played_at: int) -> None:
    card = g.pieces[ref].card
    if g.places[card][0] != "limbo":
        return  # its own text has moved it
    happening = Happening("finish action", player, ref)
    if "instead of finish action" in g.index:
        g.tasks.append((_discard_action, happening))
        # An effect for the "next" action is not about one that was already resolving as it began.
        later = [one for one in g.ongoing if one.once and one.scope.stamp > played_at]
        tried = tuple((rule, one.scope.stamp) for one in later for rule in one.rules)
        if found := replacements(g, happening, tried):
            offer_replacements(g, happening, tuple(found), tried, (_discard_action, happening), None)
    else:
        _discard_action(g, happening)


@task
def _discard_action(g: State, happening: Happening) -> None:
    card = g.pieces[happening.card].card
    if g.places[card][0] == "limbo":
        lay(g, card, DISCARD)
        if "finish action" in g.index and matching(g, "finish action", happening):
            open_window(g, Window((happening,)))
