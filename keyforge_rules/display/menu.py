"""A decision's options as a menu, in which cards of one name can be told apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keyforge_rules.display.decisions import describe_option
from keyforge_rules.display.plain import NAMES, one_line, possessive
from keyforge_rules.display.words import plain_text
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.view import CardView, View


def menu(decision: Decision, view: View, names: Sequence[str] = NAMES) -> list[str]:
    """A line for each option, with where its card is; for a card to play, with its text."""
    places = {card.id: place for card, place in placed_cards(view, names)}
    return [describe_option(option, names) + _aside(option, places) for option in decision.options]


def _aside(option: Option, places: dict[int, str]) -> str:
    if option.card is None or option.effect is not None:
        return ""
    if option.action in ("play", "attach"):
        return f": {text}" if (text := plain_text(option.card.card)) else ""
    place = places.get(option.card.id)
    return one_line(f" ({place})") if place and option.action != "discard" else ""


def placed_cards(view: View, names: Sequence[str] = NAMES) -> Iterator[tuple[CardView, str]]:
    """Every card that the view shows, and where it is. Creatures are numbered from the left."""
    for side, name in zip(view.sides, names, strict=True):
        whose = "your" if name == "You" else possessive(name)
        for noun, row in (
            ("creature", side.battleline),
            ("artifact", side.artifacts),
            ("reference card", side.references),
        ):
            for number, card in enumerate(row, 1):
                place = f"{whose} {noun} {number}"
                yield card, place
                yield from ((upgrade, f"on {place}") for upgrade in card.upgrades)
                yield from (
                    (one, f"under {place}") for one in (*card.under, *card.grafted) if one is not None
                )
        piles = {
            "hand": side.hand,
            "deck": side.deck,
            "discard pile": side.discard,
            "archives": side.archives,
            "purged cards": side.purged,
        }
        for pile, cards in piles.items():
            yield from ((one, f"{whose} {pile}") for one in cards if one is not None)
