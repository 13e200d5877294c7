"""A JSON or YAML file: its data, and the place of everything in it."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from keyforge_rules.documents.json_reader import parse_json
from keyforge_rules.documents.source import Place, Source, read_source
from keyforge_rules.documents.spans import Key, Span
from keyforge_rules.errors import FileError

Model = TypeVar("Model", bound=BaseModel)
Syntax = Literal["json", "yaml"]

_STARTS_AS_JSON = re.compile(r'\s*(\[\s*)*\{\s*["}]')
_FENCE = re.compile(r"\s*(?=```)")
_OUR_YAML = re.compile(r"^(format: *\W?keyforge-rules/|cards:)", re.MULTILINE)
_EXPECTED = {
    "model_type": "a mapping",
    "dict_type": "a mapping",
    "list_type": "a list",
    "tuple_type": "a list",
    "string_type": "text",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
}


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """`data` holds only dicts with string keys, lists, strings, numbers, booleans and None.

    Methods take the keys and indexes that lead to a value, as in `place("cards", 3, "text")`.
    """

    source: Source
    data: Any
    root: Span
    syntax: Syntax

    def span(self, *keys: Key) -> Span:
        """The extent of a value, or of the nearest one around it if it is absent."""
        span = self.root
        for key in keys:
            span = span.children().get(key, span)
        return span

    def place(self, *keys: Key) -> Place:
        """Where a value starts."""
        return self.source.place(self.span(*keys).start)

    def key_place(self, *keys: Key) -> Place:
        """Where a value's key starts."""
        return self.source.place(self.span(*keys).key_start)

    def error(self, cause: str, *keys: Key) -> FileError:
        """An error at a value, to be raised."""
        return self.place(*keys).error(cause)

    def check_format(self, name: str, newest: int, *, required: bool = True) -> int:
        """The file's `version`, once its `format` is seen to be `name` and it is not too new.

        Unless they are `required`, a file may leave both out, and is then of version 1.
        """
        if not isinstance(self.data, dict):
            raise self.error(f"expected a mapping that starts with `format: {name}`")
        found = self.data.get("format", None if required else name)
        if found is None:
            raise self.error(f"`format: {name}` is missing")
        if found != name:
            raise self.error(f"this is a {shown(found)} file, where a {shown(name)} file is needed", "format")
        version = self.data.get("version", None if required else 1)
        if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version):
            version = int(version)
        if isinstance(version, float) and version.is_integer():
            version = int(version)
        if type(version) is not int or version < 1:
            raise self.error(f"`version` must be a whole number, such as {newest}", "version")
        if version > newest:
            cause = f"this file is of version {version}, and this release reads up to version {newest}"
            raise self.error(f"{cause}; upgrade keyforge-rules to open it", "version")
        return version

    def validate(self, model: type[Model], *keys: Key) -> Model:
        """A value as a pydantic model. Its first fault is raised as a `FileError` at the right place."""
        value = self.data
        for key in keys:
            value = value[key]
        try:
            return model.model_validate(value)
        except ValidationError as error:
            faults = error.errors(include_url=False)
        # A misspelt key is both unknown and missing, and the unknown one shows where to look.
        fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
        path = (*keys, *fault["loc"])
        what = next((f"`{key}`" for key in reversed(path) if isinstance(key, str)), "the file")
        if fault["type"] == "extra_forbidden":
            raise self.key_place(*path).error(f"unknown key {what}")
        if fault["type"] == "missing":
            raise self.error(f"{what} is missing", *path)
        if expected := _EXPECTED.get(fault["type"]):
            raise self.error(f"{what}: expected {expected}, not {shown(fault['input'])}", *path)
        raise self.error(f"{what}: {fault['msg'].removeprefix('Value error, ')}", *path)


def read_document(path: str | os.PathLike[str], syntax: Syntax | None = None) -> Document:
    """A JSON or YAML file."""
    return parse_document(read_source(path), syntax)


def parse_document(source: Source, syntax: Syntax | None = None) -> Document:
    """JSON or YAML, told apart by the file's name, else by how it starts."""
    if not source.text or source.text.isspace():
        raise FileError(source.path, "the file is empty")
    if fence := _FENCE.match(source.text):
        raise source.place(fence.end()).error("this is a Markdown code fence; remove the lines with ```")
    syntax = syntax or syntax_of(source) or "yaml"
    if syntax == "json":
        return Document(source, *parse_json(source), syntax)
    from keyforge_rules.documents.yaml_reader import parse_yaml

    return Document(source, *parse_yaml(source), syntax)


def syntax_of(source: Source) -> Syntax | None:
    """JSON or YAML, if the file's name or start shows which."""
    suffix = os.path.splitext(source.path)[1].lower()
    if suffix in (".yaml", ".yml"):
        return "yaml"
    return "json" if suffix == ".json" or _STARTS_AS_JSON.match(source.text[:200]) else None


def is_document(source: Source) -> bool:
    """Whether the text is JSON or YAML, rather than a table or a typed list."""
    if source.path.lower().endswith((".csv", ".tsv")):
        return False
    return bool(syntax_of(source) or _OUR_YAML.search(source.text))


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a mapping"
    if not isinstance(value, str):
        return "nothing" if value is None else str(value).lower()[:60]
    return f'"{value[:60]}..."' if len(value) > 60 else f'"{value}"'
