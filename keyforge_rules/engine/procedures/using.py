"""Using a creature or an artifact (USE-1 to USE-6, STUN-1, RAGE-1)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from keyforge_rules.effects.terms import Act, Cause
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import credit, happen, note, record_of
from keyforge_rules.engine.core.rules import BanRule
from keyforge_rules.engine.core.state import RULE_OF_SIX, STATUS, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import Way
from keyforge_rules.engine.decisions import Option, OptionAction
from keyforge_rules.engine.procedures.allowances import is_confined
from keyforge_rules.engine.procedures.amber import gain
from keyforge_rules.engine.procedures.fighting import defenders, fight
from keyforge_rules.engine.procedures.interrupts import (
    allowed,
    answering,
    costs_of,
    obligatory,
    offer_replacements,
    replaced,
    replacements,
)
from keyforge_rules.engine.procedures.statuses import set_status
from keyforge_rules.engine.procedures.windows import Window, open_window, open_window_at, resolve_one_of

_ABILITY_USES: Final[tuple[Literal["action", "omni"], ...]] = ("action", "omni")


@dataclass(slots=True)
class Usage:
    """How a card is used: by whom, why, and with what an effect adds."""

    player: int
    cause: Cause = "rules"
    against: tuple[int, ...] | None = None
    ignoring: tuple[str, ...] = ()
    label: int | None = None


def _targets(state: State, piece: Piece, usage: Usage) -> list[Piece]:
    found = defenders(state, piece, usage.player, usage.ignoring)
    return found if usage.against is None else [other for other in found if other.ref in usage.against]


def ways_to_use(state: State, piece: Piece, usage: Usage) -> list[Way]:
    """What a card could be used for, if its house allowed it."""
    current, restricted = piece.current, state.index.restricted
    if piece.exhausted or not piece.live or state.turn.uses.get(current.name, 0) >= RULE_OF_SIX:
        return []
    ways = list(current.ways)
    if "use" in restricted:
        if not _may_use(state, piece, usage, ""):
            return []
        ways = [way for way in ways if way not in _ABILITY_USES or _may_use(state, piece, usage, way)]
    if current.type == "creature":
        if piece.stunned:
            return ["unstun"]
        if not _can_fight(state, piece, usage):
            ways.remove("fight")
        if "reap" in restricted and not allowed(
            state, Happening("reap", usage.player, piece.ref, cause=usage.cause)
        ):
            ways.remove("reap")
    if state.index.use_allowances:
        return [way for way in ways if not is_confined(state, piece, way)]
    return ways


def _may_use(state: State, piece: Piece, usage: Usage, way: str) -> bool:
    return allowed(state, Happening("use", usage.player, piece.ref, cause=usage.cause, value=way))


def _can_fight(state: State, piece: Piece, usage: Usage) -> bool:
    player = usage.player
    if "fight" not in state.index.restricted and usage.against is None and piece.controller == player:
        return bool(state.seats[1 - player].battleline)
    return any(
        allowed(state, Happening("fight", player, piece.ref, other=other.ref, amount=1, cause=usage.cause))
        for other in _targets(state, piece, usage)
    )


def compelled(state: State, piece: Piece, player: int, ways: list[Way]) -> list[Way]:
    """Of those ways, only fighting if the creature has to fight when it can."""
    if "fight" not in ways:
        return ways
    must = piece.enraged or (
        "fight" in state.index.obligations and obligatory(state, Happening("fight", player, piece.ref))
    )
    return ["fight"] if must else ways


@task("order_use")
def order_use(state: State, ref: int, only: str | None, usage: Usage) -> None:
    """An effect uses a card, whatever its house (PLAY-6): in one way, or as the active player picks."""
    piece = state.pieces[ref]
    ways = ways_to_use(state, piece, usage)
    if only is None:
        ways = compelled(state, piece, usage.player, ways)
    elif ways != ["unstun"]:
        ways = [way for way in ways if way == only]
    if ways:
        ask(state, "option", "use", [piece.option(way) for way in ways], awaiting(use, usage), source=ref)


@task("use")
def use(state: State, option: Option, usage: Usage) -> None:
    """Use a card in one of its `ways_to_use`."""
    piece, way = chosen(state, option), option.action
    if way == "fight":
        targets = card_options(_targets(state, piece, usage))
        if targets:
            then = awaiting(_pay_and_use, piece.ref, way, usage)
            ask(state, "card", "fight", targets, then, source=piece.ref)
    elif state.index.costs:
        _pay_and_use(state, None, piece.ref, way, usage)
    else:
        _exhaust_and_use(state, piece.ref, way, NOBODY, usage)


@task("pay_and_use")
def _pay_and_use(state: State, target: Option | None, ref: int, way: OptionAction, usage: Usage) -> None:
    defender = NOBODY if target is None else chosen(state, target).ref
    costs = []
    if state.index.costs:
        acts: list[Act] = ["use"]
        if way == "reap" or way == "fight":
            acts.append(way)
        for act in acts:
            costs += costs_of(
                state,
                Happening(act, usage.player, ref, other=defender, amount=1, cause=usage.cause, value=way),
            )
    if costs:
        state.push_all(*costs, later(_exhaust_and_use, ref, way, defender, usage))
    else:
        _exhaust_and_use(state, ref, way, defender, usage)


@task("exhaust_and_use")
def _exhaust_and_use(state: State, ref: int, way: OptionAction, defender: int, usage: Usage) -> None:
    piece, turn, player = state.pieces[ref], state.turn, usage.player
    unpaid, state.cancelled = state.cancelled, False
    if unpaid or not piece.live or (way == "fight" and not state.pieces[defender].live):
        return
    was = record_of(state, piece)
    turn.acted = True
    if "exhaust" not in state.index.bans or not _stays_ready(state, ref, way, player):
        piece.exhausted = True
        if "exhaust" in state.index.noticed:
            happen(state, Happening("exhaust", player, ref, cause="rules", was=was))
    state.dirty |= STATUS
    turn.uses[piece.current.name] = turn.uses.get(piece.current.name, 0) + 1
    if "use" in state.index.replacements:  # it is spent all the same
        proposal = Happening("use", player, ref, other=defender, amount=1, cause=usage.cause, value=way)
        if replaced(state, proposal, later(_count_as_used, ref, way, defender, usage, was)):
            return
    _count_as_used(state, ref, way, defender, usage, was)


def _stays_ready(state: State, ref: int, way: OptionAction, player: int) -> bool:
    """Whether a ban names this cause of exhaustion. A plain "cannot be exhausted" is about abilities."""
    causes: list[Cause] = ["rules"]
    if way == "reap" or way == "fight":
        causes.append(way)
    return any(
        rule.event.cause is not None
        for cause in causes
        for rule, _ in answering(
            state, BanRule, state.index.bans, Happening("exhaust", player, ref, cause=cause)
        )
    )


@task("count_as_used")
def _count_as_used(state: State, ref: int, way: OptionAction, defender: int, usage: Usage, was: int) -> None:
    player = usage.player
    if usage.label is not None:
        credit(state, usage.label, 1, ref)
    used = Happening("use", player, ref, defender, amount=1, cause=usage.cause, value=way, was=was)
    if "use" not in state.index.quiet:
        note(state, used)
    if way in ("reap", "fight") and way in state.index.replacements:
        proposal = Happening(way, player, ref, other=defender, amount=1, cause=usage.cause)
        if found := replacements(state, proposal, state.resolving.tried):  # it still counts as used
            carry_out, in_vain = later(_carry_out, used, usage), later(_finish_use, used)
            offer_replacements(state, proposal, found, state.resolving.tried, carry_out, in_vain)
            return
    _carry_out(state, used, usage)


@task("finish_use")
def _finish_use(state: State, used: Happening) -> None:
    if "use" not in state.forgets:
        open_window(state, Window((used,)))


@task("carry_out")
def _carry_out(state: State, used: Happening, usage: Usage) -> None:
    ref, way, player = used.card, used.value, usage.player
    piece = state.pieces[ref]
    if not piece.live or (way == "fight" and not state.pieces[used.other].live):
        _finish_use(state, used)
    elif way == "fight":
        fight(state, used, state.pieces[used.other], usage.ignoring, usage.label)
    elif way == "reap":
        reaped = note(state, Happening("reap", player, ref, amount=1, cause=usage.cause, was=used.was))
        height, you = len(state.tasks), NOBODY if piece.controller == player else player
        if "reap" in state.index.before:
            state.push(_gain_for_reaping, player, ref)
            open_window(state, Window((reaped,), before=True))
        else:
            gain(state, player, 1, "reap", ref)
        open_window_at(state, height, (reaped, used), ref, "reap", you=you)
    else:
        _finish_use(state, used)
        if way in _ABILITY_USES:
            resolve_one_of(state, ref, way, player)
        else:
            set_status(state, "unstun", player, ref, "rules")


@task("harvest")
def _gain_for_reaping(state: State, player: int, ref: int) -> None:
    gain(state, player, 1, "reap", ref)
