"""Cards that a deck file spells out, for when the library lacks them."""

from __future__ import annotations

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.printing import Printing
from keyforge_rules.text.vocabulary import Vocabulary


class CarriedCards:
    """Each is read with the words of the library and of the file's other cards."""

    def __init__(self, printings: list[Printing], library: Library) -> None:
        self.printings = printings
        self._known = index_of(library).vocabulary
        self.vocabulary = Vocabulary(
            names=frozenset(printing.name for printing in printings),
            traits=frozenset(trait for printing in printings for trait in printing.traits),
            houses=frozenset(names.house_name(each.house).lower() for each in printings if each.house),
        )

    def card(self, printing: Printing) -> Card:
        """The card as the file gives it."""
        if printing.faults:
            fault = printing.faults[0]
            raise fault.place.error(fault.message)
        text = printing.text
        printing.vocabulary = self._known.narrowed(text) | self.vocabulary.narrowed(text)
        return printing.card
