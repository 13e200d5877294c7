"""Our restatements of the few official texts that have a typo, lack an erratum, or read like no other.

Each is keyed by a fingerprint of the text, so that it never overrides a designer's edit. The fingerprint
leaves out the card's own name, so that a renamed card keeps its rewording.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.text.cache import digest
from keyforge_rules.text.words.tokens import tokens_of

FILE = "rewordings.yaml"
_OWN_NAME = "$self"


@dataclass(frozen=True, slots=True)
class Rewording:
    """What one card says, in the grammar's language, and why it had to be restated."""

    id: str
    reason: str
    text: str
    fingerprints: tuple[str, ...]

    def text_for(self, card: Card) -> str:
        """The restatement, under the card's own name."""
        return self.text.replace(_OWN_NAME, card.name)


def fingerprint(card: Card) -> str:
    """A hash of the card's words, blind to their spelling, to punctuation and to its own name."""
    text, name = (
        " ".join(t.word for t in tokens_of(words) if t.word.isalnum() or t.word in "+-")
        for words in (card.text, card.name)
    )
    return digest(f" {text} ".replace(f" {name} ", f" {_OWN_NAME} "))[:12]


@cache
def all_rewordings() -> tuple[Rewording, ...]:
    """Every rewording, in the file's order."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    document = yaml.load((bundled("cards") / FILE).read_text(encoding="utf-8"), loader)
    return tuple(
        Rewording(entry["id"], entry["reason"], entry["text"].strip(), tuple(entry["of"]))
        for entry in document["rewordings"]
    )


@cache
def _by_fingerprint() -> dict[str, Rewording]:
    return {key: rewording for rewording in all_rewordings() for key in rewording.fingerprints}


def rewording_of(card: Card) -> Rewording | None:
    """The rewording of this very text, if there is one."""
    return _by_fingerprint().get(fingerprint(card))
