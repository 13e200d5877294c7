"""The warnings that depend on which other cards there are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.names import search_key
from keyforge_rules.catalog.printing import CardFile
from keyforge_rules.checks.findings import Finding, narrowed
from keyforge_rules.checks.placing import Entry
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.vocabulary import Vocabulary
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


class Context:
    """The library and the cards being checked, taken together."""

    def __init__(self, files: Sequence[CardFile], entries: Sequence[Entry], vocabulary: Vocabulary) -> None:
        self._files, self._entries, self._vocabulary = files, entries, vocabulary

    def findings(self, entry: Entry, mentions: Iterable[Mention]) -> Iterator[Finding]:
        """What is odd about the card among these others."""
        card = entry.card
        for kind, word, start, end in mentions:
            if kind == "trait" and word not in self._traits:
                message = f'No card has the trait "{word.title()}".{_hint(word, self._traits)}'
            elif kind == "name" and search_key(word) not in self._names:
                message = f'No card is named "{word}".{self._name_hint(word)}'
            elif kind == "counter" and not self._counters.get(word, set()) - {card.id}:
                others = self._counters.keys() - {word}
                message = f"Nothing else places or looks at {word} counters.{_hint(word, others)}"
            else:
                continue
            yield Finding(f"unused-{kind}", message, start, end)
        for trait in card.traits:
            # A new trait is often just flavor; one that is a letter away from another is likely a slip.
            if trait not in official_traits() and len(self._bearers[trait]) == 1:
                usual = (
                    one for one in self._traits if one in official_traits() or len(self._bearers[one]) > 1
                )
                if hint := _hint(trait, (one for one in usual if len(one) > 4), within=1):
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

    def _name_hint(self, word: str) -> str:
        if near := nearest(search_key(word), self._names, 2):
            return f' Did you mean "{self._names[near[0]]}"?'
        return "" if self._official else " If it is an official card, run `keyforge-rules fetch`."

    @cached_property
    def _traits(self) -> frozenset[str]:
        return self._vocabulary.traits | official_traits()

    @cached_property
    def _names(self) -> dict[str, str]:
        return {search_key(name): name for name in sorted(self._vocabulary.names) if search_key(name)}

    @cached_property
    def _official(self) -> dict[str, str]:
        return {
            printing.id: file.name for file in self._files if file.official for printing in file.printings
        }

    @cached_property
    def _cards(self) -> set[tuple[str, str, tuple[str, ...]]]:
        listed = {(one.id, one.text, one.traits) for file in self._files for one in file.printings}
        return listed | {(entry.card.id, entry.card.text, entry.card.traits) for entry in self._entries}

    @cached_property
    def _bearers(self) -> dict[str, set[str]]:
        bearers: dict[str, set[str]] = {trait: set() for trait in self._traits}
        for card_id, _, traits in self._cards:
            for trait in traits:
                bearers.setdefault(trait, set()).add(card_id)
        return bearers

    @cached_property
    def _counters(self) -> dict[str, set[str]]:
        users: dict[str, set[str]] = {}
        for card_id, text, _ in self._cards:
            for word in _COUNTER.findall(text) if "counter" in text.lower() else ():
                users.setdefault(word.lower(), set()).add(card_id)
        return users


def _hint(word: str, known: Iterable[str], within: int = 2) -> str:
    near = nearest(word, known, within if len(word) > 5 else 1)
    return f' Did you mean "{near[0]}"?' if near else ""
