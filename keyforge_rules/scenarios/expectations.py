"""What a scenario expects, read into checks on a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_args

from keyforge_rules.catalog import names
from keyforge_rules.catalog.documents.document import shown
from keyforge_rules.catalog.names import search_key
from keyforge_rules.effects.terms import CardKind, KeywordName
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.events import GameEvent, events_of
from keyforge_rules.engine.view import CardView, View, view_of
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.layout import counters
from keyforge_rules.scenarios.naming import Names, Phrase, Reference, Roster
from keyforge_rules.scenarios.nodes import MOST, PLAYERS, Node, suggestion

T = TypeVar("T")
_IN_PLAY = ("battleline", "artifacts", "upgrades", "references")
_ANYWHERE = ("card", "zone", "side", "owner", "type", "houses", "traits", "icons")
_ORDERED = ("battleline", "deck")
_DETAILS = (
    *(*schema.COLORS, *names.ICONS, *schema.STEPS, *schema.ZONES),
    *("up", "down", "play", "before fight", "fight", "reap", "action", "omni", "destroyed", "scrap", "fate"),
)


class Mismatch(NamedTuple):
    node: Node
    what: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.node.where}{self.what}: expected {self.expected}, got {self.actual}"


class Found(NamedTuple):
    """A card in a view, which is None where the viewer may not see it."""

    card: CardView | None
    zone: str
    side: int


@dataclass(frozen=True)
class Sight:
    """A game as checks see it: with the events from `since` on, and through one player's eyes or whole."""

    g: State
    roster: Roster
    since: int
    viewer: int | None = None

    @cached_property
    def view(self) -> View:
        return view_of(self.g, self.viewer)

    @cached_property
    def events(self) -> tuple[GameEvent, ...]:
        return events_of(self.g, self.viewer, self.since)

    @cached_property
    def whereabouts(self) -> dict[int, Found]:
        """Each physical card that can be seen."""

        def walk(holder: object, zones: Sequence[str], side: int) -> Iterator[tuple[int, Found]]:
            for zone in zones:
                for card in filter(None, getattr(holder, zone)):
                    yield self.g.pieces[card.id].card, Found(card, zone, side)
                    yield from walk(card, schema.BENEATH, side)

        zones = (*schema.ROWS, *schema.PILES)
        return dict(pair for side in (0, 1) for pair in walk(self.view.sides[side], zones, side))

    def label(self, card: CardView | None) -> str:
        return "unseen" if card is None else self.roster.label(self.g, card.ref)


Check = Callable[[Sight], Iterator[Mismatch]]
CardCheck = Callable[[Sight, Found], Iterator[Mismatch]]


def read_expectations(node: Node, known: Names, prefix: str = "") -> list[Check]:
    """The checks under an `expect` key. There is at least one."""
    fields, cards = node.split(schema.EXPECT_KEYS)
    if not fields and not cards:
        raise node.error("nothing is expected here")
    checks = []
    for key, value in fields.items():
        if key in PLAYERS:
            checks += _side(value, known, PLAYERS.index(key), prefix)
        elif key.startswith("seen by"):
            inner = read_expectations(value, known, f"{key}, ")
            checks += [_seen_by(PLAYERS.index(key[-1]), check) for check in inner]
        elif key.endswith("events"):
            checks.append(_events(value, known, prefix, wanted=key == "events"))
        elif key in ("options", "can", "cannot"):
            checks.append(options_check(value, known, key))
        else:
            checks.append(_game_fact(key, value, known, prefix))
    for typed, value in cards:
        if known.find(typed) is None:
            hint = suggestion(typed, [*schema.EXPECT_KEYS, *known.known])
            if search_key(typed) in map(search_key, schema.SIDE_FACT_KEYS):
                hint = "; put it under A, B or a card's name"
            raise value.error(f"unknown key {shown(typed)}, and no card in the position{hint}", at_key=True)
        checks.append(_named_card(known.reference(replace(value, value=typed)), value, known, prefix))
    return checks


