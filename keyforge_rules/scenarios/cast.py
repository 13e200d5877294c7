"""The cards that a scenario can name: those defined in place, then its file's libraries, then the user's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.values import DocumentOrigin, make_printing
from keyforge_rules.catalog.definitions import KEYS as DEFINING_KEYS
from keyforge_rules.catalog.definitions import read_definitions
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.printing import Printing
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.checks.card_types import type_findings
from keyforge_rules.checks.codes import SEVERITIES
from keyforge_rules.documents.document import shown
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.errors import CardTextError, KeyForgeError, ScenarioError
from keyforge_rules.scenarios.nodes import Node
from keyforge_rules.scenarios.schema import definition_schema
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.vocabulary import Vocabulary

FILLER = Card(name="Filler", type="action")
"""What fills a deck. It has no house, so it is never played."""
DEFAULT_HOUSE = "brobnar"


class RefusedCardError(ScenarioError):
    """A card of the scenario is one that `check` does not call ok."""


@dataclass(frozen=True)
class Cast:
    """`library` is called only when it is needed, since loading it takes time."""

    library: Callable[[], Library]
    named: Library | None = None
    defined: tuple[Printing, ...] = ()
    words: Vocabulary = field(default=Vocabulary())

    def with_definitions(self, mapping: Node) -> Cast:
        """With the `keywords` and `labels` of a file or of one scenario, for the cards defined in place."""
        if mapping.document is None or not any(key in mapping.value for key in DEFINING_KEYS):
            return self
        definitions = read_definitions(mapping.document, self._among_all(self.words), mapping.path)
        words = self.words | Vocabulary(definitions=definitions)
        defined = tuple(map(replace, self.defined))  # other scenarios share the file's cards
        for printing in defined:
            printing.read_with(self._among_all(words))
        return replace(self, words=words, defined=defined)

    def _among_all(self, words: Vocabulary) -> Vocabulary:
        named = index_of(self.named).vocabulary if self.named is not None else Vocabulary()
        return index_of(self.library()).vocabulary | named | words

    def defining(self, node: Node | None) -> Cast:
        """With more cards defined in place, which hide any others of their names."""
        if node is None:
            return self
        printings: dict[str, Printing] = {}
        for entry in node.items():
            printing = _printing(entry)
            if printings.setdefault(printing.id, printing) is not printing:
                raise entry.error(f"{shown(printing.name)} is defined twice")
        new = printings.values()
        words = self.words | Vocabulary(
            frozenset(one.name for one in new),
            frozenset(trait for one in new for trait in one.traits),
            frozenset(names.house_name(one.house).lower() for one in new if one.house),
        )
        vocabulary = self._among_all(words)
        for printing in new:
            printing.read_with(vocabulary)
        return replace(self, defined=(*new, *self.defined), words=words)

    def card(self, node: Node) -> Card:
        """The card that a value names, which must be playable."""
        card = node.value if isinstance(node.value, Card) else self._find(node)
        if why := why_unplayable(card) or _why_invalid(card):
            error = self._text_error(card) or node.error(f"{card.name} cannot be played: {why}")
            raise RefusedCardError(str(error))
        return card

    def other_half(self, card: Card) -> Card | None:
        for printing in self.defined:
            if printing.name == card.name and printing.half not in (None, card.half):
                return printing.card
        return next(filter(None, (library.other_half(card) for library in self._libraries())), None)

    def houses(self) -> set[str]:
        named = self.named.houses if self.named else ()
        return {*self.library().houses, *named, *map(names.house_id, self.words.houses)}

    def _libraries(self) -> Sequence[Library]:
        return [self.library()] if self.named is None else [self.named, self.library()]

    def _find(self, node: Node) -> Card:
        wanted = node.text()
        key = names.search_key(wanted[:400])
        for printing in self.defined:
            by_title = printing.half != "top" and key == names.search_key(printing.name)
            if by_title or key == names.search_key(printing.id):
                return next((one for one in self.defined if one.id == wanted), printing).card
        if key == FILLER.id:
            return FILLER
        for library in self._libraries():
            if card := library.get(wanted[:400]):
                return card
        nearby = [*(one.name for one in self.defined), *(card.name for card in self.named or ())]
        if hint := did_you_mean(wanted, nearby):
            raise node.error(f"there is no card {shown(wanted)}{hint}")
        raise node.error(index_of(self.library()).why_unknown(wanted))

    def _text_error(self, card: Card) -> KeyForgeError | None:
        """The fault at its word, if the text is in this file."""
        for printing in self.defined:
            if printing.card is card:
                try:
                    _ = card.abilities
                except CardTextError as error:
                    place = printing.place_in_text(error.line, error.column)
                    return place.error(f"{card.name} cannot be played: {error}")
        return None


def _why_invalid(card: Card) -> str | None:
    """What `check` has against a card that can be read, such as an ability that its type cannot have."""
    findings = type_findings(card, reading_of(card))
    return next((finding.message for finding in findings if SEVERITIES[finding.code] == "error"), None)


def _printing(entry: Node) -> Printing:
    fields = entry.fields(definition_schema()["properties"])
    assert entry.document is not None
    facts = {fact: node.value for fact, node in fields.items()}
    text = facts.get("text")
    if isinstance(text, str):
        facts["text"] = text = text.strip()
    keys = {fact: str(node.path[-1]) for fact, node in fields.items()}
    document = entry.document
    origin = DocumentOrigin(document.source, document.root, entry.path, keys, str(text or ""))
    printing = make_printing(facts, origin)
    for fault in printing.faults:
        raise fault.place.error(fault.message)
    if "house" not in facts and printing.type not in names.REFERENCE_TYPES - {"token creature"}:
        printing.house = DEFAULT_HOUSE
    return printing
