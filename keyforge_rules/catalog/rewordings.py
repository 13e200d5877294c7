"""The official cards that do not play by their printed text: errata, and our rewordings of odd phrasings.

Each is keyed by a fingerprint of the printed text, so that it never overrides a designer's edit. The
fingerprint leaves out the card's own name, so that a renamed card keeps its rewording.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import search_key
from keyforge_rules.text import cache as disk
from keyforge_rules.text.words.tokens import tokens_of

FILES = ("errata.yaml", "rewordings.yaml")
_OWN_NAME = "$self"


@dataclass(frozen=True, slots=True)
class Rewording:
    """What one card says, in the grammar's language, and why it had to be restated."""

    id: str
    of: list[str]
    reason: str
    text: str


@dataclass(frozen=True, slots=True)
class Erratum:
    """An official correction: a new `text`, or `traits` in the place of those that were `misprinted`.

    With a `name`, it is only for a card of that name.
    """

    id: str
    of: list[str]
    rulebook: str
    change: str
    name: str | None = None
    text: str | None = None
    misprinted: list[str] | None = None
    traits: list[str] | None = None

    def __str__(self) -> str:
        return f"{self.change.rstrip('.')} (rulebook {self.rulebook})."


@lru_cache(maxsize=16)
def fingerprint(name: str, text: str) -> str:
    """A hash of a card's words, blind to their spelling, to punctuation and to its own name."""
    text, name = (
        " ".join(t.word for t in tokens_of(words) if t.word.isalnum() or t.word in "+-")
        for words in (text, name)
    )
    return disk.digest(f" {text} ".replace(f" {name} ", f" {_OWN_NAME} "))[:12]


@cache
def all_rewordings() -> tuple[Rewording, ...]:
    """Every rewording, in the file's order."""
    return tuple(Rewording(**entry) for entry in _entries("rewordings"))


@cache
def all_errata() -> tuple[Erratum, ...]:
    """Every erratum, in the file's order."""
    return tuple(Erratum(**entry) for entry in _entries("errata"))


def rewording_of(card: Card) -> Rewording | None:
    """The rewording of this very text, if there is one."""
    return _rewordings_by_fingerprint().get(fingerprint(card.name, card.text))


def erratum_of(card: Card) -> Erratum | None:
    """The erratum that the card plays by, if there is one."""
    erratum = _erratum_of_text(card.name, card.text)
    return erratum if erratum and erratum.traits in (None, list(card.traits)) else None


def restated_text(card: Card) -> str | None:
    """The text that is read in the place of the card's own, if there is one."""
    erratum, rewording = erratum_of(card), rewording_of(card)
    text = (erratum and erratum.text) or (rewording and rewording.text)
    return text.strip().replace(_OWN_NAME, card.name) if text else None


def corrected_traits(name: str, text: str, traits: tuple[str, ...]) -> tuple[str, ...]:
    """A printing's traits, once any official misprint in them is put right (DATA-6)."""
    erratum = _erratum_of_text(name, text) if search_key(name) in _misprinted_cards() else None
    if erratum and erratum.traits and sorted(traits) == erratum.misprinted:
        return tuple(erratum.traits)
    return traits


def _erratum_of_text(name: str, text: str) -> Erratum | None:
    fitting = _errata_by_fingerprint().get(fingerprint(name, text), ())
    return next((each for each in fitting if search_key(each.name or name) == search_key(name)), None)


@cache
def _rewordings_by_fingerprint() -> dict[str, Rewording]:
    return {printed: one for one in reversed(all_rewordings()) for printed in one.of}


@cache
def _errata_by_fingerprint() -> dict[str, list[Erratum]]:
    errata = all_errata()
    return {printed: [one for one in errata if printed in one.of] for each in errata for printed in each.of}


@cache
def _misprinted_cards() -> frozenset[str]:
    """The names, as search keys. No other card of a file needs its fingerprint taken as it is loaded."""
    return frozenset(search_key(erratum.name) for erratum in all_errata() if erratum.name and erratum.traits)


def _entries(kind: str) -> Any:
    """Those of one file. They go through the cache, so that most runs never load a YAML parser."""
    text = (bundled("cards") / f"{kind}.yaml").read_text(encoding="utf-8")
    name = f"{kind}-{disk.digest(text)}"
    if (entries := disk.load(name)) is None:
        import yaml

        entries = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))[kind]
        disk.store(name, entries)
    return entries
