"""Whose battleline a card goes to. "Your left flank" must be in the one that its verb leaves the card in."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import MOVES
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled, used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.meaning.takings import Taking, takings_of
from keyforge_rules.text.narrowing import description_of, narrowed, opponent_of
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten, with_replaced

_CROSSES = (
    "This does not take a card to another player's battleline. "
    'Say who takes control of it, or write "its controller\'s battleline".'
)
_ENTRY_IS_FORGOTTEN = (
    "The game does not remember where a card entered play. "
    'Ask where it is now, or write "after a creature enters play …".'
)
_SIDED = (fx.Use, fx.Allow, fx.Swap, fx.Put, fx.PutIntoPlay)
_PLACING = (drafts.OwnedPlace, fx.Put, fx.MakeToken, fx.Move)
_ARRIVALS = frozenset(("play", "enter play", "make token"))


def with_entries_checked(draft: fx.Ability) -> fx.Ability:
    """The draft, with "entered play on a flank" as "is on a flank", which holds only of a new arrival."""
    if not contains(draft, drafts.AsItEntered):
        return draft
    nodes = nodes_in(draft)
    arrivals = {label for node in nodes for label in _labels_of_arrivals(node)}
    own_arrival = any(
        isinstance(n, fx.Event) and _ARRIVALS.issuperset(n.acts) and n.cards == fx.THIS for n in nodes
    )
    on_play = any(isinstance(node, fx.Timed) and node.timings == ("play",) for node in nodes)

    def settled(node: Any) -> Any:
        if not (isinstance(node, drafts.About) and contains(node.said, drafts.AsItEntered)):
            return node
        itself = (on_play or own_arrival) and isinstance(node.subject, fx.This)
        if not (itself or used_in(node.subject) & arrivals):
            raise refusal(_ENTRY_IS_FORGOTTEN, node.subject)
        return rewritten(node, _without_entry)

    result: fx.Ability = rewritten(draft, settled)
    if left := next((one for one in nodes_in(result) if drafts.AsItEntered() in one.children()), None):
        raise refusal(_ENTRY_IS_FORGOTTEN, left)
    return result


def _labels_of_arrivals(node: Any) -> set[int | None]:
    """The labels by which the cards that this brings into play are spoken of."""
    verbs = node.effects if type(node) is drafts.Shared else (node,)
    arrives = isinstance(node, fx.Event) and _ARRIVALS.issuperset(node.acts)
    if not (arrives or any(isinstance(verb, fx.MakeToken | fx.Play | fx.PutIntoPlay) for verb in verbs)):
        return set()
    cards = node.__dict__.get("cards")
    return {node.label, *([cards.label, *used_in(cards)] if cards else [])}


def _without_entry(node: Any) -> Any:
    if not isinstance(node, fx.Is):
        return node
    return changed(node, where=tuple(one for one in node.where if type(one) is not drafts.AsItEntered))


def with_places_settled(ability: fx.Ability) -> fx.Ability:
    """The ability, with the owner of each place checked against its verb and then left out."""
    ability = _with_neighbors_on_one_side(ability) if contains(ability, fx.Place) else ability

    def settled(verb: Any) -> Any:
        place = verb.__dict__.get("place")
        if isinstance(verb, fx.MakeToken | fx.Move) and _is_across_the_table(verb, ability):
            raise refusal(_CROSSES, verb)
        if type(place) is not drafts.OwnedPlace:
            return verb
        owner, plain = unlabelled(place.owner), changed(verb, place=fx.Place(where=place.where))
        taken = takings_of(verb.__dict__.get("cards"), ability)
        received = taken and isinstance(owner, fx.ThatPlayer | fx.ControllerOf)  # "that player's"
        if received or owner in _sides_after(verb, ability):
            return plain
        if isinstance(verb, fx.PutIntoPlay) and verb.controller is None:
            return changed(plain, controller=place.owner)
        raise refusal(_CROSSES, place)

    result: fx.Ability = rewritten(ability, settled) if contains(ability, *_PLACING) else ability
    return result


def _is_across_the_table(verb: fx.MakeToken | fx.Move, ability: fx.Ability) -> bool:
    """Whether its place is given by a card that is known to be in the other battleline."""
    if not (verb.place and verb.place.of) or takings_of(verb.place.of, ability):
        return False
    there = set(map(unlabelled, _sides_of(verb.place.of, nodes_in(ability))))
    return (there, set(_sides_after(verb, ability))) in (({fx.YOU}, {fx.OPPONENT}), ({fx.OPPONENT}, {fx.YOU}))


def _with_neighbors_on_one_side(ability: fx.Ability) -> fx.Ability:
    """A card that goes beside another stays in its own battleline, so both must be there.

    If one of them is of either side, and is chosen for no other purpose, it is chosen from that battleline.
    """
    nodes = nodes_in(ability)
    verbs = [node for node in nodes if isinstance(node, fx.PlayerVerb)]
    for verb in (one for one in verbs if isinstance(one, fx.MakeToken | fx.Move)):
        if not (verb.place and verb.place.of) or takings_of(verb.place.of, ability):
            continue
        if isinstance(verb, fx.Move) and unlabelled(verb.cards) == unlabelled(verb.place.of) == fx.THIS:
            raise refusal('This place is given by the card that moves. Write "that creature".', verb)
        neighbor = _origin_of(verb.place.of, nodes)
        if (
            type(neighbor) is fx.Each
            and not neighbor.among
            and not contains(ability, drafts.Per, drafts.InTurn, fx.ForEach)
        ):
            raise refusal('Name one creature for it to go beside, or begin "for each …".', verb)
        pair = (neighbor, verb if isinstance(verb, fx.MakeToken) else _origin_of(verb.cards, nodes))
        for one, other in (pair, pair[::-1]):
            known = _sides_of(other, nodes) if other is neighbor else _sides_after(verb, ability)
            sides = [side for side in map(unlabelled, known) if side in (fx.YOU, fx.OPPONENT)]
            described = isinstance(one, fx.Pick | fx.Each | fx.Ranked | fx.Event) and not contains(
                one, fx.Beside
            )
            if not (sides and described) or _sides_of(one, nodes) or takings_of(one, ability):
                continue
            if not isinstance(one, fx.Pick) or any(type(each) is not type(verb) for each in verbs):
                raise refusal(
                    'This creature may be in the other battleline. Say "friendly" or "enemy".',
                    verb,
                    "ambiguous",
                )
            return with_replaced(ability, one, narrowed(one, fx.ControlledBy(player=sides[0])))
    return ability


def _origin_of(cards: fx.Cards, nodes: list[Any]) -> fx.Node:
    """The words that first brought the cards up."""
    earlier = (node for node in nodes if isinstance(cards, fx.Those) and node.label == cards.of)
    return next(earlier, cards)


def _sides_after(verb: fx.PlayerVerb, ability: fx.Ability) -> list[fx.Player]:
    """The players who are known to control the verb's cards once it is done."""
    if isinstance(verb, fx.PutIntoPlay) and verb.controller:
        return [unlabelled(verb.controller)]
    if not isinstance(verb, fx.Move | fx.PutIntoPlay):
        return [unlabelled(verb.player)]
    takings = takings_of(verb.cards, ability)
    takers = [one.node.player for one in takings if isinstance(one.node, fx.TakeControl | fx.SetController)]
    sides = list(map(unlabelled, takers or _sides_of(verb.cards, nodes_in(ability))))
    crossed = {crosses(one, ability) for one in takings if isinstance(one.node, fx.Swap)}
    return [] if None in crossed else list(map(opponent_of, sides)) if True in crossed else sides


