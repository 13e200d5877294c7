"""Guessing, from a player's view, which cards, players and amounts a text means, and whether it applies.

The engine knows these exactly, but only by playing. A guess is far cheaper, and where the view or this
module cannot tell, as with a kind of node that it has never met, it takes a middling answer.
"""

from __future__ import annotations

import operator
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.scene import Scene, keys_needed

_UNKNOWN_AMOUNT = 1.5
_UNKNOWN_ODDS = 0.5
_UNKNOWN_SHARE = 0.35  # of the cards, that pass a filter which cannot be tested
_SHARES = {"of_trait": 0.15, "with_keyword": 0.15, "named": 0.05, "non": 0.7, "either": 0.5}
_HAUNTED_AT = 10
_COMPARE = {"<": operator.lt, "<=": operator.le, "==": operator.eq, ">=": operator.ge, ">": operator.gt}
UNTYPICAL = frozenset({"of_house", "of_trait", "named", "with_keyword", "sharing"})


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
        size = len(self.cards) * self.share
        for _, _, count in self.stored:
            size += count
        return size if self.picks is None else min(size, self.picks)


NOTHING = Group()
_UNKNOWN_CARDS = Group(stored=[("", 0, _UNKNOWN_AMOUNT)])


def share_passing(test: fx.Filter) -> float:
    """The share of all cards that pass a filter of this kind, as a rule."""
    return _SHARES.get(test.kind, _UNKNOWN_SHARE)


