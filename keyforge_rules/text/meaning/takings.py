"""Which of the cards that an ability speaks of change sides in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.trees import nodes_in

_CROSSING = frozenset(("take control", "swap"))


class Taking(NamedTuple):
    """A verb, change or event that may put cards on the other side, and the words for those cards."""

    node: Any
    cards: tuple[fx.Node, ...]


def takings_of(cards: fx.Node | None, ability: fx.Node) -> list[Taking]:
    """Those that are about the same cards as these."""
    takings = list(_takings_in(ability, None))
    nodes = nodes_in(ability) if takings and cards else []
    roots = _roots_of(cards, nodes) if nodes else set()
    return [one for one in takings if any(roots & _roots_of(taken, nodes) for taken in one.cards)]


def _takings_in(node: Any, subject: fx.Node | None) -> Iterator[Taking]:
    if isinstance(node, drafts.Has | drafts.Shared | fx.Modify):
        own = node.subject if isinstance(node, drafts.Has) else node.cards
        subject = subject if isinstance(own, drafts.Subject) else own
    if isinstance(node, fx.SetController):
        yield Taking(node, (subject,) if subject else ())
    elif isinstance(node, fx.TakeControl | fx.Swap) or (
        isinstance(node, fx.Event) and not _CROSSING.isdisjoint(node.acts)
    ):
        said = (node.cards, getattr(node, "other", None))
        cards = (subject if isinstance(one, drafts.Subject) else one for one in said)
        yield Taking(node, tuple(one for one in cards if one))
    for child in node.children():
        yield from _takings_in(child, subject)


def _roots_of(cards: Any, nodes: list[Any]) -> set[Any]:
    """The words that first brought up the cards, and those for any that they were picked from."""
    if isinstance(cards, fx.Those):
        origins = (node for node in nodes if node.label == cards.of and not isinstance(node, fx.Those))
        return {cards.of}.union(*(_roots_of(one, nodes) for one in origins))
    if isinstance(cards, fx.This | fx.Host | fx.Giver | fx.Foe):
        return {unlabelled(cards)}
    inner = (getattr(cards, field, None) for field in ("cards", "among", "other"))
    parts = (*(one for one in inner if isinstance(one, fx.Cards)), *getattr(cards, "parts", ()))
    return {cards.label or id(cards)}.union(*(_roots_of(one, nodes) for one in parts))