def crosses(taking: Taking, ability: fx.Ability) -> bool | None:
    """Whether its cards are sure to change sides, or sure not to. It is None if the words leave that open."""
    node, nodes = taking.node, nodes_in(ability)
    if getattr(node, "control", False) or getattr(node, "acts", ()) == ("take control",):
        return True
    sides = [{*map(unlabelled, _sides_of(one, nodes))} for one in taking.cards]
    if not (sides and all(sides)):
        return None
    if isinstance(node, fx.Swap | fx.Event):
        return len(set().union(*sides)) > 1
    return True


def _sides_of(cards: fx.Node, nodes: list[Any]) -> list[fx.Player]:
    """The players whom the text names as having the cards."""
    if isinstance(cards, fx.This | fx.Giver):
        return [fx.YOU]
    if isinstance(cards, fx.Those):
        return [side for node in nodes if node.label == cards.of for side in _sides_of(node, nodes)]
    if isinstance(cards, fx.MakeToken | fx.Play):
        return [cards.player]
    if isinstance(cards, fx.Event) and cards.player and (MOVES | _ARRIVALS).issuperset(cards.acts):
        return [cards.player]
    if isinstance(cards, fx.Event | fx.CardVerb):
        return _sides_of(cards.cards, nodes) if cards.cards else []
    described = description_of(cards) or cards
    if isinstance(described, fx.Each) and described.among:
        return _sides_of(described.among, nodes)
    said = [described] if isinstance(described, fx.Top) else getattr(described, "where", ())
    said = [*(one for one in said if not isinstance(one, fx.Non)), *getattr(described, "zones", ())]
    holders = (part for one in said for part in (one, *one.children()))
    return [one.player for one in holders if isinstance(one, fx.ControlledBy | fx.Zone) and one.player]


