"""From a listing to a deck: looking cards up, settling houses, and saying what is wrong or in doubt."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard, DeckNote
from keyforge_rules.catalog.deck_files.listing import MAX_CARDS, Entry, Listing
from keyforge_rules.catalog.gaps import gaps
from keyforge_rules.catalog.legality import DECK_SIZE, HOUSE_SIZE, HOUSES, deck_problems
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.errors import DeckError, UnknownCardError

_CIVIL_WAR_HINT = (
    "The new cards of Martian Civil War are in no pack. Give the deck's Master Vault link instead, since "
    "that site's reply has their text, or add a file of these cards to the library."
)


def assemble(listing: Listing, library: Library, *, allow_illegal: bool) -> Deck:
    """The deck. What makes it illegal is raised as `DeckError`, or else added to its warnings."""
    cards, entries, references = _looked_up(listing, library)
    if listing.by_title:
        _complete_gigantics(cards, library)
    notes = list(listing.notes)
    houses = tuple(map(names.house_id, listing.houses)) or _evident_houses(cards, entries, library)
    settled = _settle_houses(cards, entries, houses, library, notes)
    icons = (entry.icons and _known_icons(entry.icons, houses, library, notes) for entry in entries)
    copies = list(map(_copy, cards, settled, icons))
    if not listing.keeps_order:
        copies.sort(key=lambda copy: (copy.house, copy.card.id, copy.icons))
    set_code = listing.set_code or _evident_set(cards, library)
    if (
        "references" in listing.lacks
        and not references
        and sets.REFERENCE_TYPE_OF.get(set_code) == "the tide"
    ):
        references += index_of(library).tides[-1:]  # the same card in every such deck, so lists leave it out
    tokens = list(dict.fromkeys(card for card in references if card.type == "token creature"))
    if len(tokens) > 1:
        raise DeckError(
            f'{listing.locate(None)}: "{listing.name}" has {len(tokens)} tokens, and can have one'
        )
    deck = Deck(
        name=listing.name or "Unnamed",
        houses=houses,
        cards=tuple(copies),
        token=tokens[0] if tokens else None,
        references=tuple(card for card in references if card.type != "token creature"),
        vault_id=listing.vault_id,
        set_code=set_code,
        ratings=listing.ratings,
    )
    problems = deck_problems(deck)
    uneven = problems and all(problem.code == "house-size" for problem in problems)
    if uneven and not listing.marks_mavericks and _could_be_mavericks(deck):
        sizes = "; ".join(problem.message for problem in problems)
        notes.append(DeckNote("unmarked-maverick", f"the file does not mark mavericks: {sizes}"))
    elif problems and not allow_illegal:
        reasons = "; ".join(problem.message for problem in problems)
        raise DeckError(f'{listing.locate(None)}: "{listing.name}" is not a legal deck: {reasons}')
    else:
        notes += problems
    notes += gaps(deck, listing.lacks) + _doubtful_cards(cards, library)
    return deck.model_copy(update={"warnings": tuple(dict.fromkeys(notes))}) if notes else deck


def _looked_up(listing: Listing, library: Library) -> tuple[list[Card], list[Entry], list[Card]]:
    """Each copy's card and entry, and the reference cards."""
    cards: list[Card] = []
    entries: list[Entry] = []
    references: list[Card] = []
    unknown: dict[str, Entry] = {}
    for entry in listing.entries():
        card = library.get(entry.card) if isinstance(entry.card, str) else entry.card
        if card is None:
            unknown.setdefault(str(entry.card), entry)
        elif card.type in names.REFERENCE_TYPES:
            references += [card] * min(entry.count, 1)
        else:
            cards += [card] * entry.count
            entries += [entry] * entry.count
            if len(cards) > MAX_CARDS:
                raise listing.locate(entry.at).error(f"this deck is over the limit of {MAX_CARDS} cards")
    if unknown:
        first, *others = unknown
        more = ", ".join(f'"{title[:60]}"' for title in others[:3]) + (", ..." if others[3:] else "")
        also = f" Also unknown: {more}" if others else ""
        why = index_of(library).why_unknown(first)
        if sets.is_civil_war(listing.set_code, listing.houses):
            why = f'There is no card "{first[:200]}". {_CIVIL_WAR_HINT}'
        also += "".join(f" ({note})" for note in listing.notes if note.code == "encoding")
        raise UnknownCardError(f"{listing.locate(unknown[first].at)}: {why}{also}")
    if not cards:
        raise DeckError(f'{listing.locate(None)}: "{listing.name}" has no cards')
    return cards, entries, references


