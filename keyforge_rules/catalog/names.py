"""The spellings of ids, houses, card types and icons, each brought to one form."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from keyforge_rules.text.vocabulary import folded_words

CardType = Literal[
    "creature", "action", "artifact", "upgrade", "token creature", "prophecy", "archon power", "the tide"
]
CARD_TYPES: tuple[CardType, ...] = get_args(CardType)
CREATURE_TYPES = frozenset({"creature", "token creature"})
REFERENCE_TYPES = frozenset({"token creature", "prophecy", "archon power", "the tide"})
"""The types that are never among a deck's 36 cards."""

ICONS = ("amber", "capture", "damage", "draw", "discard", "power")
"""The enhancements other than houses."""

_HOUSE_NAMES = (
    "Brobnar, Dis, Ekwidon, Geistoid, Logos, Mars, Ouboros, Redemption, Sanctum, Saurian, Shadows, Skyborn, "
    "Star Alliance, Unfathomable, Untamed, Keyraken, Elders, Ironyx Rebels"
)
OFFICIAL_HOUSES = {name.lower().replace(" ", ""): name for name in _HOUSE_NAMES.split(", ")}
"""Each official house's id and printed name."""

_OWN_HOUSES: dict[str, str] = {}
"""How each other house was last spelled. Games know only ids, and this is how their boards get the names."""

OFFICIAL_SETS = (
    "CotA", "AoA", "WC", "MM", "DT", "WoE", "GR", "MG24", "AS", "ToC", "MoMu", "VM25", "PV", "CC", "DM",
)  # fmt: skip
"""The official packs, in release order."""

EVIL_TWIN = "evil twin"

_ID_SPELLING = str.maketrans(" '’‘", "----", '?.!,"“”')
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TYPES_BY_KEY: dict[str, CardType] = {kind.replace(" ", ""): kind for kind in CARD_TYPES} | {
    "token": "token creature",
    "artefact": "artifact",
    "tide": "the tide",
}


def tidy(name: str) -> str:
    """The name with single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").replace("\0", "").split())


def card_id(name: str) -> str:
    """The id that keyteki gives to a card of this name."""
    return tidy(name).lower().translate(_ID_SPELLING)


@lru_cache(maxsize=512)
def house_id(house: str) -> str:
    """`Star Alliance`, `StarAlliance` and `star-alliance` are all `staralliance`."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", house).lower())


def note_house(house: str) -> str:
    """The id of a house that a file or a card spells so. `house_name` will give that spelling for it."""
    known = house_id(house)
    if house != known and known not in OFFICIAL_HOUSES and (not house.islower() or known not in _OWN_HOUSES):
        _OWN_HOUSES[known] = as_a_name(tidy(house))
    return known


def house_name(house: str) -> str:
    """A house id as people write it."""
    return OFFICIAL_HOUSES.get(house) or _OWN_HOUSES.get(house) or house.capitalize()


def as_a_name(words: str) -> str:
    """The words with capitals, if they were typed all in one case."""
    return string.capwords(words) if words.islower() or words.isupper() else words


@lru_cache(maxsize=128)
def card_type(word: str) -> CardType | None:
    """The card type that the word names, if any."""
    return _TYPES_BY_KEY.get(_NOT_A_LETTER.sub("", word.lower()))


def has_house(kind: CardType) -> bool:
    """Whether cards of this type belong to a house. Prophecies, archon powers and the tide do not."""
    return kind not in REFERENCE_TYPES or kind == "token creature"


def icon_id(word: str) -> str:
    """One of `ICONS`, or else a house id."""
    key = search_key(word)
    return key if key in ICONS else house_id(word)


def trait_list(traits: str | Iterable[str]) -> tuple[str, ...]:
    """Traits in lower case, each once, from a list or from one string."""
    parts = re.split(r"[•·,;|/\n]", traits) if isinstance(traits, str) else traits
    return tuple(dict.fromkeys(trait for part in parts if (trait := tidy(part).lower())))


@lru_cache(maxsize=16384)
def search_key(title: str) -> str:
    """What is left of an id or title once every slip that we forgive is taken out."""
    return "".join(folded_words(title))


def listed(words: str | Iterable[str]) -> list[str]:
    """An argument that may be one word or several."""
    return [words] if isinstance(words, str) else list(words)
