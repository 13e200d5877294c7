"""The warnings that depend on which other cards there are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import search_key
from keyforge_rules.catalog.printing import CardFile, Printing
from keyforge_rules.checks.findings import Finding, narrowed
from keyforge_rules.checks.placing import Entry
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.words.lexicon import official_traits
from keyforge_rules.text.words.spelling import nearest

_RULES_OWN_COUNTERS = frozenset({"amber", "power", "damage", "ward", "stun", "enrage"})
_COUNTER = re.compile(r"\b(\w{1,40})\s+counter", re.IGNORECASE)
_COPIES_OF_OFFICIAL = ("master-vault", "decks-of-keyforge")


class Mention(NamedTuple):
    """A "trait", "name" or "counter" that a card's text relies on something else to have or use."""

    kind: str
    word: str
    start: int
    end: int


def mentions_in(reading: Reading) -> list[Mention]:
    """The open-class words of the text, except those that it both gives out and asks about."""
    asked: dict[tuple[str, str], Mention] = {}
    given: dict[tuple[str, str], Mention] = {}
    for ability, span in zip(reading.abilities, reading.spans, strict=True):
        for node in ability.walk():
            for kind, word, gives in _words_of(node):
                place = narrowed(reading.text, span, rf"\b{re.escape(word)}")
                (given if gives else asked).setdefault((kind, word), Mention(kind, word, *place))
    lone = [mention for key, mention in asked.items() if key not in given]
    return lone + [mention for key, mention in given.items() if key not in asked and key[0] == "counter"]


def _words_of(node: fx.Node) -> Iterator[tuple[str, str, bool]]:
    if isinstance(node, fx.OfTrait):
        yield "trait", node.trait, False
    elif isinstance(node, fx.GrantValues) and isinstance(node.values, fx.Stated):
        yield from ((node.values.attribute, value, True) for value in node.values.values)
    elif isinstance(node, fx.Named | fx.MakeToken) and node.name:
        yield "name", node.name, False
    elif isinstance(node, fx.AddCounters | fx.RemoveCounters | fx.MoveCounters):
        if node.counter and node.counter not in _RULES_OWN_COUNTERS:
            yield "counter", node.counter, isinstance(node, fx.AddCounters)
    elif isinstance(node, fx.Having | fx.Total) and node.quantity == "counters":
        yield from (("counter", name, False) for name in {node.name} - _RULES_OWN_COUNTERS if name)


class _Census:
    """Which of some cards have each name and trait, and which mention each kind of counter."""

    def __init__(self, cards: Iterable[Card | Printing]) -> None:
        self.names: dict[str, str] = {}
        self.bearers: dict[str, set[str]] = {}
        self.counters: dict[str, set[str]] = {}
        for card in cards:
            self.names[search_key(card.name)] = card.name
            for trait in card.traits:
                self.bearers.setdefault(trait, set()).add(card.id)
            for word in _COUNTER.findall(card.text) if "counter" in card.text.lower() else ():
                self.counters.setdefault(word.lower(), set()).add(card.id)


@lru_cache(maxsize=2)
def _census_of(files: tuple[CardFile, ...]) -> _Census:
    return _Census(printing for file in files for printing in file.printings)


class Context:
    """The library's files, the files being checked and the cards being checked, taken together."""

    def __init__(
        self, library: tuple[CardFile, ...], files: Sequence[CardFile], entries: Sequence[Entry]
    ) -> None:
        self._packs = [file for file in (*library, *files) if file.official]
        listed = (printing for file in files for printing in file.printings)
        both = _census_of(library), _Census([*listed, *(entry.card for entry in entries)])
        self._names = both[0].names | both[1].names
        self._bearers = _merged(dict.fromkeys(official_traits(), frozenset()), *(one.bearers for one in both))
        self._counters = _merged(*(one.counters for one in both))

    def findings(self, entry: Entry, mentions: Iterable[Mention]) -> Iterator[Finding]:
        """What is odd about the card among these others."""
        card = entry.card
        for kind, word, start, end in mentions:
            if kind == "trait" and word not in self._bearers:
                message = f'No card has the trait "{word.title()}".{_slip_for(word, self._bearers)}'
            elif kind == "name" and search_key(word) not in self._names:
                hint = "" if self._packs else " If it is an official card, run `keyforge-rules fetch`."
                near = [self._names[key] for key in nearest(search_key(word), self._names, 2)]
                message = f'No card is named "{word}".{did_you_mean(word, near, sentence=True) or hint}'
            elif kind == "counter" and not self._counters.get(word, frozenset()) - {card.id}:
                others = self._counters.keys() - {word}
                message = f"Nothing else places or looks at {word} counters.{_slip_for(word, others)}"
            else:
                continue
            yield Finding(f"unused-{kind}", message, start, end)
        for trait in card.traits:
            # A new trait is often just flavor; one that is a letter away from another is likely a slip.
            if not self._is_usual(trait):
                usual = (one for one in self._bearers if len(one) > 4 and self._is_usual(one))
                if hint := _slip_for(trait, usual, within=1):
                    message = f'No other card has the trait "{trait.title()}".{hint}'
                    yield Finding("unused-trait", message, fact="traits")
        file = entry.file
        is_custom = file is not None and not file.official and file.format not in _COPIES_OF_OFFICIAL
        if is_custom and (official := self._official.get(card.id)):
            message = (
                f'This card hides the official card "{card.id}" of {official}, wherever this file is loaded. '
                "Rename it, or give it an id of its own."
            )
            yield Finding("hides-official", message, fact="name")

    def _is_usual(self, trait: str) -> bool:
        return trait in official_traits() or len(self._bearers[trait]) > 1

    @cached_property
    def _official(self) -> dict[str, str]:
        return {printing.id: file.name for file in self._packs for printing in file.printings}


def _merged(*tables: Mapping[str, Set[str]]) -> dict[str, Set[str]]:
    merged: dict[str, Set[str]] = {}
    for table in tables:
        merged |= {word: merged[word] | ids if word in merged else ids for word, ids in table.items()}
    return merged


def _slip_for(word: str, known: Iterable[str], within: int = 2) -> str:
    """A hint, only if a slip of the finger would explain the word: these words may well be the designer's."""
    return did_you_mean(word, nearest(word, known, within if len(word) > 5 else 1), sentence=True)
