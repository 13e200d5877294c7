"""Where a value is written in its source, down to each character of a quoted string."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

Key = str | int

CSV_QUOTED = '""'
"""The style of a quoted table cell. The others are YAML's: `"`, `'`, `|`, `>`, and none."""

_CHARACTER = {
    '"': re.compile(
        r"\\u[dD][89abAB]\w\w\\u\w{4}|\\(?:x(\w\w)|u(\w{4})|U(\w{8}))|\\.|.",
        re.DOTALL,
    ),
    "'": re.compile("''|.", re.DOTALL),
    CSV_QUOTED: re.compile('""|.', re.DOTALL),
}
_ANY_CHARACTER = re.compile(".", re.DOTALL)
_ESCAPED_SPACE = re.compile(r"\\[ntrvfN_LP\s]")
_BLOCK_HEADER = re.compile(r"[^\r\n]*")


@dataclass(slots=True, eq=False)
class Span:
    """A value's extent. `key_start` is where its key is written, or its own start if it has none."""

    start: int
    end: int
    style: str = ""
    key_start: int = 0
    parts: Mapping[Key, Span] = field(default_factory=dict)

    def children(self) -> Mapping[Key, Span]:
        """The spans of the values inside this one."""
        return self.parts

    def offset_of(self, source: str, value: str, offset: int) -> int:
        """Where `value[offset]` was typed. White space, which folds and is trimmed, is not counted."""
        visible = self._visible_characters(source)
        end = self.start
        for _ in "".join(value[:offset].split()):
            _, end = next(visible, (end, end))
        return next(visible, (end, end))[0] if value[offset : offset + 1].strip() else end

    def _visible_characters(self, source: str) -> Iterator[tuple[int, int]]:
        start, end = self.start, self.end
        if self.style in _CHARACTER:
            start, end = start + 1, end - 1
        elif self.style and (header := _BLOCK_HEADER.match(source, start)):
            start = header.end()
        for found in _CHARACTER.get(self.style, _ANY_CHARACTER).finditer(source, start, end):
            written = chr(int(found[found.lastindex], 16)) if found.lastindex else found.group()
            if not (written.isspace() or _ESCAPED_SPACE.match(written)):
                yield found.span()
