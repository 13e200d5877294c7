"""Houses, traits, names, types, keywords and powers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Outcome, Scope, Value
from keyforge_rules.engine.core.rules import Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import cards_of, condition_of, label_of, players_of, values_of

COLORS: Final = ("red", "blue", "yellow")
HOUSES: Final = (
    "brobnar",
    "dis",
    "ekwidon",
    "geistoid",
    "logos",
    "mars",
    "ouboros",
    "redemption",
    "sanctum",
    "saurian",
    "shadows",
    "skyborn",
    "staralliance",
    "unfathomable",
    "untamed",
)
ATTRIBUTES: Final[dict[str, Callable[[Piece], Sequence[Value]]]] = {
    "house": lambda piece: piece.current.houses,
    "trait": lambda piece: piece.current.traits,
    "name": lambda piece: (piece.current.name,),
    "type": lambda piece: (piece.current.type,),
    "power": lambda piece: (piece.current.power,),
    "keyword": lambda piece: piece.current.keyword_names(),
    "color": lambda piece: (),
    "parity": lambda piece: ("odd" if max(piece.current.power, 0) % 2 else "even",),
}
_PLAIN: Final = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‑": "-", "æ": "ae", "\xa0": " "})


def plain_name(name: str) -> str:
    """A card name in the form in which the engine compares names."""
    return name.casefold().translate(_PLAIN)


def attribute_of(node: fx.Values) -> str | None:
    """What sort of values these are, unless only the running game can tell."""
    match node:
        case fx.Stated() | fx.ValuesOf() | fx.EveryValue() | fx.Commonest():
            return node.attribute
        case fx.PickValue():
            return attribute_of(node.among)
        case fx.ValuesExcept():
            return attribute_of(node.values) or attribute_of(node.but)
        case fx.ThatValue():
            return None
    return "color" if isinstance(node, fx.KeyColors) else "house"


def holding(attribute: str | None, values: Iterable[Value]) -> Outcome:
    """What a label for these values stands for. A number is an amount too."""
    held = tuple(values)
    amount = sum(value for value in held if isinstance(value, int))
    return Outcome(values=held, amount=amount, attribute=attribute or "house")


def tally(attribute: str, pieces: Iterable[Piece]) -> Counter[Value]:
    """How many of the cards have each value."""
    return Counter(value for piece in pieces for value in ATTRIBUTES[attribute](piece))


@values_of.register(fx.Stated)
def _stated(node: fx.Stated) -> Query[Sequence[Value]]:
    values: Sequence[Value] = node.values
    if node.attribute == "name":
        values = [plain_name(name) for name in node.values]
    elif node.attribute == "power":
        values = [int(value) for value in node.values if value.isdecimal()]
    return lambda state, scope: values


@values_of.register(fx.ValuesOf)
def _of_cards(node: fx.ValuesOf) -> Query[Sequence[Value]]:
    cards, read = cards_of(node.cards), ATTRIBUTES[node.attribute]
    return lambda state, scope: list(
        dict.fromkeys([value for piece in cards(state, scope) for value in read(piece)])
    )


@values_of.register(fx.EveryValue)
def _every(node: fx.EveryValue) -> Query[Sequence[Value]]:
    attribute, label = node.attribute, node.label
    if node.where is None:
        return lambda state, scope: _universe(state, attribute)
    holds = condition_of(node.where)

    def fitting(state: State, scope: Scope) -> list[Value]:
        return [
            value
            for value in _universe(state, attribute)
            if holds(state, scope if label is None else scope.binding(label, holding(attribute, [value])))
        ]

    return fitting


def _universe(state: State, attribute: str) -> Sequence[Value]:
    """Every value that could matter in this game. Deck lists are public, so this gives nothing away."""
    if attribute == "color":
        return COLORS
    if attribute == "type":
        return ("action", "artifact", "creature", "upgrade")
    if attribute == "power":
        return sorted({0, *(piece.current.power for piece in state.in_play), *range(1, 11)})
    pieces = [state.pieces[card] for card in state.locations] + state.in_play
    present = set().union(*map(ATTRIBUTES[attribute], pieces))
    if attribute == "house":
        present.update([*HOUSES, *state.seats[0].houses, *state.seats[1].houses])
    return sorted(present, key=str)


@values_of.register(fx.PickValue, fx.ThatValue)
def _bound(node: fx.PickValue | fx.ThatValue) -> Query[Sequence[Value]]:
    label = node.of if isinstance(node, fx.ThatValue) else label_of(node)
    return lambda state, scope: scope[label].values


@values_of.register(fx.ValuesExcept)
def _except(node: fx.ValuesExcept) -> Query[Sequence[Value]]:
    values, but = values_of(node.values), values_of(node.but)
    return lambda state, scope: [value for value in values(state, scope) if value not in but(state, scope)]


@values_of.register(fx.Commonest)
def _commonest(node: fx.Commonest) -> Query[Sequence[Value]]:
    cards = cards_of(node.cards)

    def commonest(state: State, scope: Scope) -> list[Value]:
        counts = tally(node.attribute, cards(state, scope))
        return [value for value, count in counts.items() if count == max(counts.values())]

    return commonest


@values_of.register(fx.ActiveHouse)
def _active(node: fx.ActiveHouse) -> Query[Sequence[Value]]:
    return lambda state, scope: (state.house,) if state.house else ()


@values_of.register(fx.PreviousHouse)
def _previous(node: fx.PreviousHouse) -> Query[Sequence[Value]]:
    players = players_of(node.player)
    return lambda state, scope: [
        past.value
        for player in players(state, scope)
        for past in state.seats[player].last_turn
        if past.act == "choose house"
    ]


@values_of.register(fx.IdentityHouses)
def _identity(node: fx.IdentityHouses) -> Query[Sequence[Value]]:
    players = players_of(node.player)
    return lambda state, scope: list(
        dict.fromkeys(house for player in players(state, scope) for house in state.seats[player].houses)
    )


@values_of.register(fx.KeyColors)
def _colors(node: fx.KeyColors) -> Query[Sequence[Value]]:
    players = players_of(node.player)
    return lambda state, scope: [
        color
        for color in COLORS
        if any(color in state.seats[player].keys for player in players(state, scope))
    ]
