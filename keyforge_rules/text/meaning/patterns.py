"""The third lowering pass: a description is a choice in an effect, and stands for any such card elsewhere.

Here too the words that stood among a noun's filters, but are about its zone or how it is picked, go to
their own fields.
"""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import Aspect
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import repointed, unlabelled, without_unused
from keyforge_rules.text.meaning.events import (
    as_it_happened,
    as_proposed,
    check_still_known,
    is_of_several,
    looking_back,
)
from keyforge_rules.text.meaning.rewriting import refusal, without
from keyforge_rules.text.meaning.viewpoint import as_done_by_its_player
from keyforge_rules.text.narrowing import CREATURE, can_recur, description_of, is_stable, narrowed, parts_of
from keyforge_rules.text.trees import changed, contains, mapped

_TAKEN_FROM_A_PILE = frozenset(("play", "discard", "archive", "purge", "draw", "reveal", "look"))
_FROM_ANYWHERE = frozenset(("discard", "archive", "purge", "enter pile"))
_PUBLIC_PILES = ("discard", "purged")
_TELLING_THE_TYPE = (fx.OfType, fx.OfTrait, fx.Named)
_FLANKS = {"left flank": "left", "right flank": "right"}
_ALWAYS_AS_THEY_ARE = (fx.You, fx.Number, fx.This, fx.Those, fx.OfType, fx.OfHouse, fx.OfTrait, fx.InState)
_IN_PLAY = drafts.Located(zones=(fx.Zone(pile="play"),))
_HURT: tuple[Aspect, ...] = ("damage", "ward")  # "a damaged creature fights" if it was so as the fight began
_NONE = fx.Number(value=0)


