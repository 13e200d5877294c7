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

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from keyforge_rules.effects import Cards, Event, Node, Player, PlayerVerb, Values, Zone
from keyforge_rules.effects.base import KINDS, NODE_TYPES
from keyforge_rules.effects.fields import layout_of
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import label_for
from keyforge_rules.text.parsing.productions import Production, is_terminal
from keyforge_rules.text.trees import changed
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.synonyms import features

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
_MENTIONED = frozenset(
    kind
    for kind in NODE_TYPES
    if issubclass(kind, (Cards, Player, Values, Zone, Event, PlayerVerb, drafts.Referring))
    and kind not in (drafts.Subject, drafts.Someone, drafts.Doer, drafts.LastTurn)
)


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
        return Mark(text, place, features().get(text))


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


@dataclass(frozen=True, slots=True)
class Recipe:
    """How one alternative gets its value. One that `passes_on` another rule's phrase need not be built."""

    builder: Callable[..., Any]
    wants_phrase: bool
    gaps: tuple[bool, ...]
    first_layer: int
    completes_a_phrase: bool
    passes_on: bool

    def build(self, parts: Sequence[object], at: Phrase) -> Any:
        """The value. What later words could refer to is labelled with its place."""
        arguments = parts
        if len(parts) < len(self.gaps) or _Spliced in map(type, parts):
            given, arguments = iter(parts), []
            for absent in self.gaps:
                part = None if absent else next(given)
                arguments += part if type(part) is _Spliced else (part,)
        value = self.builder(*arguments, at=at) if self.wants_phrase else self.builder(*arguments)
        if at.marks and self.completes_a_phrase:
            at.marks = tuple(mark._replace(stranded=True) for mark in at.marks)
        if type(value) in _MENTIONED and value.label is None:
            return changed(value, label=label_for(at.start, at.end))
        return value


@cache
def recipe_for(production: Production) -> Recipe:
    """The alternative's recipe, by the table above."""
    return Recipe(
        *_builder(production),
        production.gaps,
        first_layer=_FIRST_LAYERS.get(production.builder, 0),
        completes_a_phrase=production.rule in _COMPLETE_PHRASES,
        passes_on=_passes_on(production),
    )


def _passes_on(production: Production) -> bool:
    """Whether the alternative is just another rule's phrase, as in `cards: group`."""
    own_name = production.builder == production.name and production.builder not in BUILDERS
    names = (production.rule, *production.symbols)
    one_phrase = len(names) == 2 and production.gaps == (False,) and not is_terminal(names[1])
    return own_name and one_phrase and not any(name.startswith(("_", "does_", "gets_")) for name in names)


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
    if "cards" in layout_of(kind).required:
        fields.setdefault("cards", drafts.SUBJECT)
    return kind(**fields)


def _field_for(
    kind: type[Node], part: object, preset: frozenset[str], taken: dict[str, Any]
) -> tuple[str, object]:
    for field in layout_of(kind).fields.values():
        if field.name == "label":
            continue
        if field.several and field.name not in preset:
            items = part if type(part) is tuple else (part,)
            if all(map(field.fits, items)):
                return field.name, items
        elif field.name not in taken:
            if field.plain == _FLAG and part == field.name.replace("_", " "):
                return field.name, True
            if field.fits(part):
                return field.name, part
    raise TypeError(f"{kind.__name__} has no free field for {part!r}")
