"""What a reader can be given in place of a path: bytes, a stream, or data that is already parsed."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import IO, Any

from pydantic_core import PydanticSerializationError, to_json

from keyforge_rules.documents.source import MAX_BYTES, TOO_LARGE, read_bytes
from keyforge_rules.errors import FileError

Input = str | os.PathLike[str] | bytes | bytearray | Mapping[str, Any] | list[Any] | IO[bytes] | IO[str]
"""A file, or its content. A `str` is always a path; nothing else is ever taken for one."""


def content_of(given: Input) -> tuple[bytes, str]:
    """The input's bytes, and a name to call it by in messages."""
    if isinstance(given, str | os.PathLike):
        return read_bytes(given), os.fspath(given)
    if isinstance(given, bytes | bytearray | memoryview):
        content, name = bytes(given), "<bytes>"
    elif isinstance(given, Mapping | list):
        content, name = _as_json(given), "<data>"
    elif hasattr(given, "read"):
        name = own if isinstance(own := getattr(given, "name", None), str) and own else "<stream>"
        content = _drained(given, name)
    else:
        raise TypeError(f"expected a path, bytes, a stream, a dict or a list, not {type(given).__name__}")
    if len(content) > MAX_BYTES:
        raise FileError(name, TOO_LARGE)
    return content, name


def _as_json(data: Mapping[str, Any] | list[Any]) -> bytes:
    """Laid out as `json.dumps(data, indent=1)` does it, which is what a message's line then refers to."""
    try:
        return to_json(dict(data) if isinstance(data, Mapping) else data, indent=1, inf_nan_mode="null")
    except (PydanticSerializationError, ValueError) as error:
        raise FileError("<data>", f"this is not JSON data: {error}") from None


def _drained(stream: IO[bytes] | IO[str], name: str) -> bytes:
    """All that the stream has, or just over the limit. A socket gives it in pieces."""
    content = bytearray()
    try:
        while len(content) <= MAX_BYTES and (piece := stream.read(1 << 20)):
            content += piece.encode(errors="replace") if isinstance(piece, str) else piece
    except (OSError, ValueError) as error:
        raise FileError(name, f"cannot be read: {error}") from None
    return bytes(content)
