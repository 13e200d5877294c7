"""An `expect` mapping read into checks, with those on the game and its two sides."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from keyforge_rules.catalog.names import search_key
from keyforge_rules.documents.document import shown
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.expectations.cards import named_card_check, pile_check
from keyforge_rules.scenarios.expectations.changes import nothing_else_check
from keyforge_rules.scenarios.expectations.events import events_check
from keyforge_rules.scenarios.expectations.options import options_check
from keyforge_rules.scenarios.expectations.sight import (
    Check,
    Mismatch,
    Sight,
    differs,
    filled,
)
from keyforge_rules.scenarios.layout import counters
from keyforge_rules.scenarios.naming import Names
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.text.hints import did_you_mean

_WORDS = {"step": (*schema.STEPS, "none"), "tide": (*PLAYERS, "neutral"), "winner": (*PLAYERS, "none")}


def read_expectations(
    node: Node, known: Names, prefix: str = "", beside: Sequence[Node] | None = None
) -> list[Check]:
    """The checks under an `expect` key. There is at least one.

    Between moves, `beside` holds the other `expect` mappings about the same position.
    """
    fields, cards = node.split(schema.EXPECT_KEYS)
    if not fields and not cards:
        raise node.error("nothing is expected here")
    checks = []
    for key, value in fields.items():
        if key in PLAYERS:
            checks += _side(value, known, PLAYERS.index(key), prefix)
        elif key == "nothing else changed":
            if beside is None:
                raise value.error(f"`{key}` goes only with a move or a whole scenario", at_key=True)
            if not value.flag():
                raise value.expected("true")
            checks.append(nothing_else_check(value, [*beside, node]))
        elif key.startswith("seen by"):
            inner = read_expectations(value, known, f"{key}, ")
            checks += [_seen_by(PLAYERS.index(key[-1]), check) for check in inner]
        elif key.endswith("events"):
            checks.append(events_check(value, known, prefix, wanted=key == "events"))
        elif key in ("options", "can", "cannot"):
            checks.append(options_check(value, known, key))
        else:
            checks.append(_game_fact(key, value, known, prefix))
    for typed, value in cards:
        if known.find(typed) is None:
            hint = did_you_mean(typed, [*schema.EXPECT_KEYS, *known.known])
            if search_key(typed) in map(search_key, schema.SIDE_FACT_KEYS):
                hint = "; put it under A, B or a card's name"
            raise value.error(f"unknown key {shown(typed)}, and no card in the position{hint}", at_key=True)
        checks.append(named_card_check(known.reference(replace(value, value=typed)), value, known, prefix))
    return checks


def _seen_by(viewer: int, check: Check) -> Check:
    return lambda sight: check(replace(sight, viewer=viewer))


def _game_fact(key: str, node: Node, known: Names, prefix: str) -> Check:
    expected: object
    if key == "turn":
        expected = node.number()
    elif key == "house":
        expected = "none" if node.is_none else known.layout.house(node)
    else:
        expected = replace(node, value="none" if node.is_none else node.value).word(_WORDS.get(key, PLAYERS))

    def check(sight: Sight) -> Iterator[Mismatch]:
        decision = sight.state.decision
        actual = (decision and decision.player) if key == "decider" else getattr(sight.view, key)
        if key in ("active", "tide", "winner", "decider") and actual is not None:
            actual = PLAYERS[actual]
        return differs(node, prefix + key, expected, actual or ("neutral" if key == "tide" else "none"))

    return check


def _side(node: Node, known: Names, player: int, prefix: str) -> list[Check]:
    fields = filled(node, node.fields(schema.SIDE_FACT_KEYS))
    return [
        _side_fact(key, value, known, player, f"{prefix}{PLAYERS[player]}'s {key}")
        for key, value in fields.items()
    ]


def _side_fact(key: str, node: Node, known: Names, player: int, what: str) -> Check:
    zone = key.removeprefix("top of ")
    if zone in (*schema.ROWS, *schema.PILES):
        pile = pile_check(node, known, what, zone, top=zone != key)
        return lambda sight: pile(sight, getattr(sight.view.sides[player], zone), player)
    expected: object
    read: Callable[[Any], object] = sorted
    if key == "token":
        face = None if node.is_none else known.reference(node).face
        expected, read = face and face.name, lambda card: card and card.name
    elif key == "houses":
        expected = sorted(map(known.layout.house, node.items()))
    elif key == "counters":
        expected, read = counters(node), dict
    elif key == "keys" and not node.is_number:
        expected = sorted(color.word(schema.COLORS) for color in node.items())
    else:
        expected, read = node.number(), len if key == "keys" else int
    name = key.replace(" ", "_")
    return lambda sight: differs(node, what, expected, read(getattr(sight.view.sides[player], name)))
