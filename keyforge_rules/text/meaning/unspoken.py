"""What a reference means where nothing at all comes before it.

"It" is the card itself, "they" are the opponent, and on an upgrade "the creature" is its host.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.narrowing import said_of, side_in
from keyforge_rules.text.trees import nodes_in, rewritten

_CREATURE = (fx.OfType(type="creature"),)
_KINDNESSES = (fx.Heal, fx.Ward, fx.Ready)


class Assumption(NamedTuple):
    """A draft in which the pronoun with this label is taken to be so, and the words for that."""

    draft: fx.Ability
    label: int
    words: str


def assumed(draft: fx.Ability, label: int | None, scope: Scope) -> Assumption | None:
    """The only thing that an unbound pronoun could mean, if there is one."""
    nodes = nodes_in(draft)
    pronouns = (drafts.Pronoun, drafts.PlayerPronoun, drafts.Definite)
    word = next((node for node in nodes if node.label == label and isinstance(node, pronouns)), None)
    if word is None or label is None:
        return None
    described = (node for node in nodes if isinstance(node, fx.Each | fx.Top) and node.label)
    before = (cards for cards in described if end_of(cards.label or 0) <= start_of(label))
    earlier = [cards for cards in before if word not in nodes_in(cards)]
    meaning: fx.Node
    if isinstance(word, drafts.PlayerPronoun):
        if not all(side_in(said_of(cards)) for cards in earlier):  # it could be their controller
            return None
        meaning, words = fx.Opponent(label=label), "your opponent"
    elif isinstance(word, drafts.Definite):
        if earlier or scope.type != "upgrade" or word != drafts.Definite(where=_CREATURE, label=label):
            return None
        meaning, words = drafts.ThisCard(noun="creature", label=label), "this creature"
    else:
        if word.plural or earlier or scope.type == "action" or _could_be_the_foe(word, nodes):
            return None
        noun = "creature" if scope.is_creature else "card"
        meaning, words = drafts.ThisCard(noun=noun, label=label), f"this {noun}"
    return Assumption(rewritten(draft, lambda node: meaning if node == word else node), label, words)


def _could_be_the_foe(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """In a fight there are two creatures, though "the creature it fights" or a kindness tells them apart."""
    in_a_fight = any(type(node) is fx.Timed and "fight" in " ".join(node.timings) for node in nodes)
    has_a_foe = any(type(node) is fx.Foe and node.of == word for node in nodes)
    is_helped = any(isinstance(node, _KINDNESSES) and node.cards == word for node in nodes)
    return in_a_fight and not (has_a_foe or is_helped)