def _written(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {count}" for key, count in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value)) + "]"
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def _differs(node: Node, what: str, expected: object, actual: object) -> Iterator[Mismatch]:
    if expected != actual:
        yield Mismatch(node, what, _written(expected), _written(actual))


def _filled(node: Node, parts: T) -> T:
    if not parts:
        raise node.error("nothing is expected here")
    return parts


def _seen_by(viewer: int, check: Check) -> Check:
    return lambda sight: check(replace(sight, viewer=viewer))


def _game_fact(key: str, node: Node, known: Names, prefix: str) -> Check:
    expected: object
    if key == "turn":
        expected = node.number()
    elif key == "house":
        expected = "none" if node.is_none else known.layout.house(node)
    else:
        expected = replace(node, value="none" if node.is_none else node.value).word(
            schema.EXPECT_KEYS[key]["enum"]
        )

    def check(sight: Sight) -> Iterator[Mismatch]:
        decision = sight.g.decision
        actual = (decision and decision.player) if key == "decider" else getattr(sight.view, key)
        if key in ("active", "tide", "winner", "decider") and actual is not None:
            actual = PLAYERS[actual]
        return _differs(node, prefix + key, expected, actual or ("neutral" if key == "tide" else "none"))

    return check


def _side(node: Node, known: Names, player: int, prefix: str) -> list[Check]:
    fields = _filled(node, node.fields(schema.SIDE_FACT_KEYS))
    return [
        _side_fact(key, value, known, player, f"{prefix}{PLAYERS[player]}'s {key}")
        for key, value in fields.items()
    ]


def _side_fact(key: str, node: Node, known: Names, player: int, what: str) -> Check:
    zone = key.removeprefix("top of ")
    if zone in (*schema.ROWS, *schema.PILES):
        pile = _pile(node, known, what, zone, top=zone != key)
        return lambda sight: pile(sight, getattr(sight.view.sides[player], zone), player)
    expected: object
    read: Callable[[Any], object] = sorted
    if key == "token":
        face = None if node.is_none else known.reference(node).face
        expected, read = face and face.name, lambda card: card and card.name
    elif key == "houses":
        expected = sorted(map(known.layout.house, node.items()))
    elif key == "keys" and not node.is_number:
        expected = sorted(color.word(schema.COLORS) for color in node.items())
    else:
        expected, read = node.number(), len if key == "keys" else int
    name = key.replace(" ", "_")
    return lambda sight: _differs(node, what, expected, read(getattr(sight.view.sides[player], name)))


def _pile(
    node: Node, known: Names, what: str, zone: str, *, top: bool = False
) -> Callable[[Sight, Sequence[CardView | None], int], Iterator[Mismatch]]:
    if node.is_number and not top:
        count = node.number()
        return lambda sight, cards, side: _differs(node, f"the size of {what}", count, len(cards))
    entries = _filled(node, node.items()) if top else node.items()
    checks = [_card_facts(entry, known, f"{what}, card {index + 1}") for index, entry in enumerate(entries)]
    faces = [entry.fields(schema.FACT_KEYS).get("card") if entry.is_mapping else entry for entry in entries]
    listed = _written(["any card" if face is None else str(face.value) for face in faces])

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
        yield Mismatch(node, what, listed, _written([sight.label(found.card) for found in there]))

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


