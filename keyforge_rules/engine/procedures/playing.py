"""Playing a card (PLAY-1 to PLAY-8)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from keyforge_rules.effects.terms import Cause, EntryState
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import note, record_of, record_unlogged
from keyforge_rules.engine.core.rules import HostRule, TriggerRule
from keyforge_rules.engine.core.state import RULE_OF_SIX, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import PLAYERS_PILES
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import scope_of
from keyforge_rules.engine.procedures.battleline import FLANK, Spot
from keyforge_rules.engine.procedures.entering import (
    Entry,
    approach,
    arrival_of,
    flank_name,
    flanks_may_be_barred,
    gains_on_entry,
    lift_whole,
    other_half,
    send_back,
)
from keyforge_rules.engine.procedures.icons import resolve_icons
from keyforge_rules.engine.procedures.interrupts import (
    allowed,
    answering,
    costs_of,
    forbidden,
    is_barred,
    offer_replacements,
    replaced,
    replacements,
)
from keyforge_rules.engine.procedures.windows import Window, open_window, open_window_at
from keyforge_rules.engine.procedures.zones import DISCARD, arrival, carry_over

PLAYABLE: Final = ("creature", "action", "artifact", "upgrade")


@dataclass(slots=True)
class Manner:
    """How a card is played: by whom, why, and with what an effect adds."""

    player: int
    cause: Cause = "rules"
    spot: Spot = FLANK
    states: tuple[EntryState, ...] = ()
    hosts: tuple[int, ...] | None = None
    label: int | None = None


def _proposal(state: State, piece: Piece, manner: Manner) -> Happening:
    pile, at = state.locations[piece.card]
    return Happening("play", manner.player, piece.ref, amount=1, cause=manner.cause, pile=pile, victim=at)


def hosts_for(state: State, upgrade: Piece, manner: Manner) -> Sequence[Piece]:
    """What an upgrade can be attached to (PLAY-3)."""
    hosts: Sequence[Piece] = state.seats[manner.player].battleline + state.seats[1 - manner.player].battleline
    for ability in upgrade.current.own:
        if isinstance(ability.rule, HostRule):
            named = ability.rule.hosts(state, scope_of(upgrade, ability, manner.player))
            hosts = [piece for piece in named if piece.live]
    if "attach" in state.index.bans:
        hosts = [
            host for host in hosts if not is_barred(state, "attach", manner.player, upgrade.ref, host.ref)
        ]
    return hosts if manner.hosts is None else [piece for piece in hosts if piece.ref in manner.hosts]


def _partners(state: State, piece: Piece) -> list[Piece]:
    """The cards in the same pile that could be a gigantic creature's other half, identical ones once."""
    pile, at = state.locations[piece.card]
    beside = state.seats[at].pile(pile) if pile in PLAYERS_PILES else []
    halves = [other for other in beside if other_half(state, piece, [other])]
    return [
        other
        for other in halves
        if state.ask_forced or other is next(o for o in halves if o.base is other.base)
    ]


def can_play(state: State, piece: Piece, manner: Manner) -> bool:
    """Whether every restriction but the active house lets this face of a card be played."""
    current = piece.current
    if current.card.half is not None:
        partners = _partners(state, piece)
        if not partners:
            return False
        piece = partners[0] if current.card.half == "top" else piece
        current = piece.current
    if state.turn.uses.get(current.name, 0) >= RULE_OF_SIX or current.type not in PLAYABLE:
        return False
    may_be_late = state.turn.acted and ("alpha" in current.keywords or "alpha" in state.index.keywords_given)
    if may_be_late and gains_on_entry(state, piece.card, current, manner.player, "alpha"):
        return False
    if current.type == "upgrade" and not hosts_for(state, piece, manner):
        return False
    if "play" not in current.own_acts and "play" not in state.index.restricted:
        return True
    proposal = _proposal(state, piece, manner)
    if not allowed(state, proposal):
        return False
    if current.type != "action" and forbidden(state, Happening("enter play", manner.player, piece.ref)):
        return False
    if current.type != "creature" or not (current.own or flanks_may_be_barred(state)):
        return True
    if "deploy" in current.keywords and len(state.seats[manner.player].battleline) > 1:
        return True
    flanks = ("left", "right") if state.seats[manner.player].battleline else ("both",)
    return not all(forbidden(state, replace(proposal, value=flank)) for flank in flanks)


def faces_of(state: State, piece: Piece) -> list[Piece]:
    """What a card might be played as: itself, and perhaps an upgrade (PLAY-8)."""
    return [piece, state.upgrade_faces[piece.card]] if piece.card in state.upgrade_faces else [piece]


def faces_to_play(state: State, piece: Piece, manner: Manner) -> list[Piece]:
    """Those of a card's faces that can be played now."""
    faces = [
        face for face in faces_of(state, piece) if manner.hosts is None or face.current.type == "upgrade"
    ]
    return [face for face in faces if can_play(state, face, manner)]


