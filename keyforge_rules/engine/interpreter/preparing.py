"""Gives an ability the labels that the interpreter keeps its own notes under."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any, Final, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import EARLIER
from keyforge_rules.engine.queries.compilers import refers_to

N = TypeVar("N", bound=fx.Node)

_FIRST_SPARE_LABEL: Final = 1000


def is_choice(node: fx.Node) -> bool:
    """Whether somebody, or chance, must settle what the node stands for."""
    if isinstance(node, fx.Ranked):
        return node.count is not None
    return isinstance(node, fx.Pick | fx.PickPlayer | fx.PickValue | fx.UpTo | fx.HalfOfLine)


def prepare(root: N) -> N:
    """The ability or effect with a label on each choice, and on each part of a labelled effect."""
    prepared: N = _prepare(root, count(_FIRST_SPARE_LABEL), choosing=False, reporting=False)
    return prepared


def _prepare(node: Any, spare: Iterator[int], choosing: bool, reporting: bool) -> Any:
    node = _simplified(node, spare)
    if isinstance(node, fx.Cost):
        return node.replace(effect=_prepare(node.effect, spare, True, True))
    wanted = (choosing and is_choice(node)) or (reporting and isinstance(node, fx.Effect))
    if node.label is None and (wanted or (choosing and isinstance(node, fx.EachPlayer))):
        node = node.replace(label=next(spare))
    if isinstance(node, fx.Effect):
        reporting = node.label is not None or isinstance(node, fx.Until)
        return _one_at_a_time(node.map(lambda child: _prepare(child, spare, True, reporting)), spare)
    if isinstance(node, fx.Entering):
        return node.map(lambda child: _prepare(child, spare, child is node.copy_of, False))
    choosing = choosing and not isinstance(node, fx.Condition | fx.Grant | fx.Triggered | fx.Replacement)
    return node.map(lambda child: _prepare(child, spare, choosing, False))


def _simplified(node: fx.Node, spare: Iterator[int]) -> fx.Node:
    """The same meaning, in fewer questions or in terms of other nodes."""
    match node:
        case fx.Pick(among=fx.Each(zones=(zone,)) as among) if _from_any_open_pile(node, zone):
            return node.replace(among=among.replace(zones=(zone.replace(player=None),)))
        case fx.CardVerb(cards=fx.Pick(count=None, label=None) as pick) if _is_divided(node):
            return node.replace(cards=pick.among)
        case fx.ForEach(over=over) if over.label is None and not isinstance(over, fx.Those):
            return node.replace(over=over.replace(label=next(spare)))
        case fx.Lasting() if (foe := _foe_in(node)) is not None:
            # Whom a creature fought is forgotten with the turn, so it is noted now.
            label = next(spare)
            lasting = swapped(node.replace(label=None), foe, fx.Those(of=label))
            return fx.Sequence(effects=(fx.Choose(what=foe.replace(label=label)), lasting), label=node.label)
        case fx.Until(effect=fx.Reveal(cards=fx.Top() as top) | fx.LookAt(cards=fx.Top() as top)):
            # Cards that are only shown stay where they are, so each round goes one deeper.
            unseen = fx.Non(filters=(fx.Among(cards=fx.Those(of=EARLIER)),))
            return node.replace(effect=node.effect.replace(cards=top.replace(where=(*top.where, unseen))))
        case fx.TakeControl(until_gone=fx.Cards() as keeper):
            label = node.cards.label or next(spare)
            taken = fx.Those(of=label)
            held = fx.Modify(cards=taken, changes=(fx.SetController(player=node.player),))
            effects = (
                fx.Choose(what=node.cards.replace(label=label)),
                fx.Lasting(abilities=(held,), duration=fx.Duration(span="while in play", cards=keeper)),
                *([fx.Move(cards=taken, place=node.place)] if node.place else []),
            )
            return fx.Sequence(effects=effects, label=node.label)
    return node


def _is_divided(node: fx.Node) -> bool:
    return isinstance(node, fx.Capture | fx.AddCounters | fx.DealDamage) and bool(node.divided)


def _foe_in(node: fx.Node) -> fx.Node | None:
    inner = (child for child in node.children() if not isinstance(child, fx.Effect | fx.Grant | fx.Triggered))
    return node if isinstance(node, fx.Foe) else next(filter(None, map(_foe_in, inner)), None)


def swapped(node: N, old: fx.Node, new: fx.Node) -> N:
    """The node with one that is inside it replaced."""
    return node.map(lambda child: new if child is old else swapped(child, old, new))


def _from_any_open_pile(pick: fx.Pick, zone: fx.Zone) -> bool:
    """Whether choosing the one card also chooses the pile, so that there is no need to ask for both."""
    is_open = zone.pile in ("discard", "purged", "play")
    return is_open and zone.player == fx.PickPlayer() and pick.count == fx.ONE and not pick.random


def _one_at_a_time(effect: fx.Effect, spare: Iterator[int]) -> fx.Effect:
    """A verb whose choices depend on each of its subjects in turn, as a loop over those."""
    for name in ("player", "source", "cards"):
        subject = effect.__dict__.get(name)
        if not isinstance(subject, fx.Holder) or subject.label is None:
            continue
        rest = [child for child in effect.children() if child is not subject]
        choices = [inner for child in rest for inner in child.walk() if is_choice(inner)]
        each_player = name == "player" and isinstance(subject, fx.EachPlayer)
        if each_player or (
            isinstance(subject, fx.Each) and any(refers_to(part, subject.label) for part in choices)
        ):
            part = fx.ThatPlayer(of=subject.label) if each_player else fx.Those(of=subject.label)
            body = effect.replace(label=None if effect.label is None else next(spare), **{name: part})
            return fx.ForEach(over=subject, effect=body, label=effect.label)
    return effect
