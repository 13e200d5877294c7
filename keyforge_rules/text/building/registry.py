"""How an alternative of the grammar becomes a value. Its alias, or else its rule's name, decides:

| Name | Value |
|---|---|
| a function marked `@builds` | what that returns, given the parts in order, and None for an absent `[part]` |
| `as_left_flank` | the string "left flank" |
| `does_raise_tide` | an `Event` of that act, done by a player: parts fill its fields as below |
| `gets_destroy` | the same, for an event that happens to the sentence's subject |
| a kind of node, as `deal_damage` | that node: each part fills the first free field that it fits |
| a rule that starts with `_`, or a repetition | its parts, spliced into the rule around it |
| any other | its one part; a tuple of several; or with none, its own words as a string |

A word that the builder cannot tell from its parts is *marked* (see `parsing/marking.py`). The mark goes up
with the phrase until a builder takes it, with `Phrase.take`. If none does, the sentence is refused.
"""

from __future__ import annotations

import types
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypeVar

from keyforge_rules.effects import (
    Ability,
    Amount,
    Cards,
    Condition,
    Effect,
    Event,
    Filter,
    Node,
    Player,
    PlayerVerb,
    Values,
    Zone,
)
from keyforge_rules.effects.base import KINDS
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import label_for
from keyforge_rules.text.parsing.productions import Production, is_terminal
from keyforge_rules.text.trees import changed
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.synonyms import word_list

N = TypeVar("N", bound=Node)
T = TypeVar("T")
Builder = TypeVar("Builder", bound=Callable[..., object])

BUILDERS: dict[str, Callable[..., object]] = {}
_FIRST_LAYERS: dict[str, int] = {}
_LAYERS_EACH = 64
_FLAG = frozenset((bool,))
_NODES = KINDS | {
    node.kind: node for node in vars(drafts).values() if isinstance(node, type) and issubclass(node, Node)
}
_COMPLETE_PHRASES = frozenset(("nominal", "cards", "value", "condition", "event", "clause", "statement"))
_MENTIONED = frozenset((Cards, Player, Values, Zone, Event, PlayerVerb, drafts.Referring))
_NOT_MENTIONED = frozenset((drafts.Subject, drafts.Someone, drafts.Doer, drafts.LastTurn))

# With these built first, pydantic reuses their schemas in that of every node that has such a field.
for _family in (Cards, Player, Filter, Values, Amount, Condition, Effect, Ability):
    _family.model_rebuild()


class MisfitError(Exception):
    """Raised by a builder: these parts do not go together, so this reading is none. It may give the cause."""


class Mark(NamedTuple):
    """A word that no builder has used yet. Its `feature` is what it tells, as "your" tells an "owner".

    It is `stranded` once the phrase that it belongs to is complete without it.
    """

    text: str
    place: int
    feature: str | None
    stranded: bool = False

    @staticmethod
    def of(text: str, place: int) -> Mark:
        """The mark for the word at that place in its sentence."""
        return Mark(text, place, word_list().features.get(text))


@dataclass(slots=True)
class Phrase:
    """The words that an alternative matched. A builder gets it by asking for the keyword `at`."""

    sentence: Sequence[Word]
    start: int
    end: int
    marks: tuple[Mark, ...] = ()
    layer: int = 0  # each builder has layers of its own, since several may span the same words

    @property
    def words(self) -> list[str]:
        """The words, in their one spelling."""
        return [word.text for word in self.sentence[self.start : self.end]]

    def take(self, feature: str) -> list[str]:
        """The phrase's unused words that tell this feature. The builder that takes them answers for them."""
        taken = [mark for mark in self.marks if mark.feature == feature and not mark.stranded]
        self.marks = tuple(mark for mark in self.marks if mark not in taken)
        return [mark.text for mark in taken]

    def new_label(self) -> int:
        """A label for a node inside the one that the builder returns."""
        self.layer += 1
        return label_for(self.start, self.end, self.layer)

    def mark(self, node: N) -> N:
        """The node with a new label."""
        return changed(node, label=self.new_label())


class _Spliced(tuple[object, ...]):
    __slots__ = ()


def builds(function: Builder) -> Builder:
    """Make the function the builder for the alternatives that bear its name."""
    assert function.__name__ not in BUILDERS, function.__name__
    BUILDERS[function.__name__] = function
    _FIRST_LAYERS[function.__name__] = len(BUILDERS) * _LAYERS_EACH
    return function


def require(fits: object, *cause: str) -> None:
    """Give up this reading unless the parts fit. A `cause` is shown if the sentence has no other reading."""
    if not fits:
        raise MisfitError(*cause)