def check_sides_fit(ability: fx.Ability) -> None:
    """Raises `MeaningError` if a verb is given cards of the very side for which it cannot work."""
    if not contains(ability, *_SIDED):
        return
    nodes = nodes_in(ability)
    verbs = [node for node in nodes if isinstance(node, _SIDED)]
    if len([*filter(_swaps, verbs)]) not in (0, len(verbs)):
        return

    def side(cards: fx.Node | None) -> fx.Player | None:
        taken = any(not _swaps(one.node) for one in takings_of(cards, ability))
        sides = set(map(unlabelled, _sides_of(cards, nodes))) if cards and not taken else set()
        return sides.pop() if sides in ({fx.YOU}, {fx.OPPONENT}) else None

    for use in [one for one in verbs if isinstance(one, fx.Use) and isinstance(one.cards, fx.Together)]:
        verbs += [changed(use, cards=part) for part in use.cards.children()]
    for verb in verbs:
        if (own := side(verb.cards)) is None:
            continue
        others = unlabelled(verb.player) == opponent_of(own)
        if isinstance(verb, fx.Use) and others and not verb.as_if_yours:
            raise refusal('A player uses only their own cards, unless it is "as if it were yours".', verb)
        if (
            isinstance(verb, fx.PutIntoPlay)
            and others
            and verb.controller is None
            and not contains(ability, fx.Event)
        ):
            raise refusal(
                'Say on which side it enters play, as with "under your control".', verb, "ambiguous"
            )
        if isinstance(verb, fx.Allow) and others and "play" not in verb.acts and not verb.only:
            raise refusal("This would allow only the house: a player uses only their own cards.", verb)
        if isinstance(verb, fx.Use) and not verb.as_if_yours and side(verb.against) == own:
            raise refusal("A creature can fight only an enemy of its own (FIGHT-1).", verb)
        if (
            isinstance(verb, fx.Swap)
            and verb.control
            and side(verb.other or verb.cards) == own
            and len(verbs) == 1
        ):
            raise refusal("Control can be swapped only between cards of different players.", verb)
        if (
            isinstance(verb, fx.Put)
            and verb.to.pile in ("hand", "deck", "discard")
            and verb.to.player
            and unlabelled(verb.to.player) == opponent_of(own)
        ):
            raise refusal(
                "A card goes to its owner's hand, deck or discard pile, and no other (LEAVE-1).", verb
            )


def _swaps(verb: fx.Node) -> bool:
    return isinstance(verb, fx.Swap)