def _named_card(reference: Reference, node: Node, known: Names, prefix: str) -> Check:
    what = prefix + reference.text
    fields = node.fields(schema.FACT_KEYS)
    facts = _card_facts(node, known, what)
    needs_play = "zone" not in fields and not set(fields) <= set(_ANYWHERE)

    def check(sight: Sight) -> Iterator[Mismatch]:
        cards = sight.roster.cards(sight.g, reference)
        if len(cards) != 1:
            hint = f" (name one with `as`, or write {reference.text}#1)" if cards else ""
            yield Mismatch(node, what, "one such card", f"{len(cards)}{hint}")
            return
        pile, at = sight.g.places[cards[0]]
        physical = sight.g.pieces[at].card if pile == "half" else cards[0]
        found = sight.whereabouts.get(physical, Found(None, "unseen", 0))
        if needs_play and found.zone not in _IN_PLAY:  # or a destroyed card would pass for an undamaged one
            yield Mismatch(node, what, "it in play", f"zone: {found.zone}")
        else:
            yield from facts(sight, found)

    return check


def _card_facts(node: Node, known: Names, what: str) -> CardCheck:
    fields = _filled(node, node.fields(schema.FACT_KEYS)) if node.is_mapping else {"card": node}
    checks = [_card_fact(key, value, known, f"{what}: {key}") for key, value in fields.items()]
    return lambda sight, found: (miss for check in checks for miss in check(sight, found))


def _is_unseen(node: Node) -> bool:
    return search_key(node.text()) == "unseen"


def _card_fact(key: str, node: Node, known: Names, what: str) -> CardCheck:
    if key == "zone":
        zone = node.word(schema.ZONES)
        return lambda sight, found: _differs(node, what, zone, found.zone)
    if key == "card" and _is_unseen(node):
        return lambda sight, found: _differs(node, what, "unseen", sight.label(found.card))
    compare = _comparison(key, node, known, what)

    def check(sight: Sight, found: Found) -> Iterator[Mismatch]:
        if found.card is None:
            return iter([Mismatch(node, what, _written(node.value), "a card that is unseen")])
        return compare(sight, found.card, found.side)

    return check


def _comparison(
    key: str, node: Node, known: Names, what: str
) -> Callable[[Sight, CardView, int], Iterator[Mismatch]]:
    if key in schema.BENEATH:
        pile = _pile(node, known, what, key)
        return lambda sight, card, side: pile(sight, getattr(card, key), side)
    if key == "side":
        whose = node.word(PLAYERS)
        return lambda sight, card, side: _differs(node, what, whose, PLAYERS[side])
    if key == "card":
        reference = known.reference(node)

        def shows(sight: Sight, card: CardView, side: int) -> Iterator[Mismatch]:
            if not sight.roster.fits(sight.g, reference, card.ref):
                yield Mismatch(node, what, reference.text, sight.label(card))

        return shows
    if key == "hidden":
        named = None if _is_unseen(node) else known.reference(node)
        beneath = named and (named.placed.card if named.placed else named.face)
        name = beneath.name if beneath else "unseen"
        return lambda sight, card, side: _differs(
            node, what, name, (card.hidden.name if card.hidden else "unseen") if card.token else "no token"
        )
    expected, read = _plain_fact(key, node, known)
    return lambda sight, card, side: _differs(node, what, expected, read(getattr(card, key)))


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
            return sorted(map(_keyword, node.items())), keyword_list
    return node.flag(), bool


def keyword_list(keywords: dict[str, int]) -> list[str]:
    return sorted(f"{name} {value}" if value else name for name, value in keywords.items())


def _keyword(node: Node) -> str:
    key = search_key(node.text())
    name = key.rstrip("0123456789")
    return f"{replace(node, value=name or key).word(get_args(KeywordName))} {key[len(name) :]}".strip()


def options_check(node: Node, known: Names, key: str) -> Check:
    """That the pending decision offers exactly these `options`, or that one `can` or `cannot` pick them."""
    entries = node.items() if key == "options" else _filled(node, node.items())
    phrases = [known.phrase(entry) for entry in entries]

    def check(sight: Sight) -> Iterator[Mismatch]:
        g, decision = sight.g, sight.g.decision
        options = decision.options if decision else ()
        meant = [sight.roster.matching(g, phrase, decision) if decision else [] for phrase in phrases]
        wrong: list[Phrase] = [
            phrase
            for phrase, found in zip(phrases, meant, strict=True)
            if bool(found) == (key == "cannot") or _out_of_place(phrase, sight)
        ]
        if wrong or (key == "options" and {one for found in meant for one in found} != set(options)):
            listed = _written([phrase.text for phrase in (phrases if key == "options" else wrong)])
            expected = {"can": f"{listed} among them", "cannot": f"such a decision without {listed}"}
            actual = _written(sight.roster.labels(g, decision) if decision else [])
            yield Mismatch(node, "the options", expected.get(key, listed), actual)

    return check


