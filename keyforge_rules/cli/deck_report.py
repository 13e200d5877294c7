"""What `keyforge-rules deck` says of a deck: on screen, as JSON, and as rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog.deck import Deck, DeckCard, reference_cards
from keyforge_rules.catalog.names import house_name
from keyforge_rules.catalog.synergies import Synergy, deck_synergies
from keyforge_rules.catalog.tags import BROAD_KINDS, readable_tags
from keyforge_rules.catalog.totals import deck_totals
from keyforge_rules.cli import tables
from keyforge_rules.cli.common import say
from keyforge_rules.display.decks import errata_in, unsupported_in
from keyforge_rules.display.plain import counted, one_line
from keyforge_rules.engine.faces import why_unplayable

CARD_COLUMNS = (
    "deck", "house", "id", "name", "type", "power", "armor", "amber", "icons", "supported", "tags",
)  # fmt: skip
_DECK_TYPES = ("creature", "action", "artifact", "upgrade")
_SUMMED_TAGS = (*BROAD_KINDS, "gain", "steal", "capture", "draw", "archive", "make token")
_ON_SCREEN = {
    "name": "Deck",
    "houses": "Houses",
    "set": "Set",
    "creatures": "Creatures",
    "amber": "Æmber",
    "amber_control": "Æmber ctl",
    "creature_control": "Creature ctl",
    "artifact_control": "Artifact ctl",
    "rating_sas_rating": "SAS",
    "unsupported": "Unsupported",
}


def card_rows(deck: Deck) -> Iterator[tuple[object, ...]]:
    """A row of `CARD_COLUMNS` for each copy and reference card."""
    for copy in (*deck.cards, *(DeckCard(card=card) for card in reference_cards(deck))):
        card = copy.card
        facts = card.id, card.name, card.type, card.power, card.armor, card.amber
        supported = "no" if why_unplayable(card) else "yes"
        yield deck.name, copy.house, *facts, ", ".join(copy.icons), supported, tables.tag_list(card)


def summaries(decks: Sequence[Deck]) -> list[dict[str, object]]:
    """A row for each deck, all with the same keys. A tag's column counts the copies that have it."""
    ratings = dict.fromkeys(rating for deck in decks for rating in deck.ratings)
    return [
        _summary(deck) | {f"rating_{rating}": deck.ratings.get(rating) for rating in ratings}
        for deck in decks
    ]


def show_summaries(rows: Sequence[dict[str, object]]) -> None:
    """Print those columns of the summaries that fit a screen."""
    keys = [key for key in _ON_SCREEN if any(row.get(key) is not None for row in rows)]
    cells = [[_on_screen(row[key]) for key in keys] for row in rows]
    if rows:
        tables.say_columns([[_ON_SCREEN[key] for key in keys], *cells])


def show_deck(deck: Deck) -> None:
    """Print the deck by house, with its totals, the cards that work together, and what is amiss."""
    say(one_line(deck.name + (f" ({deck.set_code})" if deck.set_code else "")))
    for house in dict.fromkeys([*deck.houses, *(copy.house for copy in deck.cards)]):
        copies = Counter(copy for copy in deck.cards if copy.house == house)
        say(f"\n{house_name(house)} ({copies.total()})")
        tables.say_columns([_line(copy, count) for copy, count in copies.items()], "  ")
    say()
    for card in reference_cards(deck):
        say(one_line(card.name if card.type == "the tide" else f"{card.type.capitalize()}: {card.name}"))
    totals = deck_totals(deck)
    say(", ".join(counted(count, kind) for kind, count in totals.types.items()))
    say(f"{totals.amber} bonus æmber, {totals.power} power, {totals.armor} armor")
    if deck.ratings:
        ratings = (f"{name.replace('_', ' ')} {value:.3g}" for name, value in deck.ratings.items())
        say(one_line(f"Ratings in its file: {', '.join(ratings)}"))
    if totals.tags:
        rows = [(kind, str(total.cards), str(total.amount or "")) for kind, total in totals.tags.items()]
        say()
        tables.say_columns([("Tag", "Cards", "Amount"), *rows], "  ")
    if synergies := deck_synergies(deck):
        say("\nCards that work together")
        tables.say_columns(list(map(_synergy_line, synergies)), "  ")
    say()
    for card, why in unsupported_in(deck).items():
        say(one_line(f"Unsupported: {tables.title_of(card)}: {why}"))
    for name, change in {card.name: change for card, change in errata_in(deck).items()}.items():
        say(one_line(f"Erratum: {name} does not play as printed. {change}"))
    for note in deck.warnings:
        say(one_line(f"Warning: {note}"))


def _summary(deck: Deck) -> dict[str, object]:
    totals = deck_totals(deck)
    tags = {kind: totals.tags[kind].cards if kind in totals.tags else 0 for kind in _SUMMED_TAGS}
    return {
        "name": deck.name,
        "houses": ", ".join(map(house_name, deck.houses)),
        "set": deck.set_code,
        "vault_id": deck.vault_id,
        "token": deck.token and deck.token.name,
        **{f"{kind}s": totals.types.get(kind, 0) for kind in _DECK_TYPES},
        "amber": totals.amber,
        "power": totals.power,
        "armor": totals.armor,
        **{kind.replace(" ", "_"): cards for kind, cards in tags.items()},
        "unsupported": len(unsupported_in(deck)),
        "warnings": ", ".join(dict.fromkeys(note.code for note in deck.warnings)),
    }


def _on_screen(value: object) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _line(copy: DeckCard, count: int) -> tuple[str, ...]:
    icons = f" ({', '.join(copy.icons)})" if copy.icons else ""
    tags = readable_tags(copy.card)
    narrow = [tag for tag in tags or () if tag.kind not in BROAD_KINDS]
    words = dict.fromkeys(f"drawback: {tag}" if tag.drawback else str(tag) for tag in narrow)
    kind = f"{copy.card.half} half" if copy.card.half else copy.card.type
    does = "(text not read)" if tags is None else ", ".join(words)
    return f"{count}x", tables.title_of(copy.card) + icons, kind, does


def _synergy_line(synergy: Synergy) -> tuple[str, str]:
    rewarding, supplying = (
        ", ".join(map(tables.title_of, each)) for each in (synergy.rewarding, synergy.supplying)
    )
    if synergy.kind == "rewards house":
        return house_name(synergy.about or ""), f"{rewarding}; with that house's cards"
    return (synergy.about or synergy.kind.removeprefix("rewards ")).title(), f"{rewarding}; with {supplying}"
