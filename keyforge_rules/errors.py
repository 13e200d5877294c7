"""Every exception that the library raises on purpose."""

from __future__ import annotations

from os import PathLike


class KeyForgeError(Exception):
    """The root of the library's exceptions."""


class CardTextError(KeyForgeError):
    """Card text that cannot be read in full. `line` and `column` count from 1, within the text."""

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class FileError(KeyForgeError):
    """A file that is missing, malformed, too large, too new or cannot be written."""

    def __init__(
        self, path: str | PathLike[str], cause: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(path, cause, line, column)
        self.path = str(path)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = "".join(f":{number}" for number in (self.line, self.column) if number is not None)
        return f"{self.path}{place}: {self.cause}"


class UnknownCardError(KeyForgeError):
    """A card that the library does not hold."""


class DeckError(KeyForgeError):
    """A deck that is not legal, or cannot be built or played."""


class FetchError(KeyForgeError):
    """A download that failed."""


class IllegalChoiceError(KeyForgeError):
    """A choice that the pending decision does not offer. The game is unchanged."""


class PositionError(KeyForgeError):
    """A position that cannot exist, or saved data that describes none."""


class ScenarioError(KeyForgeError):
    """A scenario whose expectations are not met."""