def first(kind: type[T], parts: Sequence[object]) -> T:
    """The first of the parts that is of this type: for alternatives that give their parts in any order."""
    for part in parts:
        if isinstance(part, kind):
            return part
    raise MisfitError


def build(production: Production, parts: Sequence[object], at: Phrase) -> Any:
    """The value of one alternative. What later words could refer to is labelled with its place."""
    arguments = parts
    if len(parts) < len(production.gaps) or _Spliced in map(type, parts):
        given, arguments = iter(parts), []
        for absent in production.gaps:
            part = None if absent else next(given)
            arguments += part if type(part) is _Spliced else (part,)
    builder, wants_phrase = _builder(production)
    at.layer = _FIRST_LAYERS.get(production.builder, 0)
    value: Any = builder(*arguments, at=at) if wants_phrase else builder(*arguments)
    if at.marks and production.rule in _COMPLETE_PHRASES:
        at.marks = tuple(mark._replace(stranded=True) for mark in at.marks)
    kind: type = type(value)
    if _is_mentioned(kind) and value.label is None:
        return changed(value, label=label_for(at.start, at.end))
    return value


@cache
def passes_on(production: Production) -> bool:
    """Whether the alternative is just another rule's phrase, as in `cards: group`, and builds nothing."""
    own_name = production.builder == production.name and production.builder not in BUILDERS
    names = (production.rule, *production.symbols)
    one_phrase = len(names) == 2 and production.gaps == (False,) and not is_terminal(names[1])
    return own_name and one_phrase and not any(name.startswith(("_", "does_", "gets_")) for name in names)


@cache
def _is_mentioned(kind: type) -> bool:
    return kind not in _NOT_MENTIONED and not _MENTIONED.isdisjoint(kind.__mro__)


@cache
def _builder(production: Production) -> tuple[Callable[..., object], bool]:
    name = production.builder
    prefix, _, rest = name.partition("_")
    words = rest.replace("_", " ")
    if name in BUILDERS:
        return BUILDERS[name], "at" in BUILDERS[name].__annotations__
    if name.startswith("_"):
        return lambda *parts: _Spliced(parts), False
    if prefix == "as" and name != production.rule:
        return lambda: words, False
    if prefix in ("does", "gets"):
        subject = {"cards": drafts.SUBJECT} if prefix == "gets" else {}
        return partial(by_fields, Event, acts=(words,), **subject), False
    if name != production.name:
        return partial(by_fields, _NODES[name]), False
    own = production.own_words
    return lambda *parts: own if not parts else parts[0] if len(parts) == 1 else parts, False


def by_fields(kind: type[N], *parts: object, **fields: Any) -> N:
    """A node whose fields are the parts, each in the first that it fits. Missing `cards` are a gap."""
    preset = frozenset(fields)
    for part in parts:
        if part is not None:
            name, value = _field_for(kind, part, preset, fields)
            fields[name] = (*fields.get(name, ()), *value) if type(value) is tuple else value
    if _needs_cards(kind):
        fields.setdefault("cards", drafts.SUBJECT)
    return kind(**fields)


class _Field(NamedTuple):
    """What a field takes, or each item of it if it takes `several`: these `words`, or these `types`."""

    name: str
    several: bool
    words: tuple[object, ...]
    types: frozenset[type]

    def fits(self, part: object) -> bool:
        return not self.types.isdisjoint(type(part).__mro__) or (
            not isinstance(part, Node) and part in self.words
        )


def _field_for(
    kind: type[Node], part: object, preset: frozenset[str], taken: dict[str, Any]
) -> tuple[str, object]:
    for field in _fields_of(kind):
        if field.several and field.name not in preset:
            items = part if type(part) is tuple else (part,)
            if all(map(field.fits, items)):
                return field.name, items
        elif field.name not in taken:
            if field.types == _FLAG and part == field.name.replace("_", " "):
                return field.name, True
            if field.fits(part):
                return field.name, part
    raise TypeError(f"{kind.__name__} has no free field for {part!r}")


@cache
def _needs_cards(kind: type[Node]) -> bool:
    return "cards" in kind.model_fields and kind.model_fields["cards"].is_required()


@cache
def _fields_of(kind: type[Node]) -> list[_Field]:
    return [_field(name, field.annotation) for name, field in kind.model_fields.items() if name != "label"]


def _field(name: str, annotation: Any) -> _Field:
    several = typing.get_origin(annotation) is tuple
    item = typing.get_args(annotation)[0] if several else annotation
    choices = typing.get_args(item) if typing.get_origin(item) in (types.UnionType, typing.Union) else (item,)
    words = (word for one in choices if typing.get_origin(one) is Literal for word in typing.get_args(one))
    return _Field(name, several, tuple(words), frozenset(one for one in choices if isinstance(one, type)))
