"""What a card rewards its deck for having: a trait, a house, tokens, archives or the tide."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.catalog.tags.reach import Meaning
from keyforge_rules.catalog.tags.tag import Tag, TagKind
from keyforge_rules.catalog.tags.verbs import deeds_of
from keyforge_rules.catalog.tags.walking import Visit

_HARMS = frozenset(
    {"damage", "destroy", "purge", "return", "stun", "exhaust", "enrage", "blank", "take control"}
)
_BY_ACT: dict[str, TagKind] = {
    "make token": "rewards tokens",
    "archive": "rewards archives",
    "take archives": "rewards archives",
    "leave archives": "rewards archives",
    "raise tide": "rewards tide",
}


def reward_of(visit: Visit, meaning: Meaning) -> Tag | None:
    """The tag of a node that asks for something which the card's own side can supply."""
    kind, about = _asked_for(visit)
    if kind is None or _side(visit, meaning) == "enemy":
        return None
    # "Destroy each Robot" is no reason to play Robots, and "destroy each non-Robot creature" is one.
    is_negated = sum(isinstance(parent, fx.Non) for parent in _description(visit)) % 2 == 1
    if _is_held_against(visit, meaning) != is_negated:
        return None
    return Tag(kind, "friendly", None, visit.triggers, visit.granted, about=about)


def _asked_for(visit: Visit) -> tuple[TagKind | None, str | None]:
    match visit.node:
        case fx.OfTrait(trait=trait):
            return "rewards trait", trait
        case fx.OfHouse(house=house):
            return "rewards house", house
        case fx.InState(state="token"):
            return "rewards tokens", None
        case fx.TideIs():
            return "rewards tide", None
        case fx.Zone(pile="archives") if isinstance(
            visit.parents[-1], fx.Cards
        ):  # a source, not a destination
            return "rewards archives", None
        case fx.Event(acts=acts) if isinstance(visit.parents[-1], fx.Triggered | fx.Occurrences):
            return next((_BY_ACT[act] for act in acts if act in _BY_ACT), None), None
    return None, None


def _description(visit: Visit) -> list[fx.Node]:
    """The selectors and filters that the node is a part of, innermost first."""
    parts: list[fx.Node] = []
    for parent in reversed(visit.parents):
        if not isinstance(parent, fx.Filter | fx.Cards):
            break
        parts.append(parent)
    return parts


def _side(visit: Visit, meaning: Meaning) -> str:
    """Whose the cards, the pile or the event are that the node speaks of."""
    if not isinstance(visit.node, fx.Filter):
        return meaning.side(visit.node)
    parts = _description(visit)
    user = visit.parents[-len(parts) - 1]
    described = next((part for part in parts if isinstance(part, fx.Cards)), getattr(user, "cards", None))
    side = meaning.side(described)
    return meaning.side(user) if side == "both" and isinstance(user, fx.Event) else side


def _is_held_against(visit: Visit, meaning: Meaning) -> bool:
    """Whether the cards that fit are harmed or hindered. A card that is given up as a price is wanted."""
    parts = _description(visit)
    user, above = visit.parents[-len(parts) - 1], visit.parents[: -len(parts) - 1]
    if isinstance(user, fx.Event) and above and isinstance(above[-1], fx.Cannot | fx.Cost):
        return any(deed.kind != "protect" for deed in deeds_of(above[-1], None, meaning))
    if isinstance(user, fx.Modify):
        deeds = [deed for change in user.changes for deed in deeds_of(change, user, meaning)]
    else:
        deeds = list(deeds_of(user, None, meaning)) if isinstance(user, fx.CardVerb) else []
    return any((deed.kind in _HARMS or deed.negative) and deed.side != "friendly" for deed in deeds)
