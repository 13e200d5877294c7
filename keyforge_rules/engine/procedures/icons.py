"""Bonus icons (ICON-1 to ICON-4)."""

from __future__ import annotations

from keyforge_rules.catalog.names import ICONS
from keyforge_rules.engine.core.flow import ask, card_options, chosen, happen
from keyforge_rules.engine.core.records import NOBODY, Happening, Hit
from keyforge_rules.engine.core.state import State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.amber import capture, gain
from keyforge_rules.engine.procedures.damage import deal_damage
from keyforge_rules.engine.procedures.hands import discard_one, draw
from keyforge_rules.engine.procedures.interrupts import forbidden, replaced
from keyforge_rules.engine.procedures.marks import add_counters


def resolve_icons(g: State, player: int, ref: int, times: int = 1) -> None:
    """Resolve a card's icons next, from the top. A house icon does not resolve."""
    g.push(
        *[
            (resolve_icon, player, ref, icon)
            for icon in g.pieces[ref].look.icons
            if icon in ICONS
            for _ in range(times)
        ]
    )


@task
def resolve_icon(g: State, player: int, ref: int, icon: str) -> None:
    happening = Happening("resolve icon", player, ref, NOBODY, 1, "icon", icon)
    if "cannot resolve icon" in g.index and forbidden(g, happening):
        return
    if "instead of resolve icon" not in g.index or not replaced(g, happening, (_apply_icon, happening)):
        _apply_icon(g, happening)


@task
def _apply_icon(g: State, happening: Happening) -> None:
    player, icon = happening.player, happening.value
    g.tasks.append((_icon_resolved, happening))
    if icon == "amber":
        gain(g, player, 1, "icon")
    elif icon == "draw":
        draw(g, player, 1, "icon")
    elif icon == "discard" and player != g.active and g.seats[player].hand:
        discard_one(g, g.chance.pick(g.seats[player].hand).ref, "icon")  # INFO-2
    else:
        seat, other = g.seats[player], g.seats[1 - player]
        targets = {"capture": seat.line if other.amber else [], "discard": seat.hand}.get(
            icon, seat.line + other.line
        )
        if targets:
            ask(
                g,
                "card",
                f"{icon} icon",
                card_options(targets),
                _aim_icon,
                player,
                icon,
                source=happening.card,
            )


@task
def _aim_icon(g: State, option: Option, player: int, icon: str) -> None:
    piece = chosen(g, option)
    if icon == "capture":
        capture(g, piece.ref, 1, 1 - player, "icon")
    elif icon == "damage":
        deal_damage(g, [Hit(piece.ref, 1, NOBODY, "icon")])
    elif icon == "discard":
        discard_one(g, piece.ref, "icon")
    elif piece.live:
        add_counters(g, piece, "power", 1)


@task
def _icon_resolved(g: State, happening: Happening) -> None:
    happen(g, happening)
