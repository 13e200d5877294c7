"""Finding cards by what they do and what they are."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import get_args

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, reference_cards
from keyforge_rules.catalog.definitions import keywords_known_to
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.tags import TAG_KINDS, Tag, tags_of, walk
from keyforge_rules.catalog.tags.tag import Whose
from keyforge_rules.effects import Keyword
from keyforge_rules.effects.terms import Act, Timing
from keyforge_rules.errors import CardTextError, KeyForgeError
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.words.lexicon import official_traits

TRIGGERS = (*get_args(Timing), "constant", "at will", *(f"on {act}" for act in get_args(Act)))
_ALIASES = {"afterreap": "reap", "afterfight": "fight", "token": "make token"}
_REWARDED = ("tokens", "archives", "tide")
_ALSO = {"friendly": {"either", "both"}, "enemy": {"either", "both"}}


def search_cards(
    library: Library | Deck | Iterable[Card],
    *,
    tags: str | Iterable[str] = (),
    side: str | None = None,
    at_least: int | None = None,
    trigger: str | None = None,
    houses: str | Iterable[str] = (),
    types: str | Iterable[str] = (),
    traits: str | Iterable[str] = (),
    sets: str | Iterable[str] = (),
    name: str = "",
    keywords: str | Iterable[str] = (),
    rewards: str | None = None,
) -> list[Card]:
    """The cards with all the `tags`, `traits` and `keywords`, of any of the `houses`, `types` and `sets`.

    It searches a library, a deck or any cards; only a library knows of `sets`. `keywords` are the card's own,
    not those that it gives. `rewards` is a trait, a house, "tokens", "archives" or "tide".
    `side`, `at_least` and `trigger` must hold of each tag asked for. `name` is a part of the card's name.
    A card whose text cannot be read has no tags or triggers. A word that is not known raises `KeyForgeError`.
    """
    kinds = [_known(tag, TAG_KINDS, "tag") for tag in names.listed(tags)]
    side = None if side is None else _known(side, get_args(Whose), "side")
    trigger = None if trigger is None else _known(trigger, TRIGGERS, "trigger")
    pool = _Pool.of(library)
    wanted_keywords = {
        _known(word, keywords_known_to(card for card, _ in pool.cards), "keyword")
        for word in names.listed(keywords)
    }
    rewarded = (
        None if rewards is None else _known(rewards, {*_REWARDED, *pool.houses, *pool.traits}, "reward")
    )

    def fits(tag: Tag) -> bool:
        return (
            (side is None or tag.side == side or tag.side in _ALSO.get(side, ()))
            and (at_least is None or (tag.amount is not None and tag.amount >= at_least))
            and (trigger is None or trigger in tag.triggers)
        )

    def does_it(card: Card) -> bool:
        try:
            if wanted_keywords and not wanted_keywords <= _keywords_of(card):
                return False
            if rewarded and not any(
                rewarded in (tag.about, tag.kind.partition("rewards ")[2]) for tag in tags_of(card)
            ):
                return False
            if kinds or side or at_least is not None:
                found = {
                    tag.kind
                    for tag in tags_of(card)
                    if fits(tag) and (kinds or not tag.kind.startswith("rewards"))
                }
                return bool(found) and found.issuperset(kinds)
            return trigger is None or any(trigger in visit.triggers for visit in walk(card))
        except CardTextError:
            return False

    cards = _printed_so(pool, *map(names.listed, (houses, types, traits, sets)))
    part = names.search_key(name)
    found = [card for card in cards if part in names.search_key(card.name) and does_it(card)]
    return sorted(found, key=lambda card: (names.search_key(card.name), card.id))


@dataclass(frozen=True)
class _Pool:
    """The cards to search, each with its house there. In a library that depends on the set."""

    cards: list[tuple[Card, str]]
    library: Library | None = None

    @staticmethod
    def of(given: Library | Deck | Iterable[Card]) -> _Pool:
        if isinstance(given, Deck):
            outside = [(card, card.house) for card in reference_cards(given)]
            return _Pool([(copy.card, copy.house) for copy in given.cards] + outside)
        return _Pool([(card, card.house) for card in given], given if isinstance(given, Library) else None)

    @property
    def houses(self) -> frozenset[str]:
        if self.library is not None:
            return self.library.houses
        return frozenset({*names.OFFICIAL_HOUSES, *(house for _, house in self.cards if house)})

    @property
    def traits(self) -> frozenset[str]:
        return official_traits() | {trait for card, _ in self.cards for trait in card.traits}

    def printed_in(self, houses: list[str], sets: list[str]) -> list[Card]:
        """Each card of any of these houses and sets, once."""
        if self.library is None:
            if sets:
                raise KeyForgeError("Only a library knows its cards' sets: search the library for those.")
            return list(dict.fromkeys(card for card, house in self.cards if not houses or house in houses))
        index = index_of(self.library)
        chosen = [index.find_set(code) for code in sets] or index.sets
        ids = {p.id for each in chosen for p in each.printings if not houses or p.house in houses}
        return [card for card, _ in self.cards if card.id in ids]


def _printed_so(
    pool: _Pool, houses: list[str], types: list[str], traits: list[str], sets: list[str]
) -> list[Card]:
    houses = [_known(house, pool.houses, "house") for house in houses]
    types = [names.card_type(kind) or _known(kind, names.CARD_TYPES, "type") for kind in types]
    wanted = {_known(trait, pool.traits, "trait") for trait in traits}
    cards = pool.printed_in(houses, sets)
    return [card for card in cards if (not types or card.type in types) and wanted <= set(card.traits)]


def _keywords_of(card: Card) -> set[str]:
    return {ability.name for ability in card.abilities if isinstance(ability, Keyword)}


def _known(word: str, known: Collection[str], what: str) -> str:
    """The known word that was meant, whatever its case, spaces and hyphens."""
    by_key = {names.search_key(each): each for each in sorted(known)}
    key = names.search_key(word[:200])
    for meant in (key, names.search_key(_ALIASES.get(key, "")), key.removesuffix("s")):
        if meant in by_key:
            return by_key[meant]
    hint = (
        did_you_mean(word, known, most=3, sentence=True) or f" The {what}s are: {', '.join(by_key.values())}."
    )
    raise KeyForgeError(f'There is no {what} "{word[:200]}".{hint}')
