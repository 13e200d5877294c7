"""A set's own keywords and labels, as files list them under `keywords` and `labels`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.documents import Document
from keyforge_rules.documents.document import shown
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS
from keyforge_rules.text import cache as disk
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.vocabulary import Definition, DefinitionKind, Vocabulary, cache_key, keyword_id

MOST_DEFINITIONS = 100
# For each key of a file: the kind that it lists, the key of an entry's text, and an example.
_LISTS: dict[str, tuple[DefinitionKind, str, str]] = {
    "keywords": ("keyword", "text", '{name: Echo, text: "After Reap: Draw X cards."}'),
    "labels": ("label", "trigger", '{name: Encore, trigger: "After you play an action card"}'),
}
KEYS = tuple(_LISTS)


def definition_problems(definitions: Iterable[Definition]) -> dict[Definition, str]:
    """What is wrong with each definition that is circular, cannot be read, or shadows another word.

    >>> definition_problems([Definition("keyword", "Echo", "After Reap: Draw X cards.")])
    {}
    """
    return _problems(tuple(definitions), Vocabulary())


def definitions_to_data(definitions: Iterable[Definition]) -> dict[str, list[dict[str, str]]]:
    """The `keywords` and `labels` of a card, deck or scenario file. A key with no entries is left out."""
    listed = tuple(definitions)
    data = {
        key: [{"name": one.name, text_key: one.text} for one in listed if one.kind == kind]
        for key, (kind, text_key, _) in _LISTS.items()
    }
    return {key: entries for key, entries in data.items() if entries}


def definitions_used_by(cards: Iterable[Card]) -> tuple[Definition, ...]:
    """The definitions that the cards' texts rely on, each once."""
    return tuple(dict.fromkeys(one for card in cards for one in card.vocabulary.definitions))


def keywords_known_to(cards: Iterable[Card]) -> set[str]:
    """The official keywords, and the cards' own, as the AST names them."""
    own = (one for one in definitions_used_by(cards) if one.kind == "keyword")
    return {*OFFICIAL_KEYWORDS, *(keyword_id(one.name) for one in own)}


def definitions_schema() -> dict[str, dict[str, Any]]:
    """The JSON Schema of each of the two keys."""
    return {
        key: {
            "type": "array",
            "description": f"The set's own {key}, such as {example}.",
            "maxItems": MOST_DEFINITIONS,
            "items": {
                "type": "object",
                "properties": {field: {"type": "string"} for field in ("name", text_key, "notes")},
                "required": ["name", text_key],
                "additionalProperties": False,
            },
        }
        for key, (_, text_key, example) in _LISTS.items()
    }


def read_definitions(
    document: Document, vocabulary: Vocabulary, at: tuple[str | int, ...] = ()
) -> tuple[Definition, ...]:
    """The definitions in the mapping `at` that place, whose text may use these other words.

    Raises `FileError` at the first that is faulty.
    """
    data = document.data
    for step in at:
        data = data[step]
    places: list[tuple[Definition, tuple[str | int, ...]]] = []
    for key, (_, _, example) in _LISTS.items():
        entries = data.get(key) or []
        if not isinstance(entries, list) or len(entries) > MOST_DEFINITIONS:
            message = f"`{key}` must be a list of at most {MOST_DEFINITIONS} entries such as {example}"
            raise document.error(message, *at, key)
        places += (
            (_entry(document, entry, key, (*at, key, n)), (*at, key, n)) for n, entry in enumerate(entries)
        )
    definitions = tuple(definition for definition, _ in places)
    problems = _problems(definitions, vocabulary) if definitions else {}
    for definition, place in places:
        if problem := problems.get(definition):
            raise document.error(problem[0].lower() + problem[1:], *place)
    return definitions


def _entry(document: Document, entry: object, key: str, place: tuple[str | int, ...]) -> Definition:
    kind, text_key, example = _LISTS[key]
    fields = entry if isinstance(entry, dict) else {}
    for field in fields.keys() - {"name", text_key, "notes"}:
        hint = did_you_mean(field, ("name", text_key)) or f"; a {kind} is written as {example}"
        raise document.key_place(*place, field).error(f"unknown key {shown(field)}{hint}")
    name, text = fields.get("name"), fields.get(text_key)
    if not (isinstance(name, str) and isinstance(text, str)):
        raise document.error(f"a {kind} needs a `name` and a `{text_key}`, as in {example}", *place)
    return Definition(kind, names.tidy(name), text.strip())


def _problems(definitions: tuple[Definition, ...], others: Vocabulary) -> dict[Definition, str]:
    """The answer is kept on disk, so that loading a set does not always have to start the parser."""
    texts = "\n".join(one.text for one in definitions)
    vocabulary = others.narrowed(texts) | Vocabulary(definitions=definitions)
    entry = f"definitions/{disk.digest(disk.language_version(), repr(definitions), cache_key(vocabulary))}"
    if (found := disk.load(entry)) is None:
        from keyforge_rules.text.definitions import problem_with

        keys = [names.search_key(one.name) for one in definitions]
        found = [
            f'The name "{one.name}" is defined twice.'
            if key in keys[:place]
            else problem_with(one, vocabulary)
            for place, (one, key) in enumerate(zip(definitions, keys, strict=True))
        ]
        disk.store(entry, found)
    return {one: problem for one, problem in zip(definitions, found, strict=True) if problem}