def _complete_gigantics(cards: list[Card], library: Library) -> None:
    """Every second mention of a gigantic creature's title is its top half."""
    for bottom in {card for card in cards if card.half == "bottom"}:
        if top := library.other_half(bottom):
            mentions = [index for index, card in enumerate(cards) if card == bottom]
            for index in mentions[cards.count(top) + 1 :: 2]:
                cards[index] = top


def _evident_houses(cards: list[Card], entries: list[Entry], library: Library) -> tuple[str, ...]:
    """The houses that the file gives to cards; then, while any are missing, the commonest among the rest."""
    houses = list(dict.fromkeys(entry.house for entry in entries if entry.house))
    rest = [library.houses_of(card) for card, entry in zip(cards, entries, strict=True) if not entry.house]
    while rest := [usual for usual in rest if usual and not any(house in houses for house in usual)]:
        house, count = Counter(house for usual in rest for house in usual).most_common(1)[0]
        if len(houses) >= HOUSES and count < HOUSE_SIZE // 2:
            break  # mavericks
        houses.append(house)
    return tuple(houses)


def _settle_houses(
    cards: list[Card], entries: list[Entry], houses: tuple[str, ...], library: Library, notes: list[DeckNote]
) -> list[str]:
    """Each copy's house: the one given, else one that it was printed in, so as to make 12 a house."""
    settled = [entry.house for entry in entries]
    open_choices: dict[int, tuple[str, ...]] = {}
    mavericks = []
    for index, card in enumerate(cards):
        if settled[index]:
            continue
        usual = library.houses_of(card)
        fitting = [house for house in usual if house in houses]
        if len(fitting) == 1:
            settled[index] = fitting[0]
        elif houses:
            open_choices[index] = tuple(fitting) or houses
            if usual and not fitting:
                mavericks.append(index)
    sizes = Counter(settled)

    def seat(index: int, tried: set[str]) -> bool:
        """Find room for a copy, moving others on if need be."""
        choices = [house for house in open_choices[index] if house not in tried]
        tried.update(choices)
        for house in sorted(choices, key=lambda house: sizes[house] >= HOUSE_SIZE):
            others = (other for other in open_choices if settled[other] == house)
            if sizes[house] < HOUSE_SIZE or any(seat(other, tried) for other in others):
                sizes[settled[index]] -= 1
                sizes[house] += 1
                settled[index] = house
                return True
        return False

    for index, choices in open_choices.items():
        if len(cards) > DECK_SIZE or not seat(index, set()):
            settled[index] = min(choices, key=sizes.__getitem__)
            sizes[settled[index]] += 1
    for index in mavericks:
        house = names.house_name(settled[index])
        message = f'"{cards[index].name}" is of none of its houses, and is taken as a maverick in {house}'
        notes.append(DeckNote("unmarked-maverick", f"{message}, which had room"))
    return settled


def _known_icons(
    icons: tuple[str, ...], houses: tuple[str, ...], library: Library, notes: list[DeckNote]
) -> tuple[str, ...]:
    known = []
    for icon in map(names.icon_id, icons):
        if icon in names.ICONS or icon in library.houses or icon in houses:
            known.append(icon)
        else:
            notes.append(
                DeckNote("unknown-icon", f'the enhancement "{icon[:60]}" is unknown, and is left out')
            )
    return tuple(known)


def _could_be_mavericks(deck: Deck) -> bool:
    return all(
        size >= HOUSE_SIZE // 2 for size in map([copy.house for copy in deck.cards].count, deck.houses)
    )


def _evident_set(cards: list[Card], library: Library) -> str | None:
    """The set that has all these cards, if only one does."""
    by_id = index_of(library).by_id
    codes = set(library.sets)
    for card_id in {card.id for card in cards}:
        codes &= {printing.set_code for printing in by_id.get(card_id, ())}
    return codes.pop() if len(codes) == 1 else None


def _doubtful_cards(cards: list[Card], library: Library) -> list[DeckNote]:
    """A warning for each card whose sheet may not have been read as its author meant."""
    doubts = index_of(library).doubts
    return (
        [DeckNote("card-file", str(doubts[card.id])) for card in cards if card.id in doubts] if doubts else []
    )


@lru_cache(maxsize=32768)
def _copy(card: Card, house: str, icons: tuple[str, ...]) -> DeckCard:
    """Decks share their copies, which keeps ten thousand of them small and quick."""
    return DeckCard(card=card, house=house, icons=icons)