class Patterns:
    """The pass. `used` holds the labels that something points at."""

    def __init__(self, used: set[int]) -> None:
        self.used = used

    def lower(self, node: Any, choosing: bool = False) -> Any:
        """The node as a choice, or as a pattern."""
        if isinstance(node, _ALWAYS_AS_THEY_ARE):
            return node
        match node:
            case fx.Lasting():
                abilities = tuple(self.lower(one, isinstance(one, fx.Modify)) for one in node.abilities)
                return changed(node, abilities=abilities, duration=self.lower(node.duration))
            case fx.Entering(copy_of=fx.Cards() as original):
                return changed(
                    self._inside(changed(node, copy_of=None), False), copy_of=self.lower(original, True)
                )
            case fx.Triggered() | fx.Replacement():
                return self._answer(node)
            case fx.Cannot():
                return changed(node, event=_with_swaps(as_proposed(self.lower(node.event))))
            case fx.Occurrences():
                return as_it_happened(_with_one_source(self._inside(node, False)))
            case (
                fx.GainTextBox(of=fx.Pick(among=fx.Each() as one))
                | fx.CopyOf(of=fx.Pick(among=fx.Each() as one))
            ) if not (choosing or _is_one_neighbor(one)):
                raise refusal("Nothing here says which of these cards is meant. Choose one first.", node)
            case fx.Effect():
                return self._inside(node, True)
            case fx.Exists():
                return self._exists(node.cards)
            case fx.Is():
                return self._is(node)
            case fx.Compare():
                return self._compare(node)
            case fx.Total(cards=fx.Pick(among=fx.Each() as one)) if not choosing and _is_one_neighbor(one):
                return self._inside(changed(node, cards=one), choosing)
            case fx.Total(quantity="power", cards=fx.Ranked(count=fx.ONE) as ranked) if not choosing:
                whole = self._inside(changed(node, cards=ranked.among), choosing)  # those that tie are alike
                return fx.Extreme(end=ranked.end, total=whole)
            case fx.Total(cards=fx.Pick() | fx.Ranked()) if not choosing and not contains(
                node.cards, fx.Named
            ):
                raise refusal("Nothing here says which of these cards is measured. Choose one first.", node)
            case fx.Event():
                return as_done_by_its_player(_with_event_fields(self._inside(_from_play(node), False)))
            case fx.Each():
                return self._each(node, choosing)
            case fx.Pick() | drafts.Counted() | drafts.Alternatives() | fx.Ranked():
                return self._choice(node) if choosing else self._any_such(node)
            case fx.PickPlayer() if not choosing:
                return self._inside(fx.EachPlayer(where=node.where, label=node.label), False)
            case drafts.Singled():
                return self.lower(node.cards)
            case drafts.Pool():
                return self.lower(fx.Held(quantity="amber", player=node.player), choosing)
            case drafts.OutOf():
                return fx.Among(cards=self.lower(node.cards))
        return self._inside(node, choosing and not isinstance(node, fx.Filter | fx.Condition))

    def _answer(self, ability: fx.Triggered | fx.Replacement) -> Any:
        lowered = self._inside(ability, False)
        event = changed(lowered.event, together=True) if is_of_several(ability) else lowered.event
        if isinstance(ability, fx.Triggered) and not ability.before:
            check_still_known(_with_one_source(lowered).event)
            event = looking_back(event, *(_HURT if event.acts == ("fight",) else ()))
        else:
            event = as_proposed(event)
        return changed(lowered, event=event)

    def _inside(self, node: Any, choosing: bool) -> Any:
        return mapped(node, lambda child: self.lower(child, choosing))

    def _is_anyone(self, player: Any, *kinds: type[fx.EachPlayer | fx.PickPlayer]) -> bool:
        return isinstance(player, kinds) and player.where is None and player.label not in self.used

    # Selectors

    def _each(self, each: fx.Each, choosing: bool) -> fx.Cards:
        each = _flattened(each)
        zones, among, where = list(each.zones), each.among, list[fx.Filter]()
        for one in each.where:
            if isinstance(one, drafts.Located):
                if zones:
                    raise refusal("Cards cannot be in two places at once.", one)
                zones = list(one.zones)
                unowned = any(zone.pile == "discard" and zone.label and not zone.player for zone in zones)
                if unowned and not (among or _is_outcome(each.where)):
                    raise refusal('Say whose discard pile this is, or write "a" or "each".', one, "ambiguous")
            elif isinstance(one, drafts.OutOf):
                where += [fx.Among(cards=among)] if among else []
                among = one.cards
            elif not (
                isinstance(one, fx.ControlledBy) and self._is_anyone(one.player, fx.PickPlayer, fx.EachPlayer)
            ):
                where.append(one)
        in_a_line = [(zone.pile, bool(zone.player)) for zone in zones] == [("play", True)]
        if in_a_line and not (among or any(contains(one, *_TELLING_THE_TYPE) for one in where)):
            where.append(CREATURE)  # artifacts and upgrades are in no battleline
        zones = [self.lower(zone, choosing) for zone in zones]
        zones = [
            changed(zone, player=None) if self._is_anyone(zone.player, fx.EachPlayer) else zone
            for zone in zones
        ]
        if len(zones) == 1 and zones[0].pile == "play" and not isinstance(zones[0].player, fx.PickPlayer):
            where += [fx.ControlledBy(player=zones[0].player)] if zones[0].player else []
            zones = [fx.Zone(pile="play")] if among else []
        if zones and all(zone.pile != "play" for zone in zones):
            where = list(map(_as_ownership, where))
        filters = tuple(self._filter(one, choosing) for one in where)
        among = among and self.lower(among, choosing)
        if (
            isinstance(among, fx.Each)
            and among.among
            and not among.zones
            and among.label not in self.used
            and not contains(among, fx.Where)
        ):
            filters, among = (*filters, *among.where), among.among
        return changed(each, where=filters, zones=tuple(zones), among=among)

    def _filter(self, one: fx.Filter, choosing: bool) -> Any:
        """In "stun an enemy creature's neighbors", that creature is chosen."""
        singled = next((part for part in one.children() if isinstance(part, drafts.Singled)), None)
        if not (choosing and singled):
            return self.lower(one)
        return mapped(one, lambda _: self.lower(singled.cards, True))

    def _choice(self, cards: fx.Cards) -> fx.Cards:
        if isinstance(cards, drafts.Alternatives):
            parts = tuple(part.among if isinstance(part, fx.Pick) else part for part in cards.parts)
            cards = fx.Pick(among=fx.Together(parts=parts), label=cards.label)
        if isinstance(cards, drafts.Counted):
            cards = _counted_choice(cards)
        if isinstance(cards, fx.Pick) and isinstance(cards.among, fx.Each):
            among, pickings = _without_pickings(cards.among)
            cards = changed(cards, among=without(among, drafts.Singled) if cards.count == fx.ONE else among)
            for picking in pickings:
                cards = _picked_so(cards, picking)
                self.used.add(cards.label or 0)
        return self._from_any_public_pile(self._inside(cards, True))

    def _from_any_public_pile(self, cards: fx.Cards) -> fx.Cards:
        """One card from "a discard pile" needs no separate choice of pile."""
        each = description_of(cards)
        if not (
            isinstance(cards, fx.Pick)
            and cards.count == fx.ONE
            and not cards.random
            and each
            and len(each.zones) == 1
        ):
            return cards
        zone = each.zones[0]
        if zone.pile not in _PUBLIC_PILES or not self._is_anyone(zone.player, fx.PickPlayer):
            return cards
        return changed(cards, among=changed(each, zones=(changed(zone, player=None),)))

    def _any_such(self, cards: fx.Cards) -> Any:
        if isinstance(cards, fx.Ranked):
            if cards.count not in (None, fx.ONE):
                raise refusal("A tie would leave it open which cards these are. Choose them first.", cards)
            return self._inside(changed(cards, count=None), False)
        if isinstance(cards, drafts.Alternatives):
            return self.lower(fx.Together(parts=cards.parts, label=cards.label))
        each, comparison, amount = _how_many(cards)
        if (comparison, amount) != (">=", fx.ONE):
            raise refusal("A number of cards has no meaning here.", cards)
        return self.lower(each)

    # Conditions

    def _exists(self, cards: fx.Cards) -> Any:
        if isinstance(cards, fx.Together | drafts.Alternatives):
            kind = fx.And if isinstance(cards, fx.Together) else fx.Or
            return kind(conditions=tuple(map(self._exists, cards.parts)))
        each, comparison, amount = _how_many(cards)
        return self._compare(fx.Compare(left=fx.Count(cards=each), comparison=comparison, right=amount))

    def _is(self, test: fx.Is) -> Any:
        where = [part for one in test.where for part in parts_of(one)]
        if any(isinstance(one, drafts.Located | drafts.OutOf) for one in where):
            return self._exists(fx.Each(among=test.cards, where=tuple(where)))
        where = [self._as_finding(one, test.cards) for one in where]
        filters = tuple(one for one in where if not isinstance(one, fx.Where))
        tests = [self._inside(changed(test, where=filters), False)] if filters else []
        tests += [self.lower(one.condition) for one in where if isinstance(one, fx.Where)]
        return tests[0] if len(tests) == 1 else fx.And(conditions=tuple(tests))

    def _as_finding(self, test: fx.Filter, cards: fx.Cards) -> fx.Filter:
        """In "if it is next to a Mars creature, ready that creature", the test finds that neighbor."""
        if not (isinstance(test, fx.Beside) and test.side == "either" and is_stable(cards)):
            return test
        if not (isinstance(test.of, fx.Pick) and test.of.label in self.used):
            return test
        return fx.Where(condition=fx.Exists(cards=narrowed(test.of, changed(test, of=cards))))

    def _compare(self, test: fx.Compare) -> Any:
        left = test.left
        if (
            isinstance(left, fx.Occurrences)
            and left.event.cards
            and (test.comparison, test.right) == (">=", fx.ONE)
        ):
            each, comparison, amount = _how_many(left.event.cards)
            several = (comparison, amount) != (">=", fx.ONE) and can_recur(left.event)
            times = changed(
                left, event=changed(left.event, cards=each), counting="cards" if several else left.counting
            )
            test = fx.Compare(left=times, comparison=comparison, right=amount)
        if isinstance(left, fx.Count) and isinstance(left.cards, fx.Each):
            each, pickings = _without_pickings(left.cards)
            if len(pickings) == 1:
                test = _group_test(test, each, pickings[0])
        return self._inside(test, False)


