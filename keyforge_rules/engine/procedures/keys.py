"""Forging keys (KEY-1 to KEY-8)."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, confirm, credit, happen, number
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import POOLS, State, task
from keyforge_rules.engine.decisions import YES, Option
from keyforge_rules.engine.events import note
from keyforge_rules.engine.procedures.interrupts import forbidden, over_limit, replaced
from keyforge_rules.engine.procedures.marks import add_counters
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play
from keyforge_rules.engine.queries.totals import key_cost, keys_to_win
from keyforge_rules.engine.queries.values import COLORS

COLORLESS = "colorless"


class Price(NamedTuple):
    """How an effect alters the current cost."""

    extra: int = 0
    least: int = 0
    free: bool = False

    def of(self, g: State, player: int, color: str) -> int:
        return 0 if self.free else max(key_cost(g, player, color) + self.extra, self.least)


CURRENT_COST = Price()


def _purses(g: State, player: int) -> dict[tuple[int, bool], int]:
    """What may be spent beside the pool: a card's æmber, or (True) the card itself, and how much."""
    found = {}
    for rule, scope in g.index.get("spendable", ()):
        if (bound := rule.scope_for(g, scope, player)) and isinstance(rule.core, fx.Spendable):
            for piece in rule.cards(g, bound):
                if piece.live and (rule.core.itself or piece.amber):
                    found[piece.ref, rule.core.itself] = 1 if rule.core.itself else piece.amber
    return found


@task
def forge(
    g: State,
    player: int,
    cause: str,
    price: Price = CURRENT_COST,
    only: str | None = None,
    label: int | None = None,
) -> None:
    """Forge a key, if the player can afford one."""
    if options := _within_reach(g, player, cause, price, only):
        ask(g, "value", "forge", options, _begin_forging, player, cause, price, label)


@task
def offer_extra_keys(g: State, count: int) -> None:
    """The keys that a forge step allows beyond its first are optional."""
    if count > 0 and _within_reach(g, g.active, "rules", CURRENT_COST, None):
        confirm(g, "forge", _forge_extra_key, count)


@task
def _forge_extra_key(g: State, option: Option, count: int) -> None:
    if option == YES:
        g.push((forge, g.active, "rules"), (offer_extra_keys, count - 1))


def _within_reach(g: State, player: int, cause: str, price: Price, only: str | None) -> list[Option]:
    """The colors that the player can pay for and may forge."""
    seat = g.seats[player]
    wealth = seat.amber + (sum(_purses(g, player).values()) if "spendable" in g.index else 0)
    if "key cost" not in g.index and wealth < price.of(g, player, COLORLESS):
        return []
    unforged = [color for color in COLORS if color not in seat.keys] or [COLORLESS]
    return [
        Option("value", None, color)
        for color in unforged
        if only in (None, color)
        and (cost := price.of(g, player, color)) <= wealth
        and not forbidden(g, proposal := Happening("forge", player, amount=cost, cause=cause, value=color))
        and not over_limit(g, proposal)
    ]


@task
def _begin_forging(
    g: State, option: Option, player: int, cause: str, price: Price, label: int | None
) -> None:
    color = str(option.value)
    proposal = Happening("forge", player, amount=price.of(g, player, color), cause=cause, value=color)
    if not replaced(g, proposal, (_announce_forging, proposal, label)):
        _announce_forging(g, proposal, label)


@task
def _announce_forging(g: State, proposal: Happening, label: int | None) -> None:
    g.cancelled = False
    g.tasks.append((_raise_funds, proposal, label, ()))
    if "before forge" in g.index:
        open_window(g, Window((proposal,), prefix="before "))


@task
def _raise_funds(g: State, proposal: Happening, label: int | None, shares: tuple[int, ...]) -> None:
    """Ask how much comes from each purse in turn (KEY-4). The pool pays the rest."""
    purses, pool = _purses(g, proposal.player), g.seats[proposal.player].amber
    owed = proposal.amount - sum(shares)
    left = list(purses.items())[len(shares) :]
    if g.cancelled or owed > pool + sum(worth for _, worth in left):
        g.cancelled = False
    elif left:
        (ref, _), worth = left[0]
        least = max(owed - pool - sum(worth for _, worth in left[1:]), 0)
        options = [Option("number", None, share) for share in range(least, min(worth, owed) + 1)]
        ask(g, "number", "spend", options, _add_share, proposal, label, shares, source=ref)
    else:
        _strike_key(g, proposal, label, dict(zip(purses, shares, strict=True)), owed)


@task
def _add_share(
    g: State, option: Option, proposal: Happening, label: int | None, shares: tuple[int, ...]
) -> None:
    _raise_funds(g, proposal, label, (*shares, number(option)))


def _strike_key(
    g: State, happening: Happening, label: int | None, shares: dict[tuple[int, bool], int], from_pool: int
) -> None:
    player = happening.player
    seat = g.seats[player]
    seat.amber -= from_pool
    for (ref, itself), share in shares.items():
        if not itself:
            add_counters(g, g.pieces[ref], "amber", -share)
    if spent := [g.pieces[ref] for (ref, itself), share in shares.items() if itself and share]:
        leave_play(g, spent, DISCARD)
    seat.keys += (happening.value,)
    g.dirty |= POOLS
    credit(g, label)
    happen(g, happening)
    if len(seat.keys) >= keys_to_win(g, player):
        g.winner = player
        note(g, Happening("win", player))


@task
def unforge(g: State, player: int, colors: tuple[str, ...], label: int | None) -> None:
    """Unforge one of these keys of the player's (KEY-7)."""
    options = [
        Option("value", None, color) for color in dict.fromkeys(colors) if color in g.seats[player].keys
    ]
    if options:
        ask(g, "value", "unforge", options, _take_back_key, player, label)


@task
def _take_back_key(g: State, option: Option, player: int, label: int | None) -> None:
    keys = list(g.seats[player].keys)
    keys.remove(str(option.value))
    g.seats[player].keys = tuple(keys)
    g.dirty |= POOLS
    credit(g, label)
    note(g, Happening("unforge", player, NOBODY, value=str(option.value)))
