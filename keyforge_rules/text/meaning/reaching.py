"""Which way "until" counts: "until you control 3 creatures" stops at 3 or fewer if they are destroyed."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import refusal
from keyforge_rules.text.narrowing import description_of, opponent_of, side_in
from keyforge_rules.text.trees import changed, contains, mapped, nodes_in, rewritten

_NONE = fx.Number(value=0)
_UNDONE: dict[type, fx.Filter] = {
    fx.Exhaust: fx.InState(state="ready"),
    fx.Ready: fx.InState(state="exhausted"),
}


def with_goals_directed(ability: fx.Ability) -> fx.Ability:
    """The ability, with each loop stopping as soon as its number is reached or passed."""
    result: fx.Ability = rewritten(ability, _directed, fx.Until)
    return result


def _directed(loop: fx.Until) -> fx.Until:
    verbs = [node for node in nodes_in(loop.effect) if isinstance(node, fx.PlayerVerb)]

    def directed(test: Any) -> Any:
        if isinstance(test, fx.And | fx.Or):
            return mapped(test, directed)
        if not isinstance(test, fx.Compare) or test.comparison not in ("==", ">=") or test.right == _NONE:
            return test
        if contains(loop.effect, fx.PickPlayer) and not isinstance(test.right, fx.Number):
            return test  # either player may be the one who is ahead
        side = _side_of(test.left)
        if side in (fx.YOU, fx.OPPONENT) and isinstance(test.right, fx.Number):
            _check_goal_is_in_reach(loop, side, verbs)
        lowers = any(_lowers(verb, test.left) for verb in verbs)
        if not (lowers or any(isinstance(verb, fx.Draw | fx.MakeToken | fx.Gain) for verb in verbs)):
            return test
        of_the_goal = _side_of(test.right) is not None and {_side_of(test.right)} == set(map(_side_of, verbs))
        if of_the_goal and _side_of(test.left) != _side_of(test.right):
            lowers = not lowers
        return changed(test, comparison="<=" if lowers else ">=")

    return changed(loop, condition=directed(loop.condition))


def _check_goal_is_in_reach(loop: fx.Until, side: fx.Player, verbs: list[fx.PlayerVerb]) -> None:
    """In "discard cards until your opponent has 3", the cards may well be meant to be theirs."""
    own_business = all(isinstance(verb, fx.Draw | fx.Discard | fx.MakeToken) for verb in verbs)
    if own_business and set(map(_side_of, verbs)) == {opponent_of(side)}:
        raise refusal("This never changes what that player has. Say who does it.", loop, "ambiguous")


def _side_of(node: fx.Node) -> fx.Player | None:
    """Whose cards or æmber an amount counts, or a verb changes, if the words say so."""
    if isinstance(node, fx.Held | fx.Draw | fx.MakeToken | fx.Gain | fx.Lose):
        return unlabelled(node.player)
    each = description_of(getattr(node, "cards", None))
    piles = [zone.player for zone in each.zones] if each else []
    return unlabelled(piles[0]) if piles and piles[0] else side_in(each.where if each else ())


def _lowers(verb: fx.PlayerVerb, amount: fx.Amount) -> bool:
    if isinstance(amount, fx.Held) and amount.quantity == "amber":
        loser = opponent_of(verb.player) if isinstance(verb, fx.Steal | fx.Capture) else verb.player
        takes = isinstance(verb, fx.Lose | fx.Pay | fx.Steal | fx.Capture)
        return takes and unlabelled(loser) == unlabelled(amount.player)
    counted = amount.cards if isinstance(amount, fx.Count) else None
    if not isinstance(counted, fx.Each) or counted.among:
        return False
    piles = {zone.pile for zone in counted.zones} or {"play"}
    if isinstance(verb, fx.Draw | fx.MakeToken):
        return piles == {"deck"}
    if not isinstance(verb, fx.CardVerb):
        return False
    if not VERBS[type(verb)].removes:
        return _UNDONE.get(type(verb)) in counted.where
    source = description_of(verb.cards)
    zones = (verb.cards.zone,) if isinstance(verb.cards, fx.Top) else source.zones if source else ()
    return piles == ({zone.pile for zone in zones} or {"play"})
