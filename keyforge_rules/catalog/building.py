"""Building a random legal deck of a set."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from weakref import WeakKeyDictionary

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.catalog.legality import HOUSE_SIZE, HOUSES
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.effects import Enhance
from keyforge_rules.errors import CardTextError, DeckError

_WEIGHTS = {"common": 12.0, "uncommon": 6.0, "": 6.0}
_RARE = 2.0
_GUEST = 0.25  # anomalies and their like
_REFERENCE_COUNTS = {"prophecy": 4, "archon power": 1, "the tide": 1}
_MOST_ICONS = 5
_ENHANCE = re.compile(r"\benhance\b[^.\r\n\v]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Pick:
    """A card, or both halves of a gigantic creature. `house` is empty if it joins any."""

    cards: tuple[Card, ...]
    house: str
    weight: float


def random_deck(
    library: Library,
    set_code: str,
    *,
    seed: int,
    houses: str | Sequence[str] = (),
    keep: Callable[[Card], bool] | None = None,
) -> Deck:
    """A legal deck of an official or custom set. The same seed and cards give the same deck.

    `houses` names up to three that it must have, and `keep` says which cards it may have. Commoner cards
    come more often. The set's token, prophecies, archon power or tide come with it, and the icons of its
    Enhance cards go to random cards.
    """
    chance = Random(seed)
    card_set = index_of(library).find_set(set_code)
    picks = [pick for pick in _picks(library, card_set.code) if keep is None or all(map(keep, pick.cards))]
    members = [pick for pick in picks if pick.cards[0].type not in names.REFERENCE_TYPES]
    chosen = _choose_houses(members, names.listed(houses), chance, card_set.name)
    copies = [(card, house) for house in chosen for card in _fill_house(members, house, chance)]
    icons = dealt_enhancements(copies, chance)

    def of_type(kind: str) -> list[Card]:
        return list(dict.fromkeys(pick.cards[0] for pick in picks if pick.cards[0].type == kind))

    tokens = of_type("token creature")
    tokens = [token for token in tokens if token.house in chosen] or tokens
    references: list[Card] = []
    for kind, count in _REFERENCE_COUNTS.items():
        cards = of_type(kind)
        available = len(cards) - len(cards) % 2 if kind == "prophecy" else len(cards)
        references += chance.sample(cards, min(count, available))
    return Deck(
        name=f"{card_set.code} {seed}",
        houses=chosen,
        cards=tuple(
            DeckCard(card=card, house=house, icons=tuple(given))
            for (card, house), given in zip(copies, icons, strict=True)
        ),
        token=chance.choice(tokens) if tokens else None,
        references=tuple(references),
        set_code=card_set.code,
    )


_PICKS: WeakKeyDictionary[Library, dict[str, list[_Pick]]] = WeakKeyDictionary()


def _picks(library: Library, set_code: str) -> list[_Pick]:
    by_set = _PICKS.setdefault(library, {})
    if set_code not in by_set:
        by_set[set_code] = _listed_picks(library, set_code)
    return by_set[set_code]


def _listed_picks(library: Library, set_code: str) -> list[_Pick]:
    picks = []
    for printing in index_of(library).find_set(set_code).printings:
        card = library[printing.id]
        top = library.other_half(card)
        if card.half == "top" or (card.half and top is None):
            continue
        weight = _WEIGHTS.get(printing.rarity, _RARE)
        guest = printing.joins_any_house
        cards = (card, top) if top else (card,)
        picks.append(
            _Pick(cards, "" if guest else printing.house, _GUEST if guest and printing.house else weight)
        )
    return picks


def _choose_houses(
    picks: list[_Pick], wanted: Sequence[str], chance: Random, set_name: str
) -> tuple[str, ...]:
    chosen = list(dict.fromkeys(map(names.house_id, wanted)))
    if len(chosen) > HOUSES:
        raise DeckError(f"a deck has {HOUSES} houses, not {len(chosen)}")
    sizes = Counter(pick.house for pick in picks if pick.house)
    others = sorted(sizes.keys() - chosen)
    # A house with a handful of cards in a large set is only a guest there.
    full = [house for house in others if sizes[house] >= min(HOUSE_SIZE, max(sizes.values()) // 4)]
    needed = HOUSES - len(chosen)
    if len(others) < needed:
        has = ", ".join(map(names.house_name, sorted(sizes))) or "none"
        raise DeckError(f"a deck needs {HOUSES} houses, and {set_name} has cards of: {has}")
    return tuple(sorted(chosen + chance.sample(full if len(full) >= needed else others, needed)))


def _fill_house(picks: list[_Pick], house: str, chance: Random) -> list[Card]:
    pool = [pick for pick in picks if pick.house in (house, "")]
    if not any(pick.house or pick.weight != _GUEST for pick in pool):
        raise DeckError(f"the set has no cards of {names.house_name(house)} to choose from")
    cards: list[Card] = []
    while room := HOUSE_SIZE - len(cards):
        if room == 1:
            pool = [pick for pick in pool if len(pick.cards) == 1]
        cards += chance.choices(pool, [pick.weight for pick in pool])[0].cards
    return sorted(cards, key=lambda card: card.id)


def dealt_enhancements(copies: list[tuple[Card, str]], chance: Random) -> list[list[str]]:
    """The icons that each copy is given (ICON-5)."""
    given: list[list[str]] = [[] for _ in copies]
    for icon in (icon for card, _ in copies if card.half != "top" for icon in enhance_icons(card)):
        open_to_it = [
            icons
            for (card, house), icons in zip(copies, given, strict=True)
            if card.half != "bottom"
            and card.amber + len(icons) < _MOST_ICONS
            and (icon in names.ICONS or icon not in (house, *icons))
        ]
        if open_to_it:
            chance.choice(open_to_it).append(icon)
    return given


@lru_cache(maxsize=4096)
def enhance_icons(card: Card) -> tuple[str, ...]:
    """The icons that the card gives out. Only that sentence is read, so the rest need not be readable."""
    icons: list[str] = []
    for sentence in _ENHANCE.findall(card.text):
        try:
            abilities = card.model_copy(update={"text": f"{sentence}."}).abilities
        except CardTextError:
            continue
        icons += (icon for ability in abilities if isinstance(ability, Enhance) for icon in ability.icons)
    return tuple(icons)
