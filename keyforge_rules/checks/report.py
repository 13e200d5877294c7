"""What checking cards finds, as data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.rewordings import erratum_of
from keyforge_rules.checks.codes import Severity
from keyforge_rules.checks.excerpts import Excerpt
from keyforge_rules.display.plain import counted
from keyforge_rules.effects import Ability

Status = Literal["ok", "unsupported", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One error, warning or note. `str()` gives it as a compiler would, with the line and a caret.

    Lines and columns count from 1, in the file at `path`, or in the card's text if there is none. In a table,
    `cell` names the cell. `suggestion` goes in place of what stands from there up to `end_line` and
    `end_column`, and `fixed_text` is the card's whole text with that done.
    """

    severity: Severity
    code: str
    message: str
    path: str | None = None
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    cell: str | None = None
    suggestion: str | None = None
    fixed_text: str | None = None
    _card: str = field(default="", repr=False, compare=False)
    _excerpt: Excerpt | None = field(default=None, repr=False, compare=False)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __str__(self) -> str:
        place = f"{self.path or '<text>'}:{self.line}:{self.column}"
        details = ", ".join(filter(None, [self.cell and f"cell {self.cell}", self._card]))
        margin = " " * len(str(self.line))
        lines = [
            f"{self.severity}[{self.code}]: " + self.message.replace("\n", f"\n{margin}   "),
            f"{margin}--> {place}" + (f" ({details})" if details else ""),
        ]
        if self._excerpt is not None:
            lines += [
                f"{margin} |",
                f"{self.line} | {self._excerpt.text}",
                f"{margin} | {self._excerpt.carets}",
            ]
        if self.suggestion is not None:
            advice = f"write: {' '.join(self.suggestion.split())}" if self.suggestion else "remove it"
            lines.append(f"{margin} = help: {advice}")
        return "\n".join(lines)


@dataclass(frozen=True, kw_only=True)
class CardReport:
    """One card's result. Errors come before warnings.

    `status` is "ok" if the card can be played, "unsupported" if it was read but cannot be run, or else
    "invalid". `canonical` is its text in official wording, or its own if none reads back alike. A
    `reworded` card is an official one that is read from our restatement.
    """

    card: Card
    status: Status
    diagnostics: tuple[Diagnostic, ...] = ()
    canonical: str | None = None
    reworded: bool = False
    path: str | None = None
    _abilities: Sequence[dict[str, Any]] = field(default=(), repr=False, hash=False)

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        """The effect AST. It is empty unless the whole text could be read."""
        return tuple(map(Ability.model_validate, self._abilities))

    @property
    def erratum(self) -> str | None:
        """What an official erratum changes, if the card plays by one and not as it is printed."""
        erratum = erratum_of(self.card)
        return None if erratum is None else str(erratum)

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: one entry of `check --json`."""
        return {
            "id": self.card.id,
            "name": self.card.name,
            "type": self.card.type,
            "path": self.path,
            "text": self.card.text,
            "status": self.status,
            "reworded": self.reworded,
            "erratum": self.erratum,
            "abilities": list(self._abilities),
            "canonical": self.canonical,
            "diagnostics": [diagnostic.to_data() for diagnostic in self.diagnostics],
        }


@dataclass(frozen=True)
class CheckReport:
    """The result of `check`. `str()` gives every diagnostic, and a summary."""

    cards: tuple[CardReport, ...]
    strict: bool = False

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Those of all the cards, in order."""
        return tuple(diagnostic for card in self.cards for diagnostic in card.diagnostics)

    @property
    def passed(self) -> bool:
        """Whether there is no error, and in a strict check no warning either. A note never fails it."""
        failing = ("error", "warning") if self.strict else ("error",)
        return not any(one.severity in failing for one in self.diagnostics)

    @property
    def summary(self) -> str:
        """The counts, in one line."""
        statuses = [card.status for card in self.cards]
        counts = [
            f"{statuses.count(one)} {one}" for one in ("ok", "unsupported", "invalid") if one in statuses
        ]
        severities = [diagnostic.severity for diagnostic in self.diagnostics]
        faults = [counted(severities.count(one), one) for one in get_args(Severity) if one in severities]
        parts = [", ".join(counts) or "nothing to check", ", ".join(faults)]
        return f"Checked {counted(len(statuses), 'card')}: {'; '.join(filter(None, parts))}."

    def to_data(self) -> dict[str, Any]:
        """Plain JSON data: what `check --json` prints."""
        return {"passed": self.passed, "cards": [card.to_data() for card in self.cards]}

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.diagnostics), self.summary])
