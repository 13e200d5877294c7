"""Which cards and players the nodes of an ability can stand for, as far as the text alone tells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import get_args

from keyforge_rules import effects as fx
from keyforge_rules.catalog.tags.tag import Whose
from keyforge_rules.effects.terms import CardKind

ALL_TYPES: frozenset[str] = frozenset(get_args(CardKind))
CREATURE = frozenset({"creature"})
_CREATURE_STATES = frozenset(get_args(fx.InState.model_fields["state"].annotation)) - {"ready", "exhausted"}


@dataclass(frozen=True)
class Reach:
    """What a selector can select. With no `side`, anyone's. `count` is how many, if the text says.

    `sweeping` is for every card that fits a description, as opposed to a few that are chosen or pointed at.
    `named` cards must have a certain name.
    """

    side: Whose | None = None
    types: frozenset[str] = ALL_TYPES
    piles: frozenset[str] = frozenset({"play"})
    count: int | None = None
    sweeping: bool = False
    named: bool = False


def opposite(side: Whose) -> Whose:
    return "enemy" if side == "friendly" else "friendly" if side == "enemy" else side


def number(amount: fx.Amount | None) -> int | None:
    """The amount if the text fixes it; of "up to" an amount, the most."""
    if isinstance(amount, fx.UpTo):
        return number(amount.most)
    return amount.value if isinstance(amount, fx.Number) else None


def _joined(sides: Iterable[Whose | None]) -> Whose | None:
    found = set(sides)
    if len(found) == 1:
        return found.pop()
    return (
        "both" if "both" in found or {"friendly", "enemy"} <= found else None if None in found else "either"
    )


@dataclass(frozen=True)
class Meaning:
    """What "you", the bearer and the labels stand for at one place in an ability."""

    you: Whose
    this: Reach
    giver: Reach
    labelled: Mapping[int, fx.Node]

    def side(self, node: fx.Node | None) -> Whose:
        """Whose a player, a zone or some cards are."""
        match node:
            case fx.You():
                return self.you
            case fx.Opponent():
                return opposite(self.side(node.of))
            case fx.PickPlayer():
                return "either"
            case fx.EachPlayer():
                return "both"
            case fx.ActivePlayer():
                return "either"
            case fx.ControllerOf() | fx.OwnerOf():
                return self.side(node.cards)
            case fx.ThatPlayer():
                target, meaning = self._follow(node.of)
                return meaning.side(target)
            case fx.Event():
                return self.side(node.player or node.cards)
            case fx.Zone():
                return self.side(node.player or node.host)
            case fx.Cards():
                return self.reach(node).side or "both"
            case fx.Effect():
                return self.side(getattr(node, "player", fx.YOU))
        return "both"

    def reach(self, node: fx.Node | None) -> Reach:
        """What some cards can be. For an effect or an event: the cards that it is about."""
        match node:
            case fx.This():
                return self.this
            case fx.Giver():
                return self.giver
            case fx.Host():
                return Reach("either", CREATURE, count=1)
            case fx.Foe():
                return Reach(opposite(self.side(node.of)), CREATURE, count=1)
            case fx.Those():
                target, meaning = self._follow(node.of)
                return meaning._those(target, node.role)
            case fx.Each():
                return self._each(node)
            case fx.Pick() | fx.Ranked():
                among = self.reach(node.among)
                return replace(among, side=among.side or "either", count=number(node.count), sweeping=False)
            case fx.Top():
                top = Reach(self.side(node.zone), piles=frozenset({node.zone.pile}), count=number(node.count))
                return self._filtered(top, node.where)
            case fx.Together():
                return _united([self.reach(part) for part in node.parts])
            case fx.Except():
                return self.reach(node.cards)
            case fx.HalfOfLine():
                return Reach(self.side(node.player), CREATURE, sweeping=True)
            case fx.Event():
                about = self.reach(node.cards)
                return replace(about, side=about.side or self.side(node.player), count=1, sweeping=False)
            case fx.MakeToken():
                return Reach(self.side(node.player), CREATURE, count=number(node.amount))
            case fx.Draw():
                return Reach(self.side(node.player), piles=frozenset({"hand"}), count=number(node.amount))
            case fx.Choose():
                return self.reach(node.what)
            case fx.Effect():
                verbs = (inner for inner in node.walk() if isinstance(inner, fx.CardVerb))
                return next((self.reach(verb.cards) for verb in verbs), Reach())
        return Reach()

    def parts(self, cards: fx.Cards) -> list[Reach]:
        """The cards' reach, kept apart for each of "a creature and an artifact"."""
        if isinstance(cards, fx.Together):
            return [reach for part in cards.parts for reach in self.parts(part)]
        if isinstance(cards, fx.Pick) and isinstance(cards.among, fx.Together):
            return [self.reach(cards.replace(among=part)) for part in cards.among.parts]
        return [self.reach(cards)]

    def _follow(self, label: int) -> tuple[fx.Node | None, Meaning]:
        # A selector's filters may name its own label, so a label is followed only once.
        rest = {other: node for other, node in self.labelled.items() if other != label}
        return self.labelled.get(label), replace(self, labelled=rest)

    def _those(self, target: fx.Node | None, role: str) -> Reach:
        found = self.reach(target)
        if role == "other" and isinstance(target, fx.Event):
            other = self.reach(target.other)
            if "fight" in (*target.acts, target.cause):
                other = replace(other, side=other.side or opposite(found.side or "both"), types=CREATURE)
            return replace(other, count=1, sweeping=False)
        if isinstance(target, fx.Discard):
            return replace(found, piles=frozenset({"discard"}))
        return found

    def _each(self, node: fx.Each) -> Reach:
        reach = Reach(sweeping=True) if node.among is None else self.reach(node.among)
        if node.zones:
            sides = [self.side(zone) if zone.player or zone.host else None for zone in node.zones]
            reach = replace(
                reach, side=_joined(sides) or reach.side, piles=frozenset(z.pile for z in node.zones)
            )
        return self._filtered(reach, node.where)

    def _filtered(self, reach: Reach, filters: Iterable[fx.Filter]) -> Reach:
        for test in filters:
            reach = self._narrowed(reach, test)
        return reach

    def _narrowed(self, reach: Reach, test: fx.Filter) -> Reach:
        match test:
            case fx.OfType():
                return replace(reach, types=reach.types & {test.type})
            case fx.InState() if test.state in _CREATURE_STATES:
                return replace(reach, types=reach.types & CREATURE)
            case fx.ControlledBy():
                return replace(reach, side=self.side(test.player))
            case fx.OwnedBy():
                return replace(reach, side=reach.side or self.side(test.player))
            case fx.Non(filters=(fx.OfType() as excluded,)):
                return replace(reach, types=reach.types - {excluded.type})
            case fx.Non(filters=(fx.ControlledBy() as controlled,)):
                return replace(reach, side=opposite(self.side(controlled.player)))
            case fx.Beside(of=near) | fx.Between(first=near):
                side = reach.side or self.reach(near).side
                return replace(reach, side=side, types=reach.types & CREATURE, sweeping=False)
            case fx.Among(cards=near) | fx.AttachedTo(host=near):
                return replace(reach, side=reach.side or self.reach(near).side, sweeping=False)
            case fx.Hosting() | fx.Culprit():
                return replace(reach, sweeping=False)
            case fx.Named():
                return replace(reach, sweeping=False, named=True)
            case fx.Sharing(values=fx.ValuesOf(attribute="name")):
                return replace(reach, sweeping=False)
            case fx.Both():
                return self._filtered(reach, test.filters)
            case fx.Either():
                either = _united([self._narrowed(reach, one) for one in test.filters])
                return replace(either, count=reach.count)
        return reach


def _united(parts: list[Reach]) -> Reach:
    counts = [part.count for part in parts if part.count is not None]
    return Reach(
        _joined(part.side for part in parts),
        frozenset().union(*(part.types for part in parts)),
        frozenset().union(*(part.piles for part in parts)),
        sum(counts) if len(counts) == len(parts) else None,
        any(part.sweeping for part in parts),
        all(part.named for part in parts),
    )
