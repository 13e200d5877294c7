"""A walk over a card's AST that keeps track of where it is, and of who "you" are there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from keyforge_rules import effects as fx
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.tags.reach import CREATURE, Meaning, Reach, opposite
from keyforge_rules.catalog.tags.tag import Whose


@dataclass(frozen=True)
class Visit:
    """One node of a card's AST, in its place.

    `parents` are the nodes around it, outermost first. `triggers` and `granted` are as in `Tag`.
    """

    node: fx.Node
    parents: tuple[fx.Node, ...]
    triggers: tuple[str, ...]
    granted: bool
    _meaning: Meaning = field(repr=False, compare=False)

    def side_of(self, node: fx.Holder | fx.Zone) -> Whose:
        """Whose the cards, the player or the zone are: friendly, enemy, either or both.

        It follows "it" and "that player" back. Text granted to a card of your choice counts as yours.
        """
        return self._meaning.side(node)

    def types_of(self, cards: fx.Cards) -> frozenset[str]:
        """The card types that these cards can have."""
        return self._meaning.reach(cards).types

    def piles_of(self, cards: fx.Cards) -> frozenset[str]:
        """Where these cards are taken from: `play`, `hand`, `deck` and so on."""
        return self._meaning.reach(cards).piles


def walk(card: Card) -> Iterator[Visit]:
    """Every node of the card's abilities, outermost first, granted abilities included.

    Raises `CardTextError` if the text cannot be read.
    """
    return (visit for visit, _ in walk_with_meaning(card))


def walk_with_meaning(card: Card) -> Iterator[tuple[Visit, Meaning]]:
    abilities = card.abilities
    defects = any(isinstance(one, fx.Keyword) and one.name == "treachery" for one in abilities)
    side: Whose = "enemy" if defects else "friendly"
    itself = Reach(side, CREATURE if card.type == "token creature" else frozenset({card.type}), count=1)
    for ability in abilities:
        labelled = {node.label: node for node in ability.walk() if node.label is not None}
        yield from _walk(ability, (), ("constant",), False, Meaning(side, itself, itself, labelled))


def _walk(
    node: fx.Node, parents: tuple[fx.Node, ...], triggers: tuple[str, ...], granted: bool, meaning: Meaning
) -> Iterator[tuple[Visit, Meaning]]:
    if isinstance(node, fx.Timed):
        triggers = node.timings
        if triggers == ("fate",):  # the player who fulfills the prophecy resolves it
            meaning = replace(meaning, you=opposite(meaning.you))
        elif any(isinstance(inner, fx.Repeat) and inner.player != fx.YOU for inner in node.walk()):
            meaning = replace(meaning, you="both")
    elif isinstance(node, fx.Triggered) and triggers == ("constant",):
        triggers = tuple(f"on {act}" for act in node.event.acts)
    elif isinstance(node, fx.AtWill):
        triggers = ("at will",)
    yield Visit(node, parents, triggers, granted, meaning), meaning
    inside, bearer = (*parents, node), _bearer(node, parents, meaning)
    children: Iterable[fx.Node] = node.children()
    if isinstance(node, fx.Keyword) and isinstance(node.value, fx.Number):
        children = (node.value, *node.meaning(node.value.value))
    for child in children:
        if bearer is not None and isinstance(child, fx.Ability):
            you = "friendly" if bearer.side == "either" else bearer.side or "both"
            this = replace(bearer, side=you, count=1, sweeping=False)
            yield from _walk(
                child, inside, ("constant",), True, Meaning(you, this, meaning.this, meaning.labelled)
            )
        elif isinstance(node, fx.Cost) and child is node.effect:
            yield from _walk(child, inside, triggers, granted, replace(meaning, you=meaning.side(node.event)))
        else:
            yield from _walk(child, inside, triggers, granted, meaning)


def _bearer(node: fx.Node, parents: tuple[fx.Node, ...], meaning: Meaning) -> Reach | None:
    """The cards to which this node gives the abilities inside it."""
    if isinstance(node, fx.Grant):
        giving = parents[-1]
        return meaning.reach(
            giving.event if isinstance(giving, fx.Entering) else getattr(giving, "cards", None)
        )
    return meaning.reach(node.cards) if isinstance(node, fx.Attach) else None
