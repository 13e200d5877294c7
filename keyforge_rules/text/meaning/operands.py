"""Whether the words fit the places that a verb has for them: one host, one side, two cards that can swap."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import again, is_single, said_of
from keyforge_rules.text.trees import contains, nodes_in

_OF_A_CLASS = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.ControlledBy, fx.Having, fx.WithKeyword, fx.Non)
_ONE_PLACE = ("center", "left flank", "right flank", "attacking", "defending")
_WITH_ONE = (
    fx.Place,
    fx.Attach,
    fx.Play,
    fx.Put,
    fx.MoveCounters,
    fx.PutIntoPlay,
    fx.CopyOf,
    fx.Entering,
    fx.Repeat,
)


def check_operands(ability: fx.Ability) -> None:
    """Raises `MeaningError` where a verb would heed just the first of several, or could do nothing."""
    for node in nodes_in(ability, *_WITH_ONE):
        for operand in _taken_singly(node):
            if operand is not None and _is_several(operand, node, ability):
                raise refusal(
                    'This takes one, and several are named. Name one, or begin "for each".', operand
                )
    _check_found(ability)
    _check_one_ending(ability)
    _check_compared(ability)
    _check_piles_are_known(ability)
    for swap in nodes_in(ability, fx.Swap):
        types = {_type_of(cards) for cards in (swap.cards, swap.other)} - {None}
        in_piles = any(zone.pile != "play" for zone in nodes_in(swap, fx.Zone))
        if not (swap.control or in_piles) and (len(types) > 1 or "upgrade" in types):
            raise refusal("Only two creatures, or two artifacts, can trade places in play.", swap)
    for use in nodes_in(ability, fx.Use):
        if any(isinstance(test, fx.Beside) and test.of == again(use.cards) for test in said_of(use.against)):
            raise refusal("A creature can fight only an enemy of its own (FIGHT-1).", use)
    for keyword in nodes_in(ability, fx.Keyword) if contains(ability, fx.Grant) else ():
        if keyword.value == fx.Number(value=0):
            raise refusal('The values of a keyword add up, so this changes nothing. Write "loses".', keyword)


def _check_one_ending(ability: fx.Ability) -> None:
    """A lasting effect ends as a whole: "each creature … until it fights" would end for all at once."""
    for lasting in nodes_in(ability, fx.Lasting):
        ending = lasting.duration.until or lasting.duration.condition
        if ending is None or (isinstance(ending, fx.Condition) and not contains(ending, fx.Is)):
            continue
        loops = (loop.over.label for loop in nodes_in(ability, fx.ForEach) if lasting in nodes_in(loop))
        awaited = used_in(ending).difference(loops, defined_in(ending))
        for named in nodes_in(ability, fx.Cards, fx.Player, fx.CardVerb, fx.MakeToken):
            in_trigger = any(named in nodes_in(one.event) for one in nodes_in(ability, fx.Triggered))
            if named.label in awaited and not in_trigger and _is_several(named, lasting, ability):
                message = 'This may end for each in turn, or for all at once. Begin "for each …,".'
                raise refusal(message, ending, "ambiguous")


def _check_compared(ability: fx.Ability) -> None:
    """In "a creature and an artifact of the same house", one card has none to be compared with."""
    for pick in nodes_in(ability, fx.Pick):
        if pick.count == fx.ONE and not pick.one_of_each and (pick.alike or pick.distinct):
            raise refusal('Say which card this is compared with, as in "that shares a house with it".', pick)


def _check_piles_are_known(ability: fx.Ability) -> None:
    """A card is drawn by its owner, and cannot tell which pile it is to be chosen from."""
    for pick in nodes_in(ability, fx.Pick):
        if any(pick.label in used_in(part) for part in nodes_in(pick, fx.Zone, fx.Among)):
            raise refusal("Say whose pile, or which cards, this is chosen from.", pick, "ambiguous")
    for replacement in nodes_in(ability, fx.Replacement):
        theirs = replacement.event.acts == ("draw",) and not isinstance(replacement.event.player, fx.You)
        for put in nodes_in(replacement, fx.Put) if theirs else ():
            if put.drawn and isinstance(put.to.player, fx.You) and isinstance(put.cards, fx.Those):
                raise refusal('A player draws only from their own deck. Write "draw a card".', put)


def _check_found(ability: fx.Ability) -> None:
    """Cards that only serve to describe others are never singled out, so nothing can be done to them."""
    pointers = nodes_in(ability, fx.Those)
    for test in nodes_in(ability, fx.Filter, fx.Occurrences) if pointers else ():
        labels = {each.label for each in nodes_in(test, fx.Each)} - {None}
        inside = nodes_in(test, fx.Those)
        for pointer in pointers if labels else ():
            said_twice = sum(each.label == pointer.of for each in nodes_in(ability, fx.Each)) > 1
            if pointer.of in labels and not said_twice and not any(pointer is one for one in inside):
                raise refusal(
                    "This card only describes another, or an event. Choose it first, or name it.", test
                )


def _taken_singly(node: fx.Node) -> Iterator[fx.Node | None]:
    match node:
        case fx.Place() | fx.CopyOf():
            yield node.of
        case fx.Attach():
            yield node.host
        case fx.Play():
            yield node.on
        case fx.Put():
            yield node.to.host
            yield node.to.player if node.to.pile == "archives" else None
        case fx.MoveCounters():
            yield node.to
        case fx.PutIntoPlay():
            yield node.controller
        case fx.Entering():
            yield node.copy_of
        case fx.Repeat():
            yield node.player


def _is_several(operand: fx.Node, user: fx.Node, ability: fx.Ability) -> bool:
    """Whether the words plainly allow more than one card or player."""
    match operand:
        case fx.EachPlayer():
            return operand.where is None
        case fx.ControllerOf() | fx.OwnerOf():
            sided = any(isinstance(test, fx.ControlledBy) for test in said_of(_named(operand.cards, ability)))
            return not sided and _is_several(operand.cards, user, ability)
        case fx.Pick() | fx.Ranked():
            return not is_single(operand)
        case fx.Together():
            return True
        case fx.Each(among=None):
            return all(map(_leaves_several, operand.where))
        case fx.Those(role="main"):
            named = _named(operand, ability)
            return (
                named is not operand
                and not _stands_for_each(named, user, ability)
                and _is_several(named, user, ability)
            )
        case fx.ThatPlayer() if isinstance(user, fx.Repeat):  # the repetition would come to the clause again
            return any(loop.over.label == operand.of for loop in nodes_in(ability, fx.ForEach))
        case fx.CardVerb():
            return _is_several(operand.cards, user, ability)
        case fx.MakeToken():
            return operand.amount != fx.ONE
    return False


def _leaves_several(test: fx.Filter) -> bool:
    if isinstance(test, fx.Beside):
        return test.side == "either" or not test.adjacent
    return test.state not in _ONE_PLACE if isinstance(test, fx.InState) else isinstance(test, _OF_A_CLASS)


def _named(cards: fx.Node, ability: fx.Ability) -> fx.Node:
    """What the cards point back at, or else they themselves."""
    label = cards.of if isinstance(cards, fx.Those) else None
    return next((node for node in nodes_in(ability) if label and node.label == label), cards)


def _stands_for_each(named: fx.Node, user: fx.Node, ability: fx.Ability) -> bool:
    """Whether its label means one card at a time there: in its loop, its event, its test or its own verb."""
    for holder in nodes_in(ability):
        if any(child is named for child in holder.children()):
            inside = any(node is user for node in nodes_in(holder))
            return inside or not isinstance(holder, fx.Effect)
    return False


def _type_of(cards: fx.Cards | None) -> str | None:
    return next((test.type for test in said_of(cards) if isinstance(test, fx.OfType)), None)
