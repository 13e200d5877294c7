"""All that is told of a deck, as JSON data."""

from __future__ import annotations

from dataclasses import asdict

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.catalog.rewordings import erratum_of
from keyforge_rules.catalog.synergies import deck_synergies
from keyforge_rules.catalog.totals import deck_totals
from keyforge_rules.engine.faces import why_unplayable


def deck_data(deck: Deck) -> dict[str, object]:
    """One entry of `deck --json`."""
    totals = deck_totals(deck)
    return {
        "name": deck.name,
        "houses": deck.houses,
        "token": deck.token and deck.token.id,
        "cards": [{"id": copy.card.id, "house": copy.house, "icons": copy.icons} for copy in deck.cards],
        "unsupported": [card.id for card in unsupported_in(deck)],
        "errata": {card.id: change for card, change in errata_in(deck).items()},
        "references": [card.id for card in deck.references],
        "vault_id": deck.vault_id,
        "set": deck.set_code,
        "ratings": deck.ratings,
        "warnings": [{"code": note.code, "message": note.message} for note in deck.warnings],
        "totals": {
            "types": totals.types,
            "amber": totals.amber,
            "power": totals.power,
            "armor": totals.armor,
            "enhancements": totals.enhancements,
            "tags": {kind: asdict(total) for kind, total in totals.tags.items()},
        },
        "synergies": [
            {
                "kind": synergy.kind,
                "about": synergy.about,
                "rewarding": [card.id for card in synergy.rewarding],
                "supplying": [card.id for card in synergy.supplying],
            }
            for synergy in deck_synergies(deck)
        ],
    }


def unsupported_in(deck: Deck) -> dict[Card, str]:
    """The deck's cards that cannot be played, each with the reason."""
    return {card: why for card in cards_used(deck) if (why := why_unplayable(card))}


def errata_in(deck: Deck) -> dict[Card, str]:
    """The deck's cards that do not play as printed, each with what is changed."""
    return {card: str(erratum) for card in cards_used(deck) if (erratum := erratum_of(card))}
