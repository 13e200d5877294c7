"""Forging and unforging keys, and paying for them (KEY-1 to KEY-8)."""

from __future__ import annotations

from typing import Final, Literal, NamedTuple

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.asking import ask, confirm, number
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening
from keyforge_rules.engine.core.reporting import credit, happen
from keyforge_rules.engine.core.state import POOLS, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import YES, Option
from keyforge_rules.engine.procedures.interrupts import attempt, forbidden, over_limit, replaced
from keyforge_rules.engine.procedures.statuses import add_counters
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play
from keyforge_rules.engine.queries.totals import key_cost, keys_to_win
from keyforge_rules.engine.queries.values import COLORS

COLORLESS: Final = "colorless"


class Price(NamedTuple):
    """How an effect alters the current cost."""

    extra: int = 0
    least: int = 0
    free: bool = False

    def of(self, state: State, player: int, color: str) -> int:
        return 0 if self.free else max(key_cost(state, player, color) + self.extra, self.least)


CURRENT_COST: Final = Price()


Purse = tuple[int, Literal["its amber", "itself", "other pool"]]
"""A card, and what it lets a player spend."""


def _spendable(state: State, player: int) -> dict[Purse, int]:
    """What may be spent beside the player's own pool, and how much of it."""
    found: dict[Purse, int] = {}
    for rule, scope in state.index.spendable:
        if bound := rule.scope_for(state, scope, player):
            for piece in rule.cards(state, bound):
                if piece.live and (rule.itself or piece.amber):
                    found[piece.ref, "itself" if rule.itself else "its amber"] = (
                        1 if rule.itself else piece.amber
                    )
    left = state.seats[1 - player].amber
    for opener, scope in state.index.open_pools:
        bound = opener.scope_for(state, scope, player)
        if bound and left and 1 - player in opener.pools(state, bound):
            share = left if opener.most is None else max(min(opener.most(state, bound), left), 0)
            found[scope.this, "other pool"] = found.get((scope.this, "other pool"), 0) + share
            left -= share
    return found


def spendable_amber(state: State, player: int) -> list[Piece]:
    """The cards whose æmber the player may spend."""
    return [state.pieces[ref] for ref, what in _spendable(state, player) if what == "its amber"]


@task("forge")
def forge(
    state: State,
    player: int,
    cause: Cause,
    price: Price = CURRENT_COST,
    only: str | None = None,
    label: int | None = None,
) -> None:
    """Forge a key, if the player can afford one."""
    if options := _within_reach(state, player, cause, price, only):
        ask(state, "value", "forge", options, awaiting(_begin_forging, player, cause, price, label))


@task("offer_extra_keys")
def offer_extra_keys(state: State, count: int) -> None:
    """The keys that a forge step allows beyond its first are optional."""
    if count > 0 and _within_reach(state, state.active, "rules", CURRENT_COST, None):
        confirm(state, "forge", awaiting(_forge_extra_key, count))


@task("forge_extra_key")
def _forge_extra_key(state: State, option: Option, count: int) -> None:
    if option == YES:
        state.push_all(later(forge, state.active, "rules"), later(offer_extra_keys, count - 1))


def _within_reach(state: State, player: int, cause: Cause, price: Price, only: str | None) -> list[Option]:
    """The colors that the player can pay for and may forge."""
    seat = state.seats[player]
    wealth = seat.amber
    if state.index.spendable or state.index.open_pools:
        wealth += sum(_spendable(state, player).values())
    by_color = any(rule.color for rule, _ in state.index.key_costs) if state.index.key_costs else False
    if not by_color and wealth < price.of(state, player, COLORLESS):
        return []
    unforged = [color for color in COLORS if color not in seat.keys] or [COLORLESS]
    return [
        Option("value", None, color)
        for color in unforged
        if only in (None, color)
        and (cost := price.of(state, player, color)) <= wealth
        and not forbidden(
            state, proposal := Happening("forge", player, amount=cost, cause=cause, value=color)
        )
        and not over_limit(state, proposal)
    ]


@task("begin_forging")
def _begin_forging(
    state: State, option: Option, player: int, cause: Cause, price: Price, label: int | None
) -> None:
    color = str(option.value)
    proposal = Happening("forge", player, amount=price.of(state, player, color), cause=cause, value=color)
    if not replaced(state, proposal, later(_announce_forging, proposal, label)):
        _announce_forging(state, proposal, label)


@task("announce_forging")
def _announce_forging(state: State, proposal: Happening, label: int | None) -> None:
    state.cancelled = False
    state.push(_raise_funds, proposal, label, ())
    if "forge" in state.index.before:
        open_window(state, Window((proposal,), before=True))


@task("raise_funds")
def _raise_funds(state: State, proposal: Happening, label: int | None, shares: tuple[int, ...]) -> None:
    """Ask how much comes from each purse in turn (KEY-4). The pool pays the rest."""
    spendable, pool = _spendable(state, proposal.player), state.seats[proposal.player].amber
    owed = proposal.amount - sum(shares)
    left = list(spendable.items())[len(shares) :]
    if state.cancelled or owed > pool + sum(worth for _, worth in left):
        state.cancelled = False
    elif left:
        (ref, what), worth = left[0]
        least = max(owed - pool - sum(worth for _, worth in left[1:]), 0)
        options = [Option("number", None, share) for share in range(least, min(worth, owed) + 1)]
        purpose = "spend from the other pool" if what == "other pool" else "spend"
        ask(state, "number", purpose, options, awaiting(_add_share, proposal, label, shares), source=ref)
    else:
        _pay_for_key(state, proposal, label, dict(zip(spendable, shares, strict=True)), owed)


@task("add_share")
def _add_share(
    state: State, option: Option, proposal: Happening, label: int | None, shares: tuple[int, ...]
) -> None:
    _raise_funds(state, proposal, label, (*shares, number(option)))


def _pay_for_key(
    state: State, happening: Happening, label: int | None, shares: dict[Purse, int], from_pool: int
) -> None:
    player = happening.player
    seat = state.seats[player]
    seat.amber -= from_pool
    for (ref, what), share in shares.items():
        if what == "its amber":
            add_counters(state, state.pieces[ref], "amber", -share)
        elif what == "other pool":
            state.seats[1 - player].amber -= share
    if spent := [state.pieces[ref] for (ref, what), share in shares.items() if what == "itself" and share]:
        leave_play(state, spent, DISCARD)
    seat.keys += (happening.value,)
    state.dirty |= POOLS
    credit(state, label)
    happen(state, happening)
    if len(seat.keys) >= keys_to_win(state, player):
        state.winner = player
        log_event(state, "win", player)


@task("unforge")
def unforge(state: State, player: int, colors: tuple[str, ...], label: int | None) -> None:
    """Unforge one of these keys of the player's (KEY-7)."""
    options = [
        Option("value", None, color) for color in dict.fromkeys(colors) if color in state.seats[player].keys
    ]
    if options:
        ask(state, "value", "unforge", options, awaiting(_propose_unforging, player, label))


@task("take_back_key")
def _propose_unforging(state: State, option: Option, player: int, label: int | None) -> None:
    happening = Happening("unforge", player, value=str(option.value))
    attempt(state, happening, _take_back_key, happening, label)


@task("unforge_key")
def _take_back_key(state: State, happening: Happening, label: int | None) -> None:
    seat = state.seats[happening.player]
    keys = list(seat.keys)
    keys.remove(happening.value)
    seat.keys = tuple(keys)
    state.dirty |= POOLS
    credit(state, label)
    happen(state, happening)
