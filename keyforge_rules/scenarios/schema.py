"""The keys of a scenario file. The reader and the JSON Schema both take them from here."""

from __future__ import annotations

from typing import Any, get_args

from keyforge_rules.catalog.card_files.own import card_file_schema
from keyforge_rules.effects.terms import Act, Cause, Color
from keyforge_rules.engine.procedures.keys import COLORLESS

FORMAT = "keyforge-rules/scenarios"
VERSION = 1
MOST_CARDS = 1000

CARD_MOVES = ("play", "attach", "discard", "reap", "fight", "action", "omni", "unstun", "activate", "return")
PLAIN_MOVES = ("end turn", "raise tide")
ROWS = ("battleline", "artifacts", "references")
PILES = ("hand", "deck", "discard", "archives", "purged")
MARKS = ("exhausted", "stunned", "enraged", "warded", "activated")
BENEATH = ("upgrades", "under", "grafted")
ZONES = (*ROWS, *PILES, *BENEATH, "unseen")
STARTS = ("setup", "first turn")
COLORS = (*get_args(Color), COLORLESS)
STEPS = ("forge a key", "choose a house", "main", "ready cards", "draw cards")
# Only cards can watch for these, so "it never happened" would always hold.
_UNLOGGED = ("start step", "end step", "set up", "draw opening hand", "resolve ability", "finish action")
EVENTS = (
    *(act for act in get_args(Act) if act not in (*_UNLOGGED, "add to pool", "enter discard")),
    *("ability", "flip", "take control", "move", "unstun", "lose ward", "reveal", "look", "activate"),
    *("fulfill", "swap", "put", "counters", "chains", "unforge", "pay", "win"),
)
CAUSES: tuple[str, ...] = get_args(Cause)

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _some(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _about(schema: Schema, description: str) -> Schema:
    return {**schema, "description": description}


def _closed(keys: dict[str, Schema], *required: str) -> Schema:
    return {
        "type": "object",
        "properties": keys,
        "patternProperties": {"^x-": {}},
        "additionalProperties": False,
        "required": list(required),
    }


_TEXT: Schema = {"type": "string", "minLength": 1}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_WHOLE: Schema = {"type": "integer"}
_FLAG: Schema = {"enum": [True, False, "yes", "no"]}
_PLAYER: Schema = {"enum": ["A", "B"]}
_WORDS = _some(_TEXT)
_PHRASE: Schema = {"type": ["string", "integer", "boolean"]}
_KEYS: Schema = {"anyOf": [_COUNT, _some({"enum": list(COLORS)})]}
_CARDS = _about({"anyOf": [_COUNT, _some(_ref("placed"))]}, "Cards, or a number of filler cards.")
_SEEN = _about({"anyOf": [_COUNT, _some(_ref("listed"))]}, "All the cards that are there, or how many.")

_STATE_KEYS: dict[str, Schema] = {
    "owner": _PLAYER,
    "damage": _COUNT,
    "amber": _COUNT,
    "counters": {"type": "object", "additionalProperties": _COUNT},
    **dict.fromkeys(MARKS, _FLAG),
}
PLACED_KEYS: dict[str, Schema] = {
    "card": _about(_TEXT, "A title or id."),
    "as": _about(_TEXT, "A name for this one copy."),
    "copies": {"type": "integer", "minimum": 1, "maximum": MOST_CARDS},
    "house": _TEXT,
    "icons": _about(_WORDS, "Enhancements."),
    "hidden": _about(_ref("placed"), "The card beneath a token creature."),
    "half": _about(_ref("placed"), "The other half of a gigantic creature."),
    **_STATE_KEYS,
    **dict.fromkeys(BENEATH, _CARDS),
}
SIDE_KEYS: dict[str, Schema] = {
    **dict.fromkeys((*ROWS, *PILES), _CARDS),
    "amber": _COUNT,
    "chains": _COUNT,
    "keys": _about(_KEYS, "The keys forged: how many, or their colors."),
    "houses": _WORDS,
    "token": _about(_ref("placed"), "The token reference card."),
}
FACT_KEYS: dict[str, Schema] = {
    "card": _about(_TEXT, "The face that it shows."),
    "zone": {"enum": list(ZONES)},
    "side": _about(_PLAYER, "Whose zone it is in."),
    "controller": _PLAYER,
    "type": _TEXT,
    "power": _WHOLE,
    "armor": _about(_COUNT, "What is unspent this turn."),
    "houses": _WORDS,
    "traits": _WORDS,
    "keywords": _about(_WORDS, "All of them, as in [taunt, assault 2]."),
    "icons": _WORDS,
    "token": _FLAG,
    "hidden": _about(_TEXT, "The card beneath a token creature, or `unseen`."),
    **_STATE_KEYS,
    **dict.fromkeys(BENEATH, _SEEN),
}
SIDE_FACT_KEYS: dict[str, Schema] = {
    **dict.fromkeys((*ROWS, *PILES), _SEEN),
    "top of deck": _some(_ref("listed")),
    "top of discard": _some(_ref("listed")),
    "amber": _COUNT,
    "chains": _COUNT,
    "keys": _KEYS,
    "key cost": _COUNT,
    "houses": _WORDS,
    "token": _TEXT,
}
EVENT_KEYS: dict[str, Schema] = {
    "event": {"enum": list(EVENTS)},
    "player": _PLAYER,
    "card": _TEXT,
    "other": _TEXT,
    "amount": _WHOLE,
    "detail": _TEXT,
    "cause": {"enum": list(CAUSES)},
    "times": _about(_COUNT, "Exactly how often it happens."),
}
EXPECT_KEYS: dict[str, Schema] = {
    **dict.fromkeys(("A", "B"), _ref("side facts")),
    "active": _PLAYER,
    "house": _TEXT,
    "turn": _COUNT,
    "step": {"enum": [*STEPS, "none"]},
    "tide": {"enum": ["A", "B", "neutral"]},
    "winner": {"enum": ["A", "B", "none"]},
    "events": _about(_some(_ref("event")), "These happen, in this order, among others."),
    "no events": _about(_some(_ref("event")), "None of these happens."),
    "options": _about(_some(_PHRASE), "All that the pending decision offers."),
    "can": _about(_some(_PHRASE), "Options that the pending decision offers."),
    "cannot": _about(_some(_PHRASE), "Options that it does not offer."),
    "decider": _about(_PLAYER, "Who makes the pending decision."),
    **dict.fromkeys(("seen by A", "seen by B"), _ref("expect")),
}
CHOICE_KEYS: dict[str, Schema] = {
    "pick": _PHRASE,
    "from": _about(_some(_PHRASE), "All that the decision offers."),
    "expect": _about(_ref("expect"), "What holds while the decision waits."),
}
MOVE_KEYS: dict[str, Schema] = {
    **dict.fromkeys((*CARD_MOVES, "house"), _TEXT),
    **{move: {"enum": [True, "yes", None]} for move in PLAIN_MOVES},
    "resolve": _about(_TEXT, "Effect text, resolved for the active player."),
    "source": _about(_TEXT, "The card that the resolved text is on."),
    "choose": _some(_ref("choice")),
    "illegal": _about(_FLAG, "The move is refused, or with `choose` its last choice is."),
    "expect": _ref("expect"),
}
_DEFINITIONS: Schema = {"type": "array", "items": _ref("definition")}
SCENARIO_KEYS: dict[str, Schema] = {
    "name": _TEXT,
    "rules": _about(_WORDS, "The ids of the rules that it pins."),
    "notes": _TEXT,
    "cards": _DEFINITIONS,
    **dict.fromkeys(("A", "B"), _closed(SIDE_KEYS)),
    "active": _PLAYER,
    "house": _about(_TEXT, "The active house; by default that of the first card used."),
    "tide": {"enum": ["A", "B", "neutral"]},
    "start": {"enum": list(STARTS)},
    "seed": _WHOLE,
    "choose": _about(_some(_ref("choice")), "Choices that come before the first move."),
    "moves": _some(_ref("move")),
    "expect": _ref("expect"),
}
VOCABULARY_KEYS: dict[str, Schema] = dict.fromkeys(("names", "traits", "houses"), _WORDS)
FILE_KEYS: dict[str, Schema] = {
    "$schema": _TEXT,
    "format": {"const": FORMAT},
    "version": {"const": VERSION},
    "notes": _TEXT,
    "library": _about(_WORDS, "Card files or folders, relative to this file."),
    "cards": _about(_DEFINITIONS, "Cards defined in place, as in a card file."),
    "vocabulary": _about(_closed(VOCABULARY_KEYS), "Words that the cards mention and no card here has."),
    "scenarios": {"type": "array", "minItems": 1, "items": _closed(SCENARIO_KEYS, "name")},
}


def definition_schema() -> Schema:
    """The schema of a card that is defined in place."""
    schema: Schema = card_file_schema()["properties"]["cards"]["items"]
    return schema


def scenario_file_schema() -> Schema:
    """The JSON Schema of a scenario file."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "keyforge-rules scenario file",
        **_closed(FILE_KEYS, "format", "version", "scenarios"),
        "$defs": {
            "definition": definition_schema(),
            "placed": {"anyOf": [_TEXT, _closed(PLACED_KEYS, "card")]},
            "listed": {"anyOf": [_TEXT, _ref("facts")]},
            "facts": _closed(FACT_KEYS),
            "side facts": _closed(SIDE_FACT_KEYS),
            "event": {"anyOf": [_TEXT, _closed(EVENT_KEYS, "event")]},
            "expect": {"type": "object", "properties": EXPECT_KEYS, "additionalProperties": _ref("facts")},
            "choice": {"anyOf": [_PHRASE, _closed(CHOICE_KEYS)]},
            "move": {"anyOf": [_TEXT, _closed(MOVE_KEYS)]},
        },
    }
