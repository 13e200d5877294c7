"""What each player got or did, when both have rolled, flipped or discarded."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import opponent_of
from keyforge_rules.text.printing import amounts, nouns, players, references
from keyforge_rules.text.printing.discourse import Discourse
from keyforge_rules.text.printing.shapes import without
from keyforge_rules.text.printing.words import AMBER, simple_past, spaced

_RANKS = {">=": "the most", "<=": "the fewest", ">": "more", "<": "fewer"}
_ROLLS = {">=": "the highest", "<=": "the lowest", ">": "higher", "<": "lower"}


def own_part(cards: fx.Cards, cx: Discourse) -> tuple[fx.Player, fx.Each] | None:
    """For one player's part of the cards that each player dealt with: that player, and the description."""
    if not (isinstance(cards, fx.Each) and isinstance(cards.among, fx.Those)):
        return None
    origin = cx.labelled.get(cards.among.of)
    by_each = isinstance(origin, fx.PlayerVerb) and isinstance(origin.player, fx.EachPlayer | fx.ThatPlayer)
    side = next((one for one in cards.where if isinstance(one, fx.OwnedBy | fx.ControlledBy)), None)
    return (side.player, without(cards, side).replace(among=None)) if by_each and side else None


def doer_of(amount: fx.Amount, cx: Discourse) -> fx.Player | None:
    """Whose part the amount is, if it is one player's."""
    part = own_part(amount.cards, cx) if isinstance(amount, fx.Count) else None
    return part[0] if part else amount.player if isinstance(amount, fx.ThatAmount) else None


def compared(test: fx.Compare, cx: Discourse) -> str | None:
    """As in "they rolled higher than you" and "they got heads", if it is a test of one player's part."""
    left, way, right = test.left, test.comparison, test.right
    who, thrown = doer_of(left, cx), amounts.thrown(left, cx)
    if who is None:
        return None
    if doer_of(right, cx) != opponent_of(who):
        if thrown == "the result":
            return spaced(players.subject(who, cx), "rolled", amounts.quantity(way, right, cx))
        return (
            spaced(players.subject(who, cx), "got", thrown)
            if thrown and (way, right) == (">=", fx.ONE)
            else None
        )
    if way == "==":
        return "the results are equal" if thrown == "the result" else None
    subject = players.subject(who, cx)
    if thrown == "the result":
        return spaced(subject, "rolled", _ROLLS[way])
    if thrown:
        return spaced(subject, "got", _RANKS[way], thrown)
    if isinstance(left, fx.Count) and (part := own_part(left.cards, cx)):
        verb = references.participle_for(amounts.described(left.cards).among, cx) or ""
        noun = nouns.nominal(part[1], cx, plural=True)
    else:
        noun, verb = amounts.done(left, cx) or (AMBER, "gained")
    return spaced(subject, simple_past(verb), _RANKS[way], noun, "this way")
