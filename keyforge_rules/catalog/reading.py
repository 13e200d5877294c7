"""A card's reading: worked out on first use, and then kept in memory and on disk."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import astuple, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from keyforge_rules._collector import collector_paused
from keyforge_rules._files import bundled
from keyforge_rules._processes import map_in_batches
from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.rewordings import FILES, restated_text
from keyforge_rules.effects import Ability
from keyforge_rules.effects.base import KINDS, forget_summaries
from keyforge_rules.effects.fields import layout_of
from keyforge_rules.effects.model import made
from keyforge_rules.text import cache as disk
from keyforge_rules.text.diagnostics import Diagnostic, Span
from keyforge_rules.text.reading import Reading, Reference
from keyforge_rules.text.vocabulary import Vocabulary, cache_key

if TYPE_CHECKING:
    from keyforge_rules.text.words.sentences import Sentence


def abilities_of(card: Card) -> tuple[Ability, ...]:
    """The card's effect AST. Raises `CardTextError` if its text cannot be read in full."""
    return reading_of(card).require(card.name)


@lru_cache(maxsize=16384)
def reading_of(card: Card) -> Reading:
    """What the card's text means. The top half of a gigantic creature has no text of its own (GIANT-1)."""
    if not _has_text(card):
        return Reading("")
    entry = _entry(card)
    if stored := disk.load(entry):
        return _from_data(stored)
    with collector_paused():
        reading = _read(card)
    disk.store(entry, _to_data(reading))
    for ability in reading.abilities:
        forget_summaries(ability)
    return reading


def read_ahead(cards: Iterable[Card], jobs: int, progress: Callable[[int, int], None] | None = None) -> None:
    """Put the readings that the cache lacks into it, in `jobs` processes. `progress` hears (done, total)."""
    unread = [card for card in cards if _has_text(card) and not disk.has(_entry(card))]
    for done, _ in enumerate(map_in_batches(_read_into_cache, unread, jobs), 1):
        if progress is not None:
            progress(done, len(unread))


def read_as(card: Card, text: str) -> Reading:
    """What the card would mean if it had this text."""
    from keyforge_rules.text.reader import read  # brings in lark, which a warm cache does without

    return read(text, name=card.name, type=card.type, vocabulary=_words_of(card), x_power=_has_x_power(card))


def sentences_of(card: Card, text: str) -> list[Sentence]:
    """The sentences that the parser would get if the card had this text."""
    from keyforge_rules.text.reader import sentences_as_read

    return sentences_as_read(text, name=card.name, type=card.type, vocabulary=_words_of(card))


def _words_of(card: Card) -> Vocabulary:
    """Its vocabulary, with those of its own traits that its text mentions."""
    text = card.text.lower()
    own = frozenset(trait for trait in card.traits if trait[:-1] in text) - card.vocabulary.traits
    return card.vocabulary | Vocabulary(traits=own) if own else card.vocabulary


def _has_text(card: Card) -> bool:
    return card.half != "top" and bool(card.text.strip())


def _has_x_power(card: Card) -> bool:
    return card.power is None and card.type in names.CREATURE_TYPES


def _read_into_cache(card: Card) -> None:
    reading_of(card)


def _read(card: Card) -> Reading:
    text = restated_text(card)
    return replace(read_as(card, text), reworded=True) if text else read_as(card, card.text)


def _entry(card: Card) -> str:
    facts = card.text, card.name, card.type, str(_has_x_power(card)), cache_key(_words_of(card))
    return f"readings-{_version()}/{disk.digest(*facts)}"


@cache
def _version() -> str:
    return disk.digest(
        disk.language_version(), disk.digest_of_files([bundled("cards") / name for name in FILES])
    )


def _to_data(reading: Reading) -> dict[str, Any]:
    return {
        "text": reading.text,
        "abilities": [ability.to_data() for ability in reading.abilities],
        "diagnostics": [astuple(diagnostic) for diagnostic in reading.diagnostics],
        "spans": [_ends(span) for span in reading.spans],
        "references": [(_ends(one.span), _ends(one.antecedent)) for one in reading.references],
        "reworded": reading.reworded,
    }


def _ends(span: Span) -> tuple[int, int]:
    return span.start, span.end


def _from_data(data: dict[str, Any]) -> Reading:
    return Reading(
        data["text"],
        _value(data["abilities"]),
        tuple(Diagnostic(*fields) for fields in data["diagnostics"]),
        tuple(Span(*span) for span in data["spans"]),
        tuple(Reference(Span(*span), Span(*antecedent)) for span, antecedent in data["references"]),
        data["reworded"],
    )


def _value(data: Any) -> Any:
    """Nodes from data that this same code wrote and the cache's checksum vouches for: no validation."""
    if type(data) is list:
        return tuple(map(_value, data))
    if type(data) is dict:
        kind = KINDS[data.pop("kind")]
        return made(kind, layout_of(kind).defaults | {name: _value(value) for name, value in data.items()})
    return data
