"""What a reference means where nothing at all comes before it.

"It" is the card itself, and "they" are the opponent. "The creature" is an upgrade's host, and in a fight "the
enemy creature" is the one attacked.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import verbs_where
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.meaning.context import Scope
from keyforge_rules.text.narrowing import CREATURE, is_single, said_of, side_in
from keyforge_rules.text.trees import contains, nodes_in, rewritten

_REMOVING = verbs_where(lambda verb: verb.removes)
_KINDNESSES = (fx.Heal, fx.Ward, fx.Ready)


class Assumption(NamedTuple):
    """A draft in which the pronoun with this label is taken to be so, and the words for that."""

    draft: fx.Ability
    label: int
    words: str


def assumed(
    draft: fx.Ability, label: int | None, scope: Scope, above: Sequence[fx.Ability]
) -> Assumption | None:
    """The only thing that an unbound pronoun could mean, if there is one. `above` are earlier abilities."""
    nodes = nodes_in(draft)
    pronouns = (drafts.Pronoun, drafts.PlayerPronoun, drafts.Definite)
    word = next((node for node in nodes if node.label == label and isinstance(node, pronouns)), None)
    if word is None or label is None:
        return None
    described = (node for node in nodes if isinstance(node, fx.Each | fx.Top | fx.MakeToken) and node.label)
    before = (cards for cards in described if end_of(cards.label or 0) <= start_of(label))
    earlier = [cards for cards in before if word not in nodes_in(cards)]
    meaning: fx.Node
    if isinstance(word, drafts.PlayerPronoun):
        if not all(side_in(said_of(cards)) for cards in earlier):  # it could be their controller
            return None
        if contains(draft, fx.KeyCost) and contains(draft, fx.EachPlayer):  # it could be whoever forges
            return None
        if any(other.of is word for other in nodes_in(draft, fx.Opponent)):  # "their opponent" would be you
            return None
        meaning, words = fx.Opponent(label=label), "your opponent"
    elif isinstance(word, drafts.Definite):
        if earlier or word != drafts.Definite(where=word.where, label=label):
            return None
        if word.where == (CREATURE,) and _describes_the_defender(nodes):
            meaning, words = drafts.Fought(label=label), "the creature that is attacked"
        elif scope.type == "upgrade" and (
            word.where == (CREATURE,) or (not word.where and _host_is_gone(nodes))
        ):
            meaning, words = drafts.ThisCard(noun="creature", label=label), "this creature"
        elif word.where == (fx.ControlledBy(player=fx.OPPONENT), CREATURE) and _is_in_a_fight(nodes):
            meaning, words = drafts.Fought(label=label), "the creature that is attacked"
        else:
            return None
    elif word.plural and not earlier and _bars_the_opponent(word, nodes):
        meaning = fx.Each(where=(fx.ControlledBy(player=fx.OPPONENT), CREATURE), label=label)
        words = "enemy creatures"
    else:
        earlier = [] if _is_the_attacker(word, nodes) else earlier
        if word.plural or earlier or scope.type == "action" or _could_be_the_foe(word, nodes):
            return None
        if _may_be_another_thing(word, nodes, scope):
            return None
        if any(map(_singles_out_a_card, above[-1:])) and not any(
            word in nodes_in(one) for one in nodes_in(draft, fx.Each)
        ):
            return None
        if any(type(node) is fx.Event and "choose house" in node.acts for node in nodes):
            return None  # in "if it is Mars", it is the house
        if _may_be_the_turn(word, nodes) or (scope.is_creature and _is_taken_from_a_pile(word, nodes)):
            return None
        if any(word in nodes_in(verb.amount) for verb in nodes if _is_done_to_others(verb)):
            return None  # "damage equal to its power to a creature" may be that one's own
        if contains(draft, fx.TakeControl) and contains(draft, fx.Capture, fx.Steal, fx.Gain):
            return None  # in "give it to your opponent", it could be that æmber
        noun = "creature" if scope.is_creature else "card"
        meaning, words = drafts.ThisCard(noun=noun, label=label), f"this {noun}"
    return Assumption(rewritten(draft, lambda node: meaning if node == word else node), label, words)


def _host_is_gone(nodes: list[Any]) -> bool:
    """After "when this creature is destroyed", it is called "that card"."""
    events = (node for node in nodes if type(node) is fx.Event and node.acts == ("destroy",))
    return any(getattr(event.cards, "noun", "") in ("creature", "host") for event in events)


def _singles_out_a_card(ability: fx.Ability) -> bool:
    """After "Play: Take control of a creature", "Destroyed: Return it …" may well be about that one."""
    chosen = (one for one in nodes_in(ability, fx.Pick, fx.Ranked) if is_single(one))
    kept = [
        one.cards
        for one in nodes_in(ability, *_REMOVING)
        if getattr(one, "to", None) is None and hasattr(one, "cards")
    ]
    return contains(ability, fx.MakeToken) or any(one not in kept for one in chosen)


def _may_be_another_thing(word: drafts.Pronoun, nodes: list[Any], scope: Scope) -> bool:
    """What is put away may be a key or a pile just spoken of; and on an upgrade, that or its creature."""
    clauses = [node for node in nodes if type(node) in (drafts.Shared, fx.Put) and node.cards == word]
    if not any(contains(one, *_REMOVING) for one in clauses):
        return False
    things = (one for one in nodes if isinstance(one, fx.Forge | fx.Shuffle | fx.SwapPiles))
    return scope.kind == "upgrade" or any(
        start_of(one.label or 0) < start_of(word.label or 0) for one in things
    )


def _is_taken_from_a_pile(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """Under a label, "discard it" and "draw it" are not said of a creature in play."""
    clauses = (node for node in nodes if type(node) is drafts.Shared and node.cards == word)
    taken = any(isinstance(one.effects[0], fx.Discard) for one in clauses) or any(
        type(node) is fx.Put and node.drawn and contains(node, drafts.Pronoun, drafts.Subject)
        for node in nodes
    )
    return taken and any(type(node) is fx.Timed for node in nodes)


def _may_be_the_turn(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """As "it" may in "if it is your opponent's turn, …. If it is yours, …"."""
    tests = [node.said for node in nodes if type(node) is drafts.About and node.subject == word]
    of_turns = any(type(node) is fx.PlayerIs and node.state == "active" for node in nodes)
    return of_turns and any(contains(test, fx.ControlledBy) for test in tests)


def _is_done_to_others(node: Any) -> bool:
    return (
        isinstance(node, fx.CardVerb) and hasattr(node, "amount") and type(node.cards) in (fx.Each, fx.Pick)
    )


def _could_be_the_foe(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """In a fight there are two creatures, though "the creature it fights" or a kindness tells them apart."""
    has_a_foe = any(type(node) is fx.Foe and node.of == word for node in nodes)
    is_helped = any(
        isinstance(node.effects[0] if type(node) is drafts.Shared else node, _KINDNESSES)
        and node.cards == word
        for node in nodes
    )
    return _is_in_a_fight(nodes) and not (has_a_foe or is_helped)


def _bars_the_opponent(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """In "during your opponent's next turn, they cannot reap", that player uses only their creatures."""
    said = [
        one for node in nodes if type(node) is drafts.Has and node.subject == word for one in node.abilities
    ]
    bans = [one.event for one in said if type(one) is fx.Cannot and one.event.cards == drafts.SUBJECT]
    players = {type(node) for node in nodes if isinstance(node, fx.Player)} - {fx.You, drafts.Doer}
    uses = all({"reap", "fight"}.issuperset(event.acts) for event in bans)
    return bool(bans) and len(bans) == len(said) and uses and players == {fx.Opponent}


def _is_the_attacker(word: drafts.Pronoun, nodes: list[Any]) -> bool:
    """As "it" is in "the creature it fought", where the card's own fight is the only one."""
    has_a_foe = any(type(node) is fx.Foe and node.of == word for node in nodes)
    return has_a_foe and _is_in_a_fight(nodes) and not any(type(node) is fx.Use for node in nodes)


def _describes_the_defender(nodes: list[Any]) -> bool:
    """As "if this creature is attacking a flank creature" does."""
    return _is_in_a_fight(nodes) and any(type(node) is fx.Is and type(node.cards) is fx.Foe for node in nodes)


def _is_in_a_fight(nodes: list[Any]) -> bool:
    return any(type(node) is fx.Timed and "fight" in " ".join(node.timings) for node in nodes)
