"""A file's bytes and text, in whichever encoding it was saved, and places in it."""

from __future__ import annotations

import codecs
import os
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from keyforge_rules.errors import FileError

MAX_BYTES = 50_000_000
TOO_LARGE = f"is over the limit of {MAX_BYTES // 1_000_000} MB"

LINE_END = re.compile("\r\n|[\r\n]")

_BYTE_ORDER_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}")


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
    mark: bytes = b""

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

    def encode(self, text: str) -> bytes:
        """Text in this file's encoding, or in marked UTF-8 if that encoding cannot hold it."""
        try:
            return self.mark + text.encode(self.encoding)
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
    return decode(read_bytes(path), path)


def decode(content: bytes, path: str | os.PathLike[str]) -> Source:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. `path` is for messages."""
    mark, encoding = next(
        ((mark, name) for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark)),
        (b"", _unmarked_encoding(content)),
    )
    body = content[len(mark) :]
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        # Damaged UTF-8 also decodes as Windows-1252, but into the wrong letters.
        legacy = None if mark or encoding != "utf-8" or _UTF8_LETTER.search(body) else _windows_text(body)
        if legacy is None:
            before = Source(str(path), body[: error.start].decode(encoding, "replace"))
            cause = f"this is not valid {encoding.upper()} text; save the file as UTF-8"
            raise before.place(len(before.text)).error(cause) from None
        text, encoding = legacy, "cp1252"
    if "\0" in text:
        raise Source(str(path), text).place(text.index("\0")).error("is not a text file: it holds a NUL")
    return Source(str(path), text, encoding, mark)


def _unmarked_encoding(content: bytes) -> str:
    start = content[:8]
    if len(start) == 8 and all(start[::2]) != all(start[1::2]):
        if not any(start[1::2]):
            return "utf-16-le"
        if not any(start[::2]):
            return "utf-16-be"
    return "utf-8"


def _windows_text(content: bytes) -> str | None:
    try:
        return content.decode("cp1252")
    except UnicodeDecodeError:
        return None
