"""The scenario format, stated once: a type for each of its mappings.

The reader takes its keys from these types, a type checker holds a `Scenario` to them, and pydantic makes the
JSON Schema of them. A key with a space has an underscore here, and `as` and `from` are `as_` and `from_`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args

from pydantic import ConfigDict, Field, GetPydanticSchema, TypeAdapter, WithJsonSchema, with_config
from pydantic_core import core_schema
from typing_extensions import Required, TypedDict  # noqa: UP035 (pydantic needs these on Python 3.11)

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files.own import card_file_schema
from keyforge_rules.catalog.definitions import definitions_schema
from keyforge_rules.effects.declared_acts import ACTS
from keyforge_rules.effects.terms import Cause, Color
from keyforge_rules.engine.events import LogOnlyKind
from keyforge_rules.engine.procedures.keys import COLORLESS

FORMAT = "keyforge-rules/scenarios"
VERSION = 2
MOST_CARDS = 1000

Player: TypeAlias = Literal["A", "B"]
Start: TypeAlias = Literal["setup", "first turn"]
CardMove: TypeAlias = Literal[
    "play", "attach", "discard", "reap", "fight", "action", "omni", "unstun", "activate", "return"
]
CARD_MOVES: tuple[str, ...] = get_args(CardMove)
PLAIN_MOVES = ("end turn", "raise tide")
ROWS = ("battleline", "artifacts", "references")
PILES = ("hand", "deck", "discard", "archives", "purged")
MARKS = ("exhausted", "stunned", "enraged", "warded", "activated")
BENEATH = ("upgrades", "under", "grafted")
ZONES = (*ROWS, *PILES, *BENEATH, "unseen")
STARTS: tuple[str, ...] = get_args(Start)
COLORS = (*get_args(Color), COLORLESS)
STEPS = ("forge a key", "choose a house", "main", "ready cards", "draw cards")
# Only cards can watch for the acts that are not logged, so "it never happened" would always hold.
EVENTS = (*(act for act, declared in ACTS.items() if declared.logged), *get_args(LogOnlyKind))
CAUSES: tuple[str, ...] = get_args(Cause)


def _one_of(words: Iterable[object]) -> WithJsonSchema:
    return WithJsonSchema({"enum": list(words)})


def _file_key(name: str) -> str:
    """A field's name as a file spells it: `seen_by_a` is `seen by A`."""
    return " ".join(word.upper() if word in ("a", "b") else word for word in name.split("_") if word)


def _keys(mapping: type) -> tuple[str, ...]:
    return tuple(map(_file_key, mapping.__annotations__))


def definition_schema() -> dict[str, Any]:
    """The schema of a card that is defined in place."""
    schema: dict[str, Any] = card_file_schema()["properties"]["cards"]["items"]
    return schema


_T = TypeVar("_T")
Some: TypeAlias = _T | Sequence[_T]  # a list of one may go without its brackets
Text: TypeAlias = Annotated[str, Field(min_length=1)]
Count: TypeAlias = Annotated[int, Field(ge=0)]
Flag: TypeAlias = Annotated[bool, _one_of([True, False, "yes", "no"])]
Name: TypeAlias = Annotated[Card | str, GetPydanticSchema(lambda *_: core_schema.str_schema(min_length=1))]
Answer: TypeAlias = Name | int | bool
Tide: TypeAlias = Literal["A", "B", "neutral"]
_Keywords: TypeAlias = Annotated[
    object, GetPydanticSchema(get_pydantic_json_schema=lambda *_: definitions_schema()["keywords"])
]
_Labels: TypeAlias = Annotated[
    object, GetPydanticSchema(get_pydantic_json_schema=lambda *_: definitions_schema()["labels"])
]
_Definition: TypeAlias = Annotated[
    object, GetPydanticSchema(get_pydantic_json_schema=lambda *_: definition_schema())
]


@with_config(
    ConfigDict(
        alias_generator=_file_key,
        extra="forbid",
        json_schema_extra={"patternProperties": {"^x-": {}}},
        use_attribute_docstrings=True,
    )
)
class _Mapping(TypedDict):
    pass


class _State(_Mapping, total=False):
    owner: Player
    damage: Count
    amber: Count
    counters: Mapping[str, Count]
    exhausted: Flag
    stunned: Flag
    enraged: Flag
    warded: Flag
    activated: Flag


class CardSpec(_State, total=False):
    """A card as it is laid out."""

    card: Required[Name]
    """A title or id."""
    as_: Text
    """A name for this one copy."""
    copies: Annotated[int, Field(ge=1, le=MOST_CARDS)]
    house: Text
    icons: Some[Text]
    """Enhancements."""
    hidden: "Name | CardSpec"
    """The card beneath a token creature."""
    half: "Name | CardSpec"
    """The other half of a gigantic creature."""
    upgrades: "Laid"
    under: "Laid"
    grafted: "Laid"


Laid: TypeAlias = Annotated[Count | Some[Name | CardSpec], Field(description="Cards, or so many fillers.")]


class _Holdings(_Mapping, total=False):
    amber: Count
    chains: Count
    counters: Mapping[str, Count]
    keys: Count | Some[Annotated[str, _one_of(COLORS)]]
    houses: Some[Text]


class SideSpec(_Holdings, total=False):
    """One player's side as it is laid out."""

    battleline: Laid
    artifacts: Laid
    references: Laid
    hand: Laid
    deck: Laid
    discard: Laid
    archives: Laid
    purged: Laid
    token: Name | CardSpec
    """The token reference card."""


