"""Using a creature or an artifact (USE-1 to USE-6, STUN-1, RAGE-1)."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, happen, record
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import STATUS, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.amber import gain
from keyforge_rules.engine.procedures.fighting import defenders, fight
from keyforge_rules.engine.procedures.interrupts import (
    allowed,
    costs_of,
    matching,
    offer_replacements,
    replacements,
)
from keyforge_rules.engine.procedures.playing import RULE_OF_SIX
from keyforge_rules.engine.procedures.windows import Window, open_window, resolve_one_of

RESTRICTIONS = frozenset(
    {"must fight"}
    | {f"{sort} {act}" for sort in ("cannot", "limit", "cost of") for act in ("use", "reap", "fight")}
)
_REPLACEABLE = {"reap": "instead of reap", "fight": "instead of fight"}


class Usage(NamedTuple):
    """How a card is used: by whom, why, and with what an effect adds."""

    player: int
    cause: str = "rules"
    against: tuple[int, ...] | None = None
    ignoring: tuple[str, ...] = ()
    label: int | None = None


def _targets(g: State, piece: Piece, usage: Usage) -> list[Piece]:
    found = defenders(g, piece, usage.player, usage.ignoring)
    return found if usage.against is None else [one for one in found if one.ref in usage.against]


def ways_to_use(g: State, piece: Piece, usage: Usage) -> list[str]:
    """What a card could be used for, if its house allowed it."""
    look, player = piece.look, usage.player
    if piece.exhausted or not piece.live or g.turn.uses.get(look.name, 0) >= RULE_OF_SIX:
        return []
    restricted = not RESTRICTIONS.isdisjoint(g.index)
    if restricted and not allowed(g, Happening("use", player, piece.ref, cause=usage.cause)):
        return []
    ways: list[str] = [timing for timing in ("action", "omni") if timing in look.timed] if look.timed else []
    if look.type != "creature":
        return ways if look.type == "artifact" else []
    if piece.stunned:
        return ["unstun"]
    if not restricted or allowed(g, Happening("reap", player, piece.ref, cause=usage.cause)):
        ways.append("reap")
    if restricted or usage.against is not None:
        targets = _targets(g, piece, usage)
        if any(allowed(g, Happening("fight", player, piece.ref, one.ref, 1, usage.cause)) for one in targets):
            ways.append("fight")
    elif g.seats[1 - player].line:
        ways.append("fight")
    return ways


def compelled(g: State, piece: Piece, player: int, ways: list[str]) -> list[str]:
    """Of those ways, only fighting if the creature has to fight when it can."""
    if "fight" not in ways:
        return ways
    must = piece.enraged or (
        "must fight" in g.index and matching(g, "must fight", Happening("fight", player, piece.ref))
    )
    return ["fight"] if must else ways


@task
def order_use(g: State, ref: int, only: str | None, usage: Usage) -> None:
    """An effect uses a card, whatever its house (PLAY-6): in one way, or as the active player picks."""
    piece = g.pieces[ref]
    ways = ways_to_use(g, piece, usage)
    if only is None:
        ways = compelled(g, piece, usage.player, ways)
    elif ways != ["unstun"]:
        ways = [way for way in ways if way == only]
    if ways:
        ask(g, "option", "use", [piece.options[way] for way in ways], use, usage, source=ref)


@task
def use(g: State, option: Option, usage: Usage) -> None:
    """Use a card in one of its `ways_to_use`."""
    piece, way = chosen(g, option), option.action
    if way == "fight":
        targets = card_options(_targets(g, piece, usage))
        if targets:
            ask(g, "card", "fight", targets, _pay_and_use, piece.ref, way, usage, source=piece.ref)
    else:
        _pay_and_use(g, None, piece.ref, way, usage)


@task
def _pay_and_use(g: State, target: Option | None, ref: int, way: str, usage: Usage) -> None:
    defender = NOBODY if target is None else chosen(g, target).ref
    costs = []
    if not RESTRICTIONS.isdisjoint(g.index):
        for act in dict.fromkeys(("use", way)):
            costs += costs_of(g, Happening(act, usage.player, ref, defender, 1, usage.cause))
    if costs:
        g.push(*costs, (_exhaust_and_use, ref, way, defender, usage))
    else:
        _exhaust_and_use(g, ref, way, defender, usage)


@task
def _exhaust_and_use(g: State, ref: int, way: str, defender: int, usage: Usage) -> None:
    piece, turn, player = g.pieces[ref], g.turn, usage.player
    unpaid, g.cancelled = g.cancelled, False
    if unpaid or not piece.live or (way == "fight" and not g.pieces[defender].live):
        return
    piece.exhausted = turn.acted = True
    if "exhaust" in g.index:
        happen(g, Happening("exhaust", player, ref, cause="rules"))
    g.dirty |= STATUS
    turn.uses[piece.look.name] = turn.uses.get(piece.look.name, 0) + 1
    credit(g, usage.label, 1, ref)
    used = record(g, Happening("use", player, ref, defender, 1, usage.cause, way))
    if way in _REPLACEABLE and _REPLACEABLE[way] in g.index:
        proposal = Happening(way, player, ref, defender, 1, usage.cause)
        if found := replacements(g, proposal, g.run.tried):  # the creature is still used, and exhausted
            carry_out, in_vain = (_carry_out, used, usage), (_finish_use, used)
            offer_replacements(g, proposal, tuple(found), g.run.tried, carry_out, in_vain)
            return
    _carry_out(g, used, usage)


@task
def _finish_use(g: State, used: Happening) -> None:
    open_window(g, Window((used,)))


@task
def _carry_out(g: State, used: Happening, usage: Usage) -> None:
    ref, way, player = used.card, used.value, usage.player
    piece = g.pieces[ref]
    if not piece.live or (way == "fight" and not g.pieces[used.other].live):
        _finish_use(g, used)
    elif way == "fight":
        fight(g, used, g.pieces[used.other], usage.ignoring, usage.label)
    elif way == "reap":
        reaped = record(g, Happening("reap", player, ref, NOBODY, 1, usage.cause))
        open_window(g, Window((reaped, used), ref, "reap", NOBODY if piece.controller == player else player))
        if "before reap" in g.index:
            g.tasks.append((_harvest, player, ref))
            open_window(g, Window((reaped,), prefix="before "))
        else:
            _harvest(g, player, ref)
    else:
        _finish_use(g, used)
        if way == "unstun":
            piece.stunned = False
            note(g, Happening("unstun", player, ref))
        else:
            resolve_one_of(g, ref, way, player)


@task
def _harvest(g: State, player: int, ref: int) -> None:
    gain(g, player, 1, "reap", ref)
