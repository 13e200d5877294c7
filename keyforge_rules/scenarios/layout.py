"""A scenario's two sides, read into a position, and the game that starts from it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.documents.document import shown
from keyforge_rules.engine.position import Placed, Side
from keyforge_rules.engine.procedures.hands import MOST_CHAINS
from keyforge_rules.scenarios.cast import FILLER, Cast
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.scenarios.schema import (
    BENEATH,
    COLORS,
    MARKS,
    MOST_CARDS,
    PILES,
    PLACED_KEYS,
    ROWS,
    SIDE_KEYS,
)
from keyforge_rules.text.hints import did_you_mean

FILLER_DECK = 30
_IN_PLAY = ("battleline", "artifacts", "upgrades")
_ONLY_IN_PLAY = ("hidden", "half", "damage", "amber", "counters", *MARKS, *BENEATH)
_ALLOWED = {"references": ("activated", "under"), **dict.fromkeys(_IN_PLAY, _ONLY_IN_PLAY)}
_TYPES = {
    "battleline": ("creature", "token creature", "artifact"),
    "artifacts": ("artifact", "creature"),
    "upgrades": ("upgrade", "creature"),
    "references": ("prophecy", "archon power", "the tide"),
    "token": ("token creature",),
}


class Copy(NamedTuple):
    """One card as it is laid out: the face that it shows there, and on whose side."""

    placed: Placed
    face: Card
    side: int
    house: str
    zone: str


@dataclass
class Layout:
    """Reads the sides. `copies` has every card in the order in which `Name#2` counts them."""

    cast: Cast
    copies: list[Copy] = field(default_factory=list)
    aliases: dict[str, Placed] = field(default_factory=dict)
    tokens: dict[int, DeckCard] = field(default_factory=dict)
    sides: tuple[Side, Side] = (Side(), Side())

    def read(self, first: Node | None, second: Node | None) -> None:
        fields = [{} if node is None else node.fields(SIDE_KEYS) for node in (first, second)]
        for player, given in enumerate(fields):
            if "token" in given:
                card, about = self._entry(given["token"], "token", ("card", "house"))
                self.tokens[player] = DeckCard(card=card, house=self._house(about, card))
        sides = [self._side(given, player) for player, given in enumerate(fields)]
        one, other = (
            replace(
                side,
                token=self.tokens.get(player),
                houses=side.houses if "houses" in fields[player] else self._usual_houses(player),
            )
            for player, side in enumerate(sides)
        )
        self.sides = (one, other)

    def house(self, node: Node) -> str:
        """The id of the house that a value names."""
        house = names.house_id(node.text())
        if house not in self.houses():
            hint = did_you_mean(house, map(names.house_name, self.houses()))
            raise node.error(f"{shown(node.text())} is not a house{hint}")
        return house

    def houses(self) -> set[str]:
        return self.cast.houses() | {copy.face.house for copy in self.copies if copy.face.house}

    def deck(self, player: int) -> Deck:
        """A side as a deck, for a game that starts with its set-up."""
        side = self.sides[player]
        mine = [copy for copy in self.copies if copy.side == player]
        return Deck(
            name=PLAYERS[player],
            houses=tuple(side.houses),
            cards=tuple(
                DeckCard(card=copy.face, house=copy.house, icons=tuple(copy.placed.icons))
                for copy in mine
                if copy.zone == "deck"
            ),
            token=self.tokens[player].card if player in self.tokens else None,
            references=tuple(copy.face for copy in mine if copy.zone == "references"),
        )

    def _side(self, given: dict[str, Node], player: int) -> Side:
        zones: dict[str, Any] = {
            zone: self._cards(given.get(zone, Node(FILLER_DECK if zone == "deck" else 0)), player, zone)
            for zone in (*ROWS, *PILES)
        }
        return Side(
            **zones,
            amber=given["amber"].number() if "amber" in given else 0,
            chains=given["chains"].number(most=MOST_CHAINS) if "chains" in given else 0,
            counters=counters(given["counters"]) if "counters" in given else {},
            keys=_keys(given["keys"]) if "keys" in given else (),
            houses=[self.house(node) for node in given["houses"].items()] if "houses" in given else (),
        )

    def _usual_houses(self, player: int) -> tuple[str, ...]:
        """Those of the player's own cards, made up to three."""
        mine = [
            copy.house
            for copy in self.copies
            if (copy.side if copy.placed.owner is None else copy.placed.owner) == player
            and copy.zone != "references"
        ]
        houses = dict.fromkeys(filter(None, mine))
        return tuple(dict.fromkeys([*houses, *names.OFFICIAL_HOUSES]))[: max(len(houses), 3)]

    def _cards(self, node: Node, player: int, zone: str) -> list[Placed]:
        if node.is_number:
            filler = replace(node, value=FILLER)
            return [self._placed(filler, player, zone) for _ in range(node.number(most=MOST_CARDS))]
        cards = []
        for entry in node.items():
            copies = entry.fields(PLACED_KEYS).get("copies") if entry.is_mapping else None
            count = copies.number(1, MOST_CARDS) if copies else 1
            cards += [self._placed(entry, player, zone) for _ in range(count)]
        return cards

    def _entry(self, entry: Node, zone: str, keys: tuple[str, ...]) -> tuple[Card, dict[str, Node]]:
        about = entry.fields(keys) if entry.is_mapping else {"card": entry}
        if "card" not in about:
            raise entry.error("`card` is missing")
        card = self.cast.card(about["card"])
        fits = card.type in _TYPES[zone] if zone in _TYPES else card.type not in names.REFERENCE_TYPES
        if not fits:
            raise entry.error(f"{card.name} is of the type {card.type}, so it cannot go in `{zone}`")
        return card, about

    def _house(self, about: dict[str, Node], card: Card) -> str:
        return self.house(about["house"]) if "house" in about else card.house

    def _placed(self, entry: Node, player: int, zone: str) -> Placed:
        if len(self.copies) >= MOST_CARDS:
            raise entry.error(f"the position is over the limit of {MOST_CARDS} cards")
        face, about = self._entry(entry, zone, tuple(PLACED_KEYS))
        for key in _ONLY_IN_PLAY:
            if key in about and key not in _ALLOWED.get(zone, ()):
                raise about[key].error(f"a card in `{zone}` cannot have `{key}`", at_key=True)
        state: dict[str, Any] = {key: about[key].flag() for key in MARKS if key in about}
        state |= {key: about[key].number() for key in ("damage", "amber") if key in about}
        if "owner" in about:
            state["owner"] = about["owner"].player()
        if "counters" in about:
            state["counters"] = counters(about["counters"])
        card, own, house = face, about, self._house(about, face)
        if face.type == "token creature":
            house = self._use_token(entry, DeckCard(card=face, house=house), state.get("owner", player))
            card, own = self._entry(about.get("hidden", Node(FILLER)), "hidden", ("card", "house", "icons"))
        elif "hidden" in about:
            raise about["hidden"].error(f"{face.name} is no token creature, so it hides no card")
        slot = len(self.copies)
        state |= {key: self._cards(about[key], player, key) for key in BENEATH if key in about}
        if "half" in about:
            state["half"] = self._placed(about["half"], player, "half")
        elif face.half and zone in _IN_PLAY and (other := self.cast.other_half(face)):
            state["half"] = self._placed(replace(entry, value=other), player, "half")
        icons = [self._icon(node) for node in own["icons"].items()] if "icons" in own else []
        placed = Placed(card, house=self._house(own, card), icons=icons, token=card is not face, **state)
        self.copies.insert(slot, Copy(placed, face, player, house, zone))
        if "as" in about:
            self._alias(about["as"], placed)
        return placed

    def _use_token(self, entry: Node, token: DeckCard, owner: int) -> str:
        known = self.tokens.setdefault(owner, token)
        if known.card != token.card:
            raise entry.error(f"{PLAYERS[owner]}'s token is {known.card.name}, and a player has only one")
        return known.house

    def _icon(self, node: Node) -> str:
        return names.icon_id(node.word([*names.ICONS, *sorted(self.houses())]))

    def _alias(self, node: Node, placed: Placed) -> None:
        if any(names.search_key(alias) == names.search_key(node.text()) for alias in self.aliases):
            raise node.error(f"two cards are called {shown(node.text())}")
        self.aliases[node.text()] = placed


def counters(node: Node) -> dict[str, int]:
    """A mapping of counters, without those that are 0."""
    counts = {kind.strip().lower(): count.number() for kind, count in node.entries()}
    return {kind: count for kind, count in counts.items() if count}


def _keys(node: Node) -> tuple[str, ...]:
    if node.is_number:
        return COLORS[: node.number(most=3)]
    return tuple(color.word(COLORS) for color in node.items())