class Guess:
    """Reads the parts of abilities, as the scene's player would resolve them in a turn of the `house`.

    `this` is the card that bears the ability, and `chosen` the house, number or player that its choice is
    supposed to fall on, as `picked` is for its choices of cards. If it is about to enter play, it will stand
    `beside` these, and if it is about to attack, that may be this `foe`. `pools`, `creatures` and `spent`
    follow what is supposed to have happened so far.
    """

    def __init__(self, scene: Scene, this: CardView | None, chosen: str | int | None = None) -> None:
        self.scene, self.you, self.house = scene, scene.player, scene.view.house
        self.pools: list[float] = [scene.sides[0].amber, scene.sides[1].amber]
        self.creatures = scene.creatures
        self.spent: tuple[int, ...] = ()  # the ids of the cards that have been played or used
        self.turn_to(this)
        self.chosen = chosen
        self.beside = scene.own.battleline[-1:]
        self.foe: CardView | None = None
        self.picked: Mapping[int, Group] = {}  # by the id() of the node, which is slow to hash

    def turn_to(self, this: CardView | None) -> None:
        """Go on to an ability of this card."""
        self.this, self.chosen = this, None
        # What labels stand for, so far:
        self.groups: dict[int | None, Group] = {}
        self.amounts: dict[int | None, float] = {}
        self.named_players: dict[int | None, tuple[int, ...]] = {}
        self.destroyed: list[CardView] = []
        self.wounded: list[int] = []  # the ids of the creatures that it has dealt damage
        self.returned = 0  # how many cards it has put into the player's hand from play
        self.doomed = False  # whether the card that bears the ability is leaving play anyway
        self.readied = False  # whether the ability has readied a card, which it may go on to use

    def suppose_played(self, creatures: Sequence[CardView]) -> None:
        """Take these creatures in hand to be in play."""
        self.creatures += tuple(creatures)
        self.spent += tuple([creature.id for creature in creatures])

    def is_ready(self, card: CardView) -> bool:
        """Whether the card would still be ready."""
        return not card.exhausted and card.id not in self.spent

    def players(self, node: fx.Node | None, *, harmful: bool = True) -> tuple[int, ...]:
        """Who is meant. A player who is picked for something `harmful` is the opponent."""
        if isinstance(node, fx.You):
            return (self.you,)
        if isinstance(node, fx.Opponent):
            of = self.players(node.of)
            return (1 - of[0],) if len(of) == 1 else of
        if isinstance(node, fx.ActivePlayer):
            return (self.scene.player,)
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

    def player(self, node: fx.Node | None, *, harmful: bool = True) -> int:
        """The first of those who are meant; if nobody is, the one who resolves the text."""
        return next(iter(self.players(node, harmful=harmful)), self.you)

    def _holds_for(self, player: int, label: int | None, condition: fx.Condition) -> bool:
        self.named_players[label] = (player,)
        return self.odds(condition) >= _UNKNOWN_ODDS

    def cards(self, node: fx.Node | None) -> Group:
        """Which cards are meant. A label that the selector has stands for them from now on."""
        if node is None:
            return NOTHING
        group = self._selected(node)
        if node.label is not None:
            self.groups[node.label] = group
        return group

    def _selected(self, node: fx.Node) -> Group:
        match node:
            case fx.Each():
                return self._each(node)
            case fx.Pick():
                if self.picked and id(node) in self.picked:
                    return self.picked[id(node)]
                among = self.cards(node.among)
                picks = among.size if node.count is None else self.amount(node.count)
                return Group(among.cards, among.stored, among.share, picks, node.up_to or node.count is None)
            case fx.Those():
                if node.role == "destroyed":
                    return Group(self.destroyed)
                return self.groups.get(node.of, _UNKNOWN_CARDS)
            case fx.This() | fx.Host() if self.this:
                unattached = self.this.type == "upgrade" and isinstance(node, fx.Host)
                return Group(self.creatures, picks=1) if unattached else Group([self.this])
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
                return Group([self.foe]) if self.foe else Group(self.scene.enemy.battleline, picks=1)
            case fx.HalfOfLine():
                players = self.players(node.player)
                return Group([card for card in self.creatures if card.controller in players], share=0.5)
        return NOTHING

    def _each(self, node: fx.Each) -> Group:
        if node.zones and node.among is None:
            return Group(stored=self._stored(node.zones, node.where))
        tests = node.where
        if node.among is not None:
            return self.narrowed(self.cards(node.among), tests)
        if tests and isinstance(tests[0], fx.OfType) and tests[0].type == "creature":  # as most do
            return self.narrowed(Group(self.creatures), tests[1:])
        others = [card for card in self.scene.in_play.values() if card.type != "creature"]
        return self.narrowed(Group([*self.creatures, *others]), tests)

    def narrowed(self, group: Group, tests: Sequence[fx.Filter]) -> Group:
        """Those of the group that pass the filters."""
        if not tests:
            return group
        cards, stored, share, picks, optional = group
        for test in tests:
            passing = self._passing(test, cards)
            if passing is None:
                share *= share_passing(test)
            else:
                cards = passing
            if stored:
                stored = [(pile, player, count * _UNKNOWN_ODDS) for pile, player, count in stored]
        return Group(cards, stored, share, picks, optional)

    def _stored(self, zones: Sequence[fx.Zone], where: Sequence[fx.Filter]) -> list[tuple[str, int, float]]:
        found: list[tuple[str, int, float]] = []
        for zone in zones:
            for player in self.players(zone.player):
                pile: Sequence[CardView | None] = getattr(self.scene.sides[player], zone.pile, (None,))
                if zone.pile == "hand" and player == self.scene.player:
                    pile = [card for card in self.scene.hand if card.id not in self.spent]
                elif zone.host is not None and (hosts := self.cards(zone.host).cards):
                    pile = pile if self.scene.typical else getattr(hosts[0], zone.pile, pile)
                count = float(len(pile) + self.returned * (zone.pile == "hand" and player == self.you))
                seen = [card for card in pile if card] if where else []
                for test in where:
                    passing = self._passing(test, seen) if seen else None
                    count *= share_passing(test) if passing is None else len(passing) / len(seen)
                    seen = seen if passing is None else passing
                found.append((zone.pile, player, count))
        return found

    def _passing(self, test: fx.Filter, cards: Sequence[CardView]) -> list[CardView] | None:
        """The cards that pass the filter, or None if that cannot be told."""
        if self.scene.typical and test.kind in UNTYPICAL:
            return None
        match test:
            case fx.ControlledBy():
                players = self.players(test.player)
                return [card for card in cards if card.controller in players]
            case fx.OfType():
                return [card for card in cards if card.type == test.type]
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
            case fx.OwnedBy():
                players = self.players(test.player)
                return [card for card in cards if card.owner in players]
            case fx.Sharing() if (values := self._values(test.values)) is not None:
                return [card for card in cards if not values.isdisjoint(_values_of(card))]
        return None

    def _values(self, node: fx.Values) -> set[str | int] | None:
        """The houses, traits, types or powers that are meant, if they can be told."""
        if isinstance(node, fx.ValuesOf):
            group = self.cards(node.cards)
            if not group.cards or group.picks is not None or group.share < 1:
                return None
            return {value for card in group.cards for value in _values_of(card, node.attribute)}
        return None if (value := self.value(node)) is None else {value}

    def _is_sure(self, group: Group) -> bool:
        return group is not _UNKNOWN_CARDS and (group.picks is None or bool(self.destroyed))

    def _beside(self, test: fx.Beside, cards: Sequence[CardView]) -> list[CardView] | None:
        middle = self.cards(test.of)
        if middle.picks is not None or middle is _UNKNOWN_CARDS:
            return None
        near = {other.id for card in middle.cards for other in self.scene.neighbors(card)}
        if isinstance(test.of, fx.This) and not near:  # it is about to enter play
            near = {card.id for card in self.beside if card is not self.this}
        return _with_ids(cards, near)

    def _in_state(self, state: str, cards: Sequence[CardView]) -> list[CardView] | None:
        if state in ("stunned", "enraged", "warded", "token"):
            return None if self.scene.typical else [card for card in cards if getattr(card, state)]
        if state in ("ready", "exhausted"):
            return [card for card in cards if self.is_ready(card) == (state == "ready")]
        if state == "damaged":
            return [card for card in cards if card.damage or card.id in self.wounded]
        lines = [side.battleline for side in self.scene.sides if side.battleline]
        if state == "center":
            return _with_ids(cards, {line[len(line) // 2].id for line in lines if len(line) % 2})
        ends = {"flank": (0, -1), "left flank": (0,), "right flank": (-1,)}.get(state)
        return None if ends is None else _with_ids(cards, {line[end].id for line in lines for end in ends})

    def value(self, node: fx.Node | None) -> str | int | None:
        """The one house, trait or number that is meant, if that can be told."""
        if isinstance(node, fx.ActiveHouse):
            return self.house
        return self.chosen if isinstance(node, fx.ThatValue | fx.PickValue) else None

    def amount(self, node: fx.Node | None, whole: float = 3) -> float:
        """How many. `whole` is what "all" comes to."""
        if node is None:
            return 0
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
            case fx.Occurrences() if (count := self._occurrences(node)) is not None:
                return count
            case fx.CountValues(values=fx.ValuesOf(attribute="house") as values) if not self.scene.typical:
                if cards := self.cards(values.cards).cards:
                    return len({house for card in cards for house in card.houses})
        return _UNKNOWN_AMOUNT

    def _occurrences(self, node: fx.Occurrences) -> int | None:
        """None if it cannot be told, as of a turn that has yet to be played."""
        scene = self.scene
        if scene.past is None or (node.previous_turn_of is None and scene.view.house is None):
            return None
        return scene.past.count(node, self.this)

    def _held(self, quantity: str, player: int) -> float:
        if quantity == "amber":
            return self.pools[player]
        side = self.scene.sides[player]
        return {
            "forged keys": len(side.keys),
            "unforged keys": keys_needed(side),
            "key cost": side.key_cost,
            "chains": side.chains,
        }.get(quantity, _UNKNOWN_AMOUNT)

    def odds(self, node: fx.Condition) -> float:
        """How likely it is that the condition holds."""
        match node:
            case fx.Did():
                return min(self.amounts.get(node.of, _UNKNOWN_ODDS), 1)
            case fx.Compare():
                left = node.left
                count = self._occurrences(left) if isinstance(left, fx.Occurrences) else self.amount(left)
                bound = self.amount(node.right)
                if count is None:  # the more that it asks for, the less likely
                    return _UNKNOWN_SHARE / max(bound - 2, 1)
                if count == _UNKNOWN_AMOUNT:
                    return _UNKNOWN_SHARE
                return bool(_COMPARE[node.comparison](count, bound))
            case fx.Exists():
                return min(self.cards(node.cards).size, 1)
            case fx.Is():
                group = self.cards(node.cards)
                if group.cards and group.picks is None and self._is_placed(group.cards[0]):
                    return min(self.narrowed(group, node.where).size, 1)
            case fx.TideIs() if not self.scene.typical:
                high_for = self.player(node.player) ^ (node.level == "low")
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

    def _is_placed(self, card: CardView) -> bool:
        """Whether it is known where the card stands, and in what state."""
        return card is not self.this or (not self.scene.typical and card.id in self.scene.in_play)

    def _is(self, player: int, state: str) -> bool:
        sides = self.scene.sides
        if state == "haunted":
            return len(sides[player].discard) >= _HAUNTED_AT
        if state == "overwhelmed":
            return len(sides[player].battleline) < len(sides[1 - player].battleline)
        return player == self.scene.player


def _with_ids(cards: Sequence[CardView], ids: set[int]) -> list[CardView]:
    return [card for card in cards if card.id in ids]


def _values_of(card: CardView, attribute: str | None = None) -> Collection[str | int]:
    """What the card has of one attribute, or of any."""
    match attribute:
        case "house":
            return card.houses
        case "trait":
            return card.traits
        case "power":
            return (card.power,)
        case "type":
            return (card.type,)
    return (
        (*card.houses, *card.traits, card.power, card.type, card.name) if attribute is None else (card.name,)
    )


def _measure(card: CardView, quantity: str, name: str | None) -> int:
    if quantity == "counters":
        return card.counters.get(name, 0) if name else sum(card.counters.values())
    if quantity == "icons":
        return card.icons.count(name) if name else len(card.icons)
    measured: int = getattr(card, quantity.removeprefix("printed "), 1)
    return measured
