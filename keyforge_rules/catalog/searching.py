"""Finding cards by what they do and what they are."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import get_args

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.tags import TAG_KINDS, Tag, tags_of, walk
from keyforge_rules.catalog.tags.tag import Whose
from keyforge_rules.effects.terms import Act, Timing
from keyforge_rules.errors import CardTextError, KeyForgeError
from keyforge_rules.text.hints import did_you_mean

TRIGGERS = (*get_args(Timing), "constant", "at will", *(f"on {act}" for act in get_args(Act)))
_ALIASES = {"afterreap": "reap", "afterfight": "fight", "token": "make token"}
_ALSO = {"friendly": {"either", "both"}, "enemy": {"either", "both"}}


def search_cards(
    library: Library,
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
) -> list[Card]:
    """The cards that have all the `tags` and `traits`, and are of any of the `houses`, `types` and `sets`.

    `side`, `at_least` and `trigger` must hold of each tag asked for. `name` is a part of the card's name.
    A card whose text cannot be read has no tags or triggers. A word that is not known raises `KeyForgeError`.
    """
    kinds = [_known(tag, TAG_KINDS, "tag") for tag in names.listed(tags)]
    side = None if side is None else _known(side, get_args(Whose), "side")
    trigger = None if trigger is None else _known(trigger, TRIGGERS, "trigger")

    def fits(tag: Tag) -> bool:
        return (
            (side is None or tag.side == side or tag.side in _ALSO.get(side, ()))
            and (at_least is None or (tag.amount is not None and tag.amount >= at_least))
            and (trigger is None or trigger in tag.triggers)
        )

    def does_it(card: Card) -> bool:
        try:
            if kinds or side or at_least is not None:
                found = {tag.kind for tag in tags_of(card) if fits(tag)}
                return bool(found) and found.issuperset(kinds)
            return trigger is None or any(trigger in visit.triggers for visit in walk(card))
        except CardTextError:
            return False

    cards = _printed_so(library, *map(names.listed, (houses, types, traits, sets)))
    part = names.search_key(name)
    found = [card for card in cards if part in names.search_key(card.name) and does_it(card)]
    return sorted(found, key=lambda card: (names.search_key(card.name), card.id))


def _printed_so(
    library: Library, houses: list[str], types: list[str], traits: list[str], sets: list[str]
) -> list[Card]:
    houses = [_known(house, library.houses, "house") for house in houses]
    types = [names.card_type(kind) or _known(kind, names.CARD_TYPES, "type") for kind in types]
    if traits:
        known = {trait for card in library for trait in card.traits}
        traits = [_known(trait, known, "trait") for trait in traits]
    index = index_of(library)
    chosen = [index.find_set(code) for code in sets] or index.sets
    ids = {p.id for each in chosen for p in each.printings if not houses or p.house in houses}
    return [
        card
        for card in library
        if card.id in ids and (not types or card.type in types) and set(traits) <= set(card.traits)
    ]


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
