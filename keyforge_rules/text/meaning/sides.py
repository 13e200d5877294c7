"""Whose battleline a card goes to. "Your left flank" must be in the one that its verb leaves the card in."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import description_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_CROSSES = (
    "This does not take a card to another player's battleline. "
    'Say who takes control of it, or write "its controller\'s battleline".'
)
_ENTRY_IS_FORGOTTEN = (
    "The game does not remember where a card entered play. "
    'Ask where it is now, or write "after a creature enters play …".'
)
_PLACING = (drafts.OwnedPlace, fx.Put, fx.MakeToken, fx.Move)
_ARRIVALS = frozenset(("play", "enter play", "make token"))


def with_entries_checked(draft: fx.Ability) -> fx.Ability:
    """The draft, with "entered play on a flank" as "is on a flank", which holds only of a new arrival."""
    if not contains(draft, drafts.AsItEntered):
        return draft
    nodes = nodes_in(draft)
    arrives = contains(draft, fx.MakeToken, fx.Play, fx.PutIntoPlay) or any(
        isinstance(node, fx.Event) and _ARRIVALS.issuperset(node.acts) for node in nodes
    )
    on_play = any(isinstance(node, fx.Timed) and node.timings == ("play",) for node in nodes)

    def settled(node: Any) -> Any:
        if not (isinstance(node, drafts.About) and contains(node.said, drafts.AsItEntered)):
            return node
        if not (arrives or (on_play and isinstance(node.subject, drafts.OwnName | drafts.ThisCard))):
            raise refusal(_ENTRY_IS_FORGOTTEN, node.subject)
        return rewritten(node, _without_entry)

    result: fx.Ability = rewritten(draft, settled)
    if left := next((one for one in nodes_in(result) if drafts.AsItEntered() in one.children()), None):
        raise refusal(_ENTRY_IS_FORGOTTEN, left)
    return result


def _without_entry(node: Any) -> Any:
    if not isinstance(node, fx.Is):
        return node
    return changed(node, where=tuple(one for one in node.where if type(one) is not drafts.AsItEntered))


def with_places_settled(ability: fx.Ability) -> fx.Ability:
    """The ability, with the owner of each place checked against its verb and then left out."""

    def settled(verb: Any) -> Any:
        if type(verb) is fx.Each:
            return _without_known_owner(verb, ability)
        place = verb.__dict__.get("place")
        if isinstance(verb, fx.MakeToken | fx.Move) and _is_across_the_table(verb, ability):
            raise refusal(_CROSSES, verb)
        if type(place) is not drafts.OwnedPlace:
            return verb
        owner, plain = unlabelled(place.owner), changed(verb, place=fx.Place(where=place.where))
        received = owner not in (fx.YOU, fx.OPPONENT) and contains(ability, fx.TakeControl)  # "that player's"
        if received or owner in _sides_after(verb, ability):
            return plain
        if isinstance(verb, fx.PutIntoPlay) and verb.controller is None:
            return changed(plain, controller=place.owner)
        raise refusal(_CROSSES, place)

    result: fx.Ability = rewritten(ability, settled) if contains(ability, *_PLACING) else ability
    return result


def _is_across_the_table(verb: fx.MakeToken | fx.Move, ability: fx.Ability) -> bool:
    """Whether its place is given by a card that is known to be in the other battleline."""
    if not (verb.place and verb.place.of) or contains(ability, fx.TakeControl, fx.SetController, fx.Swap):
        return False
    there = set(map(unlabelled, _sides_of(verb.place.of, nodes_in(ability))))
    return (there, set(_sides_after(verb, ability))) in (({fx.YOU}, {fx.OPPONENT}), ({fx.OPPONENT}, {fx.YOU}))


def _without_known_owner(each: fx.Each, ability: fx.Ability) -> fx.Each:
    """After "put them into your hand", all that were "put into your hand this way" are yours."""
    labels = [one.cards.of for one in each.where if type(one) is drafts.OutOf and type(one.cards) is fx.Those]
    puts = (
        (node for node in nodes_in(ability) if type(node) is fx.Put and node.label in labels)
        if labels
        else ()
    )
    known = [
        fx.OwnedBy(player=unlabelled(put.to.player))
        for put in puts
        if put.to.player and put.to.pile == "hand"
    ]
    return (
        changed(each, where=tuple(one for one in each.where if unlabelled(one) not in known))
        if known
        else each
    )


def _sides_after(verb: fx.PlayerVerb, ability: fx.Ability) -> list[fx.Player]:
    """The players who are known to control the verb's cards once it is done."""
    if isinstance(verb, fx.PutIntoPlay) and verb.controller:
        return [unlabelled(verb.controller)]
    if not isinstance(verb, fx.Move | fx.PutIntoPlay):
        return [unlabelled(verb.player)]
    nodes = nodes_in(ability)
    takers = [node.player for node in nodes if isinstance(node, fx.TakeControl | fx.SetController)]
    return list(map(unlabelled, takers or _sides_of(verb.cards, nodes)))


def _sides_of(cards: fx.Node, nodes: list[Any]) -> list[fx.Player]:
    """The players whom the text names as having the cards."""
    if isinstance(cards, fx.This | fx.Giver):
        return [fx.YOU]
    if isinstance(cards, fx.Those):
        return [side for node in nodes if node.label == cards.of for side in _sides_of(node, nodes)]
    if isinstance(cards, fx.MakeToken | fx.Play):
        return [cards.player]
    if isinstance(cards, fx.Event | fx.CardVerb):
        return _sides_of(cards.cards, nodes) if cards.cards else []
    described = description_of(cards) or cards
    if isinstance(described, fx.Each) and described.among:
        return _sides_of(described.among, nodes)
    said = [described] if isinstance(described, fx.Top) else getattr(described, "where", ())
    holders = (part for one in said for part in (one, *one.children()))
    return [one.player for one in holders if isinstance(one, fx.ControlledBy | fx.Zone) and one.player]
