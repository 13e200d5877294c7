"""The result of reading a card's text."""

from __future__ import annotations

from dataclasses import dataclass

from keyforge_rules.effects import Ability
from keyforge_rules.errors import CardTextError
from keyforge_rules.text.diagnostics import Diagnostic, Span


@dataclass(frozen=True, slots=True)
class Reference:
    """Words such as "it" or "that house", and the earlier words that they stand for."""

    span: Span
    antecedent: Span


@dataclass(frozen=True, slots=True)
class Reading:
    """The abilities that could be read, and what is wrong with the rest. Errors come before warnings.

    `spans` gives the source of each ability. Spans and diagnostics are about `text`, which for a
    `reworded` card is our restatement and not what the card prints.
    """

    text: str
    abilities: tuple[Ability, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    spans: tuple[Span, ...] = ()
    references: tuple[Reference, ...] = ()
    reworded: bool = False

    @property
    def ok(self) -> bool:
        """Whether every word was read."""
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    def require(self, subject: str = "") -> tuple[Ability, ...]:
        """The abilities, or a `CardTextError` for the first error, about `subject` if one is named."""
        if self.ok:
            return self.abilities
        first = self.diagnostics[0]
        message = f"{subject}: {first.message}" if subject else first.message
        raise CardTextError(message, first.line, first.column)
