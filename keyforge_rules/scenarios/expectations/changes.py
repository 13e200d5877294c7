"""The check that nothing changed but what a scenario states."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from keyforge_rules.engine.view import CardView
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.expectations.sight import Check, Found, Mismatch, Sight, written
from keyforge_rules.scenarios.nodes import PLAYERS, Node

_Fact = tuple[str | int, str]
"""A key of a scenario, and what it is about: "game", "A", "B", or a physical card's number."""

_GAME_KEYS = ("active", "house", "tide", "winner")
_SIDE_KEYS = ("amber", "chains", "counters", "keys", "key cost")
_FRESH: dict[str, object] = {"damage": 0, "amber": 0, "counters": {}, **dict.fromkeys(schema.MARKS, False)}
_CHARACTERISTICS = ("type", "power", "armor", "houses", "traits", "keywords")
_IN_PLAY = (*schema.ROWS, "upgrades")
_PLAYED_TO = {"creature": "battleline", "artifact": "artifacts", "upgrade": "upgrades", "action": "discard"}
_USES = ("reap", "fight", "action", "omni", "unstun")


def nothing_else_check(node: Node, statements: Sequence[Node]) -> Check:
    """That each change since the moves began is in one of these `expect` mappings, or is a move itself."""

    def check(now: Sight) -> Iterator[Mismatch]:
        assert now.earlier is not None
        stated = {fact for mapping in statements for fact in _stated(mapping, now)} | set(_implied(now))
        for facts, what, old, new in _changes(replace(now, state=now.earlier), now):
            if stated.isdisjoint(facts):
                yield Mismatch(node, what, f"no change from {written(old)}", written(new))

    return check


def _changes(before: Sight, now: Sight) -> Iterator[tuple[list[_Fact], str, object, object]]:
    """Each change: the facts that would state it, its name, and the old and the new value."""
    for key in _GAME_KEYS:
        old, new = (getattr(sight.view, key) for sight in (before, now))
        if old != new:
            old, new = (PLAYERS[value] if isinstance(value, int) else value for value in (old, new))
            yield [("game", key)], key, old, new
    for side, player in enumerate(PLAYERS):
        for key in _SIDE_KEYS:
            old, new = (getattr(sight.view.sides[side], key.replace(" ", "_")) for sight in (before, now))
            if old != new:
                yield [(player, key)], f"{player}'s {key}", old, new
        lines = [[card.id for card in sight.view.sides[side].battleline] for sight in (before, now)]
        if sorted(stayed := [ref for ref in lines[0] if ref in lines[1]], key=lines[1].index) != stayed:
            old, new = (list(map(sight.label, sight.view.sides[side].battleline)) for sight in (before, now))
            yield [(player, "battleline")], f"{player}'s battleline", old, new
    for number, found in now.whereabouts.items():
        was, label = before.whereabouts.get(number, Found(None, "unseen", found.side)), now.label(found.card)
        if (was.zone, was.side, was.host) != (found.zone, found.side, found.host):
            holder = PLAYERS[found.side] if found.host is None else found.host
            facts: list[_Fact] = [(holder, found.zone), (number, "zone")]
            facts += [(number, "side"), (number, "controller")] if was.zone == found.zone else []
            yield facts, label, _place(before, was), _place(now, found)
        if found.card is not None and found.zone in _IN_PLAY:
            for key, old, new in _card_changes(was.card if was.zone in _IN_PLAY else None, found.card):
                keys = ("token", "card") if key == "token" else (key,)
                yield [(number, each) for each in keys], f"{label}: {key}", old, new


def _card_changes(was: CardView | None, card: CardView) -> Iterator[tuple[str, object, object]]:
    """A card that has just entered play is compared with a fresh one."""
    if was is None:
        old = _FRESH | {"exhausted": card.type != "upgrade"}
    else:
        keys = ("token",) if was.token != card.token else _CHARACTERISTICS
        old = {key: getattr(was, key) for key in (*_FRESH, *keys)}
    return ((key, value, getattr(card, key)) for key, value in old.items() if value != getattr(card, key))


def _place(sight: Sight, found: Found) -> str:
    holder = PLAYERS[found.side] if found.host is None else sight.label(sight.whereabouts[found.host].card)
    return f"{holder}'s {found.zone}"


def _implied(now: Sight) -> Iterator[_Fact]:
    """What the moves themselves say: that a card was played, discarded or exhausted, or that a turn ended."""
    for action, number in now.moves:
        found = None if number is None else now.whereabouts.get(number)
        if action in ("house", "end turn"):
            yield from (("game", "active"), ("game", "house"))
        elif number is not None and action in _USES:
            yield number, "exhausted"
        elif number is not None and found is not None and found.card is not None:
            usual_zone = "discard" if action == "discard" else _PLAYED_TO.get(found.card.type)
            if found.zone == usual_zone:
                yield number, "zone"


def _stated(mapping: Node, now: Sight) -> Iterator[_Fact]:
    fields, cards = mapping.split(schema.EXPECT_KEYS)
    for key, node in fields.items():
        if key not in PLAYERS:
            yield "game", key
            continue
        for side_key, value in node.fields(schema.SIDE_FACT_KEYS).items():
            zone = side_key.removeprefix("top of ")
            yield key, zone
            if zone in schema.ROWS:
                yield from _stated_in_list(
                    value, getattr(now.view.sides[PLAYERS.index(key)], zone), zone, now
                )
    for name, node in cards:
        for number in now.roster.cards(now.state, now.roster.names.reference(node, name)):
            yield from ((number, key) for key in node.fields(schema.FACT_KEYS))


def _stated_in_list(node: Node, row: Sequence[CardView], zone: str, now: Sight) -> Iterator[_Fact]:
    """The facts given for the cards of a row. In any but a battleline, an entry's place says nothing."""
    for index, entry in enumerate([] if node.is_number else node.items()):
        fields = entry.fields(schema.FACT_KEYS) if entry.is_mapping else {}
        named = now.roster.names.reference(fields["card"]) if "card" in fields else None
        for card in row[index : index + 1] if zone == "battleline" else row:
            if named is None or now.roster.fits(now.state, named, card.ref):
                yield from ((now.state.pieces[card.id].card, key) for key in fields)
