"""YAML as plain JSON-like data, with the place of every value.

Keys are strings. Only `true`, `false`, `null` and decimal numbers are anything but words, so `no`, `on`,
`007` and dates stay as typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import yaml

from keyforge_rules.documents.source import Source
from keyforge_rules.documents.spans import Key, Span
from keyforge_rules.errors import FileError

MAX_DEPTH = 100
MAX_REPEATED = 1_000_000
"""How many values and characters a file's aliases may stand for."""

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,29})")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,29})\.[0-9]{1,30}")
_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*\s*)*")
_FORBIDDEN = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_NO_BREAK_SPACE = re.compile(r"^[ -]*(\w+:)?\xa0", re.MULTILINE)  # where YAML needs a plain one
_HINTS = {
    "nesting depth": f"keep within the limit of {MAX_DEPTH} levels",
    "mapping values are not allowed": 'put text that has ": " in it inside quotes, or check the indentation',
    "tab character": "indent with spaces",
    "cannot start any token": "indent with spaces, and put text that starts with a symbol inside quotes",
    "alphabetic or numeric": 'put text that starts with "*" or "&" inside quotes',
}


@dataclass(slots=True)
class _Node:
    value: Any
    span: Span
    size: int = 1
    depth: int = 0


def parse_yaml(source: Source) -> tuple[Any, Span]:
    """The data, and the span of all of it."""
    if forbidden := _FORBIDDEN.search(source.text):
        cause = f"YAML does not allow the character U+{ord(forbidden.group()):04X}"
        raise source.place(forbidden.start()).error(cause)
    try:
        root = _Builder(source).document()
    except yaml.MarkedYAMLError as error:
        if odd := _NO_BREAK_SPACE.search(
            source.text, 0, error.problem_mark.index if error.problem_mark else 0
        ):
            cause = "not valid YAML: this is a no-break space, as web pages have; type a plain space"
            raise source.place(odd.end() - 1).error(cause) from None
        problem = error.problem or "unreadable"
        hint = next((f"; {hint}" for sign, hint in _HINTS.items() if sign in problem), "")
        unfinished = "end of stream" in problem and error.context_mark
        mark = error.context_mark if unfinished else error.problem_mark
        raise source.place(mark.index if mark else 0).error(f"not valid YAML: {problem}{hint}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise FileError(source.path, f"not valid YAML: {error}") from None
    return root.value, root.span


class _Builder:
    def __init__(self, source: Source) -> None:
        self._source = source
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._events: Iterator[Any] = yaml.parse(source.text, loader)
        self._anchors: dict[str, _Node] = {}
        self._repeated = 0

    def document(self) -> _Node:
        root = _Node(None, Span(0, 0))
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), 0)
                if root.value is None:
                    root = node
                elif node.value is not None:
                    raise self._error(event, "a second YAML document starts here; a file holds one")
        return root

    def _node(self, event: Any, depth: int) -> _Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._error(event, f"the tag {event.tag} is not allowed")
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        else:
            self._check_depth(event, depth + 1)
            node = self._collection(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, event: Any, depth: int) -> _Node:
        node = self._anchors.get(event.anchor)
        if node is None:
            cause = f'nothing above is marked &{event.anchor}; put text that starts with "*" inside quotes'
            raise self._error(event, cause)
        self._repeated += node.size
        if self._repeated > MAX_REPEATED:
            raise self._error(event, f"aliases repeat more than the limit of {MAX_REPEATED:,} characters")
        self._check_depth(event, depth + node.depth)
        return replace(node, span=replace(node.span))

    def _scalar(self, event: Any) -> _Node:
        start, end = event.start_mark.index, event.end_mark.index
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(self._source.text, start, end)):
            start = properties.end()
        value = event.value if event.style or event.tag else _plain_value(event.value)
        return _Node(value, Span(start, end, event.style or "", start), 1 + len(event.value))

    def _collection(self, opening: Any, depth: int) -> _Node:
        is_mapping = isinstance(opening, yaml.MappingStartEvent)
        members: dict[Key, _Node] = {}
        for event in self._events:
            end = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                break
            if not is_mapping:
                members[len(members)] = self._node(event, depth)
                continue
            key_start = event.start_mark.index
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be a word; put text that has brackets inside quotes")
            if event.value in members:
                raise self._error(event, f'the key "{event.value}" is given twice')
            members[event.value] = member = self._node(next(self._events), depth)
            member.span.key_start = key_start
        values = {key: member.value for key, member in members.items()}
        parts = {key: member.span for key, member in members.items()}
        if "<<" in members:
            self._merge(values, parts)
        start = opening.start_mark.index
        return _Node(
            values if is_mapping else list(values.values()),
            Span(start, end, "", start, parts),
            1 + sum(member.size for member in members.values()),
            1 + max((member.depth for member in members.values()), default=0),
        )

    def _merge(self, values: dict[Key, Any], parts: dict[Key, Span]) -> None:
        merged, span = values.pop("<<"), parts.pop("<<")
        several = isinstance(merged, list)
        for index, mapping in enumerate(merged if several else [merged]):
            if not isinstance(mapping, dict):
                raise self._source.place(span.key_start).error("<< merges mappings only")
            for key, value in mapping.items():
                values.setdefault(key, value)
                parts.setdefault(key, (span.parts[index] if several else span).parts[key])

    def _check_depth(self, event: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._error(event, f"this is nested deeper than the limit of {MAX_DEPTH} levels")

    def _error(self, event: Any, cause: str) -> FileError:
        return self._source.place(event.start_mark.index).error(cause)


def _plain_value(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text