def _flattened(each: fx.Each) -> fx.Each:
    where = each.where
    while any(isinstance(one, fx.Both) for one in where):
        where = tuple(part for one in where for part in parts_of(one))
    inner = each.among
    if isinstance(inner, fx.Pick) and inner.count == fx.ONE and each.label is None and not _is_outcome(where):
        inner = _how_many(inner)[0]
    if not isinstance(inner, fx.Each) or (each.zones and inner.zones):
        return changed(each, where=where)
    merged = changed(inner, where=(*inner.where, *where), zones=each.zones or inner.zones)
    if each.label is not None:
        merged = changed(repointed(merged, inner.label, each.label), label=each.label)
    return _flattened(merged)


def _as_ownership(one: fx.Filter) -> fx.Filter:
    """Out of play, a "friendly" card is one that you own."""
    return fx.OwnedBy(player=one.player) if isinstance(one, fx.ControlledBy) else one


def _is_outcome(where: tuple[fx.Filter, ...]) -> bool:
    return any(isinstance(one, drafts.OutOf) for one in where)


def _how_many(cards: fx.Cards) -> tuple[fx.Cards, Any, fx.Amount]:
    """A phrase such as "3 or more creatures" as the class, and the test of its size."""
    if isinstance(cards, drafts.Counted):
        inner, comparison, amount = cards.cards, cards.comparison, cards.amount
    elif isinstance(cards, fx.Pick):
        if cards.up_to or cards.one_of_each:
            raise refusal("Cards can be chosen like this, but not counted.", cards)
        inner, comparison, amount = cards.among, ">=", cards.count or fx.ONE
    else:
        return cards, ">=", fx.ONE
    if not isinstance(inner, fx.Each):
        inner = fx.Each(among=inner)
    if cards.label is not None:
        inner = changed(repointed(inner, inner.label, cards.label), label=cards.label)
    return inner, comparison, amount


