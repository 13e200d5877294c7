"""Abilities as versioned JSON, and the JSON Schema of that."""

from __future__ import annotations

import json
import types
import typing
from collections.abc import Iterable
from typing import Any, Literal

from pydantic import ValidationError

from keyforge_rules.effects.base import KINDS, Ability, Node
from keyforge_rules.errors import FileError

FORMAT = "keyforge-rules/abilities"
VERSION = 2
"""Version 2 adds kinds of node and optional fields, so a file of version 1 reads as it stands."""


def to_json(abilities: Iterable[Ability], *, indent: int | None = None) -> str:
    """The abilities as a JSON document that every later release reads."""
    document = {"format": FORMAT, "version": VERSION, "abilities": [one.to_data() for one in abilities]}
    return json.dumps(document, indent=indent)


def from_json(text: str | bytes, *, source: str = "<abilities>") -> tuple[Ability, ...]:
    """The abilities that `to_json` wrote. A `FileError` names `source` and what is wrong."""
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise FileError(source, f'is not a document of the format "{FORMAT}"')
        version, abilities = document.get("version"), document.get("abilities")
        if type(version) is not int or version < 1 or not isinstance(abilities, list):
            raise FileError(source, 'needs a "version" number and a list of "abilities"')
        if version > VERSION:
            raise FileError(source, f"is of version {version}, newer than this release reads ({VERSION})")
        return tuple(Ability.model_validate(data) for data in abilities)
    except json.JSONDecodeError as error:
        raise FileError(source, f"is not JSON: {error.msg}", error.lineno, error.colno) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise FileError(source, f"{'.'.join(map(str, first['loc'])) or 'ability'}: {first['msg']}") from None
    except (RecursionError, ValueError):
        raise FileError(source, "is nested too deeply, or is not text") from None


def json_schema() -> dict[str, Any]:
    """The JSON Schema of what `to_json` writes."""
    definitions: dict[str, Any] = {}

    def refer(node: type[Node]) -> dict[str, Any]:
        if node.__name__ not in definitions:
            definitions[node.__name__] = {}
            definitions[node.__name__] = describe(node) if node.kind else family(node)
        return {"$ref": f"#/$defs/{node.__name__}"}

    def family(node: type[Node]) -> dict[str, Any]:
        members = {kind: member for kind, member in sorted(KINDS.items()) if issubclass(member, node)}
        return {
            "type": "object",
            "required": ["kind"],
            "properties": {"kind": {"enum": list(members)}},
            "allOf": [
                {"if": {"properties": {"kind": {"const": kind}}}, "then": refer(member)}
                for kind, member in members.items()
            ],
        }

    def describe(node: type[Node]) -> dict[str, Any]:
        fields = node.model_fields
        return {
            "description": (node.__doc__ or "").split("\n")[0],
            "type": "object",
            "properties": {"kind": {"const": node.kind}} | {n: of(f.annotation) for n, f in fields.items()},
            "required": ["kind", *(name for name, field in fields.items() if field.is_required())],
            "additionalProperties": False,
        }

    def of(annotation: Any) -> dict[str, Any]:
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is tuple:
            return {"type": "array", "items": of(arguments[0])}
        if origin in (types.UnionType, typing.Union):
            return {"anyOf": [of(argument) for argument in arguments]}
        if issubclass(annotation, Node):
            return refer(annotation)
        return {"type": {str: "string", int: "integer", bool: "boolean", type(None): "null"}[annotation]}

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "properties": {
            "format": {"const": FORMAT},
            "version": {"type": "integer", "minimum": 1, "maximum": VERSION},
            "abilities": {"type": "array", "items": refer(Ability)},
        },
        "required": ["format", "version", "abilities"],
        "$defs": definitions,
    }
