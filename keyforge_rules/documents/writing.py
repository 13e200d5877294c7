"""Writing values so that our readers, and any other YAML reader, get them back unchanged."""

from __future__ import annotations

import json
import re

_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_PLAIN = re.compile(r"[^\W\d_][\w/-]*(?: [\w-]+)*")
_NOT_WORDS = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})


def quoted(text: str, *, ascii_only: bool = False) -> str:
    """A string on one line that is both JSON and YAML."""
    written = json.dumps(text, ensure_ascii=ascii_only)
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found.group()):04x}", written)


def in_flow_style(value: object) -> str:
    """JSON-like data as one line of YAML."""
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{in_flow_style(key)}: {in_flow_style(each)}" for key, each in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(in_flow_style, value)) + "]"
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) and value.lower() not in _NOT_WORDS else quoted(value)
    return json.dumps(value)


def needs_no_escapes(text: str) -> bool:
    """Whether a YAML block or single quotes, which have no escapes, can hold the text."""
    unwritable = re.search(r"[\0-\t\v-\x1f]", text) or _NEEDS_ESCAPE.search(text)
    return bool(text) and text == text.strip() and not unwritable