def _without_pickings(each: fx.Each) -> tuple[fx.Each, list[drafts.Picking]]:
    each = _flattened(each)
    rest = tuple(one for one in each.where if not isinstance(one, drafts.Picking))
    return changed(each, where=rest), [one for one in each.where if isinstance(one, drafts.Picking)]


def _counted_choice(cards: drafts.Counted) -> fx.Pick:
    pick = fx.Pick(among=cards.cards, count=cards.amount, label=cards.label)
    if cards.comparison == ">=" and isinstance(cards.amount, fx.Number):
        return changed(pick, count=None, least=cards.amount.value)
    if cards.comparison not in ("==", "<=") or cards.amount == _NONE:
        raise refusal("That many cards cannot be chosen.", cards)
    return changed(pick, up_to=cards.comparison == "<=")


def _picked_so(pick: fx.Pick, picking: drafts.Picking) -> fx.Pick:
    match picking.how:
        case "random" | "fresh":
            return changed(pick, **{picking.how: True})
        case "distinct" | "alike":
            return changed(pick, **{picking.how: picking.attribute})
        case "total" if picking.amount:
            total = fx.Total(quantity="power", cards=fx.Those(of=pick.label))
            return changed(
                pick, provided=fx.Compare(left=total, comparison=picking.comparison, right=picking.amount)
            )
    raise refusal("Cards cannot be chosen in this way.", pick)


