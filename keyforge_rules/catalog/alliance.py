"""An Alliance deck, of one house from each of three decks."""

from __future__ import annotations

from keyforge_rules.catalog import names
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.catalog.legality import deck_problems
from keyforge_rules.errors import DeckError


def alliance_deck(
    *pods: tuple[Deck, str], name: str | None = None, references_from: Deck | None = None
) -> Deck:
    """A deck of one house from each of three decks, given as `(deck, house)` pairs.

    The token and other reference cards come from one of them: `references_from`, where they differ.
    """
    houses = tuple(names.house_id(house) for _, house in pods)
    decks = [deck for deck, _ in pods]
    cards: list[DeckCard] = []
    for deck, house in zip(decks, houses, strict=True):
        if house not in deck.houses:
            has = ", ".join(map(names.house_name, deck.houses))
            raise DeckError(f'"{deck.name}" has no house {names.house_name(house)}; it has {has}')
        cards += (copy for copy in deck.cards if copy.house == house)
    if references_from is not None and references_from not in decks:
        raise DeckError(f'"{references_from.name}" gives no house, so it cannot give the reference cards')
    givers = decks if references_from is None else [references_from]
    outside = {(deck.token, deck.references) for deck in givers if deck.token or deck.references}
    if len(outside) > 1:
        raise DeckError(
            "these decks differ in their token or reference cards; say whose to take with references_from"
        )
    token, references = outside.pop() if outside else (None, ())
    name = name or "Alliance of " + ", ".join(map(names.house_name, houses))
    deck = Deck(name=name, houses=houses, cards=tuple(cards), token=token, references=references)
    if problems := deck_problems(deck):
        raise DeckError(f'"{name}" is not a legal deck: {"; ".join(map(str, problems))}')
    return deck
