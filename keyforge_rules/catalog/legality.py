"""What makes a deck legal (SETUP-1)."""

from __future__ import annotations

from collections import Counter

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.deck import Deck, DeckNote

HOUSES = 3
HOUSE_SIZE = 12
DECK_SIZE = HOUSES * HOUSE_SIZE


def deck_problems(deck: Deck) -> list[DeckNote]:
    """Every way in which the deck is not legal."""
    problems = []
    by_house = Counter(copy.house for copy in deck.cards)
    houses = 1 if sets.is_civil_war(deck.set_code, deck.houses) else HOUSES
    if len(deck.cards) != houses * HOUSE_SIZE:
        problems.append(DeckNote("deck-size", f"it has {_cards(len(deck.cards))}, not {houses * HOUSE_SIZE}"))
    if len(set(deck.houses)) != houses or len(deck.houses) != houses:
        listed = ", ".join(map(names.house_name, deck.houses)) or "none"
        problems.append(DeckNote("house-count", f"it needs {HOUSES} different houses, and has: {listed}"))
    for house in dict.fromkeys((*deck.houses, *by_house)):
        name, count = names.house_name(house), by_house[house]
        if house not in deck.houses:
            message = f"it has {_cards(count)} of {name or 'no house'}, which is not among its houses"
            problems.append(DeckNote("stray-house", message))
        elif count != HOUSE_SIZE:
            problems.append(DeckNote("house-size", f"{name} has {_cards(count)}, not {HOUSE_SIZE}"))
    return problems + _misplaced(deck)


def _misplaced(deck: Deck) -> list[DeckNote]:
    problems = []
    spare_bottoms: Counter[str] = Counter()
    for copy in deck.cards:
        card = copy.card
        if card.half:
            spare_bottoms[card.name] += 1 if card.half == "bottom" else -1
        elif card.type in names.REFERENCE_TYPES:
            problems.append(
                DeckNote("reference-card", f'the {card.type} "{card.name}" belongs outside the deck')
            )
    for name, spare in spare_bottoms.items():
        if spare:
            problems.append(
                DeckNote("lone-half", f'"{name}" lacks its {"top" if spare > 0 else "bottom"} half')
            )
    if deck.token and deck.token.type != "token creature":
        problems.append(DeckNote("reference-card", f'its token "{deck.token.name}" is not a token creature'))
    for card in deck.references:
        if card.type not in names.REFERENCE_TYPES:
            problems.append(DeckNote("reference-card", f'"{card.name}" is not a reference card'))
    if sum(card.type == "prophecy" for card in deck.references) % 2:
        problems.append(DeckNote("reference-card", "a prophecy lacks its other side"))
    return problems


def _cards(count: int) -> str:
    return f"{count} card{'' if count == 1 else 's'}"
