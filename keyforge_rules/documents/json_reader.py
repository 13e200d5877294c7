"""JSON, with the places of its values worked out only when one is asked for."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json, to_json

from keyforge_rules.documents.source import Source
from keyforge_rules.documents.spans import Key, Span
from keyforge_rules.errors import FileError

_GAP = re.compile(r"[\s,:]*")
_SPACED_KEY_END = re.compile(r'"\s+:')
_ERROR = re.compile(r"(.*) at line (\d+) column (\d+)")
_CAUSES = {
    "EOF": "the file ends too soon",
    "recursion": "it is nested deeper than the limit of 200 levels",
    "control": "a line break or tab inside quotes must be written \\n or \\t",
}
_DECODER = json.JSONDecoder()


def parse_json(source: Source) -> tuple[Any, Span]:
    """The data, and the span of all of it."""
    text = source.text
    try:
        data = from_json(text.encode(errors="replace"), allow_inf_nan=False)
    except ValueError as error:
        raise _explained(source, str(error)) from None
    root = _JsonSpan(source, len(text) - len(text.lstrip()), len(text))
    # A repeated key is lost in the data. Counting keys is far quicker than visiting each.
    if text.count('":') != to_json(data).count(b'":') or _SPACED_KEY_END.search(text):
        pending: list[Span] = [root]
        while pending:
            pending.extend(pending.pop().children().values())
    return data, root


class _JsonSpan(Span):
    __slots__ = ("_source",)

    def __init__(self, source: Source, start: int, end: int, key_start: int | None = None) -> None:
        style = '"' if source.text[start] == '"' else ""
        super().__init__(start, end, style, start if key_start is None else key_start)
        self._source = source

    def children(self) -> Mapping[Key, Span]:
        text = self._source.text
        if self.parts or text[self.start] not in "[{":
            return self.parts
        parts: dict[Key, Span] = {}
        at = _skip_gap(text, self.start + 1)
        while text[at] not in "]}":
            key: Key = len(parts)
            key_start = at
            if text[self.start] == "{":
                key, at = _DECODER.raw_decode(text, at)
                at = _skip_gap(text, at)
                if key in parts:
                    raise self._source.place(key_start).error(f'the key "{key}" is given twice')
            end = _DECODER.raw_decode(text, at)[1]
            parts[key] = _JsonSpan(self._source, at, end, key_start)
            at = _skip_gap(text, end)
        self.parts = parts
        return parts


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _explained(source: Source, message: str) -> FileError:
    found = _ERROR.match(message)
    if not found:
        return FileError(source.path, f"not valid JSON: {message}")
    cause = _CAUSES.get(found[1].split()[0], found[1])
    line = int(found[2])
    column = len(source.line(line).encode(errors="replace")[: int(found[3])].decode(errors="ignore"))
    if source.line(line)[max(column, 1) - 1 :].startswith(("//", "/*", "#")):
        cause = "it allows no comments"
    return FileError(source.path, f"not valid JSON: {cause}", line, max(column, 1))
