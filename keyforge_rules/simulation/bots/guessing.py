"""Guessing, from a player's view, which cards, players and amounts a text means, and whether it applies.

The engine knows these exactly, but only by playing. A guess is far cheaper, and where the view or this
module cannot tell, as with a kind of node that it has never met, it takes a middling answer.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.scene import Scene, keys_needed

_UNKNOWN_AMOUNT = 1.5
_UNKNOWN_ODDS = 0.5
_UNKNOWN_SHARE = 0.35  # of the cards, that pass a filter which cannot be tested
_HAUNTED_AT = 10
_COMPARE = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}
_PLAIN_FILTERS = frozenset(
    {"of_type", "controlled_by", "owned_by", "non", "among", "beside", "either", "both"}
)


class Group(NamedTuple):
    """Cards that a selector may mean: the `cards` in play, and so many `stored` in each (pile, player).

    Each card in play is meant only with the odds `share`. With `picks`, so many are chosen among them, or
    with `optional` at most so many.
    """

    cards: Sequence[CardView] = ()
    stored: Sequence[tuple[str, int, float]] = ()
    share: float = 1
    picks: float | None = None
    optional: bool = False

    @property
    def size(self) -> float:
        """How many cards that comes to."""
        size = len(self.cards) * self.share + sum([count for _, _, count in self.stored])
        return size if self.picks is None else min(size, self.picks)


_NOTHING = Group()


class Guess:
    """Reads the parts of one ability, borne by the card `this`, as the scene's player would resolve it.

    `chosen` is the house or player that its choice is supposed to fall on.
    """

    def __init__(self, scene: Scene, this: CardView | None, chosen: str | int | None = None) -> None:
        self.scene, self.this, self.chosen = scene, this, chosen
        self.you = scene.player
        self.pools: list[float] = [scene.sides[0].amber, scene.sides[1].amber]
        # What labels stand for, so far:
        self.groups: dict[int | None, Group] = {}
        self.amounts: dict[int | None, float] = {}
        self.named_players: dict[int | None, tuple[int, ...]] = {}
        self.destroyed: list[CardView] = []
        self.doomed = False  # whether the card that bears the ability is leaving play anyway
        self.readied = False  # whether the ability has readied a card, which it may go on to use

    def players(self, node: fx.Node | None, *, harmful: bool = True) -> tuple[int, ...]:
        """Who is meant. A player who is picked for something `harmful` is the opponent."""
        if isinstance(node, fx.You):
            return (self.you,)
        if isinstance(node, fx.Opponent):
            return tuple([1 - player for player in self.players(node.of)])
        if isinstance(node, fx.ActivePlayer):
            return (self.you,)
        if isinstance(node, fx.PickPlayer):
            picked = self.chosen if isinstance(self.chosen, int) else self.you ^ harmful
            self.named_players[node.label] = (picked,)
            return (picked,)
        if isinstance(node, fx.ThatPlayer):
            return self.named_players.get(node.of, (0, 1))
        if isinstance(node, fx.ControllerOf | fx.OwnerOf):
            return tuple({card.controller for card in self.cards(node.cards).cards}) or (0, 1)
        if isinstance(node, fx.EachPlayer) and node.where is not None:
            return tuple([player for player in (0, 1) if self._holds_for(player, node.label, node.where)])
        return 0, 1

    def _holds_for(self, player: int, label: int | None, condition: fx.Condition) -> bool:
        self.named_players[label] = (player,)
        return self.odds(condition) >= _UNKNOWN_ODDS

    def cards(self, node: fx.Node | None) -> Group:
        """Which cards are meant. A label that the selector has stands for them from now on."""
        if node is None:
            return _NOTHING
        group = self._selected(node)
        if node.label is not None:
            self.groups[node.label] = group
        return group

    def _selected(self, node: fx.Node) -> Group:
        match node:
            case fx.Each():
                return self._each(node)
            case fx.Pick():
                among = self.cards(node.among)
                picks = among.size if node.count is None else self.amount(node.count)
                return Group(among.cards, among.stored, among.share, picks, node.up_to or node.count is None)
            case fx.This() | fx.Giver():
                return Group([self.this]) if self.this else _NOTHING
            case fx.Those():
                return (
                    Group(self.destroyed) if node.role == "destroyed" else self.groups.get(node.of, _NOTHING)
                )
            case fx.Top():
                count = self.amount(node.count)
                piles = self._stored([node.zone], ())
                return Group(stored=[(pile, player, min(size, count)) for pile, player, size in piles])
            case fx.Ranked():
                among = self.cards(node.among)
                ranked = sorted(among.cards, key=lambda card: card.power, reverse=node.end == "most")
                return Group(ranked[: round(self.amount(node.count)) if node.count else 1], (), among.share)
            case fx.Together():
                parts = [self.cards(part) for part in node.parts]
                cards = [card for part in parts for card in part.cards]
                return Group(cards, [pile for part in parts for pile in part.stored])
            case fx.Except():
                whole, but = self.cards(node.cards), self.cards(node.but)
                if but.picks is not None:
                    return whole._replace(share=whole.share * max(1 - but.size / max(len(whole.cards), 1), 0))
                spared = {card.id for card in but.cards}
                return whole._replace(cards=[card for card in whole.cards if card.id not in spared])
            case fx.Foe():
                return Group(self.scene.enemy.battleline, picks=1)
        return _NOTHING

    def _each(self, node: fx.Each) -> Group:
        if node.zones and node.among is None:
            return Group(stored=self._stored(node.zones, node.where))
        tests = node.where
        if node.among is not None:
            among = self.cards(node.among)
        elif tests and isinstance(tests[0], fx.OfType) and tests[0].type == "creature":  # as most do
            among, tests = Group(self.scene.creatures), tests[1:]
        else:
            among = Group(list(self.scene.in_play.values()))
        cards, share, stored = among.cards, among.share, among.stored
        for test in tests:
            passing = self._passing(test, cards)
            if passing is None:
                share *= _UNKNOWN_SHARE
            else:
                cards = passing
            stored = [(pile, player, count * _UNKNOWN_ODDS) for pile, player, count in stored]
        return Group(cards, stored, share, among.picks, among.optional)

    def _stored(self, zones: Sequence[fx.Zone], where: Sequence[fx.Filter]) -> list[tuple[str, int, float]]:
        found: list[tuple[str, int, float]] = []
        for zone in zones:
            for player in self.players(zone.player):
                pile: Sequence[CardView | None] = getattr(self.scene.sides[player], zone.pile, (None,))
                count = float(len(pile))
                seen = [card for card in pile if card and card is not self.this] if where else []
                for test in where:
                    passing = self._passing(test, seen) if seen else None
                    count *= _UNKNOWN_SHARE if passing is None else len(passing) / len(seen)
                    seen = seen if passing is None else passing
                found.append((zone.pile, player, count))
        return found

    def _passing(self, test: fx.Filter, cards: Sequence[CardView]) -> list[CardView] | None:
        """The cards that pass the filter, or None if that cannot be told."""
        if self.scene.typical and test.kind not in _PLAIN_FILTERS:
            return [] if isinstance(test, fx.Named) else None
        match test:
            case fx.OfType():
                return [card for card in cards if card.type == test.type]
            case fx.ControlledBy() | fx.OwnedBy():
                players = self.players(test.player)
                return [card for card in cards if card.controller in players]
            case fx.Non() | fx.Both():
                passing: list[CardView] | None = list(cards)
                for part in test.filters:
                    passing = None if passing is None else self._passing(part, passing)
                if passing is None or isinstance(test, fx.Both):
                    return passing
                return _with_ids(cards, {card.id for card in cards} - {card.id for card in passing})
            case fx.Among():
                among = self.cards(test.cards)
                return _with_ids(cards, {card.id for card in among.cards}) if self._is_sure(among) else None
            case fx.InState():
                return self._in_state(test.state, cards)
            case fx.OfHouse():
                return [card for card in cards if test.house in card.houses]
            case fx.OfTrait():
                return [card for card in cards if test.trait in card.traits]
            case fx.Having():
                compare, bound = _COMPARE[test.comparison], self.amount(test.amount)
                return [card for card in cards if compare(_measure(card, test.quantity, test.name), bound)]
            case fx.Beside():
                return self._beside(test, cards)
            case fx.Either():
                parts = [self._passing(part, cards) for part in test.filters]
                return None if None in parts else _with_ids(cards, {c.id for p in parts for c in p or ()})
            case fx.WithKeyword():
                return [card for card in cards if test.keyword in card.keywords]
            case fx.Named():
                name = (test.name or (self.this.name if self.this else "")).casefold()
                return [card for card in cards if card.name.casefold() == name]
            case fx.Sharing() if house := self.house(test.values):
                return [card for card in cards if house in card.houses]
        return None

    def _is_sure(self, group: Group) -> bool:
        return group.picks is None or group.cards is self.destroyed or bool(self.destroyed)

    def _beside(self, test: fx.Beside, cards: Sequence[CardView]) -> list[CardView] | None:
        middle = self.cards(test.of)
        if middle.picks is not None:
            return None
        near = {other.id for card in middle.cards for other in self.scene.neighbors(card)}
        if self.this and self.this.id not in self.scene.in_play:  # it is about to enter play, on a flank
            near = {card.id for card in self.scene.own.battleline[-1:]}
        return _with_ids(cards, near)

    def _in_state(self, state: str, cards: Sequence[CardView]) -> list[CardView] | None:
        if state in ("exhausted", "stunned", "enraged", "warded", "token"):
            return [card for card in cards if getattr(card, state)]
        if state in ("ready", "damaged"):
            return [card for card in cards if (not card.exhausted if state == "ready" else card.damage)]
        lines = [side.battleline for side in self.scene.sides if side.battleline]
        if state == "center":
            return _with_ids(cards, {line[len(line) // 2].id for line in lines if len(line) % 2})
        ends = {"flank": (0, -1), "left flank": (0,), "right flank": (-1,)}.get(state)
        return None if ends is None else _with_ids(cards, {line[end].id for line in lines for end in ends})

    def house(self, node: fx.Node | None) -> str | None:
        """The one house that is meant, if that can be told."""
        if isinstance(node, fx.ActiveHouse):
            return self.scene.view.house
        return (
            self.chosen
            if isinstance(node, fx.ThatValue | fx.PickValue) and type(self.chosen) is str
            else None
        )

    def amount(self, node: fx.Node | None, whole: float = 3) -> float:
        """How many. `whole` is what "all" comes to."""
        match node:
            case fx.Number():
                return node.value
            case fx.Count():
                return self.cards(node.cards).size
            case fx.Held():
                return sum([self._held(node.quantity, player) for player in self.players(node.player)])
            case fx.Product():
                return self.amount(node.each, whole) * self.amount(node.per, whole)
            case fx.ThatAmount():
                return self.amounts.get(node.of, _UNKNOWN_AMOUNT)
            case fx.All():
                return whole
            case fx.Total():
                group = self.cards(node.cards)
                if not group.cards:
                    return _UNKNOWN_AMOUNT if group.stored else 0
                total = sum([_measure(card, node.quantity, node.name) for card in group.cards])
                return total / len(group.cards) * group.size
            case fx.UpTo():
                return self.amount(node.most, whole)
            case fx.Sum():
                return sum([self.amount(part, whole) for part in node.parts])
            case fx.Excess():
                return max(self.amount(node.amount, whole) - self.amount(node.over, whole), 0)
            case fx.Fraction():
                return (self.amount(node.amount, whole) + (node.rounding == "up")) // node.divisor
            case fx.Bounded():
                amount = max(self.amount(node.amount, whole), node.least or 0)
                return amount if node.most is None else min(amount, node.most)
            case None:
                return 0
        return _UNKNOWN_AMOUNT

    def _held(self, quantity: str, player: int) -> float:
        side = self.scene.sides[player]
        return {
            "amber": self.pools[player],
            "forged keys": len(side.keys),
            "unforged keys": keys_needed(side),
            "key cost": side.key_cost,
            "chains": side.chains,
        }.get(quantity, _UNKNOWN_AMOUNT)

    def odds(self, node: fx.Condition) -> float:
        """How likely it is that the condition holds."""
        if isinstance(node, fx.Did):
            return min(self.amounts.get(node.of, _UNKNOWN_ODDS), 1)
        if self.scene.typical:
            return _UNKNOWN_ODDS
        match node:
            case fx.Compare():
                if "occurrences" in (node.left.kind, node.right.kind):
                    return _UNKNOWN_SHARE
                return bool(_COMPARE[node.comparison](self.amount(node.left), self.amount(node.right)))
            case fx.Exists():
                return min(self.cards(node.cards).size, 1)
            case fx.Is():
                group = self.cards(node.cards)
                if group.cards and group.picks is None:
                    return min(
                        self._each(fx.Each.model_construct(where=node.where, among=node.cards)).size, 1
                    )
            case fx.TideIs():
                high_for = self.players(node.player)[0] ^ (node.level == "low")
                return self.scene.tide == high_for
            case fx.PlayerIs():
                return any(self._is(player, node.state) for player in self.players(node.player))
            case fx.Not():
                return 1 - self.odds(node.condition)
            case fx.And():
                return min(map(self.odds, node.conditions))
            case fx.Or():
                return max(map(self.odds, node.conditions))
        return _UNKNOWN_ODDS

    def _is(self, player: int, state: str) -> bool:
        sides = self.scene.sides
        if state == "haunted":
            return len(sides[player].discard) >= _HAUNTED_AT
        if state == "overwhelmed":
            return len(sides[player].battleline) < len(sides[1 - player].battleline)
        return player == self.you


def _with_ids(cards: Sequence[CardView], ids: set[int]) -> list[CardView]:
    return [card for card in cards if card.id in ids]


def _measure(card: CardView, quantity: str, name: str | None) -> int:
    if quantity == "counters":
        return card.counters.get(name, 0) if name else sum(card.counters.values())
    if quantity == "icons":
        return card.icons.count(name) if name else len(card.icons)
    measured: int = getattr(card, quantity.removeprefix("printed "), 1)
    return measured
