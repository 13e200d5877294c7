"""A file's bytes and text, in whichever encoding it was saved, and places in it."""

from __future__ import annotations

import logging
import os
import re
from bisect import bisect_right
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from keyforge_rules.errors import FileError

MAX_BYTES = 50_000_000
TOO_LARGE = f"is over the limit of {MAX_BYTES // 1_000_000} MB"

LINE_END = re.compile("\r\n|[\r\n]")

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""Those that our users have. With Mac Roman among them, some Windows files would be taken for it."""
_MOST_NOISE = 2.0  # charset-normalizer's own limit is for prose, and card files are full of symbols
_NOT_ASCII = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a file, counted from 1.

    In a table, `cell` names the cell (`E4`, `Cards!E4`). A workbook has no lines, so there `line` and
    `column` are the cell's row and column.
    """

    path: str
    line: int = 1
    column: int = 1
    cell: str | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}" + (f" (cell {self.cell})" if self.cell else "")

    def error(self, cause: str) -> FileError:
        """An error at this place, to be raised."""
        return FileError(
            self.path, f"cell {self.cell}: {cause}" if self.cell else cause, self.line, self.column
        )


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """A file's text with its line ends as they are, and how it was encoded."""

    path: str
    text: str
    encoding: str = "utf-8"

    def place(self, offset: int, cell: str | None = None) -> Place:
        """The line and column of a character."""
        line = bisect_right(self._line_starts, offset)
        return Place(self.path, line, offset - self._line_starts[line - 1] + 1, cell)

    def line(self, number: int) -> str:
        """One line, without its end."""
        starts = self._line_starts[number - 1 : number + 1]
        return self.text[starts[0] : starts[1] if starts[1:] else None].rstrip("\r\n") if starts else ""

    @property
    def newline(self) -> str:
        """The line end that the file uses."""
        found = LINE_END.search(self.text)
        return found.group() if found else "\n"

    def encoding_note(self) -> tuple[str, Place] | None:
        """If the file is not Unicode: what to tell the user, at the first word that may have been misread."""
        if self.encoding.startswith("utf") or not (word := _NOT_ASCII.search(self.text)):
            return None
        message = (
            f'the file is not Unicode, so it was read in the encoding Windows-1252; if "{word[0]}" is wrong'
        )
        return f"{message}, save it as UTF-8", self.place(word.start())

    def log_encoding(self) -> None:
        """Log the note on its encoding, for a reader that has nowhere else to put it."""
        if note := self.encoding_note():
            logging.getLogger("keyforge_rules").warning("note: %s: %s", note[1], note[0])

    def encode(self, text: str) -> bytes:
        """Text in this file's encoding, or in marked UTF-8 if that encoding cannot hold it."""
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig", "replace")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in LINE_END.finditer(self.text))]


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The file's content, if it is within the limit."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_BYTES:
                raise FileError(path, TOO_LARGE)
            content = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except IsADirectoryError:
        raise FileError(path, "is a folder, where a file is needed") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(content) > MAX_BYTES:
        raise FileError(path, TOO_LARGE)
    return content


def is_workbook(content: bytes) -> bool:
    """Whether the bytes start as a zip archive, or as a workbook of the older binary kind."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_source(path: str | os.PathLike[str]) -> Source:
    """The file's text."""
    source = decode(read_bytes(path), path)
    source.log_encoding()
    return source


def decode(content: bytes, path: str | os.PathLike[str]) -> Source:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. `path` is for messages."""
    if (
        str(path).endswith(".json") and b"\0" not in content
    ):  # UTF-8 by its standard, unless an editor saved it
        with suppress(UnicodeDecodeError):
            encoding = "utf-8-sig" if content.startswith(BOM_UTF8) else "utf-8"
            return Source(str(path), content.decode(encoding), encoding)
    from charset_normalizer import from_bytes  # it takes 2 MB

    fits = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        threshold=_MOST_NOISE,
        preemptive_behaviour=False,
        enable_fallback=False,
    )
    # Bytes are never valid UTF-8 by chance, though another reading of them may look more like a language.
    fit = next((each for each in fits if each.encoding in ("ascii", "utf_8")), fits.best())
    if fit is None:
        raise FileError(path, "is not a text file in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    utf_8 = "utf-8-sig" if fit.bom else "utf-8"
    source = Source(str(path), str(fit), utf_8 if fit.encoding in ("ascii", "utf_8") else fit.encoding)
    if "\0" in source.text:
        raise source.place(source.text.index("\0")).error("is not a text file: it holds a NUL")
    return source
