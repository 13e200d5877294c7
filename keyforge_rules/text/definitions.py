"""What a set's own keywords and labels mean, and what can be wrong with their definitions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules._files import bundled
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS
from keyforge_rules.text.labels import POINTERS, renumbered
from keyforge_rules.text.trees import changed, rewritten
from keyforge_rules.text.vocabulary import Definition, Vocabulary, keyword_id
from keyforge_rules.text.words.lexicon import takes_value
from keyforge_rules.text.words.tokens import tokens_of

Meanings = Mapping[str, tuple[fx.Ability, ...]]
"""The abilities that each custom keyword stands for, by its id."""

_NAME = re.compile(r"[^\W\d_]{2,20}(?:[ -][^\W\d_]{1,20}){0,3}")
_DEEPEST, _MOST_NODES = 5, 1000
_LABELS_APART = 1 << 60  # beyond any label that words or passes give
_AFTER_A_TRIGGER = (", draw a card.", ", this creature gains taunt.")


class DefinitionError(Exception):
    """A definition cannot be used. The message says which, and why."""

    def __init__(self, definition: Definition, why: str) -> None:
        super().__init__(f'The {definition.kind} "{definition.name[:60]}" {why}')
        self.definition = definition


def problem_with(definition: Definition, vocabulary: Vocabulary) -> str | None:
    """Why the definition cannot be used beside the others of the vocabulary, if it cannot."""
    try:
        _check_name(definition)
        used = (vocabulary | Vocabulary(definitions=(definition,))).narrowed(definition.name)
        meanings_in(
            replace(used, definitions=(definition, *used.definitions))
        )  # its own fault is found first
    except DefinitionError as error:
        uses = f'The {definition.kind} "{definition.name}" uses one that is faulty. '
        return str(error) if error.definition == definition else f"{uses}{error}"
    return None


@lru_cache(maxsize=256)
def meanings_in(vocabulary: Vocabulary) -> Meanings:
    """The meaning of each keyword that the vocabulary defines. Raises `DefinitionError`, for a label too."""
    keywords = {keyword_id(one.name): one for one in vocabulary.definitions if one.kind == "keyword"}
    meanings: dict[str, tuple[fx.Ability, ...]] = {}

    def settle(name: str, within: tuple[str, ...]) -> None:
        if name in within:
            circle = " gives ".join(keywords[one].name for one in (*within[within.index(name) :], name))
            raise DefinitionError(keywords[name], f"is circular: {circle}.")
        if len(within) >= _DEEPEST:
            raise DefinitionError(keywords[within[0]], f"has keywords within keywords, over {_DEEPEST} deep.")
        if name not in meanings:
            abilities = _read(keywords[name], keywords[name].text, vocabulary)
            for inner in _custom_keywords_in(abilities):
                settle(inner, (*within, name))
            meanings[name] = tuple(with_meanings(ability, meanings) for ability in abilities)
            if sum(1 for ability in meanings[name] for _ in ability.walk()) > _MOST_NODES:
                raise DefinitionError(keywords[name], "is too long, with the keywords that it gives.")

    for definition in vocabulary.definitions:
        _check_name(definition)
    for definition in vocabulary.definitions:
        if definition.kind == "label":
            _check_trigger(definition, vocabulary)
        else:
            settle(keyword_id(definition.name), ())
    return meanings


def with_meanings(ability: fx.Ability, meanings: Meanings) -> fx.Ability:
    """The ability, with each custom keyword in it holding its meaning. Its labels then need renumbering."""
    offsets = count(_LABELS_APART, _LABELS_APART)

    def explained(node: Any) -> Any:
        if type(node) is not fx.Keyword or node.name not in meanings:
            return node
        return changed(node, abilities=tuple(_relabelled(one, next(offsets)) for one in meanings[node.name]))

    result: fx.Ability = rewritten(ability, explained)
    return result


def _relabelled(ability: fx.Ability, offset: int) -> fx.Ability:
    def moved(node: Any) -> Any:
        node = changed(node, of=node.of + offset) if type(node) in POINTERS else node
        return node if node.label is None else changed(node, label=node.label + offset)

    result: fx.Ability = rewritten(renumbered(ability), moved)
    return result


def _custom_keywords_in(abilities: Iterable[fx.Ability]) -> list[str]:
    nodes = (node for ability in abilities for node in ability.walk())
    return [
        node.name for node in nodes if isinstance(node, fx.Keyword) and node.name not in OFFICIAL_KEYWORDS
    ]


@cache
def _reserved_words() -> frozenset[str]:
    lines = (bundled("grammar") / "reserved.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _check_name(definition: Definition) -> None:
    if not _NAME.fullmatch(definition.name):
        raise DefinitionError(definition, "needs a name of one to four words, of letters alone.")
    if all(token.word in _reserved_words() for token in tokens_of(definition.name)):
        raise DefinitionError(definition, "shadows an official word of the game. Give it another name.")


def _check_trigger(label: Definition, vocabulary: Vocabulary) -> None:
    if re.search("[.:]", trigger_of(label.text)):
        raise DefinitionError(label, 'cannot be read: a trigger is one clause, such as "After you reap".')
    try:
        _read(label, trigger_of(label.text) + _AFTER_A_TRIGGER[0], vocabulary)
    except DefinitionError as error:
        try:
            _read(label, trigger_of(label.text) + _AFTER_A_TRIGGER[1], vocabulary)
        except DefinitionError:
            raise error from None


def trigger_of(text: str) -> str:
    """The words that a label with this text stands for: the same, without closing punctuation."""
    return text.strip().rstrip(",:. ")


def _read(definition: Definition, text: str, vocabulary: Vocabulary) -> tuple[fx.Ability, ...]:
    from keyforge_rules.text.reader import read_definition  # the reader needs this module in its turn

    has_x = definition.kind == "keyword" and takes_value(definition)
    reading = read_definition(text, vocabulary, x=fx.KeywordValue() if has_x else None)
    if not reading.ok:
        raise DefinitionError(definition, f"cannot be read: {reading.diagnostics[0].message}")
    if not reading.abilities:
        raise DefinitionError(definition, "cannot be read: its text gives no ability.")
    return reading.abilities
