"""Resolving the bonus icons of a played card (ICON-1 to ICON-4)."""

from __future__ import annotations

from typing import Final

from keyforge_rules.catalog.names import ICONS
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.progress import Hit
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import happen
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import awaiting, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import use_up
from keyforge_rules.engine.procedures.amber import capture, gain
from keyforge_rules.engine.procedures.damage import deal_damage
from keyforge_rules.engine.procedures.hands import discard_one, draw_all
from keyforge_rules.engine.procedures.interrupts import attempt
from keyforge_rules.engine.procedures.statuses import place_counters
from keyforge_rules.engine.procedures.triggers import repeaters

_GAIN_BY_ICON: Final = frozenset(("resolve icon", "gain", "add to pool"))


def resolve_icons(state: State, play: Happening) -> None:
    """Resolve the icons of a card that is played, or as if it were, from the top. House icons do nothing."""
    again = repeaters(state, play, "icons") if "play" in state.index.triggers else []
    for rule, scope in again:
        use_up(state, rule, scope)
    icons = state.pieces[play.card].current.icons
    if icons == ("amber",) and not again and state.is_settled() and state.index.quiet >= _GAIN_BY_ICON:
        gain(state, play.player, 1, "icon")
        return
    for icon in reversed(icons):
        for _ in range(1 + len(again) if icon in ICONS else 0):
            state.push(resolve_icon, play.player, play.card, icon)


@task("resolve_icon")
def resolve_icon(state: State, player: int, ref: int, icon: str) -> None:
    """Resolve one bonus icon, unless that is forbidden or replaced."""
    happening = Happening("resolve icon", player, ref, amount=1, cause="icon", value=icon)
    attempt(state, happening, _apply_icon, happening)


@task("apply_icon")
def _apply_icon(state: State, happening: Happening) -> None:
    player, icon = happening.player, happening.value
    state.push(_icon_resolved, happening)
    if icon == "amber":
        gain(state, player, 1, "icon")
    elif icon == "draw":
        draw_all(state, player, 1, "icon")
    elif icon == "discard" and player != state.active and state.seats[player].hand:
        discard_one(state, state.chance.pick(state.seats[player].hand).ref, "icon")  # INFO-2
    else:
        seat, other = state.seats[player], state.seats[1 - player]
        targets = {"capture": seat.battleline if other.amber else [], "discard": seat.hand}.get(
            icon, seat.battleline + other.battleline
        )
        if targets:
            then = awaiting(_aim_icon, player, icon)
            ask(state, "card", f"{icon} icon", card_options(targets), then, source=happening.card)


@task("aim_icon")
def _aim_icon(state: State, option: Option, player: int, icon: str) -> None:
    piece = chosen(state, option)
    if icon == "capture":
        capture(state, piece.ref, 1, 1 - player, "icon")
    elif icon == "damage":
        deal_damage(state, [Hit(piece.ref, 1, source=NOBODY, cause="icon")])
    elif icon == "discard":
        discard_one(state, piece.ref, "icon")
    elif piece.live:
        place_counters(state, piece, "power", 1, None)


@task("icon_resolved")
def _icon_resolved(state: State, happening: Happening) -> None:
    happen(state, happening)