class CardFacts(_State, total=False):
    """What is expected of one card."""

    card: Name
    """The face that it shows."""
    zone: Annotated[str, _one_of(ZONES)]
    side: Player
    """Whose zone it is in."""
    controller: Player
    type: Text
    power: int
    armor: Count
    """What is unspent this turn."""
    houses: Some[Text]
    traits: Some[Text]
    keywords: Some[Text]
    """All of them, as in [taunt, assault 2]."""
    icons: Some[Text]
    token: Flag
    hidden: Name
    """The card beneath a token creature, or `unseen`."""
    upgrades: "Listed"
    under: "Listed"
    grafted: "Listed"


Listed: TypeAlias = Annotated[
    Count | Some[Name | CardFacts], Field(description="All its cards, or how many.")
]


class SideFacts(_Holdings, total=False):
    """What is expected of one player's side."""

    battleline: Listed
    artifacts: Listed
    references: Listed
    hand: Listed
    deck: Listed
    discard: Listed
    archives: Listed
    purged: Listed
    top_of_deck: Some[Name | CardFacts]
    top_of_discard: Some[Name | CardFacts]
    key_cost: Count
    token: Name


class EventSpec(_Mapping, total=False):
    """An event, as far as it is described."""

    event: Required[Annotated[str, _one_of(EVENTS)]]
    player: Player
    card: Name
    other: Name
    amount: int
    detail: Text
    cause: Annotated[str, _one_of(CAUSES)]
    times: Count
    """Exactly how often it happens."""


class Facts(_Mapping, total=False):
    """What is expected. In a file, any other key is a card's name."""

    a: SideFacts
    b: SideFacts
    active: Player
    house: Text | None
    turn: Count
    step: Annotated[str | None, _one_of([*STEPS, "none"])]
    tide: Tide
    winner: Annotated[Player | None, _one_of(["A", "B", "none"])]
    events: Some[Text | EventSpec]
    """These happen, in this order, among others."""
    no_events: Some[Text | EventSpec]
    """None of these happens."""
    options: Some[Answer]
    """All that the pending decision offers."""
    can: Some[Answer]
    """Options that the pending decision offers."""
    cannot: Some[Answer]
    """Options that it does not offer."""
    decider: Player
    """Who makes the pending decision."""
    seen_by_a: "Facts"
    seen_by_b: "Facts"
    nothing_else_changed: Flag
    """The position has changed only in what is stated here."""


class ChoiceSpec(_Mapping, total=False):
    """An answer to one decision, with checks on it."""

    pick: Answer
    from_: Some[Answer]
    """All that the decision offers."""
    expect: Facts
    """What holds while the decision waits."""


Choices: TypeAlias = Some[Answer | ChoiceSpec]


class MoveSpec(_Mapping, total=False):
    """One move. It may also be any of `CARD_MOVES`, with a card."""

    house: Text
    end_turn: Literal[True, "yes"] | None
    raise_tide: Literal[True, "yes"] | None
    resolve: Text
    """Effect text, resolved for the active player."""
    source: Name
    """The card that the resolved text is on."""
    choose: Choices
    illegal: Flag
    """The move is refused, or with `choose` its last choice is."""
    expect: Facts


class ScenarioSpec(_Mapping, total=False):
    """A position, moves, and what is expected of them."""

    name: Required[Text]
    rules: Some[Text]
    """The ids of the rules that it pins."""
    notes: Text
    keywords: _Keywords
    labels: _Labels
    cards: Sequence[_Definition]
    a: SideSpec
    b: SideSpec
    active: Player
    house: Text
    """The active house; by default that of the first card used."""
    tide: Tide
    start: Start
    seed: int
    choose: Choices
    """Choices that come before the first move."""
    moves: Some[Text | MoveSpec]
    expect: Facts


class VocabularySpec(_Mapping, total=False):
    """Words that the cards mention and no card here has."""

    names: Some[Text]
    traits: Some[Text]
    houses: Some[Text]


class FileSpec(_Mapping, total=False):
    """A keyforge-rules scenario file."""

    format: Required[Annotated[str, _one_of([FORMAT])]]
    version: Required[Annotated[int, Field(ge=1, le=VERSION)]]
    notes: Text
    library: Some[Text]
    """Card files or folders, relative to this file."""
    keywords: _Keywords
    labels: _Labels
    cards: Sequence[_Definition]
    """Cards defined in place, as in a card file."""
    vocabulary: VocabularySpec
    scenarios: Required[Annotated[list[ScenarioSpec], Field(min_length=1)]]


PLACED_KEYS, SIDE_KEYS, FACT_KEYS, SIDE_FACT_KEYS = map(_keys, (CardSpec, SideSpec, CardFacts, SideFacts))
EVENT_KEYS, EXPECT_KEYS, CHOICE_KEYS = map(_keys, (EventSpec, Facts, ChoiceSpec))
SCENARIO_KEYS, VOCABULARY_KEYS = map(_keys, (ScenarioSpec, VocabularySpec))
MOVE_KEYS = (*CARD_MOVES, *_keys(MoveSpec))
FILE_KEYS = ("$schema", *_keys(FileSpec))


def scenario_file_schema() -> dict[str, Any]:
    """The JSON Schema of a scenario file."""
    schema = TypeAdapter(FileSpec).json_schema()
    # Three kinds of key cannot be the name of a field.
    schema["properties"]["$schema"] = {"type": "string"}
    schema["$defs"]["MoveSpec"]["properties"] |= {move: {"type": "string"} for move in CARD_MOVES}
    schema["$defs"]["Facts"]["additionalProperties"] = {"$ref": "#/$defs/CardFacts"}
    title = "keyforge-rules scenario file"
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": title}
