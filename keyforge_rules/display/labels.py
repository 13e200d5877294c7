"""What a board says of each card and player, whichever way it is drawn. Every string here is safe to show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from keyforge_rules.catalog.names import house_name
from keyforge_rules.display.plain import counted, one_line, possessive
from keyforge_rules.display.words import player_name
from keyforge_rules.engine.view import CardView, SideView, View

Role = Literal["plain", "name", "faint", "damage", "amber", "state", "upgrade"]
_STATES = ("exhausted", "stunned", "enraged", "warded", "activated")


class Label(NamedTuple):
    """A few words, and the part that they play, which decides their color."""

    text: str
    role: Role = "plain"


def name_of(card: CardView | None) -> str:
    return "unseen card" if card is None else one_line(card.name)


def houses_of(houses: Sequence[str]) -> str:
    return one_line(", ".join(map(house_name, houses)))


def notes_on(card: CardView, names: Sequence[str]) -> list[Label]:
    """All that is to be said of a card in play but its name, houses, power, armor, damage and æmber."""
    notes = []
    if card.token:
        notes.append(Label(f"({one_line(card.hidden.name)})" if card.hidden else "(face hidden)", "faint"))
    notes += [Label(one_line(f"{word} {value}" if value else word)) for word, value in card.keywords.items()]
    notes += [Label(f"+ {name_of(upgrade)}", "upgrade") for upgrade in card.upgrades]
    notes += [
        Label(f"+{count} power" if kind == "power" else f"{count} {one_line(kind)}", "upgrade")
        for kind, count in card.counters.items()
        if count
    ]
    notes += [Label(f"graft: {name_of(graft)}", "faint") for graft in card.grafted]
    notes += [Label(f"under: {name_of(one)}", "faint") for one in card.under if one is not None]
    if unseen := card.under.count(None):
        notes.append(Label(f"{counted(unseen, 'card')} under", "faint"))
    if card.owner != card.controller:
        notes.append(Label(f"owner: {player_name(card.owner, names)}", "faint"))
    return notes + [Label(state, "state") for state in _STATES if getattr(card, state)]


def piles_of(side: SideView) -> str:
    """The sizes of a player's piles, and what else they have that is off the table."""
    sizes = {"hand": side.hand, "deck": side.deck, "discard": side.discard}
    rare = {"archives": side.archives, "purged": side.purged}
    parts = [f"{pile} {len(cards)}" for pile, cards in (sizes | rare).items() if cards or pile in sizes]
    if side.chains:
        parts.append(counted(side.chains, "chain"))
    parts += [counted(count, f"{one_line(kind)} counter") for kind, count in side.counters.items()]
    if side.token:
        parts.append(f"token: {one_line(side.token.name)}")
    return " · ".join(parts)


def seen_in(pile: Sequence[CardView | None]) -> list[CardView]:
    return [card for card in pile if card is not None]


def status_of(view: View, names: Sequence[str]) -> str:
    """The turn, the active house and the tide; or who won."""
    if view.winner is not None:
        return f"Turn {view.turn} · {player_name(view.winner, names)} won"
    if view.turn <= 1 and not (view.step or view.house):
        return "Setup"
    parts = [f"Turn {view.turn}", f"{possessive(player_name(view.active, names))} turn"]
    if view.house:
        parts.append(houses_of([view.house]))
    if view.tide is not None:
        parts.append(f"tide high for {player_name(view.tide, names)}")
    return " · ".join(parts)


def seats_of(view: View) -> tuple[int, int]:
    """The far player and the near one. The viewer sits near; with none, player 0 does."""
    return (0, 1) if view.player == 1 else (1, 0)
