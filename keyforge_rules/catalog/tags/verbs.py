"""What each kind of node does, in the words of the tags."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.catalog.tags.reach import CREATURE, Meaning, Reach, number, opposite
from keyforge_rules.catalog.tags.tag import TagKind, Whose


class Deed(NamedTuple):
    """A tag in the making, with the `cards` that it hits and the `acts` that it restricts or taxes.

    A `negative` one lessens its quantity, whether or not the text says by how much.
    """

    kind: TagKind
    side: Whose
    amount: int | None = None
    cards: Reach | None = None
    acts: tuple[str, ...] = ()
    negative: bool = False


_BY_PLAYER: dict[type[fx.Node], TagKind] = {
    fx.Gain: "gain",
    fx.Lose: "lose",
    fx.Pay: "pay",
    fx.Draw: "draw",
    fx.Refill: "draw",
    fx.GainChains: "chains",
    fx.MakeToken: "make token",
    fx.Forge: "forge",
    fx.Win: "forge",
    fx.Unforge: "stop forging",
    fx.RaiseTide: "tide",
    fx.ResetTide: "tide",
    fx.EndTurn: "restrict",
    fx.KeyCost: "key cost",
    fx.KeyCostBound: "key cost",
    fx.HandSize: "hand size",
    fx.Spendable: "spend",
    fx.SpendableFromPool: "spend",
    fx.ActivateHouse: "house cheating",
    fx.GainCounters: "player counters",
    fx.FlipCoins: "chance",
    fx.RollDice: "chance",
    fx.ExtraTurn: "extra turn",
}
_BY_CARDS: dict[type[fx.Node], TagKind] = {
    fx.Destroy: "destroy",
    fx.Purge: "purge",
    fx.Discard: "discard",
    fx.Archive: "archive",
    fx.Stun: "stun",
    fx.Exhaust: "exhaust",
    fx.Enrage: "enrage",
    fx.Ward: "ward",
    fx.Ready: "ready",
    fx.Use: "use",
    fx.ResolveAbility: "use",
    fx.Search: "search",
    fx.Reveal: "reveal",
    fx.LookAt: "reveal",
    fx.Flip: "flip",
    fx.Move: "move",
    fx.Rearrange: "move",
    fx.TakeControl: "take control",
    fx.Unstun: "unstun",
    fx.Redistribute: "redistribute",
    fx.ResolveIcons: "resolve icons",
    fx.Fulfill: "fulfill",
}
_BY_COUNTER: dict[str, TagKind] = {"power": "power", "damage": "damage", "ward": "ward"}
_BY_ENTRY: dict[str, TagKind] = {"ready": "ready", "stunned": "stun", "enraged": "enrage", "warded": "ward"}
_HARMS = frozenset(
    {"damage", "destroy", "stun", "enrage", "exhaust", "purge", "leave play", "lose", "target", "lose ward"}
)
_USES = frozenset({"use", "reap", "fight"})


def deeds_of(node: fx.Node, parent: fx.Node | None, meaning: Meaning) -> Iterator[Deed]:
    """What this node does by itself, leaving aside the nodes inside it."""
    if kind := _BY_PLAYER.get(type(node)):
        amount = getattr(node, "amount", None)
        side = meaning.side(getattr(node, "player", None))
        yield Deed(kind, side, number(amount), negative=_is_negative(amount))
    elif isinstance(node, fx.CardVerb):
        for cards in meaning.parts(node.cards):
            yield from _done_to_cards(node, cards, meaning)
    elif isinstance(node, fx.Change):
        target = parent.event if isinstance(parent, fx.Entering) else getattr(parent, "cards", None)
        yield from _changed(node, meaning.reach(target), meaning)
    elif isinstance(node, fx.Cannot | fx.Must | fx.Limit | fx.Cost):
        yield _ruled(node, meaning)
    else:
        yield from _others(node, meaning)


def _is_negative(amount: fx.Amount | None) -> bool:
    if isinstance(amount, fx.Product):
        return _is_negative(amount.each)
    if isinstance(amount, fx.Bounded):
        return _is_negative(amount.amount)
    return (number(amount) or 0) < 0


def _on(kind: TagKind, cards: Reach, amount: int | None) -> Deed:
    return Deed(kind, cards.side or "both", amount, cards)


def _done_to_cards(node: fx.CardVerb, cards: Reach, meaning: Meaning) -> Iterator[Deed]:
    if kind := _BY_CARDS.get(type(node)):
        if kind == "take control" and meaning.side(node.player) == "enemy":
            cards = replace(cards, side="friendly")
        yield _on(kind, cards, cards.count)
    creatures = replace(cards, types=CREATURE)
    match node:
        case fx.Capture():
            pool = meaning.side(node.source) if node.source else opposite(cards.side or "both")
            captors = 1 if node.divided else cards.count
            each = number(node.amount)
            yield Deed("capture", pool, each * captors if each and captors else None)
        case fx.DealDamage():
            yield _on("damage", creatures, number(node.amount))
        case fx.Heal() | fx.Exalt():
            yield _on("heal" if isinstance(node, fx.Heal) else "exalt", creatures, number(node.amount))
        case fx.AddCounters() if node.counter in _BY_COUNTER:
            yield _on(_BY_COUNTER[node.counter], creatures, number(node.amount))
        case fx.RemoveCounters(counter="damage"):
            yield _on("heal", creatures, number(node.amount))
        case fx.RemoveCounters(counter="power") | fx.LoseArmor():
            yield _on("armor" if isinstance(node, fx.LoseArmor) else "power", creatures, None)._replace(
                negative=True
            )
        case fx.AimFightDamage():
            yield _on("damage", creatures, None)
        case fx.Swap():
            if node.other is not None:
                other = meaning.reach(node.other)
                side = cards.side if cards.side == other.side else "both"
                cards = replace(cards, side=side, types=cards.types | other.types)
            if node.control:
                yield _on("swap control", replace(cards, side="both"), None)
            else:
                yield _on("move" if cards.piles == {"play"} else "recursion", cards, None)
        case fx.Put():
            yield from _put(node, cards)
        case fx.Play() | fx.PutIntoPlay():
            if "discard" in cards.piles:
                yield _on("recursion", cards, cards.count)
            if isinstance(node, fx.PutIntoPlay) and node.as_token:
                yield _on("make token", cards, cards.count)
            elif "play" not in cards.piles:
                yield Deed("house cheating", meaning.side(node.player), cards.count)
    if isinstance(node, fx.Archive) and "discard" in cards.piles:
        yield _on("recursion", cards, cards.count)
    if isinstance(node, fx.Use) and cards.side != "enemy":
        yield Deed("house cheating", meaning.side(node.player), cards.count)
    if isinstance(node, fx.Use) and node.to == "fight":
        yield _on("fight", Reach(opposite(cards.side or "both"), CREATURE), cards.count)


def _put(node: fx.Put, cards: Reach) -> Iterator[Deed]:
    to = node.to.pile
    if "discard" in cards.piles and to in ("hand", "deck", "archives"):
        yield _on("recursion", cards, cards.count)
    if to == "archives":
        yield _on("archive", cards, cards.count)
    elif to == "discard":
        yield _on("discard", cards, cards.count)
    elif to == "hand" and "deck" in cards.piles:
        yield _on("draw", cards, cards.count)
    elif cards.piles & {"play", "hand", "archives"}:
        yield _on("return", cards, cards.count)


def _changed(change: fx.Change, cards: Reach, meaning: Meaning) -> Iterator[Deed]:
    match change:
        case fx.AddPower() | fx.AddArmor():
            deed = _on("power" if isinstance(change, fx.AddPower) else "armor", cards, number(change.amount))
            yield deed._replace(negative=_is_negative(change.amount))
        case fx.Scale(what="power" | "armor"):
            deed = _on("power" if change.what == "power" else "armor", cards, None)
            yield deed._replace(negative=change.factor.startswith("half"))
        case fx.LoseAbilities():
            yield _on("blank", cards, cards.count)
        case fx.SetController():
            loser = opposite(meaning.side(change.player))
            yield _on("take control", replace(cards, side=loser), cards.count)
        case fx.UsableAs() | fx.SetHouse() if cards.side != "enemy":
            yield Deed("house cheating", cards.side or "both")


def _ruled(rule: fx.Cannot | fx.Must | fx.Limit | fx.Cost, meaning: Meaning) -> Deed:
    event = rule.event
    acts, side = set(event.acts), meaning.side(event)
    cards = meaning.reach(event) if event.cards is not None or acts <= _USES else None
    if cards is not None and "use" not in acts and acts <= _USES:
        cards = replace(cards, types=CREATURE)
    if isinstance(rule, fx.Cost):
        return Deed("tax", side, number(getattr(rule.effect, "amount", None)), cards, event.acts)
    if isinstance(rule, fx.Cannot):
        if "forge" in acts:
            return Deed("stop forging", side)
        if event.victim is not None:
            return Deed("protect", meaning.side(event.victim))
        if acts <= _HARMS:
            return Deed("protect", side)
        if event.other is not None and (event.cards is None or isinstance(event.other, fx.This | fx.Host)):
            return Deed("protect", meaning.side(event.other))
    return Deed("restrict", side, None, cards, event.acts)


def _others(node: fx.Node, meaning: Meaning) -> Iterator[Deed]:
    match node:
        case fx.Steal():
            yield Deed("steal", opposite(meaning.side(node.player)), number(node.amount))
        case fx.MoveCounters(counter="amber"):
            if isinstance(node.source, fx.Player):
                yield Deed("lose", meaning.side(node.source), number(node.amount))
            if isinstance(node.to, fx.Player):
                yield Deed("gain", meaning.side(node.to), number(node.amount))
        case fx.SwapPiles() if "discard" in (node.first.pile, node.second.pile):
            yield Deed("recursion", meaning.side(node.first.player))
        case fx.ResolveAsIcon():
            side = opposite(meaning.you) if node.icon in ("capture", "damage") else meaning.you
            yield Deed("gain" if node.icon == "amber" else node.icon, side, 1)
        case fx.SkipStep():
            yield Deed(
                "stop forging" if node.step == "forge a key" else "restrict", meaning.side(node.player)
            )
        case fx.Ceiling():
            yield Deed("lose" if node.cards is None else "restrict", meaning.side(node.player))
        case fx.ExtraKeys():
            yield Deed("forge" if node.what == "step" else "stop forging", meaning.side(node.player))
        case fx.Allow():
            yield Deed("house cheating", meaning.side(node.player), number(node.count))
        case fx.Entering():
            yield from (_on(_BY_ENTRY[state], meaning.reach(node.event), None) for state in node.states)
            for some in node.counters:
                if some.counter in _BY_COUNTER:
                    yield _on(_BY_COUNTER[some.counter], meaning.reach(node.event), number(some.amount))
        case fx.Keyword(name="splash-attack"):
            yield Deed("splash-attack", opposite(meaning.you), number(node.value))
        case fx.Keyword(name="poison"):
            yield _on("poison", Reach(opposite(meaning.you), CREATURE), None)
        case fx.Keyword(name="versatile"):
            yield Deed("house cheating", meaning.you)
