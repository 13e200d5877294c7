"""Master Vault replies: one deck or a page of them, wrapped by a proxy or not."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from pydantic import Field

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.exports import vault_halves, vault_printings
from keyforge_rules.catalog.card_files.values import derived_id
from keyforge_rules.catalog.deck import DeckNote
from keyforge_rules.catalog.deck_files.carried import CarriedCards
from keyforge_rules.catalog.deck_files.links import vault_id
from keyforge_rules.catalog.deck_files.listing import Entry, Exported, Listing, locator
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.documents import Document
from keyforge_rules.documents.document import shown
from keyforge_rules.documents.spans import Key
from keyforge_rules.text.language import foreign_language


class _Links(Exported):
    houses: list[str]
    cards: list[str] | None = None


class _Bonus(Exported):
    card_id: str
    bonus_icons: list[str]


class _Deck(Exported):
    name: str
    id: str | None = None
    expansion: str | None = None
    links: _Links = Field(alias="_links")
    cards: list[Any] | None = None
    bonus_icons: list[_Bonus] | None = None


def vault_listings(
    document: Document, keys: tuple[Key, ...], reply: dict[str, Any], library: Library
) -> list[Listing]:
    """The decks of the reply found at `keys`."""
    linked = reply.get("_linked")
    objects = linked.get("cards") if isinstance(linked, dict) else None
    if not objects or not isinstance(objects, list) or not all(isinstance(each, dict) for each in objects):
        raise document.error("this Master Vault reply has no cards; ask for it with `?links=cards`", *keys)
    cards = _LinkedCards(document, (*keys, "_linked", "cards"), objects, library)
    data = reply["data"]
    routes = (
        [(*keys, "data", index) for index in range(len(data))]
        if isinstance(data, list)
        else [(*keys, "data")]
    )
    return [_listing(document, route, cards) for route in routes]


def _listing(document: Document, route: tuple[Key, ...], cards: _LinkedCards) -> Listing:
    deck = document.validate(_Deck, *route)
    ids = deck.links.cards or list(map(str, deck.cards or ()))
    notes = []
    if not deck.bonus_icons and any(cards.by_id.get(each, {}).get("is_enhanced") for each in ids):
        notes.append(
            DeckNote("no-enhancements", "it has enhanced cards, but the reply does not give their icons")
        )

    def entries() -> list[Entry]:
        if strays := [each for each in ids if each not in cards.by_id]:
            raise document.error(
                f"the card {shown(strays[0])} is not among the reply's cards", *route, "_links"
            )
        bonuses: dict[str, list[tuple[str, ...]]] = {}
        for bonus in deck.bonus_icons or ():
            bonuses.setdefault(bonus.card_id, []).append(tuple(bonus.bonus_icons))
        found = []
        for each in sorted(ids, key=cards.sort_key):
            if cards.is_unknown_reference(each):
                title = shown(cards.by_id[each].get("card_title"))
                notes.append(
                    DeckNote("unknown-reference", f"the reference card {title} is of an unknown kind")
                )
                continue
            house = names.house_id(str(cards.by_id[each].get("house") or ""))
            found.append(
                Entry(cards.card(each), None, house, bonuses[each].pop(0) if bonuses.get(each) else ())
            )
        return found

    return Listing(
        deck.name,
        locator(document, route),
        entries,
        tuple(deck.links.houses),
        notes=notes,
        vault_id=vault_id(deck.id or ""),
        set_code=sets.set_code(deck.expansion),
    )


class _LinkedCards:
    """A reply's card objects, each as the library's card if it has one."""

    def __init__(
        self, document: Document, keys: tuple[Key, ...], objects: list[dict[str, Any]], library: Library
    ) -> None:
        self._document, self._keys, self._objects, self._library = document, keys, objects, library
        self._indexes = {str(each.get("id")): index for index, each in enumerate(objects)}
        self.by_id = {each: objects[index] for each, index in self._indexes.items()}
        self._halves = vault_halves(objects)
        self._cards: dict[str, Card] = {}

    def sort_key(self, printing_id: str) -> float:
        """Puts the two sides of each prophecy together."""
        order = self.by_id[printing_id].get("sort_override")
        return order if isinstance(order, int | float) else 0

    def is_unknown_reference(self, printing_id: str) -> bool:
        facts = self.by_id[printing_id]
        if not facts.get("is_non_deck"):
            return False
        known = self._known(self._indexes[printing_id])
        kind = known.type if known else names.card_type(str(facts.get("card_type")))
        return kind not in names.REFERENCE_TYPES

    def card(self, printing_id: str) -> Card:
        if printing_id not in self._cards:
            index = self._indexes[printing_id]
            self._cards[printing_id] = self._known(index) or self._carried_card(index)
        return self._cards[printing_id]

    def _known(self, index: int) -> Card | None:
        facts, half = self._objects[index], self._halves.get(index)
        rarity = str(facts.get("rarity")).lower()
        title = facts.get("card_title_en")
        if not title and self._language:
            expansion = facts.get("expansion")
            number = str(facts.get("card_number"))
            numbered = (
                index_of(self._library).numbered(expansion, number) if isinstance(expansion, int) else ()
            )
            twin = rarity == names.EVIL_TWIN
            ids = [p.id for p in numbered if p.half == half and (p.rarity == names.EVIL_TWIN) == twin]
            return self._library[ids[0]] if ids else None
        card = self._library.get(derived_id(str(title or facts.get("card_title")), rarity, None))
        if card and half and card.half != half:
            return self._library.other_half(card)
        return card

    def _carried_card(self, index: int) -> Card:
        printing = self._carried.printings[index]
        if self._language:
            cause = f"its text here is in {self._language}, and only English can be read"
            title = str(self._objects[index].get("card_title_en") or printing.name)
            hint = index_of(self._library).why_unknown(title)
            raise printing.place().error(f"{hint} The reply cannot stand in: {cause}")
        return self._carried.card(printing)

    @cached_property
    def _carried(self) -> CarriedCards:
        return CarriedCards(vault_printings(self._document, self._keys, self._objects), self._library)

    @cached_property
    def _language(self) -> str | None:
        return foreign_language([str(each.get("card_text") or "") for each in self._objects], sample_size=5)
