"""Which cards a run is about, and the words that they are read with."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.index import Index
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.printing import CardFile, Fault, Printing, read_among
from keyforge_rules.checks.placing import Entry
from keyforge_rules.documents import Input
from keyforge_rules.text.vocabulary import Vocabulary

Source = Card | Input


class Selection:
    """Card files and single cards, read with the names and traits of a library, which is left as it is."""

    def __init__(self, sources: Sequence[Source], library: Library | None) -> None:
        known = index_of(Library.default() if library is None else library)
        own = Index(read_card_files(source for source in sources if not isinstance(source, Card)))
        self._cards = [source for source in sources if isinstance(source, Card)]
        self.files = own.files
        paths = {os.path.realpath(file.path) for file in own.files}
        self.library_files = tuple(one for one in known.files if os.path.realpath(one.path) not in paths)
        # A library has thousands of names, and only those that these cards mention can matter.
        texts = [card.text for card in self._cards] + [one.text for one, _ in _printings(self.files)]
        self.vocabulary = (
            known.vocabulary.narrowed("\n".join(texts)) | own.vocabulary | _words_of(self._cards)
        )
        for file in self.files:
            read_among(file, self.vocabulary)

    def entries(self, *, all_wordings: bool = False) -> list[Entry]:
        """Each id in its latest wording, or in each.

        An entry with a fault is never passed over, nor a user's card that a later file overrides.
        """
        latest: dict[object, tuple[Printing, CardFile]] = {}
        for printing, file in _printings(self.files):
            key = printing if printing.faults else (printing.id, all_wordings and printing.text)
            earlier, its_file = latest.pop(key, (printing, file))
            if its_file is not file and not its_file.official:
                message = f"the card of this id in {file.path} overrides this one, where both are loaded"
                earlier.remarks += (Fault("overridden", message, earlier.place()),)
                latest[earlier] = earlier, its_file
            elif earlier is not printing and its_file is file:
                printing.remarks += earlier.remarks
            latest[key] = printing, file
        listed = [Entry(printing.card, printing, file) for printing, file in latest.values()]
        return listed + [Entry(self.in_company(card)) for card in self._cards]

    def in_company(self, card: Card) -> Card:
        """The card, knowing the names and traits of the others."""
        return card.model_copy(update={"vocabulary": self.vocabulary.narrowed(card.text) | card.vocabulary})


def _printings(files: Iterable[CardFile]) -> Iterator[tuple[Printing, CardFile]]:
    return ((printing, file) for file in files for printing in file.printings)


def _words_of(cards: Sequence[Card]) -> Vocabulary:
    return Vocabulary(
        frozenset(card.name for card in cards if card.name),
        frozenset(trait for card in cards for trait in card.traits),
        frozenset(names.house_name(card.house).lower() for card in cards if card.house),
    )
