"""Reading files of recordings: one JSON object a line, gzipped or not."""

from __future__ import annotations

import gzip
import io
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from keyforge_rules.documents.source import LINE_END, MAX_BYTES, TOO_LARGE, decode, read_bytes
from keyforge_rules.errors import FileError, PositionError

Flat = dict[str, Any]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class Copy(_Part):
    id: str
    house: str = ""
    icons: list[str] = []


class Player(_Part):
    houses: list[str] = []
    token: Copy | None = None
    prophecies: list[str] = []


class Hint(_Part):
    card: str | None = None
    of: list[str] | None = None
    source: str | None = None
    option: str | int | None = None
    name: str | None = None
    next: str | None = None


class Move(_Part):
    do: str
    card: str | None = None
    house: str | None = None


class Step(_Part):
    edit: Flat | None = None
    move: Move | None = None
    choices: list[Hint] = []
    after: Flat = {}


class Recording(_Part):
    id: str
    about: str | None = None
    players: dict[str, Player]
    cards: dict[str, Copy]
    first_turn: bool = False
    start: Flat
    steps: list[Step] = []


class Line(NamedTuple):
    """One recording, not yet checked: a fault in it fails it alone."""

    id: str
    file: str
    text: str

    def read(self) -> Recording:
        try:
            return Recording.model_validate_json(self.text)
        except ValidationError as error:
            first = error.errors()[0]
            raise PositionError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None


def read_lines(paths: Iterable[Path]) -> Iterator[Line]:
    """The recordings in some files, and in all the `.jsonl` and `.jsonl.gz` files under some folders."""
    for path in paths:
        if not os.path.isdir(path):
            yield from _read_file(path)
            continue
        files = sorted([*path.rglob("*.jsonl"), *path.rglob("*.jsonl.gz")])
        if not files:
            raise FileError(path, "holds no recordings (*.jsonl or *.jsonl.gz)")
        for file in files:
            yield from _read_file(file)


def _read_file(path: Path) -> Iterator[Line]:
    lines = LINE_END.split(_text_of(path))
    if not any(line.strip() for line in lines):
        raise FileError(path, "holds no recordings")
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
        except json.JSONDecodeError as error:
            cause = f"is not JSON: {error.msg} (a recording is one object, on one line)"
            raise FileError(path, cause, number, error.colno) from None
        except (RecursionError, ValueError):
            raise FileError(path, "holds a value that is too deep or too long", number) from None
        if not isinstance(data, dict) or not isinstance(data.get("id"), str):
            raise FileError(path, 'is not a recording: an object with an "id"', number)
        yield Line(data["id"], str(path), line)


def _text_of(path: Path) -> str:
    content = read_bytes(path)
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise FileError(path, "is a damaged or cut-short gzip file") from None
        if len(content) > MAX_BYTES:
            raise FileError(path, f"{TOO_LARGE} when unpacked")
    return decode(content, path).text