def _out_of_place(phrase: Phrase, sight: Sight) -> bool:
    """Whether a decision of this kind could never offer it, so that its absence proves nothing."""
    decision = sight.g.decision
    is_move = phrase.verb in schema.CARD_MOVES or phrase.key in map(search_key, schema.PLAIN_MOVES)
    if decision is None:
        return False
    if decision.kind == "house":
        return phrase.key not in map(search_key, sight.roster.names.layout.houses())
    return is_move != (decision.kind == "move")


class _Pattern(NamedTuple):
    node: Node
    text: str
    matches: Callable[[Sight, GameEvent], bool]
    times: int | None


def _pattern(node: Node, known: Names) -> _Pattern:
    fields = node.fields(schema.EVENT_KEYS) if node.is_mapping else _short_event(node)
    if "event" not in fields:
        raise node.error("`event` is missing")
    plain: dict[str, object] = {"kind": fields["event"].word(schema.EVENTS)}
    if "player" in fields:
        plain["player"] = fields["player"].player()
    if "amount" in fields:
        plain["amount"] = fields["amount"].number(-MOST)
    if "cause" in fields:
        plain["cause"] = fields["cause"].word(schema.CAUSES)
    if detail := fields.get("detail"):
        free = plain["kind"] == "counters"
        words = [*_DETAILS, *sorted(known.layout.houses())]
        plain["detail"] = detail.text().lower() if free else detail.word(words)
    cards = {
        role: None if _is_unseen(fields[role]) else known.reference(fields[role])
        for role in ("card", "other")
        if role in fields
    }

    def matches(sight: Sight, event: GameEvent) -> bool:
        return all(getattr(event, name) == value for name, value in plain.items()) and all(
            sight.roster.fits(sight.g, card, getattr(event, role)) if card else getattr(event, role) is None
            for role, card in cards.items()
        )

    text = _written({key: value.value for key, value in fields.items()}) if node.is_mapping else node.text()
    return _Pattern(node, text, matches, fields["times"].number() if "times" in fields else None)


def _short_event(node: Node) -> dict[str, Node]:
    """An event's kind, and perhaps its card: `destroy Wall`."""
    words = node.text().split()
    length = 2 if search_key(" ".join(words[:2])) in map(search_key, schema.EVENTS) else 1
    parts = {"event": " ".join(words[:length]), "card": " ".join(words[length:])}
    return {key: replace(node, value=part) for key, part in parts.items() if part}


def _events(node: Node, known: Names, prefix: str, *, wanted: bool) -> Check:
    patterns = [_pattern(entry, known) for entry in _filled(node, node.items())]

    def check(sight: Sight) -> Iterator[Mismatch]:
        last, after = -1, ""
        for pattern in patterns:
            hits = [at for at, event in enumerate(sight.events) if pattern.matches(sight, event)]
            times = pattern.times if wanted else 0
            later = [at for at in hits if at > last]
            if times is not None and len(hits) != times:
                yield Mismatch(
                    pattern.node, f"{prefix}{pattern.text}", f"{times} such events", str(len(hits))
                )
            elif later:
                last, after = later[0], f" after {pattern.text}"
            elif times != 0:
                actual = "it only earlier" if hits else "no such event"
                yield Mismatch(
                    pattern.node, f"{prefix}events", pattern.text + (after if hits else ""), actual
                )

    return check
