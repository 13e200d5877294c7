"""A card's tags: those that name what its nodes do, and the broad ones that follow from them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.tags.reach import Meaning, number
from keyforge_rules.catalog.tags.rewards import reward_of
from keyforge_rules.catalog.tags.tag import Tag, TagKind
from keyforge_rules.catalog.tags.verbs import Deed, deeds_of
from keyforge_rules.catalog.tags.walking import Visit, walk_with_meaning
from keyforge_rules.errors import CardTextError

_WIPING_DAMAGE = 3
_TAKES_AMBER = frozenset({"steal", "capture", "lose", "pay", "stop forging"})
_REMOVES = frozenset({"destroy", "purge", "return", "archive", "discard"})
_TAKES = frozenset({"take control", "swap control"})
_HINDERS = frozenset({"damage", "stun", "exhaust", "enrage", "blank", "flip", "fight", "poison"})
_LEAVING = frozenset({"destroy", "leave play", "enter discard"})
_NEEDED_TO_ACT = frozenset({"use", "reap", "fight", "ready"})
_GOOD_TO_GET = frozenset({
    "gain", "spend", "forge", "heal", "ward", "ready", "use", "power", "armor", "draw", "hand size",
    "archive", "search", "recursion", "house cheating", "make token", "protect", "tide",
})  # fmt: skip
_NEITHER_GOOD_NOR_BAD = frozenset({"reveal", "flip", "move"})


@lru_cache(maxsize=8192)
def tags_of(card: Card) -> tuple[Tag, ...]:
    """What the card's text can do, in the order of the text, and then what it rewards.

    Raises `CardTextError` if the text cannot be read. The top half of a gigantic creature has no tags: its
    text is the bottom's.
    """
    if card.half == "top" or card.type == "the tide":
        return ()
    tags: list[Tag] = []
    rewards: list[Tag] = []
    for visit, meaning in walk_with_meaning(card):
        for deed in deeds_of(visit.node, visit.parents[-1] if visit.parents else None, meaning):
            amount = _over_all_rounds(deed, visit, meaning)
            tags.append(
                Tag(deed.kind, deed.side, amount, visit.triggers, visit.granted, drawback=_is_drawback(deed))
            )
            for kind in () if _is_leaving_anyway(visit) else _broad_kinds(deed):
                counts = kind in ("amber control", "removal")
                tags.append(Tag(kind, deed.side, amount if counts else None, visit.triggers, visit.granted))
        if (reward := reward_of(visit, meaning)) and reward not in rewards:
            rewards.append(reward)
    return (*tags, *rewards)


def readable_tags(card: Card) -> tuple[Tag, ...] | None:
    """The card's tags, or None if its text cannot be read."""
    try:
        return tags_of(card)
    except CardTextError:
        return None


def _is_drawback(deed: Deed) -> bool:
    """Whether it helps the opponent or hurts the card's own side, and nobody else."""
    piles = deed.cards.piles if deed.cards else frozenset()
    if deed.kind in _NEITHER_GOOD_NOR_BAD or (deed.kind == "discard" and piles == {"deck"}):
        return False
    if deed.kind in ("archive", "use") and deed.side == "enemy" and "play" in piles:
        return False  # it takes the opponent's card away, or turns it against them
    is_good_to_get = (deed.kind in _GOOD_TO_GET) != deed.negative
    return deed.side == ("enemy" if is_good_to_get else "friendly")


def _is_leaving_anyway(visit: Visit) -> bool:
    """Whether the node only says where a card goes that something else has removed."""
    cards = getattr(visit.node, "cards", None)
    if not isinstance(visit.node, fx.Purge | fx.Archive | fx.Put | fx.Discard):
        return False
    if isinstance(cards, fx.This):
        return "destroyed" in visit.triggers
    events = (one.event for one in visit.parents if isinstance(one, fx.Triggered | fx.Replacement))
    return isinstance(cards, fx.Those) and any(
        event.label == cards.of and _LEAVING.issuperset(event.acts) for event in events
    )


def _over_all_rounds(deed: Deed, visit: Visit, meaning: Meaning) -> int | None:
    """The amount, with the loops around it counted in."""
    amount = deed.amount
    for parent in reversed(visit.parents):
        if isinstance(parent, fx.Timed | fx.Triggered) and _may_go_on(parent):
            return None
        if amount is None or (isinstance(parent, fx.Ability) and not isinstance(parent, fx.Modify)):
            break
        rounds: int | None = 1
        if isinstance(parent, fx.Times):
            rounds = number(parent.count)
        elif isinstance(parent, fx.Until):
            rounds = None
        elif isinstance(parent, fx.ForEach) and not _is_about_each(visit.node, parent):
            rounds = meaning.reach(parent.over).count
        amount = None if rounds is None else amount * rounds
    return amount


def _may_go_on(ability: fx.Ability) -> bool:
    return any(isinstance(node, fx.Repeat) and node.scope == "this" for node in ability.walk())


def _is_about_each(node: fx.Node, loop: fx.ForEach) -> bool:
    """Whether the loop only says who or what is hit, so that the amount holds for each."""
    cards = getattr(node, "cards", None)
    return isinstance(loop.over, fx.Player) or (isinstance(cards, fx.Those) and cards.of == loop.over.label)


def _broad_kinds(deed: Deed) -> Iterator[TagKind]:
    if deed.side == "friendly":
        return
    if deed.kind in _TAKES_AMBER or (deed.kind == "key cost" and not deed.negative):
        yield "amber control"
    if _disrupts(deed):
        yield "disruption"
    cards = deed.cards
    if cards is None or cards.named or "play" not in cards.piles:
        return
    removes = deed.kind in _REMOVES
    holds = deed.kind in ("restrict", "tax") and not _NEEDED_TO_ACT.isdisjoint(deed.acts)
    controls = removes or holds or deed.kind in _TAKES or deed.kind in _HINDERS
    if "artifact" in cards.types and (controls or deed.kind in ("use", "tax")):
        yield "artifact control"
    if "creature" in cards.types:
        if controls or (deed.kind == "power" and deed.negative):
            yield "creature control"
        if removes:
            yield "removal"
        if cards.sweeping and (removes or (deed.kind == "damage" and (deed.amount or 0) >= _WIPING_DAMAGE)):
            yield "board wipe"


def _disrupts(deed: Deed) -> bool:
    """Whether it attacks a player's hand or archives, or narrows what they may do."""
    if deed.kind in ("discard", "purge", "return"):
        return deed.cards is not None and not deed.cards.piles.isdisjoint({"hand", "archives"})
    if deed.kind in ("chains", "hand size"):
        return deed.negative == (deed.kind == "hand size")
    return deed.kind in ("restrict", "tax")
