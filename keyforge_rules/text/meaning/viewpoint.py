"""Lowering what depends on whose side a verb is seen from: pools, payments, costs and swaps."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.events import provided_that
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import refusal, side_of
from keyforge_rules.text.narrowing import opponent_of, said_of, same_player
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_EITHER_PLAYER = (fx.EachPlayer, fx.PickPlayer, fx.ThatPlayer, fx.ActivePlayer, fx.ControllerOf)


def from_named_pool(verb: Any) -> Any:
    """In "capture half of your æmber", the words say which pool it comes from, and not only how much."""
    pools = [node.player for node in nodes_in(verb.amount, drafts.Pool)]
    if not pools:
        return verb
    verb = rewritten(
        verb, lambda n: fx.Held(quantity="amber", player=n.player) if type(n) is drafts.Pool else n
    )
    named, doer = unlabelled(pools[0]), _plainly(verb.player)
    if isinstance(verb, fx.Capture):
        verb = verb if verb.source else changed(verb, source=named)
        source = _plainly(verb.source)
    else:
        source = opponent_of(doer) if isinstance(verb, fx.Steal) else doer
    if _plainly(pools[0]) != source:
        raise refusal(
            'This æmber is not in the pool that the verb takes from. Write "æmber equal to …".', verb
        )
    return verb


def _plainly(player: fx.Player) -> fx.Player:
    return unlabelled(same_player(player) if isinstance(player, fx.EachPlayer | fx.PickPlayer) else player)


def against(doer: fx.Player, passing: drafts.Against, whole: fx.Node) -> fx.Effect:
    """Æmber passes only between opponents, so "steal from its controller" may do nothing."""
    one, other = (_settled(player, whole) for player in (doer, passing.player))
    if other == opponent_of(one) or isinstance(one, drafts.Someone):
        return passing.effect
    if one != other:
        for holder, rival in ((one, other), (other, one)):
            if isinstance(holder, fx.ControllerOf | fx.OwnerOf) and rival in (fx.YOU, fx.OPPONENT):
                side = fx.ControlledBy if isinstance(holder, fx.ControllerOf) else fx.OwnedBy
                apart = fx.Is(cards=holder.cards, where=(side(player=opponent_of(rival)),))
                return fx.If(condition=apart, then=passing.effect)
            if isinstance(holder, fx.ActivePlayer) and rival in (fx.YOU, fx.OPPONENT):
                return fx.If(
                    condition=fx.PlayerIs(player=opponent_of(rival), state="active"), then=passing.effect
                )
    raise refusal(
        "Æmber passes between a player and their opponent, and these may be the same.", passing.player
    )


def _settled(player: fx.Player, whole: fx.Node) -> fx.Player:
    """The controller of an enemy creature is your opponent."""
    if isinstance(player, fx.Opponent):
        return opponent_of(_settled(player.of, whole))
    side = side_of(player.cards, whole) if isinstance(player, fx.ControllerOf | fx.OwnerOf) else None
    return side or unlabelled(player)


def as_paid(cost: fx.Cost, payer: fx.Player) -> fx.Cost:
    """Within a `Cost`, "you" is whoever pays. On the card, "you" and "enemy" are seen from its controller."""
    theirs = fx.ThatPlayer(of=payer.label or 0)
    effect = rewritten(cost.effect, lambda node: drafts.SOMEONE if node == theirs else node)
    if unlabelled(payer) == fx.OPPONENT:
        effect = from_across(effect)
    elif not isinstance(payer, fx.You) and any(
        isinstance(node, fx.ControlledBy | fx.Zone) and contains(node, fx.You) for node in nodes_in(effect)
    ):
        raise refusal('In a cost that either player pays, write "their" or "they control".', cost.effect)
    return changed(cost, effect=filled(effect, drafts.Someone, fx.YOU))


def from_across(effect: fx.Effect) -> fx.Effect:
    """The effect with you and your opponent changing places."""

    def swap(node: Any) -> Any:
        if isinstance(node, fx.Player) and unlabelled(node) in (fx.YOU, fx.OPPONENT):
            return opponent_of(unlabelled(node))
        return node.map(swap)

    swapped: fx.Effect = swap(effect)
    return swapped


def check_sides_are_clear(draft: fx.Ability) -> None:
    """In "each player sacrifices a friendly creature", the side may be the card's, or each player's own."""
    sides = (fx.ControlledBy(player=fx.YOU), fx.ControlledBy(player=fx.OPPONENT))
    own = fx.ControlledBy(player=drafts.DOER)
    for said in nodes_in(draft, drafts.Does, drafts.Has) if contains(draft, fx.ControlledBy) else ():
        subject, *rest = said.children()
        unnamed = isinstance(said, drafts.Has) and subject.label is None  # as in "keys cost"
        either = isinstance(subject, _EITHER_PLAYER) and _settled(subject, draft) not in (fx.YOU, fx.OPPONENT)
        of_abilities = any(
            event.timing for event in nodes_in(said, fx.Event)
        )  # a ban with no passive wording
        either = either and not (unnamed or of_abilities)
        for each in (one for part in rest for one in nodes_in(part, fx.Each)):
            sacrificed = isinstance(subject, fx.Opponent) and own in each.where and sides[0] in each.where
            if sacrificed or (either and any(one in sides for one in each.where)):
                message = (
                    "This can be read in two ways: from each player's side, or from yours. "
                    'Write "they control", "their opponent controls" or "you control".'
                )
                raise refusal(message, each, "ambiguous")


def across_battlelines(swap: fx.Swap, whole: fx.Node) -> fx.Swap:
    """A friendly and an enemy card can trade places only by trading controllers (SWAP-1)."""
    pair = (swap.cards, swap.other) if swap.other else _pair_in(swap.cards, whole)
    sides = {side_of(cards, whole) for cards in pair}
    return changed(swap, control=True) if sides == {fx.YOU, fx.OPPONENT} else swap


def _pair_in(cards: fx.Cards, whole: fx.Node) -> tuple[fx.Cards, ...]:
    named = (node for node in nodes_in(whole) if isinstance(cards, fx.Those) and node.label == cards.of)
    group = next(named, cards)
    return group.parts if isinstance(group, fx.Together) else ()


def as_done_by_its_player(event: fx.Event) -> fx.Event:
    """An event's `player` is the one whose card is discarded, archived or purged, and not who does it.

    In "after you purge an enemy creature", it is your doing if it happens in your turn (TEXT-3).
    """
    doer = event.player and unlabelled(event.player)
    if doer not in (fx.YOU, fx.OPPONENT) or not {"discard", "archive", "purge"}.issuperset(event.acts):
        return event
    assert doer is not None
    holders = [event.zone, *said_of(event.cards)]
    sides = {
        unlabelled(one.player)
        for one in holders
        if isinstance(one, fx.Zone | fx.ControlledBy | fx.OwnedBy) and one.player
    }
    anyones = event.acts == ("purge",) and doer == fx.YOU and not (sides or event.zone)
    from_discards = event.zone is not None and event.zone.pile == "discard" and "discard" not in event.acts
    if from_discards and sides == {doer}:
        return provided_that(event, fx.PlayerIs(player=doer, state="active"))
    anyones = anyones or (from_discards and sides.isdisjoint((fx.YOU, fx.OPPONENT)))
    if sides != {opponent_of(doer)} and not anyones:
        return event
    return provided_that(changed(event, player=None), fx.PlayerIs(player=doer, state="active"))


def check_doers_agree(usual: fx.Effect, instead: drafts.Instead) -> None:
    """After "each player gains 1 æmber", "gain 2 instead" may or may not leave your opponent theirs."""
    rather = instead.effect
    if not isinstance(rather, fx.PlayerVerb) or unlabelled(rather.player) not in (fx.YOU, fx.OPPONENT):
        return
    verbs = (one for one in nodes_in(usual) if isinstance(one, type(rather)))
    doers: set[fx.Node] = {unlabelled(one.player) for one in verbs}
    loops = (one.over for one in nodes_in(usual, fx.ForEach))
    doers |= {over for over in loops if fx.ThatPlayer(of=over.label or 0) in doers}
    if {fx.YOU, fx.OPPONENT} <= doers or any(isinstance(one, fx.EachPlayer) for one in doers):
        message = "This may replace what both players do, or one player's part. Give each player a sentence."
        raise refusal(message, instead, "ambiguous")