@task("play")
def play(state: State, ref: int, manner: Manner) -> None:
    """Play one face of a card that `can_play` allows."""
    piece = state.pieces[ref]
    if piece.current.type == "upgrade":
        hosts = card_options(hosts_for(state, piece, manner))
        ask(state, "card", "attach", hosts, awaiting(_pay_and_play, ref, manner), source=piece.card)
    elif piece.base.card.half and (partners := _partners(state, piece)):  # GIANT-2
        ask(state, "card", "play", card_options(partners), awaiting(_pay_and_play, ref, manner), source=ref)
    else:
        _pay_and_play(state, None, ref, manner)


@task("pay_and_play")
def _pay_and_play(state: State, option: Option | None, ref: int, manner: Manner) -> None:
    """Lift the card, pay its costs and bring it in. `option` is its host or its other half, if any."""
    piece = state.pieces[ref]
    other = None if option is None else chosen(state, option)
    host, half = (other, None) if piece.current.type == "upgrade" else (None, other)
    proposal = _proposal(state, piece, manner)
    costs = (
        costs_of(state, proposal) if "play" in state.index.costs or "play" in piece.current.own_acts else ()
    )
    entry = Entry(
        card=piece.card,
        face=lift_whole(state, piece, half),
        player=manner.player,
        controller=manner.player,
        act="play",
        half=NOBODY if half is None else half.card,
        spot=manner.spot,
        states=manner.states,
        host=NOBODY if host is None else host.ref,
        label=manner.label,
        origin=proposal,
        then=_count_as_played,
    )
    if costs:
        state.push_all(*costs, later(_play_if_paid, entry))
    else:
        approach(state, entry)


@task("play_if_paid")
def _play_if_paid(state: State, entry: Entry) -> None:
    unpaid, state.cancelled = state.cancelled, False
    (send_back if unpaid else approach)(state, entry)


@task("count_as_played")
def _count_as_played(state: State, ref: int, entry: Entry) -> None:
    piece, origin, turn = state.pieces[ref], entry.origin, state.turn
    assert origin is not None
    turn.acted = True
    turn.uses[piece.current.name] = turn.uses.get(piece.current.name, 0) + 1
    if "omega" in piece.current.keywords or "omega" in piece.base.keywords:
        turn.step_over = True
    line = state.seats[piece.controller].battleline
    flank = flank_name(line.index(piece), len(line) - 1) if piece in line else ""
    played = origin.copy()
    played.card, played.value, played.was = ref, flank, record_of(state, piece) if piece.live else NOBODY
    note(state, played)
    if piece.live:
        happenings = (played, *arrival_of(state, piece, entry))
    else:
        happenings = (played,)
        state.push(_finish_action, ref, entry.player, state.clock)
    height = len(state.tasks)
    if "resolve ability" in state.index.replacements and not piece.live and "play" not in piece.current.timed:
        state.push(_resolve_no_effect, ref, entry.player)
    if "play" in state.index.before:
        open_window(state, Window((played,), before=True))
    if piece.current.icons or "play" in state.index.triggers:
        resolve_icons(state, played)
    open_window_at(state, height, happenings, ref, "play")


@task("resolve_no_effect")
def _resolve_no_effect(state: State, ref: int, player: int) -> None:
    """What takes the place of an action's Play: effect does so even if the action has none."""
    replaced(state, Happening("resolve ability", player, ref, value="play"), later(_nothing))


@task("nothing")
def _nothing(state: State) -> None:
    pass


@task("finish_action")
def _finish_action(state: State, ref: int, player: int, played_at: int) -> None:
    card = state.pieces[ref].card
    if state.locations[card][0] != "limbo":
        return  # its own text has moved it
    happening = Happening("finish action", player, ref)
    if "finish action" in state.index.replacements:
        state.push(_discard_action, happening)
        # An effect for the "next" action is not about one that was already resolving as it began.
        newer = [lasting for lasting in state.lasting if lasting.once and lasting.scope.stamp > played_at]
        tried = tuple((rule, lasting.scope.stamp) for lasting in newer for rule in lasting.rules)
        if found := replacements(state, happening, tried):
            offer_replacements(state, happening, found, tried, later(_discard_action, happening), None)
    elif "enter pile" in state.index.replacements:
        state.push(_discard_action, happening)  # unless the replacement has moved it
        replaced(state, arrival(state, state.pieces[ref], DISCARD), later(_nothing))
    else:
        _discard_action(state, happening)


@task("discard_action")
def _discard_action(state: State, happening: Happening) -> None:
    card = state.pieces[happening.card].card
    if state.locations[card][0] == "limbo":
        carry_over(state, state.pieces[card], DISCARD)
        if "finish action" in state.heeded:
            record_unlogged(state, happening)
        if "finish action" in state.index.triggers and answering(
            state, TriggerRule, state.index.triggers, happening
        ):
            open_window(state, Window((happening,)))
