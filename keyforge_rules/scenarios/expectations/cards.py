"""Checks on a pile, and on one card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

from keyforge_rules.catalog import names
from keyforge_rules.catalog.definitions import keywords_known_to
from keyforge_rules.catalog.names import search_key
from keyforge_rules.effects.terms import CardKind
from keyforge_rules.engine.view import CardView
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.expectations.sight import (
    CardCheck,
    Check,
    Found,
    Mismatch,
    Sight,
    differs,
    filled,
    is_unseen,
    written,
)
from keyforge_rules.scenarios.layout import counters
from keyforge_rules.scenarios.naming import Names, Reference
from keyforge_rules.scenarios.nodes import MOST, PLAYERS, Node

_IN_PLAY = ("battleline", "artifacts", "upgrades", "references")
_ANYWHERE = ("card", "zone", "side", "owner", "type", "houses", "traits", "icons")
_ORDERED = ("battleline", "deck")


def pile_check(
    node: Node, known: Names, what: str, zone: str, *, top: bool = False
) -> Callable[[Sight, Sequence[CardView | None], int], Iterator[Mismatch]]:
    if node.is_number and not top:
        count = node.number()
        return lambda sight, cards, side: differs(node, f"the size of {what}", count, len(cards))
    entries = filled(node, node.items()) if top else node.items()
    checks = [_card_facts(entry, known, f"{what}, card {index + 1}") for index, entry in enumerate(entries)]
    faces = [entry.fields(schema.FACT_KEYS).get("card") if entry.is_mapping else entry for entry in entries]
    listed = written(["any card" if face is None else str(face.value) for face in faces])

    def check(sight: Sight, cards: Sequence[CardView | None], side: int) -> Iterator[Mismatch]:
        there = [Found(card, zone, side) for card in (cards[: len(checks)] if top else cards)]
        if len(there) == len(checks):
            in_order = [miss for one, card in zip(checks, there, strict=True) for miss in one(sight, card)]
            if not in_order:
                return
            if not top and zone not in _ORDERED:
                fits = [[at for at, card in enumerate(there) if not any(one(sight, card))] for one in checks]
                if _can_pair(fits):
                    return
            if not any(miss.node in faces for miss in in_order):
                yield from in_order
                return
        yield Mismatch(node, what, listed, written([sight.label(found.card) for found in there]))

    return check


def _can_pair(fits: Sequence[Sequence[int]]) -> bool:
    """Whether each entry can have a card of its own, given the cards that fit each."""
    holder: dict[int, int] = {}

    def seat(entry: int, tried: set[int]) -> bool:
        for card in sorted(fits[entry], key=holder.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in holder or seat(holder[card], tried):
                    holder[card] = entry
                    return True
        return False

    return all(seat(entry, set()) for entry in range(len(fits)))


def named_card_check(reference: Reference, node: Node, known: Names, prefix: str) -> Check:
    what = prefix + reference.text
    fields = node.fields(schema.FACT_KEYS)
    facts = _card_facts(node, known, what)
    needs_play = "zone" not in fields and not set(fields) <= set(_ANYWHERE)

    def check(sight: Sight) -> Iterator[Mismatch]:
        cards = sight.roster.cards(sight.state, reference)
        if len(cards) != 1:
            hint = f" (name one with `as`, or write {reference.text}#1)" if cards else ""
            yield Mismatch(node, what, "one such card", f"{len(cards)}{hint}")
            return
        pile, at = sight.state.locations[cards[0]]
        physical = sight.state.pieces[at].card if pile == "half" else cards[0]
        found = sight.whereabouts.get(physical, Found(None, "unseen", 0))
        if needs_play and found.zone not in _IN_PLAY:  # or a destroyed card would pass for an undamaged one
            yield Mismatch(node, what, "it in play", f"zone: {found.zone}")
        else:
            yield from facts(sight, found)

    return check


def _card_facts(node: Node, known: Names, what: str) -> CardCheck:
    fields = filled(node, node.fields(schema.FACT_KEYS)) if node.is_mapping else {"card": node}
    checks = [_card_fact(key, value, known, f"{what}: {key}") for key, value in fields.items()]
    return lambda sight, found: (miss for check in checks for miss in check(sight, found))


def _card_fact(key: str, node: Node, known: Names, what: str) -> CardCheck:
    if key == "zone":
        zone = node.word(schema.ZONES)
        return lambda sight, found: differs(node, what, zone, found.zone)
    if key == "card" and is_unseen(node):
        return lambda sight, found: differs(node, what, "unseen", sight.label(found.card))
    compare = _comparison(key, node, known, what)

    def check(sight: Sight, found: Found) -> Iterator[Mismatch]:
        if found.card is None:
            return iter([Mismatch(node, what, written(node.value), "a card that is unseen")])
        return compare(sight, found.card, found.side)

    return check


def _comparison(
    key: str, node: Node, known: Names, what: str
) -> Callable[[Sight, CardView, int], Iterator[Mismatch]]:
    if key in schema.BENEATH:
        pile = pile_check(node, known, what, key)
        return lambda sight, card, side: pile(sight, getattr(card, key), side)
    if key == "side":
        whose = node.word(PLAYERS)
        return lambda sight, card, side: differs(node, what, whose, PLAYERS[side])
    if key == "card":
        reference = known.reference(node)

        def shows(sight: Sight, card: CardView, side: int) -> Iterator[Mismatch]:
            if not sight.roster.fits(sight.state, reference, card.ref):
                yield Mismatch(node, what, reference.text, sight.label(card))

        return shows
    if key == "hidden":
        named = None if is_unseen(node) else known.reference(node)
        beneath = named and (named.placed.card if named.placed else named.face)
        name = beneath.name if beneath else "unseen"
        return lambda sight, card, side: differs(
            node, what, name, (card.hidden.name if card.hidden else "unseen") if card.token else "no token"
        )
    expected, read = _plain_fact(key, node, known)
    return lambda sight, card, side: differs(node, what, expected, read(getattr(card, key)))


def _plain_fact(key: str, node: Node, known: Names) -> tuple[object, Callable[[Any], object]]:
    """The value that is expected, and how to bring the actual one to its form."""
    match key:
        case "owner" | "controller":
            return node.word(PLAYERS), PLAYERS.__getitem__
        case "power":
            return node.number(-MOST), int
        case "armor" | "damage" | "amber":
            return node.number(), int
        case "type":
            return node.word([*get_args(CardKind), *names.CARD_TYPES[5:]]), str
        case "houses":
            return sorted(map(known.layout.house, node.items())), sorted
        case "traits":
            return sorted(names.trait_list(trait.text() for trait in node.items())), sorted
        case "icons":
            return [icon.word(names.ICONS) for icon in node.items()], list
        case "counters":
            return counters(node), lambda held: {kind: count for kind, count in held.items() if count}
        case "keywords":
            return sorted(
                _keyword(one, keywords_known_to(known.cards)) for one in node.items()
            ), _keyword_list
    return node.flag(), bool


def _keyword_list(keywords: dict[str, int]) -> list[str]:
    return sorted(f"{name} {value}" if value else name for name, value in keywords.items())


def _keyword(node: Node, keywords: set[str]) -> str:
    key = search_key(node.text())
    name = key.rstrip("0123456789")
    return f"{replace(node, value=name or key).word(sorted(keywords))} {key[len(name) :]}".strip()
