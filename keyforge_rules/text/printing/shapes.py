"""Questions about the shape of a tree, on which the choice of words depends."""

from __future__ import annotations

from collections.abc import Iterable

from keyforge_rules import effects as fx

ZERO = fx.Number.model_construct(value=0)
CREATURE = fx.OfType.model_construct(type="creature")
STABLE = (fx.This, fx.Host, fx.Giver, fx.Those, fx.Foe)
_POINTERS = (fx.Those, fx.ThatPlayer, fx.ThatAmount, fx.ThatValue, fx.Did)


def again(cards: fx.Cards) -> fx.Cards | None:
    """The node that speaks of the same cards once more, if anything does."""
    if isinstance(cards, STABLE):
        return cards
    return None if cards.label is None else fx.Those(of=cards.label)


def same_player(player: fx.Player) -> fx.Player:
    """The node that speaks of the same player once more."""
    return player if player.label is None else fx.ThatPlayer(of=player.label)


def description_of(cards: fx.Node | None) -> fx.Each | None:
    """The description that the cards are chosen by."""
    while isinstance(cards, fx.Pick | fx.Ranked):
        cards = cards.among
    return cards if isinstance(cards, fx.Each) else None


def said_of(cards: fx.Node | None) -> tuple[fx.Filter, ...]:
    """What the words for the cards say of them all."""
    match cards:
        case fx.Together(parts=(first, *others)):
            return tuple(one for one in said_of(first) if all(one in said_of(other) for other in others))
        case fx.Pick() | fx.Ranked():
            return said_of(cards.among)
        case fx.Except():
            return said_of(cards.cards)
        case fx.Each() | fx.Top():
            return cards.where
    return (CREATURE,) if isinstance(cards, fx.Foe) else ()


def is_single(cards: fx.Node | None) -> bool:
    """Whether it is at most one card."""
    match cards:
        case fx.Pick() | fx.Ranked() | fx.Top():
            return cards.count == fx.ONE
        case fx.Each():
            return isinstance(cards.among, fx.This | fx.Host | fx.Giver)
    return isinstance(cards, fx.This | fx.Host | fx.Giver | fx.Foe)


def contains(node: fx.Node, *kinds: type[fx.Node]) -> bool:
    """Whether a node of one of the kinds is in the tree."""
    return any(isinstance(one, kinds) for one in node.walk())


def defined_in(node: fx.Node) -> set[int]:
    """The labels that the tree's nodes bear."""
    return {one.label for one in node.walk() if one.label is not None}


def used_in(node: fx.Node) -> set[int]:
    """The labels that the tree points at."""
    return {one.of for one in node.walk() if isinstance(one, _POINTERS)}


def has_only(node: fx.Node, *fields: str) -> bool:
    """Whether all its other fields, but for its label, are at their defaults."""
    return all(name in fields or name == "label" for name, _ in node.__repr_args__())


def without(each: fx.Each, *filters: fx.Filter | None) -> fx.Each:
    """The description less these filters."""
    return each.replace(where=tuple(one for one in each.where if one not in filters))


def controller_in(filters: Iterable[fx.Filter]) -> fx.ControlledBy | None:
    """The filter that says who controls the cards."""
    return next((one for one in filters if isinstance(one, fx.ControlledBy)), None)


def opponent_of(player: fx.Player) -> fx.Player:
    """The other player."""
    return player.of if isinstance(player, fx.Opponent) else fx.Opponent(of=player)


def parts_of(effect: fx.Effect) -> tuple[fx.Effect, ...]:
    """The effects of a sequence, or the effect alone."""
    return effect.effects if isinstance(effect, fx.Sequence) else (effect,)


def opposite(condition: fx.Condition) -> fx.Condition | None:
    """The plain condition of which this one is the denial, if it is one."""
    match condition:
        case fx.Not():
            return condition.condition
        case fx.Compare(comparison="==" | "<=", right=fx.Number(value=most)):
            if condition.comparison == "<=" or most == 0:
                return condition.replace(comparison=">=", right=fx.Number(value=most + 1))
        case fx.Is(cards=fx.This() | fx.Host(), where=(fx.Non() as denied,)):
            return condition.replace(where=denied.filters)
    return None