def _group_test(test: fx.Compare, each: fx.Cards, picking: drafts.Picking) -> fx.Compare:
    different = fx.CountValues(values=fx.ValuesOf(attribute=picking.attribute, cards=each))
    match picking.how:
        case "distinct":
            return changed(test, left=different)
        case "alike" if picking.attribute != "power":
            return changed(test, left=fx.LargestGroup(attribute=picking.attribute, cards=each))
        case "spread" | "total" if picking.amount and (test.comparison, test.right) == (">=", fx.ONE):
            left = different if picking.how == "spread" else fx.Total(quantity="power", cards=each)
            return fx.Compare(left=left, comparison=picking.comparison, right=picking.amount)
    return test


def _with_one_source(watching: Any) -> Any:
    """Once a card has been taken from a pile, the event knows which pile that was, and no more."""
    event: fx.Event = watching.event
    sought = [event.cards, *getattr(event.cards, "parts", ())]
    placed = any(
        isinstance(one, fx.Top) or (isinstance(one, fx.Each) and one.zones and not one.among)
        for one in sought
    )
    if placed and _TAKEN_FROM_A_PILE.issuperset(event.acts):
        raise refusal('Name one pile that the card comes from, as in "a card from your deck".', event)
    return watching


def _from_play(event: fx.Event) -> fx.Event:
    """ "In play" goes without saying, but not of an act that takes cards from piles too."""
    each = description_of(event.cards) if _FROM_ANYWHERE.issuperset(event.acts) and not event.zone else None
    from_play = each and _IN_PLAY in map(unlabelled, each.where)
    return changed(event, zone=fx.Zone(pile="play")) if from_play else event


def _with_event_fields(event: fx.Event) -> fx.Event:
    """Where a card came from, and which flank it goes to, are facts of the event and not of the card."""
    cards = event.cards
    parts = cards.parts if isinstance(cards, fx.Together) else ()
    piles = {unlabelled(one).zones if isinstance(one, fx.Each) else () for one in parts}
    if (
        parts
        and len(piles) == 1
        and len(zones := piles.pop()) == 1
        and _TAKEN_FROM_A_PILE.issuperset(event.acts)
    ):
        assert cards is not None
        return changed(
            event, zone=zones[0], cards=changed(cards, parts=tuple(changed(one, zones=()) for one in parts))
        )
    if isinstance(cards, fx.Each) and len(cards.zones) == 1 and _TAKEN_FROM_A_PILE.issuperset(event.acts):
        event = changed(event, zone=cards.zones[0], cards=(cards := changed(cards, zones=())))
    if isinstance(cards, fx.Each) and event.acts == ("leave archives",):
        event = changed(event, cards=changed(cards, where=tuple(map(_as_ownership, cards.where))))
    if isinstance(cards, fx.Each) and event.acts == ("play",):
        for one in cards.where:
            if isinstance(one, fx.InState) and one.state in _FLANKS:
                own_line: list[fx.Filter] = [
                    fx.ControlledBy(player=player)
                    for player in (event.player, fx.ThatPlayer(of=event.label or 0))
                    if player
                ]
                rest = tuple(
                    other
                    for other in cards.where
                    if other is not one and without_unused(other) not in map(without_unused, own_line)
                )
                event = changed(event, flank=_FLANKS[one.state], cards=changed(cards, where=rest))
    return event


def _is_one_neighbor(each: fx.Each) -> bool:
    """A left or a right neighbor needs no choosing."""
    return any(isinstance(one, fx.Beside) and one.adjacent and one.side != "either" for one in each.where)


def _with_swaps(banned: fx.Event) -> fx.Event:
    """A swap moves both of its cards (SWAP-1, SWAP-4), so a ban on moving stops it too."""
    if "move" not in banned.acts or "swap" in banned.acts:
        return banned
    return changed(banned, acts=(*banned.acts, "swap"))
